"""`rollwrite build`."""

from typing import Any

import click

from rollwrite.cli import console, options
from rollwrite.games import GAMES
from rollwrite.jobs.build import Printing, build, with_options


@click.command("build", short_help="Print a score sheet or a board.")
@click.argument("reference", metavar="SPEC")
@click.option("-o", "--output", metavar="FILE", help="A .pdf, .svg or .png; for boards also .dxf.")
@options.printing
@click.option(
    "--rolls", metavar="SEED", help="Sheets: print the same bulls and rolls for everyone."
)
@click.option("--marble", metavar="LENGTH", help="Boards: true size for these marbles, as 16mm.")
@click.option("--pitch", metavar="LENGTH", help="Boards: true size by the holes' spacing, as 1in.")
@click.option("--hole", metavar="LENGTH", help="Boards: the holes' diameter.")
@click.option("--drill", is_flag=True, help="Boards: the drilling template, at true size.")
@click.option("--coins", is_flag=True, help="Boards: large enough for coins, on several pages.")
def command(reference: str, output: str | None, **flags: Any) -> None:
    """Print a score sheet or a board.

    SPEC is a template (see "rollwrite templates"), a .toml file, or the code on a sheet.

    \b
    Examples:
      rollwrite build raging-bulls --copies 4
      rollwrite build wahoo --marble 16mm --drill -o template.pdf
    """
    own = {key: flags.pop(key) for game in GAMES.values() for key in game.options}
    spec = with_options(options.load(reference), own)
    console.announce(build(spec, output or f"{spec.origin.name}.pdf", Printing(**flags)))
