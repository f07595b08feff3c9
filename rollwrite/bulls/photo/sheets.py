"""From what the search has found to a result for each sheet: its name and notes, or a refusal."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import advice, tuning
from rollwrite.bulls.photo.finding import Findings
from rollwrite.bulls.photo.naming import differing_field, has_game_line
from rollwrite.bulls.photo.neighbours import find_blurred_pages, is_edge_repeated, lies_under
from rollwrite.bulls.photo.placing import PageFit, page_round
from rollwrite.bulls.photo.posts import FieldFit
from rollwrite.bulls.photo.vision.warp import project
from rollwrite.bulls.spec.label import Label
from rollwrite.language import Message, Quoted, Sentences, Text
from rollwrite.result import Refusal


class IdentifiedPage(NamedTuple):
    """A page that is located and identified, with the label from its QR code if that was read."""

    page_fit: PageFit
    label: Label | None
    notes: Sequence[Text] = ()


def sheets_of(found: Findings) -> list[IdentifiedPage | Refusal]:
    """Return each sheet, or why it is refused, in reading order. There is at least one."""
    pages = found.pages
    tops = [page for page in pages if not any(_is_under(found, page, top) for top in pages)]
    sheets = []
    taken = [(page, page.layout.geometry.area) for page in pages]
    for page in tops:
        sheet = _identified(found, page)
        if notes := _peeking_notes(found, page):
            taken.append((page, page.layout.geometry.area.inset(-tuning.EDGE_REACH)))
        if isinstance(sheet, IdentifiedPage):
            sheet = sheet._replace(notes=[*sheet.notes, *notes])
        sheets.append((page, sheet))
    if tops and not any(map(advice.is_too_small, tops[0].fits.values())):
        for page in find_blurred_pages(found.picture, [*tops, *pages]):
            sheets.append((page, advice.ONE_UNCLEAR))
            taken.append((page, page.layout.geometry.area))
    lost = [
        advice.with_owner(
            code.refusal or advice.no_fields(found.picture, code, found.strays), code.label
        )
        for code in found.codes.seen
        if not code.is_on(pages) and not any(map(code.lies_under, pages))
        if not any(page.covers(code.corners.mean(0)) for page, _ in sheets)
    ]
    strays = [
        fit
        for fit in found.strays
        if not any(page.warp.covers(box, fit.posts.mean(0)) for page, box in taken)
        if not any(_is_from_under(found, fit, top) for top in tops)
    ]
    if strays and not lost:
        lost = [advice.unnamed(strays, found.given, bool(found.codes.unread))]
    sheets.sort(key=lambda pair: _reading_order(pair[0], tops[0]))
    return [*(sheet for _, sheet in sheets), *lost] or [
        advice.no_sheet(found.picture, found.fields)
    ]


def _reading_order(page: PageFit, first: PageFit) -> tuple[int, float]:
    inverse = np.linalg.inv(first.warp.homography)
    x, y = project(inverse, page.middle) - project(inverse, first.middle)
    return round(y / first.layout.frame.height), x


def _is_under(found: Findings, page: PageFit, top: PageFit) -> bool:
    if top.rank[:2] <= page.rank[:2]:
        return False
    is_guess = bool(page.fault and not found.codes.of(page))  # so its layout may be wrong
    return lies_under(page.layout.frame, page.warp, top) or (
        is_guess and all(_is_from_under(found, fit, top) for fit in page.fits.values())
    )


def _is_from_under(found: Findings, fit: FieldFit, top: PageFit) -> bool:
    """Tell whether a field is that of a sheet like the top one, which lies partly under it."""
    warp = page_round(found.picture, top.layout, fit)
    return bool(warp and lies_under(top.layout.frame, warp, top))


def _peeking_notes(found: Findings, top: PageFit) -> list[Text]:
    """Say what lies under a page, as a code, some fields or the print along an edge show."""
    others, own = [page for page in found.pages if page is not top], found.codes.of(top)
    under = [found.codes.of(page) for page in others if _is_under(found, page, top)]
    under += [c for c in found.codes.seen if not c.is_on(found.pages) and c.lies_under(top)]
    players = {code.label.player for code in under if code and code.label}
    if names := sorted(filter(None, players - {own.label.player if own and own.label else None})):
        return [Message("bulls-pictures.named_sheet_under", player=name) for name in names]
    paper = top.layout.geometry.area.inset(-tuning.PAPER_MARGIN)
    is_over_field = any(
        top.warp.covers(paper, fit.corners).any() or _is_from_under(found, fit, top)
        for fit in found.strays
    )
    if under or is_over_field or is_edge_repeated(found.picture, top, others):
        return [Message("bulls-pictures.sheet_under")]
    return []


def _identified(found: Findings, page: PageFit) -> IdentifiedPage | Refusal:
    """Name a page by its code, or else by the given spec, or else by its foot."""
    fault = advice.page_fault(page)
    if code := found.codes.of(page):
        refusal = code.refusal or fault
        return (
            advice.with_owner(refusal, code.label) if refusal else IdentifiedPage(page, code.label)
        )
    if found.given:
        if not fault and (field := differing_field(found.picture, page)):
            spec = Quoted(found.given.origin.reference)
            reason = Message("bulls-pictures.field_differs", field=field, spec=spec)
            return Refusal(reason, wants_sheet=True)
        return fault or IdentifiedPage(page, None)
    if has_game_line(found.picture, page):
        has_code = any(code.is_on([page]) for code in found.codes.unread)
        note = "bulls-pictures.standard_unread" if has_code else "bulls-pictures.standard"
        return fault or IdentifiedPage(page, None, [Message(note)])
    if fault and page.is_cut:
        both = Sentences(fault.reason, Message("bulls-pictures.if_other_sheet"))
        return Refusal(both, wants_sheet=True)
    return advice.unnamed(list(page.fits.values()), None, bool(found.codes.unread))
