"""A ruled page for writing the rolls down."""

from collections.abc import Sequence

from rollwrite.core.colours import tint
from rollwrite.page.foot import game_line
from rollwrite.page.handwriting import blank_line
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page, Shape, Style, line, lines, rectangle
from rollwrite.page.text import LEFT

_ROW = 8.0


def log_page(
    setup: PageSetup, reference: str, headings: Sequence[str], opening: Sequence[str], example: str
) -> Page:
    """Its lines come in the order in which a log is typed."""
    words, setter = setup.words, setup.setter
    head, rest = setup.area.inset(0.2).split_top(11)
    shapes: list[Shape] = [
        *setter.fit(words("log_title"), head, setup.type(20, "title", setup.accent))
    ]
    advice = f"{words('log_hint')} {example}"
    hint, rest = rest.split_top(setter.height(advice, rest.width, setup.type(8)), 1.5)
    shapes += setter.fit(advice, hint, setup.type(8))
    game = game_line(setup, reference)
    strip, rest = rest.split_top(setter.height(game, rest.width, setup.type(9, "bold")))
    shapes += setter.fit(game, strip, setup.type(9, "bold"))
    for label in opening:
        strip, rest = rest.split_top(_ROW)
        shapes += blank_line(setup, strip, label)
    rest = rest.split_top(2)[1]
    faint = Style(None, tint(setup.ink, 0.45), 0.15)
    for column in rest.cells(max(1, int(rest.width // 47)), gap=3):
        top, body = column.split_top(6)
        rows = body.cells(1, max(1, int(body.height // _ROW)))
        shapes.append(rectangle(top, Style(setup.pale_fill(setup.accent, 0.14)), 1))
        shapes.append(lines(([(r.x, r.bottom), (r.right, r.bottom)] for r in rows), faint))
        for heading, cell in zip(headings, top.cells(len(headings)), strict=True):
            shapes += setter.fit(heading, cell.inset(1, 0), setup.type(8, "bold"), LEFT)
            if cell.x > top.x:
                shapes.append(line([(cell.x, body.y + 1), (cell.x, body.bottom)], faint))
    return setup.page(shapes)
