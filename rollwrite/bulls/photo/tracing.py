"""Follow the ink between each two posts, and describe each line beside the others of its field.

The training uses these functions too, so a change here needs new weights.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import inputs
from rollwrite.bulls.photo.inputs import CELLS, DIRECTIONS, FENCE, NO_FENCE, TAKEN_BACK, FieldLines
from rollwrite.bulls.photo.vision.filters import Array, blur, dilate, sample_bilinear, stacked
from rollwrite.bulls.photo.vision.warp import squared_distances
from rollwrite.bulls.rules.geometry import Grid
from rollwrite.bulls.rules.model import Fence

_SHARES = np.linspace(0, 1, 40)  # of a fence's length, at which its line is looked for
_ASIDE = np.arange(-12, 13)  # cells to either side
_ACROSS = (-2.2, -0.9, -0.4, 0, 0.4, 0.9, 2.2)  # cells: a line's ink, and the paper beside it
_MISS_COST = 0.12  # for each square cell by which a line misses its post
_BEND_COST = 0.4  # for a step of one cell aside, in a cell of length


class Traces(NamedTuple):
    """The best path through the ink for each of some possible fences."""

    chosen: Array  # their places in `FieldLines.fences`
    offsets: Array  # cells beside the straight line, at each of `_SHARES`

    def only(self, wanted: Array) -> "Traces":
        return Traces(self.chosen[wanted], self.offsets[wanted])

    def points(self, lines: FieldLines, along: Array) -> Array:
        """Return the x and y of each path at these cells from its first post."""
        ways = lines.ways[self.chosen, None]
        offsets = self.offsets_at(along / lines.lengths[self.chosen, None])
        beside = offsets[..., None] * ways[..., ::-1] * (1, -1)
        points: Array = lines.ends[self.chosen, :1] + along[..., None] * ways + beside
        return points.astype(np.float32)

    def paths(self, lines: FieldLines) -> Array:
        """Return 99 evenly spaced points of each path."""
        return self.points(lines, np.linspace(0, lines.lengths[self.chosen], 99, axis=1))

    def offsets_at(self, shares: Array) -> Array:
        """Interpolate each path's offsets at its own row of shares of its length."""
        starts = 2 * np.arange(len(self.chosen))[:, None]
        found: Array = np.interp(
            shares.clip(0, 1) + starts, (_SHARES + starts).ravel(), self.offsets.ravel()
        )
        return found


def trace(directions: Array, grid: Grid, chosen: Array) -> Traces:
    """Find the best path through the ink for each of these fences (the Viterbi algorithm)."""
    ink, cost, asides = _ink_beside(directions, grid, chosen)
    both_ways = _best_sums(np.dstack([ink, ink[::-1]]), np.tile(cost, 2))
    forward, backward = np.split(both_ways, 2, 2)
    # The sum of the best path through each cell. Cells that are nearly the best share the line.
    sums = forward + backward[::-1] - ink
    weights = np.exp(6 * (sums - sums.max(1, keepdims=True)))
    weights *= abs(_ASIDE[:, None] - _ASIDE[sums.argmax(1)][:, None]) < 2
    offsets = (weights * asides).sum(1) / weights.sum(1)
    return Traces(chosen, blur(offsets.T, 1, (1,)))


def inkiest(directions: Array, grid: Grid) -> Fence:
    """Return the fence whose best path has the most ink for its length."""
    fences = inputs.field_lines(grid).fences
    sums = _best_sums(*_ink_beside(directions, grid, np.arange(len(fences)))[:2])
    return fences[int(sums[-1].max(0).argmax())]


def _ink_beside(directions: Array, grid: Grid, chosen: Array) -> tuple[Array, Array, Array]:
    """Return the ink in the cells round each fence, its cost of a bend, and each cell's offset."""
    lines = inputs.field_lines(grid)
    ends, ways = lines.ends[chosen].T, lines.ways[chosen]
    x, y = (  # posts lie between two cells
        (start + 0.51 + _SHARES[:, None, None] * (end - start) + _ASIDE[:, None] * way).astype(int)
        for (start, end), way in zip(ends, (ways[:, 1], -ways[:, 0]), strict=True)
    )
    # A fence runs along one map's direction, or about halfway between two.
    halves = np.rint(2 * inputs.direction_of(ways)).astype(int)
    cells = np.ravel_multi_index((y, x), lines.shape, "clip")
    before, after = (
        directions.take(cells + (halves + half) // 2 % DIRECTIONS * directions[0].size)
        for half in (0, 1)
    )
    ink = (before + after) * np.where(halves % 2, 0.68, 0.5).astype(np.float32)
    ink[[0, -1]] -= _MISS_COST * _ASIDE[:, None] ** 2
    cost = (_BEND_COST * len(_SHARES) / lines.lengths[chosen]).astype(np.float32)
    return ink, cost, (x - ends[0, 0]) * ways[:, 1] - (y - ends[1, 0]) * ways[:, 0]


def _best_sums(ink: Array, cost: Array) -> Array:
    """Return the most ink on any path from the start to each cell, less the cost of its bends."""
    sums, prices = ink.copy(), [np.tile(times * cost, (len(_ASIDE), 1)) for times in (1, 3)]
    for index in range(1, len(ink)):
        best = sums[index - 1].copy()
        for price in prices:
            moved = best - price
            np.maximum(best[1:], moved[:-1], out=best[1:])
            np.maximum(best[:-1], moved[1:], out=best[:-1])
        sums[index] += best
    return sums


def sample_across(
    lines: FieldLines, traces: Traces, points: Array, plane: Array, *asides: float
) -> Array:
    """Sample a map or a layer at these cells beside the points of each path."""
    zoom = plane.shape[-2] / lines.shape[0]
    (x, y), (right, down) = np.moveaxis(points, 2, 0), lines.ways[traces.chosen].T[..., None]
    x, y = x + np.multiply.outer(asides, down), y - np.multiply.outer(asides, right)
    return sample_bilinear(plane, (x + 0.5) * zoom - 0.5, (y + 0.5) * zoom - 0.5)


def profiles(layers: Array, maps: Array, lines: FieldLines, traces: Traces, odds: Array) -> Array:
    """Describe each line along its length: its ink, its bends, and what the others explain of it.

    `odds` are the logarithms of each one's chances, as its strip alone gave them.
    """
    chosen, chances = traces.chosen, np.exp(odds)
    along, lengths = lines.along[chosen], lines.lengths[chosen, None]
    points = traces.points(lines, along)

    sampled = partial(sample_across, lines, traces, points)
    is_other = 1 - np.eye(len(chosen))
    # The squared distance of each point of each line (the last two axes) from each other line.
    ways, relative = lines.ways[chosen], points.reshape(-1, 2) - lines.ends[chosen, :1]
    ahead, aside = ((relative @ way[..., None])[..., 0] for way in (ways, ways[:, ::-1] * (1, -1)))
    past = np.maximum(-ahead, ahead - lengths).clip(0)
    apart = ((aside - traces.offsets_at(ahead / lengths)) ** 2 + past**2).astype(np.float32)
    apart = apart.reshape(-1, *along.shape)
    is_line = -np.expm1(odds[:, NO_FENCE])

    on_it, by_it, beside_it = (np.exp(-(apart / reach**2).clip(0, 40)) for reach in (1.3, 2.1, 5))

    def explained(weights: Array, nearness: Array) -> Array:
        return np.asarray(np.einsum("ij,jit->it", weights * is_other, nearness).clip(0, 2))

    # How dark and how wide it is, beside the field's other fences. A line that was rubbed out can
    # run along a fence for most of its length, so only the parts where it runs alone count.
    across = np.expm1(sampled(layers[..., 0], *_ACROSS)) / 6
    ground = across[[0, -1]].min(0)
    dark, broad = across[2:5].max(0) - ground, across[1:6].mean(0) - ground
    dark_logs, broad_logs = (np.log(each.clip(0) + 0.012) for each in (dark, broad))
    is_likelier = odds[:, NO_FENCE] < odds[:, NO_FENCE, None]
    gaps = np.gradient(along, axis=1)
    spans = gaps * (lines.from_post[chosen] > 0.3)
    clear = spans * np.exp([-12 * explained(is_line * each, by_it) for each in (is_likelier, 1)])
    inks = np.array([across[2:5].mean(0), across[1:6].mean(0)]) - across[[0, -1]].mean(0)
    own_inks = _middle_mean(inks[:, None], clear).clip(0.001)
    others = chances[:, FENCE] * is_other * np.tanh(clear[0].sum(1) / CELLS) + 0.2 * (1 - is_other)
    usual_inks = _middle_mean(own_inks[:, :1], others)[..., None] + 0.003
    ratios = 2 * np.log(own_inks[..., None] / usual_inks[:, None] + 0.05)

    # Where it runs along another line: the ink there, over what that line has where it runs alone.
    alone = (apart > 2**2) * (lines.from_post[chosen] > 0.25) * gaps
    usual = np.median(broad_logs[:, 14:-14], 1)
    own = ((alone * broad_logs).sum(2) + 4 * usual) / (alone.sum(2) + 4)
    near = on_it * (is_line[:, None] * is_other)[..., None]
    surplus = (near * (broad_logs - own.T[..., None])).sum(0) / near.sum(0).clip(1)
    posts = lines.ends[chosen] @ (1, 1000)
    uses = ((posts[:, :, None, None] == posts).any(3) * is_other[:, None]) @ is_line
    offsets = traces.offsets_at(along / lengths)
    crossing = sampled(dilate(maps[inputs.CROSSING_OUT], 1), -4, -2, 0, 2, 4)
    # The brightness and the colour on it and beside it tell a pen that is coloured in from a line
    # that is crossed out, and a pale fence from a fold or from pencil that was rubbed out.
    tones = sampled(np.moveaxis(layers[..., 2:], 2, 0), -4, -1.8, 0, 1.8, 4)
    hues = tones[2] + 1j * tones[3]  # as complex numbers, so that they can be turned to the pen's
    tint = hues[2] - hues[[1, 3]].mean(0)
    pen = chances[:, FENCE] @ tint.mean(1) / (chances[:, FENCE] @ dark.mean(1) + 0.02)
    turn = 3 * np.exp(-1j * np.angle(pen))
    tones[2:] = np.arcsinh([(hues * turn).real, abs((hues * turn).imag)])
    strips = inputs.strips(maps, lines, chosen, points[:, :, None])[:, :, 0]
    channels = [
        *np.moveaxis(strips, 2, 0),
        dark_logs - np.log(usual_inks[0] + 0.02),
        ratios[0, 0],
        broad_logs - np.log(usual_inks[1] + 0.015),
        ratios[1, 0],
        *(np.log1p(6 * each.clip(0)) for each in (dark, ground, across[[0, -1]].max(0))),
        *sampled(layers[..., 1], 0),
        *sampled(maps[inputs.BULL], 0),
        crossing[2],
        *np.minimum(crossing[:2], crossing[:2:-1]),
        *np.maximum(crossing[:2], crossing[:2:-1]),
        *tones[:, 2],
        *np.minimum(tones[:, :2], tones[:, :2:-1]).reshape(-1, *along.shape),
        *np.maximum(tones[:, :2], tones[:, :2:-1]).reshape(-1, *along.shape),
        np.tanh(abs(pen)),
        np.arcsinh(3 * (tint * turn).real),
        np.arcsinh(abs(tint - pen * dark) / (dark.clip(0) + 0.03)),
        np.log1p(6 * across[[1, 5]].min(0).clip(0)),
        np.log1p(6 * across[[1, 5]].max(0).clip(0)),
        np.log1p(6 * across[3].clip(0)),
        abs(offsets) / 3,
        abs(np.gradient(offsets, axis=1) / gaps) * 6,
        abs(offsets - blur(offsets, 4, (1,))) * 2,
        2 * surplus,
        near.sum(0).clip(0, 2),
        explained(is_line * is_likelier, on_it),
        explained(chances[:, TAKEN_BACK], beside_it),
        np.where(along < lengths / 2, uses[:, :1], uses[:, 1:]).clip(0, 3),
        abs(ways).max(1, keepdims=True) > 0.999,
        lengths / CELLS / 5,
        *odds.T[..., None].clip(-12) / 4,
        *ratios[:, 1],
        3 * (ratios[1, 0] - ratios[0, 0]).clip(-1, 1),
        *np.log1p(clear.sum(2, keepdims=True) / 2) - 2,
    ]
    return stacked(*channels)


def _middle_mean(values: Array, weights: Array) -> Array:
    """Return the weighted mean along the last axis, without the lowest and the highest values."""
    values, weights = np.broadcast_arrays(values, weights + 1e-12)
    order = values.argsort()
    values, weights = (np.take_along_axis(each, order, -1) for each in (values, weights))
    below = (weights.cumsum(-1) / weights.sum(-1, keepdims=True)).clip(0.2, 0.8)
    means: Array = (values * np.diff(below, prepend=0.2)).sum(-1) / 0.6
    return means


def doubled(
    layers: Array, lines: FieldLines, traces: Traces, points: Array, reach: float
) -> Iterator[tuple[int, float]]:
    """Yield each fence that could lie under a traced one, and how many lines' ink there is on it.

    Along the hedge a line passes within `reach` cells of a post. If a second fence ends at that
    post, the line has more ink up to there than it has beyond, and than the others have.
    `points` are the traces' paths.
    """
    apart = np.sqrt(squared_distances(points, lines.posts))
    passes = np.argwhere((apart.min(1) < reach) & (apart[:, [0, -1]].min(1) > CELLS / 2))
    if not len(passes):
        return
    across = np.expm1(sample_across(lines, traces, points, layers[..., 0], *_ACROSS))
    ink = (across[1:6].mean(0) - across[[0, -1]].min(0)).clip(0.05)
    usual = np.median(ink[:, 10:-10], 1)
    pairs, posts = np.sort(lines.ends @ (1, 1000)), lines.posts @ (1, 1000)
    for line, post in passes:
        at = apart[line, :, post].argmin()
        before = (np.arange(99) < at) == (at > 49)
        start = lines.ends[traces.chosen[line], int(at <= 49)]
        is_it = (pairs == sorted([start @ (1, 1000), posts[post]])).all(1)
        explained = np.vstack([lines.posts, *np.delete(points, line, 0)], dtype=np.float32)
        is_clear = squared_distances(points[line], explained).min(1) > reach**2
        parts = [ink[line, part & is_clear] for part in (before, ~before)]
        if is_it.any() and all(map(len, parts)):
            others = np.median(np.delete(usual, line)) if len(usual) > 1 else 0
            least = np.quantile(parts[0], 0.25)  # a crayon adds ink in places, a fence all along
            yield int(is_it.argmax()), float(least / max(np.median(parts[1]), others))


def cells_near(paths: Array, lines: FieldLines, reach: int) -> Array:
    """Return a mask of the cells within `reach` of some paths."""
    x, y = np.rint(paths.reshape(-1, 2).clip(0, np.array(lines.shape[::-1]) - 1)).astype(int).T
    mask = np.zeros(lines.shape, bool)
    mask[y, x] = True
    return dilate(mask, reach)
