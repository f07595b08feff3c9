"""The drilling template: black lines, each on the layer of its operation."""

from rollwrite.core.colours import BLACK
from rollwrite.games.wahoo.board import art, labels, middle, seats
from rollwrite.games.wahoo.board.geometry import BoardGeometry
from rollwrite.games.wahoo.rules.track import BASE
from rollwrite.page.layers import HOLES, MARKS, NOTES, OUTLINE
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Circle, Group, Shape, Style, cross, polygon, toward

_THIN = Style(None, BLACK, 0.2)
_GREY = "#777777"  # on paper, so that the engraving does not distract from the holes


def template(geometry: BoardGeometry, setup: PageSetup) -> list[Shape]:
    radius = geometry.sizes.hole / 2
    marks = [
        geometry.placed(_engraving(geometry)),
        *labels.numbers(geometry, setup),
        *labels.names(geometry, setup, [BLACK] * geometry.board.seats),
        *labels.team_letters(geometry, setup, BLACK),
    ]
    crosses = [cross(*hole.at, radius + 1.2, _THIN._replace(width=0.12)) for hole in geometry.holes]
    return [
        Group(marks, layer=MARKS),
        Group([Circle(*hole.at, radius, _THIN) for hole in geometry.holes], layer=HOLES),
        Group([_outline(geometry)], layer=OUTLINE),
        Group(crosses, layer=NOTES),
    ]


def _outline(geometry: BoardGeometry) -> Shape:
    outline, style = geometry.outline, _THIN._replace(width=0.3)
    if not outline.cuts:
        return Circle(*geometry.at((0, 0)), outline.radius * geometry.pitch, style)
    return polygon([*map(geometry.at, outline.corners())], style)


def _engraving(geometry: BoardGeometry) -> list[Shape]:
    """What a bare board needs to be played on, in pitches. No ring looks like a hole."""
    board, style = geometry.board, Style(None, _GREY, 0.3 / geometry.pitch)
    shapes: list[Shape] = []
    for seat in range(board.seats):
        base, start = board.xy(seat, BASE), board.xy(seat, 1)
        radius = board.base_radius - 0.24
        shapes += [art.disc(base, radius, style), seats.lane(board, seat, style, mouth=0.55)]
        shapes += art.arrow([toward(base, start, radius), toward(start, base, 0.45)], style, 0.2)
        if geometry.spec.board.teams:
            shapes.append(seats.badge(board, seat, style))
    for shaft in middle.hops(geometry):
        shapes += middle.feathered(shaft, _GREY, style.width)
    for _, way in middle.spurs(geometry):
        shapes += art.arrow(way, style, 0.16)
    return shapes
