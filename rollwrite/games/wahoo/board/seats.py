"""What each seat has: a rosette for its base, a trail to its start, and the lane home.

Lengths are pitches. Partners' rosettes have the same petals and the same letter.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from rollwrite.core.letters import lettered
from rollwrite.games.wahoo.board import art
from rollwrite.games.wahoo.board.geometry import RING, BoardGeometry
from rollwrite.games.wahoo.board.palette import Palette, Tones
from rollwrite.games.wahoo.board.plank import border_width
from rollwrite.games.wahoo.board.shape import Board
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.games.wahoo.rules.track import BASE
from rollwrite.page.shapes import (
    Point,
    Shape,
    Style,
    between,
    line,
    lines,
    polygon,
    rounded,
    toward,
)

RIBBON = 0.82
BADGE = 0.33  # the radius of a team's mark
_EDGE = 0.03
# Half a petal from its foot to its tip: the share of its half width, and of its length.
_PETALS = (
    ((1, 0), (0, 1)),
    tuple((math.cos(n * math.pi / 12), 0.1 + 0.8 * math.sin(n * math.pi / 12)) for n in range(7)),
    ((1, 0), (1, 0.2), (0.62, 0.2), (0.62, 0.58), (0.26, 0.58), (0.26, 0.95), (0, 0.95)),
    ((0.45, 0), (0.8, 0.95), (0, 0.55)),
)


def team_of(spec: WahooSpec, seat: int) -> int | None:
    return next((n for n, team in enumerate(spec.board.team_seats()) if seat in team), None)


def team_letter(team: int) -> str:
    return lettered(team)


def badge_xy(board: Board, seat: int) -> Point:
    """On the side toward the middle, which is the one with room on every board."""
    return toward(board.xy(seat, BASE), (0, 0), board.base_radius + 0.2)


def badge(board: Board, seat: int, style: Style) -> Shape:
    """A shield, which nobody takes for a hole."""
    x, y = badge_xy(board, seat)
    corners = ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.45), (0, 1.2), (-0.85, 0.45))
    offsets = (board.turned(seat, across * BADGE, down * BADGE) for across, down in corners)
    return rounded([(x + across, y + down) for across, down in offsets], 0.07, style)


def paths(geometry: BoardGeometry, palette: Palette, seat: int) -> Iterator[Shape]:
    """The trail and the lane. They run under the track, so they are drawn before it."""
    board, tones = geometry.board, palette.seats[seat]
    base, start = board.xy(seat, BASE), board.xy(seat, 1)
    yield lane(board, seat, Style(palette.fill(tones.own), tones.edge, _EDGE), mouth=0)
    yield line([base, start], Style(None, tones.edge, 0.34))
    yield line([base, start], Style(None, palette.fill(tones.own), 0.34 - 2 * _EDGE))
    free = math.dist(base, start) - _reach(geometry) - 0.55
    marks = (toward(start, base, 0.68 + 0.24 * n) for n in range(max(1, int(free / 0.24))))
    yield lines(
        (art.chevron(at, start, 0.045) for at in marks), Style(None, palette.mark(tones), 0.04)
    )


def lane(board: Board, seat: int, style: Style, mouth: float) -> Shape:
    """The home, with a gable where there is room for one. It opens `mouth` from the track."""
    half, end = RIBBON / 2, board.arm_length - 1
    top, bottom = end - board.marbles, end - mouth
    roof = [(half, top - half), (-half, top - half)]
    if top:
        roof = [(half, top - 0.3), (0, top - 0.66), (-half, top - 0.3)]
    corners = [(-half, bottom), (half, bottom), *roof]
    return rounded([board.on_arm(seat, *corner) for corner in corners], 0.1 if top else 0.36, style)


def chevron_size(geometry: BoardGeometry) -> float:
    """Of the marks between the holes, which show the direction of play."""
    return min(0.055, (1 - geometry.sizes.hole / geometry.pitch) / 5)


def seat_art(geometry: BoardGeometry, palette: Palette, seat: int) -> Iterator[Shape]:
    board, tones = geometry.board, palette.seats[seat]
    solid = Style(palette.fill(tones.own), tones.edge, _EDGE)
    way = [board.xy(seat, place) for place in range(board.home - 1, board.last + 1)]
    size = chevron_size(geometry)
    marks = (art.chevron(between(a, b, 0.52), b, size) for a, b in pairwise(way))
    yield lines(marks, Style(None, palette.mark(tones), 0.04))
    yield art.disc(board.xy(seat, 1), RING, solid)
    team = team_of(geometry.spec, seat)
    yield from _rosette(geometry, palette, seat, _PETALS[(team or 0) % len(_PETALS)])


def badges(geometry: BoardGeometry, palette: Palette) -> list[Shape]:
    line_colour = palette.dark if palette.saves_ink else palette.cream
    style, board = Style(palette.fill(palette.dark), line_colour, _EDGE), geometry.board
    return [badge(board, seat, style) for seat in range(board.seats) if geometry.spec.board.teams]


def _reach(geometry: BoardGeometry) -> float:
    """How far the petals may go: up to the track or the border."""
    board = geometry.board
    inside = min(geometry.outline.room(board.xy(seat, BASE)) for seat in range(board.seats))
    room = min(inside - border_width(geometry), board.base_clearance - RIBBON / 2) - 0.07
    return max(board.base_radius + 0.02, min(room, board.base_radius + 0.62))


def _rosette(
    geometry: BoardGeometry, palette: Palette, seat: int, petal: tuple[Point, ...]
) -> Iterator[Shape]:
    board, tones = geometry.board, palette.seats[seat]
    centre, reach = board.xy(seat, BASE), _reach(geometry)
    inner = board.base_radius - 0.2
    foot = inner + min(0.24, (reach - inner) * 0.32)
    count = 4 * max(4, min(6, round(math.tau * foot / (reach - foot) / 4.4)))
    yield from _petals(
        centre, board.facing(seat), (foot - 0.02, reach), count, petal, tones, palette
    )
    yield art.disc(centre, foot, Style(palette.fill(tones.edge), tones.edge, _EDGE))
    if not palette.saves_ink:
        beads = [art.polar(centre, 180 * n / count, (inner + foot) / 2) for n in range(2 * count)]
        size = min(0.09, (foot - inner) * 0.5)
        yield lines(([at, (at[0] + 0.002, at[1])] for at in beads), Style(None, tones.pale, size))
    yield art.disc(centre, inner, Style(palette.fill(tones.pale), tones.own, _EDGE))


def _petals(
    centre: Point,
    turn: float,
    radii: tuple[float, float],
    count: int,
    petal: tuple[Point, ...],
    tones: Tones,
    palette: Palette,
) -> Iterator[Shape]:
    """Each has a light half and a dark one, as if cut from two veneers."""
    (foot, tip), step = radii, 360 / count

    def half(index: int, hand: int) -> list[Point]:
        return [
            art.polar(centre, turn + (index + hand * wide / 2) * step, foot + long * (tip - foot))
            for wide, long in petal
        ]

    edge = [at for n in range(count) for at in (*half(n, -1), *half(n, 1)[-2::-1])]
    yield polygon(edge, Style(palette.fill(tones.own)))
    if not palette.saves_ink:
        shaded = ([*half(n, 1), art.polar(centre, turn + n * step, foot)] for n in range(count))
        yield art.patches(shaded, Style(tones.shade))
    yield polygon(edge, Style(None, tones.own if palette.saves_ink else tones.edge, 0.022))
