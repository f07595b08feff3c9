"""Printing generated sheets as one booklet."""

from collections.abc import Iterator, Sequence

from rollwrite.bulls.drawing.booklet import booklet
from rollwrite.bulls.model import BullsSpec
from rollwrite.bulls.sheet import log_page
from rollwrite.bulls.variants.solver import Solution
from rollwrite.core.errors import RollwriteError
from rollwrite.jobs.build import Printed, Printing, print_all
from rollwrite.page.press import Press
from rollwrite.page.shapes import Page


def print_booklet(
    sheets: Sequence[BullsSpec],
    answers: Sequence[Sequence[Solution]],
    output: str,
    printing: Printing,
) -> Printed:
    designs = [_design_of(sheet) for sheet in sheets]
    if not designs or any(design != designs[0] for design in designs):
        raise RollwriteError(
            "A booklet takes one or more sheets that differ only in where their bulls, ponds and "
            "missing posts are, as those from one run of generate do."
        )

    def draw(press: Press) -> Iterator[Page]:
        yield from booklet(sheets, answers, press)
        if printing.log_page:
            yield from (log_page(sheet, press) for sheet in sheets)

    return print_all([(sheets[0], draw)], output, printing)


def _design_of(sheet: BullsSpec) -> object:
    fields = [
        (f.name, f.bull_count, f.value, f.size, f.rolls, bool(f.fixed_bulls), bool(f.ponds))
        for f in sheet.fields
    ]
    return sheet.title, sheet.layout, sheet.rules, sheet.ranks, fields
