"""Counters to cut out, for a board too small for marbles or coins."""

import math

from rollwrite.core.colours import tint
from rollwrite.games.wahoo.board import art
from rollwrite.games.wahoo.board.palette import Palette
from rollwrite.games.wahoo.board.shape import Board
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape, Style, line
from rollwrite.page.text import CENTRE

_CAPTION = 5.0


def counter_size(board: Board, pitch: float) -> float:
    return pitch * min(0.76, board.nearest * 0.92)


class Counters:
    """In rows of this width. A seat's counters stay in one row where they can."""

    def __init__(self, board: Board, pitch: float, width: float) -> None:
        self._board = board
        self._size = counter_size(board, pitch)
        self._cell = self._size + 1.2
        self._columns = max(1, int(width // self._cell))
        if self._columns >= board.marbles:
            rows = math.ceil(board.seats / (self._columns // board.marbles))
            self._columns = math.ceil(board.seats / rows) * board.marbles
        self._rows = math.ceil(board.seats * board.marbles / self._columns)
        self.height = _CAPTION + self._rows * self._cell

    def draw(self, setup: PageSetup, palette: Palette, box: Box) -> list[Shape]:
        head, rest = box.split_top(_CAPTION)
        caption = head.split_top(1.2)[1]
        cut = [(box.x + 0.2, box.y + 0.8), (box.right - 0.2, box.y + 0.8)]
        shapes: list[Shape] = [
            line(cut, Style(None, tint(setup.ink, 0.6), 0.2, (1.6, 1.2))),
            *setup.setter.fit(setup.words("counters"), caption, setup.type(7), CENTRE),
        ]
        grid = rest.centred(self._columns * self._cell, rest.height)
        seats = [seat for seat in range(self._board.seats) for _ in range(self._board.marbles)]
        for seat, cell in zip(seats, grid.cells(self._columns, self._rows), strict=False):
            tones, pale = palette.seats[seat], setup.ink_saver
            shapes += art.counter(seat, cell.centre, self._size, tones, setup.ink, pale)
        return shapes
