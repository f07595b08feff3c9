"""The `rollwrite` command: its language, its table of subcommands, and how it ends."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import NoReturn

import click

from rollwrite import __version__
from rollwrite.cli import console
from rollwrite.cli.command import Command, Misuse
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import cause_of, guarding_inputs
from rollwrite.language import Message, Quoted, built_in, languages, suggestion

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run() -> NoReturn:
    console.prepare()
    try:
        try:
            with guarding_inputs():
                choose_language(arguments := _expanded(sys.argv[1:]))
                status = dispatch(arguments)
        finally:
            sys.stdout.flush()
    except RollwriteError as error:
        console.complain(error)
        status = 2
    except KeyboardInterrupt:
        _leave(_INTERRUPTED)
    except MemoryError:
        console.complain(RollwriteError(Message("command.out_of_memory")))
        status = 2
    except OSError as error:
        if console.is_closed_pipe(error):
            _leave(_PIPE_CLOSED)
        console.complain(RollwriteError(Message("command.cannot_write", cause=cause_of(error))))
        _leave(2)
    sys.exit(status)


def _expanded(arguments: Sequence[str]) -> list[str]:
    """Windows leaves `*.jpg` and `~` to each program."""
    if sys.platform != "win32":
        return list(arguments)
    from glob import glob

    paths = map(os.path.expanduser, arguments)
    return [name for path in paths for name in sorted(glob(path, recursive=True)) or [path]]


def _leave(status: int) -> NoReturn:
    """Exit without Python's own complaint about output that can no longer be written."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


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


def choose_language(arguments: Sequence[str]) -> None:
    """`--lang`, then ROLLWRITE_LANG, then the system's for a person and English for a pipe."""
    if sys.stdout.isatty() and (code := _system_language()) in languages():
        console.speak(built_in(code), asked_for=False)
    if name := _flag(arguments) or os.environ.get("ROLLWRITE_LANG", "").strip():
        from rollwrite.core.language_file import load_language

        console.speak(load_language(name), asked_for=True)


def _flag(arguments: Sequence[str]) -> str:
    name = ""
    for before, argument in zip(["", *arguments], arguments, strict=False):
        if before == "--":
            break
        if before == "--lang":
            name = argument
        elif argument.startswith("--lang="):
            name = argument.partition("=")[2]
    return name


def _system_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), "")
    if setting and not re.match(r"(?:C|POSIX)\b", setting):
        setting = os.environ.get("LANGUAGE") or setting
    if not setting and sys.platform == "win32":
        import ctypes
        import locale

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return re.split("[-_.:@]", setting)[0].lower()
