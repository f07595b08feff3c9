"""Bots: each is a function from a position, with the dice rolled, to the next move for its team."""

import math
from collections.abc import Callable
from functools import partial
from itertools import product

from rollwrite.wahoo.rules.model import ALL_FACES, FACES
from rollwrite.wahoo.rules.state import PASS, GameState, MarbleMove, Move
from rollwrite.wahoo.rules.track import BASE, CENTRE, Route

Bot = Callable[[GameState], Move]
Gain = Callable[[GameState, Route], float]
_EXTRA_ROLL = 4.0  # what one more roll is worth, in steps
# By the number of dice and then by a distance: the chance, in sixths, that a roll covers it.
_REACH: dict[int, dict[int, float]] = {
    1: dict.fromkeys(ALL_FACES, 1),
    2: {
        distance: sum(distance in (a, b, a + b) for a, b in product(ALL_FACES, ALL_FACES)) / FACES
        for distance in range(1, 2 * FACES + 1)
    },
}


def greedy(game: GameState) -> Move:
    """Choose the move that gains most steps, counting those that a captured marble loses."""
    return _best(game, _steps_gained)


def strong(game: GameState) -> Move:
    """Choose like `greedy`, but also value entering, the arrows, the home and safety."""
    return _best(game, _worth_gained)


BOTS: dict[str, Bot] = {"greedy": greedy, "strong": strong}


def _best(game: GameState, gain: Gain) -> Move:
    """Choose the move with the highest gain. Pass by choice only to spare a partner."""
    routes = game.legal_routes()
    if not routes:
        return PASS
    if game.rules.dice == 2:
        gain = partial(_gain_of_roll, gain)
    best = max(routes, key=partial(gain, game)) if len(routes) > 1 else routes[0]
    victim = game.occupant(game.mover, best.end)
    if victim and game.is_partner(victim) and game.may_pass() and gain(game, best) < 0:
        return PASS
    return MarbleMove(best.start, best.end)


def _gain_of_roll(gain: Gain, game: GameState, route: Route) -> float:
    """Add to a move's gain that of the best move left for the other die. A win beats all."""
    after = game.after(route)
    if after.winners:
        return math.inf
    onward = [_gain_of_roll(gain, after, second) for second in after.legal_routes()]
    return gain(game, route) + max([*onward, 0] if after.may_pass() else onward)


def _steps_gained(game: GameState, route: Route) -> float:
    steps = game.track.steps
    gained = steps(route.end) - steps(route.start)
    if victim := game.occupant(game.mover, route.end):
        gained += -steps(victim[1]) if game.is_partner(victim) else steps(victim[1])
    return gained


def _worth_gained(game: GameState, route: Route) -> float:
    gained = _worth_after_risk(game, route.end) - _worth_after_risk(game, route.start)
    if victim := game.occupant(game.mover, route.end):
        worth = _worth(game, victim[1])
        gained += -worth if game.is_partner(victim) else worth / (len(game.sides) - 1)
        if game.rules.capture_rolls_again and not game.earns_roll(game.rolled):
            gained += _EXTRA_ROLL
    return gained


def _worth(game: GameState, place: int) -> float:
    """Estimate what a marble on this place is worth, in steps."""
    track = game.track
    if place == BASE:
        return 0
    worth = 12.0 + track.steps(place)
    if place >= track.home:
        return worth + 4 + 3 * (place - track.home)
    if game.rules.shortcut and place in track.arrows:
        return worth + 0.7 * (track.arrows[-1] - place)
    return worth - (16 / len(game.rules.centre_exit) if place == CENTRE else 0)


def _worth_after_risk(game: GameState, place: int) -> float:
    """Return a marble's worth, less the risk that an opponent captures it where it stands."""
    track, reach, threats = game.track, _REACH[game.rules.dice], 0.0
    if BASE < place < track.home and not game.is_safe(place):
        here, side = track.number(game.mover, place), game.side_of[game.mover]
        for other, theirs in game.marbles.items():
            if other not in side:
                behind = (track.number(other, p) for p in theirs if BASE < p < track.home)
                threats += sum(reach.get((here - hole) % track.track, 0) for hole in behind)
                threats += 2 * game.rules.dice * (here == track.number(other, 1) and BASE in theirs)
    return _worth(game, place) * (1 - min(threats, 4) / 7)
