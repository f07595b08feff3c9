"""The names of seats and holes in English and Polish, and writing a log with them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache

from rollwrite.core.colours import NAMED
from rollwrite.language import (
    Language,
    Listed,
    Message,
    Phrase,
    Quoted,
    Sentences,
    Text,
    built_in,
    suggestion,
)
from rollwrite.log.lines import fold, plain, unaccented
from rollwrite.log.syntax import Span, Unreadable
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.state import GameState, MarbleMove, Move, Roll

WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+"
_JOINER = "[ '’.-]"  # between the words of one name
_NAME = re.compile(rf"{WORD}(?:{_JOINER}{{1,3}}{WORD})*+\.?")
LONGEST_NAME = 60
# Nobody may have one of these names. Any other word of a log may also be a name.
WORDS = frozenset(
    {"game", "spec", "date", "name", "note", "notes", "player", "players", "first", "at", "winner"}
    | {"base", "tribal", "grounds", "start", "centre", "center", "home"}
    | {"pass", "hammer", "mallet", "to", "and"}
)
_POLISH = {
    "base": "baza",
    "centre": "środek",
    "pass": "pas",
    "date": "data",
    "players": "gracze",
    "teams": "drużyny",
    "first": "zaczyna",
    "at": "pozycja",
    "winner": "wygrywa",
}


def is_name(text: str) -> bool:
    """Whether a seat or a person may be called this: `Ola`, `Aunt May`, `Mary-Jane`, `O'Neil`."""
    return len(text) <= LONGEST_NAME and bool(_NAME.fullmatch(text))


def name_key(name: str) -> str:
    """Make names compare equal in any letter case, whatever joins their words."""
    return " ".join(re.sub(_JOINER, " ", fold(name)).split())


def polish_names(seats: Sequence[str]) -> list[str]:
    """Return each seat's Polish colour, unless it has none or another seat has that name."""
    polish, names = built_in("pl"), list(seats)
    for index, seat in enumerate(seats):
        name = polish.name(fold(seat))
        if plain(name) not in map(plain, names):
            names[index] = name
    return names


def log_word(word: str, language: Language) -> str:
    """Translate a key, a hole or `pass`. Logs are in English or Polish, so others get English."""
    return _POLISH.get(word, word) if language.code == "pl" else word


class LogWords:
    """Writes lines that `check` reads."""

    def __init__(self, spec: WahooSpec, language: Language) -> None:
        seats = spec.board.seats
        self._colours = polish_names(seats) if language.code == "pl" else seats
        self._language = language
        self._has_long_names = not all(map(str.isalpha, seats))  # which spaces alone cannot part

    def colour(self, seat: int) -> str:
        return self._colours[seat]

    def colours(self, seats: Iterable[int]) -> str:
        return (" + " if self._has_long_names else " ").join(map(self.colour, seats))

    def players(self, seats: Iterable[int], people: Mapping[int, str]) -> str:
        """Write the `players:` line, with each person's name after their colour."""
        named = (self.colour(s) + (f" ({people[s]})" if s in people else "") for s in seats)
        return self.keyed("players", (", " if people or self._has_long_names else " ").join(named))

    def hole(self, hole: str) -> str:
        return log_word(hole, self._language)

    def roll(self, seat: int, faces: Sequence[int], moves: Iterable[Sequence[str]]) -> str:
        """Write a roll. Each move is two holes, and no moves are a pass."""
        played = " ".join("-".join(map(self.hole, move)) for move in moves) or self.hole("pass")
        return f"{self.colour(seat)} {' '.join(map(str, faces))}: {played}"

    def keyed(self, key: str, value: str = "") -> str:
        return f"{log_word(key, self._language)}: {value}".rstrip()

    def teams(self, teams: Iterable[Iterable[int]]) -> str:
        return self.keyed("teams", ", ".join(map(self.colours, teams)))

    def at(self, seat: int, holes: Iterable[str]) -> str:
        key = log_word("at", self._language)
        return f"{key} {self.colour(seat)}: {' '.join(map(self.hole, holes))}"


class Seat(Phrase):
    """A seat in a message. The blank `{seat:capital}` is for the start of a sentence."""

    def __init__(self, name: str) -> None:
        self.name = name

    def shown(self, language: Language, form: str = "") -> str:
        key = fold(self.name)
        name = language.name(key, form)
        name = self.name if name == key else name
        return name[:1].upper() + name[1:] if form == "capital" else name


class Holes(Phrase):
    """A hole, or a move from one to another, as a log would have it."""

    def __init__(self, *holes: str) -> None:
        self.holes = holes

    def shown(self, language: Language, form: str = "") -> str:
        return "–".join(log_word(hole, language) for hole in self.holes)


class SeatNames:
    """Finds the seat that a word means: by a name, then an initial, then a Polish colour.

    `people` pairs the colours of a `players:` line with the names of those who play them.
    """

    def __init__(self, seats: Sequence[str], people: Sequence[tuple[str, str]] = ()) -> None:
        self._seats = seats
        self._people = people
        self._own = [name_key(seat) for seat in seats]
        self.named = lru_cache(maxsize=256)(self._named)
        names = sorted((*seats, *(name for _, name in people)), key=len, reverse=True)
        long = (_name_pattern(name) for name in names if not name.isalpha())
        self.pattern = "|".join([*long, WORD])  # for any one name, in text without its accents

    @cached_property
    def _polish(self) -> list[str]:
        return [name_key(name) for name in polish_names(self._seats)]

    def is_own(self, word: str) -> bool:
        """Whether this is a seat's name in the spec, its first letter, or a person's name."""
        key = name_key(word)
        return any(key in (name, name[0]) for name in self._own) or bool(self._colours_of(key))

    def _named(self, word: str) -> list[int]:
        """List the seats that this word could mean."""
        key = name_key(word)
        return self._by_colour(key) or [
            seat for colour in self._colours_of(key) for seat in self._by_colour(name_key(colour))
        ]

    def _colours_of(self, key: str) -> list[str]:
        """List the colours played under this name, which may be typed without its accents."""
        people = [(colour, name_key(name)) for colour, name in self._people]
        exact = [colour for colour, name in people if name == key]
        return exact or [colour for colour, name in people if plain(name) == plain(key)]

    def _by_colour(self, key: str) -> list[int]:
        return (
            _where(key, self._own)
            or _where(key, [name[0] for name in self._own])
            or _where(plain(key), [plain(name) for name in self._own])
            or _where(plain(key), [plain(name) for name in self._polish])
            or [s for s, name in enumerate(self._polish) if key in (name[0], plain(name[0]))]
        )

    def refusal_of_name(self, name: str, others: Iterable[str]) -> Text | None:
        """Say why a person cannot have this name, beside these other people."""
        key, quoted = name_key(name), Quoted(name)
        if not is_name(name):
            return Message("wahoo-log.not_a_name", name=quoted, most=LONGEST_NAME)
        if key in WORDS:
            return Message("wahoo-spec.seat_is_log_word", seat=quoted)
        if self._by_colour(key):
            return Message("wahoo-check.name_is_colour", name=quoted)
        if key in map(name_key, others):
            return Message("wahoo-check.name_twice", name=quoted)
        return None

    def seat(self, word: str, playing: Collection[int], span: Span | None) -> int | None:
        """Return the one seat that a word means, or None for a colour with no seat here."""
        seats = self.named(word)
        if len(seats) > 1:
            seats = [seat for seat in seats if seat in playing] or seats
        if len(seats) > 1:
            choices = Listed((Seat(self._seats[seat]) for seat in seats), "or")
            raise Unreadable(Message("wahoo-log.which", word=Quoted(word), seats=choices), span)
        if not seats and not is_colour(word):
            raise Unreadable(self.no_seat(word), span)
        return seats[0] if seats else None

    def no_seat(self, word: str) -> Text:
        """Say that a word names no seat, and suggest one."""
        all_seats = Message("wahoo-log.seats", seats=Listed(map(Seat, self._seats)))
        hint = suggestion(word, self.spellings(), all_seats)
        people = Message("wahoo-log.name_people") if hint is all_seats else None
        return Sentences(Message("wahoo-log.no_seat", word=Quoted(word)), hint, people)

    def spellings(self) -> list[str]:
        return [*self._polish, *self._seats, *(name for _, name in self._people)]


def _name_pattern(name: str) -> str:
    words = re.findall(WORD, unaccented(unicodedata.normalize("NFC", name)))
    return rf"(?i:{f'{_JOINER}{{1,3}}'.join(words)})(?![^\W\d_])\.?"


def is_colour(word: str) -> bool:
    return fold(word) in NAMED or plain(word) in _polish_colours()


@cache
def _polish_colours() -> set[str]:
    return set(map(plain, polish_names(list(NAMED))))


def _where(key: str, names: Sequence[str]) -> list[int]:
    return [seat for seat, name in enumerate(names) if name == key]


def format_game(
    spec: WahooSpec,
    seats: Iterable[int],
    moves: Iterable[Move],
    language: Language,
    people: Mapping[int, str] = {},
) -> Iterator[str]:
    """Write the lines below `game:`. A roll that is not yet used up is left out."""
    words, game = LogWords(spec, language), GameState(spec, list(seats))
    yield words.players(game.seats, people)
    if game.has_teams:
        yield words.teams(game.sides)
    played: list[list[str]] = []
    for move in moves:
        seat, faces = game.turn, game.rolled
        if isinstance(move, MarbleMove):
            played.append([game.track.hole(game.mover, p) for p in (move.start, move.end)])
        elif isinstance(move, Roll) and len(game.contenders) == len(game.opening) + 1 > 1:
            rolls = zip(game.contenders, (*game.opening, move.face), strict=True)
            yield words.keyed("first", ", ".join(f"{words.colour(s)} {face}" for s, face in rolls))
        game.push(move)
        if faces and not game.rolled:
            yield words.roll(seat, faces, played)
            played = []
    if game.winners:
        yield words.keyed("winner", words.colours(game.winners))


def blank_log(spec: WahooSpec, language: Language) -> list[str]:
    """Return the body of a log to fill in."""
    words, board = LogWords(spec, language), spec.board
    if board.teams:
        who = [f"# {language('wahoo-log.keep_teams')}", words.teams(board.team_seats())]
    else:
        everyone = words.players(range(len(board.seats)), {})
        who = [f"# {language('wahoo-log.keep_colours')}", everyone]
    dice = spec.rules.dice
    faces, moves = (spec.rules.enter[-1], 2)[:dice], [("base", "1"), ("1", "3")][:dice]
    entering, stuck = words.roll(0, faces, moves), words.roll(0, (2, 3)[:dice], ())
    remarks = [
        language("wahoo-log.people", colour=words.colour(0)),
        language("wahoo-log.each_roll", move=entering, no_move=stuck),
        language("wahoo-log.question"),
        language("wahoo-log.holes"),
        *([language("wahoo-log.helping")] if board.teams and spec.rules.finished_helps else []),
        language("wahoo-log.position"),
        "  " + words.at(0, ["7", "H1", *["base"] * (board.marbles - 2)]),
    ]
    body = [f"# {remark}" for remark in remarks]
    return [words.keyed("date"), *who, "", *body, "", words.keyed("winner")]
