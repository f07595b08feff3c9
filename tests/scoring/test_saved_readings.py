"""A log that the first release saved of a picture is still known as that picture's."""

import shutil
from pathlib import Path

from helpers import EXAMPLES, write

import rollwrite


def test_a_corrected_reading_of_the_first_release_takes_its_pictures_place():
    write("week/photo.log", Path(__file__).with_name("first-reading.log").read_bytes())
    shutil.copy(EXAMPLES / "photo.jpg", "week")
    picture, result = rollwrite.check("week")
    assert picture.data["same_as"] == f"{result.data['file']}:1"
    assert (Path(result.data["file"]).name, result.data["total"]) == ("photo.log", 96)
