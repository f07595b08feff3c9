"""Locate the hammers and the box for the end of the game."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.templates import log_brightness, plain_setup, standard_spec
from rollwrite.bulls.photo.vision.filters import (
    Array,
    blur,
    correlation,
    darkness,
)
from rollwrite.bulls.photo.vision.matching import (
    affine_step,
    locate_template,
)
from rollwrite.bulls.photo.vision.raster import rasterise
from rollwrite.bulls.photo.vision.warp import Warp, Window, fit_homography, straighten, translation
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.geometry import IN_RING, ScorePlace
from rollwrite.bulls.sheet.panels import Blank, draw_blank, draw_score
from rollwrite.page.shapes import Box, Circle, Shape, Style, bounding_box

_SCALE = 4.5  # pixels to a millimetre
_SEARCH = 10.0  # millimetres. Folded paper can be nearly one hammer from where its fields predict
_EDGE = round((_SEARCH - 0.8) * _SCALE)  # pixels of the window round the row itself
_WITHIN = (slice(_EDGE, -_EDGE),) * 2
_BLOT = "#c8c8c8"


class HammerRow(NamedTuple):
    """The hammers and the box, as found in a picture."""

    place: ScorePlace
    warp: Warp
    correlation: float


def hammer_row_box(place: ScorePlace) -> Box:
    """Return the box round all the hammers and the box for the end of the game."""
    return bounding_box(
        corner for box in (*place.hammers, place.game_over) for corner in box.corners
    )


def printed_row(place: ScorePlace, ink_saver: bool) -> list[Shape]:
    """Return the hammers and the box as printed. Of a spec's own hammer we have only the ring."""
    setup = plain_setup(ink_saver)
    hammer = art.ring(setup.ink) if place.ringed else art.hammer(setup.accent, setup.ink, ink_saver)
    hammers = (art.place(hammer, *each.centre, each.width) for each in place.hammer_pictures)
    return [*hammers, *draw_blank(setup, place.game_over, Blank())]


@lru_cache(maxsize=8)
def _row_template(place: ScorePlace) -> tuple[Window, Array]:
    """Return the row as a template, and the window to search for it in."""
    window = Window.over(hammer_row_box(place).inset(-_SEARCH), _SCALE)
    if place.ringed:  # an unknown picture is, on average, a pale blot
        blots = (
            Circle(*s.centre, s.width * IN_RING * 0.45, Style(_BLOT)) for s in place.hammer_pictures
        )
        row = rasterise([*blots, *printed_row(place, False)], window)
    else:
        outlined, filled = (rasterise(printed_row(place, each), window) for each in (True, False))
        row = 0.3 * outlined + 0.7 * filled
    template = log_brightness(blur(row, 1.3))
    return window, template[_WITHIN]


@lru_cache(maxsize=8)
def _caption_template(place: ScorePlace, lang: str) -> tuple[Window, Array]:
    """Return the words beside the box as a template, and the window to search for them in."""
    words = place.caption.centred(place.caption.width, 7)
    window = Window.over(words.inset(-_SEARCH), _SCALE)
    _, *shapes = draw_score(standard_spec(), plain_setup(False, lang), place)  # no frame
    return window, log_brightness(blur(rasterise(shapes, window), 1.3))[_WITHIN]


def find_hammer_row(picture: Array, warp: Warp, place: ScorePlace) -> HammerRow:
    """Locate the hammers. `warp` is the page's, which may be some millimetres out here."""
    best = unfound = HammerRow(place, warp, -1)
    for normalise in (log_brightness, _without_shade):
        row = _align(picture, unfound, *_row_template(place), normalise)
        if row.correlation >= tuning.SURE_HAMMERS:
            return row
        # A broad pen can leave little of the hammers to be seen.
        for lang in ("en", "pl"):
            beside = _align(picture, unfound, *_caption_template(place, lang), normalise)
            if beside.correlation > tuning.SURE_HAMMERS:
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
    homography = fit_homography(corners, warp(corners + move / _SCALE))
    # Paper that folds or curls below the fields is not at the scale that they predict.
    (x, y), (rows, columns) = search_window.millimetres(np.full(2, _EDGE)), template.shape
    window = Window(x, y, rows, columns, _SCALE)
    middle = window.millimetres((np.array(template.shape[::-1]) - 1) / 2)
    about = translation(middle, 1 / _SCALE)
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
