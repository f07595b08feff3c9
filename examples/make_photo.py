"""Makes the simulated photo and its reading. Run it with tests/ on the PYTHONPATH."""

from io import BytesIO
from pathlib import Path

from numpy.random import default_rng
from PIL import Image
from simulated_pictures import Drawn, filled_page
from simulated_pictures.camera import photograph

from rollwrite.games import load_spec
from rollwrite.printing.build import build, build_map
from rollwrite.printing.options import Printing
from rollwrite.scoring.check import check_paths
from rollwrite.scoring.drawing import Drawing
from rollwrite.scoring.settings import Settings

HERE = Path(__file__).resolve().parent
PLAYER, CAMERA = 37, 1  # seeds


def make() -> None:
    sheet = load_spec("raging-bulls"), "pdf", Printing(paper="a4"), ["Ola"]
    [result] = check_paths([str(HERE / "bulls-game.log")], Settings())
    # Without written sums, which the maker would fill with any numbers.
    places = {**build_map(*sheet), "boxes": [], "name": None}
    games = [Drawn.of(result.play.state)]
    paper = filled_page(build(*sheet).contents[0], places, games, PLAYER)
    photograph(paper, default_rng(CAMERA), False, 1600).save(HERE / "photo.jpg", quality=75)
    drawing = Drawing("png", Printing())
    drawing.add_photos(*check_paths([str(HERE / "photo.jpg")], Settings(keeps_images=True)))
    drawn = Image.open(BytesIO(drawing.document().contents[0]))
    drawn.thumbnail((700, 1100), Image.LANCZOS)
    drawn.save(HERE / "photo-read.jpg", quality=80)


if __name__ == "__main__":
    make()
