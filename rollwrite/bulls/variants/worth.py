"""What a field is worth to the greedy bot. Seeds depend on every number here."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rollwrite.bulls.bots.fast_greedy import FastField
from rollwrite.bulls.rules.model import Field, Rules
from rollwrite.bulls.spec.rolls import endless_rolls
from rollwrite.bulls.variants import standard
from rollwrite.bulls.variants.difficulty import typical_fields
from rollwrite.bulls.variants.scatter import Recipe
from rollwrite.core.chance import Chance
from rollwrite.core.pool import parallel_map
from rollwrite.core.progress import Progress, tracked
from rollwrite.language import Message


def worths(
    fields: Sequence[Field], rules: Rules, difficulty: str, cores: int, progress: Progress
) -> dict[Field, int]:
    # Hard sheets score least, so the same error in their worth would matter most.
    trials = 320 if difficulty == "hard" else 160
    found = parallel_map(partial(_worth, rules, trials), fields, cores, 16)
    stage = Message("bulls-variants.weighing")
    return dict(zip(fields, tracked(found, len(fields), stage, progress), strict=True))


def typical_worth(kind: Recipe, difficulty: str) -> int:
    """What a typical field of this difficulty is worth, whatever the seed."""
    if (known := standard.measures(kind)) and kind.field.value == kind.field.bull_count:
        return known.worth[difficulty]
    fields = [replace(f, value=kind.field.value) for f, _ in typical_fields(kind, difficulty)]
    return sum(_worth(kind.rules, 880 // len(fields), field) for field in fields) // len(fields)


def _worth(rules: Rules, trials: int, field: Field) -> int:
    """The greedy bot's mean in this field, less the hammers it spends, in hundredths of a point."""
    rolls = endless_rolls(rules.die, Chance("worth", *field.fixed_bulls))
    play, points = FastField(field, rules, field.fixed_bulls).play, 0
    for _ in range(trials):
        _, score, hammers = play(rolls, rules.hammers, 1)
        points += score - (rules.hammers - hammers) * rules.hammer_points
    return points * 100 // trials
