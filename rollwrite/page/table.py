"""A table of results as printed pages."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rollwrite.core.colours import WHITE, tint
from rollwrite.core.tables import Cell, SignedNumber, Table, cell_text
from rollwrite.page.parts import FAULT, shortened
from rollwrite.page.qr import TABLE, draw_qr, qr_rows
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Circle, Group, Page, Shape, Style, line, rectangle
from rollwrite.page.text import CENTRE, LEFT, RIGHT, SMALLEST, TextStyle

_MEDALS = {1: "#f0c020", 2: "#c3c7cc", 3: "#dda070"}
_TALLEST_ROW, _LOWEST_ROW = 15.0, 6.2
_POINTS_PER_MM = 1.55  # of type, for each millimetre of a row's height
_HEAD = 11.0
_PADDING = 2.6
_CODE = 15.0
_MANY_COLUMNS = 9  # from here on they stand close, so that a term's league fits one upright page
_SIGNS = "*!?×"
_NOTE_SIZE, _NOTE_INDENT = 11.0, 6.0


def table_pages(table: Table, setup: PageSetup) -> Iterator[Page]:
    """Draw the table as large as fits on one page, or else over several pages."""
    table = table.without_empty_columns()
    if (
        sum(_widths(table, setup, 9)) > setup.canvas.width
        and setup.canvas.width < setup.canvas.height
    ):
        setup = replace(setup, paper=setup.paper.turned())
    title, rest = setup.canvas.inset(3).split_top(17, 3)
    code = draw_qr(qr_rows(TABLE), title.split_right(_CODE)[0].centred(_CODE, _CODE))
    title = title.inset(_CODE + 3, 0)
    page_number, rest = rest.split_bottom(3.5)
    notes, rest = _notes(table, setup, rest)
    head, body = rest.split_top(_HEAD)
    rows = [*table.rows, *table.footer]
    height = max(_LOWEST_ROW, min(_TALLEST_ROW, body.height / max(1, len(rows))))
    pages = _paginated(table, max(2, int(body.height / height + 1e-6)))
    height = min(_TALLEST_ROW, body.height / max(1, *map(len, pages)))
    size = min(18.0, height * _POINTS_PER_MM)
    while size > SMALLEST + 1 and sum(_widths(table, setup, size)) > body.width:
        size -= 0.5
    widths = _widths(table, setup, size)
    widths = [width * body.width / sum(widths) for width in widths]
    for number, indexes in enumerate(pages, 1):
        shapes: list[Shape] = [
            *setup.setter.fit(table.title, title, setup.type(40, "title", setup.accent), CENTRE),
            code,
            *_headings(table, setup, head, widths, min(size, 11)),
        ]
        for position, index in enumerate(indexes):
            box = Box(body.x, body.y + position * height, body.width, height)
            if index in table.sections:
                shapes += _section(setup, cell_text(rows[index][1]), box, size)
                continue
            is_footer = index >= len(table.rows)
            if is_footer:
                shapes.append(line(box.corners[:2], Style(None, setup.accent, 0.4)))
            elif position % 2:
                shapes.append(rectangle(box, Style(setup.pale_fill(setup.accent, 0.09)), 1.2))
            shapes += _row(table, setup, rows[index], _cells(table, box, widths), size, is_footer)
        # The key follows the last row, and is not left at the foot of a short table's page.
        shapes.append(Group(notes, 0, len(indexes) * height - body.height))
        if len(pages) > 1:
            page = setup.words("page", n=number)
            shapes += setup.setter.fit(page, page_number, setup.type(8.5), RIGHT)
        yield setup.canvas_page(shapes)


def _paginated(table: Table, per_page: int) -> list[list[int]]:
    """The rows of each page. A section that must be split has its name again on the next page."""
    pages: list[list[int]] = [[]]
    starts = sorted({0, *table.sections})
    for start, end in pairwise([*starts, len(table.rows) + len(table.footer)]):
        if pages[-1] and len(pages[-1]) + end - start > per_page:
            pages.append([])
        for index in range(start, end):
            if len(pages[-1]) == per_page:
                pages.append([start] if start in table.sections else [])
            pages[-1].append(index)
    return pages


def _notes(table: Table, setup: PageSetup, box: Box) -> tuple[list[Shape], Box]:
    """Draw the notes at the foot of the box, each beside its sign, and give the rest of the box."""
    style = setup.type(_NOTE_SIZE if box.height > 200 else 9.5)
    signed = [
        (note[0], note[1:]) if note[0] in _SIGNS else ("", note) for note in table.notes if note
    ]
    width = box.width - _NOTE_INDENT
    heights = [setup.setter.height(text, width, style) + 0.6 for _, text in signed]
    foot, rest = box.split_bottom(sum(heights), 3)
    shapes: list[Shape] = []
    for (sign, text), height in zip(signed, heights, strict=True):
        row, foot = foot.split_top(height)
        margin, row = row.split_left(_NOTE_INDENT)
        bold = setup.type(style.size * 1.2, "bold", FAULT)
        shapes.append(setup.setter.label(sign, *margin.centre, bold))
        shapes += setup.setter.fit(text, row, style)
    return shapes, rest


def _section(setup: PageSetup, name: str, box: Box, size: float) -> Iterator[Shape]:
    style = setup.type(size * 1.2, "bold", setup.accent)
    yield from _fitted(setup, name, box.inset(_PADDING / 2, 0.4), style, LEFT)
    yield line(box.corners[2:], Style(None, setup.accent, 0.4))


def _is_crowded(table: Table) -> bool:
    return len(table.headings) >= _MANY_COLUMNS


def _widths(table: Table, setup: PageSetup, size: float) -> list[float]:
    """Return each column's width, with a cap: headings can wrap, and long texts can shrink."""
    cell, heading = setup.type(size, "bold"), setup.type(min(size, 11), "bold")
    padding, widest_cell = (0.6, size * 4) if _is_crowded(table) else (_PADDING, size * 6.5)
    widths = []
    for index, title in enumerate(table.headings):
        texts = {cell_text(row[index]) for row in table.entries()}
        widest = max((setup.setter.width(text, cell) for text in texts), default=0)
        word = max((setup.setter.width(word, heading) for word in title.split()), default=0)
        widths.append(max(min(widest, widest_cell), min(word, 22)) + 2 * padding)
    return widths


def _cells(table: Table, box: Box, widths: Sequence[float]) -> list[Box]:
    cells = []
    for width in widths:
        cell, box = box.split_left(width)
        cells.append(cell.inset(0.3 if _is_crowded(table) else _PADDING / 2, 0.2))
    return cells


def _headings(
    table: Table, setup: PageSetup, band: Box, widths: Sequence[float], size: float
) -> Iterator[Shape]:
    cells = _cells(table, band, widths)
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
        is_bold = index in (0, 1, *table.numbers[-1:]) and not is_footer
        style = setup.type(
            size, "bold" if is_bold else "plain", tint(setup.ink, 0.7 if is_faint else 1)
        )
        text = cell_text(value)
        if isinstance(value, SignedNumber):
            yield from _signed(setup, value, cell, style)
        elif text == "×":
            yield from _fitted(setup, text, cell, setup.type(size * 1.2, "bold", FAULT), CENTRE)
        else:
            yield from _fitted(setup, text, cell, style, CENTRE if index in table.numbers else LEFT)


def _signed(setup: PageSetup, value: SignedNumber, cell: Box, style: TextStyle) -> Iterator[Shape]:
    """Keep the number in line with its column if there is room, and make its sign stand out."""
    setter, bold = setup.setter, setup.type(style.size * 1.2, "bold", FAULT)
    signs = value.after.rstrip(")")
    runs = [
        (f"{value.before}{value.number}", style),
        (signs, bold),
        (value.after[len(signs) :], style),
    ]
    widths = [setter.width(*run) for run in runs]
    centred = (sum(widths) if value.before else widths[0]) / 2
    x = min(cell.centre[0] - centred, cell.right - sum(widths))
    for (text, own), width in zip(runs, widths, strict=True):
        if text:
            yield setter.label(text, x, cell.centre[1], own, LEFT)
        x += width


def _fitted(
    setup: PageSetup, text: str, box: Box, style: TextStyle, anchor: float
) -> Sequence[Shape]:
    return setup.setter.fit(shortened(setup, text, box, style), box, style, anchor)
