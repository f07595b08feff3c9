"""A table of results as printed pages."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rollwrite.core.colours import WHITE, tint
from rollwrite.core.tables import Cell, SignedNumber, Table, cell_text
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Circle, Page, Shape, Style, line, rectangle
from rollwrite.page.text import CENTRE, LEFT, SMALLEST, TextStyle

_MEDALS = {1: "#f0c020", 2: "#c3c7cc", 3: "#dda070"}
_TALLEST_ROW, _LOWEST_ROW = 15.0, 6.2
_POINTS_PER_MM = 1.55  # of type, for each millimetre of a row's height
_HEAD = 11.0
_PADDING = 2.6


def table_pages(table: Table, setup: PageSetup) -> Iterator[Page]:
    """Draw the table as large as fits on one page, or else over several pages."""
    if (
        sum(_widths(table, setup, 9)) > setup.canvas.width
        and setup.canvas.width < setup.canvas.height
    ):
        setup = replace(setup, paper=setup.paper.turned())
    title, rest = setup.canvas.inset(3).split_top(17, 3)
    foot, rest = rest.split_bottom(4.5 * len(table.notes) + 4.5, 2)
    head, body = rest.split_top(_HEAD)
    rows = [*table.rows, *table.footer]
    height = max(_LOWEST_ROW, min(_TALLEST_ROW, body.height / max(1, len(rows))))
    size = min(18.0, height * _POINTS_PER_MM)
    while size > SMALLEST + 1 and sum(_widths(table, setup, size)) > body.width:
        size -= 0.5
    widths = _widths(table, setup, size)
    widths = [width * body.width / sum(widths) for width in widths]
    per_page = max(1, int(body.height / height + 1e-6))
    for number, first in enumerate(range(0, max(1, len(rows)), per_page), 1):
        shapes: list[Shape] = [
            *setup.setter.fit(table.title, title, setup.type(40, "title", setup.accent), CENTRE),
            *_headings(table, setup, _cells(head, widths), min(size, 11)),
        ]
        for index, row in enumerate(rows[first : first + per_page]):
            box = Box(body.x, body.y + index * height, body.width, height)
            is_footer = first + index >= len(table.rows)
            if is_footer:
                shapes.append(line(box.corners[:2], Style(None, setup.accent, 0.4)))
            elif index % 2:
                shapes.append(rectangle(box, Style(setup.pale_fill(setup.accent, 0.09)), 1.2))
            shapes += _row(table, setup, row, _cells(box, widths), size, is_footer)
        notes = [*table.notes, setup.words("page", n=number) if len(rows) > per_page else ""]
        for note, box in zip(notes, foot.cells(1, len(notes)), strict=True):
            shapes += setup.setter.fit(note, box, setup.type(8.5))
        yield setup.canvas_page(shapes)


def _widths(table: Table, setup: PageSetup, size: float) -> list[float]:
    """Return each column's width, with a cap: headings can wrap, and long texts can shrink."""
    cell, heading = setup.type(size, "bold"), setup.type(min(size, 11), "bold")
    widths = []
    for index, title in enumerate(table.headings):
        texts = {cell_text(row[index]) for row in (*table.rows, *table.footer)}
        widest = max((setup.setter.width(text, cell) for text in texts), default=0)
        word = max((setup.setter.width(word, heading) for word in title.split()), default=0)
        widths.append(max(min(widest, size * 6.5), min(word, 22)) + 2 * _PADDING)
    return widths


def _cells(box: Box, widths: Sequence[float]) -> list[Box]:
    cells = []
    for width in widths:
        cell, box = box.split_left(width)
        cells.append(cell.inset(_PADDING / 2, 0.2))
    return cells


def _headings(table: Table, setup: PageSetup, cells: Sequence[Box], size: float) -> Iterator[Shape]:
    first, last = cells[0], cells[-1]
    band = Box(first.x, first.y, last.right - first.x, first.height).inset(-_PADDING / 2, 0)
    yield rectangle(band, Style(WHITE if setup.ink_saver else setup.accent, setup.accent, 0.3), 1.8)
    style = setup.type(size, "bold", setup.accent if setup.ink_saver else WHITE)
    for index, (text, cell) in enumerate(zip(table.headings, cells, strict=True)):
        yield from _fitted(setup, text, cell, style, CENTRE if index in table.numbers else LEFT)


def _row(
    table: Table,
    setup: PageSetup,
    row: Sequence[Cell],
    cells: Sequence[Box],
    size: float,
    is_footer: bool,
) -> Iterator[Shape]:
    if isinstance(row[0], int) and row[0] in _MEDALS:
        radius = min(cells[0].height * 0.45, size * 0.3)
        medal = Style(setup.pale_fill(_MEDALS[row[0]], 1), setup.ink, 0.2)
        yield Circle(*cells[0].centre, radius, medal)
    for index, (value, cell) in enumerate(zip(row, cells, strict=True)):
        is_faint = is_footer or value is None or (isinstance(value, SignedNumber) and value.before)
        is_bold = index in (0, 1, table.numbers[-1]) and not is_footer
        style = setup.type(
            size, "bold" if is_bold else "plain", tint(setup.ink, 0.7 if is_faint else 1)
        )
        anchor = CENTRE if index in table.numbers else LEFT
        yield from _fitted(setup, cell_text(value), cell, style, anchor)


def _fitted(
    setup: PageSetup, text: str, box: Box, style: TextStyle, anchor: float
) -> Sequence[Shape]:
    """Fit text to a cell, and shorten it with an ellipsis if no size would fit."""
    smallest = style._replace(size=SMALLEST)
    while len(text) > 12 and setup.setter.height(text, box.width, smallest) > box.height:
        text = text[: int(len(text) * 0.9) - 1] + "…"
    return setup.setter.fit(text, box, style, anchor)
