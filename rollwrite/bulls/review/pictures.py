"""Drawing the pages of `solve --draw` and `check --review --draw`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwrite.bulls.log.writing import fence_of
from rollwrite.bulls.referee.explain import name
from rollwrite.bulls.referee.report import play_of
from rollwrite.bulls.review.game_review import Review, fields_of
from rollwrite.bulls.review.search import played_on
from rollwrite.bulls.rules.model import BullsSpec, Fence
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import ABANDON, PASS, SolvedField, SolvedSheet
from rollwrite.bulls.sheet.field_view import FieldView, draw_played
from rollwrite.bulls.sheet.geometry import step_within
from rollwrite.language import Listed, Message, Named, Sentences, Text
from rollwrite.page.parts import Foot
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.text import DoesNotFit
from rollwrite.result import Result

_GAP = 5.0
_HEADING = 6.0
_LEAST_STEP, _MOST_STEP = 4.5, 13.0


class _Panel(NamedTuple):
    heading: Text
    play: FieldPlay
    numbered: bool = True
    stressed: Fence | None = None


class _Row(NamedTuple):
    """Up to two fields side by side, with a caption under each or one under both."""

    panels: Sequence[_Panel]
    captions: Sequence[Text]


def solved_pages(spec: BullsSpec, solved: SolvedSheet, setup: PageSetup) -> Iterator[Page]:
    """Draw each field of a sheet with its answer."""
    answers = [
        _answer(FieldPlay(field, spec.rules), answer)
        for field, answer in zip(spec.fields, solved.fields, strict=True)
    ]
    pairs = (answers[start : start + 2] for start in range(0, len(answers), 2))
    rows = [_Row(*zip(*pair, strict=True)) for pair in pairs]
    lead: Text = Message("solve.par_rule")
    if best := solved.best:
        key = "solve.best_total" if best.proven else "solve.best_total_found"
        lead = Sentences(Message(key, total=best.total), Message("bulls-review.numbers"))
    return _pages(
        spec, Message("bulls-review.answers_title", title=Named(spec.title)), lead, rows, setup
    )


def review_pages(result: Result, review: Review, setup: PageSetup) -> Iterator[Page]:
    """Draw each field as it was played, beside its best play."""
    rows, game, numbered = [], play_of(result).state, not play_of(result).any_order
    for play, found in zip(fields_of(game), review.fields, strict=True):
        turning, field = found.turning, play.field.name
        heading = Message("bulls-review.played_heading", field=field, score=play.score)
        played = _fence(turning.played) if turning else None
        panels = [_Panel(heading, play, numbered, played)]
        if found.best:
            empty = FieldPlay(play.field, play.rules)
            empty.place_bulls(play.bulls)
            best = played_on(empty, map(_fence, found.best.turns))
            key = "bulls-review.best_heading" if found.best.proven else "bulls-review.found_heading"
            heading = Message(key, field=field, score=best.score)
            panels.append(_Panel(heading, best, True, _fence(turning.better) if turning else None))
        rows.append(_Row(panels, [Sentences(found.verdict, *found.advice)]))
    lead = Sentences(review.verdict, Message("bulls-review.numbers"), Message("bulls-review.thick"))
    assert isinstance(result.spec, BullsSpec)
    return _pages(result.spec, result.heading, lead, rows, setup)


def _fence(move: str) -> Fence | None:
    return None if move in (PASS, ABANDON) else fence_of(move)


def _answer(empty: FieldPlay, answer: SolvedField) -> tuple[_Panel, Text]:
    rating = Message(f"solve.is_{answer.difficulty}") if answer.difficulty else None
    moves = [*map(_fence, answer.best.turns if answer.best else answer.fences)]
    if answer.best:
        key = "best" if answer.best.proven else "found"
    else:
        key = "no_par" if not moves else "par" if answer.proven else "fences"
    score = answer.best.score if answer.best else len(moves)
    heading = Message(f"bulls-review.{key}_heading", field=answer.name, score=score)
    listed = Listed((name(move) if move else Message("bulls-review.pass") for move in moves), ",")
    fences = Message("bulls-review.list", turns=listed) if moves else None
    caption = Sentences(fences, None if answer.best else answer.reason, rating)
    return _Panel(heading, played_on(empty, moves), bool(answer.best)), caption


def _pages(
    spec: BullsSpec, title: Text, lead: Text, rows: Sequence[_Row], setup: PageSetup
) -> Iterator[Page]:
    setter, show, plain = setup.setter, setup.words.language.show, setup.type(9)
    foot = Foot(setup, setup.canvas, spec.origin)
    head, rest = foot.above.split_top(10, 1)
    under, body = rest.split_top(setter.height(show(lead), rest.width, plain), 3)
    common = [
        *setter.fit(show(title), head, setup.type(22, "title", setup.accent)),
        *setter.fit(show(lead), under, plain),
        *foot.game_line(spec.origin.pinned),
        *foot.credit(),
    ]
    two_rows = body.height > body.width and body.height > 200
    cells = body.cells(1, 2 if two_rows else 1, _GAP)
    for start in range(0, len(rows), len(cells)):
        on_page = rows[start : start + len(cells)]
        captions = max(_caption_height(row, body, setup) for row in on_page)
        shapes: list[Shape] = [*common]
        for row, cell in zip(on_page, cells, strict=False):
            shapes += _draw_row(spec, row, cell, captions, setup)
        yield setup.canvas_page(shapes)


def _caption_boxes(row: _Row, box: Box) -> list[Box]:
    return box.cells(2, gap=_GAP) if len(row.captions) == len(row.panels) else [box]


def _caption_height(row: _Row, box: Box, setup: PageSetup) -> float:
    width, show = _caption_boxes(row, box)[0].width, setup.words.language.show
    return max(setup.setter.height(show(text), width, setup.type(9)) for text in row.captions)


def _draw_row(
    spec: BullsSpec, row: _Row, box: Box, caption_height: float, setup: PageSetup
) -> list[Shape]:
    setter, show = setup.setter, setup.words.language.show
    headings, rest = box.split_top(_HEADING, 0.5)
    room = rest.split_bottom(caption_height, 1.5)[1].cells(2, gap=_GAP)
    shapes: list[Shape] = []
    tallest = 0.0
    for panel, heading, cell in zip(row.panels, headings.cells(2, gap=_GAP), room, strict=False):
        grid = panel.play.geometry.grid
        if (step := min(_MOST_STEP, step_within(grid, cell.width, cell.height))) < _LEAST_STEP:
            raise DoesNotFit(Message("bulls-review.no_room"))
        view = FieldView(setup, spec, grid, step)
        drawn = draw_played(view, panel.play, numbered=panel.numbered, stressed=panel.stressed)
        shapes += setter.fit(show(panel.heading), heading, setup.type(13, "title", setup.accent))
        shapes.append(Group(drawn, cell.x, cell.y))
        tallest = max(tallest, view.height)
    below = rest.split_top(tallest, 1.5)[1]
    for text, cell in zip(row.captions, _caption_boxes(row, below), strict=False):
        height = setter.height(show(text), cell.width, setup.type(9))
        shapes += setter.fit(show(text), cell.split_top(height)[0], setup.type(9))
    return shapes
