"""A game from outside the package is built, checked and simulated like the others."""

import json
import subprocess
import sys

import pages
from helpers import ROOT, json_lines, spec_file, write


def ladder(*arguments):
    command = [sys.executable, ROOT / "tests/third_game", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_it_is_built_from_a_users_spec():
    spec = spec_file("ladder", rungs=7, layout={"text": {"subtitle": "Class 2"}})
    assert ladder("build", spec).stdout == "Wrote spec.pdf (1 page)\n"
    [page] = pages.read("spec.pdf")
    assert "Ladder" in pages.text(page) and "Class 2" in pages.text(page)
    assert len(page.rects) + len(page.curves) == 7
    assert "Climb to the top" in ladder("templates").stdout


def test_its_logs_are_checked():
    done = ladder("check", "--json", write("a.log", "game: ladder\nclimb 6\nclimb 8\nclimb 5"))
    [game] = json_lines(done)
    assert (done.returncode, game["game"], game["finished"]) == (1, "ladder", True)
    assert game["problems"] == [
        {"line": 3, "column": 1, "rule": "die-range", "message": "No die shows 8."}
    ]


def test_it_is_simulated_and_check_accepts_the_games():
    done = ladder("simulate", "ladder", "--games", "50", "--seed", "1", "--json", "--logs", "logs")
    assert 2 <= json.loads(done.stdout)["rolls"]["mean"] <= 5
    games = json_lines(ladder("check", "--json", "logs"))
    assert [(game["legal"], game["finished"]) for game in games] == [(True, True)] * 50


def test_a_log_without_a_game_line_means_what_it_did():
    [game] = json_lines(ladder("check", "--json", write("a.log", "red 4")))
    assert game["game"] == "wahoo"
