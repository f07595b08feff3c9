"""Pictures that are turned or mirrored, whether or not their EXIF data says so."""

from pathlib import Path

import pytest
from helpers import load, slow
from paper_sheets import ONE_FIELD, Paper, encoded, is_right, read_bytes, read_image, standard
from PIL import Image, ImageOps
from simulated_pictures.samples import troubled

FIRST_PRINT = Path(__file__).with_name("first-print.pdf")  # from before the QR code
# How the pixels are stored under each EXIF orientation but the first.
STORED = {
    2: Image.FLIP_LEFT_RIGHT,
    3: Image.ROTATE_180,
    4: Image.FLIP_TOP_BOTTOM,
    5: Image.TRANSPOSE,
    6: Image.ROTATE_90,
    7: Image.TRANSVERSE,
    8: Image.ROTATE_270,
}


@pytest.mark.parametrize("orientation", [5, *slow(2, 3, 4, 6, 7, 8)])
def test_every_exif_orientation(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    image = Paper().play(ONE_FIELD).image.transpose(STORED[orientation])
    assert is_right(*read_bytes(encoded(image, "JPEG", exif=exif)), standard(), ONE_FIELD)


def test_a_selfie_camera_s_picture_of_a_sheet_with_no_code():
    paper = Paper(pdf=FIRST_PRINT.read_bytes()).play(ONE_FIELD)
    assert is_right(*read_image(ImageOps.mirror(paper.image)), standard(), ONE_FIELD)


@pytest.mark.slow
def test_a_mirrored_variant_is_found_from_its_code(monkeypatch):
    monkeypatch.setattr("rollwrite.bulls.photo.finding.find_outlines", lambda *_: ())
    spec = load(rules={"hammer_points": 10})
    [reading] = read_image(ImageOps.mirror(Paper(spec).play(ONE_FIELD).image))
    assert reading.score.points == 55


@pytest.mark.slow
@pytest.mark.parametrize("share", [0.08, 0.18])
def test_a_sheet_that_shows_through_from_the_back_is_no_sheet(share):
    back = ImageOps.mirror(Paper().play(ONE_FIELD).image)
    [reading] = read_image(back.point(lambda grey: 255 - (255 - grey) * share))
    assert reading.refusal.is_no_sheet


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "trouble"),
    [(390_036, "mirrored"), (340_013, "coloured")],
    ids=["pale print is no show-through", "a false mirrored field does not turn the page"],
)
def test_the_fields_are_found_the_right_way_round(seed, trouble):
    [reading] = read_bytes(troubled(seed, trouble).content)
    assert reading.marks
