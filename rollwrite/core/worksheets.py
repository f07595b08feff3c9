"""The cells of workbooks, as text.

openpyxl reads .xlsx, since it tells which rows are hidden. It reads no .ods, so calamine does.
"""

import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from io import BytesIO
from typing import Any, NamedTuple

from rollwrite.core.decoding import decode
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message

MOST_BYTES = 50_000_000  # unpacked
_ROW_COST = 50  # what a row, or a line in a cell, counts for beside its text

Row = tuple[int, list[str]]


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]  # those that hold something, each with its number
    hidden: bool
    # Only an .xlsx tells these two.
    hidden_rows: frozenset[int] = frozenset()
    merged: tuple[tuple[int, int, int, int], ...] = ()  # left, top, right and bottom, from 1


def is_workbook(content: bytes) -> bool:
    """Say whether this is a zip file, as .xlsx and .ods both are."""
    return content.startswith(b"PK\x03\x04")


def worksheets(content: bytes, name: str) -> list[Worksheet]:
    """Read every sheet of a workbook, in the order of the tabs."""
    from zipfile import ZipFile  # not at the top, where it would slow the check of every log

    limit = _SizeLimit(name)
    try:
        with ZipFile(BytesIO(content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl's, of features that it would not save
            parts = archive.namelist()
            if "xl/workbook.xml" in parts:
                read = _read_xlsx
            elif "mimetype" in parts and b"spreadsheet" in archive.open("mimetype").read(100):
                read = _read_ods
            else:
                decode(content, name)  # to have it refused as the kind of zip file that it is
                raise ValueError("no workbook")
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise limit.error()
            if read is _read_ods and b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise RollwriteError(Message("encoding.workbook_locked"), name)
            return list(read(content, limit))
    except (RollwriteError, ImportError, MemoryError):
        raise
    # A damaged file can trip a library anywhere.
    except Exception:
        raise RollwriteError(Message("encoding.workbook_damaged"), name) from None


class _SizeLimit:
    """Counts the text of a workbook's rows, since a few bytes can repeat a cell a million times."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._size = 0

    def error(self) -> RollwriteError:
        message = Message("encoding.workbook_too_big", most=MOST_BYTES // 10**6)
        return RollwriteError(message, self._name)

    def count(self, size: int) -> None:
        self._size += size
        if self._size > MOST_BYTES:
            raise self.error()


def _read_xlsx(content: bytes, limit: _SizeLimit) -> Iterator[Worksheet]:
    """Uses openpyxl's own parser of worksheets, which pyproject.toml pins to one minor version.

    Its public readers either drop hidden rows and merged cells, or fill in every empty cell.
    """
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    class Parser(WorkSheetParser):  # type: ignore[misc]
        def parse_cell(self, element: Any) -> tuple[int, object]:
            cell = super().parse_cell(element)
            value = cell["value"]
            if value is None and cell["data_type"] == "n" and element.find(FORMULA_TAG) is not None:
                value = "#VALUE!"  # a formula that was never worked out
            return cell["column"], unescape(value) if isinstance(value, str) else value

    book = load_workbook(BytesIO(content), read_only=True, keep_links=False)
    if not book.sheetnames:
        raise ValueError("no sheets")
    for sheet in book.worksheets:
        with sheet._get_source() as source:
            parser = Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
            rows = _as_text(parser.parse(), limit)
        hidden_rows = frozenset(
            int(number)
            for number, row in parser.row_dimensions.items()
            if row.get("hidden") in ("1", "true")
        )
        merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
        bounds = tuple(cells.bounds for cells in merged)
        yield Worksheet(sheet.title, rows, sheet.sheet_state != "visible", hidden_rows, bounds)


def _read_ods(content: bytes, limit: _SizeLimit) -> Iterator[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(_with_errors_shown(content))
    for index, about in enumerate(book.sheets_metadata):
        sheet = book.get_sheet_by_index(index)
        bottom, right = sheet.end or (0, 0)
        limit.count(8 * (bottom + 1) * (right + 1))
        table = sheet.to_python(skip_empty_area=False)
        rows = _as_text(enumerate((enumerate(row, 1) for row in table), 1), limit)
        yield Worksheet(about.name, rows, about.visible != SheetVisibleEnum.Visible)


def _with_errors_shown(ods: bytes) -> BytesIO:
    """LibreOffice gives a cell that shows #NAME? an empty value, and calamine would drop it."""
    from zipfile import ZipFile

    with ZipFile(BytesIO(ods)) as old, ZipFile(result := BytesIO(), "w") as new:
        for part in ("mimetype", "META-INF/manifest.xml", "content.xml"):
            new.writestr(part, old.read(part).replace(b' office:string-value=""', b""))
    result.seek(0)
    return result


def _as_text(
    rows: Iterable[tuple[int, Iterable[tuple[int, object]]]], limit: _SizeLimit
) -> list[Row]:
    """Convert numbered rows of numbered values to rows of text, leaving out empty rows."""
    result = []
    for number, values in rows:
        cells: list[str] = []
        for column, value in values:
            if text := _shown(value):
                gap = max(0, column - 1 - len(cells))
                limit.count(8 * gap + len(text) + _ROW_COST * text.count("\n"))
                cells += [""] * gap + [text]
        if cells:
            limit.count(_ROW_COST)
            result.append((number, cells))
    return result


def _shown(value: object) -> str:
    """Format a value as a spreadsheet does: 3, not 3.0, and 2.3, not 2.2999999999999998."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time():
            return value.isoformat("minutes")
    return str(value)
