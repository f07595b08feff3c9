"""Numbers before a turn, and marks after it."""

import re
import unicodedata

import pytest
from helpers import check, faults, json_lines, run, write
from typed_logs import BULLS, WAHOO, is_refused, notes, results

TURN = r"(?m)^(?=[0-9N]|pass|red|green)"
FIELD = "game: raging-bulls|field A|bulls: 2,3 4,4 5,2"


def numbered(log, form, where):
    numbers = iter(range(1, 99))
    return re.sub(where, lambda _: form.format(next(numbers)), log)


@pytest.mark.parametrize("log", [BULLS, WAHOO], ids=["bulls", "wahoo"])
@pytest.mark.parametrize("where", [TURN, "(?m)^"], ids=["turns", "all"])
@pytest.mark.parametrize(
    "form",
    [
        *(
            "#{} ",
            "#{}… ",
            "#{}...",
            "#{}. ",
            "#{}: ",
            "  #{}\t",
            "[19:04] Ola: #{} ",
            "{}… ",
            "{}... ",
            "{}.) ",
        ),
        *("{}: ", "{} - ", "[{}] ", "Turn {}: ", "Ruch {}. ", "{},", "{};", '"{}"\t', ",{}.,"),
    ],
)
def test_a_turns_number_changes_nothing(log, where, form):
    assert results(numbered(log, form, where)) == results(log)


@pytest.mark.parametrize("log", [BULLS, WAHOO], ids=["bulls", "wahoo"])
@pytest.mark.parametrize("mark", [".", ",", "!", "?", "!!", "?!", "...", "…", " !", ".,,", ". # x"])
def test_a_mark_after_a_line_changes_nothing(log, mark):
    assert results(re.sub(r"(?m)(?<!Ola)$", mark, log)) == results(log)


@pytest.mark.parametrize("dash", ["/", "--", "↔", " <-> ", "⟷"])
def test_other_dashes(dash):
    assert results(re.sub(r"(?<=\d)-", dash, BULLS)) == results(BULLS)


@pytest.mark.parametrize(
    "line",
    [
        "#3 3 5: N3-S3",
        "#335 N3-S3",
        "#3,3,5,N3-S3",
        "# 3 3 5: N3-S3",
        "#1 in the league",
        "1. 1 1 1: N1-S1|#2. 3 3 5: N3-S3",
        "#1. 3 3 5: N3-S3|2. 1 1 1: N1-S1",
        "#1 1 1 1: N1-S1|#3 3 5: N3-S3",
    ],
)
def test_a_turn_put_out_of_play_stays_a_comment(line):
    assert check(f"{FIELD}|{line}").legal


@pytest.mark.parametrize(
    "lines",
    [
        "#1 1 1 1: N1-S1|#2 3 3 5: N3-",
        "#1 3 3 5: N3-|#2 1 1 1: N1-S1",
        "#1 1 1 1: N1-S1|#2 3 3 5 N3 S3 oops",
        "1;1;1;1;N1-S1|2;2;;5;N2-E5",
        "55: N5-S5",
        "0: N5-S5",
        "1 3 5 5: N3-E5",
    ],
)
def test_a_slip_in_a_numbered_turn_is_reported(lines):
    assert is_refused(f"{FIELD}|{lines}".replace("|", "\n"))


@pytest.mark.parametrize("line", ["# 1 3 3 5: N3-S3", "#1 3 3 5: N3-"])
def test_a_comment_that_may_be_a_numbered_turn_is_noted(line):
    assert "Passed over as a comment" in notes(f"{FIELD}|{line}".replace("|", "\n"))


@pytest.mark.parametrize("lines", ["#1 red 6|#2 rde 4: 1-5", "#9 red 6: base-1 🎉|#9 red 4: 1-5"])
def test_a_slip_in_a_numbered_roll_is_reported(lines):
    assert is_refused(f"game: wahoo|players: red green|{lines}".replace("|", "\n"))


def test_a_slip_in_a_numbered_column_is_pointed_at_and_not_the_number():
    [problem] = check("1;game: wahoo|2;players: red green|3;at green: 12 bas base base").problems
    assert (problem.line, problem.column, problem.length) == (3, 16, 3)


def test_a_file_reads_the_same_whatever_was_checked_before_it():
    log = f"{FIELD}|1. 1 1 1: N1-S1|#2. 3 3 5: N3-S3".replace("|", "\n")
    done = run("check", "--json", write("a.log", log), write("b.log", log))
    assert [game["legal"] for game in json_lines(done)] == [True, True]


def test_rows_numbered_and_left_empty():
    assert faults(check(f"{FIELD}|1,3 3 5,N3-S3|2,,|3,,")) == [(4, "through-bull")]


def test_accents_typed_as_characters_of_their_own():
    log = "gra: wahoo\ngracze: żółty czerwony\nżółty 6: baza-15\nżółty 4: 15-środek"
    assert results(unicodedata.normalize("NFD", log)) == results(log)
    assert results(unicodedata.normalize("NFD", numbered(log, "#{} ", "(?m)^(?=ż)"))) == results(
        log
    )
    assert check(log).legal
