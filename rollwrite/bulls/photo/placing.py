"""Fit a whole page to the picture, starting from one field and a possible layout."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rollwrite.bulls.photo.hammers import HammerRow, find_hammer_row, hammer_row_box
from rollwrite.bulls.photo.posts import (
    LEAST_NUMBER_CORRELATION,
    WIDE_REACH,
    FieldFit,
    fit_field,
    fit_field_robustly,
    search_field,
)
from rollwrite.bulls.photo.templates import log_brightness, name_templates, post_points
from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.photo.vision.matching import match_template
from rollwrite.bulls.photo.vision.qr import QRCode, refine_code
from rollwrite.bulls.photo.vision.warp import Warp, fit_homography, project, straighten, translation
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.geometry import FieldPlace, PageGeometry, page_count, page_geometry
from rollwrite.bulls.sheet.plan import Plan, plan_sheet
from rollwrite.bulls.spec.frame import Frame
from rollwrite.core.errors import RollwriteError
from rollwrite.core.tomlfile import Keys
from rollwrite.language import Message, Text
from rollwrite.page.imposition import GUTTER, impose
from rollwrite.page.pictures import Artwork, artwork
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Bitmap, Box, Page

_PAPERS = ("a4", "legal", "a5", "a3", "tabloid")
_LIKELY_ASPECTS = (1, 2, 3, 5, 9)  # the width of a picture over its height

_NAME_FOUND = 0.45
_HAMMERS_FOUND = 0.45


class Layout(NamedTuple):
    """Where everything is printed on one page of a sheet."""

    spec: BullsSpec
    frame: Frame
    page: int
    geometry: PageGeometry

    @classmethod
    def of(cls, spec: BullsSpec, frame: Frame, page: int) -> "Layout":
        """Lay out this page of a spec in this frame."""
        return cls(spec, frame, page, page_geometry(spec, frame, page))

    @property
    def pages(self) -> int:
        """The number of pages of the whole sheet."""
        return page_count(self.spec, self.frame)


class UsualLayouts:
    """A spec's layouts on the usual papers, the likeliest first, worked out lazily and kept."""

    def __init__(self, spec: BullsSpec) -> None:
        self._known: list[Layout] = []
        self._more = self._generate(spec)

    def __iter__(self) -> Iterator[Layout]:
        index = 0
        while index < len(self._known) or self._add_next():
            yield self._known[index]
            index += 1

    def _add_next(self) -> bool:
        if layout := next(self._more, None):
            self._known.append(layout)
        return layout is not None

    def _generate(self, spec: BullsSpec) -> Iterator[Layout]:
        own, seen = spec.layout, set()
        papers = dict.fromkeys([own.paper.replace("auto", "a4"), *_PAPERS])
        orientations = dict.fromkeys([own.orientation, "portrait", "landscape"])
        langs = dict.fromkeys([own.lang.replace("auto", "en"), "en", "pl"])
        first = product([*orientations][:1], [*papers][:1], (1, 2), langs)
        for orientation, paper, per_page, lang in dict.fromkeys(
            [*first, *product(orientations, papers, (1, 2, 4), langs)]
        ):
            printed = replace(
                spec, layout=replace(own, paper=paper, orientation=orientation, lang=lang)
            )
            for plan in _plans(printed, per_page):
                if (key := _rounded_frame(plan)) not in seen:
                    seen.add(key)
                    yield from (Layout.of(spec, f, page) for page, f in enumerate(plan.frames))


def _rounded_frame(plan: Plan) -> object:
    frame = plan.frame
    cells = frame.free.cells if frame.free else ()
    boxes = (*frame.fields, *(frame.score or ()), *(n for cell in cells for n in cell.box))
    return frame.columns, frame.per_page, frame.beside, *(round(length) for length in boxes)


def _plans(spec: BullsSpec, per_page: int) -> Iterator[Plan]:
    """Yield the plans of a sheet alone and in a booklet, whose page numbers can raise the foot."""
    setups, is_code = [], spec.origin.reference[:1].isupper()

    def record_setup(setup: PageSetup) -> list[Page]:
        setups.append(setup)
        return [setup.page([])]

    try:
        for setup in _setups_without_files(spec):
            next(impose(record_setup, setup, 1, per_page))
            yield from (plan_sheet(spec, setups[-1], numbered) for numbered in {False, is_code})
    except RollwriteError:
        return


def _setups_without_files(spec: BullsSpec) -> Iterator[PageSetup]:
    """Yield the spec's setup. Where its fonts or pictures are not at hand, yield likely ones."""
    try:
        setup = PageSetup.for_spec(spec, "pdf")
    except RollwriteError:
        plain = replace(spec.layout, font="", title_font="")
        setup = PageSetup.for_spec(replace(spec, layout=plain), "pdf")
    lacking = []
    for name, block in spec.layout.blocks.items():
        keys: Keys = "layout", "blocks", name, "image"
        try:
            if block.image:
                artwork(spec, setup, keys, block.image)
        except RollwriteError:
            lacking.append((keys, block.image))
    for aspect in _LIKELY_ASPECTS if lacking else [1]:
        blank = Artwork(Bitmap("", aspect, 1, False, b""), True, spec, ())
        yield replace(setup, pictures=setup.pictures | dict.fromkeys(lacking, blank))


def usual_layouts(spec: BullsSpec) -> UsualLayouts:
    """Return the layouts to try for a sheet whose QR code does not give one."""
    return _cached_layouts(_SpecKey(spec))


class _SpecKey:
    """A spec as a cache key. A spec itself holds dictionaries, and cannot be hashed."""

    def __init__(self, spec: BullsSpec) -> None:
        self.spec = spec

    def __hash__(self) -> int:
        return hash(self.spec.fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SpecKey) and self.spec == other.spec


@lru_cache(maxsize=4)
def _cached_layouts(key: _SpecKey) -> UsualLayouts:
    return UsualLayouts(key.spec)


class PageFit(NamedTuple):
    """A page located in the picture. If there is a `fault`, only a part of it was found."""

    layout: Layout
    fits: dict[int, FieldFit]  # by the field's place in the spec
    warp: Warp  # from the page's millimetres
    hammer_row: HammerRow | None
    correlation: float  # of the fields' names with their templates
    fault: Text | None = None
    is_cut: bool = False

    def covers(self, pixels: Array) -> Array:
        """Tell, for each of these pixels, whether it lies on the page."""
        return self.warp.covers(self.layout.geometry.area, pixels)

    @property
    def is_complete(self) -> bool:
        """Whether every field of the layout was found."""
        return len(self.fits) == len(self.layout.geometry.fields)

    @property
    def rank(self) -> tuple[int, bool, float]:
        """A key that is greater for a better fit."""
        return len(self.fits), not self.fault, self.correlation + 0.1 * self.is_cut


def fit_pages(
    picture: Array, anchors: Sequence[FieldFit], layout: Layout, search_nearby: bool
) -> Iterator[PageFit]:
    """Yield a page fit for each field that the last anchor could be, the likeliest first.

    Anchors are fields already found; the earlier ones may be on this page too. With
    `search_nearby`, which is slow, a field that is not at its predicted position is looked for
    round it.
    """
    anchor = anchors[-1]
    places = [place for place in layout.geometry.fields if place.meadow.grid is anchor.grid]
    guesses = []
    for place in places:
        warp = _warp_near_name(place, anchor)
        guesses.append((_name_correlation(picture, warp, layout, place), place.index, place, warp))
    guesses.sort(reverse=True)
    for correlation, _, place, warp in guesses:
        if correlation > max(_NAME_FOUND, guesses[0][0] - 0.12):
            yield _fit_page(picture, layout, anchors, place, warp, correlation, search_nearby)


def _page_posts(place: FieldPlace) -> Array:
    posts: Array = post_points(place.meadow.grid, place.step) + place.box[:2]
    return posts


def _warp_near_name(place: FieldPlace, fit: FieldFit) -> Warp:
    """Return the page's warp near this field's name, supposing that the fit is this field."""
    posts = _page_posts(place)
    near = np.argsort(np.hypot(*(posts - place.box[:2]).T))[: 2 * len(posts) // 3]
    return Warp(fit_homography(posts[near], fit.posts[near]))


def _name_correlation(picture: Array, warp: Warp, layout: Layout, place: FieldPlace) -> float:
    window, templates = name_templates(place, layout.frame)
    return float(match_template(log_brightness(straighten(picture, warp, window)), templates).max())


def _fit_page(
    picture: Array,
    layout: Layout,
    anchors: Sequence[FieldFit],
    first: FieldPlace,
    warp: Warp,
    correlation: float,
    search_nearby: bool,
) -> PageFit:
    """Fit the fields in turn, and then the hammers. Those found predict where the next one is."""
    page_fit = PageFit(layout, {}, warp, None, correlation)
    paper, pixels, names = np.zeros((0, 2)), np.zeros((0, 2)), []
    faults: list[tuple[bool, int, Message]] = []
    for place in sorted(layout.geometry.fields, key=lambda p: math.dist(p.box[:2], first.box[:2])):
        near = np.argsort(np.hypot(*(paper - place.box.centre).T))[:40]
        guess = Warp(fit_homography(paper[near], pixels[near])) if len(near) else warp
        local = Warp(guess.homography @ translation(place.box[:2]))
        anchor = anchors[-1] if place is first else _anchor_at(anchors, place, guess)
        if anchor:
            local = Warp.fit(
                _page_posts(place) - place.box[:2], anchor.posts, 3.5 * place.step, 0.003
            )
        grid, missing = place.meadow.grid, place.field.missing_posts
        fit = None
        if anchor or _within(picture, guess(_page_posts(place))).mean() > 0.5:
            fit = fit_field(picture, grid, place.step, local, missing, 3 if anchor else WIDE_REACH)
        if anchor and not fit:
            fit = fit_field_robustly(picture, grid, place.step, local, missing)
        if search_nearby and not fit and _is_inside(picture, guess(np.array(place.box.centre))):
            start = Warp(guess.homography @ translation(place.box[:2]))
            fit = search_field(picture, grid, place.step, start, missing, 2)
        name = _name_correlation(picture, _warp_near_name(place, fit), layout, place) if fit else 0
        if fit and fit.correlation < LEAST_NUMBER_CORRELATION and name < _NAME_FOUND:
            fit = None  # neither its numbers nor its name can be seen
        is_cut = not _is_inside(picture, fit.posts if fit else guess(_page_posts(place)))
        if is_cut or not fit:
            key = "bulls-pictures.field_cut" if is_cut else "bulls-pictures.field_unclear"
            faults.append((not is_cut, place.index, Message(key, field=place.field.name)))
            continue
        page_fit.fits[place.index] = fit
        paper = np.vstack([paper, _page_posts(place)[fit.found]])
        pixels = np.vstack([pixels, fit.posts[fit.found]])
        names.append(name)
    if faults:
        page_fit = page_fit._replace(fault=min(faults)[2], is_cut=not min(faults)[0])
    if not names:
        return page_fit
    warp = Warp.fit(paper, pixels, 6 * first.step, 0.003)
    page_fit = page_fit._replace(warp=warp, correlation=float(np.mean(names)))
    score = layout.geometry.score
    if page_fit.fault or not score:
        return page_fit
    box = hammer_row_box(score)
    hammer_row = find_hammer_row(picture, local_warp(page_fit, box), score)
    found = hammer_row.correlation > _HAMMERS_FOUND
    if not _is_inside(
        picture, (hammer_row.warp if found else warp)(np.array(box.inset(0.8).corners))
    ):
        return page_fit._replace(fault=Message("bulls-pictures.hammers_cut"), is_cut=True)
    if not found:
        return page_fit._replace(fault=Message("bulls-pictures.hammers_unclear"))
    return page_fit._replace(hammer_row=hammer_row)


def _anchor_at(anchors: Sequence[FieldFit], place: FieldPlace, guess: Warp) -> FieldFit | None:
    """Return an anchor near this field's predicted position. A fold can move it out of reach."""
    inverse = np.linalg.inv(guess.homography)
    for anchor in (each for each in anchors if each.grid is place.meadow.grid):
        distances = np.hypot(*(project(inverse, anchor.posts) - _page_posts(place)).T)
        if distances.mean() < 1.2 * place.step:
            return anchor
    return None


def fields_of_adjacent_sheets(picture: Array, page_fit: PageFit) -> Iterator[FieldFit]:
    """Yield the nearest field of any copy of the sheet beside, above or below this one."""
    area, places = page_fit.layout.geometry.area, page_fit.layout.geometry.fields
    for direction in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]):
        place = min(places, key=lambda each: float(direction @ each.box.centre))
        corner = place.box[:2] + direction * (np.array(area[2:]) + GUTTER)
        there = place.box._replace(x=corner[0], y=corner[1])
        guess = Warp(local_warp(page_fit, there).homography @ translation(corner))
        grid, step = place.meadow.grid, place.step
        if _is_inside(picture, guess(post_points(grid, step))) and (
            fit := fit_field(picture, grid, step, guess, place.field.missing_posts, WIDE_REACH)
        ):
            yield fit


def find_field_by_code(picture: Array, layout: Layout, code: QRCode, box: Box) -> FieldFit | None:
    """Find the field nearest to a page's QR code, even if rings on its posts hide its outline."""
    place = min(layout.geometry.fields, key=lambda each: math.dist(each.box.centre, box.centre))
    grid, missing = place.meadow.grid, place.field.missing_posts
    for each in (refine_code(picture, code), code):
        guess = Warp(each.paper_homography(box) @ translation(place.box[:2]))
        if fit := search_field(picture, grid, place.step, guess, missing, 3):
            return fit
    return None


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


def _is_inside(picture: Array, pixels: Array) -> bool:
    """Tell whether all these pixels lie inside the picture."""
    return bool(_within(picture, pixels).all())


def _within(picture: Array, pixels: Array) -> Array:
    return np.asarray(((pixels > -1) & (pixels < picture.shape[::-1])).all(-1))
