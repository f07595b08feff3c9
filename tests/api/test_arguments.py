"""The API takes what its manual shows, and refuses the rest with its own error."""

import inspect
from pathlib import Path

import pages
import pytest
from helpers import EXAMPLES, json_lines, run, write

import rollwrite
from rollwrite.api import PrintOptions
from rollwrite.games import GAMES
from rollwrite.printing.options import PRINT_OPTIONS

LOG = EXAMPLES / "bulls-game.log"


def test_the_typed_arguments_are_the_declared_options():
    assert PrintOptions.__annotations__.keys() == {"lang", *(o.name for o in PRINT_OPTIONS)}
    own = inspect.signature(rollwrite.build).parameters.keys()
    declared = {option.name for game in GAMES.values() for option in game.options}
    assert own - {"spec", "output", "names", "round", "options"} == declared


@pytest.mark.parametrize(
    ("loose", "exact"),
    [
        ({"marble": 16}, {"marble": "16mm"}),
        ({"pitch": 25.4, "drill": True}, {"pitch": "25.4mm", "drill": True}),
        ({"margin": 10, "paper": None}, {"margin": "10mm"}),
    ],
    ids=str,
)
def test_a_bare_number_is_millimetres(loose, exact):
    rollwrite.build("wahoo", Path("loose.pdf"), **loose)
    rollwrite.build("wahoo", "exact.pdf", **exact)
    assert Path("loose.pdf").read_bytes() == Path("exact.pdf").read_bytes()


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: rollwrite.build("wahoo", "a.pdf", ink_saver="no"), "ink_saver"),
        (lambda: rollwrite.generate(bulls="3,4"), "bulls"),
        (lambda: rollwrite.league("week1"), "rounds"),
    ],
)
def test_text_is_not_taken_for_a_truth_or_a_list(call, name):
    with pytest.raises(rollwrite.RollwriteError, match=f"^{name}: expected"):
        call()


def test_a_seed_may_be_a_number_and_a_log_may_be_bytes():
    assert rollwrite.generate(seed=1, bulls=[3]) == rollwrite.generate(seed="1", bulls=[3])
    [result] = rollwrite.check_text(LOG.read_text().encode("utf-16"))
    assert result.data["total"] == 115


def test_without_a_seed_each_call_gives_another_sheet():
    assert len({rollwrite.generate(seed=None, bulls=[3])[0].reference for _ in range(4)}) > 1


CALLS = {
    rollwrite.load_spec: {"spec": "wahoo"},
    rollwrite.build: {"spec": "wahoo", "output": "a.pdf"},
    rollwrite.booklet: {"sheets": ["little-calves"], "output": "a.pdf"},
    rollwrite.check: {"path": LOG},
    rollwrite.check_text: {"text": b"game: wahoo"},
    rollwrite.draw: {"results": [], "output": "a.pdf"},
    rollwrite.generate: {"seed": 1, "bulls": [1]},
    rollwrite.solve: {"spec": "little-calves"},
    rollwrite.simulate: {"spec": "wahoo", "games": 1},
    rollwrite.review: {"result": None},
    rollwrite.league: {"rounds": [LOG]},
}


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_nonsense_in_any_argument_is_a_refusal(function):
    names = [*inspect.signature(function).parameters]
    if "options" in names:
        names = [*names[:-1], *PrintOptions.__annotations__, "colour"]
    for name in names:
        for nonsense in (object(), {object()}):
            with pytest.raises(rollwrite.RollwriteError):
                result = function(**CALLS[function] | {name: nonsense})
                if inspect.isgenerator(result):
                    next(result)


def test_a_refusal_names_the_argument_in_either_language():
    with pytest.raises(rollwrite.RollwriteError) as refusal:
        rollwrite.build("wahoo", "a.pdf", copies="two")
    assert refusal.value.message == "copies: expected a whole number, but found 'two'."
    assert "liczba całkowita" in refusal.value.translated("pl")


def test_messages_are_english_unless_a_language_is_given(monkeypatch):
    monkeypatch.setenv("ROLLWRITE_LANG", "pl")
    [english], [polish] = (
        rollwrite.check(EXAMPLES / "mistake.log", **lang) for lang in ({}, {"lang": "pl"})
    )
    assert "runs through the bull" in english.problems[0].message
    assert "byka" in polish.problems[0].message
    assert polish.data["problems"][0]["message"] == polish.problems[0].message


def test_simulate_and_review_give_what_the_commands_print():
    [printed] = json_lines(run("simulate", "wahoo", "--games", 5, "--seed", 7, "--json"))
    assert rollwrite.simulate("wahoo", games=5, seed=7) == printed
    [printed] = json_lines(run("check", LOG, "--review", "--json"))
    review = rollwrite.review(next(rollwrite.check(LOG)))
    assert review == printed["review"] and review["best_total"] >= 115


def test_a_drawing_does_not_replace_the_log_it_came_from():
    [result] = rollwrite.check(write("game.svg", LOG.read_bytes()))
    with pytest.raises(rollwrite.RollwriteError, match="cannot also replace"):
        rollwrite.draw([result], "game.svg")
    assert Path("game.svg").read_bytes() == LOG.read_bytes()


def test_names_are_told_apart_and_what_a_list_loses_is_said():
    rollwrite.build("quick-round-up", "two.pdf", names=["Ola", " Ola\n"])
    assert ["Ola (2)" in pages.text(page) for page in pages.read("two.pdf")] == [False, True]
    listed = write("list.pdf", "Class 4B\nOla\nKuba\n")
    [warning] = rollwrite.build("quick-round-up", "class.pdf", names=listed).warnings
    assert 'Passed over "Class 4B"' in warning
    with pytest.raises(rollwrite.RollwriteError, match="cannot also replace it"):
        rollwrite.build("quick-round-up", listed, names=listed)


def test_there_is_no_answer_key_for_bulls_that_are_rolled():
    rollwrite.booklet(["raging-bulls"], "key.pdf", answers=True)
    assert "A: no answer" in pages.text(pages.read("key.pdf")[1])
