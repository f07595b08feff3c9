"""The top of any game's page."""

from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape
from rollwrite.page.text import LEFT, SMALLEST


def title(
    setup: PageSetup, box: Box, text: str, anchor: float = LEFT, aim: str = "tagline"
) -> list[Shape]:
    """The title, and under it the spec's subtitle or else the game's aim."""
    subtitle = setup.words("subtitle") or setup.words(aim)
    # A narrow column takes a second line from the title's room.
    needs = min(box.height * 0.4, setup.setter.height(subtitle, box.width, setup.type(SMALLEST)))
    under, main = box.split_bottom(max(3.4, box.height * 0.22, needs), 0.5)
    style = setup.type(main.height * 2.6, "title", setup.accent)
    return [
        *setup.setter.fit(setup.words.name(text), main, style, anchor),
        *setup.setter.fit(subtitle, under, setup.type(9.5), anchor),
    ]
