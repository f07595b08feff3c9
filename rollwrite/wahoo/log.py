"""The grammar of a Wahoo log. It knows no rules."""

import re
from functools import lru_cache

from msgspec import Struct

from rollwrite.core.colours import NAMED
from rollwrite.core.phrases import quoted
from rollwrite.log.lines import DASH, GAP, IS, NUMBER, Line, fold
from rollwrite.log.syntax import About, Span, Unreadable, parse_about, unknown_line
from rollwrite.wahoo.model import WahooSpec

# No seat may have one of these names.
WORDS = frozenset(
    {"game", "spec", "date", "name", "note", "notes", "player", "players", "first", "at", "winner"}
    | {"base", "tribal", "grounds", "start", "centre", "center", "home"}
    | {"pass", "hammer", "mallet", "to", "and"}
)

_WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+"
_HOLE = (
    rf"(?:(?!0[0-9]){NUMBER}|base|tribal{GAP}*+grounds?|cent(?:re|er)|start"
    rf"|h(?:ome)?{GAP}*+{NUMBER})"
)
_PASS = "pass|hammer|mallet|no +move"
_AFTER = rf"{GAP}*+:?{GAP}*+"
_ROLL = re.compile(
    rf"(?:({_WORD}){_AFTER}({NUMBER})|({NUMBER}){GAP}*+({_WORD}))(?![-/.][0-9]){_AFTER}(.*)"
)
_KEYWORD = re.compile(rf"(players?|first|winner|at)(?:{IS}|$)", re.IGNORECASE)
_KEYS = ("players:", "first:", "winner:")


class Word(Struct):
    text: str
    span: Span


class Roll(Struct, gc=False):
    """`move` is two holes, or empty for a pass, or None where it was left out."""

    colour: str
    roll: int
    move: tuple[str, ...] | None


class Players(Struct):
    colours: list[Word]


class First(Struct):
    """Colours with their opening rolls, or one colour with none."""

    colours: list[Word]
    rolls: list[Word]


class At(Struct):
    colour: Word
    holes: list[Word]


class Winner(Struct):
    colour: Word


Entry = Roll | Players | First | At | Winner | About


def parse(line: Line) -> Entry | None:
    """What a line says; None for a key that was left blank."""
    text = line.text
    if found := _ROLL.match(text):
        colour, roll, roll_first, colour_after, move = found.groups()
        if (colour or colour_after).lower() not in WORDS:
            try:
                return Roll(colour or colour_after, int(roll or roll_first), _move(move))
            except ValueError:
                raise _bad_move(found) from None
    if found := _KEYWORD.match(text):
        return _keyword(found[1].lower(), text, found.end())
    if about := parse_about(line):
        return about
    raise not_understood(line)


def not_understood(line: Line) -> Unreadable:
    return unknown_line(line, _KEYS, 'a roll such as "red 6: base-1", or "players: red green"')


def is_play(line: Line, spec: WahooSpec) -> bool:
    """Whether this line can only be part of a game, and so is no title."""
    seats = {fold(seat) for seat in spec.board.seats}
    seats |= {seat[0] for seat in seats}
    try:
        entry = parse(line)
    except Unreadable:
        roll = _ROLL.match(line.text)
        return bool(roll and fold(roll[1] or roll[4]) in seats and len(roll[2] or roll[3]) == 1)
    match entry:
        case Roll():
            return fold(entry.colour) in seats or (bool(entry.move) and fold(entry.colour) in NAMED)
        case Players() | First():
            return any(fold(word.text) in seats for word in entry.colours)
        case At() | Winner():
            return fold(entry.colour.text) in seats
    return False


def roll_spans(line: Line) -> tuple[Span, Span, Span]:
    """Where a roll's colour, its number and its move stand."""
    found = _ROLL.match(line.text)
    assert found
    colour, number = (1, 2) if found[1] else (4, 3)
    return found.span(colour), found.span(number), found.span(5) if found[5] else found.span()


def format_roll(colour: str, roll: int, move: tuple[str, ...]) -> str:
    return f"{colour} {roll}: {'-'.join(move) or 'pass'}"


def blank(spec: WahooSpec) -> list[str]:
    """The body of a log to fill in."""
    first, face = spec.board.seats[0], spec.rules.enter[-1]
    return [
        "date:",
        "# Keep the colours that play.",
        f"players: {' '.join(spec.board.seats)}",
        "",
        f"# A line for each roll, with from-to:   {first} {face}: base-1     or     {first} 2: "
        "pass",
        "# A hole is a number, base, centre, or H1, H2 and so on in the home.",
        "# To start from a position, name all of a colour's marbles before the first roll:",
        f"#   at {first}: 7 H1{' base' * (spec.board.marbles - 2)}",
        "",
        "winner:",
    ]


def _hole(text: str) -> str:
    """A hole by its plain name."""
    first = text[0].lower()
    if first == "h":
        return f"H{int(re.sub('[^0-9]', '', text))}"
    return {"b": "base", "t": "base", "c": "centre", "s": "start"}.get(first, text)


_FLAGS = re.IGNORECASE | re.ASCII
_MOVE = re.compile(rf"({_HOLE})(?:{GAP}*+(?:{DASH}|x){GAP}*+|{GAP}++)({_HOLE})|{_PASS}", _FLAGS)


@lru_cache(maxsize=1024)
def _move(text: str) -> tuple[str, ...] | None:
    if not text:
        return None
    if found := _MOVE.fullmatch(text):
        return (_hole(found[1]), _hole(found[2])) if found[1] else ()
    raise ValueError(text)


def _bad_move(roll: re.Match[str]) -> Unreadable:
    start, end = roll.span(5)
    if move := _MOVE.match(roll[5]):
        rest = roll[5][move.end() :].lstrip()
        return Unreadable(
            "A roll has one move, from its first hole to its last, but here follows "
            f"{quoted(rest)}."
            ' Put " # " before a remark.',
            (end - len(rest), end),
        )
    return Unreadable(
        'After the roll comes "pass", or a move such as "base-1", "17-21", "5-centre" or "54-H1".',
        (start, end),
    )


def _keyword(key: str, text: str, start: int) -> Entry | None:
    if key == "at":
        if colour := re.compile(rf"({_WORD}){_AFTER}").match(text, start):
            holes = _words(
                text, colour.end(), f"(?a:{_HOLE})", 'a hole such as "17", "H4" or "base"'
            )
            plain = [Word(_hole(hole.text), hole.span) for hole in holes]
            return At(Word(colour[1], colour.span(1)), plain)
        raise Unreadable('Name a colour and its marbles, as in "at red: base 17 48 H4".')
    if key.startswith("player"):
        return Players(_words(text, start, _WORD, 'a colour such as "red"'))
    if start == len(text):
        return None
    words = _words(text, start, f"{_WORD}|{NUMBER}", "a colour")
    colours = [word for word in words if not word.text.isdecimal()]
    rolls = [word for word in words if word.text.isdecimal()]
    if len(words) == len(colours) == 1:
        return Winner(colours[0]) if key == "winner" else First(colours, [])
    if key == "winner":
        raise Unreadable('Name one colour, as in "winner: red".', (start, len(text)))
    pairs = zip(words[::2], words[1::2], strict=False)
    if (
        not rolls
        or len(rolls) != len(colours)
        or any(a.text.isdecimal() == b.text.isdecimal() for a, b in pairs)
    ):
        message = 'Expected "first: red", or each colour with its roll: "first: red 5, green 2".'
        raise Unreadable(message, (start, len(text)))
    return First(colours, rolls)


def _words(text: str, start: int, pattern: str, expected: str) -> list[Word]:
    words = []
    next_word = re.compile(rf"({pattern})(?:[ \t,;:&/]++(?:and )?|$|(?<!\d)(?=\d))", re.IGNORECASE)
    while start < len(text):
        found = next_word.match(text, start)
        if not found:
            junk = re.split(GAP, text[start:])[0]
            message = f"{quoted(junk)} is not understood. Expected {expected}."
            raise Unreadable(message, (start, start + len(junk)))
        words.append(Word(found[1], found.span(1)))
        start = found.end()
    return words
