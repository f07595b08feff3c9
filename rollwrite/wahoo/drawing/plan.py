"""Deciding what goes where on a one-page board, with the board as large as it can be."""

from collections.abc import Sequence
from typing import NamedTuple

from rollwrite.page.furniture import Foot, text_height
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, around
from rollwrite.wahoo.board import Board
from rollwrite.wahoo.drawing.counters import Counters
from rollwrite.wahoo.drawing.view import SMALLEST_PITCH

_NARROWEST_COLUMN = 56.0


class Plan(NamedTuple):
    pitch: float
    head: Box
    board: Box
    words: Box
    zoom: float  # of the words, which take up room that the board cannot use
    counters: Box
    foot: Foot


class Planner:
    def __init__(
        self, press: Press, board: Board, reference: str, text: Sequence[str], with_counters: bool
    ) -> None:
        self._press = press
        self._board = board
        self._reference = reference
        self._text = text
        self._with_counters = with_counters
        self._span = around(board.outline(1))

    def plan(self) -> Plan:
        foot = Foot(self._press, self._press.stage, self._reference)
        body = foot.above
        head = 19 if body.height > 185 else 14
        return (self._beside if body.width > body.height * 1.15 else self._stacked)(foot, head)

    def _stacked(self, foot: Foot, head_height: float) -> Plan:
        head, space = foot.above.split_top(head_height, 1.5)
        pitch = self._largest_pitch(space.width / self._span.width, space, self._span.height)
        below = self._counters_height(pitch, space.width)
        # The foot goes above the counters, or it would be cut off with them.
        counters, kept = self._press.stage.split_bottom(below - 0.6, 0.6)
        foot = Foot(self._press, kept, self._reference)
        spare = space.height - below - pitch * self._span.height
        zoom = self._zoom(space.width, spare)
        slack = (spare - self._words_height(space.width, zoom)) / 3
        board, words = space.split_top(slack)[1].split_top(pitch * self._span.height, slack + 2)
        return Plan(pitch, head, board, words, zoom, counters, foot)

    def _beside(self, foot: Foot, head_height: float) -> Plan:
        body, span = foot.above, self._span
        width = max(_NARROWEST_COLUMN, body.width - span.width / span.height * body.height - 5)
        column, board = body.split_right(width, 5)
        head, space = column.split_top(head_height, 4.5)
        largest = min(board.width / span.width, board.height / span.height)
        pitch = self._largest_pitch(largest, space, 0)
        counters, words = space.split_bottom(self._counters_height(pitch, width))
        return Plan(pitch, head, board, words, self._zoom(width, words.height), counters, foot)

    def _largest_pitch(self, pitch: float, space: Box, rows: float) -> float:
        """At which the words, the counters and so many rows of the board fit the space."""
        room = space.height - self._words_height(space.width, 1)
        while (
            pitch >= SMALLEST_PITCH
            and pitch * rows + self._counters_height(pitch, space.width) > room
        ):
            pitch *= 0.99
        return pitch

    def _zoom(self, width: float, room: float) -> float:
        return next(
            (zoom for zoom in (1.3, 1.15) if self._words_height(width, zoom) + 1 <= room), 1
        )

    def _words_height(self, width: float, zoom: float) -> float:
        return text_height(self._press, self._text, width / zoom) * zoom + 2 if self._text else 0

    def _counters_height(self, pitch: float, width: float) -> float:
        return Counters(self._board, pitch, width).height if self._with_counters else 0
