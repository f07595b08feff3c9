"""The few measurements from which all of a sheet's geometry follows, and their packing."""

from typing import NamedTuple

from msgspec import Struct

from rollwrite.bulls.rules.model import MOST_FIELDS, MOST_ROLLS
from rollwrite.bulls.spec.digits import Packer, Unpacker
from rollwrite.page.shapes import Box

# Part of the label's format, in tenths of a millimetre. A new design leaves them alone.
_USUAL = 1980, 2674
_BELOW_HEAD = 147, 197
_LONGEST = 50_000
_LARGEST_QR = 511
_LEAST_STEP, _MOST_STEP = 300, 10_000  # in hundredths of a millimetre


class Cell(NamedTuple):
    """The space for one field and its card, which is centred in it."""

    box: Box
    step: float  # of the field's grid


class FreeLayout(NamedTuple):
    """Where things are on a page that is not arranged in rows and columns."""

    cells: tuple[Cell, ...]  # one for each field of this page
    name: Box | None  # the lines for the name and the date


class Frame(Struct, frozen=True):
    """A sheet's layout, from which its geometry follows without measuring any text.

    Millimetres run from the top left of the printed area, before large paper enlarges it.
    """

    width: float
    height: float
    fields: Box  # the space that the fields of one page share
    columns: int
    per_page: int  # fields
    beside: bool  # a field's name stands to its left, and not above it
    roll_rows: int  # the most printed rolls in a column
    score: Box | None = None  # the panel of hammers, on the last page; with it come the sums
    qr: Box | None = None  # the square kept for the code; see `geometry.code_box`
    free: FreeLayout | None = None  # if given, it places the fields, in place of `columns`
    own_bull: bool = False  # a printed bull is the spec's picture, which the reader does not know
    own_hammer: bool = False  # and so is a hammer, inside a ring


def pack_frame(out: Packer, frame: Frame) -> None:
    """Pack a frame, in tenths of a millimetre. A length with its usual value takes one bit."""

    def length(millimetres: float, usual: int, most: int) -> int:
        tenths = round(millimetres * 10)
        if out.flag(tenths != usual):
            out.choice(tenths, most + 1)
        return tenths

    def box(place: Box, x: int, y: int, width: int, height: int) -> tuple[int, ...]:
        usual = zip(place, (x, y, width, height), (across, down) * 2, strict=True)
        return tuple(length(*each) for each in usual)

    usual_across, usual_down = _USUAL[:: -1 if out.flag(frame.width > frame.height) else 1]
    across = length(frame.width, usual_across, _LONGEST)
    down = length(frame.height, usual_down, _LONGEST)
    x, y, width, height = box(frame.fields, 0, _BELOW_HEAD[down > 2300], across, 0)
    if out.flag((frame.columns, frame.per_page) != (2, 4)):
        out.choice(frame.per_page - 1, MOST_FIELDS)
        out.choice(frame.columns - 1, frame.per_page)
    out.flag(frame.beside)
    if out.flag(frame.roll_rows < MOST_ROLLS):
        out.choice(frame.roll_rows - 1, MOST_ROLLS)
    if out.flag(frame.score is not None) and frame.score:
        box(frame.score, x, y + height + 16, width, 125)
    assert frame.qr
    side = length(frame.qr.width, 0, _LARGEST_QR)
    length(frame.qr.x, across - side, across)
    length(frame.qr.y, down - side, down)


def unpack_frame(source: Unpacker) -> Frame:
    """Unpack a frame, or raise ValueError if no sheet could have it."""

    def length(usual: int, most: int) -> int:
        return source.choice(most + 1) if source.flag() else usual

    def box(*usual: int) -> tuple[int, ...]:
        return tuple(map(length, usual, (across, down) * 2))

    usual_across, usual_down = _USUAL[:: -1 if source.flag() else 1]
    across, down = length(usual_across, _LONGEST), length(usual_down, _LONGEST)
    fields = x, y, width, height = box(0, _BELOW_HEAD[down > 2300], across, 0)
    columns, per_page = 2, 4
    if source.flag():
        per_page = source.choice(MOST_FIELDS) + 1
        columns = source.choice(per_page) + 1
    beside = source.flag()
    roll_rows = source.choice(MOST_ROLLS) + 1 if source.flag() else MOST_ROLLS
    score = _box(*box(x, y + height + 16, width, 125)) if source.flag() else None
    side = length(0, _LARGEST_QR)
    qr = _box(length(across - side, across), length(down - side, down), side, side)
    area = _box(0, 0, across, down)
    return Frame(*area[2:], _box(*fields), columns, per_page, beside, roll_rows, score, qr)


def pack_free_frame(out: Packer, frame: Frame) -> None:
    """Pack a frame with a free layout. A length that has come before takes only a few bits."""
    assert frame.free and frame.qr
    seen = [0, *_USUAL]

    def number(value: int, most: int) -> None:
        if out.flag(value in seen):
            out.choice(seen.index(value), len(seen))
        elif 0 <= value <= most:
            out.choice(value, most + 1)
            seen.append(value)
        else:
            raise ValueError(value)

    def box(place: Box) -> None:
        for length in place:
            number(round(length * 10), max(across, down))

    across, down = round(frame.width * 10), round(frame.height * 10)
    number(across, _LONGEST)
    number(down, _LONGEST)
    out.choice(frame.per_page - 1, MOST_FIELDS)
    out.choice(len(frame.free.cells) - 1, frame.per_page)
    for cell in frame.free.cells:
        box(cell.box)
        number(round(cell.step * 100), _MOST_STEP)
    out.flag(frame.beside)
    out.choice(frame.roll_rows - 1, MOST_ROLLS)
    for place in (frame.score, frame.free.name):
        if out.flag(place is not None) and place:
            box(place)
    box(frame.qr)


def unpack_free_frame(source: Unpacker) -> Frame:
    """Unpack a frame with a free layout, or raise ValueError if no sheet could have it."""
    seen = [0, *_USUAL]

    def number(most: int) -> int:
        if source.flag():
            return seen[source.choice(len(seen))]
        seen.append(source.choice(most + 1))
        return seen[-1]

    def box() -> Box:
        return _box(*(number(max(across, down)) for _ in range(4)))

    across, down = number(_LONGEST), number(_LONGEST)
    per_page = source.choice(MOST_FIELDS) + 1
    cells = [Cell(box(), number(_MOST_STEP) / 100) for _ in range(source.choice(per_page) + 1)]
    if not all(_LEAST_STEP <= cell.step * 100 <= _MOST_STEP for cell in cells):
        raise ValueError(cells)
    beside, roll_rows = source.flag(), source.choice(MOST_ROLLS) + 1
    score, name = (box() if source.flag() else None for _ in range(2))
    area, free = _box(0, 0, across, down), FreeLayout(tuple(cells), name)
    return Frame(*area[2:], area, 1, per_page, beside, roll_rows, score, box(), free)


def _box(*tenths: int) -> Box:
    if min(tenths) < 0 or min(tenths[2:]) < 50:
        raise ValueError(tenths)
    return Box(*(length / 10 for length in tenths))
