"""Which columns of a class list hold the names."""

import re
from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.letters import lettered
from rollwrite.language import Listed, Message, Quoted
from rollwrite.log.lines import plain
from rollwrite.scoring.class_list.cells import HEADER_WITHIN, Row, bare
from rollwrite.scoring.class_list.words import heading, is_name, is_title, may_be_a_name

_MOST_COLUMNS = 200


class ColumnInDoubt(RollwriteError):
    """`choices` are what may be given as the column."""

    choices: list[str]


class Columns(NamedTuple):
    header: int  # its index among the rows, or -1
    places: list[int]  # in the order of a name's parts
    labels: list[str]


def cell_at(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


class Table:
    def __init__(self, rows: list[Row], file: str) -> None:
        self._rows = [cells[:_MOST_COLUMNS] for _, cells in rows]
        self._file = file
        self._width = max(map(len, self._rows), default=0)
        self._use_header(self._find_header())

    def _use_header(self, index: int) -> None:
        self.header = index
        self._headings = self._rows[index] if index >= 0 else []
        body = self._rows[index + 1 :]
        # Titles and footers have a row to themselves, and say nothing of the columns.
        self._body = [cells for cells in body if not _is_title_row(cells)] or body

    def columns(self) -> Columns | None:
        """None if no column holds names."""
        places = self._by_headings() or self._by_content()
        return self._columns(places) if places else None

    def chosen(self, choice: str) -> Columns:
        """By heading, letter or number; several are joined by + or a comma."""
        for parts in ([choice], re.split("[+,]", choice)):
            wanted = [_key(part) for part in parts]
            for index, cells in enumerate(self._rows[:HEADER_WITHIN]):
                keys = [_key(cell) for cell in cells]
                if all(len(key) > 1 and key in keys and not key.isdecimal() for key in wanted):
                    self._use_header(index)
                    return self._columns([keys.index(key) for key in wanted])
        by_label = {lettered(place).lower(): place for place in self._filled()}
        by_label |= {str(place + 1): place for place in self._filled()}
        if not all(key in by_label for key in wanted):
            raise self.doubt(self._filled(), choice)
        return self._columns([by_label[key] for key in wanted])

    def doubt(self, places: list[int], choice: str | None = None) -> ColumnInDoubt:
        places = places[:20]
        labels = [self._label(place) for place in places]
        shown = Listed(
            Message(
                "class-list.column", label=Quoted(label), example=Quoted(self._values(place)[0])
            )
            for label, place in zip(labels, places, strict=True)
        )
        if choice is None:
            message = Message("class-list.which_column", columns=shown, example=Quoted(labels[0]))
        else:
            message = Message("class-list.no_such_column", name=Quoted(choice), columns=shown)
        error = ColumnInDoubt(message, self._file)
        error.choices = labels
        return error

    def _columns(self, places: list[int]) -> Columns:
        return Columns(self.header, places, [self._label(place) for place in places])

    def _label(self, place: int) -> str:
        label = cell_at(self._headings, place)
        usable = len(label) > 1 and not label.isdecimal() and self._headings.count(label) == 1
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
        if all(map(may_be_a_name, known)) and {plain(cell) for cell in known} != {"first", "last"}:
            return (int(index == 0 and plain(cells[0]) in ("player", "gracz", "child")), 0)
        of_names = any(heading(cell) != "other" for cell in known)
        if len(known) == 1 and (names_above > 2 or ((has_data or names_above) and not of_names)):
            return 0, 0
        if not of_names and (_is_title_row(cells) or any(map(is_title, {*filled} - {*known}))):
            return 0, 0
        return len(known) + 100 * of_names, len(filled)

    def _by_headings(self) -> list[int]:
        kinds: dict[str, list[int]] = {"full": [], "first": [], "last": []}
        for place, cell in enumerate(self._headings):
            worded = [bool(re.match(r"\W*[^\W\d]", value)) for value in self._values(place)]
            if (kind := heading(cell)) and kind in kinds and _share(worded) >= 0.5:
                kinds[kind].append(place)
        named = sorted(place for places in kinds.values() for place in places)
        for part, places in kinds.items():
            if len(places) > 1:
                places = [place for place in places if self._holds_names(place)] or places
                if any(self._values(place) != self._values(places[0]) for place in places):
                    raise self.doubt(named)
                kinds[part] = places[:1]
        full, first, last = kinds.values()
        if first and last:
            if full and self._holds_names(full[0]) and not self._includes(full[0], first[0]):
                raise self.doubt(named)
            return first + last
        if full and (first or last):
            if self._includes(full[0], (first or last)[0]):
                return full
            # Beside "Surname", "Name" is the first name, and the other way round.
            if not self._is_single_words(full[0]):
                raise self.doubt(named)
            return first + full if first else full + last
        if last and (others := [place for place in self._unknown() if place not in last]):
            raise self.doubt(sorted(last + others))
        return full or first or last

    def _by_content(self) -> list[int]:
        places = self._unknown()
        if len(places) > 1:
            varied = [place for place in places if self._variety(place) > 1 / 3]
            places = varied if varied and len(self._body) >= 6 else places
        if len(places) == 1:
            return places
        if not places:
            worded = [
                place
                for place in self._filled()
                if any(re.search(r"[^\W\d_]", value) for value in self._values(place))
            ]
            if worded and (len(self._filled()) > 1 or self.header >= 0):
                raise self.doubt(worded)
            return worded
        if (
            self.header < 0
            and places == [places[0], places[0] + 1]
            and all(self._is_single_words(place) and self._variety(place) > 0.5 for place in places)
            and not self._are_two_lists(places)
        ):
            return places
        raise self.doubt(places)

    def _are_two_lists(self, places: list[int]) -> bool:
        """As under `Boys` and `Girls`, unlike `Klasa` beside `4B`."""
        tops = ([cell_at(cells, place) for place in places] for cells in self._rows[:HEADER_WITHIN])
        return any(all(cell.isalpha() and is_title(cell) for cell in top) for top in tops)

    def _unknown(self) -> list[int]:
        """Columns with no heading that we know, which look like names."""
        return [
            place
            for place in range(self._width)
            if not heading(cell_at(self._headings, place)) and self._holds_names(place)
        ]

    def _holds_names(self, place: int) -> bool:
        return sum(map(is_name, self._values(place))) * 2 > len(self._body)

    def _is_single_words(self, place: int) -> bool:
        return _share([" " not in value for value in self._values(place)]) >= 0.5

    def _variety(self, place: int) -> float:
        values = self._values(place)
        return len(set(values)) / len(values)

    def _includes(self, whole: int, part: int) -> bool:
        pairs = [(plain(cell_at(row, whole)), plain(cell_at(row, part))) for row in self._body]
        return _share([part in whole for whole, part in pairs if part]) > 0.5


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
