"""A booklet's pages of answers: par, or the best game where the sheet prints its rolls."""

import math
import re
from collections.abc import Iterator, Sequence

from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.log.writing import fence_of
from rollwrite.bulls.referee.explain import name
from rollwrite.bulls.rules.geometry import grid_of
from rollwrite.bulls.rules.model import BullsSpec, Size
from rollwrite.bulls.rules.moves import Turn
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import PASS, SolvedField
from rollwrite.bulls.rules.state import BullsState
from rollwrite.bulls.sheet.field_view import FieldView, draw_played
from rollwrite.bulls.sheet.geometry import Meadow, step_within
from rollwrite.language import Message
from rollwrite.language.spelling import printable
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.text import RIGHT, SMALLEST, DoesNotFit

_ANSWER_STEP = 4.8
_SHEET_LINE = 5.0
_FIELD_LINE = 4.0
_PAGE_NUMBER = 20.0  # its width
_LONGEST_COMMAND = 600  # characters; a seed may be of any length


class AnswerKey:
    """Draws the answers to a booklet's sheets, as rows of small fields."""

    def __init__(
        self,
        sheets: Sequence[BullsSpec],
        answers: Sequence[Sequence[SolvedField]],
        names: Sequence[str],
        numbers: Sequence[int],
        setup: PageSetup,
    ) -> None:
        self._numbers = numbers
        self._names = names
        self._has_best = any(answer.best for answer in answers[0])
        self._sheets = sheets
        self._answers = answers
        self._setup = setup
        spec, setter = sheets[0], setup.setter
        grids = {field.size: grid_of(field.size, spec.rules.post_gap) for field in spec.fields}
        widest = max(Meadow(grid, _ANSWER_STEP).width for grid in grids.values())
        self._columns = min(max(1, int((setup.canvas.width + 3) // (max(widest, 38) + 3))), 6)
        width = setup.canvas.cells(self._columns, gap=3)[0].width
        step = min(step_within(grid, width, width) for grid in grids.values())
        self._views: dict[Size, FieldView] = {
            size: FieldView(setup, spec, grid, step) for size, grid in grids.items()
        }
        lists = (self._listed(answer) for sheet in answers for answer in sheet)
        # The widest letters and digits stand in for all, since a long booklet has many lists.
        sample = re.sub("[NES]", "W", re.sub("[1-9]", "0", max(lists, key=len)))
        self._list = setter.height(sample, width, setup.type(SMALLEST + 0.5))
        self._row = (
            _FIELD_LINE + max(view.height for view in self._views.values()) + self._list + 1.2
        )

    def pages(self, number: int, command: str) -> Iterator[Page]:
        """Draw the pages. Only they show the run's command, whose seed gives the answers away."""
        setup, words = self._setup, self._setup.words
        top, rest = setup.canvas.split_top(9 if setup.canvas.width > 150 else 13)
        head, hint = top.split_left(top.width * 0.28, 2)
        small, width = setup.type(7.5), rest.width - _PAGE_NUMBER
        if len(command) > _LONGEST_COMMAND:
            command = command[:_LONGEST_COMMAND] + "…"
        again = words("made_by", command=printable(command)) if command else ""
        foot, body = rest.split_bottom(max(3.5, setup.setter.height(again, width, small)), 0.5)
        line, foot = foot.split_left(width)
        common = [
            *(setup.setter.fit(again, line, small) if again else ()),
            *setup.setter.fit(words("answers"), head, setup.type(22, "title", setup.accent)),
            *setup.setter.fit(words("best_hint" if self._has_best else "par_hint"), hint, small),
        ]
        rows = [
            (sheet, start)
            for sheet in range(len(self._sheets))
            for start in range(0, len(self._sheets[sheet].fields), self._columns)
        ]
        height = _SHEET_LINE + self._row
        if height > body.height:
            raise DoesNotFit(Message("bulls-sheet.no_room_for_answers"))
        per_page = int(body.height // height)
        for page in range(math.ceil(len(rows) / per_page)):
            shapes: list[Shape] = [Group(common, shared=True)]
            on_page = rows[page * per_page :][:per_page]
            for (sheet, start), box in zip(on_page, body.cells(1, per_page), strict=False):
                shapes += self._draw_row(sheet, start, box)
            shapes += setup.setter.fit(
                words("page", n=number + page), foot, setup.type(7.5, "bold"), RIGHT
            )
            first, last = self._numbers[on_page[0][0]], self._numbers[on_page[-1][0]]
            yield setup.canvas_page(
                shapes, f"{words('answers')} {first}" + (f"–{last}" if last > first else "")
            )

    def _draw_row(self, index: int, start: int, box: Box) -> list[Shape]:
        setup, sheet = self._setup, self._sheets[index]
        line, rest = box.split_top(_SHEET_LINE)
        style = setup.type(12, "title", setup.accent)
        answers = self._answers[index]
        game = _replayed(sheet, answers)
        parts = [setup.words("sheet", n=self._numbers[index]), *self._names[index : index + 1]]
        if all(answer.best for answer in answers):
            proven = all(answer.best and answer.best.proven for answer in answers)
            parts.append(setup.words("best_total" if proven else "best_total_found", n=game.total))
        shapes: list[Shape] = [*setup.setter.fit(" · ".join(parts), line, style)]
        solved = list(zip(game.fields, answers, strict=True))[start:]
        for (play, answer), cell in zip(solved, rest.cells(self._columns, gap=3), strict=False):
            shapes += self._draw_field(play, answer, cell)
        return shapes

    def _draw_field(self, play: FieldPlay, answer: SolvedField, cell: Box) -> list[Shape]:
        setup, view = self._setup, self._views[play.field.size]
        if answer.best:
            result = setup.words.count("points", play.score)
        elif not answer.fences:
            result = setup.words("no_answer")
        else:
            result = setup.words("par" if answer.proven else "par_unproven", n=len(answer.fences))
        line, rest = cell.split_top(_FIELD_LINE)
        fences = rest.split_top(view.height, 0.6)[1].split_top(self._list)[0]
        style, listed = setup.type(SMALLEST + 0.5), self._listed(answer)
        needed = setup.setter.height(listed, fences.width, style)
        return [
            *setup.setter.fit(f"{play.field.name}: {result}", line, setup.type(8, "bold")),
            Group(draw_played(view, play, numbered=bool(answer.best)), rest.x, rest.y),
            *setup.setter.fit(listed, fences.split_top(min(needed, fences.height))[0], style),
        ]

    def _listed(self, answer: SolvedField) -> str:
        if not answer.best:
            return ", ".join(name(fence_of(fence)) for fence in answer.fences)
        passing = words_in(self._setup.words.language).passing
        moves = (passing if turn == PASS else name(fence_of(turn)) for turn in answer.best.turns)
        return ", ".join(f"{number}:{move}" for number, move in enumerate(moves, 1))


def _replayed(sheet: BullsSpec, answers: Sequence[SolvedField]) -> BullsState:
    game = BullsState(sheet)
    for index, answer in enumerate(answers):
        play = game.open(index)
        for turn in answer.best.turns if answer.best else answer.fences:
            dice = play.printed_roll if answer.best else None
            game.take_turn(Turn(dice, None if turn == PASS else fence_of(turn)))
        game.give_up()
    return game
