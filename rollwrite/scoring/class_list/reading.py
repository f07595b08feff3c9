"""Reading a class list: from bytes to the names in order."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rollwrite.core.decoding import TextFile, decode
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import read_bytes
from rollwrite.core.worksheets import is_workbook, worksheets
from rollwrite.language import Listed, Message, Quoted, Text
from rollwrite.language.spelling import printable
from rollwrite.log.lines import CELL_ERROR, LONGEST_LINE
from rollwrite.scoring.class_list.cells import Row, bare, split, tidy
from rollwrite.scoring.class_list.columns import ColumnInDoubt, Columns, Table
from rollwrite.scoring.class_list.people import People, people, told_apart
from rollwrite.scoring.class_list.words import heading, is_name

__all__ = ["ClassList", "ColumnInDoubt", "read_names", "read_names_file", "told_apart"]

MOST_BYTES = 10_000_000
MOST_NAMES = 10_000
LONGEST_NAME = 100
_MOST_ROWS = 100_000  # a column may be filled down far past the names
_MOST_NOTES = 10


class ClassList(NamedTuple):
    names: list[str]  # no two alike
    notes: list[Text]  # the first says how many were found


class _Found(NamedTuple):
    worksheet: str
    columns: Columns
    people: People


def read_names_file(path: str, column: str | None = None, encoding: str | None = None) -> ClassList:
    return read_names(read_bytes(path, MOST_BYTES + 1), path, column, encoding)


def read_names(
    content: bytes, file: str, column: str | None = None, encoding: str | None = None
) -> ClassList:
    """Text, CSV, .xlsx or .ods. `column` is a heading, a letter or a number, or two with a +."""
    if len(content) > MOST_BYTES:
        raise RollwriteError(Message("class-list.too_big", most=MOST_BYTES // 10**6), file)
    text = None if is_workbook(content) else decode(content, file, encoding)
    lists = _in_text(text, file, column) if text else _in_workbook(content, file, column)
    if not lists:
        raise RollwriteError(Message("class-list.none"), file)
    found = max(lists, key=lambda found: found.columns.header >= 0)
    _refuse_bad_names(found.people, file)
    names = told_apart([name for _, name in found.people.names])
    notes: list[Text] = [
        Message("class-list.found", n=len(names), file=file, first=Quoted(names[0]))
    ]
    if others := [Quoted(other.worksheet) for other in lists if other is not found]:
        used = Quoted(found.worksheet)
        notes.append(
            Message("class-list.worksheet", used=used, others=Listed(others[:_MOST_NOTES]))
        )
    notes += _notes(found, names, text, file)
    return ClassList(names, notes)


def _in_text(text: TextFile, file: str, column: str | None) -> list[_Found]:
    lines = list(islice(text.lines(LONGEST_LINE), _MOST_ROWS + 1))
    if len(lines) > _MOST_ROWS:
        raise RollwriteError(Message("class-list.too_many", most=MOST_NAMES), file)
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise RollwriteError(Message("class-list.long_line", most=LONGEST_LINE), file, number)
    rows, typed_commas = split(lines)
    return list(_in_rows("", rows, file, column, typed_commas))


def _in_workbook(content: bytes, file: str, column: str | None) -> list[_Found]:
    lists: list[_Found] = []
    doubts = []
    for sheet in worksheets(content, file):
        rows = [] if sheet.hidden else sheet.rows
        if len(rows) > _MOST_ROWS:
            raise RollwriteError(Message("class-list.too_many", most=MOST_NAMES), file)
        try:
            lists += _in_rows(sheet.name, tidy(rows), file, column)
        except ColumnInDoubt as doubt:
            doubts.append(doubt)
    if doubts and not (lists and column) and all(found.columns.header < 0 for found in lists):
        raise doubts[0]
    return lists


def _in_rows(
    worksheet: str, rows: list[Row], file: str, column: str | None, typed_commas: bool = False
) -> Iterator[_Found]:
    if len(rows) == 1 and not column and _is_row_of_names(rows[0][1]):
        rows = [(rows[0][0], [cell]) for cell in rows[0][1] if cell]
    table = Table(rows, file)
    if rows and (columns := table.chosen(column) if column else table.columns()):
        as_typed = typed_commas and columns.header < 0 and not column
        found = people(rows, columns, ", " if as_typed else " ")
        if found.names:
            yield _Found(worksheet, columns, found)


def _is_row_of_names(cells: Iterable[str]) -> bool:
    """As in `Ola, Kuba, Zosia`. Two single words are more likely one person."""
    filled = [bare(cell) for cell in cells if cell]
    several = len(filled) > 2 or all(" " in cell for cell in filled)
    return several and all(is_name(cell) and not heading(cell) for cell in filled)


def _refuse_bad_names(found: People, file: str) -> None:
    if len(found.names) > MOST_NAMES:
        raise RollwriteError(Message("class-list.too_many", most=MOST_NAMES), file)
    for number, name in found.names:
        if len(name) > LONGEST_NAME:
            message = Message("class-list.long_name", name=Quoted(name), most=LONGEST_NAME)
            raise RollwriteError(message, file, number)
    for number, name in found.names + found.passed_over:
        if re.search(CELL_ERROR, name):
            raise RollwriteError(Message("class-list.formula"), file, number)


def _notes(found: _Found, names: list[str], text: TextFile | None, file: str) -> Iterator[Text]:
    columns, (placed, passed_over) = found.columns, found.people
    if columns.header < 0 and len(columns.places) == 2:
        yield Message("class-list.joined", first=columns.labels[0], second=columns.labels[1])
    passed = [(n, Message("class-list.passed_over", text=Quoted(row))) for n, row in passed_over]
    doubles = [
        (number, Message("class-list.double", name=Quoted(name), new=Quoted(new, 60)))
        for (number, name), new in zip(placed, names, strict=True)
        if new != name
    ]
    for notes in (passed, doubles):
        yield from (_at(file, number, note) for number, note in notes[:_MOST_NOTES])
        if len(notes) > _MOST_NOTES:
            yield Message("class-list.more", n=len(notes) - _MOST_NOTES)
    for number, name in placed:
        if text and (doubt := text.doubt(name)):
            yield _at(file, number, doubt)
            break


def _at(file: str, line: int, text: Text) -> Text:
    return Message("class-list.at", file=printable(file), line=str(line), text=text)
