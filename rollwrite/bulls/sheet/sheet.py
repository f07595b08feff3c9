"""Drawing the score sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.field_view import FieldView
from rollwrite.bulls.sheet.geometry import (
    QUIET,
    FieldPlace,
    Header,
    PageGeometry,
    header_of,
    page_geometry,
)
from rollwrite.bulls.sheet.panels import (
    EXAMPLE,
    Cards,
    RankTable,
    draw_example,
    draw_reminder,
    draw_round,
    draw_score,
    draw_title,
    round_and_date,
    rule_paragraphs,
    title_height,
)
from rollwrite.bulls.sheet.plan import Plan, plan_sheet
from rollwrite.bulls.sheet.qr_code import qr_code, title_beside, title_fits
from rollwrite.bulls.spec.frame import Frame
from rollwrite.page.blocks import background, lettered, own_blocks, paragraphs_in
from rollwrite.page.parts import Foot, blank_line
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Page, Shape, bounding_box, bounds, flatten

_LARGEST_LEGEND = 1.8  # times its least size


class _SharedPage(NamedTuple):
    shapes: list[Shape]
    frame: Frame
    geometry: PageGeometry
    foot: Foot
    no_name: list[Shape]


class SheetDrawer:
    """Draws sheets that differ only in their bulls, ponds, posts, codes and players.

    What they have in common is drawn once, and stored once in a PDF.
    """

    def __init__(
        self, spec: BullsSpec, setup: PageSetup, numbered: bool = False, round: str = ""
    ) -> None:
        self._spec = spec
        self._setup = setup
        self._round = round
        plan = plan_sheet(spec, setup, numbered)
        self._pages = [self._shared_page(plan, page) for page in range(len(plan.frames))]
        meadows = {(p.meadow.grid, p.step) for page in self._pages for p in page.geometry.fields}
        self._views = {meadow: FieldView(setup, spec, *meadow) for meadow in meadows}

    def pages(
        self, spec: BullsSpec, player: str = "", label: str = "", first_page: int = 1
    ) -> Iterator[Page]:
        """Draw one sheet. `label` is its number in a booklet, as text."""
        setup = self._setup
        for index, (common, frame, geometry, foot, no_name) in enumerate(self._pages):
            shapes: list[Shape] = [Group(common, shared=True)]
            shapes += [Group(self._field(spec, p), *p.box[:2]) for p in geometry.fields]
            shapes += self._name(geometry, player) if player else [Group(no_name, shared=True)]
            shapes += foot.game_line(spec.origin.pinned)
            numbers = [] if geometry.name else [player, self._round]
            if label or len(self._pages) > 1:
                numbers += [label, setup.words("page", n=first_page + index)]
            if any(numbers):
                shapes += foot.number(" · ".join(filter(None, numbers)))
            if frame.qr:
                shapes.append(qr_code(spec, setup, frame, index, player, self._round))
            yield setup.canvas_page(shapes, "" if index else player or label)

    def _shared_page(self, plan: Plan, page: int) -> _SharedPage:
        spec, setup = self._spec, self._setup
        frame, panels, foot = plan.frames[page], plan.panels[page], plan.foot
        geometry, qr = page_geometry(spec, frame, page), frame.qr
        if qr and qr.bottom > foot.above.bottom + 1:
            foot = foot.shortened(qr.width + QUIET)
        shapes = self._areas(panels) if frame.free else self._head_and_rules(geometry, panels)
        if geometry.date:
            tag, date_line = round_and_date(setup, geometry.date, self._round)
            shapes += blank_line(setup, date_line, setup.words("date"))
            shapes += draw_round(setup, tag, self._round) if self._round else ()
        if geometry.score:
            shapes += draw_score(spec, setup, geometry.score)
        if box := panels.get("ranks"):
            ranks = RankTable(spec, setup)
            shapes += ranks.draw(box.centred(box.width, ranks.height(box.width)))
        if "notes" in panels and spec.layout.notes:
            shapes += paragraphs_in(setup, spec.layout.notes, panels["notes"])
        cards = Cards(spec, setup, frame)
        for place in geometry.fields:
            shapes += cards.draw(place)
        under = background(spec, setup, self._kept_clear(geometry, panels, foot, shapes))
        shapes = [*under, *shapes, *foot.credit()]
        return _SharedPage(shapes, frame, geometry, foot, self._name(geometry, ""))

    def _field(self, spec: BullsSpec, place: FieldPlace) -> list[Shape]:
        field = spec.fields[place.index]
        return self._views[place.meadow.grid, place.step].draw(field, field.fixed_bulls)

    def _areas(self, boxes: dict[str, Box]) -> list[Shape]:
        """Draw the title, the rules, the legend and the spec's own blocks, each in its area."""
        spec, setup = self._spec, self._setup
        shapes = own_blocks(spec, setup, boxes)
        if box := boxes.get("title"):
            height = min(
                box.height, max(title_height(spec, setup, box.width), min(box.width / 5, 22))
            )
            shapes += draw_title(spec, setup, box.centred(box.width, height))
        if box := boxes.get("rules"):
            shapes += paragraphs_in(setup, rule_paragraphs(spec, setup), box)
        if box := boxes.get("legend"):
            zoom = min(box.width / EXAMPLE.width, box.height / EXAMPLE.height, _LARGEST_LEGEND)
            corner = box.centred(EXAMPLE.width * zoom, EXAMPLE.height * zoom)[:2]
            shapes.append(Group(draw_example(spec, setup, EXAMPLE), *corner, zoom))
        return shapes

    def _head_and_rules(self, geometry: PageGeometry, panels: dict[str, Box]) -> list[Shape]:
        """Draw the title and the rules of a sheet without areas. They make way for the QR code."""
        spec, setup, head = self._spec, self._setup, header_of(geometry.area)
        shapes: list[Shape] = []
        in_head = geometry.qr
        if "rules" in panels:
            words, example = draw_reminder(spec, setup, panels["rules"], geometry.qr)
            if not example:
                example = in_head = self._example_in(head)
            shapes += [*words, *(draw_example(spec, setup, example) if example else ())]
        box = head.box._replace(width=title_beside(head, in_head).right - head.box.x)
        return [*draw_title(spec, setup, box), *shapes]

    def _example_in(self, head: Header) -> Box | None:
        """Find room for the example beside the title, for when the QR code has taken its place."""
        box, rest = head.title.split_right(27.5)
        has_room = rest.width >= 55 and title_fits(self._setup, self._spec.title, head, box)
        return box if has_room else None

    def _kept_clear(
        self, geometry: PageGeometry, panels: dict[str, Box], foot: Foot, shapes: list[Shape]
    ) -> Iterator[Box]:
        """Yield the boxes to keep the background from. A sparse block gives up its spare room."""
        layout = self._spec.layout
        yield geometry.area.split_top(foot.above.bottom, 1.2)[1]
        if qr := geometry.qr:
            yield bounding_box([*qr.inset(-QUIET + 1).corners, *panels.get("qr", qr).corners])
        others = {"qr", *layout.blocks, *([] if layout.notes else ["notes"])}
        boxes = [box for name, box in panels.items() if name not in others]
        drawn = [bounds(shape) for shape, _ in flatten(shapes)]
        drawn += [geometry.name] if geometry.name else []
        for box in (*boxes, *lettered(self._spec, panels)):
            corners = [
                corner for part in drawn if box.inset(0.01).meets(part) for corner in part.corners
            ]
            used = bounding_box(corners or box.corners)
            top, bottom = max(box.y, used.y - 1.5), min(box.bottom, used.bottom + 1.5)
            is_sparse = bottom - top < 0.65 * box.height and not any(
                box.meets(p.box) for p in geometry.fields
            )
            yield box._replace(y=top, height=bottom - top) if is_sparse else box
        if not layout.areas:
            yield header_of(geometry.area).box
            for place in geometry.fields:
                parts = filter(None, (place.box, place.heading, place.side, place.sum))
                yield bounding_box(corner for part in parts for corner in part.corners)

    def _name(self, geometry: PageGeometry, player: str) -> list[Shape]:
        setup, box = self._setup, geometry.name
        return blank_line(setup, box, setup.words("name"), player) if box else []
