"""The state, as every game's client sees it."""

from helpers import load
from wahoo_games import rolled

from rollwrite.core.fault import Fault
from rollwrite.wahoo.rules.moves import PASS, MarbleMove, Roll, Rule
from rollwrite.wahoo.rules.state import NOBODY, GameState


def start(**rules):
    return GameState(load("wahoo", rules=rules), range(4))


def test_a_game_opens_with_the_first_seats_roll_for_the_start():
    game = start()
    assert (game.turn, game.mover, game.die, game.sixes) == (0, 0, 0, 0)
    assert game.legal_moves() == [Roll(face) for face in range(1, 7)]
    assert game.fault(PASS) == Fault(Rule.TURN_ORDER)
    assert game.fault(Roll(7)) == Fault(Rule.DIE_RANGE)


def test_a_roll_for_the_start_moves_no_marble_and_counts_as_no_six():
    game = start(three_sixes="lose-turn")
    for face in (2, 6, 3, 3, 6):
        game = game.after(Roll(face))
    assert (game.turn, game.die, game.sixes) == (1, 6, 0)
    assert game.fault(Roll(1)) == Fault(Rule.TURN_ORDER)


def test_a_roll_and_its_use_in_one_step_are_held_to_the_same_rules():
    game = rolled("red 9 12, green 30", 0, three_sixes="lose-turn")
    routes, before = game.routes, vars(game.copy())
    for seat, mover, face, route in [
        (2, 2, 2, routes[2, 2][4]),
        (2, 0, 2, routes[9, 2][11]),
        (0, 2, 2, routes[2, 2][4]),
        (0, 0, 2, routes[10, 2][12]),
        (0, 0, 3, routes[9, 3][12]),
        (0, 0, 2, None),
    ]:
        assert not game.play_if_legal(seat, mover, face, route)
        assert vars(game) == before
    assert game.play_if_legal(0, 0, 6, routes[12, 6][18])
    assert game.play_if_legal(0, 0, 6, routes[18, 6][24])
    assert not game.play_if_legal(0, 0, 6, routes[24, 6][30])
    assert (game.holes(0)[:2], game.turn, game.die) == (["24", "9"], 0, 0)
    game = rolled("red, green", 0)
    assert game.play_if_legal(0, 0, 2, None)
    assert game.turn == 2


def test_a_marble_that_hopped_need_not_wait_because_another_does():
    game = rolled("red 5 20, green", 1)
    for move in (MarbleMove(5, 6), Roll(1), MarbleMove(20, 34), Roll(1)):
        game = game.after(move)
    assert game.fault(MarbleMove(34, 48)) is None
    assert game.fault(MarbleMove(6, 20)) == Fault(Rule.SHORTCUT_WAIT)


def test_the_last_marble_home_ends_the_game_even_with_a_roll_to_spare():
    game = rolled("green, red 55 H2 H3 H4", 2).after(PASS).after(Roll(1)).after(MarbleMove(55, 56))
    assert (game.winners, game.home(0), game.turn, game.die) == ((0,), 4, NOBODY, 0)
