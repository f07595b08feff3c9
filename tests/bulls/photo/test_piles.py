"""A sheet that lies on another is scored with a note. One beside it counts for itself."""

from functools import cache

import pytest
from helpers import slow
from paper_sheets import ONE_FIELD, SCALE, Paper, game_on, is_right, read_image, standard
from PIL import Image

from rollwrite.language import ENGLISH
from rollwrite.printing.build import build
from rollwrite.printing.options import Printing


@cache
def sheet(player):
    pdf = build(standard(), "pdf", Printing(paper="a4"), [player]).contents[0]
    return Paper(pdf=pdf).play(ONE_FIELD if player == "Ola" else game_on(standard())).image


def pile(right, down, under=None):
    """Ola's sheet, and under it Kuba's, shifted by some millimetres."""
    top, right, down = sheet("Ola"), right * SCALE, down * SCALE
    table = Image.new("RGB", (top.width + abs(right), top.height + abs(down)), "#806040")
    table.paste(under or sheet("Kuba"), (max(right, 0), max(down, 0)))
    table.paste(top, (max(-right, 0), max(-down, 0)))
    return table


def top_of(picture):
    [reading] = read_image(picture)
    assert is_right(reading, standard(), ONE_FIELD) and reading.player == "Ola"
    return [ENGLISH.show(note) for note in reading.notes]


@pytest.mark.parametrize("shift", [(10, 50), *slow((40, 0), (5, 170), (110, 5))])
def test_the_player_whose_code_peeks_out_is_named_in_a_note(shift):
    [note] = top_of(pile(*shift))
    assert note.startswith("The sheet of Kuba peeks out")


# Whole fields show in these, and continue the rows or the columns of the top sheet's.
FAR = (0, -150), (-105, 0), (-130, 0), (-140, 15)


@pytest.mark.parametrize("shift", [(-30, -10), *slow((0, -45), (0, -100), (8, -110), *FAR)])
def test_an_edge_or_some_fields_that_peek_out_get_a_note(shift):
    [note] = top_of(pile(*shift))
    assert note.startswith("Another sheet peeks out")


@pytest.mark.slow
def test_a_mirrored_pile():
    assert "Kuba" in top_of(pile(10, 50).transpose(Image.FLIP_LEFT_RIGHT))[0]


@pytest.mark.slow
def test_blank_paper_under_a_sheet_gets_no_note():
    assert not top_of(pile(30, 40, Image.new("RGB", sheet("Ola").size, "white")))


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [(80, 90), (210, 235)], ids=["a field", "all"])
def test_a_sheet_beside_another_that_cannot_be_read_is_refused(hidden):
    other = sheet("Kuba").copy()
    other.paste("grey", (0, 0, hidden[0] * SCALE, hidden[1] * SCALE))
    first, second = read_image(pile(205, 0, other))
    assert (first.player, first.notes, first.refusal) == ("Ola", [], None)
    assert second.refusal.player == "Kuba"
