"""Finding every sheet in a picture, and learning which sheet each one is."""

from collections.abc import Iterable
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np

from rollwrite.engine.pictures import DecodeQR, Refusal
from rollwrite.games.bulls.notation.label import Label
from rollwrite.games.bulls.photo.codes import SAME_CODE, Codes
from rollwrite.games.bulls.photo.identity import differing_field, says_standard
from rollwrite.games.bulls.photo.layouts import Layout, usual_layouts
from rollwrite.games.bulls.photo.lookalikes import lookalikes
from rollwrite.games.bulls.photo.outlines import SIZES, Outline, find_outlines
from rollwrite.games.bulls.photo.placing import Placed, field_by_code, neighbours, placings
from rollwrite.games.bulls.photo.posts import FieldFit, fit_outline, search_round
from rollwrite.games.bulls.photo.prints import standard_spec
from rollwrite.games.bulls.rules.model import BullsSpec
from rollwrite.games.bulls.sheet.geometry import Meadow
from rollwrite.language import Message, Quoted, Sentences, Text
from rollwrite.vision.filters import Array, is_blurred
from rollwrite.vision.warp import fit_perspective, project

_SURE_FIELD = 0.7  # the likeness of its numbers, from which a field is surely one
_LIKELY_LAYOUTS = 5
_MOST_HINTS = 6
_LEAST_HINT = 1.7  # the worth of an outline: a pattern's is mostly less
_MOST_IN_VAIN = 3
_NAMED = 0.65  # the likeness of the names of fields, from which they are a part of a sheet


class Found(NamedTuple):
    placed: Placed
    label: Label | None
    note: Text | None = None


class Search:
    def __init__(self, picture: Array, given: BullsSpec | None, decode_qr: DecodeQR | None) -> None:
        self._picture, self._given, self._codes = picture, given, Codes(picture, decode_qr)
        self._found: list[Found] = []
        self._refused: list[tuple[Placed, Refusal]] = []
        self._strays: list[FieldFit] = []  # fields of no known sheet
        self._anchors: list[FieldFit] = []  # every field that was found by its outline
        self._outlines: list[Outline] = []
        self._seen_page = False
        self._fits_no_layout = False  # trying them all takes seconds, so once is enough

    def run(self) -> list[Found | Refusal]:
        """From the top of the page, as it would be held."""
        for size in SIZES:
            for outline in find_outlines(self._picture, size, self._is_known, self._patience):
                self._outlines.append(outline)
                if anchor := self._fitted(outline):
                    self._explain_with_neighbours(anchor)
                if self._is_in_vain:
                    break
            if self._is_in_vain or self._is_done(size):
                break
        if len(self._found) < max(1, self._codes.count):
            self._start_from_codes()
            self._start_from_hints()
        sheets: list[tuple[Placed, Found | Refusal]] = [(f.placed, f) for f in self._found]
        sheets += [
            (placed, refusal)
            for placed, refusal in self._refused
            if not any(self._is_read(fit.posts.mean(0)) for fit in placed.fits.values())
        ]
        unclear = Refusal(Message("bulls-pictures.sheet_unclear"), wants_detail=True)
        refusal = self._unknown() if self._lacks_a_sheet(len(sheets)) else unclear
        if self._pages():
            for placed in lookalikes(self._picture, [*self._pages(), *(p for p, _ in sheets)]):
                self._refused.append((placed, refusal))
                sheets.append((placed, refusal))
        results = [result for _, result in _in_order(sheets)]
        return [*results, refusal] if self._lacks_a_sheet(len(sheets)) else results

    def _lacks_a_sheet(self, placed: int) -> bool:
        strays = (fit for fit in self._strays if not self._is_on_a_sheet(fit.posts.mean(0)))
        return placed < max(1, self._codes.count) or any(strays)

    def _start_from_codes(self) -> None:
        for text, label in list(self._codes.labels.items()):
            if not (spec := self._spec_of(label)):
                continue
            layout = Layout.of(spec, label.frame, label.page)
            for code in self._codes.places_of(text):
                anchor = field_by_code(self._picture, layout, code)
                if anchor and not self._is_read(anchor.posts.mean(0)):
                    self._anchors.append(anchor)
                    self._by_label()

    def _start_from_hints(self) -> None:
        """Rings and bold fences can give an outline a row too many or too few, or shift it."""
        labelled = [*filter(None, map(self._spec_of, self._codes.labels.values()))]
        if self._fits_no_layout and not labelled:
            return
        specs = labelled or [self._given or standard_spec()]
        pages = (next(iter(usual_layouts(spec)), None) for spec in specs)
        grids = dict.fromkeys(f.meadow.grid for page in pages if page for f in page.geometry.fields)
        hints = [outline for outline in self._outlines if labelled or outline.worth > _LEAST_HINT]
        hints.sort(key=lambda outline: -outline.worth)
        del hints[_MOST_HINTS if labelled else _MOST_HINTS // 2 :]
        known = len(self._anchors)
        for outline, grid in product(hints, islice(grids, 2)):
            if len(self._pages()) >= max(1, self._codes.count):
                return
            if not labelled and len(self._anchors) >= known + _MOST_IN_VAIN - 1:
                return
            anchor = search_round(self._picture, outline, grid)
            if anchor and not any(page.holds(anchor.posts.mean(0)) for page in self._pages()):
                self._explain_with_neighbours(anchor, bool(labelled) or len(self._anchors) == known)

    def _fitted(self, outline: Outline) -> FieldFit | None:
        """Missing posts break the rows, so a field that lacks some may be larger than it seems."""
        specs = filter(
            None, (self._given, *(label.spec() for label in self._codes.labels.values()))
        )
        sizes = {f.size for spec in specs for f in spec.fields if f.missing_posts}
        sides = {size[::order] for size in sizes for order in (1, -1)}
        sides.add((outline.rows, outline.columns))
        outlines = [outline._replace(rows=rows, columns=columns) for rows, columns in sorted(sides)]
        fits = (fit_outline(self._picture, each) for each in outlines)
        return max(filter(None, fits), key=lambda fit: fit.likeness, default=None)

    @property
    def _is_in_vain(self) -> bool:
        """Whether fields keep turning up that are on no sheet, as on the page on how to play."""
        return len(self._anchors) >= _MOST_IN_VAIN and not (self._codes.labels or self._pages())

    def _patience(self) -> int:
        return 3 if self._pages() else 9

    def _pages(self) -> list[Placed]:
        """Those whose place is sure, though they may have been refused."""
        refused = (placed for placed, _ in self._refused if placed.is_cut or not placed.fault)
        return [*(found.placed for found in self._found), *refused]

    def _is_done(self, size: float) -> bool:
        """One sheet that fills much of the picture leaves no room for another."""
        pages = self._pages()
        share = sum(map(_pixels_of, pages)) / self._picture.size
        return bool(pages or self._strays) and (
            size in SIZES[3:] or (share > 0.3 and len(pages) >= self._codes.count)
        )

    def _is_read(self, pixel: Array) -> bool:
        return any(found.placed.holds(pixel) for found in self._found)

    def _is_on_a_sheet(self, pixel: Array) -> bool:
        return self._is_read(pixel) or any(placed.holds(pixel) for placed, _ in self._refused)

    def _is_known(self, pixels: Array) -> Array:
        known = np.zeros(len(pixels), bool)
        for placed in self._pages():
            known |= placed.holds(pixels) if not placed.fault else False
        for fit in (*self._strays, *(f for p, _ in self._refused for f in p.fits.values())):
            meadow = Meadow(fit.grid, fit.step)
            known |= fit.warp.covers((0, 0, meadow.width, meadow.height), pixels)
        return known

    def _explain_with_neighbours(self, anchor: FieldFit, insists: bool = False) -> None:
        """Sheets that were printed two or four to a page lie where the first one foretells."""
        known = len(self._pages())
        self._explain(anchor, insists)
        while known < len(self._pages()):
            for other in neighbours(self._picture, self._pages()[known]):
                if not self._is_known(other.posts.mean(0)[None])[0]:
                    self._explain(other)
            known += 1

    def _explain(self, anchor: FieldFit, insists: bool = False) -> None:
        """Find the sheet that this field is on, by the cheapest means first.

        The slow means are kept for a clear field, unless it `insists`.
        """
        self._anchors.append(anchor)
        if self._by_label():
            return
        spec = self._given or standard_spec()
        layouts = usual_layouts(spec)
        is_sure = anchor.likeness > _SURE_FIELD
        best = self._best(islice(layouts, _LIKELY_LAYOUTS))
        if (is_sure or insists) and (not best or best.fault):
            if self._codes.read_round(anchor) and self._by_label():
                return
            fits_spec = any(field.size == anchor.grid.size for field in spec.fields)
            if fits_spec and not self._fits_no_layout:
                best = self._best(layouts)
                self._fits_no_layout = is_sure and not (best and best.likeness > _NAMED)
            if best and best.likeness > _NAMED and not (best.is_whole or best.is_cut):
                best = self._best([best.layout], searches=True)
        if best and best.fault and best.likeness <= _NAMED:
            best = None  # such as the small fields of the page on how to play
        if best and not best.fault:
            code = self._codes.find_on(best)
            if not (code and self._codes.read(code) and self._by_label()):
                self._accept_unlabelled(best, code is not None)
        elif (
            best and len(best.fits) > (not best.is_cut) and (self._given or not self._codes.unread)
        ):
            assert best.fault
            other = None if self._given else Message("bulls-pictures.if_other_sheet")
            self._refuse(best, Sentences(best.fault, other))
        elif is_sure:
            self._strays.append(anchor)

    def _by_label(self) -> bool:
        tried: list[tuple[Layout, Placed | None]] = []
        matches = []
        for text, label in self._codes.labels.items():
            spec = self._spec_of(label)
            if not spec:
                continue
            layout = Layout.of(spec, label.frame, label.page)
            same = [p for other, p in tried if other[:3] == layout[:3]]
            placed = same[0] if same else self._best([layout])
            if not same and placed and not placed.is_whole:
                placed = self._best([layout], searches=True)
            tried.append((layout, placed))
            if placed and (likeness := self._codes.likeness(placed, text)) > SAME_CODE:
                matches.append((likeness, text, placed))
        if not matches:
            return False
        _, text, placed = max(matches, key=lambda match: match[0])
        label = self._codes.labels[text]
        if self._given and not label.matches(self._given):
            self._refuse(placed, self._mismatch(label))
        elif placed.fault:
            self._refuse(placed, placed.fault)
        else:
            self._found.append(Found(placed, label))
        return True

    def _best(self, layouts: Iterable[Layout], searches: bool = False) -> Placed | None:
        best = None
        for placed in chain.from_iterable(
            placings(self._picture, self._anchors, each, searches) for each in layouts
        ):
            if not best or placed.worth > best.worth:
                best = placed
            if best.likeness > (0.6 if not best.fault else 0.85 if best.is_whole else 1) and (
                searches or best.is_cut or not best.fault
            ):
                break
        return best

    def _spec_of(self, label: Label) -> BullsSpec | None:
        return (self._given and label.as_printed(self._given)) or label.spec()

    def _mismatch(self, label: Label) -> Text:
        assert self._given
        key = "bulls-pictures.other_sheet" if label.reference else "bulls-pictures.other_spec"
        return Message(key, spec=Quoted(self._given.origin.reference))

    def _accept_unlabelled(self, placed: Placed, has_code: bool) -> None:
        self._seen_page = True
        unused = [label for label in self._codes.labels.values() if not self._spec_of(label)]
        if has_code and (unused or self._codes.faults):
            self._refuse(placed, self._unknown())
        elif not self._given:
            if says_standard(self._picture, placed):
                note = "bulls-pictures.standard_unread" if has_code else "bulls-pictures.standard"
                self._found.append(Found(placed, None, Message(note)))
            else:
                self._refuse(placed, self._unknown())
        elif field := differing_field(self._picture, placed):
            spec = Quoted(self._given.origin.reference)
            self._refuse(placed, Message("bulls-pictures.field_differs", field=field, spec=spec))
        else:
            self._found.append(Found(placed, None))

    def _refuse(self, placed: Placed, reason: Text | Refusal) -> None:
        rivals = [pair for pair in self._refused if pair[0].holds(_middle(placed))]
        if all(other.worth < placed.worth for other, _ in rivals):
            self._refused = [pair for pair in self._refused if not any(pair is r for r in rivals)]
            self._refused.append(
                (placed, reason if isinstance(reason, Refusal) else Refusal(reason))
            )

    def _why_unknown(self) -> Text:
        unmatched = [label for label in self._codes.labels.values() if not self._spec_of(label)]
        if self._codes.faults:
            return self._codes.faults[0]
        if unmatched:
            return (
                self._mismatch(unmatched[0])
                if self._given
                else Message("bulls-pictures.needs_spec")
            )
        if not (self._strays or self._refused or self._seen_page) and is_blurred(self._picture):
            return Message("bulls-pictures.blurred")
        if max(self._codes.count, len(self._codes.labels)) > len(self._found):
            return Message("bulls-pictures.no_fields")
        if not (self._strays or self._refused or self._seen_page):
            return Message("bulls-pictures.no_sheet")
        if self._given:
            return Message(
                "bulls-pictures.not_this_spec", spec=Quoted(self._given.origin.reference)
            )
        return Message(
            "bulls-pictures.code_unread" if self._codes.unread else "bulls-pictures.which_sheet"
        )

    def _unknown(self) -> Refusal:
        """For a sheet that could not be named."""
        wants_detail = bool(self._codes.unread or self._strays)
        return Refusal(self._why_unknown(), wants_detail)


def _middle(placed: Placed) -> Array:
    return placed.warp(np.array(placed.layout.frame.fields.centre))


def _pixels_of(placed: Placed) -> float:
    x, y = placed.warp(np.array(placed.layout.geometry.area.corners)).T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def _in_order(
    sheets: list[tuple[Placed, Found | Refusal]],
) -> list[tuple[Placed, Found | Refusal]]:
    if len(sheets) < 2:
        return sheets
    first = sheets[0][0]
    area = first.layout.geometry.area
    back = fit_perspective(first.warp(np.array(area.corners)), np.array(area.corners), 1e3)

    def place(pair: tuple[Placed, Found | Refusal]) -> tuple[int, float]:
        x, y = project(back, _middle(pair[0])) - project(back, _middle(first))
        return round(y / area.height), x

    return sorted(sheets, key=place)
