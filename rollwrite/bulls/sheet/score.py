"""The panel of hammers, the box for the end of the game, and the total."""

from rollwrite.bulls.referee.report import play_of
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.geometry import ScorePlace
from rollwrite.bulls.sheet.sums import Blank, Label, Part, Sign, draw_blank, draw_sum
from rollwrite.core.colours import tint
from rollwrite.page.parts import HANDWRITING
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Shape, Style, crossed_out, rectangle
from rollwrite.page.text import RIGHT
from rollwrite.result import Result

PEN = Style(None, HANDWRITING, 0.6)


def draw_score(
    spec: BullsSpec, setup: PageSetup, place: ScorePlace, result: Result | None
) -> list[Shape]:
    game, fit = play_of(result).state if result else None, setup.setter.fit
    frame = Style(setup.pale_fill(setup.accent, 0.08), tint(setup.accent, 0.45), 0.25)
    hammer = art.hammer(setup.accent, setup.ink, setup.ink_saver)
    spent = place.hammer_pictures[: spec.rules.hammers - game.hammers if game else 0]
    shapes = [
        rectangle(place.box.inset(0.15), frame, 2),
        *(art.place(hammer, *square.centre, square.width) for square in place.hammer_pictures),
        *(crossed_out(square.inset(square.width / 8), PEN) for square in spent),
        *draw_blank(setup, place.game_over, Blank()),
        *fit(setup.words("out_of_hammers"), place.caption, setup.type(7.5)),
    ]
    if game and game.ended_by_pass:
        shapes.append(crossed_out(place.game_over.inset(0.6), PEN))
    if spec.rules.hammers:
        left = game.hammers if game else None
        points = game.hammer_score if game and game.finished else None
        shapes += draw_sum(setup, place.tally, hammer_parts(spec, setup, left, points))
    style = setup.type(15, "title", setup.accent)
    shapes += fit(setup.words("total"), place.total_caption, style, RIGHT)
    return shapes + draw_blank(setup, place.total, Blank(game.total if game else None, True))


def hammer_parts(
    spec: BullsSpec, setup: PageSetup, left: int | None = None, points: int | None = None
) -> list[Part]:
    each = Sign(f"× {spec.rules.hammer_points} =")
    return [Label(setup.words("hammers")), Blank(left), each, Blank(points, True)]
