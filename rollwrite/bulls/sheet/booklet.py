"""Many sheets in one file, with page numbers, bookmarks and pages of answers."""

from collections.abc import Iterator, Sequence

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.rules.solutions import SolvedField
from rollwrite.bulls.sheet.page_map import map_of
from rollwrite.bulls.sheet.plan import plan_sheet
from rollwrite.bulls.sheet.sheet import SharedArt
from rollwrite.page.page_map import PageMap
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page


def booklet(
    sheets: Sequence[BullsSpec],
    answers: Sequence[Sequence[SolvedField]],
    names: Sequence[str],
    command: str,
    setup: PageSetup,
) -> Iterator[Page]:
    """The sheets differ only in where things stand, and in their codes."""
    design = SharedArt(_longest(sheets), setup, numbered=True)
    number = 1
    for index, sheet in enumerate(sheets, 1):
        player = names[index - 1] if names else ""
        for page in design.pages(sheet, player, setup.words("sheet", n=index), number):
            number += 1
            yield page
    if answers:
        from rollwrite.bulls.sheet.answer_key import AnswerKey

        yield from AnswerKey(sheets, answers, names, setup).pages(number, command)


def booklet_maps(sheets: Sequence[BullsSpec], setup: PageSetup) -> Iterator[PageMap]:
    """Of each page of the sheets."""
    plan = plan_sheet(_longest(sheets), setup, numbered=True)
    for sheet in sheets:
        yield from (map_of(sheet, setup, frame, page) for page, frame in enumerate(plan.frames))


def design_of(sheet: BullsSpec) -> object:
    """The same for any two sheets that can share their art."""
    fields = [
        (f.name, f.bull_count, f.value, f.size, f.rolls, bool(f.fixed_bulls), bool(f.ponds))
        for f in sheet.fields
    ]
    return sheet.title, sheet.layout, sheet.rules, sheet.ranks, fields


def _longest(sheets: Sequence[BullsSpec]) -> BullsSpec:
    """Laid out for the longest code, one design serves the whole run."""
    return max(sheets, key=lambda sheet: len(sheet.origin.reference))
