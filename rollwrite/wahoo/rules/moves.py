"""What a player can do, and the rules that can be broken."""

from enum import StrEnum

from msgspec import Struct


class Roll(Struct, frozen=True):
    face: int


class MarbleMove(Struct, frozen=True):
    """From place to place, on the path of the colour that moves."""

    start: int
    end: int


class Pass(Struct, frozen=True):
    pass


PASS = Pass()
Move = Roll | MarbleMove | Pass


class Rule(StrEnum):
    """A line that breaks several is reported under the first of them here."""

    PLAYERS = "players"
    POSITION = "position"
    GAME_OVER = "game-over"
    TURN_ORDER = "turn-order"
    DIE_RANGE = "die-range"
    THREE_SIXES = "three-sixes"
    NO_SUCH_HOLE = "no-such-hole"
    NO_MARBLE = "no-marble"
    ENTRY_ROLL = "entry-roll"
    CENTRE_ROLL = "centre-roll"
    SHORTCUT_WAIT = "shortcut-wait"
    OWN_MARBLE = "own-marble"
    PARTNER_MARBLE = "partner-marble"
    SAFE_MARBLE = "safe-marble"
    OVERSHOOT = "overshoot"
    DISTANCE = "distance"
    FARTHEST_MARBLE = "farthest-marble"
    MUST_MOVE = "must-move"
    AMBIGUOUS_MOVE = "ambiguous-move"
    CLAIM = "claim"
