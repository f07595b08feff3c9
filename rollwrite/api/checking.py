"""Checking games, and what follows from checked games."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any, Literal, Unpack

from rollwrite.api import arguments
from rollwrite.api.arguments import StrPath, optional, truth
from rollwrite.api.printing import PrintOptions, printing, saved
from rollwrite.api.results import League, Printed, Problem, Result, Spec
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import guarding_inputs
from rollwrite.jobs import review as reviewer
from rollwrite.jobs.rounds import league_of
from rollwrite.language import Language, Message, Sentences, Text
from rollwrite.page.output import format_of
from rollwrite.printing.build import draw_played
from rollwrite.printing.options import Printing
from rollwrite.referee import Marking
from rollwrite.scoring.check import Checked, Inputs
from rollwrite.scoring.tables import TABLE_FORMATS, league_table, table_document


def check(
    path: StrPath,
    *,
    spec: Spec | StrPath | None = None,
    keep_going: bool = False,
    lenient: bool = False,
    encoding: str | None = None,
    lang: StrPath = "en",
) -> Iterator[Result]:
    """Check a log, a picture or a folder of them, giving each game as it is read."""
    notes: list[Text] = []
    inputs = _inputs(notes, spec, keep_going, lenient, encoding, lang)
    return _results(inputs.check([arguments.path("path", path)]), notes, inputs.language)


def check_text(
    text: str | bytes,
    *,
    spec: Spec | StrPath | None = None,
    keep_going: bool = False,
    lenient: bool = False,
    encoding: str | None = None,
    lang: StrPath = "en",
) -> list[Result]:
    """Check a log that is already in memory, or the bytes of any file that `check` reads."""
    if isinstance(text, str):
        text, encoding = text.encode(errors="replace"), "utf-8"
    if not isinstance(text, bytes | bytearray | memoryview):
        raise arguments.refusal("text", text, Message("api.text"))
    notes: list[Text] = []
    inputs = _inputs(notes, spec, keep_going, lenient, encoding, lang)
    return list(_results(inputs.check_stream(BytesIO(text), "text"), notes, inputs.language))


def draw(
    results: Iterable[Result] | Result, output: StrPath, **options: Unpack[PrintOptions]
) -> Printed:
    """Draw checked games as they were played."""
    checked = [_result("results", result)._checked for result in arguments.several(results)]
    known = [(report, spec) for report, spec in checked if spec]
    if not known or len(known) < len(checked):
        raise RollwriteError(Message("api.nothing_to_draw"))
    path = arguments.path("output", output)
    with guarding_inputs(report.file for report, _ in known):
        return saved(draw_played(known, format_of(path), printing(options)), path)


def review(result: Result, *, lang: StrPath = "en") -> dict[str, Any]:
    """What the same dice allowed: the `review` key of `rollwrite check --review --json`."""
    return reviewer.review(_result("result", result)._checked[0]).as_json(arguments.language(lang))


def league(
    rounds: Iterable[StrPath] | StrPath,
    output: StrPath | None = None,
    *,
    by: Literal["scores", "places"] = "scores",
    best: int | None = None,
    spec: Spec | StrPath | None = None,
    lenient: bool = False,
    encoding: str | None = None,
    lang: StrPath = "en",
) -> League:
    """Each round is a log, a picture or a folder. `output` is a .pdf, .xlsx or .csv."""
    notes: list[Text] = []
    inputs = _inputs(notes, spec, False, lenient, encoding, lang)
    language = inputs.language
    paths = [arguments.path("rounds", one) for one in arguments.several(rounds)]
    path = optional(arguments.path, "output", output)
    kind = "" if path is None else format_of(path, TABLE_FORMATS)
    with guarding_inputs():
        found, best_possible = league_of(
            paths,
            inputs,
            arguments.choice("by", by, ("scores", "places")),
            optional(arguments.whole, "best", best),
        )
        if path and found.lacks_a_round:
            raise RollwriteError(Sentences(Message("files.not_written", file=path), *found.notes))
        if path:
            table = league_table(found, language, best_possible())
            saved(table_document(table, kind, language, Printing(lang=language.code)), path)
    rows = tuple(row.as_json(found.by) for row in found.rows)
    return League(rows, tuple(map(language.show, (*notes, *found.notes))))


def _inputs(
    notes: list[Text],
    spec: object,
    keep_going: object,
    lenient: object,
    encoding: object,
    lang: object,
) -> Inputs:
    return Inputs(
        notes.append,
        optional(arguments.spec, "spec", spec),
        Marking(truth("keep_going", keep_going), truth("lenient", lenient)),
        None if encoding is None else str(encoding),
        arguments.language(lang),
    )


def _result(name: str, result: object) -> Result:
    if not isinstance(result, Result):
        raise arguments.refusal(name, result, Message("api.result"))
    return result


def _results(checked: Iterable[Checked], notes: list[Text], language: Language) -> Iterator[Result]:
    for report, spec, _ in checked:
        said = tuple(map(language.show, (*notes, *report.notes)))
        notes.clear()
        problems = tuple(
            Problem(p.line, p.column, str(p.rule), language.show(p.message), p.text, p.length)
            for p in report.problems
        )
        data = report.as_json(language)
        yield Result(report.legal, report.finished, problems, said, data, (report, spec))
