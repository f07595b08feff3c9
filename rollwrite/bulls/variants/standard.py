"""Figures of the standard game that take seconds to work out. A test works them out again."""

from typing import NamedTuple

from rollwrite.bulls.rules.model import BullsSpec, Field, Rules, Size
from rollwrite.bulls.variants.scatter import Recipe

RULES = Rules(6, 1.0, 3, 3, 1, False)


class Measures(NamedTuple):
    tightness: dict[int, int]  # of the yardstick's fields, by their place in it
    worth: dict[str, int]  # of a typical field, by difficulty


# By the field's bulls.
MEASURES: dict[int, Measures] = {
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
# The totals under which the greedy bot has the shares in `ranks.STANDARD_BELOW`.
STEPS: tuple[int, ...] = (38, 59, 79, 100, 120)


def measures(kind: Recipe) -> Measures | None:
    plain = not (kind.ponds or kind.missing_posts) and kind.symmetry == "none"
    usual = plain and kind.rules == RULES and _is_plain(kind.field)
    return MEASURES.get(kind.field.bull_count) if usual else None


def steps(sheet: BullsSpec) -> tuple[int, ...]:
    """Nothing for any other sheet."""
    fields = [(field.bulls, field.value, _is_plain(field)) for field in sheet.fields]
    usual = sheet.rules == RULES and fields == [(bulls, bulls, True) for bulls in (3, 4, 5, 6)]
    return STEPS if usual else ()


def _is_plain(field: Field) -> bool:
    return field.size == Size(6, 6) and not (field.ponds or field.missing_posts)
