"""Which seat a word of a log stands for."""

from collections.abc import Collection, Sequence
from functools import cache, cached_property, lru_cache

from rollwrite.core.colours import NAMED
from rollwrite.language import Listed, Message, Quoted, Sentences, Text, suggestion
from rollwrite.log.lines import fold, plain
from rollwrite.log.syntax import Span, Unreadable
from rollwrite.wahoo.log.words import Seat, polish_names


class SeatNames:
    """A spec's own names come first, then their initials, and only then the Polish colours."""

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
        """The seats that this word could mean."""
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
        """None for a colour that has no seat on this board."""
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
