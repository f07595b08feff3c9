"""Following a drawn line from one given point to another, though it misses both and bends.

Lengths are pixels, and are chosen for about `SCALE` of them to a millimetre.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from rollwrite.vision.filters import Array, blur, dilate, sample

SCALE = 4.5
REACH = 18  # how far to either side of the straight way a line is looked for
_LONG = 360
SAMPLES = 72
_PARTS = SAMPLES // 3
_WOBBLE = 6
_PROFILE = 8
_RUN = 26  # of four pixels each: the stretch within which a loose line is measured
ALONG = (np.arange(SAMPLES, dtype=np.float32) + 0.5) / SAMPLES
ACROSS = np.arange(-_PROFILE, _PROFILE + 1, dtype=np.float32)


class Ways:
    """The straight ways between pairs of points, in pictures of one shape."""

    def __init__(self, starts: Array, ends: Array, shape: tuple[int, int]) -> None:
        self.shape = shape
        self.starts = starts.astype(np.float32)
        self.spans = (ends - starts).astype(np.float32)
        self.lengths = np.hypot(*self.spans.T)
        self.normals = self.spans[:, ::-1] * np.array([-1, 1], np.float32) / self.lengths[:, None]
        # A long line bends further, so its strip is sampled more widely.
        self.stretches = np.maximum(self.lengths / _LONG, 1)
        aside = np.arange(-REACH, REACH + 1, dtype=np.float32) * self.stretches[:, None, None]
        self.strips = self.indexes(np.arange(len(starts)), aside)

    def points(self, which: Array, offsets: Array) -> tuple[Array, Array]:
        """The x and y at these distances beside each sample of these ways."""
        x, y = (
            (self.starts[which, i, None] + self.spans[which, i, None] * ALONG)[..., None]
            + self.normals[which, i, None, None] * offsets
            for i in (0, 1)
        )
        return x, y

    def nearest(self, points: Array) -> int:
        """The way along which most of these lie."""
        aside = np.einsum("wpi,wi->wp", points - self.starts[:, None], self.normals)
        return int(np.minimum(abs(aside), REACH).mean(1).argmin())

    def indexes(self, which: Array, offsets: Array) -> Array:
        x, y = (np.rint(part).astype(np.int32) for part in self.points(which, offsets))
        height, width = self.shape
        found: Array = y.clip(0, height - 1) * width + x.clip(0, width - 1)
        return found


class Strokes(NamedTuple):
    """The best line along each of some ways."""

    which: Array
    offsets: Array  # from the straight way, at each sample
    ink: Array  # at each sample, and `ACROSS` it


def follow(
    ways: Ways, ink: Array, evidence: Array, least: float, most: int, done: Array
) -> Strokes:
    """`evidence` runs from 0 to 1. Ways along which it averages under `least` are left out.

    So are those that are `done`.
    """
    strips = (evidence * 84).astype(np.uint8).ravel().take(ways.strips)
    strips = strips[:, 0::3] + strips[:, 1::3] + strips[:, 2::3]
    strips = np.ascontiguousarray(strips.transpose(1, 2, 0))
    rough = _best_sums(strips) / (252 * _PARTS) * ~done
    which = np.argsort(-rough, kind="stable")[: min(most, int((rough > least).sum()))]
    if not len(which):
        nothing = np.zeros((0, SAMPLES), np.float32)
        return Strokes(which, nothing, np.zeros((0, SAMPLES, len(ACROSS))))
    bends = _best_bends(strips[..., which], ways.lengths[which]) * ways.stretches[which, None]
    offsets = _wobbled(ways, which, bends @ _bases(ALONG), evidence)
    across = sample(ink, *ways.points(which, offsets[..., None] + ACROSS))
    return Strokes(which, offsets, across)


def drift(sums: Array, cost: Array | float) -> None:
    """Let each path step one pixel aside, along the first axis, where that is worth its cost."""
    moved = sums - cost
    np.maximum(sums[1:], moved[:-1], out=sums[1:])
    np.maximum(sums[:-1], moved[1:], out=sums[:-1])


def _best_sums(strips: Array) -> Array:
    """The most evidence that any path gathers, if it drifts no more than two pixels a part."""
    sums = strips[0].astype(np.int16)
    for part in strips[1:]:
        for cost in (12, 50):
            drift(sums, cost)
        sums += part
    best: Array = sums.max(0)
    return best


def _bases(along: Array) -> Array:
    """A miss at the start, a miss at the end, a bow, and an S."""
    bow = 4 * along * (1 - along)
    return np.stack([1 - along, along, bow, 2.6 * bow * (1 - 2 * along)])


@cache
def usual_bends() -> tuple[Array, Array]:
    """Every bend that is tried, and where its curve is in each part of a strip."""
    ends, bows = np.arange(-12, 13, 2), np.arange(-14, 15, 2)
    bends = (
        np.stack(np.meshgrid(ends, ends, bows, (-4, 0, 4)), -1).reshape(-1, 4).astype(np.float32)
    )
    places = np.rint(bends @ _bases(ALONG[1::3])).astype(int)
    within = abs(places).max(1) <= REACH
    return bends[within], np.ascontiguousarray(places[within].T) + REACH


def _best_bends(strips: Array, lengths: Array) -> Array:
    bends, places = usual_bends()
    # A line may wobble about its curve.
    wide = dilate(strips, 1, (1,)).astype(np.int16) + dilate(strips, 3, (1,))
    sums = np.zeros((len(bends), strips.shape[2]), np.int16)
    for part, place in zip(wide, places, strict=True):
        sums += part.take(place, axis=0)
    misses = (bends[:, :2] ** 2).sum(1) * 1.5
    bows = (bends[:, 2:3] ** 2 + 12 * bends[:, 3:] ** 2) * (600 / lengths)
    best: Array = bends[(sums - bows - misses[:, None]).argmax(0)]
    return best


def _wobbled(ways: Ways, which: Array, offsets: Array, evidence: Array) -> Array:
    """Let each curve wander a little, to the middle of its ink."""
    aside = np.arange(-_WOBBLE, _WOBBLE + 1, dtype=np.float32)
    near = evidence.ravel().take(ways.indexes(which, offsets[..., None] + aside))
    near = blur(blur(near, 1.0, (1,)), 0.7, (2,))
    parts = np.ascontiguousarray((near[:, 0::3] + near[:, 1::3] + near[:, 2::3]).transpose(1, 2, 0))
    parts -= 0.008 * aside[:, None] ** 2
    # A step aside is a sharper turn on a short line than on a long one.
    cost = 100 / ways.lengths[which]
    totals = _running(parts, cost) + _running(parts[::-1], cost)[::-1] - parts
    shares = np.exp((totals - totals.max(1, keepdims=True)) * 3)
    moves = (shares * aside[:, None]).sum(1) / shares.sum(1)
    wobbled: Array = offsets + blur(moves.T.repeat(3, 1), 2.0, (1,))
    return wobbled


def _running(parts: Array, cost: Array) -> Array:
    sums = parts.copy()
    for index in range(1, len(parts)):
        best = sums[index - 1].copy()
        drift(best, cost)
        sums[index] += best
    return sums


def footprint(ways: Ways, way: int, offsets: Array) -> tuple[Array, Array, Array]:
    """The pixels near a stroke, with each one's share of the way along and distance aside."""
    start, span, normal = ways.starts[way], ways.spans[way], ways.normals[way]
    main = int(abs(span[1]) > abs(span[0]))
    low, high = sorted((start[main], start[main] + span[main]))
    runs = np.arange(int(low) - 4, int(high) + 5)
    shares = (runs - start[main]) / span[main]
    beside = np.interp(shares, ALONG, offsets) / normal[1 - main]
    middles = np.rint(start[1 - main] + span[1 - main] * shares + beside).astype(int)
    reach = int(_PROFILE / abs(normal[1 - main]))
    pair = runs[:, None], middles[:, None] + np.arange(-reach, reach + 1)
    x, y = pair[::-1] if main else pair
    across, down = x - start[0], y - start[1]
    along = (across * span[0] + down * span[1]) / ways.lengths[way] ** 2
    aside = across * normal[0] + down * normal[1] - np.interp(along, ALONG, offsets)
    height, width = ways.shape
    indexes = y.clip(0, height - 1) * width + x.clip(0, width - 1)
    return indexes.ravel(), along.ravel(), aside.ravel()


def longest_line(mask: Array) -> tuple[float, Array]:
    """The longest fairly straight run of these pixels, which may be broken where others cross.

    Its length, and the x and y of its pixels. One that is level or upright is passed over, since
    that is how paper is folded.
    """
    y, x = np.nonzero(mask[::2, ::2])
    if len(x) < 12:
        return 0, np.empty((0, 2))
    angles = np.radians([turn for turn in range(0, 180, 5) if 5 < turn % 90 < 85])[:, None]
    cos, sin, reach = np.cos(angles), np.sin(angles), np.hypot(*mask.shape) / 2
    along, aside = (x * cos + y * sin + reach) // 2, (y * cos - x * sin + reach) // 1.5
    cells = np.zeros((len(angles), int(reach * 4 / 3) + 2, int(reach) + 2), bool)
    cells[np.arange(len(angles))[:, None], aside.astype(int), along.astype(int)] = True
    rows = (cells[:, 1:] | cells[:, :-1]).reshape(-1, cells.shape[2])
    inked = np.flatnonzero(rows.sum(1, np.int16) > 6)
    counts = rows[inked].cumsum(1, np.int16)
    lengths = (counts[:, _RUN:] - counts[:, :-_RUN]).max(1, initial=0)
    if not lengths.any():
        return 0, np.empty((0, 2))
    angle, row = divmod(inked[lengths.argmax()], cells.shape[1] - 1)
    is_on = np.isin(aside[angle], (row, row + 1))
    return 4.0 * float(lengths.max()), 2 * np.array([x[is_on], y[is_on]]).T
