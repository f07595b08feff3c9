"""Fields to tap: the sheet's own drawing of each, where its posts and spots are, and its pens."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.bulls.referee.report import play_of
from rollwrite.bulls.rules.geometry import geometry_of
from rollwrite.bulls.rules.model import BullsSpec, Field, Post, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.sheet import art as drawings
from rollwrite.bulls.sheet.field_view import SHADES, FieldView, shades_of
from rollwrite.bulls.sheet.geometry import Meadow
from rollwrite.core.colours import parse_colour
from rollwrite.core.files import bare_name
from rollwrite.core.model import Art
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page, Point, Shape
from rollwrite.page.svg import render_svg
from rollwrite.result import Result


class Target(Struct):
    """A post or a spot to tap. No two boxes overlap."""

    name: str  # as in a log: `N3` or `2,3`
    kind: Literal["post", "spot"]
    at: Point
    box: tuple[float, float, float, float]  # x, y, width, height
    row: int  # for the arrow keys; the posts are the first and last rows and columns
    column: int
    holds: Literal["bull", "pond", "gap"] | None  # as printed; a gap is a missing post


class FieldPicture(Struct):
    name: str
    bull_count: int
    value: int
    width: float
    height: float
    step: float
    drawing: str  # SVG of the field with its ponds and posts, and no bull
    targets: list[Target]


class SheetPicture(Struct):
    fields: list[FieldPicture]
    art: dict[str, str]  # SVG, each a square, in the sheet's colours
    own_art: dict[str, str]  # the names of the files that the spec has in place of those
    hammers: int
    hammer_points: int
    post_points: int


class Pen(Struct):
    corners: list[Point]
    colour: str


class FieldScore(Struct):
    name: str
    bulls: list[str]
    fences: list[str]  # those that stand
    pens: list[Pen]
    loose: list[str]
    penned: int
    complete: bool
    unused_posts: int
    score: int


class SheetScore(Struct):
    fields: list[FieldScore]  # those that were opened
    hammer_score: int


STEP = 10.0


def _setup(spec: BullsSpec) -> PageSetup:
    layout = replace(spec.layout, paper="a4", lang="en", ink_saver=False, font="", title_font="")
    return PageSetup.for_spec(replace(spec, layout=layout), "svg")


def _svg(shapes: list[Shape], width: float, height: float) -> str:
    """Render shapes with no paper behind them, and no title, which would show as a tooltip."""
    lines = render_svg(Page(width, height, shapes), "", on_paper=False).decode().splitlines()
    return "".join(line for line in lines if not line.startswith("<title"))


def art(spec: BullsSpec) -> dict[str, str]:
    """Render the bull, hammer, post and pond as SVG, in the sheet's colours."""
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


def sheet_picture(spec: BullsSpec) -> SheetPicture:
    """Describe a blank sheet for the browser to show."""
    rules = spec.rules
    plain = replace(spec, layout=replace(spec.layout, art=Art()))  # the page adds the spec's own
    fields = [_field_picture(plain, field) for field in spec.fields]
    bull, hammer = spec.layout.art.bull, spec.layout.art.hammer
    pieces = {"bull": bull, "standing": bull, "hammer": hammer}
    own = {piece: bare_name(path) for piece, path in pieces.items() if path}
    return SheetPicture(
        fields, art(spec), own, rules.hammers, rules.hammer_points, rules.post_points
    )


def _field_picture(spec: BullsSpec, field: Field) -> FieldPicture:
    view = FieldView(_setup(spec), spec, geometry_of(field, spec.rules).grid, STEP)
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
    """Return the area to tap: the square round a spot, or from there to the edge for a post."""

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


def sheet_score(result: Result) -> SheetScore:
    """Describe a checked sheet's fences, pens and scores."""
    game = play_of(result).state
    return SheetScore([*map(field_score, game.fields)], game.hammer_score)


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
