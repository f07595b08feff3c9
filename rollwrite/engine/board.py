"""A game that is played on a board, which a screen can show without the rest of its page."""

from typing import Protocol, runtime_checkable

from rollwrite.page.page_map import PageMap, S
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page


@runtime_checkable
class HasBoard(Protocol[S]):
    """Met by a game's `Pages`."""

    def board_alone(self, spec: S, setup: PageSetup) -> tuple[Page, PageMap]:
        """The empty board on a page of its own size, with its map and how its pieces look."""
