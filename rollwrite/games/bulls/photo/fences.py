"""Which fences are drawn on a page, and how surely."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.grass import Grass
from rollwrite.games.bulls.photo.sketch import Sketch, sketch
from rollwrite.games.bulls.photo.tangles import PALE, Tangle, Trial
from rollwrite.games.bulls.photo.ticks import marked_posts
from rollwrite.games.bulls.rules.model import Fence
from rollwrite.vision.curves import Curve, Habit
from rollwrite.vision.filters import Array
from rollwrite.vision.likeness import Likeness
from rollwrite.vision.strokes import ALONG, SAMPLES

_CLOSE = 6.0  # a margin between two readings that is too small to be sure of
_HIDDEN = 13.0  # likewise, for a fence that would lie under another
_ASTRAY = 13.0  # pixels beside the straight way, further than a player misses by
_PRINTED = 1.0  # pixels by which a line of the grid may seem to lie off its place
_OWN_INK = 28  # pixels
_BREAK = 11.0  # pixels without ink, in one piece
_KINKED = 40.0  # the cost of a shape that is far from the hand's habit


class Pen(NamedTuple):
    darkness: float
    width: float  # the sigma of its line, in pixels


class Line(NamedTuple):
    fence: Fence
    strength: float  # how dark it is
    width: float
    ends: Array  # of the straight line through its middle, in the chart's pixels
    margin: float  # by how much it is better to count it than not; negative if it is not
    on_grid: bool = False  # as exactly as a printed line of the grid
    aside: float = 0  # the pixels by which its middle runs beside the straight way
    rivals: tuple[Fence, ...] = ()  # other fences that would explain the same ink
    partners: tuple[Fence, ...] = ()  # those that would go with this one
    may_be_unfinished: bool = False

    @property
    def astray(self) -> bool:
        """Whether it runs beside its posts rather than between them."""
        return self.aside > _ASTRAY


class Lines(NamedTuple):
    drawn: list[Line]
    broken: list[Line]  # they have ink of their own, but not from post to post
    ink: Array  # of the drawn lines alone
    cover: Array  # from 0 to 1: how much they hide


def find_lines(grasses: Sequence[Grass]) -> list[Lines]:
    sketches = [*map(sketch, grasses)]
    fields = [*map(_fitted, grasses, sketches)]
    _learn_habit(fields)
    tangles = [
        Tangle(grass.chart, field, each.inked, marks)
        for grass, field, each, marks in zip(
            grasses, fields, sketches, marked_posts(grasses, fields), strict=True
        )
    ]
    return [*map(_lines, grasses, sketches, tangles)]


def _fitted(grass: Grass, sketched: Sketch) -> Likeness:
    curves = sketched.chosen
    sizes = np.median([(c.depth, c.width) for c in curves] or [(0.25, 1.5)], 0).tolist()
    field = Likeness(grass.chart.ways, grass.ink, ~grass.hidden, grass.noise, Habit(*sizes))
    for curve in curves:
        field.put(curve)
    for curve in curves:
        rounds = 1 if curve.depth > 0.7 * field.habit.depth else 3
        field.put(field.fitted(field.lift(curve.way), rounds))
    return field


def _learn_habit(fields: Sequence[Likeness]) -> None:
    lines = [(each.curve, field.ways) for field in fields for each in field.drawn.values()]
    if not lines:
        return
    least = PALE * np.quantile([curve.depth for curve, _ in lines], 0.6)
    habit = Habit.of(*zip(*(line for line in lines if line[0].depth >= least), strict=True))
    for field in fields:
        # One field is nearer the lens than another, or drawn with another pen.
        sizes = [d.curve[2:] for d in field.drawn.values() if d.curve.depth >= least]
        depth, width = np.median([*sizes, *[habit[:2]] * 3], 0).tolist()
        field.adopt(habit._replace(depth=depth, width=width))


def _lines(grass: Grass, sketched: Sketch, tangle: Tangle) -> Lines:
    others = tangle.solve()
    field, fences, shape = tangle.best, grass.chart.fences, grass.ink.shape
    drawn, cover = [], np.zeros(field.ink.size, np.float32)
    for way, each in field.drawn.items():
        line = _line(grass, each.curve, tangle.own_ink(each.curve) + 0.1)
        if other := next((trial for trial in others if way in trial.change.gone), None):
            line = _with_other(line, way, other, fences)
        drawn.append(line._replace(may_be_unfinished=_may_be_unfinished(field, each.curve)))
        cover[each.pixels] = np.maximum(cover[each.pixels], each.ink / each.curve.depth)
    ink = field.lines_ink().reshape(shape)
    unsure = [
        (trial.likeness.drawn[trial.change.come[0]].curve, trial.gain)
        for trial in others
        if not trial.change.gone and trial.gain > -_HIDDEN
    ]
    unsure += [each for each in sketched.broken if tangle.own_ink(each[0]) > _OWN_INK]
    broken = {
        c.way: _line(grass, c, margin) for c, margin in unsure[::-1] if c.way not in field.drawn
    }
    return Lines(drawn, list(broken.values()), ink, cover.reshape(shape))


def _may_be_unfinished(field: Likeness, curve: Curve) -> bool:
    """A line that was given up stops short, ends beside a post, or turns into another fence."""
    return bool(
        field.longest_gap(curve.way) >= _BREAK
        or abs(curve.shape[:2]).max() > _ASTRAY
        or field.habit.shape_costs(curve.shape, field.ways.lengths[curve.way]) > _KINKED
    )


def _with_other(line: Line, way: int, other: Trial, fences: Sequence[Fence]) -> Line:
    gone, come = other.change
    if not come:
        return line._replace(margin=min(line.margin, 0.1 - other.gain))
    if other.gain < -_CLOSE or way != gone[0]:
        return line
    rivals, partners = (tuple(fences[i] for i in ways) for ways in (come, gone[1:]))
    return line._replace(rivals=rivals, partners=partners)


def _line(grass: Grass, curve: Curve, margin: float) -> Line:
    ways, offsets = grass.chart.ways, curve.offsets()
    # Near its ends a fold is drawn aside to the posts, so only its middle tells where it runs.
    first, second = np.median(offsets[SAMPLES // 6 : -SAMPLES // 6].reshape(2, -1), 1)
    straight = (first + second) / 2 + 3 * (second - first) * (ALONG - 0.5)
    x, y = ways.points(np.array([curve.way]), straight[None, :, None])
    ends = np.array([x[0, [0, -1], 0], y[0, [0, -1], 0]]).T
    is_square = abs(ways.normals[curve.way]).max() > 0.9999
    on_grid = bool(is_square and np.quantile(abs(offsets), 0.8) < _PRINTED)
    aside = float(abs(first + second) / 2)
    fence = grass.chart.fences[curve.way]
    # Some of a line that runs close beside the grid was taken away with it.
    lost = 0.6 * grass.grid_ink * float((abs(offsets) < 3.5).mean()) * (is_square and not on_grid)
    return Line(fence, curve.depth + lost, curve.width, ends, margin, on_grid, aside)
