"""Score, one sheet or log at a time."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby, islice, zip_longest
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rollwrite.browser.parts.printing import OneSheet, Preview, previewed
from rollwrite.browser.request import Call, Download, Sheet, Values, Word, quick, slow
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.engine.marks import Marks
from rollwrite.engine.pictures import Doubt, Read
from rollwrite.engine.report import Report
from rollwrite.engine.tapping import SheetPicture, SheetScore
from rollwrite.jobs.tapping import check_marks, marks_as_log, player_in, sheet_picture, sheet_score
from rollwrite.language import Message, Named
from rollwrite.printing.options import Printing
from rollwrite.referee import Marking
from rollwrite.scoring.logs import Checker

MOST_GAMES = 500  # of one log
Standing = Literal["legal", "unfinished", "slips", "illegal", "unreadable"]


class Marked(Values, frozen=True, tag="marks", tag_field="kind"):
    """A sheet that was tapped in, or read from a picture."""

    label: Word  # what to call it while it has no player
    sheet: Sheet
    player: Word
    marks: Marks
    doubts: tuple[str, ...] = ()  # not yet settled, which a downloaded table must show


class Log(Values, frozen=True, tag="log", tag_field="kind"):
    """Any specs that it names are sent with it."""

    label: Word
    file: Word


def reports_of(
    entry: Marked | Log, call: Call, lenient: bool = False
) -> Iterator[tuple[Report, Spec | None]]:
    marking = Marking(lenient=lenient)
    if isinstance(entry, Marked):
        spec = call.spec(entry.sheet)
        report = check_marks(spec, entry.marks, entry.label, marking, call.language).report
        report.player = entry.player.strip() or None
        report.read = Read(1, 0, 1, doubts=[Doubt(None, "", text) for text in entry.doubts])
        yield report, spec
        return
    games = Checker(call.note, None, marking).check_stream(
        BytesIO(call.file(entry.file)), entry.label, ""
    )
    yield from islice(games, MOST_GAMES)
    if next(games, None):
        raise RollwriteError(Message("web.too_many_games", most=MOST_GAMES))


def standing(report: Report) -> Standing:
    if report.exit_code == 2:
        return "unreadable"
    if report.problems:
        return "slips" if report.placing().trusted else "illegal"
    return "legal" if report.finished else "unfinished"


class Opened(Struct):
    sheet: str  # without whose it is
    title: str
    player: str
    picture: SheetPicture


@quick
def sheet(given: OneSheet, call: Call) -> Opened:
    """Also from all that a QR code holds."""
    spec = call.spec(given.sheet)
    own = bool(spec.origin.path)
    reference = given.sheet if own else spec.origin.reference
    player = None if own else player_in(spec, given.sheet)
    return Opened(reference, call.show(Named(spec.title)), player or "", sheet_picture(spec))


class Fault(Struct):
    message: str
    field: int | None
    fence: str | None
    rule: str


class Judged(Struct):
    score: SheetScore
    total: int
    rank: str
    standing: Standing
    faults: list[Fault]


@quick
def judge(entry: Marked, call: Call) -> Judged:
    spec = call.spec(entry.sheet)
    report, lines = check_marks(spec, entry.marks, entry.label, Marking(), call.language)
    faults = [
        Fault(call.show(problem.message), line.field, line.fence, str(problem.rule))
        for problem in report.problems
        for line in [lines[min(problem.line, len(lines)) - 1]]
    ]
    placing = report.placing()
    score = sheet_score(spec, report)
    return Judged(score, placing.score, call.show(placing.rank), standing(report), faults)


@quick
def as_log(entry: Marked, call: Call) -> Download:
    text = marks_as_log(call.spec(entry.sheet), entry.marks, entry.player, call.language)
    return Download(call.send(entry.player or entry.label, "log", text.encode()))


class Slip(Struct):
    """A problem, with its line cut into what comes before it, itself, and the rest."""

    line: int
    message: str
    text: tuple[str, str, str]


class Checked(Struct):
    heading: str
    verdict: str
    standing: Standing
    summary: list[list[list[str]]]  # tables; a sentence is one with one cell
    notes: list[str]
    problems: list[Slip]
    can_be_drawn: bool


@quick
def check(log: Log, call: Call) -> list[Checked]:
    def slips(report: Report) -> Iterator[Slip]:
        for problem in report.problems:
            start, text = problem.column - 1, problem.text
            end = start + problem.length
            parts = text[:start][-60:], text[start:end][:200], text[end:][:60]
            yield Slip(problem.line, call.show(problem.message), parts)

    return [
        Checked(
            call.show(report.heading()),
            call.show(report.verdict_line()),
            standing(report),
            [*_tables(report.summary(call.language))],
            [*map(call.show, report.notes)],
            [*slips(report)],
            spec is not None,
        )
        for report, spec in reports_of(log, call)
    ]


def _tables(lines: list[str]) -> Iterator[list[list[str]]]:
    """Lines that were aligned for a terminal, as cells that a narrow screen can wrap."""
    for is_table, group in groupby(filter(None, lines), lambda line: "  " in line):
        rows = list(group)
        if not is_table:
            yield from ([[row]] for row in rows)
            continue
        ink = "".join(" #"[set(column) != {" "}] for column in zip_longest(*rows, fillvalue=" "))
        spans = [found.span() for found in re.finditer("#+(?: #+)*", ink)]
        columns = [[row[start:end].strip() for row in rows] for start, end in spans]
        kept = [column for column in columns if set(column) - {"=", ""}]
        yield [list(cells) for cells in zip(*kept, strict=True)]


class Played(Values, frozen=True):
    entry: Marked | Log
    paper: Word
    game: Annotated[int, Meta(ge=0, le=MOST_GAMES)] = 0
    page: Annotated[int, Meta(ge=0)] = 0


def _game(played: Played, call: Call) -> list[tuple[Report, Spec]]:
    games = islice(reports_of(played.entry, call), played.game, played.game + 1)
    if found := [(report, spec) for report, spec in games if spec]:
        return found
    raise RollwriteError(Message("web.nothing_to_draw"))


@slow
def drawing(played: Played, call: Call) -> Preview:
    from rollwrite.printing.build import draw_played

    printing = Printing(paper=played.paper, lang=call.language.code, preview=played.page)
    return previewed(draw_played(_game(played, call), "pdf", printing), played.page, call)


@slow
def drawn_file(played: Played, call: Call) -> Download:
    from rollwrite.printing.build import draw_played

    games = _game(played, call)
    printing = Printing(paper=played.paper, lang=call.language.code)
    stem = games[0][0].player or played.entry.label
    return call.download(stem, draw_played(games, "pdf", printing))
