"""Fit a whole page to the picture, starting from one field and a possible layout."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.hammers import HammerRow, find_hammer_row, hammer_row_box
from rollwrite.bulls.photo.layouts import Layout
from rollwrite.bulls.photo.posts import FieldFit, fit_field
from rollwrite.bulls.photo.templates import log_brightness, name_templates, post_points
from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.photo.vision.matching import match_template
from rollwrite.bulls.photo.vision.warp import Warp, fit_homography, project, straighten, translation
from rollwrite.bulls.sheet.geometry import FieldPlace
from rollwrite.language import Message, Text
from rollwrite.page.shapes import Box


class PageFit(NamedTuple):
    """A page located in the picture. If there is a `fault`, only a part of it was found."""

    layout: Layout
    fits: dict[int, FieldFit]  # by the field's place in the spec
    warp: Warp  # from the page's millimetres. In a mirrored picture it mirrors them
    hammer_row: HammerRow | None
    correlation: float  # of the fields' names with their templates
    fault: Text | None = None
    is_cut: bool = False  # whether all that is lacking lies outside the picture

    def covers(self, pixels: Array) -> Array:
        """Tell, for each of these pixels, whether it lies on the page."""
        return self.warp.covers(self.layout.geometry.area, pixels)

    @property
    def middle(self) -> Array:
        """The pixel in the middle of its fields."""
        return self.warp(np.array(self.layout.frame.fields.centre))

    @property
    def rank(self) -> tuple[int, bool, float]:
        """A key that is greater for a better fit."""
        return len(self.fits), not self.fault, self.correlation + 0.1 * self.is_cut


def support(layout: Layout, anchor: FieldFit, others: Sequence[FieldFit]) -> float:
    """Count the fields that lie where this layout has them. A near miss counts in part."""
    return max((count for _, count in _supports(layout, anchor, others)), default=-1)


def _supports(
    layout: Layout, anchor: FieldFit, others: Sequence[FieldFit]
) -> Iterator[tuple[FieldPlace, float]]:
    """Yield each place that the anchor could have, with that count."""
    places = layout.geometry.fields
    for first in (place for place in places if place.meadow.grid is anchor.grid):
        guess = _page_warp(first, anchor)
        misses = [min(_steps_off(other, place, guess) for place in places) for other in others]
        yield first, sum(max(0, 1 - miss / tuning.SAME_FIELD / 2) for miss in misses)


def could_be_in_view(picture: Array, layout: Layout, anchor: FieldFit) -> bool:
    """Tell whether the picture has room for this layout's fields and hammers round a field."""
    places, score = layout.geometry.fields, layout.geometry.score
    boxes = [place.box for place in places] + ([hammer_row_box(score)] if score else [])
    middles = np.array([box.centre for box in boxes])
    return any(
        _within(picture, _page_warp(place, anchor)(middles)).all()
        for place in places
        if place.meadow.grid is anchor.grid
    )


def fit_page(
    picture: Array, layout: Layout, anchor: FieldFit, others: Sequence[FieldFit], is_sure: bool
) -> PageFit | None:
    """Fit a page round a field that was found: the anchor. The others may be on this page too.

    Where the layout `is_sure`, a field that is not at its predicted place is looked for round it.
    """
    pages, named = [], _places_by_name(picture, layout, anchor)[0]
    # A name can be hidden or have been moved, and then other fields may show which this is.
    shown = (
        place
        for place, count in _supports(layout, anchor, others)
        if count > tuning.PLACE_SHOWN and not any(place is each for each in named)
    )
    for place in chain(named, shown):
        if page := _fit_fields(picture, layout, place, [anchor, *others], is_sure):
            pages.append(page)
            if 2 * len(page.fits) > len(layout.geometry.fields):
                break
    return max((page for page in pages if page.fits), key=lambda page: page.rank, default=None)


def page_round(picture: Array, layout: Layout, fit: FieldFit) -> Warp | None:
    """Return where a page of this layout lies if the field is one of its own, going by its name."""
    places, _ = _places_by_name(picture, layout, fit)
    return _page_warp(places[0], fit) if places else None


def _page_warp(place: FieldPlace, fit: FieldFit) -> Warp:
    """Return where a flat page lies, supposing that the fit is this field of it."""
    return Warp(fit_homography(_page_posts(place), fit.posts))


def _page_posts(place: FieldPlace) -> Array:
    posts: Array = post_points(place.meadow.grid, place.step) + place.box[:2]
    return posts


def _steps_off(fit: FieldFit, place: FieldPlace, guess: Warp) -> float:
    """Return how far a field is from a place on the page, which is infinite for another grid."""
    if fit.grid is not place.meadow.grid:
        return math.inf
    seen = project(np.linalg.inv(guess.homography), fit.posts)
    return float(np.hypot(*(seen - _page_posts(place)).T).mean()) / place.step


def _name_correlation(picture: Array, layout: Layout, place: FieldPlace, fit: FieldFit) -> float:
    """Correlate the picture with this field's name, supposing that the fit is this field."""
    posts = _page_posts(place)
    near = np.argsort(np.hypot(*(posts - place.box[:2]).T))[: 2 * len(posts) // 3]
    window, templates = name_templates(place, layout.frame)
    seen = straighten(picture, Warp(fit_homography(posts[near], fit.posts[near])), window)
    return float(match_template(log_brightness(seen), templates).max())


def _places_by_name(picture: Array, layout: Layout, fit: FieldFit) -> tuple[list[FieldPlace], bool]:
    """Return the fields that this could be, the likeliest first; and whether its name is clear."""
    places = [place for place in layout.geometry.fields if place.meadow.grid is fit.grid]
    names = [_name_correlation(picture, layout, place, fit) for place in places]
    is_clear = (best := max(names, default=0)) > tuning.CLEAR_NAME
    least = max(
        tuning.NAME_FOUND, best - (tuning.CLEAR_NAME_RIVAL if is_clear else tuning.NAME_RIVAL)
    )
    return [places[n] for n in np.argsort(names)[::-1] if names[n] > least], is_clear


def _fit_fields(
    picture: Array, layout: Layout, first: FieldPlace, anchors: Sequence[FieldFit], is_sure: bool
) -> PageFit | None:
    """Fit the fields in turn, and then the hammers. Those found predict where the next one is."""
    guess = _page_warp(first, anchors[0])
    paper, pixels = np.zeros((0, 2)), np.zeros((0, 2))
    fits, names = {}, list[float]()
    faults: list[tuple[bool, int, Message]] = []
    for place in sorted(layout.geometry.fields, key=lambda p: math.dist(p.box[:2], first.box[:2])):
        if len(near := np.argsort(np.hypot(*(paper - place.box.centre).T))[:40]):
            guess = Warp(fit_homography(paper[near], pixels[near]))
        fit = _fit_place(picture, place, guess, anchors, 0 if faults else 2 if is_sure else 1)
        name = _name_correlation(picture, layout, place, fit) if fit else 0
        if fit and fit.correlation < tuning.LEAST_NUMBERS and name < tuning.NAME_FOUND:
            fit = None  # neither its numbers nor its name can be seen
        # In a pile of sheets, a field near this place can be another sheet's.
        is_odd = name < max(names, default=0) - tuning.CLEAR_NAME_RIVAL
        is_odd |= bool(fit and _steps_off(fit, place, guess) > tuning.OFF_PLACE)
        if fit and is_odd and name > tuning.NAME_FOUND:
            likely, is_clear = _places_by_name(picture, layout, fit)
            fit = None if is_clear and not any(place is each for each in likely) else fit
        is_cut = not _within(picture, fit.posts if fit else guess(_page_posts(place))).all()
        if is_cut or not fit:
            key = "bulls-pictures.field_cut" if is_cut else "bulls-pictures.field_unclear"
            faults.append((not is_cut, place.index, Message(key, field=place.field.name)))
            continue
        fits[place.index] = fit
        paper = np.vstack([paper, _page_posts(place)[fit.found]])
        pixels = np.vstack([pixels, fit.posts[fit.found]])
        names.append(name)
        if not is_sure and len(names) > 1 and np.mean(names) < tuning.NAME_FOUND:
            return None
    warp = Warp.fit(paper, pixels, 6 * first.step, 0.003) if fits else guess
    page_fit = PageFit(layout, fits, warp, None, float(np.mean(names or 0)))
    if faults:
        return page_fit._replace(fault=min(faults)[2], is_cut=not max(faults)[0])
    return _with_hammers(picture, page_fit)


def _fit_place(
    picture: Array, place: FieldPlace, guess: Warp, anchors: Sequence[FieldFit], steps: int
) -> FieldFit | None:
    field, missing = (picture, place.meadow.grid, place.step), place.field.missing_posts
    for anchor in anchors:
        if _steps_off(anchor, place, guess) < tuning.SAME_FIELD:
            posts = post_points(anchor.grid, place.step)
            start = Warp.fit(posts, anchor.posts, 3.5 * place.step, 0.003)
            if anchor.found.all() and anchor.correlation > tuning.SURE_FIELD and not missing:
                return anchor._replace(step=place.step, warp=start)
            if fit := fit_field(*field, start, missing, tuning.NEAR_REACH, 1):
                return fit
    in_view = _within(picture, guess(_page_posts(place))).mean()
    if in_view < tuning.LEAST_POSTS:
        return None
    start = Warp(guess.homography @ translation(place.box[:2]))
    return fit_field(
        *field, start, missing, tuning.WIDE_REACH, steps if in_view > tuning.MOST_POSTS else 0
    )


def _with_hammers(picture: Array, page_fit: PageFit) -> PageFit:
    if not (score := page_fit.layout.geometry.score):
        return page_fit
    box = hammer_row_box(score)
    hammer_row = find_hammer_row(picture, warp := local_warp(page_fit, box), score)
    found = hammer_row.correlation > tuning.HAMMERS_FOUND
    corners = (hammer_row.warp if found else warp)(np.array(box.inset(0.8).corners))
    if not _within(picture, corners).all():
        return page_fit._replace(fault=Message("bulls-pictures.hammers_cut"), is_cut=True)
    if not found:
        return page_fit._replace(fault=Message("bulls-pictures.hammers_unclear"))
    return page_fit._replace(hammer_row=hammer_row)


def local_warp(page_fit: PageFit, box: Box) -> Warp:
    """Return the homography of the posts nearest to a box that lies outside the fields."""
    paper = page_fit.warp.control_points
    if not len(paper):
        return page_fit.warp
    near = paper[np.argsort(np.hypot(*(paper - box.centre).T))[:26]]
    return Warp(fit_homography(near, page_fit.warp(near)))


def likely_warps(page_fit: PageFit, box: Box) -> Iterator[Warp]:
    """Yield warps to try at a box: the nearest posts' for bent paper, then the page's for flat."""
    yield local_warp(page_fit, box)
    yield Warp(page_fit.warp.homography)


def _within(picture: Array, pixels: Array) -> Array:
    return np.asarray(((pixels > -1) & (pixels < picture.shape[::-1])).all(-1))
