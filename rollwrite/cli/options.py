"""Options and arguments that several commands share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from rollwrite.cli import console
from rollwrite.cli.command import Flag, Misuse, OneOf, Whole
from rollwrite.core.model import Spec
from rollwrite.core.pool import all_cores
from rollwrite.game import Option
from rollwrite.games import load_spec
from rollwrite.language import Message
from rollwrite.printing.options import PRINT_OPTIONS, Printing

F = TypeVar("F", bound=Callable[..., Any])
_PLACEHOLDERS = {"length": "LENGTH", "seed": "SEED", "text": "TEXT", "file": "FILE", "count": "N"}

marking = click.option("--lenient/--strict", default=None)
force = click.option("--force", is_flag=True)
cores = click.option("--cores", type=Whole(1, 60), default=all_cores, metavar="N")


def flags(options: Iterable[Option]) -> Callable[[F], F]:
    """A flag for each declared option. One that is not given is None, or False."""

    def decorate(command: F) -> F:
        for option in reversed(list(options)):
            command = _flag(option)(command)
        return command

    return decorate


def _flag(option: Option) -> Callable[[F], F]:
    name = option.flag
    settings: dict[str, Any] = {"metavar": _PLACEHOLDERS.get(option.kind)}
    if option.kind == "flag":
        settings["is_flag"] = True
    elif option.kind == "switch":
        name, settings["default"] = f"{name}/--no-{name[2:]}", None
    elif option.kind == "count":
        settings["type"] = Whole(1, option.most)
    elif option.kind == "choice":
        settings["type"] = OneOf(option.choices)
    return click.option(name, option.name, cls=Flag, about=option.help, **settings)


printing = flags(PRINT_OPTIONS)
PAGE_OPTIONS = [option for option in PRINT_OPTIONS if option.name in ("paper", "font")]


def take_printing(given: dict[str, Any]) -> Printing:
    """Take the printing flags out of a command's arguments, and add the language."""
    chosen = {option.name: given.pop(option.name, None) for option in PRINT_OPTIONS}
    chosen["lang" if console.language_was_asked_for() else "usual_lang"] = console.language().code
    return Printing(**{name: value for name, value in chosen.items() if value is not None})


def take_page_options(given: dict[str, Any], has_pages: bool) -> Printing:
    """For a command that may write no page. A value that is wrong is refused all the same."""
    chosen = take_printing(given)
    if chosen.paper is not None:
        from rollwrite.page.paper import parse_paper

        parse_paper(chosen.paper)
    if chosen.font is not None:
        from rollwrite.page.fonts import read_font

        read_font(chosen.font)
    for option in () if has_pages else PAGE_OPTIONS:
        if getattr(chosen, option.name) is not None:
            console.note(Message("command.no_pages", option=option.flag))
    return chosen


def class_list(path: str | None, column: str | None, encoding: str | None) -> list[str]:
    """The names for `--names`, if it was given, with a note of what was found."""
    if path is None:
        if column is not None or encoding is not None:
            flag = "--encoding" if column is None else "--name-column"
            raise Misuse(Message("build.needs_names", flag=flag))
        return []
    from rollwrite.core.decoding import encoding_named
    from rollwrite.scoring.class_list.reading import read_names_file

    names, notes = read_names_file(path, column, encoding and encoding_named(encoding))
    for note in notes:
        console.note(note)
    return names


def load(reference: str) -> Spec:
    spec = load_spec(reference)
    console.warn(spec.origin.warnings)
    return spec


def note_unused_dpi(chosen: Printing, file_format: str) -> None:
    if chosen.dpi != Printing().dpi and file_format != "png":
        console.note(Message("command.dpi_unused"))
