"""A sum with boxes to fill in: `penned [ ] × 3 + unused posts [ ] = [ ]`."""

from collections.abc import Sequence
from typing import NamedTuple

from rollwrite.core.colours import WHITE, tint
from rollwrite.language import Message
from rollwrite.page.parts import HANDWRITING
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape, Style, rectangle
from rollwrite.page.text import CENTRE, RIGHT, SMALLEST, DoesNotFit


class Label(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()  # the first that fits goes under the text, and moves no box


class Sign(NamedTuple):
    text: str


class Blank(NamedTuple):
    value: int | None = None
    is_result: bool = False


Part = Label | Sign | Blank
BLANK_INSET = 0.25  # from a cell to the edge of its box
_GAPS = (0.6, 1.3)


def narrowest(setup: PageSetup, parts: Sequence[Part]) -> float:
    return sum(_widths(setup, part)[0] for part in parts) + _GAPS[0] * (len(parts) - 1)


def sum_cells(setup: PageSetup, box: Box, parts: Sequence[Part]) -> tuple[list[Box], float]:
    """A box for each part, and their ease from 0 to 1: all give way in step where it is narrow."""
    widths = [_widths(setup, part) for part in parts]
    least = narrowest(setup, parts)
    most = sum(roomy for _, roomy in widths) + _GAPS[1] * (len(parts) - 1)
    if least > box.width + 1e-6:
        raise DoesNotFit(Message("bulls-sheet.no_room_for_sum"))
    ease = min(1.0, (box.width - least) / (most - least))
    gap = _GAPS[0] + (_GAPS[1] - _GAPS[0]) * ease
    rest = box.centred(least + (most - least) * ease, box.height)
    cells = []
    for tight, roomy in widths:
        cell, rest = rest.split_left(tight + (roomy - tight) * ease, gap)
        cells.append(cell)
    return cells, ease


def blanks_in(setup: PageSetup, box: Box, parts: Sequence[Part]) -> list[Box]:
    cells = zip(parts, sum_cells(setup, box, parts)[0], strict=True)
    return [cell for part, cell in cells if isinstance(part, Blank)]


def draw_sum(setup: PageSetup, box: Box, parts: Sequence[Part]) -> list[Shape]:
    cells, ease = sum_cells(setup, box, parts)
    shapes: list[Shape] = []
    for part, cell in zip(parts, cells, strict=True):
        if isinstance(part, Label):
            shapes += _draw_label(setup, cell, part, 6.5 + 1.5 * ease)
        elif isinstance(part, Sign):
            style = setup.type(7.5 + 2.5 * ease, "bold")
            shapes.append(setup.setter.label(part.text, *cell.centre, style))
        else:
            shapes += draw_blank(setup, cell, part)
    return shapes


def _draw_label(setup: PageSetup, cell: Box, label: Label, size: float) -> list[Shape]:
    fit, small = setup.setter.fit, setup.type(SMALLEST, colour=tint(setup.ink, 0.85))
    wider = cell.inset(-0.3, -0.2)
    for note in label.notes:
        if max(setup.setter.width(word, small) for word in ["", *note.split()]) > wider.width:
            continue
        below, above = wider.split_bottom(setup.setter.height(note, wider.width, small))
        if setup.setter.height(label.text, wider.width, small) <= above.height:
            spare = max(
                0, above.height - setup.setter.height(label.text, wider.width, setup.type(size))
            )
            above = above._replace(y=above.y + spare / 2, height=above.height - spare)
            below = below._replace(y=below.y - spare / 2)
            return [
                *fit(label.text, above, setup.type(size), CENTRE),
                *fit(note, below, small, CENTRE),
            ]
    return [*fit(label.text, cell, setup.type(size), RIGHT)]


def draw_blank(setup: PageSetup, box: Box, blank: Blank) -> list[Shape]:
    edge = (setup.accent, 0.5) if blank.is_result else (tint(setup.ink, 0.7), 0.25)
    shapes: list[Shape] = [rectangle(box.inset(BLANK_INSET), Style(WHITE, *edge), 1.2)]
    if blank.value is not None:
        style = setup.type(box.height * 1.7, "bold", HANDWRITING)
        shapes += setup.setter.fit(str(blank.value), box.inset(0.6), style, CENTRE)
    return shapes


def _widths(setup: PageSetup, part: Part) -> tuple[float, float]:
    """At its tightest, and at its ease."""
    width = setup.setter.width
    if isinstance(part, Blank):
        return (8.0, 12.5) if part.is_result else (7.0, 10.0)
    if isinstance(part, Sign):
        return width(part.text, setup.type(7.5, "bold")), width(part.text, setup.type(10, "bold"))
    words, small = part.text.split() or [""], setup.type(SMALLEST)
    two_lines = min(
        max(width(" ".join(words[:cut]), small), width(" ".join(words[cut:]), small))
        for cut in range(len(words))
    )
    return two_lines + 0.1, width(part.text, setup.type(8)) + 0.2
