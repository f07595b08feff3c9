"""A round and a league as tables, for the terminal, the wall or a spreadsheet."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from rollwrite.core.tables import Cell, SignedNumber, Table
from rollwrite.games import STANDARD, load_spec
from rollwrite.language import Language, Message
from rollwrite.language.spelling import printable
from rollwrite.page.output import Document
from rollwrite.printing.options import Printing
from rollwrite.result import Result, Standing
from rollwrite.scoring.league import League, Row
from rollwrite.scoring.round import Round, is_scored

TABLE_FORMATS = ("pdf", "xlsx", "csv")
COLUMNS = ("place", "player", "score", "rank", "verdict")
_UNREAD = "×"


def headings(language: Language) -> tuple[str, ...]:
    """Those of a round's table."""
    return tuple(language(f"report.column_{column}") for column in COLUMNS)


def row_name(result: Result, language: Language, for_wall: bool = False) -> str:
    """What a table calls a result: its winners, its player, or else its place in its file."""
    name, source = (result.score and result.score.name) or result.player, result.source
    if for_wall:
        name = name or Message("round.unnamed")
    elif result.score and result.score.seats:
        name = Message("wahoo-report.row", seats=name, file=source.file, line=source.line)
    return printable(language.show(name or str(source)))


def round_table(played: Round, language: Language, for_wall: bool = False) -> Table:
    """The table of places. One for the wall names no file, and repeats nothing in every row."""
    rows: list[Sequence[Cell]] = []
    sections = []
    for run in played.ranking():
        if run.name:
            sections.append(len(rows))
            rows.append(("", printable(language.show(run.name)), "", "", ""))
        for place, result, _ in run.placings:
            shown = result.for_people()
            rank = shown.score.rank if place and shown.score and result.counts else ""
            verdict = shown.verdict
            if for_wall and place:  # where the score's sign and its key say the rest
                rank = "" if result.needs_a_look else rank
                verdict = "" if result.finished or signs([result]) else Message("report.unfinished")
            rows.append(
                (
                    place or "",
                    row_name(result, language, for_wall),
                    _signed(result.points, "", signs([result])) if place else "",
                    printable(language.show(rank)),
                    printable(language.show(verdict)),
                )
            )
    notes = _notes(played.counted, language, for_wall)
    labels = {result.round for result in played.counted if result.score}
    title = played.name or (len(labels) == 1 and labels.pop()) or language("league.results")
    return Table(printable(title), headings(language), rows, (0, 2), notes=notes, sections=sections)


def signs(results: Sequence[Result]) -> str:
    """The marks after a score: * without an illegal fence, ! counted as 0, ? needs a look."""
    if any(result.needs_a_look for result in results):
        return "?"
    if not all(result.counts for result in results):
        return "!"
    return "*" if any(result.standing is Standing.FORGIVEN for result in results) else ""


def _notes(results: Sequence[Result], language: Language, for_wall: bool) -> list[str]:
    """The key to the signs, and what the table cannot vouch for."""
    used = {signs([result]) for result in results if is_scored(result)}
    keys = {"*": "lenient", "!": "illegal", "?": "doubted"}
    notes = [language(f"league.{key}_key") for sign, key in keys.items() if sign in used]
    if unread := sum(not is_scored(result) for result in results):
        notes.append(language("round.unread", n=unread))
    if for_wall and any(result.details.get("dice_checked") is False for result in results):
        notes.append(language("round.dice_not_checked"))
    return notes


def league_table(
    league: League,
    language: Language,
    best_possible: Sequence[Sequence[int]] = (),
    for_wall: bool = False,
    title: str | None = None,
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
        (
            row.place,
            language("round.unnamed") if for_wall and not row.is_named else printable(row.player),
            *_round_cells(row, by_places),
            _signed(row.total, "", "?" * any(one and one.needs_a_look for one in row.rounds)),
        )
        for row in league.rows
    ]
    footer = []
    if any(best_possible):
        bests = [cell for totals in best_possible for cell in (_range(totals), "")[: 1 + by_places]]
        footer.append(("", language("league.best_possible"), *bests, ""))
    entries = [entry for row in league.rows for entry in row.rounds if entry]
    keys = {
        "places": by_places,
        "dropped": any(row.dropped for row in league.rows) or not all(e.is_ranked for e in entries),
        "unread": any(row.unread for row in league.rows),
    }
    notes = [language(f"league.{key}_key") for key, is_needed in keys.items() if is_needed]
    return Table(
        printable(title or language("league.title")),
        (place, player, *columns, language("league.total")),
        rows,
        (0, *range(2, len(columns) + 3)),
        footer,
        notes + _notes(league.results, language, for_wall),
    )


def _round_cells(row: Row, by_places: bool) -> Iterable[Cell]:
    for index, entry in enumerate(row.rounds):
        is_dropped = index in row.dropped
        if not entry:
            yield _UNREAD if index in row.unread else None
        else:
            opening, closing = _brackets(not entry.is_ranked or (is_dropped and not by_places))
            yield _signed(entry.merit.points, opening, signs(entry.results) + closing)
        if by_places:
            yield _signed(row.places[index], *_brackets(is_dropped))


def _brackets(are_wanted: bool) -> tuple[str, str]:
    return ("(", ")") if are_wanted else ("", "")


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
