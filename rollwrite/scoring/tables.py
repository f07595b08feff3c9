"""The table of places and the league's, for the terminal, the wall or a spreadsheet."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rollwrite.core.tables import Cell, Marked, Table
from rollwrite.engine.places import Placing, headings, places
from rollwrite.games import STANDARD, load_spec
from rollwrite.language import Language
from rollwrite.language.spelling import printable
from rollwrite.printing.options import Printing

if TYPE_CHECKING:
    from rollwrite.page.output import Document
    from rollwrite.scoring.league import League, Row

TABLE_FORMATS = ("pdf", "xlsx", "csv")
_SIGNS = {"legal": "", "lenient": "*", "illegal": "!"}


def places_table(placings: Iterable[Placing], language: Language) -> Table:
    rows = [
        (int(place) if place else "", player, int(score) if score else "", rank, verdict)
        for place, player, score, rank, verdict in places(placings, language)
    ]
    return Table(language("league.results"), headings(language), rows, (0, 2))


def league_table(
    league: "League", language: Language, best_possible: Sequence[Sequence[int]] = ()
) -> Table:
    """`best_possible` holds, for each round, the best totals of those sheets that print rolls."""
    by_places = league.by == "places"
    columns = [
        heading
        for name in map(printable, league.rounds)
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
    standings = {entry.standing for row in league.rows for entry in row.rounds if entry}
    keys = {
        "places": by_places,
        "dropped": any(row.dropped for row in league.rows),
        "lenient": "lenient" in standings,
        "illegal": "illegal" in standings,
        "doubted": any(entry and entry.doubted for row in league.rows for entry in row.rounds),
    }
    return Table(
        language("league.title"),
        (place, player, *columns, language("league.total")),
        rows,
        (0, *range(2, len(columns) + 3)),
        footer,
        [language(f"league.{key}_key") for key, is_needed in keys.items() if is_needed],
    )


def _round_cells(row: "Row", by_places: bool) -> Iterable[Cell]:
    for index, entry in enumerate(row.rounds):
        opening, closing = "()" if index in row.dropped else ("", "")
        sign = _SIGNS[entry.standing] + "?" * entry.doubted if entry else ""
        if by_places:
            yield entry and _marked(entry.score, "", sign)
            yield _marked(row.places[index], opening, closing)
        else:
            yield entry and _marked(entry.score, opening, sign + closing)


def _marked(number: int, before: str, after: str) -> Cell:
    return Marked(number, before, after) if before or after else number


def _range(totals: Sequence[int]) -> Cell:
    if not totals:
        return None
    return totals[0] if min(totals) == max(totals) else f"{min(totals)}–{max(totals)}"


def table_document(
    table: Table, file_format: str, language: Language, printing: Printing | None = None
) -> "Document":
    """One of `TABLE_FORMATS`."""
    from rollwrite.page.output import Document

    if file_format != "pdf":
        from rollwrite.page.spreadsheet import csv_file, workbook

        separator = language.setting("cell_separator")
        content = csv_file(table, separator) if file_format == "csv" else workbook(table)
        return Document(file_format, (content,), 1)
    from functools import partial

    from msgspec.structs import replace

    from rollwrite.page.table import table_pages
    from rollwrite.printing.build import print_all

    look = replace(load_spec(STANDARD), title=table.title)
    return print_all([(look, partial(table_pages, table))], "pdf", printing or Printing())
