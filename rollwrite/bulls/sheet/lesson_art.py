"""The pictures of the page for beginners: a small field with bold marks, and a row of dice."""

from collections.abc import Iterable, Sequence

from rollwrite.bulls.rules.model import Fence, Post, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.field_view import FieldView
from rollwrite.bulls.sheet.pens import draw_pens
from rollwrite.core.colours import WHITE, tint
from rollwrite.page.parts import FAULT, HANDWRITING, PIPS, pip_places
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import (
    Box,
    Circle,
    Point,
    Shape,
    Style,
    between,
    crossed_out,
    line,
    rectangle,
)
from rollwrite.page.text import CENTRE

_PEN = Style(None, HANDWRITING, 0.6)


class Pictures:
    def __init__(self, view: FieldView) -> None:
        self._view = view
        self._setup = view.setup

    def field(
        self,
        play: FieldPlay,
        new: Fence | None = None,
        ringed: Iterable[Post] = (),
        under: Iterable[Shape] = (),
    ) -> list[Shape]:
        """The new fence is bold, and its posts have rings."""
        view, setup = self._view, self._setup
        head = art.bull(setup.accent, setup.ink, setup.ink_saver)
        old = Style(None, tint(setup.ink, 0.8), 0.3)
        ring = Style(None, HANDWRITING, 0.4)
        marks = [
            *(view.fence(fence, old) for fence in play.fences),
            *([view.fence(new, _PEN._replace(width=0.8))] if new else []),
            *(art.place(head, *view.spot_at(bull), view.step * 0.95) for bull in play.bulls),
            *(Circle(*view.post_at(post), 1.3, ring) for post in new or ringed),
        ]
        return view.draw(play.field, (), [*draw_pens(view, play), *under], marks)

    def tracks_to(self, bull: Spot) -> list[Shape]:
        """Along its row and down its column."""
        view = self._view
        ends = view.post_at(Post("W", bull.row)), view.post_at(Post("N", bull.column))
        return [
            line([ends[0], view.spot_at(bull), ends[1]], Style(None, HANDWRITING, 0.5, (0.1, 1)))
        ]

    def refused(self, fence: Fence, share: float) -> list[Shape]:
        start, end = map(self._view.post_at, fence)
        at = between(start, end, share)
        return [
            self._view.fence(fence, Style(None, FAULT, 0.6, (1.2, 1.2))),
            *self._sign(at, False),
        ]

    def verdicts(self, play: FieldPlay) -> list[Shape]:
        """A tick by a penned bull and a cross by a loose one, each on its outer side."""
        shapes: list[Shape] = []
        for bull, other in zip(play.bulls, play.bulls[::-1], strict=True):
            x, y = self._view.spot_at(bull)
            aside = self._view.step * 0.5 + 1.2
            shapes += self._sign(
                (x + (aside if bull.column > other.column else -aside), y), play.is_penned(bull)
            )
        return shapes

    def _sign(self, at: Point, good: bool) -> list[Shape]:
        (x, y), colour = at, "#1d7a34" if good else FAULT
        white = Style(None, WHITE, 0.5)
        tick = line([(x - 0.9, y), (x - 0.25, y + 0.7), (x + 0.9, y - 0.7)], white)
        cross = crossed_out(Box(x, y, 0, 0).inset(-0.7), white)
        return [Circle(x, y, 1.7, Style(colour)), tick if good else cross]


def draw_die(setup: PageSetup, box: Box, face: int, faces: int, chosen: bool) -> list[Shape]:
    """A chosen die is dark, so that it stands out in greyscale too."""
    fill, mark = (HANDWRITING, WHITE) if chosen and not setup.ink_saver else (WHITE, setup.ink)
    edge = (HANDWRITING, 0.6) if chosen else (tint(setup.ink, 0.6), 0.25)
    shapes: list[Shape] = [rectangle(box.inset(0.3), Style(fill, *edge), box.width * 0.2)]
    if faces != len(PIPS):
        return [*shapes, *setup.setter.fit(str(face), box, setup.type(12, "bold", mark), CENTRE)]
    pips = pip_places(box.inset(box.width * 0.17), face)
    return [*shapes, *(Circle(*pip, box.width * 0.085, Style(mark)) for pip in pips)]


def draw_hammers(setup: PageSetup, boxes: Sequence[Box], spent: int) -> list[Shape]:
    hammer = art.hammer(setup.accent, setup.ink, setup.ink_saver)
    return [
        *(art.place(hammer, *box.centre, box.height) for box in boxes),
        *(crossed_out(box.centred(*[box.height * 0.7] * 2), _PEN) for box in boxes[:spent]),
    ]
