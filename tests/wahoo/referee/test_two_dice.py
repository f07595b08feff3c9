"""Logs of games with two dice, and questions."""

import pytest
from helpers import check, faults, load, run, write
from wahoo_games import played

from rollwrite import RollwriteError


def two(position, rolls, game="wahoo", **rules):
    return played(position, rolls, game, dice=2, **rules)


@pytest.mark.parametrize(
    "roll",
    [
        *(
            "red 2 3: 10-12 12-15",
            "red 3 2 10-12 12-15",
            "red 2 3: 10-12-15",
            "red 2 3 10 12 12 15",
        ),
        *("red 2+3: 10-12, 12-15", "red 2-3: 10 - 12 and 12 - 15", "red 2 and 3: 10-12 then 12-15"),
        *(
            "red;2;3;10-12;12-15",
            "red,2,3,10,12,12,15",
            "2 3 red: 10-12 12-15",
            "r 2,3:10→12 12→15",
        ),
        *("1;red;2;3;10-12;12-15", "czerwony 2 i 3: 10 do 12 i 12 do 15", "red 2 3"),
        "[19:04] Ola: red 2 3: 10-12 12-15",
    ],
)
def test_these_read_as_the_clean_form(roll):
    result = two("red 10, green", roll)
    assert (faults(result), result.data["marbles"]["red"][0]) == ([], "15")


@pytest.mark.parametrize("moves", ["53-H1", "53-H1 pass", "pass, 53-H1"])
def test_a_die_that_cannot_be_played_may_be_written_as_a_pass(moves):
    assert faults(two("red 53 H3 H4, green", f"red 4 3: {moves}")) == []


@pytest.mark.parametrize(
    ("position", "roll", "rule", "says"),
    [
        ("red 10", "red 2 3: 10-15", "distance", "their sum is no move"),
        ("red 10", "red 2 3: 10-12", "must-move", "both must be. With a 2 and 3, red can play 10–"),
        ("red 10", "red 2 3: pass", "must-move", "must make one"),
        ("red 10", "red 2 3: 10-12 12-14", "distance", "After 10–12, the 3 is left to play. A 3"),
        ("red 10", "red 2 3: 10-12 10-13", "no-marble", "no red marble on 10"),
        ("red 10", "red 2 3: 10-12 12-15 15-17", "distance", "No die is left for 15–17"),
        ("red 10", "red 2 3: 10-12 12-99", "no-such-hole", "no hole 99"),
        ("red 10", "red 2: 10-12", "die-range", "This game has two dice"),
        ("red 10", "red 2 10-12", "die-range", "This game has two dice"),
        ("red 10", "red 2 3 4: 10-12", "die-range", "This game has two dice"),
        ("red 10", "red 2 7: 10-12", "die-range", "No die shows 7"),
        ("red 10", "red 2 3: 10-12 oops", "syntax", "a move for each die"),
        ("red 10 13", "red 2 3: 10-13 13-15", "distance", "lands on red's own marble on 13"),
        ("red 10 30", "red 2 3", "ambiguous-move", "write which was played"),
        ("red 54 H3 H4", "red 1 3: 54-55", "must-move", "Both dice can be played"),
        ("red 55 H2 H3 H4", "red 1 1: 55-H1 H1-H2", "game-over", "The game ended"),
        ("red 4", "red 2 2: 4-6 6-34", "shortcut-wait", "must wait"),
    ],
)
def test_a_refused_roll_says_why_and_moves_nothing(position, roll, rule, says):
    result = two(f"{position}, green", roll)
    assert faults(result) == [(11, rule)]
    assert says in result.problems[0].message
    assert result.data["marbles"] == two(f"{position}, green", "").data["marbles"]


def test_the_move_at_fault_is_pointed_at():
    [problem] = two("red 10, green", "red 2 3: 10-12 12-14").problems
    assert problem.column == len("red 2 3: 10-12 ") + 1


@pytest.mark.parametrize("roll", ["red 6 2: base-1 1-3", "red 5 5"])
def test_two_dice_in_a_game_of_one_name_the_template(roll):
    [problem] = check(f"game: wahoo|players: red green|{roll}").problems
    assert (problem.rule, "wahoo-two-dice" in problem.message) == ("die-range", True)


@pytest.mark.parametrize(
    ("rolls", "rules", "says"),
    [
        ("red 2 2|green 2 3", {}, "After a double the same player rolls again"),
        ("red 2 3|red 2 3", {}, "Red's turn ended with the 2 and 3"),
        ("red 2 2|red 2 3", {"unused_rolls_again": False}, "Red's 2 and 2 moved no marble"),
    ],
)
def test_whose_roll_it_is(rolls, rules, says):
    [problem] = two("red, green", rolls, **rules).problems
    assert (problem.line, problem.rule, says in problem.message) == (12, "turn-order", True)


def test_where_a_pass_is_allowed_a_roll_alone_is_ambiguous():
    assert faults(two("red 10, green", "red 2 2", must_move=False)) == [(11, "ambiguous-move")]
    assert faults(two("red, green", "red 2 2", must_move=False)) == []


def test_keep_going_plays_the_moves_as_written():
    rolls = "red 2 3: 10-12 12-16|green 0 9: pass|red 2 3: 16-18|green 4: pass|red 1 2: 18-19 19-21"
    result = two("red 10, green", rolls, keep_going=True)
    rules = ["distance", "die-range", "must-move", "die-range"]
    assert (faults(result), result.data["marbles"]["red"][0]) == ([*enumerate(rules, 11)], "21")


def test_three_sixes_are_for_one_die():
    with pytest.raises(RollwriteError, match=r"three_sixes.*for one die"):
        load("wahoo-two-dice", rules={"three_sixes": "lose-turn"})


def test_only_what_changes_a_verdict_changes_the_fingerprint():
    one, other = (load("wahoo-two-dice", rules={"roll_again": [n]}) for n in (1, 2))
    rows = load("wahoo", board={"bases": "row"})
    assert one.origin.fingerprint == other.origin.fingerprint != rows.origin.fingerprint
    assert rows.origin.fingerprint == load("wahoo").origin.fingerprint


@pytest.mark.parametrize(
    ("position", "roll", "rules", "plays"),
    [
        ("red 30 12 10", "3", {}, ["30-33", "30-centre", "12-15"]),
        ("red", "3", {}, ["pass"]),
        ("red 10", "3", {"must_move": False}, ["10-13", "pass"]),
        ("red 10", "3 4", {"dice": 2}, ["10-13 13-17"]),
        ("red", "6 1", {"dice": 2}, ["base-1 1-7", "base-1 1-2"]),
    ],
)
def test_a_question_lists_the_plays_and_moves_nothing(position, roll, rules, plays):
    result = played(f"{position}, green", f"red {roll}: ?", "wahoo", **rules)
    assert (faults(result), result.data["question"]) == ([], plays)
    assert result.data["marbles"] == played(f"{position}, green", "", "wahoo").data["marbles"]


def test_a_question_says_why_each_other_marble_cannot_move():
    log = "game: wahoo\nplayers: red green\nat red: 30 12 10 base\nred 3: ?"
    lines = run("check", write("q.log", log)).stdout.splitlines()
    assert [line.strip() for line in lines if "can play" in line or "Not from" in line] == [
        "With a 3, red can play 30–33, 30–centre or 12–15.",
        "Not from 10: 10–13 runs into red's own marble on 12. It counts 11, 12, 13.",
        "Not from base: It takes a 1 or 6 to leave the base.",
    ]


@pytest.mark.parametrize(
    ("rolls", "fault"),
    [
        ("red 3: ?|red 3: 10-13", (11, "syntax")),
        ("red 3|red 3: ?", (12, "turn-order")),
        ("red 7: ?", (11, "die-range")),
    ],
)
def test_only_a_last_roll_that_could_be_played_gets_an_answer(rolls, fault):
    result = played("red 10, green", rolls, "wahoo")
    assert (faults(result), "question" in result.data) == ([fault], False)
