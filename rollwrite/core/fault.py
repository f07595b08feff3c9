"""One object plays a game. The referee, the bots, the review and the browser are its clients."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Protocol, Self, TypeVar

from msgspec import Struct

Move = TypeVar("Move")


class Fault(Struct, frozen=True):
    """Why a move is not allowed: a rule from the game's own enum, and facts for its message."""

    rule: StrEnum
    facts: Mapping[str, object] = {}


class Outcome(Struct, frozen=True):
    """How a game ended."""

    scores: tuple[int, ...]  # of each player, in the order of play
    winners: tuple[int, ...] = ()  # places in `scores`; none in a game for one


class State(Protocol[Move]):
    def legal_moves(self) -> Sequence[Move]:
        """A roll, a pass and giving up are moves too. There are none once the game is over."""

    def fault(self, move: Move) -> Fault | None: ...

    def after(self, move: Move) -> Self:
        """The position after a move that has no fault. This one stays as it is."""

    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
