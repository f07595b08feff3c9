"""What one line of a Raging Bulls log says. It knows no rules."""

import math
import re
from functools import cache

from rollwrite.bulls.log.entries import (
    Abandon,
    AnyOrder,
    Bulls,
    Claim,
    Entry,
    FieldName,
    Passes,
)
from rollwrite.bulls.log.places import (
    SIDE_FIRST,
    compiled,
    fence_at,
    parse_bulls,
    parse_fences,
    plain_bulls,
)
from rollwrite.bulls.log.turns import parse_turn
from rollwrite.bulls.log.words import ENGLISH_WORDS, KEYS, POLISH_WORDS, STATEMENTS
from rollwrite.language import Message, Quoted
from rollwrite.log.lines import GAP, IS, Line, typed_value, unaccented
from rollwrite.log.syntax import About, Span, Unreadable, parse_about, unknown_line

_KEYS = {unaccented(spelling): key for spelling, key in KEYS.items()}
_STATEMENTS = {unaccented(spelling): said for spelling, said in STATEMENTS.items()}
_SAID: dict[str, Entry] = {
    "abandon": Abandon(),
    "passing": Passes(1, is_turn=True),
    "out_of_hammers": Passes(None),
    "any_order": AnyOrder(),
}
_AFTER_KEY = rf"(?:{IS}|$|(?=[(\[0-9]))"
_ONE_WORD = re.compile(rf"([A-Za-z]++){_AFTER_KEY}")
_TWO_WORDS = rf"([a-z]++){GAP}++([a-z]++){_AFTER_KEY}"
_POINTS = r"([0-9]{1,9})(?:[.,]0+)?(?: *(?:points?|pts|pkt|punkt(?:y|ow)?))?"
_TIMES = "[x*·]"
_PRODUCT = rf"[0-9]{{1,9}}(?: *{_TIMES} *[0-9]{{1,9}})?"
_SUM = rf"{_PRODUCT}(?: *\+ *{_PRODUCT})*"
_BULLS = "bulls: "
_NEVER_TWICE = (Bulls, About)
_MOST_SEEN = 20_000


class Parser:
    """`parse` with a memory, since the same turns, fields and scores come in game after game."""

    def __init__(self, die: int) -> None:
        self._die = die
        self.seen: dict[str, Entry] = {}  # by the line's clean form

    def parse(self, line: Line) -> Entry | None:
        if line.text.startswith(_BULLS) and (bulls := plain_bulls(line.text[len(_BULLS) :])):
            return bulls  # the one line of a field that is too varied to remember
        entry = parse(line, self._die)
        if entry is None or isinstance(entry, _NEVER_TWICE) or len(line.text) > 40:
            return entry
        if not (isinstance(entry, Claim) and entry.key == "rank"):  # which is kept as typed
            if len(self.seen) == _MOST_SEEN:
                self.seen.clear()
            self.seen[line.text] = entry
        return entry


parser_for = cache(Parser)


def parse(line: Line, die: int) -> Entry | None:
    """What a line says; None for a key that was left blank."""
    text = unaccented(line.text)
    if turn := parse_turn(text, die, line.text):
        return turn
    if (found := _ONE_WORD.match(text)) and (key := _KEYS.get(found[1].lower())):
        return _keyed(line, text, key, found)
    if said := _STATEMENTS.get(" ".join(_words(text))):
        return _SAID[said]
    if about := parse_about(line):
        return about
    found = compiled(_TWO_WORDS).match(text)
    if found and (key := _KEYS.get(f"{found[1]} {found[2]}".lower())):
        return _keyed(line, text, key, found)
    if fence_at(text) or compiled(SIDE_FIRST).match(text):
        return parse_fences(text, 0, line.text)
    hints = [
        word if word in STATEMENTS or word == words.field else f"{word}:"
        for words in (ENGLISH_WORDS, POLISH_WORDS)
        for word in words
    ]
    raise unknown_line(line, hints, Message("bulls-log.expected"))


def _words(text: str) -> list[str]:
    text = text[:-1] if text.endswith((".", "!", ":")) else text
    return text.lower().replace(",", " ").replace(";", " ").split()


def _keyed(line: Line, text: str, key: str, found: re.Match[str]) -> Entry | None:
    start = found.end()
    if key == "field":
        if not (name := line.text[start:].rstrip(" \t,;:")):
            raise Unreadable(Message("bulls-log.which_field"))
        return FieldName(name)
    if start == len(text):
        return None
    if key == "bulls":
        return parse_bulls(text, start)
    if key == "fences":
        return parse_fences(text, start, line.text)
    span = (start, len(text))
    if key == "rank":
        return Claim(key, typed_value(line, start), span)
    if key in ("score", "total") and (claim := _worked_out(key, text[start:], span)):
        return claim
    if not (number := _number(text[start:])):
        typed = " ".join(line.text[: found.end(found.lastindex or 1)].lower().split())
        raise Unreadable(Message("bulls-log.whole_number", example=Quoted(f"{typed}: 2")), span)
    return Passes(int(number)) if key == "passes" else Claim(key, number, span)


def _worked_out(key: str, text: str, span: Span) -> Claim | None:
    """A sum, as in "3x3 + 12 = 21". It claims its plain number, or else what it makes."""
    sides = [side.strip() for side in text.split("=")]
    numbers = [number for number in map(_number, sides) if number]
    sums = [side for side in sides if not _number(side)]
    if len({*map(int, numbers)}) > 1 or not all(map(compiled(_SUM).fullmatch, sums)):
        return None
    working = tuple((side, sum(map(_product, side.split("+")))) for side in sums)
    return Claim(key, numbers[0] if numbers else str(working[-1][1]), span, working)


def _product(text: str) -> int:
    return math.prod(map(int, compiled(_TIMES).split(text)))


def _number(text: str) -> str | None:
    if text.isascii() and text.isdigit() and len(text) <= 9:
        return text
    found = compiled(_POINTS).fullmatch(text)
    return found[1] if found else None
