"""Where the holes are, as `--map` and the browser get it."""

from rollwrite.engine.pages import PageMap
from rollwrite.games.wahoo.board.geometry import BoardGeometry
from rollwrite.page.shapes import Box


def board_map(geometry: BoardGeometry) -> PageMap:
    """Holes go by their names in a log. `hole` is the box round hole 1, to give their size."""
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
