"""A way to go on from a position with known dice, and what it gains."""

from collections.abc import Iterable
from typing import NamedTuple

from rollwrite.bulls.rules.model import Fence
from rollwrite.bulls.rules.moves import Turn
from rollwrite.bulls.rules.play import FieldPlay


class Line(NamedTuple):
    moves: tuple[Fence | None, ...]  # one for each roll; None is a pass
    score: int  # of the field, after them
    gain: int  # that less the points of the hammers that they cross out

    @property
    def passes(self) -> int:
        return self.moves.count(None)


def line_of(play: FieldPlay, moves: Iterable[Fence | None]) -> Line:
    """Legal moves, cut off at the turn after which it is best to leave the field."""
    play, made, lost = play.copy(), list[Fence | None](), 0
    best = Line((), play.score, play.score)
    for move in moves:
        if play.complete:
            break
        made.append(move)
        if move:
            play.draw(move)
        else:
            lost += play.rules.hammer_points
        if play.score - lost > best.gain:
            best = Line(tuple(made), play.score, play.score - lost)
    return best


def played_on(play: FieldPlay, moves: Iterable[Fence | None]) -> FieldPlay:
    """The field after these legal moves."""
    play = play.copy()
    for move in moves:
        play.turns.append(Turn(None, move))
        if move:
            play.draw(move)
    return play


def passes_in(play: FieldPlay) -> int:
    return sum(not fence for _, fence in play.turns)
