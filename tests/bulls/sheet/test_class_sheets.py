"""Named sheets, the key for printed rolls, and the shading of pens."""

import re
from itertools import combinations
from pathlib import Path

import pages
import pytest
import zxingcpp
from helpers import check, run, write
from PIL import ImageColor

from rollwrite.bulls.bots.greedy import FastGame
from rollwrite.bulls.review.answers import solve
from rollwrite.bulls.sheet.field_view import SHADES, shades_of
from rollwrite.bulls.spec.label import read_label
from rollwrite.core.chance import Chance
from rollwrite.games import load_spec
from rollwrite.printing.build import build, print_booklet, with_options
from rollwrite.printing.options import Printing


@pytest.mark.slow
def test_a_class_list_gives_a_named_sheet_each_in_its_order():
    write("class.csv", "Lp.;Imię;Nazwisko\n1;Zofia;Żak\n2;Kuba;Nowak\n3;Kuba;Nowak\n")
    done = run("build", "raging-bulls", "--names", "class.csv", "-o", "out.pdf")
    assert "3 names" in done.stderr
    names = ["Zofia Żak", "Kuba Nowak", "Kuba Nowak (2)"]
    for number, (page, name) in enumerate(zip(pages.read("out.pdf"), names, strict=True)):
        [code] = zxingcpp.read_barcodes(pages.render("out.pdf", number))
        assert read_label(code.text).player == name
        assert f"Name {name} game:" in pages.text(page)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["wahoo", "--names", "class.txt"], "--names cannot be used with wahoo"),
        (["raging-bulls", "--name-column", "B"], "Give the list with --names"),
    ],
)
def test_names_in_the_wrong_place_are_refused(arguments, words):
    write("class.txt", "Ola\nKuba\n")
    done = run("build", *arguments)
    assert (done.returncode, words in done.stderr) == (2, True)


def test_a_name_too_long_for_the_code_is_never_cut_in_silence():
    [warning] = build(load_spec("raging-bulls"), "pdf", Printing(), ["Żółć " * 19]).warnings
    assert "too long for the QR code" in str(warning)


def test_the_key_to_printed_rolls_is_a_legal_game_with_the_total_that_it_claims():
    sheet = with_options(load_spec("quick-round-up"), {"rolls": "5"})
    document = print_booklet([sheet], [solve(sheet).fields], "pdf", Printing(), ["Ola"])
    Path("out.pdf").write_bytes(document.contents[0])
    text = pages.text(pages.read("out.pdf")[-1])
    log = [f"game: {sheet.origin.reference}"]
    for field, part in zip(sheet.fields, re.split(r"\b[AB]: ", text)[1:], strict=True):
        log.append(f"field {field.name}")
        for number, move in re.findall(r"(\d+):(\w\d–\w\d|pass)", part):
            log.append(f"{' '.join(map(str, field.rolls[int(number) - 1]))}: {move}")
        log.append(f"score: {part.split()[0]}")
    result = check("|".join(log))
    assert result.legal
    assert f"Sheet 1 · Ola · best total {result.data['total']}" in text


def test_pens_that_share_a_fence_never_share_a_shade():
    games, neighbours = FastGame(load_spec("raging-bulls")), 0
    for play in (play for n in range(100) for play in games.play_in_full(Chance(n)).fields):
        penned = [bull for bull in play.bulls if play.is_penned(bull)]
        outlines = (play.geometry.grid.pen(bull, play.fences) for bull in penned)
        corners = [{(round(x, 6), round(y, 6)) for x, y in outline} for outline in outlines]
        for (one, shade), (other, its) in combinations(
            zip(corners, shades_of(play), strict=True), 2
        ):
            if len(one & other) > 1:
                neighbours += 1
                assert shade != its
    assert neighbours > 200


def test_the_shades_differ_in_greyscale():
    greys = [255, *(ImageColor.getcolor(shade, "L") for shade in SHADES)]
    assert min(abs(a - b) for a, b in combinations(greys, 2)) >= 15
