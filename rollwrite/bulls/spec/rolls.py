"""The same dice for everyone. A short key gives every field's list, so a code can hold them."""

from collections.abc import Iterator
from itertools import islice
from math import floor

from rollwrite.bulls.rules.model import Dice, Size
from rollwrite.bulls.rules.play import all_rolls
from rollwrite.core.chance import Chance

ROLL_KEYS = 23**4


def endless_rolls(die: int, chance: Chance) -> Iterator[Dice]:
    rolls, random, count = all_rolls(die), chance.random, float(die**3)
    while True:
        yield rolls[floor(random() * count)]


def roll_key(seed: str) -> int:
    return Chance("roll key", seed.strip()).below(ROLL_KEYS)


def roll_list(key: int, field: int, size: Size, die: int) -> tuple[Dice, ...]:
    """Enough rolls to use every post, and six more for passes and pairs."""
    return tuple(
        islice(endless_rolls(die, Chance("rolls", key, field)), size.rows + size.columns + 6)
    )
