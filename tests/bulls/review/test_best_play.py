"""The best play for known dice, against trying every game."""

import random

import pages
import pytest
from every_game import best_total_by_trying, small_sheet
from helpers import check, json_lines, run, spec_file

from rollwrite.bulls.review import best_play, search
from rollwrite.bulls.review.answers import best_total, solve
from rollwrite.bulls.rules.state import BullsState
from rollwrite.bulls.variants.random_fields import with_options
from rollwrite.games import load_spec

CODE = "ANFM-F9K6-PKV2-3V6C-XREE-THJ9-2Y7M-TJT2-FCT"


def checked(reference, solved):
    """The best game as a log, with its scores as claims."""
    lines = [f"game: {reference}"]
    for field in solved.fields:
        lines += [f"field {field.name}", *field.best.turns, f"score: {field.best.score}"]
    return check("|".join([*lines, f"total: {solved.best.total}"]))


def compare_with_every_game(seeds, rolls):
    met = set()
    for seed in seeds:
        spec = small_sheet(random.Random(seed), rolls)
        solved = solve(spec, rate=False)
        wanted = best_total_by_trying(BullsState(spec))
        assert (solved.best.total, solved.best.proven) == (wanted, True), seed
        result = checked("spec.toml", solved)
        assert (result.problems, result.finished) == ((), True), seed
        for field, data in zip(solved.fields, result.data["fields"], strict=True):
            met.add("complete" if data["complete"] else "part" if data["penned"] else "none")
            if "pass" in field.best.turns:
                met.add("voluntary" if spec.rules.voluntary_pass else "forced")
    assert met == {"complete", "part", "none", "voluntary", "forced"}


@pytest.fixture(params=["searching", "counting"])
def on_its_own(request, monkeypatch):
    """Fields this small would be solved by the beam, and would never be counted."""
    monkeypatch.setattr(best_play, "_NARROW", 0)
    if request.param == "counting":
        monkeypatch.setattr(search, "_STEPS_BEFORE_BOUND", 0)
    return 100 * (request.param == "counting")


@pytest.mark.slow
def test_it_equals_trying_every_game_and_check_accepts_it(on_its_own):
    compare_with_every_game(range(on_its_own, on_its_own + 30), 5)


@pytest.mark.slow
def test_it_equals_trying_every_longer_game(on_its_own):
    compare_with_every_game(range(1000 + on_its_own, 1050 + on_its_own), 7)


def test_fields_that_each_want_the_one_hammer_share_it():
    # No post is numbered 4, so each field opens with a pass. The dearer bull gets the hammer.
    rolls = [[4, 4, 4], [1, 2, 3], [1, 2, 3], [1, 2, 3]]
    fields = [
        {"name": name, "size": [3, 3], "bulls": [[2, 2]], "value": value, "rolls": rolls}
        for name, value in (("A", 5), ("B", 9), ("C", 7))
    ]
    solved = solve(load_spec(spec_file(rules={"die": 4, "hammers": 1}, fields=fields)), rate=False)
    assert [field.best.score for field in solved.fields] == [0, 15, 0]
    assert (solved.best.total, solved.fields[0].best.turns) == (15, ())


@pytest.mark.parametrize("name", ["raging-bulls", "muddy-meadows", "broken-posts", "big-ranch"])
def test_check_accepts_the_best_game_of_a_printed_sheet(name):
    sheet = with_options(load_spec(name), "spring")
    result = checked(sheet.origin.reference, solve(sheet, 30_000, rate=False))
    assert (result.problems, result.data["dice_checked"]) == ((), True)


def test_a_search_that_is_cut_short_is_not_called_proven():
    solved = solve(load_spec(CODE), budget=5, rate=False)
    assert not solved.best.proven
    assert not any(field.best.proven for field in solved.fields)
    assert checked(CODE, solved).legal
    assert 130 < solved.best.total <= best_total(load_spec(CODE)).total


@pytest.mark.parametrize("name", ["raging-bulls", "little-calves"])
def test_without_printed_rolls_there_is_no_best_total(name):
    assert best_total(load_spec(name)) is None


@pytest.mark.slow
def test_solve_gives_the_best_play_as_json_as_text_and_as_a_picture():
    fields = json_lines(run("solve", CODE, "--json", "--draw", "answers.pdf"))
    assert [field["best"]["score"] for field in fields] == [24, 28, 39, 47]
    text = run("solve", CODE).stdout
    [page] = pages.read("answers.pdf")
    assert pages.overlaps(page) == []
    for field in fields:
        assert field["best"]["proven"]
        assert f"{field['best']['score']} points: {' '.join(field['best']['turns'])}" in text
        assert f"Field {field['name']} at best: {field['best']['score']}" in pages.text(page)
    assert "best total with these rolls is 147" in text
