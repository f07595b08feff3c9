"""From one field that was found to the whole page that it is on."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.hammers import Rack, find_rack, rack_box
from rollwrite.games.bulls.photo.layouts import Layout
from rollwrite.games.bulls.photo.posts import (
    FAR,
    LEAST_NUMBERS,
    FieldFit,
    fit_field,
    fit_warily,
    search_field,
)
from rollwrite.games.bulls.photo.prints import logarithm, name_print, post_places
from rollwrite.games.bulls.sheet.geometry import FieldPlace
from rollwrite.language import Message, Text
from rollwrite.page.imposition import GUTTER
from rollwrite.page.shapes import Box
from rollwrite.vision.filters import Array
from rollwrite.vision.matching import correlations
from rollwrite.vision.qr import Code, in_perspective
from rollwrite.vision.warp import Warp, fit_perspective, moving, project, straighten

_NAME_FOUND = 0.45
_RACK_FOUND = 0.45


class Placed(NamedTuple):
    """A page in the picture. Where there is a `fault`, only a part of it was found."""

    layout: Layout
    fits: dict[int, FieldFit]  # by the field's place in the spec
    warp: Warp  # from the page's millimetres
    rack: Rack | None
    likeness: float  # of the fields' names
    fault: Text | None = None
    is_cut: bool = False

    def holds(self, pixels: Array) -> Array:
        return self.warp.covers(self.layout.geometry.area, pixels)

    @property
    def is_whole(self) -> bool:
        return len(self.fits) == len(self.layout.geometry.fields)

    @property
    def worth(self) -> tuple[int, bool, float]:
        return len(self.fits), not self.fault, self.likeness + 0.1 * self.is_cut


def placings(
    picture: Array, anchors: Sequence[FieldFit], layout: Layout, searches: bool
) -> Iterator[Placed]:
    """The page round the last anchor, for each field whose name stands by it, the likeliest first.

    The other anchors are fields that were found before, and may be on this page too. If it
    `searches`, a field that is not where it is foretold is sought round there, which is slow.
    """
    anchor = anchors[-1]
    places = [place for place in layout.geometry.fields if place.meadow.grid is anchor.grid]
    guesses = []
    for place in places:
        warp = _beside(place, anchor)
        guesses.append((_name_likeness(picture, warp, layout, place), place.index, place, warp))
    guesses.sort(reverse=True)
    for likeness, _, place, warp in guesses:
        if likeness > max(_NAME_FOUND, guesses[0][0] - 0.12):
            yield _grown(picture, layout, anchors, place, warp, likeness, searches)


def _posts(place: FieldPlace) -> Array:
    posts: Array = post_places(place.meadow.grid, place.step) + place.box[:2]
    return posts


def _beside(place: FieldPlace, fit: FieldFit) -> Warp:
    """The page's warp near this field's name, were the fit this field."""
    posts = _posts(place)
    near = np.argsort(np.hypot(*(posts - place.box[:2]).T))[: 2 * len(posts) // 3]
    return Warp(fit_perspective(posts[near], fit.posts[near]))


def _name_likeness(picture: Array, warp: Warp, layout: Layout, place: FieldPlace) -> float:
    window, pieces = name_print(place, layout.frame)
    return float(correlations(logarithm(straighten(picture, warp, window)), pieces).max())


def _grown(
    picture: Array,
    layout: Layout,
    anchors: Sequence[FieldFit],
    first: FieldPlace,
    warp: Warp,
    likeness: float,
    searches: bool,
) -> Placed:
    """Field by field, each foretold by those already found."""
    placed = Placed(layout, {}, warp, None, likeness)
    paper, pixels, names = np.zeros((0, 2)), np.zeros((0, 2)), []
    faults: list[tuple[bool, int, Message]] = []
    for place in sorted(layout.geometry.fields, key=lambda p: math.dist(p.box[:2], first.box[:2])):
        near = np.argsort(np.hypot(*(paper - place.box.centre).T))[:40]
        guess = Warp(fit_perspective(paper[near], pixels[near])) if len(near) else warp
        local = Warp(guess.matrix @ moving(place.box[:2]))
        anchor = anchors[-1] if place is first else _anchor_at(anchors, place, guess)
        if anchor:
            local = Warp.through(
                _posts(place) - place.box[:2], anchor.posts, 3.5 * place.step, 0.003
            )
        grid, missing = place.meadow.grid, place.field.missing_posts
        fit = None
        if anchor or _within(picture, guess(_posts(place))).mean() > 0.5:
            fit = fit_field(picture, grid, place.step, local, missing, 3 if anchor else FAR)
        if anchor and not fit:
            fit = fit_warily(picture, grid, place.step, local, missing)
        if searches and not fit and is_in(picture, guess(np.array(place.box.centre))):
            start = Warp(guess.matrix @ moving(place.box[:2]))
            fit = search_field(picture, grid, place.step, start, missing, 2)
        name = _name_likeness(picture, _beside(place, fit), layout, place) if fit else 0
        if fit and fit.likeness < LEAST_NUMBERS and name < _NAME_FOUND:
            fit = None  # neither its numbers nor its name can be seen
        is_cut = not is_in(picture, fit.posts if fit else guess(_posts(place)))
        if is_cut or not fit:
            key = "bulls-pictures.field_cut" if is_cut else "bulls-pictures.field_unclear"
            faults.append((not is_cut, place.index, Message(key, field=place.field.name)))
            continue
        placed.fits[place.index] = fit
        paper = np.vstack([paper, _posts(place)[fit.found]])
        pixels = np.vstack([pixels, fit.posts[fit.found]])
        names.append(name)
    if faults:
        placed = placed._replace(fault=min(faults)[2], is_cut=not min(faults)[0])
    if not names:
        return placed
    warp = Warp.through(paper, pixels, 6 * first.step, 0.003)
    placed = placed._replace(warp=warp, likeness=float(np.mean(names)))
    score = layout.geometry.score
    if placed.fault or not score:
        return placed
    box = rack_box(score)
    rack = find_rack(picture, near_warp(placed, box), score)
    found = rack.likeness > _RACK_FOUND
    if not is_in(picture, (rack.warp if found else warp)(np.array(box.inset(0.8).corners))):
        return placed._replace(fault=Message("bulls-pictures.hammers_cut"), is_cut=True)
    if not found:
        return placed._replace(fault=Message("bulls-pictures.hammers_unclear"))
    return placed._replace(rack=rack)


def _anchor_at(anchors: Sequence[FieldFit], place: FieldPlace, guess: Warp) -> FieldFit | None:
    """A fold can move a field too far from where it is foretold to be found from there."""
    back = np.linalg.inv(guess.matrix)
    for anchor in (each for each in anchors if each.grid is place.meadow.grid):
        if np.hypot(*(project(back, anchor.posts) - _posts(place)).T).mean() < 1.2 * place.step:
            return anchor
    return None


def neighbours(picture: Array, placed: Placed) -> Iterator[FieldFit]:
    """The nearest field of any like sheet that lies beside, above or below this one."""
    area, places = placed.layout.geometry.area, placed.layout.geometry.fields
    for way in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]):
        place = min(places, key=lambda each: float(way @ each.box.centre))
        corner = place.box[:2] + way * (np.array(area[2:]) + GUTTER)
        there = place.box._replace(x=corner[0], y=corner[1])
        guess = Warp(near_warp(placed, there).matrix @ moving(corner))
        grid, step = place.meadow.grid, place.step
        if is_in(picture, guess(post_places(grid, step))) and (
            fit := fit_field(picture, grid, step, guess, place.field.missing_posts, FAR)
        ):
            yield fit


def field_by_code(picture: Array, layout: Layout, code: Code) -> FieldFit | None:
    """The field nearest to a page's QR code, even if rings round its posts hide its outline."""
    box = layout.frame.qr
    if not box:
        return None
    place = min(layout.geometry.fields, key=lambda each: math.dist(each.box.centre, box.centre))
    grid, missing = place.meadow.grid, place.field.missing_posts
    for each in (in_perspective(picture, code), code):
        guess = Warp(each.on_paper(box) @ moving(place.box[:2]))
        if fit := search_field(picture, grid, place.step, guess, missing, 3):
            return fit
    return None


def near_warp(placed: Placed, box: Box) -> Warp:
    """For a box away from the fields: the perspective of the paper nearest to it."""
    paper = placed.warp.anchors
    if not len(paper):
        return placed.warp
    near = paper[np.argsort(np.hypot(*(paper - box.centre).T))[:26]]
    return Warp(fit_perspective(near, placed.warp(near)))


def warps_for(placed: Placed, box: Box) -> Iterator[Warp]:
    """The nearest posts are the best guide on bent paper, and all of them on flat."""
    yield near_warp(placed, box)
    yield Warp(placed.warp.matrix)


def is_in(picture: Array, pixels: Array) -> bool:
    return bool(_within(picture, pixels).all())


def _within(picture: Array, pixels: Array) -> Array:
    return np.asarray(((pixels > -1) & (pixels < picture.shape[::-1])).all(-1))
