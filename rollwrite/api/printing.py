"""Printing sheets and boards."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict, Unpack

from rollwrite.api import arguments
from rollwrite.api.arguments import Length, StrPath
from rollwrite.api.results import Printed, Spec
from rollwrite.core.files import guarding_inputs
from rollwrite.engine.options import Option
from rollwrite.games import GAMES
from rollwrite.language import Message, Text
from rollwrite.page.output import Document, format_of
from rollwrite.printing import build as builder
from rollwrite.printing import solve as solver
from rollwrite.printing.booklet import print_booklet
from rollwrite.printing.options import PRINT_OPTIONS, Printing
from rollwrite.printing.saving import save
from rollwrite.scoring.class_list.reading import ClassList, read_names_file, told_apart

_LANG = Option("lang", "file", Message("command.lang"))


class PrintOptions(TypedDict, total=False):
    """As the flags of `rollwrite build`."""

    paper: str | tuple[Length, Length]
    orientation: Literal["portrait", "landscape"]
    margin: Length
    lang: StrPath
    font: StrPath
    ink_saver: bool
    copies: int
    per_page: Literal[1, 2, 4]
    log_page: bool
    how_to_play: bool
    dpi: int


def build(
    spec: Spec | StrPath,
    output: StrPath,
    *,
    rolls: str | int | None = None,
    marble: Length | None = None,
    pitch: Length | None = None,
    hole: Length | None = None,
    board: Length | None = None,
    drill: bool = False,
    coins: bool = False,
    names: Iterable[str] | StrPath = (),
    **options: Unpack[PrintOptions],
) -> Printed:
    """Print a sheet or a board. The suffix of `output` picks the format."""
    sizes = {"marble": marble, "pitch": pitch, "hole": hole, "board": board}
    own = arguments.declared(
        (option for game in GAMES.values() for option in game.options),
        {**sizes, "rolls": rolls, "drill": drill, "coins": coins},
    )
    chosen = builder.with_options(arguments.spec("spec", spec), own)
    path = arguments.path("output", output)
    kind = format_of(path, GAMES[chosen.game].formats)
    with guarding_inputs():
        players, notes = _names(names)
        return saved(builder.build(chosen, kind, printing(options), players), path, notes)


def booklet(
    sheets: Iterable[Spec | StrPath] | Spec | StrPath,
    output: StrPath,
    *,
    answers: bool = False,
    names: Iterable[str] | StrPath = (),
    **options: Unpack[PrintOptions],
) -> Printed:
    """Print sheets from one run of `generate`, with page numbers and bookmarks."""
    given = list(arguments.several(sheets))
    specs = [arguments.spec("sheets", sheet) for sheet in given]
    commands = {sheet._command if isinstance(sheet, Spec) else "" for sheet in given}
    again = commands.pop() if len(commands) == 1 else ""
    path, chosen = arguments.path("output", output), printing(options)
    kind = format_of(path)
    with guarding_inputs():
        players, notes = _names(names)
        if players and len(players) != len(specs):
            raise arguments.refusal("names", len(players), Message("api.a_name_each", n=len(specs)))
        keys = solver.answers(specs) if arguments.truth("answers", answers) else []
        return saved(print_booklet(specs, keys, kind, chosen, players, again), path, notes)


def printing(options: Mapping[str, object]) -> Printing:
    return Printing(**arguments.declared((*PRINT_OPTIONS, _LANG), options))


def saved(document: Document, path: str, said: Iterable[Text] = ()) -> Printed:
    files, notes = save(document, path)
    return Printed(files, document.pages, tuple(map(str, (*said, *document.warnings, *notes))))


def _names(names: object) -> ClassList:
    if isinstance(names, str | os.PathLike):
        found = read_names_file(arguments.path("names", names))
        return ClassList(found.names, found.notes[1:])  # the first only counts them
    given = [] if names is None else list(arguments.several(names))
    if not all(isinstance(name, str) and name.strip() for name in given):
        raise arguments.refusal("names", names, Message("api.names"))
    return ClassList(told_apart([" ".join(name.split()) for name in given]), [])
