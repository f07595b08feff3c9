"""Finding solvable fields of one difficulty. Seeds depend on every number here."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from rollwrite.bulls.geometry import ground_of
from rollwrite.bulls.model import Field, Rules
from rollwrite.bulls.variants.cuts import cuts_of, essential
from rollwrite.bulls.variants.scatter import Recipe, likeness, scatter
from rollwrite.bulls.variants.witness import witness
from rollwrite.core.chance import Chance

# In percentiles of tightness, among solvable fields of the same kind.
BANDS = {"easy": (3, 25), "medium": (38, 62), "hard": (75, 97), "any": (0, 100)}
_YARDSTICK = 100
_MOST_REPEATS = 4000  # in a row, after which no new arrangement is taken to be left
_PATIENCE = 150_000  # needs looked at in a row without finding a field


def needs_of(field: Field, rules: Rules) -> list[int]:
    ground = ground_of(field, rules)
    cuts = cuts_of(ground.grid)
    needs = cuts.needs(field.fixed_bulls, cuts.usable(ground, field.fixed_bulls))
    return essential(needs) if all(needs) else [0]


def tightness(needs: Sequence[int]) -> int:
    """The measure of difficulty: the sum of 1/n² over the essential needs, in millionths.

    n is the number of fences that meet a need, so a few scarce needs outweigh many easy ones.
    """
    return sum(1_000_000 // max(1, need.bit_count()) ** 2 for need in needs)


def solvable_fields(
    recipe: Recipe,
    chance: Chance,
    band: tuple[float, float] = (0, float("inf")),
    taken: set[object] | None = None,
) -> Iterator[tuple[Field, int]]:
    """Fields with their tightness. None is like another, or like one in `taken`, which grows."""
    grid, moves = recipe.grid, recipe.moves()
    cuts, bulls = cuts_of(grid), recipe.field.bull_count
    taken = set() if taken is None else taken
    tried: set[object] = set()
    repeats = effort = 0
    while repeats < _MOST_REPEATS and effort < _PATIENCE:
        field = scatter(recipe, moves, chance)
        key = field and likeness(field, grid)
        if not field or key in tried or key in taken:
            repeats += 1
            continue
        tried.add(key)
        needs = needs_of(field, recipe.rules)
        repeats, effort = 0, effort + bulls * (len(grid.posts) + bulls // 2)
        if band[0] <= (measure := tightness(needs)) <= band[1]:
            if witness(cuts, needs):
                taken.add(key)
                effort = 0
                yield field, measure
            else:
                effort += 3 * bulls * len(needs)


@lru_cache(maxsize=64)
def yardstick(recipe: Recipe) -> list[tuple[Field, int]]:
    """A sample of this kind of field, loosest first. It is the same for every seed."""
    sample = islice(solvable_fields(recipe, Chance("yardstick")), _YARDSTICK)
    return sorted(sample, key=lambda found: found[1])


def typical_fields(recipe: Recipe, difficulty: str) -> list[tuple[Field, int]]:
    """The part of the yardstick that has this difficulty."""
    sample = yardstick(recipe)
    low, high = (percent * len(sample) // 100 for percent in BANDS[difficulty])
    return sample[low : max(high, low + 1)]
