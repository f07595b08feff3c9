"""Curves drawn as a pen would draw them, to see how well they explain a picture's ink."""

import copy
import math
from typing import NamedTuple

import numpy as np

from rollwrite.vision.curves import NAT, WAVES, Curve, Habit, track_of
from rollwrite.vision.filters import Array
from rollwrite.vision.strokes import Ways

GAP = 2.5  # the cost of a pixel of line where there is no ink
_SOFT = 0.35  # the share of the pen's depth at which a difference costs half of what it can
_DARKEST = 0.97


def pen_line(apart: Array, flat: Array | float) -> Array:
    """Its share of its depth, so many widths from its middle."""
    square = apart * apart
    shares: Array = np.exp(square * ((flat - 1) / 2 - flat * 0.34 * square))
    return shares


class Drawn(NamedTuple):
    curve: Curve
    pixels: Array  # a row for each run of its track
    ink: Array
    density: Array  # of its ink, which adds to that of other lines
    powers: Array  # likewise, for the least that they make together
    cost: float  # of being unlike the usual line


class Likeness:
    """Two lines that overlap are at least as dark as the darker, and at most as both together."""

    def __init__(self, ways: Ways, ink: Array, seen: Array, noise: float, habit: Habit) -> None:
        self.ways, self.habit, self.drawn = ways, habit, dict[int, Drawn]()
        self.ink = np.minimum(ink.ravel(), _DARKEST).astype(np.float32)
        self.seen, self._noise = seen.ravel().astype(np.float32), noise
        self._flat = min(max((habit.width - 1.5) / 2.5, 0), 0.6)  # as a broad pen's line is on top
        # Pale lines add up where they overlap, and dark ones hide each other.
        self._power = min(max(6 * habit.depth + 0.3, 1.2), 3)
        self.worth = self.seen.copy()  # of explaining the ink at each pixel
        self._density, self._powers = np.zeros((2, ink.size), np.float32)

    def copy(self) -> "Likeness":
        other = copy.copy(self)
        other.drawn = dict(self.drawn)
        other._density, other._powers = self._density.copy(), self._powers.copy()
        return other

    def adopt(self, habit: Habit) -> None:
        self.habit = habit
        for way, drawn in self.drawn.items():
            cost = habit.cost(drawn.curve, float(self.ways.lengths[way]))
            self.drawn[way] = drawn._replace(cost=cost)

    def put(self, curve: Curve) -> None:
        pixels, _, profile = self._across(curve)
        ink = profile * np.float32(curve.depth)
        sure = (ink + 1e-4) ** self._power * track_of(self.ways, curve.way).is_sure
        cost = self.habit.cost(curve, float(self.ways.lengths[curve.way]))
        drawn = Drawn(curve, pixels, ink, -np.log1p(-ink), sure, cost)
        self.drawn[curve.way] = drawn
        self._density[pixels] += drawn.density
        self._powers[pixels] += drawn.powers

    def lift(self, way: int) -> Curve:
        drawn = self.drawn.pop(way)
        self._density[drawn.pixels] -= drawn.density
        self._powers[drawn.pixels] -= drawn.powers
        return drawn.curve

    def lines_ink(self, pixels: Array | slice = slice(None)) -> Array:
        ink: Array = 1 - np.exp(-self._density[pixels])
        return ink

    def rest(self, pixels: Array | slice = slice(None)) -> Array:
        """The ink that the curves do not explain."""
        rest: Array = 1 - (1 - self.ink[pixels]) * np.exp(self._density[pixels])
        return rest

    def inked(self, curve: Curve) -> Array:
        """For each sample of a curve: the worth of the ink under that stretch of it."""
        at = self.ways.indexes(np.array([curve.way]), curve.offsets()[None, :, None]).ravel()
        shares: Array = (self.ink[at] / self.habit.depth).clip(0, 1) * self.worth[at]
        return shares * float(self.ways.lengths[curve.way] / len(at))

    def gaps(self, way: int) -> float:
        """The length of a drawn curve that has no ink under it."""
        return float(self._bare(way).sum())

    def longest_gap(self, way: int) -> float:
        """In one piece, where the grain of a pencil leaves many short ones."""
        bare = self._bare(way)
        inked = np.flatnonzero(np.concatenate([[0], bare, [0]]) == 0)
        return float(np.diff(inked).max() - 1) / abs(track_of(self.ways, way).slant)

    def _bare(self, way: int) -> Array:
        drawn, track = self.drawn[way], track_of(self.ways, way)
        middles = drawn.pixels[track.is_sure[:, 0], drawn.pixels.shape[1] // 2]
        bare: Array = (self.ink[middles] < 0.4 * drawn.curve.depth) * self.seen[middles]
        return bare

    def gain_over(self, other: "Likeness") -> float:
        changed = np.flatnonzero(abs(self._density - other._density) > 1e-3)
        return other._cost(changed) - self._cost(changed)

    def _cost(self, pixels: Array) -> float:
        ink, depth = self.ink[pixels], self.habit.depth
        slack = 0.06 * depth + self._noise
        more = np.maximum(ink - 1.12 * self.lines_ink(pixels) - slack, 0) ** 2
        least = 0.8 * self._powers[pixels].clip(0) ** (1 / self._power)
        less = np.maximum(least - np.maximum(ink, 0) - slack, 0) ** 2
        soft = (_SOFT * depth) ** 2
        cost = (more / (more + soft)) @ self.worth[pixels]
        cost += 1.3 * GAP * (less / (less + soft)) @ self.seen[pixels]
        return float(cost) / (2.3 * self.habit.width) + sum(d.cost for d in self.drawn.values())

    def _across(self, curve: Curve) -> tuple[Array, Array, Array]:
        """The pixels near it, each one's distance in widths, and its share of the depth."""
        track = track_of(self.ways, curve.way)
        middles = track.middles + track.bases @ curve.shape.astype(np.float32)
        reach = math.ceil((1.8 * curve.width + 1.8) / track.slant)
        firsts = np.rint(middles).clip(reach, track.pixels - reach - 1) - reach
        steps = np.arange(2 * reach + 1)
        pixels = track.starts + firsts.astype(np.intp)[:, None] * track.stride
        pixels = pixels + steps * track.stride
        apart = (firsts - middles)[:, None] + steps.astype(np.float32)
        apart *= track.slant / curve.width
        return pixels, apart, pen_line(apart, self._flat)

    def fitted(self, curve: Curve, rounds: int, stiffness: float = 0.01) -> Curve:
        """A curve that is not drawn, moved onto the ink that the drawn ones leave.

        More `stiffness` keeps its depth and width nearer to the usual.
        """
        track, habit = track_of(self.ways, curve.way), self.habit
        spreads = habit.spreads(self.ways.lengths[curve.way])
        pull = NAT / 2 * np.array([*spreads**-2, *[stiffness / habit.weight**2] * 2])
        for _ in range(rounds):
            pixels, apart, profile = self._across(curve)
            clear = np.exp(-self._density[pixels])
            depth = curve.depth / habit.depth
            shown = clear * np.float32(depth)
            off = (self.ink[pixels] - 1 + clear) / np.float32(habit.depth) - profile * shown
            trust = self.seen[pixels] * track.is_sure / (1 + 6 * np.maximum(off, 0) ** 2)
            trust /= 1 + (1 - clear) * np.float32(1.5 / habit.depth)
            trust *= np.float32(0.5 / (_SOFT**2 * 2.3 * habit.width))
            moves = profile * shown * apart * (1 - self._flat + 1.36 * self._flat * apart * apart)
            aside = moves * (track.slant / curve.width)
            terms = np.array([aside, profile * shown, moves * apart, off])
            # Least squares. The shape moves each run as a whole, so runs are summed first.
            sums = (terms[:3] * trust).transpose(1, 0, 2) @ terms.transpose(1, 2, 0)
            sums = sums.transpose(1, 2, 0)
            square = np.empty((WAVES + 4, WAVES + 4))
            square[:-2, :-2] = (track.bases.T * sums[0, 0]) @ track.bases
            square[-2:, :-2] = sums[1:, 0] @ track.bases
            square[:-2, -2:], square[-2:, -2:] = square[-2:, :-2].T, sums[1:, 1:3].sum(2)
            wanted = np.array([*sums[0, 3] @ track.bases, *sums[1:, 3].sum(1)])
            now = np.array([*curve.shape, math.log(depth), math.log(curve.width / habit.width)])
            change = np.linalg.solve(square + np.diag(pull), wanted - pull * now)
            deeper, wider = np.exp(change[-2:].clip(-0.4, 0.4)).tolist()
            width = min(max(curve.width * wider, 0.8), 6)
            curve = Curve(
                curve.way, curve.shape + change[:-2], min(curve.depth * deeper, _DARKEST), width
            )
        return curve
