"""All that Raging Bulls prints."""

from collections.abc import Iterator, Sequence

from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.page_map import map_of
from rollwrite.bulls.sheet.plan import plan_sheet
from rollwrite.bulls.sheet.sheet import SharedArt
from rollwrite.page.page_map import PageMap
from rollwrite.page.parts import log_page as ruled_page
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page
from rollwrite.result import Result


def pages(spec: BullsSpec, setup: PageSetup, result: Result | None = None) -> Iterator[Page]:
    if not result:
        _warn_of_hopeless_fields(spec, setup)
    return SharedArt(spec, setup, result).pages(spec, result.player or "" if result else "")


def named_pages(spec: BullsSpec, names: Sequence[str], setup: PageSetup) -> Iterator[Page]:
    _warn_of_hopeless_fields(spec, setup)
    art = SharedArt(spec, setup)
    for name in names:
        yield from art.pages(spec, name)


def page_map(spec: BullsSpec, setup: PageSetup) -> PageMap:
    return map_of(spec, setup, plan_sheet(spec, setup).frame)


def how_to_play(spec: BullsSpec, setup: PageSetup) -> Iterator[Page]:
    from rollwrite.bulls.sheet import lesson

    return lesson.how_to_play(spec, setup)


def log_page(spec: BullsSpec, setup: PageSetup) -> Page:
    words = setup.words
    headings = words("log_roll"), words("log_move")
    opening = [f"{words_in(words.language).player}:"]
    return ruled_page(setup, spec.origin.pinned, headings, opening, words("log_example"))


def _warn_of_hopeless_fields(spec: BullsSpec, setup: PageSetup) -> None:
    """Only in a designer's own file, so that the usual sheet does not wait for the search."""
    if spec.origin.path:
        from rollwrite.bulls.referee.completion import completion_warnings

        for warning in completion_warnings(spec):
            setup.warn(warning)
