"""A field's card: its name and number of bulls, any printed rolls, the field, and its sum."""

import math

from rollwrite.bulls.drawing import art
from rollwrite.bulls.drawing.field_view import FieldView, step_within
from rollwrite.bulls.drawing.sums import Blank, Label, Part, Sign, draw_sum, narrowest
from rollwrite.bulls.geometry import grid_of
from rollwrite.bulls.model import BullsSpec, Field
from rollwrite.bulls.rules import FieldPlay
from rollwrite.core.colours import WHITE, tint
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Circle, Shape, Style, rectangle
from rollwrite.page.text import CENTRE, RIGHT, SMALLEST

_SIGN = 10.0  # the width of the name's column, beside the field
_SIGN_HEIGHT = 15.5
_TOP = 5.8  # the height of the name's row, above the field
_SUM = 7.6
_GAP = 1.0
_ROLL = 3.1


class Cards:
    """Lays out every field of a sheet in cells of one size, at one grid step."""

    def __init__(self, spec: BullsSpec, press: Press, width: float, height: float) -> None:
        self._spec = spec
        self._press = press
        self._width = width
        self._sum = _SUM + _GAP if "score" in spec.layout.panels else 0
        self._height = height - self._sum
        self._most_rows = max(field.size.rows for field in spec.fields)
        short_names = all(len(field.name) <= 2 for field in spec.fields)
        # The name goes beside the field or above it, whichever leaves the field larger.
        self.step, self._beside = max(
            (self._step(beside), beside) for beside in {False, short_names}
        )
        widest = max(spec.fields, key=lambda field: field.value)
        if self._sum and narrowest(press, self._parts(widest, None)) > width:
            self.step = 0

    def _step(self, beside: bool) -> float:
        height = self._height - (0 if beside else _TOP)
        kinds = {(field.size, len(field.rolls)): field for field in self._spec.fields}
        widths = ((f.size, self._width - self._column(f, beside)) for f in kinds.values())
        gap = self._spec.rules.post_gap
        return min(step_within(grid_of(size, gap), width, height) for size, width in widths)

    def _roll_grid(self, field: Field, beside: bool) -> tuple[int, float]:
        """The columns of the list of rolls, and the width of one."""
        rows = max(1, int((self._height - (_SIGN_HEIGHT if beside else _TOP)) // _ROLL))
        return math.ceil(len(field.rolls) / rows), 13.0 if self._spec.rules.die <= 9 else 17.5

    def _column(self, field: Field, beside: bool) -> float:
        """The width that stands to the left of the field."""
        width = max(math.prod(self._roll_grid(field, beside)), _SIGN if beside else 0)
        return width and width + _GAP

    def draw(
        self, field: Field, view: FieldView, cell: Box, play: FieldPlay | None
    ) -> tuple[list[Shape], Box]:
        """All but the field itself, and the box in which that goes."""
        column, top = self._column(field, self._beside), 0 if self._beside else _TOP
        height = view.height
        if field.rolls:
            rows = math.ceil(len(field.rolls) / self._roll_grid(field, self._beside)[0])
            height = max(height, rows * _ROLL + (_SIGN_HEIGHT if self._beside else 0))
        card = cell.centred(column + view.width, top + height + self._sum)
        if not field.rolls:  # the tops of a row line up, whatever the fields' sizes
            tallest = view.height + (self._most_rows - field.size.rows) * view.step
            card = card._replace(y=cell.centred(0, top + tallest + self._sum).y)
        heading, rest = card.split_top(top)
        side, meadow = rest.split_top(height)[0].split_left(column)
        side = side._replace(width=column - _GAP)
        if self._beside:
            sign, side = side.split_top(_SIGN_HEIGHT)
            shapes = self._sign(field, sign) + ([] if field.rolls else self._herd(field, side))
        else:
            width = max(card.width, min(cell.width, 60))
            shapes = self._heading(field, heading.centred(width, top)._replace(height=top - 0.6))
        if field.rolls:
            shapes += self._rolls(field, side)
        if self._sum:
            under = Box(meadow.x, card.bottom - _SUM, meadow.width, _SUM)
            if under.width < 75:
                under = under._replace(x=cell.x, width=cell.width)
            shapes += draw_sum(self._press, under, self._parts(field, play))
        return shapes, meadow.centred(view.width, view.height)

    def _badge(self, name: str, box: Box) -> list[Shape]:
        press = self._press
        fill, letter = (WHITE, press.accent) if press.ink_saver else (press.accent, WHITE)
        disc = Circle(*box.centre, box.width / 2 - 0.2, Style(fill, press.accent, 0.4))
        style = press.type(box.width * (2.1 if len(name) == 1 else 1.4), "title", letter)
        return [disc, *press.setter.fit(name, box.inset(0.3), style, CENTRE)]

    def _count(self, field: Field) -> str:
        return self._press.words.count("bulls", field.bull_count)

    def _sign(self, field: Field, box: Box) -> list[Shape]:
        press = self._press
        badge, rest = box.split_top(9.6)
        one_line = press.setter.width(self._count(field), press.type(SMALLEST, "bold")) <= box.width
        count = rest.centred(rest.width, 3.6) if one_line else rest
        return [
            *self._badge(field.name, badge.centred(9.6, 9.6)),
            *press.setter.fit(self._count(field), count, press.type(8, "bold"), CENTRE),
        ]

    def _herd(self, field: Field, box: Box) -> list[Shape]:
        """A head for each bull, so that a child can count them."""
        press = self._press
        size = min(8.4, box.height / field.bull_count)
        head = art.bull(press.accent, press.ink, press.ink_saver)
        count = field.bull_count if size >= 5 else 0
        return [
            art.place(head, box.centre[0], box.y + (i + 0.5) * size, size * 0.9)
            for i in range(count)
        ]

    def _heading(self, field: Field, box: Box) -> list[Shape]:
        press = self._press
        count, name = box.inset(1, 0).split_right(15, 1)
        shapes: list[Shape] = [
            *press.setter.fit(self._count(field), count, press.type(8.5, "bold"), RIGHT)
        ]
        if len(field.name) <= 2:
            return shapes + self._badge(field.name, name.split_left(name.height)[0])
        return [*shapes, *press.setter.fit(field.name, name, press.type(14, "title", press.accent))]

    def _rolls(self, field: Field, box: Box) -> list[Shape]:
        press, shapes = self._press, list[Shape]()
        columns, _ = self._roll_grid(field, self._beside)
        rows = math.ceil(len(field.rolls) / columns)
        cells = box._replace(height=min(box.height, rows * 4.6)).cells(columns, rows)
        for index, dice in enumerate(field.rolls):
            cell = cells[index % rows * columns + index // rows].inset(0.1, 0.15)
            if index % rows % 2 == 0 and not press.ink_saver:
                shapes.append(rectangle(cell, Style(tint(press.accent, 0.1)), 0.8))
            number, faces = cell.split_left(3.7, 0.7)
            grey = press.type(6, colour=tint(press.ink, 0.72))
            shapes += press.setter.fit(f"{index + 1}.", number, grey, RIGHT)
            for face, place in zip(dice, faces.cells(3), strict=True):
                shapes += press.setter.fit(str(face), place, press.type(8.5, "bold"), CENTRE)
        return shapes

    def _parts(self, field: Field, play: FieldPlay | None) -> list[Part]:
        words, each = self._press.words, self._spec.rules.post_points
        penned: list[Part] = [Label(words("penned")), Blank(play.penned if play else None)]
        result = Blank(play.score if play else None, True)
        if not each:
            return [*penned, Sign(f"× {field.value} ="), result]
        return [
            *penned,
            Sign(f"× {field.value} +"),
            Label(words("unused_posts")),
            Blank((play.unused_posts if play.complete else 0) if play else None),
            Sign("=" if each == 1 else f"× {each} ="),
            result,
        ]
