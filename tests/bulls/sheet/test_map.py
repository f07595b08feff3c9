"""The sheet's geometry as data: it agrees with the print, and with sheets printed long ago."""

import json
import math
from pathlib import Path

import pages
import pytest
from helpers import run, spec_file

from rollwrite.games import load_spec
from rollwrite.printing.build import booklet_map, build, build_map, print_booklet, with_options
from rollwrite.printing.options import Printing


def posts_of(places):
    sheets = [places, *places.get("more", ())]
    return [p for sheet in sheets for field in sheet["fields"] for p in field["posts"].values()]


def first_page(document):
    Path("out.pdf").write_bytes(document.contents[0])
    return pages.read("out.pdf")[0]


def assert_agrees(places, page):
    printed = pages.posts(page)
    assert len(posts_of(places)) == len(printed)
    assert all(any(math.dist(post, p) < 0.02 for p in printed) for post in posts_of(places))
    drawn = [pages.box(curve) for curve in page.curves]
    for x, y, width, height in filter(None, [places["game_over"], *places["boxes"]]):
        assert pytest.approx((x, y, x + width, y + height), abs=0.02) in drawn
    x, y, width, height = places["name"]
    rule = pytest.approx((x, y + height, x + width, y + height), abs=0.2)
    assert rule in [pages.box(line) for line in page.lines]
    assert pages.size(page) == pytest.approx(places["paper"], abs=0.1)


# Measured on what release 1.0.0 printed: the leftmost and rightmost posts, and the game-over box.
AS_FIRST_PRINTED = [
    ("raging-bulls", None, {}, (22.98, 51.53, 198.02, 203.57, 42.8, 237.05)),
    (
        "raging-bulls",
        None,
        {"paper": "letter", "orientation": "landscape", "lang": "pl"},
        (26.45, 38.91, 195.95, 178.49, 246.2, 31.5),
    ),
    ("raging-bulls", None, {"paper": "a5"}, (13.2, 38.57, 134.8, 154.43, 42.8, 182.95)),
    (
        "raging-bulls",
        None,
        {"per_page": 2, "lang": "pl"},
        (20.55, 38.57, 276.45, 154.43, 51.35, 182.95),
    ),
    (
        "raging-bulls",
        None,
        {"paper": "a3", "per_page": 4},
        (13.33, 38.75, 283.68, 364.25, 42.8, 185.45),
    ),
    ("raging-bulls", "7", {}, (25.77, 52.46, 198.23, 202.64, 42.8, 237.05)),
    ("big-ranch", "7", {}, (24.63, 98.6, 199.37, 156.5, 42.8, 237.05)),
    ("big-ranch", None, {"paper": "a3"}, (13.78, 136.13, 283.22, 233.44, 57.41, 350.92)),
    (
        "little-calves",
        None,
        {"paper": "legal", "margin": "15mm", "lang": "pl"},
        (21.32, 131.53, 194.58, 187.97, 64.92, 295.45),
    ),
]


@pytest.mark.parametrize(("name", "rolls", "options", "expected"), AS_FIRST_PRINTED)
def test_nothing_that_a_player_draws_on_has_moved(name, rolls, options, expected):
    spec = with_options(load_spec(name), {"rolls": rolls})
    printing = Printing(**{"paper": "a4", "orientation": "portrait", **options})
    places = build_map(spec, "pdf", printing)
    posts = sorted((round(x, 2), round(y, 2)) for x, y in posts_of(places))
    found = (*posts[0], *posts[-1], *places["game_over"].centre)
    assert found == pytest.approx(expected, abs=0.02)
    assert_agrees(places, first_page(build(spec, "pdf", printing)))


def test_the_hammers_boxes_hold_their_ink():
    spec = load_spec(spec_file(rules={"hammers": 9}, layout={"ink_saver": True}))
    boxes = build_map(spec, "pdf", Printing())["hammers"]
    first_page(build(spec, "pdf", Printing()))
    dark = pages.render("out.pdf", dpi=254).convert("L").point(lambda grey: 255 * (grey < 128))
    assert len(boxes) == 9
    for box in boxes:
        near = box.inset(-0.1)
        ink = dark.crop([round(10 * edge) for edge in (*near[:2], near.right, near.bottom)])
        assert ink.getbbox() == pytest.approx((1, 1, ink.width - 1, ink.height - 1), abs=3)


def test_the_first_of_several_pages_has_its_own_fields_and_no_hammers():
    spec = load_spec(
        spec_file(fields=[{"name": f"F{n}", "bulls": 3, "value": 3} for n in range(12)])
    )
    places = build_map(spec, "pdf", Printing())
    assert [field["name"] for field in places["fields"]] == ["F0", "F1", "F2", "F3"]
    assert (places["hammers"], places["game_over"]) == ([], None)
    assert_agrees(places, first_page(build(spec, "pdf", Printing())))


@pytest.mark.slow
@pytest.mark.parametrize("printing", [Printing(), Printing(paper="a3", per_page=2)])
def test_a_booklets_map(printing):
    sheets = [with_options(load_spec("broken-posts"), {"rolls": "1"})] * 3
    page = first_page(print_booklet(sheets, [], "pdf", printing))
    assert_agrees(booklet_map(sheets, [], "pdf", printing), page)


def test_a_log_page_beside_the_sheet_is_no_sheet():
    printing = Printing(per_page=2, log_page=True)
    assert "more" not in build_map(load_spec("raging-bulls"), "pdf", printing)


def test_the_command_writes_the_map_and_refuses_another_ending_before_any_work():
    assert run("build", "raging-bulls", "--map", "raging-bulls.pdf").returncode == 2
    assert not Path("raging-bulls.pdf").exists()
    run("build", "raging-bulls", "--paper", "a4", "--map", "map.json")
    places = json.loads(Path("map.json").read_text())
    assert places["fields"][0]["posts"]["N1"] == [33.66, 40.85]
    assert places["fields"][0]["spots"]["2,3"] == [55.01, 62.21]
    assert places["boxes"][0] == [33.51, 122.83, 9.5, 7.1]
