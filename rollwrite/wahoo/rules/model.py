"""Wahoo's spec."""

from typing import Annotated, Literal

from msgspec import Meta

from rollwrite.core.model import Layout, Spec, Table

FACES = 6
ALL_FACES = range(1, FACES + 1)
Face = Annotated[int, Meta(ge=1, le=FACES)]
Faces = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=FACES)]
SeatName = Annotated[str, Meta(min_length=1, max_length=30)]


class BoardTable(Table, frozen=True):
    """The spec's `[board]` table."""

    seats: Annotated[tuple[SeatName, ...], Meta(min_length=3, max_length=8)]
    arm_length: Annotated[int, Meta(ge=4, le=10)]
    marbles: Annotated[int, Meta(ge=2, le=9)]
    teams: tuple[tuple[SeatName, ...], ...]
    direction: Literal["clockwise", "anticlockwise"]
    outline: Literal["auto", "square", "round", "octagon", "polygon"]
    bases: Literal["cluster", "row"]

    def team_seats(self) -> tuple[tuple[int, ...], ...]:
        """Return the teams as seat numbers, all in the order of play."""
        return tuple(sorted(tuple(sorted(map(self.seats.index, team))) for team in self.teams))


class Rules(Table, frozen=True):
    """The spec's `[rules]` table. docs/wahoo.md describes each key."""

    dice: Literal[1, 2]
    enter: Faces
    roll_again: Annotated[tuple[Face, ...], Meta(max_length=FACES - 1)]
    centre_exit: Faces
    centre_gate: Literal["before", "past", "none"]
    shortcut: bool
    shortcut_wait: bool
    leave_shortcut: Literal["last", "any"]
    jump_own: bool
    must_move: bool
    when_blocked: Literal["any", "farthest"]
    partner_landing: Literal["capture", "forbidden"]
    partner_passing: bool
    finished_helps: bool
    centre_from: Literal["any", "first", "not-last"]
    centre_to: Literal["last", "any"]
    safe: tuple[Literal["start", "arrows", "centre"], ...]
    capture_rolls_again: bool
    unused_rolls_again: bool
    three_sixes: Literal["nothing", "lose-turn", "send-back"]


class BoardLayout(Layout, frozen=True):
    """The spec's `[layout]` table."""

    panels: tuple[Literal["rules", "counters"], ...]
    wood: str
    arrows: str
    seat_colours: tuple[str, ...]
    board: str
    marble: str
    pitch: str
    hole: str
    edge: str
    drill: bool
    usual_marble: str
    coin_pitch: str
    pitch_per_marble: float
    hole_per_marble: float


class WahooSpec(Spec, frozen=True):
    layout: BoardLayout
    board: BoardTable
    rules: Rules
