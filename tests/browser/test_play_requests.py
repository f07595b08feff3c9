"""What Play asks of Python."""

from collections import Counter

import pytest
from helpers import slow
from screen_games import (
    FOUR,
    changed,
    checked,
    file_of,
    race_game,
    refusal_of,
    solo_game,
    value_of,
)

OPENED = ["field 2,3 4,4 5,2", "3 5 5"]


def turn(moves, move=None, sheet="raging-bulls", seed="a"):
    return value_of("solo.turn", sheet=sheet, moves=moves, seed=seed, move=move)


@pytest.mark.parametrize("lang", ["en", "pl"])
@pytest.mark.parametrize(
    "sheet", ["raging-bulls", *slow("little-calves", "muddy-meadows", "big-ranch")]
)
def test_the_referee_gives_a_games_log_the_total_on_the_screen(sheet, lang):
    moves, positions = solo_game(sheet, lang)
    report = checked(file_of("solo.log", lang, sheet=sheet, moves=moves)[1])
    end = positions[-1]
    assert (report.problems, report.finished) == ([], True)
    assert report.score.points == end["total"]
    assert end["total"] == sum(field["score"] for field in end["fields"]) + end["hammer_score"]


def test_undoing_does_not_change_the_next_roll():
    fences = turn(OPENED)["position"]["fences"]
    assert len({turn([*OPENED, fence], "chance")["added"][0] for fence in fences}) == 1


def test_the_dice_are_fair():
    rolls = (turn(OPENED[:1], "chance", seed=str(n))["position"]["dice"] for n in range(400))
    faces = Counter(face for dice in rolls for face in dice)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(150 < count < 250 for count in faces.values())


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("N3-S3", "two dice that show 3"),
        ("N1-E2", "needs"),
        ("W5-E5", "through the bull at row 5, column 2"),
        ("N9-E5", "N9"),
        ("pass", "pass"),
        ("chance", "3 5 5"),
        ("N3-E5-", "no move of this game"),
    ],
)
def test_a_refused_move_says_why(move, why):
    assert why in refusal_of("solo.turn", sheet="raging-bulls", moves=OPENED, seed="a", move=move)


def test_printed_rolls_come_in_their_order():
    code = value_of("solo.with_rolls", sheet="quick-round-up", seed="x")
    moves, positions = solo_game(code, "any")
    assert [positions[1]["dice"], *positions[1]["rolls"]] == positions[0]["rolls"]
    assert moves == solo_game(code, "other")[0]


def test_the_review_draws_a_best_game_that_adds_up_to_its_verdict():
    moves, positions = solo_game("little-calves", "a")
    review = value_of("solo.review", sheet="little-calves", moves=moves)
    assert f"scored {positions[-1]['total']}" in review["verdict"]
    for field in review["fields"]:
        assert str(field["best"]["score"]) in field["verdict"]


def test_each_game_is_refused_at_the_others_table():
    assert "not a game for one" in refusal_of("solo.hint", sheet="wahoo", moves=[])
    assert "no board" in refusal_of("race.log", sheet="raging-bulls", players=[], moves=[])


@pytest.mark.parametrize(
    ("sheet", "players"),
    [("wahoo", ["red", "green"]), ("wahoo-partners", FOUR), ("wahoo-two-dice", ["red", "green"])],
)
def test_the_referee_finds_the_winners_on_the_screen(sheet, players):
    moves, end = race_game(sheet, players, "a")
    _, log = file_of("race.log", sheet=sheet, players=players, moves=moves)
    report = checked(log)
    assert (report.problems, report.finished) == ([], True)
    assert log.decode().endswith(f"winner: {' '.join(end['winners'])}\n")


def test_a_log_of_house_rules_is_checked_with_the_file_that_comes_with_it():
    sheet = changed("wahoo", ("enter", [2]), ("title", "Babcia’s: #1"))
    moves, _ = race_game(sheet, ["red", "blue"], "a")
    _, log = file_of("race.log", "pl", sheet=sheet, players=["red", "blue"], moves=moves)
    name, spec = file_of("design.file", sheet=sheet, what="spec")
    report = checked(log, {name: spec})
    assert (name, report.problems, report.finished) == ("babcia-s-1.toml", [], True)


def test_each_marble_has_its_moves_or_why_it_has_none():
    game = {"sheet": "wahoo", "players": ["red", "green"], "seed": ""}
    played = value_of("race.turn", **game, moves=["6", "1", "6", "base-1", "3"])
    out, base = played["choices"]
    assert out["routes"] == [{"move": "1-4", "way": ["2", "3", "4"], "captures": []}]
    assert (base["hole"], base["routes"], played["may_pass"]) == ("base", [], False)
    assert "1 or 6" in base["why_none"]
    told = [(roll["dice"], [one["move"] for one in roll["moves"]]) for roll in played["recent"]]
    assert told == [([6], []), ([1], []), ([6], ["base-1"])]


def test_a_capture_is_foretold_and_told():
    def captures(played):
        return [seat for move in played["recent"][-1]["moves"] for seat in move["captures"]]

    moves, after = race_game("wahoo", FOUR, "a", captures)
    before = value_of("race.turn", sheet="wahoo", players=FOUR, moves=moves[:-1], seed="")
    routes = {route["move"]: route for marble in before["choices"] for route in marble["routes"]}
    [victim] = routes[moves[-1]]["captures"]
    assert captures(after) == [victim]
    assert moves[-1].split("-")[1] in before["marbles"][victim]


def test_with_two_dice_passing_or_moving_changes_no_later_roll():
    sheet = changed("wahoo", ("three_sixes", "lose-turn"), ("dice", 2), ("must_move", False))
    game = {"sheet": sheet, "players": ["red", "green"], "seed": "a", "move": "chance"}
    passed, moved = (
        value_of("race.turn", **game, moves=["6", "1", "6", "2", *used])
        for used in (["pass"], ["base-1", "1-3"])
    )
    assert len(passed["added"]) == 2
    assert passed["added"] == moved["added"]
    assert [one["move"] for one in moved["recent"][-1]["moves"]] == ["base-1", "1-3"]
    assert (passed["recent"][-1]["passed"], moved["recent"][-1]["passed"]) == (True, False)
