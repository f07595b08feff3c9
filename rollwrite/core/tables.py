"""Rows of text, as aligned columns or as CSV."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple


class SignedNumber(NamedTuple):
    """A number that is shown with a sign, such as `(84)`, and stays a number in a spreadsheet."""

    number: int
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}{self.number}{self.after}"


Cell = str | int | SignedNumber | None


class Table(NamedTuple):
    """A translated table, ready for the terminal, a PDF or a spreadsheet."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    numbers: Sequence[int]  # the columns that hold them
    footer: Sequence[Sequence[Cell]] = ()
    notes: Sequence[str] = ()
    sections: Sequence[int] = ()  # the rows whose second cell only names the rows below them

    def entries(self) -> list[Sequence[Cell]]:
        """The rows and the footer without the sections' names, which belong to no column."""
        rows = enumerate((*self.rows, *self.footer))
        return [row for index, row in rows if index not in self.sections]

    def without_empty_columns(self) -> "Table":
        """The first two columns always stay."""
        rows = self.entries()
        kept = [x for x in range(len(self.headings)) if x < 2 or any(row[x] != "" for row in rows)]
        return self._replace(
            headings=[self.headings[x] for x in kept],
            rows=[[row[x] for x in kept] for row in self.rows],
            numbers=[kept.index(x) for x in self.numbers if x in kept],
            footer=[[row[x] for x in kept] for row in self.footer],
        )

    def lines(self) -> Iterator[str]:
        body = ([cell_text(cell) for cell in row] for row in self.entries())
        aligned = table_lines([self.headings, *body], self.numbers)
        yield next(aligned)
        for index, row in enumerate((*self.rows, *self.footer)):
            yield from ("", f"{row[1]}:") if index in self.sections else [next(aligned)]
        yield from self.notes


def cell_text(cell: Cell) -> str:
    return "–" if cell is None else str(cell)


def table_lines(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> Iterator[str]:
    """Lay rows out in columns. Those whose indexes are in `right` are aligned to the right."""
    widths = [min(40, max(text_width(row[i]) for row in rows)) for i in range(len(rows[0]))]
    for row in rows:
        cells = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - text_width(cell))
            cells.append(padding + cell if index in right else cell + padding)
        yield "  ".join(cells).rstrip()


def text_width(text: str) -> int:
    """Measure a text in a terminal's columns."""
    if text.isascii() or all(letter < "\u0300" or letter in "–—…→„“”" for letter in text):
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0) or len(text)


def csv_text(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    """Format rows as CSV in which no cell can run as a formula."""
    import csv

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(_escape_formula, row) for row in rows)
    return text.getvalue()


def _escape_formula(cell: str) -> str:
    """Escape text that a spreadsheet would run as a formula, also after a semicolon."""
    parts = cell.split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "')[:1] in tuple("=+-@") else part for part in parts
    )
