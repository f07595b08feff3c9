"""Simulated games of Wahoo, played through the referee's own rules."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rollwrite.core.chance import Chance
from rollwrite.wahoo.board import BASE
from rollwrite.wahoo.log import format_roll
from rollwrite.wahoo.model import FACES, WahooSpec
from rollwrite.wahoo.rules import Game, Route

# A game is given up here, so that its log stays within what `check` reads.
MOST_ROLLS = 90_000

Bot = Callable[[Game, int, Route], float]


class Outcome(NamedTuple):
    rolls: int
    first: int
    winner: int | None


def greedy(game: Game, seat: int, route: Route) -> float:
    """The steps that a move gains, and those that it takes from an opponent."""
    steps = game.board.steps
    victim = game.occupant(seat, route.end)
    return steps(route.end) - steps(route.start) + (steps(victim[1]) if victim else 0)


def strong(game: Game, seat: int, route: Route) -> float:
    """It also prizes entering, the arrows and the home, and minds who stands just behind."""
    victim = game.occupant(seat, route.end)
    taken = _worth(game, *victim) / (len(game.seats) - 1) if victim else 0
    return _kept(game, seat, route.end) - _kept(game, seat, route.start) + taken


def _worth(game: Game, seat: int, place: int) -> float:
    board = game.board
    if place == BASE:
        return 0
    worth = 12.0 + board.steps(place)
    if place >= board.home:
        return worth + 4 + 3 * (place - board.home)
    if game.rules.shortcut and place in board.arrows:
        return worth + 0.7 * (board.arrows[-1] - place)
    return worth - (16 / len(game.rules.centre_exit) if place < BASE else 0)


def _kept(game: Game, seat: int, place: int) -> float:
    """A marble's worth, less the risk that it is captured where it stands."""
    board, threats = game.board, 0
    if BASE < place < board.home:
        here = board.number(seat, place)
        for other in game.seats:
            if other != seat:
                behind = (
                    board.number(other, p) for p in game.marbles[other] if BASE < p < board.home
                )
                threats += sum(1 <= (here - hole) % board.track <= FACES for hole in behind)
                threats += 2 * (here == board.number(other, 1) and BASE in game.marbles[other])
    return _worth(game, seat, place) * (1 - min(threats, 4) / 7)


BOTS: dict[str, Bot] = {"greedy": greedy, "strong": strong}


def play_game(
    spec: WahooSpec, bots: Sequence[Bot], chance: Chance, with_log: bool
) -> tuple[Outcome, list[str]]:
    """Every seat plays, each by its own bot."""
    colours = spec.board.seats
    game = Game(spec, range(len(colours)))
    log = [f"players: {' '.join(colours)}"]
    leaders = list(game.seats)
    while len(leaders) > 1:
        opening = {seat: chance.roll(FACES) for seat in leaders}
        log.append(
            "first: " + ", ".join(f"{colours[seat]} {roll}" for seat, roll in opening.items())
        )
        leaders = [seat for seat in leaders if opening[seat] == max(opening.values())]
    game.begin_turn(leaders[0])
    rolls = 0
    while game.winner is None and game.turn is not None and rolls < MOST_ROLLS:
        seat, roll = game.turn, chance.roll(FACES)
        moves = game.moves(seat, roll)
        route = max(moves, key=partial(bots[seat], game, seat), default=None)
        if with_log:
            move = (
                (game.board.hole(seat, route.start), game.board.hole(seat, route.end))
                if route
                else ()
            )
            log.append(format_roll(colours[seat], roll, move))
        game.play(seat, roll, route)
        rolls += 1
    if game.winner is not None:
        log.append(f"winner: {colours[game.winner]}")
    return Outcome(rolls, leaders[0], game.winner), log if with_log else []
