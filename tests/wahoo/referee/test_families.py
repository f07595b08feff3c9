"""Partners and the other family rules, through the log."""

import pytest
from helpers import check, faults, run, spec_file, write
from wahoo_games import played

HOME = "H1 H2 H3 H4"
NEARLY = "55 H2 H3 H4"
LANDING = {"partner_landing": "forbidden"}
PASSING = {"partner_passing": False}
SKIP = {"finished_helps": False}
BACK = {"three_sixes": "send-back"}
SIXES = "red 6: base-1|red 6: 1-7|"


def table(red="", yellow="", green="", blue=""):
    return f"red {red}, yellow {yellow}, green {green}, blue {blue}"


# The position, the rolls, the house rules, and the last roll's fault with a part of its message.
CASES = [
    (table("9", green="11"), "red 2: pass", {}, "must-move", "9–11"),
    (table("9", green="11"), "red 2: 9-11", LANDING, "partner-marble", "green's marble on 11"),
    (table("9", green="11"), "red 3: 9-12", LANDING, None, ""),
    (table("9", green="11"), "red 3: 9-12", PASSING, "partner-marble", "may not pass"),
    (table("9", green="11"), "red 2: 9-11", PASSING, None, ""),
    (table("3", green="5"), "red 2: 3-centre", LANDING, None, ""),
    (table("3", green="5"), "red 2: 3-centre", PASSING, "partner-marble", "on 5"),
    (table("3", green="centre"), "red 2: 3-centre", LANDING, "partner-marble", "in the centre"),
    (table("3 centre"), "red 2: 3-centre", {}, "own-marble", "in the centre"),
    (table("9 12", green="11"), "red 3: 9-12", PASSING, "own-marble", "farthest along: 12–15"),
    (table("13", "15"), "red 2: 13-15", {"safe": ["start"]}, "safe-marble", "yellow's marble"),
    (table("13", blue="15"), "red 2: 13-15", {"safe": ["start"]}, None, ""),
    (table("3", "centre"), "red 2: 3-centre", {"safe": ["centre"]}, "safe-marble", "is safe"),
    (table("14", "34"), "red 6: 14-20|red 1: 20-34", {"safe": ["arrows"]}, "safe-marble", "34"),
    (table("14"), "red 6: 14-20|red 1: 20-34", {}, "shortcut-wait", "a later turn"),
    (table("17"), "red 2: 17-centre", {"centre_from": "first"}, "distance", "lands on 5."),
    (
        table("46"),
        "red 3: 46-centre",
        {"centre_from": "not-last", "centre_gate": "past"},
        "distance",
        "the arrow at 6, 20 or 34.",
    ),
    (table("centre"), "red 1: centre-20", {}, "distance", "its last arrow, 48."),
    (table("centre"), "red 1: centre-21", {"centre_to": "any"}, "distance", "6, 20, 34 or 48."),
    (table("centre"), "red 1: centre-6|red 2: 6-34", {"centre_to": "any"}, None, ""),
    (
        table("9", "11"),
        "red 2: 9-11|yellow 2",
        {"capture_rolls_again": True},
        "turn-order",
        "After a capture",
    ),
    (table("H4"), "red 6: base-1|yellow 2", {}, "turn-order", "After a 6"),
    (table(), "red 2|red 2", {}, "turn-order", "Red's turn ended with the 2"),
    (
        table(),
        "red 1: pass|red 2",
        {"enter": [6], "unused_rolls_again": False},
        "turn-order",
        "moved no marble",
    ),
    (table(), f"{SIXES}red 6: 7-13", {"three_sixes": "lose-turn"}, "three-sixes", "moves nothing"),
    (table(), f"{SIXES}red 6: 7-99", BACK, "three-sixes", "back: 7–base."),
    (table(), f"{SIXES}red 6: pass|red 2", BACK, "turn-order", "the third 6"),
    (table(), f"{SIXES}red 6: 7-base|yellow 2", BACK, None, ""),
    (table("47 centre"), f"{SIXES}red 6: centre-base", BACK, "three-sixes", "47–base"),
    (table("46 centre"), f"{SIXES}red 6: 46-base", BACK, "three-sixes", "centre–base"),
    (table(NEARLY), "red 1: 55-H1|red 6: base-29|red 2: start-31", {}, None, ""),
    (table(HOME), "red 6: base-1", {}, "distance", "Red is home, and moves green's marbles."),
    (table(NEARLY), "red 1: 55-H1|red 6", SKIP, "turn-order", "every marble home"),
    (table(NEARLY), "red 1: 55-H1|green 6", SKIP, "turn-order", "the last marble came home"),
    (table(HOME), "red 2", SKIP, "turn-order", "yellow, green or blue's roll"),
    (table(HOME), "first: red|yellow 2|green 2|blue 2|yellow 2", SKIP, None, ""),
    (
        table("50 H2 H3 H4", green="40"),
        "red 6: 50-H1|red 6: 40-46|red 6: 46-base",
        BACK,
        None,
        "",
    ),
    (table(HOME, green="27 H2 H3 H4"), "red 1|winner: green", {}, None, ""),
    (table(HOME, green="27 H2 H3 H4"), "red 1|winner: red & green", {}, None, ""),
    (table(HOME, green="27 H2 H3 H4"), "red 1|winner: red blue", {}, "claim", "are red and green"),
    (table(HOME), "winner: red", {}, "claim", "red and green has 4 of 8"),
    (table(HOME, green=HOME), "blue 2", {}, "game-over", "green's last marble"),
    (table(), "red 2|teams: red blue, green yellow", {}, "players", "before the first roll"),
]


@pytest.mark.parametrize(("position", "rolls", "house", "rule", "says"), CASES)
def test_the_last_line(position, rolls, house, rule, says):
    result = played(position, rolls, **house)
    assert faults(result) == ([(11 + rolls.count("|"), rule)] if rule else [])
    assert all(says in problem.message for problem in result.problems)


@pytest.mark.parametrize(
    ("game", "lines", "fault"),
    [
        ("wahoo", "teams: red green, yellow blue|red 2", None),
        ("wahoo", "players:|teams: red green, yellow blue|red 2", None),
        ("wahoo", "team: red green|team: yellow blue|red 2", None),
        ("wahoo", "teams: red green", (2, "at least two teams")),
        ("wahoo", "teams: red green, yellow", (2, "of one size")),
        ("wahoo", "teams: red green, yellow red", (2, "Red is named twice")),
        ("wahoo", "teams: red green, yellow pink", (2, 'no seat "pink"')),
        (
            "wahoo",
            "players: red green blue|teams: red green, yellow blue",
            (3, "yellow is missing"),
        ),
        (
            "wahoo-six",
            "teams: red blue, green purple|players: red orange",
            (2, "Orange is playing"),
        ),
        ("wahoo-partners", "players: red yellow", (2, "green and blue are missing")),
        ("wahoo-partners", "players: red green", (2, "at least two teams")),
        ("wahoo-partners", "red 2", (2, "players: red, yellow, green, blue")),
        ("wahoo-six-partners", "players: red blue green purple|red 2|green 2", None),
        ("wahoo-six-partners", "players: red yellow blue green|teams: r y, b g|red 2", None),
    ],
)
def test_who_plays_with_whom(game, lines, fault):
    problems = check(f"game: {game}|{lines}").problems
    assert [(p.line, p.rule) for p in problems] == ([(fault[0], "players")] if fault else [])
    assert all(fault[1] in problem.message for problem in problems)


def test_teams_hold_for_the_lines_above_them_too():
    result = check(
        f"game: wahoo|players: red yellow green blue|at red: {HOME}|at blue: {HOME}|"
        "teams: blue yellow, green red|red 6: base-29"
    )
    assert (result.legal, result.finished, result.data["winners"]) == (True, False, [])


def test_the_winner_is_the_colour_that_came_home_last():
    data = played(table(HOME, green="27 H2 H3 H4"), "red 1").data
    assert (data["finished"], data["winner"], data["winners"]) == (True, "green", ["red", "green"])
    data = played(f"green {HOME}, yellow, blue, red {HOME}", "").data
    assert (data["finished"], data["winner"], data["winners"]) == (True, "red", ["red", "green"])
    assert faults(played(table(HOME, HOME, HOME, HOME), "")) == [(6, "position")]
    assert "winners" not in played("red, green", "", "wahoo").data


@pytest.mark.parametrize("third", ["red 6", "red 6: pass", "red 6: 30-base", "red 6: 7-13"])
def test_a_third_six_sends_back_however_it_is_written(third):
    result = played(table("30 H4"), SIXES + third, keep_going=True, safe=["arrows"], **BACK)
    assert result.data["marbles"]["red"] == ["H4", "7", "base", "base"]


def test_marbles_home_rank_above_steps_for_players_and_for_teams():
    data = played(table("50 51 52", "H1", "20", "44"), "").data
    assert [row["player"] for row in data["standings"]] == ["yellow", "red", "green", "blue"]
    assert data["teams"] == [
        {"players": ["yellow", "blue"], "home": 1, "steps": 56 + 2},
        {"players": ["red", "green"], "home": 0, "steps": 153 + 48},
    ]


def test_the_report_and_the_table_show_teams_in_both_languages():
    game = f"game: wahoo\nteams: red green, yellow blue\nat red: {HOME}\nfirst: red\n"
    log = write("two.log", game + game + f"at green: {HOME}\n")
    english, polish = (run("check", log, "--lang", lang).stdout for lang in ("en", "pl"))
    rows = [" ".join(line.split()) for line in (english + polish).splitlines()]
    for row in (
        "red and green 4 230",
        "green 0 0 base base base base",
        "Next to roll: red, for green",
        "Winners: red and green",
        "1 red and green (two.log:5) 8 winners legal",
        "zielony 0 0 baza baza baza baza",
        "Teraz rzuca: czerwony, za gracza zielonego",
        "Wygrywają: czerwony i zielony",
    ):
        assert row in rows


def test_a_line_is_judged_by_the_position_of_its_own_game():
    rolls = "red 2: 9-11|yellow 2: pass|green 2: pass"
    assert faults(played(table("9"), rolls)) == []
    assert faults(played(table("9 10"), rolls)) == [(11, "own-marble")]
    assert faults(played(table("9", "20"), rolls)) == [(12, "must-move")]
    assert faults(played(table("9 40"), f"red 2: 40-42|{rolls}")) == [(12, "turn-order")]
    assert faults(played(table("9"), "blue 2|red 2: 9-11")) == []
    assert faults(played(table("10"), "blue 2|red 2: 9-11")) == [(12, "no-marble")]
    assert faults(played(table(HOME, green="9"), "blue 2|red 2: 9-11|yellow 2")) == []
    assert faults(played(table("37"), "blue 2|red 2: 9-11")) == [(12, "no-marble")]


def test_a_player_who_is_home_helps_the_next_partner_round_the_table():
    game = "game: wahoo-six|teams: red green orange, yellow blue purple"
    result = check(f"{game}|at green: {HOME}|green 6: out")
    assert (result.legal, result.data["marbles"]["orange"][0]) == (True, "57")


def test_the_sixes_of_a_player_who_is_now_skipped_do_not_count_for_the_next():
    rolls = "red 6: 44-50|red 6: 50-H1|yellow 6: out|yellow 6: 15-21"
    assert faults(played(table("44 H2 H3 H4"), rolls, **BACK, **SKIP)) == []


@pytest.mark.parametrize(("direction", "side"), [("clockwise", "left"), ("anticlockwise", "right")])
def test_play_passes_the_way_that_the_marbles_go(direction, side):
    spec = spec_file("wahoo", board={"direction": direction})
    [problem] = check(f"game: {spec}|players: red green|red 3|red 2").problems
    assert problem.message.endswith(f"play passes to the {side}.")
