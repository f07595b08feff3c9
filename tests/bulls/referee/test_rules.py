"""Every rule of Raging Bulls, through the log."""

import pytest
from helpers import check, faults, spec_file

#      1 2 3 4 5 6
#   1  . . . . . .
#   2  . B . B . .        N1-S1, N3-S3, N5-S5, W1-E1, W3-E3 and W5-E5
#   3  . . . . . .        make a pen for each, and leave 12 posts.
#   4  . B . . . .
FIELD_A = "game: raging-bulls|field A|bulls: 2,2 2,4 4,2|"
SIX = ["N1-S1", "N3-S3", "N5-S5", "W1-E1", "W3-E3", "W5-E5"]
COMPLETE = FIELD_A + " ".join(SIX) + "|"
WITH_DICE = FIELD_A + "".join(f"{f[1]} {f[1]} 6: {f}|" for f in SIX)
REST = "field B|field C|field D|"
# Every 6 is used twice or runs through a bull, so 6 6 6 allows nothing.
STUCK = FIELD_A + "6 6 6: N6-S6|6 6 6: N6-E6|6 6 6: S6-W6|6 6 6: E6-W6|"


@pytest.mark.parametrize(
    ("turns", "rule"),
    [
        ("1 3 6: N1-E3", None),
        ("6 3 1: E3-N1", None),
        ("1 4 7: N1-E4", "die-range"),
        ("0 1 4: N1-E4", "die-range"),
        ("7 1 4: N7-N4", "die-range"),
        ("1 4 6: N1-E7", "no-such-post"),
        ("1 4 6: N0-N4", "no-such-post"),
        ("2 3 5: N1-N4", "same-side"),
        ("1 1 5: N1-N1", "same-side"),
        ("1 3 5: N1-E4", "dice-mismatch"),
        ("1 3 5: N1-S1", "dice-mismatch"),
        ("1 3 5: N2-S2", "dice-mismatch"),
        ("2 2 5: N2-S2", "through-bull"),
        ("1 3 6: N3-W6", "through-bull"),
        ("1 3 6: N1-E3|1 3 3: E3-N1", "fence-repeated"),
        ("1 3 6: N1-E3|1 5 6: N1-E5", "post-used"),
        ("1 3 6: N1-E3|1 1 5: N1-E5", None),
        ("1 3 6: N1-E3|1 5 5: N1-E5", "post-used"),
        ("1 3 6: N1-E3|1 1 5: N1-S1", "post-used"),
        ("1 3 6: N1-E3|1 1 1: N1-S1", None),
        ("1 3 6: N1-E3|1 5 6: S1-E5|1 1 1: N1-S1", None),
        ("1 3 6: N1-E3|1 5 6: S1-E5|1 1 5: N1-E5", "post-used"),
        ("1 3 6: N1-E3|1 1 5: N1-E5|1 1 1: N1-S1", "post-exhausted"),
        ("1 2 3: pass", "pass-not-allowed"),
        ("abandon|1 3 6: N1-E3", "field-closed"),
        ("abandon|N1-E4", "field-closed"),
        ("N1-E3|E3-S5|S5-N1", "post-used"),
        ("N1-E1|E1-S5|S5-N1", None),
        ("N1-E3|N1-E5|N1-E6", "post-exhausted"),
        ("N1-E3|1 5 6: S1-E5", "syntax"),
        ("1 5 6: S1-E5|N1-E4", "syntax"),
        ("1 5 6: S1-E5|pass", "syntax"),
    ],
)
def test_the_last_turn(turns, rule):
    last = 4 + turns.count("|")
    assert faults(check(FIELD_A + turns)) == ([(last, rule)] if rule else [])


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("field A|bulls: 1,1 2,2 7,1|1 1 1: N9-N9", [(3, "bull-position")]),
        ("field A|bulls: 1,1 2,2 1,1", [(3, "bull-position")]),
        ("field A|bulls: 0,1", [(3, "bull-position")]),
        ("field A|bulls: 1,1 2,2", [(3, "bull-count")]),
        ("field A|bulls: 1,1 2,2 3,3 4,4", [(3, "bull-count")]),
        ("field A|N1-S1|N2-S2", [(3, "bull-count")]),
        ("field A|pass", [(3, "bull-count")]),
        ("field B|bulls: 9,9|field C", [(2, "field-order")]),
        ("field A|field A|field B", [(3, "field-order")]),
        ("field A|field X|field C", [(3, "field-order")]),
        ("bulls: 1,1 2,2 3,3|N1-S1", [(2, "field-order")]),
        (
            "field A|bulls: 1,1|field B|bulls: 1,1 2,2 3,3 4,4|N1-N2",
            [(3, "bull-count"), (6, "same-side")],
        ),
    ],
)
def test_faulty_fields_and_bulls_leave_the_turns_unchecked(log, expected):
    result = check(f"game: raging-bulls|{log}")
    assert faults(result) == expected
    assert any("not checked" in note for note in result.notes)


def test_a_complete_field_scores_its_bulls_and_posts():
    data = check(WITH_DICE + REST).data
    assert data["fields"][0] == {
        "name": "A",
        "penned": 3,
        "complete": True,
        "unused_posts": 12,
        "score": 21,
    }
    assert (data["total"], data["rank"], data["finished"], data["dice_checked"]) == (
        30,
        "Terri-bull",
        True,
        True,
    )


def test_an_unfinished_game_has_no_hammer_points_and_no_rank():
    data = check(FIELD_A + " ".join(SIX[:5])).data
    assert (data["legal"], data["finished"], data["total"], data["rank"]) == (True, False, 6, None)


def test_the_field_ends_when_complete_but_paper_shows_no_order():
    assert faults(check(WITH_DICE + "6 6 1: N6-S6")) == [(10, "field-closed")]
    assert check(COMPLETE + "abandon|N6-S6").data["total"] == 19


def test_the_fourth_pass_ends_the_game():
    three = check(STUCK + "6 6 6: pass|" * 3)
    assert (three.legal, three.finished, three.data["hammers_left"]) == (True, False, 0)
    ended = STUCK + "6 6 6: pass|" * 4
    assert check(ended).legal
    assert check(ended).finished
    assert check(ended + "out of hammers").data["dice_checked"]
    for more in ("1 1 2: N1-S1", "abandon", "field B"):
        assert faults(check(ended + more)) == [(12, "game-over")]


@pytest.mark.parametrize(
    ("log", "hammers", "finished", "rule"),
    [
        (COMPLETE + "pass|passes: 2", 0, False, None),
        (COMPLETE + "passes: 4", 0, False, "game-over"),
        (COMPLETE + "out of hammers", 0, False, "game-over"),
        (FIELD_A + "passes: 4|N1-S1", 0, True, None),
        (FIELD_A + "passes: 5", 0, True, "game-over"),
        (FIELD_A + "N1-S1|abandon|passes: 2", 1, False, None),
        (FIELD_A + "N1-S1|out of hammers", 0, True, None),
        (FIELD_A + "out of hammers|passes: 3", 0, True, None),
        (FIELD_A + "N1-S1|out of hammers|field B", 0, True, "game-over"),
        (COMPLETE + REST + "hammers left: 1", 1, True, None),
        (COMPLETE + "pass|" + REST + "hammers left: 3", 2, True, "claim"),
        (WITH_DICE + REST + "hammers left: 2", 3, True, "claim"),
    ],
)
def test_hammers_without_dice(log, hammers, finished, rule):
    result = check(log)
    assert (result.data["hammers_left"], result.finished) == (hammers, finished)
    assert [problem.rule for problem in result.problems] == ([rule] if rule else [])


@pytest.mark.parametrize(
    ("claims", "shows"),
    [
        ("score: 20|" + REST, "scores 21, not 20: penned 3 × 3 + unused posts 12"),
        (REST + "total: 21", "is 30, not 21: 21 for field A"),
        (REST + "rank: Passa-bull", '30 is "Terri-bull"'),
        ("rank: Terri-bull", "unfinished game has no rank"),
    ],
)
def test_a_wrong_claim_shows_the_right_sum(claims, shows):
    [problem] = check(COMPLETE + claims).problems
    assert problem.rule == "claim"
    assert shows in problem.message


@pytest.mark.parametrize("rank", ["Terri-bull", "TERRIBULL", "terri – bull", "Same byki"])
def test_right_claims_pass_in_any_spelling_or_language(rank):
    assert check(f"{COMPLETE}score: 21|{REST}total: 30|rank: {rank}").legal


def test_after_a_problem_checking_goes_on_but_no_claim_is_judged():
    result = check(FIELD_A + "score: 99|N2-S2|N1-S1|N1-N2|total: 99")
    assert faults(result) == [(5, "through-bull"), (7, "same-side")]
    assert result.data["fields"][0]["unused_posts"] == 22


def test_a_message_names_the_bull_and_only_legal_alternatives():
    [problem] = check(FIELD_A + "4 4 5: N4-S4").problems
    assert "N4–S4 runs through the bull at row 2, column 4." in problem.message
    offered = problem.message.split("could draw ")[1].replace(" or ", ", ").split(", ")[:-1]
    assert len(offered) == 4
    assert all(check(f"{FIELD_A}4 4 5: {fence}").legal for fence in offered)


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("3 3 1: N3-S3", "through-pond"),
        ("1 1 1: N1-W1", "no-such-post"),
        ("4 4 1: W4-E4", "no-such-post"),
        ("1 2 3: pass", None),
        ("bulls: 2,2", None),
        ("bulls: 2,1", "bull-position"),
    ],
)
def test_a_spec_of_ones_own(lines, rule):
    field = {
        "name": "A",
        "bulls": [[2, 2]],
        "value": 1,
        "size": [3, 5],
        "ponds": [[1, 3]],
        "missing_posts": ["W1"],
    }
    spec = spec_file(rules={"voluntary_pass": True}, fields=[field])
    assert faults(check(f"game: {spec}|field A|{lines}")) == ([(3, rule)] if rule else [])


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("2 1 1: N1-S1|3 3 5: N3-S3", []),
        ("N1-S1 N3-S3", []),
        ("N3-S3|N1-S1", [(3, "dice-mismatch")]),
        ("1 1 3: N1-S1", [(3, "wrong-roll")]),
        ("1 1 7: N1-S1", [(3, "die-range")]),
        ("pass", [(3, "pass-not-allowed")]),
        ("1 1 3: N1-S1|3 3 5: N3-S3", [(3, "wrong-roll")]),
        ("N1-S1 N3-S3 N5-S5|W1-E1", [(4, "field-closed")]),
    ],
)
def test_printed_rolls(turns, expected):
    field = {"name": "A", "bulls": [[2, 2]], "value": 1, "rolls": [[1, 1, 2], [3, 3, 5], [5, 5, 5]]}
    result = check(f"game: {spec_file(fields=[field])}|field A|{turns}")
    assert faults(result) == expected
    assert result.data["dice_checked"]


def test_fences_in_an_unchecked_field_had_no_dice_either():
    assert not check("field A|bulls: 2,2|N1-S1").data["dice_checked"]
