"""A field seen squarely, with the light evened out and the print taken away."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.grid_lines import take_away_grids
from rollwrite.games.bulls.photo.posts import FieldFit
from rollwrite.games.bulls.photo.prints import blank_field
from rollwrite.games.bulls.rules.geometry import Grid
from rollwrite.games.bulls.rules.model import Fence, Field
from rollwrite.games.bulls.sheet.geometry import Meadow
from rollwrite.vision.filters import Array, blur, darkness, dilate, erode
from rollwrite.vision.strokes import SCALE, Ways
from rollwrite.vision.warp import Window, straighten

_WIDEST_MARK = 16  # half of it, in pixels
_WIDEST_LINE = 6  # on a printed picture, whose pale fill must count as paper
_BLOCK = 12  # of every third pixel
_BLURS = (0.9, 1.4, 2.0, 2.8)
_PICTURE = 0.47  # the reach of a printed bull or pond, in grid steps


class Chart(NamedTuple):
    """What is the same for every field of one size, in pixels of `window`."""

    window: Window
    step: int
    posts: Array
    spots: Array
    fences: list[Fence]
    one_side: Array  # for each of those
    ends: Array  # likewise, as indexes of `posts`
    between: Array  # for each two posts, the index of their fence or -1
    ways: Ways
    inside: Array  # clear of the hedge
    middle: Array  # well clear of it
    open_grass: Array  # and of the posts and spots too
    printed: Array  # posts, numbers and signs, where no line can be seen
    hedge: Array  # from 0 to 1, at each of `_BLURS`
    edge: Array  # of the hedge, as the ink saver draws it; likewise
    beside: Array  # pairs of pixels, on the hedge and on the grass beside it


@lru_cache(maxsize=6)
def chart_of(grid: Grid, step: float) -> Chart:
    meadow, pixels = Meadow(grid, step), min(round(step * SCALE), 76)
    scale = pixels / step
    # Every spot falls on the middle of a pixel.
    first = meadow.spot_at(grid.spots[0])[0]
    start = first - round((first - meadow.hedge + 4) * scale) / scale
    window = Window.over((start, start, meadow.width - 2 * start, meadow.height - 2 * start), scale)
    posts = window.pixels(np.array([meadow.post_at(post) for post in grid.posts]))
    spots = np.rint(window.pixels(np.array([meadow.spot_at(s) for s in grid.spots]))).astype(int)
    # A fence along one side is against the rules, and so must be read too.
    along = (Fence(a, b) for a, b in combinations(grid.posts, 2) if a.side == b.side)
    fences = [chord.fence for chord in grid.chords]
    fences += [fence for fence in along if fence.end.number > fence.start.number + 1]
    one_side = np.arange(len(fences)) >= len(grid.chords)
    ends = np.array([[grid.posts.index(post) for post in fence] for fence in fences])
    between = np.full((len(posts),) * 2, -1)
    between[ends[:, 0], ends[:, 1]] = between[ends[:, 1], ends[:, 0]] = np.arange(len(ends))
    shape = window.rows, window.columns
    (left, top), (right, bottom) = (np.rint(e).astype(int) for e in (posts.min(0), posts.max(0)))
    inside = np.zeros(shape, bool)
    inside[top + 4 : bottom - 3, left + 4 : right - 3] = True
    outlined = 1 - blank_field(grid, step, True, window) / 255
    printed = (dilate(blur(outlined, 1.2), 1) > 0.17) & ~inside
    y, x = np.ogrid[: shape[0], : shape[1]]
    for post_x, post_y in posts:
        printed |= (x - post_x) ** 2 + (y - post_y) ** 2 < (max(0.9, 0.118 * step) * scale + 3) ** 2
    leaves = (255 - blank_field(grid, step, False, window)) / 255 - outlined
    tone = np.median(leaves[~inside & ~printed & (leaves > 0.05)])
    clear = ~dilate(outlined > 0.3, 2)
    # Under the posts and numbers too, since their blur is not taken away.
    border = np.ones(shape, bool)
    border[top:bottom, left:right] = False
    hedge = np.where(clear, leaves / tone + outlined * 4 * border, border).clip(0, 1) * ~inside
    edge = outlined * clear * ~inside
    layers = [
        np.array([blur(layer.astype(np.float32), s) for s in _BLURS]) for layer in (hedge, edge)
    ]
    beside = _beside(layers[0][1] * ~dilate(printed, 1), (left, top, right, bottom))
    open_grass = erode(inside, 12)
    _mark(open_grass, spots, 13, False)
    ways = Ways(posts[ends[:, 0]], posts[ends[:, 1]], shape)
    return Chart(
        window,
        pixels,
        posts,
        spots,
        fences,
        one_side,
        ends,
        between,
        ways,
        inside,
        erode(inside, 7),
        open_grass,
        printed,
        layers[0],
        layers[1],
        beside,
    )


def _beside(hedge: Array, border: tuple[int, int, int, int]) -> Array:
    left, top, right, bottom = border
    at = np.arange(hedge.size).reshape(hedge.shape)
    pairs = [
        (at[y + out, left:right], at[y - out, left:right]) for y, out in ((top, -9), (bottom, 9))
    ]
    pairs += [
        (at[top:bottom, x + out], at[top:bottom, x - out]) for x, out in ((left, -9), (right, 9))
    ]
    both = np.hstack([np.array(pair) for pair in pairs])
    beside: Array = both[:, hedge.ravel()[both[0]] > 0.9]
    return beside


class Grass(NamedTuple):
    chart: Chart
    ink: Array  # how much darker than the blank field, but for its spots
    hidden: Array  # where a line could not be told from the print
    noise: float
    pictured: Array  # where a bull or a pond is printed
    grid_ink: float = 0  # how dark the grid's lines came out


def see_grass(picture: Array, fields: Sequence[tuple[FieldFit, Field]]) -> list[Grass]:
    """For each field of a page."""
    grasses = [_with_grid(picture, fit, field) for fit, field in fields]
    grid_ink = take_away_grids([(grass.ink, grass.chart.spots) for grass in grasses])
    return [grass._replace(grid_ink=grid_ink) for grass in grasses]


def _with_grid(picture: Array, fit: FieldFit, field: Field) -> Grass:
    grid, chart = fit.grid, chart_of(fit.grid, fit.step)
    seen = blur(straighten(picture, fit.warp, chart.window), 0.7)
    sharpness = int(abs(np.array(_BLURS) - np.hypot(fit.blur * chart.step * 0.8, 0.7)).argmin())
    on_hedge, on_grass = seen.ravel()[chart.beside]
    tone = (
        float(np.clip(1 - np.median(on_hedge / on_grass.clip(1)), 0, 0.7)) if len(on_hedge) else 0
    )
    seen /= 1 - tone * chart.hedge[sharpness]
    ink, hidden = darkness(seen, _WIDEST_MARK), chart.printed.copy()
    pictured = chart.spots[[grid.spots.index(s) for s in (*field.fixed_bulls, *field.ponds)]]
    in_picture = np.zeros_like(hidden)
    if len(pictured):
        _mark(in_picture, pictured, round(_PICTURE * chart.step), True)
        _mark(hidden, pictured, 5, True)
        ink = np.where(in_picture, darkness(seen, _WIDEST_LINE), ink)
    low, paper = np.quantile(ink[::3, ::3][chart.inside[::3, ::3]], (0.1, 0.4))
    ink -= _grain(ink, chart, paper, paper - low)
    edge = chart.edge[sharpness]
    on_edge = (edge > 0.04 / _BLURS[sharpness]) & ~hidden
    ink -= edge * np.float32(np.clip(np.median(ink[on_edge] / edge[on_edge]), 0, 3))
    return Grass(chart, ink, hidden, float(paper - low), in_picture)


def _grain(ink: Array, chart: Chart, usual: float, noise: float) -> Array:
    """How dark bare paper seems, which is more in a shadow, where a picture is grainier."""
    left, top = np.rint(chart.posts.min(0) + 6).astype(int)
    right, bottom = np.rint(chart.posts.max(0) - 5).astype(int)
    inner = ink[top:bottom:3, left:right:3]
    rows, columns = len(inner) // _BLOCK, inner.shape[1] // _BLOCK
    blocks = inner[: rows * _BLOCK, : columns * _BLOCK].reshape(rows, _BLOCK, columns, _BLOCK)
    ranked = np.sort(blocks.transpose(0, 2, 1, 3).reshape(rows, columns, -1))
    levels = np.minimum(ranked[..., int(0.38 * _BLOCK**2)], usual + 1.5 * noise)
    down, across = _blend(len(ink), top, rows), _blend(ink.shape[1], left, columns)
    grain: Array = down @ levels.astype(np.float32) @ across.T
    return grain


def _blend(pixels: int, start: int, blocks: int) -> Array:
    """For each pixel along one side, the share that each block has in it."""
    places = ((np.arange(pixels) - start) / (3 * _BLOCK) - 0.5).clip(0, blocks - 1)
    shares: Array = (1 - abs(places[:, None] - np.arange(blocks))).clip(0)
    return shares.astype(np.float32)


def _mark(mask: Array, centres: Array, reach: int, value: bool) -> None:
    for x, y in centres:
        mask[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = value
