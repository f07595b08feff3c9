"""A race of marbles round one screen: its state in the words that a page shows and sends back."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self, TypeVar, runtime_checkable

from rollwrite.core.model import Spec
from rollwrite.language import Language, Text

S = TypeVar("S", bound=Spec, contravariant=True)


class Choices(NamedTuple):
    """What the roll allows one marble."""

    routes: dict[str, tuple[str, ...]]  # from each move, as "5-centre", to the holes on its way
    why_none: Text | None


class View(NamedTuple):
    """Players are the spec's seat names, and holes have the names of an English log."""

    marbles: dict[str, list[str]]  # farthest first
    standings: list[tuple[tuple[str, ...], int, int]]  # a team or lone player, home, steps
    turn: str | None  # who is to roll or move; None once the game is over
    mover: str | None  # whose marbles that player moves
    opening: dict[str, int] | None  # this round's rolls for the start; None once it is settled
    die: int  # 0 before the roll
    winners: tuple[str, ...]


class Match(Protocol):
    """A move is a face, as "6", or "pass", or two holes, as "base-1". A list of them is a game."""

    def legal_moves(self) -> Sequence[str]: ...

    def after(self, *moves: str) -> Self:
        """Raises a RollwriteError that says why a move is refused. This match stays as it is."""

    def choices(self, hole: str) -> Choices:
        """For the mover's marble on this hole."""

    def bot_move(self, bot: str) -> str:
        """How a bot would use the roll."""

    def view(self) -> View: ...

    def log(self, language: Language) -> list[str]:
        """The lines below `game:`."""


@runtime_checkable
class PlaysMatches(Protocol[S]):
    def match(self, spec: S, players: Sequence[str]) -> Match:
        """Raises a RollwriteError if these seats cannot play together."""
