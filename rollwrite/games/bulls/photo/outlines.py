"""Finding fields in a picture by their posts, before it is known which sheet this is."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from rollwrite.vision.filters import Array
from rollwrite.vision.rows import Blobs, find_blobs, find_rows
from rollwrite.vision.warp import fit_perspective, moving, project, squared_distances

_NUMBER = 0.3  # how far behind its post a number stands, in grid steps
_SNAP = 0.17
# The sizes of post to look for, as shares of the picture's length: the likeliest first.
SIZES = (0.0029, 0.002, 0.0042, 0.0014, 0.006, 0.001)


class Outline(NamedTuple):
    """Four rows of posts. `matrix` takes grid steps from one of their corners to pixels."""

    matrix: Array
    rows: int
    columns: int
    gap: float
    score: float

    @property
    def span(self) -> Array:
        return np.array([count - 1 + 2 * self.gap for count in (self.columns, self.rows)])

    @property
    def worth(self) -> float:
        return (self.score - 0.45) * (self.rows + self.columns)

    def turned(self) -> "Outline":
        """The same outline from its next corner."""
        quarter = np.array([[0, -1, self.span[0]], [1, 0, 0], [0, 0, 1]])
        return self._replace(matrix=self.matrix @ quarter, rows=self.columns, columns=self.rows)


def find_outlines(
    picture: Array, size: float, is_known: Callable[[Array], Array], patience: Callable[[], int]
) -> Iterator[Outline]:
    """What may be fields, the likeliest first. It gives up after `patience` misses in a row."""
    blobs = find_blobs(picture, max(1.0, size * max(picture.shape)))
    enlarge = moving(blobs.in_picture(np.zeros(2)), blobs.factor)
    rays, corners, pairs = _corners(find_rows(blobs, 14))
    seconds = np.array([ray[1] for ray in rays]).reshape(-1, 2)
    insides = blobs.in_picture(seconds[pairs].mean(1))
    waiting, misses = ~is_known(insides), 0
    while waiting.any() and misses < patience():
        index = int(waiting.argmax())
        misses += 1
        for outline in _grown(blobs, corners[index], *(rays[ray] for ray in pairs[index])):
            yield outline._replace(matrix=enlarge @ outline.matrix)
            waiting &= ~is_known(insides)
            if not waiting[index]:
                misses = 0
                break
        waiting[index] = False


def _corners(rows: list[Array]) -> tuple[list[Array], Array, Array]:
    """Two rows that run away from one point as a field's sides do, the best pairs first.

    It gives each row from either end, the points, and the two of those rows for each point.
    """
    if not rows:
        return [], np.zeros((0, 2)), np.zeros((0, 2), int)
    rays = [ray for row in rows for ray in (row, row[::-1])]
    starts = np.array([ray[0] for ray in rays])
    strides = np.array([(ray[-1] - ray[0]) / (len(ray) - 1) for ray in rays])
    lengths = np.hypot(*strides.T)
    near = squared_distances(starts, starts) < (4.5 * lengths) ** 2
    clockwise = strides @ (strides[:, ::-1] * (1, -1)).T > 0
    first, second = np.nonzero(near & clockwise)
    u, v, apart = strides[first], strides[second], starts[second] - starts[first]
    area = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
    square = area > 0.85 * lengths[first] * lengths[second]
    square &= abs(np.log(lengths[first] / lengths[second])) < 0.45
    area = np.where(square, area, 1)
    back = (apart[:, 1] * v[:, 0] - apart[:, 0] * v[:, 1]) / area
    other_back = (apart[:, 1] * u[:, 0] - apart[:, 0] * u[:, 1]) / area
    good = square & (np.minimum(back, other_back) > 0.35) & (np.maximum(back, other_back) < 3.5)
    first, second, back, other_back = (part[good] for part in (first, second, back, other_back))
    order = np.argsort((first + second + 20) * (back + other_back), kind="stable")
    corners = starts[first] - back[:, None] * strides[first]
    return rays, corners[order], np.stack([first, second], 1)[order]


@cache
def _model(rows: int, columns: int, gap: float) -> Array:
    """The posts, and then their numbers."""
    width, height = columns - 1 + 2 * gap, rows - 1 + 2 * gap
    points: list[tuple[float, float]] = []
    for out in (0, _NUMBER):
        points += [(gap + n, y) for y in (-out, height + out) for n in range(columns)]
        points += [(x, gap + n) for x in (-out, width + out) for n in range(rows)]
    return np.array(points)


def _grown(blobs: Blobs, corner: Array, across: Array, down: Array) -> list[Outline]:
    """The whole outline from two of its sides, each of which may be posts or their numbers."""
    backs = [np.hypot(*(r[0] - corner)) / np.hypot(*(r[2] - r[0])) * 2 for r in (across, down)]
    gap = min((1.0, 0.5), key=lambda g: sum(abs((b - g + 0.35) % 1 - 0.5) for b in backs))
    skipped = [max(0, round(back - gap - 0.15)) for back in backs]
    out = [min(_NUMBER, max(0, b - gap - skip)) for b, skip in zip(backs, skipped, strict=True)]
    known = np.array(
        [(gap + skipped[0] + n, -out[1]) for n in range(len(across))]
        + [(-out[0], gap + skipped[1] + n) for n in range(len(down))]
    )
    matrix = fit_perspective(known, np.concatenate([across, down]), 0.05)
    least = skipped[1] + len(down), skipped[0] + len(across)
    if max(least) > 13:
        return []
    places = project(np.linalg.inv(matrix), blobs.points)
    near = ((places > -1.5) & (places < 15)).all(1)
    points, places = blobs.points[near], places[near]
    counts = [
        _far_sides(places[:, ::order], count, other, gap)
        for order, count, other in ((-1, *least), (1, *least[::-1]))
    ]
    outlines = [
        _snapped(points, Outline(matrix, rows, columns, gap, 0))
        for rows in counts[0]
        for columns in counts[1]
    ]
    return sorted((each for each in outlines if each.score > 0.6), key=lambda o: -o.worth)[:2]


def _far_sides(places: Array, least: int, length: int, gap: float) -> list[int]:
    """The likeliest counts of posts along x: those that put a row of blobs across the far end."""
    along, down = places.T
    along = along[(abs((down - gap + 0.5) % 1 - 0.5) < 0.25) & (down > 0) & (down < length + 0.5)]
    counts = np.arange(max(3, least - 1), min(12, least + 3) + 1)
    votes = (abs(along[:, None] - (counts - 1 + 2 * gap + _NUMBER / 2)) < 0.45).sum(0)
    votes = np.minimum(votes, 2 * length) - 0.6 * abs(counts - least)
    return [int(counts[i]) for i in np.argsort(-votes)[:2] if votes[i] >= max(2, 0.7 * votes.max())]


def _snapped(points: Array, outline: Outline) -> Outline:
    """Pull the posts and numbers to the blobs nearest them, and count those that find one."""
    model, matrix = _model(outline.rows, outline.columns, outline.gap), outline.matrix
    places = project(np.linalg.inv(matrix), points)
    out = (abs(places - outline.span / 2) - outline.span / 2).max(1)
    points = points[(out > -0.8) & (out < 1.1)]
    if len(points) < 8:
        return outline
    half = len(model) // 2
    for reach in (0.45, 0.35, 0.25, _SNAP, _SNAP):
        places = project(np.linalg.inv(matrix), points)
        apart = squared_distances(model, places)
        nearest, hit = apart.argmin(1), apart.min(1) < reach**2
        if hit.sum() < 0.4 * len(model):
            return outline
        if reach > 0.3:
            # A post and its number move as one, or both would settle on the nearer blob.
            middles = (model[:half] + model[half:]) / 2
            weights = squared_distances(middles, places) < reach**2
            hit = weights.any(1)
            found = weights[hit] @ points / weights[hit].sum(1)[:, None]
            if len(found) < 6:
                return outline
            matrix = fit_perspective(middles[hit], found, 0.01)
        else:
            matrix = fit_perspective(model[hit], points[nearest[hit]], 0.01)
    # Print has blobs everywhere, but a field has few between its posts.
    inward = model[:half] - (model[half:] - model[:half]) * 1.3
    stray = squared_distances(inward, places).min(1) < _SNAP**2
    return outline._replace(matrix=matrix, score=float(hit.mean() - 0.5 * stray.mean()))
