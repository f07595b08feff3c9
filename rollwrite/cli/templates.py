"""`rollwrite templates`."""

import click

from rollwrite.cli import console
from rollwrite.games import GAMES, load_spec
from rollwrite.log.show import table_lines
from rollwrite.spec.templates import template_names


@click.command("templates", short_help="List the built-in specs.")
def command() -> None:
    """List the built-in specs. Any of these names is a SPEC.

    \b
    Example:
      rollwrite templates
    """
    specs = sorted(
        map(load_spec, template_names()), key=lambda s: (s.game, s.origin.name not in GAMES)
    )
    for line in table_lines([(spec.origin.name, spec.description) for spec in specs]):
        console.say(line)
