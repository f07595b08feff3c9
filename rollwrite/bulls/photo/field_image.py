"""Straighten a field, even out its light and subtract the print, to leave the player's ink."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.posts import FieldFit
from rollwrite.bulls.photo.templates import blank_field
from rollwrite.bulls.photo.vision.filters import Array, blur, darkness, dilate, erode
from rollwrite.bulls.photo.vision.strokes import PIXELS_PER_MM, CandidateLines
from rollwrite.bulls.photo.vision.warp import Window, straighten
from rollwrite.bulls.rules.geometry import Grid
from rollwrite.bulls.rules.model import Fence, Field
from rollwrite.bulls.sheet.geometry import OWN_BULL, Meadow

_WIDEST_MARK = 16  # half of it, in pixels
_WIDEST_LINE = 6  # on a printed bull or pond, whose pale fill must count as paper
_BLOCK = 12  # of every third pixel
_BLURS = (0.9, 1.4, 2.0, 2.8)
_ICON_REACH = 0.47  # the reach of a printed bull or pond, in grid steps
_ART_BLUR = 2  # pixels by which a picture may spread beyond its square

_GRID_ASIDE = np.arange(-4, 5)
_DARKEST_GRID = 0.11  # that a line of the grid comes out, unless nearly all of them do


class FieldGeometry(NamedTuple):
    """The positions and masks that every field of one size shares, in pixels of `window`."""

    window: Window
    step: int
    posts: Array
    spots: Array
    fences: list[Fence]
    is_along_side: Array  # for each fence
    ends: Array  # of each fence, as indexes of `posts`
    between: Array  # for each two posts, the index of their fence or -1
    candidates: CandidateLines
    inside: Array  # a mask of what is clear of the hedge
    middle: Array  # well clear of it
    open_grass: Array  # clear of the posts and spots too
    printed: Array  # posts, numbers and signs, where no line can be seen
    hedge: Array  # from 0 to 1, at each of `_BLURS`
    edge: Array  # of the hedge, as the ink saver draws it; likewise
    hedge_pairs: Array  # pairs of pixels, on the hedge and on the grass beside it


@lru_cache(maxsize=6)
def field_geometry(grid: Grid, step: float) -> FieldGeometry:
    """Work out the geometry of a field with this grid, and `step` millimetres between spots."""
    meadow, pixels = Meadow(grid, step), min(round(step * PIXELS_PER_MM), 76)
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
    is_along_side = np.arange(len(fences)) >= len(grid.chords)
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
    # The hedge goes on under the posts and numbers, whose blur is not subtracted.
    border = np.ones(shape, bool)
    border[top:bottom, left:right] = False
    hedge = np.where(clear, leaves / tone + outlined * 4 * border, border).clip(0, 1) * ~inside
    edge = outlined * clear * ~inside
    layers = [
        np.array([blur(layer.astype(np.float32), s) for s in _BLURS]) for layer in (hedge, edge)
    ]
    hedge_pairs = _hedge_pairs(layers[0][1] * ~dilate(printed, 1), (left, top, right, bottom))
    open_grass = erode(inside, 12)
    _set_squares(open_grass, spots, 13, False)
    candidates = CandidateLines(posts[ends[:, 0]], posts[ends[:, 1]], shape)
    return FieldGeometry(
        window,
        pixels,
        posts,
        spots,
        fences,
        is_along_side,
        ends,
        between,
        candidates,
        inside,
        erode(inside, 7),
        open_grass,
        printed,
        layers[0],
        layers[1],
        hedge_pairs,
    )


def _hedge_pairs(hedge: Array, border: tuple[int, int, int, int]) -> Array:
    left, top, right, bottom = border
    at = np.arange(hedge.size).reshape(hedge.shape)
    pairs = [
        (at[y + out, left:right], at[y - out, left:right]) for y, out in ((top, -9), (bottom, 9))
    ]
    pairs += [
        (at[top:bottom, x + out], at[top:bottom, x - out]) for x, out in ((left, -9), (right, 9))
    ]
    both = np.hstack([np.array(pair) for pair in pairs])
    hedge_pairs: Array = both[:, hedge.ravel()[both[0]] > 0.9]
    return hedge_pairs


class FieldImage(NamedTuple):
    """A straightened field in which only the player's ink and the printed spots are left."""

    geometry: FieldGeometry
    ink: Array  # how much darker than the blank field; the printed spots remain
    hidden: Array  # where a line could not be told from the print
    noise: float
    icons: Array  # where a bull or a pond is printed
    grid_ink: float = 0  # how dark the grid's lines came out


def field_images(
    picture: Array, fields: Sequence[tuple[FieldFit, Field]], own_bull: bool = False
) -> list[FieldImage]:
    """Return the image of each field of a page. With `own_bull`, a bull may be any picture."""
    images = [_field_image(picture, fit, field, own_bull) for fit, field in fields]
    grid_ink = _subtract_grids([(image.ink, image.geometry.spots) for image in images])
    return [image._replace(grid_ink=grid_ink) for image in images]


def _field_image(picture: Array, fit: FieldFit, field: Field, own_bull: bool) -> FieldImage:
    """Straighten a field and subtract its hedge. The grid is subtracted later."""
    grid, geometry = fit.grid, field_geometry(fit.grid, fit.step)
    seen = blur(straighten(picture, fit.warp, geometry.window), 0.7)
    sharpness = int(abs(np.array(_BLURS) - np.hypot(fit.blur * geometry.step * 0.8, 0.7)).argmin())
    on_hedge, on_grass = seen.ravel()[geometry.hedge_pairs]
    tone = (
        float(np.clip(1 - np.median(on_hedge / on_grass.clip(1)), 0, 0.7)) if len(on_hedge) else 0
    )
    seen /= 1 - tone * geometry.hedge[sharpness]
    ink, hidden = darkness(seen, _WIDEST_MARK), geometry.printed.copy()
    icons = geometry.spots[[grid.spots.index(s) for s in (*field.fixed_bulls, *field.ponds)]]
    on_icon = np.zeros_like(hidden)
    if len(icons):
        _set_squares(on_icon, icons, round(_ICON_REACH * geometry.step), True)
        _set_squares(hidden, icons, 5, True)
        ink = np.where(on_icon, darkness(seen, _WIDEST_LINE), ink)
    if own_bull:
        unknown = np.zeros_like(hidden)
        reach = round(OWN_BULL / 2 * geometry.step) + _ART_BLUR
        _set_squares(unknown, icons[: len(field.fixed_bulls)], reach, True)
        ink[unknown], hidden = np.median(ink[geometry.inside]), hidden | unknown
    low, paper = np.quantile(ink[::3, ::3][geometry.inside[::3, ::3]], (0.1, 0.4))
    ink -= _paper_level(ink, geometry, paper, paper - low)
    edge = geometry.edge[sharpness]
    on_edge = (edge > 0.04 / _BLURS[sharpness]) & ~hidden
    ink -= edge * np.float32(np.clip(np.median(ink[on_edge] / edge[on_edge]), 0, 3))
    return FieldImage(geometry, ink, hidden, float(paper - low), on_icon)


def _paper_level(ink: Array, geometry: FieldGeometry, usual: float, noise: float) -> Array:
    """Estimate how dark bare paper seems. That is more in a shadow, where there is more noise."""
    left, top = np.rint(geometry.posts.min(0) + 6).astype(int)
    right, bottom = np.rint(geometry.posts.max(0) - 5).astype(int)
    inner = ink[top:bottom:3, left:right:3]
    rows, columns = len(inner) // _BLOCK, inner.shape[1] // _BLOCK
    blocks = inner[: rows * _BLOCK, : columns * _BLOCK].reshape(rows, _BLOCK, columns, _BLOCK)
    ranked = np.sort(blocks.transpose(0, 2, 1, 3).reshape(rows, columns, -1))
    levels = np.minimum(ranked[..., int(0.38 * _BLOCK**2)], usual + 1.5 * noise)
    down, across = _block_weights(len(ink), top, rows), _block_weights(ink.shape[1], left, columns)
    level: Array = down @ levels.astype(np.float32) @ across.T
    return level


def _block_weights(pixels: int, start: int, blocks: int) -> Array:
    """Return each block's weight at each pixel along one side, for linear interpolation."""
    places = ((np.arange(pixels) - start) / (3 * _BLOCK) - 0.5).clip(0, blocks - 1)
    shares: Array = (1 - abs(places[:, None] - np.arange(blocks))).clip(0)
    return shares.astype(np.float32)


def _set_squares(mask: Array, centres: Array, reach: int, value: bool) -> None:
    for x, y in centres:
        mask[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = value


def _subtract_grids(fields: Sequence[tuple[Array, Array]]) -> float:
    """Subtract the printed grid from each field's ink, given its spots. Return its darkness.

    Most of the grid is not drawn on, so the picture itself shows how it looks.
    """
    profiles = [
        [_grid_profiles(view, at) for view, at in ((ink, spots), (ink.T, spots[:, ::-1]))]
        for ink, spots in fields
    ]
    every = [line for field in profiles for lines in field for line in lines]
    low = float(np.quantile(np.concatenate([line.max(1) for line in every]), 0.3))
    # A scanner that washes out pale tones leaves some lines of it, each exactly in its place.
    exact = sorted(
        float(line.max(1).mean()) * (abs(_GRID_ASIDE[line.argmax(1)]).max() <= 1) for line in every
    )
    high = min(exact[-max(3, len(exact) // 12)], _DARKEST_GRID)
    darkest = max(1.25 * low, 1.2 * (high - low))
    limit = darkest * np.minimum(1, 1.45 - abs(_GRID_ASIDE) * 0.3)
    for (ink, spots), (upright, level) in zip(fields, profiles, strict=True):
        ink -= np.maximum(
            _render_grid(ink.shape, spots, np.minimum(upright, limit)),
            _render_grid(ink.shape[::-1], spots[:, ::-1], np.minimum(level, limit)).T,
        )
    return max(low, darkest / 2)


def _grid_profiles(ink: Array, spots: Array) -> Array:
    """Measure the ink across each upright grid line, between each two of its spots."""
    columns, rows = np.unique(spots[:, 0]), np.unique(spots[:, 1])
    strips = ink[rows[0] : rows[-1], columns[:, None] + _GRID_ASIDE]
    cells = strips.reshape(len(rows) - 1, -1, *strips.shape[1:])[:, 4:-4:2]
    profiles = np.median(cells, 1).transpose(1, 0, 2)
    # What crosses a line darkens a stretch or two of it, and not most.
    usual = np.quantile(dilate(profiles, 1, (2,)), 0.4, 1, keepdims=True)
    lines: Array = np.minimum(profiles, usual).clip(0)
    return lines


def _render_grid(shape: tuple[int, ...], spots: Array, profiles: Array) -> Array:
    """Render the upright lines. They end three quarters of a step beyond the last spots."""
    columns, rows = np.unique(spots[:, 0]), np.unique(spots[:, 1])
    step, ink = rows[1] - rows[0], np.zeros(shape, np.float32)
    top, bottom = max(0, rows[0] - step * 3 // 4), min(shape[0], rows[-1] + step * 3 // 4)
    cells = ((np.arange(top, bottom) - rows[0]) // step).clip(0, profiles.shape[1] - 1)
    ink[top:bottom, columns[:, None] + _GRID_ASIDE] = profiles[:, cells].transpose(1, 0, 2)
    return ink
