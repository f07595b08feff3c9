"""Sheets with printed rolls: fences in any order, one problem for one slip, and lenience."""

import random
import re
from itertools import permutations

import pytest
from bulls_moves import legal_moves
from helpers import check, faults, load, results, slow, spec_file

from rollwrite.bulls.referee import any_order as orders
from rollwrite.bulls.rules.moves import Draw, OpenField, Pass, Roll
from rollwrite.bulls.rules.state import BullsState
from rollwrite.scoring.views import as_json

#      1 2 3
#   1  . . .      N1-S1, N3-S3, W1-E1 and W3-E3 pen it.
#   2  . B .      No post has a number above 3, so 4 5 6 is a pass.
#   3  . . .
FIELD = {"name": "A", "size": [3, 3], "bulls": [[2, 2]], "value": 5}
ONES, THREES, NOTHING = [1, 1, 4], [3, 3, 4], [4, 5, 6]
PEN = "W3-E3 W1-E1 N3-S3 N1-S1"


def sheet(*lists, **rules):
    fields = [
        FIELD | {"name": name, "rolls": rolls} for name, rolls in zip("AB", lists, strict=False)
    ]
    return f"game: {spec_file(fields=fields, rules=rules)}|"


def passes_by_trying(spec, order):
    """The numbers of hammers left after this very order, with the game's own moves."""
    states, left = [(BullsState(spec).after(OpenField(0)), 0)], set()
    for state, drawn in states:
        if drawn == len(order) and not state.ended_by_pass:
            left.add(state.hammers)
        if play := state.open_field:
            state = state.after(Roll(play.printed_roll))
            if not state.fault(Pass()):
                states.append((state.after(Pass()), drawn))
            if drawn < len(order) and not state.fault(Draw(order[drawn])):
                states.append((state.after(Draw(order[drawn])), drawn + 1))
    return left


def random_sheet(chance):
    """A game on a small field, with a fence changed now and then."""
    rolls = [[chance.randint(1, 4) for _ in range(3)] for _ in range(chance.randint(3, 8))]
    rules = {"die": 4, "hammers": chance.randint(0, 3), "voluntary_pass": chance.random() < 0.2}
    spec = load(fields=[FIELD | {"rolls": rolls}], rules=rules)
    state = BullsState(spec).after(OpenField(0))
    paper = state.fields[0].copy()
    while (play := state.open_field) and len(paper.chords) < 5 and chance.random() < 0.95:
        state = state.after(Roll(play.printed_roll))
        step = chance.choice(legal_moves(state))
        state = state.after(step)
        stray = chance.choice(paper.geometry.grid.chords).fence
        fence = stray if chance.random() < 0.15 else getattr(step, "fence", None)
        if fence and not paper.fault(fence, None):
            paper.draw(fence)
    return spec, chance.sample(paper.fences, len(paper.fences))


@pytest.mark.parametrize("seeds", [range(120), *slow(range(120, 600))])
def test_it_agrees_with_trying_every_order(seeds):
    outcomes = set()
    for seed in seeds:
        spec, fences = random_sheet(random.Random(seed))
        left = set().union(*(passes_by_trying(spec, order) for order in permutations(fences)))
        log = "game: spec.toml|any order|field A|" + " ".join(map(str, fences))
        result = check(log)
        assert [p.rule for p in result.problems] == ([] if left else ["wrong-roll"]), seed
        if left:
            assert result.data["hammers_left"] == max(left)
            claims = range(spec.rules.hammers + 1)
            assert {n for n in claims if check(f"{log}|hammers left: {n}").legal} == left, seed
        outcomes.add(min(len(left), 2))
    assert outcomes == {0, 1, 2}


def test_without_the_line_order_counts():
    game = sheet([ONES, THREES, ONES, THREES])
    assert check(f"{game}any order|field A|{PEN}").data["dice_checked"]
    assert check(f"{game}dowolna kolejnosc|field A|{PEN}").legal
    assert not check(f"{game}field A|{PEN}").legal
    assert faults(check(f"{game}field A|any order")) == [(3, "syntax")]
    assert not check(f"{game}any order|field A|3 3 4: N3-S3").legal


@pytest.mark.parametrize(
    ("rolls", "fences", "column", "advice"),
    [
        ([ONES, THREES, ONES, THREES], "W3-E3 W1-E1 N2-E3 N1-S1", 13, "Look at N2–E3"),
        ([ONES, [2, 3, 4], THREES, ONES, THREES], PEN, 1, "Look at roll 2 (2 3 4): the rest fits"),
        ([[2, 3, 4]] * 2 + [ONES, THREES], "N1-S1 N3-S3", 1, "Look at roll 1 (2 3 4): no order"),
        ([ONES, THREES], PEN, 1, "The list ends at roll 2"),
    ],
)
def test_where_no_order_fits_one_problem_says_where_to_look(rolls, fences, column, advice):
    result = check(f"{sheet(rolls)}any order|field A|{fences}")
    [problem] = result.problems
    assert (problem.rule, problem.column) == ("wrong-roll", column)
    assert advice in problem.message
    assert result.data["fields"][0]["unused_posts"] == 12 - len(set(re.findall(r"\w\d", fences)))


def test_no_fence_can_follow_the_one_that_completes_the_field():
    game = sheet([ONES, THREES, ONES, THREES, [1, 2, 2]]) + f"any order|field A|{PEN}"
    assert [problem.rule for problem in check(f"{game} N2-W2").problems] == ["wrong-roll"]


@pytest.mark.parametrize(
    ("lines", "hammers", "rule"),
    [
        ("field B|N1-S1", 2, None),
        ("field B|N1-S1|hammers left: 2", 2, None),
        ("field B|N1-S1|hammers left: 0", 0, None),
        ("field B|N1-S1|hammers left: 3", 2, "claim"),
        ("hammers left: 2|field B|N1-S1|hammers left: 1", 1, None),
        ("hammers left: 3|field B|N1-S1", 2, "claim"),
        ("field B|hammers left: 1", 2, "claim"),
        ("field B|N1-S1|pass", 1, None),
        ("passes: 2|field B", 1, "wrong-roll"),
        ("field B|N1-S1|out of hammers", 0, None),
        ("field B|N1-S1|passes: 3", 0, None),
        ("field B|out of hammers", 0, "wrong-roll"),
        ("out of hammers", 0, "game-over"),
    ],
)
def test_the_passes_of_all_fields_agree_with_the_hammers(lines, hammers, rule):
    game = sheet([ONES, NOTHING, THREES, ONES, THREES], [ONES, NOTHING, NOTHING, NOTHING])
    result = check(f"{game}any order|field A|{PEN}|{lines}")
    assert [problem.rule for problem in result.problems] == ([rule] if rule else [])
    assert result.data["hammers_left"] == hammers


def test_the_game_can_end_only_where_the_rolls_take_every_hammer():
    log = "any order|field A|N1-S1|out of hammers"
    assert check(sheet([ONES, NOTHING, NOTHING], hammers=1) + log).legal
    assert faults(check(sheet([ONES, NOTHING, THREES], hammers=1) + log)) == [(5, "claim")]


def test_an_illegal_fence_is_one_problem_though_it_took_a_roll():
    game = sheet([ONES, [2, 2, 3], THREES, ONES, THREES])
    assert faults(check(f"{game}any order|field A|{PEN} N2-S2|hammers left: 3")) == [
        (4, "through-bull")
    ]


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(orders, "MOST_POSITIONS", 2)
    result = check(sheet([ONES, THREES, ONES, THREES]) + f"any order|field A|{PEN}")
    assert (result.legal, result.data["dice_checked"]) == (True, False)
    assert "its rolls were not checked" in result.notes[-1]


def reports(log, lenient=False):
    return results(log.replace("|", "\n"), lenient=lenient)


def test_the_report_keeps_an_order_that_fits():
    [report] = reports(sheet([THREES, NOTHING, ONES]) + "any order|field A|N1-S1 N3-S3")
    turns = [(list(dice), str(fence)) for dice, fence in report.play.state.fields[0].turns]
    assert turns == [(THREES, "N3-S3"), (NOTHING, "None"), (ONES, "N1-S1")]


TURNS = ["1 2 3: N1-S2", "4 5 6: W4-E5", "1 3 5: W1-E3", "2 4 6: N4-S6", "3 5 6: N3-W5"]
TURNS += ["1 2 4: S1-E2", "5 5 6: N5-S5", "2 6 6: N6-E6"]


@pytest.mark.parametrize("with_dice", [True, False])
@pytest.mark.parametrize(
    "order", ["1234567", "0134567", "014567", "02134567", "01x34567", "01x234567"]
)
def test_one_slip_is_one_problem(order, with_dice):
    rolls = [list(map(int, turn[:5].split())) for turn in TURNS]
    spec = spec_file(fields=[{"name": "A", "bulls": [[6, 3]], "value": 1, "rolls": rolls}])
    turns = ["1 3 5: N1-N3" if n == "x" else TURNS[int(n)] for n in order]
    log = "|".join(turn if with_dice else turn[7:] for turn in turns)
    assert len(check(f"game: {spec}|field A|{log}").problems) == 1


def test_a_pass_that_a_refused_fence_forced_is_no_second_problem():
    game = sheet([[2, 3, 4], [1, 2, 4], [1, 2, 4]])
    field = FIELD | {"missing_posts": ["S1", "E1", "W1"], "rolls": [[2, 3, 4], [1, 2, 4]]}
    assert faults(check(f"{game}field A|pass")) == [(3, "pass-not-allowed")]
    game = f"game: {spec_file(fields=[field])}|field A|"
    assert faults(check(f"{game}2 3 4: N1-E3|1 2 4: pass")) == [(3, "dice-mismatch")]


def test_lenient_ranks_a_sheet_without_its_illegal_fence():
    start = "game: raging-bulls|field A|bulls: 2,2 2,4 4,2|"
    pens = "N1-S1 N3-S3 N5-S5 W1-E1 W3-E3 W5-E5"
    log = f"{start}{pens} N2-S2|{start}{pens}|{start}{pens} N2|{start}{pens}|field C"
    assert [report.counts for report in reports(log)] == [False, True, False, False]
    slip, *others = reports(log, lenient=True)
    assert [report.counts for report in others] == [True, False, False]
    assert (slip.counts, slip.score.points, slip.exit_code) == (True, 21, 1)
    assert str(slip.verdict) == "has slips; ranked without them"
    assert [as_json(report)["forgiven"] for report in (slip, *others)] == [True, *[False] * 3]


def test_fences_out_of_step_with_the_rolls_get_a_hint_of_any_order():
    def is_hinted(lines):
        return any('"any order"' in note for note in check(start + lines).notes)

    start = sheet([ONES, ONES, THREES, THREES])
    assert is_hinted(f"field A|{PEN}")
    assert not is_hinted(f"any order|field A|{PEN}")
    assert not is_hinted("field A|N1-S1 W1-E1 N3-S3 W3-E3")
    assert not is_hinted("field A|1 1 4: N3-S3")
