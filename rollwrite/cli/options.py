"""Options and arguments that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from rollwrite.cli import console
from rollwrite.core.model import Spec
from rollwrite.games import load_spec
from rollwrite.simulation.pool import all_cores

F = TypeVar("F", bound=Callable[..., Any])

paper = click.option(
    "--paper",
    metavar="P",
    help="a3, a4, a5, letter, legal, tabloid, or a size such as 500x500mm. [default: by locale]",
)
lang = click.option("--lang", metavar="en|pl", help="The page's language, or a language file.")
font = click.option("--font", metavar="FILE", help="A .ttf font, for characters that ours lack.")
force = click.option("--force", is_flag=True, help="Replace a spec or log that is already there.")

cores = click.option(
    "--cores",
    type=click.IntRange(1, 60),
    default=all_cores,
    metavar="N",
    help="Processor cores to use; the result is the same. [default: all]",
)

_PRINTING = (
    paper,
    click.option(
        "--orientation",
        type=click.Choice(["portrait", "landscape"], case_sensitive=False),
        help="Which way up the paper is.",
    ),
    click.option("--margin", metavar="LENGTH", help="The blank edge, such as 12mm."),
    lang,
    click.option(
        "--copies", type=click.IntRange(1), default=1, metavar="N", help="Print N of each."
    ),
    click.option(
        "--per-page",
        type=click.Choice([1, 2, 4]),
        default=1,
        help="Sheets on each page, with cut marks.",
    ),
    click.option("--ink-saver/--no-ink-saver", default=None, help="Outlines without fills."),
    click.option("--log-page", is_flag=True, help="Add a ruled page for writing the rolls down."),
    font,
    click.option(
        "--dpi",
        type=click.IntRange(1, 100_000),
        default=150,
        metavar="N",
        help="A PNG's resolution. [default: 150]",
    ),
)


def printing(command: F) -> F:
    """The options that make a `Printing`."""
    for option in reversed(_PRINTING):
        command = option(command)
    return command


def load(reference: str) -> Spec:
    spec = load_spec(reference)
    console.warn(spec.origin.warnings)
    return spec
