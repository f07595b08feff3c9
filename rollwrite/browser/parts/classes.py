"""Score, for many sheets: a round's table of places, and the league."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwrite.browser.parts.scoring import Log, MarkedSheet, results_of
from rollwrite.browser.request import Call, Download, Values, Word, quick, slow
from rollwrite.core.errors import RollwriteError
from rollwrite.core.tables import Table, cell_text
from rollwrite.language import Message
from rollwrite.printing.options import Printing
from rollwrite.result import Result, Standing
from rollwrite.scoring.league import best_totals, league
from rollwrite.scoring.players import roll_call
from rollwrite.scoring.round import Round
from rollwrite.scoring.tables import league_table, round_table, row_name, table_document

_MOST_SOLVED = 4  # different sheets in a round, for its best possible total


class OneRound(Values, frozen=True):
    name: Word
    entries: Annotated[list[MarkedSheet | Log], Meta(max_length=2000)]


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


def _check(one: OneRound, lenient: bool, call: Call) -> Iterator[list[Result] | RollwriteError]:
    """Each entry's results. One that cannot be checked does not spoil the others."""
    for entry in one.entries:
        try:
            yield results_of(entry, call, lenient)
        except RollwriteError as error:
            yield RollwriteError(error.reason, entry.label)


def _labelled(result: Result, suffix: str = "") -> Result:
    """A game without a player is called by its entry's label."""
    return replace(result, player=result.player or result.source.file + suffix)


@quick
def table(given: Class, call: Call) -> Places:
    """A round's places."""
    refusals, origins, results = [], [], []
    for entry, checked in enumerate(_check(given.round, given.lenient, call)):
        if isinstance(checked, RollwriteError):
            refusals.append((entry, call.show(checked.reason)))
        else:
            origins += [(entry, game) for game in range(len(checked))]
            results += checked
    rows = [
        Row(
            *origins[number],
            str(place or ""),
            row_name(_labelled(result), call.language),
            str(result.score.points) if result.score else "",
            call.show(result.score.rank) if result.score else "",
            call.show(result.verdict),
            result.standing,
        )
        for run in Round.of(given.round.name, results).ranking()
        for place, result, number in run.placings
    ]
    remarks = roll_call(given.names, (one.player for one in results)) if given.names else ()
    return Places(rows, refusals, [*map(call.show, remarks)])


class Season(Values, frozen=True):
    rounds: Annotated[list[OneRound], Meta(min_length=1, max_length=200)]
    lenient: bool = False
    by: Literal["scores", "places"] = "scores"
    best: Annotated[int, Meta(ge=1)] | None = None


def _results(one: OneRound, lenient: bool, call: Call) -> Iterator[Result]:
    for checked in _check(one, lenient, call):
        if isinstance(checked, RollwriteError):
            call.note(checked)
        else:
            yield from checked


def _league(season: Season, call: Call) -> Table:
    rounds, unnamed = [], 0
    for one in season.rounds:
        results = list(_results(one, season.lenient, call))
        unnamed += sum(not (r.player or r.score.seats) for r in results if r.score)
        # Named after their round too, or "Sheet 1" of two rounds would be taken for one player.
        rounds.append((one.name, results))
    if unnamed:
        call.note(Message("web.unnamed", n=unnamed))
    counted = league(rounds, season.by, season.best)
    for note in counted.notes:
        call.note(note)
    best = [best_totals(one, most=_MOST_SOLVED) for one in counted.rounds]
    return league_table(counted, call.language, best)


class Standings(Struct):
    headings: list[str]
    rows: list[list[str]]
    keys: list[str]


@slow
def standings(season: Season, call: Call) -> Standings:
    """The league's table."""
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
    """A table to download."""
    season, language = given.season, call.language
    if given.is_league:
        made = _league(season, call)
    else:
        results = map(_labelled, _results(season.rounds[0], season.lenient, call))
        made = round_table(Round.of(season.rounds[0].name, results), language)
    printing = Printing(paper=given.paper, lang=language.code)
    return call.download(made.title, table_document(made, given.format, language, printing))
