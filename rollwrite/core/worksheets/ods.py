"""OpenDocument workbooks, as LibreOffice saves them."""

from collections.abc import Iterator

from rollwrite.core.errors import RollwriteError
from rollwrite.core.worksheets.package import (
    NO_VALUE,
    Event,
    Package,
    Row,
    Worksheet,
    number_text,
)
from rollwrite.language import Message

_CELLS = ("table-cell", "covered-table-cell")


def is_workbook(package: Package) -> bool:
    if "mimetype" in package.parts:
        return b"opendocument.spreadsheet" in next(package.blocks("mimetype"), b"")
    return "content.xml" in package.parts


def worksheets(package: Package) -> Iterator[Worksheet]:
    if any(tag == "encryption-data" for tag, _ in package.elements("META-INF/manifest.xml")):
        raise RollwriteError(Message("encoding.workbook_locked"), package.name)
    events = package.events("content.xml")
    for tag, data in events:
        if tag == "table" and isinstance(data, dict):
            yield Worksheet(data.get("name", ""), _rows(events, package))


def _rows(events: Iterator[Event], package: Package) -> Iterator[Row]:
    number, column, times = 1, 0, 1
    cells: list[str] = []
    for tag, data in events:
        if tag in _CELLS and isinstance(data, dict):
            repeats = _count(data, "number-columns-repeated")
            if text := _shown(_text(events, package), data):
                package.spend((len(text) + 8) * repeats + column - len(cells))
                cells += [""] * (column - len(cells)) + [text] * repeats
            column += repeats
        elif tag == "table-row" and isinstance(data, dict):
            times, column, cells = _count(data, "number-rows-repeated"), 0, []
        elif tag == "table-row":
            if cells:
                package.spend_row(cells, times)
                yield from ((row, cells) for row in range(number, number + times))
            number += times
        elif tag == "table":
            return


def _count(attributes: dict[str, str], key: str) -> int:
    return max(int(attributes.get(key, 1)), 1)


def _shown(text: str, cell: dict[str, str]) -> str:
    kind = cell.get("value-type")
    if kind == "date":
        return cell.get("date-value", text)[:16].replace("T", " ").removesuffix(" 00:00")
    if kind == "float" and "value" in cell and not text.startswith("#"):
        return number_text(cell["value"])
    if not text and not kind and "formula" in cell:
        return NO_VALUE
    return text or cell.get("string-value", "")


def _text(events: Iterator[Event], package: Package) -> str:
    """A cell's own paragraphs, without those of its comments and drawings."""
    parts: list[str] = []
    depth = 0
    inside = False
    for tag, data in events:
        if isinstance(data, str):
            if inside:
                parts.append(data)
        elif data is None:
            depth -= 1
            inside = inside and depth > 0
            if depth < 0:
                break
        else:
            depth += 1
            if depth == 1 and tag in ("p", "h"):
                inside = True
                parts.append("\n")
            elif inside and tag == "s":
                package.spend(_count(data, "c"))
                parts.append(" " * _count(data, "c"))
            elif inside:
                parts.append({"tab": "\t", "line-break": "\n"}.get(tag, ""))
    return "".join(parts)[1:]
