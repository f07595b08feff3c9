"""The lesson's page: a card for each scene."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rollwrite.core.colours import WHITE
from rollwrite.games.wahoo.board import art
from rollwrite.games.wahoo.board.lesson.captions import caption, more_rules, say
from rollwrite.games.wahoo.board.lesson.picture import Pictures
from rollwrite.games.wahoo.board.lesson.scenes import scenes
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.language import Message
from rollwrite.page.foot import Foot
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Page, Shape, Style
from rollwrite.page.text import CENTRE, DoesNotFit

_GAP = 4.0
_HEAD = 7.5
_SIZES = (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7)  # a young reader needs no less than the last
_SPACE = 1.1
_NARROWEST, _LOWEST = 38.0, 29.0  # for a picture


class _Grid(NamedTuple):
    size: float
    picture: float  # its height
    cards: list[Box]


def lesson_pages(spec: WahooSpec, setup: PageSetup) -> list[Page]:
    """One page; or more on small paper, where one would need too small a print."""
    shown = list(scenes(spec))
    for count in (1, 2, 3):
        each = math.ceil(len(shown) / count)
        try:
            return [_page(spec, setup, start, each) for start in range(0, len(shown), each)]
        except DoesNotFit:
            continue
    raise DoesNotFit(Message("wahoo-lesson.no_room"))


def _page(spec: WahooSpec, setup: PageSetup, start: int, count: int) -> Page:
    every = list(scenes(spec))
    shown = every[start : start + count]
    foot = Foot(setup, setup.stage.inset(0.2), spec.origin)
    head, body = foot.above.split_top(11, 1)
    title = say(setup, "title", title=setup.words.name(spec.title))
    shapes: list[Shape] = [
        *setup.setter.fit(title, head, setup.type(27, "title", setup.accent), CENTRE),
        *foot.game_line(spec.origin.pinned),
        *foot.credit(),
    ]
    zoom = 1.25 if body.width > 160 else 1
    if start == 0:
        opening, style = say(setup, "opening", n=spec.board.marbles), setup.type(8.4 * zoom)
        strip, body = body.split_top(setup.setter.height(opening, body.width, style), 2.5)
        shapes += setup.setter.fit(opening, strip, style, CENTRE)
    if start + count >= len(every):
        for text in reversed(more_rules(spec, setup)):
            line = Box(0, 0, body.width, 0)
            types = setup.type(7 * zoom), setup.type(7 * zoom, "bold", setup.accent)
            strip, body = body.split_bottom(setup.setter.flow_height([text], [line], *types), 1.2)
            shapes += setup.setter.flow([text], [strip], *types)
    texts = [caption(spec, setup, scene) for scene in shown]
    grid, pictures = _grid(setup, texts, body), Pictures(spec, setup)
    style = setup.type(grid.size)
    for number, (scene, text, card) in enumerate(
        zip(shown, texts, grid.cards, strict=False), start
    ):
        top, rest = card.split_top(_HEAD, _SPACE)
        window, words = rest.split_top(grid.picture, _SPACE)
        die, top = top.split_right(_HEAD, 1)
        words = words._replace(height=setup.setter.height(text, words.width, style))
        shapes += _card_head(setup, number + 1, say(setup, f"{scene.topic}_title"), top)
        shapes += [*pictures.die(scene, die.inset(0.3)), *pictures.window(scene, window)]
        shapes += setup.setter.fit(text, words, style)
    return setup.staged(shapes, title if start == 0 else "")


def _grid(setup: PageSetup, texts: Sequence[str], body: Box) -> _Grid:
    """The columns and the print that serve the pictures and the words best together."""
    grids = []
    for size, columns in product(_SIZES, range(2, 6)):
        width = body.cells(columns, 1, _GAP)[0].width
        if width < _NARROWEST:
            continue
        heights = [setup.setter.height(text, width, setup.type(size)) for text in texts]
        rows = [
            max(heights[first : first + columns]) + _HEAD + 2 * _SPACE
            for first in range(0, len(texts), columns)
        ]
        picture = min(width, (body.height - sum(rows) + _GAP) / len(rows) - _GAP)
        if picture >= _LOWEST:
            cards, rest = [], body
            for height in rows:
                row, rest = rest.split_top(height + picture, _GAP)
                cards += row.cells(columns, 1, _GAP)
            grids.append(_Grid(size, picture, cards))
    if not grids:
        raise DoesNotFit(Message("wahoo-lesson.no_room"))
    return max(grids, key=lambda grid: grid.size * min(grid.picture, 0.8 * grid.cards[0].width))


def _card_head(setup: PageSetup, number: int, title: str, box: Box) -> Iterator[Shape]:
    badge, rest = box.split_left(box.height * 0.84, 1.5)
    saving = setup.ink_saver
    yield art.disc(
        badge.centre, badge.width / 2 - 0.15, Style(WHITE if saving else setup.accent, setup.accent)
    )
    yield setup.setter.label(
        str(number), *badge.centre, setup.type(11, "bold", setup.accent if saving else WHITE)
    )
    yield from setup.setter.fit(title, rest, setup.type(14, "title", setup.accent))
