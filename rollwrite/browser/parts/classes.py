"""Score, for many sheets: a round's table of places, and the league."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rollwrite.browser.parts.scoring import Log, Marked, Standing, reports_of, standing
from rollwrite.browser.request import Call, Download, Values, Word, quick, slow
from rollwrite.core.errors import RollwriteError
from rollwrite.core.tables import Table, cell_text
from rollwrite.engine.places import Placing, places
from rollwrite.engine.report import Report
from rollwrite.language import Message
from rollwrite.printing.options import Printing
from rollwrite.scoring.league import Round, league
from rollwrite.scoring.players import roll_call
from rollwrite.scoring.tables import league_table, places_table, table_document

_MOST_SOLVED = 4
Entries = Annotated[list[Marked | Log], Meta(max_length=2000)]


class OneRound(Values, frozen=True):
    name: Word
    entries: Entries


class Class(Values, frozen=True):
    round: OneRound
    lenient: bool = False
    names: Annotated[tuple[Word, ...], Meta(max_length=10_000)] = ()  # who should have handed in


class Row(Struct):
    entry: int
    game: int  # within a log that holds several
    place: str
    player: str
    score: str
    rank: str
    verdict: str
    standing: Standing


class Places(Struct):
    rows: list[Row]  # best first
    refusals: list[tuple[int, str]]  # entries that could not be checked, and why
    roll_call: list[str]


def _checked(
    entries: Entries, lenient: bool, call: Call, refusals: list[tuple[int, str]]
) -> Iterator[tuple[int, int, Report]]:
    """One entry that cannot be checked does not spoil the others."""
    for index, entry in enumerate(entries):
        try:
            reports = [report for report, _ in reports_of(entry, call, lenient)]
        except RollwriteError as error:
            refusals.append((index, call.show(error.reason)))
        else:
            yield from ((index, game, report) for game, report in enumerate(reports))


def _placing(report: Report, placing: Placing) -> Placing:
    """A game without a player is called by its entry's label."""
    unnamed = placing.player in (report.place, f"{report.file}:{report.line}")
    return placing._replace(player=report.file) if unnamed else placing


@quick
def table(given: Class, call: Call) -> Places:
    refusals: list[tuple[int, str]] = []
    games = list(_checked(given.round.entries, given.lenient, call, refusals))
    placings = [_placing(report, report.placing()) for *_, report in games]
    numbered = (placing._replace(player=str(index)) for index, placing in enumerate(placings))
    rows = []
    for place, number, score, rank, verdict in places(numbered, call.language):
        (entry, game, report), player = games[int(number)], call.show(placings[int(number)].player)
        rows.append(Row(entry, game, place, player, score, rank, verdict, standing(report)))
    players = [report.player for *_, report in games]
    remarks = roll_call(given.names, players) if given.names else ()
    return Places(rows, refusals, [*map(call.show, remarks)])


class Season(Values, frozen=True):
    rounds: Annotated[list[OneRound], Meta(min_length=1, max_length=200)]
    lenient: bool = False
    by: Literal["scores", "places"] = "scores"
    best: Annotated[int, Meta(ge=1)] | None = None


def _reports(one: OneRound, lenient: bool, call: Call) -> list[Report]:
    refusals: list[tuple[int, str]] = []
    reports = [report for *_, report in _checked(one.entries, lenient, call, refusals)]
    for index, reason in refusals:
        call.note(RollwriteError(reason, one.entries[index].label))
    return reports


def _league(season: Season, call: Call) -> Table:
    rounds = [Round(one.name, _reports(one, season.lenient, call)) for one in season.rounds]
    # Named after their round too, or "Sheet 1" of two rounds would be taken for one player.
    unnamed = [
        (one.name, report)
        for one in rounds
        for report in one.reports
        if report.game and not all(placing.player for placing in report.players())
    ]
    for name, report in unnamed:
        report.player = f"{report.file} ({name})"
    if unnamed:
        call.note(Message("web.unnamed", n=len(unnamed)))
    counted = league(rounds, season.by, season.best)
    for note in counted.notes:
        call.note(note)
    return league_table(counted, call.language, [_best_totals(one, call) for one in season.rounds])


def _best_totals(one: OneRound, call: Call) -> list[int]:
    """Of the round's sheets that print their rolls, where few enough differ to solve them all."""
    from rollwrite.printing.solve import best_total

    sheets = {entry.sheet for entry in one.entries if isinstance(entry, Marked)}
    if len(sheets) > _MOST_SOLVED or not all(isinstance(entry, Marked) for entry in one.entries):
        return []
    return [best.total for sheet in sheets if (best := best_total(call.spec(sheet)))]


class Standings(Struct):
    headings: list[str]
    rows: list[list[str]]
    keys: list[str]


@slow
def standings(season: Season, call: Call) -> Standings:
    made = _league(season, call)
    rows = [[*map(cell_text, row)] for row in (*made.rows, *made.footer)]
    return Standings([*made.headings], rows, [*made.notes])


class TableFile(Values, frozen=True):
    """One round gives its table of places, unless a league is asked for."""

    season: Season
    is_league: bool
    format: Literal["pdf", "xlsx", "csv"]
    paper: Word


@slow
def file(given: TableFile, call: Call) -> Download:
    season, language = given.season, call.language
    if given.is_league:
        made = _league(season, call)
    else:
        reports = _reports(season.rounds[0], season.lenient, call)
        placings = (_placing(report, report.placing_with_doubts()) for report in reports)
        made = places_table(placings, language)._replace(title=season.rounds[0].name)
    printing = Printing(paper=given.paper, lang=language.code)
    return call.download(made.title, table_document(made, given.format, language, printing))
