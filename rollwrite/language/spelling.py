"""Making users' text safe to show, and correcting typing mistakes."""

import re
from collections.abc import Iterable

# Controls and direction overrides, with which text could repaint a terminal.
_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """Replace control characters, keeping the text's length."""
    if text.isprintable():
        return text
    return re.sub(_CONTROL, lambda found: " " if found[0].isspace() else "\ufffd", text)


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the choice that this word is probably a misspelling of."""
    import difflib

    by_lower = {choice.lower(): choice for choice in choices}
    matches = difflib.get_close_matches(word.lower()[:100], by_lower, 1, cutoff)
    return by_lower[matches[0]] if matches else None
