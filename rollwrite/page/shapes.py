"""What a page is made of. Lengths are millimetres, from the top left corner."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.core.lengths import POINT
from rollwrite.page.fonts import Font

Point = tuple[float, float]
# "M", "L", "C" or "Z", as in SVG, with its points.
Step = tuple[str, tuple[Point, ...]]
_KAPPA = 0.5522847498  # where the handles of a quarter circle stand


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        return [
            (self.x, self.y),
            (self.right, self.y),
            (self.right, self.bottom),
            (self.x, self.bottom),
        ]

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> "Box":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def split_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip off the top, and the rest."""
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def split_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self.split_top(self.height - height - gap, gap)[::-1]

    def split_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def split_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self.split_left(self.width - width - gap, gap)[::-1]

    def cells(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Equal cells, row by row."""
        width = (self.width + gap) / columns
        height = (self.height + gap) / rows
        return [
            Box(self.x + column * width, self.y + row * height, width - gap, height - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def holds(self, other: "Box") -> bool:
        inside = self.x <= other.x and self.y <= other.y
        return inside and other.right <= self.right and other.bottom <= self.bottom

    def meets(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom


class Style(NamedTuple):
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.2
    dash: tuple[float, ...] = ()


class Circle(Struct, frozen=True):
    x: float
    y: float
    radius: float
    style: Style


class Bars(Struct, frozen=True):
    """The steps of many rectangles of height 1, which a PDF can say in a quarter of the words."""

    rows: Sequence[Sequence[tuple[int, int]]]  # where each starts and ends

    def __iter__(self) -> Iterator[Step]:
        for y, row in enumerate(self.rows):
            for start, end in row:
                yield from polygon(Box(start, y, end - start, 1).corners, Style()).steps


class Path(Struct, frozen=True):
    steps: Sequence[Step] | Bars
    style: Style


class TextRun(Struct, frozen=True):
    """One line. `x, y` is on the baseline, at the share `anchor` of its width."""

    x: float
    y: float
    text: str
    font: Font
    size: float  # in points
    colour: str
    anchor: float = 0
    turn: float = 0  # degrees clockwise, about `x, y`

    @property
    def width(self) -> float:
        return self.font.width(self.text, self.size)

    @property
    def left(self) -> float:
        """Before it is turned."""
        return self.x - self.anchor * self.width


class Group(Struct, frozen=True):
    """Shapes scaled, turned and moved together. A file stores `shared` shapes only once."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    scale: float = 1
    shared: bool = False
    clip: Box | None = None  # in the shapes' own millimetres
    layer: str = ""
    turn: float = 0  # degrees clockwise, about the shapes' own (0, 0)


Shape: TypeAlias = Circle | Path | TextRun | Group


class Page(Struct, frozen=True):
    width: float
    height: float
    shapes: Sequence[Shape]
    bookmark: str = ""
    outline_text: bool = False  # for machines, which want plain curves
    origin: Point = (0, 0)  # where a machine's coordinates start


def line(points: Sequence[Point], style: Style) -> Path:
    return lines([points], style)


def lines(runs: Iterable[Sequence[Point]], style: Style) -> Path:
    steps = [("L" if i else "M", (point,)) for run in runs for i, point in enumerate(run)]
    return Path(steps, style)


def polygon(points: Sequence[Point], style: Style) -> Path:
    return Path([*line(points, style).steps, ("Z", ())], style)


def cross(x: float, y: float, arm: float, style: Style) -> Path:
    return lines([[(x - arm, y), (x + arm, y)], [(x, y - arm), (x, y + arm)]], style)


def rectangle(box: Box, style: Style, radius: float = 0) -> Path:
    return rounded(box.corners, radius, style) if radius else polygon(box.corners, style)


def crossed_out(box: Box, style: Style) -> Path:
    top_left, top_right, bottom_right, bottom_left = box.corners
    return lines([[top_left, bottom_right], [bottom_left, top_right]], style)


def rounded(corners: Sequence[Point], radius: float, style: Style) -> Path:
    """A polygon whose corners are rounded off."""
    steps: list[Step] = []
    for index, corner in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        start = toward(corner, before, min(radius, math.dist(corner, before) / 2))
        end = toward(corner, after, min(radius, math.dist(corner, after) / 2))
        steps.append(("L" if index else "M", (start,)))
        steps.append(("C", (between(start, corner, _KAPPA), between(end, corner, _KAPPA), end)))
    return Path([*steps, ("Z", ())], style)


def circle_steps(circle: Circle) -> list[Step]:
    x, y, r = circle.x, circle.y, circle.radius
    k = r * _KAPPA
    return [
        ("M", ((x + r, y),)),
        ("C", ((x + r, y + k), (x + k, y + r), (x, y + r))),
        ("C", ((x - k, y + r), (x - r, y + k), (x - r, y))),
        ("C", ((x - r, y - k), (x - k, y - r), (x, y - r))),
        ("C", ((x + k, y - r), (x + r, y - k), (x + r, y))),
        ("Z", ()),
    ]


@cache
def parse_steps(drawing: str) -> tuple[Step, ...]:
    """Art written as in SVG, with absolute M, L, C and Z."""
    steps: list[Step] = []
    for letter, text in re.findall("([MLCZ])([^MLCZ]*)", drawing):
        numbers = [float(number) for number in text.replace(",", " ").split()]
        steps.append((letter, tuple(zip(numbers[::2], numbers[1::2], strict=True))))
    return tuple(steps)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def toward(start: Point, end: Point, distance: float) -> Point:
    return between(start, end, distance / (math.dist(start, end) or 1))


def turned(point: Point, degrees: float) -> Point:
    """Clockwise about (0, 0)."""
    if not degrees:
        return point
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def flatten(
    shapes: Iterable[Shape],
    x: float = 0,
    y: float = 0,
    scale: float = 1,
    layer: str = "",
    turn: float = 0,
) -> Iterator[tuple[Circle | Path | TextRun, str]]:
    """Every shape in the page's own millimetres, with its layer. Clips are not applied."""
    cos, sin = turned((scale, 0), turn)

    def at(across: float, down: float) -> Point:
        return x + across * cos - down * sin, y + across * sin + down * cos

    for shape in shapes:
        if isinstance(shape, Group):
            (left, top), inner = at(shape.x, shape.y), shape.layer or layer
            yield from flatten(
                shape.shapes, left, top, scale * shape.scale, inner, turn + shape.turn
            )
        elif isinstance(shape, TextRun):
            (left, base), size = at(shape.x, shape.y), shape.size * scale
            yield replace(shape, x=left, y=base, size=size, turn=shape.turn + turn), layer
        else:
            dash = tuple(length * scale for length in shape.style.dash)
            style = shape.style._replace(width=shape.style.width * scale, dash=dash)
            if isinstance(shape, Circle):
                yield Circle(*at(shape.x, shape.y), shape.radius * scale, style), layer
            else:
                steps = [(kind, tuple(at(*p) for p in points)) for kind, points in shape.steps]
                yield Path(steps, style), layer


def around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def bounds(shape: Circle | Path | TextRun) -> Box:
    if isinstance(shape, TextRun):
        em = shape.size * POINT
        box = Box(shape.left - shape.x, -0.8 * em, shape.width, em)
        box = around(turned(corner, shape.turn) for corner in box.corners)
        return box._replace(x=box.x + shape.x, y=box.y + shape.y)
    if isinstance(shape, Circle):
        box = Box(shape.x, shape.y, 0, 0).inset(-shape.radius)
    else:
        box = around([point for _, points in shape.steps for point in points] or [(0, 0)])
    return box.inset(-shape.style.width / 2) if shape.style.stroke else box
