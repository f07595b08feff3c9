"""Laying a sheet out by its spec's `areas`: what each part needs, and the frame that follows."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product

from msgspec.structs import replace

from rollwrite.bulls.rules.model import MOST_ROLLS, BullsSpec
from rollwrite.bulls.sheet.geometry import (
    QUIET,
    SMALLEST_STEP,
    card_size,
    name_height,
    score_height,
    step_in_cell,
)
from rollwrite.bulls.sheet.panels import (
    EXAMPLE,
    RankTable,
    least_sum_width,
    rule_paragraphs,
    sum_parts,
    title_height,
)
from rollwrite.bulls.sheet.qr_code import ample_side
from rollwrite.bulls.spec.frame import Cell, Frame, FreeLayout
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted
from rollwrite.page.areas import GAP, arrange
from rollwrite.page.blocks import Need, text_need
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box

# A border and a gap. A background shows in the roomy ones.
_TIGHT, _USUAL, _ROOMY = (0.0, QUIET), (0.0, GAP), (4.0, 4.4)
_ROUNDING = 0.25  # what a box may lose, to lie on the tenths that a QR code holds
_ABOVE_FOOT = 1.2  # the gap that the foot keeps by itself
_SMALLEST_QR, _USUAL_QR = 17.0, 30.0
_LEAST_DRAWN_STEP = 4.0  # before large paper enlarges it

Arranged = tuple[Frame, dict[str, Box]]  # the frame, and the box of each name in `areas`


def area_names(spec: BullsSpec) -> list[str]:
    """Return each field's name as `areas` spells it."""
    return ["_".join(field.name.split()) for field in spec.fields]


def arranged(spec: BullsSpec, setup: PageSetup, body: Box) -> Arranged:
    """Arrange a sheet above its foot. If room is short, the gaps give way, and then the QR code."""
    arranger, ample = _Arranger(spec, setup, body), ample_side(spec)
    attempts = [(_ROOMY, ample)] if spec.layout.art.background else []
    attempts += [(_USUAL, ample), (_TIGHT, ample), (_TIGHT, max(ample - 3, _SMALLEST_QR))]
    for spacing, side in attempts:
        try:
            return arranger.best(*spacing, side)
        except RollwriteError:
            continue
    return arranger.best(*_TIGHT, _SMALLEST_QR)


class _Arranger:
    def __init__(self, spec: BullsSpec, setup: PageSetup, body: Box) -> None:
        self._spec = spec
        self._setup = setup
        self._body = body
        self._names = area_names(spec)
        ranks = RankTable(spec, setup)
        self._needs = {
            "title": Need(45, partial(title_height, spec, setup), wish_width=90),
            "name": Need(36, lambda w: name_height(w - _ROUNDING) + _ROUNDING, wish_width=60),
            "legend": Need(EXAMPLE.width, lambda _: EXAMPLE.height),
            "score": Need(58, lambda w: score_height(w - _ROUNDING) + _ROUNDING, wish_width=64),
            "ranks": Need(ranks.least_width(), ranks.height, wish_width=64),
            "rules": text_need(setup, rule_paragraphs(spec, setup)),
            "notes": text_need(setup, spec.layout.notes),
            "qr": Need(0, lambda _: 0),
        }
        for index, name in enumerate(self._names):
            if name in self._needs or name in self._names[:index] or not name.strip("."):
                message = Message("bulls-sheet.area_name_taken", name=Quoted(name))
                raise spec.error(("fields", index, "name"), message)

    def best(self, border: float, gap: float, qr_side: float) -> Arranged:
        """Choose the style of card that leaves the smallest field largest."""
        spec, found, errors = self._spec, [], []
        box = self._body.inset(border)
        box = box._replace(height=self._body.bottom - box.y - gap + _ABOVE_FOOT)
        required = [*self._names, "score", *["qr"] * spec.layout.qr]
        for style in self._styles():
            needs = {**dict(self._field_needs(style)), **self._needs}
            if spec.layout.qr:
                needs["qr"] = _fixed(qr_side, qr_side)
            try:
                boxes = arrange(spec, self._setup, box, needs, required, gap)
            except RollwriteError as error:
                errors.append(error)
            else:
                found.append((self._frame(style, boxes, qr_side), boxes))
        if not found:
            raise errors[0]
        return max(found, key=lambda each: _least_step(each[0]))

    def _styles(self) -> Iterator[Frame]:
        """Yield frames with the names above or beside the fields, and the rolls in columns."""
        fields, canvas = self._spec.fields, self._setup.canvas
        most = max(len(field.rolls) for field in fields)
        rows = dict.fromkeys(math.ceil(most / columns) or MOST_ROLLS for columns in (2, 1, 3, 4))
        sides = (False, True) if all(len(field.name) <= 2 for field in fields) else (False,)
        for beside, roll_rows in product(sides, rows):
            yield Frame(*canvas[2:], canvas, 1, len(fields), beside, roll_rows, canvas)

    def _field_needs(self, style: Frame) -> Iterator[tuple[str, Need]]:
        spec, setup = self._spec, self._setup
        step = max(SMALLEST_STEP / setup.zoom, _LEAST_DRAWN_STEP)
        for name, field in zip(self._names, spec.fields, strict=True):
            width, height = card_size(spec, style, field, step)
            width = max(width, least_sum_width(setup, sum_parts(spec, setup, field)))
            yield name, _fixed(width, height)._replace(grows=True)

    def _frame(self, style: Frame, boxes: dict[str, Box], qr_side: float) -> Frame:
        spec, cells = self._spec, []
        for name, field in zip(self._names, spec.fields, strict=True):
            box = _in_tenths(boxes[name])
            cells.append(Cell(box, math.floor(step_in_cell(spec, style, field, box) * 100) / 100))
        score = _in_tenths(boxes["score"])
        score = _on_tenths(score.centred(score.width, score_height(score.width)))
        lines = qr = None
        if "name" in boxes:
            lines = _in_tenths(boxes["name"])
            lines = _on_tenths(lines.centred(lines.width, name_height(lines.width)))
        if spec.layout.qr:
            qr = _in_tenths(boxes["qr"])
            side = min(qr.width, qr.height, max(qr_side, _USUAL_QR))
            qr = _on_tenths(qr.centred(side, side))
        return replace(style, score=score, qr=qr, free=FreeLayout(tuple(cells), lines))


def _fixed(width: float, height: float) -> Need:
    return Need(width + _ROUNDING, lambda _: height + _ROUNDING)


def _least_step(frame: Frame) -> float:
    assert frame.free
    return min(cell.step for cell in frame.free.cells)


def _in_tenths(box: Box) -> Box:
    """Shrink a box to whole tenths of a millimetre."""
    x, y = (math.ceil(round(length * 10, 3)) for length in box[:2])
    right, bottom = (math.floor(round(length * 10, 3)) for length in (box.right, box.bottom))
    return Box(x / 10, y / 10, (right - x) / 10, (bottom - y) / 10)


def _on_tenths(box: Box) -> Box:
    return Box(*(round(length, 1) for length in box))
