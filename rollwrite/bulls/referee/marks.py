"""Checking what is drawn on a sheet, from a picture or from taps. It becomes a log's lines."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollwrite.bulls.log.writing import format_marks
from rollwrite.bulls.referee.referee import GameReferee
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.language import Language
from rollwrite.language.spelling import printable
from rollwrite.log.lines import clean_lines
from rollwrite.referee import Marking
from rollwrite.result import MarkLine, Marks, Problem, Result, Source, mark_name


def check_marks(
    spec: BullsSpec,
    marks: Marks,
    source: Source,
    player: str | None,
    marking: Marking,
    language: Language,
    round_name: str | None = None,
) -> Result:
    """Judge marks as the log that they would be saved as, whose lines the problems count."""
    keys = ("gracz", "runda") if language.code == "pl" else ("player", "round")
    heading = [
        MarkLine(f"{key}: {_as_value(text)}")
        for key, text in zip(keys, (player, round_name), strict=True)
        if text
    ]
    lines = list(format_marks(spec, marks, language))
    referee = GameReferee(spec, source, marking.lenient)
    referee.report.player, referee.report.round = player, round_name
    unread = [""] * (1 + len(heading))  # `game:` and the heading, which are known
    result = referee.check(clean_lines([*unread, *(line.text for line in lines)]))
    return replace(result, marks=marks, log=[*heading, *lines], drawn=[*_drawn(spec, marks)])


def _drawn(spec: BullsSpec, marks: Marks) -> Iterator[str]:
    """Every mark, also in a field that the referee could not judge."""
    for field, drawn in zip(spec.fields, marks.fields, strict=False):
        printed = {*map(str, field.fixed_bulls)}
        yield from (
            mark_name(field.name, item)
            for item in drawn.bulls + drawn.fences
            if item not in printed
        )
    for number in range(spec.rules.hammers - marks.hammers_left):
        yield mark_name(None, f"hammer {number + 1}")


def _as_value(text: str) -> str:
    """On one line, and without the space after a # that would make the rest a comment."""
    return " ".join(printable(text).split()).replace("# ", "#")


def line_of(problem: Problem, result: Result) -> MarkLine:
    """The line of a result's marks that has this problem."""
    return result.log[min(problem.line - 2, len(result.log) - 1)]
