"""A game for one on a screen: its state in the words that a page shows and sends back."""

from collections.abc import Sequence
from typing import Literal, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from rollwrite.core.model import Spec
from rollwrite.engine.tapping import FieldScore
from rollwrite.language import Language

S = TypeVar("S", bound=Spec, contravariant=True)


class Position(Struct):
    fields: list[FieldScore]  # those that were opened; play is in the last
    due: Literal["field", "roll", "fence", "nothing"]
    dice: list[int]  # rolled, and not yet used
    fences: list[str]  # all that they allow
    may_pass: bool
    rolls: list[list[int]]  # the field's printed ones that are still to come
    hammers: int
    hammer_score: int
    ended_by_pass: bool
    total: int
    rank: str  # empty until the game is over


class Solo(Protocol):
    """A game is a list of moves, which is stored data.

    A move is "field" with any bulls that were rolled for it, as "field 2,3 4,4"; a roll, as
    "3 5 5"; a fence, as "N3-E5"; "pass"; or "abandon".
    """

    def push(self, move: str) -> None:
        """Raises a RollwriteError that says why a move is refused."""

    def by_chance(self, seed: str) -> str:
        """The next field or the next roll. Taking a move back does not change it."""

    def hint(self) -> str | None:
        """A good move. None where it is best left to chance."""

    def position(self) -> Position: ...

    def redrawn(self, field: int, turns: Sequence[str]) -> FieldScore:
        """A field with this game's bulls, and the fences among these turns."""

    def log(self, language: Language) -> list[str]:
        """The lines below `game:`."""


@runtime_checkable
class PlaysSolo(Protocol[S]):
    def solo(self, spec: S) -> Solo: ...
