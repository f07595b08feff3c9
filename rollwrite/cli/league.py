"""`rollwrite league`."""

import json
from typing import Any

import click

from rollwrite.cli import console, options
from rollwrite.cli.bars import bars
from rollwrite.cli.command import Command
from rollwrite.cli.values import OneOf, Whole
from rollwrite.core.errors import RollwriteError
from rollwrite.jobs.rounds import league_of
from rollwrite.language import Message
from rollwrite.page.output import writable_format
from rollwrite.referee import Marking
from rollwrite.scoring.check import Inputs
from rollwrite.scoring.league import By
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
    refused: list[RollwriteError] = []
    spec, marking = options.load(reference) if reference else None, Marking(lenient=lenient)
    with bars() as progress:
        inputs = Inputs(
            console.tell, spec, marking, encoding, language, refused.append, cores, progress
        )
        try:
            league, best_possible = league_of(rounds, inputs, by, best)
        finally:
            for error in refused:
                console.complain(error)
        table = league_table(league, language, best_possible() if output or not as_json else ())
    for note in league.notes:
        console.note(note)
    if lenient and not league.heeds_lenient:
        console.note(Message("league.nothing_lenient"))
    rows = (json.dumps(row.as_json(by)) for row in league.rows)
    for line in rows if as_json else table.lines():
        console.say(line)
    if output and (league.lacks_a_round or any(error.file in rounds for error in refused)):
        console.tell(Message("files.not_written", file=output))
    elif output:
        console.deliver(table_document(table, kind, language, printing), output, as_json)
    return 2 if refused else league.exit_code
