"""Drawing the score sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from rollwrite.bulls.rules.geometry import grid_of
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.field_view import FieldView
from rollwrite.bulls.sheet.geometry import QUIET, Header, PageGeometry, page_geometry
from rollwrite.bulls.sheet.panels import (
    Cards,
    RankTable,
    draw_example,
    draw_reminder,
    draw_round,
    draw_score,
    round_and_date,
)
from rollwrite.bulls.sheet.plan import Plan, plan_sheet
from rollwrite.bulls.sheet.qr_code import qr_code, title_beside, title_fits
from rollwrite.bulls.spec.frame import Frame
from rollwrite.page.parts import Foot, blank_line, title
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Page, Shape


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
        self._views = {
            size: FieldView(setup, spec.layout, grid_of(size, spec.rules.post_gap), plan.step)
            for size in {field.size for field in spec.fields}
        }
        self._pages = [self._shared_page(plan, page) for page in range(len(plan.frames))]

    def pages(
        self, spec: BullsSpec, player: str = "", label: str = "", first_page: int = 1
    ) -> Iterator[Page]:
        """Draw one sheet. `label` is its number in a booklet, as text."""
        setup = self._setup
        for index, (common, frame, geometry, foot, no_name) in enumerate(self._pages):
            shapes: list[Shape] = [Group(common, shared=True)]
            shapes += [Group(self._field(spec, p.index), *p.box[:2]) for p in geometry.fields]
            shapes += self._name(geometry.head, player) if player else [Group(no_name, shared=True)]
            shapes += foot.game_line(spec.origin.pinned)
            if label or len(self._pages) > 1:
                page = setup.words("page", n=first_page + index)
                shapes += foot.number(f"{label} · {page}" if label else page)
            if frame.qr:
                shapes.append(qr_code(spec, setup, frame, index, player, self._round))
            yield setup.canvas_page(shapes, "" if index else player or label)

    def _shared_page(self, plan: Plan, page: int) -> _SharedPage:
        spec, setup = self._spec, self._setup
        frame, panels, foot = plan.frames[page], plan.panels[page], plan.foot
        geometry, qr = page_geometry(spec, frame, page), frame.qr
        if qr and qr.bottom > foot.above.bottom + 1:
            foot = foot.shortened(qr.width + QUIET)
        shapes: list[Shape] = []
        in_head = qr
        if geometry.score:
            shapes += draw_score(spec, setup, geometry.score)
        if "ranks" in panels:
            shapes += RankTable(spec, setup).draw(panels["ranks"])
        if "rules" in panels:
            words, example = draw_reminder(spec, setup, panels["rules"], qr)
            if not example:
                example = in_head = self._example_in(geometry.head)
            shapes += [*words, *(draw_example(spec, setup, example) if example else ())]
        cards = Cards(spec, setup, frame)
        for place in geometry.fields:
            shapes += cards.draw(place)
        shapes = [*self._head(geometry.head, in_head), *foot.credit(), *shapes]
        return _SharedPage(shapes, frame, geometry, foot, self._name(geometry.head, ""))

    def _field(self, spec: BullsSpec, index: int) -> list[Shape]:
        field = spec.fields[index]
        return self._views[field.size].draw(field, field.fixed_bulls)

    def _example_in(self, head: Header) -> Box | None:
        """Find room for the example beside the title, for when the QR code has taken its place."""
        box, rest = head.title.split_right(27.5)
        has_room = rest.width >= 55 and title_fits(self._setup, self._spec.title, head, box)
        return box if has_room else None

    def _head(self, head: Header, other: Box | None) -> list[Shape]:
        setup = self._setup
        mascot = art.bull(setup.accent, setup.ink, setup.ink_saver, snorting=True)
        tag, date_line = round_and_date(setup, head, self._round)
        return [
            art.place(mascot, *head.logo.centre, head.logo.width * 0.94),
            *title(setup, title_beside(head, other), self._spec.title),
            *blank_line(setup, date_line, setup.words("date")),
            *(draw_round(setup, tag, self._round) if self._round else ()),
        ]

    def _name(self, head: Header, player: str) -> list[Shape]:
        return blank_line(self._setup, head.name, self._setup.words("name"), player)
