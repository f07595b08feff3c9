"""What a page is made of. Lengths are millimetres, from the top left corner."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.core.lengths import POINT

if TYPE_CHECKING:  # importing it would load reportlab
    from rollwrite.page.fonts import Font

Point = tuple[float, float]
# "M", "L", "C" or "Z", as in SVG, with its points.
Step = tuple[str, tuple[Point, ...]]
_KAPPA = 0.5522847498  # the length of the Bézier handles for a quarter circle of radius 1
HOLES, OUTLINE, MARKS, NOTES = "HOLES", "OUTLINE", "MARKS", "NOTES"
# Each layer's colour and DXF colour number, since some machines sort by layer and some by colour.
# They are in the order of the work: the outline is cut last, as the board is loose after that.
LAYER_COLOURS = {
    MARKS: ("#000000", 7),
    HOLES: ("#0000ff", 5),
    OUTLINE: ("#ff0000", 1),
    NOTES: ("#00a000", 3),
}


class Box(NamedTuple):
    """A rectangle whose sides are parallel to the page's."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """The x of the right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y of the bottom edge."""
        return self.y + self.height

    @property
    def centre(self) -> Point:
        """The middle point."""
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[Point]:
        """The four corners, clockwise from the top left."""
        return [
            (self.x, self.y),
            (self.right, self.y),
            (self.right, self.bottom),
            (self.x, self.bottom),
        ]

    def inset(self, across: float, down: float | None = None) -> "Box":
        """Shrink the box on every side. A negative distance grows it."""
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> "Box":
        """Return a box of the given size with the same centre."""
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def split_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """Return a strip off the top, and the rest."""
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def split_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """Return a strip off the bottom, and the rest."""
        return self.split_top(self.height - height - gap, gap)[::-1]

    def split_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        """Return a strip off the left, and the rest."""
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def split_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        """Return a strip off the right, and the rest."""
        return self.split_left(self.width - width - gap, gap)[::-1]

    def cells(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Divide the box into equal cells, listed row by row."""
        width = (self.width + gap) / columns
        height = (self.height + gap) / rows
        return [
            Box(self.x + column * width, self.y + row * height, width - gap, height - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def holds(self, other: "Box") -> bool:
        """Say whether this box contains the whole of the other."""
        inside = self.x <= other.x and self.y <= other.y
        return inside and other.right <= self.right and other.bottom <= self.bottom

    def meets(self, other: "Box") -> bool:
        """Say whether the two boxes overlap."""
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom


class Style(NamedTuple):
    """A shape's fill and stroke. A colour is `#rrggbb`, or None for no paint."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 0.2
    dash: tuple[float, ...] = ()


class Circle(Struct, frozen=True):
    """A true circle, which stays one in SVG and DXF."""

    x: float
    y: float
    radius: float
    style: Style


class Bars(Struct, frozen=True):
    """The path of many rectangles of height 1, as in a QR code. PDF stores it compactly."""

    rows: Sequence[Sequence[tuple[int, int]]]  # each row's rectangles, as (start, end)

    def __iter__(self) -> Iterator[Step]:
        for y, row in enumerate(self.rows):
            for start, end in row:
                yield from polygon(Box(start, y, end - start, 1).corners, Style()).steps


class Path(Struct, frozen=True):
    """Straight lines and cubic Bézier curves."""

    steps: Sequence[Step] | Bars
    style: Style


class TextRun(Struct, frozen=True):
    """One line of text. `x, y` is on the baseline, at the fraction `anchor` of its width."""

    x: float
    y: float
    text: str
    font: "Font"
    size: float  # in points
    colour: str
    anchor: float = 0
    turn: float = 0  # degrees clockwise, about `x, y`

    @property
    def width(self) -> float:
        """The width in millimetres."""
        return self.font.width(self.text, self.size)

    @property
    def left(self) -> float:
        """The x at which the text starts, before any rotation."""
        return self.x - self.anchor * self.width


class Bitmap(NamedTuple):
    """A picture's compressed pixels."""

    name: str  # a digest, by which a file stores it only once
    width: int
    height: int
    is_jpeg: bool
    data: bytes  # a JPEG, or else the image data of an RGBA PNG with unfiltered rows


class Picture(Struct, frozen=True):
    """A bitmap that fills a box."""

    bitmap: Bitmap
    box: Box
    turn: float = 0  # degrees clockwise, about the box's centre


class Group(Struct, frozen=True):
    """Shapes scaled, rotated and moved together. A file stores `shared` shapes only once."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    scale: float = 1
    shared: bool = False
    clip: Box | None = None  # in the shapes' own millimetres
    layer: str = ""
    turn: float = 0  # degrees clockwise, about the shapes' own (0, 0)


Leaf: TypeAlias = Circle | Path | TextRun | Picture
Shape: TypeAlias = Leaf | Group


class Page(Struct, frozen=True):
    """The size and shapes of one page."""

    width: float
    height: float
    shapes: Sequence[Shape]
    bookmark: str = ""
    outline_text: bool = False  # write text as curves, for cutting machines
    origin: Point = (0, 0)  # where a machine's coordinates start
    back: "Page | None" = None  # what is behind it when both sides are printed


def line(points: Sequence[Point], style: Style) -> Path:
    """Make an open polyline through the points."""
    return lines([points], style)


def lines(runs: Iterable[Sequence[Point]], style: Style) -> Path:
    """Make one path of several polylines."""
    steps = [("L" if i else "M", (point,)) for run in runs for i, point in enumerate(run)]
    return Path(steps, style)


def polygon(points: Sequence[Point], style: Style) -> Path:
    """Make a closed polygon."""
    return Path([*line(points, style).steps, ("Z", ())], style)


def cross(x: float, y: float, arm: float, style: Style) -> Path:
    """Make a plus sign that reaches `arm` from its centre."""
    return lines([[(x - arm, y), (x + arm, y)], [(x, y - arm), (x, y + arm)]], style)


def rectangle(box: Box, style: Style, radius: float = 0) -> Path:
    """Make a rectangle, with rounded corners if a radius is given."""
    return rounded(box.corners, radius, style) if radius else polygon(box.corners, style)


def crossed_out(box: Box, style: Style) -> Path:
    """Make an X from the box's diagonals."""
    top_left, top_right, bottom_right, bottom_left = box.corners
    return lines([[top_left, bottom_right], [bottom_left, top_right]], style)


def rounded(corners: Sequence[Point], radius: float, style: Style) -> Path:
    """Make a polygon with rounded corners."""
    steps: list[Step] = []
    for index, corner in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        start = toward(corner, before, min(radius, math.dist(corner, before) / 2))
        end = toward(corner, after, min(radius, math.dist(corner, after) / 2))
        steps.append(("L" if index else "M", (start,)))
        steps.append(("C", (between(start, corner, _KAPPA), between(end, corner, _KAPPA), end)))
    return Path([*steps, ("Z", ())], style)


def circle_steps(circle: Circle) -> list[Step]:
    """Approximate a circle by four Bézier curves."""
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
    """Parse SVG path data that uses only absolute M, L, C and Z."""
    steps: list[Step] = []
    for letter, text in re.findall("([MLCZ])([^MLCZ]*)", drawing):
        numbers = [float(number) for number in text.replace(",", " ").split()]
        steps.append((letter, tuple(zip(numbers[::2], numbers[1::2], strict=True))))
    return tuple(steps)


def between(start: Point, end: Point, share: float) -> Point:
    """Interpolate linearly: `share` 0 gives the start, and 1 the end."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def toward(start: Point, end: Point, distance: float) -> Point:
    """Return the point at a distance from `start`, in the direction of `end`."""
    return between(start, end, distance / (math.dist(start, end) or 1))


def turned(point: Point, degrees: float) -> Point:
    """Rotate a point clockwise about (0, 0)."""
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
) -> Iterator[tuple[Leaf, str]]:
    """Yield each shape with its groups' transforms applied, and its layer. Clips are ignored."""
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
        elif isinstance(shape, Picture):
            width, height = shape.box.width * scale, shape.box.height * scale
            box = Box(*at(*shape.box.centre), 0, 0).centred(width, height)
            yield Picture(shape.bitmap, box, shape.turn + turn), layer
        else:
            dash = tuple(length * scale for length in shape.style.dash)
            style = shape.style._replace(width=shape.style.width * scale, dash=dash)
            if isinstance(shape, Circle):
                yield Circle(*at(shape.x, shape.y), shape.radius * scale, style), layer
            else:
                steps = [(kind, tuple(at(*p) for p in points)) for kind, points in shape.steps]
                yield Path(steps, style), layer


def bounding_box(points: Iterable[Point]) -> Box:
    """Return the smallest box that contains the points."""
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def bounds(shape: Leaf) -> Box:
    """Return a shape's bounding box, including its stroke."""
    if isinstance(shape, TextRun):
        em = shape.size * POINT
        box = Box(shape.left - shape.x, -0.8 * em, shape.width, em)
        box = bounding_box(turned(corner, shape.turn) for corner in box.corners)
        return box._replace(x=box.x + shape.x, y=box.y + shape.y)
    if isinstance(shape, Picture):
        about_centre = Box(0, 0, 0, 0).centred(*shape.box[2:])
        box = bounding_box(turned(corner, shape.turn) for corner in about_centre.corners)
        return shape.box.centred(*box[2:])
    if isinstance(shape, Circle):
        box = Box(shape.x, shape.y, 0, 0).inset(-shape.radius)
    else:
        box = bounding_box([point for _, points in shape.steps for point in points] or [(0, 0)])
    return box.inset(-shape.style.width / 2) if shape.style.stroke else box


def for_machines(page: Page) -> Page:
    """Regroup a page for a router or laser: one layer and one colour for each operation."""
    flat = list(flatten(page.shapes, layer=NOTES))
    groups = [
        Group(_recoloured((shape for shape, own in flat if own == layer), colour), layer=layer)
        for layer, (colour, _) in LAYER_COLOURS.items()
    ]
    return replace(page, shapes=groups, outline_text=True)


def _recoloured(shapes: Iterable[Leaf], colour: str) -> list[Shape]:
    painted: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, TextRun):
            painted.append(replace(shape, colour=colour))
        elif not isinstance(shape, Picture):
            fill, stroke = shape.style.fill and colour, shape.style.stroke and colour
            painted.append(replace(shape, style=shape.style._replace(fill=fill, stroke=stroke)))
    return painted
