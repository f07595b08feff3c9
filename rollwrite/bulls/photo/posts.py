"""Fit a field's warp to the picture exactly, by its posts and their numbers."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.outlines import Outline
from rollwrite.bulls.photo.templates import (
    BLURS,
    STEP_PIXELS,
    USUAL_STEP,
    blank_field,
    log_brightness,
    number_templates,
    post_and_number_points,
    post_points,
    post_templates,
    sign_correlations,
)
from rollwrite.bulls.photo.vision.filters import Array, blur, paper_background, sample_bilinear
from rollwrite.bulls.photo.vision.matching import match_template, patches, subpixel_peaks
from rollwrite.bulls.photo.vision.raster import paint
from rollwrite.bulls.photo.vision.warp import (
    Warp,
    Window,
    interpolate_shifts,
    straighten,
    translation,
)
from rollwrite.bulls.rules.geometry import Grid, grid_of
from rollwrite.bulls.rules.model import SIDES, Size
from rollwrite.bulls.sheet.geometry import Meadow
from rollwrite.page.shapes import Box, Circle, Style

_TEMPLATE_REACH = 7  # pixels of the templates

# The coarse search for a whole field.
_COARSE_STEP = 6  # pixels to a grid step
_DETAIL = 1.3  # pixels: a detail as small as a post, which the edge of the paper is not
_DISTORTIONS = np.array(
    [
        [[wide, slant], [slope, tall]]
        for wide, tall in product(tuning.COARSE_SCALES, repeat=2)
        for slant, slope in product(tuning.COARSE_SLANTS, repeat=2)
    ]
)


class FieldFit(NamedTuple):
    """A field located in the picture."""

    grid: Grid
    step: float
    warp: Warp  # from millimetres, measured from the corner of its hedge
    found: Array  # whether each post was found
    correlation: float  # of the posts' numbers with their templates
    blur: float  # in grid steps
    posts: Array  # the pixel of each in the picture

    @property
    def box(self) -> Box:
        """The field with its hedge, in the warp's millimetres."""
        meadow = Meadow(self.grid, self.step)
        return Box(0, 0, meadow.width, meadow.height)

    @property
    def corners(self) -> Array:
        """The pixel of each corner of its hedge."""
        return self.warp(np.array(self.box.corners))

    @property
    def step_pixels(self) -> float:
        """A step's length in the picture, in the direction in which it is shortest."""
        return self.warp.scales(post_points(self.grid, self.step).mean(0))[1] * self.step


def fit_outline(picture: Array, outline: Outline) -> FieldFit | None:
    """Fit a field to an outline, turned and mirrored as its numbers say. None if it is no field."""
    hedge = Meadow(grid_of(Size(outline.rows, outline.columns), outline.gap), USUAL_STEP).hedge
    to_steps = translation((-hedge / USUAL_STEP,) * 2, 1 / USUAL_STEP)
    guesses: list[tuple[float, list[str], Grid, Warp]] = []
    for turn in outline.turns():
        grid, warp = (
            grid_of(Size(turn.rows, turn.columns), turn.gap),
            Warp(turn.homography @ to_steps),
        )
        if not guesses and not _is_plausible_warp(picture, grid, warp):
            return None
        guesses.append((*_number_correlation(picture, grid, warp), grid, warp))
    # A number is hardly more than a blob, so a mirror may be told only once the fit is exact.
    hands = [max(hand, key=lambda guess: guess[0]) for hand in (guesses[:4], guesses[4:])]
    least = max(tuning.OUTLINE_NUMBERS, max(hand[0] for hand in hands) - tuning.MIRROR_RIVAL)
    fits = [
        fit_field(picture, grid, USUAL_STEP, warp, missing, 5)
        for correlation, missing, grid, warp in hands
        if correlation > least
    ]
    return max(filter(None, fits), key=lambda fit: fit.correlation, default=None)


def _is_plausible_warp(picture: Array, grid: Grid, warp: Warp) -> bool:
    meadow = Meadow(grid, USUAL_STEP)
    corners = warp(np.array([meadow.at(corner) for corner in grid.corners]))
    if not ((corners > -0.2 * max(picture.shape)) & (corners < 1.2 * max(picture.shape))).all():
        return False
    most, fewest = warp.scales(np.array([meadow.width, meadow.height]) / 2)
    return fewest > tuning.FLATTEST_VIEW * most


def fit_field(
    picture: Array,
    grid: Grid,
    step: float,
    warp: Warp,
    missing: Collection[str],
    reach: int,
    steps: int = 0,
) -> FieldFit | None:
    """Fit a field from a guess that may be off by `reach` pixels, at `STEP_PIXELS` to a step.

    If that fails, search for it within `steps`.
    """
    matches = _match_posts(picture, grid, step, warp, missing, reach, False)
    if not matches or not matches.is_plausible():
        return search_field(picture, grid, step, warp, missing, steps) if steps else None
    if matches.is_clean():
        if matches.correlation >= tuning.CLEAR_NUMBERS:
            return matches.fit()
        # Bold rings pull the fit towards themselves.
        return fit_field_robustly(picture, grid, step, matches.warp, missing) or matches.fit()
    flat = Warp(matches.warp.homography)  # a part may have slipped onto fences, rings or next posts
    better = (
        search_field(picture, grid, step, flat, missing, steps)
        if steps
        else fit_field_robustly(picture, grid, step, flat, missing)
    )
    return better or (matches.fit() if matches.is_sure() else None)


def search_field(
    picture: Array, grid: Grid, step: float, warp: Warp, missing: Collection[str], steps: int
) -> FieldFit | None:
    """Fit a field from a flat guess that may be `steps` grid steps off, and out of shape."""
    for guess in _coarse_search(picture, grid, step, warp, steps):
        if fit := fit_field_robustly(picture, grid, step, guess, missing):
            return fit
    return None


def fit_field_robustly(
    picture: Array, grid: Grid, step: float, warp: Warp, missing: Collection[str]
) -> FieldFit | None:
    """Fit a boldly marked field, from a guess that is right to a quarter of a step."""
    matches = _match_posts(picture, grid, step, warp, missing, tuning.MIDDLE_REACH, True)
    return matches.fit() if matches and matches.is_reliable() else None


class _PostMatches(NamedTuple):
    """A warp, and the result of the last pass of matching each post."""

    grid: Grid
    step: float
    warp: Warp
    seen: Array
    moves: Array
    is_printed: Array
    found: Array
    scores: Array  # the correlation of each post together with its number
    number_scores: Array  # and of the number alone
    has_converged: bool

    @property
    def correlation(self) -> float:
        return float(self.number_scores[self.is_printed].mean())

    @property
    def found_share(self) -> float:
        return float(self.found.sum() / self.is_printed.sum())

    def signs(self) -> Array:
        return sign_correlations(self.seen, self.grid, self.step, self.moves)

    def strain(self) -> float:
        """Return how far the paper is from flat: the largest displacement in steps, or slope."""
        shifts = self.warp.displacements(post_points(self.grid, self.step)) / self.step
        differences = np.hypot(*(shifts - shifts[:, None]).T) / np.maximum(
            _post_distances(self.grid), 1
        )
        return float(max(differences.max(), np.hypot(*shifts.T).max()))

    def is_plausible(self) -> bool:
        return (
            self.found_share >= tuning.LEAST_POSTS
            and self.correlation > tuning.LEAST_NUMBERS
            and not self._weak_sides().any()
        )

    def is_clean(self) -> bool:
        return (
            self.has_converged
            and self.found_share >= tuning.ALL_POSTS
            and self.strain() < tuning.USUAL_STRAIN
        )

    def is_sure(self) -> bool:
        """Tell whether the print of every side shows that the fit is right, if not clean."""
        return self.is_reliable() and bool(self._confirmed_sides().all())

    def is_reliable(self) -> bool:
        # Between two posts that were found the paper is known, but not past a long gap.
        longest_gap = (
            _post_distances(self.grid)[self.is_printed][:, self.found].min(1, initial=99).max()
        )
        if (
            self.found_share < tuning.LEAST_POSTS
            or longest_gap > tuning.LONGEST_GAP
            or self.strain() > tuning.MOST_STRAIN
        ):
            return False
        if self._confirmed_sides().all():
            return True
        # Broad rings can hide numbers and signs. The posts must then make an even frame.
        is_even = self.found_share > tuning.MOST_POSTS and self.strain() < tuning.USUAL_STRAIN
        return is_even and self.correlation > tuning.HIDDEN_NUMBERS and not self._weak_sides().any()

    def _confirmed_sides(self) -> Array:
        """Tell which sides have a clear sign, or two clear numbers."""
        is_clear = self.found & (self.number_scores > tuning.CLEAR_PRINT)
        numbers = np.bincount(_sides(self.grid), is_clear, 4)
        confirmed: Array = (numbers >= 2) | (self.signs().max(0) > tuning.CLEAR_PRINT)
        return confirmed

    def _weak_sides(self) -> Array:
        """Tell which sides match far worse than the best: they are covered, or misplaced."""
        on = (_sides(self.grid) == np.arange(4)[:, None]) & self.is_printed
        tallies = (
            on @ np.stack([self.number_scores, self.scores], 1) / np.maximum(on.sum(1), 1)[:, None]
        )
        weak: Array = (tallies < tuning.WEAK_SIDE * tallies.max(0)).all(1) & on.any(1)
        return weak

    def fit(self) -> FieldFit:
        templates = post_templates(self.grid, self.step)
        clean = np.argsort(-self.number_scores * self.found)[:6]  # the posts least drawn on
        near = patches(self.seen, templates.middles[clean] + self.moves[clean], _TEMPLATE_REACH + 1)
        blur = _estimate_blur(match_template(near, templates.pairs[:, clean]).max((2, 3)))
        if blur > tuning.SHARP:  # a ringed post looks blurred, so measure the signs too
            blur = min(blur, _estimate_blur(self.signs()))
        posts = self.warp(post_points(self.grid, self.step))
        return FieldFit(self.grid, self.step, self.warp, self.found, self.correlation, blur, posts)


def _estimate_blur(correlations: Array) -> float:
    """Estimate the blur in grid steps, from some templates' correlations at each of `BLURS`."""
    means = correlations.mean(1)
    weights = np.exp((means - means.max()) * 150)
    return float(weights @ BLURS / weights.sum()) / STEP_PIXELS


@cache
def _sides(grid: Grid) -> Array:
    return np.array([SIDES.index(post.side) for post in grid.posts])


@cache
def _post_distances(grid: Grid) -> Array:
    """Return the grid steps between each two posts."""
    posts, numbers = post_and_number_points(Meadow(grid, USUAL_STEP))
    middles = (posts + numbers) / 2
    apart: Array = np.hypot(*(middles - middles[:, None]).T) / USUAL_STEP
    return apart


def _match_posts(
    picture: Array,
    grid: Grid,
    step: float,
    warp: Warp,
    missing: Collection[str],
    reach: int,
    robust: bool,
) -> _PostMatches | None:
    """Match the posts and refit the warp, in several passes.

    On bent paper the far side can start beyond `reach`. Each pass brings more of it within range.
    """
    templates = post_templates(grid, step)
    window, paper = templates.window, templates.window.millimetres(templates.middles)
    is_printed = np.array([str(post) not in missing for post in grid.posts])
    # Neighbours are shifted alike, so pooling their scores places a ringed or ticked post.
    pooling = np.exp(-(1.2 if robust else 1.8) * _post_distances(grid)) * is_printed + 1e-9
    pooling /= pooling.sum(1, keepdims=True)
    most_found, far, smoothing = 0, *((reach, 0.08) if robust else (tuning.WIDE_REACH, 0.015))
    for _ in range(tuning.PASSES):
        flat = straighten(picture, warp, window)
        seen = log_brightness(_limit_contrast(flat) if robust else flat)
        areas = patches(seen, templates.middles, _TEMPLATE_REACH + reach)
        correlations = match_template(areas, templates.search).max(0)
        moves, scores = subpixel_peaks(np.tensordot(pooling, correlations, 1))
        numbers = match_template(
            patches(seen, templates.number_middles + moves, 5), templates.numbers
        )
        number_scores, *others = numbers.max((2, 3))
        # One post is like the next, so only its number shows that it is the right one.
        is_right = pooling @ (number_scores - np.maximum(*others)) > -tuning.NEXT_NUMBER
        found = is_printed & is_right & (scores > tuning.POST_FOUND) & (abs(moves).max(1) < reach)
        if found.sum() < 4:
            return None
        shifts, inliers = interpolate_shifts(
            paper[found], moves[found] / window.scale, paper, 3.5 * step, smoothing
        )
        found[found] = inliers
        warp = Warp.fit(paper, warp(paper + shifts), 3.5 * step, 0.003)
        is_complete = found.sum() >= tuning.ALL_POSTS * is_printed.sum()
        has_converged = bool(abs(moves[found]).max(initial=0) < tuning.CONVERGED)
        if has_converged and (is_complete or (reach == far and found.sum() <= most_found)):
            break
        reach, most_found = (
            tuning.NEAR_REACH if is_complete else far,
            max(most_found, int(found.sum())),
        )
    return _PostMatches(
        grid, step, warp, seen, moves, is_printed, found, scores, number_scores, has_converged
    )


def _limit_contrast(picture: Array) -> Array:
    """Make the boldest ink paler, so that it does not outweigh the print."""
    paper = paper_background(picture, 8)
    lightest = 1 - 0.6 * np.quantile(1 - picture / np.maximum(paper, 1), 0.99)
    limited: Array = np.maximum(picture, np.float32(lightest) * paper)
    return limited


def _number_correlation(picture: Array, grid: Grid, warp: Warp) -> tuple[float, list[str]]:
    """Return the correlation of the posts' numbers, and the posts that seem to be missing."""
    areas = log_brightness(sample_bilinear(picture, *np.moveaxis(warp(_round_numbers(grid)), 3, 0)))
    contrast = areas[:, 4:-4, 4:-4].std((1, 2))
    is_there = contrast >= tuning.MISSING_POST * np.sort(contrast)[7 * len(contrast) // 10]
    correlation = match_template(areas, number_templates(grid)).max((1, 2))[is_there].mean()
    return float(correlation), [str(grid.posts[index]) for index in np.nonzero(~is_there)[0]]


@cache
def _round_numbers(grid: Grid) -> Array:
    """Return a square of points round each post's number."""
    _, behind = post_and_number_points(Meadow(grid, USUAL_STEP))
    square = np.stack(np.meshgrid(*[np.arange(-7, 8) * USUAL_STEP / STEP_PIXELS] * 2), -1)
    points: Array = behind[:, None, None] + square
    return points


def _band_pass(picture: Array) -> Array:
    """Keep only small details, without light and shade, and with a pen no bolder than print."""
    logged = log_brightness(picture)
    details = blur(logged, 0.6) - blur(logged, _DETAIL)
    limited: Array = np.tanh(details / (1.5 * np.median(abs(details)) + 0.02))
    return limited


@lru_cache(maxsize=4)
def _coarse_templates(grid: Grid) -> Array:
    """Render the field in each of `_DISTORTIONS`: saving ink, and then with ringed posts."""
    meadow = Meadow(grid, USUAL_STEP)
    size, scale = np.array([meadow.width, meadow.height]), _COARSE_STEP / USUAL_STEP
    window = Window.over((*(-0.3 * size), *(1.6 * size)), 3 * scale)
    bare = blank_field(grid, USUAL_STEP, True, window)
    ringed = (bare + blank_field(grid, USUAL_STEP, False, window)) / 2
    rings = (
        Circle(x, y, 1.8, Style(None, "#000000", 0.8)) for x, y in post_and_number_points(meadow)[0]
    )
    paint(ringed, rings, window, 0.4)
    soft = log_brightness(blur(np.array([bare, ringed]), 2.2))
    details = soft - blur(soft, 3 * _DETAIL)
    columns, rows = np.rint(0.56 * size * scale)
    pixels = np.stack(np.meshgrid(np.arange(-columns, columns + 1), np.arange(-rows, rows + 1)), -1)
    places = np.einsum("nij,yxj->nyxi", np.linalg.inv(_DISTORTIONS), pixels / scale, optimize=True)
    x, y = np.moveaxis(window.pixels(places + size / 2), 3, 0)
    return np.concatenate([sample_bilinear(each, x, y) for each in details])


def _coarse_search(
    picture: Array, grid: Grid, step: float, warp: Warp, steps: int
) -> Iterator[Warp]:
    """Yield warps within `steps` of a flat guess, the likeliest first.

    The whole field is the template, so rings round its posts do not hide it.
    """
    meadow, templates, scale = Meadow(grid, step), _coarse_templates(grid), _COARSE_STEP / step
    size = np.array([meadow.width, meadow.height])
    rows, columns = (side + 2 * steps * _COARSE_STEP for side in templates.shape[1:])
    x, y = size / 2 - (np.array([columns, rows]) - 1) / 2 / scale
    seen = _band_pass(straighten(picture, warp, Window(x, y, rows, columns, scale)))
    moves, scores = subpixel_peaks(match_template(seen, templates))
    corners = size / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    distortions = np.concatenate([_DISTORTIONS, _DISTORTIONS])
    places = corners @ distortions.transpose(0, 2, 1) + moves[:, None] / scale
    least = max(tuning.LEAST_COARSE_MATCH, tuning.COARSE_RIVAL * scores.max())
    for _ in range(tuning.MOST_COARSE_GUESSES):
        if scores[best := scores.argmax()] < least:
            return
        distortion = np.eye(3)
        distortion[:2, :2] = distortions[best]
        change = translation(size / 2 + moves[best] / scale) @ distortion @ translation(-size / 2)
        yield Warp(warp.homography @ change)
        scores[abs(places - places[best]).max((1, 2)) < 0.6 * step] = -1
