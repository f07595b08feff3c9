"""What players and markers write on a page: their inks, and lines to write on."""

from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape, Style, line
from rollwrite.page.text import SMALLEST

HANDWRITING = "#1a3fa0"
FAULT = "#d0121b"


def blank_line(setup: PageSetup, box: Box, label: str, written: str = "") -> list[Shape]:
    """`Name ________`, filled in where the answer is known."""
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
    # The log holds the whole of a name that no line could.
    while setup.setter.height(written, space.width, setup.type(SMALLEST, "bold")) > space.height:
        written = written[: int(len(written) * 0.9) - 1] + "…"
    return [*shapes, *setup.setter.fit(written, space, setup.type(11, "bold", HANDWRITING))]
