"""Parsing one line of a Raging Bulls log. It knows no rules.

The patterns match text whose accents have been removed; `typed` is the same text with them. The
functions from `keys` on are the `Grammar` that the log reader uses to recognise this game.
"""

import math
import re
from collections.abc import Iterable
from functools import cache, lru_cache, partial

from msgspec import Struct

from rollwrite.bulls.log.words import ENGLISH_WORDS, KEYS, PASS_WORDS, POLISH_WORDS, STATEMENTS
from rollwrite.bulls.rules.model import BullsSpec, Dice, Fence, Post, Spot
from rollwrite.bulls.rules.moves import Turn
from rollwrite.language import Message, Quoted, translations
from rollwrite.log.lines import DASH, GAP, IS, NUMBER, Line, fold, plain, typed_value, unaccented
from rollwrite.log.syntax import About, Span, Unreadable, parse_about, unknown_line


class FieldName(Struct):
    name: str


class Bulls(Struct):
    spots: list[Spot]
    texts: list[str]


class Fences(Struct):
    """Fences without their dice."""

    fences: list[Fence]
    spans: list[Span]


class Passes(Struct):
    """Hammers crossed out without dice. A count of None is `out of hammers`."""

    count: int | None
    is_turn: bool = False


class Abandon(Struct):
    pass


class AnyOrder(Struct):
    """The fences are listed in no particular order, as on a finished sheet."""


class Claim(Struct):
    """A score, total, rank or number of hammers that the player wrote down."""

    key: str  # score, total, rank, hammers_left or hammers_used
    value: str
    span: Span
    working: tuple[tuple[str, int], ...] = ()  # as "21+9" in "21+9 = 30", with what each makes


Entry = FieldName | Bulls | Turn | Fences | Passes | Abandon | AnyOrder | Claim | About


_compile = cache(partial(re.compile, flags=re.IGNORECASE | re.ASCII))

_SIDE_WORDS = {
    "N": "north top polnoc gora",
    "E": "east right wschod prawo",
    "S": "south bottom poludnie dol",
    "W": "west left zachod lewo",
}
_COMPASS = {word: side for side, words in _SIDE_WORDS.items() for word in words.split()}
_WORD = "|".join(_COMPASS)
_COMPASS |= dict(zip("neswtrbl", "NESWNESW", strict=True))

SIDE_FIRST = rf"(?:{_WORD}|[neswtrbl]){GAP}*+{NUMBER}"
# Not T, R, B or L, since "3B" is more often a class than a post.
_SIDE_AFTER = rf"(?:{_WORD}|[nesw])(?![a-z])"
_POST = rf"{SIDE_FIRST}|{NUMBER}{_SIDE_AFTER}"
_SPACED = rf"{NUMBER} ++{_SIDE_AFTER}"
JOIN = rf"(?:{DASH}|/){GAP}*+"
# The dash may be missing, as where each post has a cell: posts pair up in only one way.
_FENCE = _compile(rf"(?:({_POST}){GAP}*+(?:{JOIN})?({_POST})|({_SPACED}){GAP}*+{JOIN}({_SPACED}))")


_SPOT = (
    rf"[(\[]{GAP}*+{NUMBER}{GAP}++{NUMBER}{GAP}*+[)\]]"
    rf"|(?:r(?:ow)?|w(?:iersz)?) *+{NUMBER}{GAP}*+(?:c(?:ol(?:umn)?)?|k(?:olumna)?) *+{NUMBER}"
)
# With `findall`, these give each spot, and an empty string for text that is no spot.
_SPOT_IN_TEXT = rf"({NUMBER} *+[,.] *+{NUMBER}(?![,.][0-9])|{_SPOT}){GAP}*+|.+"
_SPOT_IN_CELLS = rf"({NUMBER} *+[,.;\t] *+{NUMBER}|{_SPOT}){GAP}*+|.+"


class UnreadableBulls(Unreadable):
    """A `bulls:` line that cannot be read, so that the field's turns cannot be judged."""


def parse_post(text: str) -> Post | None:
    found = _compile(_POST).fullmatch(unaccented(text.strip()))
    return _post(found[0]) if found else None


def fence_at(text: str, start: int = 0) -> tuple[Fence, int] | None:
    """Parse the fence that starts here. Return it with the index of its end."""
    if found := _FENCE.match(text, start):
        return Fence(*map(_post, filter(None, found.groups()))), found.end()
    return None


def parse_fences(text: str, start: int, typed: str) -> Fences:
    """Parse a list of fences without dice, from `start` to the end of the text."""
    result = Fences([], [])
    while start < len(text):
        if not (found := fence_at(text, start)):
            message = Message("bulls-log.not_a_fence", text=Quoted(typed[start:]))
            raise Unreadable(message, (start, len(text)))
        fence, end = found
        result.fences.append(fence)
        result.spans.append((start, end))
        start = end
        while text[start : start + 1] in (" ", "\t", ",", ";", "/"):
            start += 1
    return result


def post_span(line: Line, fence: Span, first: bool) -> Span:
    """Find where the first or the second post of a fence stands in a line."""
    found = _FENCE.match(unaccented(line.text), fence[0])
    if not found or not found.lastindex:
        return fence
    return found.span(found.lastindex - first)


def parse_bulls(text: str, start: int) -> Bulls:
    # In a spreadsheet's row each number may have a cell of its own, so any border parts bulls.
    in_cells = text[:start].rstrip(" ")[-1:] in (",", ";", "\t")
    texts = _compile(_SPOT_IN_CELLS if in_cells else _SPOT_IN_TEXT).findall(text, start)
    if not all(texts):
        raise UnreadableBulls(Message("bulls-log.not_bulls"), (start, len(text)))
    return Bulls(list(map(_spot, texts)), texts)


def bull_span(line: Line, bulls: Bulls, index: int) -> Span:
    """Find where the bull with this index stands in a line."""
    start = end = 0
    for text in bulls.texts[: index + 1]:
        start = line.text.index(text, end)
        end = start + len(text)
    return start, end


def _post(text: str) -> Post:
    side = text.strip("0123456789 \t,;")
    return Post(_COMPASS[side.lower()], int(text.replace(side, "").strip(" \t,;")))


@lru_cache(maxsize=1024)
def _spot(text: str) -> Spot:
    return Spot(*map(int, re.findall("[0-9]+", text)))


PASS = rf"(?:{'|'.join(PASS_WORDS)})"
_DIE = r"(?:0|[1-9][0-9]{0,2})(?![0-9])"
DICE = rf"[(\[]?{_DIE}(?:(?:{GAP}*+-{GAP}*+|{GAP}++){_DIE})*+[)\]]?"
_ROLL = _compile(rf"({DICE}){GAP}*+(?::|-+>?|>)?{GAP}*+")


def parse_turn(text: str, die: int, typed: str) -> Turn | None:
    """Parse a roll with its fence or pass. None if the text does not start with dice."""
    if not (roll := _roll(text)):
        return None
    try:
        return Turn(_dice(roll[1], die <= 9), _move(text[roll.end() :]))
    except ValueError:
        raise _bad_turn(text, roll, die, typed) from None


def turn_spans(line: Line) -> tuple[Span, Span]:
    """Find where a turn's dice and its move stand in a line."""
    roll, end = _roll(unaccented(line.text)), len(line.text)
    return (roll.span(1), (roll.end(), end)) if roll else ((0, end), (0, end))


def _roll(text: str) -> re.Match[str] | None:
    """Match the dice. In `4 3 3 3N-3S` the last number is a post's, and `3N-3S` has no dice."""
    roll = _ROLL.match(text)
    if not roll or ":" in roll[0]:
        return roll
    try:
        _move(text[roll.end() :])
    except ValueError:
        last_number = len(roll[1].rstrip("0123456789"))
        if fence_at(text, last_number):
            return _ROLL.match(text, 0, last_number)
    return roll


@lru_cache(maxsize=1024)
def _dice(text: str, may_be_joined: bool) -> Dice:
    numbers = re.findall("[0-9]+", text)
    first, second, third = numbers[0] if len(numbers) == 1 and may_be_joined else numbers
    return int(first), int(second), int(third)


@lru_cache(maxsize=1024)
def _move(text: str) -> Fence | None:
    if text.lower() in PASS_WORDS:
        return None
    if (found := fence_at(text)) and found[1] == len(text):
        return found[0]
    raise ValueError(text)


def _bad_turn(text: str, roll: re.Match[str], die: int, typed: str) -> Unreadable:
    try:
        _dice(roll[1], die <= 9)
    except ValueError:
        numbers = re.findall("[0-9]+", roll[1])
        if len(numbers) == 1 and die > 9:
            return Unreadable(Message("bulls-log.joined_dice", die=die), roll.span(1))
        count = len(numbers[0]) if len(numbers) == 1 else len(numbers)
        return Unreadable(Message("bulls-log.three_dice", count=count), roll.span(1))
    fence, passing = fence_at(text, roll.end()), _compile(rf"{PASS}\b").match(text, roll.end())
    if end := fence[1] if fence else passing and passing.end():
        rest = typed[end:].lstrip(" \t,;")
        message = Message("bulls-log.after_turn", text=Quoted(rest))
        return Unreadable(message, (len(text) - len(rest), len(text)))
    return Unreadable(Message("bulls-log.no_move"), (roll.end(), len(text)))


_KEYS = {unaccented(spelling): key for spelling, key in KEYS.items()}
_STATEMENTS = {unaccented(spelling): statement for spelling, statement in STATEMENTS.items()}
_STATEMENT_ENTRIES: dict[str, Entry] = {
    "abandon": Abandon(),
    "passing": Passes(1, is_turn=True),
    "out_of_hammers": Passes(None),
    "any_order": AnyOrder(),
}
_AFTER_KEY = rf"(?:{IS}|$|(?=[(\[0-9]))"
_ONE_WORD = re.compile(rf"([A-Za-z]++){_AFTER_KEY}")
_TWO_WORDS = _compile(rf"([a-z]++){GAP}++([a-z]++){_AFTER_KEY}")
_POINTS = _compile(r"([0-9]{1,9})(?:[.,]0+)?(?: *(?:points?|pts|pkt|punkt(?:y|ow)?))?")
_TIMES = "[x*·]"
_PRODUCT = rf"[0-9]{{1,9}}(?: *{_TIMES} *[0-9]{{1,9}})?"
_SUM = rf"{_PRODUCT}(?: *\+ *{_PRODUCT})*"


def parse(line: Line, die: int) -> Entry | None:
    """Parse a line, or raise `Unreadable`. None for a key that was left blank."""
    text = unaccented(line.text)
    if turn := parse_turn(text, die, line.text):
        return turn
    if (found := _ONE_WORD.match(text)) and (key := _KEYS.get(found[1].lower())):
        return _parse_value(line, text, key, found)
    if statement := _STATEMENTS.get(" ".join(_words(text))):
        return _STATEMENT_ENTRIES[statement]
    if about := parse_about(line):
        return about
    found = _TWO_WORDS.match(text)
    if found and (key := _KEYS.get(f"{found[1]} {found[2]}".lower())):
        return _parse_value(line, text, key, found)
    if fence_at(text) or _compile(SIDE_FIRST).match(text):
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


def _parse_value(line: Line, text: str, key: str, found: re.Match[str]) -> Entry | None:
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
    if number := _number(text[start:]):
        return Passes(int(number)) if key == "passes" else Claim(key, number, span)
    if key in ("score", "total") and (claim := _parse_sum(key, text[start:], span)):
        return claim
    typed = " ".join(line.text[: found.end(found.lastindex or 1)].lower().split())
    raise Unreadable(Message("bulls-log.whole_number", example=Quoted(f"{typed}: 2")), span)


def _parse_sum(key: str, text: str, span: Span) -> Claim | None:
    """Parse a score such as "3x3 + 12 = 21". It claims the plain number, or else the sum."""
    sides = [side.strip() for side in text.split("=")]
    numbers = [number for number in map(_number, sides) if number]
    sums = [side for side in sides if not _number(side)]
    if len({*map(int, numbers)}) > 1 or not all(map(_compile(_SUM).fullmatch, sums)):
        return None
    working = tuple((side, sum(map(_product, side.split("+")))) for side in sums)
    return Claim(key, numbers[0] if numbers else str(working[-1][1]), span, working)


def _product(text: str) -> int:
    return math.prod(map(int, _compile(_TIMES).split(text)))


def _number(text: str) -> str | None:
    found = _POINTS.fullmatch(text)
    return found[1] if found else None


_A_TURN = _compile(
    rf"(?<![a-z]){SIDE_FIRST}{GAP}*+(?:{JOIN})?{SIDE_FIRST}"
    # On two sides, unlike the classes 3E-4E.
    rf"|\b{NUMBER} ?([nesw]){GAP}*+{JOIN}{NUMBER} ?(?!\1)[nesw]\b"
    rf"|\b(?:[0-9]{{3}}|(?:{NUMBER}[ \t,;-]++){{2}}{NUMBER})[ \t,;:>)\]-]*+{PASS}\b"
)
_DAMAGED_PLAY = rf"{DICE}{GAP}*+:?{GAP}*+{SIDE_FIRST}|(?:bulls?|byki?){GAP}*+(?::|[0-9]+,[0-9])"


def keys(spec: BullsSpec) -> Iterable[str]:
    """List every spelling of the keys that take a value."""
    return KEYS.keys()


def names(spec: BullsSpec) -> Iterable[str]:
    """List the names of the spec's fields and ranks."""
    yield from (field.name for field in spec.fields)
    for rank in spec.given_ranks:
        yield from sorted(translations(rank.name))


def is_turn(line: Line, spec: BullsSpec) -> Entry | None:
    """Parse this line if it is one whole turn, or a list of fences."""
    text = unaccented(line.text)
    try:
        if turn := parse_turn(text, spec.rules.die, text):
            return turn
        if text.lower() in PASS_WORDS:
            return _STATEMENT_ENTRIES["passing"]
        return parse_fences(text, 0, text) if _FENCE.match(text) else None
    except Unreadable:
        return None


def holds_turn(text: str, spec: BullsSpec) -> bool:
    """Whether a fence, or a roll with its pass, stands anywhere in this text."""
    return bool(_A_TURN.search(unaccented(text)))


def with_names(line: Line, spec: BullsSpec) -> BullsSpec:
    """Return the spec as it is, since no line of this game adds a name."""
    return spec


def is_play(line: Line, spec: BullsSpec) -> bool:
    """Whether this line can only be part of a game, and so is no title."""
    try:
        entry = parse(line, spec.rules.die)
    except Unreadable:
        return holds_turn(line.text, spec) or bool(_compile(_DAMAGED_PLAY).match(line.text))
    if isinstance(entry, FieldName):
        return field_index(spec, entry.name) is not None
    if isinstance(entry, Claim):
        return ":" in line.text
    return not (entry is None or isinstance(entry, About))


def field_index(spec: BullsSpec, name: str) -> int | None:
    """Find a field by name, in any letter case, and without accents if that is unambiguous."""
    for index, field in enumerate(spec.fields):
        if field.name == name:
            return index
    for form in (fold, plain):
        found = [i for i, field in enumerate(spec.fields) if form(field.name) == form(name)]
        if len(found) == 1:
            return found[0]
    return None
