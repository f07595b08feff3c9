"""A sum with boxes to fill in: `penned [ ] × 3 + unused posts [ ] = [ ]`."""

from collections.abc import Sequence
from typing import NamedTuple

from rollwrite.core.colours import WHITE, tint
from rollwrite.page.furniture import HANDWRITING
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Shape, Style, rectangle
from rollwrite.page.text import CENTRE, RIGHT, SMALLEST, DoesNotFit


class Label(NamedTuple):
    text: str


class Sign(NamedTuple):
    text: str


class Blank(NamedTuple):
    value: int | None = None
    is_result: bool = False


Part = Label | Sign | Blank
_GAPS = (0.6, 1.3)


def narrowest(press: Press, parts: Sequence[Part]) -> float:
    return sum(_widths(press, part)[0] for part in parts) + _GAPS[0] * (len(parts) - 1)


def draw_sum(press: Press, box: Box, parts: Sequence[Part]) -> list[Shape]:
    """In the middle of the box. Every part gives way in step where the box is narrow."""
    widths = [_widths(press, part) for part in parts]
    least = narrowest(press, parts)
    most = sum(roomy for _, roomy in widths) + _GAPS[1] * (len(parts) - 1)
    if least > box.width + 1e-6:
        raise DoesNotFit("there is no room for the boxes of the score")
    ease = min(1.0, (box.width - least) / (most - least))
    gap = _GAPS[0] + (_GAPS[1] - _GAPS[0]) * ease
    rest = box.centred(least + (most - least) * ease, box.height)
    shapes: list[Shape] = []
    for part, (tight, roomy) in zip(parts, widths, strict=True):
        cell, rest = rest.split_left(tight + (roomy - tight) * ease, gap)
        if isinstance(part, Label):
            shapes += press.setter.fit(part.text, cell, press.type(6.5 + 1.5 * ease), RIGHT)
        elif isinstance(part, Sign):
            style = press.type(7.5 + 2.5 * ease, "bold")
            shapes.append(press.setter.label(part.text, *cell.centre, style))
        else:
            shapes += draw_blank(press, cell, part)
    return shapes


def draw_blank(press: Press, box: Box, blank: Blank) -> list[Shape]:
    edge = (press.accent, 0.5) if blank.is_result else (tint(press.ink, 0.7), 0.25)
    shapes: list[Shape] = [rectangle(box.inset(0.25), Style(WHITE, *edge), 1.2)]
    if blank.value is not None:
        style = press.type(box.height * 1.7, "bold", HANDWRITING)
        shapes += press.setter.fit(str(blank.value), box.inset(0.6), style, CENTRE)
    return shapes


def _widths(press: Press, part: Part) -> tuple[float, float]:
    """At its tightest, and at its ease."""
    width = press.setter.width
    if isinstance(part, Blank):
        return (8.0, 12.5) if part.is_result else (7.0, 10.0)
    if isinstance(part, Sign):
        return width(part.text, press.type(7.5, "bold")), width(part.text, press.type(10, "bold"))
    words, small = part.text.split() or [""], press.type(SMALLEST)
    two_lines = min(
        max(width(" ".join(words[:cut]), small), width(" ".join(words[cut:]), small))
        for cut in range(len(words))
    )
    return two_lines + 0.1, width(part.text, press.type(8)) + 0.2
