"""Random standard sheets, for rollwrite and its baselines alike."""

from msgspec.structs import replace

from rollwrite.bulls.rules.geometry import geometry_of
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.core.chance import Chance


def placed(spec: BullsSpec, chance: Chance) -> BullsSpec:
    spots = geometry_of(spec.fields[0], spec.rules).free_spots
    fields = (replace(f, bulls=tuple(chance.sample(spots, f.bull_count))) for f in spec.fields)
    return replace(spec, fields=tuple(fields))
