"""The seats' colours and symbols, and arrows. A symbol tells seats apart without colour."""

import math
from collections.abc import Sequence

from rollwrite.core.colours import NAMED, WHITE, deepened, lightness, parse_colour
from rollwrite.core.words import translations
from rollwrite.log.lines import fold
from rollwrite.page.shapes import (
    Circle,
    Group,
    Path,
    Point,
    Shape,
    Style,
    circle_steps,
    line,
    parse_steps,
    polygon,
    toward,
)
from rollwrite.wahoo.model import WahooSpec

_SPARE = ("red", "yellow", "green", "blue", "orange", "purple", "teal", "brown")
# Heart, star, triangle, square, diamond, cross, moon and bolt, each about (0, 0) within 100.
_SYMBOLS = (
    "M 0 46 C -62 4 -52 -42 -22 -42 C -10 -42 -3 -34 0 -25 C 3 -34 10 -42 22 -42 C 52 -42 62 4 0 "
    "46 Z",
    "M 0 -54 L 14 -19 L 51 -17 L 22 7 L 32 44 L 0 23 L -32 44 L -22 7 L -51 -17 L -14 -19 Z",
    "M 0 -50 L 46 32 L -46 32 Z",
    "M -35 -35 L 35 -35 L 35 35 L -35 35 Z",
    "M 0 -52 L 38 0 L 0 52 L -38 0 Z",
    "M -14 -46 L 14 -46 L 14 -14 L 46 -14 L 46 14 L 14 14 L 14 46 L -14 46 L -14 14 L -46 14 L "
    "-46 -14 L -14 -14 Z",
    "M 18 -46 C -62 -56 -66 58 14 47 C 24 45 33 40 39 32 C -12 40 -26 -22 18 -46 Z",
    "M 16 -52 L -34 10 L -4 10 L -16 52 L 34 -12 L 4 -12 Z",
)


def seat_colours(spec: WahooSpec) -> list[str]:
    """From the spec, else from the seat's name in a language we know, else one not yet taken."""
    if spec.layout.seat_colours:
        return [parse_colour(colour) for colour in spec.layout.seat_colours]
    named = [_named_colour(fold(seat)) for seat in spec.board.seats]
    spare = (NAMED[name] for name in _SPARE if NAMED[name] not in named)
    return [colour or next(spare) for colour in named]


def _named_colour(word: str) -> str | None:
    return NAMED.get(word) or next(
        (NAMED[name] for name in NAMED if word in translations(name)), None
    )


def symbol(seat: int, at: Point, size: float, colour: str) -> Shape:
    return Group([Path(parse_steps(_SYMBOLS[seat]), Style(colour))], *at, size / 100)


def disc(at: Point, radius: float, style: Style) -> Shape:
    """As a path, so that every true circle in a file is a hole."""
    return Path(circle_steps(Circle(*at, radius, style)), style)


def counter(seat: int, at: Point, size: float, colour: str, ink: str, pale: bool) -> list[Shape]:
    mark = deepened(colour) if pale else ink if lightness(colour) > 0.6 else WHITE
    face = Style(WHITE if pale else colour, ink, size * 0.04)
    return [disc(at, size * 0.48, face), symbol(seat, at, size * 0.58, mark)]


def arrow(points: Sequence[Point], style: Style, head: float) -> list[Shape]:
    tip = points[-1]
    neck = toward(tip, points[-2], head)
    across, down = (neck[1] - tip[1]) * 0.5, (tip[0] - neck[0]) * 0.5
    barbs = [(neck[0] + across, neck[1] + down), (neck[0] - across, neck[1] - down)]
    shaft = [point for point in points[:-1] if math.dist(point, tip) > head]
    return [line([*shaft, neck], style), polygon([tip, *barbs], Style(style.stroke))]
