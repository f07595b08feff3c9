"""`rollwrite league`."""

import json
from collections.abc import Iterator
from typing import Any

import click

from rollwrite.cli import console, options
from rollwrite.cli.command import Command, OneOf, Whole
from rollwrite.core.errors import RollwriteError
from rollwrite.core.progress import Progress
from rollwrite.language import Message
from rollwrite.page.output import writable_format
from rollwrite.referee import Marking
from rollwrite.result import Result
from rollwrite.scoring.check import check_paths
from rollwrite.scoring.league import By, best_totals, round_names
from rollwrite.scoring.league import league as league_of
from rollwrite.scoring.round import Round
from rollwrite.scoring.settings import Settings
from rollwrite.scoring.tables import TABLE_FORMATS, league_table, table_document


@click.command("league", cls=Command)
@click.argument("rounds", metavar="ROUND...", nargs=-1, required=True)
@click.option("--by", type=OneOf(["scores", "places"]), default="scores")
@click.option("--best", type=Whole(1), metavar="N")
@click.option("--lenient", is_flag=True)
@click.option("--spec", "reference", metavar="SPEC")
@click.option("--encoding", metavar="NAME")
@click.option("--json", "as_json", is_flag=True)
@click.option("-o", "--output", metavar="FILE")
@options.flags(options.PAGE_OPTIONS)
@options.cores
def command(
    rounds: tuple[str, ...],
    by: By,
    best: int | None,
    lenient: bool,
    reference: str | None,
    encoding: str | None,
    as_json: bool,
    output: str | None,
    cores: int,
    **flags: Any,
) -> int:
    kind = "" if output is None else writable_format(output, TABLE_FORMATS)
    printing, language = options.take_page_options(flags, kind == "pdf"), console.language()
    console.will_write(output)
    spec = options.load(reference) if reference else None
    settings = Settings(spec, Marking(lenient=lenient), encoding, language, cores)
    refused: list[RollwriteError] = []

    def results(path: str, progress: Progress) -> Iterator[Result]:
        for finding in check_paths([path], settings, progress):
            if isinstance(finding, Result):
                yield finding.brief()
            elif isinstance(finding, RollwriteError):
                refused.append(finding)
                console.complain(finding)
            else:
                console.tell(finding)

    with console.progress_bar() as progress:
        played = [
            Round(name, list(results(path, progress)))
            for name, path in zip(round_names(rounds), rounds, strict=True)
        ]
        league = league_of(played, by, best)
        best_possible = [best_totals(one, progress) for one in played if output or not as_json]
    table = league_table(league, language, best_possible)
    for note in league.notes:
        console.note(note)
    if lenient and all(result.can_be_forgiven is None for result in league.results):
        console.note(Message("league.nothing_lenient"))
    rows = (json.dumps(row.as_json(by)) for row in league.rows)
    for line in rows if as_json else table.lines():
        console.say(line)
    if output and (league.lacks_a_round or any(error.file in rounds for error in refused)):
        console.tell(Message("files.not_written", file=output))
    elif output:
        console.deliver(table_document(table, kind, language, printing), output, as_json)
    return 2 if refused else max(result.exit_code for result in league.results)
