"""The entry points for printing Raging Bulls: sheets, booklets, other pages, and maps of them."""

from collections.abc import Iterator, Sequence

from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.geometry import FieldPlace, PageGeometry, page_geometry
from rollwrite.bulls.sheet.panels import (
    BLANK_INSET,
    blanks_in,
    hammer_parts,
    round_and_date,
    sum_parts,
)
from rollwrite.bulls.sheet.plan import plan_sheet
from rollwrite.bulls.sheet.sheet import SheetDrawer
from rollwrite.bulls.spec.frame import Frame
from rollwrite.page.page_map import PageMap, moved
from rollwrite.page.parts import blank_line
from rollwrite.page.parts import log_page as ruled_page
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Page, Path, bounds


def pages(spec: BullsSpec, setup: PageSetup) -> Iterator[Page]:
    return drawer_for(spec, setup).pages(spec)


def drawer_for(
    spec: BullsSpec, setup: PageSetup, numbered: bool = False, round: str = ""
) -> SheetDrawer:
    """Prepare to draw this sheet, and any others with the same `design_of`."""
    _warn_of_hopeless_fields(spec, setup)
    return SheetDrawer(spec, setup, numbered, round)


def page_map(spec: BullsSpec, setup: PageSetup, round: str = "") -> PageMap:
    return map_of(spec, setup, plan_sheet(spec, setup).frame, 0, round)


def how_to_play(spec: BullsSpec, setup: PageSetup) -> Iterator[Page]:
    from rollwrite.bulls.sheet import lesson

    return lesson.how_to_play(spec, setup)


def log_page(spec: BullsSpec, setup: PageSetup) -> Page:
    words = setup.words
    headings = words("log_roll"), words("log_move")
    opening = [f"{words_in(words.language).player}:"]
    return ruled_page(setup, spec.origin.pinned, headings, opening, words("log_example"))


def _warn_of_hopeless_fields(spec: BullsSpec, setup: PageSetup) -> None:
    """Warn of fields that cannot be completed. Only a user's own spec is searched, to save time."""
    if spec.origin.path:
        from rollwrite.bulls.referee.completion import completion_warnings

        for warning in completion_warnings(spec):
            setup.warn(warning)


def booklet_maps(sheets: Sequence[BullsSpec], round: str, setup: PageSetup) -> Iterator[PageMap]:
    """Give the map of each page of a booklet's sheets."""
    plan = plan_sheet(_longest(sheets), setup, numbered=True)
    for sheet in sheets:
        yield from (
            map_of(sheet, setup, frame, page, round) for page, frame in enumerate(plan.frames)
        )


def design_of(sheet: BullsSpec) -> object:
    """Return a key that is equal for sheets that can share one layout and drawing."""
    fields = [
        (f.name, f.bull_count, f.value, f.size, f.rolls, bool(f.fixed_bulls), bool(f.ponds))
        for f in sheet.fields
    ]
    return sheet.title, sheet.layout, sheet.rules, sheet.ranks, fields


def _longest(sheets: Sequence[BullsSpec]) -> BullsSpec:
    """Return the sheet with the longest code. A layout with room for that suits them all."""
    return max(sheets, key=lambda sheet: len(sheet.origin.reference))


def map_of(
    spec: BullsSpec, setup: PageSetup, frame: Frame, page: int = 0, round: str = ""
) -> PageMap:
    """Give a page's positions in the paper's millimetres, for `--map`."""
    geometry = page_geometry(spec, frame, page)
    score, date = geometry.score, geometry.date and round_and_date(setup, geometry.date, round)[1]
    places = {
        "fields": [_field_map(place) for place in geometry.fields],
        "hammers": score.hammers if score else [],
        "game_over": score.game_over.inset(BLANK_INSET) if score else None,
        "boxes": [box.inset(BLANK_INSET) for box in _sum_boxes(spec, setup, geometry)],
        "name": _writing_space(setup, geometry.name, "name") if geometry.name else None,
        "date": _writing_space(setup, date, "date") if date else None,
        "qr": geometry.qr,
    }
    return moved(places, setup.area.x, setup.area.y, setup.zoom)


def _field_map(place: FieldPlace) -> PageMap:
    return {
        "name": place.field.name,
        "posts": {str(post): point for post, point in place.posts.items()},
        "spots": {str(spot): point for spot, point in place.spots.items()},
        "box": place.box,
    }


def _sum_boxes(spec: BullsSpec, setup: PageSetup, geometry: PageGeometry) -> list[Box]:
    """Return the boxes to fill in: each field's, then the hammers', then the total."""
    boxes = []
    for place in geometry.fields:
        if place.sum:
            boxes += blanks_in(setup, place.sum, sum_parts(spec, setup, place.field))
    if geometry.score:
        if spec.rules.hammers:
            boxes += blanks_in(setup, geometry.score.tally, hammer_parts(spec, setup))
        boxes.append(geometry.score.total)
    return boxes


def _writing_space(setup: PageSetup, box: Box, key: str) -> Box:
    """Return the space above the ruled line for a name or a date."""
    shapes = blank_line(setup, box, setup.words(key))
    rule = next(bounds(shape) for shape in shapes if isinstance(shape, Path))
    height = min(6, rule.y - box.y)
    return Box(rule.x, rule.y - height, rule.width, height)
