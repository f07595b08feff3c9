"""Find the pages in a picture.

A field is found by its outline, or from a QR code. Its page is then fitted in the layout that a
code gives, or else in the usual ones. Every step is paid for from a fixed effort, except the first
try beside each code, and those end at the first code that shows no page.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.codes import Code, Codes, is_pale
from rollwrite.bulls.photo.layouts import Layout, usual_layouts
from rollwrite.bulls.photo.naming import has_game_line
from rollwrite.bulls.photo.neighbours import free_centres
from rollwrite.bulls.photo.outlines import find_outlines
from rollwrite.bulls.photo.placing import PageFit, could_be_in_view, fit_page, support
from rollwrite.bulls.photo.posts import FieldFit, fit_field, fit_outline, search_field
from rollwrite.bulls.photo.templates import standard_spec
from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.photo.vision.warp import Warp, translation
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.geometry import FieldPlace


class Findings(NamedTuple):
    """What was found in a picture."""

    picture: Array
    given: BullsSpec | None
    codes: Codes
    pages: list[PageFit]
    fields: list[FieldFit]  # all that a search began from
    strays: list[FieldFit]  # those that are surely fields, and are on no page


class SheetSearch:
    """The search for every sheet in one picture."""

    def __init__(self, picture: Array, given: BullsSpec | None) -> None:
        self._picture, self._given, self._codes = picture, given, Codes(picture, given)
        self._fields: list[FieldFit] = []
        self._pages: list[PageFit] = []
        self._guessed: list[FieldFit] = []  # those whose layout has been guessed at
        self._started = 0  # the codes from which a search has been made
        self._effort = tuning.EFFORT

    def run(self) -> Findings:
        self._fit_beside_codes()
        for size in tuning.BLOB_SIZES:
            if self._is_worth_scanning(size) and self._spend(tuning.SCAN_EFFORT):
                self._scan(size)
                self._start_from_codes()
                self._place_strays()
        return Findings(
            self._picture, self._given, self._codes, self._pages, self._fields, self._strays()
        )

    def _spend(self, effort: int) -> bool:
        self._effort -= effort
        return self._effort + effort > 0

    # Finding fields.

    def _is_worth_scanning(self, size: float) -> bool:
        """Sheets on one table are of about one size, and a further one needs room."""
        if not (fields := [*self._strays(), *(f for p in self._pages for f in p.fits.values())]):
            return True
        spacing = fields[0].step_pixels / (size * max(self._picture.shape))
        if not tuning.SPACINGS[0] < spacing < tuning.SPACINGS[1]:
            return False
        # The first scan also looks for the single fields of a sheet that is partly hidden.
        room = tuning.FIELD_ROOM if size == tuning.BLOB_SIZES[0] else tuning.ROOM
        return not self._pages or len(free_centres(self._picture, self._pages, room)) > 0

    def _scan(self, size: float) -> None:
        def most_misses() -> int:
            return tuning.MOST_LATER_MISSES if self._pages else tuning.MOST_MISSES

        for outline in find_outlines(self._picture, size, self._is_known, most_misses):
            # Half of the effort is kept for placing what has been found.
            if not self._spend(1) or (self._unplaced() and self._effort < tuning.EFFORT / 2):
                return
            self._add_field(fit := fit_outline(self._picture, outline))
            if fit and fit.correlation < tuning.CLEAR_NUMBERS:
                self._spend(1)  # it was fitted twice
            if len(self._unplaced()) >= tuning.SURE_ANCHORS:
                self._start_from_codes()
                self._place_strays()

    def _fit_beside_codes(self) -> None:
        """On paper that is fairly flat, a code shows closely enough where its nearest field is."""
        for code in self._codes.seen:
            for place, guess in islice(self._guesses_from(code), 2):  # as it is, and mirrored
                field = place.meadow.grid, place.step, guess, place.field.missing_posts
                self._add_field(fit_field(self._picture, *field, tuning.CODE_REACH))
                if code.is_on(self._pages):
                    break
            else:
                return

    def _start_from_codes(self) -> None:
        """Look for the field nearest to each code, since rings on posts can hide its outline."""
        while self._started < len(self._codes.seen):
            code, self._started = self._codes.seen[self._started], self._started + 1
            for place, guess in self._guesses_from(code):
                is_placed = code.is_on(self._pages) or any(map(code.lies_under, self._pages))
                if is_placed or not self._spend(tuning.CODE_EFFORT):
                    break
                grid, missing = place.meadow.grid, place.field.missing_posts
                self._add_field(search_field(self._picture, grid, place.step, guess, missing, 3))

    def _guesses_from(self, code: Code) -> Iterator[tuple[FieldPlace, Warp]]:
        if not code.layout or not (box := code.layout.frame.qr):
            return
        places = sorted(
            code.layout.geometry.fields, key=lambda p: math.dist(p.box.centre, box.centre)
        )
        own = (fit for fit in self._strays() if any(fit.grid is p.meadow.grid for p in places))
        ways = {fit.warp.is_mirrored for fit in own} or {False, True}
        for place, is_mirrored in product(places[:2], sorted(ways)):
            yield place, Warp(code.page_warp(is_mirrored).homography @ translation(place.box[:2]))

    def _add_field(self, fit: FieldFit | None) -> None:
        """Keep a field, unless it only shows through from the back of the paper."""
        if fit and not (fit.warp.is_mirrored and is_pale(self._picture, fit.corners)):
            self._fields.append(fit)
            self._place_by_codes(fit)

    def _is_known(self, pixels: Array) -> Array:
        known = [page.covers(pixels) for page in self._pages]
        known += [fit.warp.covers(fit.box, pixels) for fit in self._fields]
        return np.asarray(np.any([np.zeros(len(pixels), bool), *known], 0))

    def _strays(self) -> list[FieldFit]:
        """Return the fields that are surely ones, and are on no page."""
        sure = (fit for fit in self._fields if fit.correlation > tuning.SURE_FIELD)
        return [f for f in sure if not any(page.covers(f.posts.mean(0)) for page in self._pages)]

    def _unplaced(self) -> list[FieldFit]:
        """Return the strays whose layout is yet to be guessed, the clearest first."""
        fresh = (f for f in self._strays() if not any(f is old for old in self._guessed))
        return sorted(fresh, key=lambda fit: -fit.correlation)

    # Placing pages.

    def _fit_page(self, layout: Layout, anchor: FieldFit, is_sure: bool) -> PageFit | None:
        places = layout.geometry.fields
        if all(p.meadow.grid is not anchor.grid for p in places) or not self._spend(len(places)):
            return None
        return fit_page(self._picture, layout, anchor, self._fields, is_sure)

    def _place_by_codes(self, anchor: FieldFit) -> bool:
        """Try the layouts of the nearest codes. A page must have one of them in its place."""
        middle, layouts = anchor.posts.mean(0), list[Layout]()
        for code in sorted(self._codes.seen, key=lambda c: math.dist(c.corners[0], middle)):
            if code.layout and not any(map(code.layout.is_same, layouts)):
                layouts.append(code.layout)
        for layout in layouts[: tuning.MOST_LABELS]:
            page = self._fit_page(layout, anchor, True)
            if page and (own := self._code_of(page)) and layout.is_same(own.layout):
                self._add_page(page)
                return True
        return False

    def _code_of(self, page: PageFit) -> Code | None:
        """Return the page's code, deblurring it if the decoder has missed it."""
        if not (code := self._codes.of(page)) and (found := self._codes.find_on(page)):
            self._codes.read(found)
        return code or self._codes.of(page)

    def _place_strays(self) -> None:
        """Place the fields that no code has claimed, the clearest first."""
        while strays := self._unplaced():
            anchor, *others = strays
            self._guessed.append(anchor)
            page = self._best_page(anchor, likely=True)
            if not page or page.fault:
                if not page and self._place_by_nearby_code([anchor, *others[:1]]):
                    continue
                page = self._best_page(anchor, likely=False, best=page)
            if page and page.fault and not page.is_cut:
                page = self._fit_page(page.layout, anchor, True) or page
            if page and (code := self._code_of(page)) and code.layout:
                self._effort = max(self._effort, tuning.EFFORT // 2)
                self._place_by_codes(anchor)
            elif page:
                self._add_page(page)

    def _place_by_nearby_code(self, anchors: Sequence[FieldFit]) -> bool:
        for anchor in anchors:
            if self._spend(tuning.CODE_EFFORT) and self._codes.read_near(anchor):
                self._effort = max(self._effort, tuning.EFFORT // 2)
                return self._place_by_codes(anchor)
        return False

    def _best_page(
        self, anchor: FieldFit, likely: bool, best: PageFit | None = None
    ) -> PageFit | None:
        """Try the usual layouts, first those that explain most of the other fields."""
        spec, others = self._given or standard_spec(), self._strays()
        if self._effort <= 0 or all(field.size != anchor.grid.size for field in spec.fields):
            return best
        supports = [(support(each, anchor, others), each) for each in usual_layouts(spec, likely)]
        if not likely and best:
            supports.append((support(best.layout, anchor, others), best.layout))
        supports.sort(key=lambda pair: -round(pair[0] / tuning.LAYOUT_RIVAL))
        for count, layout in supports:
            if count < supports[0][0] - tuning.LAYOUT_RIVAL or (best and not best.fault):
                break
            if best and (
                layout is best.layout or not could_be_in_view(self._picture, layout, anchor)
            ):
                continue
            page = self._fit_page(layout, anchor, False)
            if page and self._is_believed(page) and (not best or page.rank > best.rank):
                best = page
        return best

    def _is_believed(self, page: PageFit) -> bool:
        """Tell whether a layout that was only guessed at has enough to show for it."""
        if page.fault:
            return page.correlation > tuning.NAMES_MATCH and len(page.fits) + page.is_cut > 1
        # Half of a sheet is much like one page of it on smaller paper, but for the foot.
        usual = usual_layouts(page.layout.spec, True)
        is_usual = not usual or page.layout.pages <= usual[0].pages
        return is_usual or has_game_line(self._picture, page, exactly_there=True)

    def _add_page(self, page: PageFit) -> None:
        """Keep the best of the pages that share a field."""
        middles = np.array([fit.posts.mean(0) for fit in page.fits.values()])
        rivals = [
            old
            for old in self._pages
            if any(fit.warp.covers(fit.box, middles).any() for fit in old.fits.values())
        ]
        if all(old.rank < page.rank for old in rivals):
            self._pages = [old for old in self._pages if not any(old is each for each in rivals)]
            self._pages.append(page)
            self._effort = self._effort if page.fault else tuning.EFFORT
