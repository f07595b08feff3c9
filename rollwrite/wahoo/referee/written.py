"""From a move as a log writes it, by the holes' names, to the rules' own terms."""

from rollwrite.core.fault import Fault
from rollwrite.wahoo.rules.model import FACES
from rollwrite.wahoo.rules.moves import PASS, MarbleMove, Rule
from rollwrite.wahoo.rules.routes import Route
from rollwrite.wahoo.rules.state import GameState
from rollwrite.wahoo.rules.track import BASE

Written = tuple[str, ...] | None  # two holes, or none for a pass, or None where left out
_OFF_THE_PATH = -2


def hole_names(game: GameState, move: Written) -> Written:
    """With `start` as the mover's start hole."""
    if not move or "start" not in move:
        return move
    return tuple(game.track.hole(game.mover, 1) if hole == "start" else hole for hole in move)


def route_named(game: GameState, face: int, move: str) -> Route | None:
    """The mover's route on an empty board, for a move written as `17-21`."""
    start, _, end = move.partition("-")
    places = game.track.places[game.mover]
    if start not in places or end not in places:
        return None
    return game.routes[places[start], face].get(places[end])


def judge(game: GameState, move: Written) -> Route | Fault | None:
    """The route that the die allows, None for a pass, or the fault."""
    if move is None or (not move and game.is_third_six()):
        routes = game.legal_routes()
        return Fault(Rule.AMBIGUOUS_MOVE) if len(routes) > 1 else next(iter(routes), None)
    if not move:
        return game.fault(PASS)
    if not game.track.holes.issuperset(move) and not game.is_third_six():
        return Fault(Rule.NO_SUCH_HOLE)
    places = game.track.places[game.mover]
    made = MarbleMove(places.get(move[0], _OFF_THE_PATH), places.get(move[1], _OFF_THE_PATH))
    return game.fault(made) or game.route_of(made)


def as_written(game: GameState, move: Written) -> Route | None:
    """An illegal move, if the board can hold it. A third six does the same whatever is written."""
    if game.is_third_six():
        return next(iter(game.legal_routes()), None)
    start, end = (game.track.places[game.mover].get(hole) for hole in move or ("", ""))
    mine = game.marbles[game.mover]
    if start is None or end is None or start not in mine or (end != BASE and end in mine):
        return None
    return game.routes.by_hand(start, end, start in game.track.arrows and end - start > FACES)
