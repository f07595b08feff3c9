"""What `generate` is asked for, checked and turned into a recipe for each field."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.bulls.model import MOST_FIELDS, BullsSpec, Field, Size
from rollwrite.bulls.variants.cuts import most_pens
from rollwrite.bulls.variants.difficulty import BANDS
from rollwrite.bulls.variants.scatter import SYMMETRIES, Recipe
from rollwrite.core.errors import RollwriteError
from rollwrite.core.phrases import counted, lettered, listed

MOST_SHEETS = 10_000


class Request(Struct, frozen=True):
    """None leaves a thing as the spec has it."""

    seed: str
    count: int = 1
    bulls: Sequence[int] | None = None
    die: int | None = None
    size: tuple[int, int] | None = None
    ponds: int | None = None
    missing_posts: int | None = None
    difficulty: str | None = None
    symmetry: str = "none"
    rolls: str | None = None


def recipes(spec: BullsSpec, request: Request) -> list[Recipe]:
    _check_ranges(request, request.die or spec.rules.die)
    rules = replace(spec.rules, die=request.die or spec.rules.die)
    fields = list(spec.fields)
    if request.bulls is not None:
        kept = len(request.bulls) == len(fields)
        fields = [
            replace(
                fields[min(index, len(fields) - 1)],
                name=fields[index].name if kept else lettered(index),
                bulls=bulls,
                value=fields[index].value if kept and fields[index].bull_count == bulls else bulls,
            )
            for index, bulls in enumerate(request.bulls)
        ]
    found = []
    for field in fields:
        full = field.size == (spec.rules.die, spec.rules.die)
        size = Size(
            *(request.size or (rules.die if full else min(n, rules.die) for n in field.size))
        )
        ponds, missing = request.ponds, request.missing_posts
        if size != field.size:
            # The spec's own ponds and gaps may be off the new grid, so as many are placed anew.
            ponds = len(field.ponds) if ponds is None else ponds
            missing = len(field.missing_posts) if missing is None else missing
        blank = Field(
            field.name,
            field.bull_count,
            field.value,
            size,
            field.ponds if ponds is None else (),
            field.missing_posts if missing is None else (),
            field.rolls if rules.die == spec.rules.die else (),
        )
        found.append(Recipe(blank, rules, ponds or None, missing or None, request.symmetry))
        _check_room(found[-1])
    return found


def _check_ranges(request: Request, die: int) -> None:
    if not 1 <= request.count <= MOST_SHEETS:
        raise RollwriteError(f"--count goes from 1 to the limit of {MOST_SHEETS:,} sheets.")
    if request.die is not None and not 4 <= request.die <= 12:
        raise RollwriteError("--die goes from 4 to 12.")
    if request.size and not all(3 <= length <= die for length in request.size):
        raise RollwriteError(f"--size has 3 to {die} rows and columns. For more, raise --die.")
    if request.bulls is not None and not (
        1 <= len(request.bulls) <= MOST_FIELDS and min(request.bulls) > 0
    ):
        raise RollwriteError(
            f"--bulls lists at least one bull for each of 1 to {MOST_FIELDS} fields."
        )
    if min(request.ponds or 0, request.missing_posts or 0) < 0:
        raise RollwriteError("--ponds and --missing-posts start at 0.")
    if request.difficulty not in (None, *BANDS):
        raise RollwriteError(f"--difficulty is {listed(BANDS, 'or')}.")
    if request.symmetry not in SYMMETRIES:
        raise RollwriteError(f"--symmetry is {listed(SYMMETRIES, 'or')}.")


def _check_room(recipe: Recipe) -> None:
    field, grid = recipe.field, recipe.grid
    bulls, ponds = counted(field.bull_count, "bull"), recipe.ponds or len(field.ponds)
    posts = max(0, len(grid.posts) - (recipe.missing_posts or len(field.missing_posts)))
    if field.bull_count + ponds > len(grid.spots):
        raise RollwriteError(
            f"Field {field.name} has {len(grid.spots)} spots, too few for {bulls} and "
            f"{counted(ponds, 'pond')}. Lower --bulls or --ponds, or raise --size."
        )
    if field.bull_count > (pens := most_pens(posts // 2)):
        raise RollwriteError(
            f"Field {field.name} has {counted(posts, 'post')}, whose fences close at most "
            f"{counted(pens, 'pen')}, too few for {bulls}. Lower --bulls or --missing-posts, or "
            "raise --size."
        )
    if recipe.symmetry != "none" and not recipe.moves():
        raise RollwriteError(
            f"Field {field.name} cannot be symmetrical in this way: an odd number of bulls or "
            "ponds "
            "needs a spot on the axis. Use even numbers, an odd --size, or another --symmetry."
        )
