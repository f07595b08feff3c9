"""Make a first, greedy choice of a field's fences: the few lines that explain its ink."""

from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.field_image import FieldImage
from rollwrite.bulls.photo.vision.filters import Array, dilate
from rollwrite.bulls.photo.vision.ink_model import GAP_COST, Curve, offsets_to_shape
from rollwrite.bulls.photo.vision.strokes import (
    ACROSS,
    ALONG,
    SAMPLES,
    Strokes,
    footprint,
    trace_strokes,
)

# Rings round used posts.
_RADII = np.arange(6, 17)  # pixels
_ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)[:, None]
_LEAST_ARC = 0.6  # the share of a full circle that a ring must show
_LEAST_RINGS = 4  # fewer are just posts where many lines meet
_RING_MARGIN = 3  # pixels that a ring's ink reaches beyond its darkest

# Choosing lines. Costs and gains are in pixels of line.
_MIDDLE = len(ACROSS) // 2
_LEAST_OWN_INK = 14.0  # pixels of ink that only this fence explains
_CLOSE_MARGIN = 12.0  # a margin between two readings that is too small to be sure of
_MOST_GAPS = 30.0  # pixels without ink, up to which a candidate is kept for refining
_NEAR_HEDGE_WEIGHT = 1.8
_ALONG_SIDE_COST = 55.0  # the edge of the hedge runs there too
_NEAR_MISS = 10.0
_RING_INK_REWARD = 0.3  # what ink earns there, since it may be the ring's
_RING_GAIN = 12.0  # for the first fence at a post that has one; against it, at one that has none
_MISS_COST = 0.08  # for each square pixel by which a line misses its post
_POWERS = np.vander(ALONG, 3)
_SMOOTHING = _POWERS @ np.linalg.pinv(_POWERS)  # to the nearest parabola


class Rings(NamedTuple):
    """The rings that a player drew round used posts."""

    posts: Array  # whether each has one
    pixels: Array  # in and on them


def _find_rings(image: FieldImage, faintest: float) -> Rings:
    """Find rings round posts, so that their ink is not taken for a fence along the hedge."""
    posts, (height, width) = image.geometry.posts, image.ink.shape
    x, y = (
        np.rint(posts[:, axis, None, None] + _RADII * turn(_ANGLES)).astype(int).clip(0, side - 1)
        for axis, turn, side in ((0, np.cos, width), (1, np.sin, height))
    )
    seen = ~image.hidden[y, x]
    ink = image.ink[y, x] * seen
    inked = ink.max(2) > faintest
    in_view = inked | (seen.mean(2) > 0.5)
    mask = np.zeros(image.ink.shape, bool)
    ringed = inked.sum(1) > _LEAST_ARC * in_view.sum(1)
    if ringed.sum() < _LEAST_RINGS:
        ringed[:] = False
    for post in np.nonzero(ringed)[0]:
        radius = np.quantile(_RADII[ink[post, inked[post]].argmax(1)], 0.75) + _RING_MARGIN
        left, top = np.maximum(posts[post] - radius, 0).astype(int)
        near = mask[top : top + int(2 * radius) + 2, left : left + int(2 * radius) + 2]
        down, across = np.ogrid[top : top + near.shape[0], left : left + near.shape[1]]
        near |= np.hypot(across - posts[post, 0], down - posts[post, 1]) <= radius
    return Rings(ringed, mask)


class Draft(NamedTuple):
    """A first choice of a field's fences."""

    chosen: list[Curve]
    broken: list[tuple[Curve, float]]  # with too little ink of their own, and their negative gains
    inked: list[int]  # the candidates that have ink nearly all along


def draft_fences(image: FieldImage) -> Draft:
    """Trace the ink along every candidate, and greedily choose those that explain it."""
    ink, geometry = image.ink, image.geometry
    darkest = float(np.quantile(ink[::2, ::2][geometry.inside[::2, ::2]], 0.99))
    faintest = max(0.035, 4.5 * image.noise, 0.2 * darkest, 1.2 * image.grid_ink)
    evidence = np.clip(ink / np.maximum(dilate(ink, 3), faintest), 0, 1)
    evidence[image.hidden] = 0.45
    choice = _GreedyChoice(image, faintest)
    most = 4 * len(geometry.posts)
    choice.add_strokes(
        trace_strokes(geometry.candidates, ink, evidence, 0.55, most, choice.is_taken)
    )
    if choice.chosen:
        # A trace may have been pulled onto a chosen line beside it, so trace again.
        evidence[choice.covered.reshape(ink.shape) > 0] *= 0.55
        choice.add_strokes(
            trace_strokes(geometry.candidates, ink, evidence, 0.47, most // 6, choice.is_taken)
        )
    return choice.result()


class _GreedyChoice:
    """Traced strokes, of which some are chosen. Most arrays have a row for each stroke."""

    def __init__(self, image: FieldImage, faintest: float) -> None:
        self._image, self._lines, self._faintest = image, image.geometry.candidates, faintest
        self.chosen: list[int] = []
        self.is_taken = np.zeros(len(self._lines.lengths), bool)
        self.covered = np.zeros(image.ink.size, np.int8)
        self._rings = _find_rings(image, faintest)
        self._uses = np.zeros(len(image.geometry.posts), int)
        self._strokes: Strokes | None = None
        self._covered_cache: dict[int, Array] = {}

    def add_strokes(self, strokes: Strokes) -> None:
        if not len(strokes.which):
            return
        if self._strokes:
            strokes = Strokes(*map(np.concatenate, zip(self._strokes, strokes, strict=True)))
        self._strokes, self._which = strokes, strokes.which
        self._at = self._lines.pixel_indexes(strokes.which, strokes.offsets[..., None])[..., 0]
        self._seen = ~self._image.hidden.ravel()[self._at]
        # Ink counts by how it stands out from the paper on at least one side.
        sides = np.minimum(strokes.ink[..., :3].min(2), strokes.ink[..., -3:].min(2))
        self._dark = strokes.ink[..., _MIDDLE - 1 : _MIDDLE + 2].max(2) - np.maximum(sides, 0) / 2
        # The pieces that are a line's own must be about as dark as the rest of it.
        self._floors = np.maximum(0.75 * np.median(self._dark, 1), self._faintest)
        # Along the hedge, a short stretch is all that tells one post from the next.
        emphasis = np.where(self._image.geometry.middle.ravel()[self._at], 1, _NEAR_HEDGE_WEIGHT)
        self._pixels = self._lines.lengths[strokes.which, None] / SAMPLES * emphasis
        self._rewards = np.where(self._rings.pixels.ravel()[self._at], _RING_INK_REWARD, 1)
        self._ends = self._image.geometry.ends[strokes.which]
        upright = abs(self._lines.normals[strokes.which]).max(1) > 0.9999
        self._on_grid = upright & (abs(strokes.offsets).mean(1) < 2)
        self._costs = (
            self._shape_costs(strokes)
            + _ALONG_SIDE_COST * self._image.geometry.is_along_side[strokes.which]
        )
        if self._gains()[0].max() > 0:
            self._add_while_gaining()
            self._reconsider()

    def _shape_costs(self, strokes: Strokes) -> Array:
        """Return the cost of each stroke for missing its posts, and for bending."""
        offsets, lengths = strokes.offsets, self._lines.lengths[strokes.which]
        misses = abs(offsets[:, [1, -2]])
        straight = offsets[:, :1] + (offsets[:, -1:] - offsets[:, :1]) * ALONG
        bow = abs(offsets - straight).max(1)
        far = np.maximum(misses - _NEAR_MISS, 0)
        kinks = offsets - offsets @ _SMOOTHING
        costs: Array = (_MISS_COST * misses**2 + 0.7 * far**2).sum(1) + 60 * bow**2 / lengths
        costs += 6 * (kinks * kinks).mean(1)
        return costs

    def _gains(self) -> tuple[Array, Array, Array]:
        """Return each stroke's gain if it were added, its darkness, and its length of own ink."""
        free = self._seen & (self.covered[self._at] == 0)
        ranked = np.sort(np.where(free, self._dark, np.inf), 1)
        darknesses = ranked[
            np.arange(len(ranked)), (free.sum(1) * 0.6).astype(int).clip(0, SAMPLES - 1)
        ]
        darknesses = np.where(np.isfinite(darknesses), darknesses, 0)
        level = np.maximum(darknesses, self._floors)[:, None]
        present = np.clip((self._dark / level - 0.25) / 0.35, 0, 1)
        weights = free * self._pixels
        own = (present * weights * self._rewards).sum(1)
        lacking = ((1 - present) * weights).sum(1)
        # A real line leaves a chosen one gradually, so many short overlaps count against it.
        crossings = (free[:, 1:] != free[:, :-1]).sum(1)
        gains = own - GAP_COST * lacking - self._costs - _LEAST_OWN_INK - 0.8 * crossings
        if (ringed := self._rings.posts).any():
            # This player rings used posts, so a fence is likely at each ring.
            wanted = np.where(self._uses == 0, np.where(ringed, _RING_GAIN, -_RING_GAIN), 0)
            gains += wanted[self._ends].sum(1) * (own > _LEAST_OWN_INK)
        gains[(darknesses < 1.7 * self._image.grid_ink) & self._on_grid] = -np.inf
        gains[self.is_taken[self._which]] = -np.inf
        return gains, darknesses, own

    def _reconsider(self) -> None:
        """Choose each fence again: an early one may be pieces of others, or have a better twin."""
        for _ in range(3):
            before = set(self.chosen)
            for index in sorted(before, key=lambda i: -self._costs[i]):
                self._remove(index)
                if (gains := self._gains()[0]).max() > 0:
                    self._add(int(gains.argmax()))
            if set(self.chosen) == before:
                break
            self._add_while_gaining()

    def _add_while_gaining(self) -> None:
        while (gains := self._gains()[0]).max() > 0:
            self._add(int(gains.argmax()))

    def _profile(self, index: int) -> Array:
        """Return the ink across a line, without what crosses it or runs beside it."""
        assert self._strokes
        ink, seen = self._strokes.ink[index], self._seen[index]
        ranked = np.sort(ink[seen] if seen.any() else ink, 0)
        profile: Array = np.maximum(ranked[int(0.45 * len(ranked))], 0)
        for half in (profile[_MIDDLE:], profile[_MIDDLE::-1]):
            half[1:] = np.minimum.accumulate(half[1:])
        return profile

    def _width(self, index: int) -> float:
        profile = self._profile(index)
        return float(profile.sum() / (profile.max() + 1e-6) / 2.5)

    def _covered_pixels(self, index: int) -> Array:
        """Return the pixels that a line covers."""
        if index not in self._covered_cache:
            assert self._strokes
            profile = self._profile(index)
            offsets = self._strokes.offsets[index]
            pixels, aside = footprint(self._lines, self._which[index], offsets)
            half_width = (profile > 0.45 * profile.max()).sum() / 2 + 1
            self._covered_cache[index] = pixels[abs(aside) <= half_width]
        return self._covered_cache[index]

    def _add(self, index: int) -> None:
        self.chosen.append(index)
        self._uses[self._ends[index]] += 1
        self.is_taken[self._which[index]] = True
        self.covered[self._covered_pixels(index)] += 1

    def _remove(self, index: int) -> None:
        self.chosen.remove(index)
        self._uses[self._ends[index]] -= 1
        self.is_taken[self._which[index]] = False
        self.covered[self._covered_pixels(index)] -= 1

    def _curve(self, index: int) -> Curve:
        assert self._strokes
        darkness = float(np.clip(self._profile(index).max(), 0.02, 0.95))
        shape = offsets_to_shape(self._strokes.offsets[index])
        return Curve(int(self._which[index]), shape, darkness, max(0.9, self._width(index)))

    def result(self) -> Draft:
        chosen, broken = [*map(self._curve, self.chosen)], []
        if not self._strokes:
            return Draft([], [], [])
        gaps = ((self._dark < 0.4 * self._floors[:, None]) * self._seen * self._pixels).sum(1)
        inked = sorted({*self._which[gaps < _MOST_GAPS].tolist()})
        gains, _, own = self._gains()
        likely = (gains > -_CLOSE_MARGIN - 0.5 * own) & (own > 2 * _LEAST_OWN_INK)
        for index in np.argsort(-gains)[:8]:
            if likely[index] and self._gains()[2][index] > 2 * _LEAST_OWN_INK:
                broken.append((self._curve(int(index)), min(0, float(gains[index]))))
                self._add(int(index))
        return Draft(chosen, broken, inked)
