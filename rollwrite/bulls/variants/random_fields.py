"""Random solvable fields of a given difficulty. Seeds depend on every draw and number here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rollwrite.bulls.bots.cuts import cuts_of, essential
from rollwrite.bulls.rules.geometry import XY, Grid, geometry_of
from rollwrite.bulls.rules.model import BullsSpec, Field, Rules, Size
from rollwrite.bulls.spec.code import roll_key, with_code
from rollwrite.bulls.variants.solver import quick_solution
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message

T = TypeVar("T")
# Whether to swap rows with columns, mirror left to right, mirror top to bottom.
Symmetry = tuple[bool, bool, bool]
_SYMMETRIES = [
    (swap, across, down)
    for swap in (False, True)
    for across in (False, True)
    for down in (False, True)
]
_MIRRORS = [(False, True, False), (False, False, True), (True, False, False), (True, True, True)]
_HALF_TURN = (False, True, True)


class Recipe(NamedTuple):
    """What to place in a field. None keeps the field's own ponds, or its own missing posts."""

    field: Field
    rules: Rules
    ponds: int | None
    missing_posts: int | None
    symmetry: str

    @property
    def grid(self) -> Grid:
        return geometry_of(self.field, self.rules).grid

    def symmetries(self) -> list[Symmetry]:
        """List the symmetries that fit: an odd number of bulls needs a spot on the axis."""
        grid = self.grid
        wanted = {"mirror": _MIRRORS, "turn": [_HALF_TURN], "any": [*_MIRRORS, _HALF_TURN]}
        odd = self.field.bull_count % 2 + (self.ponds or 0) % 2
        spots = [grid.spot_xy(spot) for spot in grid.spots]
        return [
            symmetry
            for symmetry in wanted.get(self.symmetry, [])
            if (not symmetry[0] or grid.size.rows == grid.size.columns)
            and sum(_transformed(grid, xy, symmetry) == xy for xy in spots) >= odd
        ]


def scatter(recipe: Recipe, symmetries: Sequence[Symmetry], chance: Chance) -> Field | None:
    """Place bulls, ponds and missing posts at random. None if a symmetrical try failed."""
    field, grid = recipe.field, recipe.grid
    symmetry = chance.choice(symmetries) if symmetries else None

    def pick(items: Sequence[T], count: int, where: Callable[[T], XY]) -> list[T]:
        if not symmetry:
            return chance.sample(items, count)
        at = {where(item): item for item in items}
        images = ((xy, _transformed(grid, xy, symmetry)) for xy in at)
        orbits = [dict.fromkeys((xy, image)) for xy, image in images if xy <= image and image in at]
        chosen: list[T] = []
        for orbit in chance.sample(orbits, len(orbits)):
            if len(chosen) + len(orbit) <= count:
                chosen += [at[xy] for xy in orbit]
        return chosen

    ponds = field.ponds if recipe.ponds is None else pick(grid.spots, recipe.ponds, grid.spot_xy)
    bulls = pick([spot for spot in grid.spots if spot not in ponds], field.bull_count, grid.spot_xy)
    if len(bulls) < field.bull_count or len(ponds) < (recipe.ponds or 0):
        return None
    missing = field.missing_posts
    if recipe.missing_posts is not None:
        gone = pick(grid.posts, recipe.missing_posts, grid.post_xy)
        # An odd post may have no mirror image.
        gone += chance.sample(
            [p for p in grid.posts if p not in gone], recipe.missing_posts - len(gone)
        )
        missing = tuple(str(post) for post in grid.posts if post in gone)
    return replace(
        field, bulls=tuple(sorted(bulls)), ponds=tuple(sorted(ponds)), missing_posts=missing
    )


def canonical_form(field: Field, grid: Grid) -> object:
    """Return a key that is equal for fields that are the same when turned or mirrored."""
    gone = [post for post in grid.posts if field.missing_posts and str(post) in field.missing_posts]
    things = (
        [*map(grid.spot_xy, field.fixed_bulls)],
        [*map(grid.spot_xy, field.ponds)],
        [*map(grid.post_xy, gone)],
    )
    return min(
        (
            tuple(grid.size[:: -1 if symmetry[0] else 1]),
            *(tuple(sorted(_transformed(grid, xy, symmetry) for xy in kind)) for kind in things),
        )
        for symmetry in _SYMMETRIES
    )


def _transformed(grid: Grid, point: XY, symmetry: Symmetry) -> XY:
    swap, across, down = symmetry
    x = grid.west + grid.east - point[0] if across else point[0]
    y = grid.north + grid.south - point[1] if down else point[1]
    return (y, x) if swap else (x, y)


STANDARD_RULES = Rules(6, 1.0, 3, 3, 1, False)


class Measures(NamedTuple):
    tightness: dict[int, int]  # by place in the reference sample
    worth: dict[str, int]  # of a typical field, by difficulty


# By the number of bulls. These take seconds to compute, and a test computes them again.
STANDARD_MEASURES: dict[int, Measures] = {
    3: Measures(
        {3: 24278, 24: 29722, 31: 31268, 38: 32850, 61: 38193, 68: 39597, 75: 41477, 96: 50119},
        {"easy": 1787, "medium": 1398, "hard": 821, "any": 1373},
    ),
    4: Measures(
        {3: 36516, 24: 44119, 31: 46823, 38: 47947, 61: 52300, 68: 54975, 75: 56687, 96: 64236},
        {"easy": 2078, "medium": 1514, "hard": 1272, "any": 1638},
    ),
    5: Measures(
        {3: 50748, 24: 60073, 31: 61015, 38: 62379, 61: 68368, 68: 69219, 75: 71474, 96: 81779},
        {"easy": 2386, "medium": 2045, "hard": 1698, "any": 2071},
    ),
    6: Measures(
        {3: 64764, 24: 74218, 31: 77021, 38: 78287, 61: 85831, 68: 87544, 75: 89501, 96: 96396},
        {"easy": 3022, "medium": 2608, "hard": 2250, "any": 2601},
    ),
}


def standard_measures(kind: Recipe) -> Measures | None:
    """Return the stored measures of a standard field; None for any other."""
    plain = not (kind.ponds or kind.missing_posts) and kind.symmetry == "none"
    usual = plain and kind.rules == STANDARD_RULES and is_standard_field(kind.field)
    return STANDARD_MEASURES.get(kind.field.bull_count) if usual else None


def is_standard_field(field: Field) -> bool:
    return field.size == Size(6, 6) and not (field.ponds or field.missing_posts)


# In percentiles of tightness, among solvable fields of the same kind.
BANDS = {"easy": (3, 25), "medium": (38, 62), "hard": (75, 97), "any": (0, 100)}
_EASY_BELOW, _HARD_ABOVE = 31, 68
_SAMPLE_SIZE = 100
_MOST_REPEATS = 4000  # in a row, after which no new arrangement is taken to be left
_MOST_EFFORT = 150_000  # needs examined in a row without finding a field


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
    """Yield distinct fields with their tightness. It skips those in `taken`, and adds to it."""
    grid, symmetries = recipe.grid, recipe.symmetries()
    cuts, bulls = cuts_of(grid), recipe.field.bull_count
    taken = set() if taken is None else taken
    tried: set[object] = set()
    repeats = effort = 0
    while repeats < _MOST_REPEATS and effort < _MOST_EFFORT:
        field = scatter(recipe, symmetries, chance)
        key = field and canonical_form(field, grid)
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
    """Return the part of the reference sample that has this difficulty."""
    sample = reference_sample(recipe)
    return sample[slice(*_places(len(sample), difficulty))]


def band_of(recipe: Recipe, difficulty: str) -> tuple[float, float] | None:
    """Return the least and most tightness of this difficulty; None if no field was found."""
    size, at = _tightnesses(recipe)
    if not size:
        return None
    low, high = _places(size, difficulty)
    return (0, float("inf")) if difficulty == "any" else (at[low], at[high - 1])


def difficulty_of(field: Field, rules: Rules) -> str:
    """Rate a field among those of its size with as many bulls, ponds and missing posts.

    A field between two bands goes to the nearer one.
    """
    blank = Field("", field.bull_count, 0, field.size)
    kind = Recipe(blank, rules, len(field.ponds) or None, len(field.missing_posts) or None, "none")
    size, at = _tightnesses(kind)
    measure = tightness(needs_of(field, rules))
    if not size or measure > at[_HARD_ABOVE * size // 100]:
        return "hard"
    return "easy" if measure < at[_EASY_BELOW * size // 100] else "medium"


def reference_sample(recipe: Recipe) -> list[tuple[Field, int]]:
    """Return a sample of this kind of field, loosest first. It is the same for every seed."""
    # Without what has no bearing on difficulty, so that like fields share one.
    return _reference_sample(
        recipe._replace(field=replace(recipe.field, name="", value=0, rolls=()))
    )


@lru_cache(maxsize=64)
def _reference_sample(recipe: Recipe) -> list[tuple[Field, int]]:
    sample = islice(solvable_fields(recipe, Chance("yardstick")), _SAMPLE_SIZE)
    return sorted(sample, key=lambda found: found[1])


def _tightnesses(recipe: Recipe) -> tuple[int, Mapping[int, int]]:
    """Return the reference sample's size, and its fields' tightness by their place."""
    if known := standard_measures(recipe):
        return _SAMPLE_SIZE, known.tightness
    sample = reference_sample(recipe)
    return len(sample), {place: measure for place, (_, measure) in enumerate(sample)}


def _places(size: int, difficulty: str) -> tuple[int, int]:
    low, high = (percent * size // 100 for percent in BANDS[difficulty])
    return low, max(high, low + 1)


def with_options(spec: BullsSpec, rolls: str) -> BullsSpec:
    """Apply `--rolls`: fix the bulls where they can be penned, and list the rolls."""
    fields = list(spec.fields)
    for index, field in enumerate(fields):
        if not field.fixed_bulls:
            recipe = Recipe(field, spec.rules, None, None, "none")
            found = next(solvable_fields(recipe, Chance("bulls", rolls.strip(), index)), None)
            if not found:
                raise RollwriteError(Message("bulls-variants.cannot_fix", field=field.name))
            fields[index] = found[0]
    return with_code(replace(spec, fields=tuple(fields)), roll_key(rolls))
