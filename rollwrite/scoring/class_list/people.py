"""Which rows of a class list are people."""

import re
from collections import Counter
from typing import NamedTuple

from rollwrite.core.worksheets import Row
from rollwrite.log.lines import plain
from rollwrite.scoring.class_list.cells import is_numbered
from rollwrite.scoring.class_list.columns import Parts, Table, name_parts
from rollwrite.scoring.class_list.words import heading, is_sentence, is_title, may_be_a_name
from rollwrite.scoring.players import same_name

Placed = tuple[int, str]


class People(NamedTuple):
    names: list[Placed]
    passed_over: list[Placed]


def people(rows: list[Row], table: Table, columns: Parts) -> People:
    """Sort the rows into pupils and the rest: titles, footers, staff and rows about the marks."""
    passed = [(number, _whole(cells)) for number, cells in rows[: max(table.header, 0)]]
    other_roles = table.other_roles(columns)
    found = []
    nameless: dict[str, Placed] = {}  # one of each shape, as a column may be filled far down
    for number, cells in rows[table.header + 1 :]:
        parts = name_parts(cells, columns)
        name, text = " ".join(parts), _whole(cells)
        if not other_roles.isdisjoint(enumerate(cells)):
            passed.append((number, text))
        elif re.search(r"[^\W\d_]", name) and not _is_heading(parts):
            found.append((number, name, cells))
        elif cells != table.headings and re.search(r"[^\W\d_]|[0-9]\W[0-9]|^0*[0-9]{6}", text):
            nameless.setdefault(re.sub("[0-9]+", "", text), (number, text))
    passed += nameless.values()
    about_marks = _rows_about_marks(found, columns)
    # In a list of "Group 1", "Group 2" and so on, those are the names.
    shapes = Counter(_shape(name) for _, name, _ in found)
    numbered = [_has_number(cells, columns) for _, _, cells in found]
    by_numbers = sum(numbered) * 2 > len(found)
    plain_names = sum(is_sentence(name) for _, name, _ in found) * 4 <= len(found)
    # Nobody stands above number 1.
    from_one = by_numbers and not re.match(r"\W*0*2\b", _whole(found[numbered.index(True)][2]))
    names: list[Placed] = []
    for (number, name, cells), has_number in zip(found, numbered, strict=True):
        at_top = not names and table.header < 0
        if number in about_marks:
            is_person = False
        elif by_numbers and has_number:
            is_person = " " in name or not (
                name.isalpha() and is_title(name)
            )  # the number may be an average mark
        elif at_top and (from_one or (number == found[0][0] and _stands_apart(found))):
            is_person = False
        elif shapes[_shape(name)] > 1 and shapes[_shape(name)] * 2 > len(found):
            is_person = True
        else:
            opening = next(filter(None, cells))
            is_person = not (
                is_title(name)
                or (opening.endswith(":") and is_title(opening))
                or (at_top and plain_names and is_sentence(name))
            )
        if is_person:
            names.append((number, name))
        else:
            passed.append((number, _whole(cells)))
    return People(names, sorted(passed))


def told_apart(names: list[str]) -> list[str]:
    """Number repeated names: the second Kuba Nowak becomes `Kuba Nowak (2)`."""
    taken = {same_name(name) for name in names}
    counts: Counter[str] = Counter()
    result = []
    for name in names:
        key = same_name(name)
        counts[key] += 1
        if counts[key] > 1:
            while same_name(f"{name} ({counts[key]})") in taken:
                counts[key] += 1
            name = f"{name} ({counts[key]})"
        result.append(name)
    return result


def _rows_about_marks(found: list[tuple[int, str, list[str]]], columns: Parts) -> set[int]:
    """Find rows such as `Max,,,10,20` above the pupils, which lack a cell that all pupils have."""
    full = [row for row in found if " " in row[1] and not is_title(row[1])]
    if len(full) * 2 <= len(found):
        return set()
    needed = set.intersection(*(_filled(cells) for *_, cells in full)).difference(*columns)
    return {
        number
        for number, _, cells in found
        if number < full[0][0]
        and needed - _filled(cells)
        and any(cell[:1].isdecimal() and not re.search("[a-zA-Z]", cell) for cell in cells[1:])
    }


def _filled(cells: list[str]) -> set[int]:
    return {place for place, cell in enumerate(cells) if cell}


def _stands_apart(found: list[tuple[int, str, list[str]]]) -> bool:
    """Say whether the first row is a title by its form alone, unlike every row below it."""
    if len(found) < 4:
        return False
    (number, name, cells), *below = found
    if sum(map(bool, cells)) == 1 and all(sum(map(bool, row[2])) > 1 for row in below):
        return True
    has_gap = below[0][0] > number + 1 and below[1][0] == below[0][0] + 1
    return has_gap and all((" " in name) != (" " in row[1]) for row in below)


def _whole(cells: list[str]) -> str:
    return " ".join(filter(None, cells))


def _shape(name: str) -> str:
    return re.sub(r"[0-9]+|\b\w\b", "", plain(name))


def _is_heading(parts: list[str]) -> bool:
    """Say whether a name is only headings, as `Date` is, or a header that a new page repeats."""
    return all(map(heading, parts)) and not all(map(may_be_a_name, parts))


def _has_number(cells: list[str], columns: Parts) -> bool:
    before = cells[: min(map(min, columns)) + 1]
    return any(is_numbered(cell) or re.fullmatch("[0-9]+[.)]?", cell) for cell in before)
