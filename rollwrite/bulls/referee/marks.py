"""Checking what is drawn on a sheet, from a picture or from taps. It becomes a log's lines."""

from msgspec.structs import replace

from rollwrite.bulls.log.writing import format_marks
from rollwrite.bulls.referee.referee import GameReferee
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.language import Language
from rollwrite.language.spelling import printable
from rollwrite.log.lines import clean_lines
from rollwrite.referee import Marking
from rollwrite.result import MarkLine, Marks, Problem, Result, Source


def check_marks(
    spec: BullsSpec,
    marks: Marks,
    source: Source,
    player: str | None,
    marking: Marking,
    language: Language,
) -> Result:
    """Judge marks as the log that they would be saved as, whose lines the problems count."""
    name = " ".join(printable(player or "").split())
    heading = [MarkLine(f"{language('pictures.player')}: {name}")] if name else []
    lines = list(format_marks(spec, marks, language))
    referee = GameReferee(spec, source, marking.lenient)
    referee.report.player = player
    unread = [""] * (1 + len(heading))  # `game:` and `player:`, which are known
    result = referee.check(clean_lines([*unread, *(line.text for line in lines)]))
    return replace(result, marks=marks, log=[*heading, *lines])


def line_of(problem: Problem, result: Result) -> MarkLine:
    """The line of a result's marks that has this problem."""
    return result.log[min(problem.line - 2, len(result.log) - 1)]
