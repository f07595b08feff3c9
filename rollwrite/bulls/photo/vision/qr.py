"""Locate QR codes that a decoder has missed, and deblur them for it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.vision.filters import (
    Array,
    blur,
    darkness,
    dilate,
    erode,
    shrink,
    true_places,
)
from rollwrite.bulls.photo.vision.matching import (
    match_template,
    patches,
    subpixel_peaks,
)
from rollwrite.bulls.photo.vision.warp import Warp, Window, fit_homography, straighten

_SIDES = range(25, 57, 4)  # in modules
_MODULE = 3  # pixels to a module, as a code is sampled
_QUIET = 3
_BLURS = (0.5, 0.35, 0.68)  # in modules


class QRCode(NamedTuple):
    """The position of a QR code in the picture. `side` is its size in modules."""

    homography: Array  # from modules to the picture's pixels
    side: int
    correlation: float  # of its least clear finder pattern


def _render_modules(modules: Array, module: float, sigma: float) -> Array:
    """Render modules at `module` pixels to each, blurred by `sigma` modules."""
    down, across = (_blur_matrix(side, module, sigma) for side in modules.shape)
    drawn: Array = down @ modules.astype(np.float32) @ across.T
    return drawn


@cache
def _blur_matrix(side: int, module: float, sigma: float) -> Array:
    """Return what each module of a row adds to each pixel."""
    pixels = int(side * module) | 1 if module != _MODULE else side * _MODULE
    apart = (
        (np.arange(pixels)[:, None] - (pixels - 1) / 2) / module - np.arange(side) + (side - 1) / 2
    )
    slope = 0.85 / sigma
    blurring: Array = (np.tanh((apart + 0.5) * slope) - np.tanh((apart - 0.5) * slope)) / 2
    return blurring.astype(np.float32)


@cache
def _finder_pattern() -> Array:
    rings = np.maximum(*abs(np.mgrid[-4:5, -4:5]))
    return np.isin(rings, (0, 1, 3))


def has_ink_for_code(picture: Array, warp: Warp, box: Sequence[float]) -> bool:
    """Tell whether a square in this box, or just beside it, has ink all over, as a code has."""
    x, y, width, _ = box
    window = Window.over((x - 5, y - 5, width + 10, width + 10), 40 / width)
    ink = blur(darkness(straighten(picture, warp, window), 30), 3)
    return bool(erode(ink, 10)[10:-10, 10:-10].max() > tuning.CODE_INK)


def likely_code_places(picture: Array, warp: Warp, window: Window, most: int) -> Iterator[Array]:
    """Yield the points of the paper with the most fine detail, where a code may be."""
    seen = np.log(straighten(picture, warp, window) + 12)
    detail = seen - blur(seen, 1.5)
    # A table's grain has edges in one direction, and a code in both.
    across, down = (abs(np.diff(detail, axis=axis, append=0)) for axis in (0, 1))
    cell = round(2 * window.scale)
    busy = blur(erode(blur(np.minimum(shrink(across, cell), shrink(down, cell)), 0.8), 2), 1.5)
    for _ in range(most):
        y, x = np.unravel_index(busy.argmax(), busy.shape)
        yield window.millimetres((np.array([x, y]) + 0.5) * cell)
        busy[max(0, y - 8) : y + 9, max(0, x - 8) : x + 9] = 0


def find_code(picture: Array, warp: Warp, middle: Array, reach: float) -> QRCode | None:
    """Find an upright code by its finder patterns, within `reach` millimetres of `middle`."""
    window = Window.over((middle[0] - reach, middle[1] - reach, 2 * reach, 2 * reach), 104 / reach)
    ink = darkness(straighten(picture, warp, window), 24)
    best, corners, side = tuning.FINDER_FOUND, None, 0
    for module in np.geomspace(1.6, 5, 9).round(2).tolist():
        finder = _render_modules(_finder_pattern(), module, max(0.45, 0.9 / module))
        scores = np.pad(match_template(ink, finder), len(finder) // 2)
        near = dilate(scores, 3)
        y, x = true_places((scores == near) & (scores > best))
        finders = np.stack([x, y], 1)[np.argsort(-scores[y, x])[:12]]
        for first, right, below, span in _right_angles(finders, module):
            three = np.array([first, right, below])
            if (least := scores[three[:, 1], three[:, 0]].min()) > best:
                exact = three + subpixel_peaks(patches(scores, three, 1))[0]
                best, corners, side = float(least), exact, round(span / module) + 7
    if corners is None:
        return None
    four = warp(window.millimetres(np.vstack([corners, corners[1] + corners[2] - corners[0]])))
    sides = [each for each in _SIDES if abs(each - side) < 0.2 * side] or [_SIDES[0]]
    square = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
    codes = [QRCode(fit_homography(3.5 + square * (n - 7), four), n, best) for n in sides]
    return min(codes, key=lambda code: _deconvolve(_sample_code(picture, code), _BLURS[0])[1])


def _right_angles(finders: Array, module: float) -> Iterator[tuple[Array, Array, Array, float]]:
    for first in finders:
        x, y = (finders - first).T
        for right in finders[(x > 15 * module) & (abs(y) < 0.14 * x)]:
            span = right[0] - first[0]
            for below in finders[(abs(y - span) < 0.14 * span) & (abs(x) < 0.14 * span)]:
                yield first, right, below, (span + below[1] - first[1]) / 2


def _window(code: QRCode) -> Window:
    start, pixels = 0.5 / _MODULE - _QUIET, (code.side + 2 * _QUIET) * _MODULE
    return Window(start, start, pixels, pixels, _MODULE)


def _sample_code(picture: Array, code: QRCode) -> Array:
    """Straighten the code, and scale it from 0 on paper to 1 on ink."""
    ink = darkness(straighten(picture, Warp(code.homography), _window(code)), 12 * _MODULE)
    inner = ink[_QUIET * _MODULE : -_QUIET * _MODULE, _QUIET * _MODULE : -_QUIET * _MODULE]
    # Half of the modules are dark, so the mean near each place lies midway between the tones.
    middle = (
        np.pad(blur(shrink(inner, _MODULE), 4), _QUIET, "edge")
        .repeat(_MODULE, 0)
        .repeat(_MODULE, 1)
    )
    scaled: Array = ink / (middle + inner.mean()).clip(0.04)
    return scaled


def _deconvolve(seen: Array, sigma: float) -> tuple[Array, float]:
    """Find the modules, from 0 to 1, whose blur best fits what is seen; and the squared error."""
    side = len(seen) // _MODULE
    blurring = _blur_matrix(side, _MODULE, sigma)
    gram, target = blurring.T @ blurring, blurring.T @ seen @ blurring
    rate = 1 / gram.sum(1).max() ** 2
    inside = np.pad(np.ones((side - 2 * _QUIET,) * 2, np.float32), _QUIET)
    modules = ahead = (target * rate).clip(0, inside)
    for iteration in range(40):
        gradient = target - gram @ ahead @ gram
        # Later iterations push each module towards black or white.
        moved = (ahead + rate * gradient + 0.0012 * iteration * (ahead - 0.5)).clip(0, inside)
        modules, ahead = moved, moved + 0.75 * (moved - modules)
    residual = (blurring @ (modules > 0.5) @ blurring.T - seen)[8:-8, 8:-8]
    return modules, float((residual * residual).mean())


def deblurred_pictures(picture: Array, code: QRCode) -> Iterator[Array]:
    """Yield pictures of the code for a decoder to try: as it is, and then deblurred."""
    fine = Window(-4, -4, (code.side + 8) * 5, (code.side + 8) * 5, 5)
    yield straighten(picture, Warp(code.homography), fine).clip(0, 255).astype(np.uint8)
    seen = _sample_code(picture, code)
    for sigma in _BLURS:
        dark = _deconvolve(seen, sigma)[0] > 0.5
        for x, y in ((0, 0), (code.side - 7, 0), (0, code.side - 7)):
            dark[y + _QUIET - 1 :, x + _QUIET - 1 :][:9, :9] = _finder_pattern()
        yield np.where(np.pad(dark, 1), 0, 255).astype(np.uint8).repeat(5, 0).repeat(5, 1)
