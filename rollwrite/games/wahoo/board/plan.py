"""Deciding what goes where on a one-page board, with the board as large as it can be."""

from collections.abc import Sequence
from typing import NamedTuple

from rollwrite.games.wahoo.board.counters import Counters, counter_size
from rollwrite.games.wahoo.board.geometry import SMALLEST_PITCH, BoardGeometry
from rollwrite.games.wahoo.board.shape import board_of
from rollwrite.games.wahoo.board.sizes import Sizes
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.page.foot import Foot
from rollwrite.page.paragraphs import text_height
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box

_NARROWEST_COLUMN = 56.0
# In pitches: a little more than on wood, to leave room for the border and the bases' petals.
_EDGE, _ROUND_BASES = 1.17, 0.35
_CRAMPED = 6.5  # a pitch under which the holes need that room more


def fitted(spec: WahooSpec, pitch: float, roomy: bool = True) -> BoardGeometry:
    """The board for paper counters."""
    board = board_of(spec)
    hole = pitch * min(0.62, board.nearest * 0.72)
    sizes = Sizes(counter_size(board, pitch), pitch, hole, pitch * _EDGE if roomy else pitch)
    return BoardGeometry(spec, sizes, _ROUND_BASES if roomy and spec.board.outline == "auto" else 0)


class Plan(NamedTuple):
    geometry: BoardGeometry
    head: Box
    board: Box
    words: Box
    zoom: float  # of the words, which take up room that the board cannot use
    counters: Box
    foot: Foot


class PageFitter:
    def __init__(
        self,
        setup: PageSetup,
        spec: WahooSpec,
        text: Sequence[str],
        with_counters: bool,
    ) -> None:
        self._setup = setup
        self._spec = spec
        self._board = board_of(spec)
        self._text = text
        self._with_counters = with_counters
        self._roomy = True
        self._span = fitted(spec, 1)

    def plan(self) -> Plan:
        plan = self._plan()
        if plan.geometry.pitch >= _CRAMPED:
            return plan
        self._roomy, self._span = False, fitted(self._spec, 1, roomy=False)
        return self._plan()

    def _plan(self) -> Plan:
        foot = Foot(self._setup, self._setup.stage, self._spec.origin)
        body = foot.above
        head = 19 if body.height > 185 else 14
        return (self._beside if body.width > body.height * 1.15 else self._stacked)(foot, head)

    def _stacked(self, foot: Foot, head_height: float) -> Plan:
        head, space = foot.above.split_top(head_height, 1.5)
        pitch = self._largest_pitch(space.width / self._span.width, space, self._span.height)
        below = self._counters_height(pitch, space.width)
        # The foot goes above the counters, or it would be cut off with them.
        counters, kept = self._setup.stage.split_bottom(below - 0.6, 0.6)
        foot = Foot(self._setup, kept, self._spec.origin)
        spare = space.height - below - pitch * self._span.height
        zoom = self._zoom(space.width, spare)
        slack = (spare - self._words_height(space.width, zoom)) / 3
        board, words = space.split_top(slack)[1].split_top(pitch * self._span.height, slack + 2)
        return Plan(*self._placed(pitch, head, board), words, zoom, counters, foot)

    def _beside(self, foot: Foot, head_height: float) -> Plan:
        body, span = foot.above, self._span
        width = max(_NARROWEST_COLUMN, body.width - span.width / span.height * body.height - 5)
        column, board = body.split_right(width, 5)
        head, space = column.split_top(head_height, 4.5)
        largest = min(board.width / span.width, board.height / span.height)
        pitch = self._largest_pitch(largest, space, 0)
        counters, words = space.split_bottom(self._counters_height(pitch, width))
        zoom = self._zoom(width, words.height)
        return Plan(*self._placed(pitch, head, board), words, zoom, counters, foot)

    def _placed(self, pitch: float, head: Box, space: Box) -> tuple[BoardGeometry, Box, Box]:
        geometry = fitted(self._spec, pitch, self._roomy)
        return geometry, head, space.centred(geometry.width, geometry.height)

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
        return text_height(self._setup, self._text, width / zoom) * zoom + 2 if self._text else 0

    def _counters_height(self, pitch: float, width: float) -> float:
        return Counters(self._board, pitch, width).height if self._with_counters else 0
