"""Sheets too blurred to show a post or a QR code, known by their likeness to one that was found."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from rollwrite.games.bulls.photo.placing import Placed
from rollwrite.games.bulls.photo.prints import logarithm
from rollwrite.vision.filters import Array, blur, erode, sample, shrink
from rollwrite.vision.matching import correlations
from rollwrite.vision.warp import Warp, moving, project

_DOTS = 40  # along a sheet: too few for its handwriting, or its blur, to matter
_TURNS = np.radians(np.arange(0, 360, 6))
_SCALES = (0.8, 0.86, 0.93, 1, 1.08, 1.16, 1.25)
_ALIKE = 0.5  # in simulated photos a blurred sheet has 0.65 or more, and anything else under 0.4


def lookalikes(picture: Array, known: Sequence[Placed]) -> Iterator[Placed]:
    """Where further pages lie that look like the first of these, the likeliest first."""
    first, area = known[0], known[0].layout.geometry.area
    dot = max(area.width, area.height) / _DOTS
    inner = area.inset(dot)
    to_paper = moving(inner[:2], dot)
    middle, *ends = project(first.warp.matrix, area.centre + dot * np.eye(3, 2, -1))
    axes = (np.array(ends) - middle).T  # of one dot, in pixels
    pixels = abs(np.linalg.det(axes)) ** 0.5
    room = _room(picture, known, pixels, round(0.3 * min(area.width, area.height) / dot))
    if not len(room):
        return
    factor = max(1, round(pixels / 2))
    small = logarithm(shrink(picture, factor))
    details = np.pad(np.tanh((blur(small, 1.2) - blur(small, 4)) / 0.05), 1)

    def seen(matrix: Array, size: Array) -> Array:
        places = (project(matrix, _lattice(*size)) - (factor - 1) / 2) / factor + 1
        return sample(details, places[..., 0], places[..., 1])

    size = np.rint(np.array(inner[2:]) / dot)
    look, guesses = seen(first.warp.matrix @ to_paper, size), []
    for turn, scale in product(_TURNS, _SCALES):
        cos, sin, matrix = np.cos(turn), np.sin(turn), np.eye(3)
        matrix[:2, :2] = axes @ [[cos, -sin], [sin, cos]] * scale
        middles = project(np.linalg.inv(matrix), room)
        matrix = matrix @ moving(middles.min(0) - size / 2 - 2)
        scores = correlations(seen(matrix, np.ptp(middles, axis=0) + size + 4), look)
        for y, x in np.argwhere(scores > _ALIKE):
            guesses.append((scores[y, x], matrix @ moving((x, y)) @ np.linalg.inv(to_paper)))
    taken, heart = list(known), np.array(area.inset(area.width / 4, area.height / 4).corners)
    for likeness, matrix in sorted(guesses, key=lambda guess: -guess[0]):
        if not any(page.holds(project(matrix, heart)).any() for page in taken):
            taken.append(Placed(first.layout, {}, Warp(matrix), None, float(likeness)))
            yield taken[-1]


def _room(picture: Array, known: Sequence[Placed], step: float, reach: int) -> Array:
    """Pixels that could be another page's middle, being `reach` steps from any edge or page."""
    points = _lattice(picture.shape[1] / step, picture.shape[0] / step) * step
    is_free = ~np.any([page.holds(points) for page in known], 0)
    middles: Array = points[erode(np.pad(is_free, 1), reach)[1:-1, 1:-1]]
    return middles


def _lattice(columns: float, rows: float) -> Array:
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1)
