"""Folders, and pictures among logs."""

import os
from functools import cache
from pathlib import Path

import pages
import pytest
from helpers import EXAMPLES, json_lines, run, write
from simulated_pictures import Drawn, picture_of

import rollwrite
from rollwrite.games import load_spec
from rollwrite.printing.build import build, build_map
from rollwrite.printing.options import Printing

LOG = (EXAMPLES / "bulls-game.log").read_bytes()


@cache
def scan():
    """Ola's sheet of the example game, which scores 115."""
    [result] = rollwrite.check_text(LOG)
    printed = load_spec("raging-bulls"), "pdf", Printing(), ["Ola"]
    drawn = Drawn.of(result._result.play.state)
    return picture_of(build(*printed).contents[0], build_map(*printed), [drawn], "scan", 1)


def test_a_folder_is_read_in_counting_order_and_says_what_it_passed_over():
    for name in ("game10.log", "game9.log", "inside/game1.log", ".DS_Store", "spec.toml"):
        write(f"week/{name}", LOG)
    rollwrite.build("raging-bulls", "week/blank.pdf")
    done = run("check", "week", "--json")
    assert [Path(game["file"]).name for game in json_lines(done)] == ["game9.log", "game10.log"]
    assert done.returncode == 0 and "blank.pdf, spec.toml\n" in done.stderr
    assert "were not opened: inside." in done.stderr


@pytest.mark.slow
def test_pictures_are_told_by_content_and_one_bad_one_spoils_nothing():
    files = write("a.log", LOG), write("b.txt", scan()), write("c.jpg", scan()[:2000])
    done = run("check", *files, "--json", "--draw", "seen.pdf")
    games = json_lines(done)
    assert [(game.get("total"), "read" in game) for game in games[:2]] == [
        (115, False),
        (115, True),
    ]
    assert (done.returncode, games[2]["problems"][0]["rule"]) == (2, "picture")
    assert len(pages.read("seen.pdf")) == 3  # the last lists what was not read
    assert rollwrite.check_text(scan())[0].data["player"] == "Ola"


@pytest.mark.slow
def test_a_corrected_reading_is_kept_and_takes_its_pictures_place():
    picture, log = write("week/IMG_1.jpg", scan()), Path("week/IMG_1 (2).log")
    own = Path(write("week/IMG_1.log", "my shopping list"))
    run("check", picture, "--save", "week")
    assert own.read_text() == "my shopping list"
    own.unlink()
    assert run("check", "week", "--save", "week").returncode == 0
    log.write_text(log.read_text().replace("hammers left: 2", "hammers left: 1"))
    assert "has been corrected" in run("check", picture, "--save", "week").stderr
    [result] = (one for one in rollwrite.check("week") if "same_as" not in one.data)
    assert (result.data["player"], result.data["total"]) == ("Ola", 112)
    assert len(os.listdir("week")) == 2


@pytest.mark.parametrize("lang", ["en", "pl"])
def test_a_folder_may_hold_its_own_tables_and_the_class_list(lang):
    write("week/a.log", LOG)
    write("week/class.csv", "Table 1\nTable 2\n")
    write("week/typed.csv", "place,player,total\n1,Ola,3\ngame,quick-round-up\n")
    for kind in ("csv", "xlsx"):
        run("check", "week/a.log", "-o", f"week/results.{kind}", "--lang", lang)
        rounds = ["week/a.log", EXAMPLES / "mistake.log"]
        rollwrite.league(rounds, f"week/league.{kind}", best=1, lang=lang)
    done = run("check", "week", "--names", "week/class.csv", "--json")
    assert {Path(game["file"]).name for game in json_lines(done)} == {"a.log", "typed.csv"}
    assert "class.csv, league.csv, league.xlsx, results.csv, results.xlsx" in done.stderr
    assert "note: Found 2 names" in done.stderr


def test_the_drawing_cannot_replace_the_table():
    done = run("check", write("a.log", LOG), "-o", "x.pdf", "--draw", "./x.pdf")
    assert (done.returncode, done.stdout, os.path.exists("x.pdf")) == (2, "", False)
