"""Finding solvable fields of one difficulty. Seeds depend on every number here."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from rollwrite.bulls.bots.cuts import cuts_of, essential
from rollwrite.bulls.rules.geometry import geometry_of
from rollwrite.bulls.rules.model import Field, Rules
from rollwrite.bulls.variants import standard
from rollwrite.bulls.variants.quick_solution import quick_solution
from rollwrite.bulls.variants.scatter import Recipe, likeness, scatter
from rollwrite.core.chance import Chance

# In percentiles of tightness, among solvable fields of the same kind.
BANDS = {"easy": (3, 25), "medium": (38, 62), "hard": (75, 97), "any": (0, 100)}
_EASY_BELOW, _HARD_ABOVE = 31, 68
_YARDSTICK = 100
_MOST_REPEATS = 4000  # in a row, after which no new arrangement is taken to be left
_PATIENCE = 150_000  # needs looked at in a row without finding a field


def needs_of(field: Field, rules: Rules) -> list[int]:
    geometry = geometry_of(field, rules)
    cuts = cuts_of(geometry.grid)
    needs = cuts.needs(field.fixed_bulls, cuts.usable(geometry, field.fixed_bulls))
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
            if quick_solution(cuts, needs):
                taken.add(key)
                effort = 0
                yield field, measure
            else:
                effort += 3 * bulls * len(needs)


def typical_fields(recipe: Recipe, difficulty: str) -> list[tuple[Field, int]]:
    """The part of the yardstick that has this difficulty."""
    sample = yardstick(recipe)
    return sample[slice(*_places(len(sample), difficulty))]


def band_of(recipe: Recipe, difficulty: str) -> tuple[float, float] | None:
    """The least and the most tightness of this difficulty; None if no such field was found."""
    size, at = _tightnesses(recipe)
    if not size:
        return None
    low, high = _places(size, difficulty)
    return (0, float("inf")) if difficulty == "any" else (at[low], at[high - 1])


def difficulty_of(field: Field, rules: Rules) -> str:
    """Among fields of its size with as many bulls, ponds and missing posts, wherever they stand.

    What falls between two bands goes to the nearer one.
    """
    blank = Field("", field.bull_count, 0, field.size)
    kind = Recipe(blank, rules, len(field.ponds) or None, len(field.missing_posts) or None, "none")
    size, at = _tightnesses(kind)
    measure = tightness(needs_of(field, rules))
    if not size or measure > at[_HARD_ABOVE * size // 100]:
        return "hard"
    return "easy" if measure < at[_EASY_BELOW * size // 100] else "medium"


def yardstick(recipe: Recipe) -> list[tuple[Field, int]]:
    """A sample of this kind of field, loosest first. It is the same for every seed."""
    # Without what has no bearing on difficulty, so that like fields share one.
    return _yardstick(recipe._replace(field=replace(recipe.field, name="", value=0, rolls=())))


@lru_cache(maxsize=64)
def _yardstick(recipe: Recipe) -> list[tuple[Field, int]]:
    sample = islice(solvable_fields(recipe, Chance("yardstick")), _YARDSTICK)
    return sorted(sample, key=lambda found: found[1])


def _tightnesses(recipe: Recipe) -> tuple[int, Mapping[int, int]]:
    """The yardstick's size, and its fields' tightness by their place."""
    if known := standard.measures(recipe):
        return _YARDSTICK, known.tightness
    sample = yardstick(recipe)
    return len(sample), {place: measure for place, (_, measure) in enumerate(sample)}


def _places(size: int, difficulty: str) -> tuple[int, int]:
    low, high = (percent * size // 100 for percent in BANDS[difficulty])
    return low, max(high, low + 1)
