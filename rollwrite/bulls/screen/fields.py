"""Fields to tap: the sheet's own drawing of each, where its posts and spots are, and its pens."""

from typing import Literal

from msgspec.structs import replace

from rollwrite.bulls.log.marks import format_marks
from rollwrite.bulls.referee.report import BullsReport
from rollwrite.bulls.rules.geometry import geometry_of
from rollwrite.bulls.rules.model import BullsSpec, Field, Post, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.sheet import art as drawings
from rollwrite.bulls.sheet.field_view import FieldView
from rollwrite.bulls.sheet.geometry import Meadow
from rollwrite.bulls.sheet.pens import SHADES, shades_of
from rollwrite.bulls.spec.label import read_label
from rollwrite.core.colours import parse_colour
from rollwrite.engine.report import Report
from rollwrite.engine.tapping import (
    FieldPicture,
    FieldScore,
    Pen,
    SheetPicture,
    SheetScore,
    Target,
)
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page, Shape
from rollwrite.page.svg import render_svg

__all__ = ["art", "field_score", "format_marks", "player_in", "sheet_picture", "sheet_score"]

STEP = 10.0


def _setup(spec: BullsSpec) -> PageSetup:
    return PageSetup.for_spec(
        replace(spec, layout=replace(spec.layout, paper="a4", lang="en", ink_saver=False)), "svg"
    )


def _svg(shapes: list[Shape], width: float, height: float) -> str:
    """Without the white of the paper, and without a title, which a browser would show as a tip."""
    lines = render_svg(Page(width, height, shapes), "", on_paper=False).decode().splitlines()
    return "".join(line for line in lines if not line.startswith("<title"))


def art(spec: BullsSpec) -> dict[str, str]:
    setup = _setup(spec)
    colours = setup.accent, setup.ink, False
    pieces = {
        "bull": drawings.bull(*colours),
        "standing": drawings.standing_bull(*colours),
        "hammer": drawings.hammer(*colours),
        "post": drawings.post(*colours),
        "pond": drawings.pond(parse_colour(spec.layout.pond), setup.ink, False),
    }
    return {
        name: _svg([drawings.place(piece, 53, 53, 100)], 106, 106) for name, piece in pieces.items()
    }


def player_in(label: str) -> str | None:
    found = read_label(label)
    return found.player if found else None


def sheet_picture(spec: BullsSpec) -> SheetPicture:
    rules = spec.rules
    fields = [_field_picture(spec, field) for field in spec.fields]
    return SheetPicture(fields, art(spec), rules.hammers, rules.hammer_points, rules.post_points)


def _field_picture(spec: BullsSpec, field: Field) -> FieldPicture:
    view = FieldView(_setup(spec), spec.layout, geometry_of(field, spec.rules).grid, STEP)
    targets = [
        *(_post_target(view, field, post) for post in view.grid.posts),
        *(_spot_target(view, field, spot) for spot in view.grid.spots),
    ]
    return FieldPicture(
        field.name,
        field.bull_count,
        field.value,
        view.width,
        view.height,
        STEP,
        _svg(view.draw(field, ()), view.width, view.height),
        sorted(targets, key=lambda target: (target.row, target.column)),
    )


def _box(view: Meadow, row: int, column: int) -> tuple[float, float, float, float]:
    """A spot has the square round it, and a post all that lies between that and the edge."""

    def span(index: int, count: int, whole: float) -> tuple[float, float]:
        border = (whole - count * STEP) / 2
        # Where posts stand close to the spots, the two share the room.
        reach = max(border, (border + STEP) / 2 if border < 0.8 * STEP else 0)
        edges = [0, reach, *(border + n * STEP for n in range(1, count)), whole - reach, whole]
        return edges[index], edges[index + 1] - edges[index]

    rows, columns = view.grid.size
    (x, width), (y, height) = span(column, columns, view.width), span(row, rows, view.height)
    return x, y, width, height


def _post_target(view: Meadow, field: Field, post: Post) -> Target:
    (rows, columns), number = view.grid.size, post.number
    row, column = {
        "N": (0, number),
        "E": (number, columns + 1),
        "S": (rows + 1, number),
        "W": (number, 0),
    }[post.side]
    gap: Literal["gap"] | None = "gap" if str(post) in field.missing_posts else None
    return Target(str(post), "post", view.post_at(post), _box(view, row, column), row, column, gap)


def _spot_target(view: Meadow, field: Field, spot: Spot) -> Target:
    holds: Literal["bull", "pond"] | None = (
        "bull" if spot in field.fixed_bulls else "pond" if spot in field.ponds else None
    )
    return Target(str(spot), "spot", view.spot_at(spot), _box(view, *spot), *spot, holds)


def sheet_score(report: Report) -> SheetScore:
    assert isinstance(report, BullsReport)
    fields = [field_score(play) for play in report.play.fields]
    return SheetScore(fields, report.play.hammer_score)


def field_score(play: FieldPlay) -> FieldScore:
    view, fences = Meadow(play.geometry.grid, STEP), play.fences
    pens = [
        Pen([*map(view.at, view.grid.pen(bull, fences))], SHADES[shade])
        for bull, shade in zip(filter(play.is_penned, play.bulls), shades_of(play), strict=True)
    ]
    return FieldScore(
        play.field.name,
        [*map(str, play.bulls)],
        [*map(str, fences)],
        pens,
        [*map(str, play.loose)],
        play.penned,
        play.complete,
        play.unused_posts,
        play.score,
    )
