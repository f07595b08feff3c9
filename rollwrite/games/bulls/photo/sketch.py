"""A first choice of a field's fences: the few lines that between them explain its ink."""

from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.grass import Grass
from rollwrite.games.bulls.photo.rings import find_rings
from rollwrite.vision.curves import Curve, shape_of
from rollwrite.vision.filters import Array, dilate
from rollwrite.vision.strokes import ACROSS, ALONG, SAMPLES, Strokes, follow, footprint

_MIDDLE = len(ACROSS) // 2
_GAP_COST = 2.5  # of a pixel without ink, where one with ink earns 1
_ENOUGH = 14.0  # pixels of ink that only this fence explains
_CLOSE = 12.0  # a margin between two readings that is too small to be sure of
_GAPS = 30.0  # pixels without ink, up to which a way is worth a closer look
_NEAR_HEDGE = 1.8
_ONE_SIDE = 55.0  # the edge of the hedge runs there too
_NEAR_MISS = 10.0
_IN_RING = 0.3  # what ink earns there, since it may be the ring's
_RING = 12.0  # for the first fence at a post that has one; against it, at one that has none
_MISS = 0.08  # for each square pixel by which a line misses its post
_POWERS = np.vander(ALONG, 3)
_SMOOTHING = _POWERS @ np.linalg.pinv(_POWERS)  # to the nearest parabola


class Sketch(NamedTuple):
    chosen: list[Curve]
    broken: list[tuple[Curve, float]]  # with ink of their own but not enough, and what each lacks
    inked: list[int]  # other ways that have ink nearly all along


def sketch(grass: Grass) -> Sketch:
    ink, chart = grass.ink, grass.chart
    darkest = float(np.quantile(ink[::2, ::2][chart.inside[::2, ::2]], 0.99))
    faintest = max(0.035, 4.5 * grass.noise, 0.2 * darkest, 1.2 * grass.grid_ink)
    evidence = np.clip(ink / np.maximum(dilate(ink, 3), faintest), 0, 1)
    evidence[grass.hidden] = 0.45
    choice = _Choice(grass, faintest)
    most = 4 * len(chart.posts)
    choice.offer(follow(chart.ways, ink, evidence, 0.55, most, choice.is_taken))
    if choice.chosen:
        # A line close beside a chosen one may have been drawn to it, so look again.
        evidence[choice.covered.reshape(ink.shape) > 0] *= 0.55
        choice.offer(follow(chart.ways, ink, evidence, 0.47, most // 6, choice.is_taken))
    return choice.sketch()


class _Choice:
    """Candidates, of which some are chosen. Each array has a row for each candidate."""

    def __init__(self, grass: Grass, faintest: float) -> None:
        self._grass, self._ways, self._faintest = grass, grass.chart.ways, faintest
        self.chosen: list[int] = []
        self.is_taken = np.zeros(len(self._ways.lengths), bool)
        self.covered = np.zeros(grass.ink.size, np.int8)
        self._rings = find_rings(grass, faintest)
        self._uses = np.zeros(len(grass.chart.posts), int)
        self._strokes: Strokes | None = None
        self._footprints: dict[int, tuple[Array, Array, Array]] = {}

    def offer(self, strokes: Strokes) -> None:
        if not len(strokes.which):
            return
        if self._strokes:
            strokes = Strokes(*map(np.concatenate, zip(self._strokes, strokes, strict=True)))
        self._strokes, self._which = strokes, strokes.which
        self._at = self._ways.indexes(strokes.which, strokes.offsets[..., None])[..., 0]
        self._seen = ~self._grass.hidden.ravel()[self._at]
        # Ink counts by how it stands out from the paper on at least one side.
        sides = np.minimum(strokes.ink[..., :3].min(2), strokes.ink[..., -3:].min(2))
        self._dark = strokes.ink[..., _MIDDLE - 1 : _MIDDLE + 2].max(2) - np.maximum(sides, 0) / 2
        # The pieces that are a line's own must be about as dark as the rest of it.
        self._floors = np.maximum(0.75 * np.median(self._dark, 1), self._faintest)
        # Along the hedge, a short stretch is all that tells one post from the next.
        stress = np.where(self._grass.chart.middle.ravel()[self._at], 1, _NEAR_HEDGE)
        self._pixels = self._ways.lengths[strokes.which, None] / SAMPLES * stress
        self._earning = np.where(self._rings.pixels.ravel()[self._at], _IN_RING, 1)
        self._ends = self._grass.chart.ends[strokes.which]
        upright = abs(self._ways.normals[strokes.which]).max(1) > 0.9999
        self._on_grid = upright & (abs(strokes.offsets).mean(1) < 2)
        self._costs = self._oddness(strokes) + _ONE_SIDE * self._grass.chart.one_side[strokes.which]
        if self._gains()[0].max() > 0:
            self._choose()

    def _oddness(self, strokes: Strokes) -> Array:
        """What a line must earn for missing its posts, and for bending."""
        offsets, lengths = strokes.offsets, self._ways.lengths[strokes.which]
        misses = abs(offsets[:, [1, -2]])
        straight = offsets[:, :1] + (offsets[:, -1:] - offsets[:, :1]) * ALONG
        bow = abs(offsets - straight).max(1)
        far = np.maximum(misses - _NEAR_MISS, 0)
        kinks = offsets - offsets @ _SMOOTHING
        costs: Array = (_MISS * misses**2 + 0.7 * far**2).sum(1) + 60 * bow**2 / lengths
        costs += 6 * (kinks * kinks).mean(1)
        return costs

    def _gains(self) -> tuple[Array, Array, Array]:
        """For each candidate: what it would add, how dark it is, and its length of own ink."""
        free = self._seen & (self.covered[self._at] == 0)
        ranked = np.sort(np.where(free, self._dark, np.inf), 1)
        strengths = ranked[
            np.arange(len(ranked)), (free.sum(1) * 0.6).astype(int).clip(0, SAMPLES - 1)
        ]
        strengths = np.where(np.isfinite(strengths), strengths, 0)
        level = np.maximum(strengths, self._floors)[:, None]
        present = np.clip((self._dark / level - 0.25) / 0.35, 0, 1)
        weights = free * self._pixels
        own = (present * weights * self._earning).sum(1)
        lacking = ((1 - present) * weights).sum(1)
        # A line leaves a chosen one gradually, so the pieces that others lend it must be long.
        crossings = (free[:, 1:] != free[:, :-1]).sum(1)
        gains = own - _GAP_COST * lacking - self._costs - _ENOUGH - 0.8 * crossings
        if (ringed := self._rings.posts).any():
            # This player rings the posts that are used, so each ring wants a fence.
            wanted = np.where(self._uses == 0, np.where(ringed, _RING, -_RING), 0)
            gains += wanted[self._ends].sum(1) * (own > _ENOUGH)
        gains[(strengths < 1.7 * self._grass.grid_ink) & self._on_grid] = -np.inf
        gains[self.is_taken[self._which]] = -np.inf
        return gains, strengths, own

    def _choose(self) -> None:
        self._fill()
        self._reconsider()

    def _reconsider(self) -> None:
        """A fence taken early may be pieces of later ones, or have a better twin."""
        for _ in range(3):
            before = set(self.chosen)
            for index in sorted(before, key=lambda i: -self._costs[i]):
                self._drop(index)
                if (gains := self._gains()[0]).max() > 0:
                    self._take(int(gains.argmax()))
            if set(self.chosen) == before:
                break
            self._fill()

    def _fill(self) -> None:
        while (gains := self._gains()[0]).max() > 0:
            self._take(int(gains.argmax()))

    def _profile(self, index: int) -> Array:
        """Across a line, without what crosses it or runs beside it."""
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

    def _footprint(self, index: int) -> tuple[Array, Array, Array]:
        """The pixels near a line, its ink in each, and those that it covers."""
        if index not in self._footprints:
            assert self._strokes
            profile = self._profile(index)
            offsets = self._strokes.offsets[index]
            pixels, _, aside = footprint(self._ways, self._which[index], offsets)
            own = np.interp(aside, ACROSS, profile, 0, 0).astype(np.float32)
            half_width = (profile > 0.45 * profile.max()).sum() / 2 + 1
            self._footprints[index] = pixels, own, pixels[abs(aside) <= half_width]
        return self._footprints[index]

    def _take(self, index: int) -> None:
        self.chosen.append(index)
        self._uses[self._ends[index]] += 1
        self.is_taken[self._which[index]] = True
        self.covered[self._footprint(index)[2]] += 1

    def _drop(self, index: int) -> None:
        self.chosen.remove(index)
        self._uses[self._ends[index]] -= 1
        self.is_taken[self._which[index]] = False
        self.covered[self._footprint(index)[2]] -= 1

    def _curve(self, index: int) -> Curve:
        assert self._strokes
        depth = float(np.clip(self._profile(index).max(), 0.02, 0.95))
        shape = shape_of(self._strokes.offsets[index])
        return Curve(int(self._which[index]), shape, depth, max(0.9, self._width(index)))

    def sketch(self) -> Sketch:
        chosen, broken = [*map(self._curve, self.chosen)], []
        if not self._strokes:
            return Sketch([], [], [])
        gaps = ((self._dark < 0.4 * self._floors[:, None]) * self._seen * self._pixels).sum(1)
        inked = sorted({*self._which[gaps < _GAPS].tolist()})
        gains, _, own = self._gains()
        likely = (gains > -_CLOSE - 0.5 * own) & (own > 2 * _ENOUGH)
        for index in np.argsort(-gains)[:8]:
            if likely[index] and self._gains()[2][index] > 2 * _ENOUGH:
                broken.append((self._curve(int(index)), min(0, float(gains[index]))))
                self._take(int(index))
        return Sketch(chosen, broken, inked)
