"""Settling the fences that could be others: those that run close together, or along the hedge.

Each other reading is drawn, fitted to the ink, and compared with the best so far.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.grass import Chart
from rollwrite.vision.curves import SLANT, Curve, nearness
from rollwrite.vision.filters import Array
from rollwrite.vision.likeness import GAP, Likeness
from rollwrite.vision.seeking import least_lacks, sought
from rollwrite.vision.strokes import REACH

_FENCE = 14.0  # the cost of one more
_ONE_SIDE = 30.0  # the edge of the hedge runs there too
_AGAIN = 4.0  # of a post that is used again
_MARK = 10.0  # for the first fence at a post that is marked; against it, at one that is not
_LACKING = 18.0  # the cost of gaps that rules a fence out
_WORTH_TRYING = -7.0  # the least hope
_GAPS = 6.0  # pixels
PALE = 0.55  # of the usual depth: such a line may be rubbed out, or a fold
_BESIDE = 26.0  # pixels from a line's end, within which another post could be its own
_FIRM, _LOOSE = 300, 20  # how a fit holds to the pen's usual line
_ROUNDS = 8


class Change(NamedTuple):
    gone: tuple[int, ...]
    come: tuple[int, ...]


class Trial(NamedTuple):
    gain: float
    change: Change
    likeness: Likeness
    moved: set[int]  # the fences that it draws otherwise


class Tangle:
    def __init__(self, chart: Chart, start: Likeness, inked: Sequence[int], marks: Array) -> None:
        self.best, self._chart, self._marks = start, chart, marks
        self._inked = {*inked, *start.drawn}
        self._lacks: dict[int, float] = {}
        self._sought: dict[int, tuple[Curve, float]] = {}
        self._known_shares: dict[int, dict[int, float]] = {}
        self._trials: dict[Change, Trial] = {}

    def solve(self) -> list[Trial]:
        """Leaves the `best` reading, and returns the others that were tried, the best first."""
        for way in [way for way in self.best.drawn if self._is_odd(way)]:
            if (trial := self._trial(Change((way,), (way,)))).gain > 0:
                self.best, self._known_shares = trial.likeness, {}
        undoings = []
        for _ in range(_ROUNDS):
            changes = dict.fromkeys(self._changes())
            for change in changes:
                if change not in self._trials and self._hope(change) > _WORTH_TRYING:
                    self._trials[change] = self._trial(change)
            trials = [trial for change, trial in self._trials.items() if change in changes]
            trials.sort(key=lambda trial: -trial.gain)
            if not trials or trials[0].gain <= 0:
                break
            gain, (gone, come), _, moved = trials[0]
            undoings.append(Trial(-gain, Change(come, gone), self.best.copy(), moved))
            self._accept(trials[0])
        # What won narrowly is in doubt, even if the way back is never found.
        drawn = set(self.best.drawn)
        trials += [
            t for t in undoings if drawn & {*t.change.gone, *t.change.come} == {*t.change.gone}
        ]
        return sorted((trial for trial in trials if trial.gain <= 0), key=lambda t: -t.gain)

    def own_ink(
        self, curve: Curve, gone: Collection[int] = (), come: Sequence[Curve] = ()
    ) -> float:
        """The length of ink under a curve where no other runs along it, or could if it came."""
        best = self.best
        kept = [each.curve for way, each in best.drawn.items() if way not in (curve.way, *gone)]
        is_shared = nearness(best.ways, curve, kept, 2 * best.habit.width + 1).any(0)
        if come:
            straight = [other._replace(shape=0 * other.shape) for other in come]
            is_shared |= nearness(best.ways, curve, straight, REACH - 2).any(0)
        return float(best.inked(curve) @ ~is_shared)

    def _is_pale(self, curve: Curve) -> bool:
        return curve.depth < PALE * self.best.habit.depth

    def _is_odd(self, way: int) -> bool:
        """Whether the first choice may have followed the wrong ink for a stretch."""
        curve = self.best.drawn[way].curve
        return not self._is_pale(curve) and (
            self.best.gaps(way) > _GAPS or max(self._shares(curve).values(), default=0) > 0.3
        )

    def _accept(self, trial: Trial) -> None:
        curves = [self.best.lift(way) for way in trial.moved.intersection(self.best.drawn)]
        for way in trial.moved.intersection(trial.likeness.drawn):
            curves.append(trial.likeness.drawn[way].curve)
            self.best.put(curves[-1])
        self._known_shares = {}
        # What was worked out far from it still holds.
        known = [each.curve for each in self.best.drawn.values()]
        known += [curve for curve, _ in self._sought.values()]
        ends, stale = self._chart.ends, set(trial.moved)
        for curve in curves:
            stale.update(way for way, near in self._near(curve, known) if near.any())
            stale.update(np.flatnonzero(np.isin(ends, ends[curve.way]).any(1)).tolist())
        self._sought = {way: each for way, each in self._sought.items() if way not in stale}
        self._trials = {key: t for key, t in self._trials.items() if stale.isdisjoint(t.moved)}

    def _changes(self) -> Iterator[Change]:
        drawn = self.best.drawn
        for way, each in drawn.items():
            if sum(self._shares(each.curve).values()) > 0.4:
                yield Change((way,), ())
        next_to = {way: set(self._next_to(way)) for way in drawn}
        rivals = self._possible(self._inked.union(*next_to.values()).difference(drawn))
        for way in rivals:
            shares = self._shares(self._sought[way][0])
            yield Change((), (way,))
            for other, share in shares.items():
                if share > 0.45 or way in next_to[other]:
                    yield Change((other,), (way,))
            if len(pieces := [other for other, share in shares.items() if share > 0.25]) > 1:
                yield Change(tuple(sorted(pieces)), (way,))
        # Two lines that cross at a slant look much like two that touch and part again.
        ends, normals = self._chart.ends, self.best.ways.normals
        for pair in combinations(sorted(drawn), 2):
            if abs(slant := float(normals[pair[0]] @ normals[pair[1]])) > SLANT:
                (a, b), (c, d) = ends[pair[0]], ends[pair[1]][:: 1 if slant > 0 else -1]
                others = int(self._chart.between[a, d]), int(self._chart.between[c, b])
                if all(way in rivals for way in others):
                    yield Change((pair[0], pair[1]), others)

    def _possible(self, ways: Collection[int]) -> list[int]:
        """Those that have ink enough along them."""
        if new := [way for way in ways if way not in self._lacks]:
            lacks = least_lacks(self.best, new) + _ONE_SIDE / 2 * self._chart.one_side[new]
            self._lacks.update(zip(new, lacks.tolist(), strict=True))
        possible = sorted(way for way in ways if self._lacks[way] < _LACKING)
        self._sought.update((w, sought(self.best, w)) for w in possible if w not in self._sought)
        return [way for way in possible if self._sought[way][1] > -1.5 * _LACKING]

    def _next_to(self, way: int) -> Iterator[int]:
        """The fences with one end moved to the next post, if that could be where it ends."""
        reach = np.inf if self.best.gaps(way) > 2 * _GAPS else _BESIDE
        chart, normal = self._chart, self.best.ways.normals[way]
        for end, other in (chart.ends[way], chart.ends[way][::-1]):
            apart = chart.posts - chart.posts[end]
            near = (np.hypot(*apart.T) < 1.1 * chart.step) & (abs(apart @ normal) < reach)
            yield from (found for found in chart.between[near, other].tolist() if found >= 0)

    def _near(self, curve: Curve, others: Sequence[Curve]) -> Iterator[tuple[int, Array]]:
        near = nearness(self.best.ways, curve, others, 2 * self.best.habit.width + 2)
        return ((o.way, n) for o, n in zip(others, near, strict=True) if o.way != curve.way)

    def _shares(self, curve: Curve) -> dict[int, float]:
        """How much of a curve lies on or right beside each other drawn one."""
        if curve.way not in self._known_shares:
            near = self._near(curve, [each.curve for each in self.best.drawn.values()])
            shares = {way: int(np.count_nonzero(samples)) / len(samples) for way, samples in near}
            self._known_shares[curve.way] = shares
        return self._known_shares[curve.way]

    def _hope(self, change: Change) -> float:
        """Roughly what a change would gain, to spare the trial of a hopeless one."""
        best = self.best
        come = [self._sought[way][0] for way in change.come]
        hope = sum(self._sought[way][1] - self._lacks[way] / 2 for way in change.come)
        hope += self._cost(best.drawn) - self._cost({*best.drawn, *change.come} - {*change.gone})
        for way in change.gone:
            hope += 0.7 * best.drawn[way].cost + GAP * best.gaps(way)
            hope -= self.own_ink(best.drawn[way].curve, change.gone, come)
        for way in self._neighbours(change, 0.4):
            hope += max(best.drawn[way].cost - 12, 0) + GAP * best.gaps(way)
        return float(hope)

    def _neighbours(self, change: Change, least: float) -> list[int]:
        curves = [self.best.drawn[way].curve for way in change.gone]
        curves += [self._sought[way][0] for way in change.come if way not in change.gone]
        near = {way for c in curves for way, share in self._shares(c).items() if share > least}
        return sorted(near.difference(change.gone))

    def _trial(self, change: Change) -> Trial:
        field, habit = self.best.copy(), self.best.habit
        others = [
            w for w in self._neighbours(change, 0.15) if not self._is_pale(field.drawn[w].curve)
        ]
        lifted = {way: field.lift(way) for way in change.gone}
        for way in others if change.come else ():
            # It may have grown fat on the ink of the fence that it now has beside it.
            curve = field.drawn[way].curve
            if curve.depth * curve.width > 1.15 * habit.depth * habit.width:
                field.put(field.lift(way)._replace(depth=habit.depth, width=habit.width))
        for way in change.come:
            field.put(field.fitted(sought(field, way, lifted.get(way))[0], 2, _FIRM))
        for way in others if change.gone else ():
            field.put(field.fitted(sought(field, way, field.lift(way))[0], 1, _FIRM))
        moved = [*others, *change.come]
        for stiffness in (_FIRM, _LOOSE) if len(moved) > 1 else (_LOOSE,):
            for way in moved:
                field.put(field.fitted(field.lift(way), 1, stiffness))
        gain = field.gain_over(self.best) + self._cost(self.best.drawn) - self._cost(field.drawn)
        # A curve can fade until it explains nothing, and is then no fence.
        fades = any(self._is_pale(field.drawn[way].curve) for way in change.come)
        if fades and not any(map(self._is_pale, lifted.values())):
            gain = -np.inf
        return Trial(gain, change, field, {*change.gone, *moved})

    def _cost(self, fences: Collection[int]) -> float:
        ways, drawn = list(fences), self.best.drawn
        dark = [way for way in ways if not (way in drawn and self._is_pale(drawn[way].curve))]
        uses = np.bincount(self._chart.ends[dark].ravel(), minlength=len(self._marks))
        cost = _FENCE * len(ways) + _ONE_SIDE * self._chart.one_side[ways].sum()
        return float(cost + _AGAIN * (uses - 1).clip(0).sum() - _MARK * self._marks @ (uses > 0))
