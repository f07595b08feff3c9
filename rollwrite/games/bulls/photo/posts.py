"""Fitting a field to the picture exactly, by its posts and their numbers."""

from collections.abc import Collection
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.outlines import Outline
from rollwrite.games.bulls.photo.prints import (
    BLURS,
    STEP_PIXELS,
    USUAL_STEP,
    logarithm,
    number_prints,
    places_of,
    post_places,
    post_print,
)
from rollwrite.games.bulls.photo.seeking import better_guesses
from rollwrite.games.bulls.photo.signs import sign_likenesses
from rollwrite.games.bulls.rules.geometry import Grid, grid_of
from rollwrite.games.bulls.rules.model import SIDES, Size
from rollwrite.games.bulls.sheet.geometry import Meadow
from rollwrite.vision.filters import Array, bare_paper, sample
from rollwrite.vision.matching import correlations, patches, peaks
from rollwrite.vision.warp import Warp, moving, spread, straighten

FAR = 12  # half a step
_PASSES = 6
_PIECE = 7
_FOUND = 0.36  # the likeness at which a post counts as found
_HIDDEN_NUMBERS = 0.32
LEAST_NUMBERS = 0.4
_CLEAR_NUMBERS = 0.55
_CLEAR = 0.75  # the likeness of one sign or number
_SHARP = 0.06  # a blur, in grid steps, that needs no second measure
# Folded paper seen at a slant strays from flat by up to 0.2. A fit that has slipped strays more.
_USUAL_STRAIN, _MOST_STRAIN = 0.14, 0.24
_TURNS = [np.linalg.matrix_power([[0, -1, 0], [1, 0, 0], [0, 0, 1]], n) for n in range(4)]


class FieldFit(NamedTuple):
    grid: Grid
    step: float
    warp: Warp  # from the corner of its hedge
    found: Array  # whether each post was
    likeness: float  # of the numbers
    blur: float  # in grid steps

    @property
    def posts(self) -> Array:
        """In the picture."""
        return self.warp(post_places(self.grid, self.step))


def fit_outline(picture: Array, outline: Outline) -> FieldFit | None:
    """The field the right way up, which only its numbers tell; or None if this is no field."""
    turns = [outline]
    for _ in range(3):
        turns.append(turns[-1].turned())
    grids = [grid_of(Size(turn.rows, turn.columns), turn.gap) for turn in turns]
    hedge = Meadow(grids[0], USUAL_STEP).hedge / USUAL_STEP
    to_steps = moving((-hedge, -hedge), 1 / USUAL_STEP)
    warps = [Warp(turn.matrix @ to_steps) for turn in turns]
    if not _is_plausible(picture, grids[0], warps[0]):
        return None
    scores = [_number_likeness(picture, *turn) for turn in zip(grids, warps, strict=True)]
    best = int(np.argmax([likeness for likeness, _ in scores]))
    likeness, missing = scores[best]
    if likeness < LEAST_NUMBERS:
        return None
    return fit_field(picture, grids[best], USUAL_STEP, warps[best], missing, 5)


def search_round(picture: Array, outline: Outline, grid: Grid) -> FieldFit | None:
    """A field of this grid, where the outline has only its scale and the run of its sides right."""
    meadow = Meadow(grid, USUAL_STEP)
    middle = np.array([meadow.width, meadow.height]) / 2
    centred = outline.matrix @ moving(outline.span / 2, 1 / USUAL_STEP)
    if not _is_plausible(picture, grid, Warp(centred @ moving(-middle))):
        return None
    is_square = grid.size[0] == grid.size[1]
    for turn in _TURNS[: 1 if is_square else 2]:
        start = Warp(centred @ turn @ moving(-middle))
        for guess in islice(better_guesses(picture, grid, USUAL_STEP, start, 3), 1):
            turns = _TURNS[:: 1 if is_square else 2]
            warps = (Warp(guess.matrix @ moving(middle) @ t @ moving(-middle)) for t in turns)
            fits = (fit_warily(picture, grid, USUAL_STEP, warp, ()) for warp in warps)
            if fit := max(filter(None, fits), key=lambda each: each.likeness, default=None):
                return fit
    return None


def _is_plausible(picture: Array, grid: Grid, warp: Warp) -> bool:
    meadow = Meadow(grid, USUAL_STEP)
    corners = warp(np.array([meadow.at(corner) for corner in grid.corners]))
    if not ((corners > -0.2 * max(picture.shape)) & (corners < 1.2 * max(picture.shape))).all():
        return False
    most, fewest = warp.scales(np.array([meadow.width, meadow.height]) / 2)
    return fewest > 0.4 * most


def fit_field(
    picture: Array, grid: Grid, step: float, warp: Warp, missing: Collection[str], reach: int
) -> FieldFit | None:
    """From a guess that may be off by `reach` pixels of the print, where a step is 24."""
    trial = _tried(picture, grid, step, warp, missing, reach, False)
    if not trial or not trial.is_like_a_field():
        return None
    if not trial.is_plain():  # a part may have slipped onto fences, rings or the next posts
        return search_field(picture, grid, step, Warp(trial.warp.matrix), missing, 1)
    if trial.likeness < _CLEAR_NUMBERS:  # bold rings draw the fit to themselves
        return fit_warily(picture, grid, step, trial.warp, missing) or trial.fit()
    return trial.fit()


def search_field(
    picture: Array, grid: Grid, step: float, warp: Warp, missing: Collection[str], steps: int
) -> FieldFit | None:
    """From a flat guess that may be off by this many grid steps, and somewhat out of shape."""
    for guess in better_guesses(picture, grid, step, warp, steps):
        if fit := fit_warily(picture, grid, step, guess, missing):
            return fit
    return None


def fit_warily(
    picture: Array, grid: Grid, step: float, warp: Warp, missing: Collection[str]
) -> FieldFit | None:
    """From a guess that is right to a quarter of a step, however boldly the field is drawn on."""
    trial = _tried(picture, grid, step, warp, missing, 7, True)
    return trial.fit() if trial and trial.is_sound() else None


class _Trial(NamedTuple):
    """A warp, and what the last look at each post showed."""

    grid: Grid
    step: float
    warp: Warp
    seen: Array
    moves: Array
    is_printed: Array
    found: Array
    scores: Array  # the likeness of each post with its number
    own: Array  # and of the number alone
    is_settled: bool

    @property
    def likeness(self) -> float:
        return float(self.own[self.is_printed].mean())

    @property
    def share(self) -> float:
        return float(self.found.sum() / self.is_printed.sum())

    def signs(self) -> Array:
        return sign_likenesses(self.seen, self.grid, self.step, self.moves)

    def strain(self) -> float:
        """The most that a post strays from flat paper: in steps, or for each step to another."""
        bends = self.warp.bends(post_places(self.grid, self.step)) / self.step
        unlike = np.hypot(*(bends - bends[:, None]).T) / np.maximum(_apart(self.grid), 1)
        return float(max(unlike.max(), np.hypot(*bends.T).max()))

    def is_like_a_field(self) -> bool:
        return self.share >= 0.6 and self.likeness > LEAST_NUMBERS and not self._weak_sides().any()

    def is_plain(self) -> bool:
        return self.is_settled and self.share >= 0.9 and self.strain() < _USUAL_STRAIN

    def is_sound(self) -> bool:
        # Between two posts that were found the paper is known, but not past a long gap.
        loneliest = _apart(self.grid)[self.is_printed][:, self.found].min(1, initial=99).max()
        if self.share < 0.6 or loneliest > 2.6 or self.strain() > _MOST_STRAIN:
            return False
        if self._vouched_sides().all():
            return True
        # Broad rings on a small grid hide both, and then the posts must make an even frame.
        is_even = self.share > 0.77 and self.strain() < _USUAL_STRAIN
        return is_even and self.likeness > _HIDDEN_NUMBERS and not self._weak_sides().any()

    def _vouched_sides(self) -> Array:
        """Those with a clear sign, or two clear numbers."""
        is_clear = self.found & (self.own > _CLEAR)
        numbers = np.bincount(_sides(self.grid), is_clear, 4)
        vouched: Array = (numbers >= 2) | (self.signs().max(0) > _CLEAR)
        return vouched

    def _weak_sides(self) -> Array:
        """Those far less like the print than the best: covered, or not where the field ends."""
        on = (_sides(self.grid) == np.arange(4)[:, None]) & self.is_printed
        tallies = on @ np.stack([self.own, self.scores], 1) / np.maximum(on.sum(1), 1)[:, None]
        weak: Array = (tallies < (0.54, 0.64) * tallies.max(0)).all(1) & on.any(1)
        return weak

    def fit(self) -> FieldFit:
        printed = post_print(self.grid, self.step)
        clean = np.argsort(-self.own * self.found)[:6]  # the posts that are least drawn on
        near = patches(self.seen, printed.middles[clean] + self.moves[clean], _PIECE + 1)
        blur = _blur(correlations(near, printed.pairs[:, clean]).max((2, 3)))
        if blur > _SHARP:  # a post with a ring on it looks like a blurred one
            blur = min(blur, _blur(self.signs()))
        return FieldFit(self.grid, self.step, self.warp, self.found, self.likeness, blur)


def _blur(likenesses: Array) -> float:
    """In grid steps, from how like some pieces of print are at each of `BLURS`."""
    means = likenesses.mean(1)
    weights = np.exp((means - means.max()) * 150)
    return float(weights @ BLURS / weights.sum()) / STEP_PIXELS


@cache
def _sides(grid: Grid) -> Array:
    return np.array([SIDES.index(post.side) for post in grid.posts])


@cache
def _apart(grid: Grid) -> Array:
    """The grid steps between each two posts."""
    posts, numbers = places_of(Meadow(grid, USUAL_STEP))
    middles = (posts + numbers) / 2
    apart: Array = np.hypot(*(middles - middles[:, None]).T) / USUAL_STEP
    return apart


def _tried(
    picture: Array,
    grid: Grid,
    step: float,
    warp: Warp,
    missing: Collection[str],
    reach: int,
    is_wary: bool,
) -> _Trial | None:
    """Bent paper can put the far side beyond `reach`, so what is found leads on to the rest."""
    printed = post_print(grid, step)
    window, paper = printed.window, printed.window.millimetres(printed.middles)
    is_printed = np.array([str(post) not in missing for post in grid.posts])
    # Neighbours lie off in much the same way, which carries a post that is ringed or ticked.
    shares = np.exp(-(1.2 if is_wary else 1.8) * _apart(grid)) * is_printed + 1e-9
    shares /= shares.sum(1, keepdims=True)
    most_found, far, slack = 0, *((reach, 0.08) if is_wary else (FAR, 0.015))
    for _ in range(_PASSES):
        flat = straighten(picture, warp, window)
        seen = logarithm(_paled(flat) if is_wary else flat)
        areas = patches(seen, printed.middles, _PIECE + reach)
        likenesses = correlations(areas, printed.sought).max(0)
        moves, scores = peaks(np.tensordot(shares, likenesses, 1))
        numbers = correlations(patches(seen, printed.number_middles + moves, 5), printed.numbers)
        own, *others = numbers.max((2, 3))
        # One post is like the next, so only a number or a sign shows that it is the right one.
        is_right = shares @ (own - np.maximum(*others)) > -0.04
        if is_wary and not is_right.all():
            is_right |= sign_likenesses(seen, grid, step, moves).max(0)[_sides(grid)] > _CLEAR
        found = is_printed & is_right & (scores > _FOUND) & (abs(moves).max(1) < reach)
        if found.sum() < 4:
            return None
        shifts, trusted = spread(
            paper[found], moves[found] / window.scale, paper, 3.5 * step, slack
        )
        found[found] = trusted
        warp = Warp.through(paper, warp(paper + shifts), 3.5 * step, 0.003)
        is_whole = found.sum() >= 0.9 * is_printed.sum()
        is_settled = bool(abs(moves[found]).max(initial=0) < 2.5)
        if is_settled and (is_whole or (reach == far and found.sum() <= most_found)):
            break
        reach, most_found = 3 if is_whole else far, max(most_found, int(found.sum()))
    return _Trial(grid, step, warp, seen, moves, is_printed, found, scores, own, is_settled)


def _paled(picture: Array) -> Array:
    """With the boldest ink made paler, so that it does not outweigh the print."""
    paper = bare_paper(picture, 8)
    lightest = 1 - 0.6 * np.quantile(1 - picture / np.maximum(paper, 1), 0.99)
    paled: Array = np.maximum(picture, np.float32(lightest) * paper)
    return paled


def _number_likeness(picture: Array, grid: Grid, warp: Warp) -> tuple[float, list[str]]:
    """With the posts that seem to be missing. It needs no print, which is slow to draw."""
    _, behind = places_of(Meadow(grid, USUAL_STEP))
    square = np.stack(np.meshgrid(*[np.arange(-7, 8) * USUAL_STEP / STEP_PIXELS] * 2), -1)
    areas = logarithm(sample(picture, *np.moveaxis(warp(behind[:, None, None] + square), 3, 0)))
    contrast = areas[:, 4:-4, 4:-4].std((1, 2))
    is_there = contrast >= 0.3 * np.quantile(contrast, 0.7)
    likeness = correlations(areas, number_prints(grid)).max((1, 2))[is_there].mean()
    return float(likeness), [str(grid.posts[index]) for index in np.nonzero(~is_there)[0]]
