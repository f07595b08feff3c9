import random

import pytest
from helpers import check, json_lines, load, run
from strategies import random_board
from wahoo_games import rolled

from rollwrite.core.chance import Chance
from rollwrite.games import GAMES
from rollwrite.language import ENGLISH
from rollwrite.wahoo.bots.bot import greedy, strong
from rollwrite.wahoo.bots.simulation import play_game
from rollwrite.wahoo.rules.state import PASS

TEAMS = {"game": "wahoo-partners"}


def choice(bot, position, face, **rules):
    game = rolled(position, face, **rules)
    before = game.copy()
    move = bot(game)
    assert vars(game) == vars(before)
    if move == PASS:
        return "pass"
    return "-".join(game.track.hole(game.mover, place) for place in (move.start, move.end))


@pytest.mark.parametrize("bot", [greedy, strong])
@pytest.mark.parametrize(
    ("position", "face", "rules", "move"),
    [
        ("red 9 40, green 11", 2, {}, "9-11"),
        ("red 6 50, green", 3, {}, "6-48"),
        ("red 9 40, green 42, yellow, blue", 2, TEAMS, "9-11"),
        ("red 9 40, green, yellow 11, blue", 2, TEAMS, "9-11"),
        ("red 9, green 11, yellow, blue", 2, TEAMS, "9-11"),
        ("red 9, green 11, yellow, blue", 2, TEAMS | {"must_move": False}, "pass"),
        ("red 9, green, yellow 11, blue", 2, TEAMS | {"must_move": False}, "9-11"),
        ("red H1 H2 H3 H4, green 30 50, yellow 32, blue", 2, TEAMS, "30-32"),
        ("red, green", 2, {}, "pass"),
    ],
)
def test_both_bots_play_for_their_team(bot, position, face, rules, move):
    assert choice(bot, position, face, **rules) == move


@pytest.mark.parametrize(
    ("position", "face", "rules", "move"),
    [
        ("red 22, green", 6, {}, "base-1"),
        ("red 17 40, green", 3, {}, "17-20"),
        ("red 9 36, green 32", 4, {}, "36-40"),
        ("red 9 36, green 37", 4, {}, "9-13"),
        ("red 9 36, green 37, yellow, blue", 4, TEAMS, "36-40"),
        ("red 9 25, green", 4, {}, "9-13"),
        ("red 9 53, green", 3, {}, "53-H1"),
        ("red 9 45, green 46", 3, {}, "9-12"),
        ("red 9 45, green 46", 3, {"safe": ["arrows"]}, "45-48"),
    ],
)
def test_the_strong_bot_enters_takes_arrows_and_keeps_out_of_reach(position, face, rules, move):
    assert choice(strong, position, face, **rules) == move


@pytest.mark.parametrize("bot", [greedy, strong])
@pytest.mark.parametrize(
    ("position", "faces", "move"),
    [
        ("red 9, green 11", (3, 2), "9-11"),
        ("red 9 40, green 12 14", (2, 3), "9-12"),
        ("red 54 H2 H3 H4, green 55", (1, 2), "54-H1"),
        ("red 54 H3 H4, green 55", (3, 4), "54-H2"),
    ],
)
def test_both_bots_plan_for_both_dice(bot, position, faces, move):
    assert choice(bot, position, faces, dice=2) == move


def test_the_strong_bot_beats_the_greedy_one():
    spec, bots = load("wahoo-partners"), [strong, greedy] * 2
    wins = sum(0 in play_game(spec, bots, Chance(n), False)[0].winners for n in range(80))
    assert wins > 44


@pytest.mark.parametrize(
    ("dice", "seeds"),
    [(1, range(30)), (2, range(3)), pytest.param(2, range(3, 20), marks=pytest.mark.slow)],
)
def test_check_accepts_every_simulated_game_under_random_rules(dice, seeds):
    for seed in seeds:
        spec = random_board(random.Random(seed), dice)
        result, log = play_game(spec, [greedy, strong] * 4, Chance(seed), True)
        data = check("|".join(["game: spec.toml", *log])).data
        assert (data["problems"], data["finished"]) == ([], True)
        winners = data.get("winners", [data["winner"]])
        assert winners == [spec.board.seats[seat] for seat in result.winners]


def test_a_game_that_does_not_end_is_given_up_and_counted(monkeypatch):
    spec = load("wahoo-partners", rules={"must_move": False})
    monkeypatch.setattr("rollwrite.wahoo.bots.simulation.MOST_ROLLS", 500)
    result, log = play_game(spec, [lambda game: PASS] * 4, Chance(1), True)
    assert (result.rolls, result.winners) == (500, ())
    assert check("|".join(["game: spec.toml", *log])).legal
    simulation = GAMES["wahoo"].simulation(spec, "greedy", 1)
    simulation.record(result)
    assert simulation.as_json()["unfinished"] == 1
    assert simulation.lines(ENGLISH)[-1].startswith("1 game had no winner")


def test_wins_are_counted_by_team():
    [data] = json_lines(run("simulate", "wahoo-partners", "--games", 20, "--seed", 1, "--json"))
    teams = {tuple(row["team"]): row["games"] for row in data["team_wins"]}
    assert list(teams) == [("red", "green"), ("yellow", "blue")]
    assert sum(teams.values()) == 20
    assert [row["games"] for row in data["wins"]] == [*teams.values()] * 2


@pytest.mark.parametrize(
    ("game", "bot", "results"),
    [
        ("wahoo", greedy, [(232, 3, 3), (272, 2, 1), (236, 2, 3)]),
        ("wahoo", strong, [(219, 3, 0), (238, 2, 0), (143, 2, 3)]),
        ("wahoo-six", greedy, [(349, 3, 3), (503, 2, 2), (397, 5, 1)]),
        ("wahoo-six", strong, [(366, 3, 5), (497, 2, 5), (461, 5, 1)]),
        ("wahoo-traditional", greedy, [(182, 3, 3), (243, 2, 3), (271, 2, 2)]),
        ("wahoo-traditional", strong, [(236, 3, 3), (357, 2, 3), (241, 2, 0)]),
    ],
)
def test_a_seed_gives_the_games_that_it_always_gave(game, bot, results):
    games = (play_game(load(game), [bot] * 6, Chance("game", 1, n), False)[0] for n in range(3))
    assert [(result.rolls, result.first, *result.winners) for result in games] == results


def test_the_greedy_bot_adds_a_capture_to_the_steps_that_it_gains():
    assert choice(greedy, "red 28 40, green 31", 3) == "28-31"


def test_the_strong_bot_prizes_a_capture_more_where_it_earns_a_roll():
    position = "red 29 3, green 32"
    assert choice(strong, position, 3) == "3-6"
    assert choice(strong, position, 3, capture_rolls_again=True) == "29-32"
