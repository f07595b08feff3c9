"""Which columns of a class list hold the names."""

import re
from itertools import pairwise

from rollwrite.core.errors import RollwriteError
from rollwrite.core.letters import lettered
from rollwrite.core.worksheets import Row
from rollwrite.language import Listed, Message, Quoted
from rollwrite.log.lines import plain
from rollwrite.scoring.class_list.cells import HEADER_WITHIN, bare
from rollwrite.scoring.class_list.words import (
    heading,
    is_name,
    is_preferred,
    is_title,
    may_be_a_name,
    other_roles,
)

_MOST_COLUMNS = 200
_DIGITS = re.compile("[0-9]+")


class ColumnInDoubt(RollwriteError):
    """The file does not show which column holds the names."""

    choices: dict[str, list[str]]  # what may be given as the column, and its first names


# For each part of a name, the columns that may hold it. The first that is filled counts.
Parts = list[list[int]]


def cell_at(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def name_parts(cells: list[str], parts: Parts) -> list[str]:
    """Return those parts of a name that this row has."""
    found = (next(filter(None, (bare(cell_at(cells, at)) for at in part)), "") for part in parts)
    return [part for part in found if part]


class Table:
    """A list's rows, and its header. `header` is an index among the rows, or -1."""

    def __init__(self, rows: list[Row], file: str) -> None:
        self._rows = [cells[:_MOST_COLUMNS] for _, cells in rows]
        self._file = file
        self._width = max(map(len, self._rows), default=0)
        self._use_header(self._find_header())

    def _use_header(self, index: int) -> None:
        is_lower_row = index > 0 and _are_name_headings(self._rows[index])
        if is_lower_row and sum(map(bool, map(heading, self._rows[index - 1]))) > 1:
            index -= 1
        self.headings = self._rows[index] if index >= 0 else []
        self._kinds = [heading(cell_at(self.headings, place)) for place in range(self._width)]
        lower = self._rows[index + 1] if 0 <= index < len(self._rows) - 1 else []
        if _are_name_headings(lower):
            above = ""  # a merged heading, such as "Pupil" over "Last" and "First"
            for place, cell in enumerate(lower):
                above = cell_at(self.headings, place) or above
                if cell:
                    self._kinds[place] = heading(f"{above} {cell}") or heading(cell)
            index, self.headings = index + 1, lower
        self.header = index
        # A column that is filled down past the names gives many rows that count as one.
        body = {_DIGITS.sub("", "\t".join(row)): row for row in self._rows[index + 1 :]}.values()
        # Titles and footers have a row to themselves, and say nothing of the columns.
        self._body = [cells for cells in body if not _is_title_row(cells)] or [*body]

    def name_columns(self) -> Parts:
        """Find the names by their headings, or else by their looks. Raise if that is a guess."""
        return self._by_headings() or [[place] for place in self._by_content()]

    def other_roles(self, parts: Parts) -> set[tuple[int, str]]:
        """Return each column and value that marks a row as no pupil's, such as "Teacher"."""
        return {
            (place, role)
            for place in set(range(self._width)).difference(*parts)
            for role in other_roles(
                cell_at(self.headings, place), [cell_at(cells, place) for cells in self._body]
            )
        }

    def chosen(self, choice: str) -> Parts:
        """Find columns by heading, letter or number. Several are joined by + or a comma."""
        for parts in ([choice], re.split("[+,]", choice)):
            wanted = [_key(part) for part in parts]
            for index, cells in enumerate(self._rows[:HEADER_WITHIN]):
                keys = [_key(cell) for cell in cells]
                if all(len(key) > 1 and key in keys and not key.isdecimal() for key in wanted):
                    self._use_header(index)
                    return [[keys.index(key)] for key in wanted]
        by_label = {lettered(place).lower(): place for place in self._filled()}
        by_label |= {str(place + 1): place for place in self._filled()}
        if not all(key in by_label for key in wanted):
            raise self.doubt(self._filled(), choice)
        return [[by_label[key]] for key in wanted]

    def doubt(self, places: list[int], choice: str | None = None) -> ColumnInDoubt:
        """Make the question that shows the first cells of these columns."""
        choices = {self._label(place): self._values(place)[:3] for place in places[:20]}
        shown = Listed(
            Message("class-list.column", label=Quoted(label), example=Listed(map(Quoted, top), ","))
            for label, top in choices.items()
        )
        if choice is None:
            example = Quoted(next(iter(choices)))
            message = Message("class-list.which_column", columns=shown, example=example)
        else:
            message = Message("class-list.no_such_column", name=Quoted(choice), columns=shown)
        for pair in pairwise(places[:20]):
            if all(map(self._is_single_words, pair)):
                names = (name_parts(cells, [[pair[0]], [pair[1]]]) for cells in self._body[:3])
                choices["+".join(map(lettered, pair))] = [*map(" ".join, names)]
        error = ColumnInDoubt(message, self._file)
        error.choices = choices
        return error

    def _label(self, place: int) -> str:
        label = cell_at(self.headings, place)
        usable = len(label) > 1 and not label.isdecimal() and self.headings.count(label) == 1
        return label if usable else lettered(place)

    def _values(self, place: int) -> list[str]:
        return [cell for cells in self._body if (cell := bare(cell_at(cells, place)))]

    def _filled(self) -> list[int]:
        return [place for place in range(self._width) if self._values(place)]

    def _find_header(self) -> int:
        scores = [self._header_score(index) for index in range(len(self._rows))[:HEADER_WITHIN]]
        if scores and max(scores)[0]:
            return scores.index(max(scores))
        # Headings in words that we do not know still stand over numbers, dates or addresses.
        wide = [
            index
            for index, cells in enumerate(self._rows)
            if sum(map(bool, cells)) > 1 and not _is_title_row(cells)
        ]
        if len(wide) > 1:
            first, below = self._rows[wide[0]], [self._rows[index] for index in wide[1:]]
            for place, cell in enumerate(first):
                values = [cell_at(cells, place) for cells in below]
                if is_name(cell) and all(re.search("[0-9@]", value) for value in values):
                    return wide[0]
        return -1

    def _header_score(self, index: int) -> tuple[int, int]:
        cells, below = self._rows[index], self._rows[index + 1 :][:HEADER_WITHIN]
        filled = [cell for cell in cells if cell]
        near = self._rows[:index] + below
        known = [  # unlike a role, such as "Student", which fills its column
            cell
            for place, cell in enumerate(cells)
            if heading(cell) and sum(cell_at(row, place) == cell for row in near) * 3 <= len(near)
        ]
        if len(filled) == 1:  # over a wider table, or over an empty column, it is a title
            place = cells.index(filled[0])
            fitting = sum(bool(cell_at(row, place)) and sum(map(bool, row)) == 1 for row in below)
            if fitting * 2 < len(below) or heading(filled[0]) == "other":
                return 0, 0
        has_data = any(re.search("^[0-9]+[.)]?$|@", cell) for cell in filled)
        names_above = sum(
            sum(map(bool, row)) == len(filled) and not any(map(is_title, filter(None, row)))
            for row in self._rows[:index]
        )
        if all(map(may_be_a_name, known)) and not _are_name_headings(known):
            return (int(index == 0 and plain(cells[0]) in ("player", "gracz", "child")), 0)
        of_names = any(heading(cell) != "other" for cell in known)
        if len(known) == 1 and (names_above > 2 or ((has_data or names_above) and not of_names)):
            return 0, 0
        if not of_names and (_is_title_row(cells) or any(map(is_title, {*filled} - {*known}))):
            return 0, 0
        return len(known) + 100 * of_names, len(filled)

    def _by_headings(self) -> Parts:
        kinds: dict[str, list[int]] = {"full": [], "first": [], "last": []}
        for place, kind in enumerate(self._kinds):
            worded = [bool(re.match(r"\W*[^\W\d]", value)) for value in self._values(place)]
            if kind and kind in kinds and _share(worded) >= 0.5:
                kinds[kind].append(place)
        named = sorted(place for places in kinds.values() for place in places)
        full, first, last = (self._one_part(kind, kinds[kind], named) for kind in kinds)
        if first and last:
            if full and self._holds_names(full[0]) and not self._includes(full[0], first[-1]):
                raise self.doubt(named)
            return [first, last]
        if full and (first or last):
            if self._includes(full[0], (first or last)[-1]):
                return [full]
            # Beside "Surname", "Name" is the first name, and the other way round.
            if not self._is_single_words(full[0]):
                raise self.doubt(named)
            return [first, full] if first else [full, last]
        if last and (others := self._unknown()):
            raise self.doubt(sorted(last + others))
        return [part for part in (full, first, last) if part]

    def _one_part(self, kind: str, places: list[int], named: list[int]) -> list[int]:
        """Choose among columns of one kind. A preferred first name counts where it is filled."""
        preferred = [at for at in places if is_preferred(cell_at(self.headings, at))]
        if kind != "full" and len(preferred) == 1 and len(places) == 2:
            return preferred + [place for place in places if place not in preferred]
        places = [place for place in places if self._holds_names(place)] or places
        if any(self._values(place) != self._values(places[0]) for place in places):
            raise self.doubt(named)
        return places[:1]

    def _by_content(self) -> list[int]:
        places = self._unknown()
        varied = [at for at in places if len(set(self._values(at))) * 3 > len(self._values(at))]
        places = varied or places
        if len(places) > 1:
            raise self.doubt(places)
        worded = [at for at in self._filled() if re.search(r"[^\W\d_]", "".join(self._values(at)))]
        if worded and not places and (len(self._filled()) > 1 or self.header >= 0):
            raise self.doubt(worded)
        return places or worded

    def _unknown(self) -> list[int]:
        """List the columns that look like names, and have no heading that we know."""
        return [at for at, kind in enumerate(self._kinds) if not kind and self._holds_names(at)]

    def _holds_names(self, place: int) -> bool:
        return sum(map(is_name, self._values(place))) * 2 > len(self._body)

    def _is_single_words(self, place: int) -> bool:
        return _share([" " not in value for value in self._values(place)]) >= 0.5

    def _includes(self, whole: int, part: int) -> bool:
        pairs = [(plain(cell_at(row, whole)), plain(cell_at(row, part))) for row in self._body]
        return _share([part in whole for whole, part in pairs if part]) > 0.5


def _are_name_headings(cells: list[str]) -> bool:
    """Say whether a row has two headings for parts of a name, which are not a person's name."""
    found = {plain(cell) for cell in cells if heading(cell) in ("first", "last")}
    return len(found) > 1 and (found >= {"first", "last"} or not all(map(may_be_a_name, found)))


def _is_title_row(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    labelled = len(filled) == 2 and not heading(filled[1])  # as in "Teacher:", "Mrs Hill"
    if labelled:
        return not re.search("[0-9]", filled[0]) and is_title(filled[0])
    return len(filled) == 1 and is_title(bare(filled[0]))


def _share(answers: list[bool]) -> float:
    return sum(answers) / (len(answers) or 1)


def _key(text: str) -> str:
    return plain(text).strip(' .:*"„”')
