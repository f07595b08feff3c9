"""What `generate` is asked for, checked and turned into a recipe for each field."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.bulls.rules.model import MOST_FIELDS, BullsSpec, Field, Size
from rollwrite.bulls.rules.state import most_pens
from rollwrite.bulls.variants.random_fields import Recipe
from rollwrite.core.errors import RollwriteError
from rollwrite.core.letters import lettered
from rollwrite.language import Listed, Message, Text

DIFFICULTIES = ("easy", "medium", "hard", "any")
RISING = "rising"  # no difficulty of a field, but an order of sheets: easy, medium, and then hard
SYMMETRIES = ("none", "any", "mirror", "turn")
MOST_SHEETS = 10_000


class Request(Struct, frozen=True):
    """What `generate` is asked for. None leaves a thing as the spec has it."""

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
    """Check a request, and return a recipe for each field of the new sheets."""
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


def surprises(spec: BullsSpec, request: Request, kinds: Sequence[Recipe]) -> Iterator[Text]:
    """Note what the new sheets do not take over from the spec, though no flag said so."""
    if placed := [field.name for field in spec.fields if field.fixed_bulls]:
        yield Message("bulls-variants.bulls_replaced", fields=Listed(placed), n=len(placed))
    if any(field.rolls for field in spec.fields):
        if request.rolls is not None:
            yield Message("bulls-variants.rolls_replaced")
        elif kinds[0].rules.die != spec.rules.die:
            yield Message("bulls-variants.rolls_dropped", die=spec.rules.die)
    if moved := [
        kind.field.name
        for kind in kinds
        if (kind.ponds and request.ponds is None)
        or (kind.missing_posts and request.missing_posts is None)
    ]:
        yield Message("bulls-variants.ponds_moved", fields=Listed(moved), n=len(moved))
    longest = max(max(kind.field.size) for kind in kinds)
    if max(longest, 4) < kinds[0].rules.die:
        yield Message("bulls-variants.large_dice", longest=longest, die=max(longest, 4))


def _check_ranges(request: Request, die: int) -> None:
    if not 1 <= request.count <= MOST_SHEETS:
        raise RollwriteError(Message("bulls-variants.count_range", most=MOST_SHEETS))
    if request.die is not None and not 4 <= request.die <= 12:
        raise RollwriteError(Message("bulls-variants.die_range"))
    if request.size and not all(3 <= length <= die for length in request.size):
        raise RollwriteError(Message("bulls-variants.size_range", die=die))
    if request.bulls is not None and not (
        1 <= len(request.bulls) <= MOST_FIELDS and min(request.bulls) > 0
    ):
        raise RollwriteError(Message("bulls-variants.bulls_range", most=MOST_FIELDS))
    if min(request.ponds or 0, request.missing_posts or 0) < 0:
        raise RollwriteError(Message("bulls-variants.ponds_range"))
    for flag, value, choices in (
        ("--difficulty", request.difficulty or "any", (*DIFFICULTIES, RISING)),
        ("--symmetry", request.symmetry, SYMMETRIES),
    ):
        if value not in choices:
            message = Message("bulls-variants.one_of", flag=flag, choices=Listed(choices, "or"))
            raise RollwriteError(message)


def _check_room(recipe: Recipe) -> None:
    field, grid = recipe.field, recipe.grid
    bulls, ponds = field.bull_count, recipe.ponds or len(field.ponds)
    posts = max(0, len(grid.posts) - (recipe.missing_posts or len(field.missing_posts)))
    facts = {"field": field.name, "bulls": bulls}
    if bulls + ponds > len(grid.spots):
        spots = len(grid.spots)
        raise RollwriteError(Message("bulls-variants.few_spots", spots=spots, ponds=ponds, **facts))
    if bulls > (pens := most_pens(posts // 2)):
        raise RollwriteError(Message("bulls-variants.few_posts", posts=posts, n=pens, **facts))
    if recipe.symmetry != "none" and not recipe.symmetries():
        raise RollwriteError(Message("bulls-variants.no_axis", field=field.name))
