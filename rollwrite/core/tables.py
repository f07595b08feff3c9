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
    sections: Sequence[
        int
    ] = ()  # the rows that only name the rows below them, in their second cell

    def lines(self) -> Iterator[str]:
        body = ([cell_text(cell) for cell in row] for row in (*self.rows, *self.footer))
        yield from table_lines([self.headings, *body], self.numbers)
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
