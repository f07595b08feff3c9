"""Seats, holes and rolls in the words of a log, English or Polish."""

from collections.abc import Iterable, Sequence

from rollwrite.language import Language, Phrase, built_in
from rollwrite.log.lines import fold, plain
from rollwrite.wahoo.rules.model import WahooSpec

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
    """Each seat's Polish colour, unless it has none or another seat has that name."""
    polish, names = built_in("pl"), list(seats)
    for index, seat in enumerate(seats):
        name = polish.name(fold(seat))
        if plain(name) not in map(plain, names):
            names[index] = name
    return names


def log_word(word: str, language: Language) -> str:
    """A key, a hole or `pass`. Only English and Polish are read, so others get English."""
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
        """`move` is two holes, or empty for a pass."""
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
