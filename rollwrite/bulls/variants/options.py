"""The flag of `build` that only a sheet has: `--rolls`."""

from msgspec.structs import replace

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.spec.code import with_code
from rollwrite.bulls.spec.rolls import roll_key
from rollwrite.bulls.variants.difficulty import solvable_fields
from rollwrite.bulls.variants.scatter import Recipe
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message


def with_options(spec: BullsSpec, rolls: str) -> BullsSpec:
    """Fix the bulls that players would roll, where they can be penned, and list the rolls."""
    fields = list(spec.fields)
    for index, field in enumerate(fields):
        if not field.fixed_bulls:
            recipe = Recipe(field, spec.rules, None, None, "none")
            found = next(solvable_fields(recipe, Chance("bulls", rolls.strip(), index)), None)
            if not found:
                raise RollwriteError(Message("bulls-variants.cannot_fix", field=field.name))
            fields[index] = found[0]
    return with_code(replace(spec, fields=tuple(fields)), roll_key(rolls))
