"""Excel's workbooks."""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from rollwrite.core.worksheets.package import (
    NO_VALUE,
    Event,
    Package,
    Row,
    Worksheet,
    number_text,
)

_BOOK = "xl/workbook.xml"
# The numbers of the built-in formats that show a date or a time.
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_LITERAL = re.compile(r'"[^"]*+"?|\[[^\]]*+\]?|[\\_*].|general', re.IGNORECASE)
_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")
_COLUMN = re.compile(r"\$?([A-Z]{1,3})\$?[0-9]")


def is_workbook(package: Package) -> bool:
    return _BOOK in package.parts


def worksheets(package: Package) -> Iterator[Worksheet]:
    links = {
        link["Id"]: (
            link["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:],
        )
        for tag, link in package.elements("xl/_rels/workbook.xml.rels")
        if tag == "Relationship"
    }
    book = list(package.elements(_BOOK))
    from_1904 = any(data.get("date1904") in ("1", "true") for _, data in book)
    cells = _Cells(package, dict(links.values()), from_1904)
    for tag, sheet in book:
        if tag == "sheet" and links[sheet["id"]][0] == "worksheet":
            rows = cells.rows(links[sheet["id"]][1])
            yield Worksheet(sheet["name"], rows, sheet.get("state", "visible") != "visible")


class _Cells:
    def __init__(self, package: Package, paths: dict[str, str], from_1904: bool) -> None:
        self._package = package
        self._day_zero = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        self._date_styles = _date_styles(package, paths.get("styles", ""))
        self._strings: list[str] = []
        if (path := paths.get("sharedStrings", "")).lower() in package.parts:
            events = package.events(path)
            self._strings = [_text(events, "si") or "" for tag, _ in events if tag == "si"]

    def rows(self, path: str) -> Iterator[Row]:
        events = self._package.events(path)
        number = column = 0
        cells: list[str] = []
        for tag, data in events:
            if tag == "c" and isinstance(data, dict):
                column = _column(data.get("r", "")) or column + 1
                if text := self._shown(_text(events, "c"), data):
                    self._package.spend(len(text) + max(column - len(cells), 0))
                    cells += [""] * (column - 1 - len(cells)) + [text]
            elif tag == "row" and isinstance(data, dict):
                number, column, cells = int(data.get("r", number + 1)), 0, []
            elif tag == "row" and cells:
                self._package.spend_row(cells)
                yield number, cells

    def _shown(self, value: str | None, cell: dict[str, str]) -> str:
        kind = cell.get("t", "n")
        if value is None:
            return "" if kind == "str" else NO_VALUE
        if not value:
            return ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        if kind == "d":
            return value[:10]
        if kind != "n":
            return value
        if int(cell.get("s", 0)) in self._date_styles and 0 <= float(value) < 2_900_000:
            moment = self._day_zero + timedelta(minutes=round(float(value) * 1440))
            shown = moment.isoformat(" ", "minutes")
            return shown[11:] if float(value) < 1 else shown.removesuffix(" 00:00")
        return number_text(value)


def _text(events: Iterator[Event], end: str) -> str | None:
    """Up to the closing tag. None for a formula that was never worked out."""
    parts = []
    inside = phonetic = formula = False
    for tag, data in events:
        if isinstance(data, str):
            if inside and not phonetic:
                parts.append(data)
        elif tag in ("t", "v"):
            inside = data is not None
        elif tag == "rPh":
            phonetic = data is not None
        elif tag == "f":
            formula = True
        elif tag == end:
            break
    if formula and not parts:
        return None
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), "".join(parts))


def _column(reference: str) -> int:
    number = 0
    for letter in found[1] if (found := _COLUMN.match(reference)) else "":
        number = number * 26 + ord(letter) - 64
    return number


def _date_styles(package: Package, path: str) -> set[int]:
    is_date = dict.fromkeys(_DATE_FORMATS, True)
    formats: list[int] = []
    section = ""
    for tag, data in package.elements(path):
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            code = _LITERAL.sub("", data.get("formatCode", ""))
            is_date[int(data["numFmtId"])] = bool(re.search("(?i)[dmyhs]", code))
        elif (section, tag) == ("cellXfs", "xf"):
            formats.append(int(data.get("numFmtId", 0)))
    return {style for style, number in enumerate(formats) if is_date.get(number)}
