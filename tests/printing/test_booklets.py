"""Several specs in one file, covers, both sides, and puzzles that get harder."""

import json
import re
import shlex
from pathlib import Path

import pages
import pypdfium2
import pytest
from helpers import run

import rollwrite
from rollwrite.games import load_spec
from rollwrite.printing.build import download_name
from rollwrite.printing.options import Printing

SMALL = "quick-round-up"
NAMES = ["Ola", "Jan", "Ewa"]


def texts(path="out.pdf"):
    document = pypdfium2.PdfDocument(Path(path).read_bytes())
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def places(page, word):
    """The middle of each time that the word is printed, as shares of the page."""
    sheet = pypdfium2.PdfDocument(Path("out.pdf").read_bytes())[page]
    text, (width, height) = sheet.get_textpage(), sheet.get_size()
    boxes = [
        text.get_charbox(at) for at, _ in iter(text.search(word, match_case=True).get_next, None)
    ]
    return [(left / width, 1 - top / height) for left, _, _, top in boxes]


def quarters(page, word):
    return [(int(x * 2), int(y * 2)) for x, y in places(page, word)]


def sides():
    return re.findall(r"/Duplex /(\w+)", Path("out.pdf").read_text("latin-1"))


def test_several_specs_take_their_own_games_flags_and_a_default_name():
    done = run("build", SMALL, "wahoo", "--rolls", "1", "--coins", "--round", "Camp")
    assert f"{SMALL}-booklet.pdf" in done.stdout
    sheet, *board = texts(f"{SMALL}-booklet.pdf")
    assert "Camp" in sheet
    assert "Wahoo" in " ".join(board)
    assert "one sheet or board" in run("build", SMALL, "wahoo", "--map", "a.json").stderr
    assert "one board" in run("build", "wahoo", "wahoo", "-o", "a.dxf").stderr


def test_each_person_gets_a_booklet_and_the_board_comes_once():
    Path("class.txt").write_text("Ola\nJan\n")
    run(
        "build", SMALL, "wahoo", "little-calves", "--names", "class.txt", "--cover", "-o", "out.pdf"
    )
    found = texts()
    assert [re.findall("Ola|Jan", text) for text in found] == [["Ola"]] * 3 + [["Jan"]] * 3 + [[]]
    assert ["Running total" in text for text in found] == [True, False, False] * 2 + [False]


def test_a_booklet_takes_any_specs_and_its_key_keeps_their_numbers():
    [puzzle] = rollwrite.generate(seed=1, bulls=[3])
    rollwrite.booklet(["wahoo", puzzle], "out.pdf", answers=True, names=["Ola"])
    board, sheet, key = texts()
    assert "Wahoo" in board
    assert "Sheet 2 · Page 2" in sheet
    assert "Sheet 2 · Ola" in key
    assert sides() == ["Simplex"]


@pytest.mark.parametrize(("copies", "paper", "covers"), [(3, "a4", 1), (50, "a5", 3)])
def test_a_cover_has_a_row_for_every_sheet(copies, paper, covers):
    printed = rollwrite.build(SMALL, "out.pdf", cover=True, copies=copies, paper=paper, lang="pl")
    assert printed.pages == copies + covers
    cover = pages.read("out.pdf")[:covers]
    numbers = [word for page in cover for word in pages.text(page).split() if word.isdigit()]
    assert numbers == [str(number + 1) for number in range(copies)]
    assert not pages.overlaps(cover[0])


def test_sheets_of_two_specs_share_a_page_and_a_cover_lists_just_those():
    rollwrite.booklet([SMALL, "little-calves"], "out.pdf", cover=True, per_page=4, paper="a3")
    assert [(text.count("Quick"), text.count("Little")) for text in texts()] == [(1, 1)] * 2


def test_on_both_sides_no_sheet_has_another_or_the_key_behind_it():
    sheets = rollwrite.generate(seed=1, count=3, bulls=[3])
    options = {"answers": True, "cover": True, "duplex": True, "how_to_play": True}
    rollwrite.booklet(sheets, "out.pdf", names=NAMES, **options)
    cover, blank, *leaves, key, last = texts()
    assert (blank, last) == ("", "")
    assert "Place" in cover and "total" not in cover.lower()  # of three people
    assert "Answers" in key
    assert [re.findall("Ola|Jan|Ewa", text) for text in leaves[::2]] == [[name] for name in NAMES]
    assert ["How to play" in text for text in leaves] == [False, True] * 3
    assert sides() == ["DuplexFlipLongEdge"]


@pytest.mark.parametrize(
    ("per_page", "orientation", "edge", "behind"),
    [
        (2, "portrait", "Short", (1, 0)),
        (2, "landscape", "Long", (0, 0)),
        (4, "portrait", "Long", (1, 0)),
        (4, "landscape", "Short", (1, 0)),
    ],
)
def test_the_last_piece_has_its_back_behind_it(per_page, orientation, edge, behind):
    names = [*"ABCD"[:per_page], "Ola"]
    options = {"per_page": per_page, "orientation": orientation, "paper": "a3"}
    assert rollwrite.build(SMALL, "out.pdf", names=names, duplex=True, **options).pages == 4
    assert len(quarters(1, "How to play")) == per_page
    assert quarters(3, "How to play") == [behind]
    assert len(quarters(2, "Ola")) == 1
    assert sides() == [f"DuplexFlip{edge}Edge"]


def test_a_leaf_that_lies_the_other_way_has_its_back_upside_down():
    rollwrite.booklet(["raging-bulls", SMALL], "out.pdf", duplex=True)
    assert (quarters(1, "How to play"), quarters(3, "How to play")) == ([(0, 0)], [(1, 1)])


def test_a_lesson_that_a_back_cannot_hold_comes_once_at_the_end():
    options = {"duplex": True, "how_to_play": True, "paper": "a4"}
    printed = rollwrite.build(SMALL, "out.pdf", per_page=2, **options)
    assert printed.pages == 4
    assert any("lesson comes once" in warning for warning in printed.warnings)
    rollwrite.build("wahoo", "out.pdf", marble="16mm", **options)
    *tiles, lesson, _ = found = texts()
    assert len(tiles) > 2
    assert not any(found[1::2])
    assert "how to play" in lesson


def test_a_title_and_a_downloads_name_are_in_the_sheets_language():
    rollwrite.build(SMALL, "out.pdf", lang="pl")
    assert pypdfium2.PdfDocument("out.pdf").get_metadata_value("Title") == "Szybki spęd"
    assert download_name(load_spec(SMALL), Printing(usual_lang="pl")) == "Szybki spęd"
    assert download_name(load_spec(SMALL), Printing(lang="en", usual_lang="pl")) == SMALL


def test_a_page_is_filled_with_different_puzzles():
    done = run("generate", "--bulls", "3", "--per-page", "2", "--json", "-o", "out.pdf")
    codes = {json.loads(line)["code"] for line in done.stdout.splitlines()}
    [text] = texts()
    assert [code in text for code in codes] == [True, True]


def test_rising_sheets_get_tighter_and_the_keys_command_makes_them_again():
    flags = ["--bulls", "3", "--count", "4", "--difficulty", "rising", "--seed", "1", "--answers"]
    done = run("generate", *flags, "--json", "-o", "out.pdf")
    sheets = [json.loads(line) for line in done.stdout.splitlines()]
    assert [sheet["difficulty"] for sheet in sheets] == ["easy", "easy", "medium", "hard"]
    tightness = [sheet["fields"][0]["tightness"] for sheet in sheets]
    assert tightness == sorted(tightness)
    command = re.search("rollwrite (generate .*--answers)", texts()[-1])[1]
    assert run(*shlex.split(command), "--json").stdout == done.stdout


def test_rising_sheets_are_not_dealt_to_a_class():
    Path("class.txt").write_text("Ola\nJan\n")
    done = run("generate", "--names", "class.txt", "--difficulty", "rising")
    assert "could not be compared" in done.stderr
