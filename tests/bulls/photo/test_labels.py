"""Reading sheets by each version of the label."""

from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from paper_sheets import ONE_FIELD, Paper, standard

from rollwrite.bulls.photo.reader import pages_in
from rollwrite.bulls.sheet.field_view import FieldView
from rollwrite.bulls.sheet.geometry import page_geometry
from rollwrite.bulls.sheet.pages import map_of
from rollwrite.bulls.sheet.panels import Cards, draw_score
from rollwrite.bulls.sheet.qr_code import qr_code
from rollwrite.bulls.spec.frame import Cell, Frame, FreeLayout
from rollwrite.bulls.spec.label import label_text, page_part, read_label, sheet_part
from rollwrite.page.output import render
from rollwrite.page.shapes import Box, Group
from rollwrite.printing.options import Printing

RELEASED = Path(__file__).with_name("first-code.pdf")  # its code is of version 1
AREA = Box(0, 0, 198, 267.4)
FREE = Frame(
    *AREA[2:],
    AREA,
    columns=1,
    per_page=4,
    beside=True,
    roll_rows=10,
    score=Box(0, 0, 150, 12.5),
    qr=Box(10, 120, 28, 28),
    free=FreeLayout(
        (
            Cell(Box(100, 165, 98, 100), 10.5),
            Cell(Box(0, 165, 98, 100), 10.5),
            Cell(Box(0, 20, 98, 90), 9),
            Cell(Box(100, 60, 98, 90), 9),
        ),
        Box(110, 20, 80, 9),
    ),
)


def read(paper):
    [page] = pages_in(np.asarray(paper.play(ONE_FIELD).image), None, False)
    assert len(page.fields[0].fences) == 4 and not page.notes
    return page


def test_a_code_of_the_first_version_is_read():
    page = read(Paper(pdf=RELEASED.read_bytes()))
    assert (page.player, page.round) == ("Ola", None)


def test_the_round_is_handed_on():
    assert read(Paper(round="Week 2")).round == "Week 2"


def test_a_refusal_says_whose_sheet_it_is():
    covered = Paper(pdf=RELEASED.read_bytes()).blot((10, 213, 150, 40), 255)
    [refusal] = pages_in(np.asarray(covered.image), None, False)
    assert (refusal.player, refusal.is_no_sheet) == ("Ola", False)


@pytest.mark.slow
def test_a_freely_arranged_page_is_read_by_its_code_alone():
    spec = standard()
    setup, geometry = Printing(paper="a4").setup(spec, "pdf"), page_geometry(spec, FREE)
    shapes = [qr_code(spec, setup, FREE, 0, "Ola", "Week 2")]
    shapes += draw_score(spec, setup, geometry.score)
    for place in geometry.fields:
        view = FieldView(setup, spec, place.meadow.grid, place.step)
        shapes += Cards(spec, setup, FREE).draw(place)
        shapes.append(Group(view.draw(place.field, ()), *place.box[:2]))
    pdf = render([setup.canvas_page(shapes)], "pdf", "", 1).contents[0]
    page = read(Paper(pdf=pdf, places=map_of(spec, setup, FREE)))
    assert (page.player, page.round, page.hammers_left) == ("Ola", "Week 2", 3)


@pytest.mark.parametrize(
    "frame", [FREE, replace(FREE, score=None, free=FREE.free._replace(name=None))]
)
def test_a_free_frame_comes_back_whole(frame):
    text = label_text(sheet_part(standard()), page_part(frame, 0, False, "", ""))
    assert read_label(text).frame == frame


# Printed sheets hold these.
def test_labels_of_the_second_version_keep_their_meaning():
    usual, free = map(
        read_label,
        (
            "RW23KAF.9XQG2TQMR60WFXF3SPLQJ654K0W0",
            "RW23KAF.11HSI6XF7LWD804AYURTCLLK104VOXLGKEENL191V5RYVW4N6Y7XR1Z13M71IML9MKGHGJF5HBNNRV",
        ),
    )
    assert (usual.reference, usual.player, usual.round) == ("raging-bulls", "Łucja", "Week 2")
    assert (usual.ink_saver, usual.frame.qr) == (
        True,
        (171.1, 240.5, 26.9, 26.9),
    )
    assert (free.frame, free.player, free.round) == (FREE, "Ola", "Tydzień 2")
