"""The edge of the wood, in pitches from the centre."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rollwrite.games.wahoo.board.shape import XY, Board
from rollwrite.games.wahoo.rules.track import BASE

_FAR = 1000.0


class Cut(NamedTuple):
    """A straight side: the direction in which it faces, and how far out it stands."""

    x: float
    y: float
    reach: float

    def room(self, point: XY) -> float:
        return self.reach - point[0] * self.x - point[1] * self.y


class Outline(NamedTuple):
    """Straight cuts, or with none a circle."""

    cuts: Sequence[Cut]
    radius: float = 0

    def room(self, point: XY) -> float:
        """How far inside a point is."""
        if not self.cuts:
            return self.radius - math.hypot(*point)
        return min(cut.room(point) for cut in self.cuts)

    def inset(self, distance: float) -> "Outline":
        cuts = [cut._replace(reach=cut.reach - distance) for cut in self.cuts]
        return Outline(cuts, self.radius - distance)

    def corners(self) -> list[XY]:
        """Clockwise. A circle gives those of the square round it."""
        far = _FAR if self.cuts else self.radius
        corners = [(-far, -far), (far, -far), (far, far), (-far, far)]
        for cut in self.cuts:
            kept = []
            for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
                first, second = cut.room(a), cut.room(b)
                kept += [a] if first >= 0 else []
                if (first >= 0) != (second >= 0):
                    share = first / (first - second)
                    kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
            corners = kept
        return [at for index, at in enumerate(corners) if math.dist(at, corners[index - 1]) > 1e-6]

    def width(self) -> float:
        across = [x for x, _ in self.corners()]
        return max(across) - min(across)


def outline_of(board: Board, kind: str, edge: float, round_bases: float = 0) -> Outline:
    """It leaves `edge` beyond the outermost holes, and `round_bases` more for the bases' art."""
    # A large base's painted disc reaches farther than its holes do.
    beyond = board.base_radius - (0.8 if kind == "auto" else 0.45) + round_bases
    discs = [(hole, edge) for hole in board.all_holes()]
    discs += [(board.xy(seat, BASE), beyond + edge) for seat in range(board.seats)]
    if kind == "round":
        return Outline((), max(math.hypot(*at) + radius for at, radius in discs))
    usual = 4 if board.seats == 4 else 2 * board.seats
    sides = {"square": 4, "octagon": 8, "polygon": board.seats}.get(kind, usual)
    normals = [board.turned(side * board.seats / sides, 0, 1) for side in range(sides)]
    reach = [max(x * nx + y * ny + radius for (x, y), radius in discs) for nx, ny in normals]
    # Cuts of one kind stand equally far out, so that the board looks the same from each seat.
    kinds = sides // board.seats if kind == "auto" else 1
    return Outline([Cut(*at, max(reach[i % kinds :: kinds])) for i, at in enumerate(normals)])
