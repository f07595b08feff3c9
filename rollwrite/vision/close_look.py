"""Fitting one kind of mark to a patch exactly, to tell it from a digit that is roughly like it."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rollwrite.vision.filters import Array, blur
from rollwrite.vision.likeness import pen_line
from rollwrite.vision.marks import CROSS, DOT, REACH, RING

_MISS = 5
_PALEST = 0.5
_HALO = 3.5  # pixels beyond a mark's edge, which must be bare
# What may vary: x, y, the logarithms of size and width, and three numbers for the form.
_NUDGES = np.vstack([np.zeros(7), np.diag([0.3, 0.3, 0.03, 0.05, 0.03, 0.03, 0.03])])
_SPREADS = {
    DOT: (2.5, 2.5, 0.15, 0.15, 0.05, 0.05, 0.01),
    RING: (2.5, 2.5, 0.12, 0.15, 0.08, 0.08, 0.04),
    CROSS: (2.5, 2.5, 0.15, 0.15, 9, 0.15, 0.12),
}


class Fit(NamedTuple):
    misfit: float  # the ink on or right beside the mark that it does not explain, as a share
    seen: float  # the share of the mark that could be seen
    miss: float  # pixels from the middle
    size: float
    depth: float


def _drawn(kind: int, values: Array, reach: int) -> tuple[Array, Array]:
    """For each row of values: the mark, and its halo."""
    x, y, size, width, first, second, third = values.T.astype(np.float32)[..., None, None]
    line = np.arange(-reach, reach + 1, dtype=np.float32)
    x, y, size, width = line - x, line[:, None] - y, np.exp(size), np.exp(width)
    if kind == CROSS:
        arms = []
        for angle, longer in ((first - second, third), (first + second + np.pi / 2, -third)):
            cos, sin = np.cos(angle), np.sin(angle)
            beyond = np.maximum(abs(x * cos + y * sin) - size * (1 + longer), 0)
            arms.append(np.sqrt((y * cos - x * sin) ** 2 + beyond * beyond))
        ink = 1 - (1 - 0.8 * _line(arms[0], width)) * (1 - 0.8 * _line(arms[1], width))
        outside = np.minimum(np.minimum(*arms) - width, np.sqrt(x * x + y * y) - 0.8 * size)
        return ink / 0.8, _halo(outside)
    x, y = x * (1 + first) + y * second, y * (1 - first) + x * second
    apart = np.sqrt(x * x + y * y) - size
    if kind == DOT:
        return 1 / (1 + np.exp(np.minimum(apart * 1.8 / np.minimum(width, 1.5), 20))), _halo(apart)
    return _line(abs(apart), width), _halo(apart - width)


def _line(apart: Array, width: Array) -> Array:
    return pen_line(apart / width, np.clip((width - 1.5) / 2.5, 0, 0.6))


def _halo(outside: Array) -> Array:
    halo: Array = np.clip((_HALO + 1 - outside) / 2, 0, 1)
    return halo


@lru_cache(maxsize=8)
def _starts(kind: int, size: float, width: float) -> tuple[Array, Array, Array]:
    forms = [(0.0, 0.0)]
    if kind == CROSS:
        forms = [*product(np.arange(0, 1.5, 0.26).tolist(), (-0.24, 0, 0.24))]
    if kind == RING:
        forms += [(0.11, 0), (-0.11, 0), (0, 0.11), (0, -0.11)]
    sizes = np.log(size) + np.array([-0.1, 0.1])
    values = np.array([(0, 0, s, np.log(width), *form, 0) for s, form in product(sizes, forms)])
    marks, halos = _drawn(kind, values, REACH - _MISS)
    return values, blur(marks, 0.8).reshape(len(values), -1).T, halos.reshape(len(values), -1).T


def _start(ink: Array, trust: Array, kind: int, size: float, width: float) -> Array:
    values, marks, halos = _starts(kind, size, width)
    misses = np.mgrid[-_MISS : _MISS + 1, -_MISS : _MISS + 1].reshape(2, -1)[::-1].T
    inks, trusts = (
        np.lib.stride_tricks.sliding_window_view(each, (2 * (REACH - _MISS) + 1,) * 2).reshape(
            len(misses), -1
        )
        for each in (blur(ink, 0.8), trust)
    )
    weighted = inks * trusts
    alike = weighted @ marks / np.sqrt(trusts @ marks**2 * ((weighted * inks) @ halos) + 1e-6)
    alike -= 0.004 * (misses**2).sum(1, keepdims=True)
    place, which = np.unravel_index(alike.argmax(), alike.shape)
    start: Array = values[which] + np.pad(misses[place], (0, 5))
    return start


def look_closely(ink: Array, trust: Array, kind: int, size: float, width: float) -> Fit:
    """A patch of `REACH` in which the pen's line is 1, and the usual size and width of a mark."""
    values = _start(ink, trust, kind, size, width)
    usual, pull = (
        np.array([0, 0, np.log(size), np.log(width), 0, 0, 0]),
        0.1 / np.square(_SPREADS[kind]),
    )
    reach = min(REACH, int(1.3 * size + width + _HALO + _MISS))
    ink, trust = (
        each[REACH - reach : REACH + reach + 1, REACH - reach : REACH + reach + 1].ravel()
        for each in (ink, trust)
    )
    for step in range(4):
        marks, halos = _drawn(kind, values + _NUDGES[: 1 if step == 3 else None], reach)
        mark, weights = marks[0].ravel(), halos[0].ravel() * trust
        depth = max(_PALEST, float((weights * mark @ ink + 1) / (weights * mark @ mark + 1)))
        off = ink - depth * mark
        if len(marks) > 1:
            slopes = depth * (marks[1:].reshape(7, -1) - mark) / _NUDGES[1:].sum(1, keepdims=True)
            weighted = slopes * (weights / (1 + 4 * off * off))
            wanted = weighted @ off - pull * (values - usual)
            values = values + np.linalg.solve(weighted @ slopes.T + np.diag(pull), wanted)
    whole = float(weights * mark @ mark)
    misfit = float(weights * off @ off) / (depth * depth * whole + 1)
    return Fit(
        misfit,
        whole / float(mark @ mark),
        float(np.hypot(*values[:2])),
        float(np.exp(values[2])),
        depth,
    )
