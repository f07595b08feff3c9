"""Keeping the place in a field's printed list of rolls."""

from collections.abc import Callable, Sequence

from rollwrite.bulls.model import Dice


class RollList:
    def __init__(self, rolls: Sequence[Dice]) -> None:
        self._rolls = rolls
        self._used = 0
        self._after_slip = False

    @property
    def number(self) -> int:
        """Of the roll that is due, as printed."""
        return self._used + 1

    @property
    def ran_out(self) -> bool:
        return self._used == len(self._rolls)

    def due(self, fits: Callable[[Dice], bool]) -> Dice:
        """After a slip the player may have tried the roll again, or gone on to the next."""
        if self._after_slip and self.number < len(self._rolls):
            this, following = self._rolls[self._used : self._used + 2]
            self._used += not fits(this) and fits(following)
        return self._rolls[self._used]

    def slip(self) -> None:
        self._after_slip = True

    def use(self) -> None:
        self._used += 1
        self._after_slip = False
