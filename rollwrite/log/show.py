"""Reports as text for people: problems, verdicts and the table of places."""

import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from rollwrite.core.errors import Problem
from rollwrite.core.phrases import counted, printable
from rollwrite.log.report import Placing, Report

_SHOWN = 100
HEADINGS = ("place", "player", "score", "rank", "verdict")


def problem_lines(file: str, problem: Problem) -> tuple[str, str, str]:
    """The message, the user's line, and marks under the fault."""
    start = problem.column - 1
    cut = max(0, start - _SHOWN // 2) if len(problem.text) > _SHOWN else 0
    text = printable(problem.text[cut : cut + _SHOWN])
    before, fault = text[: start - cut], text[start - cut :][: problem.length]
    opening, closing = "…" if cut else "", "…" if len(problem.text) > cut + _SHOWN else ""
    return (
        printable(f"{file}:{problem.line}:{problem.column}: {problem.message} [{problem.rule}]"),
        f"    {opening}{text.rstrip()}{closing}",
        f"    {' ' * _width(opening + before)}{'^' * max(1, _width(fault))}",
    )


def verdict_line(report: Report) -> str:
    verdict = report.verdict()
    if report.problems:
        verdict += f" ({counted(report.problem_count, 'problem')})"
    return f"Verdict: {verdict}"


def places(placings: Iterable[Placing]) -> list[tuple[str, ...]]:
    """Best first, ties sharing a place. Each game has its own run of places, illegal ones last."""
    by_game: dict[str, list[Placing]] = {}
    for placing in placings:
        by_game.setdefault(placing.game, []).append(placing)
    rows: list[tuple[str, ...]] = []
    for game, group in sorted(by_game.items(), key=lambda item: not item[0]):
        place, above = 0, None
        for index, row in enumerate(sorted(group, key=_merit, reverse=True), 1):
            if _merit(row) != above:
                place, above = index, _merit(row)
            numbers = (str(place), str(row.score)) if game else ("", "")
            rows.append(
                (numbers[0], printable(row.player), numbers[1], printable(row.rank), row.verdict)
            )
    return rows


def table_lines(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> Iterator[str]:
    """Aligned columns; those in `right` hold numbers."""
    widths = [min(40, max(_width(row[i]) for row in rows)) for i in range(len(rows[0]))]
    for row in rows:
        cells = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - _width(cell))
            cells.append(padding + cell if index in right else cell + padding)
        yield "  ".join(cells).rstrip()


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    import csv

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula, also after a semicolon."""
    parts = cell.split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "')[:1] in tuple("=+-@") else part for part in parts
    )


def _merit(placing: Placing) -> tuple[bool, int, int]:
    return placing.trusted, placing.score, placing.tiebreak


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0
        if unicodedata.category(c) in ("Mn", "Cf")
        else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )
