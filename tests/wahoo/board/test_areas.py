"""Boards that a spec's `areas` lay out."""

import json
import math
from pathlib import Path

import pages
import pytest
import shapely
from helpers import run, spec_file
from hypothesis import event, given, settings
from hypothesis import strategies as st
from PIL import Image

BLOCKS = {"photo": {"image": "photo.png"}, "story": {"heading": "Story", "text": "Long ago. " * 9}}
OPTIONAL = ["title", "rules", "notes", "counters", "photo", "story", "."]


def build(areas, *flags, board=None, **layout):
    Image.new("RGB", (300, 200), "orange").save("photo.png")
    layout = {"areas": areas, "notes": ["Loser washes up."], "blocks": BLOCKS, **layout}
    spec = spec_file("wahoo", layout=layout, board=board or {})
    return run("build", spec, "-o", "out.pdf", "--map", "map.json", *flags)


def assert_sound():
    [page], places = pages.read("out.pdf"), json.loads(Path("map.json").read_text())
    area = pages.safe_area(*pages.size(page))
    letters = [box for box, _, _ in pages.letters(page)]
    x, y, width, height = places["board"]
    solid = [(x, y, x + width, y + height), *map(pages.box, page.images)]
    assert all(pages.within(box, area) for box in (*letters, *solid))
    assert not pages.overlaps(page)
    board, *photos = (shapely.box(*box).buffer(-0.1) for box in solid)
    for box in (shapely.box(*box) for box in letters):
        assert board.contains(box) or not board.intersects(box)
        assert not any(photo.intersects(box) for photo in photos)
    assert not any(photo.intersects(board) for photo in photos)
    holes = pages.of_diameter(page, places["hole"][2])
    assert all(min(math.dist(at, hole) for hole in holes) < 0.05 for at in places["holes"].values())
    assert "game: spec.toml" in pages.text(page)
    return pages.text(page)


def test_only_what_is_named_is_printed():
    assert build(["story photo", "board board", "counters counters"]).returncode == 0
    text = assert_sound()
    assert "Long ago." in text and "Counters" in text
    assert "Loser" not in text and "Capture" not in text


@pytest.mark.parametrize(
    ("areas", "layout", "cause"),
    [
        (["board titel"], {}, 'Did you mean "title"'),
        (["board title", "board board"], {}, "rectangle"),
        (["board title", "rules"], {}, "2, not 1"),
        (["title"], {}, 'must have "board"'),
        (["board title"], {"widths": ["1fr"]}, "2, not 1"),
        (["board title"], {"widths": ["1fr", "wide"]}, "not a size"),
        (["board title"], {"widths": ["1fr", "20mm"]}, "20 mm wide, and would fit in 36 mm"),
        (["board", "rules"], {"heights": ["1fr", "5mm"]}, "5 mm high, and would fit in"),
        (["board", "rules"], {"heights": ["1fr", "250mm"]}, "rows do not fit"),
        (["board"], {"blocks": {"title": {"text": "Hi"}}}, "already has a part"),
        (["board"], {"blocks": {"a": {"text": "Hello"}, "b": {"txt": ""}}}, "blocks.b.txt"),
    ],
)
def test_a_wrong_layout_is_refused_at_its_line(areas, layout, cause):
    done = build(areas, **layout)
    assert done.returncode == 2 and "spec.toml:" in done.stderr and cause in done.stderr


@pytest.mark.slow
def test_true_size_keeps_the_named_parts_and_a_template_has_none():
    areas = ["title title", "board board", "photo story"]
    assert build(areas, "--pitch", "10mm").returncode == 0
    assert "Long ago." in assert_sound()
    assert build(areas, "--marble", "16mm").returncode == 0
    assert any(page.images for page in pages.read("out.pdf")[1:])
    assert build(areas, "--drill").returncode == 0
    assert b"/Subtype /Image" not in Path("out.pdf").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("areas", [[], ["title photo", "board board", "rules story", "notes ."]])
def test_no_letter_lies_on_the_background(areas):
    Image.new("RGB", (30, 20), "#00ff00").save("green.png")
    assert build(areas, art={"background": "green.png"}).returncode == 0
    drawn = pages.render("out.pdf", dpi=127)

    def has_green(image):
        return (0, 255, 0) in {colour for _, colour in image.getcolors(10**6)}

    assert has_green(drawn)
    for box, _, letter in pages.letters(pages.read("out.pdf")[0]):
        assert not has_green(drawn.crop([round(edge * 5) for edge in box])), letter


@st.composite
def grids(draw):
    """Each name takes a whole side of what is there so far, so that all are rectangles."""
    rows = [["board"]]
    for name in draw(st.lists(st.sampled_from(OPTIONAL), unique=True, min_size=2)):
        side = draw(st.sampled_from(["top", "bottom", "top", "bottom", "left", "right"]))
        if side in ("top", "bottom"):
            rows.insert(0 if side == "top" else len(rows), [name] * len(rows[0]))
        else:
            rows = [[name, *row] if side == "left" else [*row, name] for row in rows]
    sizes = st.sampled_from(["1fr", "auto", "2fr", "auto", "45mm", "110mm"])
    tracks = {
        key: draw(st.just([]) | st.lists(sizes, min_size=count, max_size=count))
        for key, count in (("widths", len(rows[0])), ("heights", len(rows)))
    }
    return [*map(" ".join, rows)], tracks


@pytest.mark.slow
@settings(max_examples=25)
@given(
    grids(),
    st.sampled_from(["a4", "letter", "a3", "a5"]),
    st.sampled_from(["portrait", "landscape"]),
    st.integers(3, 6),
)
def test_any_areas_are_refused_or_sound(grid, paper, orientation, seats):
    board = {"seats": ["red", "yellow", "green", "blue", "black", "white"][:seats]}
    done = build(grid[0], board=board, paper=paper, orientation=orientation, **grid[1])
    event(f"exit code {done.returncode}")
    if done.returncode:
        assert "spec.toml:" in done.stderr and "would fit in" in done.stderr
    else:
        assert_sound()
