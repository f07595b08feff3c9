"""Where along a way a line could run, given the ink and the curves that are drawn already."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from rollwrite.vision.curves import WAVES, Curve, is_reached, offsets_of, shape_of
from rollwrite.vision.filters import Array, dilate
from rollwrite.vision.likeness import GAP, Likeness
from rollwrite.vision.strokes import ALONG, REACH, SAMPLES, drift, usual_bends

_PARTS = SAMPLES // 3
_ASIDE = np.arange(-REACH, REACH + 1)
_MOVES = (_ASIDE - _ASIDE[:, None]) ** 2.0
_RULED = 0.3  # the wobble of a hand that uses a ruler


def sought(field: Likeness, way: int, known: Curve | None = None) -> tuple[Curve, float]:
    """The usual line that best follows the ink left unexplained, and roughly what it would gain.

    One that is `known` may stand.
    """
    habit, length = field.habit, float(field.ways.lengths[way])
    gains = _gains(field, [way], True)[0]
    parts = gains.reshape(_PARTS, 3, -1).sum(1)
    stretch = float(field.ways.stretches[way])
    bow, wave = (3 * habit.spreads(length)[2:4] / stretch // 2 * 2).astype(int).tolist()
    bends, places = _bends(min(bow, 14), wave >= 2)
    sums = parts.ravel().take(places).sum(0)
    shapes = np.zeros((42, WAVES + 2))
    shapes[2:, :4] = bends[np.argpartition(-sums, 40)[:40]] * stretch
    if known:
        shapes[0] = known.shape
    if habit.wobble > _RULED:
        shapes[1] = shape_of(_wandering(parts, length, habit.aim).repeat(3)) * stretch
    at = np.rint(offsets_of(shapes) / stretch).astype(int).clip(-REACH, REACH) + REACH
    sums = gains[np.arange(SAMPLES), at].sum(1) - 0.6 * habit.shape_costs(shapes, length)
    best = int(sums.argmax())
    curve = known if known and not best else Curve(way, shapes[best], habit.depth, habit.width)
    return curve, float(sums[best])


def least_lacks(field: Likeness, ways: Sequence[int]) -> Array:
    """For each way: the cost of the gaps in the best line along it, however that bends."""
    parts = _gains(field, ways, False).reshape(len(ways), _PARTS, 3, -1).sum(2)
    misses = -0.1 * np.maximum(abs(_ASIDE) - 6, 0) ** 2
    sums = parts[:, 0] + misses
    for part in parts.transpose(1, 0, 2)[1:]:
        for cost in (0.2, 0.8, 2):
            drift(sums.T, cost)
        sums += part
    lacks: Array = -(sums + misses).max(1)
    return lacks


def _gains(field: Likeness, ways: Sequence[int], eager: bool) -> Array:
    strips, depth = field.ways.strips[ways], field.habit.depth
    lengths = field.ways.lengths[ways, None, None]
    lack = np.clip((0.62 - field.ink[strips] / depth) / 0.5, 0, 1)
    gains = -GAP * lack * lack * field.seen[strips] * is_reached(ALONG[:, None], lengths)
    if eager:
        gains += np.clip(1.1 * field.rest(strips) / depth - 0.12, 0, 1.2) * field.worth[strips]
    near = dilate(gains, 1, (2,))
    each: Array = (0.25 * gains + 0.75 * near if eager else near) * (lengths / SAMPLES)
    return each


def _wandering(parts: Array, length: float, aim: float) -> Array:
    """The path that gains most, for which every step aside costs a little."""
    moves, misses = _MOVES * (90 / length), -(_ASIDE**2) * (0.8 / aim**2)
    sums, steps = parts[0] + misses, []
    for part in parts[1:]:
        ways = sums - moves
        steps.append(ways.argmax(1))
        sums = ways.max(1) + part
    path = [(sums + misses).argmax()]
    for step in reversed(steps):
        path.append(step[path[-1]])
    offsets: Array = _ASIDE[path[::-1]]
    return offsets


@cache
def _bends(bow: int, has_wave: bool) -> tuple[Array, Array]:
    bends, places = usual_bends()
    kept = (abs(bends[:, 2]) <= bow) & (has_wave | (bends[:, 3] == 0))
    return bends[kept], places[:, kept] + np.arange(_PARTS)[:, None] * len(_ASIDE)
