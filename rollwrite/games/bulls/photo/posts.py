"""Fitting a field to the picture exactly, by its posts and their numbers."""

from collections.abc import Collection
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
    post_print,
)
from rollwrite.games.bulls.rules.geometry import Grid, grid_of
from rollwrite.games.bulls.rules.model import SIDES, Size
from rollwrite.games.bulls.sheet.geometry import Meadow
from rollwrite.vision.filters import Array, sample
from rollwrite.vision.matching import correlations, patches, peaks
from rollwrite.vision.warp import Warp, moving, spread, straighten

FAR = 12  # half a step
_PASSES = 6
_PIECE = 7
_FOUND = 0.36  # the likeness at which a post counts as found
_LEAST_NUMBERS = 0.4
_CLEAR_NUMBERS = 0.55
_STRIDE = 0.7  # grid steps between the guesses of a search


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
        return self.warp(post_print(self.grid, self.step).posts)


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
    if likeness < _LEAST_NUMBERS:
        return None
    return fit_field(picture, grids[best], USUAL_STEP, warps[best], missing, 5)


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
    """From a guess that may be off by `reach` pixels of the print, where a step is 24.

    Bent paper can put the far side further off than that, so what is found leads on to the rest.
    """
    printed = post_print(grid, step)
    window, paper = printed.window, printed.window.millimetres(printed.middles)
    is_printed = np.array([str(post) not in missing for post in grid.posts])
    apart = np.hypot(*(paper - paper[:, None]).T) / step
    # Neighbours lie off in much the same way, which carries a post that is ringed or ticked.
    shares = np.exp(-1.8 * apart) * is_printed + 1e-9
    shares /= shares.sum(1, keepdims=True)
    most_found = 0
    for _ in range(_PASSES):
        seen = logarithm(straighten(picture, warp, window))
        areas = patches(seen, printed.middles, _PIECE + reach)
        likenesses = correlations(areas, printed.sought).max(0)
        moves, scores = peaks(np.tensordot(shares, likenesses, 1))
        numbers = correlations(patches(seen, printed.number_middles + moves, 5), printed.numbers)
        own, *others = numbers.max((2, 3))
        # One post is like the next, so only its number shows that it is the right one.
        found = is_printed & (scores > _FOUND) & (shares @ (own - np.maximum(*others)) > -0.04)
        found &= abs(moves).max(1) < reach
        if found.sum() < 4:
            return None
        shifts, trusted = spread(paper[found], moves[found] / window.scale, paper, 3.5 * step)
        found[found] = trusted
        warp = Warp.through(paper, warp(paper + shifts), 3.5 * step, 0.003)
        is_whole, is_settled = (
            found.sum() >= 0.9 * is_printed.sum(),
            abs(moves[found]).max(initial=0) < 2.5,
        )
        if is_settled and (is_whole or (reach == FAR and found.sum() <= most_found)):
            break
        reach, most_found = 3 if is_whole else FAR, max(most_found, int(found.sum()))
    # Between two posts that were found the paper is known, but not past a long gap.
    loneliest = apart[is_printed][:, found].min(1, initial=99).max()
    sides = np.array([post.side for post in grid.posts])
    by_side = [is_printed & (sides == side) for side in SIDES]
    tallies = np.array([(own[on].mean(), scores[on].mean()) for on in by_side if on.any()])
    if (tallies < (0.54, 0.64) * tallies.max(0)).all(1).any():
        return None
    likeness = float(own[is_printed].mean())
    if found.sum() < 0.6 * is_printed.sum() or loneliest > 2.6 or likeness < _LEAST_NUMBERS:
        return None
    # By the posts that are least drawn on.
    clean = np.argsort(-own * found)[:6]
    near = patches(seen, printed.middles[clean] + moves[clean], _PIECE + 1)
    fits = correlations(near, printed.pairs[:, clean]).max((2, 3)).mean(1)
    weights = np.exp((fits - fits.max()) * 150)
    blur = float(weights @ BLURS / weights.sum()) / window.scale / step
    return FieldFit(grid, step, warp, found, likeness, blur)


def search_field(
    picture: Array, grid: Grid, step: float, warp: Warp, missing: Collection[str], steps: float
) -> FieldFit | None:
    """From a guess that may be off by this many grid steps. So many tries ask for a clearer fit."""
    moves = _STRIDE * np.mgrid[-3:4, -3:4].reshape(2, -1).T
    lengths = np.hypot(*moves.T)
    for move in moves[np.argsort(lengths, kind="stable")[: (lengths <= steps).sum()]]:
        moved = Warp(warp.matrix @ moving(move * step))
        fit = fit_field(picture, grid, step, moved, missing, FAR)
        if fit and fit.likeness > _CLEAR_NUMBERS:
            return fit
    return None


def _number_likeness(picture: Array, grid: Grid, warp: Warp) -> tuple[float, list[str]]:
    """With the posts that seem to be missing. It needs no print, which is slow to draw."""
    _, behind = places_of(Meadow(grid, USUAL_STEP))
    square = np.stack(np.meshgrid(*[np.arange(-7, 8) * USUAL_STEP / STEP_PIXELS] * 2), -1)
    areas = logarithm(sample(picture, *np.moveaxis(warp(behind[:, None, None] + square), 3, 0)))
    contrast = areas[:, 4:-4, 4:-4].std((1, 2))
    is_there = contrast >= 0.3 * np.quantile(contrast, 0.7)
    likeness = correlations(areas, number_prints(grid)).max((1, 2))[is_there].mean()
    return float(likeness), [str(grid.posts[index]) for index in np.nonzero(~is_there)[0]]
