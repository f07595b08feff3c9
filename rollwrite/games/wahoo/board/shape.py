"""Where the holes lie, in pitches from the centre, with y growing downward."""

import math
from functools import lru_cache

from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.games.wahoo.rules.track import BASE, CENTRE, Track, track_of

XY = tuple[float, float]


class Board(Track):
    """A track laid out on a table."""

    def __init__(
        self,
        seats: int,
        arm_length: int,
        marbles: int,
        has_centre: bool,
        clockwise: bool = True,
        has_corners: bool = True,
    ) -> None:
        """`has_corners` says that the wood reaches into the corners between the arms."""
        super().__init__(seats, arm_length, marbles, has_centre)
        self._hand = 1 if clockwise else -1
        self._has_corners = has_corners
        # An arm's two arrows stand four pitches apart, on a regular polygon.
        self.mouth = 2 / math.tan(math.pi / seats)

    def on_arm(self, seat: int, across: float, out: float) -> XY:
        """A point `out` from an arm's arrows, and `across` from its home toward its start."""
        return self.turned(seat, -across, self.mouth + out)

    def turned(self, seat: float, x: float, y: float) -> XY:
        """A point of the first seat, which sits at the bottom, as another seat has it."""
        angle = 2 * math.pi * seat / self.seats
        cos, sin = math.cos(angle), math.sin(angle)
        return self._hand * (x * cos - y * sin), x * sin + y * cos

    def facing(self, seat: int) -> float:
        """The degrees by which writing turns clockwise to face this seat."""
        return self._hand * 360 * seat / self.seats % 360

    def arm_place(self, number: int) -> tuple[int, int, int]:
        """The arm, and the `across` and `out`, of a track hole."""
        seat, step = divmod(number - 1, self.holes_per_seat)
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
        offsets = (self.turned(seat, *offset) for offset in self._base_pattern())
        return [(x + across, y + down) for across, down in offsets]

    def _base_pattern(self) -> list[XY]:
        """Two rows, with room between them for the seat's name."""
        rows = ((-0.8, (self.marbles + 1) // 2), (0.8, self.marbles // 2))
        spacing = 1.2 if self.marbles <= 4 else 1.0
        return [((i - (count - 1) / 2) * spacing, y) for y, count in rows for i in range(count)]

    @property
    def base_clearance(self) -> float:
        """From the middle of a base to the middle of the track."""
        return math.hypot(*self._base_xy(0)) * math.sin(math.pi / self.seats) - 2

    def _base_xy(self, seat: int) -> XY:
        """In the corner beside the start, far enough out to clear both arms."""
        wedge = math.sin(math.pi / self.seats)
        roomy = (self.arm_length - 1) * (0.66 if self.seats == 3 else 0.85)
        if not self._has_corners:
            roomy = min(roomy, (self.base_radius + 0.8) / wedge)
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


_board = lru_cache(maxsize=32)(Board)


def board_of(spec: WahooSpec) -> Board:
    track, table = track_of(spec), spec.board
    has_corners = table.outline not in ("round", "octagon")
    sizes = track.seats, track.arm_length, track.marbles
    return _board(*sizes, track.has_centre, table.direction == "clockwise", has_corners)
