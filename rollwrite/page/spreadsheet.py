"""A table as CSV or XLSX, written so that a spreadsheet keeps numbers and names as they are."""

import re
from collections.abc import Sequence
from datetime import datetime
from io import BytesIO

from rollwrite.core.tables import Cell, SignedNumber, Table, cell_text, csv_text, text_width

# Text that a spreadsheet would turn into another number, a date, a time or a truth value.
_WOULD_CHANGE = (
    r"(?i)0[0-9]+|[0-9]{12,}|[0-9]+(?:[-/.,:e] ?[0-9]+)+|true|false|prawda|fałsz"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ][0-9]+"
)


def csv_file(table: Table, separator: str) -> bytes:
    """Write the table as CSV, with the byte order mark that Excel needs to read UTF-8."""
    rows = [table.headings, *table.rows, *table.footer]
    if key := " ".join(table.notes):
        rows = [(*row, _marks(table, row) if y else key) for y, row in enumerate(rows)]
    text = csv_text(([_csv_cell(cell) for cell in row] for row in rows), separator[:1] or ",")
    return text.replace("\n", "\r\n").encode("utf-8-sig", "replace")


def _marks(table: Table, row: Sequence[Cell]) -> str:
    """List a row's marked scores for an extra column, since number cells must stay plain."""
    cells = zip(table.headings, row, strict=True)
    return ", ".join(
        f"{heading}: {cell}" for heading, cell in cells if isinstance(cell, SignedNumber)
    )


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if re.fullmatch(_WOULD_CHANGE, cell) else cell
    # Unmarked, since a spreadsheet reads (84) as minus 84.
    return "" if cell is None else str(cell.number if isinstance(cell, SignedNumber) else cell)


def workbook(table: Table) -> bytes:
    """Write the table as an XLSX workbook."""
    from xlsxwriter import Workbook

    content = BytesIO()
    book = Workbook(content, {"in_memory": True})
    book.set_properties({"title": table.title, "created": datetime(2000, 1, 1)})
    sheet = book.add_worksheet(re.sub(r"[][:*?/\\']", " ", table.title)[:31].strip() or None)
    rows = [table.headings, *table.rows, *table.footer]
    for y, row in enumerate(rows):
        if y - 1 in table.sections:
            band = book.add_format({"bold": True, "bg_color": "#eeeeee", "num_format": "@"})
            sheet.set_row(y, None, band)
            sheet.write_string(y, 1, cell_text(row[1]), band)
            continue
        for x, cell in enumerate(row):
            style: dict[str, object] = {"bold": y == 0, "italic": y > len(table.rows)}
            style["align"] = "right" if x in table.numbers else "left"
            if isinstance(cell, SignedNumber):
                style["num_format"] = f'"{cell.before}"0"{cell.after}"'.replace('""', "")
                sheet.write_number(y, x, cell.number, book.add_format(style))
            elif isinstance(cell, int):
                sheet.write_number(y, x, cell, book.add_format(style))
            elif cell:
                sheet.write_string(y, x, cell, book.add_format(style | {"num_format": "@"}))
    for x in range(len(table.headings)):
        cells = (cell_text(row[x]) for row in (table.headings, *table.entries()))
        sheet.set_column(x, x, min(50, 3 + max(map(text_width, cells))))
    for y, note in enumerate(table.notes, len(rows) + 1):
        sheet.write_string(y, 0, note)
    sheet.freeze_panes(1, 0)
    book.close()
    return content.getvalue()
