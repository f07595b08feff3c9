"""The writing on the board. Each hole's number stands clear of any marble on that hole."""

import math
from collections.abc import Iterator, Sequence

from rollwrite.core.lengths import POINT
from rollwrite.games.wahoo.board.geometry import SMALLEST_NUMBER, SMALLEST_PITCH, BoardGeometry
from rollwrite.games.wahoo.board.seats import BADGE, badge_xy, team_letter, team_of
from rollwrite.games.wahoo.board.shape import XY, Board
from rollwrite.games.wahoo.notation.words import LogWords
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.games.wahoo.rules.track import BASE
from rollwrite.language import Message
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Shape, turned
from rollwrite.page.text import CENTRE, SMALLEST, DoesNotFit

_BUILT_IN = ("en", "pl")
_OUTWARD, _INWARD = 1, -1


def seat_name(spec: WahooSpec, setup: PageSetup, seat: int) -> str:
    """Logs take English and Polish. In another language the spec's own word follows in brackets."""
    name = LogWords(spec, setup.words.language).colour(seat)
    shown = name if setup.words.language.code in _BUILT_IN else setup.words.name(name)
    return shown[:1].upper() + shown[1:] + ("" if shown == name else f" ({name})")


def names(geometry: BoardGeometry, setup: PageSetup, colours: Sequence[str]) -> Iterator[Shape]:
    """Each faces the player who sits there."""
    board, pitch = geometry.board, geometry.pitch
    box = Box(0, 0, 0, 0).centred((2 * board.base_radius - 0.62) * pitch, 0.84 * pitch)
    for seat, colour in enumerate(colours):
        style = setup.type(max(SMALLEST, pitch * 1.5), "title", colour)
        text = setup.setter.fit(seat_name(geometry.spec, setup, seat), box, style, CENTRE)
        yield Group(text, *geometry.place_at(seat, BASE), turn=board.facing(seat))


def team_letters(geometry: BoardGeometry, setup: PageSetup, colour: str) -> Iterator[Shape]:
    board = geometry.board
    style = setup.type(max(SMALLEST, BADGE * 1.45 * geometry.pitch / POINT), "bold", colour)
    for seat in range(board.seats):
        if (team := team_of(geometry.spec, seat)) is not None:
            letter = setup.setter.label(team_letter(team), 0, 0, style)
            yield Group([letter], *geometry.at(badge_xy(board, seat)), turn=board.facing(seat))


def numbers(geometry: BoardGeometry, setup: PageSetup) -> Iterator[Shape]:
    """The track's stand upright, or 6 and 9 could be mistaken. A home's face its player."""
    board = geometry.board
    if geometry.pitch < SMALLEST_PITCH:
        raise DoesNotFit(Message("wahoo-board.numbers_too_small", size=round(SMALLEST_NUMBER)))
    style = setup.type(geometry.number_size)

    def label(text: str, direction: XY, hole: XY = (0, 0)) -> Shape:
        size = setup.setter.width(text, style), style.size * POINT * 0.72
        at = _clear_of(hole, direction, geometry.number_gap, *size)
        return setup.setter.label(text, *at, style)

    for number, hole in enumerate(geometry.holes[: board.track], 1):
        direction, (x, y) = _direction(board, number), hole.at
        if board.seats == 3 and number in board.arrows:  # out of the bend, off the track's edges
            x, y = x + direction[0] * geometry.pitch * 0.1, y + direction[1] * geometry.pitch * 0.1
        yield label(hole.name, direction, (x, y))
    for seat in range(board.seats):
        turn = board.facing(seat)
        beside = turned(board.turned(seat, 1, 0), -turn)
        for place in range(board.home, board.last + 1):
            text = label(board.hole(seat, place), beside)
            yield Group([text], *geometry.place_at(seat, place), turn=turn)


def _direction(board: Board, number: int) -> XY:
    """In which a track hole's number stands from it."""
    arm, across, out = board.arm_place(number)
    if out == board.arm_length - 1:
        return board.turned(arm, 0, 1)
    if out:
        return board.turned(arm, math.copysign(1, across), 0)
    # With three seats the middle is too crowded, and with more the corner is.
    return board.turned(arm + 0.5, 0, _OUTWARD if board.seats == 3 else _INWARD)


def _clear_of(hole: XY, direction: XY, radius: float, width: float, height: float) -> XY:
    """The middle of a label that just clears a circle."""
    low, high = 0.0, radius + math.hypot(width, height)
    for _ in range(12):
        reach = (low + high) / 2
        gap = math.hypot(
            max(0, abs(direction[0]) * reach - width / 2),
            max(0, abs(direction[1]) * reach - height / 2),
        )
        low, high = (reach, high) if gap < radius else (low, reach)
    return hole[0] + direction[0] * high, hole[1] + direction[1] * high
