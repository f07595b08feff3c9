"""Pieces of the blank sheet as pixels, to compare a picture with.

They are drawn in the standard colours. Only their shapes are trusted, as printers differ in tone.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rollwrite.games.bulls.notation.frame import Frame
from rollwrite.games.bulls.notation.spec import read
from rollwrite.games.bulls.rules.geometry import Grid, grid_of
from rollwrite.games.bulls.rules.model import GAME, BullsSpec, Field, Size
from rollwrite.games.bulls.sheet.cards import Cards
from rollwrite.games.bulls.sheet.field_view import OUTWARD, FieldView
from rollwrite.games.bulls.sheet.geometry import FieldPlace, Meadow
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Circle, Style
from rollwrite.spec.source import read_source
from rollwrite.vision.filters import Array, blur
from rollwrite.vision.matching import patches
from rollwrite.vision.raster import paint, rasterise
from rollwrite.vision.warp import Window

USUAL_STEP = 10.5
BLURS = (0.5, 0.9, 1.3, 1.7, 2.2, 2.8)  # in pixels of `PostPrint.window`
STEP_PIXELS = 24
_NAME_SCALE = 3.0
_names: dict[object, Array] = {}


@cache
def standard_spec() -> BullsSpec:
    return read(read_source(GAME, "", lambda text: None))


@cache
def plain_setup(ink_saver: bool, lang: str = "en") -> PageSetup:
    spec = standard_spec()
    layout = replace(spec.layout, paper="a4", lang=lang, ink_saver=ink_saver)
    return PageSetup.for_spec(replace(spec, layout=layout), "pdf")


def blank_field(grid: Grid, step: float, ink_saver: bool, window: Window) -> Array:
    view = FieldView(plain_setup(ink_saver), standard_spec().layout, grid, step)
    return rasterise(view.draw(Field("", 0, 0, grid.size), ()), window)


def logarithm(picture: Array) -> Array:
    """In which a mark has one depth, in sun or in shade."""
    logged: Array = np.log(picture + np.float32(0.15 * picture.mean() + 1))
    return logged


class PostPrint(NamedTuple):
    """A field's posts and their numbers, in the order of `Grid.posts`."""

    window: Window
    middles: Array  # the pixel between each post and its number
    pairs: Array  # the picture round that pixel, at each of `BLURS`
    sought: Array  # the same as printed, and with a ring drawn round the post
    number_middles: Array
    numbers: Array  # each post's own, the one before it and the one after it


def places_of(meadow: Meadow) -> tuple[Array, Array]:
    """Of the posts, and of their numbers."""
    posts = np.array([meadow.post_at(post) for post in meadow.grid.posts])
    outward = np.array([OUTWARD[post.side] for post in meadow.grid.posts])
    return posts, posts + outward * meadow.hedge * 0.52


@lru_cache(maxsize=256)
def post_places(grid: Grid, step: float) -> Array:
    """Millimetres from the corner of the hedge. It needs no print, which is slow to draw."""
    return places_of(Meadow(grid, step))[0]


def number_prints(grid: Grid) -> Array:
    """Those of this grid's posts, borrowed from a field that has them all."""
    whole = grid_of(Size(*[6 if max(grid.size) <= 6 else 12] * 2), 1)
    numbers: Array = post_print(whole, USUAL_STEP).numbers[0]
    return numbers[[whole.posts.index(post) for post in grid.posts]]


@lru_cache(maxsize=24)
def post_print(grid: Grid, step: float) -> PostPrint:
    view = FieldView(plain_setup(False), standard_spec().layout, grid, step)
    margin = 0.45 * step
    box = (-margin, -margin, view.width + 2 * margin, view.height + 2 * margin)
    window = Window.over(box, STEP_PIXELS / step)
    # Paler than a hedge in colour, and darker than one that saves ink.
    sharp = blank_field(grid, step, False, window)
    sharp = np.minimum(sharp * 1.06, 255)
    posts, behind = places_of(view)
    middles, numbers = (np.rint(window.pixels(at)) for at in ((posts + behind) / 2, behind))
    blurred = [logarithm(blur(sharp, sigma)) for sigma in BLURS]
    pairs = np.array([patches(picture, middles, 7) for picture in blurred])
    ringed = sharp.copy()
    rings = (Circle(x, y, min(2.1, 0.24 * step), Style(None, "#000000", 0.8)) for x, y in posts)
    paint(ringed, rings, window, 0.75)
    sought = np.array([pairs[1], patches(logarithm(blur(ringed, BLURS[1])), middles, 7)])
    own = patches(blurred[1], numbers, 4)
    index = np.arange(len(posts))
    first = np.array([post.number == 1 for post in grid.posts])
    last = np.roll(first, -1)
    beside = own[index - 1 + 2 * first], own[index + 1 - 2 * last]
    return PostPrint(window, middles, pairs, sought, numbers, np.array([own, *beside]))


def name_print(place: FieldPlace, frame: Frame) -> tuple[Window, Array]:
    """Where to look for a field's name, and how it looks in full colour and saving ink."""
    box, name = place.heading, place.field.name
    if frame.beside:
        part = box.split_top(9.6)[0].centred(9.6, 9.6)
    else:
        part = box.inset(1, 0).split_left(box.height if len(name) <= 2 else 20)[0]
    window = Window.over(part.inset(-3.3), _NAME_SCALE)
    key = name, box, frame.beside
    if key not in _names:
        if len(_names) > 500:
            _names.clear()
        bare = replace(place, field=Field(name, 1, 0), side=Box(0, 0, 0, 0), sum=None)
        cards = (Cards(standard_spec(), plain_setup(saver), frame) for saver in (False, True))
        piece = Window.over(part.inset(-0.3), _NAME_SCALE)
        drawn = (rasterise(card.draw(bare, None), piece) for card in cards)
        _names[key] = np.array([logarithm(blur(picture, 0.9)) for picture in drawn])
    return window, _names[key]
