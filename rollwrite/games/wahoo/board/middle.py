"""The middle of the board: the star, the hops between the arrows, and the ways into the centre.

Lengths are pitches.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from rollwrite.games.wahoo.board import art
from rollwrite.games.wahoo.board.geometry import BoardGeometry
from rollwrite.games.wahoo.board.palette import Palette
from rollwrite.games.wahoo.board.shape import Board
from rollwrite.page.shapes import Point, Shape, Style, between, lines, polygon, toward

_MIDDLE = (0.0, 0.0)
_HUB = 0.5


def has_arrows(geometry: BoardGeometry) -> bool:
    """Whether any rule speaks of them."""
    rules = geometry.spec.rules
    return rules.shortcut or geometry.board.has_centre or "arrows" in rules.safe


def star(board: Board, palette: Palette) -> Iterator[Shape]:
    """A point toward each player, in their colour."""
    reach = min(2.7, board.mouth - (1.1 if _home_is_full(board) else 0.42))
    if reach > _HUB + 0.3:
        waist = max(_HUB * 0.9, reach * 0.36)
        for seat, tones in enumerate(palette.seats):
            left, right = (board.turned(seat + hand, 0, waist) for hand in (-0.5, 0.5))
            tip = board.turned(seat, 0, reach)
            if not palette.saves_ink:
                first, second = sorted(
                    (left, right), key=lambda at: at[0] * tip[1] - at[1] * tip[0]
                )
                yield polygon([_MIDDLE, first, tip, second], Style(tones.own))
                yield polygon([_MIDDLE, first, tip], Style(tones.shade))
            line = tones.own if palette.saves_ink else tones.edge
            yield polygon([_MIDDLE, left, tip, right], Style(None, line, 0.022))
    # Without a centre hole the hub is small, so that nobody takes it for one.
    radius = _HUB if board.has_centre else 0.14
    yield art.disc(_MIDDLE, radius, Style(palette.fill(palette.gold.own), palette.dark, 0.045))


def hops(geometry: BoardGeometry) -> Iterator[list[Point]]:
    """The line of each pink arrow."""
    board = geometry.board
    arrows = [board.xy(0, place) for place in board.arrows]
    for here, there in pairwise([*arrows, arrows[0]]) if geometry.spec.rules.shortcut else ():
        if not _home_is_full(board):
            yield [between(here, there, 0.17), between(here, there, 0.71)]
            continue
        # A home of full length ends between the two arrows, so the hop bows round it.
        x, y = mouth = between(here, there, 0.5)
        far = toward(mouth, _MIDDLE, 0.63)
        shaft = []
        for share in (n / 50 for n in range(8, 43)):
            (px, py), bow = between(here, there, share), math.sin(math.pi * share) ** 2
            shaft.append((px + (far[0] - x) * bow, py + (far[1] - y) * bow))
        yield shaft


def feathered(shaft: list[Point], colour: str, weight: float) -> Iterator[Shape]:
    """An arrow as an archer has it."""
    yield from art.arrow(shaft, Style(None, colour, weight), 0.2 + weight * 2.4)
    if len(shaft) == 2:
        tail, tip = shaft
        marks = (art.chevron(toward(tail, tip, 0.17 * n - 0.07), tip, 0.085) for n in range(3))
        yield lines(marks, Style(None, colour, weight * 0.8))


def spurs(geometry: BoardGeometry) -> Iterator[tuple[int, list[Point]]]:
    """The way into the centre at each seat's first arrow."""
    board = geometry.board
    for seat in range(board.seats if board.has_centre else 0):
        arrow = board.xy(seat, board.arrows[0])
        waist = min(2.7, board.mouth - 0.42) * 0.36
        end = toward(_MIDDLE, arrow, max(_HUB, waist) + 0.14)
        if geometry.spec.rules.centre_gate == "before":
            handle = between(board.on_arm(seat, 0.95, 0.1), toward(arrow, _MIDDLE, 1.3), 0.35)
            yield seat, art.bowed(board.on_arm(seat, 1.6, 0.62), handle, end, 14)
        else:
            yield seat, [toward(arrow, _MIDDLE, 0.56 if board.seats == 3 else 1.15), end]


def middle_art(geometry: BoardGeometry, palette: Palette) -> Iterator[Shape]:
    yield from star(geometry.board, palette)
    only_first = geometry.spec.rules.centre_from == "first"
    for seat, way in spurs(geometry):
        colour = palette.seats[seat].edge if only_first else palette.dark
        yield from art.arrow(way, Style(None, colour, 0.06, (0.002, 0.125)), 0.22)
    for shaft in hops(geometry):
        yield from feathered(shaft, palette.arrows.own, 0.05 if palette.saves_ink else 0.085)


def _home_is_full(board: Board) -> bool:
    return board.marbles == board.arm_length - 1
