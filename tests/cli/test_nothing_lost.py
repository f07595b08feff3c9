"""No run loses a file of the user's, and nothing that was handed in drops out of a table."""

import csv
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from helpers import EXAMPLES, json_lines, run, write

import rollwrite
from rollwrite.page.output import marked

LOG = (EXAMPLES / "bulls-game.log").read_bytes()
PHOTO = (EXAMPLES / "photo.jpg").read_bytes()
# The command, with workers that end at their first picture.
DYING = """
import os
from rollwrite.cli.main import run
from rollwrite.scoring import pictures

def die(*arguments):
    os._exit(9)

if __name__ == "__main__":
    pictures._read_page = die
    run()
"""


def rows(path):
    table = csv.reader(Path(path).read_text("utf-8-sig").splitlines())
    return [(Path(player).name, score, verdict) for _, player, score, _, verdict, *_ in table][1:]


@pytest.mark.parametrize("command", ["check week --names class.txt --draw old.pdf", "league week"])
def test_a_workers_death_leaves_the_old_files_and_blames_nobody(command):
    write("week/a.log", LOG), write("week/b.jpg", PHOTO), write("week/c.jpg", PHOTO)
    write("class.txt", "Ola\nKuba\n"), write("old.csv", "old"), write("old.pdf", "old")
    words = [sys.executable, write("dying.py", DYING), *command.split(), "-o", "old.csv"]
    done = subprocess.run([*words, "--cores", "2"], capture_output=True, text=True)
    assert done.returncode == 2 and "A worker process was stopped" in done.stderr
    assert Path("old.csv").read_text() == Path("old.pdf").read_text() == "old"
    assert "handed in" not in done.stdout and "place" not in done.stdout


@pytest.mark.parametrize(
    "command",
    [
        "check a.log mistyped --names class.txt",
        "check a.log empty",
        "check cut.jpg",
        "league a.log mistyped",
        "league a.log cut.jpg",
    ],
)
def test_a_run_that_lacks_what_was_named_leaves_the_old_table(command):
    write("a.log", LOG), write("cut.jpg", PHOTO[:200]), write("class.txt", "Ola\nKuba\n")
    write("old.csv", "old"), os.mkdir("empty")
    done = run(*command.split(), "-o", "old.csv")
    assert (done.returncode, Path("old.csv").read_text()) == (2, "old")
    assert "old.csv was not written" in done.stderr and "handed in" not in done.stdout


def test_the_apis_league_leaves_the_old_table_too():
    rounds = write("a.log", LOG), write("cut.jpg", PHOTO[:200])
    with pytest.raises(rollwrite.RollwriteError, match=r"not written\. cut\.jpg"):
        rollwrite.league(rounds, write("old.csv", "old"))
    assert Path("old.csv").read_text() == "old"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("build raging-bulls", "raging-bulls.pdf"),
        ("generate --seed 7 --bulls 2", "raging-bulls-7.pdf"),
        ("new wahoo --force", "my-wahoo.toml"),
        ("new wahoo --log --force", "my-wahoo.log"),
    ],
)
def test_a_file_that_has_a_default_name_is_kept(command, name):
    write(name, "mine")
    kept = name.replace(".", ".kept.")
    assert f"kept as {kept}" in run(*command.split()).stderr
    assert run(*command.split()).returncode == 0
    assert set(os.listdir()) == {name, kept} and Path(kept).read_text() == "mine"


def texts(path):
    with pypdfium2.PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def printed_command(path):
    *sheets, key = texts(path)
    assert not any("--seed" in sheet for sheet in sheets)
    return shlex.split(key[key.index("rollwrite generate") : key.index("--answers") + 9])[1:]


@pytest.mark.parametrize(
    "options",
    [
        "--bulls 2",
        'little-calves --seed "Ola\'s $5 day" --count 2 --bulls 2,2 --die 5 --size 4x5 --ponds 1 '
        "--missing-posts 0 --difficulty any --symmetry mirror --rolls 'week 2'",
    ],
)
def test_the_answer_keys_command_repeats_its_run(options):
    assert run("generate", *shlex.split(options), "--answers", "-o", "first.pdf").returncode == 0
    run(*printed_command("first.pdf"), "-o", "again.pdf")
    assert Path("again.pdf").read_bytes() == Path("first.pdf").read_bytes()


def test_the_apis_answer_key_prints_the_command_too():
    [sheet] = rollwrite.generate(bulls=[2])
    rollwrite.booklet([sheet], "key.pdf", answers=True)
    assert json_lines(run(*printed_command("key.pdf"), "--json"))[0]["code"] == sheet.reference


def test_whatever_was_handed_in_has_a_row():
    for name in ("a.log", ".b.log", "~c.log", "._a.log", "~$d.xlsx", ".a.log.swp"):
        write(f"week/{name}", LOG.replace(b"player: ", f"player: {name} ".encode()))
    write("week/.IMG_7.jpg.icloud", b"bplist00"), write("week/.e.log.icloud", b"bplist00")
    write("week/empty.jpg", b""), write("week/empty.log", b"")
    done = run("check", "week", "-o", "table.csv")
    assert done.returncode == 2 and [row[1] for row in rows("table.csv")[:3]] == ["115"] * 3
    assert rows("table.csv")[3:] == [
        (name, "", "unreadable") for name in ("e.log", "empty.jpg", "empty.log", "IMG_7.jpg")
    ]
    assert "IMG_7.jpg: This file is in iCloud" in done.stdout
    assert "empty.jpg: This file is empty" in done.stdout
    done = run("league", "week")
    assert done.returncode == 2
    assert all(name in done.stderr for name in ("empty.jpg", "IMG_7.jpg", "e.log", "empty.log"))


def test_the_api_gives_a_result_for_a_picture_without_bytes():
    write("week/.a.jpg.icloud", b"bplist00"), write("week/b.jpg", b""), write("week/c.log", LOG)
    rules = [[problem.rule for problem in result.problems] for result in rollwrite.check("week")]
    assert rules == [["picture"], ["picture"], []]


def test_a_picture_is_scored_though_another_run_has_just_saved_its_log():
    write("week/a.log", LOG), write("week/b.jpg", PHOTO)
    results = rollwrite.check("week")
    next(results)
    [saved] = json_lines(run("check", "week/b.jpg", "--save", "week", "--json"))
    assert [result.data["total"] for result in results] == [saved["total"]]


def test_our_own_pdf_is_passed_over_at_any_size():
    write("week/a.log", LOG)
    write("week/seen.pdf", marked(b"%PDF-1.7\n" + bytes(51_000_000) + b"startxref\n9\n", "pdf"))
    [result] = rollwrite.check("week")
    os.remove("week/seen.pdf")
    assert result.notes[0].endswith("seen.pdf")


def test_too_many_drawings_are_refused_before_the_work():
    done = run("check", write("many.log", LOG * 201), "--draw", "x.svg", "-o", "table.csv")
    assert (done.returncode, done.stdout, os.listdir()) == (2, "", ["many.log"])
    assert "limit of 200" in done.stderr


def test_drawings_that_could_not_be_counted_first_do_not_cost_the_table():
    games = "".join(LOG.decode().replace("Table 1", f"Table {n}") for n in range(202))
    done = run("check", "-", "--draw", "x.svg", "-o", "table.csv", stdin=games)
    assert (done.returncode, os.listdir(), len(rows("table.csv"))) == (2, ["table.csv"], 202)
    assert done.stderr.count("limit of 200") == 1
