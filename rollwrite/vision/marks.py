"""Small drawn marks: how well a dot, a ring or a cross explains the ink in a patch.

Lengths are pixels, at the scale of `strokes`.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rollwrite.vision.filters import Array, blur, shrink

DOT, RING, CROSS = range(KINDS := 3)
_RADIUS = 15  # of the part of a patch that is compared
_MISS = 6  # how far a mark may lie from the middle
REACH = _RADIUS + _MISS + 1
_WIDTHS = np.array([1.0, 1.3, 1.7, 2.2, 2.9])
_Y, _X = np.mgrid[-_RADIUS : _RADIUS + 1, -_RADIUS : _RADIUS + 1].astype(np.float32)
_WINDOW = np.clip((_RADIUS + 1.5 - np.hypot(_X, _Y)) / 6, 0, 1)
_NEAR = np.array(list(product((-1, 0, 1), repeat=2)))


class Marks(NamedTuple):
    """Each has a row for each patch, and a column for each kind of mark."""

    likeness: Array
    depth: Array  # how dark that mark would be
    size: Array  # its radius


def _line(apart: Array, width: float) -> Array:
    """A broad pen's line is flat on top."""
    line: Array = np.exp(-((abs(apart) / (1.42 * width)) ** (2 if width < 2 else 2.8)))
    return line


def _shape(kind: int, size: float, width: float, form: tuple[float, float]) -> Array:
    """`form` is how oval a dot or ring is, in two directions; or the angles of a cross's arms."""
    if kind == CROSS:
        arms = []
        for angle in np.radians(form):
            along = _X * np.cos(angle) + _Y * np.sin(angle)
            aside = _Y * np.cos(angle) - _X * np.sin(angle)
            arms.append(_line(np.hypot(aside, np.maximum(abs(along) - size, 0)), width))
        return 1 - (1 - 0.7 * arms[0]) * (1 - 0.7 * arms[1])
    radius = np.hypot(_X * (1 + form[0]) + _Y * form[1], _Y * (1 - form[0]) + _X * form[1])
    dot: Array = 1 / (1 + np.exp((radius - size) * 1.8 / min(width, 1.5)))
    return dot if kind == DOT else _line(radius - size, width)


@cache
def _shapes(kind: int, width: float, fine: bool) -> tuple[Array, Array]:
    """Their pixels, and their sizes."""
    forms: list[tuple[float, float]] = [(0, 0)]
    if kind == CROSS:
        turns = range(0, 90, 10 if fine else 22)
        skews = (-11, 0, 11) if fine else (0,)
        forms = [(turn - skew, turn + 90 + skew) for turn in turns for skew in skews]
    elif kind == RING and fine:
        forms += [(0.11, 0), (-0.11, 0), (0, 0.11), (0, -0.11)]
    least, most = ((2, 9.5), (max(3.6, 1.9 * width), 13.5), (max(5, 2.6 * width), 14))[kind]
    sizes = np.geomspace(least, most, ((9, 13, 6) if fine else (4, 6, 3))[kind])
    pairs = list(product(sizes, forms))
    pixels = np.array([_shape(kind, size, width, form) for size, form in pairs], np.float32)
    return pixels, np.array([size for size, _ in pairs])


def _compared(ink: Array, weights: Array, shapes: Array) -> tuple[Array, Array]:
    """The likeness of each of these squares to each shape, and the depth that fits best."""
    area = shapes[0].size
    weighted, shapes = (ink * weights).reshape(-1, area), shapes.reshape(-1, area).T
    energy = (weighted * ink.reshape(-1, area)).sum(1, keepdims=True)
    products, squares = (
        weighted @ shapes,
        weights.reshape(-1, area) @ (shapes * shapes) + area / 900,
    )
    return products / np.sqrt(squares * energy + 1e-9), products / squares


def _centring(misses: Array) -> Array:
    centring: Array = 1 - 0.011 * np.maximum(np.hypot(misses[..., 0], misses[..., 1]) - 2.5, 0) ** 2
    return centring


def _squares(picture: Array, side: int) -> Array:
    squares: Array = np.lib.stride_tricks.sliding_window_view(picture, (side, side), (1, 2))
    return squares


def fit_marks(ink: Array, trust: Array, width: float, faintest: float) -> Marks:
    """Patches of `REACH`, with how far each pixel can be trusted. `width` is the pen's sigma."""
    likeness, depth, size = np.zeros((3, len(ink), KINDS))
    middle = slice(REACH - 10, REACH + 11)
    (inked,) = np.nonzero(((ink * trust)[:, middle, middle] > faintest).sum((1, 2)) >= 5)
    if not len(inked):
        return Marks(likeness, depth, size)
    ink, trust = ink[inked].astype(np.float32), trust[inked].astype(np.float32)
    width = float(_WIDTHS[abs(np.log(_WIDTHS / width)).argmin()])
    each = np.arange(len(inked))
    for kind, centres in enumerate(_centres(ink, trust, width)):
        misses = centres[:, None] + _NEAR
        at = each[:, None], misses[..., 1] + _MISS + 1, misses[..., 0] + _MISS + 1
        shapes, sizes = _shapes(kind, width, True)
        squares = (_squares(picture, len(_WINDOW))[at] for picture in (ink, trust))
        alike, deep = _compared(next(squares), next(squares) * _WINDOW, shapes)
        alike = (alike * _centring(misses).reshape(-1, 1)).reshape(len(inked), -1)
        best = alike.argmax(1)
        likeness[inked, kind] = alike[each, best]
        depth[inked, kind] = deep.reshape(len(inked), -1)[each, best]
        size[inked, kind] = sizes[best % len(sizes)]
    return Marks(likeness, depth, size)


def _halved(pictures: Array) -> Array:
    return np.ascontiguousarray(np.moveaxis(shrink(np.moveaxis(pictures, 0, 2), 2), 2, 0))


@cache
def _rough_shapes(width: float) -> tuple[Array, Array]:
    shapes = [_halved(blur(_shapes(kind, width, False)[0], 0.8)) for kind in range(KINDS)]
    return np.concatenate(shapes), np.repeat(np.arange(KINDS), [len(each) for each in shapes])


def _centres(ink: Array, trust: Array, width: float) -> list[Array]:
    """Roughly where each kind of mark would lie, from patches of half the size."""
    shapes, kinds = _rough_shapes(width)
    halves = (_halved(picture[:, 1:, 1:]) for picture in (blur(ink, 0.8), trust))
    ink, trust = (_squares(half, _RADIUS)[:, : _MISS + 1, : _MISS + 1] for half in halves)
    alike = _compared(ink, trust * shrink(_WINDOW, 2), shapes)[0].reshape(len(ink), -1, len(kinds))
    misses = np.array(list(product(range(-_MISS, _MISS + 1, 2), repeat=2)))[:, ::-1]
    alike *= _centring(misses)[:, None]
    return [misses[alike[..., kinds == kind].max(2).argmax(1)] for kind in range(KINDS)]
