"""Symbols, counters and arrows. A symbol tells seats apart without colour."""

import math
from collections.abc import Iterable, Sequence

from rollwrite.core.colours import WHITE, deepened, tint
from rollwrite.games.wahoo.board.palette import Tones
from rollwrite.page.shapes import (
    Circle,
    Group,
    Path,
    Point,
    Shape,
    Style,
    between,
    circle_steps,
    line,
    parse_steps,
    polygon,
    toward,
    turned,
)

# Heart, star, triangle, square, diamond, cross, moon and bolt, each about (0, 0) within 100.
SYMBOLS = (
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


def symbol(seat: int, at: Point, size: float, colour: str) -> Shape:
    return Group([Path(parse_steps(SYMBOLS[seat]), Style(colour))], *at, size / 100)


def disc(at: Point, radius: float, style: Style) -> Shape:
    """As a path, so that every true circle in a file is a hole."""
    return Path(circle_steps(Circle(*at, radius, style)), style)


def counter(seat: int, at: Point, size: float, tones: Tones, ink: str, pale: bool) -> list[Shape]:
    """A marble seen from above, with its seat's symbol."""
    ring = Style(None, tones.own if pale else tint(tones.own, 0.55), size * 0.025)
    return [
        disc(at, size * 0.48, Style(WHITE if pale else tones.own, ink, size * 0.04)),
        disc(at, size * 0.39, ring),
        symbol(seat, at, size * 0.52, deepened(tones.own, 0.55) if pale else tones.on),
    ]


def chevron(at: Point, towards: Point, size: float) -> list[Point]:
    tip, (x, y) = toward(at, towards, size), toward(at, towards, -size)
    across, down = (tip[1] - y) * 0.9, (x - tip[0]) * 0.9
    return [(x + across, y + down), tip, (x - across, y - down)]


def bowed(start: Point, handle: Point, end: Point, parts: int = 24) -> list[Point]:
    """Points along a curve that leans toward the handle."""
    shares = (part / parts for part in range(parts + 1))
    return [between(between(start, handle, t), between(handle, end, t), t) for t in shares]


def polar(centre: Point, degrees: float, distance: float) -> Point:
    """Clockwise from straight down, which is where the first player sits."""
    x, y = turned((0, distance), degrees)
    return centre[0] + x, centre[1] + y


def patches(areas: Iterable[Sequence[Point]], style: Style) -> Path:
    """Many small polygons as one path."""
    return Path([step for area in areas for step in polygon(area, style).steps], style)


def arrow(points: Sequence[Point], style: Style, head: float) -> list[Shape]:
    tip = points[-1]
    neck = toward(tip, points[-2], head)
    across, down = (neck[1] - tip[1]) * 0.5, (tip[0] - neck[0]) * 0.5
    barbs = [(neck[0] + across, neck[1] + down), (neck[0] - across, neck[1] - down)]
    shaft = [point for point in points[:-1] if math.dist(point, tip) > head]
    return [line([*shaft, neck], style), polygon([tip, *barbs], Style(style.stroke))]
