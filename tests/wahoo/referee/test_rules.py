"""Every rule and house rule of Wahoo, through the log."""

import pytest
from helpers import check, faults, spec_file


def play(red, rolls, green="", keep_going=False, **rules):
    """Red and green from a position. The rolls begin on line 5."""
    lines = [f"game: {spec_file('wahoo', rules=rules)}", "players: red green"]
    for colour, holes in (("red", red.split()), ("green", green.split())):
        lines.append(f"at {colour}: " + " ".join(holes + ["base"] * (4 - len(holes))))
    return check("|".join([*lines, rolls]), keep_going=keep_going)


@pytest.mark.parametrize(
    ("red", "rolls", "house", "rule"),
    [
        ("", "red 1: base-1|red 6: start-7|red 2: 7-9|green 6: base-start", {}, None),
        ("", "red 5: base-1", {}, "entry-roll"),
        ("", "red 5: base-1", {"enter": [5]}, None),
        ("", "red 6: base-6", {}, "distance"),
        ("", "red 0: pass", {}, "die-range"),
        ("", "red 2: pass|red 9: pass", {}, "turn-order"),
        ("", "red 6: base-1|green 2: pass", {}, "turn-order"),
        ("", "red 1: base-1|green 2: pass", {"roll_again": [6]}, None),
        ("", "blue 2: pass", {}, "players"),
        ("", "pink 2: pass", {}, "players"),
        ("9", "red 2: 9-57", {}, "no-such-hole"),
        ("9", "red 2: 8-H5", {}, "no-such-hole"),
        ("9", "red 2: 8-10", {}, "no-marble"),
        ("9", "red 2: 56-2", {}, "no-marble"),
        ("9", "red 2: 9-12", {}, "distance"),
        ("9", "red 2: pass", {}, "must-move"),
        ("9", "red 2: pass", {"must_move": False}, None),
        ("9", "red 2", {}, None),
        ("9", "red 6", {}, "ambiguous-move"),
        ("53", "red 3: 53-56", {}, "distance"),
        ("53", "red 6: 53-H4", {}, None),
        ("H1", "red 4: H1-H4", {}, "overshoot"),
        ("9 11", "red 3: 9-12", {}, "own-marble"),
        ("9 11", "red 3: 9-12", {"jump_own": True}, None),
        ("9 11", "red 2: 9-11", {"jump_own": True}, "own-marble"),
        ("54 H1", "red 3: 54-H2", {"jump_own": True}, "own-marble"),
        ("9 11 40", "red 3: 11-14", {}, None),
        ("9 11 40", "red 3: 11-14", {"when_blocked": "farthest"}, "farthest-marble"),
        ("9 15 40", "red 3: 9-12", {"when_blocked": "farthest"}, None),
        ("6", "red 4: 6-49", {}, None),
        ("6", "red 4: 6-49", {"shortcut": False}, "distance"),
        ("6", "red 4: 6-23", {}, "distance"),
        ("6", "red 4: 6-23", {"leave_shortcut": "any"}, None),
        ("4", "red 3: 4-20", {}, "distance"),
        ("6 34", "red 3: 6-48", {}, "own-marble"),
        ("6 34", "red 3: 6-48", {"jump_own": True}, None),
        ("14", "red 6: 14-20|red 2: 20-48", {}, "shortcut-wait"),
        ("14", "red 6: 14-20|red 2: 20-48", {"shortcut_wait": False}, None),
        ("14", "red 6: 14-20|red 6: base-1|red 2: 1-3|green 2|red 2: 20-48", {}, None),
        ("6", "red 1: 6-20|red 1: 20-34", {}, None),
        ("17", "red 2: 17-centre", {}, None),
        ("17", "red 4: 17-centre", {}, "distance"),
        ("17", "red 4: 17-centre", {"centre_gate": "past"}, None),
        ("20", "red 1: 20-centre", {"centre_gate": "past"}, None),
        ("6", "red 3: 6-centre", {"centre_gate": "past"}, None),
        ("17", "red 2: 17-centre", {"centre_gate": "none"}, "no-such-hole"),
        ("17 19", "red 2: 17-centre", {"jump_own": True}, "own-marble"),
        ("17 centre", "red 2: 17-centre", {}, "own-marble"),
        ("centre", "red 1: centre-48", {}, None),
        ("centre", "red 6: centre-48", {}, "centre-roll"),
        ("centre", "red 6: centre-48", {"centre_exit": [6]}, None),
        ("H4 H3 H2 54", "red 2: 54-H1|winner: red", {}, None),
        ("H4 H3 H2 54", "red 2: 54-H1|winner: green", {}, "claim"),
        ("H4 H3 H2 54", "red 2: 54-H1|green 2: pass", {}, "game-over"),
        ("9", "red 2|winner: red", {}, "claim"),
        ("9", "red 2|at green: 1 2 3 4", {}, "position"),
    ],
)
def test_the_last_line(red, rolls, house, rule):
    last = 5 + rolls.count("|")
    assert faults(play(red, rolls, **house)) == ([(last, rule)] if rule else [])


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("players: red", "players"),
        ("players: red red", "players"),
        ("players: red pink", "players"),
        ("players: red mauve", "syntax"),
        ("red 2: pass", "players"),
        ("first: red", "players"),
        ("players: blue red yellow|yellow 2|blue 2|red 2", None),
        ("players: red green|first: red 2, green 5|red 2", "turn-order"),
        ("players: red green|first: green|first: red", "turn-order"),
        ("players: red green|first: red 7, green 5", "die-range"),
        (
            "players: red green blue|first: red 5, green 5, blue 1|first: red 1, green 2|green 2",
            None,
        ),
        (
            "players: red green blue|first: red 5, green 5, blue 1|first: red 1, blue 2",
            "turn-order",
        ),
        ("players: red green blue|first: red 5, green 5, blue 1|blue 2", "turn-order"),
        ("players: red green|at red: 1 2 3", "position"),
        ("players: red green|at red: 1 2 3 3", "position"),
        ("players: red green|at red: 1 2 3 56", "position"),
        ("players: red green|at red: 1 2 3 centre|at green: 5 6 7 centre", "position"),
        ("players: red green|at red: H1 2 3 4|at green: H1 5 6 7", None),
    ],
)
def test_before_the_first_roll(lines, rule):
    last = 2 + lines.count("|")
    assert faults(check(f"game: wahoo|{lines}")) == ([(last, rule)] if rule else [])


def test_captures_and_standings():
    data = play("17 H2", "red 2: 17-centre", green="19 centre 30").data
    assert data["marbles"] == {
        "red": ["H2", "centre", "base", "base"],
        "green": ["19", "30", "base", "base"],
    }
    assert data["standings"] == [
        {"player": "red", "home": 1, "steps": 57 + 47},
        {"player": "green", "home": 0, "steps": 47 + 2},
    ]


def test_an_illegal_move_is_counted_out_with_the_legal_ones_farthest_first():
    [problem] = play("6 30", "red 4: 6-11").problems
    assert "7, 8, 9, 10. By the arrows it counts 20, 34, 48, 49." in problem.message
    assert problem.message.endswith("can play 30–34, 6–10 or 6–49.")


def test_checking_stops_at_a_slip_unless_asked_to_keep_going():
    rolls = "red 2: 9-12|green 3: 30-33|red 2: 12-13|green 2: nowhere"
    stopped = play("9", rolls, green="30")
    assert faults(stopped) == [(5, "distance"), (8, "syntax")]
    assert stopped.data["marbles"]["red"][0] == "9"
    going = play("9", rolls, green="30", keep_going=True)
    assert faults(going) == [(5, "distance"), (7, "distance"), (8, "syntax")]
    assert (going.data["marbles"]["red"][0], going.data["marbles"]["green"][0]) == ("13", "33")


@pytest.mark.parametrize("slip", ["red 7: 1-8", "red 5: 1-8", "red 6: 1-8|red 5: 8-13|red 2: 13-8"])
def test_keeping_going_plays_any_slip_as_written(slip):
    result = play("1", f"{slip}|green 2|red 2: 8-10", keep_going=True)
    assert all(problem.line <= 5 + slip.count("|") for problem in result.problems)
    assert result.data["marbles"]["red"][0] == "10"


def test_a_game_without_players_is_not_legal():
    assert faults(check("game: wahoo|date: today")) == [(1, "players")]
