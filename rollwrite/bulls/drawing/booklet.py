"""Many sheets in one file, with page numbers, bookmarks and pages of answers."""

import math
from collections.abc import Iterator, Sequence

from rollwrite.bulls.drawing.field_view import FieldView, step_within
from rollwrite.bulls.drawing.played import draw_played
from rollwrite.bulls.explain import name
from rollwrite.bulls.geometry import grid_of
from rollwrite.bulls.model import BullsSpec, Field, Size
from rollwrite.bulls.rules import FieldPlay
from rollwrite.bulls.sheet import Design
from rollwrite.bulls.variants.solver import Solution
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.text import RIGHT, SMALLEST, DoesNotFit

_ANSWER_STEP = 4.8
_SHEET_LINE = 5.0
_FIELD_LINE = 4.0


def booklet(
    sheets: Sequence[BullsSpec], answers: Sequence[Sequence[Solution]], press: Press
) -> Iterator[Page]:
    """The sheets differ only in where things stand, and in their codes."""
    # Laid out for the longest code, so that one design serves the whole run.
    longest = max(sheets, key=lambda sheet: len(sheet.origin.reference))
    design = Design(longest, press, numbered=True)
    number = 1
    for index, sheet in enumerate(sheets, 1):
        for page in design.pages(sheet, press.words("sheet", n=index), number):
            number += 1
            yield page
    if answers:
        yield from _Answers(sheets, answers, press).pages(number)


class _Answers:
    """Small fields in rows, each with one par solution."""

    def __init__(
        self, sheets: Sequence[BullsSpec], answers: Sequence[Sequence[Solution]], press: Press
    ) -> None:
        self._sheets = sheets
        self._answers = answers
        self._press = press
        spec, setter = sheets[0], press.setter
        grids = {field.size: grid_of(field.size, spec.rules.post_gap) for field in spec.fields}
        widest = max(
            FieldView(press, spec.layout, grid, _ANSWER_STEP).width for grid in grids.values()
        )
        self._columns = min(max(1, int((press.stage.width + 3) // (max(widest, 38) + 3))), 6)
        width = press.stage.cells(self._columns, gap=3)[0].width
        step = min(step_within(grid, width, width) for grid in grids.values())
        self._views: dict[Size, FieldView] = {
            size: FieldView(press, spec.layout, grid, step) for size, grid in grids.items()
        }
        most = max(len(answer.fences) for sheet in answers for answer in sheet)
        sample = ", ".join(["W10–N10" if spec.rules.die > 9 else "W0–N0"] * most)
        self._list = setter.height(sample, width, press.type(SMALLEST + 0.5))
        self._row = (
            _FIELD_LINE + max(view.height for view in self._views.values()) + self._list + 1.2
        )

    def pages(self, number: int) -> Iterator[Page]:
        press, words = self._press, self._press.words
        top, rest = press.stage.split_top(9 if press.stage.width > 150 else 13)
        head, hint = top.split_left(top.width * 0.28, 2)
        foot, body = rest.split_bottom(3.5, 0.5)
        common = [
            *press.setter.fit(words("answers"), head, press.type(22, "title", press.accent)),
            *press.setter.fit(words("par_hint"), hint, press.type(7.5)),
        ]
        rows = [
            (sheet, start)
            for sheet in range(len(self._sheets))
            for start in range(0, len(self._sheets[sheet].fields), self._columns)
        ]
        height = _SHEET_LINE + self._row
        if height > body.height:
            raise DoesNotFit("there is no room for the answers")
        per_page = int(body.height // height)
        for page in range(math.ceil(len(rows) / per_page)):
            shapes: list[Shape] = [Group(common, shared=True)]
            on_page = rows[page * per_page :][:per_page]
            for (sheet, start), box in zip(on_page, body.cells(1, per_page), strict=False):
                shapes += self._draw_row(sheet, start, box)
            shapes += press.setter.fit(
                words("page", n=number + page), foot, press.type(7.5, "bold"), RIGHT
            )
            first, last = on_page[0][0] + 1, on_page[-1][0] + 1
            yield press.staged(
                shapes, f"{words('answers')} {first}" + (f"–{last}" if last > first else "")
            )

    def _draw_row(self, index: int, start: int, box: Box) -> list[Shape]:
        press, sheet = self._press, self._sheets[index]
        line, rest = box.split_top(_SHEET_LINE)
        style = press.type(12, "title", press.accent)
        shapes: list[Shape] = [*press.setter.fit(press.words("sheet", n=index + 1), line, style)]
        solved = list(zip(sheet.fields, self._answers[index], strict=True))[start:]
        for (field, answer), cell in zip(solved, rest.cells(self._columns, gap=3), strict=False):
            shapes += self._draw_field(sheet, field, answer, cell)
        return shapes

    def _draw_field(
        self, sheet: BullsSpec, field: Field, answer: Solution, cell: Box
    ) -> list[Shape]:
        press, view = self._press, self._views[field.size]
        play = FieldPlay(field, sheet.rules)
        for fence in answer.fences:
            play.draw(fence)
        par = press.words("par" if answer.proven else "par_unproven", n=len(answer.fences))
        line, rest = cell.split_top(_FIELD_LINE)
        fences = rest.split_top(view.height, 0.6)[1].split_top(self._list)[0]
        return [
            *press.setter.fit(f"{field.name}: {par}", line, press.type(8, "bold")),
            Group(draw_played(view, play, numbered=False), rest.x, rest.y),
            *press.setter.fit(
                ", ".join(map(name, answer.fences)), fences, press.type(SMALLEST + 0.5)
            ),
        ]
