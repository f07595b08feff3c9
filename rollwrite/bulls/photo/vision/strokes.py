"""Trace hand-drawn lines between given points, though they bend and miss both ends.

Lengths are pixels, and are tuned for a picture at about `PIXELS_PER_MM`. A candidate is the index
of one of the `CandidateLines`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array, blur, dilate, sample_bilinear

PIXELS_PER_MM = 4.5
REACH = 18  # how far to either side of a candidate its ink is looked for
_LONG_LINE = 360
SAMPLES = 72  # along each candidate
PARTS = SAMPLES // 3  # runs of three samples
_WOBBLE_REACH = 6
_PROFILE_REACH = 8
_STRAY_WINDOW = 26  # in cells of four pixels: the stretch over which a stray line is measured
ALONG = (np.arange(SAMPLES, dtype=np.float32) + 0.5) / SAMPLES
ACROSS = np.arange(-_PROFILE_REACH, _PROFILE_REACH + 1, dtype=np.float32)


class CandidateLines:
    """The straight lines between pairs of points, each with the strip of pixels along it."""

    def __init__(self, starts: Array, ends: Array, shape: tuple[int, int]) -> None:
        self.shape = shape
        self.starts = starts.astype(np.float32)
        self.spans = (ends - starts).astype(np.float32)
        self.lengths = np.hypot(*self.spans.T)
        self.normals = self.spans[:, ::-1] * np.array([-1, 1], np.float32) / self.lengths[:, None]
        # A long line bends further, so its strip is sampled more widely.
        self.stretches = np.maximum(self.lengths / _LONG_LINE, 1)
        aside = np.arange(-REACH, REACH + 1, dtype=np.float32) * self.stretches[:, None, None]
        self.strips = self.pixel_indexes(np.arange(len(starts)), aside)

    def points(self, which: Array, offsets: Array) -> tuple[Array, Array]:
        """Return the x and y at these distances beside each sample of these candidates."""
        x, y = (
            (self.starts[which, i, None] + self.spans[which, i, None] * ALONG)[..., None]
            + self.normals[which, i, None, None] * offsets
            for i in (0, 1)
        )
        return x, y

    def nearest(self, points: Array) -> int:
        """Return the candidate along which most of these points lie."""
        aside = np.einsum("wpi,wi->wp", points - self.starts[:, None], self.normals)
        return int(np.minimum(abs(aside), REACH).mean(1).argmin())

    def pixel_indexes(self, which: Array, offsets: Array) -> Array:
        """Return the same places as `points`, as indexes into the flattened picture."""
        x, y = (np.rint(part).astype(np.int32) for part in self.points(which, offsets))
        height, width = self.shape
        found: Array = y.clip(0, height - 1) * width + x.clip(0, width - 1)
        return found


class Strokes(NamedTuple):
    """The best path through the ink along each of some candidates."""

    which: Array  # their candidates
    offsets: Array  # from the straight candidate, at each sample
    ink: Array  # at each sample, and `ACROSS` it


def trace_strokes(
    lines: CandidateLines, ink: Array, evidence: Array, least: float, most: int, done: Array
) -> Strokes:
    """Trace the ink along at most `most` candidates, those with the most evidence.

    `evidence` runs from 0 to 1. Candidates that average under `least`, or are `done`, are left out.
    """
    strips = (evidence * 84).astype(np.uint8).ravel().take(lines.strips)
    strips = strips[:, 0::3] + strips[:, 1::3] + strips[:, 2::3]
    strips = np.ascontiguousarray(strips.transpose(1, 2, 0))
    rough = _best_path_sums(strips) / (252 * PARTS) * ~done
    which = np.argsort(-rough, kind="stable")[: min(most, int((rough > least).sum()))]
    if not len(which):
        nothing = np.zeros((0, SAMPLES), np.float32)
        return Strokes(which, nothing, np.zeros((0, SAMPLES, len(ACROSS))))
    bends = _best_bends(strips[..., which], lines.lengths[which]) * lines.stretches[which, None]
    offsets = _snap_to_ink(lines, which, bends @ _bend_basis(ALONG), evidence)
    across = sample_bilinear(ink, *lines.points(which, offsets[..., None] + ACROSS))
    return Strokes(which, offsets, across)


def allow_sidestep(sums: Array, cost: Array | float) -> None:
    """Let each path step one pixel aside, along the first axis, where that is worth its cost."""
    moved = sums - cost
    np.maximum(sums[1:], moved[:-1], out=sums[1:])
    np.maximum(sums[:-1], moved[1:], out=sums[:-1])


def _best_path_sums(strips: Array) -> Array:
    """Return the most evidence on any path that drifts no more than two pixels a part."""
    sums = strips[0].astype(np.int16)
    for part in strips[1:]:
        for cost in (12, 50):
            allow_sidestep(sums, cost)
        sums += part
    best: Array = sums.max(0)
    return best


def _bend_basis(along: Array) -> Array:
    """Return the four basic bends: a miss at the start, a miss at the end, a bow, and an S."""
    bow = 4 * along * (1 - along)
    return np.stack([1 - along, along, bow, 2.6 * bow * (1 - 2 * along)])


@cache
def bend_table() -> tuple[Array, Array]:
    """Return every bend that is tried, and where its curve is in each part of a strip."""
    ends, bows = np.arange(-12, 13, 2), np.arange(-14, 15, 2)
    bends = (
        np.stack(np.meshgrid(ends, ends, bows, (-4, 0, 4)), -1).reshape(-1, 4).astype(np.float32)
    )
    places = np.rint(bends @ _bend_basis(ALONG[1::3])).astype(int)
    within = abs(places).max(1) <= REACH
    return bends[within], np.ascontiguousarray(places[within].T) + REACH


def _best_bends(strips: Array, lengths: Array) -> Array:
    bends, places = bend_table()
    # A line may wobble about its curve.
    wide = dilate(strips, 1, (1,)).astype(np.int16) + dilate(strips, 3, (1,))
    sums = np.zeros((len(bends), strips.shape[2]), np.int16)
    for part, place in zip(wide, places, strict=True):
        sums += part.take(place, axis=0)
    misses = (bends[:, :2] ** 2).sum(1) * 1.5
    bows = (bends[:, 2:3] ** 2 + 12 * bends[:, 3:] ** 2) * (600 / lengths)
    best: Array = bends[(sums - bows - misses[:, None]).argmax(0)]
    return best


def _snap_to_ink(lines: CandidateLines, which: Array, offsets: Array, evidence: Array) -> Array:
    """Move each curve a little, to the middle of its ink."""
    aside = np.arange(-_WOBBLE_REACH, _WOBBLE_REACH + 1, dtype=np.float32)
    near = evidence.ravel().take(lines.pixel_indexes(which, offsets[..., None] + aside))
    near = blur(blur(near, 1.0, (1,)), 0.7, (2,))
    parts = np.ascontiguousarray((near[:, 0::3] + near[:, 1::3] + near[:, 2::3]).transpose(1, 2, 0))
    parts -= 0.008 * aside[:, None] ** 2
    # A step aside is a sharper turn on a short line than on a long one.
    cost = 100 / lines.lengths[which]
    totals = _path_sums(parts, cost) + _path_sums(parts[::-1], cost)[::-1] - parts
    shares = np.exp((totals - totals.max(1, keepdims=True)) * 3)
    moves = (shares * aside[:, None]).sum(1) / shares.sum(1)
    snapped: Array = offsets + blur(moves.T.repeat(3, 1), 2.0, (1,))
    return snapped


def _path_sums(parts: Array, cost: Array) -> Array:
    sums = parts.copy()
    for index in range(1, len(parts)):
        best = sums[index - 1].copy()
        allow_sidestep(best, cost)
        sums[index] += best
    return sums


def footprint(lines: CandidateLines, candidate: int, offsets: Array) -> tuple[Array, Array]:
    """Return the pixels near a stroke, and each one's distance beside it."""
    start, span, normal = lines.starts[candidate], lines.spans[candidate], lines.normals[candidate]
    main = int(abs(span[1]) > abs(span[0]))
    low, high = sorted((start[main], start[main] + span[main]))
    runs = np.arange(int(low) - 4, int(high) + 5)
    shares = (runs - start[main]) / span[main]
    beside = np.interp(shares, ALONG, offsets) / normal[1 - main]
    middles = np.rint(start[1 - main] + span[1 - main] * shares + beside).astype(int)
    reach = int(_PROFILE_REACH / abs(normal[1 - main]))
    pair = runs[:, None], middles[:, None] + np.arange(-reach, reach + 1)
    x, y = pair[::-1] if main else pair
    across, down = x - start[0], y - start[1]
    along = (across * span[0] + down * span[1]) / lines.lengths[candidate] ** 2
    aside = across * normal[0] + down * normal[1] - np.interp(along, ALONG, offsets)
    height, width = lines.shape
    indexes = y.clip(0, height - 1) * width + x.clip(0, width - 1)
    return indexes.ravel(), aside.ravel()


def longest_line(mask: Array) -> tuple[float, Array]:
    """Find the longest fairly straight run of these pixels (a Hough transform).

    Returns its length, and the x and y of its pixels. It may be broken where other lines cross. A
    level or upright one is ignored, since paper is folded in those directions.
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
    lengths = (counts[:, _STRAY_WINDOW:] - counts[:, :-_STRAY_WINDOW]).max(1, initial=0)
    if not lengths.any():
        return 0, np.empty((0, 2))
    angle, row = divmod(inked[lengths.argmax()], cells.shape[1] - 1)
    is_on = np.isin(aside[angle], (row, row + 1))
    return 4.0 * float(lengths.max()), 2 * np.array([x[is_on], y[is_on]]).T
