"""`rollwrite simulate`."""

import json

import click

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.cli import console, options
from rollwrite.cli.command import Command, OneOf, Whole
from rollwrite.core.chance import seed_or_fresh
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import allow_editing, check_writable, read_bytes, write_files
from rollwrite.core.model import Spec
from rollwrite.language import Message
from rollwrite.printing import simulate as job
from rollwrite.simulation import BOTS


@click.command("simulate", cls=Command)
@click.argument("reference", metavar="SPEC")
@click.option("--games", type=Whole(1, job.MOST_GAMES), default=1000, metavar="N")
@click.option("--seed", metavar="SEED")
@click.option("--bot", type=OneOf(BOTS), default=BOTS[0])
@click.option("--json", "as_json", is_flag=True)
@click.option("--plot", metavar="FILE")
@click.option("--logs", metavar="DIR")
@click.option("--write-ranks", is_flag=True)
@options.force
@options.cores
def command(
    reference: str,
    games: int,
    seed: str | None,
    bot: str,
    as_json: bool,
    plot: str | None,
    logs: str | None,
    write_ranks: bool,
    force: bool,
    cores: int,
) -> None:
    spec, seed = options.load(reference), seed_or_fresh(seed)
    plot_format = ""
    if plot:
        from rollwrite.page.output import writable_format

        plot_format = writable_format(plot)
    own_file = _own_file(spec) if write_ranks else None
    console.will_write(plot, own_file, logs)
    folder = None
    if logs:
        from rollwrite.printing.saving import LogFolder

        folder = LogFolder(spec, logs, games, force)
    try:
        with console.progress_bar() as progress:
            take_log = folder.write if folder else None
            findings = job.simulate(spec, games, seed, bot, cores, progress, take_log)
    finally:
        for note in folder.notes if folder else ():
            console.note(note)
    say = console.tell if as_json else console.say
    if logs:
        say(Message("simulate.wrote_logs", n=games, folder=logs))
    for line in [json.dumps(findings.as_json())] if as_json else findings.lines(console.language()):
        console.say(line)
    if plot:
        console.deliver(job.draw(findings, plot_format, options.take_printing({})), plot, as_json)
    if own_file:
        _write_ranks(own_file, findings.ranks)
        say(Message("simulate.wrote_ranks", file=own_file))


def _own_file(spec: Spec) -> str:
    if not isinstance(spec, BullsSpec):
        raise RollwriteError(Message("simulate.no_ranks", game=spec.game))
    if not spec.origin.path:
        raise RollwriteError(Message("simulate.not_your_file", name=spec.origin.reference))
    allow_editing(spec.origin.path)
    check_writable(spec.origin.path)
    return spec.origin.path


def _write_ranks(path: str, ranks: list[tuple[int, str]]) -> None:
    from rollwrite.printing.rank_table import with_ranks

    content = with_ranks(read_bytes(path), path, ranks)
    allow_editing(path)
    write_files([(path, content)])
