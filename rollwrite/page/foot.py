"""The bottom of any game's page."""

import math
from collections.abc import Sequence
from copy import copy

from rollwrite.core.colours import tint
from rollwrite.core.model import Origin
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape
from rollwrite.page.text import RIGHT, SMALLEST

_NUMBER = 27.0


def game_line(setup: PageSetup, reference: str) -> str:
    """The line that opens a log of this sheet or board, in the page's language."""
    return setup.words.language("printing.game_line", reference=reference)


def _holds_credit(setup: PageSetup, box: Box) -> bool:
    credit, style = setup.words("credit"), setup.type(SMALLEST)
    return box.width >= 12 and setup.setter.height(credit, box.width, style) <= box.height


class Foot:
    """The bottom of a page: the `game:` line that checks it, the credit, and a page number."""

    def __init__(self, setup: PageSetup, box: Box, origin: Origin, numbered: bool = False) -> None:
        self._setup = setup
        reference, small = origin.reference, setup.type(SMALLEST)
        # By length and not by width, so that sheets with codes of one length share a design.
        wanted = 13 + 1.85 * len(reference)
        width = min(wanted, max(30, box.width - (_NUMBER if numbered else 0) - 44))
        rows = math.ceil(wanted / width)
        credit = box.width - width - 2 - (_NUMBER if numbered else 0)
        needs = setup.setter.height(setup.words("credit"), max(credit, 12), small)
        foot, self.above = box.split_bottom(max(rows * 3.4, needs), 1.2)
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
        """Whether all still stands on one line when this much is taken off the right end."""
        return self._least[0] + self._least[1] + width <= self._credit.right - self._game.x - 2

    def shortened(self, width: float) -> "Foot":
        """With that much spared."""
        foot, (least_game, least_credit) = copy(self), self._least
        line = self._game._replace(width=self._credit.right - self._game.x - width)
        slack = line.width - 2 - least_game - least_credit
        foot._game, foot._credit = line.split_left(least_game + slack * 0.6, 2)
        foot._number = self._number._replace(x=line.right)
        return foot

    def game_line(self, reference: str) -> Sequence[Shape]:
        setter, style = self._setup.setter, self._setup.type(8, "bold")
        text = game_line(self._setup, reference)
        if setter.width(text, style._replace(size=SMALLEST)) > self._game.width:
            return setter.fit(text, self._game, style)
        # On one line where that can be, since it is copied as one.
        return setter.fit(text, self._game.centred(self._game.width, 3.4), style)

    def credit(self) -> Sequence[Shape]:
        setup = self._setup
        style = setup.type(7, colour=tint(setup.ink, 0.8))
        return setup.setter.fit(setup.words("credit"), self._credit, style, RIGHT)

    def number(self, text: str) -> Sequence[Shape]:
        return self._setup.setter.fit(text, self._number, self._setup.type(7.5, "bold"), RIGHT)
