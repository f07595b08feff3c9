"""A drawn line as a smooth curve, and what is usual for the hand that drew it.

Costs are in pixels of line: one that is left unexplained costs 1.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from rollwrite.vision.filters import Array
from rollwrite.vision.strokes import ALONG, Ways

WAVES = 8
SLANT = 0.85  # the cosine of the widest angle at which two lines can be confused
NAT = 3.0  # the cost of what is e times less likely
_LOOSE_END = 9  # pixels by which a line may stop short of its point, or run past it
_FAR_MISS = 11.0
_FADING = [min(1, 4 / wave) ** 2 for wave in range(2, WAVES + 1)]
_WARP = 0.5  # pixels by which a ruled line bends, in a picture that was straightened


class Curve(NamedTuple):
    way: int
    shape: Array  # pixels beside the straight way: at each end, and then for each wave
    depth: float
    width: float  # its sigma

    def offsets(self) -> Array:
        return offsets_of(self.shape)


def _bases(along: Array) -> Array:
    waves = np.sin(np.pi * along[:, None] * np.arange(1, WAVES + 1))
    return np.column_stack([1 - along, along, waves]).astype(np.float32)


_AT_SAMPLES = _bases(ALONG)
_FROM_SAMPLES = np.linalg.solve(
    _AT_SAMPLES.T @ _AT_SAMPLES + np.diag([0, 0, 0.5, 0.5, 1, 2, 4, 8, 16, 32]), _AT_SAMPLES.T
)


def offsets_of(shapes: Array) -> Array:
    """At each sample of a way."""
    offsets: Array = shapes @ _AT_SAMPLES.T
    return offsets


def shape_of(offsets: Array) -> Array:
    shape: Array = _FROM_SAMPLES @ offsets
    return shape


def nearness(ways: Ways, curve: Curve, others: Sequence[Curve], reach: float) -> Array:
    """For each of the others: which samples of the curve it runs along, within `reach` pixels."""
    which = np.array([other.way for other in others], int)
    normals = ways.normals[which]
    near = np.zeros((len(others), len(ALONG)), bool)
    (alike,) = np.nonzero(abs(normals @ ways.normals[curve.way]) > SLANT)
    if len(alike):
        which, way = which[alike], curve.way
        points = ALONG[:, None] * ways.spans[way] + curve.offsets()[:, None] * ways.normals[way]
        points = points + (ways.starts[way] - ways.starts[which, None])
        along = (points @ ways.spans[which, :, None])[..., 0] / ways.lengths[which, None] ** 2
        aside = (points @ normals[alike, :, None])[..., 0]
        offsets = offsets_of(np.array([others[index].shape for index in alike.tolist()]))
        at = np.clip(along * len(ALONG), 0, len(ALONG) - 1).astype(int)
        aside -= offsets[np.arange(len(at))[:, None], at]
        near[alike] = (abs(aside) < reach) & (abs(along - 0.5) < 0.52)
    return near


class Habit(NamedTuple):
    """The usual line, and the spread of each thing that varies from one line to the next."""

    depth: float
    width: float
    weight: float = 0.3  # of the logarithm of its depth times its width
    aim: float = 5.0
    bow: float = 0.015  # as a share of its length
    wobble: float = 1.2

    @classmethod
    def of(cls, curves: Sequence[Curve], ways: Sequence[Ways]) -> "Habit":
        """From lines of one hand, each with its ways. A few lines say little, so it is loose."""
        depths, widths = np.array([(curve.depth, curve.width) for curve in curves]).T
        loose = cls(float(np.median(depths)), float(np.median(widths)))
        shapes = np.array([curve.shape for curve in curves])
        lengths = np.array([w.lengths[c.way] for c, w in zip(curves, ways, strict=True)])
        weights = np.log(depths * widths / (loose.depth * loose.width))
        doubt = 1 / (1 + (len(curves) / 3) ** 2)

        def spread(values: Array, least: float, unknown: float) -> float:
            seen = max(least, float(np.quantile(abs(values), 0.75)) / 1.1)
            return math.sqrt((1 - doubt) * seen**2 + doubt * unknown**2)

        return loose._replace(
            # A scanner that washes out a pale pen leaves its lines very unlike.
            weight=math.hypot(spread(weights, 0.15, loose.weight), 0.02 / loose.depth),
            aim=spread(shapes[:, :2], 2.5, loose.aim),
            bow=spread(shapes[:, 2] / lengths, 0, loose.bow / 2),
            wobble=spread(shapes[:, 3:6], 0, loose.wobble / 2),
        )

    def spreads(self, length: float) -> Array:
        """For each part of a shape."""
        bow = math.hypot(self.bow * length, self.wobble, _WARP)
        wobble = math.hypot(self.wobble, _WARP / 2)
        return np.array([self.aim, self.aim, bow, *(wobble * share for share in _FADING)])

    def shape_costs(self, shapes: Array, length: float) -> Array:
        """They may lack the last waves."""
        odd = (shapes / self.spreads(length)[: shapes.shape[-1]]) ** 2
        far = np.maximum(abs(shapes[..., :2]) - _FAR_MISS, 0)
        costs: Array = (_surprise(odd[..., :2]) + 0.7 * far**2).sum(-1)
        return costs + _surprise(odd[..., 2:].sum(-1), 8)

    def cost(self, curve: Curve, length: float) -> float:
        breadth = math.log(curve.width / self.width)
        weight = breadth + math.log(curve.depth / self.depth)
        odd = _surprise((weight / self.weight) ** 2 + (breadth / self.weight) ** 2, 20)
        return float(odd + self.shape_costs(curve.shape, length))


def _surprise(squares: Array | float, freedom: float = 6) -> Array:
    """Student's t, since a hand now and then does what it seldom does."""
    surprise: Array = NAT * (freedom + 1) / 2 * np.log1p(squares / freedom)
    return surprise


def is_reached(along: Array, length: Array | float) -> Array:
    """Whether a line surely comes to these shares of its way."""
    reached: Array = abs(along - 0.5) < 0.5 - _LOOSE_END / length
    return reached


class Track(NamedTuple):
    """The rows of pixels that a way crosses, or the columns if it is more level than upright."""

    starts: Array  # the index of each one's first pixel
    stride: int  # from one of its pixels to the next
    pixels: int  # in each
    middles: Array  # where the straight way crosses each
    bases: Array  # how far each part of a shape moves that
    slant: float  # the distance from the way that one pixel makes
    is_sure: Array  # whether a line surely reaches it


# Kept only as long as their ways, which are large.
_tracks: WeakKeyDictionary[Ways, dict[int, Track]] = WeakKeyDictionary()


def track_of(ways: Ways, way: int) -> Track:
    tracks = _tracks.setdefault(ways, {})
    if way not in tracks:
        tracks[way] = _track(ways, way)
    return tracks[way]


def _track(ways: Ways, way: int) -> Track:
    start, span, length = ways.starts[way], ways.spans[way], float(ways.lengths[way])
    main = int(abs(span[1]) > abs(span[0]))
    slant, sides = float(ways.normals[way, 1 - main]), ways.shape[::-1]
    low, high = sorted((start[main], start[main] + span[main]))
    beyond = _LOOSE_END * abs(slant)
    runs = np.arange(max(0, round(low - beyond)), min(sides[main], round(high + beyond) + 1))
    along = (runs - start[main]) / span[main]
    strides = 1, sides[0]
    return Track(
        runs[:, None] * strides[main],
        strides[1 - main],
        sides[1 - main],
        (start[1 - main] + span[1 - main] * along).astype(np.float32),
        _bases(along) / np.float32(slant),
        abs(slant),
        is_reached(along[:, None], length),
    )
