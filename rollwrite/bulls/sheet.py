"""The score sheet, blank or as played."""

from collections.abc import Iterator

from rollwrite.bulls.drawing import art
from rollwrite.bulls.drawing.field_view import FieldView
from rollwrite.bulls.drawing.panels import Panels
from rollwrite.bulls.drawing.plan import plan_sheet
from rollwrite.bulls.drawing.played import draw_played
from rollwrite.bulls.geometry import grid_of
from rollwrite.bulls.model import BullsSpec
from rollwrite.bulls.report import BullsReport
from rollwrite.page import furniture
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Group, Page, Shape


class Design:
    """All that sheets share when only their bulls, ponds, posts and codes differ.

    It is drawn once, and stored once in a booklet.
    """

    def __init__(
        self,
        spec: BullsSpec,
        press: Press,
        report: BullsReport | None = None,
        numbered: bool = False,
    ) -> None:
        self._press = press
        self._report = report
        stage = press.stage
        head, rest = stage.split_top(18.5 if stage.height > 230 else 13.5, 1.2)
        self._foot = furniture.Foot(press, rest, spec.origin.reference, numbered)
        panels = Panels(spec, press, report)
        plan = plan_sheet(spec, press, panels, self._foot.above)
        if len(plan.panels) > 1 and not numbered:
            self._foot = furniture.Foot(press, rest, spec.origin.reference, numbered=True)
            plan = plan_sheet(spec, press, panels, self._foot.above)
        self._views = {
            size: FieldView(press, spec.layout, grid_of(size, spec.rules.post_gap), plan.cards.step)
            for size in {field.size for field in spec.fields}
        }
        self._plays = {play.field.name: play for play in report.play.fields} if report else {}
        common = [*self._head(spec, head), *self._foot.credit()]
        self._pages: list[tuple[list[Shape], list[tuple[int, Box]]]] = []
        for page, boxes in enumerate(plan.panels):
            shapes = [*common, *(shape for name, box in boxes for shape in panels.draw(name, box))]
            indexes = range(page * len(plan.cells), len(spec.fields))
            places = []
            for index, cell in zip(indexes, plan.cells, strict=False):
                field = spec.fields[index]
                card, place = plan.cards.draw(
                    field, self._views[field.size], cell, self._plays.get(field.name)
                )
                shapes += card
                places.append((index, place))
            self._pages.append((shapes, places))

    def pages(self, spec: BullsSpec, label: str = "", first_page: int = 1) -> Iterator[Page]:
        press = self._press
        for number, (common, places) in enumerate(self._pages, first_page):
            shapes: list[Shape] = [Group(common, shared=True)]
            shapes += [Group(self._field(spec, index), box.x, box.y) for index, box in places]
            shapes += self._foot.game_line(spec.origin.reference)
            if label or len(self._pages) > 1:
                page = press.words("page", n=number)
                shapes += self._foot.number(f"{label} · {page}" if label else page)
            yield press.staged(shapes, label if number == first_page else "")

    def _field(self, spec: BullsSpec, index: int) -> list[Shape]:
        field = spec.fields[index]
        view = self._views[field.size]
        if self._report and field.name in self._plays:
            refused = [what for name, what in self._report.refused if name == field.name]
            return draw_played(view, self._plays[field.name], refused)
        return view.draw(field, field.fixed_bulls)

    def _head(self, spec: BullsSpec, box: Box) -> list[Shape]:
        press, report = self._press, self._report
        words = press.words
        blanks, rest = box.split_right(box.width * 0.33, 3)
        logo, rest = rest.split_left(box.height, 2)
        name, date = blanks.cells(1, 2)
        mascot = art.bull(press.accent, press.ink, press.ink_saver, snorting=True)
        return [
            art.place(mascot, *logo.centre, logo.width * 0.94),
            *furniture.title(press, rest, spec.title),
            *furniture.blank_line(
                press, name, words("name"), report.player or "" if report else ""
            ),
            *furniture.blank_line(press, date, words("date"), report.date if report else ""),
        ]


def pages(spec: BullsSpec, press: Press, report: BullsReport | None = None) -> Iterator[Page]:
    return Design(spec, press, report).pages(spec)


def log_page(spec: BullsSpec, press: Press) -> Page:
    words = press.words
    headings = words("log_roll"), words("log_move")
    return furniture.log_page(
        press, spec.origin.reference, headings, ["player:"], words("log_example")
    )
