"""The ways to write a line of a Raging Bulls log."""

import pytest
from helpers import check, faults, outcome, spec_file

import rollwrite
from rollwrite.bulls.log import grammar
from rollwrite.games import load_spec
from rollwrite.language import built_in
from rollwrite.log.lines import Line, unaccented
from rollwrite.printing.new import blank_log

START = "game: raging-bulls|field A|bulls: 2,2 2,4 4,2|"
FENCES = ["N3/S5", "N3 / S5", "N3--S5", "N3↔S5", "N3<->S5", "3N-5S", "3n/5s", "3N 5S", "N3-5S"]
FENCES += ["3 N - 5 S", "3 north to 5 south", "północ 3 - południe 5", "góra 3 dół 5"]


@pytest.mark.parametrize("dice", ["", "3 5 1: ", "3 5 1 ", "351 ", "3-5-1-", "3,5,1,"])
@pytest.mark.parametrize("fence", FENCES)
def test_a_fence_in_any_form(dice, fence):
    clean = check(START + ("3 5 1: N3-S5" if dice else "N3-S5"))
    assert outcome(check(START + dice + fence)) == outcome(clean)
    assert clean.data["fields"][0]["unused_posts"] == 22


@pytest.mark.parametrize("line", ["1N-1S 3W-3E", "1N 1S 3W 3E", "N1/S1, W3/E3", "1N-1S / W3-E3"])
def test_a_list_of_fences_in_any_form(line):
    assert outcome(check(START + line)) == outcome(check(START + "N1-S1 W3-E3"))


@pytest.mark.parametrize("line", ["3N", "3N-", "1N-1S 3W", "3 5 3N-5S", "1 N3 E", "N3/S3/W1"])
def test_half_a_fence_is_never_guessed(line):
    assert faults(check(START + line)) == [(4, "syntax")]


@pytest.mark.parametrize(("line", "column"), [("1 3 6: 7N-3S", 8), ("3 N - 7 S", 7), ("N3/S7", 4)])
def test_the_post_at_fault_is_marked(line, column):
    [problem] = check(START + line).problems
    assert (problem.rule, problem.column) == ("no-such-post", column)


ENGLISH = (
    "field A|bulls: 2,2 2,4 4,2|fences: N1-S1 N3-S3 N5-S5 W1-E1 W3-E3|pass|abandon|score: 6|"
    "field B|bulls: 1,1 2,2 3,3 4,4|passes: 1|hammer|hammers left: 0|field C|out of hammers|"
    "total: 6|rank: Terri-bull"
)
POLISH = (
    "pole A|byki: 2,2 2,4 4,2|płoty: N1-S1 N3-S3 N5-S5 W1-E1 W3-E3|pas|porzuć|wynik: 6 pkt|"
    "Pole B|byki: w1k1 2,2 3,3 4,4|pasy: 1|MŁOTEK|pozostałe młotki: 0|pole C|brak młotków|"
    "razem: 6|ranga: Same byki"
)
MIXED = "|".join(
    pair[index % 2]
    for index, pair in enumerate(zip(ENGLISH.split("|"), POLISH.split("|"), strict=True))
)


@pytest.mark.parametrize("text", [POLISH, unaccented(POLISH), MIXED])
def test_polish_words(text):
    assert check(ENGLISH).legal
    assert outcome(check(text)) == outcome(check(ENGLISH))


def test_a_fields_name_may_lose_its_accents_where_that_leaves_no_doubt():
    fields = [{"name": name, "bulls": 1, "value": 1} for name in ("Łąka", "Sad", "Sąd", "pas")]
    result = check(f"game: {spec_file(fields=fields)}|pole laka|pole sad|pole SĄD|pole pas")
    assert (result.legal, result.finished) == (True, True)


@pytest.mark.parametrize(("code", "word"), [("en", "field A"), ("pl", "pole A")])
def test_a_blank_log_reads_back(code, word):
    text = blank_log(load_spec("raging-bulls"), "game.log", built_in(code))
    [result] = rollwrite.check_text(text)
    assert word in text.splitlines()
    assert (result.legal, len(result.data["fields"])) == (True, 4)


@pytest.mark.parametrize(
    ("text", "whole", "somewhere"),
    [
        ("3 5 5: N3-E5", True, True),
        ("3N-3S W1-E1", True, True),
        ("pas", True, False),
        ("Ola said 1 2 6: pass", False, True),
        ("then 3N/3S", False, True),
        ("5 5: N3-E5", False, True),
        ("Round 2", False, False),
        ("Week 3 10-12", False, False),
        ("Classes 3E-4E", False, False),
        ("Klasa 3b-4b", False, False),
    ],
)
def test_telling_play_from_a_title(text, whole, somewhere):
    spec = load_spec("raging-bulls")
    assert bool(grammar.is_turn(Line(1, text, text), spec)) == whole
    assert grammar.holds_turn(text, spec) == somewhere
