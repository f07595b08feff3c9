"""What a player can do, and the rules that it can break."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from rollwrite.bulls.rules.model import Dice, Fence, Spot


class OpenField(Struct, frozen=True):
    """Go on to the next field, once the one before is complete or given up."""

    index: int


class PlaceBull(Struct, frozen=True):
    spot: Spot


class Roll(Struct, frozen=True):
    dice: Dice


class Draw(Struct, frozen=True):
    fence: Fence


class Pass(Struct, frozen=True):
    pass


class GiveUp(Struct, frozen=True):
    pass


Move = OpenField | PlaceBull | Roll | Draw | Pass | GiveUp


class Turn(NamedTuple):
    """A roll with its fence, or with None for a pass. A finished sheet shows no dice."""

    dice: Dice | None
    fence: Fence | None


class Rule(StrEnum):
    """The rules that a move can break. If it breaks several, the first of these is named."""

    GAME_OVER = "game-over"
    FIELD_ORDER = "field-order"
    FIELD_CLOSED = "field-closed"
    BULL_POSITION = "bull-position"
    BULL_COUNT = "bull-count"
    TURN_ORDER = "turn-order"  # a log cannot break it, since a line holds a whole turn
    DIE_RANGE = "die-range"
    WRONG_ROLL = "wrong-roll"
    NO_SUCH_POST = "no-such-post"
    SAME_SIDE = "same-side"
    DICE_MISMATCH = "dice-mismatch"
    THROUGH_BULL = "through-bull"
    THROUGH_POND = "through-pond"
    FENCE_REPEATED = "fence-repeated"
    POST_EXHAUSTED = "post-exhausted"
    POST_USED = "post-used"
    PASS_NOT_ALLOWED = "pass-not-allowed"
