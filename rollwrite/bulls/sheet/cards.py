"""A field's card: its name and number of bulls, any printed rolls, the field, and its sum."""

from rollwrite.bulls.rules.model import BullsSpec, Field
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.geometry import FieldPlace, roll_grid
from rollwrite.bulls.sheet.sums import Blank, Label, Part, Sign, draw_sum
from rollwrite.bulls.spec.frame import Frame
from rollwrite.core.colours import WHITE, tint
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Circle, Shape, Style, rectangle
from rollwrite.page.text import CENTRE, RIGHT, SMALLEST


class Cards:
    def __init__(self, spec: BullsSpec, setup: PageSetup, frame: Frame) -> None:
        self._spec = spec
        self._setup = setup
        self._frame = frame

    def draw(self, place: FieldPlace, play: FieldPlay | None) -> list[Shape]:
        """All but the field itself."""
        field, beside = place.field, self._frame.beside
        shapes = (self._sign if beside else self._heading)(field, place.heading)
        if field.rolls:
            shapes += self._rolls(field, place.side)
        elif beside:
            shapes += self._herd(field, place.side)
        if place.sum:
            parts = sum_parts(self._spec, self._setup, field, play)
            shapes += draw_sum(self._setup, place.sum, parts)
        return shapes

    def _badge(self, name: str, box: Box) -> list[Shape]:
        setup = self._setup
        fill, letter = (WHITE, setup.accent) if setup.ink_saver else (setup.accent, WHITE)
        disc = Circle(*box.centre, box.width / 2 - 0.2, Style(fill, setup.accent, 0.4))
        style = setup.type(box.width * (2.1 if len(name) == 1 else 1.4), "title", letter)
        return [disc, *setup.setter.fit(name, box.inset(0.3), style, CENTRE)]

    def _count(self, field: Field) -> str:
        return self._setup.words.count("bulls", field.bull_count)

    def _sign(self, field: Field, box: Box) -> list[Shape]:
        setup = self._setup
        badge, rest = box.split_top(9.6)
        one_line = setup.setter.width(self._count(field), setup.type(SMALLEST, "bold")) <= box.width
        count = rest.centred(rest.width, 3.6) if one_line else rest
        return [
            *self._badge(field.name, badge.centred(9.6, 9.6)),
            *setup.setter.fit(self._count(field), count, setup.type(8, "bold"), CENTRE),
        ]

    def _herd(self, field: Field, box: Box) -> list[Shape]:
        """A head for each bull, so that a child can count them."""
        setup = self._setup
        size = min(8.4, box.height / field.bull_count)
        head = art.bull(setup.accent, setup.ink, setup.ink_saver)
        count = field.bull_count if size >= 5 else 0
        return [
            art.place(head, box.centre[0], box.y + (i + 0.5) * size, size * 0.9)
            for i in range(count)
        ]

    def _heading(self, field: Field, box: Box) -> list[Shape]:
        setup = self._setup
        count, name = box.inset(1, 0).split_right(15, 1)
        shapes: list[Shape] = [
            *setup.setter.fit(self._count(field), count, setup.type(8.5, "bold"), RIGHT)
        ]
        if len(field.name) <= 2:
            return shapes + self._badge(field.name, name.split_left(name.height)[0])
        return [*shapes, *setup.setter.fit(field.name, name, setup.type(14, "title", setup.accent))]

    def _rolls(self, field: Field, box: Box) -> list[Shape]:
        setup, shapes = self._setup, list[Shape]()
        columns, rows = roll_grid(self._frame, field)
        cells = box._replace(height=min(box.height, rows * 4.6)).cells(columns, rows)
        for index, dice in enumerate(field.rolls):
            cell = cells[index % rows * columns + index // rows].inset(0.1, 0.15)
            if index % rows % 2 == 0 and not setup.ink_saver:
                shapes.append(rectangle(cell, Style(tint(setup.accent, 0.1)), 0.8))
            number, faces = cell.split_left(3.7, 0.7)
            grey = setup.type(6, colour=tint(setup.ink, 0.72))
            shapes += setup.setter.fit(f"{index + 1}.", number, grey, RIGHT)
            for face, place in zip(dice, faces.cells(3), strict=True):
                shapes += setup.setter.fit(str(face), place, setup.type(8.5, "bold"), CENTRE)
        return shapes


def sum_parts(
    spec: BullsSpec, setup: PageSetup, field: Field, play: FieldPlay | None
) -> list[Part]:
    words, each = setup.words, spec.rules.post_points
    penned: list[Part] = [Label(words("penned")), Blank(play.penned if play else None)]
    result = Blank(play.score if play else None, True)
    if not each:
        return [*penned, Sign(f"× {field.value} ="), result]
    return [
        *penned,
        Sign(f"× {field.value} +"),
        Label(words("unused_posts"), (words("if_complete"), words("if_complete_short"))),
        Blank((play.unused_posts if play.complete else 0) if play else None),
        Sign("=" if each == 1 else f"× {each} ="),
        result,
    ]
