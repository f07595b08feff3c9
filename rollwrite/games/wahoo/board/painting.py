"""The board in colour, as a piece of inlaid wood."""

from collections.abc import Iterator
from itertools import pairwise

from rollwrite.core.colours import WHITE, deepened, mix, tint
from rollwrite.games.wahoo.board import art, labels, middle, plank, seats
from rollwrite.games.wahoo.board.geometry import RING, BoardGeometry
from rollwrite.games.wahoo.board.palette import Palette
from rollwrite.page.layers import HOLES, OUTLINE
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import (
    Circle,
    Group,
    Path,
    Point,
    Shape,
    Style,
    between,
    lines,
    parse_steps,
    polygon,
    toward,
)

# The shadow under a hole's upper left rim, for a radius of 100.
_SHADOW = (
    "M -87 50 C -110 10 -103 -39 -71 -71 C -39 -103 10 -110 50 -87 C 14 -92 -28 -84 -56 -56 "
    "C -84 -28 -92 14 -87 50 Z"
)


def painted(geometry: BoardGeometry, setup: PageSetup, with_symbols: bool = True) -> list[Shape]:
    palette = Palette(geometry.spec, setup)
    badges = geometry.placed(seats.badges(geometry, palette))
    return [*wordless(geometry, palette, with_symbols), badges, *writing(geometry, setup, palette)]


def wordless(geometry: BoardGeometry, palette: Palette, with_symbols: bool) -> list[Shape]:
    board = geometry.board
    track = [board.track_xy(number) for number in range(1, board.track + 1)]
    shapes = [*plank.plank(geometry, palette), polygon(track, Style(palette.fill(palette.cream)))]
    for seat in range(geometry.board.seats):
        shapes += seats.paths(geometry, palette, seat)
    shapes += _track(geometry, palette, track)
    for seat in range(geometry.board.seats):
        shapes += seats.seat_art(geometry, palette, seat)
    shapes += middle.middle_art(geometry, palette)
    return [
        geometry.placed([plank.rim(geometry, palette)], OUTLINE),
        geometry.placed(shapes),
        *_holes(geometry, palette, with_symbols),
    ]


def writing(geometry: BoardGeometry, setup: PageSetup, palette: Palette) -> Iterator[Shape]:
    yield from labels.numbers(geometry, setup)
    yield from labels.names(geometry, setup, [deepened(tones.edge, 0.3) for tones in palette.seats])
    yield from labels.team_letters(geometry, setup, palette.dark if palette.saves_ink else WHITE)


def _track(geometry: BoardGeometry, palette: Palette, track: list[Point]) -> Iterator[Shape]:
    board, size = geometry.board, seats.chevron_size(geometry)
    chevrons = (art.chevron(between(a, b, 0.5), b, size) for a, b in pairwise([*track, track[0]]))
    edge = 0.02 if palette.saves_ink else 0.03
    yield polygon(track, Style(None, palette.dark, seats.RIBBON + edge))
    yield polygon(track, Style(None, palette.fill(palette.track), seats.RIBBON - edge))
    colour = palette.dark if palette.saves_ink else palette.cream
    yield lines(chevrons, Style(None, colour, 0.03 if palette.saves_ink else 0.04))
    ring = Style(palette.fill(palette.arrows.own), palette.arrows.edge, 0.03)
    for place in board.arrows if middle.has_arrows(geometry) else ():
        yield art.disc(board.xy(0, place), min(RING, board.nearest - 0.33), ring)


def _holes(geometry: BoardGeometry, palette: Palette, with_symbols: bool) -> Iterator[Shape]:
    radius, holes = geometry.sizes.hole / 2, geometry.holes
    rims = [palette.dark if hole.seat is None else palette.seats[hole.seat].edge for hole in holes]
    circles = [
        Circle(*hole.at, radius, Style(WHITE, rim, geometry.pitch * 0.026))
        for hole, rim in zip(holes, rims, strict=True)
    ]
    yield Group(circles, layer=HOLES)
    if not palette.saves_ink:
        shade = tint(mix(palette.gold.own, palette.dark, 0.6), 0.3)
        shadow: list[Shape] = [Path(parse_steps(_SHADOW), Style(shade))]
        size = (radius - geometry.pitch * 0.013) / 100
        yield from (Group(shadow, *hole.at, size, shared=True) for hole in holes)
    for hole in holes if with_symbols else ():
        if hole.seat is not None:
            colour = deepened(palette.seats[hole.seat].own, 0.55)
            symbol = art.symbol(hole.seat, (0, 0), radius * 1.1, colour)
            yield Group([symbol], *hole.at, turn=geometry.board.facing(hole.seat))
    if middle.has_arrows(geometry):
        yield from _arrow_signs(geometry, palette)


def _arrow_signs(geometry: BoardGeometry, palette: Palette) -> Iterator[Shape]:
    """In the holes themselves, so that they stand out without colour."""
    board, size = geometry.board, geometry.sizes.hole
    style = Style(None, deepened(palette.arrows.own), size * 0.12)
    for place, following in pairwise([*board.arrows, board.arrows[0]]):
        here = geometry.place_at(0, place)
        there = geometry.place_at(0, following if geometry.spec.rules.shortcut else place + 1)
        shaft = [toward(here, there, size * share) for share in (-0.24, 0.34)]
        yield from art.arrow(shaft, style, size * 0.38)
