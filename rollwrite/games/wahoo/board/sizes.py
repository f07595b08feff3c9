"""The true size of a board: marble, pitch, hole and edge, in millimetres."""

import math
from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH, parse_length
from rollwrite.games.wahoo.board.outline import outline_of
from rollwrite.games.wahoo.board.shape import board_of
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.language import Message, Quoted

LEAST_WOOD = 4.0
SIXTEENTH = INCH / 16
_RANGES = {"board": (50, 5000)}
_INCHES = ("in", "inch", "inches", '"', "″", "”")
_SOLD_MARBLES = (6, 8, 10, 12, 14, 16, 18, 20, 22, 25, 30, 35, 42, 50)
_UNDER_MARBLE = 1.0  # the air between a marble and the bottom of its hole
_UNDER_HOLE = 6.0  # wood for the bit's point to go into, and not come through


class BadSize(RollwriteError):
    key = ""


class Sizes(NamedTuple):
    marble: float
    pitch: float
    hole: float
    edge: float
    wood: float = 0  # what remains between the nearest two holes
    step: float = 1  # in which this woodworker's bits and rulers go

    @property
    def on_the_rim(self) -> bool:
        return self.hole < self.marble

    @property
    def depth(self) -> float:
        """At which a marble clears the bottom. One that drops in sits a third of its size deep."""
        if not self.on_the_rim:
            return self._up(self.marble / 3)
        sinks = (self.marble - math.sqrt(self.marble**2 - self.hole**2)) / 2
        return self._up(sinks + _UNDER_MARBLE)

    @property
    def thickness(self) -> float:
        return self._up(self.depth + _UNDER_HOLE)

    def _up(self, length: float) -> float:
        return math.ceil(length / self.step - 1e-9) * self.step


def parse_size(text: str, key: str = "") -> float | None:
    """None for `auto`."""
    if text.strip().lower() == "auto":
        return None
    size, (least, most) = parse_length(text), _RANGES.get(key, (1, 300))
    if not least <= size <= most:
        raise RollwriteError(
            Message("wahoo-board.out_of_range", text=Quoted(text), least=least, most=most)
        )
    return size


def true_size(spec: WahooSpec, required: bool = False) -> Sizes | None:
    """None where nothing asks for a size, so that the board is fitted to the page."""
    layout = spec.layout
    width, marble, pitch, hole, edge = (
        parse_size(getattr(layout, key), key)
        for key in ("board", "marble", "pitch", "hole", "edge")
    )
    if not (width or marble or pitch or hole or layout.drill or required):
        return None
    if width and pitch:
        raise _bad("board", Message("wahoo-board.board_and_pitch"))
    marble_text = layout.marble if marble else "" if width or pitch else layout.usual_marble
    step = SIXTEENTH if marble_text.strip().lower().endswith(_INCHES) else 1
    pitch = _pitch_for(spec, width, edge) if width else pitch
    pitch = pitch or parse_length(marble_text) * layout.pitch_per_marble
    usual, nearest = marble or pitch / layout.pitch_per_marble, board_of(spec).nearest
    gap = pitch * nearest
    if width and not marble:
        usual = max((size for size in _SOLD_MARBLES if size <= usual), default=usual)
    # Where two holes stand closer than a pitch, the holes shrink in step.
    hole = hole or _bit(usual * layout.hole_per_marble * nearest, step, (usual, gap))
    if marble and marble > gap:
        key = "wahoo-board.marbles_touch_on_board" if width else "wahoo-board.marbles_touch"
        raise _bad("marble", Message(key, size=shown(marble), gap=shown(gap)))
    if hole >= gap:
        key = "wahoo-board.holes_merge_on_board" if width else "wahoo-board.holes_merge"
        raise _bad("hole", Message(key, size=shown(hole), gap=shown(gap)))
    if edge and edge <= hole / 2:
        raise _bad("edge", Message("wahoo-board.edge_cuts"))
    return Sizes(usual, pitch, hole, edge or pitch, gap - hole, step)


def shown(length: float, places: int = 1) -> float:
    """A number that a message shows without trailing zeros."""
    near = round(length, places)
    return int(near) if near == int(near) else near


def _bit(wanted: float, step: float, limits: tuple[float, ...]) -> float:
    """The nearest that shops sell, or the one below where that would pass a limit."""
    bit = max(1, math.floor(wanted / step + 0.5)) * step
    if any(wanted < limit <= bit + 1e-9 for limit in limits):
        return bit - step or wanted
    return bit


def _pitch_for(spec: WahooSpec, width: float, edge: float | None) -> float:
    def span(margin: float) -> float:
        return outline_of(board_of(spec), spec.board.outline, margin).width()

    if edge is None:
        return width / span(1)
    # The width grows in step with the margin.
    growth = span(2) - span(1)
    pitch = (width - growth * edge) / (span(1) - growth)
    if pitch < 1:
        raise _bad("edge", Message("wahoo-board.edge_fills"))
    return pitch


def _bad(key: str, message: Message) -> BadSize:
    error = BadSize(message)
    error.key = key
    return error
