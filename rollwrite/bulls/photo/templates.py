"""Pieces of the blank sheet as pixels, for template matching.

They are drawn in the standard colours. Only their shapes are trusted, as printers differ in tone.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rollwrite.bulls.photo.vision.filters import Array, blur
from rollwrite.bulls.photo.vision.matching import match_template, patches
from rollwrite.bulls.photo.vision.raster import paint, rasterise
from rollwrite.bulls.photo.vision.warp import Window
from rollwrite.bulls.rules.geometry import Grid, grid_of
from rollwrite.bulls.rules.model import GAME, SIDES, BullsSpec, Field, Post, Size
from rollwrite.bulls.sheet.field_view import OUTWARD, FieldView
from rollwrite.bulls.sheet.geometry import FieldPlace, Meadow
from rollwrite.bulls.sheet.panels import Cards
from rollwrite.bulls.spec.frame import Frame
from rollwrite.bulls.spec.reading import read
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Circle, Style
from rollwrite.spec.source import read_source

USUAL_STEP = 10.5
BLURS = (0.5, 0.9, 1.3, 1.7, 2.2, 2.8)  # sigmas, in pixels of `PostTemplates.window`
STEP_PIXELS = 24
_NAME_SCALE = 3.0
_name_cache: dict[object, Array] = {}

# The signs N, E, S and W, which show between the posts when rings hide the numbers.
_SIGN_REACH = 5
_SIGN_SHIFT = 3


@cache
def standard_spec() -> BullsSpec:
    """Return the spec of the standard sheet."""
    return read(read_source(GAME, "", lambda text: None))


@cache
def plain_setup(ink_saver: bool, lang: str = "en") -> PageSetup:
    """Return the page setup of the standard sheet on A4."""
    spec = standard_spec()
    layout = replace(spec.layout, paper="a4", lang=lang, ink_saver=ink_saver)
    return PageSetup.for_spec(replace(spec, layout=layout), "pdf")


def blank_field(grid: Grid, step: float, ink_saver: bool, window: Window) -> Array:
    """Render a field with nothing drawn in it."""
    view = FieldView(plain_setup(ink_saver), standard_spec(), grid, step)
    return rasterise(view.draw(Field("", 0, 0, grid.size), ()), window)


def log_brightness(picture: Array) -> Array:
    """Take the logarithm of a picture, so that a mark has the same contrast in sun and shade."""
    logged: Array = np.log(picture + np.float32(0.15 * picture.mean() + 1))
    return logged


class PostTemplates(NamedTuple):
    """Templates of a field's posts and their numbers, in the order of `Grid.posts`."""

    window: Window
    middles: Array  # the pixel between each post and its number
    pairs: Array  # the picture round that pixel, at each of `BLURS`
    search: Array  # the pairs to search with: as printed, and with a ring round the post
    number_middles: Array
    numbers: Array  # each post's own, the one before it and the one after it


def post_and_number_points(meadow: Meadow) -> tuple[Array, Array]:
    """Return the positions of the posts, and of their numbers, in millimetres."""
    posts = np.array([meadow.post_at(post) for post in meadow.grid.posts])
    outward = np.array([OUTWARD[post.side] for post in meadow.grid.posts])
    return posts, posts + outward * meadow.hedge * 0.52


@lru_cache(maxsize=256)
def post_points(grid: Grid, step: float) -> Array:
    """Return the positions of the posts, in millimetres from the corner of the hedge."""
    return post_and_number_points(Meadow(grid, step))[0]


@cache
def number_templates(grid: Grid) -> Array:
    """Return the templates of this grid's numbers, cut from a standard field that has them all."""
    whole = grid_of(Size(*[6 if max(grid.size) <= 6 else 12] * 2), 1)
    numbers: Array = post_templates(whole, USUAL_STEP).numbers[0]
    return numbers[[whole.posts.index(post) for post in grid.posts]]


@lru_cache(maxsize=24)
def post_templates(grid: Grid, step: float) -> PostTemplates:
    """Render the templates of a field's posts and numbers."""
    view = FieldView(plain_setup(False), standard_spec(), grid, step)
    margin = 0.45 * step
    box = (-margin, -margin, view.width + 2 * margin, view.height + 2 * margin)
    window = Window.over(box, STEP_PIXELS / step)
    # Paler than a hedge in colour, and darker than one that saves ink.
    sharp = blank_field(grid, step, False, window)
    sharp = np.minimum(sharp * 1.06, 255)
    posts, behind = post_and_number_points(view)
    middles, numbers = (np.rint(window.pixels(at)) for at in ((posts + behind) / 2, behind))
    blurred = [log_brightness(blur(sharp, sigma)) for sigma in BLURS]
    pairs = np.array([patches(picture, middles, 7) for picture in blurred])
    ringed = sharp.copy()
    rings = (Circle(x, y, min(2.1, 0.24 * step), Style(None, "#000000", 0.8)) for x, y in posts)
    paint(ringed, rings, window, 0.75)
    search = np.array([pairs[1], patches(log_brightness(blur(ringed, BLURS[1])), middles, 7)])
    own = patches(blurred[1], numbers, 4)
    index = np.arange(len(posts))
    first = np.array([post.number == 1 for post in grid.posts])
    last = np.roll(first, -1)
    beside = own[index - 1 + 2 * first], own[index + 1 - 2 * last]
    return PostTemplates(window, middles, pairs, search, numbers, np.array([own, *beside]))


def name_templates(place: FieldPlace, frame: Frame) -> tuple[Window, Array]:
    """Return where to look for a field's name, and its templates in colour and saving ink."""
    box, name = place.heading, place.field.name
    if frame.beside:
        part = box.split_top(9.6)[0].centred(9.6, 9.6)
    else:
        part = box.inset(1, 0).split_left(box.height if len(name) <= 2 else 20)[0]
    window = Window.over(part.inset(-3.3), _NAME_SCALE)
    key = name, box, frame.beside
    if key not in _name_cache:
        if len(_name_cache) > 500:
            _name_cache.clear()
        bare = replace(place, field=Field(name, 1, 0), side=Box(0, 0, 0, 0), sum=None)
        cards = (Cards(standard_spec(), plain_setup(saver), frame) for saver in (False, True))
        template = Window.over(part.inset(-0.3), _NAME_SCALE)
        drawn = (rasterise(card.draw(bare), template) for card in cards)
        _name_cache[key] = np.array([log_brightness(blur(picture, 0.9)) for picture in drawn])
    return window, _name_cache[key]


class _SignTemplates(NamedTuple):
    middles: Array  # the pixel of each, in the order of `SIDES`
    templates: Array  # the picture round it at each of `BLURS`, in colour and saving ink
    between: Array  # the two posts that each stands between


@lru_cache(maxsize=24)
def _sign_templates(grid: Grid, step: float) -> _SignTemplates:
    posts = post_templates(grid, step)
    before = [grid.posts.index(Post(side, grid.posts_on(side) // 2)) for side in SIDES]
    between = np.array(before)[:, None] + (0, 1)
    middles = np.rint(posts.number_middles[between].mean(1))
    blanks = (blank_field(grid, step, ink_saver, posts.window) for ink_saver in (False, True))
    sharp = np.array([patches(blank, middles, _SIGN_REACH + 6) for blank in blanks])
    templates = np.array([log_brightness(blur(sharp, sigma))[..., 6:-6, 6:-6] for sigma in BLURS])
    return _SignTemplates(middles, templates, between)


def sign_correlations(seen: Array, grid: Grid, step: float, moves: Array) -> Array:
    """Correlate each side's sign at each of `BLURS`, shifted as the two posts beside it are."""
    signs = _sign_templates(grid, step)
    areas = patches(seen, signs.middles + moves[signs.between].mean(1), _SIGN_REACH + _SIGN_SHIFT)
    correlations: Array = match_template(areas, signs.templates).max((1, 3, 4))
    return correlations
