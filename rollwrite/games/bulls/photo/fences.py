"""Which fences are drawn in a field: the few lines that between them explain its ink."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.grass import Grass
from rollwrite.games.bulls.photo.rings import find_rings
from rollwrite.games.bulls.rules.model import Fence, Post
from rollwrite.vision.filters import Array, dilate
from rollwrite.vision.strokes import ACROSS, ALONG, SAMPLES, Strokes, follow, footprint

_MIDDLE = len(ACROSS) // 2
_GAP_COST = 2.5  # of a pixel without ink, where one with ink earns 1
_ENOUGH = 14.0  # pixels of ink that only this fence explains
_CLOSE = 12.0  # a margin between two readings that is too small to be sure of
_NEAR_HEDGE = 1.8
_ONE_SIDE = 55.0  # the edge of the hedge runs there too
_TIED = 5.0
_NEAR_MISS = 10.0
_IN_RING = 0.3  # what ink earns there, since it may be the ring's
_RING = 12.0  # for the first fence at a post that has one; against it, at one that has none
_MISS = 0.08  # for each square pixel by which a line misses its post
_ASTRAY = 13.0  # pixels beside the straight way, further than a player misses by
_PRINTED = 1.0  # pixels by which a line of the grid may seem to lie off its place
_SLANT = 0.8  # the cosine of the widest angle at which two lines can be confused
_POWERS = np.vander(ALONG, 3)
_SMOOTHING = _POWERS @ np.linalg.pinv(_POWERS)  # to the nearest parabola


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
    astray: bool = False  # it runs beside its posts rather than between them
    rivals: tuple[Fence, ...] = ()  # other fences that would explain the same ink
    partners: tuple[Fence, ...] = ()  # those that would go with this one


class Lines(NamedTuple):
    drawn: list[Line]
    broken: list[Line]  # they have ink of their own, but not from post to post
    ink: Array  # of the drawn lines alone
    cover: Array  # from 0 to 1: how much they hide


def find_lines(grass: Grass) -> Lines:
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
    return choice.lines()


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
        for _ in range(4):
            before = set(self.chosen)
            best = max(self._exchanges(), key=lambda exchange: exchange[2], default=None)
            if not best or best[2] <= 0:
                break
            for index in best[0]:
                self._drop(index)
            for index in best[1]:
                self._take(index)
            self._reconsider()
            if set(self.chosen) == before:
                break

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

    def _exchanges(self) -> Iterator[tuple[tuple[int, int], tuple[int, int], float]]:
        """Two lines that cross at a slant look much like two that touch and part again.

        Each is given with the two that have their ends exchanged, and how much better those are.
        """
        ways, fences = self._ways, self._grass.chart.fences
        offered: dict[frozenset[Post], list[int]] = {}
        for index, way in enumerate(self._which):
            offered.setdefault(frozenset(fences[way]), []).append(index)
        for pair in combinations(list(self.chosen), 2):
            first, second = self._which[list(pair)]
            slant = float(ways.normals[first] @ ways.normals[second])
            if abs(slant) < _SLANT:
                continue
            (a, b), (c, d) = fences[first], fences[second][:: 1 if slant > 0 else -1]
            choices = offered.get(frozenset((a, d))), offered.get(frozenset((c, b)))
            if a == c or b == d or not choices[0] or not choices[1]:
                continue
            for index in pair:
                self._drop(index)
            gains = self._gains()[0]
            others = max(choices[0], key=gains.__getitem__), max(choices[1], key=gains.__getitem__)
            better = self._together(others, gains) - self._together(pair, gains)
            for index in pair:
                self._take(index)
            yield pair, others, better

    def _together(self, pair: tuple[int, int], gains: Array) -> float:
        self._take(pair[0])
        both = float(gains[pair[0]] + self._gains()[0][pair[1]])
        self._drop(pair[0])
        return both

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

    def _fence(self, index: int) -> Fence:
        return self._grass.chart.fences[int(self._which[index])]

    def _line(self, index: int, strengths: Array, gains: Array) -> Line:
        assert self._strokes
        offsets = self._strokes.offsets[index]
        # Near its ends a fold is drawn aside to the posts, so only its middle tells where it runs.
        first, second = np.median(offsets[SAMPLES // 6 : -SAMPLES // 6].reshape(2, -1), 1)
        offsets = ((first + second) / 2 + 3 * (second - first) * (ALONG - 0.5))[None]
        x, y = self._ways.points(self._which[index : index + 1], offsets[..., None])
        ends = np.array([x[0, [0, -1], 0], y[0, [0, -1], 0]]).T
        strength, gain = float(strengths[index]), float(gains[index])
        aside = np.quantile(abs(self._strokes.offsets[index]), 0.8)
        is_ruled = bool(self._on_grid[index] and aside < _PRINTED)
        astray = bool(abs(first + second) / 2 > _ASTRAY)
        return Line(self._fence(index), strength, self._width(index), ends, gain, is_ruled, astray)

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

    def _aimed_better(self, index: int) -> int | None:
        """A line that passes wide of its post may go on, unseen in the hedge, to the next one."""
        assert self._strokes
        misses = abs(self._strokes.offsets[:, [0, -1]])
        if misses[index].max() <= _NEAR_MISS:
            return None
        end = misses[index].argmax()
        others = (self._ends == self._ends[index, 1 - end]).any(1) & ~self.is_taken[self._which]
        others &= misses.max(1) < misses[index, end] - _NEAR_MISS / 2
        shared = np.isin(self._at, self._footprint(index)[2]).mean(1) * others
        return int(shared.argmax()) if shared.max() > 0.7 else None

    def lines(self) -> Lines:
        shape = self._grass.ink.shape
        clear, cover = (
            np.ones(self.covered.size, np.float32),
            np.zeros(self.covered.size, np.float32),
        )
        drawn, broken = [], []
        exchanges = list(self._exchanges()) if self.chosen else []
        ties = {pair[0]: (pair[1], others) for pair, others, better in exchanges if better > -_TIED}
        for index in list(self.chosen):
            self._drop(index)
            gains, strengths, _ = self._gains()
            self._take(index)
            others = np.where(self._which == self._which[index], -np.inf, gains)
            close = others.max() > max(gains[index] - _CLOSE, -_CLOSE)
            line = self._line(index, strengths, np.maximum(gains, 0.1))
            if close:
                line = line._replace(rivals=(self._fence(int(others.argmax())),))
            elif (longer := self._aimed_better(index)) is not None:
                line = line._replace(rivals=(self._fence(longer),))
            elif index in ties:
                partner, rivals = ties[index]
                line = line._replace(
                    rivals=(*map(self._fence, rivals),), partners=(self._fence(partner),)
                )
            drawn.append(line)
            pixels, own, _ = self._footprint(index)
            clear[pixels] *= 1 - own
            cover[pixels] = np.maximum(cover[pixels], own / (own.max() + 1e-6))
        if self._strokes:
            gains, strengths, own = self._gains()
            likely = (gains > -_CLOSE - 0.5 * own) & (own > 2 * _ENOUGH)
            for index in np.argsort(-gains)[:8]:
                if likely[index] and self._gains()[2][index] > 2 * _ENOUGH:
                    broken.append(self._line(int(index), strengths, np.minimum(gains, 0)))
                    self._take(int(index))
        return Lines(drawn, broken, (1 - clear).reshape(shape), cover.reshape(shape))
