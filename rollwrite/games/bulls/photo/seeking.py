"""Seeking a field from a poor guess, by the look of the whole, which no ring round a post hides."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np

from rollwrite.games.bulls.photo.prints import USUAL_STEP, blank_field, logarithm, places_of
from rollwrite.games.bulls.rules.geometry import Grid
from rollwrite.games.bulls.sheet.geometry import Meadow
from rollwrite.page.shapes import Circle, Style
from rollwrite.vision.filters import Array, blur, sample
from rollwrite.vision.matching import correlations, peaks
from rollwrite.vision.raster import paint
from rollwrite.vision.warp import Warp, Window, moving, straighten

_DOTS = 6  # pixels to a grid step
_FINE = 1.3  # pixels: a detail as small as a post, which the edge of the paper is not
_SCALES = (0.85, 0.92, 1, 1.08, 1.17)
_SLANTS = (-0.08, 0, 0.08)
_SHAPES = np.array(
    [
        [[wide, slant], [slope, tall]]
        for wide, tall, slant, slope in product(_SCALES, _SCALES, _SLANTS, _SLANTS)
    ]
)
_MOST_GUESSES = 3
_LEAST_LIKENESS = 0.16
_RIVAL = 0.8  # the share of the best likeness that makes another place worth a try


def _details(picture: Array) -> Array:
    """Without the light and shade, and with a black pen no bolder than the print."""
    logged = logarithm(picture)
    details = blur(logged, 0.6) - blur(logged, _FINE)
    limited: Array = np.tanh(details / (1.5 * np.median(abs(details)) + 0.02))
    return limited


@lru_cache(maxsize=4)
def _prints(grid: Grid) -> Array:
    """The field in each of `_SHAPES`: as bare as it is ever printed, and then with rings."""
    meadow = Meadow(grid, USUAL_STEP)
    size, scale = np.array([meadow.width, meadow.height]), _DOTS / USUAL_STEP
    window = Window.over((*(-0.3 * size), *(1.6 * size)), 3 * scale)
    bare = blank_field(grid, USUAL_STEP, True, window)
    ringed = (bare + blank_field(grid, USUAL_STEP, False, window)) / 2
    rings = (Circle(x, y, 1.8, Style(None, "#000000", 0.8)) for x, y in places_of(meadow)[0])
    paint(ringed, rings, window, 0.4)
    soft = logarithm(blur(np.array([bare, ringed]), 2.2))
    details = soft - blur(soft, 3 * _FINE)
    columns, rows = np.rint(0.56 * size * scale)
    pixels = np.stack(np.meshgrid(np.arange(-columns, columns + 1), np.arange(-rows, rows + 1)), -1)
    places = np.einsum("nij,yxj->nyxi", np.linalg.inv(_SHAPES), pixels / scale, optimize=True)
    x, y = np.moveaxis(window.pixels(places + size / 2), 3, 0)
    return np.concatenate([sample(each, x, y) for each in details])


def better_guesses(
    picture: Array, grid: Grid, step: float, warp: Warp, steps: int
) -> Iterator[Warp]:
    """Where the field may be within `steps` of this flat guess, the likeliest first."""
    meadow, prints, scale = Meadow(grid, step), _prints(grid), _DOTS / step
    size = np.array([meadow.width, meadow.height])
    rows, columns = (side + 2 * steps * _DOTS for side in prints.shape[1:])
    x, y = size / 2 - (np.array([columns, rows]) - 1) / 2 / scale
    seen = _details(straighten(picture, warp, Window(x, y, rows, columns, scale)))
    moves, scores = peaks(correlations(seen, prints))
    corners = size / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    shapes = np.concatenate([_SHAPES, _SHAPES])
    places = corners @ shapes.transpose(0, 2, 1) + moves[:, None] / scale
    least = max(_LEAST_LIKENESS, _RIVAL * scores.max())
    for _ in range(_MOST_GUESSES):
        if scores[best := scores.argmax()] < least:
            return
        shape = np.eye(3)
        shape[:2, :2] = shapes[best]
        change = moving(size / 2 + moves[best] / scale) @ shape @ moving(-size / 2)
        yield Warp(warp.matrix @ change)
        scores[abs(places - places[best]).max((1, 2)) < 0.6 * step] = -1
