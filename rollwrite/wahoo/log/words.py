"""The names of seats and holes in English and Polish, and writing a log with them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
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
from rollwrite.log.lines import fold, plain
from rollwrite.log.syntax import Span, Unreadable
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.state import GameState, MarbleMove, Move, Roll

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

    def colour(self, seat: int) -> str:
        return self._colours[seat]

    def colours(self, seats: Iterable[int]) -> str:
        return " ".join(map(self.colour, seats))

    def hole(self, hole: str) -> str:
        return log_word(hole, self._language)

    def roll(self, seat: int, face: int, move: Sequence[str]) -> str:
        """Write a roll. `move` is two holes, or empty for a pass."""
        return f"{self.colour(seat)} {face}: {'-'.join(map(self.hole, move or ['pass']))}"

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
    """Finds the seat that a word means: by its name, then its initial, then its Polish colour."""

    def __init__(self, seats: Sequence[str]) -> None:
        self._seats = seats
        self._own = [fold(seat) for seat in seats]
        self.named = lru_cache(maxsize=256)(self._named)

    @cached_property
    def _polish(self) -> list[str]:
        return [fold(name) for name in polish_names(self._seats)]

    def is_own(self, word: str) -> bool:
        """Whether this is a seat's name in the spec, or its first letter."""
        key = fold(word)
        return any(key in (name, name[0]) for name in self._own)

    def _named(self, word: str) -> list[int]:
        """List the seats that this word could mean."""
        key = fold(word)
        if key in self._own:
            return [self._own.index(key)]
        return (
            _where(key, [name[0] for name in self._own])
            or _where(plain(key), [plain(name) for name in self._own])
            or _where(plain(key), [plain(name) for name in self._polish])
            or [s for s, name in enumerate(self._polish) if key in (name[0], plain(name[0]))]
        )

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
        return Sentences(Message("wahoo-log.no_seat", word=Quoted(word)), hint)

    def spellings(self) -> list[str]:
        return [*self._polish, *self._seats]


def is_colour(word: str) -> bool:
    return fold(word) in NAMED or plain(word) in _polish_colours()


@cache
def _polish_colours() -> set[str]:
    return set(map(plain, polish_names(list(NAMED))))


def _where(key: str, names: Sequence[str]) -> list[int]:
    return [seat for seat, name in enumerate(names) if name == key]


def format_game(
    spec: WahooSpec, seats: Iterable[int], moves: Iterable[Move], language: Language
) -> Iterator[str]:
    """Write the lines below `game:`. A roll that is not yet used is left out."""
    words, game = LogWords(spec, language), GameState(spec, list(seats))
    yield words.keyed("players", words.colours(game.seats))
    if game.has_teams:
        yield words.teams(game.sides)
    for move in moves:
        if not isinstance(move, Roll):
            places = (move.start, move.end) if isinstance(move, MarbleMove) else ()
            yield words.roll(game.turn, game.die, [game.track.hole(game.mover, p) for p in places])
        elif len(game.contenders) == len(game.opening) + 1 > 1:
            rolls = zip(game.contenders, (*game.opening, move.face), strict=True)
            yield words.keyed("first", ", ".join(f"{words.colour(s)} {face}" for s, face in rolls))
        game.push(move)
    if game.winners:
        yield words.keyed("winner", words.colours(game.winners))


def blank_log(spec: WahooSpec, language: Language) -> list[str]:
    """Return the body of a log to fill in."""
    words, board = LogWords(spec, language), spec.board
    if board.teams:
        who = [f"# {language('wahoo-log.keep_teams')}", words.teams(board.team_seats())]
    else:
        everyone = words.keyed("players", words.colours(range(len(board.seats))))
        who = [f"# {language('wahoo-log.keep_colours')}", everyone]
    entering = words.roll(0, spec.rules.enter[-1], ("base", "1"))
    remarks = [
        language("wahoo-log.each_roll", move=entering, no_move=words.roll(0, 2, ())),
        language("wahoo-log.holes"),
        *([language("wahoo-log.helping")] if board.teams and spec.rules.finished_helps else []),
        language("wahoo-log.position"),
        "  " + words.at(0, ["7", "H1", *["base"] * (board.marbles - 2)]),
    ]
    body = [f"# {remark}" for remark in remarks]
    return [words.keyed("date"), *who, "", *body, "", words.keyed("winner")]
