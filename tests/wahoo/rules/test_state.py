"""The state, as every game's client sees it."""

from helpers import load
from wahoo_games import rolled

from rollwrite.core.fault import Fault
from rollwrite.wahoo.rules.state import NOBODY, PASS, GameState, MarbleMove, Roll, Rule


def start(**rules):
    return GameState(load("wahoo", rules=rules), range(4))


def test_a_game_opens_with_the_first_seats_roll_for_the_start():
    game = start()
    assert (game.turn, game.mover, game.dice, game.sixes) == (0, 0, (), 0)


def test_a_roll_for_the_start_moves_no_marble_and_counts_as_no_six():
    game = start(three_sixes="lose-turn")
    for face in (2, 6, 3, 3, 6):
        game.push(Roll(face))
    assert (game.turn, game.dice, game.sixes) == (1, (6,), 0)


def test_a_marble_that_hopped_need_not_wait_because_another_does():
    game = rolled("red 5 20, green", 1)
    for move in (MarbleMove(5, 6), Roll(1), MarbleMove(20, 34), Roll(1)):
        game.push(move)
    assert game.fault(MarbleMove(34, 48)) is None
    assert game.fault(MarbleMove(6, 20)) == Fault(Rule.SHORTCUT_WAIT)


def test_the_last_marble_home_ends_the_game_even_with_a_roll_to_spare():
    game = rolled("green, red 55 H2 H3 H4", 2)
    for move in (PASS, Roll(1), MarbleMove(55, 56)):
        game.push(move)
    assert (game.winners, game.home(0), game.turn, game.dice) == ((0,), 4, NOBODY, ())
