"""The board's colours, and the small shapes that it is drawn with: symbols, counters and arrows."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rollwrite.core.colours import (
    NAMED,
    WHITE,
    channels,
    deepened,
    lightness,
    mix,
    parse_colour,
    tint,
)
from rollwrite.language import translations
from rollwrite.log.lines import fold
from rollwrite.page.setup import PageSetup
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
    lines,
    parse_steps,
    polygon,
    toward,
    turned,
)
from rollwrite.wahoo.rules.model import WahooSpec

_AMBER = "#753600"
_SPARE = ("red", "yellow", "green", "blue", "orange", "purple", "teal", "brown")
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


class Tones(NamedTuple):
    """A colour with its darker and lighter variants."""

    main: str
    shade: str  # darker, for the shaded half of a petal
    edge: str  # darker still, for outlines
    pale: str
    contrast: str  # for marks on the main colour

    @classmethod
    def of(cls, colour: str) -> "Tones":
        """Derive the variants from a colour."""
        light, (red, _, blue) = lightness(colour), channels(colour)
        shade, edge = deepened(colour, light * 0.78), deepened(colour, min(0.4, light * 0.62))
        if light > 0.6 and red > blue + 60:
            # Black would turn a yellow olive, so it darkens toward amber.
            shade, edge = mix(colour, _AMBER, 0.74), mix(colour, _AMBER, 0.24)
        return cls(colour, shade, edge, tint(colour, 0.13), edge if light > 0.6 else WHITE)


class Palette:
    """The board's colours, all mixed from the few that a spec gives."""

    def __init__(self, spec: WahooSpec, setup: PageSetup) -> None:
        wood = parse_colour(spec.layout.wood)
        self.saves_ink = setup.ink_saver
        self.ink = setup.ink
        self.plank = tint(wood, 0.46)
        self.grain = tint(wood, 0.68)
        self.cream = tint(wood, 0.12)
        self.gold = Tones.of(wood)
        self.track = mix(wood, setup.accent, 0.58)
        self.dark = mix(setup.accent, setup.ink, 0.62)
        self.arrows = Tones.of(parse_colour(spec.layout.arrows))
        self.seats = [Tones.of(colour) for colour in seat_colours(spec)]

    def fill(self, colour: str) -> str:
        """Return the colour to fill an area with, which is white when saving ink."""
        return WHITE if self.saves_ink else colour

    def mark(self, tones: Tones) -> str:
        """Return the colour for a mark on an area filled with these tones."""
        return tones.edge if self.saves_ink else tones.contrast


def seat_colours(spec: WahooSpec) -> list[str]:
    """Return each seat's colour: from the spec, else from its name, else an unused one."""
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
    """Draw a seat's symbol, which tells the seats apart without colour."""
    return Group([Path(parse_steps(SYMBOLS[seat]), Style(colour))], *at, size / 100)


def disc(at: Point, radius: float, style: Style) -> Shape:
    """Draw a circle as a path, so that the only true circles in a file are holes."""
    return Path(circle_steps(Circle(*at, radius, style)), style)


def counter(seat: int, at: Point, size: float, tones: Tones, ink: str, pale: bool) -> list[Shape]:
    """Draw a marble seen from above, with its seat's symbol."""
    ring = Style(None, tones.main if pale else tint(tones.main, 0.55), size * 0.025)
    return [
        disc(at, size * 0.48, Style(WHITE if pale else tones.main, ink, size * 0.04)),
        disc(at, size * 0.39, ring),
        symbol(seat, at, size * 0.52, deepened(tones.main, 0.55) if pale else tones.contrast),
    ]


def chevron(at: Point, towards: Point, size: float) -> list[Point]:
    """Return the three points of a chevron that points at `towards`."""
    tip, (x, y) = toward(at, towards, size), toward(at, towards, -size)
    across, down = (tip[1] - y) * 0.9, (x - tip[0]) * 0.9
    return [(x + across, y + down), tip, (x - across, y - down)]


def bezier(start: Point, handle: Point, end: Point, parts: int = 24) -> list[Point]:
    """Return points along a quadratic Bézier curve."""
    shares = (part / parts for part in range(parts + 1))
    return [between(between(start, handle, t), between(handle, end, t), t) for t in shares]


def arc(start: Point, end: Point, bend: float) -> list[Point]:
    """Return points along a curve whose control point is `bend` to the right of the chord."""
    x, y = between(start, end, 0.5)
    right = x + start[1] - end[1], y + end[0] - start[0]
    return bezier(start, toward((x, y), right, bend), end)


def trimmed(curve: Sequence[Point], gap: float) -> list[Point]:
    """Drop the curve's points that are within `gap` of either end."""
    return [at for at in curve if min(math.dist(at, curve[0]), math.dist(at, curve[-1])) > gap]


def polar(centre: Point, degrees: float, distance: float) -> Point:
    """Convert polar coordinates, with the angle clockwise from straight down, to a point."""
    x, y = turned((0, distance), degrees)
    return centre[0] + x, centre[1] + y


def polygons(areas: Iterable[Sequence[Point]], style: Style) -> Path:
    """Draw many polygons as one path."""
    return Path([step for area in areas for step in polygon(area, style).steps], style)


def arrow(points: Sequence[Point], style: Style, head: float) -> list[Shape]:
    """Draw an arrow along the points, with a head of the given length."""
    tip = points[-1]
    neck = toward(tip, points[-2], head)
    across, down = (neck[1] - tip[1]) * 0.5, (tip[0] - neck[0]) * 0.5
    barbs = [(neck[0] + across, neck[1] + down), (neck[0] - across, neck[1] - down)]
    shaft = [point for point in points[:-1] if math.dist(point, tip) > head]
    return [line([*shaft, neck], style), polygon([tip, *barbs], Style(style.stroke))]


def feathered_arrow(shaft: list[Point], colour: str, weight: float) -> Iterator[Shape]:
    """Draw an arrow, with feathers on its tail if it is straight."""
    yield from arrow(shaft, Style(None, colour, weight), 0.2 + weight * 2.4)
    if len(shaft) == 2:
        tail, tip = shaft
        marks = (chevron(toward(tail, tip, 0.17 * n - 0.07), tip, 0.085) for n in range(3))
        yield lines(marks, Style(None, colour, weight * 0.8))
