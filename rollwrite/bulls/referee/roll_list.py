"""Keeping the place in a field's printed list of rolls, so that one slip is one problem."""

from collections.abc import Callable

from rollwrite.bulls.rules.model import Dice
from rollwrite.bulls.rules.play import FieldPlay

Fits = Callable[[Dice], bool]
_MOST_SKIPPED = 3


class RollList:
    """After a slip the player may be at one of several rolls, until later turns show which."""

    def __init__(self, play: FieldPlay) -> None:
        self._play = play
        self._rolls = play.field.rolls
        self._places = {0}
        self._taken_early: set[int] = set()

    def find(self, fits: Fits) -> Dice:
        """Move the field to the first roll that may be due and fits, or else to the first."""
        places = self._places = {place for place in self._places if place < len(self._rolls)}
        if fitting := {place for place in places if fits(self._rolls[place])}:
            self._places = fitting
        self._play.rolls_used = min(self._places)
        return self._rolls[self._play.rolls_used]

    def use(self) -> None:
        self._places = {place + 1 for place in self._places}
        self._places |= {place + 1 for place in self._places & self._taken_early}

    def slip(self, fits: Fits) -> int | None:
        """The roll may be tried again, or left. Gives the number of a later roll that was meant."""
        first, last = min(self._places), max(self._places)
        ahead = range(first + 1, min(last + 1 + _MOST_SKIPPED, len(self._rolls)))
        meant = [place for place in ahead if fits(self._rolls[place])]
        self._taken_early.update(meant)
        self._places |= {place + 1 for place in (*self._places, *meant)}
        return meant[0] + 1 if meant else None
