"""Wahoo's spec."""

from typing import Annotated, Literal

from msgspec import Meta

from rollwrite.core.model import Layout, Spec, Table

FACES = 6
Face = Annotated[int, Meta(ge=1, le=FACES)]
Faces = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=FACES)]
SeatName = Annotated[str, Meta(min_length=1, max_length=30)]


class Shape(Table, frozen=True):
    seats: Annotated[tuple[SeatName, ...], Meta(min_length=3, max_length=8)]
    arm_length: Annotated[int, Meta(ge=4, le=10)]
    marbles: Annotated[int, Meta(ge=2, le=9)]


class Rules(Table, frozen=True):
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


class BoardLayout(Layout, frozen=True):
    panels: tuple[Literal["rules", "counters"], ...]
    wood: str
    arrows: str
    seat_colours: tuple[str, ...]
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
    board: Shape
    rules: Rules
