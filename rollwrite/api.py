"""The public Python API. Every refusal is a `RollwriteError`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, Literal, TypedDict, Unpack

from rollwrite import games
from rollwrite.bulls.variants.generate import generate as generate_sheets
from rollwrite.bulls.variants.request import Request
from rollwrite.core import model
from rollwrite.core.errors import Problem, RollwriteError
from rollwrite.jobs import build as printer
from rollwrite.jobs.booklet import print_booklet
from rollwrite.jobs.build import Printed
from rollwrite.jobs.check import Checker
from rollwrite.jobs.variants import as_sheet, solve_sheet
from rollwrite.log.report import Report

__all__ = ["Printed", "Problem", "RollwriteError"]

StrPath = str | os.PathLike[str]


class PrintOptions(TypedDict, total=False):
    """As the flags of `rollwrite build`."""

    paper: str
    orientation: Literal["portrait", "landscape"]
    margin: str
    lang: str
    font: str
    ink_saver: bool
    copies: int
    per_page: Literal[1, 2, 4]
    log_page: bool
    dpi: int


@dataclass(frozen=True)
class Spec:
    """A game's rules and page, from `load_spec` or `generate`."""

    game: str
    title: str
    reference: str  # what a log's `game:` line says: a name, a file name or a code
    warnings: tuple[str, ...]
    _spec: model.Spec = field(repr=False, hash=False)


@dataclass(frozen=True)
class Result:
    """One checked game. `data` is the object that `rollwrite check --json` prints."""

    legal: bool
    finished: bool
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]  # what was passed over, assumed or left unchecked
    data: dict[str, Any]
    _checked: tuple[Report, model.Spec | None] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Par:
    """One field's par. It is None if there is none, or if none was found."""

    name: str
    par: int | None
    fences: tuple[str, ...]
    proven: bool
    reason: str | None


def load_spec(spec: StrPath) -> Spec:
    """A template's name, the path of a TOML file, or a sheet's code."""
    return _public(games.load_spec(os.fspath(spec)))


def build(
    spec: Spec | StrPath,
    output: StrPath,
    *,
    rolls: str | int | None = None,
    marble: str | None = None,
    pitch: str | None = None,
    hole: str | None = None,
    drill: bool = False,
    coins: bool = False,
    **options: Unpack[PrintOptions],
) -> Printed:
    """Print a sheet or a board. The suffix of `output` picks the format."""
    own = {"marble": marble, "pitch": pitch, "hole": hole, "drill": drill, "coins": coins}
    chosen = printer.with_options(_inner(spec), {**own, "rolls": _seed(rolls)})
    return printer.build(chosen, os.fspath(output), printer.Printing(**options))


def check(
    path: StrPath, *, spec: Spec | StrPath | None = None, keep_going: bool = False
) -> Iterator[Result]:
    """Check a log file, giving each game as it is read."""
    notes: list[str] = []
    checker = Checker(notes.append, None if spec is None else _inner(spec), keep_going)
    return _results(checker.check_file(os.fspath(path)), notes)


def check_text(
    text: str, *, spec: Spec | StrPath | None = None, keep_going: bool = False
) -> list[Result]:
    """Check a log that is already in memory."""
    notes: list[str] = []
    checker = Checker(notes.append, None if spec is None else _inner(spec), keep_going)
    stream = BytesIO(text.encode(errors="replace"))
    return list(_results(checker.check_stream(stream, "text", ""), notes))


def draw(results: Iterable[Result], output: StrPath, **options: Unpack[PrintOptions]) -> Printed:
    """Draw checked games as they were played."""
    checked = [result._checked for result in results]
    known = [(report, spec) for report, spec in checked if spec]
    if not known or len(known) < len(checked):
        raise RollwriteError("Give at least one result, and only those whose game is known.")
    return printer.draw_played(known, os.fspath(output), printer.Printing(**options))


def generate(
    spec: Spec | StrPath = "raging-bulls",
    *,
    seed: str | int,
    count: int = 1,
    bulls: Sequence[int] | None = None,
    die: int | None = None,
    size: tuple[int, int] | None = None,
    ponds: int | None = None,
    missing_posts: int | None = None,
    difficulty: Literal["easy", "medium", "hard", "any"] | None = None,
    symmetry: Literal["none", "any", "mirror", "turn"] = "none",
    rolls: str | int | None = None,
) -> list[Spec]:
    """New sheets, as `rollwrite generate` makes them. Each one's `reference` is its code."""
    request = Request(
        str(seed).strip(),
        count,
        bulls,
        die,
        size,
        ponds,
        missing_posts,
        difficulty,
        symmetry,
        _seed(rolls),
    )
    return [
        _public(sheet)
        for sheet in generate_sheets(as_sheet(_inner(spec), "generate"), request).sheets
    ]


def booklet(
    sheets: Iterable[Spec | StrPath],
    output: StrPath,
    *,
    answers: bool = False,
    **options: Unpack[PrintOptions],
) -> Printed:
    """Print sheets from one run of `generate`, with page numbers and bookmarks."""
    specs = [as_sheet(_inner(sheet), "booklet") for sheet in sheets]
    keys = [solve_sheet(sheet) for sheet in specs] if answers else []
    return print_booklet(specs, keys, os.fspath(output), printer.Printing(**options))


def solve(spec: Spec | StrPath) -> list[Par]:
    """The par of each field of a sheet whose bulls are fixed."""
    sheet = as_sheet(_inner(spec), "solve")
    return [
        Par(
            place.name, found.par, tuple(map(str, found.fences)), found.proven, found.reason or None
        )
        for place, found in zip(sheet.fields, solve_sheet(sheet), strict=True)
    ]


def _public(spec: model.Spec) -> Spec:
    return Spec(spec.game, spec.title, spec.origin.reference, spec.origin.warnings, spec)


def _inner(spec: Spec | StrPath) -> model.Spec:
    return (spec if isinstance(spec, Spec) else load_spec(spec))._spec


def _seed(seed: str | int | None) -> str | None:
    return None if seed is None else str(seed)


def _results(
    checked: Iterable[tuple[Report, model.Spec | None]], notes: list[str]
) -> Iterator[Result]:
    for report, spec in checked:
        said = (*notes, *report.notes)
        notes.clear()
        yield Result(
            report.legal,
            report.finished,
            tuple(report.problems),
            said,
            report.as_json(),
            (report, spec),
        )
