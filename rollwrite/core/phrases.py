"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable

# Controls and direction overrides, with which text could repaint a terminal.
_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def counted(number: int, noun: str) -> str:
    """`1 bull`, `3 bulls`."""
    return f"{number:,} {noun if number == 1 else noun + 's'}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`A, B and C`."""
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def lettered(index: int) -> str:
    """A, B, … Z, AA, AB, … Codes depend on this for the usual names of fields."""
    return (lettered(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def quoted(text: str, most: int = 40) -> str:
    """The user's own text in quotes, cut short where it would drown the message."""
    return f'"{printable(text if len(text) <= most else text[:most] + "…")}"'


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


def suggestion(word: str, choices: Iterable[str], otherwise: str | None = None) -> str:
    """A sentence that offers the nearest choice, or else all of them."""
    choices = list(choices)
    if match := nearest(word, choices):
        return f'Did you mean "{match}"?'
    return f"Choose from {listed(choices, 'or')}." if otherwise is None else otherwise
