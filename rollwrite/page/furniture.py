"""Parts that any game's page has: the foot, lines to write on, and the ruled log page."""

import math
from collections.abc import Sequence

from rollwrite.core.colours import tint
from rollwrite.core.errors import Problem
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Page, Shape, Style, line, lines, rectangle
from rollwrite.page.text import LEFT, RIGHT, SMALLEST, Type

HANDWRITING = "#1a3fa0"
FAULT = "#d0121b"
_ROW = 8.0
_NUMBER = 27.0


class Foot:
    """The bottom of a page: the `game:` line that checks it, the credit, and a page number."""

    def __init__(self, press: Press, box: Box, reference: str, numbered: bool = False) -> None:
        self._press = press
        # By length and not by width, so that sheets with codes of one length share a design.
        wanted = 13 + 1.85 * len(reference)
        width = min(wanted, max(30, box.width - (_NUMBER if numbered else 0) - 44))
        rows = math.ceil(wanted / width)
        credit = box.width - width - 2 - (_NUMBER if numbered else 0)
        needs = press.setter.height(press.words("credit"), max(credit, 12), press.type(SMALLEST))
        foot, self.above = box.split_bottom(max(rows * 3.4, needs), 1.2)
        self._game, rest = foot.split_left(width, 2)
        self._credit, self._number = rest.split_left(credit)

    def game_line(self, reference: str) -> Sequence[Shape]:
        setter, style, text = self._press.setter, self._press.type(8, "bold"), f"game: {reference}"
        if setter.width(text, style._replace(size=SMALLEST)) > self._game.width:
            return setter.fit(text, self._game, style)
        # On one line where that can be, since it is copied as one.
        return setter.fit(text, self._game.centred(self._game.width, 3.4), style)

    def credit(self) -> Sequence[Shape]:
        press = self._press
        style = press.type(7, colour=tint(press.ink, 0.8))
        return press.setter.fit(press.words("credit"), self._credit, style, RIGHT)

    def number(self, text: str) -> Sequence[Shape]:
        return self._press.setter.fit(text, self._number, self._press.type(7.5, "bold"), RIGHT)


def title(press: Press, box: Box, text: str, anchor: float = LEFT) -> list[Shape]:
    """The title, and under it the spec's subtitle or else the game's aim."""
    under, main = box.split_bottom(max(3.4, box.height * 0.22), 0.5)
    subtitle = press.words("subtitle") or press.words("tagline")
    style = press.type(main.height * 2.6, "title", press.accent)
    return [
        *press.setter.fit(press.words.name(text), main, style, anchor),
        *press.setter.fit(subtitle, under, press.type(9.5), anchor),
    ]


def text_height(press: Press, paragraphs: Sequence[str], width: float) -> float:
    """The height that `text_columns` needs."""
    columns = _columns(Box(0, 0, width, 0))
    return press.setter.flow_height(paragraphs, columns, *_body_and_lead(press))


def text_columns(press: Press, paragraphs: Sequence[str], box: Box) -> Sequence[Shape]:
    return press.setter.flow(paragraphs, _columns(box), *_body_and_lead(press))


def _columns(box: Box) -> list[Box]:
    return box.cells(max(1, int(box.width // 52)), gap=3.5)


def _body_and_lead(press: Press) -> tuple[Type, Type]:
    return press.type(7), press.type(7, "bold", press.accent)


def problem_paragraphs(press: Press, problems: Sequence[Problem], total: int) -> list[str]:
    shown = [press.words("problem", line=p.line, message=p.message) for p in problems]
    more = total - len(shown)
    return [*shown, press.words("more_problems", n=more)] if more else shown


def blank_line(press: Press, box: Box, label: str, written: str = "") -> list[Shape]:
    """`Name ________`, filled in where the answer is known."""
    style = press.type(8, "bold")
    width = min(press.setter.width(label, style), box.width / 2) + 0.01
    caption, rest = box.split_left(width, 1.5)
    shapes: list[Shape] = [
        *press.setter.fit(label, caption.split_bottom(min(5.2, box.height))[0], style),
        line(
            [(rest.x, box.bottom - 1), (rest.right - 0.2, box.bottom - 1)], Style(None, press.ink)
        ),
    ]
    space = rest.split_bottom(1.1)[1]
    if press.setter.width(written, press.type(9, "bold")) <= space.width:
        space = space.split_bottom(min(5.2, space.height))[0]
    # The log holds the whole of a name that no line could.
    while press.setter.height(written, space.width, press.type(SMALLEST, "bold")) > space.height:
        written = written[: int(len(written) * 0.9) - 1] + "…"
    return [*shapes, *press.setter.fit(written, space, press.type(11, "bold", HANDWRITING))]


def log_page(
    press: Press, reference: str, headings: Sequence[str], opening: Sequence[str], example: str
) -> Page:
    """A ruled page for writing the rolls down, in the order in which a log is typed."""
    words, setter = press.words, press.setter
    head, rest = press.area.inset(0.2).split_top(11)
    shapes: list[Shape] = [
        *setter.fit(words("log_title"), head, press.type(20, "title", press.accent))
    ]
    advice = f"{words('log_hint')} {example}"
    hint, rest = rest.split_top(setter.height(advice, rest.width, press.type(8)), 1.5)
    shapes += setter.fit(advice, hint, press.type(8))
    game = f"game: {reference}"
    strip, rest = rest.split_top(setter.height(game, rest.width, press.type(9, "bold")))
    shapes += setter.fit(game, strip, press.type(9, "bold"))
    for label in opening:
        strip, rest = rest.split_top(_ROW)
        shapes += blank_line(press, strip, label)
    rest = rest.split_top(2)[1]
    faint = Style(None, tint(press.ink, 0.45), 0.15)
    for column in rest.cells(max(1, int(rest.width // 47)), gap=3):
        top, body = column.split_top(6)
        rows = body.cells(1, max(1, int(body.height // _ROW)))
        shapes.append(rectangle(top, Style(press.wash(press.accent, 0.14)), 1))
        shapes.append(lines(([(r.x, r.bottom), (r.right, r.bottom)] for r in rows), faint))
        for heading, cell in zip(headings, top.cells(len(headings)), strict=True):
            shapes += setter.fit(heading, cell.inset(1, 0), press.type(8, "bold"), LEFT)
            if cell.x > top.x:
                shapes.append(line([(cell.x, body.y + 1), (cell.x, body.bottom)], faint))
    return press.page(shapes)
