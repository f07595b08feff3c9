"""Read the finished sheets in a picture. This is the entry point of the package."""

from collections.abc import Sequence

from rollwrite.bulls.photo import deciding, tuning
from rollwrite.bulls.photo.finding import SheetSearch
from rollwrite.bulls.photo.other_pages import why_no_sheet
from rollwrite.bulls.photo.overlay import page_image
from rollwrite.bulls.photo.page_marks import Doubts, PageMarks
from rollwrite.bulls.photo.seeing import see_boxes, see_field
from rollwrite.bulls.photo.sheets import IdentifiedPage, sheets_of
from rollwrite.bulls.photo.vision.filters import Array, colour_planes
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.language import Message
from rollwrite.result import Doubt, Refusal


def pages_in(
    pixels: Array, spec: BullsSpec | None, with_images: bool
) -> Sequence[PageMarks | Refusal]:
    """Read every sheet in a picture, or say why not. Without a spec, each must identify itself."""
    height, width = pixels.shape[:2]
    if (
        max(height, width) < tuning.SHORTEST_PICTURE
        or 3 * min(height, width) < tuning.SHORTEST_PICTURE
    ):
        return [Refusal(Message("bulls-pictures.few_pixels", width=width, height=height))]
    planes = colour_planes(pixels)
    # In the brightest of the colours only what is black is dark, so most pens hide no print.
    sheets = sheets_of(findings := SheetSearch(planes.max(0), spec).run())
    is_named = findings.codes.seen or any(isinstance(sheet, IdentifiedPage) for sheet in sheets)
    if not is_named and (reason := why_no_sheet(planes, findings.codes, findings.fields)):
        return [Refusal(reason, is_no_sheet=True)]
    return [
        found if isinstance(found, Refusal) else _read_page(planes, found, with_images)
        for found in sheets
    ]


def _read_page(planes: Array, found: IdentifiedPage, with_image: bool) -> PageMarks | Refusal:
    """Read the fences, bulls and hammers of a page that has been located."""
    page_fit, layout = found.page_fit, found.page_fit.layout
    player, round = (found.label.player, found.label.round) if found.label else (None, None)
    fields, doubts, broken = {}, Doubts(), 0.0
    for place in layout.geometry.fields:
        drawn_bulls = 0 if place.field.fixed_bulls else place.field.bull_count
        seen = see_field(planes, page_fit.fits[place.index], drawn_bulls)
        if reason := deciding.what_hides(place, seen):
            return Refusal(reason, player=player, round=round)
        fields[place.index], unsure = deciding.decide_field(place, seen)
        doubts += unsure
        broken += seen.broken
    if broken >= tuning.MANY_BROKEN:
        doubts.append(Doubt(None, "", Message("bulls-pictures.lines_lost")))
    if layout.page == 0 and not any(marks.fences for marks in fields.values()):
        doubts.append(Doubt(None, "", Message("bulls-pictures.nothing_drawn")))
    left, game_over, notes = layout.spec.rules.hammers, False, [*found.notes]
    if row := page_fit.hammer_row:
        chances = see_boxes(planes, row)
        if reason := deciding.hides_hammers(chances):
            return Refusal(reason, player=player, round=round)
        left, game_over, unsure = deciding.decide_hammers(row.place, chances)
        doubts += unsure
    elif left and not layout.frame.score:
        notes.append(Message("bulls-pictures.no_hammers"))
    return PageMarks(
        layout.spec,
        player,
        round,
        layout.page,
        layout.pages,
        fields,
        left,
        game_over,
        doubts,
        notes,
        page_image(planes, page_fit) if with_image else None,
    )
