"""Small print in columns: the rules, or the problems of a played game."""

from collections.abc import Sequence

from rollwrite.language import Text
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape
from rollwrite.page.text import Type


def text_height(setup: PageSetup, paragraphs: Sequence[str], width: float) -> float:
    """The height that `text_columns` needs."""
    columns = _columns(Box(0, 0, width, 0))
    return setup.setter.flow_height(paragraphs, columns, *_body_and_lead(setup))


def text_columns(setup: PageSetup, paragraphs: Sequence[str], box: Box) -> Sequence[Shape]:
    return setup.setter.flow(paragraphs, _columns(box), *_body_and_lead(setup))


def _columns(box: Box) -> list[Box]:
    return box.cells(max(1, int(box.width // 52)), gap=3.5)


def _body_and_lead(setup: PageSetup) -> tuple[Type, Type]:
    return setup.type(7), setup.type(7, "bold", setup.accent)


def problem_paragraphs(
    setup: PageSetup, problems: Sequence[tuple[int, Text]], total: int
) -> list[str]:
    shown = [setup.words("problem", line=number, message=message) for number, message in problems]
    more = total - len(shown)
    return [*shown, setup.words("more_problems", n=more)] if more else shown
