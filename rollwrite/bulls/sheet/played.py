"""A field as it was played: fences numbered, pens shaded, loose bulls and faults marked."""

import math
from collections.abc import Sequence

from rollwrite.bulls.rules.model import Fence, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.sheet.field_view import FieldView
from rollwrite.bulls.sheet.pens import draw_pens
from rollwrite.core.colours import WHITE
from rollwrite.page.parts import FAULT, HANDWRITING
from rollwrite.page.shapes import Box, Circle, Point, Shape, Style, between, crossed_out


def draw_played(
    view: FieldView,
    play: FieldPlay,
    refused: Sequence[Fence | Spot] = (),
    numbered: bool = True,
    stressed: Fence | None = None,
) -> list[Shape]:
    fences, step, grid = play.fences, view.step, view.grid
    pens = draw_pens(view, play)
    ring = Style(None, view.setup.ink, 0.35, (0.9, 0.9))
    marks: list[Shape] = [
        *(view.fence(fence, Style(None, HANDWRITING, max(0.3, step * 0.04))) for fence in fences),
        *(Circle(*view.spot_at(b), step * 0.38, ring) for b in play.loose),
    ]
    if stressed:
        marks.append(view.fence(stressed, Style(None, HANDWRITING, max(0.9, step * 0.12))))
    taken = [view.spot_at(spot) for spot in (*play.bulls, *play.field.ponds)]
    on_top: list[Shape] = []
    for fault in refused:
        if isinstance(fault, Spot) and fault in grid.spot_bits:
            on_top.append(_cross(view.spot_at(fault), step * 0.16))
        elif isinstance(fault, Fence) and all(post in grid.post_bits for post in fault):
            marks.append(view.fence(fault, Style(None, FAULT, 0.5, (1.6, 1.2))))
            taken.append(_clear_place(view, fault, fences, taken))
            on_top.append(_cross(taken[-1], step * 0.16))
    for number, fence in _numbers(play) if numbered else ():
        others = [other for other in fences if {*other} != {*fence}]
        taken.append(_clear_place(view, fence, others, taken))
        style = view.setup.type(6.5, "bold", HANDWRITING)
        on_top.append(Circle(*taken[-1], 1.75, Style(WHITE, HANDWRITING, 0.25)))
        on_top.append(view.setup.setter.label(str(number), *taken[-1], style))
    return [*view.draw(play.field, play.bulls, pens, marks), *on_top]


def _numbers(play: FieldPlay) -> list[tuple[int, Fence]]:
    """A pass takes a number too, so that a fence has that of its roll."""
    moves = [fence for _, fence in play.turns] or play.fences
    return [(number, fence) for number, fence in enumerate(moves, 1) if fence]


def _cross(at: Point, arm: float) -> Shape:
    return crossed_out(Box(*at, 0, 0).inset(-arm), Style(None, FAULT, 0.8))


def _clear_place(
    view: FieldView, fence: Fence, others: Sequence[Fence], taken: Sequence[Point]
) -> Point:
    """The point of a fence that is farthest from other labels, bulls and fences."""
    start, end = map(view.post_at, fence)
    rails = [(view.post_at(other.start), view.post_at(other.end)) for other in others]

    def room(point: Point) -> float:
        labels = min(math.dist(point, other) for other in (*taken, start, end))
        return min(labels, 6.0) * 3 + min([3.0, *(_off_line(point, *rail) for rail in rails)])

    return max((between(start, end, share / 40) for share in range(3, 38)), key=room)


def _off_line(point: Point, start: Point, end: Point) -> float:
    across, down = end[0] - start[0], end[1] - start[1]
    return abs(across * (point[1] - start[1]) - down * (point[0] - start[0])) / math.hypot(
        across, down
    )
