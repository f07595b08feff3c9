"""A histogram as a picture."""

from rollwrite.core.colours import tint
from rollwrite.language import Text
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Page, Shape, Style, line, rectangle
from rollwrite.page.text import CENTRE, RIGHT
from rollwrite.simulation import Tally

_PAGE = Box(0, 0, 200, 125)


def _histogram(tally: Tally, setup: PageSetup, title: Text, caption: Text, measure: Text) -> Page:
    """Draw a histogram on a page."""
    setter, bins, show = setup.setter, tally.bins(30), setup.words.language.show
    head, rest = _PAGE.inset(8).split_top(11)
    under, rest = rest.split_top(9, 3)
    axis, rest = rest.split_bottom(5)
    chart = rest.split_bottom(5.5)[1].split_left(11)[1]
    shapes: list[Shape] = [
        *setter.fit(show(title), head, setup.type(22, "title", setup.accent)),
        *setter.fit(show(caption), under, setup.type(9)),
        *setter.fit(show(measure), axis, setup.type(9, "bold"), CENTRE),
    ]
    tallest = max(b.games for b in bins) * 100 / tally.size
    tick = next(tick for tick in (1, 2, 5, 10, 25) if tallest <= tick * 6)
    top = -(-tallest // tick) * tick
    for percent in range(0, int(top) + 1, tick):
        y = chart.bottom - chart.height * percent / top
        shapes.append(line([(chart.x, y), (chart.right, y)], Style(None, tint(setup.ink, 0.2))))
        shapes.append(setter.label(f"{percent}%", chart.x - 1.5, y, setup.type(8), RIGHT))
    cells = chart.cells(len(bins))
    every = 1 + int((setter.width(str(bins[-1].low), setup.type(8)) + 2) // cells[0].width)
    for index, (group, cell) in enumerate(zip(bins, cells, strict=True)):
        bar = cell.split_bottom(chart.height * group.games * 100 / tally.size / top)[0]
        shapes.append(rectangle(bar.inset(0.3, 0), Style(tint(setup.accent, 0.8))))
        if index % every == 0:
            x = cell.x if group.high > group.low else cell.centre[0]
            shapes.append(setter.label(str(group.low), x, chart.bottom + 3, setup.type(8)))
    return Page(_PAGE.width, _PAGE.height, shapes)
