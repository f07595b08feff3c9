"""Find the lines that are drawn on a page, and measure how certain each is.

The draft is refined where fences run close together or along the hedge: each alternative is
rendered, fitted to the ink and compared with the best so far.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.fence_draft import Draft, draft_fences
from rollwrite.bulls.photo.field_image import FieldGeometry, FieldImage, field_geometry
from rollwrite.bulls.photo.posts import FieldFit
from rollwrite.bulls.photo.vision.filters import Array, blur, sample_bilinear
from rollwrite.bulls.photo.vision.ink_model import (
    GAP_COST,
    PARALLEL_COSINE,
    Curve,
    InkModel,
    PenStyle,
    find_curve,
    least_gap_costs,
    runs_alongside,
)
from rollwrite.bulls.photo.vision.matching import patches
from rollwrite.bulls.photo.vision.strokes import ALONG, REACH, SAMPLES
from rollwrite.bulls.rules.model import Fence

# Refining the draft. Costs and gains are in pixels of line, as in `ink_model`.
_FENCE_COST = 14.0  # of each fence
_ALONG_SIDE_COST = 30.0  # the edge of the hedge runs there too
_REUSED_POST_COST = 4.0  # for each further fence at one post
_POST_MARK_GAIN = 10.0  # for a first fence at a marked post; a cost at an unmarked one
_MOST_GAP_COST = 18.0  # a candidate with more is ruled out
_WORTH_TRYING = -7.0  # the least estimated gain
_SMALL_GAP = 6.0  # pixels
_PALE = 0.55  # of the usual darkness: such a line may be rubbed out, or a fold
_NEXT_POST_REACH = 26.0  # pixels from a line's end, within which another post could be its own
_FIRM, _LOOSE = 300, 20  # stiffnesses: how closely a fit keeps to the pen's usual line
_ROUNDS = 8

# Describing the lines.
_CLOSE_MARGIN = 6.0  # a margin between two readings that is too small to be sure of
_HIDDEN_MARGIN = 13.0  # likewise, for a fence that would lie under another
_OFF_POSTS = 13.0  # pixels beside the candidate, further than a player misses by
_GRID_TOLERANCE = 1.0  # pixels by which a line of the grid may seem to lie off its place
_OWN_INK = 28  # pixels
_LONG_GAP = 11.0  # pixels without ink, in one piece
_KINKED_COST = 40.0  # the cost of a shape that is far from the player's `PenStyle`

# Ticks and rings that mark used posts.
_TICK_REACH = 14  # pixels
_LEAST_TICK = 5.0  # pixels of line that a mark adds to a post
_TICK_INK_REWARD = 0.35  # what a fence earns for ink that may be a mark's
_FROM_POST = np.hypot(*np.ogrid[-_TICK_REACH : _TICK_REACH + 1, -_TICK_REACH : _TICK_REACH + 1])
_ON_POST, _IN_TICK_REACH = _FROM_POST <= 9, _FROM_POST <= _TICK_REACH

# Folds in the paper.
_BEYOND_POST = np.linspace(4.5, 28, 48)  # millimetres past a post
_NEAR_SAMPLES = 22  # the first so many of those
_FOLD_COSINE = 0.997  # the cosine of the angle within which a fold keeps to the paper's edge
_FOLD_ASIDE = np.linspace(-3, 3, 25)


class Swap(NamedTuple):
    """Candidates to remove from a reading, and others to add."""

    removed: tuple[int, ...]
    added: tuple[int, ...]


class Trial(NamedTuple):
    """A swap that was tried, the model that it gives, and its gain over the best."""

    gain: float
    swap: Swap
    model: InkModel
    moved: set[int]  # the candidates whose curves it changes


class FenceRefiner:
    """A local search that swaps fences for others while that explains a field's ink better.

    A fence is given here by its index in `FieldGeometry.fences`, which is also its candidate.
    """

    def __init__(
        self, geometry: FieldGeometry, start: InkModel, inked: Sequence[int], post_marks: Array
    ) -> None:
        self.best, self._geometry, self._post_marks = start, geometry, post_marks
        self._inked = {*inked, *start.drawn}
        self._gap_costs: dict[int, float] = {}
        self._curves: dict[int, tuple[Curve, float]] = {}
        self._overlap_cache: dict[int, dict[int, float]] = {}
        self._trials: dict[Swap, Trial] = {}

    def solve(self) -> list[Trial]:
        """Improve `best`, and return the rejected trials, the closest first."""
        for fence in [fence for fence in self.best.drawn if self._needs_refit(fence)]:
            if (trial := self._try_swap(Swap((fence,), (fence,)))).gain > 0:
                self.best, self._overlap_cache = trial.model, {}
        reversals = []
        for _ in range(_ROUNDS):
            swaps = dict.fromkeys(self._swaps())
            for swap in swaps:
                if swap not in self._trials and self._estimate_gain(swap) > _WORTH_TRYING:
                    self._trials[swap] = self._try_swap(swap)
            trials = [trial for swap, trial in self._trials.items() if swap in swaps]
            trials.sort(key=lambda trial: -trial.gain)
            if not trials or trials[0].gain <= 0:
                break
            gain, (removed, added), _, moved = trials[0]
            reversals.append(Trial(-gain, Swap(added, removed), self.best.copy(), moved))
            self._accept(trials[0])
        # A swap that won narrowly is in doubt, even if its reverse is never proposed.
        drawn = set(self.best.drawn)
        trials += [
            t for t in reversals if drawn & {*t.swap.removed, *t.swap.added} == {*t.swap.removed}
        ]
        return sorted((trial for trial in trials if trial.gain <= 0), key=lambda t: -t.gain)

    def own_ink(
        self, curve: Curve, removed: Collection[int] = (), added: Sequence[Curve] = ()
    ) -> float:
        """Return the length of ink under a curve that no other, kept or `added`, runs along."""
        best = self.best
        kept = [
            each.curve
            for fence, each in best.drawn.items()
            if fence not in (curve.candidate, *removed)
        ]
        is_shared = runs_alongside(best.candidates, curve, kept, 2 * best.style.width + 1).any(0)
        if added:
            straight = [other._replace(shape=0 * other.shape) for other in added]
            is_shared |= runs_alongside(best.candidates, curve, straight, REACH - 2).any(0)
        return float(best.ink_under(curve) @ ~is_shared)

    def _is_pale(self, curve: Curve) -> bool:
        return curve.darkness < _PALE * self.best.style.darkness

    def _needs_refit(self, fence: int) -> bool:
        """Tell whether the draft may have followed the wrong ink for a stretch."""
        curve = self.best.drawn[fence].curve
        return not self._is_pale(curve) and (
            self.best.gap_length(fence) > _SMALL_GAP
            or max(self._overlaps(curve).values(), default=0) > 0.3
        )

    def _accept(self, trial: Trial) -> None:
        curves = [self.best.remove(fence) for fence in trial.moved.intersection(self.best.drawn)]
        for fence in trial.moved.intersection(trial.model.drawn):
            curves.append(trial.model.drawn[fence].curve)
            self.best.add(curves[-1])
        self._overlap_cache = {}
        # Cached results far from the swap still hold.
        known = [each.curve for each in self.best.drawn.values()]
        known += [curve for curve, _ in self._curves.values()]
        ends, stale = self._geometry.ends, set(trial.moved)
        for curve in curves:
            stale.update(fence for fence, near in self._near(curve, known) if near.any())
            stale.update(np.flatnonzero(np.isin(ends, ends[curve.candidate]).any(1)).tolist())
        self._curves = {fence: each for fence, each in self._curves.items() if fence not in stale}
        self._trials = {key: t for key, t in self._trials.items() if stale.isdisjoint(t.moved)}

    def _swaps(self) -> Iterator[Swap]:
        drawn = self.best.drawn
        for fence, each in drawn.items():
            if sum(self._overlaps(each.curve).values()) > 0.4:
                yield Swap((fence,), ())
        end_moved = {fence: set(self._with_end_moved(fence)) for fence in drawn}
        rivals = self._possible(self._inked.union(*end_moved.values()).difference(drawn))
        for fence in rivals:
            overlaps = self._overlaps(self._curves[fence][0])
            yield Swap((), (fence,))
            for other, overlap in overlaps.items():
                if overlap > 0.45 or fence in end_moved[other]:
                    yield Swap((other,), (fence,))
            if len(pieces := [other for other, overlap in overlaps.items() if overlap > 0.25]) > 1:
                yield Swap(tuple(sorted(pieces)), (fence,))
        # Two lines that cross at a slant look much like two that touch and part again.
        ends, normals = self._geometry.ends, self.best.candidates.normals
        for pair in combinations(sorted(drawn), 2):
            if abs(slant := float(normals[pair[0]] @ normals[pair[1]])) > PARALLEL_COSINE:
                (a, b), (c, d) = ends[pair[0]], ends[pair[1]][:: 1 if slant > 0 else -1]
                others = int(self._geometry.between[a, d]), int(self._geometry.between[c, b])
                if all(fence in rivals for fence in others):
                    yield Swap((pair[0], pair[1]), others)

    def _possible(self, fences: Collection[int]) -> list[int]:
        """Return the candidates that have enough ink along them."""
        if new := [fence for fence in fences if fence not in self._gap_costs]:
            costs = (
                least_gap_costs(self.best, new)
                + _ALONG_SIDE_COST / 2 * self._geometry.is_along_side[new]
            )
            self._gap_costs.update(zip(new, costs.tolist(), strict=True))
        possible = sorted(fence for fence in fences if self._gap_costs[fence] < _MOST_GAP_COST)
        self._curves.update(
            (fence, find_curve(self.best, fence)) for fence in possible if fence not in self._curves
        )
        return [fence for fence in possible if self._curves[fence][1] > -1.5 * _MOST_GAP_COST]

    def _with_end_moved(self, fence: int) -> Iterator[int]:
        """Yield the fences with one end moved to the next post, if the line could end there."""
        reach = np.inf if self.best.gap_length(fence) > 2 * _SMALL_GAP else _NEXT_POST_REACH
        geometry, normal = self._geometry, self.best.candidates.normals[fence]
        for end, other in (geometry.ends[fence], geometry.ends[fence][::-1]):
            apart = geometry.posts - geometry.posts[end]
            near = (np.hypot(*apart.T) < 1.1 * geometry.step) & (abs(apart @ normal) < reach)
            yield from (found for found in geometry.between[near, other].tolist() if found >= 0)

    def _near(self, curve: Curve, others: Sequence[Curve]) -> Iterator[tuple[int, Array]]:
        near = runs_alongside(self.best.candidates, curve, others, 2 * self.best.style.width + 2)
        return (
            (o.candidate, n)
            for o, n in zip(others, near, strict=True)
            if o.candidate != curve.candidate
        )

    def _overlaps(self, curve: Curve) -> dict[int, float]:
        """Return the share of a curve that lies on or right beside each other drawn one."""
        if curve.candidate not in self._overlap_cache:
            near = self._near(curve, [each.curve for each in self.best.drawn.values()])
            overlaps = {
                fence: int(np.count_nonzero(samples)) / len(samples) for fence, samples in near
            }
            self._overlap_cache[curve.candidate] = overlaps
        return self._overlap_cache[curve.candidate]

    def _estimate_gain(self, swap: Swap) -> float:
        """Estimate what a swap would gain, so that a hopeless one need not be tried."""
        best = self.best
        added = [self._curves[fence][0] for fence in swap.added]
        estimate = sum(self._curves[fence][1] - self._gap_costs[fence] / 2 for fence in swap.added)
        estimate += self._prior_cost(best.drawn) - self._prior_cost(
            {*best.drawn, *swap.added} - {*swap.removed}
        )
        for fence in swap.removed:
            estimate += 0.7 * best.drawn[fence].cost + GAP_COST * best.gap_length(fence)
            estimate -= self.own_ink(best.drawn[fence].curve, swap.removed, added)
        for fence in self._overlapping(swap, 0.4):
            estimate += max(best.drawn[fence].cost - 12, 0) + GAP_COST * best.gap_length(fence)
        return float(estimate)

    def _overlapping(self, swap: Swap, least: float) -> list[int]:
        curves = [self.best.drawn[fence].curve for fence in swap.removed]
        curves += [self._curves[fence][0] for fence in swap.added if fence not in swap.removed]
        near = {
            fence for c in curves for fence, overlap in self._overlaps(c).items() if overlap > least
        }
        return sorted(near.difference(swap.removed))

    def _try_swap(self, swap: Swap) -> Trial:
        model, style = self.best.copy(), self.best.style
        others = [
            fence
            for fence in self._overlapping(swap, 0.15)
            if not self._is_pale(model.drawn[fence].curve)
        ]
        removed_curves = {fence: model.remove(fence) for fence in swap.removed}
        for fence in others if swap.added else ():
            # Its fit may have absorbed the ink of the fence that is now added beside it.
            curve = model.drawn[fence].curve
            if curve.darkness * curve.width > 1.15 * style.darkness * style.width:
                model.add(model.remove(fence)._replace(darkness=style.darkness, width=style.width))
        for fence in swap.added:
            model.add(
                model.fit_curve(find_curve(model, fence, removed_curves.get(fence))[0], 2, _FIRM)
            )
        for fence in others if swap.removed else ():
            model.add(model.fit_curve(find_curve(model, fence, model.remove(fence))[0], 1, _FIRM))
        moved = [*others, *swap.added]
        for stiffness in (_FIRM, _LOOSE) if len(moved) > 1 else (_LOOSE,):
            for fence in moved:
                model.add(model.fit_curve(model.remove(fence), 1, stiffness))
        gain = (
            model.gain_over(self.best)
            + self._prior_cost(self.best.drawn)
            - self._prior_cost(model.drawn)
        )
        # A curve can fade until it explains nothing, and is then no fence.
        fades = any(self._is_pale(model.drawn[fence].curve) for fence in swap.added)
        if fades and not any(map(self._is_pale, removed_curves.values())):
            gain = -np.inf
        return Trial(gain, swap, model, {*swap.removed, *moved})

    def _prior_cost(self, fences: Collection[int]) -> float:
        """Return the cost of a set of fences apart from their ink: their number and posts."""
        listed, drawn = list(fences), self.best.drawn
        dark = [
            fence for fence in listed if not (fence in drawn and self._is_pale(drawn[fence].curve))
        ]
        uses = np.bincount(self._geometry.ends[dark].ravel(), minlength=len(self._post_marks))
        cost = (
            _FENCE_COST * len(listed)
            + _ALONG_SIDE_COST * self._geometry.is_along_side[listed].sum()
        )
        return float(
            cost
            + _REUSED_POST_COST * (uses - 1).clip(0).sum()
            - _POST_MARK_GAIN * self._post_marks @ (uses > 0)
        )


class Pen(NamedTuple):
    """The usual line of the player's pen."""

    darkness: float
    width: float  # the sigma of its line, in pixels


USUAL_PEN = Pen(0.25, 1.5)  # for a page with too few fences to measure


class Line(NamedTuple):
    """A line that may be a fence, with the measurements that decide it."""

    fence: Fence
    darkness: float
    width: float
    ends: Array  # of the straight line through its middle, in pixels of the field's image
    margin: float  # by how much it is better to count it than not; negative if it is not
    on_grid: bool = False  # it lies on the grid as exactly as a printed line
    aside: float = 0  # the pixels by which its middle runs beside the candidate
    rivals: tuple[Fence, ...] = ()  # other fences that would explain the same ink
    partners: tuple[Fence, ...] = ()  # the fences that the rivals would also replace
    may_be_unfinished: bool = False

    @property
    def is_off_posts(self) -> bool:
        """Tell whether it runs beside its posts rather than between them."""
        return self.aside > _OFF_POSTS


class Lines(NamedTuple):
    """The lines of one field."""

    drawn: list[Line]
    broken: list[Line]  # they have ink of their own, but not from post to post
    ink: Array  # of the drawn lines alone
    cover: Array  # from 0 to 1: how much they hide


def find_lines(images: Sequence[FieldImage]) -> list[Lines]:
    """Find the lines in each field of a page: draft them, learn the pen's style, and refine."""
    drafts = [*map(draft_fences, images)]
    models = [*map(_fit_draft, images, drafts)]
    _learn_pen_style(models)
    refiners = [
        FenceRefiner(image.geometry, model, each.inked, marks)
        for image, model, each, marks in zip(
            images, models, drafts, _used_post_marks(images, models), strict=True
        )
    ]
    return [*map(_refined_lines, images, drafts, refiners)]


def _fit_draft(image: FieldImage, draft: Draft) -> InkModel:
    curves = draft.chosen
    sizes = np.median([(c.darkness, c.width) for c in curves] or [USUAL_PEN], 0).tolist()
    model = InkModel(
        image.geometry.candidates, image.ink, ~image.hidden, image.noise, PenStyle(*sizes)
    )
    for curve in curves:
        model.add(curve)
    for curve in curves:
        rounds = 1 if curve.darkness > 0.7 * model.style.darkness else 3
        model.add(model.fit_curve(model.remove(curve.candidate), rounds))
    return model


def _learn_pen_style(models: Sequence[InkModel]) -> None:
    lines = [(each.curve, model.candidates) for model in models for each in model.drawn.values()]
    if not lines:
        return
    least = _PALE * np.quantile([curve.darkness for curve, _ in lines], 0.6)
    style = PenStyle.estimate(
        *zip(*(line for line in lines if line[0].darkness >= least), strict=True)
    )
    for model in models:
        # One field may be nearer the lens than another, or drawn with another pen.
        sizes = [d.curve[2:] for d in model.drawn.values() if d.curve.darkness >= least]
        darkness, width = np.median([*sizes, *[style[:2]] * 3], 0).tolist()
        model.set_style(style._replace(darkness=darkness, width=width))


def _refined_lines(image: FieldImage, draft: Draft, refiner: FenceRefiner) -> Lines:
    others = refiner.solve()
    model, fences, shape = refiner.best, image.geometry.fences, image.ink.shape
    drawn, cover = [], np.zeros(model.ink.size, np.float32)
    for candidate, each in model.drawn.items():
        line = _describe_line(image, each.curve, refiner.own_ink(each.curve) + 0.1)
        if other := next((trial for trial in others if candidate in trial.swap.removed), None):
            line = _with_alternative(line, candidate, other, fences)
        drawn.append(line._replace(may_be_unfinished=_may_be_unfinished(model, each.curve)))
        cover[each.pixels] = np.maximum(cover[each.pixels], each.ink / each.curve.darkness)
    ink = model.predicted_ink().reshape(shape)
    unsure = [
        (trial.model.drawn[trial.swap.added[0]].curve, trial.gain)
        for trial in others
        if not trial.swap.removed and trial.gain > -_HIDDEN_MARGIN
    ]
    unsure += [each for each in draft.broken if refiner.own_ink(each[0]) > _OWN_INK]
    broken = {
        c.candidate: _describe_line(image, c, margin)
        for c, margin in unsure[::-1]
        if c.candidate not in model.drawn
    }
    return Lines(drawn, list(broken.values()), ink, cover.reshape(shape))


def _may_be_unfinished(model: InkModel, curve: Curve) -> bool:
    """Tell whether a line stops short, ends beside a post, or turns into another fence."""
    return bool(
        model.longest_gap(curve.candidate) >= _LONG_GAP
        or abs(curve.shape[:2]).max() > _OFF_POSTS
        or model.style.shape_costs(curve.shape, model.candidates.lengths[curve.candidate])
        > _KINKED_COST
    )


def _with_alternative(line: Line, candidate: int, other: Trial, fences: Sequence[Fence]) -> Line:
    removed, added = other.swap
    if not added:
        return line._replace(margin=min(line.margin, 0.1 - other.gain))
    if other.gain < -_CLOSE_MARGIN or candidate != removed[0]:
        return line
    rivals, partners = (tuple(fences[i] for i in candidates) for candidates in (added, removed[1:]))
    return line._replace(rivals=rivals, partners=partners)


def _describe_line(image: FieldImage, curve: Curve, margin: float) -> Line:
    candidates, offsets = image.geometry.candidates, curve.offsets()
    # The fit pulls a fold's ends to the posts, so only its middle tells where it runs.
    first, second = np.median(offsets[SAMPLES // 6 : -SAMPLES // 6].reshape(2, -1), 1)
    straight = (first + second) / 2 + 3 * (second - first) * (ALONG - 0.5)
    x, y = candidates.points(np.array([curve.candidate]), straight[None, :, None])
    ends = np.array([x[0, [0, -1], 0], y[0, [0, -1], 0]]).T
    is_square = abs(candidates.normals[curve.candidate]).max() > 0.9999
    on_grid = bool(is_square and np.quantile(abs(offsets), 0.8) < _GRID_TOLERANCE)
    aside = float(abs(first + second) / 2)
    fence = image.geometry.fences[curve.candidate]
    # Part of a line that runs close beside the grid was subtracted with it.
    lost = 0.6 * image.grid_ink * float((abs(offsets) < 3.5).mean()) * (is_square and not on_grid)
    return Line(fence, curve.darkness + lost, curve.width, ends, margin, on_grid, aside)


def _used_post_marks(images: Sequence[FieldImage], models: Sequence[InkModel]) -> list[Array]:
    """Score each post from -1 if it lacks the player's tick or ring to 1 if it has it.

    All are 0 if the player does not mark used posts. Lowers the models' reward for the marks' ink.
    """
    lengths, used = zip(*map(_ink_at_posts, images, models), strict=True)
    everywhere, is_used = np.concatenate(lengths), np.concatenate(used)
    if min(is_used.sum(), (~is_used).sum()) < 4:
        return [np.zeros(len(each)) for each in lengths]
    marked = np.quantile(everywhere[is_used], 0.4, 0)
    bare = np.quantile(abs(everywhere[~is_used]), 0.7, 0)
    spreads = np.quantile(abs(everywhere[is_used] - marked), 0.5, 0)
    measure = int((marked / (bare + spreads + 1)).argmax())
    if marked[measure] < max(_LEAST_TICK, 3 * bare[measure]):
        return [np.zeros(len(each)) for each in lengths]
    marks = [np.clip((each[:, measure] / marked[measure] - 0.35) / 0.3, -1, 1) for each in lengths]
    for image, model, each in zip(images, models, marks, strict=True):
        model.reward[_pixels_round_posts(image)[each > 0][:, _IN_TICK_REACH]] *= _TICK_INK_REWARD
    return marks


def _pixels_round_posts(image: FieldImage) -> Array:
    return patches(
        np.arange(image.ink.size).reshape(image.ink.shape), image.geometry.posts, _TICK_REACH
    )


def _ink_at_posts(image: FieldImage, model: InkModel) -> tuple[Array, Array]:
    """Measure the extra ink at each post in two ways, and tell whether a fence ends there."""
    at, style = _pixels_round_posts(image), model.style
    is_used = np.zeros(len(at), bool)
    strong = [
        fence for fence, each in model.drawn.items() if each.curve.darkness > style.darkness / 2
    ]
    is_used[image.geometry.ends[strong]] = True
    residual, is_shown = model.residual(at) / style.darkness, ~image.hidden.ravel()[at]
    beside = ((residual - 0.2).clip(0, 1) * is_shown * _IN_TICK_REACH).sum((1, 2)) / 1.8
    # A tight ring lies on the post itself, and shows only in how much ink there is.
    whole = (residual * (is_shown | _ON_POST) * _IN_TICK_REACH).sum((1, 2)) / 2.5
    lengths = np.column_stack([beside, whole]) / style.width
    return lengths - (np.median(lengths[~is_used], 0) if not is_used.all() else 0), is_used


def fold_evidence(picture: Array, fit: FieldFit, line: Line) -> tuple[float, float]:
    """Measure whether a line goes on beyond the hedge, as a fold does and a fence does not.

    Returns its darkness beyond both ends, and beyond one, as shares of its own. A line that runs
    beside its posts gets at least 0.5 for both ends, whatever lies beyond them.
    """
    start, end = field_geometry(fit.grid, fit.step).window.millimetres(line.ends)
    along = (end - start) / np.hypot(*(end - start))
    if abs(along).max() < 0.97:  # paper is folded edge to edge
        return 0, 0
    aside = _FOLD_ASIDE[:, None] * along[::-1] * (1, -1)
    strips = np.array([start - _BEYOND_POST[:, None] * along, end + _BEYOND_POST[:, None] * along])
    seen = blur(
        sample_bilinear(picture, *np.moveaxis(fit.warp(strips[:, :, None] + aside), 3, 0)), 0.7
    )
    flanks = np.sqrt(seen[..., :-10] * seen[..., 10:]).clip(1)
    darknesses = 1 - seen[..., 5:-5] / flanks
    near, far = (
        np.quantile(part, 0.35, 1).max(1) for part in (darknesses[:, :_NEAR_SAMPLES], darknesses)
    )
    # The paper may end soon after one post, so there the near samples are enough.
    fainter, darker = float(np.maximum(near, far).min()), float(far.max())
    one = darker * (darker > 0.03) / line.darkness
    both = fainter * (fainter > 0.02 and one > 0.55) / line.darkness
    # Few folds are so slanted, and print may lie in line by chance.
    if abs(along).max() < _FOLD_COSINE:
        return both / 2, 0
    return max(both, 0.5 * line.is_off_posts), one
