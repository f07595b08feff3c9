"""`total:` and `hammers left:` on the way, and words that no rule knows."""

import pytest
from helpers import check, faults

from rollwrite.games.bulls.checking import fields

SIX = ["N1-S1", "N3-S3", "N5-S5", "W1-E1", "W3-E3", "W5-E5"]
START = "game: raging-bulls|field A|bulls: 2,2 2,4 4,2|"
A = START + " ".join(SIX) + "|"
A_WITH_DICE = START + "".join(f"{fence[1]} {fence[1]} 6: {fence}|" for fence in SIX)
B = "field B|bulls: 1,1 2,2 3,3 4,4|"
# Every 6 is used twice, so 6 6 6 allows nothing.
B_WITH_A_PASS = B + "6 6 6: N6-S6|6 6 6: N6-E6|6 6 6: S6-W6|6 6 6: E6-W6|6 6 6: pass|"
REST = "field C|field D|"


@pytest.mark.parametrize(
    ("log", "right"),
    [
        (A + "total: 21|" + B + REST, True),
        (A + "total: 30|" + B + REST, True),
        (A + "total: 22|" + B + REST, False),
        (A + B + REST + "total: 21", False),
        ("game: raging-bulls|total: 0|" + A.partition("|")[2] + B + REST, False),
    ],
)
def test_a_total_on_the_way_holds_there_or_at_the_end(log, right):
    assert [problem.rule for problem in check(log).problems] == ([] if right else ["claim"])


def test_a_wrong_total_on_the_way_shows_both_sums():
    [problem] = check(A + "total: 22|" + B + REST).problems
    assert "The total is 30, not 22" in problem.message
    assert "Up to this line it is 21." in problem.message


@pytest.mark.parametrize(
    ("log", "hammers", "finished", "said"),
    [
        (A_WITH_DICE + "hammers left: 3|" + B_WITH_A_PASS + REST, 2, True, ""),
        (A_WITH_DICE + "hammers left: 2|" + B_WITH_A_PASS + REST, 2, True, ""),
        (A_WITH_DICE + "hammers left: 1|" + B_WITH_A_PASS + REST, 2, True, "3 at this line and 2"),
        (A_WITH_DICE + B_WITH_A_PASS + REST + "hammers left: 3", 2, True, "leave 2, not 3"),
        (START + "hammers left: 2|" + B_WITH_A_PASS + REST, 2, True, ""),
        (A + "hammers left: 3|" + B + "pass|" + REST, 2, True, ""),
        (A + "hammers left: 2|" + B + "pass|" + REST, 1, True, "If 2 is the final count"),
        (A + "hammers left: 2|pass|" + B + REST, 1, True, "If 2 is the final count"),
        (A + "hammers left: 2|" + B + "pass|" + REST + "total: 27", 2, True, ""),
        (A + "hammers left: 2|" + B + "pass|" + REST + "total: 24", 1, True, ""),
        (A + "pass|hammers left: 2|" + B + REST, 2, True, ""),
        (A + "hammers left: 2|" + B + "passes: 2|" + REST, 0, True, ""),
        (A + "hammers left: 2|" + B + "pass|" + REST + "hammers left: 1", 1, True, ""),
        (A + "hammers left: 2|" + B + "pass|" + REST + "hammers left: 2", 2, True, ""),
        (A + "hammers left: 0|" + B + "pass|" + REST, 0, True, ""),
        (A + "hammers left: 0|" + B + "pass", 0, True, "If 0 is the final count"),
        (A + "hammers left: 1|" + B + "out of hammers", 0, True, ""),
        (A + B + "out of hammers|hammers left: 1", 0, True, "leave 0, not 1"),
        (A + "hammers left: 1|" + B + "hammers left: 2|" + REST, 1, True, "never comes back"),
        (A + "hammers left: 1|" + B + "passes: 3|" + REST, 0, True, "too few hammers"),
        (A + "hammers left: 4|" + B, 3, False, "starts with 3 hammers"),
        ("game: raging-bulls|hammers left: 2|field A|" + B + "pass|" + REST, 2, True, ""),
        ("game: raging-bulls|field A|hammers left: 2|field B|" + REST, 2, True, ""),
    ],
)
def test_hammers_on_the_way(log, hammers, finished, said):
    result = check(log)
    assert (result.data["hammers_left"], result.finished) == (hammers, finished)
    remarks = [*(problem.message for problem in result.problems), *result.notes]
    assert len(remarks) == bool(said)
    assert said in "".join(remarks)
    assert result.legal == (not said or "final count" in said)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("rank: Fantastic", "syntax"),
        ("rank: Ciele", "claim"),
        ("field notes", "syntax"),
        ("field B!x", "syntax"),
        ("field E", "field-order"),
        ("field 2", "field-order"),
    ],
)
def test_a_word_that_we_do_not_know_is_no_broken_rule(line, rule):
    assert faults(check(A + line)) == [(5, rule)]


def test_abandon_does_not_count_the_passes_again(monkeypatch):
    """Counted in steps, not in seconds."""
    looks = []

    class Watched(fields.Passes):
        def __getattribute__(self, name):
            looks.append(name)
            return super().__getattribute__(name)

    passes = fields.FieldJudge.passes
    monkeypatch.setattr(
        fields.FieldJudge, "passes", lambda self, line, _: passes(self, line, Watched(1, True))
    )
    result = check(START + "pass|" * 300 + "abandon|" * 300)
    assert result.data["more_problems"] > 500
    assert 300 <= len(looks) < 300 * 20
