"""Sheets that their specs lay out, with their own art."""

import math
import random
from itertools import combinations

import pages
import pytest
from helpers import load, slow
from own_art import AREAS, DRAGONS, picture

import rollwrite
from rollwrite.bulls.sheet.pages import page_map
from rollwrite.bulls.sheet.pages import pages as draw
from rollwrite.bulls.sheet.plan import plan_sheet
from rollwrite.bulls.spec.label import label_text, page_part, read_label, sheet_part
from rollwrite.core.errors import RollwriteError
from rollwrite.page.shapes import Box, Circle, TextRun, bounds, flatten
from rollwrite.page.shapes import Path as Line
from rollwrite.printing.options import Printing

OPTIONAL = ["title", "name", "legend", "ranks", "rules", "notes", "story", "."]


def random_areas(chance, names):
    """Cut a grid into rectangles, the largest for the first names."""
    rows, columns = chance.randint(3, 5), chance.randint(2, 4)
    parts = [(range(rows), range(columns))]
    while len(parts) < min(len(names), rows * columns):
        parts.sort(key=lambda part: len(part[0]) * len(part[1]))
        part = [*parts.pop()]
        axis = chance.choice([axis for axis in (0, 1) if len(part[axis]) > 1])
        whole, cut = part[axis], chance.randrange(1, len(part[axis]))
        parts += [(*part[:axis], half, *part[axis + 1 :]) for half in (whole[:cut], whole[cut:])]
    parts.sort(key=lambda part: -len(part[0]) * len(part[1]))
    grid = {(y, x): n for n, (ys, xs) in zip(names, parts, strict=False) for y in ys for x in xs}
    return [" ".join(grid[y, x] for x in range(columns)) for y in range(rows)]


def random_sheet(chance):
    fields = [
        {
            "name": name,
            "bulls": chance.randint(1, 5),
            "value": 3,
            "size": [chance.randint(3, 6), chance.randint(3, 6)],
            "rolls": [[1, 2, 3]] * chance.choice([0, 0, 7, 20]),
        }
        for name in chance.sample(["A", "B", "C", "Long meadow"], chance.randint(1, 4))
    ]
    names = [field["name"].replace(" ", "_") for field in fields]
    areas = random_areas(chance, [*names, "score", "qr", *chance.sample(OPTIONAL, 5)])
    sizes = ["1fr", "1fr", "2fr", "auto", "60mm"]
    layout = {
        "areas": areas,
        "widths": chance.choices(sizes, k=len(areas[0].split()) * chance.randint(0, 1)),
        "heights": chance.choices(sizes, k=len(areas) * (chance.random() < 0.3)),
        "notes": ["House rule: The youngest rolls first."] * chance.randint(0, 3),
        "blocks": {"story": {"heading": "Once", "text": "upon a time " * chance.randint(1, 40)}},
        "paper": chance.choice(["a5", "a4", "a4", "letter", "legal", "a3", "a1"]),
        "orientation": chance.choice(["portrait", "landscape"]),
        "lang": chance.choice(["en", "pl"]),
    }
    rules, ranks = {"hammers": chance.choice([0, 3, 9])}, [{"from": 0, "name": "Calf"}]
    return load(layout=layout, fields=fields, rules=rules, ranks=ranks)


def assert_well_printed(spec, setup):
    [page], places, plan = draw(spec, setup), page_map(spec, setup), plan_sheet(spec, setup)
    shapes = [shape for shape, _ in flatten(page.shapes)]
    zoom, (x, y) = setup.zoom, setup.area[:2]
    areas = [
        Box(x + b.x * zoom, y + b.y * zoom, b[2] * zoom, b[3] * zoom)
        for b in plan.panels[0].values()
    ]
    areas.append(setup.area.split_top(plan.foot.above.bottom * zoom)[1])
    assert not any(a.inset(0.01).meets(b) for a, b in combinations(areas, 2))
    for box in map(bounds, shapes):
        assert setup.area.inset(-0.4 * zoom).holds(box)
        assert any(area.inset(-0.4 * zoom).holds(box) for area in areas)
    texts = [shape for shape in shapes if isinstance(shape, TextRun)]
    assert min(text.size for text in texts) >= 5.99
    assert not any(
        a.meets(b) for a, b in combinations([bounds(t).inset(0.1, 0.3 * zoom) for t in texts], 2)
    )
    words = " ".join(text.text for text in texts)
    assert "game:" in words or "gra:" in words
    assert "Tuck" in words
    dots = [(shape.x, shape.y) for shape in shapes if isinstance(shape, Circle)]
    for field in places["fields"]:
        assert math.dist(field["posts"]["N1"], field["posts"]["N2"]) >= 6.99
        assert all(any(math.dist(p, dot) < 0.01 for dot in dots) for p in field["posts"].values())
    outlines = [bounds(shape) for shape in shapes if isinstance(shape, Line)]
    for box in (*places["boxes"], places["game_over"]):
        assert any(math.dist(box, outline) < zoom for outline in outlines)
    label = read_label(label_text(sheet_part(spec, False), page_part(plan.frame, 0, False, "", "")))
    assert (label.frame.free, label.frame.score) == (plan.frame.free, plan.frame.score)


@pytest.mark.parametrize("seeds", [range(6), *slow(range(6, 50))])
def test_random_areas_are_refused_with_a_line_or_printed_well(seeds):
    printed = []
    for seed in seeds:
        spec = random_sheet(random.Random(seed))
        setup = Printing().setup(spec, "pdf")
        try:
            plan_sheet(spec, setup)
        except RollwriteError as error:
            assert error.line and ("would fit" in str(error) or "must have" in str(error)), seed
        else:
            assert_well_printed(spec, setup)
            printed.append(seed)
    assert 0 < len(printed) < len(seeds)


@pytest.mark.parametrize("name", ["B", "score", "qr"])
def test_what_must_be_placed(name):
    spec = load(layout={"areas": [row.replace(name, ".") for row in AREAS]})
    with pytest.raises(RollwriteError, match=f'must have "{name}"'):
        plan_sheet(spec, Printing().setup(spec, "pdf"))


@pytest.mark.slow
def test_without_a_name_line_the_player_and_the_round_are_in_the_foot():
    spec = load(layout={"areas": ["A B", "C D", "score score"], "qr": False})
    rollwrite.build(spec.origin.path, "out.pdf", names=["Ola"], round="Week 2")
    text = pages.text(pages.read("out.pdf")[0])
    assert "Ola · Week 2" in text and "Mark Tuck" in text and "Date" not in text


@pytest.mark.slow
@pytest.mark.parametrize("areas", [AREAS, []])
def test_a_background_shows_but_changes_no_field_hammer_code_or_box(areas):
    def printed(**art):
        spec = load(layout={"areas": areas, "art": art, "notes": ["Be kind."]})
        rollwrite.build(spec.origin.path, "out.pdf", paper="a4")
        return pages.render("out.pdf", dpi=127).convert("L"), page_map(
            spec, Printing(paper="a4").setup(spec, "pdf")
        )

    image, places = printed(background=picture("black"))
    assert sum(image.histogram()[:10]) > 0.03 * image.width * image.height
    assert ("Be kind." in pages.text(pages.read("out.pdf")[0])) == (not areas)
    for box in (
        *(f["box"] for f in places["fields"]),
        *places["hammers"],
        *places["boxes"],
        places["name"],
    ):
        part = image.crop([round(5 * n) for n in (box.x, box.y, box.right, box.bottom)])
        assert part.getextrema()[0] > 10


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "bull"), [("en", "bull"), ("pl", "byk")])
def test_the_showpiece_prints_without_a_warning_or_a_bull(lang, bull):
    done = rollwrite.build(DRAGONS / "dragon-pens.toml", "out.pdf", lang=lang)
    [page] = pages.read("out.pdf")
    assert not done.warnings and not pages.overlaps(page)
    assert bull not in pages.text(page).replace("Raging Bulls", "").lower()


def test_puzzles_with_a_code_of_two_rows_are_printed():
    sheets = rollwrite.generate(DRAGONS / "dragon-pens.toml", seed=1)
    rollwrite.booklet(sheets, "out.pdf")
    assert len(sheets[0].reference) > 120
    assert sheets[0].reference[-12:] in pages.text(pages.read("out.pdf")[0])
