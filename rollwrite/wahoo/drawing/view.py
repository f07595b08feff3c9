"""The board at one pitch, in colour or as a drilling template."""

import math
from collections.abc import Iterator
from itertools import pairwise

from rollwrite.core.colours import BLACK, WHITE, deepened, lightness, mix, parse_colour, tint
from rollwrite.core.lengths import POINT
from rollwrite.page.press import Press
from rollwrite.page.shapes import (
    Box,
    Circle,
    Group,
    Point,
    Shape,
    Style,
    around,
    between,
    cross,
    line,
    lines,
    polygon,
    rounded,
    toward,
)
from rollwrite.page.text import CENTRE as MIDDLE
from rollwrite.page.text import SMALLEST, DoesNotFit
from rollwrite.wahoo.board import BASE, XY, board_of
from rollwrite.wahoo.drawing import art
from rollwrite.wahoo.drawing.labels import clear_of, label_directions
from rollwrite.wahoo.model import WahooSpec
from rollwrite.wahoo.sizes import Sizes

SMALLEST_NUMBER = 5.0
SMALLEST_PITCH = 5.6  # at which numbers of that size fit between the holes
_RIBBON = 0.8


class BoardView:
    """Millimetres run from the top left corner of the box round the outline."""

    def __init__(self, spec: WahooSpec, press: Press, sizes: Sizes) -> None:
        if sizes.pitch < SMALLEST_PITCH:
            raise DoesNotFit(f"the holes' numbers would be under {SMALLEST_NUMBER:g} pt")
        self.spec = spec
        self.press = press
        self.sizes = sizes
        self.pitch = sizes.pitch
        self.board = board_of(spec)
        self.colours = art.seat_colours(spec)
        self._corners = self.board.outline(sizes.edge / sizes.pitch)
        self._bounds = around(self._corners)
        self.width = self._bounds.width * self.pitch
        self.height = self._bounds.height * self.pitch

    def at(self, point: XY) -> Point:
        return (point[0] - self._bounds.x) * self.pitch, (point[1] - self._bounds.y) * self.pitch

    def place_at(self, seat: int, place: int) -> Point:
        return self.at(self.board.xy(seat, place))

    def seat_name(self, seat: int) -> str:
        """A log needs the spec's own word, so a translated name keeps it in brackets."""
        name = self.spec.board.seats[seat]
        translated = self.press.words.name(name)
        return name.capitalize() if translated == name else f"{translated.capitalize()} ({name})"

    def coloured(self, with_symbols: bool = True) -> list[Shape]:
        press, pitch, board = self.press, self.pitch, self.board
        wood = parse_colour(self.spec.layout.wood)
        rim = Style(press.wash(wood, 0.3), mix(wood, press.accent, 0.4), pitch * 0.05)
        track = [self.at(board.track_xy(number)) for number in range(1, board.track + 1)]
        middle = self.at((0, 0))
        # Drawn a little inside, so that the rim's line stays within the outline.
        corners = [toward(self.at(corner), middle, rim.width * 0.75) for corner in self._corners]
        shapes: list[Shape] = [
            Group([rounded(corners, min(pitch, self.sizes.edge) * 0.7, rim)], layer="OUTLINE"),
            polygon(track, Style(press.wash(wood, 0.12))),
            polygon(track, Style(None, tint(wood, 0.9), pitch * (_RIBBON + 0.04))),
            polygon(track, Style(None, press.wash(wood, 0.55), pitch * _RIBBON)),
        ]
        for seat in range(board.seats):
            shapes += self._seat(seat)
        shapes += [self._chevrons(track), *self._shortcuts(), *self._spurs()]
        holes = list(self._holes())
        shapes.append(Group([circle for circle, _ in holes], layer="HOLES"))
        for circle, owner in holes:
            if with_symbols and owner is not None:
                mark = deepened(self.colours[owner], 0.5)
                shapes.append(art.symbol(owner, (circle.x, circle.y), circle.radius * 1.15, mark))
        return [*shapes, *self._arrow_signs(), *self._numbers(), *self._names()]

    def template(self) -> list[Shape]:
        """Black lines only: the outline, the holes, and a cross at each centre."""
        board, radius = self.board, self.sizes.hole / 2
        thin = Style(None, BLACK, 0.2)
        centres = [self.at(hole) for hole in board.all_holes()]
        marks: list[Shape] = [
            cross(x, y, radius + 1.2, thin._replace(width=0.12)) for x, y in centres
        ]
        marks += [*self._shortcuts("#777777"), *self._numbers(), *self._names(BLACK)]
        return [
            Group(
                [polygon([*map(self.at, self._corners)], thin._replace(width=0.3))], layer="OUTLINE"
            ),
            Group([Circle(x, y, radius, thin) for x, y in centres], layer="HOLES"),
            Group(marks, layer="MARKS"),
        ]

    def _seat(self, seat: int) -> list[Shape]:
        """The base, the way from there to the start, and the lane home."""
        press, pitch, board, colour = self.press, self.pitch, self.board, self.colours[seat]
        edge = deepened(colour, 0.62)
        base, start = self.place_at(seat, BASE), self.place_at(seat, 1)
        lane = [self.place_at(seat, board.home - 1), self.place_at(seat, board.last)]
        radius = board.base_radius * pitch
        shapes: list[Shape] = [
            line(lane, Style(None, edge, pitch * (_RIBBON + 0.05))),
            line(lane, Style(None, press.wash(colour, 0.62), pitch * (_RIBBON - 0.02))),
            art.disc(start, pitch * 0.41, Style(press.wash(colour, 1), edge, pitch * 0.04)),
            art.disc(base, radius, Style(press.wash(colour, 0.42), edge, pitch * 0.06)),
        ]
        tail, tip = toward(base, start, radius + pitch * 0.04), toward(start, base, pitch * 0.47)
        head = min(pitch * 0.3, math.dist(tail, tip))
        return shapes + art.arrow([tail, tip], Style(None, edge, head / 3), head)

    def _chevrons(self, track: list[Point]) -> Shape:
        """The direction of play, between each hole and the next."""
        runs = []
        size = min(0.06, (self.board.nearest - self.sizes.hole / self.pitch) / 4) * self.pitch
        for here, there in zip(track, track[1:] + track[:1], strict=True):
            middle = between(here, there, 0.5)
            tip, (x, y) = toward(middle, there, size), toward(middle, here, size)
            across, down = tip[1] - y, x - tip[0]
            runs.append([(x + across, y + down), tip, (x - across, y - down)])
        return lines(runs, Style(None, tint(self.press.accent, 0.9), self.pitch * 0.035))

    def _hops(self) -> list[tuple[Point, Point]]:
        arrows = [self.place_at(0, place) for place in self.board.arrows]
        return list(pairwise([*arrows, arrows[0]])) if self.spec.rules.shortcut else []

    def _shortcuts(self, colour: str = "") -> Iterator[Shape]:
        pitch, middle = self.pitch, self.at((0, 0))
        pink = colour or parse_colour(self.spec.layout.arrows)
        style = Style(None, pink, pitch * (0.02 if colour else 0.12))
        for here, there in self._hops():
            shaft = [between(here, there, 0.14), between(here, there, 0.68)]
            if self.board.marbles == self.board.arm_length - 1:
                # A home of full length ends between the two arrows, so the hop bows round it.
                mouth = between(here, there, 0.5)
                x, y = toward(mouth, middle, pitch * 0.63)
                shaft = []
                for share in (n / 50 for n in range(7, 44)):
                    (px, py), bow = between(here, there, share), math.sin(math.pi * share) ** 2
                    shaft.append((px + (x - mouth[0]) * bow, py + (y - mouth[1]) * bow))
            yield from art.arrow(shaft, style, pitch * (0.2 if colour else 0.42))

    def _arrow_signs(self) -> Iterator[Shape]:
        """In the holes themselves, so that they stand out without colour."""
        size, pink = self.sizes.hole, deepened(parse_colour(self.spec.layout.arrows))
        for here, there in self._hops():
            shaft = [toward(here, there, size * share) for share in (-0.26, 0.34)]
            yield from art.arrow(shaft, Style(None, pink, size * 0.12), size * 0.38)

    def _spurs(self) -> Iterator[Shape]:
        board, pitch, gate = self.board, self.pitch, self.spec.rules.centre_gate
        style = Style(None, self.press.accent, pitch * 0.045, (pitch * 0.02, pitch * 0.12))
        centre = self.at((0, 0))
        for seat in range(board.seats if board.has_centre else 0):
            if gate == "before":
                way = [self.at(board.on_arm(seat, *point)) for point in ((1.65, 0.65), (1, 0))]
            else:
                clear = 0.5 if board.seats == 3 else 1.2
                way = [toward(self.place_at(seat, board.arrows[0]), centre, pitch * clear)]
            yield from art.arrow([*way, toward(centre, way[-1], pitch * 0.55)], style, pitch * 0.24)

    def _holes(self) -> Iterator[tuple[Circle, int | None]]:
        """Each hole, with the seat that it belongs to."""
        board, rules, radius = self.board, self.spec.rules, self.sizes.hole / 2
        plain = Style(WHITE, mix(self.press.accent, self.press.ink, 0.6), self.pitch * 0.028)
        pink = parse_colour(self.spec.layout.arrows)
        special = Style(self.press.wash(pink, 0.35), deepened(pink), self.pitch * 0.06)
        has_arrows = rules.shortcut or board.has_centre
        for number in range(1, board.track + 1):
            seat, step = divmod(number - 1, board.share)
            style = special if has_arrows and number in board.arrows else plain
            yield Circle(*self.at(board.track_xy(number)), radius, style), None if step else seat
        for seat in range(board.seats):
            home = (board.xy(seat, place) for place in range(board.home, board.last + 1))
            for hole in (*home, *board.base_holes(seat)):
                yield Circle(*self.at(hole), radius, plain), seat
        if board.has_centre:
            style = plain._replace(
                fill=self.press.wash(self.press.accent, 0.3), width=self.pitch * 0.08
            )
            yield Circle(*self.at((0, 0)), radius, style), None

    def _numbers(self) -> Iterator[Shape]:
        setter = self.press.setter
        style = self.press.type(max(SMALLEST_NUMBER, self.pitch * 0.6))
        clear = max(
            self.pitch * 0.445, self.sizes.marble / 2, self.sizes.hole / 2 + 1.4 * (self.pitch > 15)
        )
        for text, hole, direction in label_directions(self.board):
            size = setter.width(text, style), style.size * POINT * 0.72
            yield setter.label(text, *clear_of(self.at(hole), direction, clear, *size), style)

    def _names(self, colour: str = "") -> Iterator[Shape]:
        pitch = self.pitch
        for seat in range(self.board.seats):
            width, height = (2 * self.board.base_radius - 0.3) * pitch, 0.84 * pitch
            box = Box(*self.place_at(seat, BASE), 0, 0).centred(width, height)
            own = self.colours[seat]
            shade = colour or (self.press.ink if lightness(own) > 0.9 else deepened(own, 0.24))
            style = self.press.type(max(SMALLEST, pitch * 1.35), "title", shade)
            yield from self.press.setter.fit(self.seat_name(seat), box, style, MIDDLE)
