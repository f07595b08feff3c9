"""A round and a league as tables, for the terminal, the wall or a spreadsheet."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from rollwrite.core.tables import Cell, SignedNumber, Table
from rollwrite.games import STANDARD, load_spec
from rollwrite.language import Language
from rollwrite.language.spelling import printable
from rollwrite.page.output import Document
from rollwrite.printing.options import Printing
from rollwrite.result import Result
from rollwrite.scoring.league import Entry, League, Row
from rollwrite.scoring.round import Round
from rollwrite.scoring.views import with_doubts

TABLE_FORMATS = ("pdf", "xlsx", "csv")
COLUMNS = ("place", "player", "score", "rank", "verdict")


def headings(language: Language) -> tuple[str, ...]:
    """Those of a round's table."""
    return tuple(language(f"report.column_{column}") for column in COLUMNS)


def row_name(result: Result, language: Language) -> str:
    """What a table calls a result: its winners, its player, or else its place in its file."""
    name = (result.score and result.score.name) or result.player or str(result.source)
    return printable(language.show(name))


def round_table(played: Round, language: Language) -> Table:
    """The table of places."""
    rows = [
        (
            place or "",
            row_name(result, language),
            result.score.points if result.score else "",
            printable(language.show(result.score.rank)) if result.score else "",
            printable(language.show(with_doubts(result.verdict, result))),
        )
        for place, result, _ in played.ranking()
    ]
    return Table(played.name or language("league.results"), headings(language), rows, (0, 2))


def league_table(
    league: League, language: Language, best_possible: Sequence[Sequence[int]] = ()
) -> Table:
    """The league's table. `best_possible` holds the `best_totals` of each round."""
    by_places = league.by == "places"
    columns = [
        heading
        for name in (printable(one.name) for one in league.rounds)
        for heading in (name, language("league.place_in", round=name))[: 1 + by_places]
    ]
    place, player = headings(language)[:2]
    rows = [
        (row.place, printable(row.player), *_round_cells(row, by_places), row.total)
        for row in league.rows
    ]
    footer = []
    if any(best_possible):
        bests = [cell for totals in best_possible for cell in (_range(totals), "")[: 1 + by_places]]
        footer.append(("", language("league.best_possible"), *bests, ""))
    entries = [entry for row in league.rows for entry in row.rounds if entry]
    keys = {
        "places": by_places,
        "dropped": any(row.dropped for row in league.rows),
        "lenient": any(entry.is_forgiven for entry in entries),
        "illegal": not all(entry.merit.counts for entry in entries),
        "doubted": any(entry.result.doubts for entry in entries),
    }
    return Table(
        language("league.title"),
        (place, player, *columns, language("league.total")),
        rows,
        (0, *range(2, len(columns) + 3)),
        footer,
        [language(f"league.{key}_key") for key, is_needed in keys.items() if is_needed],
    )


def _round_cells(row: Row, by_places: bool) -> Iterable[Cell]:
    for index, entry in enumerate(row.rounds):
        opening, closing = "()" if index in row.dropped else ("", "")
        if by_places:
            yield entry and _signed(entry.merit.points, "", _signs(entry))
            yield _signed(row.places[index], opening, closing)
        else:
            yield entry and _signed(entry.merit.points, opening, _signs(entry) + closing)


def _signs(entry: Entry) -> str:
    standing = "*" if entry.is_forgiven else "" if entry.merit.counts else "!"
    return standing + "?" * bool(entry.result.doubts)


def _signed(number: int, before: str, after: str) -> Cell:
    return SignedNumber(number, before, after) if before or after else number


def _range(totals: Sequence[int]) -> Cell:
    if not totals:
        return None
    return totals[0] if min(totals) == max(totals) else f"{min(totals)}–{max(totals)}"


def table_document(
    table: Table, file_format: str, language: Language, printing: Printing
) -> Document:
    """A table as a file, in one of `TABLE_FORMATS`."""
    if file_format != "pdf":
        from rollwrite.page.spreadsheet import csv_file, workbook

        separator = language.setting("cell_separator")
        content = csv_file(table, separator) if file_format == "csv" else workbook(table)
        return Document(file_format, (content,), 1)
    from rollwrite.page.table import table_pages
    from rollwrite.printing.build import print_all

    look = replace(load_spec(STANDARD), title=table.title)
    return print_all([(look, partial(table_pages, table))], "pdf", printing)
