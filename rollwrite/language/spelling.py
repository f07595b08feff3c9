"""Users' own text: making it safe to show, and guessing what a slip was meant to be."""

import re
from collections.abc import Iterable

# Controls and direction overrides, with which text could repaint a terminal.
_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """The text at the same length, with nothing in it that moves a cursor."""
    if text.isprintable():
        return text
    return re.sub(_CONTROL, lambda found: " " if found[0].isspace() else "\ufffd", text)


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that this word is probably a slip for."""
    import difflib

    by_lower = {choice.lower(): choice for choice in choices}
    matches = difflib.get_close_matches(word.lower()[:100], by_lower, 1, likeness)
    return by_lower[matches[0]] if matches else None
