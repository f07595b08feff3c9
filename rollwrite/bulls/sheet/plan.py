"""Deciding what goes where on a sheet: how many pages, how large the fields, which panels."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.geometry import (
    SMALLEST_STEP,
    cell_of,
    grid_step,
    header_of,
    most_roll_rows,
    page_geometry,
    score_height,
)
from rollwrite.bulls.sheet.panels import (
    RankTable,
    least_sum_width,
    reminder_height,
    rules_text,
    sum_parts,
)
from rollwrite.bulls.sheet.qr_code import place_qr
from rollwrite.bulls.spec.frame import Frame
from rollwrite.language import Message
from rollwrite.page.parts import Foot, text_height
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box
from rollwrite.page.text import DoesNotFit

_GOOD_STEP = 10.0
_GAP = 1.6
_SIDEBAR = 64.0
_BORDER = 5.0, 3.5  # across and down, in which a background shows
_A5_AREA = 130 * 190


class Plan(NamedTuple):
    """The layout of a whole sheet."""

    frames: list[Frame]  # for each page; they differ only in the QR code's place
    step: float  # the smallest
    panels: list[dict[str, Box]]  # for each page. With `areas`, every name in them
    foot: Foot

    @property
    def frame(self) -> Frame:
        return self.frames[0]


def plan_sheet(spec: BullsSpec, setup: PageSetup, numbered: bool = False) -> Plan:
    """Lay a sheet out on the paper, or raise DoesNotFit. `numbered` is for page numbers."""
    plan = (_by_areas if spec.layout.areas else _in_columns)(spec, setup, numbered)
    own = spec.layout.art
    frames = [replace(f, own_bull=bool(own.bull), own_hammer=bool(own.hammer)) for f in plan.frames]
    return plan._replace(frames=frames)


def _by_areas(spec: BullsSpec, setup: PageSetup, numbered: bool) -> Plan:
    from rollwrite.bulls.sheet.areas import arranged
    from rollwrite.page.areas import named

    # Without a line for it, a player's name goes where a page's number does.
    foot = Foot(setup, setup.canvas, spec.origin, numbered or "name" not in named(spec))
    frame, boxes = arranged(spec, setup, foot.above)
    assert frame.free
    return Plan([frame], min(cell.step for cell in frame.free.cells), [boxes], foot)


def _in_columns(spec: BullsSpec, setup: PageSetup, numbered: bool) -> Plan:
    planner = _Planner(spec, setup, numbered)
    plan = planner.best()
    if len(plan.panels) > 1 and not numbered:
        return _in_columns(spec, setup, numbered=True)
    return planner.with_qr(plan) if spec.layout.qr else plan


class _Planner:
    def __init__(self, spec: BullsSpec, setup: PageSetup, numbered: bool) -> None:
        self._spec = spec
        self._setup = setup
        self._height_of: dict[str, Callable[[float], float]] = {
            "score": score_height,
            "ranks": RankTable(spec, setup).height,
            "rules": cache(partial(reminder_height, spec, setup)),
            "notes": cache(partial(text_height, setup, spec.layout.notes)),
        }
        rest = setup.canvas.split_top(header_of(setup.canvas).box.height, 1.2)[1]
        self._foot = Foot(setup, rest, spec.origin, numbered)
        dearest = max(spec.fields, key=lambda field: field.value)
        self._sum_width = least_sum_width(setup, sum_parts(spec, setup, dearest))

    def best(self) -> Plan:
        """Choose one page if that is legible, if need be without the rules, or else more pages."""
        setup, count = self._setup, len(self._spec.fields)
        wanted: list[str] = list(dict.fromkeys(self._spec.layout.panels))
        wanted += ["notes"] if self._spec.layout.notes else []
        fewer = [panel for panel in wanted if panel != "rules"]
        may_spill = not setup.shares_paper and setup.area.width * setup.area.height >= _A5_AREA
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
            for per_page in _fields_per_page(count) if spill else [count]:
                best = max(self._options(shown, per_page), key=lambda p: p.step, default=None)
                if best and best.step * setup.zoom >= least:
                    if shown != wanted:
                        setup.warn(Message("bulls-sheet.rules_left_out"))
                    return best
        raise DoesNotFit(Message("bulls-sheet.step_too_small", step=int(SMALLEST_STEP)))

    def with_qr(self, plan: Plan) -> Plan:
        """Place the QR code in the room that is left, so that older sheets keep their layout."""
        spec, frames = self._spec, []
        for page, boxes in enumerate(plan.panels):
            taken = [rules_text(box) if name == "rules" else box for name, box in boxes.items()]
            geometry = page_geometry(spec, plan.frame, page)
            qr = place_qr(self._setup, spec.title, geometry, taken, self._foot)
            if not qr:
                self._setup.warn(Message("bulls-sheet.no_room_for_qr"))
            frames.append(replace(plan.frame, qr=qr))
        return plan._replace(frames=frames)

    def _options(self, shown: Sequence[str], per_page: int) -> Iterator[Plan]:
        spec, body = self._spec, self._foot.above
        if spec.layout.art.background:
            body = body.inset(*_BORDER)
        pages = math.ceil(len(spec.fields) / per_page)
        # The rules are wanted at the start of a game, and the total at its end.
        by_page = [
            [panel for panel in shown if page == (0 if panel in ("rules", "notes") else pages - 1)]
            for page in range(pages)
        ]
        for sidebar in {False, bool(shown) and body.width > body.height * 1.15}:
            width = _SIDEBAR if sidebar else body.width
            heights = {panel: self._height_of[panel](width) for panel in shown}
            tallest = max(sum(heights[panel] + _GAP for panel in page) for page in by_page)
            if tallest > body.height:
                continue
            space, fields = body.split_right(width, 4) if sidebar else body.split_bottom(tallest)
            boxes = [dict(_stack(space, page, heights)) for page in by_page]
            for columns in range(min(spec.layout.columns, per_page), 0, -1):
                size, score = self._setup.canvas[2:], boxes[-1].get("score")
                step, frame = self._with_names(
                    Frame(*size, fields, columns, per_page, False, 1, score)
                )
                # Fewer columns than the spec asks for are a last resort, and no way to gain size.
                if step * self._setup.zoom >= SMALLEST_STEP:
                    yield Plan([frame] * pages, step, boxes, self._foot)
                    if pages == 1:
                        break

    def _with_names(self, frame: Frame) -> tuple[float, Frame]:
        """Put the names beside the fields or above them, whichever leaves the fields larger."""
        if frame.score and self._sum_width > cell_of(frame).width:
            return 0, frame
        short_names = all(len(field.name) <= 2 for field in self._spec.fields)
        frames = (replace(frame, beside=beside) for beside in (short_names, False))
        frames = (replace(each, roll_rows=most_roll_rows(self._spec, each)) for each in frames)
        return max(((grid_step(self._spec, each), each) for each in frames), key=lambda p: p[0])


def _fields_per_page(count: int) -> list[int]:
    """List the numbers of fields to a page that fill pages evenly, the largest first."""
    return sorted({math.ceil(count / pages) for pages in range(2, count + 1)}, reverse=True)


def _stack(
    space: Box, names: Sequence[str], heights: dict[str, float]
) -> Iterator[tuple[str, Box]]:
    for name in names:
        box, space = space.split_top(_GAP)[1].split_top(heights[name])
        yield name, box
