"""A position on the board, with the faulty move if there was one."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rollwrite.core.colours import WHITE
from rollwrite.games.wahoo.board import art
from rollwrite.games.wahoo.board.geometry import BoardGeometry
from rollwrite.games.wahoo.board.labels import seat_name
from rollwrite.games.wahoo.board.palette import Palette
from rollwrite.games.wahoo.checking.report import Slip, WahooReport
from rollwrite.games.wahoo.rules.track import BASE
from rollwrite.page.handwriting import FAULT
from rollwrite.page.paragraphs import problem_paragraphs
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Point, Shape, Style, between, toward

MARBLE = 1.08  # a drawn marble, against a counter


def position(geometry: BoardGeometry, palette: Palette, report: WahooReport) -> Iterator[Shape]:
    yield from marbles(
        geometry, palette, report.slip.marbles if report.slip else report.play.marbles
    )
    if report.slip and report.slip.move:
        yield from _faulty_move(geometry, report.slip)


def marbles(
    geometry: BoardGeometry, palette: Palette, places: Mapping[int, Sequence[int]]
) -> Iterator[Shape]:
    """Solid even under the ink saver, since they are what the picture is for."""
    for seat, own in places.items():
        waiting = iter(geometry.board.base_holes(seat))
        for place in own:
            at = geometry.at(next(waiting)) if place == BASE else geometry.place_at(seat, place)
            size = geometry.sizes.marble * MARBLE
            yield art.disc(at, size * 0.55, Style(WHITE))
            yield from art.counter(seat, at, size, palette.seats[seat], palette.ink, pale=False)


def commentary(setup: PageSetup, report: WahooReport) -> list[str]:
    words, play = setup.words, report.play

    def names(seats: Iterable[int]) -> str:
        return " + ".join(seat_name(report.spec, setup, seat) for seat in seats)

    def standing(*seats: int) -> str:
        home, steps = sum(map(play.home, seats)), sum(map(play.steps, seats))
        return words("standing", colour=names(seats), home=home, steps=steps)

    paragraphs = [standing(*side) for side in play.side_standings()]
    if len(play.winners) > 1:
        paragraphs.insert(0, words("winners", colours=names(play.winners)))
    elif play.winner is not None:
        paragraphs.insert(0, words("winner", colour=names([play.winner])))
    if report.slip:
        paragraphs.append(words("played_key" if report.slip.move else "played_key_no_move"))
    return paragraphs + problem_paragraphs(
        setup, [(p.line, p.message) for p in report.problems[:3]], report.problem_count
    )


def _faulty_move(geometry: BoardGeometry, slip: Slip) -> Iterator[Shape]:
    ends = [at for hole in slip.move if (at := _hole_at(geometry, slip.seat, hole))]
    pitch = geometry.pitch
    for at in ends:
        yield art.disc(at, pitch * 0.43, Style(None, FAULT, pitch * 0.07))
    if len(set(ends)) == 2:
        start, end = ends
        # Bowed, so that it does not hide the holes and marbles in between.
        x, y = between(start, end, 0.5)
        bow = toward((x, y), (x + end[1] - start[1], y + start[0] - end[0]), pitch * 1.9)
        curve = art.bowed(start, bow, end)
        curve = [p for p in curve if min(math.dist(p, start), math.dist(p, end)) > pitch * 0.42]
        yield from art.arrow(curve, Style(None, WHITE, pitch * 0.17), pitch * 0.36)
        yield from art.arrow(
            curve, Style(None, FAULT, pitch * 0.09, (pitch * 0.2, pitch * 0.16)), pitch * 0.4
        )


def _hole_at(geometry: BoardGeometry, seat: int, hole: str) -> Point | None:
    board = geometry.board
    if hole == "base":
        return geometry.at(board.base_holes(seat)[0])
    if hole.isdigit() and hole in board.holes:
        return geometry.at(board.track_xy(int(hole)))
    place = 1 if hole == "start" else board.places[seat].get(hole)
    return None if place is None else geometry.place_at(seat, place)
