"""A Wahoo log as people type it, in English and in Polish."""

import pytest
from helpers import check, faults, load, outcome, run, spec_file

from rollwrite.language import built_in
from rollwrite.log.lines import Line
from rollwrite.wahoo.log import grammar
from rollwrite.wahoo.log.words import LogWords

CLEAN = """game: wahoo
players: red yellow green blue
teams: red green, yellow blue
first: red 5, yellow 2
at yellow: 12 H2 base centre
red 6: base-1
red 4: 1-centre
yellow 2: H2-H4
green 3: pass
blue 2
red 1: centre-48
winner: red"""
POLISH = """game: wahoo
gracze: czerwony, żółty, zielony i niebieski
drużyny: czerwony i zielony kontra żółty i niebieski
zaczyna: 5 czerwony, 2 żółty
pozycja żółty: 12, dom 2, baza i środek
czerwony 6: baza-1
Czerwony 4: 1 do środek
ŻÓŁTY 2: dom 2 - D4
zielony 3: pas
n 2
c 1: Środek-48
wygrywa: czerwony"""
TEAMS = [
    "red+green vs yellow+blue",
    "red & green, yellow & blue",
    "red and green vs. yellow and blue",
    "red, green v yellow, blue",
    "red, green; yellow, blue",
    "red/green, yellow/blue",
    "red green / yellow blue",
    "red+green yellow+blue",
    "red-green and yellow-blue",
    "(red green) (yellow blue)",
    "blue yellow\tgreen red",
    "red,green,,yellow,blue",
]


@pytest.mark.parametrize(
    "text",
    [
        POLISH,
        POLISH.translate(str.maketrans("żółŻÓŁśŚ", "zolZOLsS")),
        *(CLEAN.replace("red green, yellow blue", teams) for teams in TEAMS),
        *(CLEAN.replace("base-1", out) for out in ("out", "OUT", "wyjście", "- base-1", "base/1")),
        *(CLEAN.replace(": pass", no) for no in (": -", " –", ": none", " - pass", ": brak ruchu")),
        *(CLEAN.replace("H2-H4", f"H2{mark}H4") for mark in ("/", " / ", "--", "↔", "<->", " x ")),
        CLEAN.replace("players:", "player:"),
    ],
)
def test_these_read_as_the_clean_form(text):
    assert faults(check(CLEAN)) == [(12, "claim")]
    assert outcome(check(text)) == outcome(check(CLEAN))


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ("players: red gren", 'Did you mean "green"'),
        ("players: Ola Tom", "Its seats are red, yellow"),
        ("players: red green|gren 2: pass", 'Did you mean "green"'),
        ("players: red green|czerwny 2", 'Did you mean "czerwony"'),
        ("players: red green|Ola 6: base-1", 'no seat "Ola"'),
        ("players: red green|winner: nobody", 'no seat "nobody"'),
        ("players: red green|winner: red green", "Name one colour"),
        ("players: yellow green|z 2", "could be yellow or green"),
        ("players: red green|red 6: outside", "After the roll comes"),
        ("players: red green|red,4,5/1", "a date"),
        ("teams,red,green,yellow,blue", "who plays with whom"),
        ("teams: red green, 2", '"2" is not understood'),
    ],
)
def test_a_word_that_is_not_known_is_no_broken_rule(lines, says):
    [problem] = check(f"game: wahoo|{lines}").problems
    assert (problem.line, problem.rule) == (2 + lines.count("|"), "syntax")
    assert says in problem.message


def test_a_slash_parts_two_holes_unless_a_spreadsheet_may_have_made_a_date():
    assert check("game: wahoo|players: red green|red 6: out|red 4: 1/5").legal


@pytest.mark.parametrize("colour", ["pink", "różowy", "rozowy", "niebieski"])
def test_a_known_colour_that_is_not_playing_breaks_a_rule(colour):
    assert faults(check(f"game: wahoo|players: red green|{colour} 2: pass")) == [(3, "players")]


@pytest.mark.parametrize("keeper", ["Ola", "Red", "Ola Nowak", "R G", "Table #2"])
def test_player_names_who_kept_the_log(keeper):
    data = check(f"game: wahoo|player: {keeper}|players: red blue|red 6: base-1").data
    assert (data["legal"], data["player"], list(data["marbles"])) == (True, keeper, ["red", "blue"])


@pytest.mark.parametrize(
    "seat", ["out", "none", "teams", "vs", "i", "pas", "baza", "dom", "gracze", "czerwony", "zolty"]
)
def test_a_seats_name_outranks_any_new_word(seat):
    spec = spec_file("wahoo", board={"seats": ["red", seat, "yellow", "blue"]})
    data = check(
        f"game: {spec}|players: red {seat} yellow blue|teams: red {seat} yellow blue".replace(
            f"teams: red {seat} ", f"teams: red {seat}, "
        )
        + f"|first: {seat}|{seat} 6: base-15|2 {seat}"
    ).data
    assert (data["problems"], data["marbles"][seat][0]) == ([], "17")


@pytest.mark.parametrize("game", ["wahoo", "wahoo-six-partners"])
@pytest.mark.parametrize(
    ("lang", "example"), [("en", "red 6: base-1"), ("pl", "czerwony 6: baza-1")]
)
def test_a_blank_log_and_its_example_are_read(game, lang, example):
    run("new", game, "--log", "--lang", lang, "-o", "new.log")
    with open("new.log", encoding="utf-8") as file:
        text = file.read()
    assert example in text
    position = next(line for line in text.splitlines() if " 7 H1 " in line).lstrip("# ")
    assert check(f"{text}|{position}|{example}").data["marbles"]["red"] == ["H1", "7", "1", "base"]


@pytest.mark.parametrize(
    ("text", "whole", "inside"),
    [
        ("green 4", True, False),
        ("żółty 6: baza-15", True, True),
        ("6 red out", True, True),
        ("then red 4: 1-5 and so on", False, True),
        ("Ola 6: base-1", False, True),
        ("Round 2", False, False),
        ("Week 3 10-12", False, False),
        ("Red 2 passes", False, False),
    ],
)
def test_what_is_a_turn(text, whole, inside):
    spec = load("wahoo")
    assert bool(grammar.is_turn(Line(1, text, text), spec)) == whole
    assert grammar.holds_turn(text, spec) == inside


def test_a_polish_log_never_gives_two_seats_one_name():
    spec = load("wahoo", board={"seats": ["Red", "yellow", "zolty", "grey", "gray", "Ola"]})
    words = LogWords(spec, built_in("pl"))
    assert words.colours(range(6)) == "czerwony yellow zolty szary gray Ola"
