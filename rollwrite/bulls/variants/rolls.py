"""The same dice for everyone. A short key gives every field's list, so a code can hold them."""

from itertools import islice

from rollwrite.bulls.bots.playing import endless_rolls
from rollwrite.bulls.model import Dice, Size
from rollwrite.core.chance import Chance

ROLL_KEYS = 23**4


def roll_key(seed: str) -> int:
    return Chance("roll key", seed.strip()).below(ROLL_KEYS)


def roll_list(key: int, field: int, size: Size, die: int) -> tuple[Dice, ...]:
    """Enough rolls to use every post, and six more for passes and pairs."""
    return tuple(
        islice(endless_rolls(die, Chance("rolls", key, field)), size.rows + size.columns + 6)
    )
