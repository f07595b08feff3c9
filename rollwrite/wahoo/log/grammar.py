"""Reading the lines of a Wahoo log. The grammar knows the seats' names, and no rules."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from rollwrite.language import Message, Quoted, Sentences, Text
from rollwrite.language.spelling import nearest
from rollwrite.log.lines import DASH, GAP, IS, NUMBER, Line, unaccented
from rollwrite.log.syntax import About, Span, Unreadable, parse_about, unknown_line
from rollwrite.wahoo.log.words import SeatNames, is_colour
from rollwrite.wahoo.rules.model import WahooSpec


class Word(Struct):
    text: str
    span: Span


class RollLine(Struct, gc=False):
    """A roll. `move` is two holes, or empty for a pass, or None where it was left out."""

    colour: Word
    face: int
    face_span: Span
    move: tuple[str, ...] | None
    move_span: Span


class Players(Struct):
    colours: list[Word]
    or_keeper: str = ""  # after `player:`, these words may name who kept the log instead


class Teams(Struct):
    teams: list[list[Word]]


class First(Struct):
    """Colours with their opening rolls, or one colour with none."""

    colours: list[Word]
    rolls: list[Word]


class At(Struct):
    """The holes of one colour's marbles before the first roll."""

    colour: Word
    holes: list[Word]


class Winner(Struct):
    colours: list[Word]


Heading = Players | Teams | First | At | Winner
Entry = RollLine | Heading | About


# These patterns are for text without its accents.
NAMED_HOLE = (
    rf"(?:base|baz[ay]|tribal{GAP}*+grounds?|cent(?:re|er|rum)|srodek|start"
    rf"|(?:h(?:ome)?|d(?:om)?){GAP}*+{NUMBER})"
)
HOLE = rf"(?:(?!0[0-9]){NUMBER}|{NAMED_HOLE})"
BETWEEN = rf"{GAP}*+(?:{DASH}|[x/]|do){GAP}*+"
PASS = "pass?|hammer|mallet|mlotek|no +move|none|brak(?: +ruchu)?"
OUT = "out|wyjscie|wychodzi"
_MOVE = re.compile(rf"(?ai)(?:-++ *+)?(?:({HOLE})(?:{BETWEEN}|{GAP}++)({HOLE})|({OUT})|{PASS})|-++")


def parse_hole(text: str) -> str:
    """Return a hole's standard name, however it was spelt."""
    if text.isdecimal():
        return text
    text = text.lower()
    if text[0] in "hd":
        return f"H{int(''.join(filter(str.isdecimal, text)))}"
    return {"ba": "base", "tr": "base", "ce": "centre", "sr": "centre"}.get(text[:2], text)


def parse_move(text: str, start: int) -> tuple[str, ...] | None:
    """Read the move that ends a line: two holes, none for a pass, or None if it is left out."""
    if start == len(text):
        return None
    if found := _whole_move(text, start):
        if found[1]:
            return parse_hole(found[1]), parse_hole(found[2])
        return ("base", "start") if found[3] else ()
    move = _MOVE.match(unaccented(text), start)
    if move and move[0].strip("-") and move.end() < len(text) and not text[move.end()].isalpha():
        rest = text[move.end() :].lstrip()
        message = Message("wahoo-log.one_move", rest=Quoted(rest))
        raise Unreadable(message, (len(text) - len(rest), len(text)))
    raise Unreadable(Message("wahoo-log.expected_move"), (start, len(text)))


def _whole_move(text: str, start: int) -> re.Match[str] | None:
    return None if _may_be_date(text, start) else _MOVE.fullmatch(unaccented(text), start)


def _may_be_date(text: str, start: int) -> bool:
    """Whether a spreadsheet may have turned 1-5 into 5/1 or 1/5, which cannot be undone."""
    first, slash, last = text[start:].partition("/")
    if not (slash and first.isdecimal() and last.isdecimal()):
        return False
    month, day = sorted((int(first), int(last)))
    return month <= 12 and day <= 31 and text[:start].rstrip(" ")[-1] in ",;\t"


WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+"
AFTER = rf"{GAP}*+:?{GAP}*+"
KEYS = {
    "players": ("players", "gracze"),
    "teams": ("teams", "team", "partners", "drużyny", "drużyna"),
    "first": ("first", "zaczyna"),
    "at": ("at", "pozycja"),
    "winner": ("winner", "winners", "wygrywa", "wygrywają", "zwycięzca", "zwycięzcy"),
}
_AND = ("and", "i", "oraz")
_VERSUS = ("vs", "v", "versus", "against", "kontra", "przeciw")
# What may stand between two names on a `teams:` line, from the strongest to the weakest.
_SEPARATORS = (r"\w\w|v", r"[,;\t] *[,;\t]", ";", r"\|| /|/ |[()\[\]]", "\t", ",", " - ")


def parse_heading(key: str, text: str, start: int, names: SeatNames) -> Heading | None:
    """Read what follows a key such as `players:`. A key that was left blank gives None."""
    if key == "at":
        return _at(text, start)
    if key == "players":
        return Players(colours(text, start, names))
    if start == len(text):
        return None
    if key == "teams":
        return _teams(text, start, names)
    if key == "first":
        return _first(text, start, names)
    return Winner(colours(text, start, names))


def colours(text: str, start: int, names: SeatNames) -> list[Word]:
    """Read a list of colours."""
    return _without_and(_words(text, start, WORD, Message("wahoo-log.expected_colour")), names)


def _at(text: str, start: int) -> At:
    colour = re.compile(rf"({WORD}){AFTER}").match(text, start)
    if not colour:
        raise Unreadable(Message("wahoo-log.expected_position"))
    expected = Message("wahoo-log.expected_hole")
    holes = _words(text, colour.end(), f"(?ai:{HOLE}|and|i)", expected)
    holes = [Word(unaccented(hole.text), hole.span) for hole in holes]
    plain = [Word(parse_hole(h.text), h.span) for h in holes if h.text.lower() not in _AND]
    return At(Word(colour[1], colour.span(1)), plain)


def _first(text: str, start: int, names: SeatNames) -> First:
    words = _words(text, start, f"{WORD}|{NUMBER}", Message("wahoo-log.expected_colour"))
    words = _without_and(words, names)
    named = [word for word in words if not word.text.isdecimal()]
    rolls = [word for word in words if word.text.isdecimal()]
    pairs = zip(words[::2], words[1::2], strict=False)
    paired = len(rolls) == len(named) and all(
        a.text.isdecimal() != b.text.isdecimal() for a, b in pairs
    )
    if not paired and not len(words) == len(named) == 1:
        raise Unreadable(Message("wahoo-log.expected_first"), (start, len(text)))
    return First(named, rolls)


def _teams(text: str, start: int, names: SeatNames) -> Teams:
    """Split the teams at the strongest separator: `red green, yellow blue`, `a+b vs c+d`."""
    words = []
    for found in re.compile(rf"({WORD})|[^ \t,;:&/+|()\[\].-]+").finditer(text, start):
        if not found[1]:
            raise _unexpected(text, found.start(), Message("wahoo-log.expected_teams"))
        if found[1].lower() not in (*_AND, *_VERSUS) or names.is_own(found[1]):
            words.append(Word(found[1], found.span()))
    strengths = [_strength(text[a.span[1] : b.span[0]].lower()) for a, b in pairwise(words)]
    strongest = max(strengths, default=0)
    if len(set(strengths)) == 1 and strongest <= 2:
        return Teams([words])
    # One name to a cell, or commas throughout, does not show who is with whom.
    if not words or (len(set(strengths)) == 1 and strongest < len(_SEPARATORS) + 2):
        raise Unreadable(Message("wahoo-log.expected_teams"), (start, len(text)))
    teams = [words[:1]]
    for word, strength in zip(words[1:], strengths, strict=True):
        if strength == strongest:
            teams.append([])
        teams[-1].append(word)
    return Teams(teams)


def _strength(gap: str) -> int:
    """Rank a gap: 0 for a sign that joins, 1 for a space, 2 for `and`, more for a separator."""
    marks = re.sub("|".join(_AND), "", gap)
    for index, separator in enumerate(_SEPARATORS):
        if re.search(separator, marks):
            return len(_SEPARATORS) + 2 - index
    return 2 if marks != gap else int(gap.isspace())


def _without_and(words: list[Word], names: SeatNames) -> list[Word]:
    inner = [w for w in words[1:-1] if w.text.lower() not in _AND or names.is_own(w.text)]
    return words[:1] + inner + words[1:][-1:]


def _words(text: str, start: int, pattern: str, expected: Text) -> list[Word]:
    words, plain = [], unaccented(text)
    next_word = re.compile(rf"({pattern})(?:[ \t,;:&/+]++|$|(?<!\d)(?=\d))")
    while start < len(text):
        found = next_word.match(plain, start)
        if not found:
            raise _unexpected(text, start, expected)
        words.append(Word(text[start : found.end(1)], found.span(1)))
        start = found.end()
    return words


def _unexpected(text: str, start: int, expected: Text) -> Unreadable:
    junk = re.split(GAP, text[start:])[0]
    message = Sentences(Message("wahoo-log.not_understood", junk=Quoted(junk)), expected)
    return Unreadable(message, (start, start + len(junk)))


# No seat may have one of these names. Any other word of a log may also be a seat's name.
WORDS = frozenset(
    {"game", "spec", "date", "name", "note", "notes", "player", "players", "first", "at", "winner"}
    | {"base", "tribal", "grounds", "start", "centre", "center", "home"}
    | {"pass", "hammer", "mallet", "to", "and"}
)

ROLL = re.compile(
    rf"(?:({WORD}){AFTER}({NUMBER})|({NUMBER}){GAP}*+({WORD}))(?![-/.][0-9]){AFTER}(.*)"
)
_KEY_OF = {unaccented(spelling): key for key, all_ in KEYS.items() for spelling in all_}
_KEYED = re.compile(rf"([A-Za-z]++)(?:{IS}|$)")


class Grammar:
    """Reads the lines of a log, for a board with these seats."""

    def __init__(self, seats: tuple[str, ...]) -> None:
        self.names = SeatNames(seats)

    def parse(self, line: Line) -> Entry | None:
        """Read one line. A key that was left blank gives None."""
        roll = ROLL.match(line.text)
        word = roll and (roll[1] or roll[4])
        if roll and word and word.lower() not in WORDS and self.names.named(word):
            return _roll(roll)
        keyed = _KEYED.match(unaccented(line.text))
        key = keyed[1].lower() if keyed else ""
        if keyed and key in _KEY_OF:
            return parse_heading(_KEY_OF[key], line.text, keyed.end(), self.names)
        about = parse_about(line)
        if keyed and key in ("player", "gracz") and (players := self._players(line, keyed, about)):
            return players
        if about:
            return about
        if roll and word and word.lower() not in WORDS:
            return self._roll_without_seat(line, roll, word)
        raise _not_understood(line)

    def _players(self, line: Line, keyed: re.Match[str], about: About | None) -> Players | None:
        """Read `player: red green` as who played. `player: Ola` names who kept the log."""
        try:
            words = colours(line.text, keyed.end(), self.names)
        except Unreadable:
            return None
        if len(words) > 1 and all(self.names.named(w.text) or is_colour(w.text) for w in words):
            return Players(words, about.value if about else "")
        return None

    def _roll_without_seat(self, line: Line, roll: re.Match[str], word: str) -> RollLine:
        """Read a roll by a colour with no seat. `Round 2` only has the shape of a roll."""
        if is_colour(word):
            return _roll(roll)
        try:
            moves = _roll(roll).move is not None
        except Unreadable:
            moves = False
        if moves or len(word) == 1 or nearest(word, self.names.spellings(), 0.65):
            raise Unreadable(self.names.no_seat(word), roll.span(1 if roll[1] else 4))
        raise _not_understood(line)


grammar_of = lru_cache(maxsize=16)(Grammar)


def _roll(found: re.Match[str]) -> RollLine:
    colour, face = (1, 2) if found[1] else (4, 3)
    return RollLine(
        Word(found[colour], found.span(colour)),
        int(found[face]),
        found.span(face),
        parse_move(found.string, found.start(5)),
        found.span(5) if found[5] else found.span(),
    )


def _not_understood(line: Line) -> Unreadable:
    keys = ("players:", "teams:", "first:", "winner:", "gracze:", "drużyny:", "wygrywa:")
    return unknown_line(line, keys, Message("wahoo-log.expected_line"))


_TURN_ANYWHERE = (
    rf"(?i)(?<![^\W_])(?=(?:({WORD}){AFTER}[0-9]|[0-9]{GAP}*+({WORD}))(?![0-9]){AFTER}(?:-++ *+)?"
    rf"(?:({HOLE})(?:{BETWEEN}|{GAP}++)({HOLE})|{PASS}|{OUT})(?!\w))"
)


def keys(spec: WahooSpec) -> Iterable[str]:
    """List the keys of a log. "Team: Owls" is a title or a name, so `team` is not one."""
    spellings = (spelling for spellings in KEYS.values() for spelling in spellings)
    return [spelling for spelling in spellings if spelling not in ("team", "drużyna")]


def names(spec: WahooSpec) -> Iterable[str]:
    return spec.board.seats


def is_play(line: Line, spec: WahooSpec) -> bool:
    """Whether this line can only be part of a game, and so is no title."""
    grammar = grammar_of(spec.board.seats)
    try:
        entry = grammar.parse(line)
    except Unreadable:
        roll = ROLL.match(line.text)
        return bool(
            roll and _is_seat(roll[1] or roll[4], grammar.names) and len(roll[2] or roll[3]) == 1
        )
    match entry:
        case RollLine(colour=word):
            return _is_seat(word.text, grammar.names) or bool(entry.move)
        case At(colour=word):
            words = [word]
        case Players() | First() | Winner():
            words = entry.colours
        case Teams():
            words = [word for team in entry.teams for word in team]
        case _:
            words = []
    return any(_is_seat(word.text, grammar.names) for word in words)


def is_turn(line: Line, spec: WahooSpec) -> bool:
    """Whether this line is one whole roll."""
    roll, grammar = ROLL.match(line.text), grammar_of(spec.board.seats)
    if not roll or not (grammar.names.named(word := roll[1] or roll[4]) or is_colour(word)):
        return False
    return not roll[5] or bool(_whole_move(line.text, roll.start(5)))


def holds_turn(text: str, spec: WahooSpec) -> bool:
    """Whether a roll with its move stands anywhere in this text, unlike `Week 3 10-12`."""
    seats = grammar_of(spec.board.seats).names
    for found in re.finditer(_TURN_ANYWHERE, unaccented(text)):
        word, holes = found[1] or found[2], (found[3] or "0") + (found[4] or "0")
        if _is_seat(word, seats) or is_colour(word) or not holes.isdecimal():
            return True
    return False


def _is_seat(word: str, seats: SeatNames) -> bool:
    """Whether a word names a seat. A Polish initial does not count: N3 is a post on a sheet."""
    return seats.is_own(word) or (len(word) > 1 and bool(seats.named(word)))
