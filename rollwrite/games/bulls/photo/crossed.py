"""From the ink on the hammers and their box to which are crossed out, with any doubts."""

from rollwrite.engine.pictures import Change, Doubt
from rollwrite.games.bulls.photo.deciding import Scale
from rollwrite.games.bulls.photo.hammers import Rack, measure_rack, rack_box, steadied
from rollwrite.games.bulls.photo.placing import Placed, near_warp
from rollwrite.language import Message
from rollwrite.vision.filters import Array

_CROSSED = Scale(0.22, 0.35, 0.5)
_LIGHTLY_CROSSED = 0.26
_TICKED = Scale(0.15, 0.28, 0.45)
_PALEST_PEN = 0.15


def read_hammers(
    picture: Array, placed: Placed, rack: Rack, pen: float
) -> tuple[int, bool, list[Doubt]]:
    """The hammers left, and whether the box is ticked. `pen` is the darkness of the fences."""
    rack = steadied(picture, rack, near_warp(placed, rack_box(rack.place)))
    return decide_hammers(measure_rack(picture, rack, max(pen, _PALEST_PEN)))


def decide_hammers(lengths: Array) -> tuple[int, bool, list[Doubt]]:
    *hammers, box = lengths.tolist()
    # A player crosses all out alike, and a bold scribble may stray onto the next hammer.
    boldest = min(max(hammers, default=0), 4)
    is_light = _CROSSED.yes < boldest < 1  # single strokes, much of which the print hides
    counts = _LIGHTLY_CROSSED if is_light else max(_CROSSED.counts, 0.18 * boldest)
    scale = Scale(_CROSSED.no, counts, max(_CROSSED.yes, 0.3 * boldest))
    doubts = []
    for number, length in enumerate(hammers, 1):
        if scale.doubts(length):
            crossed = length >= scale.counts
            change = Change(hammers_left=1 if crossed else -1)
            doubts.append(_doubt(f"hammer {number}", "hammer", crossed, change, True, number))
    left, ticked = sum(length < scale.counts for length in hammers), box >= _TICKED.counts
    if (ticked and left) or (_TICKED.doubts(box) and (ticked or not left)):
        tie = _TICKED.doubts(box)
        doubts.append(_doubt("game over", "box", ticked, Change(game_over=True), tie))
    return left, ticked, doubts


def _doubt(item: str, key: str, counted: bool, other: Change, tie: bool, number: int = 0) -> Doubt:
    ending = "counted" if counted else "not_counted"
    reverse = _doubt(item, key, not counted, other.undone(), False, number) if tie else None
    message = Message(f"bulls-pictures.{key}_{ending}", number=number)
    return Doubt(None, item, message, other, reverse)
