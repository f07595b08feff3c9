"""What both games print: the title, the footer, lines to write on, small print and the log page."""

import math
from collections.abc import Sequence
from copy import copy

from rollwrite.core.colours import tint
from rollwrite.core.model import Origin
from rollwrite.language import Text
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Page, Point, Shape, Style, line, lines, rectangle
from rollwrite.page.text import LEFT, RIGHT, SMALLEST, TextStyle

_PAGE_NUMBER_WIDTH = 27.0
HANDWRITING = "#1a3fa0"  # the colour of what a player writes
FAULT = "#d0121b"  # the colour that marks a mistake
UNSURE = "#a85400"  # and the one for what needs a look
PIPS = ("4", "08", "048", "0268", "02468", "023568")  # each face's cells in a 3 × 3 grid
_LOG_ROW = 8.0


def title(
    setup: PageSetup, box: Box, text: str, anchor: float = LEFT, aim: str = "tagline"
) -> list[Shape]:
    """Draw the title, and under it the spec's subtitle or else the text with the key `aim`."""
    subtitle = setup.words("subtitle") or setup.words(aim)
    # In a narrow box the subtitle wraps, and takes some of the title's height.
    needs = min(box.height * 0.4, setup.setter.height(subtitle, box.width, setup.type(SMALLEST)))
    under, main = box.split_bottom(max(3.4, box.height * 0.22, needs), 0.5)
    style = setup.type(main.height * 2.6, "title", setup.accent)
    return [
        *setup.setter.fit(setup.words.name(text), main, style, anchor),
        *setup.setter.fit(subtitle, under, setup.type(9.5), anchor),
    ]


def game_line(setup: PageSetup, reference: str) -> str:
    """Return the `game:` line that opens a log of this sheet or board."""
    return setup.words.language("printing.game_line", reference=reference)


def _holds_credit(setup: PageSetup, box: Box) -> bool:
    credit, style = setup.words("credit"), setup.type(SMALLEST)
    return box.width >= 12 and setup.setter.height(credit, box.width, style) <= box.height


class Foot:
    """A page's footer: its `game:` line, the credit, and a page number.

    `above` is the part of the box that the footer leaves free.
    """

    def __init__(self, setup: PageSetup, box: Box, origin: Origin, numbered: bool = False) -> None:
        self._setup = setup
        reference, small = origin.reference, setup.type(SMALLEST)
        # Use the code's length, not its printed width, so that equally long codes lay out alike.
        wanted = 13 + 1.85 * len(reference)
        width = min(wanted, max(30, box.width - (_PAGE_NUMBER_WIDTH if numbered else 0) - 44))
        rows = math.ceil(wanted / width)
        credit = box.width - width - 2 - (_PAGE_NUMBER_WIDTH if numbered else 0)
        needs = setup.setter.height(setup.words("credit"), max(credit, 12), small)
        foot, self.above = box.split_bottom(max(rows * 3.4, needs), 1.2)
        self.box = foot
        # Old sheets are read by laying them out again, so a fingerprint may not add to the height.
        # It takes what width the credit can spare.
        extra = 1.85 * (len(origin.pinned) - len(reference))
        while extra > 0 and not _holds_credit(setup, foot._replace(width=credit - extra)):
            extra = max(extra - 0.5, 0)
        self._game, rest = foot.split_left(width + extra, 2)
        self._credit, self._number = rest.split_left(credit - extra)
        typed = setup.setter.width(game_line(setup, origin.pinned), small._replace(face="bold"))
        self._least = (
            max(typed, 7 + 1.4 * len(reference)),
            setup.setter.width(setup.words("credit"), small),
        )

    def can_spare(self, width: float) -> bool:
        """Say whether the footer still fits on one line with `width` taken off its right end."""
        return self._least[0] + self._least[1] + width <= self._credit.right - self._game.x - 2

    def shortened(self, width: float) -> "Foot":
        """Return a copy with `width` taken off its right end."""
        foot, (least_game, least_credit) = copy(self), self._least
        line = self._game._replace(width=self._credit.right - self._game.x - width)
        slack = line.width - 2 - least_game - least_credit
        foot._game, foot._credit = line.split_left(least_game + slack * 0.6, 2)
        foot._number = self._number._replace(x=line.right)
        return foot

    def game_line(self, reference: str) -> Sequence[Shape]:
        """Draw the `game:` line."""
        setter, style = self._setup.setter, self._setup.type(8, "bold")
        text = game_line(self._setup, reference)
        if setter.width(text, style._replace(size=SMALLEST)) > self._game.width:
            # As one word, so that "game:" takes no row of its own.
            return setter.fit(text.replace(" ", "\u00a0", 1), self._game, style)
        # Keep it on one line if possible, since it is typed as one line.
        return setter.fit(text, self._game.centred(self._game.width, 3.4), style)

    def credit(self) -> Sequence[Shape]:
        """Draw the credit."""
        setup = self._setup
        style = setup.type(7, colour=tint(setup.ink, 0.8))
        return setup.setter.fit(setup.words("credit"), self._credit, style, RIGHT)

    def number(self, text: str) -> Sequence[Shape]:
        """Draw the page number."""
        style = self._setup.type(7.5, "bold")
        text = shortened(self._setup, text, self._number, style)
        return self._setup.setter.fit(text, self._number, style, RIGHT)


def blank_line(setup: PageSetup, box: Box, label: str, written: str = "") -> list[Shape]:
    """Draw a label and a line to write on, as in `Name ______`, with `written` on the line."""
    style = setup.type(8, "bold")
    width = min(setup.setter.width(label, style), box.width / 2) + 0.01
    caption, rest = box.split_left(width, 1.5)
    shapes: list[Shape] = [
        *setup.setter.fit(label, caption.split_bottom(min(5.2, box.height))[0], style),
        line(
            [(rest.x, box.bottom - 1), (rest.right - 0.2, box.bottom - 1)], Style(None, setup.ink)
        ),
    ]
    space = rest.split_bottom(1.1)[1]
    if setup.setter.width(written, setup.type(9, "bold")) <= space.width:
        space = space.split_bottom(min(5.2, space.height))[0]
    style = setup.type(11, "bold", HANDWRITING)
    return [*shapes, *setup.setter.fit(shortened(setup, written, space, style), space, style)]


def shortened(setup: PageSetup, text: str, box: Box, style: TextStyle) -> str:
    """Cut a text that would fit the box at no size, and end it with an ellipsis."""
    smallest = style._replace(size=SMALLEST)
    while len(text) > 2 and setup.setter.height(text, box.width, smallest) > box.height:
        text = text[: int(len(text) * 0.9) - 1] + "…"
    return text


def text_height(setup: PageSetup, paragraphs: Sequence[str], width: float) -> float:
    """Return the height that `text_columns` needs at this width."""
    columns = _columns(Box(0, 0, width, 0))
    return setup.setter.flow_height(paragraphs, columns, *_body_and_lead(setup))


def text_columns(setup: PageSetup, paragraphs: Sequence[str], box: Box) -> Sequence[Shape]:
    """Set paragraphs of small print in as many columns as the box has room for."""
    return setup.setter.flow(paragraphs, _columns(box), *_body_and_lead(setup))


def _columns(box: Box) -> list[Box]:
    return box.cells(max(1, int(box.width // 52)), gap=3.5)


def _body_and_lead(setup: PageSetup) -> tuple[TextStyle, TextStyle]:
    return setup.type(7), setup.type(7, "bold", setup.accent)


def problem_paragraphs(
    setup: PageSetup, problems: Sequence[tuple[int, Text]], total: int
) -> list[str]:
    """Word a paragraph for each problem, and one that counts the rest of `total`."""
    shown = [setup.words("problem", line=number, message=message) for number, message in problems]
    more = total - len(shown)
    return [*shown, setup.words("more_problems", n=more)] if more else shown


def pip_places(box: Box, face: int) -> list[Point]:
    """Return the centres of the pips of a die's face that fills the box."""
    cells = box.cells(3, 3)
    return [cells[int(place)].centre for place in PIPS[face - 1]]


def log_page(
    setup: PageSetup, reference: str, headings: Sequence[str], opening: Sequence[str], example: str
) -> Page:
    """Draw a ruled page for writing the rolls down, in the order in which a log is typed."""
    words, setter = setup.words, setup.setter
    head, rest = setup.area.inset(0.2).split_top(11)
    shapes: list[Shape] = [
        *setter.fit(words("log_title"), head, setup.type(20, "title", setup.accent))
    ]
    advice = f"{words('log_hint')} {example}"
    hint, rest = rest.split_top(setter.height(advice, rest.width, setup.type(8)), 1.5)
    shapes += setter.fit(advice, hint, setup.type(8))
    game = game_line(setup, reference)
    strip, rest = rest.split_top(setter.height(game, rest.width, setup.type(9, "bold")))
    shapes += setter.fit(game, strip, setup.type(9, "bold"))
    for label in opening:
        strip, rest = rest.split_top(_LOG_ROW)
        shapes += blank_line(setup, strip, label)
    rest = rest.split_top(2)[1]
    faint = Style(None, tint(setup.ink, 0.45), 0.15)
    for column in rest.cells(max(1, int(rest.width // 47)), gap=3):
        top, body = column.split_top(6)
        rows = body.cells(1, max(1, int(body.height // _LOG_ROW)))
        shapes.append(rectangle(top, Style(setup.pale_fill(setup.accent, 0.14)), 1))
        shapes.append(lines(([(r.x, r.bottom), (r.right, r.bottom)] for r in rows), faint))
        for heading, cell in zip(headings, top.cells(len(headings)), strict=True):
            shapes += setter.fit(heading, cell.inset(1, 0), setup.type(8, "bold"), LEFT)
            if cell.x > top.x:
                shapes.append(line([(cell.x, body.y + 1), (cell.x, body.bottom)], faint))
    return setup.page(shapes)
