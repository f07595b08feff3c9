"""Model drawn lines as smooth curves, render them as a pen would, and fit them to the ink.

Costs are in pixels of line: one pixel of line that is left unexplained costs 1.
"""

import copy
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array, dilate
from rollwrite.bulls.photo.vision.strokes import (
    ALONG,
    PARTS,
    REACH,
    SAMPLES,
    CandidateLines,
    allow_sidestep,
    bend_table,
)

# The shape of a drawn line.
_WAVES = 8
PARALLEL_COSINE = 0.85  # the cosine of the widest angle at which two lines can be confused
_COST_PER_NAT = 3.0  # the cost of what is e times less likely
_LOOSE_END = 9  # pixels by which a line may stop short of its point, or run past it
_FAR_MISS = 11.0
_WAVE_FALLOFF = [min(1, 4 / wave) ** 2 for wave in range(2, _WAVES + 1)]
_WARP_ERROR = 0.5  # pixels by which a ruled line bends, in a picture that was straightened

# Comparing curves with the ink.
GAP_COST = 2.5  # the cost of a pixel of line where there is no ink
_HALF_COST_RESIDUAL = 0.35  # as a share of the pen's darkness: it costs half of the most
_DARKEST = 0.97

# Searching for a curve along a candidate.
_ASIDE = np.arange(-REACH, REACH + 1)
_STEP_SQUARES = (_ASIDE - _ASIDE[:, None]) ** 2.0
_RULER_WOBBLE = 0.3  # the wobble of a hand that uses a ruler


class Curve(NamedTuple):
    """A drawn line: a smooth bend about one candidate, with a darkness and a width."""

    candidate: int
    shape: Array  # pixels beside the candidate: at each end, and then for each sine wave
    darkness: float
    width: float  # the sigma of its profile

    def offsets(self) -> Array:
        """Return its distance beside the candidate at each sample."""
        return _shape_to_offsets(self.shape)


def _shape_basis(along: Array) -> Array:
    waves = np.sin(np.pi * along[:, None] * np.arange(1, _WAVES + 1))
    return np.column_stack([1 - along, along, waves]).astype(np.float32)


_AT_SAMPLES = _shape_basis(ALONG)
_FROM_SAMPLES = np.linalg.solve(
    _AT_SAMPLES.T @ _AT_SAMPLES + np.diag([0, 0, 0.5, 0.5, 1, 2, 4, 8, 16, 32]), _AT_SAMPLES.T
)


def _shape_to_offsets(shapes: Array) -> Array:
    """Return the distance beside the candidate at each sample, for these shapes."""
    offsets: Array = shapes @ _AT_SAMPLES.T
    return offsets


def offsets_to_shape(offsets: Array) -> Array:
    """Fit a smooth shape to the distances beside a candidate, by ridge regression."""
    shape: Array = _FROM_SAMPLES @ offsets
    return shape


def runs_alongside(
    lines: CandidateLines, curve: Curve, others: Sequence[Curve], reach: float
) -> Array:
    """Tell, for each other curve, which samples of this one it runs within `reach` pixels of."""
    which = np.array([other.candidate for other in others], int)
    normals = lines.normals[which]
    near = np.zeros((len(others), len(ALONG)), bool)
    (parallel,) = np.nonzero(abs(normals @ lines.normals[curve.candidate]) > PARALLEL_COSINE)
    if len(parallel):
        which, candidate = which[parallel], curve.candidate
        points = (
            ALONG[:, None] * lines.spans[candidate]
            + curve.offsets()[:, None] * lines.normals[candidate]
        )
        points = points + (lines.starts[candidate] - lines.starts[which, None])
        along = (points @ lines.spans[which, :, None])[..., 0] / lines.lengths[which, None] ** 2
        aside = (points @ normals[parallel, :, None])[..., 0]
        offsets = _shape_to_offsets(np.array([others[index].shape for index in parallel.tolist()]))
        at = np.clip(along * len(ALONG), 0, len(ALONG) - 1).astype(int)
        aside -= offsets[np.arange(len(at))[:, None], at]
        near[parallel] = (abs(aside) < reach) & (abs(along - 0.5) < 0.52)
    return near


class PenStyle(NamedTuple):
    """How a player draws: the usual line, and the spread of what varies between lines."""

    darkness: float
    width: float
    weight: float = 0.3  # of the logarithm of its darkness times its width
    aim: float = 5.0  # of the pixels by which it misses its ends
    bow: float = 0.015  # as a share of its length
    wobble: float = 1.2

    @classmethod
    def estimate(cls, curves: Sequence[Curve], candidates: Sequence[CandidateLines]) -> "PenStyle":
        """Estimate it from one player's curves. With few of them it stays near the defaults."""
        darknesses, widths = np.array([(curve.darkness, curve.width) for curve in curves]).T
        prior = cls(float(np.median(darknesses)), float(np.median(widths)))
        shapes = np.array([curve.shape for curve in curves])
        lengths = np.array(
            [each.lengths[c.candidate] for c, each in zip(curves, candidates, strict=True)]
        )
        weights = np.log(darknesses * widths / (prior.darkness * prior.width))
        prior_share = 1 / (1 + (len(curves) / 3) ** 2)

        def spread(values: Array, least: float, default: float) -> float:
            seen = max(least, float(np.quantile(abs(values), 0.75)) / 1.1)
            return math.sqrt((1 - prior_share) * seen**2 + prior_share * default**2)

        return prior._replace(
            # A scanner that washes out a pale pen makes its lines vary much more.
            weight=math.hypot(spread(weights, 0.15, prior.weight), 0.02 / prior.darkness),
            aim=spread(shapes[:, :2], 2.5, prior.aim),
            bow=spread(shapes[:, 2] / lengths, 0, prior.bow / 2),
            wobble=spread(shapes[:, 3:6], 0, prior.wobble / 2),
        )

    def spreads(self, length: float) -> Array:
        """Return the standard deviation of each term of a shape, for a line of this length."""
        bow = math.hypot(self.bow * length, self.wobble, _WARP_ERROR)
        wobble = math.hypot(self.wobble, _WARP_ERROR / 2)
        return np.array([self.aim, self.aim, bow, *(wobble * share for share in _WAVE_FALLOFF)])

    def shape_costs(self, shapes: Array, length: float) -> Array:
        """Return how unlikely these shapes are, as costs. They may lack the last waves."""
        squares = (shapes / self.spreads(length)[: shapes.shape[-1]]) ** 2
        far = np.maximum(abs(shapes[..., :2]) - _FAR_MISS, 0)
        costs: Array = (_student_t_cost(squares[..., :2]) + 0.7 * far**2).sum(-1)
        return costs + _student_t_cost(squares[..., 2:].sum(-1), 8)

    def cost(self, curve: Curve, length: float) -> float:
        """Return how unlikely a curve's shape, darkness and width are, as a cost."""
        breadth = math.log(curve.width / self.width)
        weight = breadth + math.log(curve.darkness / self.darkness)
        pen_cost = _student_t_cost((weight / self.weight) ** 2 + (breadth / self.weight) ** 2, 20)
        return float(pen_cost + self.shape_costs(curve.shape, length))


def _student_t_cost(squares: Array | float, freedom: float = 6) -> Array:
    """Return a cost by Student's t, whose heavy tails allow for an occasional odd line."""
    cost: Array = _COST_PER_NAT * (freedom + 1) / 2 * np.log1p(squares / freedom)
    return cost


def _is_reached(along: Array, length: Array | float) -> Array:
    """Tell whether a drawn line surely reaches these shares of its candidate's length."""
    reached: Array = abs(along - 0.5) < 0.5 - _LOOSE_END / length
    return reached


class Scanlines(NamedTuple):
    """The rows of pixels that a candidate crosses, or the columns if it is nearer to level."""

    starts: Array  # the index of each one's first pixel
    stride: int  # from one of its pixels to the next
    pixels: int  # in each
    middles: Array  # where the candidate crosses each
    basis: Array  # how far each part of a shape moves that
    slant: float  # the distance from the candidate that one pixel makes
    must_have_ink: Array  # whether a line surely reaches it


# Kept only as long as their `CandidateLines`, which are large.
_scanline_cache: WeakKeyDictionary[CandidateLines, dict[int, Scanlines]] = WeakKeyDictionary()


def _make_scanlines(lines: CandidateLines, candidate: int) -> Scanlines:
    start, span, length = (
        lines.starts[candidate],
        lines.spans[candidate],
        float(lines.lengths[candidate]),
    )
    main = int(abs(span[1]) > abs(span[0]))
    slant, sides = float(lines.normals[candidate, 1 - main]), lines.shape[::-1]
    low, high = sorted((start[main], start[main] + span[main]))
    beyond = _LOOSE_END * abs(slant)
    runs = np.arange(max(0, round(low - beyond)), min(sides[main], round(high + beyond) + 1))
    along = (runs - start[main]) / span[main]
    strides = 1, sides[0]
    return Scanlines(
        runs[:, None] * strides[main],
        strides[1 - main],
        sides[1 - main],
        (start[1 - main] + span[1 - main] * along).astype(np.float32),
        _shape_basis(along) / np.float32(slant),
        abs(slant),
        _is_reached(along[:, None], length),
    )


def pen_profile(apart: Array, flatness: Array | float) -> Array:
    """Return a line's share of its full darkness, at `apart` widths from its middle."""
    square = apart * apart
    shares: Array = np.exp(square * ((flatness - 1) / 2 - flatness * 0.34 * square))
    return shares


class RenderedCurve(NamedTuple):
    """A curve with the ink that it puts on the pixels near it."""

    curve: Curve
    pixels: Array  # a row for each of its scanlines
    ink: Array
    density: Array  # optical density, which adds to that of other lines
    powers: Array  # terms of the p-norm that bounds overlapping lines from below
    cost: float  # of differing from the `PenStyle`


class InkModel:
    """A field's ink, and a set of curves that is meant to explain it.

    Two lines that overlap are at least as dark as the darker, and at most as dark as both together.
    """

    def __init__(
        self, candidates: CandidateLines, ink: Array, visible: Array, noise: float, style: PenStyle
    ) -> None:
        self.candidates, self.style, self.drawn = candidates, style, dict[int, RenderedCurve]()
        self.ink = np.minimum(ink.ravel(), _DARKEST).astype(np.float32)
        self.visible, self._noise = visible.ravel().astype(np.float32), noise
        self._flatness = min(max((style.width - 1.5) / 2.5, 0), 0.6)  # a broad pen is flat on top
        # Pale lines add up where they overlap, and dark ones hide each other.
        self._power = min(max(6 * style.darkness + 0.3, 1.2), 3)
        self.reward = self.visible.copy()  # for explaining the ink at each pixel
        self._density, self._powers = np.zeros((2, ink.size), np.float32)

    def copy(self) -> "InkModel":
        """Return a model whose curves can be changed without changing this one's."""
        other = copy.copy(self)
        other.drawn = dict(self.drawn)
        other._density, other._powers = self._density.copy(), self._powers.copy()
        return other

    def set_style(self, style: PenStyle) -> None:
        """Take another pen style, and work out the cost of each curve again."""
        self.style = style
        for candidate, drawn in self.drawn.items():
            cost = style.cost(drawn.curve, float(self.candidates.lengths[candidate]))
            self.drawn[candidate] = drawn._replace(cost=cost)

    def add(self, curve: Curve) -> None:
        """Add a curve to the model."""
        pixels, _, profile = self._cross_sections(curve)
        ink = profile * np.float32(curve.darkness)
        scanlines = self._scanlines(curve.candidate)
        sure = (ink + 1e-4) ** self._power * scanlines.must_have_ink
        cost = self.style.cost(curve, float(self.candidates.lengths[curve.candidate]))
        drawn = RenderedCurve(curve, pixels, ink, -np.log1p(-ink), sure, cost)
        self.drawn[curve.candidate] = drawn
        self._density[pixels] += drawn.density
        self._powers[pixels] += drawn.powers

    def remove(self, candidate: int) -> Curve:
        """Remove this candidate's curve from the model, and return it."""
        drawn = self.drawn.pop(candidate)
        self._density[drawn.pixels] -= drawn.density
        self._powers[drawn.pixels] -= drawn.powers
        return drawn.curve

    def predicted_ink(self, pixels: Array | slice = slice(None)) -> Array:
        """Return the ink that the curves would put on these pixels."""
        ink: Array = 1 - np.exp(-self._density[pixels])
        return ink

    def residual(self, pixels: Array | slice = slice(None)) -> Array:
        """Return the ink that the curves do not explain."""
        residual: Array = 1 - (1 - self.ink[pixels]) * np.exp(self._density[pixels])
        return residual

    def ink_under(self, curve: Curve) -> Array:
        """Return, for each sample of a curve, the reward for the ink under that stretch."""
        offsets = curve.offsets()[None, :, None]
        at = self.candidates.pixel_indexes(np.array([curve.candidate]), offsets).ravel()
        shares: Array = (self.ink[at] / self.style.darkness).clip(0, 1) * self.reward[at]
        return shares * float(self.candidates.lengths[curve.candidate] / len(at))

    def gap_length(self, candidate: int) -> float:
        """Return the length of this candidate's curve that has no ink under it."""
        return float(self._gap_mask(candidate).sum())

    def longest_gap(self, candidate: int) -> float:
        """Return its longest single gap. The grain of a pencil leaves only short ones."""
        bare = self._gap_mask(candidate)
        inked = np.flatnonzero(np.concatenate([[0], bare, [0]]) == 0)
        return float(np.diff(inked).max() - 1) / abs(self._scanlines(candidate).slant)

    def _scanlines(self, candidate: int) -> Scanlines:
        known = _scanline_cache.setdefault(self.candidates, {})
        if candidate not in known:
            known[candidate] = _make_scanlines(self.candidates, candidate)
        return known[candidate]

    def _gap_mask(self, candidate: int) -> Array:
        drawn, scanlines = self.drawn[candidate], self._scanlines(candidate)
        middles = drawn.pixels[scanlines.must_have_ink[:, 0], drawn.pixels.shape[1] // 2]
        bare: Array = (self.ink[middles] < 0.4 * drawn.curve.darkness) * self.visible[middles]
        return bare

    def gain_over(self, other: "InkModel") -> float:
        """Return how much lower this model's cost is than the other's."""
        changed = np.flatnonzero(abs(self._density - other._density) > 1e-3)
        return other._cost(changed) - self._cost(changed)

    def _cost(self, pixels: Array) -> float:
        ink, darkness = self.ink[pixels], self.style.darkness
        tolerance = 0.06 * darkness + self._noise
        excess = np.maximum(ink - 1.12 * self.predicted_ink(pixels) - tolerance, 0) ** 2
        least = 0.8 * self._powers[pixels].clip(0) ** (1 / self._power)
        shortfall = np.maximum(least - np.maximum(ink, 0) - tolerance, 0) ** 2
        soft = (_HALF_COST_RESIDUAL * darkness) ** 2
        cost = (excess / (excess + soft)) @ self.reward[pixels]
        cost += 1.3 * GAP_COST * (shortfall / (shortfall + soft)) @ self.visible[pixels]
        return float(cost) / (2.3 * self.style.width) + sum(d.cost for d in self.drawn.values())

    def _cross_sections(self, curve: Curve) -> tuple[Array, Array, Array]:
        """Return the pixels near a curve, their distances in widths, and the pen's profile."""
        scanlines = self._scanlines(curve.candidate)
        middles = scanlines.middles + scanlines.basis @ curve.shape.astype(np.float32)
        reach = math.ceil((1.8 * curve.width + 1.8) / scanlines.slant)
        firsts = np.rint(middles).clip(reach, scanlines.pixels - reach - 1) - reach
        steps = np.arange(2 * reach + 1)
        pixels = scanlines.starts + firsts.astype(np.intp)[:, None] * scanlines.stride
        pixels = pixels + steps * scanlines.stride
        apart = (firsts - middles)[:, None] + steps.astype(np.float32)
        apart *= scanlines.slant / curve.width
        return pixels, apart, pen_profile(apart, self._flatness)

    def fit_curve(self, curve: Curve, rounds: int, stiffness: float = 0.01) -> Curve:
        """Fit a curve that is not in the model to the residual ink, by Gauss-Newton steps.

        More `stiffness` keeps its darkness and width nearer to the usual.
        """
        scanlines, style = self._scanlines(curve.candidate), self.style
        spreads = style.spreads(self.candidates.lengths[curve.candidate])
        prior = _COST_PER_NAT / 2 * np.array([*spreads**-2, *[stiffness / style.weight**2] * 2])
        for _ in range(rounds):
            pixels, apart, profile = self._cross_sections(curve)
            transmitted = np.exp(-self._density[pixels])
            darkness = curve.darkness / style.darkness
            shown = transmitted * np.float32(darkness)
            unexplained = (self.ink[pixels] - 1 + transmitted) / np.float32(style.darkness)
            residual = unexplained - profile * shown
            weights = self.visible[pixels] * scanlines.must_have_ink
            weights = weights / (1 + 6 * np.maximum(residual, 0) ** 2)
            weights /= 1 + (1 - transmitted) * np.float32(1.5 / style.darkness)
            weights *= np.float32(0.5 / (_HALF_COST_RESIDUAL**2 * 2.3 * style.width))
            steepness = 1 - self._flatness + 1.36 * self._flatness * apart * apart
            moves = profile * shown * apart * steepness
            aside = moves * (scanlines.slant / curve.width)
            terms = np.array([aside, profile * shown, moves * apart, residual])
            # The shape moves each scanline as a whole, so sum along those first.
            sums = (terms[:3] * weights).transpose(1, 0, 2) @ terms.transpose(1, 2, 0)
            sums = sums.transpose(1, 2, 0)
            normal_matrix = np.empty((_WAVES + 4, _WAVES + 4))
            normal_matrix[:-2, :-2] = (scanlines.basis.T * sums[0, 0]) @ scanlines.basis
            normal_matrix[-2:, :-2] = sums[1:, 0] @ scanlines.basis
            normal_matrix[:-2, -2:] = normal_matrix[-2:, :-2].T
            normal_matrix[-2:, -2:] = sums[1:, 1:3].sum(2)
            gradient = np.array([*sums[0, 3] @ scanlines.basis, *sums[1:, 3].sum(1)])
            now = np.array([*curve.shape, math.log(darkness), math.log(curve.width / style.width)])
            change = np.linalg.solve(normal_matrix + np.diag(prior), gradient - prior * now)
            darker, wider = np.exp(change[-2:].clip(-0.4, 0.4)).tolist()
            width = min(max(curve.width * wider, 0.8), 6)
            darkness = min(curve.darkness * darker, _DARKEST)
            curve = Curve(curve.candidate, curve.shape + change[:-2], darkness, width)
        return curve


def find_curve(model: InkModel, candidate: int, known: Curve | None = None) -> tuple[Curve, float]:
    """Find the curve along a candidate that best follows the residual ink, and its rough gain.

    A `known` curve is returned if none is better.
    """
    style, length = model.style, float(model.candidates.lengths[candidate])
    gains = _gains(model, [candidate], True)[0]
    parts = gains.reshape(PARTS, 3, -1).sum(1)
    stretch = float(model.candidates.stretches[candidate])
    bow, wave = (3 * style.spreads(length)[2:4] / stretch // 2 * 2).astype(int).tolist()
    bends, places = _bends_within(min(bow, 14), wave >= 2)
    sums = parts.ravel().take(places).sum(0)
    shapes = np.zeros((42, _WAVES + 2))
    shapes[2:, :4] = bends[np.argpartition(-sums, 40)[:40]] * stretch
    if known:
        shapes[0] = known.shape
    if style.wobble > _RULER_WOBBLE:
        shapes[1] = offsets_to_shape(_best_path(parts, length, style.aim).repeat(3)) * stretch
    at = np.rint(_shape_to_offsets(shapes) / stretch).astype(int).clip(-REACH, REACH) + REACH
    sums = gains[np.arange(SAMPLES), at].sum(1) - 0.6 * style.shape_costs(shapes, length)
    best = int(sums.argmax())
    if known and not best:
        return known, float(sums[best])
    return Curve(candidate, shapes[best], style.darkness, style.width), float(sums[best])


def least_gap_costs(model: InkModel, candidates: Sequence[int]) -> Array:
    """Return, for each candidate, the cost of the gaps in its best path, however that bends."""
    parts = _gains(model, candidates, False).reshape(len(candidates), PARTS, 3, -1).sum(2)
    misses = -0.1 * np.maximum(abs(_ASIDE) - 6, 0) ** 2
    sums = parts[:, 0] + misses
    for part in parts.transpose(1, 0, 2)[1:]:
        for cost in (0.2, 0.8, 2):
            allow_sidestep(sums.T, cost)
        sums += part
    costs: Array = -(sums + misses).max(1)
    return costs


def _gains(model: InkModel, candidates: Sequence[int], with_rewards: bool) -> Array:
    strips, darkness = model.candidates.strips[candidates], model.style.darkness
    lengths = model.candidates.lengths[candidates, None, None]
    shortfall = np.clip((0.62 - model.ink[strips] / darkness) / 0.5, 0, 1)
    must_have_ink = _is_reached(ALONG[:, None], lengths)
    gains = -GAP_COST * shortfall * shortfall * model.visible[strips] * must_have_ink
    if with_rewards:
        unexplained = np.clip(1.1 * model.residual(strips) / darkness - 0.12, 0, 1.2)
        gains += unexplained * model.reward[strips]
    near = dilate(gains, 1, (2,))
    each: Array = (0.25 * gains + 0.75 * near if with_rewards else near) * (lengths / SAMPLES)
    return each


def _best_path(parts: Array, length: float, aim: float) -> Array:
    """Find the path that gains most, where every step aside has a cost (Viterbi)."""
    moves, misses = _STEP_SQUARES * (90 / length), -(_ASIDE**2) * (0.8 / aim**2)
    sums, steps = parts[0] + misses, []
    for part in parts[1:]:
        options = sums - moves
        steps.append(options.argmax(1))
        sums = options.max(1) + part
    path = [(sums + misses).argmax()]
    for step in reversed(steps):
        path.append(step[path[-1]])
    offsets: Array = _ASIDE[path[::-1]]
    return offsets


@cache
def _bends_within(bow: int, has_wave: bool) -> tuple[Array, Array]:
    bends, places = bend_table()
    kept = (abs(bends[:, 2]) <= bow) & (has_wave | (bends[:, 3] == 0))
    return bends[kept], places[:, kept] + np.arange(PARTS)[:, None] * len(_ASIDE)
