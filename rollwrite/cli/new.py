"""`rollwrite new`."""

import os

import click

from rollwrite.cli import console, options
from rollwrite.cli.command import Command, Misuse
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import is_file, read_bytes, refuse_to_overwrite, write_files
from rollwrite.core.language_file import load_language
from rollwrite.games import STANDARD
from rollwrite.language import Message
from rollwrite.printing.new import blank_log, language_text, spec_text
from rollwrite.printing.saving import move_aside

_NOT_FOR_LOGS = (".toml", ".pdf", ".svg", ".png", ".dxf")


@click.command("new", cls=Command)
@click.argument("reference", metavar="SPEC")
@click.option("-o", "--output", metavar="FILE")
@click.option("--log", is_flag=True)
@click.option("--language", is_flag=True)
@options.force
def command(reference: str, output: str | None, log: bool, language: bool, force: bool) -> None:
    if log and language:
        raise Misuse(Message("command-new.log_or_language"))
    if language:
        path = _path(output, "my-language.toml", log)
        text = language_text(load_language(reference), path)
        then = f"build {STANDARD} --lang"
    else:
        spec = options.load(reference)
        path = _path(output, f"my-{spec.origin.name}.{'log' if log else 'toml'}", log)
        text = (blank_log if log else spec_text)(spec, path, language=console.language())
        then = "check" if log else "build"
    if output == "-":
        console.save(text)
        return
    if not force:
        refuse_to_overwrite(path)
    content = text.encode(errors="replace")

    def make_room() -> None:
        """The user never typed a default name, so even `--force` keeps their file."""
        if output is None and is_file(path) and read_bytes(path, len(content) + 1) != content:
            kept = move_aside(path, os.path.splitext(path)[1])
            console.note(Message("files.kept", path=path, kept=kept))

    write_files([(path, content)], make_room)
    typed = f'"{path}"' if " " in path else path
    console.say(Message("command-new.wrote", path=path, command=f"rollwrite {then} {typed}"))


def _path(output: str | None, usual: str, log: bool) -> str:
    path = usual if output is None or output == "-" else output
    suffix = os.path.splitext(path)[1].lower()
    if not os.path.isdir(path) and (suffix in _NOT_FOR_LOGS if log else suffix != ".toml"):
        key = "command-new.log_suffix" if log else "command-new.spec_suffix"
        raise RollwriteError(Message(key), path)
    return path
