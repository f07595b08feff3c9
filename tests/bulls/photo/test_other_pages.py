"""Pages that are passed over, and pictures that must not be."""

from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from paper_sheets import ONE_FIELD, Paper, standard
from PIL import Image, ImageFilter, ImageOps
from simulated_pictures.camera import photograph, scan

import rollwrite
from rollwrite.bulls.photo.reader import pages_in
from rollwrite.core.tables import Table
from rollwrite.games import load_spec
from rollwrite.page.output import render
from rollwrite.page.table import table_pages
from rollwrite.printing.build import build
from rollwrite.printing.options import Printing
from rollwrite.result import Refusal

# By the first release with QR codes: Ola's sheet, its log page and the lesson.
RELEASED = Path(__file__).with_name("first-code.pdf")
GAME = Path(__file__).parents[3] / "examples/bulls-game.log"


def rendered(pdf, page=0):
    return pypdfium2.PdfDocument(pdf)[page].render(scale=8 * 25.4 / 72).to_pil().convert("RGB")


@cache
def sheet():
    return rendered(RELEASED)


def faded(image, share):
    return image.point(lambda grey: 255 - (255 - grey) * share)


def table():
    pages = table_pages(
        Table("Class 5b", ("place", "player"), [(1, "Ola")], (0,)),
        Printing().setup(standard(), "pdf"),
    )
    return rendered(render(pages, "pdf", "", 1).contents[0])


def on_the_log_page():
    page = rendered(RELEASED, 1)
    page.paste(sheet().crop((0, 0, 1680, 1100)), (0, 500))
    return page


def read(paper, kind="scan", seed=1):
    chance = np.random.default_rng(seed)
    picture = (
        scan(paper, chance) if kind == "scan" else photograph(paper.copy(), chance, False, 1600)
    )
    picture.thumbnail((1600, 1600))
    return pages_in(np.asarray(picture.rotate(90 * seed, expand=True)), None, False)


def passed_over(pages):
    return [isinstance(page, Refusal) and page.is_no_sheet for page in pages]


NO_SHEETS = {
    "white": lambda: Image.new("RGB", (1680, 2376), "white"),
    "grey": lambda: Image.new("RGB", (1680, 2376), "#c8c6c0"),
    "log page": lambda: rendered(RELEASED, 1),
    "table": table,
}
SLOW_NO_SHEETS = {
    "back": lambda: faded(ImageOps.mirror(sheet()).filter(ImageFilter.GaussianBlur(2)), 0.15),
    "lesson": lambda: rendered(RELEASED, 2),
}
OTHERS = {
    "black": lambda: Image.new("RGB", (1680, 2376), "#101010"),
    "blurred": lambda: sheet().filter(ImageFilter.GaussianBlur(45)),
    "washed out": lambda: faded(sheet(), 0.12),
    "half": lambda: sheet().crop((0, 0, 1680, 1100)),
    "on the log page": on_the_log_page,
    "board": lambda: rendered(build(load_spec("wahoo"), "pdf", Printing()).contents[0]),
}


@pytest.mark.parametrize("name", NO_SHEETS)
def test_a_scan_with_no_sheet_is_passed_over(name):
    assert passed_over(read(NO_SHEETS[name]())) == [True]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "kind"),
    [("back", "scan"), ("lesson", "scan"), *((n, "photo") for n in ("white", "lesson", "table"))],
)
def test_so_are_backs_lessons_and_photos(name, kind):
    assert passed_over(read((NO_SHEETS | SLOW_NO_SHEETS)[name](), kind)) == [True]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "pl"])
def test_so_is_an_answer_key(lang, tmp_path):
    rollwrite.booklet(rollwrite.generate(seed=1), tmp_path / "a.pdf", answers=True, lang=lang)
    assert passed_over(read(rendered(tmp_path / "a.pdf", 1))) == [True]


@pytest.mark.slow
@pytest.mark.parametrize(("page", "kind"), [(0, "photo"), (3, "scan")])
def test_so_are_a_cover_and_the_rules_on_a_back(page, kind, tmp_path):
    rollwrite.build("raging-bulls", tmp_path / "a.pdf", cover=True, duplex=True, copies=12)
    assert passed_over(read(rendered(tmp_path / "a.pdf", page), kind)) == [True]


@pytest.mark.slow
@pytest.mark.parametrize("name", OTHERS)
def test_anything_else_is_not(name):
    assert not any(passed_over(read(OTHERS[name]())))


@pytest.mark.slow
def test_a_handed_back_page_is_passed_over_and_the_sheet_beside_it_is_read(tmp_path):
    rollwrite.draw(rollwrite.check(GAME), tmp_path / "a.pdf", paper="a4")
    back = rendered(tmp_path / "a.pdf")
    assert passed_over(read(back, "photo")) == [True]
    both = Image.new("RGB", (2 * back.width, back.height))
    both.paste(back)
    both.paste(Paper().play(ONE_FIELD).image.resize(back.size), (back.width, 0))
    pages = pages_in(np.asarray(both.resize((2520, 1782))), None, False)
    assert [len(page.fields[0].fences) for page in pages if not isinstance(page, Refusal)] == [4]
