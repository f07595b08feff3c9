"""Designs with their own pictures and arrangement, and booklets, in the browser."""

import io
import tomllib
from urllib.parse import quote

import pdfplumber
import pytest
from browsing import ask, drop, in_both_homes
from playwright.sync_api import expect
from sample_requests import FILES, MARKED

from rollwrite.games import load_spec
from rollwrite.printing.build import build
from rollwrite.printing.options import Printing

CAVES = """
extends = "raging-bulls"
title = "Caves"
fields = [{name = "A", bulls = 3, value = 2}, {name = "B", bulls = 4, value = 3}]
[layout]
areas = ["title title", "A B", "story story", "score qr"]
heights = ["auto", "1fr", "auto", "auto"]
art = {bull = "art/a.svg", background = "a.jpg"}
blocks.story = {text = "Two caves."}
"""


def pages_of(pdf):
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        return [
            (page.extract_text(), {image["srcsize"] for image in page.images})
            for page in document.pages
        ]


def edited(sheet, name, value, field=0):
    change = {"name": name, "value": value}
    return ask("design.edit", {"sheet": sheet, "field": field, "change": change})[0]


@pytest.mark.parametrize(
    ("changes", "rows"),
    [
        (["add_field"], ["A B", "C ."]),
        (["add_field", "add_field"], ["A B", "C D"]),
        (["remove_field"], [". A"]),
        (["remove_field", "add_field"], ["B A"]),
    ],
)
def test_the_areas_follow_the_fields(changes, rows):
    sheet = CAVES
    for name in changes:
        sheet = edited(sheet, name, True)["value"]["sheet"]
    layout = tomllib.loads(sheet)["layout"]
    assert layout["areas"] == ["title title", *rows, "story story", "score qr"]
    assert layout["heights"] == ["auto", *["1fr"] * len(rows), "auto", "auto"]


def test_a_picture_is_never_read_from_the_disk(tmp_path):
    (logo := tmp_path / "a.png").write_bytes(FILES["a.png"])
    sheet = edited("raging-bulls", "art_logo", str(logo))["value"]["sheet"]
    assert ask("print.file", {"sheet": sheet})[0]["error"]["kind"] == "refused"
    assert "value" in ask("score.sheet", {"sheet": sheet})[0]


def test_scoring_and_playing_need_no_files():
    layout = '[layout]\nfont = "a.ttf"\nart.logo = "a.png"\n'
    board = ask("race.board", {"sheet": f'extends = "wahoo"\n{layout}'})[0]["value"]
    assert "<svg" in board["drawing"]
    entry = {**MARKED, "sheet": f'extends = "raging-bulls"\n{layout}art.bull = "a.svg"\n'}
    picture = ask("score.sheet", {"sheet": entry["sheet"]})[0]["value"]["picture"]
    assert picture["own_art"]["bull"] == "a.svg"
    assert ask("score.drawing", {"entry": entry, "paper": "a4"})[0]["value"]["pages"] == 1


def test_two_files_of_one_name_are_refused():
    refusal = edited(CAVES, "art_logo", "@0123456789@a.jpg")["error"]["message"]
    assert "two different files" in refusal and "@" not in refusal


@pytest.mark.slow
@in_both_homes
def test_a_spec_asks_for_its_pictures_and_prints_with_them(app, tmp_path):
    drop(app.open("#/design"), {"caves.toml": CAVES.encode(), "a.svg": FILES["a.svg"]})
    asked = app.text("design.needs_files", names="a.jpg")
    expect(asked).to_be_visible()
    app.audit("design-asking")
    drop(app, {"a.jpg": FILES["a.jpg"]})
    expect(asked).to_be_hidden()
    app.tap(app.button("design.finish"))
    app.tap(app.page.locator("summary", has_text=app.words("design.group_art")))
    app.choose("design.set_art_logo", ("Żubr.png", "image/png", FILES["a.png"]))
    app.button("design.remove", title="Żubr.png").wait_for()
    app.page.locator('.finish[aria-busy="false"]').wait_for()
    app.audit("design-art")
    app.page.reload()

    name, spec = app.download(app.text("design.art_way_spec"))
    beside = {name: spec, "Żubr.png": FILES["a.png"]} | {n: FILES[n] for n in ("a.svg", "a.jpg")}
    for file, content in beside.items():
        (tmp_path / file).write_bytes(content)
    printed = build(load_spec(str(tmp_path / name)), "pdf", Printing()).contents[0]
    assert (600, 400) in pages_of(printed)[0][1]

    app.tap(app.link("design.way_print"))
    app.tap(app.page.locator("summary", has_text=app.words("print.booklet_about")))
    app.control("print.add_sheet").select_option("wahoo")
    app.control("print.option_cover").check()
    app.page.locator('.preview[aria-busy="false"] figcaption').wait_for()
    app.audit("print-booklet")
    _, (text, pictures), (board, _) = pages_of(app.download(app.button("print.get"))[1])
    assert "Two caves." in text and (600, 400) in pictures and "Wahoo" in board


@pytest.mark.slow
def test_a_link_opens_without_its_pictures_and_asks_for_them_to_print(app):
    read = ask("design.read", {"files": ["c.toml"]}, {"c.toml": CAVES.encode()})
    link = quote(read[0]["value"], safe="")

    def shown_bull():
        app.open(f"#/design/edit/{link}").tap("2,2")
        address = app.page.locator("image.bull").get_attribute("href")
        with app.context.new_page() as tab:
            return tab.goto(address).text()

    assert "<image" not in shown_bull()
    app.open(f"#/print/{link}").tap(app.button("shell.copy_link"))
    expect(app.page.get_by_text(app.words("shell.copied_without_art"))).to_be_visible()
    app.choose("design.add_files", *((n, "", FILES[n]) for n in ("a.svg", "a.jpg")))
    app.page.locator('.preview[aria-busy="false"] img').wait_for()
    assert "<image" in shown_bull()
