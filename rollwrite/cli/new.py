"""`rollwrite new`."""

import os

import click

from rollwrite.cli import console, options
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import refuse_to_overwrite, write_text
from rollwrite.jobs.new import blank_log, spec_text


@click.command("new", short_help="Write a spec to edit, or a log to fill in.")
@click.argument("reference", metavar="SPEC")
@click.option("-o", "--output", metavar="FILE", help="Where to write it; - is standard output.")
@click.option("--log", is_flag=True, help="A blank log, in place of a spec.")
@options.force
def command(reference: str, output: str | None, log: bool, force: bool) -> None:
    """Write a commented spec to edit, or a blank log to fill in.

    \b
    Examples:
      rollwrite new wahoo -o family.toml
      rollwrite new raging-bulls --log -o sunday.log
    """
    spec = options.load(reference)
    usual = f"my-{spec.origin.name}.{'log' if log else 'toml'}"
    path = usual if output in (None, "-") else str(output)
    suffix = os.path.splitext(path)[1].lower()
    if not os.path.isdir(path) and (
        suffix in (".toml", ".pdf", ".svg", ".png", ".dxf") if log else suffix != ".toml"
    ):
        wanted = "A log's name ends in .log or .txt" if log else "A spec's name ends in .toml"
        other = "leave out --log" if log else "add --log"
        raise RollwriteError(f"{wanted}. Change the name, or {other}.", path)
    text = (blank_log if log else spec_text)(spec, path)
    if output == "-":
        console.save(text)
        return
    if not force:
        refuse_to_overwrite(path)
    write_text(path, text)
    console.wrote(f"{path}. Edit it, and then run: rollwrite {'check' if log else 'build'} {path}")
