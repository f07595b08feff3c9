"""Detect possible fields by their rows of posts, before it is known which sheet this is."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.vision.filters import Array, blur, dilate, shrink, true_places
from rollwrite.bulls.photo.vision.warp import (
    fit_homography,
    project,
    squared_distances,
    translation,
)

_NUMBER_OFFSET = 0.3  # how far behind its post a number stands, in grid steps


class Blobs(NamedTuple):
    """Small dark spots. Points and sizes are in pixels of the picture shrunk by `factor`."""

    points: Array
    strengths: Array
    response: Array
    size: float
    factor: int

    def in_picture(self, points: Array) -> Array:
        """Convert points to pixels of the full picture."""
        enlarged: Array = points * self.factor + (self.factor - 1) / 2
        return enlarged


def _find_blobs(picture: Array, size: float) -> Blobs:
    """Detect blobs by the determinant of the Hessian, which ignores lines. `size` is a sigma."""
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
    y, x = true_places(
        (response > tuning.FAINTEST_BLOB) & (response == dilate(response, round(size)))
    )
    kept = np.sort(np.argsort(-response[y, x])[: tuning.MOST_BLOBS])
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


def _find_rows(blobs: Blobs, longest: int) -> list[Array]:
    """Find rows of three or more evenly spaced blobs with clear paper between, the best first."""
    points, strengths = blobs.points, blobs.strengths
    if len(points) < 3:
        return []
    first, second = _pairs_within(points, *(spacing * blobs.size for spacing in tuning.SPACINGS))
    weaker = np.minimum(strengths[first], strengths[second])
    alike = weaker > tuning.ALIKE_BLOBS * np.maximum(strengths[first], strengths[second])
    first, second, weaker = first[alike], second[alike], weaker[alike]
    dilated, between = dilate(blobs.response, 1), np.zeros(len(first))
    for share in (0.33, 0.5, 0.67):
        x, y = (
            np.rint(at[first] * share + at[second] * (1 - share)).astype(int) for at in points.T
        )
        between = np.maximum(between, dilated[y, x])
    clear = between < tuning.CLEAR_BETWEEN * weaker
    first, second, contrast = first[clear], second[clear], (weaker - between)[clear]
    first, second = np.concatenate([first, second]), np.concatenate([second, first])
    contrast = np.tile(contrast, 2)

    middles = points.take(second, 0)
    stride = middles - points.take(first, 0)
    third = _nearest_blob(blobs, wanted := middles + stride)
    miss = np.hypot(*(points.take(third, 0) - wanted).T)
    even = np.flatnonzero((third >= 0) & (miss < tuning.EVEN_ROW * np.hypot(*stride.T)))
    # The link from the second blob to the third, if that is a link too.
    keys, sought = first * len(points) + second, second[even] * len(points) + third[even]
    order = np.argsort(keys)
    following = order.take(np.searchsorted(keys[order], sought), mode="clip")
    is_link = keys[following] == sought
    even, following = even[is_link], following[is_link]
    # A blob with even neighbours in two directions is part of a tablecloth's pattern.
    is_plain = np.bincount(second[even], minlength=1)[second[even]] <= 3
    onward = dict(zip(even[is_plain].tolist(), following[is_plain].tolist(), strict=True))
    rows: dict[frozenset[int], tuple[float, list[int]]] = {}
    for link in onward.keys() - onward.values():
        row, total = [first.item(link), second.item(link)], contrast.item(link)
        while link in onward and len(row) <= longest:
            total += contrast.item(link := onward[link])
            row.append(second.item(link))
        if len(row) <= longest:
            rows[frozenset(row)] = total * len(row), row
    return [points[row] for _, row in sorted(rows.values(), reverse=True)[: tuning.MOST_ROWS]]


def _pairs_within(points: Array, least: float, most: float) -> tuple[Array, Array]:
    """Find each two points whose distance is in this range. They are sorted from top to bottom."""
    points = points.astype(np.float32)
    y = points[:, 1]
    firsts, seconds = [], []
    for start in range(0, len(points), 128):
        block = slice(start, start + 128)
        near = slice(start, int(np.searchsorted(y, y[block][-1] + most)))
        apart = squared_distances(points[block], points[near])
        first, second = true_places((apart > least**2) & (apart < most**2))
        firsts.append(first[first < second] + start)
        seconds.append(second[first < second] + start)
    return np.concatenate(firsts), np.concatenate(seconds)


def _nearest_blob(blobs: Blobs, wanted: Array) -> Array:
    """Return the index of the blob at or close to each point, or -1."""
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


class Outline(NamedTuple):
    """Four rows of posts. `homography` takes grid steps from one of their corners to pixels."""

    homography: Array
    rows: int
    columns: int
    gap: float
    score: float

    @property
    def span(self) -> Array:
        """Its width and height, in grid steps."""
        return np.array([count - 1 + 2 * self.gap for count in (self.columns, self.rows)])

    @property
    def merit(self) -> float:
        """Its score, weighted in favour of more posts."""
        return (self.score - 0.45) * (self.rows + self.columns)

    def turns(self) -> Iterator["Outline"]:
        """Yield the same outline as measured from each of its corners, and then in a mirror."""
        turn = self
        for number in range(8):
            yield turn
            quarter = [[0, -1, turn.span[0]], [1, 0, 0], [0, 0, 1]]
            change = np.eye(3)[[1, 0, 2]] if number == 3 else np.array(quarter)
            turn = turn._replace(
                homography=turn.homography @ change, rows=turn.columns, columns=turn.rows
            )


def find_outlines(
    picture: Array, size: float, is_known: Callable[[Array], Array], most_misses: Callable[[], int]
) -> Iterator[Outline]:
    """Yield possible fields, the likeliest first. Stop after `most_misses()` failures in a row."""
    blobs = _find_blobs(picture, max(1.0, size * max(picture.shape)))
    enlarge = translation(blobs.in_picture(np.zeros(2)), blobs.factor)
    rays, corners, pairs = _find_corners(_find_rows(blobs, 14))
    seconds = np.array([ray[1] for ray in rays]).reshape(-1, 2)
    insides = blobs.in_picture(seconds[pairs].mean(1))
    waiting, misses = ~is_known(insides), 0
    while waiting.any() and misses < most_misses():
        index = int(waiting.argmax())
        misses += 1
        for outline in _complete_outlines(
            blobs, corners[index], *(rays[ray] for ray in pairs[index])
        ):
            yield outline._replace(homography=enlarge @ outline.homography)
            waiting &= ~is_known(insides)
            if not waiting[index]:
                misses = 0
                break
        waiting[index] = False


def _find_corners(rows: list[Array]) -> tuple[list[Array], Array, Array]:
    """Find pairs of rows that leave one point as a field's sides do, the best first.

    Returns each row from either end (the rays), the corners, and the two rays of each corner.
    """
    if not rows:
        return [], np.zeros((0, 2)), np.zeros((0, 2), int)
    rays = [ray for row in rows for ray in (row, row[::-1])]
    starts = np.array([ray[0] for ray in rays], np.float32)
    ends = np.array([ray[-1] for ray in rays], np.float32)
    counts = np.array([*map(len, rays)], np.float32)
    strides = (ends - starts) / (counts[:, None] - 1)
    lengths = np.hypot(*strides.T)
    near = squared_distances(starts, starts) < (4.5 * lengths) ** 2
    clockwise = strides @ (strides[:, ::-1] * (1, -1)).T > 0
    first, second = true_places(near & clockwise)
    u, v = strides.take(first, 0), strides.take(second, 0)
    apart = starts.take(second, 0) - starts.take(first, 0)
    area = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
    square = area > tuning.SQUARE_CORNER * lengths[first] * lengths[second]
    square &= abs(np.log(lengths[first] / lengths[second])) < tuning.UNEQUAL_SIDES
    area = np.where(square, area, 1)
    back = (apart[:, 1] * v[:, 0] - apart[:, 0] * v[:, 1]) / area
    other_back = (apart[:, 1] * u[:, 0] - apart[:, 0] * u[:, 1]) / area
    least, most = tuning.CORNER_GAPS
    good = square & (np.minimum(back, other_back) > least) & (np.maximum(back, other_back) < most)
    first, second, back, other_back = (part[good] for part in (first, second, back, other_back))
    order = np.argsort((first + second + 20) * (back + other_back), kind="stable")
    corners = starts[first] - back[:, None] * strides[first]
    return rays, corners[order], np.stack([first, second], 1)[order]


@cache
def _model_points(rows: int, columns: int, gap: float) -> Array:
    """Return the positions of the posts, and then of their numbers, in grid steps."""
    width, height = columns - 1 + 2 * gap, rows - 1 + 2 * gap
    points: list[tuple[float, float]] = []
    for out in (0, _NUMBER_OFFSET):
        points += [(gap + n, y) for y in (-out, height + out) for n in range(columns)]
        points += [(x, gap + n) for x in (-out, width + out) for n in range(rows)]
    return np.array(points)


def _complete_outlines(blobs: Blobs, corner: Array, across: Array, down: Array) -> list[Outline]:
    """Complete an outline from two of its sides, each of which may be posts or their numbers."""
    backs = [np.hypot(*(r[0] - corner)) / np.hypot(*(r[2] - r[0])) * 2 for r in (across, down)]
    gap = min((1.0, 0.5), key=lambda g: sum(abs((b - g + 0.35) % 1 - 0.5) for b in backs))
    skipped = [max(0, round(back - gap - 0.15)) for back in backs]
    out = [
        min(_NUMBER_OFFSET, max(0, b - gap - skip)) for b, skip in zip(backs, skipped, strict=True)
    ]
    known = np.array(
        [(gap + skipped[0] + n, -out[1]) for n in range(len(across))]
        + [(-out[0], gap + skipped[1] + n) for n in range(len(down))]
    )
    homography = fit_homography(known, np.concatenate([across, down]), 0.05)
    least = skipped[1] + len(down), skipped[0] + len(across)
    if max(least) > 13:
        return []
    places = project(np.linalg.inv(homography), blobs.points)
    near = ((places > -1.5) & (places < 15)).all(1)
    points, places = blobs.points[near], places[near]
    counts = [
        _likely_post_counts(places[:, ::order], count, other, gap)
        for order, count, other in ((-1, *least), (1, *least[::-1]))
    ]
    outlines = [
        _snap_to_blobs(points, Outline(homography, rows, columns, gap, 0))
        for rows in counts[0]
        for columns in counts[1]
    ]
    return sorted(
        (each for each in outlines if each.score > tuning.LEAST_OUTLINE), key=lambda o: -o.merit
    )[:2]


def _likely_post_counts(places: Array, least: int, length: int, gap: float) -> list[int]:
    """Return the likeliest counts of posts along x: those with a row of blobs at the far end."""
    along, down = places.T
    along = along[(abs((down - gap + 0.5) % 1 - 0.5) < 0.25) & (down > 0) & (down < length + 0.5)]
    counts = np.arange(max(3, least - 1), min(12, least + 3) + 1)
    votes = (abs(along[:, None] - (counts - 1 + 2 * gap + _NUMBER_OFFSET / 2)) < 0.45).sum(0)
    votes = np.minimum(votes, 2 * length) - 0.6 * abs(counts - least)
    return [int(counts[i]) for i in np.argsort(-votes)[:2] if votes[i] >= max(2, 0.7 * votes.max())]


def _snap_to_blobs(points: Array, outline: Outline) -> Outline:
    """Fit the outline to the nearest blobs (iterative closest point), and score the matches."""
    model, homography = (
        _model_points(outline.rows, outline.columns, outline.gap),
        outline.homography,
    )
    places = project(np.linalg.inv(homography), points)
    out = (abs(places - outline.span / 2) - outline.span / 2).max(1)
    points = points[(out > -0.8) & (out < 1.1)]
    if len(points) < 8:
        return outline
    half = len(model) // 2
    for reach in (0.45, 0.35, 0.25, tuning.SNAP):
        places = project(np.linalg.inv(homography), points)
        apart = squared_distances(model, places)
        nearest, hit = apart.argmin(1), apart.min(1) < reach**2
        if hit.mean() < tuning.LEAST_OUTLINE:
            return outline
        if reach > 0.3:
            # A post and its number move as one, or both would settle on the nearer blob.
            middles = (model[:half] + model[half:]) / 2
            weights = squared_distances(middles, places) < reach**2
            hit = weights.any(1)
            found = weights[hit] @ points / weights[hit].sum(1)[:, None]
            if len(found) < 6:
                return outline
            homography = fit_homography(middles[hit], found, 0.01)
        else:
            homography = fit_homography(model[hit], points[nearest[hit]], 0.01)
    # Print has blobs everywhere, but a field has few between its posts.
    inward = model[:half] - (model[half:] - model[:half]) * 1.3
    stray = squared_distances(inward, places).min(1) < tuning.SNAP**2
    return outline._replace(homography=homography, score=float(hit.mean() - 0.5 * stray.mean()))
