"""What all games' grammars share: the lines about a game, and saying why a line is unreadable."""

import re
from collections.abc import Iterable

from msgspec import Struct

from rollwrite.core.phrases import nearest, quoted
from rollwrite.log.lines import CELL_ERROR, IS, LONGEST_LINE, Line, typed_value

Span = tuple[int, int]

_ABOUT = re.compile(
    r"(player|name|date|notes?)(?:[ \t]*+[:=,;]| *+\t)[ \t,;]*+|(player|date|notes?)$",
    re.IGNORECASE,
)
_MONTHS = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|sty|lut|kwi|maj|cze|lip|sie|wrz|paź|lis|gru"
)
_DATE = (
    r"(?i)(?<![\w/])(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}"
    r"|[0-9]{1,2}/[0-9]{1,2}(?:/[0-9]{2})?|[0-9]{1,2}\.[0-9]{2}\.[0-9]{2}"
    r"|(?:[0-9]{1,2}-){1,2}0[0-9]|0[1-9][-.][0-9]{2}"
    rf"|[0-9]{{1,2}}[-. ](?:{_MONTHS})|(?:{_MONTHS})[-. ][0-9]{{1,2}}|[345][0-9]{{4}})(?![\w/])"
)


class Unreadable(Exception):
    """A line that the grammar does not know. The span is in the line's clean form."""

    def __init__(self, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.span = span


class About(Struct):
    """`player:`, `date:` or `note:`."""

    key: str
    value: str


def parse_about(line: Line) -> About | None:
    if found := _ABOUT.match(line.text):
        key = (found[1] or found[2]).lower()
        return About(
            {"name": "player", "notes": "note"}.get(key, key), typed_value(line, found.end())
        )
    return None


def common_slip(line: Line) -> Unreadable | None:
    """The cause of an unreadable line, where it is one that any game's log can have."""
    text = line.text
    if not text:
        return Unreadable(
            f"This line is past the limit of {LONGEST_LINE:,} characters. Put one turn on a line."
        )
    if date := re.search(_DATE, text):
        return Unreadable(
            f"{quoted(date[0])} looks like a date that a spreadsheet made of what you typed. "
            "Format the cells as text, and type it again.",
            date.span(),
        )
    if formula := re.search(CELL_ERROR, text):
        return Unreadable(
            "A spreadsheet took this cell for a formula. Format the cells as text, and retype it.",
            formula.span(),
        )
    if broken := re.search("[\ufffd\x00-\x08\x0e-\x1f]|â€|Ã.|Â", text):
        return Unreadable(
            "A character here was damaged in saving. Type it again, and save the file as UTF-8.",
            broken.span(),
        )
    if "#" in text:
        at = text.index("#")
        return Unreadable('A comment needs a space on both sides of the "#".', (at, at + 1))
    return None


def unknown_line(line: Line, keys: Iterable[str], expected: str) -> Unreadable:
    """For a line that starts like nothing known: offer the nearest key."""
    word = re.match(rf"[^\W\d]+(?: [^\W\d]{{2,}})*(?={IS}|$)", line.text)
    keys = [*keys, "game:", "date:", "note:"]
    for guess in (word[0], word[0].split()[0]) if word else ():
        if key := nearest(guess, keys, 0.7):
            return Unreadable(f'This is not understood. Did you mean "{key}"?', (0, len(guess)))
    return Unreadable(f"This is not understood. Expected {expected}.")
