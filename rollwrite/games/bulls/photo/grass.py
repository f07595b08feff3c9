"""A field seen squarely, with the light evened out and the print taken away."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.posts import FieldFit
from rollwrite.games.bulls.photo.prints import blank_field
from rollwrite.games.bulls.rules.geometry import Grid
from rollwrite.games.bulls.rules.model import Fence, Field
from rollwrite.games.bulls.sheet.geometry import Meadow
from rollwrite.vision.filters import Array, blur, darkness, dilate, erode
from rollwrite.vision.matching import patches
from rollwrite.vision.strokes import SCALE, Ways
from rollwrite.vision.warp import Window, straighten

_WIDEST_MARK = 16  # half of it, in pixels
_WIDEST_LINE = 6  # on a printed picture, whose pale fill must count as paper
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
    grid_ink: float  # how dark the grid's lines came out


def see_grass(picture: Array, fit: FieldFit, field: Field) -> Grass:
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
    ink -= np.float32(paper)
    grid_ink = _take_away_grid(ink, chart)
    edge = chart.edge[sharpness]
    on_edge = (edge > 0.04 / _BLURS[sharpness]) & ~hidden
    ink -= edge * np.float32(np.clip(np.median(ink[on_edge] / edge[on_edge]), 0, 3))
    return Grass(chart, ink, hidden, float(paper - low), in_picture, grid_ink)


def _mark(mask: Array, centres: Array, reach: int, value: bool) -> None:
    for x, y in centres:
        mask[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = value


def _take_away_grid(ink: Array, chart: Chart) -> float:
    """Most of the grid is not drawn on, so the picture itself shows how it was printed."""
    reach = 5
    darkest = 0.0
    for axis, view in enumerate((ink, ink.T)):
        between = chart.spots[:, :: -1 if axis else 1] + (0, chart.step // 2)
        between = between[between[:, 1] < between[:, 1].max()]
        squares = patches(view, between, reach)
        profile = np.maximum(np.quantile(squares.mean(1), 0.3, 0), 0)
        profile = np.maximum(dilate(profile, 1, (0,)) - profile.min(), 0)
        darkest = max(darkest, float(profile.max()))
        rows = np.nonzero(chart.inside.any(1 - axis))[0]
        for x in np.unique(between[:, 0]):
            view[rows[0] : rows[-1], x - reach : x + reach + 1] -= profile
    return darkest
