"""`rollwrite check`."""

from typing import Any

import click

from rollwrite.cli import options
from rollwrite.cli.check_files import check_files
from rollwrite.cli.check_outputs import Outputs
from rollwrite.cli.command import Command, Misuse
from rollwrite.language import Message
from rollwrite.referee import Marking
from rollwrite.scoring.check import Checked


@click.command("check", cls=Command)
@click.argument("paths", metavar="FILE...", nargs=-1)
@click.option("--ask", is_flag=True)
@click.option("--spec", "reference", metavar="SPEC")
@click.option("--json", "as_json", is_flag=True)
@click.option("--csv", "as_csv", is_flag=True)
@click.option("-o", "--output", metavar="FILE")
@click.option("--names", "names_file", metavar="FILE")
@click.option("--name-column", metavar="COLUMN")
@click.option("--lenient", is_flag=True)
@click.option("--keep-going", is_flag=True)
@click.option("--review", is_flag=True)
@click.option("--draw", metavar="FILE")
@click.option("--save", metavar="DIR")
@click.option("--encoding", metavar="NAME")
@options.flags(options.PAGE_OPTIONS)
@options.cores
def command(
    paths: tuple[str, ...],
    ask: bool,
    reference: str | None,
    names_file: str | None,
    name_column: str | None,
    lenient: bool,
    keep_going: bool,
    encoding: str | None,
    cores: int,
    **flags: Any,
) -> int:
    if flags["as_json"] and flags["as_csv"]:
        raise Misuse(Message("command-check.json_or_csv"))
    if ask and (paths or flags["as_json"] or flags["as_csv"] or flags["save"]):
        raise Misuse(Message("command-check.ask_alone"))
    if not (ask or paths):
        raise Misuse(Message("command-check.nothing_named"))
    spec = options.load(reference) if reference else None
    marking = Marking(keep_going, lenient)
    names = options.class_list(names_file, name_column, encoding if names_file else None)
    if ask:
        from rollwrite.cli.ask import ask_for_sheets

        is_log = (flags["output"] or "").lower().endswith((".log", ".txt"))
        class_file = flags.pop("output") if is_log else None
        outputs = Outputs(flags, asked=True)
        outputs.take_all(
            Checked(*game) for game in ask_for_sheets(spec, names, class_file, marking)
        )
        return outputs.finish(())
    return check_files(paths, flags, spec, marking, encoding, cores, names, names_file)
