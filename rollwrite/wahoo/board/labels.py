"""The text on and above the board: hole numbers, seat names, team letters and the title."""

import math
from collections.abc import Iterator, Sequence

from rollwrite.core.lengths import POINT
from rollwrite.core.letters import lettered
from rollwrite.language import Message
from rollwrite.page.blocks import with_logo
from rollwrite.page.parts import title
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Point, Shape, TextRun, bounds, toward, turned
from rollwrite.page.text import CENTRE, SMALLEST, DoesNotFit
from rollwrite.wahoo.board.art import Palette, feathered_arrow
from rollwrite.wahoo.board.geometry import SMALLEST_NUMBER, SMALLEST_PITCH, BoardGeometry
from rollwrite.wahoo.board.shape import Board
from rollwrite.wahoo.log.words import LogWords
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.track import BASE

_BUILT_IN = ("en", "pl")
_OUTWARD, _INWARD = 1, -1
BADGE = 0.33  # the radius of a team's mark


def seat_name(spec: WahooSpec, setup: PageSetup, seat: int) -> str:
    """Return a seat's name as it is printed.

    Logs accept only English and Polish, so in other languages the log's word follows in brackets.
    """
    name = LogWords(spec, setup.words.language).colour(seat)
    shown = name if setup.words.language.code in _BUILT_IN else setup.words.name(name)
    return shown[:1].upper() + shown[1:] + ("" if shown == name else f" ({name})")


def names(geometry: BoardGeometry, setup: PageSetup, colours: Sequence[str]) -> Iterator[Shape]:
    """Draw each seat's name in its base, facing its player."""
    board, pitch = geometry.board, geometry.pitch
    box = Box(*(length * pitch for length in board.name_box))
    for seat, colour in enumerate(colours):
        style = setup.type(max(SMALLEST, pitch * 1.5), "title", colour)
        text = setup.setter.fit(seat_name(geometry.spec, setup, seat), box, style, CENTRE)
        yield Group(text, *geometry.place_at(seat, BASE), turn=board.facing(seat))


def team_letters(geometry: BoardGeometry, setup: PageSetup, colour: str) -> Iterator[Shape]:
    """Draw the letter on each seat's team badge."""
    board = geometry.board
    style = setup.type(max(SMALLEST, BADGE * 1.45 * geometry.pitch / POINT), "bold", colour)
    for seat in range(board.seats):
        if (team := team_of(geometry.spec, seat)) is not None:
            letter = setup.setter.label(lettered(team), 0, 0, style)
            yield Group([letter], *geometry.at(badge_xy(board, seat)), turn=board.facing(seat))


def numbers(geometry: BoardGeometry, setup: PageSetup) -> Iterator[Shape]:
    """Draw each hole's number, clear of any marble on the hole.

    Track numbers are all upright, so that 6 and 9 are not confused. Home numbers face their player.
    """
    board = geometry.board
    if geometry.pitch < SMALLEST_PITCH:
        raise DoesNotFit(Message("wahoo-board.numbers_too_small", size=round(SMALLEST_NUMBER)))
    style = setup.type(geometry.number_size)

    def label(text: str, direction: Point, hole: Point = (0, 0)) -> Shape:
        size = setup.setter.width(text, style), style.size * POINT * 0.72
        at = _clear_of(hole, direction, geometry.number_gap, *size)
        return setup.setter.label(text, *at, style)

    for number, hole in enumerate(geometry.holes[: board.track], 1):
        direction, (x, y) = _direction(board, number), hole.at
        if board.seats == 3 and number in board.arrows:  # move it clear of the track's sharp bend
            x, y = x + direction[0] * geometry.pitch * 0.1, y + direction[1] * geometry.pitch * 0.1
        yield label(hole.name, direction, (x, y))
    for seat in range(board.seats):
        turn = board.facing(seat)
        beside = turned(board.turned(seat, 1, 0), -turn)
        for place in range(board.home, board.last + 1):
            text = label(board.hole(seat, place), beside)
            yield Group([text], *geometry.place_at(seat, place), turn=turn)


def _direction(board: Board, number: int) -> Point:
    """Return the direction from a track hole to its number."""
    arm, across, out = board.arm_place(number)
    if out == board.arm_length - 1:
        return board.turned(arm, 0, 1)
    if out:
        return board.turned(arm, math.copysign(1, across), 0)
    # At an arrow hole there is room outward with three seats, and inward with more.
    return board.turned(arm + 0.5, 0, _OUTWARD if board.seats == 3 else _INWARD)


def _clear_of(hole: Point, direction: Point, radius: float, width: float, height: float) -> Point:
    """Find by bisection the centre of a label that just clears a circle round the hole."""
    low, high = 0.0, radius + math.hypot(width, height)
    for _ in range(12):
        reach = (low + high) / 2
        gap = math.hypot(
            max(0, abs(direction[0]) * reach - width / 2),
            max(0, abs(direction[1]) * reach - height / 2),
        )
        low, high = (reach, high) if gap < radius else (low, reach)
    return hole[0] + direction[0] * high, hole[1] + direction[1] * high


def team_of(spec: WahooSpec, seat: int) -> int | None:
    """Return the index of a seat's team, or None if there are no teams."""
    return next((n for n, team in enumerate(spec.board.team_seats()) if seat in team), None)


def badge_xy(board: Board, seat: int) -> Point:
    """Return a team badge's position: on the inner side of the base, which always has room."""
    return toward(board.xy(seat, BASE), (0, 0), board.base_radius + 0.2)


def tagline_key(spec: WahooSpec) -> str:
    """Return the key of the line under the title."""
    return "tagline_teams" if spec.board.teams and "tagline" not in spec.layout.text else "tagline"


def heading(spec: WahooSpec, setup: PageSetup, box: Box) -> list[Shape]:
    """Draw the logo and the title, between two feathered arrows if there is room."""
    logo, box = with_logo(spec, setup, box)
    shapes = title(setup, box, spec.title, CENTRE, tagline_key(spec))
    texts = [shape for shape in shapes if isinstance(shape, TextRun)]
    rows = [bounds(text) for text in texts if text.size == texts[0].size]
    scale = box.height * 0.55
    room = (box.width - max((row.width for row in rows), default=box.width)) / 2
    if len(rows) == 1 and room > 4.2 * scale:
        arrow = [*feathered_arrow([(-3.4, 0), (0, 0)], Palette(spec, setup).track, 0.06)]
        y = rows[0].y + rows[0].height * 0.52
        for x, turn in ((rows[0].x - scale * 0.55, 0), (rows[0].right + scale * 0.55, 180)):
            shapes.append(Group(arrow, x, y, scale, turn=turn))
    return [*logo, *shapes]
