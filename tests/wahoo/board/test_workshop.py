"""From a plank and a set of bits to a file that a machine can follow."""

import math
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import pages
import pytest
from ezdxf import bbox
from helpers import load, spec_file
from shapely import Point, box
from strategies import COLOURS

import rollwrite
from rollwrite.printing.build import with_options
from rollwrite.wahoo.board.geometry import BoardGeometry
from rollwrite.wahoo.board.sizes import true_size

LAYERS = ["MARKS", "HOLES", "OUTLINE", "NOTES"]


def sizes_of(spec=None, **flags):
    return true_size(with_options(spec or load("wahoo"), flags))


@pytest.mark.parametrize("edge", ["auto", "30mm"])
@pytest.mark.parametrize("outline", ["auto", "square", "round", "octagon", "polygon"])
@pytest.mark.parametrize("seats", [3, 4, 5, 6, 8])
def test_the_board_comes_out_as_wide_as_was_asked(seats, outline, edge):
    table = {"seats": COLOURS[:seats], "outline": outline}
    spec = load("wahoo", board=table, layout={"board": "24in", "edge": edge})
    assert BoardGeometry(spec, true_size(spec)).width == pytest.approx(609.6)


def test_a_plank_of_18_inches():
    sizes = sizes_of(board="18in", marble="5/8in")
    assert (sizes.pitch, sizes.hole) == pytest.approx((28.575, 12.7))
    rollwrite.build(spec_file("wahoo", layout={"board": "18in", "marble": "5/8in"}), "out.dxf")
    text = " ".join(e.dxf.text for e in ezdxf.readfile("out.dxf").modelspace().query("TEXT"))
    for words in ("(18 × 18 in)", "(1 1/8 in)", "bit of 12.7 mm (1/2 in)", "(3/16 in) deep"):
        assert words in text
    assert "at least 11.1 mm (7/16 in) thick" in text


@pytest.mark.parametrize(
    ("flags", "bit"),
    [
        ({"marble": "16mm"}, 13),
        ({"marble": "1.4cm"}, 11),
        ({"marble": "5/8in"}, 8 / 16 * 25.4),
        ({"marble": '9/16"'}, 7 / 16 * 25.4),
        ({"marble": "1 inch"}, 13 / 16 * 25.4),
        ({"board": "18in"}, 8 / 16 * 25.4),
        ({"board": "18 cali"}, 8 / 16 * 25.4),
        ({"pitch": "1in"}, 13),
        ({"board": "18in", "marble": "16mm"}, 13),
        ({"drill": True}, 13),
        ({"marble": "16mm", "hole": "12.3mm"}, 12.3),
        ({"marble": "2mm", "pitch": "6mm"}, 1),
    ],
)
def test_the_usual_hole_is_a_bit_that_shops_sell(flags, bit):
    assert sizes_of(**flags).hole == pytest.approx(bit)


@pytest.mark.parametrize("marble", ["12mm", "14mm", "16mm", "25mm", "9/16in", "5/8in", "1in"])
def test_a_marble_on_the_rim_clears_the_bottom_and_the_bit_stays_in_the_wood(marble):
    sizes = sizes_of(marble=marble)
    radius = sizes.marble / 2
    centre_above_wood = radius * math.cos(math.asin(sizes.hole / sizes.marble))
    assert 1 <= sizes.depth - (radius - centre_above_wood) < 1 + sizes.step
    assert 6 <= round(sizes.thickness - sizes.depth, 6) < 6 + sizes.step


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ({"board": "18in", "pitch": "1in"}, "not both"),
        ({"board": "18in", "coins": True}, "Leave out --board"),
        ({"board": "18"}, "--board: "),
        ({"board": "6m"}, "50 to 5000 mm"),
        ({"board": "8in", "marble": "16mm"}, "Use a wider board"),
    ],
)
def test_sizes_that_cannot_be(flags, says):
    with pytest.raises(rollwrite.RollwriteError, match=says):
        sizes_of(**flags)


@pytest.mark.parametrize("outline", ["auto", "round"])
def test_each_operation_has_a_layer_and_a_colour_in_svg(outline):
    spec = spec_file("wahoo-partners", board={"outline": outline})
    rollwrite.build(spec, "out.svg", drill=True)
    root = ElementTree.parse("out.svg").getroot()
    _title, *groups = root
    assert [element.get("id") for element in root.iterfind(".//*[@id]")] == LAYERS
    assert [group.get("id") for group in groups] == LAYERS
    colours = [
        {shape.get(key) for shape in group for key in ("fill", "stroke")} - {None, "none"}
        for group in groups
    ]
    assert [len(own) for own in colours] == [1] * 4
    assert len(set().union(*colours)) == 4
    marks, holes, edge, notes = groups
    assert (len(holes), len(edge)) == (89, 1)
    assert {"Red", "56", "H1", "A"} <= {shape.get("aria-label") for shape in marks}
    assert "100 mm" in {shape.get("aria-label") for shape in notes}
    assert sum(shape.get("stroke-width") == "0.12" for shape in notes) == 89  # the crosses


def test_and_in_dxf_which_states_its_extents():
    rollwrite.build("wahoo-six", "out.dxf")
    document = ezdxf.readfile("out.dxf")
    assert len({document.layers.get(name).color for name in LAYERS}) == 4
    assert b"1e+20" not in Path("out.dxf").read_bytes()
    drawn = bbox.extents(document.modelspace().query("CIRCLE LWPOLYLINE"))
    for stated, true in (("$EXTMIN", drawn.extmin), ("$EXTMAX", drawn.extmax)):
        assert document.header[stated] == pytest.approx(tuple(true), abs=1)
    turns = {
        e.dxf.text: e.dxf.rotation for e in document.modelspace().query('TEXT[layer=="MARKS"]')
    }
    assert (turns["Red"], turns["Yellow"], turns["Blue"]) == (0, 300, 180)


@pytest.mark.parametrize(("name", "paper"), [("wahoo", "a4"), ("wahoo-six", "a5")])
def test_no_label_on_the_map_of_tiles_covers_a_hole(name, paper):
    rollwrite.build(name, "out.pdf", drill=True, paper=paper)
    overview = pages.read("out.pdf")[0]
    holes = [Point(x, y).buffer(size / 2) for x, y, size in pages.circles(overview) if size < 8]
    labels = [box(*edges) for edges, _, _ in pages.letters(overview)]
    assert len(holes) >= 89
    assert {"A", "B", "1", "2"} <= set(pages.text(overview).split())
    assert not any(label.intersects(hole) for label in labels for hole in holes)


@pytest.mark.parametrize(
    ("board", "marble", "bit"),
    [
        ("18in", 15.875, 12.7),
        ("16in", 15.875, 12.7),
        ("24in", 22.225, 17.4625),
        ("40cm", 14, 11),
        ("60cm", 22, 18),
    ],
)
def test_a_plank_alone_asks_for_marbles_that_shops_sell(board, marble, bit):
    sizes = sizes_of(board=board)
    assert (sizes.marble, sizes.hole) == pytest.approx((marble, bit))


@pytest.mark.parametrize("marbles", [2, 4, 9])
@pytest.mark.parametrize("seats", [3, 4, 6, 8])
def test_a_base_in_a_row_is_straight_and_clear_of_all_other_holes(seats, marbles):
    table = {"seats": COLOURS[:seats], "arm_length": max(6, marbles + 1), "marbles": marbles}
    spec = load("wahoo", board=table | {"bases": "row"}, layout={"pitch": "25mm"})
    geometry = BoardGeometry(spec, true_size(spec))
    for seat in range(seats):
        row = [hole.at for hole in geometry.holes if (hole.name, hole.seat) == ("base", seat)]
        assert [*map(math.dist, row, row[1:])] == pytest.approx([25] * (marbles - 1))
        assert math.dist(row[0], row[-1]) == pytest.approx(25 * (marbles - 1))
        others = [hole.at for hole in geometry.holes if hole.at not in row]
        assert min(math.dist(at, other) for at in row for other in others) > 25
        assert min(map(geometry.outline.clearance, geometry.board.base_holes(seat))) > 0.999


def test_the_drilling_file_has_the_rows_and_the_familys_names():
    seats = ["Aunt May", "Mary-Jane", "O'Neil", "blue"]
    rollwrite.build(spec_file("wahoo", board={"seats": seats, "bases": "row"}), "out.dxf")
    drawing = ezdxf.readfile("out.dxf").modelspace()
    assert set(seats[:3]) <= {text.dxf.text for text in drawing.query('TEXT[layer=="MARKS"]')}
    holes = [circle.dxf.center for circle in drawing.query('CIRCLE[layer=="HOLES"]')]
    assert len({round(hole.y, 2) for hole in holes[60:64]}) == 1  # after the track and a home
