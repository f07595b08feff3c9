"""Holes and moves as people write them. The patterns are for text without its accents."""

import re

from rollwrite.language import Message, Quoted
from rollwrite.log.lines import DASH, GAP, NUMBER, unaccented
from rollwrite.log.syntax import Unreadable

NAMED_HOLE = (
    rf"(?:base|baz[ay]|tribal{GAP}*+grounds?|cent(?:re|er|rum)|srodek|start"
    rf"|(?:h(?:ome)?|d(?:om)?){GAP}*+{NUMBER})"
)
HOLE = rf"(?:(?!0[0-9]){NUMBER}|{NAMED_HOLE})"
BETWEEN = rf"{GAP}*+(?:{DASH}|[x/]|do){GAP}*+"
PASS = "pass?|hammer|mallet|mlotek|no +move|none|brak(?: +ruchu)?"
OUT = "out|wyjscie|wychodzi"
_MOVE = rf"(?ai)(?:-++ *+)?(?:({HOLE})(?:{BETWEEN}|{GAP}++)({HOLE})|({OUT})|{PASS})|-++"
# A tidy log never needs that pattern, which takes longer to compile than a game does to check.
_TIDY = {"base", "centre", *map(str, range(200)), *(f"H{number}" for number in range(10))}


def parse_hole(text: str) -> str:
    """A hole by its plain name."""
    if text.isdecimal():
        return text
    text = text.lower()
    if text[0] in "hd":
        return f"H{int(''.join(filter(str.isdecimal, text)))}"
    return {"ba": "base", "tr": "base", "ce": "centre", "sr": "centre"}.get(text[:2], text)


def parse_move(text: str, start: int) -> tuple[str, ...] | None:
    """The move that ends a line: two holes, none for a pass, or None where it is left out."""
    if start == len(text):
        return None
    holes = tuple(text[start:].split("-"))
    if holes == ("pass",) or (len(holes) == 2 and _TIDY.issuperset(holes)):
        return () if len(holes) == 1 else holes
    pattern, plain = re.compile(_MOVE), unaccented(text)
    found = pattern.fullmatch(plain, start)
    if found and not _may_be_date(text, start):
        if found[1]:
            return parse_hole(found[1]), parse_hole(found[2])
        return ("base", "start") if found[3] else ()
    move = None if found else pattern.match(plain, start)
    if move and move[0].strip("-") and not text[move.end()].isalpha():
        rest = text[move.end() :].lstrip()
        message = Message("wahoo-log.one_move", rest=Quoted(rest))
        raise Unreadable(message, (len(text) - len(rest), len(text)))
    raise Unreadable(Message("wahoo-log.expected_move"), (start, len(text)))


def _may_be_date(text: str, start: int) -> bool:
    """A spreadsheet turns a cell with 1-5 into 5/1 or 1/5, and there is no telling which."""
    first, slash, last = text[start:].partition("/")
    if not (slash and first.isdecimal() and last.isdecimal()):
        return False
    month, day = sorted((int(first), int(last)))
    return month <= 12 and day <= 31 and text[:start].rstrip(" ")[-1] in ",;\t"
