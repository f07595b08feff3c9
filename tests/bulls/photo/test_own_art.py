"""Simulated pictures of sheets with their own art, read without the art's files."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest
from own_art import AREAS, photographed, with_art
from PIL import Image, ImageOps
from simulated_pictures.hand import Hand
from simulated_pictures.samples import unordered

import rollwrite
from rollwrite.bulls.photo.reader import pages_in
from rollwrite.bulls.referee.marks import check_marks
from rollwrite.language import ENGLISH
from rollwrite.printing.options import Printing
from rollwrite.referee import Marking
from rollwrite.result import Marks, Source
from rollwrite.scoring.doubts import likeliest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("art", "layout", "kind", "seed", "crossed"),
    [
        ("busy", {}, "phone", 7, 3),  # faint strokes, and no hammer left to compare with
        ("cross", {"areas": AREAS, "qr": False}, "scan", 4, 1),
    ],
)
def test_art_is_never_a_fence_or_a_crossed_hammer(art, layout, kind, seed, crossed):
    spec = with_art(art, **layout)
    right = photographed(spec, Printing(paper="a4"), kind, seed, crossed)
    Path(f"{art}.png").unlink()
    photo = ImageOps.exif_transpose(Image.open("photo.jpg")).convert("RGB")
    photo.thumbnail((2400, 2400))
    [page] = pages_in(np.asarray(photo), None if spec.layout.qr else spec, False)
    marks = Marks([*page.fields.values()], page.hammers_left, page.game_over)
    assert unordered(marks) == unordered(right)
    check = partial(
        check_marks, spec, source=Source(""), player=None, marking=Marking(), language=ENGLISH
    )
    result = likeliest(marks, page.doubts, check)
    assert not any(doubt.field for doubt in result.doubts)


@pytest.mark.slow
def test_the_same_neat_mark_on_every_hammer_is_not_taken_for_print(monkeypatch):
    def slash(hand, box, way):
        x, y, width, height = box
        ends = np.array([[0.78, 0.22], [0.22, 0.78]]) * (width, height) + (x, y)
        hand.stroke(np.linspace(*ends, 12))

    monkeypatch.setattr(Hand, "strike", slash)
    photographed(with_art("cross"), Printing(paper="a4"), "scan", 5, 3)
    [result] = rollwrite.check("photo.jpg")
    assert result.data["hammers_left"] == 0
