"""Where everything on a sheet is. Both the drawing and the photo reader use these positions.

Printed sheets depend on them: the same spec and frame must always give the same positions.
"""

import math
from typing import NamedTuple

from msgspec import Struct

from rollwrite.bulls.rules.geometry import Grid, grid_of
from rollwrite.bulls.rules.model import MOST_ROLLS, BullsSpec, Field, Post, Spot
from rollwrite.bulls.spec.frame import Cell, Frame
from rollwrite.page.shapes import Box, Point

SMALLEST_STEP = 7.0
QUIET = 1.8  # the blank margin round the square that is kept for a QR code
_FIELD_GAP = 2.6
_SCORE_ROW = 12.5
_NAME_BESIDE_HEIGHT = 15.5
_NAME_WIDTH = 10.0  # the width of the name's column, beside the field
_NAME_HEIGHT = 5.8  # the height of the name's row, above the field
_SUM = 7.6
_GAP = 1.0
_ROLL = 3.1
_HEDGE = 0.56  # its width, in grid steps
_THINNEST_HEDGE = 4.6
_HAMMER = Box(-0.39, -0.445, 0.775, 0.921)  # its bounding box, in a drawing of size 1
RING = 0.46  # the radius of the ring round a spec's own hammer, likewise
_TILTS = (-30.0, 0.0, 30.0)
IN_RING = 0.6  # the side of the square that its picture may fill
OWN_BULL = 0.6  # the same for a spec's own bull in a field, in grid steps
_NAME_ROW = 6.8
_NAME_AND_DATE = 105.0  # from this width on they share a row


class Meadow:
    """A field's grid at a printed size, in millimetres from the top left corner of its hedge."""

    def __init__(self, grid: Grid, step: float) -> None:
        self.grid = grid
        self.step = step
        self.hedge = max(_THINNEST_HEDGE, _HEDGE * step)
        self.width = (grid.east - grid.west) / 2 * step + 2 * self.hedge
        self.height = (grid.south - grid.north) / 2 * step + 2 * self.hedge

    def at(self, point: tuple[float, float]) -> Point:
        """Convert a point from the rules' half steps to millimetres."""
        return (
            self.hedge + (point[0] - self.grid.west) / 2 * self.step,
            self.hedge + (point[1] - self.grid.north) / 2 * self.step,
        )

    def spot_at(self, spot: Spot) -> Point:
        return self.at(self.grid.spot_xy(spot))

    def post_at(self, post: Post) -> Point:
        return self.at(self.grid.post_xy(post))


class FieldPlace(Struct, frozen=True):
    """Where one field and the parts of its card are on the page."""

    index: int  # in the spec
    field: Field
    meadow: Meadow
    box: Box  # round the hedge
    heading: Box  # the name and the number of bulls
    side: Box  # to the left of the field: the printed rolls, or a head for each bull
    sum: Box | None

    @property
    def step(self) -> float:
        return self.meadow.step

    @property
    def posts(self) -> dict[Post, Point]:
        """The position on the page of each post that is not missing."""
        posts = (p for p in self.meadow.grid.posts if str(p) not in self.field.missing_posts)
        return {post: self._on_page(self.meadow.post_at(post)) for post in posts}

    @property
    def spots(self) -> dict[Spot, Point]:
        return {spot: self._on_page(self.meadow.spot_at(spot)) for spot in self.meadow.grid.spots}

    def _on_page(self, point: Point) -> Point:
        return self.box.x + point[0], self.box.y + point[1]


class Header(NamedTuple):
    """The parts of the page's header, where a spec has no areas."""

    box: Box
    logo: Box
    title: Box
    name: Box  # with its label
    date: Box


class ScorePlace(Struct, frozen=True):
    """The parts of the panel with the hammers and the total."""

    box: Box
    hammer_pictures: tuple[Box, ...]  # squares
    game_over: Box
    caption: Box  # of that box
    tally: Box  # the sum for the hammers
    total_caption: Box
    total: Box
    ringed: bool  # the hammers are a spec's own pictures, each in a ring

    @property
    def tilts(self) -> list[float]:
        """Each picture's turn in degrees. Own ones differ, so that like marks are not print."""
        return [_TILTS[n % len(_TILTS)] * self.ringed for n in range(len(self.hammer_pictures))]

    @property
    def hammers(self) -> list[Box]:
        """The bounding box of each hammer."""
        x, y, width, height = Box(0, 0, 0, 0).inset(-RING) if self.ringed else _HAMMER
        sized = ((*square.centre, square.width) for square in self.hammer_pictures)
        return [Box(a + x * s, b + y * s, width * s, height * s) for a, b, s in sized]


class PageGeometry(Struct, frozen=True):
    """The parts of one page, in the frame's millimetres."""

    area: Box
    name: Box | None  # the name line
    date: Box | None
    fields: tuple[FieldPlace, ...]
    score: ScorePlace | None
    qr: Box | None


def page_count(spec: BullsSpec, frame: Frame) -> int:
    return math.ceil(len(spec.fields) / frame.per_page)


def page_geometry(spec: BullsSpec, frame: Frame, page: int = 0) -> PageGeometry:
    """Work out the positions on one page of a sheet. Most sheets have only page 0."""
    area = Box(0, 0, frame.width, frame.height)
    name = date = None
    if not frame.free:
        step, head = grid_step(spec, frame), header_of(area)
        cells, name, date = tuple(Cell(box, step) for box in _cells(frame)), head.name, head.date
    else:
        cells, lines = frame.free
        if lines and lines.width >= _NAME_AND_DATE:
            name, date = lines.split_left(lines.width * 0.56, 3)
        elif lines:
            name, date = lines.cells(1, 2)
    indexes = range(page * frame.per_page, len(spec.fields))
    fields = (
        _place_field(spec, frame, index, *cell) for index, cell in zip(indexes, cells, strict=False)
    )
    is_last = page == page_count(spec, frame) - 1
    score = _place_score(frame, spec.rules.hammers) if frame.score and is_last else None
    return PageGeometry(area, name, date, tuple(fields), score, frame.qr)


def name_height(width: float) -> float:
    """Return the height of the lines for the name and the date, in an area of this width."""
    return _NAME_ROW * (1.25 if width >= _NAME_AND_DATE else 2)


def header_of(area: Box) -> Header:
    box = area.split_top(18.5 if area.height > 230 else 13.5)[0]
    blanks, rest = box.split_right(box.width * 0.33, 3)
    logo, title = rest.split_left(box.height, 2)
    name, date = blanks.cells(1, 2)
    return Header(box, logo, title, name, date)


def step_within(grid: Grid, width: float, height: float) -> float:
    """Return the largest grid step at which a field and its hedge fit."""
    spans = ((grid.east - grid.west) / 2, width), ((grid.south - grid.north) / 2, height)
    return min(
        min(room / (span + 2 * _HEDGE), (room - 2 * _THINNEST_HEDGE) / span) for span, room in spans
    )


def grid_step(spec: BullsSpec, frame: Frame) -> float:
    """Return the grid step that all the fields of a sheet share."""
    cell, kinds = cell_of(frame), {(field.size, len(field.rolls)): field for field in spec.fields}
    return min(step_in_cell(spec, frame, field, cell) for field in kinds.values())


def step_in_cell(spec: BullsSpec, frame: Frame, field: Field, cell: Box) -> float:
    """Return the largest grid step at which a field and its card fit a cell."""
    height = cell.height - _sum_height(frame) - (0 if frame.beside else _NAME_HEIGHT)
    width = cell.width - _side_width(spec, frame, field)
    return step_within(grid_of(field.size, spec.rules.post_gap), width, height)


def card_size(spec: BullsSpec, frame: Frame, field: Field, step: float) -> Point:
    """Return the width and the height of a field and its card."""
    meadow = Meadow(grid_of(field.size, spec.rules.post_gap), step)
    above = 0 if frame.beside else _NAME_HEIGHT
    height = above + _height_with_rolls(frame, field, meadow) + _sum_height(frame)
    return _side_width(spec, frame, field) + meadow.width, height


def _height_with_rolls(frame: Frame, field: Field, meadow: Meadow) -> float:
    listed = roll_grid(frame, field)[1] * _ROLL + (_NAME_BESIDE_HEIGHT if frame.beside else 0)
    return max(meadow.height, listed if field.rolls else 0)


def most_roll_rows(spec: BullsSpec, frame: Frame) -> int:
    """Return how many printed rolls fit in a column beside a field."""
    if not any(field.rolls for field in spec.fields):
        return MOST_ROLLS
    room = (
        cell_of(frame).height
        - _sum_height(frame)
        - (_NAME_BESIDE_HEIGHT if frame.beside else _NAME_HEIGHT)
    )
    return min(max(1, int(room // _ROLL)), MOST_ROLLS)


def roll_grid(frame: Frame, field: Field) -> tuple[int, int]:
    """Return the columns and rows of a field's list of rolls."""
    columns = math.ceil(len(field.rolls) / frame.roll_rows)
    return columns, math.ceil(len(field.rolls) / (columns or 1))


def cell_of(frame: Frame) -> Box:
    """Return the space for the first field's card. The others have the same size."""
    return _cells(frame)[0]


def _cells(frame: Frame) -> list[Box]:
    rows = math.ceil(frame.per_page / frame.columns)
    return frame.fields.cells(frame.columns, rows, _FIELD_GAP)[: frame.per_page]


def _sum_height(frame: Frame) -> float:
    return _SUM + _GAP if frame.score else 0


def _side_width(spec: BullsSpec, frame: Frame, field: Field) -> float:
    """Return the width of what stands to the left of a field."""
    rolls = roll_grid(frame, field)[0] * (13.0 if spec.rules.die <= 9 else 17.5)
    width = max(rolls, _NAME_WIDTH if frame.beside else 0)
    return width and width + _GAP


def _place_field(spec: BullsSpec, frame: Frame, index: int, cell: Box, step: float) -> FieldPlace:
    field, below = spec.fields[index], _sum_height(frame)
    meadow = Meadow(grid_of(field.size, spec.rules.post_gap), step)
    column, top = _side_width(spec, frame, field), 0 if frame.beside else _NAME_HEIGHT
    height = _height_with_rolls(frame, field, meadow)
    card = cell.centred(column + meadow.width, top + height + below)
    if not field.rolls and not frame.free:  # the tops of a row line up, whatever the fields' sizes
        most_rows = max(other.size.rows for other in spec.fields)
        tallest = meadow.height + (most_rows - field.size.rows) * step
        card = card._replace(y=cell.centred(0, top + tallest + below).y)
    heading, rest = card.split_top(top)
    side, space = rest.split_top(height)[0].split_left(column)
    side = side._replace(width=max(0, column - _GAP))
    if frame.beside:
        heading, side = side.split_top(_NAME_BESIDE_HEIGHT)
    else:
        width = max(card.width, min(cell.width, 60))
        heading = heading.centred(width, top)._replace(height=top - 0.6)
        if frame.qr and not frame.free:
            heading = beside_qr(heading, frame.qr)
    under = Box(space.x, card.bottom - _SUM, space.width, _SUM)
    if under.width < 75:
        under = under._replace(x=cell.x, width=cell.width)
    box = space.centred(meadow.width, meadow.height)
    return FieldPlace(index, field, meadow, box, heading, side, under if below else None)


def code_box(square: Box, modules: int) -> Box:
    """Return where a QR code goes in the square kept for it, so that four modules stay blank."""
    side = min(square.width, (square.width + 2 * QUIET) * modules / (modules + 8))
    return square.centred(side, side)


def beside_qr(box: Box, qr: Box) -> Box:
    """Return the widest part of a box that is clear of the QR code."""
    near = qr.inset(-QUIET)
    if not near.meets(box):
        return box
    left, right = box.split_left(near.x - box.x, near.width)
    return max(left, right, key=lambda part: part.width)


def score_height(width: float) -> float:
    return _SCORE_ROW * (1 if width >= 125 else 3 if width < 85 else 2)


def _place_score(frame: Frame, hammers: int) -> ScorePlace:
    box = frame.score
    assert box
    if box.height < 2 * _SCORE_ROW:
        total, rest = box.split_right(box.width * 0.22)
        tally, top = rest.split_right(box.width * 0.3)
    elif box.height < 3 * _SCORE_ROW:
        top, rest = box.split_top(_SCORE_ROW)
        total, tally = rest.split_right(box.width * 0.42)
    else:
        top, tally, total = box.cells(1, 3)
    row, tick = top.inset(1.5, 1).split_left(min(min(hammers, 5) * 10.5, top.width * 0.5), 1.5)
    rows = 1 if hammers <= 7 else 2
    cells = row.cells(math.ceil(hammers / rows), rows)[:hammers] if hammers else []
    square, caption = tick.split_left(4.6, 1.3)
    blank, total_caption = total.inset(1.4).split_right(min(20, total.width * 0.48), 1.5)
    return ScorePlace(
        box,
        tuple(cell.centred(*[min(cell.width, cell.height)] * 2) for cell in cells),
        square.centred(4.6, 4.6),
        caption._replace(width=min(caption.width, 32)),
        tally.inset(0.5, 2.4),
        total_caption,
        blank,
        frame.own_hammer,
    )
