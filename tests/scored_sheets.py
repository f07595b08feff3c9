"""The example game as a simulated picture, and as marks, for tests of the page."""

from functools import cache
from io import BytesIO

from helpers import ROOT, results
from PIL import Image, ImageDraw
from simulated_pictures import Drawn, filled_page, picture_of

from rollwrite.games import load_spec
from rollwrite.printing.build import build, build_map
from rollwrite.printing.options import Printing
from rollwrite.scoring.pictures import PictureFile, check_pictures
from rollwrite.scoring.settings import Settings

THREE_SHEETS = (ROOT / "examples/three-sheets.log").read_bytes()
TOTALS = (125, 115, 104)


@cache
def game(index):
    return Drawn.of(results(THREE_SHEETS)[index].play.state)


def printed(player, sheet="raging-bulls", **options):
    arguments = load_spec(sheet), "pdf", Printing(paper="a4", **options), [player] * bool(player)
    return build(*arguments).contents[0], build_map(*arguments)


@cache
def picture(index, player="", kind="scan"):
    return picture_of(*printed(player), [game(index)], kind, seed=index)


def scanners_pdf(*pictures):
    first, *others = (Image.open(BytesIO(one)) for one in pictures)
    first.save(content := BytesIO(), "PDF", save_all=True, append_images=others, resolution=200)
    return content.getvalue()


@cache
def doubtful_picture():
    """The first game with field A's fence E2-W5 just so faint that the reader must ask."""
    pdf, places = printed("Ola")
    bulls, fences = game(0).fields["A"]
    fields = game(0).fields | {"A": (bulls, [one for one in fences if "W5" not in one])}
    paper = filled_page(pdf, places, [game(0)._replace(fields=fields)], 1).convert("RGB")
    ends = [places["fields"][0]["posts"][post] for post in ("E2", "W5")]
    line = [(x * paper.width / 210, y * paper.width / 210) for x, y in ends]
    for strength in range(18, 140, 8):
        trial = paper.copy()
        ImageDraw.Draw(trial, "RGBA").line(line, (0, 0, 0, strength), round(paper.width / 500))
        trial.save(content := BytesIO(), "JPEG", quality=90)
        [reading] = check_pictures([PictureFile("faint.jpg", content.getvalue())], Settings())
        if [doubt.item for doubt in reading.doubts] in (["E2-W5"], ["W5-E2"]):
            return content.getvalue()
    raise AssertionError("no faintness gave a doubt")


def blank_picture():
    Image.new("RGB", (1200, 1600), "saddlebrown").save(content := BytesIO(), "PNG")
    return content.getvalue()
