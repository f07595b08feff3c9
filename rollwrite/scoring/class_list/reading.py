"""Reading a class list: from bytes to the names in order."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rollwrite.core.decoding import TextFile, decode
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import read_bytes
from rollwrite.core.worksheets import Row, Worksheet, is_workbook, worksheets
from rollwrite.language import Listed, Message, Quoted, Text
from rollwrite.language.spelling import printable
from rollwrite.log.lines import CELL_ERROR, LONGEST_LINE
from rollwrite.scoring.class_list.cells import bare, split, tidy
from rollwrite.scoring.class_list.columns import ColumnInDoubt, Table, name_parts
from rollwrite.scoring.class_list.people import People, people, told_apart
from rollwrite.scoring.class_list.words import heading, is_name

MOST_BYTES = 10_000_000
MOST_NAMES = 10_000
LONGEST_NAME = 100
_MOST_ROWS = 100_000  # a column may be filled down far past the names
_MOST_NOTES = 10


class ClassList(NamedTuple):
    names: list[str]  # no two alike
    notes: list[Text]  # the first says how many were found


class _Found(NamedTuple):
    has_header: bool
    people: People
    worksheet: str = ""
    hidden_rows: int = 0


def read_names_file(path: str, column: str | None = None, encoding: str | None = None) -> ClassList:
    return read_names(read_bytes(path, MOST_BYTES + 1), path, column, encoding)


def read_names(
    content: bytes, file: str, column: str | None = None, encoding: str | None = None
) -> ClassList:
    """Read text, CSV, .xlsx or .ods. `column` is a heading, letter or number, or two with a +."""
    if len(content) > MOST_BYTES:
        raise RollwriteError(Message("class-list.too_big", most=MOST_BYTES // 10**6), file)
    text = None if is_workbook(content) else decode(content, file, encoding)
    sheets = [] if text else worksheets(content, file)
    lists = _in_text(text, file, column) if text else _in_workbook(sheets, file, column)
    if not lists:
        raise RollwriteError(Message("class-list.none"), file)
    found = max(lists, key=lambda found: found.has_header)
    _refuse_bad_names(found.people, file)
    names = told_apart([name for _, name in found.people.names])
    notes: list[Text] = [
        Message("class-list.found", n=len(names), file=file, first=Quoted(names[0]))
    ]
    others = [other.worksheet for other in lists if other is not found]
    if others := others + [sheet.name for sheet in sheets if sheet.hidden and sheet.rows]:
        shown = Listed(map(Quoted, others[:_MOST_NOTES]))
        notes.append(Message("class-list.worksheet", used=Quoted(found.worksheet), others=shown))
    if found.hidden_rows:
        notes.append(Message("class-list.hidden_rows", n=found.hidden_rows))
    return ClassList(names, [*notes, *_notes(found.people, names, text, file)])


def _in_text(text: TextFile, file: str, column: str | None) -> list[_Found]:
    lines = list(islice(text.lines(LONGEST_LINE), _MOST_ROWS + 1))
    if len(lines) > _MOST_ROWS:
        raise RollwriteError(Message("class-list.too_many", most=MOST_NAMES), file)
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise RollwriteError(Message("class-list.long_line", most=LONGEST_LINE), file, number)
    found = _in_rows(split(lines, file.lower().endswith(".csv")), file, column)
    return [found] if found else []


def _in_workbook(sheets: list[Worksheet], file: str, column: str | None) -> list[_Found]:
    lists: list[_Found] = []
    doubts = []
    for sheet in (sheet for sheet in sheets if not sheet.hidden):
        rows = [row for row in sheet.rows if row[0] not in sheet.hidden_rows]
        if len(rows) > _MOST_ROWS:
            raise RollwriteError(Message("class-list.too_many", most=MOST_NAMES), file)
        try:
            if found := _in_rows(tidy(rows), file, column):
                hidden = len(sheet.rows) - len(rows)
                lists.append(found._replace(worksheet=sheet.name, hidden_rows=hidden))
        except ColumnInDoubt as doubt:
            doubts.append(doubt)
    if doubts and not (lists and column) and not any(found.has_header for found in lists):
        raise doubts[0]
    return lists


def _in_rows(rows: list[Row], file: str, column: str | None) -> _Found | None:
    if len(rows) == 1 and not column and _is_row_of_names(rows[0][1]):
        rows = [(rows[0][0], [cell]) for cell in rows[0][1] if cell]
    table = Table(rows, file)
    if not rows or not (columns := table.chosen(column) if column else table.name_columns()):
        return None
    for number, cells in rows[table.header + 1 :]:
        if re.search(CELL_ERROR, " ".join(name_parts(cells, columns))):
            raise RollwriteError(Message("class-list.formula"), file, number)
    found = people(rows, table, columns)
    return _Found(table.header >= 0, found) if found.names else None


def _is_row_of_names(cells: Iterable[str]) -> bool:
    """Say whether a row is a list, like `Ola, Kuba, Zosia`. Two single words may be one person."""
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


def _notes(found: People, names: list[str], text: TextFile | None, file: str) -> Iterator[Text]:
    placed, passed_over = found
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
