"""`check --ask`. In the answers, a | stands for Enter, and ^C for Ctrl-C."""

from pathlib import Path

import pytest
from helpers import faults, load, run, write

import rollwrite
from rollwrite.bulls.referee.referee import GameReferee
from rollwrite.games import load_spec
from rollwrite.language import built_in
from rollwrite.referee import Marking
from rollwrite.scoring.ask import Pile

PENS = "2,2 2,4 4,2|N1-S1 N3-S3 N5-S5|W1-E1 W3-E3 W5-E5||"
NO_MORE_FIELDS = "|||"
SHEET = f"{PENS}{NO_MORE_FIELDS}3|30|"


class Teacher:
    def __init__(self, answers, language="en"):
        self.answers = answers.split("|")
        self.language = built_in(language)
        self.screen = ""

    def ask(self, question):
        self.say(question)
        if not self.answers:
            raise EOFError
        if (answer := self.answers.pop(0)) == "^C":
            raise KeyboardInterrupt
        return answer

    def say(self, text):
        self.screen += self.language.show(text) + "\n"

    refuse = say

    def marks(self, spec=None, names=(), file="out.log"):
        pile = Pile(self, spec or load_spec("raging-bulls"), file, Marking())
        self.totals = [result.score.points for result in pile.sheets(names)]
        assert not self.answers
        return self.screen


def saved(name="out.log"):
    [result] = rollwrite.check(name)
    return result


def players(name="out.log"):
    return [(result.data["player"], result.data["total"]) for result in rollwrite.check(name)]


def test_two_sheets_are_scored_saved_in_one_file_and_placed():
    answers = f"wahoo|raging-buls||Table 1|{PENS}{NO_MORE_FIELDS}2||out|y||Table 2|{SHEET}n|"
    done = run("check", "--ask", stdin=answers.replace("|", "\n"))
    assert done.returncode == 0
    assert done.stdout.index("score sheets") < done.stdout.index("Did you mean")
    assert players() == [("Table 1", 27), ("Table 2", 30)]
    assert [line.split()[:4] for line in done.stdout.splitlines()[-2:]] == [
        ["1", "Table", "2", "30"],
        ["2", "Table", "1", "27"],
    ]


def test_each_slip_is_answered_at_once_and_asked_again():
    screen = Teacher(
        "|two|2,2 2,4|2,2 2,4 4,2|N1-S1 N2-S2 N3-S3|N5-|N5-S5 W1-E1 W3-E3 W5-E5|||||9|1|x|24|?|n"
    ).marks()
    replies = ["Give each bull", "has 3 bulls", "runs through the bull", "not a list"]
    replies += ["from 0 to 3", "a whole number", "y or n"]
    places = [screen.index(reply) for reply in replies]
    assert places == sorted(places)
    assert (saved().legal, saved().data["total"]) == (True, 24)


def test_a_foul_that_is_on_the_paper_can_be_kept():
    Teacher(f"|2,2 2,4 4,2|N2-S2|keep|N1-S1||{NO_MORE_FIELDS}3||n").marks()
    assert faults(saved()) == [(4, "through-bull")]
    assert saved().data["fields"][0]["unused_posts"] == 22


def test_undo_takes_back_a_whole_answer_and_reopens_a_field():
    screen = Teacher(
        "|undo|2,2 2,4 4,2|N6-S6 W6-E6|undo|N1-S1 N3-S3 N5-S5||undo|W1-E1 W3-E3 "
        f"W5-E5||{NO_MORE_FIELDS}3||n"
    ).marks()
    for reply in ("Nothing to take back", "Took back N6-S6 W6-E6.", "Back in field A"):
        assert reply in screen
    assert saved().data["total"] == 30


def test_a_pass_ended_the_game():
    Teacher(f"|{PENS}1,1 2,2 3,3 4,4|N1-S1||||0|y|21|n").marks()
    data = saved().data
    assert (data["legal"], data["finished"], len(data["fields"])) == (True, True, 2)


def test_the_log_is_judged_once_however_many_answers_there_are(monkeypatch):
    checks, check = [], GameReferee.check
    monkeypatch.setattr(GameReferee, "check", lambda *given: checks.append(1) or check(*given))
    Teacher(f"|{SHEET}n").marks()
    assert len(checks) == 1


@pytest.mark.parametrize(
    ("typed", "mending"),
    [
        (SHEET.replace("W5-E5", "W3-E5"), "Z|a|remove N6-S6|remove E5-W3|W5-E5||"),
        (SHEET.replace("4,2", "6,2"), "A|bulls: 2,2 2,4 4,2||"),
        (f"|{NO_MORE_FIELDS}3|30|", f"A|{PENS}"),
        (SHEET.replace("|3|30", "|2|30"), "hammers|3|"),
        (SHEET.replace("|30", "|39"), "total|30|"),
    ],
)
def test_a_total_that_differs_lets_a_typing_slip_be_mended(typed, mending):
    screen = Teacher(f"|{typed}{mending}n").marks()
    assert screen.count("but what you typed gives") == 1
    assert (saved().legal, saved().data["total"]) == (True, 30)


def test_the_field_is_shown_and_the_players_own_wrong_sum_stays():
    screen = Teacher(f"|2,2 2,4 4,2|N1-S1 N3-S3 W1-E1 W3-E3||{NO_MORE_FIELDS}3|99|A|||n").marks()
    assert "      N1  +   N3  +   +   +\n  W1  .   .   .   .   .   .   E1\n" in screen
    assert "  +   .   B   .   b   .   .   +\n" in screen
    assert [problem.rule for problem in saved().problems] == ["claim"]


def test_printed_rolls_take_their_fences_in_any_order():
    field = {"name": "A", "bulls": [[2, 2]], "value": 1, "rolls": [[1, 1, 2], [3, 3, 5]]}
    screen = Teacher("|N3-S3 N1-S1||3||y||N1-S1 N4-S4||3||n").marks(load(fields=[field]))
    assert screen.count("Look at N4–S4") == 1
    assert [result.legal for result in rollwrite.check("out.log")] == [True, False]


def test_it_goes_down_the_list_and_takes_up_where_it_was_stopped():
    names = ["Ola", "Kuba Nowak", "Kuba Nowak (2)"]
    teacher = Teacher(f"|{SHEET}n||2,2 2,4 4,2|^C")
    with pytest.raises(KeyboardInterrupt):
        teacher.marks(names=names)
    assert teacher.screen.endswith("player: Kuba Nowak (2)\nfield A\nbulls: 2,2 2,4 4,2\n")
    assert players() == [("Ola", 30)]
    screen = Teacher(f"n|y|{SHEET}n").marks(names=names)
    assert "already holds the sheet of 1 person" in screen
    assert players() == [("Ola", 30), ("Kuba Nowak (2)", 30)]


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", ""), ("utf-16", "\r\n")])
def test_a_log_that_is_there_is_added_to_and_keeps_its_bytes(encoding, ending):
    before = f"game: raging-bulls{ending or chr(10)}player: Zoë{ending}".encode(encoding)
    write("out.log", before)
    Teacher(f"Łucja|{SHEET}n").marks()
    assert Path("out.log").read_bytes().startswith(before)
    assert players() == [("Zoë", 0), ("Łucja", 30)]


@pytest.mark.parametrize(("name", "encoding"), [("Søren", "cp1252"), ("Łucja", "utf-8-sig")])
def test_a_log_in_a_code_page_is_never_left_in_two_encodings(name, encoding):
    write("out.log", "game: raging-bulls\nplayer: François Sørensen\n".encode("cp1252"))
    Teacher(f"{name}|{SHEET}n").marks()
    text = Path("out.log").read_text(encoding)
    assert "François Sørensen" in text and name in text
    assert players() == [("François Sørensen", 0), (name, 30)]


def test_another_file_is_left_alone_and_unsaved_sheets_wait_for_a_name():
    write("out.log", "mine")
    screen = Teacher(f"Ala|{SHEET}|y|Ola|{SHEET}out|no/folder|other|n").marks(file=None)
    assert "not a log" in screen
    assert Path("out.log").read_text() == "mine"
    assert players("other.log") == [("Ala", 30), ("Ola", 30)]


def test_when_the_answers_end_early_what_was_typed_is_shown():
    done = run("check", "--ask", stdin="\n\n2,2 2,4 4,2\nN1-S1\n")
    assert done.returncode == 2
    assert done.stdout.endswith("game: raging-bulls\nfield A\nbulls: 2,2 2,4 4,2\nN1-S1\n")


def test_in_polish_the_answers_and_the_log_are_polish():
    typed = f"Ola|2,2 2,4 4,2|cofnij|{PENS}{NO_MORE_FIELDS}2|30|mlotki|3|nie"
    assert "Dopisano do pliku out.log." in Teacher(typed, "pl").marks()
    lines = Path("out.log").read_text("utf-8").splitlines()
    assert lines[:4] == ["gra: raging-bulls", "gracz: Ola", "pole A", "byki: 2,2 2,4 4,2"]
    assert lines[-2:] == ["pozostałe młotki: 3", "razem: 30"]
    assert (saved().legal, saved().data["player"]) == (True, "Ola")


@pytest.mark.parametrize("name", ["Table # 2", "Ola K.", 'Jo "the kid"', "Nowak, Ala", "Pas"])
def test_a_name_comes_back_from_the_class_file(name):
    Teacher(f"|{SHEET}n").marks(names=[name])
    assert "already holds" in Teacher("n").marks(names=[name])
    assert saved().legal


def test_a_sheet_of_ones_own_is_saved_with_its_fingerprint():
    spec = load()
    Teacher(f"Ola|{SHEET}n").marks(spec)
    line = f"game: spec.toml {spec.origin.fingerprint}\n"
    assert line in Path("out.log").read_text(encoding="utf-8-sig")
