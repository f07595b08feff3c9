"""A board of one size in millimetres, as both the drawings and the map of its holes use it."""

from rollwrite.page.page_map import PageMap
from rollwrite.page.shapes import Box, Group, Point, Shape, bounding_box
from rollwrite.wahoo.board.shape import Board, outline_of
from rollwrite.wahoo.board.sizes import Sizes
from rollwrite.wahoo.rules.model import WahooSpec

SMALLEST_NUMBER = 5.0  # in points
SMALLEST_PITCH = 5.6  # the least at which numbers of that size fit between the holes
RING = 0.445  # the radius of a start's or an arrow's ring, in pitches


class BoardGeometry:
    """A board's holes and outline, in millimetres from the top left of its bounding box."""

    def __init__(self, spec: WahooSpec, sizes: Sizes, base_margin: float = 0) -> None:
        self.spec = spec
        self.sizes = sizes
        self.pitch = sizes.pitch
        self.board = board = Board(spec)
        self.edge = sizes.edge / sizes.pitch
        self.outline = outline_of(board, spec.board.outline, self.edge, base_margin)
        self._bounds = bounding_box(self.outline.corners())
        self.width = self._bounds.width * self.pitch
        self.height = self._bounds.height * self.pitch
        self.holes = [hole._replace(at=self.at(hole.at)) for hole in board.all_holes()]
        self.number_size = max(SMALLEST_NUMBER, self.pitch * 0.58)
        # From a hole's middle to its number: clear of a ring, a marble and a template's cross.
        crossed = sizes.hole / 2 + 1.4 * (self.pitch > 15)
        air = min(self.pitch * 0.04, (self.pitch - SMALLEST_PITCH) * 0.1)
        self.number_gap = max(self.pitch * RING + air, sizes.marble / 2, crossed)

    def at(self, point: Point) -> Point:
        """Convert a point from pitches to millimetres."""
        return (point[0] - self._bounds.x) * self.pitch, (point[1] - self._bounds.y) * self.pitch

    def place_at(self, seat: int, place: int) -> Point:
        """Return the position of a place on a seat's path."""
        return self.at(self.board.xy(seat, place))

    def placed(self, shapes: list[Shape], layer: str = "") -> Group:
        """Scale and move shapes that were drawn in pitches from the board's centre."""
        return Group(shapes, *self.at((0, 0)), self.pitch, layer=layer)


def board_map(geometry: BoardGeometry) -> PageMap:
    """Return the holes' positions by their names in a log, for `--map` and the browser.

    `hole` is the box round hole 1, which gives the size of all of them.
    """
    board, size = geometry.board, geometry.sizes.hole
    shared = [*geometry.holes[: board.track], *geometry.holes[-1:] * board.has_centre]
    seats = [
        {
            "name": name,
            "start": board.hole(seat, 1),
            "base": [geometry.at(hole) for hole in board.base_holes(seat)],
            "home": {
                board.hole(seat, place): geometry.place_at(seat, place)
                for place in range(board.home, board.last + 1)
            },
        }
        for seat, name in enumerate(geometry.spec.board.seats)
    ]
    return {
        "board": Box(0, 0, geometry.width, geometry.height),
        "hole": Box(*geometry.holes[0].at, 0, 0).centred(size, size),
        "holes": {hole.name: hole.at for hole in shared},
        "seats": seats,
    }
