"""`check --ask`. In the answers, a | stands for Enter."""

from pathlib import Path

from helpers import faults, run, spec_file, write

import rollwrite

PENS = "2,2 2,4 4,2|N1-S1 N3-S3 N5-S5|W1-E1 W3-E3 W5-E5||"
NO_MORE_FIELDS = "|||"


def ask(answers, *options):
    return run("check", "--ask", *options, stdin=answers.replace("|", "\n") + "\n")


def saved(name="out.log"):
    [result] = rollwrite.check(name)
    return result


def test_two_sheets_are_scored_saved_and_placed():
    done = ask(f"|Table 1|{PENS}{NO_MORE_FIELDS}2|out|y||Table 2|{PENS}{NO_MORE_FIELDS}3||n")
    assert done.returncode == 0
    assert (saved().data["player"], saved().data["total"], saved().legal) == ("Table 1", 27, True)
    assert [line.split()[:4] for line in done.stdout.splitlines()[-2:]] == [
        ["1", "Table", "2", "30"],
        ["2", "Table", "1", "27"],
    ]


def test_each_slip_is_answered_at_once_and_asked_again():
    done = ask(
        "wahoo|raging-buls|||2,2 2,4|2,2 2,4 4,2|N1-S1 N2-S2 N3-S3|N5-|N5-S5 W1-E1 W3-E3 "
        "W5-E5|||||9|1|out|n"
    )
    replies = [
        "score sheets",
        "Did you mean",
        "has 3 bulls",
        "runs through the bull",
        "not a list",
        "from 0 to 3",
    ]
    places = [done.stdout.index(reply) for reply in replies]
    assert places == sorted(places)
    assert (done.returncode, saved().data["total"]) == (0, 24)


def test_a_foul_that_is_on_the_paper_can_be_kept():
    done = ask(f"||2,2 2,4 4,2|N2-S2|keep|N1-S1||{NO_MORE_FIELDS}3|out|n")
    assert (done.returncode, faults(saved())) == (1, [(4, "through-bull")])
    assert saved().data["fields"][0]["unused_posts"] == 22


def test_undo_takes_back_a_whole_answer_and_reopens_a_field():
    ask(
        "||2,2 2,4 4,2|N6-S6 W6-E6|undo|N1-S1 N3-S3 N5-S5||undo|W1-E1 W3-E3 "
        f"W5-E5||{NO_MORE_FIELDS}3|out|n"
    )
    assert saved().data["total"] == 30


def test_a_pass_ended_the_game():
    ask(f"||{PENS}1,1 2,2 3,3 4,4|N1-S1||||0|y|out|n")
    data = saved().data
    assert (data["legal"], data["finished"], data["total"], len(data["fields"])) == (
        True,
        True,
        21,
        2,
    )


def test_on_a_sheet_with_rolls_one_foul_costs_one_roll():
    field = {"name": "A", "bulls": [[2, 2]], "value": 1, "rolls": [[1, 1, 2], [3, 3, 5], [5, 5, 5]]}
    done = ask("|N1-S1 N4-S4 N5-S5|keep||out|n", "--spec", spec_file(fields=[field]))
    assert "from roll 2 (3 3 5)" in done.stdout
    assert faults(saved()) == [(4, "dice-mismatch")]
    assert saved().data["fields"][0]["unused_posts"] == 20


def test_an_existing_file_is_replaced_only_on_a_yes():
    write("out.log", "mine")
    ask(f"||{PENS}{NO_MORE_FIELDS}3|out|n|no/folder|other|n")
    assert Path("out.log").read_text() == "mine"
    assert saved("other.log").data["total"] == 30


def test_when_the_answers_end_early_what_was_typed_is_shown():
    done = ask("||2,2 2,4 4,2|N1-S1")
    assert done.returncode == 2
    assert done.stdout.endswith("game: raging-bulls\nfield A\nbulls: 2,2 2,4 4,2\nN1-S1\n")
