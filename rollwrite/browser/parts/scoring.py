"""Score, one sheet or log at a time."""

from typing import Annotated

from msgspec import Meta, Struct

from rollwrite.browser.parts.entries import MOST_GAMES, Log, MarkedSheet, results_of
from rollwrite.browser.parts.printing import OneSheet, Preview, previewed
from rollwrite.browser.request import Call, Download, Values, Word, quick, slow
from rollwrite.bulls.referee.marks import line_of
from rollwrite.bulls.screen.fields import SheetPicture, SheetScore, sheet_picture, sheet_score
from rollwrite.bulls.spec.label import read_label
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Named
from rollwrite.printing.options import Printing
from rollwrite.result import Problem, Result, Standing
from rollwrite.scoring.saved_readings import saved_log
from rollwrite.scoring.tables import signs
from rollwrite.scoring.views import verdict_line


class Opened(Struct):
    sheet: str  # without whose it is
    title: str
    player: str
    round: str
    picture: SheetPicture


@quick
def sheet(given: OneSheet, call: Call) -> Opened:
    """A blank sheet to tap, also from all that a QR code holds."""
    spec = call.bulls_spec(given.sheet)
    own = bool(spec.origin.path)
    label = None if own else read_label(given.sheet)
    return Opened(
        given.sheet if own else spec.origin.reference,
        call.show(Named(spec.title)),
        (label and label.player) or "",
        (label and label.round) or "",
        sheet_picture(spec),
    )


class Fault(Struct):
    message: str
    field: int | None
    fence: str | None
    rule: str


class Judged(Struct):
    score: SheetScore
    total: int  # without any illegal fence
    points: str  # as tables show it
    rank: str
    standing: Standing
    faults: list[Fault]


@quick
def judge(entry: MarkedSheet, call: Call) -> Judged:
    """A sheet's score and faults, to show on its fields."""
    [result] = results_of(entry, call)
    assert result.score
    faults = [
        Fault(call.show(problem.message), line.field, line.fence, str(problem.rule))
        for problem in result.problems
        for line in [line_of(problem, result)]
    ]
    return Judged(
        sheet_score(result),
        result.score.points,
        f"{result.points}{signs([result])}",
        shown_rank(result, call),
        result.standing,
        faults,
    )


def shown_rank(result: Result, call: Call) -> str:
    """Nothing for a game that does not count, or that needs a look."""
    is_earned = result.counts and not result.needs_a_look
    return call.show(result.score.rank) if result.score and is_earned else ""


@quick
def as_log(entry: MarkedSheet, call: Call) -> Download:
    """A sheet's marks as a log to download."""
    [result] = results_of(entry, call)
    text = saved_log(result, "sheet.log", call.language)
    return Download(call.send(entry.player or entry.label, "log", text.encode()))


class ShownProblem(Struct):
    """A problem, with its line cut into what comes before it, itself, and the rest."""

    line: int
    message: str
    text: tuple[str, str, str]


class ShownResult(Struct):
    """A log's result, in the page's language."""

    heading: str
    verdict: str
    standing: Standing
    reasons_to_look: list[str]
    summary: list[list[str]]
    remarks: list[str]
    notes: list[str]
    problems: list[ShownProblem]
    can_be_drawn: bool


@quick
def check(log: Log, call: Call) -> list[ShownResult]:
    """Each game of a log."""

    def shown(problem: Problem) -> ShownProblem:
        start, text = problem.column - 1, problem.text
        end = start + problem.length
        parts = text[:start][-60:], text[start:end][:200], text[end:][:60]
        return ShownProblem(problem.line, call.show(problem.message), parts)

    return [
        ShownResult(
            call.show(result.heading),
            call.show(verdict_line(result)),
            result.standing,
            [*map(call.show, result.reasons_to_look)],
            [[*map(call.language.show, row)] for row in result.for_people().summary.rows],
            [*map(call.show, result.summary.remarks)],
            [*map(call.show, result.notes)],
            [*map(shown, result.problems)],
            result.spec is not None,
        )
        for result in results_of(log, call)
    ]


class Played(Values, frozen=True):
    entry: MarkedSheet | Log
    paper: Word
    game: Annotated[int, Meta(ge=0, le=MOST_GAMES)] = 0
    page: Annotated[int, Meta(ge=0)] = 0


def _chosen(played: Played, call: Call) -> Result:
    for result in results_of(played.entry, call)[played.game : played.game + 1]:
        if result.spec:
            return result
    raise RollwriteError(Message("web.nothing_to_draw"))


@slow
def drawing(played: Played, call: Call) -> Preview:
    """One page of a game as it was played."""
    from rollwrite.scoring.drawing import draw_played

    printing = Printing(paper=played.paper, lang=call.language.code, preview=played.page)
    return previewed(draw_played([_chosen(played, call)], "pdf", printing), played.page, call)


@slow
def drawn_file(played: Played, call: Call) -> Download:
    """A game as it was played, to download."""
    from rollwrite.scoring.drawing import draw_played

    result = _chosen(played, call)
    document = draw_played([result], "pdf", Printing(paper=played.paper, lang=call.language.code))
    return call.download(result.player or played.entry.label, document)
