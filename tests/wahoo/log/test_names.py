"""People's names in a log, and seats with names of several words."""

import pytest
from helpers import check, json_lines, load, run, spec_file, write

from rollwrite import RollwriteError

NAMES = ["Aunt May", "Mary-Jane", "O'Neil", "Łucja N."]
GAME = """teams: {0} + {2}, {1} + {3}
first: {0} 5, {1} 2
at {0}: 55 H2 H3 H4
at {2}: H1 H2 H3 H4
{0} 2: pass
{1} 6: base-15
{1} 2: 15-17
{2} 3
{3} 2: pass
{0} 1: 55-H1
winner: {0} and {2}"""
PLAYERS = "players: red ({}), yellow ({}), green ({}), blue ({})".format(*NAMES)
TYPED = [NAMES, ["AUNT  MAY", "mary jane", "O’Neil", "lucja n"]]


@pytest.mark.parametrize("typed", [*TYPED, ["red", "y", "zielony", "Łucja N."]])
@pytest.mark.parametrize("players_first", [True, False])
def test_any_line_may_use_the_name_or_the_colour(typed, players_first):
    teams, _, rest = GAME.format(*typed).partition("\n")
    top = [PLAYERS, teams] if players_first else [teams, PLAYERS]
    data = check("|".join(["game: wahoo", *top, rest])).data
    assert (data["problems"], data["winners"]) == ([], ["red", "green"])
    assert data["names"] == dict(zip(["red", "yellow", "green", "blue"], NAMES, strict=True))


@pytest.mark.parametrize("typed", TYPED)
def test_seats_may_have_such_names_too(typed):
    spec = spec_file("wahoo", board={"seats": NAMES})
    data = check(f"game: {spec}|players: {' '.join(typed)}|{GAME.format(*typed)}").data
    assert (data["problems"], data["winners"]) == ([], ["Aunt May", "O'Neil"])


def test_the_logs_that_we_write_for_such_seats_are_read():
    seats = ["Mary", "Jane", "Mary Jane", "O'Neil"]
    spec = spec_file("wahoo-two-dice", board={"seats": seats, "teams": [seats[:2], seats[2:]]})
    run("simulate", spec, "--games", 1, "--seed", 1, "--logs", "games")
    [data] = json_lines(run("check", "--json", "games"))
    assert (data["problems"], data["finished"]) == ([], True)


@pytest.mark.parametrize("top", ["game: wahoo|", ""])
@pytest.mark.parametrize(
    "roll", ["1;Aunt May;6;base-1", "[19:04] Aunt May 6: base-1", "19:04 Jo: 6 Aunt May out"]
)
def test_a_name_is_no_chats_sender_and_may_follow_a_number(top, roll):
    data = check(f"{top}{PLAYERS}|{roll}").data
    assert (data["problems"], data["marbles"]["red"][0]) == ([], "1")


@pytest.mark.parametrize(
    ("lines", "rule", "says"),
    [
        ("red (Ola), green (OLA)", "players", 'Two people are called "OLA"'),
        ("red (Blue), green", "players", "could be taken for a colour"),
        ("red (Zielony), green", "players", "could be taken for a colour"),
        ("red (Pass), green", "players", "a word of the log"),
        ("red (R2D2), green", "players", "cannot be a name"),
        ("Grandpa Maria", "syntax", "players: red (Grandpa), green (Maria)"),
        ("red (Jo), green (Maria Lopez)|Maria Lopes 3", "syntax", 'mean "Maria Lopez"'),
        ("red (Jo), green (Al)|Jo 3|Jo 3", "turn-order", "It is Al's roll, not Jo's"),
        ("red (Jo), green|game: wahoo|players: red green|Jo 3: pass", "syntax", 'no seat "Jo"'),
    ],
)
def test_a_name_that_cannot_be_used_says_why(lines, rule, says):
    write("game.log", f"game: wahoo|players: {lines}".replace("|", "\n"))
    [problem] = json_lines(run("check", "--json", "game.log"))[-1]["problems"]
    assert (problem["rule"], says in problem["message"]) == (rule, True), problem


@pytest.mark.parametrize("seats", [["R2", "b", "c"], ["-Jo", "b", "c"], ["A B", "a-b", "c"]])
def test_seats_that_a_log_could_not_tell_apart_are_refused(seats):
    with pytest.raises(RollwriteError, match="seats"):
        load("wahoo", board={"seats": seats})


def test_the_report_shows_the_names():
    report = run(
        "check", write("game.log", f"game: wahoo\n{PLAYERS}\n{GAME.format(*NAMES)}")
    ).stdout
    assert "Aunt May (red)" in report
    assert "Winners: Aunt May and O'Neil" in report


def test_a_league_counts_people_whatever_colour_they_played():
    for week, (jo, al) in enumerate([("red", "green"), ("blue", "red")]):
        lines = [f"players: {jo} (Jo), {al} (Al)", "at Jo: H1 H2 H3 H4", "at Al: H4 base base base"]
        write(f"week-{week}.log", "\n".join(["game: wahoo", *lines]))
    rows = json_lines(run("league", "--json", "week-0.log", "week-1.log"))
    assert [(row["player"], row["total"]) for row in rows] == [("Jo", 8), ("Al", 2)]
