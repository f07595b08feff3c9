"""Which rows of a class list are people."""

import re
from collections import Counter
from typing import NamedTuple

from rollwrite.log.lines import fold, plain
from rollwrite.scoring.class_list.cells import Row, bare, is_numbered
from rollwrite.scoring.class_list.columns import Columns, cell_at
from rollwrite.scoring.class_list.words import heading, is_sentence, is_title, may_be_a_name

Placed = tuple[int, str]


class People(NamedTuple):
    names: list[Placed]
    passed_over: list[Placed]


def people(rows: list[Row], columns: Columns, joiner: str) -> People:
    header = rows[columns.header][1] if columns.header >= 0 else None
    passed = [(number, _whole(cells)) for number, cells in rows[: max(columns.header, 0)]]
    found = []
    for number, cells in rows[columns.header + 1 :]:
        parts = [bare(cell_at(cells, place)) for place in columns.places]
        name = joiner.join(filter(None, parts))
        if re.search(r"[^\W\d_]", name) and not _is_heading(parts):
            found.append((number, name, cells))
        elif cells != header and re.search(r"[^\W\d_]|[0-9]{5}|[0-9]\W[0-9]", _whole(cells)):
            passed.append((number, _whole(cells)))
    # In a list of "Group 1", "Group 2" and so on, those are the names.
    shapes = Counter(_shape(name) for _, name, _ in found)
    numbered = [_has_number(cells, columns) for _, _, cells in found]
    by_numbers = sum(numbered) * 2 > len(found)
    plain_names = sum(is_sentence(name) for _, name, _ in found) * 4 <= len(found)
    # Nobody stands above number 1.
    from_one = by_numbers and not re.match(r"\W*0*2\b", _whole(found[numbered.index(True)][2]))
    names: list[Placed] = []
    for (number, name, cells), has_number in zip(found, numbered, strict=True):
        at_top = not names and header is None
        if by_numbers and has_number:
            is_person = True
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
    """The second Kuba Nowak becomes `Kuba Nowak (2)`."""
    taken = {fold(name) for name in names}
    counts: Counter[str] = Counter()
    result = []
    for name in names:
        key = fold(name)
        counts[key] += 1
        if counts[key] > 1:
            while f"{key} ({counts[key]})" in taken:
                counts[key] += 1
            name = f"{name} ({counts[key]})"
        result.append(name)
    return result


def _stands_apart(found: list[tuple[int, str, list[str]]]) -> bool:
    """Whether the first row is a title by its form alone, unlike every row below it."""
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
    """As at the top of each page of a long list."""
    filled = [part for part in parts if part]
    return all(heading(part) not in (None, "other") for part in filled) and not all(
        map(may_be_a_name, filled)
    )


def _has_number(cells: list[str], columns: Columns) -> bool:
    before = cells[: min(columns.places) + 1]
    return any(is_numbered(cell) or re.fullmatch("[0-9]+[.)]?", cell) for cell in before)
