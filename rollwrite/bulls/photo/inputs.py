"""What the networks are shown: layers of a straightened picture, and a strip along each fence.

The training uses these functions too, so a change here needs new weights.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwrite.bulls.photo.hammers import printed_row
from rollwrite.bulls.photo.vision.filters import (
    Array,
    blur,
    darkness,
    dilate,
    sample_bilinear,
    stacked,
)
from rollwrite.bulls.photo.vision.raster import rasterise
from rollwrite.bulls.photo.vision.warp import Window
from rollwrite.bulls.rules.geometry import Grid
from rollwrite.bulls.rules.model import Fence
from rollwrite.bulls.sheet.geometry import Meadow, ScorePlace
from rollwrite.page.shapes import turned

PIXELS = 32  # to a grid step, as a field is shown
CELLS = 16  # to a grid step, in the maps that the network makes of it
MARGIN = 0.625  # grid steps that are shown beyond the posts

# The maps. The first six show long lines, by their direction in steps of 30 degrees.
DIRECTIONS = 6
LINE_END, CROSSING_OUT, THING, GLARE, BULL = range(6, 11)
MAPS = 13  # the last two are whatever the network finds useful

# What the network for fences tells apart, and the one for the hammers and the box beside them.
NO_FENCE, FENCE, TAKEN_BACK = range(3)
BARE, MARKED, COVERED = range(3)

SPOTS = 12  # the fewest of a field that are looked at closely
_BOX_PIXELS = 64  # along the picture of a hammer or the box
_ASIDE = np.polyval([5, 0, 7.8, 0], np.linspace(-1, 1, 16))  # cells across a strip, finest within
_BEYOND, _NEAR_POST = 0.9 * CELLS, 0.6 * CELLS  # how far the finely sampled ends of a strip reach
_LONG = 10 * CELLS  # a longer line can bend further, so its strip is wider


def ink_layers(planes: Array) -> Array:
    """Turn colour planes into six layers that do not depend on the light.

    They are the fine marks in the darkest and in the brightest colour, the brightness, the
    saturation, and red and blue against green. All lie between -2 and 2.
    """
    planes = planes + np.float32(6)
    few = np.sort(planes[:, ::6, ::6].reshape(len(planes), -1))
    planes /= few[:, 7 * few.shape[1] // 10, None, None]
    extremes = np.array([planes.min(0), planes.max(0)])
    marks = np.log((1 + 6 * darkness(extremes, 8)).clip(0.4, 7))
    (darkest, brightest), logs = np.log(extremes), np.log(planes)
    hues = (2 * (logs[colour] - logs[len(logs) // 2]) for colour in (0, -1))
    layers = stacked(*marks, (darkest + brightest) / 2, brightest - darkest, *hues)
    return layers.clip(-2, 2, layers)


class FieldLines(NamedTuple):
    """The places that every field of one size shares, as x and y in cells of its maps."""

    shape: tuple[int, int]  # rows and columns of the maps
    posts: Array
    spots: Array
    fences: list[Fence]  # all that could be drawn, legal or not
    ends: Array  # of each fence
    lengths: Array
    ways: Array  # its direction, as a unit vector
    post_map: Array  # 1 at each post, falling to 0 round it
    strips: Array  # for each fence, the points along and across it that are sampled
    glance_cells: Array  # a few of those, as indexes into a flat map
    along: Array  # how far along it they lie, from its first post
    from_post: Array  # and from the nearer post, in grid steps
    directions: Array  # and the share of each direction's map that runs along it


@lru_cache(maxsize=6)
def field_lines(grid: Grid) -> FieldLines:
    """Work out where the posts, spots and possible fences of a grid are in its maps."""

    def cells(points: list[tuple[int, int]]) -> Array:
        return np.asarray(((np.array(points) - grid.west) / 2 + MARGIN) * CELLS - 0.5)

    posts = cells([*map(grid.post_xy, grid.posts)])
    columns, rows = np.rint(posts.max(0) + 0.5 + MARGIN * CELLS).astype(int).tolist()
    # A fence along one side is against the rules, and so must be read too.
    pairs = [
        (first, second)
        for (first, a), (second, b) in combinations(enumerate(grid.posts), 2)
        if a.side != b.side or b.number > a.number + 1
    ]
    ends = posts[np.array(pairs)]
    lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    ways = (ends[:, 1] - ends[:, 0]) / lengths[:, None]
    near = np.minimum(_NEAR_POST, lengths / 3)
    start = np.linspace(-_BEYOND, near, 16, endpoint=False, axis=1)
    middle = np.linspace(near, lengths - near, 32, axis=1)
    along = np.hstack([start, middle, lengths[:, None] - start[:, ::-1]])
    offsets = along[..., None, None] * ways[:, None, None]
    normals = ways[:, ::-1] * (1, -1) * np.maximum(1, lengths / _LONG)[:, None]
    offsets = offsets + _ASIDE[:, None] * normals[:, None, None]
    points = ends[:, :1, None] + offsets
    few = np.rint(points[:, 2::4, [3, 6, 9, 12]]).astype(int).reshape(len(ends), -1, 2)
    apart = abs(direction_of(ways)[:, None] - np.arange(DIRECTIONS))
    y, x = np.ogrid[:rows, :columns]
    return FieldLines(
        (rows, columns),
        posts,
        cells([*map(grid.spot_xy, grid.spots)]),
        [Fence(grid.posts[first], grid.posts[second]) for first, second in pairs],
        ends,
        lengths,
        ways,
        np.array([np.exp(-((x - u) ** 2 + (y - v) ** 2) / 8) for u, v in posts], np.float32).sum(0),
        points.astype(np.float32),
        np.ravel_multi_index((few[..., 1], few[..., 0]), (rows, columns), "clip"),
        along,
        (np.minimum(along, lengths[:, None] - along) / CELLS).astype(np.float32),
        (1 - np.minimum(apart, DIRECTIONS - apart)).clip(0).astype(np.float32),
    )


@lru_cache(maxsize=24)
def flipped_fences(grid: Grid, axes: tuple[int, ...], transposed: bool = False) -> Array:
    """Return which fence comes to lie at each one's place, when the maps are flipped like this."""
    lines = field_lines(grid)
    ends = np.where(
        [1 in axes, 0 in axes], np.array(lines.shape[::-1]) - 1 - lines.ends, lines.ends
    )
    both = lines.ends, ends[..., :: -1 if transposed else 1]
    before, after = (np.argsort(np.sort(each @ (1, 1000), 1) @ (1, 10**6)) for each in both)
    order: Array = after[np.argsort(before)]
    return order


def field_window(meadow: Meadow) -> Window:
    """Return the part of a field that is shown, in millimetres from the corner of its hedge."""
    rows, columns = (side * PIXELS // CELLS for side in field_lines(meadow.grid).shape)
    corner = meadow.hedge + (0.5 / PIXELS - MARGIN) * meadow.step
    return Window(corner, corner, rows, columns, PIXELS / meadow.step)


def cells_round(points: Array) -> Array:
    """Return the x and y of the four cells round each point."""
    cells: Array = points.astype(int)[:, None] + np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
    return cells


def direction_of(ways: Array) -> Array:
    """Return the number of the map for lines along each vector, with a fraction between two."""
    turns: Array = (np.arctan2(ways[:, 1], ways[:, 0]) / np.pi * DIRECTIONS - 0.5) % DIRECTIONS
    return turns


def strips(maps: Array, lines: FieldLines, chosen: Array, points: Array) -> Array:
    """Sample the maps at points along these fences. The first layer has the lines along each."""
    planes = [
        maps[:DIRECTIONS].sum(0) / 2,
        *maps[LINE_END:THING],
        maps[THING] + maps[GLARE],
        *maps[BULL + 1 :],
        lines.post_map,
    ]
    x, y = np.moveaxis(points, -1, 0)
    seen = sample_bilinear(np.array([*maps[:DIRECTIONS], *planes]), x, y)
    along = np.einsum("fd,df...->f...", lines.directions[chosen], seen[:DIRECTIONS])
    return stacked(along, *seen[DIRECTIONS:], np.tanh(lines.from_post[chosen] / 2)[..., None])


def glances(maps: Array, lines: FieldLines) -> Array:
    """Sample the maps coarsely along every possible fence: enough to tell which need a strip."""
    near = dilate((maps * 255 + 0.5).astype(np.uint8), 2)  # bytes are quicker
    seen = np.moveaxis(near, 0, 2).reshape(-1, MAPS).take(lines.glance_cells, 0) / np.float32(255)
    # Of the lines' maps, only the one along the fence is kept.
    mixes = np.tile(np.eye(MAPS, dtype=np.float32)[:, DIRECTIONS - 1 :], (len(seen), 1, 1))
    mixes[:, :DIRECTIONS, 0] = lines.directions
    mixed: Array = seen @ mixes
    return mixed.reshape(len(seen), 16, -1)


def box_windows(place: ScorePlace) -> list[Window]:
    """Return what is shown of each hammer, and then of the box for the end of the game."""
    squares = [box.inset(-box.width / 5) for box in place.hammer_pictures]
    return [
        Window(box.x + pixel / 2, box.y + pixel / 2, _BOX_PIXELS, _BOX_PIXELS, 1 / pixel)
        for box in (*squares, place.game_over.centred(13, 13))
        for pixel in [box.width / _BOX_PIXELS]
    ]


@lru_cache(maxsize=8)
def _printed_boxes(place: ScorePlace) -> Array:
    """Return the darkness of the print in each of `box_windows`: in outline, and filled in."""
    rows = [printed_row(place, ink_saver) for ink_saver in (True, False)]
    greys = [[rasterise(row, window) for row in rows] for window in box_windows(place)]
    return 1 - np.array(greys) / 255


def box_layers(pictures: list[Array], place: ScorePlace) -> Array:
    """Return the layers of each of `box_windows`, from its colour planes.

    Two further layers have the print, and what the print does not explain. We do not have a spec's
    own picture of a hammer, but each is printed at its own tilt, so turned to match they agree in
    the print and not in the marks.
    """
    layers, prints = np.array([*map(ink_layers, pictures)]), _printed_boxes(place).copy()
    tones, shown = layers[..., 3] / 2 - layers[..., 2], 2 * prints[:, 0]
    middle = (_BOX_PIXELS - 1) / 2
    y, x = np.indices((_BOX_PIXELS, _BOX_PIXELS)) - middle
    for index, tilt in enumerate(place.tilts * place.ringed):
        others = [
            sample_bilinear(
                np.array([layers[other, ..., 0], tones[other]]),
                x * cos - y * sin + middle,
                x * sin + y * cos + middle,
            )
            for other, its_tilt in enumerate(place.tilts)
            if other != index
            for cos, sin in [turned((1, 0), its_tilt - tilt)]
        ]
        if others:
            shown[index], prints[index, 1] = np.min(others, 0)
    left = np.arcsinh(5 * _less_print(tones, prints)).clip(-2, 2)
    return np.concatenate([layers, np.stack([shown, left], -1)], -1)


def _less_print(tones: Array, prints: Array) -> Array:
    """Take from each picture the sum of shifted copies of its prints that fits it best.

    Such a sum can imitate any printer's tones, a blur and a small error in the print's place.
    """
    outline, filled = blur(prints, 0.5).swapaxes(0, 1)
    parts = np.stack([outline, filled, filled**2, blur(filled, 1.1)], 1)
    parts = np.pad(parts, [(0, 0), (0, 0), (1, 1), (1, 1)], "edge")
    flat = tones.reshape(len(tones), 1, -1)
    shifted = sliding_window_view(parts, tones.shape[1:], (2, 3))
    parts = shifted.reshape(len(tones), -1, tones[0].size)
    parts -= parts.mean(2, keepdims=True)
    flat = flat - flat.mean(2, keepdims=True)
    products = parts @ parts.swapaxes(1, 2) + 0.02 * np.eye(parts.shape[1], dtype=np.float32)
    shares = np.linalg.solve(products, parts @ flat.swapaxes(1, 2))
    left: Array = flat - shares.swapaxes(1, 2) @ parts
    return left.reshape(tones.shape)
