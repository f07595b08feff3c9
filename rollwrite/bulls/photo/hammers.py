"""Locate the hammers and the box for the end of the game, and measure the ink drawn on them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.templates import log_brightness, plain_setup, standard_spec
from rollwrite.bulls.photo.vision.filters import (
    Array,
    blur,
    correlation,
    darkness,
    dilate,
    sample_bilinear,
)
from rollwrite.bulls.photo.vision.matching import (
    affine_step,
    locate_template,
    match_template,
    patches,
    subpixel_peaks,
)
from rollwrite.bulls.photo.vision.raster import rasterise
from rollwrite.bulls.photo.vision.strokes import PIXELS_PER_MM
from rollwrite.bulls.photo.vision.warp import Warp, Window, fit_homography, straighten, translation
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.geometry import IN_RING, RING, ScorePlace
from rollwrite.bulls.sheet.panels import Blank, draw_blank, draw_score
from rollwrite.page.shapes import Box, Circle, Shape, Style, bounding_box, turned

_SEARCH = 6.0  # millimetres
_EDGE = round((_SEARCH - 0.8) * PIXELS_PER_MM)  # pixels of the window round the row itself
_WITHIN = (slice(_EDGE, -_EDGE),) * 2
_SURELY_FOUND = 0.68  # the correlation of print that is surely found
_CLEAN = 0.85  # and of print with little drawn on it
_CLEAR_GAIN = 0.15  # a gain in correlation that is no accident
_SHIFT = 5  # pixels by which one hammer may lie off the row
_FAR_SHIFT = 14  # for one that is too plain to be mistaken
_FAINT_STROKE = 0.4  # a length that counts, with a doubt
_BLOT = "#c8c8c8"


class HammerRow(NamedTuple):
    """The hammers and the box, as found in a picture."""

    place: ScorePlace
    warp: Warp
    correlation: float


class _Templates(NamedTuple):
    window: Window
    layers: Array  # how dark its outlines are at three blurs, and then its fills at two
    bare: Array
    template: Array  # to search with


def _boxes(place: ScorePlace) -> list[Box]:
    return [*place.hammers, place.game_over]


def hammer_row_box(place: ScorePlace) -> Box:
    """Return the box round all the hammers and the box for the end of the game."""
    return bounding_box(corner for box in _boxes(place) for corner in box.corners)


@lru_cache(maxsize=8)
def _templates(place: ScorePlace) -> _Templates:
    window = Window.over(hammer_row_box(place).inset(-_SEARCH), PIXELS_PER_MM)
    inks = []
    for ink_saver in (True, False):
        setup = plain_setup(ink_saver)
        hammer = (
            art.ring(setup.ink) if place.ringed else art.hammer(setup.accent, setup.ink, ink_saver)
        )
        shapes: list[Shape] = [art.place(hammer, *s.centre, s.width) for s in place.hammer_pictures]
        shapes += draw_blank(setup, place.game_over, Blank())
        inks.append(1 - rasterise(shapes, window) / 255)
    template = log_brightness(blur(255 - 255 * (0.3 * inks[0] + 0.7 * inks[1]), 1.3))
    if place.ringed:  # an unknown picture is, on average, a pale blot
        blots = (
            Circle(*s.centre, s.width * IN_RING * 0.45, Style(_BLOT)) for s in place.hammer_pictures
        )
        template = log_brightness(blur(rasterise([*blots, *shapes], window), 1.3))
    layers = [blur(inks[0], sigma) for sigma in (1.0, 1.6, 2.5)]
    layers += [blur(inks[1] - inks[0], sigma) for sigma in (1.0, 2.2)]
    bare = np.pad(layers[2][_WITHIN] + layers[4][_WITHIN] < 0.01, _EDGE)
    return _Templates(window, np.array(layers), bare, template[_WITHIN])


@lru_cache(maxsize=8)
def _caption_template(place: ScorePlace, lang: str) -> tuple[Window, Array]:
    """Return the words beside the box as a template, and the window to search for them in."""
    words = place.caption.centred(place.caption.width, 7)
    window = Window.over(words.inset(-_SEARCH), PIXELS_PER_MM)
    _, *shapes = draw_score(standard_spec(), plain_setup(False, lang), place)  # no frame
    return window, log_brightness(blur(rasterise(shapes, window), 1.3))[_WITHIN]


def find_hammer_row(picture: Array, warp: Warp, place: ScorePlace) -> HammerRow:
    """Locate the hammers. `warp` is the page's, which may be some millimetres out here."""
    templates, unfound = _templates(place), HammerRow(place, warp, -1)
    best = unfound
    for normalise in (log_brightness, _without_shade):
        row = _align(picture, unfound, templates.window, templates.template, normalise)
        if row.correlation >= _SURELY_FOUND:
            return row
        # A broad pen can leave little of the hammers to be seen.
        for lang in ("en", "pl"):
            beside = _align(picture, unfound, *_caption_template(place, lang), normalise)
            if beside.correlation > _SURELY_FOUND:
                return beside
        best = max(best, row, key=lambda each: each.correlation)
    return best


def _without_shade(picture: Array) -> Array:
    """Remove shadows, whose edges can be bolder than the print."""
    return log_brightness(255 - 255 * darkness(picture, 20))


def _align(
    picture: Array,
    best: HammerRow,
    search_window: Window,
    template: Array,
    normalise: Callable[[Array], Array],
) -> HammerRow:
    """Locate a template, and refine its homography for as long as the correlation rises."""
    place, warp = best.place, best.warp
    move, _ = locate_template(normalise(straighten(picture, warp, search_window)), template)
    corners = np.array(hammer_row_box(place).corners)
    homography = fit_homography(corners, warp(corners + move / PIXELS_PER_MM))
    # Paper that folds or curls below the fields is not at the scale that they predict.
    (x, y), (rows, columns) = search_window.millimetres(np.full(2, _EDGE)), template.shape
    window = Window(x, y, rows, columns, PIXELS_PER_MM)
    middle = window.millimetres((np.array(template.shape[::-1]) - 1) / 2)
    about = translation(middle, 1 / PIXELS_PER_MM)
    for _ in range(6):
        seen = normalise(blur(straighten(picture, Warp(homography), window), 0.8))
        if (score := correlation(seen, template)) < best.correlation + 0.002:
            break
        best = HammerRow(place, Warp(homography), score)
        change = affine_step(seen, template)
        if abs(change[:2, :2] - np.eye(2)).max() > 0.2:
            break
        homography = homography @ about @ change @ np.linalg.inv(about)
    return best


def realign_hammer_row(picture: Array, row: HammerRow, warp: Warp) -> HammerRow:
    """Use the page's `warp`, shifted, if that fits better: a bold scribble can skew the fit."""
    if row.correlation > _CLEAN:
        return row
    templates, corners = _templates(row.place), np.array(hammer_row_box(row.place).corners)
    move, _ = locate_template(
        log_brightness(straighten(picture, warp, templates.window)), templates.template
    )
    moved = row._replace(warp=Warp(fit_homography(corners, warp(corners + move / PIXELS_PER_MM))))
    fitted, plain = (_match_each(picture, each)[3].mean() for each in (row, moved))
    return moved if plain > fitted + _CLEAR_GAIN else row


def _match_each(picture: Array, row: HammerRow) -> tuple[Array, Array, Array, Array]:
    """Return the ink, and the centre, shift and correlation of each hammer and the box."""
    templates = _templates(row.place)
    window, boxes = templates.window, _boxes(row.place)
    centres = np.rint(window.pixels(np.array([box.centre for box in boxes])))
    ink = darkness(blur(straighten(picture, row.warp, window), 0.9), 26)
    bare = templates.bare
    ink -= np.quantile(ink[bare], 0.35)
    layers = templates.layers
    moves, scores = _shifts(ink, layers[1] + 0.7 * layers[3], centres, boxes)
    return ink, centres, moves, scores


def measure_hammers(picture: Array, row: HammerRow, pen: float) -> Array:
    """Measure the length of line on each hammer and then the box, in units of its own width."""
    ink, centres, moves, _ = _match_each(picture, row)
    layers, boxes = _templates(row.place).layers, _boxes(row.place)
    lengths = _lengths_in_rings(ink, (centres + moves)[:-1], row.place, pen)
    for box, centre, move in [*zip(boxes, centres, moves, strict=True)][len(lengths) :]:
        is_box = box is boxes[-1]
        reach = round(max(box.width, box.height) * PIXELS_PER_MM / 2) + (0 if is_box else 2)
        seen = patches(ink, (centre + move)[None], reach)[0]
        expected = np.array([patches(layer, centre[None], reach)[0] for layer in layers])
        y, x = np.ogrid[-reach : reach + 1, -reach : reach + 1]
        away = np.maximum(abs(x), abs(y)) if is_box else np.hypot(x * 1.1, y)
        weights = np.clip(((0.72 if is_box else 0.85) * reach - away) / 3 + 0.5, 0, 1)
        length = _extra_line_length(seen, expected, weights, pen, is_box)
        if is_box:  # a broad pen can fill it, and leave nothing to fit the print to
            length = max(
                length, float(((seen > max(0.5 * pen, 0.3)) & (away < reach / 2)).sum()) / 2.5
            )
        lengths.append(length / (box.width * PIXELS_PER_MM))
    return np.array(lengths)


def _lengths_in_rings(ink: Array, centres: Array, place: ScorePlace, pen: float) -> list[float]:
    """Measure the line on each of a spec's own hammers, whose picture we do not have.

    Each is printed at its own tilt. Turned to match, they agree in the print and not in the marks.
    """
    if not place.ringed or not len(centres):
        return []
    size = place.hammer_pictures[0].width * PIXELS_PER_MM
    reach = round(size / 2)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    away = np.hypot(x, y)
    is_own = (abs(x) < RING * size - 1) & (away < 0.56 * size)  # and not its neighbour's

    def grid(degrees: float) -> tuple[Array, Array]:
        cos, sin = turned((1, 0), degrees)
        return x * cos - y * sin, x * sin + y * cos

    def cut_out(index: int, tilt: float) -> Array:
        across, down = grid(place.tilts[index] - tilt)
        return sample_bilinear(ink, centres[index][0] + across, centres[index][1] + down)

    def length(own: Array, others: Array, tilt: float) -> float:
        in_picture = np.abs(grid(-tilt)).max(0) < IN_RING / 2 * size + 2.5
        printed = others.min(0, initial=1).clip(0) * (in_picture | (abs(away - RING * size) < 4))
        extra = (own - printed) / np.maximum(1 - printed, 0.45)
        floor = max(0.18 * pen, 0.04) + 0.12 * printed + 0.3 * np.hypot(*np.gradient(printed))
        marked = np.clip((extra - floor) / (0.3 * pen), 0, 1)
        return float(marked[is_own].sum() / 2.5 / (0.7 * size))

    lengths = []
    for index, tilt in enumerate(place.tilts):
        seen = np.array([cut_out(each, tilt) for each in range(len(centres))])
        own, others = seen[index], np.delete(seen, index, 0)
        matched = np.reshape([_matched(other, own) for other in others], others.shape)
        # A close match shows a faint stroke, but a scribble on the others can spoil the match.
        loosely = length(own, dilate(others, 1), tilt) + _FAINT_STROKE
        lengths.append(min(length(own, matched, tilt), loosely))
    return lengths


def _matched(other: Array, own: Array) -> Array:
    """Shift, shade and blur one hammer a little, to match another wherever neither is marked."""
    soft = blur(other, 1.0)
    terms = np.array([other, other - soft, *np.gradient(other), np.ones_like(other)])
    terms, change = terms.reshape(len(terms), -1), np.zeros(own.size)
    apart = (own - other).ravel()
    for tolerance in (0.12, 0.08, 0.05, 0.04):
        weighted = terms / (1 + ((apart - change) / tolerance) ** 4)
        prior = np.diag([2, 0.05, 0.01, 0.01, 50])
        change = np.linalg.solve(weighted @ terms.T + prior, weighted @ apart) @ terms
    matched: Array = other + change.reshape(own.shape)
    return matched


def _shifts(ink: Array, expected: Array, centres: Array, boxes: list[Box]) -> tuple[Array, Array]:
    """Find each one's shift. One that matches poorly takes the median of the others."""
    moves, scores = np.zeros((len(boxes), 2)), np.zeros(len(boxes))
    for index, (box, centre) in enumerate(zip(boxes, centres[:, None], strict=True)):
        reach = round(box.height * PIXELS_PER_MM / 2) + 1
        template = patches(expected, centre, reach)
        for shift, least in ((_SHIFT, -np.inf), (_FAR_SHIFT, _CLEAN)):
            (move,), (score,) = subpixel_peaks(
                match_template(patches(ink, centre, reach + shift), template)
            )
            if score > least:
                moves[index], scores[index] = move, score
            if score > _CLEAN:
                break
    trusted = scores > 0.5
    fallback = np.median(moves[trusted], 0) if trusted.any() else np.zeros(2)
    return np.rint(np.where(trusted[:, None], moves, fallback)), scores


def _extra_line_length(
    seen: Array, expected: Array, mask: Array, pen: float, is_box: bool
) -> float:
    """Fit the print's tones, blur and exact place to what is seen, and measure the residual."""
    shape = 0.5 * (expected[0] + expected[1] + expected[3] + expected[4])
    y, x = np.mgrid[-1 : 1 : len(seen) * 1j, -1 : 1 : len(seen) * 1j]
    slopes = [slope * by for slope in np.gradient(shape) for by in (1, x, y)]
    tones = [shape * (shape - 0.3), expected[3] ** 2]
    # The edge of a shadow leaves a slope across a hammer. In the small box, so might a tick.
    shade = [] if is_box else [np.ones_like(x), x, y, shape * x, shape * y]
    terms = np.array([*expected, *slopes, *tones, *shade]).reshape(-1, seen.size)
    values, weights = seen.ravel(), np.ones(seen.size)
    usual = np.pad([0.3, 0.5, 0.2, 0.4, 0.4], (0, len(terms) - 5))
    prior = np.diag([0.02] * 5 + [0.003] * (len(terms) - 5))
    error = 0.3 * pen
    for _ in range(6):
        weighted = terms * weights
        amounts = np.linalg.solve(weighted @ terms.T + prior, weighted @ values + prior @ usual)
        model = amounts @ terms
        # A poor fit errs in both directions, and a pen only darkens.
        lighter = np.minimum(values - model, 0)
        error = float(np.sqrt(2 * (lighter @ lighter) / len(values)))
        weights = 1 / (1 + (np.maximum(values - model, 0) / max(0.2 * pen, 1.8 * error)) ** 4)
    residual = ((values - model) / np.maximum(1 - model, 0.55)).reshape(seen.shape)
    predicted = model.reshape(seen.shape)
    floor = max(0.18 * pen, min(1.8 * error, 0.5 * pen)) + 0.06 * dilate(predicted, 1)
    # Sharpening and compression err most on the print itself.
    on_print = shape > 0.15
    misfit = np.sqrt(2 * np.mean(np.minimum(residual[on_print], 0) ** 2))
    floor = np.maximum(floor, on_print * min(2.2 * misfit, 0.9 * pen))
    darker, lighter = (np.clip((sign * residual - floor) / (0.3 * pen), 0, 1) for sign in (1, -1))
    length = max(0.0, float(((darker - lighter) * mask).sum()) / 2.5)
    # A scanner without greys thickens the print, but a pen's mark also reaches bare paper.
    off_print = float((darker * mask)[dilate(shape, 1) < 0.07].sum())
    is_unreliable = (
        error > np.clip(0.09 * pen, 0.02, 0.035) and off_print < 4 and length < 1.3 * len(seen)
    )
    return min(length, 0.22 * len(seen)) if is_unreliable else length
