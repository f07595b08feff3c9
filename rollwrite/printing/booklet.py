"""Printing generated sheets as one booklet."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.games import GAMES
from rollwrite.language import Message
from rollwrite.page.imposition import Draw
from rollwrite.page.output import Document
from rollwrite.page.page_map import MakesBooklets, PageMap
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page
from rollwrite.printing.build import print_all
from rollwrite.printing.mapping import first_page_map
from rollwrite.printing.options import Printing


def print_booklet(
    sheets: Sequence[Spec],
    answers: Sequence[Sequence[Any]],
    file_format: str,
    printing: Printing,
    names: Sequence[str] = (),
    command: str = "",
) -> Document:
    """Answers and names, where given, are one for each sheet. `command` makes the sheets again."""
    draw = _drawing(sheets, answers, printing, names, command)
    return print_all([(sheets[0], draw)], file_format, printing)


def booklet_map(
    sheets: Sequence[Spec], answers: Sequence[Sequence[Any]], file_format: str, printing: Printing
) -> PageMap:
    """Where things are on the first page that `print_booklet` gives."""
    draw = _drawing(sheets, answers, printing, (), "")
    maps = partial(_binder(sheets).booklet_maps, sheets)
    return first_page_map(draw, maps, printing.setup(sheets[0], file_format), printing)


def _drawing(
    sheets: Sequence[Spec],
    answers: Sequence[Sequence[Any]],
    printing: Printing,
    names: Sequence[str],
    command: str,
) -> Draw:
    binder, sheets = _binder(sheets), [*map(printing.laid_out, sheets)]
    if names and len(names) != len(sheets):
        raise RollwriteError(
            Message("build.names_and_sheets", names=len(names), sheets=len(sheets))
        )

    def draw(setup: PageSetup) -> Iterator[Page]:
        yield from binder.booklet(sheets, answers, names, command, setup)
        if printing.log_page:
            yield from (GAMES[sheet.game].pages().log_page(sheet, setup) for sheet in sheets)

    return draw


def _binder(sheets: Sequence[Spec]) -> MakesBooklets[Any]:
    pages = GAMES[sheets[0].game].pages() if len({sheet.game for sheet in sheets}) == 1 else None
    if isinstance(pages, MakesBooklets):
        design = pages.design_of(sheets[0])
        if all(pages.design_of(sheet) == design for sheet in sheets):
            return pages
    raise RollwriteError(Message("build.unlike_sheets"))
