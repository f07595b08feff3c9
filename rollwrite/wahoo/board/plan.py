"""The layout of a one-page board, and the paper counters that are cut out from that page."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rollwrite.core.colours import tint
from rollwrite.page.parts import Foot, text_height
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape, Style, line
from rollwrite.page.text import CENTRE
from rollwrite.wahoo.board import art
from rollwrite.wahoo.board.art import Palette
from rollwrite.wahoo.board.geometry import SMALLEST_PITCH, BoardGeometry
from rollwrite.wahoo.board.shape import Board
from rollwrite.wahoo.board.sizes import Sizes
from rollwrite.wahoo.rules.model import WahooSpec

_NARROWEST_COLUMN = 56.0
# In pitches: a little more than on wood, to leave room for the border and the bases' petals.
_EDGE, _BASE_MARGIN = 1.17, 0.35
CRAMPED = 6.5  # below this pitch, that extra room goes to the holes instead
_CAPTION = 5.0


def paper_geometry(spec: WahooSpec, pitch: float, roomy: bool = True) -> BoardGeometry:
    """Return the geometry of a board that is played with paper counters."""
    board = Board(spec)
    hole = pitch * min(0.62, board.min_spacing * 0.72)
    sizes = Sizes(counter_size(board, pitch), pitch, hole, pitch * _EDGE if roomy else pitch)
    return BoardGeometry(spec, sizes, _BASE_MARGIN if roomy and spec.board.outline == "auto" else 0)


class Plan(NamedTuple):
    """Where each part of a one-page board goes."""

    geometry: BoardGeometry
    head: Box
    board: Box
    text: Box
    zoom: float  # how much the text is enlarged, to fill room that the board cannot use
    counters: Box
    foot: Foot


class PageFitter:
    """Lays out a one-page board, with the board as large as it can be."""

    def __init__(
        self,
        setup: PageSetup,
        spec: WahooSpec,
        text: Sequence[str],
        with_counters: bool,
    ) -> None:
        self._setup = setup
        self._spec = spec
        self._board = Board(spec)
        self._text = text
        self._with_counters = with_counters
        self._roomy = True
        self._unit_board = paper_geometry(spec, 1)  # its width and height are in pitches

    def plan(self) -> Plan:
        """Lay the page out, with a narrower border if the holes would be cramped."""
        plan = self._plan()
        if plan.geometry.pitch >= CRAMPED:
            return plan
        self._roomy, self._unit_board = False, paper_geometry(self._spec, 1, roomy=False)
        return self._plan()

    def _plan(self) -> Plan:
        foot = Foot(self._setup, self._setup.canvas, self._spec.origin)
        body = foot.above
        head = 19 if body.height > 185 else 14
        return (self._beside if body.width > body.height * 1.15 else self._stacked)(foot, head)

    def _stacked(self, foot: Foot, head_height: float) -> Plan:
        head, space = foot.above.split_top(head_height, 1.5)
        pitch = self._largest_pitch(
            space.width / self._unit_board.width, space, self._unit_board.height
        )
        below = self._counters_height(pitch, space.width)
        # The foot goes above the counters, or it would be cut off with them.
        counters, kept = self._setup.canvas.split_bottom(below - 0.6, 0.6)
        foot = Foot(self._setup, kept, self._spec.origin)
        spare = space.height - below - pitch * self._unit_board.height
        zoom = self._zoom(space.width, spare)
        slack = (spare - self._text_height(space.width, zoom)) / 3
        board, text = space.split_top(slack)[1].split_top(
            pitch * self._unit_board.height, slack + 2
        )
        return Plan(*self._placed(pitch, head, board), text, zoom, counters, foot)

    def _beside(self, foot: Foot, head_height: float) -> Plan:
        body, unit = foot.above, self._unit_board
        width = max(_NARROWEST_COLUMN, body.width - unit.width / unit.height * body.height - 5)
        column, board = body.split_right(width, 5)
        head, space = column.split_top(head_height, 4.5)
        largest = min(board.width / unit.width, board.height / unit.height)
        pitch = self._largest_pitch(largest, space, 0)
        counters, text = space.split_bottom(self._counters_height(pitch, width))
        zoom = self._zoom(width, text.height)
        return Plan(*self._placed(pitch, head, board), text, zoom, counters, foot)

    def _placed(self, pitch: float, head: Box, space: Box) -> tuple[BoardGeometry, Box, Box]:
        geometry = paper_geometry(self._spec, pitch, self._roomy)
        return geometry, head, space.centred(geometry.width, geometry.height)

    def _largest_pitch(self, pitch: float, space: Box, rows: float) -> float:
        """Reduce the pitch until the text, the counters and `rows` pitches fit the space."""
        room = space.height - self._text_height(space.width, 1)
        while (
            pitch >= SMALLEST_PITCH
            and pitch * rows + self._counters_height(pitch, space.width) > room
        ):
            pitch *= 0.99
        return pitch

    def _zoom(self, width: float, room: float) -> float:
        return next((zoom for zoom in (1.3, 1.15) if self._text_height(width, zoom) + 1 <= room), 1)

    def _text_height(self, width: float, zoom: float) -> float:
        return text_height(self._setup, self._text, width / zoom) * zoom + 2 if self._text else 0

    def _counters_height(self, pitch: float, width: float) -> float:
        return Counters(self._board, pitch, width).height if self._with_counters else 0


def counter_size(board: Board, pitch: float) -> float:
    """Return the diameter of a paper counter, in millimetres."""
    return pitch * min(0.76, board.min_spacing * 0.92)


class Counters:
    """The paper counters to cut out, in rows. A seat's counters share a row where they can."""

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
        """Draw the cutting line, the caption and the counters."""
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
