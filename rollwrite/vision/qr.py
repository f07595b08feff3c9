"""Finding an upright QR code on straightened paper, and undoing its blur for a decoder."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from rollwrite.vision.filters import Array, blur, darkness, dilate, erode, shrink
from rollwrite.vision.matching import correlations, locate, patches, peaks
from rollwrite.vision.warp import Warp, Window, fit_perspective, moving, straighten

_SIDES = range(25, 57, 4)  # in modules
_DOTS = 3  # pixels to a module, as it is sampled
_QUIET = 3
_BLURS = (0.5, 0.35, 0.68)  # in modules


class Code(NamedTuple):
    matrix: Array  # from modules to the picture's pixels
    side: int
    likeness: float  # of its least clear corner mark, or of the whole if its content is known

    def on_paper(self, box: Sequence[float]) -> Array:
        """The matrix from the paper's millimetres, if the code was printed in this box."""
        x, y, width, _ = box
        matrix: Array = self.matrix @ moving((0, 0), self.side / width) @ moving((-x, -y))
        return matrix


def _drawn(modules: Array, dots: float, sigma: float) -> Array:
    """Modules as they look at `dots` pixels to each, blurred by `sigma` modules."""
    down, across = (_spread(side, dots, sigma) for side in modules.shape)
    drawn: Array = down @ modules.astype(np.float32) @ across.T
    return drawn


@cache
def _spread(side: int, dots: float, sigma: float) -> Array:
    """What each module of a row adds to each pixel."""
    pixels = int(side * dots) | 1 if dots != _DOTS else side * _DOTS
    apart = (
        (np.arange(pixels)[:, None] - (pixels - 1) / 2) / dots - np.arange(side) + (side - 1) / 2
    )
    slope = 0.85 / sigma
    spread: Array = (np.tanh((apart + 0.5) * slope) - np.tanh((apart - 0.5) * slope)) / 2
    return spread.astype(np.float32)


def _corner_mark() -> Array:
    rings = np.maximum(*abs(np.mgrid[-4:5, -4:5]))
    return np.isin(rings, (0, 1, 3))


def likeness_to(picture: Array, warp: Warp, box: Sequence[float], rows: Sequence[str]) -> float:
    """How like these rows of 0 and 1 the picture is, in or near this box of the paper."""
    x, y, width, _ = box
    modules = np.array([[digit == "1" for digit in row] for row in rows])
    window = Window.over((x - 6, y - 6, width + 12, width + 12), 2 * len(rows) / width)
    ink = darkness(straighten(picture, warp, window), 16)
    move, _ = locate(ink, _drawn(modules, 2, 0.5))
    # Quarter by quarter, since the warp may be a little out of scale so far from its anchors.
    half = len(rows) // 2
    quarters = [(slice(a, a + half), slice(b, b + half)) for a in (0, half) for b in (0, half)]
    pieces = np.array([_drawn(modules[quarter], 2, 0.5) for quarter in quarters])
    middles = np.array([(b.start + b.stop, a.start + a.stop) for a, b in quarters]) - len(rows)
    middles = middles + move + (np.array(ink.shape[::-1]) - 1) / 2
    return float(peaks(correlations(patches(ink, middles, half + 3), pieces))[1].mean())


def is_dark(picture: Array, warp: Warp, box: Sequence[float]) -> bool:
    """Whether there is as much ink in this box, or just beside it, as a code has."""
    x, y, width, _ = box
    window = Window.over((x - 5, y - 5, width + 10, width + 10), 40 / width)
    return bool(blur(darkness(straighten(picture, warp, window), 30), 7).max() > 0.2)


def dark_squares(picture: Array, warp: Warp, window: Window, most: int) -> Iterator[Array]:
    """The places, in millimetres, that are busiest with small marks: a code may be at one."""
    seen = np.log(straighten(picture, warp, window) + 12)
    detail = seen - blur(seen, 1.5)
    # A table's grain runs one way, and a code's both.
    across, down = (abs(np.diff(detail, axis=axis, append=0)) for axis in (0, 1))
    cell = round(2 * window.scale)
    busy = blur(erode(blur(np.minimum(shrink(across, cell), shrink(down, cell)), 0.8), 2), 1.5)
    for _ in range(most):
        y, x = np.unravel_index(busy.argmax(), busy.shape)
        yield window.millimetres((np.array([x, y]) + 0.5) * cell)
        busy[max(0, y - 8) : y + 9, max(0, x - 8) : x + 9] = 0


def find_code(picture: Array, warp: Warp, middle: Array, reach: float) -> Code | None:
    """By its three corner marks, within `reach` millimetres of a place on the paper."""
    window = Window.over((middle[0] - reach, middle[1] - reach, 2 * reach, 2 * reach), 104 / reach)
    ink = darkness(straighten(picture, warp, window), 24)
    best, corners, side = 0.42, None, 0
    for dots in np.geomspace(1.6, 5, 9).round(2).tolist():
        mark = _drawn(_corner_mark(), dots, max(0.45, 0.9 / dots))
        scores = np.pad(correlations(ink, mark), len(mark) // 2)
        near = dilate(scores, 3)
        y, x = np.nonzero((scores == near) & (scores > best))
        marks = np.stack([x, y], 1)[np.argsort(-scores[y, x])[:12]]
        for first, right, below, span in _right_angles(marks, dots):
            three = np.array([first, right, below])
            if (least := scores[three[:, 1], three[:, 0]].min()) > best:
                exact = three + peaks(patches(scores, three, 1))[0]
                best, corners, side = float(least), exact, round(span / dots) + 7
    if corners is None:
        return None
    four = warp(window.millimetres(np.vstack([corners, corners[1] + corners[2] - corners[0]])))
    sides = [each for each in _SIDES if abs(each - side) < 0.2 * side] or [_SIDES[0]]
    square = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
    codes = [Code(fit_perspective(3.5 + square * (n - 7), four), n, best) for n in sides]
    return min(codes, key=lambda code: _fitted(_sampled(picture, code), _BLURS[0])[1])


def _right_angles(marks: Array, dots: float) -> Iterator[tuple[Array, Array, Array, float]]:
    for first in marks:
        x, y = (marks - first).T
        for right in marks[(x > 15 * dots) & (abs(y) < 0.14 * x)]:
            span = right[0] - first[0]
            for below in marks[(abs(y - span) < 0.14 * span) & (abs(x) < 0.14 * span)]:
                yield first, right, below, (span + below[1] - first[1]) / 2


def _window(code: Code) -> Window:
    start, pixels = 0.5 / _DOTS - _QUIET, (code.side + 2 * _QUIET) * _DOTS
    return Window(start, start, pixels, pixels, _DOTS)


def _sampled(picture: Array, code: Code) -> Array:
    """From 0 on paper to 1 on ink."""
    ink = darkness(straighten(picture, Warp(code.matrix), _window(code)), 12 * _DOTS)
    inner = ink[_QUIET * _DOTS : -_QUIET * _DOTS, _QUIET * _DOTS : -_QUIET * _DOTS]
    # Half of the modules are dark, so the mean near each place lies midway between the tones.
    middle = np.pad(blur(shrink(inner, _DOTS), 4), _QUIET, "edge").repeat(_DOTS, 0).repeat(_DOTS, 1)
    scaled: Array = ink / (middle + inner.mean()).clip(0.04)
    return scaled


def _fitted(seen: Array, sigma: float) -> tuple[Array, float]:
    """The modules, each from 0 to 1, whose blur is most like what is seen; and how unlike it is."""
    side = len(seen) // _DOTS
    spread = _spread(side, _DOTS, sigma)
    square, target = spread.T @ spread, spread.T @ seen @ spread
    rate = 1 / square.sum(1).max() ** 2
    inside = np.pad(np.ones((side - 2 * _QUIET,) * 2, np.float32), _QUIET)
    modules = ahead = (target * rate).clip(0, inside)
    for turn in range(40):
        pull = target - square @ ahead @ square
        # Late in the search each module is drawn to black or white.
        moved = (ahead + rate * pull + 0.0012 * turn * (ahead - 0.5)).clip(0, inside)
        modules, ahead = moved, moved + 0.75 * (moved - modules)
    off = (spread @ (modules > 0.5) @ spread.T - seen)[8:-8, 8:-8]
    return modules, float((off * off).mean())


def clear_pictures(picture: Array, code: Code) -> Iterator[Array]:
    """Pictures of the code to try a decoder on: as it is, and then as it must have been printed."""
    fine = Window(-4, -4, (code.side + 8) * 5, (code.side + 8) * 5, 5)
    yield straighten(picture, Warp(code.matrix), fine).clip(0, 255).astype(np.uint8)
    code = in_perspective(picture, code)
    seen = _sampled(picture, code)
    for sigma in _BLURS:
        dark = _fitted(seen, sigma)[0] > 0.5
        for x, y in ((0, 0), (code.side - 7, 0), (0, code.side - 7)):
            dark[y + _QUIET - 1 :, x + _QUIET - 1 :][:9, :9] = _corner_mark()
        yield np.where(np.pad(dark, 1), 0, 255).astype(np.uint8).repeat(5, 0).repeat(5, 1)


def in_perspective(picture: Array, code: Code) -> Code:
    """Three corner marks do not show how the paper slopes away, but all the modules do."""
    return _realigned(picture, _realigned(picture, code))


def _realigned(picture: Array, code: Code) -> Code:
    """Move each part of the code to where its own modules fit best."""
    seen, window = _sampled(picture, code), _window(code)
    model = _drawn(_fitted(seen, _BLURS[0])[0] > 0.5, _DOTS, _BLURS[0])
    steps = np.linspace(4, code.side - 4, 4)
    middles = np.rint(window.pixels(np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)))
    moves, _ = peaks(correlations(patches(seen, middles, 15), patches(model, middles, 13)))
    places = window.millimetres(middles)
    change = fit_perspective(places, places + 1.3 * moves / _DOTS)
    return code._replace(matrix=code.matrix @ change)
