"""The board: which holes there are, and where each lies. The rules and the page both ask here.

A marble's *place* counts the steps along its own path: 0 is the base, 1 the start, and the home
follows the last track hole. Positions are in pitches from the centre, with y growing downward.
"""

import math
from functools import lru_cache

from rollwrite.wahoo.model import WahooSpec

BASE = 0
CENTRE = -1
XY = tuple[float, float]


class Board:
    def __init__(self, seats: int, arm_length: int, marbles: int, has_centre: bool) -> None:
        self.seats = seats
        self.arm_length = arm_length
        self.marbles = marbles
        self.has_centre = has_centre
        self.share = 2 * arm_length + 2  # the track holes that each seat adds
        self.track = seats * self.share
        self.home = self.track  # the place of H1
        self.last = self.home + marbles - 1
        # Every seat meets its arrows at the same places, and the first seat's are hole numbers.
        self.arrows = tuple(range(arm_length, self.track, self.share))
        self.places = [
            {self.hole(seat, place): place for place in self._all_places()} for seat in range(seats)
        ]
        self.holes = {hole for places in self.places for hole in places}
        # An arm's two arrows stand four pitches apart, on a regular polygon.
        self._mouth = 2 / math.tan(math.pi / seats)

    def _all_places(self) -> range:
        return range(CENTRE if self.has_centre else BASE, self.last + 1)

    def number(self, seat: int, place: int) -> int:
        """The number printed at a place on the track."""
        return (seat * self.share + place - 1) % self.track + 1

    def hole(self, seat: int, place: int) -> str:
        """A place by the name that a log gives it."""
        if place >= self.home:
            return f"H{place - self.home + 1}"
        if place > BASE:
            return str(self.number(seat, place))
        return "base" if place == BASE else "centre"

    def steps(self, place: int) -> int:
        """How far along a marble is. The centre counts as the hole before the last arrow."""
        return self.arrows[-1] - 1 if place == CENTRE else place

    def on_arm(self, seat: int, across: float, out: float) -> XY:
        """A point `out` from an arm's arrows, and `across` from its home toward its start."""
        return self.turned(seat, -across, self._mouth + out)

    def turned(self, seat: float, x: float, y: float) -> XY:
        """A point of the first seat, which sits at the bottom, as another seat has it."""
        angle = 2 * math.pi * seat / self.seats
        return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)

    def arm_place(self, number: int) -> tuple[int, int, int]:
        """The arm, and the `across` and `out`, of a track hole."""
        seat, step = divmod(number - 1, self.share)
        end = self.arm_length - 1
        if step <= end:
            return seat, 2, end - step
        if step <= 2 * end:
            return (seat + 1) % self.seats, -2, step - end
        return (seat + 1) % self.seats, step - 2 * end - 2, end

    def track_xy(self, number: int) -> XY:
        return self.on_arm(*self.arm_place(number))

    def xy(self, seat: int, place: int) -> XY:
        """Where a place lies; for the base, its middle."""
        if place >= self.home:
            return self.on_arm(seat, 0, self.arm_length - 2 - (place - self.home))
        if place > BASE:
            return self.track_xy(self.number(seat, place))
        return (0.0, 0.0) if place == CENTRE else self._base_xy(seat)

    @property
    def base_radius(self) -> float:
        return max(math.hypot(x, y) for x, y in self._base_pattern()) + 0.62

    def base_holes(self, seat: int) -> list[XY]:
        x, y = self._base_xy(seat)
        return [(x + across, y + down) for across, down in self._base_pattern()]

    def _base_pattern(self) -> list[XY]:
        """Two rows, with room between them for the seat's name."""
        rows = ((-0.8, (self.marbles + 1) // 2), (0.8, self.marbles // 2))
        spacing = 1.2 if self.marbles <= 4 else 1.0
        return [((i - (count - 1) / 2) * spacing, y) for y, count in rows for i in range(count)]

    def _base_xy(self, seat: int) -> XY:
        """In the corner beside the start, far enough out to clear both arms."""
        wedge = math.sin(math.pi / self.seats)
        roomy = (self.arm_length - 1) * (0.66 if self.seats == 3 else 0.85)
        out = max(roomy, (self.base_radius + (0.56 if self.seats <= 4 else 0.72)) / wedge)
        return self.turned(seat + 0.5, 0, 2 / wedge + out)

    def all_holes(self) -> list[XY]:
        holes = [self.track_xy(number) for number in range(1, self.track + 1)]
        for seat in range(self.seats):
            holes += [self.xy(seat, place) for place in range(self.home, self.last + 1)]
            holes += self.base_holes(seat)
        return [*holes, (0.0, 0.0)] if self.has_centre else holes

    @property
    def nearest(self) -> float:
        """The least distance between two holes: less than a pitch beside a sharp corner."""
        return min(1.0, round(2 * math.sin(math.pi / self.seats), 9))

    def outline(self, edge: float) -> list[XY]:
        """Straight cuts that leave `edge` beyond the outermost holes: a square for four seats."""
        turns = range(0, 2 * self.seats, 2 if self.seats == 4 else 1)
        normals = [self.turned(turn / 2, 0, 1) for turn in turns]
        holes = self.all_holes()
        reach = [max(x * nx + y * ny for x, y in holes) + edge for nx, ny in normals]
        # A large base's painted disc reaches farther than its holes do.
        bases, beyond = [*map(self._base_xy, range(self.seats))], self.base_radius - 0.8 + edge
        for index, (nx, ny) in enumerate(normals):
            reach[index] = max(reach[index], *(x * nx + y * ny + beyond for x, y in bases))
        # Cuts of one kind stand equally far out, so that the board looks the same from each seat.
        period = len(normals) // self.seats
        reach = [max(reach[index % period :: period]) for index in range(len(reach))]
        corners = []
        for index, (bx, by) in enumerate(normals):
            (ax, ay), first, second = normals[index - 1], reach[index - 1], reach[index]
            turn = ax * by - ay * bx
            corners.append(((first * by - second * ay) / turn, (second * ax - first * bx) / turn))
        return corners


_board = lru_cache(maxsize=32)(Board)


def board_of(spec: WahooSpec) -> Board:
    shape = spec.board
    return _board(
        len(shape.seats), shape.arm_length, shape.marbles, spec.rules.centre_gate != "none"
    )
