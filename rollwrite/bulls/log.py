"""The grammar of a Raging Bulls log. It knows no rules."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from rollwrite.bulls.model import BullsSpec, Dice, Fence, Post, Spot
from rollwrite.core.phrases import quoted
from rollwrite.log.lines import DASH, GAP, IS, NUMBER, Line, fold, typed_value
from rollwrite.log.syntax import About, Span, Unreadable, parse_about, unknown_line

_SIDE = r"north|east|south|west|top|right|bottom|left|[neswtrbl]"
_COMPASS = dict(zip("neswtrbl", "NESWNESW", strict=True))
_POST = rf"({_SIDE}){GAP}*+({NUMBER})"
# The dash may be missing, as where each post has a cell: posts pair up in only one way.
_FENCE = rf"{_POST}{GAP}*+(?:{DASH}{GAP}*+)?{_POST}"
_HAMMER = r"(?:hammer|mallet)"
PASS = rf"(?:pass|{_HAMMER})"
_DIE = r"(?:0|[1-9][0-9]{0,2})(?![0-9])"
_DICE = rf"[(\[]?{_DIE}(?:(?:{GAP}*+-{GAP}*+|{GAP}++){_DIE})*+[)\]]?"
_SPOT = (
    rf"[(\[]{GAP}*+{NUMBER}{GAP}++{NUMBER}{GAP}*+[)\]]"
    rf"|r(?:ow)? *+{NUMBER}{GAP}*+c(?:ol(?:umn)?)? *+{NUMBER}"
)
_FLAGS = re.IGNORECASE | re.ASCII
_TURN = re.compile(rf"({_DICE}){GAP}*+(?::|-+>?|>)?{GAP}*+(.*)", _FLAGS)
_KEYWORD = re.compile(
    rf"(field|bulls?|fences?|passes|{_HAMMER}s?{GAP}++left|score|total|rank)(?:{IS}|$|(?=[(\[0-9]))"
    rf"|(abandon(?:ed)?|{PASS}|out{GAP}++of{GAP}++{_HAMMER}s)[.!:]?$",
    _FLAGS,
)
_DAMAGED_PLAY = rf"\b{_FENCE}|^{_DICE}{GAP}*+:?{GAP}*+{_POST}|^bulls?{GAP}*+(?::|[0-9]+,[0-9])"
_KEYS = (
    "field",
    "bulls:",
    "fences:",
    "pass",
    "passes:",
    "abandon",
    "score:",
    "total:",
    "rank:",
    "hammers left:",
    "out of hammers",
    "player:",
)
_MOST_SEEN = 10_000
_A_FENCE = 'a fence is two posts, such as "N3-E5"'


class OpenField(Struct):
    name: str


class Bulls(Struct):
    spots: list[Spot]
    texts: list[str]


class Turn(Struct, gc=False):
    """A roll with its fence, or with None for a pass."""

    dice: Dice
    fence: Fence | None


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


class Claim(Struct):
    key: str  # score, total, rank or hammers
    value: str
    span: Span


Entry = OpenField | Bulls | Turn | Fences | Passes | Abandon | Claim | About


class UnreadableBulls(Unreadable):
    """Without its bulls, none of a field's turns can be judged."""


class Parser:
    """`parse` with a memory, since the same turns, fields and scores come in game after game."""

    def __init__(self, die: int) -> None:
        self._die = die
        self.seen: dict[str, Entry] = {}  # by the line as typed

    def parse(self, line: Line) -> Entry | None:
        entry = parse(line, self._die)
        if entry and not isinstance(entry, Bulls | About) and len(line.raw) <= 40:
            if len(self.seen) == _MOST_SEEN:
                self.seen.clear()
            self.seen[line.raw] = entry
        return entry


parser_for = cache(Parser)


def parse(line: Line, die: int) -> Entry | None:
    """What a line says; None for a key that was left blank."""
    text = line.text
    if turn := _TURN.match(text):
        return _turn(turn, die)
    if found := _KEYWORD.match(text):
        return _keyword(line, found)
    if about := parse_about(line):
        return about
    if re.match(_POST, text, _FLAGS):
        return _fences(text, 0)
    expected = 'a turn such as "3 5 5: N3-E5", a fence, "field A" or "bulls: 2,3 4,4 5,2"'
    raise unknown_line(line, _KEYS, expected)


def _turn(found: re.Match[str], die: int) -> Turn:
    try:
        return Turn(_dice(found[1], die <= 9), _move(found[2]))
    except ValueError:
        raise _bad_turn(found, die) from None


def is_play(line: Line, spec: BullsSpec) -> bool:
    """Whether this line can only be part of a game, and so is no title."""
    try:
        entry = parse(line, spec.rules.die)
    except Unreadable:
        return bool(re.search(_DAMAGED_PLAY, line.text, _FLAGS))
    if isinstance(entry, OpenField):
        return any(fold(field.name) == fold(entry.name) for field in spec.fields)
    if isinstance(entry, Claim):
        return ":" in line.text
    return isinstance(entry, Bulls | Turn | Fences | Passes | Abandon)


def turn_spans(line: Line) -> tuple[Span, Span]:
    """Where a turn's dice and its move stand."""
    turn = _TURN.match(line.text)
    whole = (0, len(line.text))
    return (turn.span(1), turn.span(2)) if turn else (whole, whole)


def post_span(line: Line, fence: Span, which: int) -> Span:
    posts = re.compile(_POST, _FLAGS).finditer(line.text, *fence)
    return [post.span() for post in posts][-which]


def parse_post(text: str) -> Post | None:
    found = re.fullmatch(_POST, text.strip(), _FLAGS)
    return _post(*found.groups()) if found else None


def format_turn(dice: Dice, fence: Fence | None) -> str:
    return f"{format_dice(dice)}: {fence or 'pass'}"


def format_dice(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def format_bulls(bulls: Sequence[Spot]) -> str:
    return "bulls: " + " ".join(map(str, bulls))


def blank(spec: BullsSpec) -> list[str]:
    """The body of a log to fill in."""
    lines = [
        "player:",
        "date:",
        "# Give each bull as row,column:    bulls: 2,3 4,4 5,2",
        "# Then a line for each turn:       3 5 5: N3-E5     or     1 2 6: pass",
        "# Or, from a finished sheet:       N3-E5 W1-S4 N2-W6",
        '# Without dice, end with "hammers left: 2", or "out of hammers" where the game ended.',
        "# Delete the fields that were never reached. score: and total: may stay empty.",
    ]
    for field in spec.fields:
        lines += ["", f"field {field.name}", format_bulls(field.fixed_bulls).strip(), "", "score:"]
    return [*lines, "", "total:"]


def _post(side: str, number: str) -> Post:
    return Post(_COMPASS[side[0].lower()], int(number))


@lru_cache(maxsize=1024)
def _dice(text: str, may_be_joined: bool) -> Dice:
    numbers = re.findall("[0-9]+", text)
    first, second, third = numbers[0] if len(numbers) == 1 and may_be_joined else numbers
    return int(first), int(second), int(third)


@lru_cache(maxsize=1024)
def _move(text: str) -> Fence | None:
    if found := re.fullmatch(_FENCE, text, _FLAGS):
        return Fence(_post(found[1], found[2]), _post(found[3], found[4]))
    if re.fullmatch(PASS, text, _FLAGS):
        return None
    raise ValueError(text)


def _bad_turn(turn: re.Match[str], die: int) -> Unreadable:
    numbers = re.findall("[0-9]+", turn[1])
    try:
        _dice(turn[1], die <= 9)
    except ValueError:
        if len(numbers) == 1 and die > 9:
            message = f'With a die of {die} faces, part the dice with spaces, as in "3 5 11".'
        else:
            count = len(numbers[0]) if len(numbers) == 1 else len(numbers)
            message = f'A turn starts with three dice, as in "3 5 5: N3-E5", but this has {count}.'
        return Unreadable(message, turn.span(1))
    start, end = turn.span(2)
    if found := re.match(rf"(?:{_FENCE}|{PASS}\b){GAP}*+", turn[2], _FLAGS):
        return Unreadable(
            f"A turn ends after its one fence or pass, but here follows "
            f'{quoted(turn[2][found.end() :])}. Give it its own line, or put " # " before a '
            "remark.",
            (start + found.end(), end),
        )
    return Unreadable(f'After the dice comes a fence or "pass"; {_A_FENCE}.', (start, end))


def _keyword(line: Line, found: re.Match[str]) -> Entry | None:
    key, start, text = (found[1] or found[2]).lower(), found.end(), line.text
    if found[2]:
        if key.startswith("abandon"):
            return Abandon()
        return Passes(None) if key.startswith("out") else Passes(1, is_turn=True)
    if key == "field":
        if not (name := text[start:].rstrip(" \t,;:")):
            raise Unreadable('Say which field this is, as in "field A".')
        return OpenField(name)
    if start == len(text):
        return None
    span = (start, len(text))
    if key.startswith("bull"):
        return _bulls(text, start)
    if key.startswith("fence"):
        return _fences(text, start)
    if key == "rank":
        return Claim(key, typed_value(line, start), span)
    number = re.fullmatch(r"([0-9]{1,9})(?:[.,]0+)?(?: *(?:points?|pts))?", text[start:], _FLAGS)
    if not number:
        raise Unreadable(f'Expected one whole number here, as in "{key}: 2".', span)
    if key == "passes":
        return Passes(int(number[1]))
    return Claim("hammers" if key.endswith("left") else key, number[1], span)


# Each finds a spot, or else the empty text where something other stands.
_SPOT_IN_TEXT = rf"({NUMBER} *+[,.] *+{NUMBER}(?![,.][0-9])|{_SPOT}){GAP}*+|.+"
_SPOT_IN_CELLS = rf"({NUMBER} *+[,.;\t] *+{NUMBER}|{_SPOT}){GAP}*+|.+"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """On first use, since one log needs few of these."""
    return re.compile(pattern, _FLAGS)


def _fences(text: str, start: int) -> Fences:
    result = Fences([], [])
    while start < len(text):
        found = _compiled(rf"({_FENCE}){GAP}*+").match(text, start)
        if not found or not (fence := _move(found[1])):
            message = f"{quoted(text[start:])} is not understood: {_A_FENCE}."
            raise Unreadable(message, (start, len(text)))
        result.fences.append(fence)
        result.spans.append(found.span(1))
        start = found.end()
    return result


def _bulls(text: str, start: int) -> Bulls:
    # In a spreadsheet's row each number may have a cell of its own, so any border parts bulls.
    in_cells = text[:start].rstrip(" ")[-1] in ",;\t"
    found = _compiled(_SPOT_IN_CELLS if in_cells else _SPOT_IN_TEXT).findall(text, start)
    if not all(found):
        raise UnreadableBulls(
            'Give each bull as row,column, with spaces between bulls: "bulls: 2,3 4,4 5,2".',
            (start, len(text)),
        )
    return Bulls([_spot(spot) for spot in found], found)


@lru_cache(maxsize=512)
def _spot(text: str) -> Spot:
    return Spot(*map(int, re.findall("[0-9]+", text)))


def bull_span(line: Line, bulls: Bulls, index: int) -> Span:
    start = end = 0
    for text in bulls.texts[: index + 1]:
        start = line.text.index(text, end)
        end = start + len(text)
    return start, end
