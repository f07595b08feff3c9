"""The true size of a board: marble, pitch, hole and edge, in millimetres."""

from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import format_number, parse_length
from rollwrite.core.phrases import quoted
from rollwrite.wahoo.board import board_of
from rollwrite.wahoo.model import WahooSpec

LEAST_WOOD = 4.0
_LARGEST = 300.0


class BadSize(RollwriteError):
    key = ""


class Sizes(NamedTuple):
    marble: float
    pitch: float
    hole: float
    edge: float
    wood: float  # what remains between the nearest two holes


def parse_size(text: str) -> float | None:
    """None for `auto`."""
    if text.strip().lower() == "auto":
        return None
    size = parse_length(text)
    if not 1 <= size <= _LARGEST:
        raise RollwriteError(f"{quoted(text)} is out of range. Give 1 to {_LARGEST:g} mm.")
    return size


def true_size(spec: WahooSpec, required: bool = False) -> Sizes | None:
    """None where nothing asks for a size, so that the board is fitted to the page."""
    layout, nearest = spec.layout, board_of(spec).nearest
    marble, pitch, hole, edge = map(
        parse_size, (layout.marble, layout.pitch, layout.hole, layout.edge)
    )
    if not (marble or pitch or hole or layout.drill or required):
        return None
    pitch = pitch or (marble or parse_length(layout.usual_marble)) * layout.pitch_per_marble
    usual = pitch / layout.pitch_per_marble
    gap = pitch * nearest
    # Where two holes stand closer than a pitch, the holes shrink in step.
    hole = hole or (marble or usual) * layout.hole_per_marble * nearest
    apart = f"the nearest two stand {format_number(gap)} mm apart"
    if marble and marble > gap:
        raise _bad("marble", f"Marbles of {format_number(marble)} mm would touch: {apart}.")
    if hole >= gap:
        raise _bad("hole", f"Holes of {format_number(hole)} mm would run together: {apart}.")
    if edge and edge <= hole / 2:
        raise _bad("edge", "The outline would cut through the outer holes.")
    return Sizes(marble or usual, pitch, hole, edge or pitch, gap - hole)


def _bad(key: str, cause: str) -> BadSize:
    remedy = "Widen the edge." if key == "edge" else f"Use a larger pitch or a smaller {key}."
    error = BadSize(f"{cause} {remedy}")
    error.key = key
    return error
