"""Find every sheet in a picture, and identify which sheet each one is."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.codes import SAME_CODE, Codes, printed_box
from rollwrite.bulls.photo.outlines import BLOB_SIZES, Outline, find_outlines
from rollwrite.bulls.photo.placing import (
    Layout,
    PageFit,
    fields_of_adjacent_sheets,
    find_field_by_code,
    fit_pages,
    likely_warps,
    usual_layouts,
)
from rollwrite.bulls.photo.posts import FieldFit, fit_outline, search_near_outline
from rollwrite.bulls.photo.templates import log_brightness, plain_setup, standard_spec
from rollwrite.bulls.photo.vision.filters import (
    Array,
    blur,
    darkness,
    erode,
    is_blurred,
    sample_bilinear,
    shrink,
)
from rollwrite.bulls.photo.vision.matching import match_template, patches
from rollwrite.bulls.photo.vision.raster import rasterise
from rollwrite.bulls.photo.vision.warp import (
    Warp,
    Window,
    fit_homography,
    project,
    straighten,
    translation,
)
from rollwrite.bulls.rules.model import GAME, BullsSpec
from rollwrite.bulls.sheet.geometry import Meadow
from rollwrite.bulls.spec.label import Label
from rollwrite.language import Message, Quoted, Sentences, Text
from rollwrite.page.parts import game_line
from rollwrite.page.shapes import Box
from rollwrite.result import Refusal

_SURE_FIELD = 0.7  # the correlation of its numbers, from which a field is surely one
_LIKELY_LAYOUTS = 5
_MOST_ROUGH_OUTLINES = 6
_LEAST_MERIT = 1.7  # of an outline: a tablecloth's pattern mostly has less
_MOST_UNPLACED_FIELDS = 3
_NAMES_MATCH = 0.65  # the correlation of the fields' names, from which they belong to a sheet

# The `game:` line at the foot of the page.
_FOOTER_SCALE = 4.0
_FOOTER_PARTS = 4
_FOOTER_LENGTH = 28.0  # of the line in millimetres, with some bare paper after it

# Sheets too blurred to show a post or a QR code.
_THUMBNAIL_LENGTH = 40  # cells along a sheet: too few for its handwriting, or its blur, to matter
_ANGLES = np.radians(np.arange(0, 360, 6))
_SCALES = (0.8, 0.86, 0.93, 1, 1.08, 1.16, 1.25)
_SAME_LOOK = 0.5  # in simulated photos a blurred sheet has 0.65 or more, and the rest under 0.4


class IdentifiedPage(NamedTuple):
    """A page that is located and identified, with the label from its QR code if that was read."""

    page_fit: PageFit
    label: Label | None
    note: Text | None = None


class SheetSearch:
    """The search for every sheet in one picture."""

    def __init__(self, picture: Array, given: BullsSpec | None, codes: Codes) -> None:
        self._picture, self._given, self._codes = picture, given, codes
        self._found: list[IdentifiedPage] = []
        self._refused: list[tuple[PageFit, Refusal]] = []
        self._strays: list[FieldFit] = []  # fields of no known sheet
        self._anchors: list[FieldFit] = []  # every field that was found by its outline
        self._outlines: list[Outline] = []
        self._seen_page = False
        self._fits_no_layout = False  # trying them all takes seconds, so once is enough

    def run(self) -> list[IdentifiedPage | Refusal]:
        """Return each sheet, or why it is refused, in reading order. There is at least one."""
        for size in BLOB_SIZES:
            for outline in find_outlines(self._picture, size, self._is_known, self._most_misses):
                self._outlines.append(outline)
                if anchor := self._fit_outline(outline):
                    self._identify_with_adjacent_sheets(anchor)
                if self._should_give_up:
                    break
            if self._should_give_up or self._is_done(size):
                break
        if len(self._found) < max(1, self._codes.count):
            self._start_from_codes()
            self._start_from_rough_outlines()
        sheets: list[tuple[PageFit, IdentifiedPage | Refusal]] = [
            (f.page_fit, f) for f in self._found
        ]
        sheets += [
            (page_fit, refusal)
            for page_fit, refusal in self._refused
            if not any(self._is_read(fit.posts.mean(0)) for fit in page_fit.fits.values())
        ]
        unclear = Refusal(Message("bulls-pictures.sheet_unclear"), wants_detail=True)
        refusal = self._unidentified() if self._lacks_a_sheet(len(sheets)) else unclear
        if self._pages():
            for page_fit in _find_blurred_pages(
                self._picture, [*self._pages(), *(p for p, _ in sheets)]
            ):
                self._refused.append((page_fit, refusal))
                sheets.append((page_fit, refusal))
        results = [result for _, result in _in_reading_order(sheets)]
        return [*results, refusal] if self._lacks_a_sheet(len(sheets)) else results

    def _lacks_a_sheet(self, located: int) -> bool:
        strays = (fit for fit in self._strays if not self._is_on_a_sheet(fit.posts.mean(0)))
        return located < max(1, self._codes.count) or any(strays)

    def _start_from_codes(self) -> None:
        for text, label in list(self._codes.labels.items()):
            if not (spec := self._spec_of(label)):
                continue
            layout = Layout.of(spec, label.frame, label.page)
            for code in self._codes.places_of(text):
                anchor = find_field_by_code(
                    self._picture, layout, code, printed_box(label, code.side)
                )
                if anchor and not self._is_read(anchor.posts.mean(0)):
                    self._anchors.append(anchor)
                    self._identify_by_label()

    def _start_from_rough_outlines(self) -> None:
        """Search near the best outlines: rings and bold fences can shift one, or alter its rows."""
        labelled = [*filter(None, map(self._spec_of, self._codes.labels.values()))]
        if self._fits_no_layout and not labelled:
            return
        specs = labelled or [self._given or standard_spec()]
        pages = (next(iter(usual_layouts(spec)), None) for spec in specs)
        grids = dict.fromkeys(f.meadow.grid for page in pages if page for f in page.geometry.fields)
        rough = [outline for outline in self._outlines if labelled or outline.merit > _LEAST_MERIT]
        rough.sort(key=lambda outline: -outline.merit)
        del rough[_MOST_ROUGH_OUTLINES if labelled else _MOST_ROUGH_OUTLINES // 2 :]
        known = len(self._anchors)
        for outline, grid in product(rough, islice(grids, 2)):
            if len(self._pages()) >= max(1, self._codes.count):
                return
            if not labelled and len(self._anchors) >= known + _MOST_UNPLACED_FIELDS - 1:
                return
            anchor = search_near_outline(self._picture, outline, grid)
            if anchor and not any(page.covers(anchor.posts.mean(0)) for page in self._pages()):
                self._identify_with_adjacent_sheets(
                    anchor, bool(labelled) or len(self._anchors) == known
                )

    def _fit_outline(self, outline: Outline) -> FieldFit | None:
        """Fit a field to an outline. One with missing posts may be larger than its outline."""
        specs = filter(
            None, (self._given, *(label.spec() for label in self._codes.labels.values()))
        )
        sizes = {f.size for spec in specs for f in spec.fields if f.missing_posts}
        sides = {size[::order] for size in sizes for order in (1, -1)}
        sides.add((outline.rows, outline.columns))
        outlines = [outline._replace(rows=rows, columns=columns) for rows, columns in sorted(sides)]
        fits = (fit_outline(self._picture, each) for each in outlines)
        return max(filter(None, fits), key=lambda fit: fit.correlation, default=None)

    @property
    def _should_give_up(self) -> bool:
        """Whether several fields were found that are on no sheet, as on the page on how to play."""
        has_sheet = self._codes.labels or self._pages()
        return len(self._anchors) >= _MOST_UNPLACED_FIELDS and not has_sheet

    def _most_misses(self) -> int:
        return 3 if self._pages() else 9

    def _pages(self) -> list[PageFit]:
        """Return the pages whose position is sure, even if they were refused."""
        refused = (
            page_fit for page_fit, _ in self._refused if page_fit.is_cut or not page_fit.fault
        )
        return [*(found.page_fit for found in self._found), *refused]

    def _is_done(self, size: float) -> bool:
        """Tell whether to stop trying sizes of blob, as when one sheet fills the picture."""
        pages = self._pages()
        share = sum(map(_area_in_pixels, pages)) / self._picture.size
        return bool(pages or self._strays) and (
            size in BLOB_SIZES[3:] or (share > 0.3 and len(pages) >= self._codes.count)
        )

    def _is_read(self, pixel: Array) -> bool:
        return any(found.page_fit.covers(pixel) for found in self._found)

    def _is_on_a_sheet(self, pixel: Array) -> bool:
        return self._is_read(pixel) or any(page_fit.covers(pixel) for page_fit, _ in self._refused)

    def _is_known(self, pixels: Array) -> Array:
        known = np.zeros(len(pixels), bool)
        for page_fit in self._pages():
            known |= page_fit.covers(pixels) if not page_fit.fault else False
        for fit in (*self._strays, *(f for p, _ in self._refused for f in p.fits.values())):
            meadow = Meadow(fit.grid, fit.step)
            known |= fit.warp.covers((0, 0, meadow.width, meadow.height), pixels)
        return known

    def _identify_with_adjacent_sheets(self, anchor: FieldFit, thorough: bool = False) -> None:
        """Identify this field's sheet, and any others that were printed on the same paper."""
        known = len(self._pages())
        self._identify_sheet(anchor, thorough)
        while known < len(self._pages()):
            for other in fields_of_adjacent_sheets(self._picture, self._pages()[known]):
                if not self._is_known(other.posts.mean(0)[None])[0]:
                    self._identify_sheet(other)
            known += 1

    def _identify_sheet(self, anchor: FieldFit, thorough: bool = False) -> None:
        """Find the sheet that this field is on, by the cheapest means first.

        Run the slow search only on a sharp field, or when `thorough` is set.
        """
        self._anchors.append(anchor)
        if self._identify_by_label():
            return
        spec = self._given or standard_spec()
        layouts = usual_layouts(spec)
        is_sure = anchor.correlation > _SURE_FIELD
        best = self._best_page_fit(islice(layouts, _LIKELY_LAYOUTS))
        if (is_sure or thorough) and (not best or best.fault):
            if self._codes.read_near(anchor) and self._identify_by_label():
                return
            fits_spec = any(field.size == anchor.grid.size for field in spec.fields)
            if fits_spec and not self._fits_no_layout:
                best = self._best_page_fit(layouts)
                self._fits_no_layout = is_sure and not (best and best.correlation > _NAMES_MATCH)
            if best and best.correlation > _NAMES_MATCH and not (best.is_complete or best.is_cut):
                best = self._best_page_fit([best.layout], search_nearby=True)
        if best and best.fault and best.correlation <= _NAMES_MATCH:
            best = None  # such as the small fields of the page on how to play
        if best and not best.fault:
            code = self._codes.find_on(best)
            if not (code and self._codes.read(code) and self._identify_by_label()):
                self._accept_unlabelled(best, code is not None)
        elif (
            best and len(best.fits) > (not best.is_cut) and (self._given or not self._codes.unread)
        ):
            assert best.fault
            other = None if self._given else Message("bulls-pictures.if_other_sheet")
            self._refuse(best, Refusal(Sentences(best.fault, other), wants_sheet=True))
        elif is_sure:
            self._strays.append(anchor)

    def _identify_by_label(self) -> bool:
        tried: list[tuple[Layout, PageFit | None]] = []
        matches = []
        for text, label in self._codes.labels.items():
            spec = self._spec_of(label)
            if not spec:
                continue
            layout = Layout.of(spec, label.frame, label.page)
            same = [p for other, p in tried if other[:3] == layout[:3]]
            page_fit = same[0] if same else self._best_page_fit([layout])
            if not same and page_fit and not page_fit.is_complete:
                page_fit = self._best_page_fit([layout], search_nearby=True)
            tried.append((layout, page_fit))
            if page_fit and (correlation := self._codes.correlation(page_fit, text)) > SAME_CODE:
                matches.append((correlation, text, page_fit))
        if not matches:
            return False
        _, text, page_fit = max(matches, key=lambda match: match[0])
        label = self._codes.labels[text]
        if self._given and not label.matches(self._given):
            self._refuse(page_fit, with_owner(self._mismatch(label), label))
        elif page_fit.fault:
            self._refuse(page_fit, with_owner(Refusal(page_fit.fault, wants_sheet=True), label))
        else:
            self._found.append(IdentifiedPage(page_fit, label))
        return True

    def _best_page_fit(
        self, layouts: Iterable[Layout], search_nearby: bool = False
    ) -> PageFit | None:
        best = None
        for page_fit in chain.from_iterable(
            fit_pages(self._picture, self._anchors, each, search_nearby) for each in layouts
        ):
            if not best or page_fit.rank > best.rank:
                best = page_fit
            if best.correlation > (0.6 if not best.fault else 0.85 if best.is_complete else 1) and (
                search_nearby or best.is_cut or not best.fault
            ):
                break
        return best

    def _spec_of(self, label: Label) -> BullsSpec | None:
        return (self._given and label.as_printed(self._given)) or label.spec()

    def _mismatch(self, label: Label) -> Refusal:
        assert self._given
        key = "bulls-pictures.other_sheet" if label.reference else "bulls-pictures.other_spec"
        return Refusal(Message(key, spec=Quoted(self._given.origin.reference)), wants_sheet=True)

    def _accept_unlabelled(self, page_fit: PageFit, has_code: bool) -> None:
        self._seen_page = True
        unused = [label for label in self._codes.labels.values() if not self._spec_of(label)]
        if has_code and (unused or self._codes.faults):
            self._refuse(page_fit, self._unidentified())
        elif not self._given:
            if _has_standard_footer(self._picture, page_fit):
                note = "bulls-pictures.standard_unread" if has_code else "bulls-pictures.standard"
                self._found.append(IdentifiedPage(page_fit, None, Message(note)))
            else:
                self._refuse(page_fit, self._unidentified())
        elif field := _differing_field(self._picture, page_fit):
            spec = Quoted(self._given.origin.reference)
            reason = Message("bulls-pictures.field_differs", field=field, spec=spec)
            self._refuse(page_fit, Refusal(reason, wants_sheet=True))
        else:
            self._found.append(IdentifiedPage(page_fit, None))

    def _refuse(self, page_fit: PageFit, refusal: Refusal) -> None:
        rivals = [pair for pair in self._refused if pair[0].covers(_middle(page_fit))]
        if all(other.rank < page_fit.rank for other, _ in rivals):
            self._refused = [pair for pair in self._refused if not any(pair is r for r in rivals)]
            self._refused.append((page_fit, refusal))

    def _why_unidentified(self) -> Refusal:
        unmatched = [label for label in self._codes.labels.values() if not self._spec_of(label)]
        has_seen_fields = self._strays or self._refused or self._seen_page
        if self._codes.faults:
            return Refusal(self._codes.faults[0])
        if unmatched and self._given:
            return self._mismatch(unmatched[0])
        if unmatched:
            reason = Message("bulls-pictures.needs_spec")
            return Refusal(reason, wants_sheet=True, wants_spec_file=True)
        if not has_seen_fields and is_blurred(self._picture):
            return Refusal(Message("bulls-pictures.blurred"))
        if max(self._codes.count, len(self._codes.labels)) > len(self._found):
            return Refusal(Message("bulls-pictures.no_fields"))
        if not has_seen_fields:
            return Refusal(Message("bulls-pictures.no_sheet"))
        if self._given:
            spec = Quoted(self._given.origin.reference)
            return Refusal(Message("bulls-pictures.not_this_spec", spec=spec), wants_sheet=True)
        key = "bulls-pictures.code_unread" if self._codes.unread else "bulls-pictures.which_sheet"
        return Refusal(Message(key), wants_sheet=True)

    def _unidentified(self) -> Refusal:
        """Return the refusal of a sheet that could not be identified."""
        wants_detail = bool(self._codes.unread or self._strays)
        refusal = self._why_unidentified()._replace(wants_detail=wants_detail)
        # With several sheets in the picture, it is not known whose was missed.
        labels = list(self._codes.labels.values())
        is_alone = len(labels) == 1 and not self._found
        return with_owner(refusal, labels[0] if is_alone else None)


def with_owner(refusal: Refusal, label: Label | None) -> Refusal:
    """Add the player and the round of the refused sheet, if its label was read."""
    return refusal._replace(player=label.player, round=label.round) if label else refusal


def _middle(page_fit: PageFit) -> Array:
    return page_fit.warp(np.array(page_fit.layout.frame.fields.centre))


def _area_in_pixels(page_fit: PageFit) -> float:
    x, y = page_fit.warp(np.array(page_fit.layout.geometry.area.corners)).T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def _in_reading_order(
    sheets: list[tuple[PageFit, IdentifiedPage | Refusal]],
) -> list[tuple[PageFit, IdentifiedPage | Refusal]]:
    if len(sheets) < 2:
        return sheets
    first = sheets[0][0]
    area = first.layout.geometry.area
    inverse = fit_homography(first.warp(np.array(area.corners)), np.array(area.corners), 1e3)

    def place(pair: tuple[PageFit, IdentifiedPage | Refusal]) -> tuple[int, float]:
        x, y = project(inverse, _middle(pair[0])) - project(inverse, _middle(first))
        return round(y / area.height), x

    return sorted(sheets, key=place)


@cache
def _footer_templates() -> Array:
    """Render the standard game's `game:` line in each language."""
    lines = []
    for lang in ("en", "pl"):
        setup = plain_setup(False, lang)
        box = Box(0.5, 0.3, _FOOTER_LENGTH, 3.4)
        text = setup.setter.fit(game_line(setup, GAME), box, setup.type(8, "bold"))
        window = Window.over((0, 0, _FOOTER_LENGTH, 4), _FOOTER_SCALE)
        lines.append(1 - blur(rasterise(text, window), 1.1) / 255)
    return np.array(lines)


def _has_standard_footer(picture: Array, page_fit: PageFit) -> bool:
    """Tell whether the foot of the page has the standard `game:` line, and nothing after it.

    A variant can differ from the standard sheet in that line alone.
    """
    area = page_fit.layout.geometry.area
    # Other paper can have the fields in the same places, and the foot lower.
    box = Box(area.x - 7, area.bottom - 20, _FOOTER_LENGTH + 14, 60)
    window = Window.over(box, _FOOTER_SCALE)
    seen = (straighten(picture, warp, window) for warp in likely_warps(page_fit, box))
    return any(_has_standard_line(darkness(each, 10)) for each in seen)


def _has_standard_line(ink: Array) -> bool:
    lines = _footer_templates()
    scores = match_template(ink, lines)
    which, top, left = np.unravel_index(scores.argmax(), scores.shape)
    line = lines[which]
    end = int(np.nonzero(line.max(0) > 0.2)[0][-1])
    starts = np.linspace(0, end - 22, _FOOTER_PARTS + 1).astype(int)
    wide = np.pad(ink, 3)
    areas = np.array([wide[top : top + len(line) + 6, left + x : left + x + 30] for x in starts])
    parts = match_template(areas, np.array([line[:, x : x + 24] for x in starts])).max((1, 2))
    written = ink[top + 3 : top + len(line) - 3, left:]
    is_bare = written[:, end + 5 : end + 16].mean() < 0.3 * written[:, :end].mean()
    return bool(parts.min() > 0.66 and parts.mean() > 0.76 and is_bare)


def _differing_field(picture: Array, page_fit: PageFit) -> str | None:
    """Name a field that lacks the spec's printed bulls or ponds, or has its missing posts."""
    for place in page_fit.layout.geometry.fields:
        field, fit, meadow = place.field, page_fit.fits[place.index], place.meadow
        icons = [meadow.spot_at(spot) for spot in (*field.fixed_bulls, *field.ponds)]
        gone = [meadow.post_at(p) for p in meadow.grid.posts if str(p) in field.missing_posts]
        if not icons and not gone:
            continue
        window = Window.over((0, 0, meadow.width, meadow.height), 30 / place.step)
        ink = darkness(straighten(picture, fit.warp, window), 5)
        posts = np.array(list(place.posts.values())) - place.box[:2]
        points = np.vstack([posts, *icons, *gone])
        dark = patches(blur(ink, 1.2), window.pixels(points), 2).max((1, 2))
        shares = dark[len(posts) :] / np.median(dark[: len(posts)])
        if 2 * (shares[: len(icons)] < 0.42).sum() >= max(1, len(icons)) or (
            gone and shares[len(icons) :].min() > 0.75
        ):
            return field.name
    return None


def _find_blurred_pages(picture: Array, known: Sequence[PageFit]) -> Iterator[PageFit]:
    """Yield further pages that match a thumbnail of the first known one, the likeliest first."""
    first, area = known[0], known[0].layout.geometry.area
    cell = max(area.width, area.height) / _THUMBNAIL_LENGTH
    inner = area.inset(cell)
    to_paper = translation(inner[:2], cell)
    middle, *ends = project(first.warp.homography, area.centre + cell * np.eye(3, 2, -1))
    axes = (np.array(ends) - middle).T  # of one cell, in pixels
    pixels = abs(np.linalg.det(axes)) ** 0.5
    room = _free_centres(picture, known, pixels, round(0.3 * min(area.width, area.height) / cell))
    if not len(room):
        return
    factor = max(1, round(pixels / 2))
    small = log_brightness(shrink(picture, factor))
    details = np.pad(np.tanh((blur(small, 1.2) - blur(small, 4)) / 0.05), 1)

    def thumbnail(homography: Array, size: Array) -> Array:
        places = (project(homography, _lattice(*size)) - (factor - 1) / 2) / factor + 1
        return sample_bilinear(details, places[..., 0], places[..., 1])

    size = np.rint(np.array(inner[2:]) / cell)
    template, guesses = thumbnail(first.warp.homography @ to_paper, size), []
    for angle, scale in product(_ANGLES, _SCALES):
        cos, sin, homography = np.cos(angle), np.sin(angle), np.eye(3)
        homography[:2, :2] = axes @ [[cos, -sin], [sin, cos]] * scale
        middles = project(np.linalg.inv(homography), room)
        homography = homography @ translation(middles.min(0) - size / 2 - 2)
        scores = match_template(thumbnail(homography, np.ptp(middles, axis=0) + size + 4), template)
        for y, x in np.argwhere(scores > _SAME_LOOK):
            guesses.append(
                (scores[y, x], homography @ translation((x, y)) @ np.linalg.inv(to_paper))
            )
    taken, middle_box = list(known), np.array(area.inset(area.width / 4, area.height / 4).corners)
    for correlation, homography in sorted(guesses, key=lambda guess: -guess[0]):
        if not any(page.covers(project(homography, middle_box)).any() for page in taken):
            taken.append(PageFit(first.layout, {}, Warp(homography), None, float(correlation)))
            yield taken[-1]


def _free_centres(picture: Array, known: Sequence[PageFit], step: float, reach: int) -> Array:
    """Return the pixels `reach` steps from any edge or page, where another could be centred."""
    points = _lattice(picture.shape[1] / step, picture.shape[0] / step) * step
    is_free = ~np.any([page.covers(points) for page in known], 0)
    middles: Array = points[erode(np.pad(is_free, 1), reach)[1:-1, 1:-1]]
    return middles


def _lattice(columns: float, rows: float) -> Array:
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1)
