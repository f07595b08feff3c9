"""A game played move by move, as on a screen."""

import random

import pytest
from helpers import check, load

from rollwrite import RollwriteError
from rollwrite.language import built_in
from rollwrite.wahoo.referee.match import WahooMatch


def match(moves="", game="wahoo", players=("green", "red"), **rules):
    return WahooMatch.begin(load(game, rules=rules), players).after(*moves.split())


def test_the_highest_roll_starts_and_a_tie_is_rolled_again():
    three = match("5 2", players=["red", "green", "blue"])
    assert (three.view().turn, three.view().opening) == ("blue", {"red": 5, "green": 2})
    assert (three.after("5").view().turn, three.after("5").view().opening) == ("red", {})
    view = three.after("5", "1", "3").view()
    assert (view.turn, view.opening, view.dice) == ("blue", None, ())
    assert three.after("5", "1", "3").log(built_in("en")) == [
        "players: red green blue",
        "first: red 5, green 2, blue 5",
        "first: red 1, blue 3",
    ]


def test_a_marble_shows_its_moves_or_why_it_has_none():
    game = match("6 1 6 base-1 1 1-2 1 base-1 3")
    assert game.legal_moves() == ["2-5", "2-centre"]
    assert game.choices("2") == (
        {"2-5": ("3", "4", "5"), "2-centre": ("3", "4", "5", "centre")},
        None,
    )
    assert str(game.choices("1").why_none).startswith("1–4 runs into red's own marble on 2.")
    assert str(game.choices("base").why_none) == "It takes a 1 or 6 to leave the base."
    assert str(game.choices("29").why_none).startswith("There is no red marble on 29.")
    assert str(game.choices("99").why_none).startswith("There is no hole 99.")
    assert str(game.after("2-5").choices("base").why_none) == "Roll the die first."


@pytest.mark.parametrize(
    ("moves", "says"),
    [
        ("7", "No die shows 7"),
        ("6 1 base-1", "Roll the die first"),
        ("6 1 4 4", "The 4 has yet to be used"),
        ("6 1 6 pass", "must make one"),
        ("6 1 6 base", "a move such as"),
    ],
)
def test_a_refused_move_says_why(moves, says):
    with pytest.raises(RollwriteError, match=says):
        match(moves)


@pytest.mark.parametrize(
    ("players", "says"), [(["red", "gren"], 'mean "green"'), (["red", "blue"], "Teams play whole")]
)
def test_players_who_cannot_sit_down(players, says):
    with pytest.raises(RollwriteError, match=says):
        match(game="wahoo-partners", players=players)


@pytest.mark.parametrize("lang", ["en", "pl"])
def test_a_whole_game_gives_a_log_that_check_reads(lang):
    chance, players = random.Random(1), ["red", "blue", "green", "purple"]
    game = match("", "wahoo-six-partners", players, three_sixes="send-back")
    while game.view().turn:
        rolled = game.view().dice
        game = game.after(game.bot_move("strong") if rolled else chance.choice(game.legal_moves()))
    log, view = game.log(built_in(lang)), game.view()
    data = check("|".join(["game: spec.toml", *log])).data
    assert (data["legal"], data["marbles"]) == (True, view.marbles)
    assert tuple(data["winners"]) == view.winners == view.standings[0][0]
    assert log[-1].startswith("wygrywa: " if lang == "pl" else "winner: ")
    with pytest.raises(RollwriteError, match="The game ended"):
        game.after("3")


def test_two_dice_are_entered_and_played_one_at_a_time():
    game = match("6 1 6", "wahoo-two-dice")
    assert (game.view().rolled, game.view().dice) == ((6,), ())
    with pytest.raises(RollwriteError, match="Roll the dice first"):
        game.after("base-1")
    game = game.after("1", "base-1")
    assert game.legal_moves() == ["1-7", "1-2"]  # either die may have brought it out
    assert game.log(built_in("en"))[-1].startswith("first:")
    with pytest.raises(RollwriteError, match="With a 6 or 1, red can play 1–7 or 1–2"):
        game.after("pass")
    assert game.after("1-7").log(built_in("en"))[-1] == "red 6 1: base-1 1-7"


def test_people_are_named_in_the_log():
    spec = load("wahoo")
    game = WahooMatch.begin(spec, ["red", "blue"], {"blue": " Aunt  May", "green": "Ola"})
    assert game.log(built_in("pl")) == ["gracze: czerwony, niebieski (Aunt May)"]
    with pytest.raises(RollwriteError, match="Two people are called"):
        WahooMatch.begin(spec, ["red", "blue"], {"red": "Ola", "blue": "OLA"})
