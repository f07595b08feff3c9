"""A page's geometry in the paper's millimetres, with the boxes whose places depend on words."""

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.cards import sum_parts
from rollwrite.bulls.sheet.geometry import FieldPlace, PageGeometry, page_geometry
from rollwrite.bulls.sheet.score import hammer_parts
from rollwrite.bulls.sheet.sums import BLANK_INSET, blanks_in
from rollwrite.bulls.spec.frame import Frame
from rollwrite.page.page_map import PageMap, moved
from rollwrite.page.parts import blank_line
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Path, bounds


def map_of(spec: BullsSpec, setup: PageSetup, frame: Frame, page: int = 0) -> PageMap:
    geometry = page_geometry(spec, frame, page)
    score = geometry.score
    places = {
        "fields": [_field_map(place) for place in geometry.fields],
        "hammers": score.hammers if score else [],
        "game_over": score.game_over.inset(BLANK_INSET) if score else None,
        "boxes": [box.inset(BLANK_INSET) for box in _sum_boxes(spec, setup, geometry)],
        "name": _writing_space(setup, geometry.head.name, "name"),
        "date": _writing_space(setup, geometry.head.date, "date"),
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
    """Those of each field, then those of the hammers, and last the total."""
    boxes = []
    for place in geometry.fields:
        if place.sum:
            boxes += blanks_in(setup, place.sum, sum_parts(spec, setup, place.field, None))
    if geometry.score:
        if spec.rules.hammers:
            boxes += blanks_in(setup, geometry.score.tally, hammer_parts(spec, setup))
        boxes.append(geometry.score.total)
    return boxes


def _writing_space(setup: PageSetup, box: Box, key: str) -> Box:
    """Above the ruled line."""
    shapes = blank_line(setup, box, setup.words(key))
    rule = next(bounds(shape) for shape in shapes if isinstance(shape, Path))
    height = min(6, rule.y - box.y)
    return Box(rule.x, rule.y - height, rule.width, height)
