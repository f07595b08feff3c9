"""One result as JSON, and as lines for a terminal."""

from typing import Any

from rollwrite.core.tables import text_width
from rollwrite.language import ENGLISH, Language, Message, Text
from rollwrite.language.spelling import printable
from rollwrite.result import Problem, Result, Source

_SHOWN = 100  # letters of a faulty line


def as_json(result: Result, language: Language = ENGLISH) -> dict[str, Any]:
    """The object that `check --json` prints."""
    data = {
        "file": result.source.file,
        "line": result.source.line,
        "game": result.spec.game if result.spec else None,
        "legal": result.legal,
        "finished": result.finished,
        **result.details,
        "round": result.round,
        "unsure": result.needs_a_look,
        "problems": [
            {
                "line": p.line,
                "column": p.column,
                "rule": p.rule,
                "message": language.show(p.message),
            }
            for p in result.problems
        ],
    }
    if result.more_problems:
        data["more_problems"] = result.more_problems
    if result.same_as:
        data["same_as"] = str(result.same_as)
    if result.source.is_picture:
        data["read"] = _reading(result, language)
    return data


def _reading(result: Result, language: Language) -> dict[str, Any]:
    from rollwrite.bulls.rules.model import BullsSpec

    fields = result.spec.fields if isinstance(result.spec, BullsSpec) else ()
    return {
        "page": result.source.page,
        "fields": [
            {
                "name": field.name,
                "bulls": [[*map(int, bull.split(","))] for bull in marks.bulls],
                "fences": marks.fences,
            }
            for field, marks in zip(
                fields, result.marks.fields if result.marks else (), strict=True
            )
        ],
        "doubts": [
            {"field": doubt.field, "item": doubt.item, "message": language.show(doubt.text)}
            for doubt in result.doubts
        ],
    }


def verdict_line(result: Result) -> Text:
    """The sentence that closes a result."""
    has_problems = result.problems and not result.needs_a_look
    key = "report.verdict_with_problems" if has_problems else "report.verdict"
    return Message(key, verdict=result.for_people().verdict, n=result.problem_count)


def problem_line(problem: Problem, source: Source, language: Language) -> str:
    """A problem's place, message and rule. A picture has no line to point at."""
    place = source if source.is_picture else f"{source.file}:{problem.line}:{problem.column}"
    return printable(f"{place}: {language.show(problem.message)} [{problem.rule}]")


def underlined(problem: Problem) -> tuple[str, str]:
    """The user's own line, and marks to print under its fault."""
    start = problem.column - 1
    cut = max(0, start - _SHOWN // 2) if len(problem.text) > _SHOWN else 0
    text = printable(problem.text[cut : cut + _SHOWN])
    before, fault = text[: start - cut], text[start - cut :][: problem.length]
    opening, closing = "…" if cut else "", "…" if len(problem.text) > cut + _SHOWN else ""
    return (
        f"    {opening}{text.rstrip()}{closing}",
        f"    {' ' * text_width(opening + before)}{'^' * max(1, text_width(fault))}",
    )
