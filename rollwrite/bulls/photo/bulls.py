"""Measure which spots carry a player's mark for a bull: a dot, a ring or a cross.

Lengths are pixels of a `FieldImage`.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwrite.bulls.photo.fences import Lines, Pen
from rollwrite.bulls.photo.field_image import FieldImage
from rollwrite.bulls.photo.vision.filters import Array, blur, shrink
from rollwrite.bulls.photo.vision.ink_model import pen_profile
from rollwrite.bulls.photo.vision.matching import patches
from rollwrite.bulls.photo.vision.strokes import longest_line
from rollwrite.bulls.rules.model import Fence

# Matching templates of marks.
_DOT, _RING, _CROSS = range(_KINDS := 3)
_RADIUS = 15  # of the part of a patch that is compared
_MOST_OFFSET = 6  # how far a mark may lie from the middle
_PATCH_REACH = _RADIUS + _MOST_OFFSET + 1
_WIDTHS = np.array([1.0, 1.3, 1.7, 2.2, 2.9])
_Y, _X = np.mgrid[-_RADIUS : _RADIUS + 1, -_RADIUS : _RADIUS + 1].astype(np.float32)
_WINDOW = np.clip((_RADIUS + 1.5 - np.hypot(_X, _Y)) / 6, 0, 1)
_NEAR = np.array(list(product((-1, 0, 1), repeat=2)))

# Fitting one mark exactly.
_FIT_OFFSET = 5
_PALEST_MARK = 0.5
_HALO = 3.5  # pixels beyond a mark's edge, which must be bare
# The values fitted: x, y, the logarithms of size and width, and three numbers for the form.
_FINITE_STEPS = np.vstack([np.zeros(7), np.diag([0.3, 0.3, 0.03, 0.05, 0.03, 0.03, 0.03])])
_PRIOR_SPREADS = {
    _DOT: (2.5, 2.5, 0.15, 0.15, 0.05, 0.05, 0.01),
    _RING: (2.5, 2.5, 0.12, 0.15, 0.08, 0.08, 0.04),
    _CROSS: (2.5, 2.5, 0.15, 0.15, 9, 0.15, 0.12),
}

# Scoring the spots.
SCRIBBLE_LENGTH = 40  # pixels of loose line, from which a field has numbers written in it
_STRAY_LENGTH = 88  # pixels
_SPOT_REACH = 6  # pixels round a spot's printed mark
_SHIFT_WEIGHTS = 1 - 0.03 * np.square(np.mgrid[-2:3, -2:3]).sum(0).ravel()
_CLEAR_MARK = 0.72  # the correlation from which a mark shows how the player marks bulls


class MarkMatches(NamedTuple):
    """The best template of each kind of mark: a row for each patch, a column for each kind."""

    correlation: Array
    darkness: Array  # how dark that mark would be
    size: Array  # its radius


def _template_line(apart: Array, width: float) -> Array:
    """Return the profile of a pen's line. A broad one is flat on top."""
    line: Array = np.exp(-((abs(apart) / (1.42 * width)) ** (2 if width < 2 else 2.8)))
    return line


def _mark_template(kind: int, size: float, width: float, form: tuple[float, float]) -> Array:
    """Draw a mark. `form` is how oval it is in two directions, or the angles of a cross's arms."""
    if kind == _CROSS:
        arms = []
        for angle in np.radians(form):
            along = _X * np.cos(angle) + _Y * np.sin(angle)
            aside = _Y * np.cos(angle) - _X * np.sin(angle)
            arms.append(_template_line(np.hypot(aside, np.maximum(abs(along) - size, 0)), width))
        return 1 - (1 - 0.7 * arms[0]) * (1 - 0.7 * arms[1])
    radius = np.hypot(_X * (1 + form[0]) + _Y * form[1], _Y * (1 - form[0]) + _X * form[1])
    dot: Array = 1 / (1 + np.exp((radius - size) * 1.8 / min(width, 1.5)))
    return dot if kind == _DOT else _template_line(radius - size, width)


@cache
def _mark_templates(kind: int, width: float, fine: bool) -> tuple[Array, Array]:
    """Return the templates of one kind of mark, and their sizes."""
    forms: list[tuple[float, float]] = [(0, 0)]
    if kind == _CROSS:
        turns = range(0, 90, 10 if fine else 22)
        skews = (-11, 0, 11) if fine else (0,)
        forms = [(turn - skew, turn + 90 + skew) for turn in turns for skew in skews]
    elif kind == _RING and fine:
        forms += [(0.11, 0), (-0.11, 0), (0, 0.11), (0, -0.11)]
    least, most = ((2, 9.5), (max(3.6, 1.9 * width), 13.5), (max(5, 2.6 * width), 14))[kind]
    sizes = np.geomspace(least, most, ((9, 13, 6) if fine else (4, 6, 3))[kind])
    pairs = list(product(sizes, forms))
    pixels = np.array([_mark_template(kind, size, width, form) for size, form in pairs], np.float32)
    return pixels, np.array([size for size, _ in pairs])


def _correlate(ink: Array, weights: Array, templates: Array) -> tuple[Array, Array]:
    """Correlate each square with each template. Also return the darkness that fits best."""
    area = templates[0].size
    weighted, templates = (ink * weights).reshape(-1, area), templates.reshape(-1, area).T
    energy = (weighted * ink.reshape(-1, area)).sum(1, keepdims=True)
    products, squares = (
        weighted @ templates,
        weights.reshape(-1, area) @ (templates * templates) + area / 900,
    )
    return products / np.sqrt(squares * energy + 1e-9), products / squares


def _centring_weight(offsets: Array) -> Array:
    centring: Array = (
        1 - 0.011 * np.maximum(np.hypot(offsets[..., 0], offsets[..., 1]) - 2.5, 0) ** 2
    )
    return centring


def _sliding_squares(picture: Array, side: int) -> Array:
    squares: Array = sliding_window_view(picture, (side, side), (1, 2))
    return squares


def _match_marks(ink: Array, visibility: Array, width: float, faintest: float) -> MarkMatches:
    """Match dots, rings and crosses to each patch of `_PATCH_REACH`. `width` is the pen's sigma."""
    correlation, darkness, size = np.zeros((3, len(ink), _KINDS))
    middle = slice(_PATCH_REACH - 10, _PATCH_REACH + 11)
    (inked,) = np.nonzero(((ink * visibility)[:, middle, middle] > faintest).sum((1, 2)) >= 5)
    if not len(inked):
        return MarkMatches(correlation, darkness, size)
    ink, visibility = ink[inked].astype(np.float32), visibility[inked].astype(np.float32)
    width = float(_WIDTHS[abs(np.log(_WIDTHS / width)).argmin()])
    each = np.arange(len(inked))
    for kind, centres in enumerate(_coarse_centres(ink, visibility, width)):
        offsets = centres[:, None] + _NEAR
        at = each[:, None], offsets[..., 1] + _MOST_OFFSET + 1, offsets[..., 0] + _MOST_OFFSET + 1
        templates, sizes = _mark_templates(kind, width, True)
        squares = (_sliding_squares(picture, len(_WINDOW))[at] for picture in (ink, visibility))
        scores, fitted_darkness = _correlate(next(squares), next(squares) * _WINDOW, templates)
        scores = (scores * _centring_weight(offsets).reshape(-1, 1)).reshape(len(inked), -1)
        best = scores.argmax(1)
        correlation[inked, kind] = scores[each, best]
        darkness[inked, kind] = fitted_darkness.reshape(len(inked), -1)[each, best]
        size[inked, kind] = sizes[best % len(sizes)]
    return MarkMatches(correlation, darkness, size)


def _halved(pictures: Array) -> Array:
    return np.ascontiguousarray(np.moveaxis(shrink(np.moveaxis(pictures, 0, 2), 2), 2, 0))


@cache
def _coarse_templates(width: float) -> tuple[Array, Array]:
    templates = [
        _halved(blur(_mark_templates(kind, width, False)[0], 0.8)) for kind in range(_KINDS)
    ]
    kinds = np.repeat(np.arange(_KINDS), [len(each) for each in templates])
    return np.concatenate(templates), kinds


def _coarse_centres(ink: Array, visibility: Array, width: float) -> list[Array]:
    """Find roughly where each kind of mark would lie, in patches of half the size."""
    templates, kinds = _coarse_templates(width)
    halves = (_halved(picture[:, 1:, 1:]) for picture in (blur(ink, 0.8), visibility))
    ink, visibility = (
        _sliding_squares(half, _RADIUS)[:, : _MOST_OFFSET + 1, : _MOST_OFFSET + 1]
        for half in halves
    )
    scores, _ = _correlate(ink, visibility * shrink(_WINDOW, 2), templates)
    scores = scores.reshape(len(ink), -1, len(kinds))
    offsets = np.array(list(product(range(-_MOST_OFFSET, _MOST_OFFSET + 1, 2), repeat=2)))[:, ::-1]
    scores *= _centring_weight(offsets)[:, None]
    return [offsets[scores[..., kinds == kind].max(2).argmax(1)] for kind in range(_KINDS)]


class ExactFit(NamedTuple):
    """How well one kind of mark fits a patch."""

    misfit: float  # the ink on or right beside the mark that it does not explain, as a share
    visible: float  # the share of the mark that could be seen
    offset: float  # pixels from the middle
    size: float
    darkness: float


def _render_marks(kind: int, values: Array, reach: int) -> tuple[Array, Array]:
    """Render the mark, and the halo round it, for each row of values."""
    x, y, size, width, first, second, third = values.T.astype(np.float32)[..., None, None]
    line = np.arange(-reach, reach + 1, dtype=np.float32)
    x, y, size, width = line - x, line[:, None] - y, np.exp(size), np.exp(width)
    if kind == _CROSS:
        arms = []
        for angle, longer in ((first - second, third), (first + second + np.pi / 2, -third)):
            cos, sin = np.cos(angle), np.sin(angle)
            beyond = np.maximum(abs(x * cos + y * sin) - size * (1 + longer), 0)
            arms.append(np.sqrt((y * cos - x * sin) ** 2 + beyond * beyond))
        one, other = (_fitted_line(arm, width) for arm in arms)
        ink = 1 - (1 - 0.8 * one) * (1 - 0.8 * other)
        outside = np.minimum(np.minimum(*arms) - width, np.sqrt(x * x + y * y) - 0.8 * size)
        return ink / 0.8, _halo(outside)
    x, y = x * (1 + first) + y * second, y * (1 - first) + x * second
    apart = np.sqrt(x * x + y * y) - size
    if kind == _DOT:
        return 1 / (1 + np.exp(np.minimum(apart * 1.8 / np.minimum(width, 1.5), 20))), _halo(apart)
    return _fitted_line(abs(apart), width), _halo(apart - width)


def _fitted_line(apart: Array, width: Array) -> Array:
    return pen_profile(apart / width, np.clip((width - 1.5) / 2.5, 0, 0.6))


def _halo(outside: Array) -> Array:
    halo: Array = np.clip((_HALO + 1 - outside) / 2, 0, 1)
    return halo


@lru_cache(maxsize=8)
def _starting_marks(kind: int, size: float, width: float) -> tuple[Array, Array, Array]:
    forms = [(0.0, 0.0)]
    if kind == _CROSS:
        forms = [*product(np.arange(0, 1.5, 0.26).tolist(), (-0.24, 0, 0.24))]
    if kind == _RING:
        forms += [(0.11, 0), (-0.11, 0), (0, 0.11), (0, -0.11)]
    sizes = np.log(size) + np.array([-0.1, 0.1])
    values = np.array([(0, 0, s, np.log(width), *form, 0) for s, form in product(sizes, forms)])
    marks, halos = _render_marks(kind, values, _PATCH_REACH - _FIT_OFFSET)
    return values, blur(marks, 0.8).reshape(len(values), -1).T, halos.reshape(len(values), -1).T


def _best_start(ink: Array, visibility: Array, kind: int, size: float, width: float) -> Array:
    values, marks, halos = _starting_marks(kind, size, width)
    span = slice(-_FIT_OFFSET, _FIT_OFFSET + 1)
    offsets = np.mgrid[span, span].reshape(2, -1)[::-1].T
    side = 2 * (_PATCH_REACH - _FIT_OFFSET) + 1
    inks, visibilities = (
        sliding_window_view(each, (side, side)).reshape(len(offsets), -1)
        for each in (blur(ink, 0.8), visibility)
    )
    weighted = inks * visibilities
    scores = (
        weighted @ marks / np.sqrt(visibilities @ marks**2 * ((weighted * inks) @ halos) + 1e-6)
    )
    scores -= 0.004 * (offsets**2).sum(1, keepdims=True)
    place, which = np.unravel_index(scores.argmax(), scores.shape)
    start: Array = values[which] + np.pad(offsets[place], (0, 5))
    return start


def _fit_mark_exactly(
    ink: Array, visibility: Array, kind: int, size: float, width: float
) -> ExactFit:
    """Fit one kind of mark by Gauss-Newton steps, to tell it from a digit that resembles it.

    `ink` is a patch in which the pen's line is 1. `size` and `width` are those of the usual mark.
    """
    values = _best_start(ink, visibility, kind, size, width)
    usual, prior = (
        np.array([0, 0, np.log(size), np.log(width), 0, 0, 0]),
        0.1 / np.square(_PRIOR_SPREADS[kind]),
    )
    reach = min(_PATCH_REACH, int(1.3 * size + width + _HALO + _FIT_OFFSET))
    middle = slice(_PATCH_REACH - reach, _PATCH_REACH + reach + 1)
    ink, visibility = ink[middle, middle].ravel(), visibility[middle, middle].ravel()
    for step in range(4):
        marks, halos = _render_marks(
            kind, values + _FINITE_STEPS[: 1 if step == 3 else None], reach
        )
        mark, weights = marks[0].ravel(), halos[0].ravel() * visibility
        darkness = max(
            _PALEST_MARK, float((weights * mark @ ink + 1) / (weights * mark @ mark + 1))
        )
        residual = ink - darkness * mark
        if len(marks) > 1:
            jacobian = (
                darkness
                * (marks[1:].reshape(7, -1) - mark)
                / _FINITE_STEPS[1:].sum(1, keepdims=True)
            )
            weighted = jacobian * (weights / (1 + 4 * residual * residual))
            gradient = weighted @ residual - prior * (values - usual)
            values = values + np.linalg.solve(weighted @ jacobian.T + np.diag(prior), gradient)
    energy = float(weights * mark @ mark)
    misfit = float(weights * residual @ residual) / (darkness * darkness * energy + 1)
    return ExactFit(
        misfit,
        energy / float(mark @ mark),
        float(np.hypot(*values[:2])),
        float(np.exp(values[2])),
        darkness,
    )


class SpotMeasures(NamedTuple):
    """What was measured at each spot of a field, and the stray ink between the spots."""

    marks: MarkMatches
    ink: Array  # the patch round it, without the fences
    visibility: Array  # of each pixel of that patch, which is less under a fence
    hidden: Array  # the share of it that fences cover
    buried: Array  # the ink at it that those fences do not explain, as a share of the pen's
    printed: Array  # how clearly its printed mark shows, where 1 is usual; NaN if that is unknown
    scribbles: float  # the ink that is neither a fence nor at a spot, in pixels of line
    stray: Fence | None  # the nearest to a long line that was not taken for a fence


def measure_spots(image: FieldImage, lines: Lines, pen: Pen, find_marks: bool) -> SpotMeasures:
    """Measure the ink that the fences leave. Marks are matched only if `find_marks` is set."""
    geometry = image.geometry
    residual = 1 - (1 - image.ink) / (1 - lines.ink)
    ink, cover = (
        patches(residual, geometry.spots, _PATCH_REACH),
        patches(lines.cover, geometry.spots, _PATCH_REACH),
    )
    printed = _subtract_spots(ink, cover, image.noise)
    printed[image.hidden[geometry.spots[:, 1], geometry.spots[:, 0]]] = np.nan  # under a picture
    ink = np.maximum(ink - image.noise / 2, 0) * find_marks
    visibility = 1 - 0.92 * np.minimum(cover * 2.2, 1)
    marks = _match_marks(ink, visibility, pen.width, 0.25 * pen.darkness)
    middle = slice(_PATCH_REACH - 4, _PATCH_REACH + 5)
    loose = (blur(residual, 0.9) > 0.38 * pen.darkness) & (lines.cover < 0.1) & ~image.icons
    scribbles = float((loose & geometry.open_grass).sum()) / (2.4 * pen.width)
    length, pixels = longest_line(loose & geometry.inside & ~geometry.printed)
    stray = (
        geometry.fences[geometry.candidates.nearest(pixels)] if length >= _STRAY_LENGTH else None
    )
    hidden, left_over = (each[:, middle, middle].mean((1, 2)) for each in (cover, ink))
    return SpotMeasures(
        marks, ink, visibility, hidden, left_over / pen.darkness, printed, scribbles, stray
    )


def _subtract_spots(ink: Array, cover: Array, noise: float) -> Array:
    """Subtract the printed spot from each patch, and return how clearly each one showed.

    Most spots are bare, so their median is the printed spot as this picture shows it.
    """
    side, start = 2 * _SPOT_REACH + 1, _PATCH_REACH - _SPOT_REACH
    middle = slice(start, start + side)
    bare = cover[:, middle, middle].mean((1, 2)) < 0.15
    masses = ink[:, middle, middle].mean((1, 2))
    usual = ink[bare] if bare.sum() >= 6 else ink[np.argsort(masses)[: max(3, len(ink) // 2)]]
    usual = usual[np.argsort(usual[:, middle, middle].mean((1, 2)))[: max(3, len(usual) * 3 // 4)]]
    mark = np.maximum(np.median(usual[:, middle, middle], 0), 0)
    area = ink[:, start - 2 : start + side + 2, start - 2 : start + side + 2]
    views = sliding_window_view(np.minimum(area, mark.max()), (side, side), (1, 2))
    fits = np.einsum("nabxy,xy->nab", views, mark).reshape(len(ink), -1)
    for each, best in zip(ink, (fits * _SHIFT_WEIGHTS).argmax(1), strict=True):
        y, x = start - 2 + best // 5, start - 2 + best % 5
        part = each[y : y + side, x : x + side]
        part -= 1.1 * mark * np.clip(1.5 - part / (3 * mark.max() + 1e-6), 0.4, 1)
    power = float((mark * mark).sum())
    shown: Array = np.where(
        bare & (power > (14 * noise) ** 2), fits.max(1) / (power + 1e-9), np.nan
    )
    return shown


def share_scribbles(fields: Sequence[SpotMeasures]) -> list[SpotMeasures]:
    """Treat every field as scribbled in if two are: that player numbers all the fences."""
    least = SCRIBBLE_LENGTH * (sum(spots.scribbles >= SCRIBBLE_LENGTH for spots in fields) >= 2)
    return [spots._replace(scribbles=max(spots.scribbles, least)) for spots in fields]


def bull_scores(
    fields: Sequence[SpotMeasures], counts: Sequence[int], pen: Pen
) -> tuple[list[Array], dict[int, float]]:
    """Score each spot of each field, from 0 to about 1, by how like the other bulls its mark is.

    Also returns the kinds of mark that the player makes, with the usual size of each.
    """
    marks = [spots.marks for spots in fields]
    plain = [
        match.correlation * np.clip(match.darkness / (0.4 * pen.darkness), 0, 1) for match in marks
    ]
    clear = [
        (scores[index], match.size[index], match.darkness[index])
        for match, scores, count in zip(marks, plain, counts, strict=True)
        for index in np.argsort(-scores.max(1))[:count]
        if scores[index].max() > _CLEAR_MARK
    ]
    if len(clear) < 3:
        return [scores.max(1) for scores in plain], {}
    # A player's bulls look alike, and differ from the numbers written beside fences.
    correlation, sizes, darknesses = map(np.array, zip(*clear, strict=True))
    fitting = correlation > correlation.max(1, keepdims=True) - 0.025
    strictness = 0.28 if any(spots.scribbles >= SCRIBBLE_LENGTH for spots in fields) else 0.12
    for kind in range(_KINDS):
        share, same = fitting[:, kind].mean(), fitting[:, kind]
        for scores, match in zip(plain, marks, strict=True):
            scores[:, kind] *= 1 - strictness * max(0, 1 - share / (0.8 * fitting.mean(0).max()))
            if same.sum() >= 3:
                scores[:, kind] *= _typicality(
                    match.size[:, kind],
                    sizes[same, kind],
                    0.3 if kind == _DOT else 0.2,
                    kind == _DOT,
                )
                scores[:, kind] *= (
                    _typicality(match.darkness[:, kind], darknesses[same, kind], 0.25, False) ** 0.6
                )
    shares = fitting.mean(0)
    kinds = np.flatnonzero(shares >= min(shares.max(), 0.4)).tolist()
    usual = {kind: float(np.median(sizes[fitting[:, kind], kind])) for kind in kinds}
    return [scores.max(1) for scores in plain], usual


def bull_odds(spots: SpotMeasures, usual: dict[int, float], pen: Pen, index: int) -> float:
    """Return the log odds that a spot has a bull, from a slow and exact fit."""
    odds = []
    for kind, size in usual.items():
        fit = _fit_mark_exactly(
            spots.ink[index] / pen.darkness, spots.visibility[index], kind, size, pen.width
        )
        paler = min(0, math.log(fit.darkness / (1.1 if kind == _DOT else 0.85)))
        penalty = 0.15 * min(max(fit.offset - 2, 0), 6) ** 2
        penalty += min(25 * math.log(fit.size / size) ** 2, 7)
        odds.append(
            -3 * math.log(fit.misfit + 0.01) - penalty - 9 * paler**2 - 1.5 * (1 - fit.visible)
        )
    return max(odds, default=0)


def _typicality(values: Array, others: Array, spread: float, is_symmetric: bool) -> Array:
    """Return 1 for a value among the others, and down to about a half for one far below them."""
    logs = np.log(others)
    middle = np.median(logs)
    above = np.log(values + 1e-6) - middle
    apart = np.maximum(-above, above * (1 if is_symmetric else 0.5)) / max(
        spread, 2 * np.median(abs(logs - middle))
    )
    typicality: Array = 1 - 0.5 * np.tanh(0.35 * np.maximum(apart - 0.7, 0))
    return typicality
