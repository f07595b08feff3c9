"""Reading the lines of a Wahoo log. The grammar knows the seats' names, and no rules."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.language import Message, Quoted, Sentences, Text
from rollwrite.language.spelling import nearest
from rollwrite.log.lines import DASH, GAP, IS, NUMBER, Line, unaccented
from rollwrite.log.syntax import About, Span, Unreadable, parse_about, unknown_line
from rollwrite.wahoo.log.words import WORD, WORDS, SeatNames, is_colour, is_name
from rollwrite.wahoo.rules.model import WahooSpec


class Word(Struct, gc=False):
    text: str
    span: Span


class WrittenMove(Struct, gc=False):
    holes: tuple[str, str]
    span: Span


class RollLine(Struct, gc=False):
    """A roll. `moves` is empty for a pass, and None where they are left out or asked for."""

    colour: Word
    faces: tuple[int, ...]
    face_span: Span
    moves: list[WrittenMove] | None
    move_span: Span
    is_question: bool = False


class Players(Struct):
    colours: list[Word]
    people: dict[int, Word] = {}  # their names, by the index of their colour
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


AFTER = rf"{GAP}*+:?{GAP}*+"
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
_NEXT_MOVE = re.compile(
    rf"(?i){GAP}*+(?:[+&]|(?:and then|and|then|i|potem)\b){GAP}*+|{GAP}++(?!-.)"
)
_SECOND_STOP = re.compile(rf"(?ai){BETWEEN}({HOLE})")  # as in 10-12-15
_AND_DIE = rf"(?: *+[+&] *+| (?:and|i) |{GAP}++)"
_MORE_DICE = re.compile(
    rf"((?:(?:{_AND_DIE}|[-/]){NUMBER}){{1,5}}(?= *+:)|{_AND_DIE}[0-9](?![-/.]?[0-9])){AFTER}"
)


def parse_hole(text: str) -> str:
    """Return a hole's standard name, however it was spelt."""
    if text.isdecimal():
        return text
    text = text.lower()
    if text[0] in "hd":
        return f"H{int(''.join(filter(str.isdecimal, text)))}"
    return {"ba": "base", "tr": "base", "ce": "centre", "sr": "centre"}.get(text[:2], text)


def _one_move(text: str, start: int) -> list[WrittenMove]:
    """Read the move that ends a line, for a game with one die."""
    move = _move_at(text, start)
    if move and move.end() == len(text):
        return _written(move)
    if move and move[0].strip("-") and not text[move.end()].isalpha():
        rest = text[move.end() :].lstrip()
        message = Message("wahoo-log.one_move", rest=Quoted(rest))
        raise Unreadable(message, (len(text) - len(rest), len(text)))
    raise Unreadable(Message("wahoo-log.expected_move"), (start, len(text)))


def _several_moves(text: str, start: int) -> list[WrittenMove]:
    """Read the moves that end a line. A `pass` may stand for a die that was not played."""
    moves, plain = [], unaccented(text)
    while move := _move_at(text, start):
        moves += _written(move)
        if move.end() == len(text):
            return moves
        if move[2] and (stop := _SECOND_STOP.fullmatch(plain, move.end())):
            holes = moves[-1].holes[1], parse_hole(stop[1])
            return [*moves, WrittenMove(holes, (move.start(2), len(text)))]
        if not (gap := _NEXT_MOVE.match(plain, move.end())):
            break
        start = gap.end()
    raise Unreadable(Message("wahoo-log.expected_moves"), (min(start, len(text) - 1), len(text)))


def _move_at(text: str, start: int) -> re.Match[str] | None:
    move = _MOVE.match(unaccented(text), start)
    return None if move and "/" in move[0] and _may_be_date(move) else move


def _written(move: re.Match[str]) -> list[WrittenMove]:
    if move[1]:
        return [WrittenMove((parse_hole(move[1]), parse_hole(move[2])), move.span())]
    return [WrittenMove(("base", "start"), move.span())] if move[3] else []


def _may_be_date(move: re.Match[str]) -> bool:
    """Whether a spreadsheet may have turned 1-5 into 5/1 or 1/5, which cannot be undone."""
    first, _, last = move[0].partition("/")
    if not (first.isdecimal() and last.isdecimal()):
        return False
    month, day = sorted((int(first), int(last)))
    return month <= 12 and day <= 31 and move.string[: move.start()].rstrip(" ")[-1] in ",;\t"


KEYS = {
    "players": ("players", "gracze"),
    "teams": ("teams", "team", "partners", "drużyny", "drużyna"),
    "first": ("first", "zaczyna"),
    "at": ("at", "pozycja"),
    "winner": ("winner", "winners", "wygrywa", "wygrywają", "zwycięzca", "zwycięzcy"),
}
_PERSON = re.compile(rf"(?<=[\w.\u0300-\u036f]){GAP}*+\(([^()]*+)\)")
_AND = ("and", "i", "oraz")
_VERSUS = ("vs", "v", "versus", "against", "kontra", "przeciw")
# What may stand between two names on a `teams:` line, from the strongest to the weakest.
_SEPARATORS = (r"\w\w|v", r"[,;\t] *[,;\t]", ";", r"\|| /|/ |[()\[\]]", "\t", ",", " - ")


def parse_heading(key: str, text: str, start: int, names: SeatNames) -> Heading | None:
    """Read what follows a key such as `players:`. A key that was left blank gives None."""
    if key == "at":
        return _at(text, start, names)
    if key == "players":
        return _players(text, start, names)
    if start == len(text):
        return None
    if key == "teams":
        return _teams(text, start, names)
    if key == "first":
        return _first(text, start, names)
    return Winner(colours(text, start, names))


def colours(text: str, start: int, names: SeatNames) -> list[Word]:
    """Read a list of colours."""
    words = _words(text, start, names.pattern, Message("wahoo-log.expected_colour"))
    return _without_and(words, names)


def _players(text: str, start: int, names: SeatNames) -> Players:
    """Read colours, each of which may have a person's name after it: `red (Grandpa), green`."""
    brackets = list(_PERSON.finditer(text, start))
    bare = text[:start] + _PERSON.sub(lambda found: " " * len(found[0]), text[start:])
    words, people = colours(bare, start, names), {}
    for found in brackets:
        if name := " ".join(found[1].split()):
            people[bisect(words, found.start(), key=lambda word: word.span[1]) - 1] = Word(
                name, found.span(1)
            )
    return Players(words, people)


def _at(text: str, start: int, names: SeatNames) -> At:
    colour = re.compile(rf"({names.pattern}){AFTER}").match(unaccented(text), start)
    if not colour:
        raise Unreadable(Message("wahoo-log.expected_position"))
    expected = Message("wahoo-log.expected_hole")
    holes = _words(text, colour.end(), f"(?ai:{HOLE}|and|i)", expected)
    holes = [Word(unaccented(hole.text), hole.span) for hole in holes]
    plain = [Word(parse_hole(h.text), h.span) for h in holes if h.text.lower() not in _AND]
    return At(_word(text, colour.span(1)), plain)


def _first(text: str, start: int, names: SeatNames) -> First:
    words = _words(text, start, f"{names.pattern}|{NUMBER}", Message("wahoo-log.expected_colour"))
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
    name_or_junk = re.compile(rf"({names.pattern})|[^ \t,;:&/+|()\[\].-]+")
    for found in name_or_junk.finditer(unaccented(text), start):
        if not found[1]:
            raise _unexpected(text, found.start(), Message("wahoo-log.expected_teams"))
        if found[1].lower() not in (*_AND, *_VERSUS) or names.is_own(found[1]):
            words.append(_word(text, found.span()))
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
        words.append(_word(text, found.span(1)))
        start = found.end()
    return words


def _word(text: str, span: Span) -> Word:
    return Word(text[span[0] : span[1]], span)


def _unexpected(text: str, start: int, expected: Text) -> Unreadable:
    junk = re.split(GAP, text[start:])[0]
    message = Sentences(Message("wahoo-log.not_understood", junk=Quoted(junk)), expected)
    return Unreadable(message, (start, start + len(junk)))


_KEY_OF = {unaccented(spelling): key for key, all_ in KEYS.items() for spelling in all_}
_KEYED = re.compile(rf"([A-Za-z]++)(?:{IS}|$)")
_MOST_NAMES = 16  # eight seats, and a person for each
_DIGITS = re.compile("[0-9]+")
_BEFORE_DIE = re.compile(rf"({WORD}(?:[ '’-]{WORD})*+){AFTER}[0-9]")


class Grammar:
    """Reads the lines of a log, for these seats and so many dice."""

    def __init__(
        self, seats: tuple[str, ...], dice: int, people: tuple[tuple[str, str], ...] = ()
    ) -> None:
        self.names = SeatNames(seats, people)
        self._dice = dice
        who = self.names.pattern
        self._second_die = rf"(?:{GAP}++[0-9](?![0-9]))?" if dice == 2 else ""
        # "red 1-5" has lost its die, but "red 1-5:" is a roll of two.
        no_hole = r"(?![-/.][0-9](?! *+:))" if dice == 2 else r"(?![-/.][0-9])"
        self._roll_pattern = re.compile(
            rf"(?:({who}){AFTER}({NUMBER})|({NUMBER}{self._second_die}){GAP}*+({who}))"
            rf"{no_hole}{AFTER}(.*)"
        )

    @cached_property
    def turn_anywhere(self) -> re.Pattern[str]:
        who, dice = self.names.pattern, f"[0-9]{self._second_die}"
        return re.compile(
            rf"(?i)(?<![^\W_])(?=(?:({who}){AFTER}{dice}|{dice}{GAP}*+({who}))(?![0-9]){AFTER}"
            rf"(?:-++ *+)?(?:({HOLE})(?:{BETWEEN}|{GAP}++)({HOLE})|{PASS}|{OUT})(?!\w))"
        )

    def match_roll(self, text: str) -> tuple[re.Match[str], Word] | None:
        """Match a line that has the shape of a roll, and find the word for who rolled."""
        found = self._roll_pattern.match(unaccented(text))
        return found and (found, _word(text, found.span(1 if found[1] else 4)))

    def whole_roll(self, text: str) -> RollLine | None:
        """Read a line that is one whole roll by a seat or a colour, or else return None."""
        roll = self.match_roll(text)
        if not roll or roll[1].text.lower() in WORDS:
            return None
        if not self.names.named(roll[1].text) and not is_colour(roll[1].text):
            return None
        try:
            return self.roll(text, *roll)
        except Unreadable:
            return None

    def people(self, line: Line) -> tuple[tuple[str, str], ...]:
        """List each colour with its person's name, if this `players:` line gives names."""
        try:
            entry = self.parse(line) if "(" in line.text else None
        except Unreadable:
            return ()
        if not isinstance(entry, Players) or len(entry.people) > _MOST_NAMES:
            return ()
        named = ((entry.colours[index].text, name.text) for index, name in entry.people.items())
        return tuple((colour, name) for colour, name in named if is_name(name))

    def parse(self, line: Line) -> Entry | None:
        """Read one line. A key that was left blank gives None."""
        roll = self.match_roll(line.text)
        if roll and roll[1].text.lower() in WORDS:
            roll = None
        if roll and self.names.named(roll[1].text):
            return self.roll(line.text, *roll)
        keyed = _KEYED.match(unaccented(line.text))
        key = keyed[1].lower() if keyed else ""
        if keyed and key in _KEY_OF:
            return parse_heading(_KEY_OF[key], line.text, keyed.end(), self.names)
        about = parse_about(line)
        if keyed and key in ("player", "gracz") and (players := self._players(line, keyed, about)):
            return players
        if about:
            return about
        if roll:
            return self._roll_without_seat(line, *roll)
        raise self._not_understood(line)

    def roll(self, text: str, found: re.Match[str], who: Word) -> RollLine:
        """Read a roll with as many dice as the game has, or else as many as are written."""
        dice, start = found.span(2 if found[1] else 3), found.start(5)
        if self._dice == 1:
            try:
                return _roll_line(text, who, dice, start, _one_move)
            except Unreadable:
                more = _MORE_DICE.match(text, dice[1])
                if not more or not (":" in more[0] or more.end() == len(text)):
                    raise
            return _roll_line(text, who, (dice[0], more.end(1)), more.end(), _several_moves)
        if more := _MORE_DICE.match(text, dice[1]):
            try:
                return _roll_line(text, who, (dice[0], more.end(1)), more.end(), _several_moves)
            except Unreadable:
                if not _move_at(text, start) or ":" in more[0]:
                    raise
        return _roll_line(text, who, dice, start, _several_moves)

    def _players(self, line: Line, keyed: re.Match[str], about: About | None) -> Players | None:
        """Read `player: red green` as who played. `player: Ola` names who kept the log."""
        try:
            words = colours(line.text, keyed.end(), self.names)
        except Unreadable:
            return None
        if len(words) > 1 and all(self.names.named(w.text) or is_colour(w.text) for w in words):
            return Players(words, or_keeper=about.value if about else "")
        return None

    def _roll_without_seat(self, line: Line, found: re.Match[str], who: Word) -> RollLine:
        """Read a roll by a colour with no seat. `Round 2` only has the shape of a roll."""
        if is_colour(who.text):
            return self.roll(line.text, found, who)
        try:
            moves = self.roll(line.text, found, who).moves is not None
        except Unreadable:
            moves = False
        if moves or len(who.text) == 1 or nearest(who.text, self.names.spellings(), 0.65):
            raise Unreadable(self.names.no_seat(who.text), who.span)
        raise self._not_understood(line)

    def _not_understood(self, line: Line) -> Unreadable:
        """Make the error for an unknown line, which may be a roll with a slip in its name."""
        name = _BEFORE_DIE.match(line.text)
        if (
            name
            and not self.names.named(name[1])
            and nearest(name[1], self.names.spellings(), 0.65)
        ):
            return Unreadable(self.names.no_seat(name[1]), name.span(1))
        keys = ("players:", "teams:", "first:", "winner:", "gracze:", "drużyny:", "wygrywa:")
        expected = "wahoo-log.expected_line" if self._dice == 1 else "wahoo-log.expected_line_two"
        return unknown_line(line, keys, Message(expected))


_grammar = lru_cache(maxsize=16)(Grammar)


def grammar_of(spec: WahooSpec, people: tuple[tuple[str, str], ...] = ()) -> Grammar:
    return _grammar(spec.board.seats, spec.rules.dice, people)


def _roll_line(
    text: str, who: Word, dice: Span, start: int, read: Callable[[str, int], list[WrittenMove]]
) -> RollLine:
    """Read the dice in this span, and the moves from `start` on."""
    typed = text[dice[0] : dice[1]]
    faces = (int(typed),) if typed.isdecimal() else tuple(map(int, _DIGITS.findall(typed)))
    if start == len(text):
        return RollLine(who, faces, dice, None, (0, len(text)))
    is_question = text[start:] == "?"
    moves = None if is_question else read(text, start)
    return RollLine(who, faces, dice, moves, (start, len(text)), is_question)


def keys(spec: WahooSpec) -> Iterable[str]:
    """List the keys of a log. "Team: Owls" is a title or a name, so `team` is not one."""
    spellings = (spelling for spellings in KEYS.values() for spelling in spellings)
    return [spelling for spelling in spellings if spelling not in ("team", "drużyna")]


def names(spec: WahooSpec) -> Iterable[str]:
    return spec.board.seats


def with_names(line: Line, spec: WahooSpec) -> WahooSpec:
    """Add the people that this line names. To the reader, their names are like those of seats."""
    names = [name for _, name in grammar_of(spec).people(line) if name not in spec.board.seats]
    if not names or len(spec.board.seats) + len(names) > _MOST_NAMES:
        return spec
    return replace(spec, board=replace(spec.board, seats=(*spec.board.seats, *names)))


def is_play(line: Line, spec: WahooSpec) -> bool:
    """Whether this line can only be part of a game, and so is no title."""
    grammar = grammar_of(spec)
    try:
        entry = grammar.parse(line)
    except Unreadable:
        if not (roll := grammar.match_roll(line.text)):
            return False
        found, who = roll
        return _is_seat(who.text, grammar.names) and not (found[2] or found[3])[1:2].isdecimal()
    match entry:
        case RollLine(colour=word):
            return _is_seat(word.text, grammar.names) or bool(entry.moves)
        case At(colour=word):
            words = [word]
        case Players() | First() | Winner():
            words = entry.colours
        case Teams():
            words = [word for team in entry.teams for word in team]
        case _:
            words = []
    return any(_is_seat(word.text, grammar.names) for word in words)


def is_turn(line: Line, spec: WahooSpec) -> RollLine | None:
    """Parse this line if it is one whole roll, with as many dice as the game has."""
    roll = grammar_of(spec).whole_roll(line.text)
    return roll if roll and len(roll.faces) == spec.rules.dice else None


def holds_turn(text: str, spec: WahooSpec) -> bool:
    """Whether a roll with its move stands anywhere in this text, unlike `Week 3 10-12`."""
    grammar = grammar_of(spec)
    for found in grammar.turn_anywhere.finditer(unaccented(text)):
        word, holes = found[1] or found[2], (found[3] or "0") + (found[4] or "0")
        if _is_seat(word, grammar.names) or is_colour(word) or not holes.isdecimal():
            return True
    return False


def _is_seat(word: str, seats: SeatNames) -> bool:
    """Whether a word names a seat. A Polish initial does not count: N3 is a post on a sheet."""
    return seats.is_own(word) or (len(word) > 1 and bool(seats.named(word)))
