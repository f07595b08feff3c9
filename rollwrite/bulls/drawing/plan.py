"""Deciding what goes where on a sheet: how many pages, how large the fields, which panels."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwrite.bulls.drawing.cards import Cards
from rollwrite.bulls.drawing.panels import Panels
from rollwrite.bulls.model import BullsSpec
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box
from rollwrite.page.text import DoesNotFit

SMALLEST_STEP = 7.0
_GOOD_STEP = 10.0
_GAP = 1.6
_FIELD_GAP = 2.6
_SIDEBAR = 64.0
_A5_AREA = 130 * 190


class Plan(NamedTuple):
    cards: Cards
    cells: list[Box]  # of one page
    panels: list[list[tuple[str, Box]]]  # for each page


def plan_sheet(spec: BullsSpec, press: Press, panels: Panels, body: Box) -> Plan:
    """One page if that is legible, if need be without the rules; else further pages."""
    wanted: list[str] = list(dict.fromkeys(spec.layout.panels))
    fewer = [panel for panel in wanted if panel != "rules"]
    count = len(spec.fields)
    may_spill = not press.shares_paper and press.area.width * press.area.height >= _A5_AREA
    attempts = [(wanted, False, SMALLEST_STEP)]
    if count <= 4 or not may_spill:
        attempts.append((fewer, False, SMALLEST_STEP))
    if may_spill:
        attempts += [
            (wanted, True, _GOOD_STEP),
            (wanted, True, SMALLEST_STEP),
            (fewer, True, SMALLEST_STEP),
        ]
    for shown, spill, least in attempts:
        for per_page in _page_loads(count) if spill else [count]:
            options = _options(spec, press, panels, body, shown, per_page)
            best = max(options, key=lambda plan: plan.cards.step, default=None)
            if best and best.cards.step * press.zoom >= least:
                if shown != wanted:
                    press.warn(
                        "The reminder of the rules was left out, to keep the fields legible."
                    )
                return best
    raise DoesNotFit(f"the grid step would be under {SMALLEST_STEP:g} mm")


def _page_loads(count: int) -> list[int]:
    """Fields to a page, from the fewest pages to the most, shared out evenly."""
    return sorted({math.ceil(count / pages) for pages in range(2, count + 1)}, reverse=True)


def _options(
    spec: BullsSpec, press: Press, panels: Panels, body: Box, shown: Sequence[str], per_page: int
) -> Iterator[Plan]:
    pages = math.ceil(len(spec.fields) / per_page)
    # The rules are wanted at the start of a game, and the total at its end.
    by_page = [
        [panel for panel in shown if page == (0 if panel == "rules" else pages - 1)]
        for page in range(pages)
    ]
    for sidebar in {False, bool(shown) and body.width > body.height * 1.15}:
        width = _SIDEBAR if sidebar else body.width
        heights = {panel: panels.height(panel, width) for panel in shown}
        tallest = max(sum(heights[panel] + _GAP for panel in page) for page in by_page)
        if tallest > body.height:
            continue
        space, fields = body.split_right(width, 4) if sidebar else body.split_bottom(tallest)
        boxes = [list(_stack(space, page, heights)) for page in by_page]
        for columns in range(min(spec.layout.columns, per_page), 0, -1):
            cells = fields.cells(columns, math.ceil(per_page / columns), _FIELD_GAP)[:per_page]
            cards = Cards(spec, press, cells[0].width, cells[0].height)
            # Fewer columns than the spec asks for are a last resort, and no way to gain size.
            if cards.step * press.zoom >= SMALLEST_STEP:
                yield Plan(cards, cells, boxes)
                if pages == 1:
                    break


def _stack(
    space: Box, names: Sequence[str], heights: dict[str, float]
) -> Iterator[tuple[str, Box]]:
    for name in names:
        box, space = space.split_top(_GAP)[1].split_top(heights[name])
        yield name, box
