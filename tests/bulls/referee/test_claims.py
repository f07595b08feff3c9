"""What a player wrote down: totals, scores and hammers, and words that no rule knows."""

import pytest
from helpers import check, faults, run, spec_file, write

from rollwrite.bulls.referee import fields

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


def report_of(log):
    return run("check", write("game.log", log.replace("|", "\n"))).stdout


@pytest.mark.parametrize(
    ("log", "finished", "total", "legal"),
    [
        (A + "total: 30", True, 30, True),
        (A + B + "total: 30|rank: Terri-bull|note: bedtime", True, 30, True),
        (A + "hammers left: 2|total: 27", True, 27, True),
        (A + "total: 27|hammers used: 1", True, 27, True),
        (A + "hammers left: 2|" + B + "pass|total: 27", True, 27, True),
        (A_WITH_DICE + B_WITH_A_PASS + "total: 27", True, 27, True),
        (A + "total: 21", False, 21, True),
        (A + "hammers left: 0|total: 21", False, 21, True),
        (A + "total: 27", False, 21, False),
        (A + "total: 30|" + B, False, 21, False),
        ("game: raging-bulls|total: 9", False, 0, False),
    ],
)
def test_a_closing_total_that_needs_the_hammers_finishes_the_game(log, finished, total, legal):
    result = check(log)
    assert (result.finished, result.data["total"], result.legal) == (finished, total, legal)
    assert result.data["rank"] == ("Terri-bull" if finished else None)


@pytest.mark.parametrize(
    ("lang", "keep", "key"), [("en", "Keep the", "hammers left:"), ("pl", "Zostaw", "młotki:")]
)
def test_a_blank_log_filled_in_for_one_field_counts_the_hammers(lang, keep, key):
    blank = run("new", "raging-bulls", "--log", "--lang", lang, "-o", "-").stdout
    assert f"# {keep} " in blank
    lines = blank.splitlines()
    first = next(n for n, line in enumerate(lines) if line in ("bulls:", "byki:"))
    lines[first : first + 2] = ["bulls: 2,2 2,4 4,2", " ".join(SIX)]
    assert lines[-2].endswith(key)
    assert check("|".join(lines)).data["total"] == 30
    lines[-2] += " 2"
    assert check("|".join(lines)).data["total"] == 27


def test_every_wrong_claim_is_reported():
    wrong = "score: 20|hammers left: 4|field B|score: 4|" + REST
    result = check(A + wrong + "hammers left: 2|hammers used: 0|total: 31|rank: Passa-bull")
    assert faults(result) == [(line, "claim") for line in (5, 6, 8, 12, 13, 14)]
    assert result.data["total"] == 27


def test_no_claim_is_judged_after_a_broken_rule():
    result = check(A + "N2-S2|score: 1|field B|" + REST + "hammers used: 9|total: 1")
    assert faults(result) == [(5, "through-bull")]


@pytest.mark.parametrize(
    ("closing", "confirmed"), [("total: 30", True), ("total: 31", False), ("", False)]
)
def test_a_right_total_is_confirmed(closing, confirmed):
    report = report_of(A + "field B|" + REST + closing)
    assert ("The written total, 30, is right." in report) == confirmed


@pytest.mark.parametrize(
    ("log", "left", "said"),
    [
        (A + B + REST + "hammers used: 1", 2, ""),
        (A + B + REST + "Użyte młotki: 3", 0, ""),
        (A + B + REST + "hammers used:", 3, ""),
        (A_WITH_DICE + B_WITH_A_PASS + REST + "hammers used 1", 2, ""),
        (A_WITH_DICE + B_WITH_A_PASS + REST + "hammers used: 2", 2, "2 used would leave 1."),
        (A + B + REST + "hammers used: 4", 3, "cannot be 4, since the game has 3"),
    ],
)
def test_hammers_used(log, left, said):
    result = check(log)
    assert result.data["hammers_left"] == left
    assert [said in problem.message for problem in result.problems] == [True] * bool(said)


@pytest.mark.parametrize(
    ("line", "rule", "said"),
    [
        ("total: 21+9 = 30", None, ""),
        ("total = 21 + 9 = 30 points", None, ""),
        ("razem: 30=21+9", None, ""),
        ("total: 21+9", None, ""),
        ("Total: 3 × 3 + 12 + 3*3 = 21 + 9 = 30", None, ""),
        ("score: 0x6 + 0 = 0", None, ""),
        ("total: 21+9 = 31", "claim", "The total is 30, not 31"),
        ("total: 21+8", "claim", "The total is 30, not 29"),
        ("total: 21+8 = 30", "claim", '30 is right, but "21+8" makes 29.'),
        ("score: 1x6 = 0", "claim", "makes 6"),
        ("total: 21+ = 30", "syntax", "whole number"),
        ("total: 29 = 30", "syntax", "whole number"),
        ("hammers left: 1+1", "syntax", "whole number"),
    ],
)
def test_a_claim_may_show_its_working(line, rule, said):
    problems = check(A + B + REST + line).problems
    assert [(p.rule, said in p.message) for p in problems] == [(rule, True)] * bool(rule)


@pytest.mark.parametrize(
    ("field", "hinted"),
    [
        ("bulls: 2,1 4,1 6,3|N1-S1", True),
        ("bulls: 2,1 4,1 6,3|5 5 6: N5-S5|1 1 6: N1-S1|field B|bulls: 9,9", True),
        ("bulls: 2,1 4,1 6,3|N1-S1 N2-S2", False),
        ("bulls: 2,1 4,1 6,3|N1-S1 N5-N6", False),
        ("bulls: 2,1 4,1 6,3|N5-S5", False),
    ],
)
def test_swapped_rows_and_columns_are_pointed_out(field, hinted):
    report = report_of("game: raging-bulls|field A|" + field)
    hint = 'Field A would be right with rows and columns swapped: "bulls: 1,2 1,4 3,6"'
    assert (hint in report, report.count("swapped")) == (hinted, hinted)


@pytest.mark.parametrize("bulls", [1, [[2, 5]]])
def test_a_swapped_bull_off_the_field_is_pointed_out(bulls):
    fields = [{"name": name, "bulls": bulls, "value": 1, "size": [3, 6]} for name in "AB"]
    log = f"game: {spec_file(fields=fields)}|field A|field B|bulls: 5,2|1 1 2: N1-S1"
    assert 'Field B would be right with rows and columns swapped: "bulls: 2,5"' in report_of(log)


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
