"""A board for the screen."""

from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.engine.board import HasBoard
from rollwrite.games import GAMES
from rollwrite.language import Message
from rollwrite.language.spelling import printable
from rollwrite.page.page_map import PageMap
from rollwrite.page.svg import render_svg
from rollwrite.printing.options import Printing


class BoardPicture(NamedTuple):
    svg: str  # with no background, and fit to be inlined
    places: PageMap  # in the units of its viewBox


def board_picture(spec: Spec, printing: Printing) -> BoardPicture:
    pages = GAMES[spec.game].pages()
    if not isinstance(pages, HasBoard):
        raise RollwriteError(Message("printing.no_board", game=spec.game))
    page, places = pages.board_alone(spec, printing.setup(spec, "svg"))
    svg = render_svg(page, printable(spec.title), on_paper=False).decode()
    return BoardPicture(svg.partition("\n")[2], places)
