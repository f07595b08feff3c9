"""A board's shape: where its holes and its outline lie.

Lengths are in pitches (the distance between neighbouring holes) from the centre, with y downward.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rollwrite.page.shapes import Box, Point, between
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.track import BASE, CENTRE, Track, track_of

_FAR = 1000.0
_NAME_HEIGHT = 0.84
_ROW, _BELOW_ROW = -0.4, 0.5  # how far below a base's middle a row of holes stands, and its name


class Hole(NamedTuple):
    """A hole in the board, and its position."""

    name: str  # as in a log
    seat: int | None  # whose base, start or home it is
    at: Point


class Board(Track):
    """A track with a position for each hole."""

    def __init__(self, spec: WahooSpec) -> None:
        track = track_of(spec)
        super().__init__(track.seats, track.arm_length, track.marbles, track.has_centre)
        self._mirror = 1 if spec.board.direction == "clockwise" else -1
        self._has_rows = spec.board.bases == "row"
        # Whether the wood reaches into the corners between the arms.
        self._has_corners = spec.board.outline not in ("round", "octagon")
        # From the centre to an arm's inner end. The ends, each four pitches wide, form a regular
        # polygon, and this is its apothem.
        self.inner_radius = 2 / math.tan(math.pi / self.seats)

    def on_arm(self, seat: int, across: float, out: float) -> Point:
        """Return the point `out` from an arm's inner end and `across` toward its start."""
        return self.turned(seat, -across, self.inner_radius + out)

    def turned(self, seat: float, x: float, y: float) -> Point:
        """Rotate a point from the first seat, at the bottom, round to another seat."""
        angle = 2 * math.pi * seat / self.seats
        cos, sin = math.cos(angle), math.sin(angle)
        return self._mirror * (x * cos - y * sin), x * sin + y * cos

    def facing(self, seat: int) -> float:
        """Return the clockwise angle, in degrees, that turns text to face this seat."""
        return self._mirror * 360 * seat / self.seats % 360

    def arm_place(self, number: int) -> tuple[int, int, int]:
        """Return a track hole's arm, and its `across` and `out` on that arm."""
        seat, step = divmod(number - 1, self.holes_per_seat)
        end = self.arm_length - 1
        if step <= end:
            return seat, 2, end - step
        if step <= 2 * end:
            return (seat + 1) % self.seats, -2, step - end
        return (seat + 1) % self.seats, step - 2 * end - 2, end

    def track_xy(self, number: int) -> Point:
        """Return the position of the track hole with this number."""
        return self.on_arm(*self.arm_place(number))

    def xy(self, seat: int, place: int) -> Point:
        """Return the position of a place on a seat's path. For the base, that is its middle."""
        if place >= self.home:
            return self.on_arm(seat, 0, self.arm_length - 2 - (place - self.home))
        if place > BASE:
            return self.track_xy(self.number(seat, place))
        return (0.0, 0.0) if place == CENTRE else self._base_xy(seat)

    @property
    def base_radius(self) -> float:
        """The radius of the disc that holds a base's holes."""
        least = 1.0 if self._has_rows else 0  # a short row would leave no room for the name
        return max(least, *(math.hypot(x, y) for x, y in self._base_pattern())) + 0.62

    @property
    def name_box(self) -> Box:
        """The room for a seat's name, about the middle of its base and facing the first seat."""
        if not self._has_rows:
            return Box(0, 0, 0, 0).centred(2 * self.base_radius - 0.62, _NAME_HEIGHT)
        chord = 2 * math.sqrt((self.base_radius - 0.3) ** 2 - (_BELOW_ROW + 0.3) ** 2)
        return Box(0, _BELOW_ROW, 0, 0).centred(chord, _NAME_HEIGHT)

    def base_holes(self, seat: int) -> list[Point]:
        """Return the positions of the holes in a seat's base."""
        x, y = self._base_xy(seat)
        offsets = (self.turned(seat, *offset) for offset in self._base_pattern())
        return [(x + across, y + down) for across, down in offsets]

    def _base_pattern(self) -> list[Point]:
        """Return a base's holes about its middle: one row above its name, or two round it."""
        if self._has_rows:
            return [(i - (self.marbles - 1) / 2, _ROW) for i in range(self.marbles)]
        rows = ((-0.8, (self.marbles + 1) // 2), (0.8, self.marbles // 2))
        spacing = 1.2 if self.marbles <= 4 else 1.0
        return [((i - (count - 1) / 2) * spacing, y) for y, count in rows for i in range(count)]

    @property
    def base_clearance(self) -> float:
        """The distance from the middle of a base to the middle of the track."""
        return math.hypot(*self._base_xy(0)) * math.sin(math.pi / self.seats) - 2

    def _base_xy(self, seat: int) -> Point:
        """Return a base's middle: beside the start, far enough out to clear both arms."""
        wedge = math.sin(math.pi / self.seats)
        roomy = (self.arm_length - 1) * (0.66 if self.seats == 3 else 0.85)
        if not self._has_corners:
            roomy = min(roomy, (self.base_radius + 0.8) / wedge)
        out = max(roomy, (self.base_radius + (0.56 if self.seats <= 4 else 0.72)) / wedge)
        return self.turned(seat + 0.5, 0, 2 / wedge + out)

    def all_holes(self) -> list[Hole]:
        """List the track's holes in order, then each seat's home and base, then the centre."""
        holes = []
        for number in range(1, self.track + 1):
            seat, step = divmod(number - 1, self.holes_per_seat)
            holes.append(Hole(str(number), None if step else seat, self.track_xy(number)))
        for seat in range(self.seats):
            for place in range(self.home, self.last + 1):
                holes.append(Hole(self.hole(seat, place), seat, self.xy(seat, place)))
            holes += [Hole(self.hole(seat, BASE), seat, at) for at in self.base_holes(seat)]
        if self.has_centre:
            holes.append(Hole(self.hole(0, CENTRE), None, (0.0, 0.0)))
        return holes

    @property
    def min_spacing(self) -> float:
        """The least distance between two holes, which is under a pitch at a sharp corner."""
        return min(1.0, round(2 * math.sin(math.pi / self.seats), 9))


class Side(NamedTuple):
    """A straight side of the board: its outward unit normal, and its distance from the centre."""

    x: float
    y: float
    distance: float

    def clearance(self, point: Point) -> float:
        """Return how far inside this side a point is."""
        return self.distance - point[0] * self.x - point[1] * self.y


class Outline(NamedTuple):
    """The edge of the wood: a convex polygon, or a circle if it has no sides."""

    sides: Sequence[Side]
    radius: float = 0

    def clearance(self, point: Point) -> float:
        """Return how far inside the outline a point is. Outside, this is negative."""
        if not self.sides:
            return self.radius - math.hypot(*point)
        return min(side.clearance(point) for side in self.sides)

    def inset(self, distance: float) -> "Outline":
        """Return the outline moved inward by a distance."""
        sides = [side._replace(distance=side.distance - distance) for side in self.sides]
        return Outline(sides, self.radius - distance)

    def corners(self) -> list[Point]:
        """Return the corners clockwise. For a circle, return those of its bounding square."""
        # Start from a large square, and clip it by each side in turn (Sutherland–Hodgman).
        far = _FAR if self.sides else self.radius
        corners = [(-far, -far), (far, -far), (far, far), (-far, far)]
        for side in self.sides:
            kept = []
            for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
                first, second = side.clearance(a), side.clearance(b)
                kept += [a] if first >= 0 else []
                if (first >= 0) != (second >= 0):
                    kept.append(between(a, b, first / (first - second)))
            corners = kept
        return [at for index, at in enumerate(corners) if math.dist(at, corners[index - 1]) > 1e-6]

    def width(self) -> float:
        """Return the width of the bounding box."""
        across = [x for x, _ in self.corners()]
        return max(across) - min(across)


def outline_of(board: Board, kind: str, edge: float, base_margin: float = 0) -> Outline:
    """Fit an outline `edge` beyond the outermost holes, and `base_margin` more at the bases."""
    # A large base's painted disc reaches farther than its holes do.
    beyond = board.base_radius - (0.8 if kind == "auto" else 0.45) + base_margin
    discs = [(hole.at, edge) for hole in board.all_holes()]
    discs += [(board.xy(seat, BASE), beyond + edge) for seat in range(board.seats)]
    if kind == "round":
        return Outline((), max(math.hypot(*at) + radius for at, radius in discs))
    usual = 4 if board.seats == 4 else 2 * board.seats
    count = {"square": 4, "octagon": 8, "polygon": board.seats}.get(kind, usual)
    normals = [board.turned(side * board.seats / count, 0, 1) for side in range(count)]
    distances = [max(x * nx + y * ny + radius for (x, y), radius in discs) for nx, ny in normals]
    # Matching sides are equally far out, so that the board looks the same from each seat.
    kinds = count // board.seats if kind == "auto" else 1
    return Outline([Side(*at, max(distances[i % kinds :: kinds])) for i, at in enumerate(normals)])
