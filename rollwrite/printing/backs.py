"""What goes on the back of a sheet that is printed on both sides: the lesson, or the rules."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.core.colours import tint
from rollwrite.core.model import Spec
from rollwrite.games import GAMES
from rollwrite.page.qr import TABLE, draw_qr, qr_rows
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Page, Shape, Style, rectangle
from rollwrite.page.text import SMALLEST, DoesNotFit
from rollwrite.wahoo.rules.model import WahooSpec

_CODE = 12.0
_LARGEST = 18  # points


def lesson_back(spec: Spec, setup: PageSetup) -> Page | None:
    """Draw the lesson, if it is legible on one piece of this paper."""
    with suppress(DoesNotFit):
        first, *more = GAMES[spec.game].pages().how_to_play(spec, setup)
        return None if more else _stored_once(first)
    return None


def rules_back(spec: Spec, setup: PageSetup) -> Page | None:
    """Draw the rules in words, as large as they fit, or nothing if they do not."""
    words, fit = setup.words, setup.setter.fit
    head, rest = setup.canvas.inset(1).split_top(min(24, setup.canvas.height * 0.11), 3)
    foot, body = rest.split_bottom(_CODE, 2)
    code, credit = foot.split_right(_CODE, 3)
    under, main = head.split_bottom(head.height * 0.33)
    heading, faint = words.language("bulls-lesson.title"), tint(setup.ink, 0.8)
    with suppress(DoesNotFit):
        shapes = [
            *fit(heading, main, setup.type(40, "title", setup.accent)),
            *fit(words.name(spec.title), under, setup.type(15, "bold")),
            *_cards(setup, _rules(spec, setup), body),
            *fit(words("credit"), credit, setup.type(7, colour=faint)),
            draw_qr(qr_rows(TABLE), code),  # so that a scan of both sides passes this one over
        ]
        return _stored_once(setup.canvas_page(shapes))
    return None


def _rules(spec: Spec, setup: PageSetup) -> list[str]:
    if isinstance(spec, BullsSpec):
        from rollwrite.bulls.sheet.panels import rule_paragraphs

        return [*rule_paragraphs(spec, setup), *spec.layout.notes]
    from rollwrite.wahoo.board.reminder import reminder

    assert isinstance(spec, WahooSpec)
    return [*reminder(spec, setup), *spec.layout.notes]


def _cards(setup: PageSetup, paragraphs: Sequence[str], box: Box) -> list[Shape]:
    """Set each paragraph on a card, one under another."""
    for half_points in range(2 * _LARGEST, 2 * int(SMALLEST) - 1, -1):
        size = half_points / 2
        styles = setup.type(size), setup.type(size, "bold", setup.accent)
        pad, gap = size * 0.3, size * 0.16
        column = [box.inset(pad, 0)]
        heights = [setup.setter.flow_height([text], column, *styles) for text in paragraphs]
        spare = (box.height + gap - sum(heights)) / len(heights) - gap
        if spare >= pad:
            break
    else:
        raise DoesNotFit(paragraphs[0])
    shapes: list[Shape] = []
    margin, paint = min(spare, 4 * pad), Style(setup.pale_fill(setup.accent, 0.07), setup.accent)
    for text, height in zip(paragraphs, heights, strict=True):
        card, box = box.split_top(height + margin, gap)
        shapes.append(rectangle(card, paint, pad * 0.7))
        shapes += setup.setter.flow([text], [card.inset(pad, margin / 2)], *styles)
    return shapes


def _stored_once(page: Page) -> Page:
    return replace(page, shapes=[Group(page.shapes, shared=True)], bookmark="")
