"""A scene, as a window on the board."""

import math
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from rollwrite.core.colours import WHITE, tint
from rollwrite.core.lengths import POINT
from rollwrite.games.wahoo.board import art, played
from rollwrite.games.wahoo.board.lesson.scenes import LEARNER, Scene
from rollwrite.games.wahoo.board.painting import wordless
from rollwrite.games.wahoo.board.palette import Palette
from rollwrite.games.wahoo.board.plan import fitted
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.games.wahoo.rules.routes import Route
from rollwrite.games.wahoo.rules.track import BASE, CENTRE
from rollwrite.page.dice import pip_places
from rollwrite.page.handwriting import FAULT
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import (
    Box,
    Group,
    Point,
    Shape,
    Style,
    TextRun,
    around,
    between,
    crossed_out,
    flatten,
    rectangle,
    toward,
)
from rollwrite.page.text import SMALLEST

_PITCH = 10.0


class Pictures:
    def __init__(self, spec: WahooSpec, setup: PageSetup) -> None:
        self._spec = spec
        self._setup = setup
        self._geometry = fitted(spec, _PITCH)
        self._palette = Palette(spec, setup)
        board = wordless(self._geometry, self._palette, with_symbols=False)
        self._board = board if setup.ink_saver else _faded(board)

    def die(self, scene: Scene, box: Box) -> Iterator[Shape]:
        """In the colour of whoever rolled it."""
        tones = self._palette.seats[scene.before.turn]
        yield rectangle(box, Style(WHITE, tones.edge, box.width * 0.07), box.width * 0.2)
        for pip in pip_places(box.inset(box.width * 0.12), scene.before.die):
            yield art.disc(pip, box.width * 0.095, Style(tones.edge))

    def window(self, scene: Scene, box: Box) -> Iterator[Shape]:
        geometry, state = self._geometry, scene.before
        wanted = around(self._shown(scene)).inset(-0.85 * _PITCH)
        scale = min(box.width / wanted.width, box.height / wanted.height, 1.05)
        view = self._on_the_board(wanted.centred(box.width / scale, box.height / scale))
        x, y = box.x - view.x * scale, box.y - view.y * scale
        counted = list(self._counted(scene))
        shapes = [
            Group(self._board, shared=True),
            *played.marbles(geometry, self._palette, state.marbles),
            *self._moves(scene),
        ]
        yield Group(shapes, x, y, scale, clip=view)
        size = max(SMALLEST, _PITCH * 0.44 * scale / POINT)
        for number, (across, down) in enumerate(counted, 1):
            at = x + across * scale, y + down * scale
            yield art.disc(at, size * POINT * 0.66, Style(WHITE, self._setup.ink, 0.2))
            yield self._setup.setter.label(str(number), *at, self._setup.type(size, "bold"))
        yield rectangle(box, Style(None, self._palette.track, 0.3))

    def _on_the_board(self, view: Box) -> Box:
        """Slid so that it shows as little of the table as it can."""

        def slid(start: float, length: float, whole: float) -> float:
            return min(max(start, 0), whole - length) if length < whole else (whole - length) / 2

        width, height = self._geometry.width, self._geometry.height
        return view._replace(x=slid(view.x, view.width, width), y=slid(view.y, view.height, height))

    def _at(self, seat: int, place: int) -> Point:
        """For the base, the hole that is filled last, and so emptied first."""
        geometry = self._geometry
        if place == BASE:
            return geometry.at(geometry.board.base_holes(seat)[-1])
        return geometry.place_at(seat, place)

    def _stops(self, scene: Scene, route: Route) -> list[Point]:
        return [self._at(scene.before.mover, place) for place in (route.start, *route.path)]

    def _shown(self, scene: Scene) -> Iterator[Point]:
        geometry, board = self._geometry, self._geometry.board
        yield from self._stops(scene, scene.route)
        yield from self._counted(scene)
        yield from self._stops(scene, scene.blocked) if scene.blocked else ()
        if scene.route.start == BASE or scene.captured:
            seat = scene.captured[0] if scene.captured else LEARNER
            yield from map(geometry.at, board.base_holes(seat))
        if scene.topic in ("home", "win", "partners"):
            yield from (self._at(LEARNER, place) for place in (board.home - 1, board.last))
        if scene.topic in ("centre", "out"):
            yield self._at(LEARNER, board.arrows[0])

    def _counted(self, scene: Scene) -> Iterator[Point]:
        """Where each pip is counted. A number moves aside for a marble."""
        if scene.route.start in (BASE, CENTRE):
            return
        stops = self._stops(scene, scene.route)
        if scene.captured:
            # Off the track, on the side away from the base, or it would seem to be the next hole's.
            ahead = toward(stops[-1], stops[-2], -0.3 * _PITCH)
            base = self._geometry.place_at(scene.captured[0], BASE)
            stops[-1] = toward(ahead, base, -0.62 * _PITCH)
        yield from stops[1 : scene.before.die + 1]

    def _moves(self, scene: Scene) -> Iterator[Shape]:
        ink, stops = self._setup.ink, self._stops(scene, scene.route)
        tones = self._palette.seats[scene.before.mover]
        yield art.disc(stops[-1], _PITCH * 0.45, Style(None, WHITE, _PITCH * 0.17))
        yield art.disc(stops[-1], _PITCH * 0.45, Style(None, tones.edge, _PITCH * 0.1))
        # Leaps bow toward the inside of the track; but round the turn home they would cross there.
        side = 1 if self._spec.board.direction == "clockwise" else -1
        side = -side if scene.route.end >= self._geometry.board.home else side
        for start, end in pairwise(stops):
            yield from _leap(start, end, ink, side)
        if scene.captured:
            yield from _leap(stops[-1], self._at(scene.captured[0], BASE), ink, -side, dashed=True)
        if scene.blocked:
            start, *_, end = self._stops(scene, scene.blocked)
            yield from _leap(start, end, FAULT, -side, dashed=True)
            middle = Box(*_arc(start, end, -side)[12], 0, 0).inset(-_PITCH * 0.27)
            for colour, width in ((WHITE, 0.26), (FAULT, 0.14)):
                yield crossed_out(middle, Style(None, colour, _PITCH * width))


def _arc(start: Point, end: Point, side: int) -> list[Point]:
    x, y = between(start, end, 0.5)
    beside = x + side * (start[1] - end[1]), y + side * (end[0] - start[0])
    bow = _PITCH * (1.3 if math.dist(start, end) < 1.5 * _PITCH else 1.8)
    return art.bowed(start, toward((x, y), beside, bow), end)


def _leap(start: Point, end: Point, colour: str, side: int, dashed: bool = False) -> list[Shape]:
    curve = [
        point
        for point in _arc(start, end, side)
        if min(math.dist(point, start), math.dist(point, end)) > _PITCH * 0.36
    ]
    head = _PITCH * (0.26 if math.dist(start, end) < 1.5 * _PITCH else 0.38)
    dash = (_PITCH * 0.14, _PITCH * 0.16) if dashed else ()
    return [
        *art.arrow(curve, Style(None, WHITE, _PITCH * 0.15), head),
        *art.arrow(curve, Style(None, colour, _PITCH * 0.075, dash), head),
    ]


def _faded(shapes: list[Shape]) -> list[Shape]:
    """Paler, so that the move stands out."""
    faded: list[Shape] = []
    for shape, _ in flatten(shapes):
        assert not isinstance(shape, TextRun)
        fill, stroke = (colour and tint(colour, 0.56) for colour in shape.style[:2])
        faded.append(replace(shape, style=shape.style._replace(fill=fill, stroke=stroke)))
    return faded
