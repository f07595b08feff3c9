"""The rings that players draw round used posts, which a fence along the hedge could borrow."""

from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.grass import Grass
from rollwrite.vision.filters import Array

_RADII = np.arange(6, 17)  # pixels
_ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)[:, None]
_ROUND = 0.6  # the least share of the way round a post that a ring shows
_HABIT = 4  # fewer are only where many lines meet
_PEN = 3  # pixels that a ring's ink reaches beyond its darkest


class Rings(NamedTuple):
    posts: Array  # whether each has one
    pixels: Array  # in and on them


def find_rings(grass: Grass, faintest: float) -> Rings:
    posts, (height, width) = grass.chart.posts, grass.ink.shape
    x, y = (
        np.rint(posts[:, axis, None, None] + _RADII * turn(_ANGLES)).astype(int).clip(0, side - 1)
        for axis, turn, side in ((0, np.cos, width), (1, np.sin, height))
    )
    seen = ~grass.hidden[y, x]
    ink = grass.ink[y, x] * seen
    inked = ink.max(2) > faintest
    in_view = inked | (seen.mean(2) > 0.5)
    mask = np.zeros(grass.ink.shape, bool)
    ringed = inked.sum(1) > _ROUND * in_view.sum(1)
    if ringed.sum() < _HABIT:
        ringed[:] = False
    for post in np.nonzero(ringed)[0]:
        radius = np.quantile(_RADII[ink[post, inked[post]].argmax(1)], 0.75) + _PEN
        left, top = np.maximum(posts[post] - radius, 0).astype(int)
        near = mask[top : top + int(2 * radius) + 2, left : left + int(2 * radius) + 2]
        down, across = np.ogrid[top : top + near.shape[0], left : left + near.shape[1]]
        near |= np.hypot(across - posts[post, 0], down - posts[post, 1]) <= radius
    return Rings(ringed, mask)
