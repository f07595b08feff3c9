"""`rollwrite league`."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

import click

from rollwrite.cli import console, options
from rollwrite.cli.command import Command, OneOf, Whole
from rollwrite.core.errors import RollwriteError
from rollwrite.core.progress import Progress
from rollwrite.language import Message
from rollwrite.page.output import writable_format
from rollwrite.referee import Marking
from rollwrite.result import Result, exit_code
from rollwrite.scoring.check import check_files, list_files, unreadable_file
from rollwrite.scoring.league import By, absences, best_totals, round_names
from rollwrite.scoring.league import league as league_of
from rollwrite.scoring.settings import Settings
from rollwrite.scoring.tables import TABLE_FORMATS, league_table, table_document


@click.command("league", cls=Command)
@click.argument("rounds", metavar="ROUND...", nargs=-1, required=True)
@click.option("--by", type=OneOf(["scores", "places"]), default="scores")
@click.option("--best", type=Whole(1), metavar="N")
@options.marking
@click.option("--names", "names_file", metavar="FILE")
@click.option("--name-column", metavar="COLUMN")
@click.option("--title", metavar="TEXT")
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
    lenient: bool | None,
    names_file: str | None,
    name_column: str | None,
    title: str | None,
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
    settings = Settings(spec, Marking(lenient=lenient is not False), encoding, language, cores)
    names = options.class_list(names_file, name_column, encoding if names_file else None)
    missing: list[RollwriteError] = []

    def results(path: str, progress: Progress) -> Iterator[Result]:
        files, findings = list_files([path], names_file)
        for finding in chain(findings, check_files(files, settings, progress)):
            if isinstance(finding, Result):
                yield finding.brief()
            elif isinstance(finding, RollwriteError):
                console.complain(finding)
                if result := unreadable_file(finding, files):
                    yield result
                else:
                    missing.append(finding)
            else:
                console.tell(finding)

    with console.progress_bar() as progress:
        heaps = [
            (name, list(results(path, progress)))
            for name, path in zip(round_names(rounds), rounds, strict=True)
        ]
        league = league_of(heaps, by, best)
        bests = [best_totals(one, progress) for one in league.rounds if output or not as_json]
    for note in (*league.notes, *league.reasons_to_look):
        console.note(note)
    if lenient is not None and all(one.can_be_forgiven is None for one in league.results):
        console.note(Message("league.nothing_lenient"))
    rows = (json.dumps(row.as_json(by)) for row in league.rows)
    for line in rows if as_json else league_table(league, language, bests).lines():
        console.say(line)
    remarks = [remark for one in league.rounds if names for remark in absences(one, names)]
    if any(one.needs_a_look and one.provenance.picture for one in league.results):
        remarks.append(Message("round.how_to_settle"))
    for remark in remarks:
        (console.tell if as_json else console.say)(remark)
    if output and (league.lacks_a_round or missing):
        console.tell(Message("files.not_written", file=output))
    elif output:
        table = league_table(league, language, bests, kind == "pdf", title)
        console.deliver(table_document(table, kind, language, printing), output, as_json)
    return 2 if missing else exit_code(league.results)
