"""Parts that any game's page has: the foot, lines to write on, and the ruled log page."""

from collections.abc import Sequence

from rollwrite.core.colours import tint
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Page, Shape, Style, line, lines, rectangle
from rollwrite.page.text import LEFT, RIGHT, SMALLEST

HANDWRITING = "#1a3fa0"
FAULT = "#d0121b"
_ROW = 8.0


def foot_height(press: Press, width: float, reference: str, credit: str) -> float:
    """The height of the line that checks the sheet and of the credit beside it."""
    left, right = _foot_boxes(press, Box(0, 0, width, 0), reference)
    return max(
        3.4,
        press.setter.height(f"game: {reference}", left.width, press.type(7, "bold")),
        press.setter.height(credit, right.width, press.type(SMALLEST)),
    )


def game_line(press: Press, box: Box, reference: str) -> Sequence[Shape]:
    left, _ = _foot_boxes(press, box, reference)
    return press.setter.fit(f"game: {reference}", left, press.type(8, "bold"))


def credit_line(press: Press, box: Box, reference: str, credit: str) -> Sequence[Shape]:
    _, right = _foot_boxes(press, box, reference)
    return press.setter.fit(credit, right, press.type(6.5, colour=tint(press.ink, 0.8)), RIGHT)


def _foot_boxes(press: Press, box: Box, reference: str) -> tuple[Box, Box]:
    # By length and not by width, so that sheets with like codes share one layout.
    return box.split_left(min(12 + 1.75 * len(reference), box.width * 0.62), 2)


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
    # The log holds the whole of a name that no line could.
    while press.setter.height(written, space.width, press.type(SMALLEST, "bold")) > space.height:
        written = written[: int(len(written) * 0.9) - 1] + "…"
    return shapes + [*press.setter.fit(written, space, press.type(11, "bold", HANDWRITING))]


def log_page(press: Press, reference: str, headings: Sequence[str], opening: Sequence[str]) -> Page:
    """A ruled page for writing the rolls down, in the order in which a log is typed."""
    words, setter = press.words, press.setter
    head, rest = press.area.inset(0.2).split_top(11)
    shapes: list[Shape] = [
        *setter.fit(words("log_title"), head, press.type(20, "title", press.accent))
    ]
    hint, rest = rest.split_top(setter.height(words("log_hint"), rest.width, press.type(8)), 1.5)
    shapes += setter.fit(words("log_hint"), hint, press.type(8))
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
