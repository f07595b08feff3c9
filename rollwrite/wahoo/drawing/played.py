"""A position on the board, with the faulty move if there was one."""

import math
from collections.abc import Iterator

from rollwrite.core.colours import WHITE
from rollwrite.page.furniture import FAULT, problem_paragraphs
from rollwrite.page.press import Press
from rollwrite.page.shapes import Point, Shape, Style, between, toward
from rollwrite.wahoo.board import BASE
from rollwrite.wahoo.drawing import art
from rollwrite.wahoo.drawing.view import BoardView
from rollwrite.wahoo.report import Slip, WahooReport


def marbles(view: BoardView, report: WahooReport) -> Iterator[Shape]:
    press, position = view.press, report.slip.marbles if report.slip else report.play.marbles
    for seat, places in position.items():
        waiting = iter(view.board.base_holes(seat))
        for place in places:
            at = view.at(next(waiting)) if place == BASE else view.place_at(seat, place)
            yield from art.counter(
                seat, at, view.sizes.marble * 1.08, view.colours[seat], press.ink, False
            )
    if report.slip and report.slip.move:
        yield from _faulty_move(view, report.slip)


def commentary(press: Press, report: WahooReport) -> list[str]:
    words, play, colours = press.words, report.play, report.spec.board.seats
    paragraphs = [
        words("standing", colour=colours[seat], home=play.home(seat), steps=play.steps(seat))
        for seat in play.standings()
    ]
    if play.winner is not None:
        paragraphs.insert(0, words("winner", colour=colours[play.winner]))
    if report.slip:
        paragraphs.append(words("played_key" if report.slip.move else "played_key_no_move"))
    return paragraphs + problem_paragraphs(press, report.problems[:3], report.problem_count)


def _faulty_move(view: BoardView, slip: Slip) -> Iterator[Shape]:
    ends = [at for hole in slip.move if (at := _hole_at(view, slip.seat, hole))]
    pitch = view.pitch
    for at in ends:
        yield art.disc(at, pitch * 0.43, Style(None, FAULT, pitch * 0.07))
    if len(set(ends)) == 2:
        start, end = ends
        # Bowed, so that it does not hide the holes and marbles in between.
        x, y = between(start, end, 0.5)
        bow = toward((x, y), (x + end[1] - start[1], y + start[0] - end[0]), pitch * 1.9)
        curve = [
            between(between(start, bow, t / 24), between(bow, end, t / 24), t / 24)
            for t in range(25)
        ]
        curve = [p for p in curve if min(math.dist(p, start), math.dist(p, end)) > pitch * 0.42]
        yield from art.arrow(curve, Style(None, WHITE, pitch * 0.17), pitch * 0.36)
        yield from art.arrow(
            curve, Style(None, FAULT, pitch * 0.09, (pitch * 0.2, pitch * 0.16)), pitch * 0.4
        )


def _hole_at(view: BoardView, seat: int, hole: str) -> Point | None:
    board = view.board
    if hole == "base":
        return view.at(board.base_holes(seat)[0])
    if hole.isdigit() and hole in board.holes:
        return view.at(board.track_xy(int(hole)))
    place = 1 if hole == "start" else board.places[seat].get(hole)
    return None if place is None else view.place_at(seat, place)
