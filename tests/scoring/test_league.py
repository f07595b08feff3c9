"""Rounds add up to a league, and its table opens rightly wherever it goes."""

from pathlib import Path

import openpyxl
import pages
import pytest
from helpers import json_lines, run, spec_file, write

import rollwrite
from rollwrite.scoring.players import is_near

SURE = {"unsure": [], "unreadable": []}
ILLEGAL = "bulls: 2,3 4,4 5,2\nN3-S3\n"


def sheet(player, hammers, field_a=""):
    """A finished game whose total is 3 for each hammer."""
    fields = f"field A\n{field_a}field B\nfield C\nfield D\n"
    return f"game: raging-bulls\nplayer: {player}\n{fields}hammers left: {hammers}\n"


def rounds(*weeks):
    return [
        write(f"week{number}.log", "".join(sheet(*game) for game in games))
        for number, games in enumerate(weeks, 1)
    ]


@pytest.fixture
def term():
    return rounds(
        [("Ola Mięta", 3), ("Kuba", 2), ("Zosia", 2)],
        [("KUBA", 3), ("Zosia", 0)],
        [("ola  mięta", 3), ("Kuba", 1), ("Zosia", 3)],
    )


def summary(league):
    return [(row["place"], row["player"], row["total"]) for row in league.rows]


def test_scores_add_up_whatever_a_names_case_and_ties_share_a_place(term):
    done = run("league", *term, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json_lines(done) == [
        {"player": "Kuba", "place": 1, "total": 18, "rounds": [6, 9, 3], **SURE},
        {"player": "Ola Mięta", "place": 1, "total": 18, "rounds": [9, None, 9], **SURE},
        {"player": "Zosia", "place": 3, "total": 15, "rounds": [6, 0, 9], **SURE},
    ]


def test_the_worst_rounds_are_dropped(term):
    expected = [(1, "Ola Mięta", 18), (2, "Kuba", 15), (2, "Zosia", 15)]
    assert summary(rollwrite.league(term, best=2)) == expected
    assert rollwrite.league(term, best=9) == rollwrite.league(term)


def test_places_add_up_and_an_absence_is_last_place(term):
    league = rollwrite.league(term, by="places")
    assert summary(league) == [(1, "Ola Mięta", 5), (1, "Zosia", 5), (3, "Kuba", 6)]
    assert league.rows[0]["places"] == [1, 3, 1]
    assert summary(rollwrite.league(term, by="places", best=2))[0] == (1, "Ola Mięta", 2)


def test_near_misses_are_pointed_out_and_never_merged():
    league = rollwrite.league(
        rounds([("Ola Mięta", 3), ("Ala", 1), ("Ula", 1)], [("Ola Mieta", 2), ("Ala", 1)])
    )
    assert [row["total"] for row in league.rows] == [9, 6, 6, 3]
    [note] = league.notes
    assert '"Ola Mięta" and "Ola Mieta" are counted as two' in note


@pytest.mark.parametrize(
    ("first", "second", "near"),
    [
        ("Kuba Nowak", "Nowak Kuba", True),
        ("Kuba Nowak", "Kuba", True),
        ("Małgosia", "Malgosja", True),
        ("Table 1", "Table 2", False),
        ("Kuba Nowak", "Zosia Lis", False),
    ],
)
def test_which_names_are_near(first, second, near):
    assert is_near(first, second) == near


def test_no_game_is_lost_or_counted_twice_in_silence():
    league = rollwrite.league(rounds([("Ola", 3), ("ola", 3), ("Ola", 1), ("", 2)]))
    assert summary(league) == [(1, "week1.log:22", 6), (2, "Ola", 3)]
    assert [row["unsure"] for row in league.rows] == [[], [0]]
    assert all(said in " ".join(league.notes) for said in ("same sheet", "lowest", "no player"))


def test_an_illegal_sheet_counts_without_its_fence_unless_the_marking_is_strict():
    week = rounds([("Ola", 3, ILLEGAL), ("Kuba", 1)])
    strict, lenient = run("league", *week, "--strict"), run("league", *week)
    assert (strict.returncode, lenient.returncode) == (1, 1)
    assert strict.stdout.splitlines()[2].split() == ["2", "Ola", "0!", "0"]
    assert "leave out --strict" in strict.stderr
    assert lenient.stdout.splitlines()[1].split() == ["1", "Ola", "9*", "9"]


def test_a_note_says_when_lenient_applies_to_no_game():
    race = write("race.log", "game: wahoo\nplayers: red green\nred 6: base-1\n")
    assert "change nothing" in run("league", race, "--lenient").stderr
    assert "--lenient" not in run("league", race, *rounds([("Ola", 3)]), "--lenient").stderr


def test_what_cannot_be_read_is_named_and_the_rest_is_counted():
    done = run("league", *rounds([("Ola", 3, "what?\n"), ("Kuba", 1)]), "lost.log", "--json")
    assert (done.returncode, [row["rounds"] for row in json_lines(done)]) == (
        2,
        [[3, None], [None, None]],
    )
    assert json_lines(done)[1]["unreadable"] == [0]
    assert "week1.log:1: this game could not be read" in done.stderr and "lost.log" in done.stderr


def test_a_round_on_printed_rolls_shows_its_best_possible_score():
    field = {"name": "A", "value": 5, "size": [3, 3], "bulls": [[2, 2]]}
    spec = spec_file(fields=[field | {"rolls": [[1, 2, 3]] * 5}], ranks=[{"from": 0, "name": "X"}])
    best = rollwrite.solve(spec)[0].best["score"] + 9
    write("rolls.log", f"game: {spec}\nplayer: Ola\nfield A\nabandon")
    done = run("league", "rolls.log", *rounds([("Ola", 3)]))
    assert best > 9
    assert done.stdout.splitlines()[-1].split() == ["best", "possible", str(best), "–"]


NAMES = ["=1+1", "007", "3-4", "Żaneta; Ola"]


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", "place,player,week1,total\r\n1,'3-4,9,9\r\n1,'007,9,9\r\n1,'=1+1,9,9\r\n"),
        ("pl", "miejsce;gracz;week1;razem\r\n1;'3-4;9;9\r\n1;'007;9;9\r\n1;'=1+1;9;9\r\n"),
    ],
)
def test_a_csv_file_has_its_languages_separator_and_names_stay_text(lang, expected):
    rollwrite.league(rounds([(name, 3) for name in NAMES]), "a.csv", lang=lang)
    content = Path("a.csv").read_bytes()
    assert content.startswith(expected.encode("utf-8-sig"))
    assert ('"Żaneta; Ola"' if lang == "pl" else ",Żaneta; Ola,") in content.decode()


def test_a_csv_file_keeps_the_marks_beside_its_bare_numbers():
    rollwrite.league(rounds([("Ola", 3, ILLEGAL), ("Kuba", 1)]), "a.csv", lenient=False)
    heading, *rows = Path("a.csv").read_text("utf-8-sig").splitlines()
    assert "A rule was broken" in heading
    assert rows == ["1,Kuba,3,3,", "2,Ola,0,0,week1: 0!"]


def test_a_workbook_holds_names_as_text_and_scores_as_numbers():
    weeks = rounds([(name, 3) for name in NAMES], [("007", 1)])
    rollwrite.league(weeks, "a.xlsx", best=1)
    rows = list(openpyxl.load_workbook("a.xlsx").active.iter_rows(min_row=2, max_row=5))
    assert {(row[1].value, row[1].data_type) for row in rows} == {(name, "s") for name in NAMES}
    assert [cell.value for cell in rows[1]] == [1, "007", 9, 3, 9]
    assert rows[1][3].number_format == '"("0")"'


@pytest.mark.parametrize(("players", "weeks", "count"), [(3, 2, 1), (28, 3, 1), (60, 20, 3)])
def test_the_wall_chart_holds_every_name_and_nothing_overlaps(players, weeks, count):
    names = [f"Świętosława Brzęczyszczykiewicz {number}" for number in range(players)]
    rollwrite.league(rounds(*[[(name, 3) for name in names]] * weeks), "a.pdf", lang="pl")
    printed = pages.read("a.pdf")
    assert len(printed) == count and not any(map(pages.overlaps, printed))
    assert "".join(map(pages.text, printed)).count("Brzęczyszczykiewicz") == players


def test_check_writes_its_table_and_calls_the_register():
    write("class.txt", "Ola Mięta\nKuba Nowak\nZosia Lis\n")
    [week] = rounds([("ola mięta", 3), ("Kuba Nowk", 2)])
    done = run("check", week, "--names", "class.txt", "-o", "a.xlsx")
    assert "Nothing was handed in by 2 people: Kuba Nowak, Zosia Lis" in done.stdout
    assert '"Kuba Nowk" is not on the list. Did you mean "Kuba Nowak"?' in done.stdout
    rows = list(openpyxl.load_workbook("a.xlsx").active.values)
    assert [row[:3] for row in rows[1:]] == [(1, "ola mięta", 9), (2, "Kuba Nowk", 6)]


def test_an_option_for_pages_is_never_ignored_in_silence(term):
    assert run("check", term[0], "--paper", "nope").returncode == 2
    done = run("check", term[0], "--paper", "a3")
    assert done.returncode == 0 and "--paper is for pages" in done.stderr


def test_lenience_is_offered_only_where_it_would_count_the_game():
    slip, lost = sheet("Ola", 3, ILLEGAL), sheet("Jan", 3, "bulls: 9,9\n")
    wahoo = "game: wahoo\nplayers: red green\nred 3: base-1\n"
    for log, is_offered in ((slip, True), (lost, False), (wahoo, False)):
        note = rollwrite.league([write("week.log", log)], lenient=False).notes[0]
        assert "counts as 0" in note and ("--strict" in note) == is_offered


def test_a_wrong_sum_is_pointed_out_since_it_sets_the_exit_code():
    done = run("league", write("week.log", sheet("Ola", 3) + "total: 99\n"), "--json")
    assert (done.returncode, json_lines(done)[0]["total"]) == (1, 9)
    assert 'the result written for "Ola" is wrong' in done.stderr


def test_the_api_counts_no_round_twice():
    with pytest.raises(rollwrite.RollwriteError, match="named twice"):
        rollwrite.league(rounds([("Ola", 3)]) * 2)
