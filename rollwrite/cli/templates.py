"""`rollwrite templates`."""

import click

from rollwrite.cli import console
from rollwrite.cli.command import Command
from rollwrite.core.tables import table_lines
from rollwrite.printing.new import description, templates


@click.command("templates", cls=Command)
def command() -> None:
    language = console.language()
    rows = [(spec.origin.name, language.show(description(spec))) for spec in templates()]
    for line in table_lines(rows):
        console.say(line)
