"""The cells of workbooks, as text.

openpyxl reads .xlsx, since it tells which rows are hidden. It reads no .ods, so calamine does.
"""

import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from io import BytesIO
from typing import Any, NamedTuple

from rollwrite.core.decoding import decode
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message

MOST_BYTES = 50_000_000  # unpacked
_CELL_COST = 16  # what a place in an .ods grid counts for, since calamine fills in every one
_ROW_COST = 50  # what a row, or a line in a cell, counts for beside its text

Row = tuple[int, list[str]]


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]  # those that hold something, each with its number
    hidden: bool
    hidden_rows: frozenset[int]  # by hand or by a filter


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
        self.name = name
        self._size = 0

    def error(self) -> RollwriteError:
        message = Message("encoding.workbook_too_big", most=MOST_BYTES // 10**6)
        return RollwriteError(message, self.name)

    def count(self, size: int) -> None:
        self._size += size
        if self._size > MOST_BYTES:
            raise self.error()


def _read_xlsx(content: bytes, limit: _SizeLimit) -> Iterator[Worksheet]:
    """Uses openpyxl's own parser of worksheets, which pyproject.toml pins to one minor version.

    Its public readers either do not tell hidden rows, or fill in every empty cell.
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
        yield Worksheet(sheet.title, rows, sheet.sheet_state != "visible", hidden_rows)


def _read_ods(content: bytes, limit: _SizeLimit) -> Iterator[Worksheet]:
    from zipfile import ZipFile

    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with ZipFile(BytesIO(content)) as old, ZipFile(copy := BytesIO(), "w") as new:
        survey = _OdsSurvey(old.read("content.xml"), _SizeLimit(limit.name))
        # LibreOffice gives a cell that shows #NAME? an empty value, and calamine would drop it.
        for part in ("mimetype", "META-INF/manifest.xml", "content.xml"):
            new.writestr(part, old.read(part).replace(b' office:string-value=""', b""))
    book = CalamineWorkbook.from_filelike(BytesIO(copy.getvalue()))
    for index, about in enumerate(book.sheets_metadata):
        table = book.get_sheet_by_index(index).to_python(skip_empty_area=False)
        rows = _as_text(enumerate((enumerate(row, 1) for row in table), 1), limit)
        hidden = about.visible != SheetVisibleEnum.Visible
        yield Worksheet(about.name, rows, hidden, frozenset(survey.hidden_rows[about.name]))


class _OdsSurvey:
    """Measures an .ods before calamine expands its repeated cells, and finds its hidden rows."""

    def __init__(self, xml: bytes, limit: _SizeLimit) -> None:
        from xml.parsers.expat import ParserCreate

        self.hidden_rows: dict[str, set[int]] = {}
        self._limit = limit
        self._copies = 0  # of the current cell
        parser = ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: limit.count(len(text) * self._copies)
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        def number(name: str) -> int:
            return max(1, int(attributes.get(name, 1)))

        if tag == "table:table":
            self._hidden = self.hidden_rows[attributes.get("table:name", "")] = set()
            self._row = self._width = self._area = 0
        elif tag == "table:table-row":
            self._rows = number("table:number-rows-repeated")
            self._row += self._rows
            self._column = self._copies = 0
            self._is_hidden = attributes.get("table:visibility", "visible") != "visible"
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns = number("table:number-columns-repeated")
            self._column += columns
            values = [text for key, text in attributes.items() if re.search("value|formula", key)]
            self._copies = self._rows * columns if values else 0
            if values:
                self._width = max(self._width, self._column)
                before, self._area = self._area, self._row * self._width
                self._limit.count(_CELL_COST * (self._area - before))
                self._limit.count(self._copies * sum(map(len, values)))
                if self._is_hidden and self._row not in self._hidden:
                    self._hidden.update(range(self._row - self._rows + 1, self._row + 1))
        elif tag == "text:s":
            self._limit.count(number("text:c") * self._copies)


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
