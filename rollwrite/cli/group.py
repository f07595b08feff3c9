"""The table of commands. Each is a module, loaded only when it runs."""

import os
from collections.abc import Iterator
from importlib import import_module

import click

from rollwrite import __version__
from rollwrite.cli import console
from rollwrite.cli.command import Command, Misuse
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted, suggestion

COMMANDS = [
    "build",
    "check",
    "league",
    "generate",
    "solve",
    "simulate",
    "templates",
    "new",
    "serve",
]
_OTHER_WORDS = {
    "print": "build",
    "drukuj": "build",
    "verify": "check",
    "score": "check",
    "sprawdź": "check",
}


class _Commands(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            hint = suggestion(_OTHER_WORDS.get(cmd_name, cmd_name), COMMANDS)
            raise Misuse(Message("command.no_such_command", name=Quoted(cmd_name), hint=hint), ctx)
        command: click.Command = import_module(f"rollwrite.cli.{cmd_name}").command
        return command

    def _usage(self) -> Iterator[str]:
        yield console.language()("command-rollwrite.usage")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help(ctx, formatter)
        language = console.language()
        with formatter.section(language("command-rollwrite.commands_heading")):
            formatter.write_dl([(name, language(f"command-{name}.short")) for name in COMMANDS])


@click.group(
    "rollwrite",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="rollwrite %(version)s")
@click.pass_context
def group(ctx: click.Context) -> None:
    if not ctx.invoked_subcommand:
        for line in console.language()("command-rollwrite.three_jobs").splitlines():
            console.say(line)


def dispatch(arguments: list[str]) -> int:
    """Not click's own `main`, which ends a closed pipe with the exit code of a broken rule."""
    if "_ROLLWRITE_COMPLETE" in os.environ:
        group.main(prog_name="rollwrite")
    try:
        with group.make_context("rollwrite", arguments) as ctx:
            return int(group.invoke(ctx) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        raise RollwriteError(error.format_message()) from None
