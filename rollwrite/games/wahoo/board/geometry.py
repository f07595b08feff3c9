"""Where everything is on a board of one size. The drawings and the map all read it from here."""

from typing import NamedTuple

from rollwrite.games.wahoo.board.outline import outline_of
from rollwrite.games.wahoo.board.shape import XY, board_of
from rollwrite.games.wahoo.board.sizes import Sizes
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.games.wahoo.rules.track import BASE, CENTRE
from rollwrite.page.shapes import Group, Point, Shape, around

SMALLEST_NUMBER = 5.0  # in points
SMALLEST_PITCH = 5.6  # at which numbers of that size fit between the holes
RING = 0.445  # the radius of a start's or an arrow's ring, in pitches


class Hole(NamedTuple):
    name: str  # as in a log
    seat: int | None  # whose base, start or home it is
    at: Point


class BoardGeometry:
    """Millimetres run from the top left corner of the box round the outline."""

    def __init__(self, spec: WahooSpec, sizes: Sizes, round_bases: float = 0) -> None:
        self.spec = spec
        self.sizes = sizes
        self.pitch = sizes.pitch
        self.board = board = board_of(spec)
        self.edge = sizes.edge / sizes.pitch
        self.outline = outline_of(board, spec.board.outline, self.edge, round_bases)
        self._bounds = around(self.outline.corners())
        self.width = self._bounds.width * self.pitch
        self.height = self._bounds.height * self.pitch
        self.holes = self._holes()
        self.number_size = max(SMALLEST_NUMBER, self.pitch * 0.58)
        # From a hole's middle to its number: clear of a ring, a marble and a template's cross.
        crossed = sizes.hole / 2 + 1.4 * (self.pitch > 15)
        air = min(self.pitch * 0.04, (self.pitch - SMALLEST_PITCH) * 0.1)
        self.number_gap = max(self.pitch * RING + air, sizes.marble / 2, crossed)

    def at(self, point: XY) -> Point:
        return (point[0] - self._bounds.x) * self.pitch, (point[1] - self._bounds.y) * self.pitch

    def place_at(self, seat: int, place: int) -> Point:
        return self.at(self.board.xy(seat, place))

    def placed(self, shapes: list[Shape], layer: str = "") -> Group:
        """Art that was drawn in pitches from the centre."""
        return Group(shapes, *self.at((0, 0)), self.pitch, layer=layer)

    def _holes(self) -> list[Hole]:
        board, holes = self.board, []
        for number in range(1, board.track + 1):
            seat, step = divmod(number - 1, board.holes_per_seat)
            holes.append(Hole(str(number), None if step else seat, self.at(board.track_xy(number))))
        for seat in range(board.seats):
            for place in range(board.home, board.last + 1):
                holes.append(Hole(board.hole(seat, place), seat, self.place_at(seat, place)))
            name = board.hole(seat, BASE)
            holes += [Hole(name, seat, self.at(hole)) for hole in board.base_holes(seat)]
        if board.has_centre:
            holes.append(Hole(board.hole(0, CENTRE), None, self.at((0, 0))))
        return holes
