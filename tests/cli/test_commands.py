"""The commands as a whole: output, exit codes, and what they load."""

import csv
import io
import os
from pathlib import Path

import pages
import pytest
from helpers import EXAMPLES, json_lines, run, spec_file, write

LEGAL, ILLEGAL = EXAMPLES / "bulls-game.log", EXAMPLES / "mistake.log"
SIX = "N1-S1 N3-S3 N5-S5 W1-E1 W3-E3 W5-E5"


def test_alone_it_shows_the_three_jobs():
    done = run()
    assert done.returncode == 0
    assert all(f"rollwrite {job}" in done.stdout for job in ("build", "check", "generate"))


@pytest.mark.parametrize(
    "name", ["build", "check", "generate", "solve", "simulate", "templates", "new"]
)
def test_each_help_has_an_example(name):
    assert f"  rollwrite {name}" in run(name, "--help").stdout.partition("Example")[2]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("biuld", 'Did you mean "build"'),
        ("build wahooo", 'Did you mean "wahoo"'),
        ("build wahoo -o x.doc", ".pdf, .svg, .png or .dxf"),
        ("build raging-bulls -o x.dxf", "ends in .pdf, .svg or .png"),
        ("build raging-bulls --drill", "--drill is for wahoo"),
        ("build wahoo --rolls 1", "--rolls is for raging-bulls"),
        ("build wahoo --marble 16", "not a length"),
        ("build wahoo --marble 30mm --pitch 1in", "would touch"),
        ("build wahoo --coins --per-page 2", "Leave out --per-page"),
        ("build wahoo --lang de", "en or pl"),
        ("check", "--ask"),
        ("check --ask --spec wahoo", "score sheets"),
        ("solve raging-bulls", "The player rolls the bulls"),
        ("solve wahoo", "not for wahoo"),
        ("generate --count 2 -o x.toml", "one sheet"),
        ("generate --size 4", "4x6"),
        ("simulate raging-bulls --write-ranks", "file of your own"),
        ("new wahoo -o x.txt", ".toml"),
    ],
)
def test_misuse_exits_with_2_and_writes_nothing(arguments, says):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout, os.listdir()) == (2, "", [])
    assert says in done.stderr


def test_build_names_its_file_after_the_spec():
    assert run("build", spec_file(name="club/mine.toml")).stdout == "Wrote mine.pdf (1 page)\n"
    assert Path("mine.pdf").read_bytes().startswith(b"%PDF")


def test_exit_codes_and_the_other_files_still_checked():
    assert [run("check", log).returncode for log in (LEGAL, ILLEGAL)] == [0, 1]
    mixed = write(
        "mixed.log", "game: nothing\nfield A\ngame: wahoo\n???\ngame: raging-bulls\nfield A"
    )
    done = run(
        "check",
        "--json",
        "lost.log",
        write("empty.log", ""),
        mixed,
        ILLEGAL,
        "-",
        stdin=LEGAL.read_text(),
    )
    assert done.returncode == 2
    assert [(game["game"], game["legal"]) for game in json_lines(done)] == [
        (None, False),
        ("wahoo", False),
        ("raging-bulls", True),
        ("raging-bulls", False),
        ("raging-bulls", True),
    ]
    assert "lost.log: There is no such file" in done.stderr
    assert "empty.log: There is no game" in done.stderr


def test_the_text_report():
    log = "game: raging-bulls\nfield A\nbulls: 2,2 2,4 4,2\n\tN1-S1 N2-S2"
    done = run("check", "-", "--strict", stdin=log)
    first, line, marks = done.stdout.splitlines()[:3]
    assert first == "-:4:8: N2–S2 runs through the bull at row 2, column 2. [through-bull]"
    assert line[marks.index("^") :] == "N2-S2"
    assert all(
        words in done.stdout
        for words in ("(provisional)", "says nothing of hammers", "Verdict: illegal")
    )


def test_places_are_shared_strict_fouls_come_last_and_the_csv_is_inert():
    games = [
        ("=1+1", "N1-S1"),
        ("Foul", SIX + " N1-N2"),
        ("Tie;@x", SIX),
        ("Miscount", SIX + "\nscore: 50"),
    ]
    log = "".join(
        f"game: raging-bulls\nplayer: {name}\nfield A\nbulls: 2,2 2,4 4,2\n{turns}\n"
        for name, turns in games
    )
    rows = csv.reader(io.StringIO(run("check", "--strict", "--csv", "-", stdin=log).stdout))
    assert [row[:3] for row in rows] == [
        ["place", "player", "score"],
        ["1", "Miscount", "21"],
        ["1", "Tie;'@x", "21"],
        ["3", "'=1+1", "0"],
        ["4", "Foul", "0"],
    ]
    shown = run("check", "--strict", "-", stdin=log).stdout.splitlines()
    assert ["4", "Foul", "0!"] in [line.split()[:3] for line in shown]


def test_drawing_keeps_the_json_clean_and_gives_each_game_a_page():
    done = run("check", "--json", LEGAL, EXAMPLES / "wahoo-game.log", "--draw", "games.pdf")
    assert len(json_lines(done)) == len(pages.read("games.pdf")) == 2


def test_a_console_without_the_characters_and_a_log_with_escapes():
    log = "game: raging-bulls\nplayer: Łąka \x1b[2J 牛\nfield A\nbulls: 2,2 2,4 4,2\nN2-S2"
    out = run("check", write("log", log), env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "N2-S2 runs through" in out
    assert "Laka ?[2J ?" in out
    assert "Łąka" in run("check", "--csv", "log", env={"PYTHONIOENCODING": "ascii"}).stdout


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (
            ["check", LEGAL],
            {
                "reportlab",
                "tomlkit",
                "ezdxf",
                "PIL",
                "multiprocessing",
                "rollwrite.wahoo.referee",
                "numpy",
            },
        ),
        (["check", EXAMPLES / "wahoo-game.log"], {"reportlab", "rollwrite.bulls.referee"}),
        (["build", "raging-bulls"], {"ezdxf", "pypdfium2", "fontTools", "tomlkit", "numpy"}),
    ],
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted):
    report = run(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "msgspec" in loaded
    assert not [name for name in loaded if name.startswith(tuple(unwanted))]


@pytest.mark.parametrize(
    ("arguments", "idle"),
    [
        (("build", "quick-round-up", "--dpi", 40), "--dpi"),
        (("build", "quick-round-up", "--dpi", 40, "-o", "x.png"), None),
        (("generate", "--bulls", 3, "--dpi", 40), "--dpi"),
        (("check", EXAMPLES / "wahoo-game.log", "--lenient"), "--lenient"),
        (("check", EXAMPLES / "bulls-game.log", "--lenient"), None),
    ],
)
def test_an_option_that_changes_nothing_gets_a_note(arguments, idle):
    done = run(*arguments)
    assert done.returncode == 0
    assert done.stderr.startswith(f"note: {idle} ") if idle else not done.stderr
