"""The `rollwrite` command. Each subcommand is a module, loaded only when it runs."""

import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from rollwrite import __version__
from rollwrite.cli import console
from rollwrite.core.errors import RollwriteError
from rollwrite.core.phrases import quoted, suggestion

_COMMANDS = ["build", "check", "generate", "solve", "simulate", "templates", "new"]
_THREE_JOBS = """\
rollwrite prints pen-and-paper games, and checks how they were played.

  Print a sheet or a board    rollwrite build raging-bulls      (or: wahoo)
  Check and score a game      rollwrite check --ask             (or: check game.log)
  Make new variants           rollwrite generate --count 30

"rollwrite --help" lists every command, and each has its own --help."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            meant = {"print": "build", "verify": "check", "score": "check"}.get(cmd_name, cmd_name)
            ctx.fail(f"There is no command {quoted(cmd_name)}. {suggestion(meant, _COMMANDS)}")
        command: click.Command = import_module(f"rollwrite.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        # Caught here, since click would print "Aborted!" or exit with the code of a broken rule.
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, click.Abort):
            _leave(130)
        except BrokenPipeError:
            _leave(141)


@click.group(
    "rollwrite",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="rollwrite %(version)s")
@click.pass_context
def group(ctx: click.Context) -> None:
    """Print pen-and-paper games, and check how they were played.

    \b
    Example:
      rollwrite build raging-bulls
    """
    if not ctx.invoked_subcommand:
        console.say(_THREE_JOBS)


def run() -> NoReturn:
    console.prepare()
    try:
        try:
            status = group.main(prog_name="rollwrite", standalone_mode=False)
        finally:
            sys.stdout.flush()
    except RollwriteError as error:
        console.complain(error)
        status = 2
    except click.ClickException as error:
        error.show()
        status = 2
    except (KeyboardInterrupt, click.Abort):
        _leave(130)
    except BrokenPipeError:
        _leave(141)
    except MemoryError:
        console.complain(RollwriteError("The computer ran out of memory. Ask for less at once."))
        status = 2
    except OSError as error:
        cause = error.strerror or error
        console.complain(RollwriteError(f"Cannot write the results: {cause}."))
        _leave(2)
    sys.exit(status or 0)


def _leave(status: int) -> NoReturn:
    """Exit without Python's own complaint about output that can no longer be written."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
