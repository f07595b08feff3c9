"""Where the holes' numbers go: beside each hole, clear of any marble that stands on it."""

import math
from collections.abc import Iterator

from rollwrite.wahoo.board import XY, Board

_OUTWARD, _INWARD = 1, -1


def label_directions(board: Board) -> Iterator[tuple[str, XY, XY]]:
    """Each label, with its hole and the direction in which it stands from there."""
    end = board.arm_length - 1
    for number in range(1, board.track + 1):
        arm, across, out = board.arm_place(number)
        if out == end:
            direction = board.turned(arm, 0, 1)
        elif out:
            direction = board.turned(arm, math.copysign(1, across), 0)
        else:
            # With three seats the middle is too crowded, and with more the corner is.
            direction = board.turned(arm + 0.5, 0, _OUTWARD if board.seats == 3 else _INWARD)
        yield str(number), board.track_xy(number), direction
    for seat in range(board.seats):
        for place in range(board.home, board.last + 1):
            yield board.hole(seat, place), board.xy(seat, place), board.turned(seat, 1, 0)


def clear_of(hole: XY, direction: XY, radius: float, width: float, height: float) -> XY:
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
