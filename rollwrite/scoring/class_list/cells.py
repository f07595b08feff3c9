"""A class list's text as rows of clean cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable

from rollwrite.core.worksheets import Row
from rollwrite.scoring.class_list.words import heading, is_name

HEADER_WITHIN = 30  # rows

_BORDERS = ("\t", ";", ",", "|")
_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_NUMBERING = re.compile(
    r"(?:[-–—•◦▪■□☐●○·*+>\uf0b7] ?|[(#]?[0-9]{1,4}(?:[.)] ?|:? (?:[-–—] )?))(?=[^\W\d_]{2}|\w\.)"
)


def clean(cell: str) -> str:
    cell = " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", cell)).split())
    # How exports keep a cell from being taken for a number.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def is_numbered(cell: str) -> bool:
    return bool(_NUMBERING.match(cell))


def bare(cell: str) -> str:
    """Strip a number or bullet in front, and a full stop or e-mail address behind."""
    found = _NUMBERING.match(cell)
    cell = cell[found.end() :] if found else cell
    cell = re.sub(r" [<(]?[^ @]++@[^ @]++$", "", cell).strip(" ,;")
    return re.sub(r"(?<=[^\W\d]{3})\.$", "", cell)  # but "Ola K." and "Jr." keep theirs


def tidy(rows: Iterable[Row]) -> list[Row]:
    """Clean the cells and drop empty rows. A cell that is a whole list gives a row a line."""
    result = []
    for number, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) == 1 and filled[0].strip().count("\n") > 1:
            before = [""] * cells.index(filled[0])
            result += [(number, [*before, clean(line)]) for line in filled[0].split("\n")]
        else:
            result.append((number, [clean(cell) for cell in cells]))
    return [row for row in result if any(row[1])]


def split(lines: list[str], is_csv: bool) -> list[Row]:
    """Cut lines into cells. In a typed list, a line such as `Nowak, Kuba` is one name."""
    if lines and (said := re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0].strip(" "))):
        return tidy(_cells(["", *lines[1:]], said[1]))
    tables = {
        border: tidy(_cells(lines, border))
        for border in _BORDERS
        if any(border in line for line in lines)
    }
    if any("  " in line.strip() for line in lines[:HEADER_WITHIN]):
        tables["  "] = tidy(enumerate((re.split(" {2,}", line.strip()) for line in lines), 1))
    border = max(tables, key=lambda border: _headings(tables[border]), default="")
    if not border or not _headings(tables[border]):
        tables.pop("  ", None)
        border = max(tables, key=lambda border: _parted(tables[border]), default="")
        if not border or _parted(tables[border]) < 0.5:
            return tidy(_cells(lines, "\0"))
        is_typed = border == "," and not any(re.search(r",\S", line) for line in lines)
        has_heading = heading(tables[border][0][1][0]) == "full"
        if is_typed and (has_heading or not is_csv) and _are_surnames_first(tables[border]):
            return tidy(_cells(lines, "\0"))
    return tables[border]


def _cells(lines: list[str], border: str) -> list[Row]:
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=border, skipinitialspace=True, strict=True
    )
    rows, number = [], 1
    try:
        for cells in reader:
            rows.append((number, cells))
            number = reader.line_num + 1
    except csv.Error:  # a quote that is no spreadsheet's, which must not swallow later lines
        rows = [(n, _loose_cells(line, border)) for n, line in enumerate(lines, 1)]
    return rows


def _loose_cells(line: str, border: str) -> list[str]:
    try:
        return next(csv.reader([line.rstrip()], delimiter=border, strict=True), [])
    except csv.Error:
        return line.split(border)


def _headings(rows: list[Row]) -> int:
    """Count the most headings in any row of several cells that has a heading for names."""
    best = 0
    for _, cells in rows[:HEADER_WITHIN]:
        kinds = [kind for kind in map(heading, cells) if kind]
        if len(cells) > 1 and set(kinds) - {"other"}:
            best = max(best, len(kinds))
    return best


def _parted(rows: list[Row]) -> float:
    return sum(len(cells) > 1 for _, cells in rows) / (len(rows) or 1)


def _are_surnames_first(rows: list[Row]) -> bool:
    """Say whether there are two columns, each mostly of different one-word names."""
    parted = [cells for _, cells in rows if len(cells) > 1]
    columns = [{bare(cell) for cell in column} for column in zip(*parted, strict=False)]
    counts = [sum(is_name(cell) and " " not in cell for cell in column) for column in columns]
    return max(map(len, parted)) == 2 and min(counts) * 2 >= len(parted)
