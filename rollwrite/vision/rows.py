"""Small dark blobs, and straight rows of them at even distances."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from rollwrite.vision.filters import Array, blur, dilate, shrink
from rollwrite.vision.warp import squared_distances

_MOST_BLOBS = 6000
_MOST_ROWS = 400
_FAINTEST = 0.012
_SPACINGS = (6.5, 17.0)  # between the blobs of a row, in units of their size


class Blobs(NamedTuple):
    """Found in the picture shrunk by `factor`, in whose pixels they are given."""

    points: Array
    strengths: Array
    response: Array
    size: float
    factor: int

    def in_picture(self, points: Array) -> Array:
        enlarged: Array = points * self.factor + (self.factor - 1) / 2
        return enlarged


def find_blobs(picture: Array, size: float) -> Blobs:
    """Places that are dark in every direction, as a line is not. `size` is a blur's sigma."""
    factor = max(1, int(size / 1.25))
    size /= factor
    smooth = np.log(blur(shrink(picture, factor), size) + 12)
    middle = smooth[1:-1, 1:-1]
    across = smooth[1:-1, 2:] + smooth[1:-1, :-2] - 2 * middle
    down = smooth[2:, 1:-1] + smooth[:-2, 1:-1] - 2 * middle
    slope = smooth[2:] - smooth[:-2]
    skew = (slope[:, 2:] - slope[:, :-2]) / 4
    response = np.sqrt(np.maximum(across * down - skew * skew, 0)) * (across > 0) * size**2
    response = np.pad(response, 1)
    y, x = np.nonzero((response > _FAINTEST) & (response == dilate(response, round(size))))
    kept = np.sort(np.argsort(-response[y, x])[:_MOST_BLOBS])
    y, x = y[kept], x[kept]
    peak = response[y, x]
    offsets = [
        (after - before) / (2 * (2 * peak - before - after) + 1e-9)
        for before, after in (
            (response[y, x - 1], response[y, x + 1]),
            (response[y - 1, x], response[y + 1, x]),
        )
    ]
    return Blobs(np.stack([x + offsets[0], y + offsets[1]], 1), peak, response, size, factor)


def find_rows(blobs: Blobs, longest: int) -> list[Array]:
    """The points of each row of three or more with clear paper between, the best rows first."""
    points, strengths = blobs.points, blobs.strengths
    if len(points) < 3:
        return []
    first, second = _pairs(points, *(spacing * blobs.size for spacing in _SPACINGS))
    weaker = np.minimum(strengths[first], strengths[second])
    alike = weaker > 0.25 * np.maximum(strengths[first], strengths[second])
    first, second, weaker = first[alike], second[alike], weaker[alike]
    spread, between = dilate(blobs.response, 1), np.zeros(len(first))
    for share in (0.33, 0.5, 0.67):
        x, y = np.rint(points[first] * share + points[second] * (1 - share)).astype(int).T
        between = np.maximum(between, spread[y, x])
    clear = between < 0.55 * weaker
    first, second, worth = first[clear], second[clear], (weaker - between)[clear]
    first, second = np.concatenate([first, second]), np.concatenate([second, first])
    worth = np.tile(worth, 2)

    stride = points[second] - points[first]
    third = _nearest(blobs, points[second] + stride)
    miss = np.hypot(*(points[third] - points[second] - stride).T)
    good = (third >= 0) & (miss < 0.13 * np.hypot(*stride.T))
    worths = dict(zip(zip(first.tolist(), second.tolist(), strict=True), worth, strict=True))
    onward = {
        (a, b): c
        for a, b, c in zip(*(part[good].tolist() for part in (first, second, third)), strict=True)
        if (b, c) in worths
    }
    # A blob with even neighbours in two directions is part of a tablecloth's pattern.
    directions = Counter(b for _, b in onward)
    onward = {(a, b): c for (a, b), c in onward.items() if directions[b] <= 3}
    followers = {(b, c) for (_, b), c in onward.items()}
    rows: dict[frozenset[int], tuple[float, list[int]]] = {}
    for pair in onward.keys() - followers:
        row, total = list(pair), worths[pair]
        while (following := onward.get((row[-2], row[-1]))) is not None and len(row) <= longest:
            total += worths[row[-1], following]
            row.append(following)
        if len(row) <= longest:
            rows[frozenset(row)] = total * len(row), row
    return [points[row] for _, row in sorted(rows.values(), reverse=True)[:_MOST_ROWS]]


def _pairs(points: Array, least: float, most: float) -> tuple[Array, Array]:
    """Each two points whose distance is in this range. The points run from top to bottom."""
    points = np.asfortranarray(points, np.float32)
    y = points[:, 1]
    firsts, seconds = [], []
    for start in range(0, len(points), 128):
        block = slice(start, start + 128)
        near = slice(start, int(np.searchsorted(y, y[block][-1] + most)))
        apart = squared_distances(points[block], points[near])
        first, second = np.nonzero((apart > least**2) & (apart < most**2))
        firsts.append(first[first < second] + start)
        seconds.append(second[first < second] + start)
    return np.concatenate(firsts), np.concatenate(seconds)


def _nearest(blobs: Blobs, wanted: Array) -> Array:
    """The blob at each place or close to it, or -1."""
    height, width = blobs.response.shape
    reach = round(1.6 * blobs.size)
    owners = np.full((height + 2 * reach, width + 2 * reach), -1, np.int16)
    x, y = np.rint(blobs.points).astype(int).T + reach
    around = [(a, b) for a in range(-reach, reach + 1) for b in range(-reach, reach + 1)]
    for a, b in sorted(around, key=lambda offset: -(offset[0] ** 2) - offset[1] ** 2):
        owners[y + a, x + b] = np.arange(len(x))
    x, y = np.rint(wanted).astype(int).T + reach
    found: Array = owners[y.clip(0, len(owners) - 1), x.clip(0, owners.shape[1] - 1)]
    return found.astype(int)
