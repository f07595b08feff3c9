"""Warning a designer, before printing, of a field that nobody can complete."""

from collections.abc import Iterator

from rollwrite.bulls.bots.cuts import Cuts, cuts_of, essential, members
from rollwrite.bulls.rules.geometry import geometry_of
from rollwrite.bulls.rules.model import BullsSpec, Field, Rules
from rollwrite.bulls.rules.state import fewest_fences
from rollwrite.language import Message, Text

_MOST_STEPS = 100_000  # needs examined; a search that takes more gives no warning


class _OutOfSteps(Exception):
    pass


def completion_warnings(spec: BullsSpec) -> Iterator[Text]:
    """Warn of each field that cannot be completed, or only by using posts twice."""
    for field in spec.fields:
        if warning := _by_counting(field, spec.rules) or _by_search(field, spec.rules):
            yield warning


def _by_counting(field: Field, rules: Rules) -> Text | None:
    geometry, name, fences = geometry_of(field, rules), field.name, fewest_fences(field.bull_count)
    # With every post used twice, there are as many fences as posts.
    if fences > geometry.post_count:
        most = geometry.post_count
        return Message("bulls-spec.too_few_posts", field=name, fences=fences, most=most)
    if 0 < len(field.rolls) < fences:
        rolls = len(field.rolls)
        return Message("bulls-spec.too_few_rolls", field=name, fences=fences, rolls=rolls)
    if field.fixed_bulls:
        return None
    if field.ponds or field.missing_posts:
        cuts = cuts_of(geometry.grid)
        spots = sum(all(cuts.needs([s], cuts.usable(geometry, [s]))) for s in geometry.free_spots)
        if spots < field.bull_count:
            return Message("bulls-spec.too_few_spots", field=name, spots=spots)
    if 2 * fences > geometry.post_count:
        return Message("bulls-spec.needs_pairs", field=name)
    return None


def _by_search(field: Field, rules: Rules) -> Text | None:
    if not (bulls := field.fixed_bulls):
        return None
    geometry = geometry_of(field, rules)
    cuts = cuts_of(geometry.grid)
    needs = cuts.needs(bulls, cuts.usable(geometry, bulls))
    if not all(needs):
        return None  # reading the spec has named the bull
    needs = essential(needs)
    too_few = 2 * fewest_fences(len(bulls)) > geometry.post_count
    if not (too_few or _is_impossible(cuts, needs, uses=1)):
        return None
    hopeless = _is_impossible(cuts, needs, uses=2)
    return Message("bulls-spec.no_way" if hopeless else "bulls-spec.needs_pairs", field=field.name)


def _is_impossible(cuts: Cuts, needs: list[int], uses: int) -> bool:
    """Whether it is proven that no fences meet these needs, with so many to a post."""
    steps = 0

    def can_meet(needs: list[int], used: int) -> bool:
        nonlocal steps
        if not needs:
            return True
        allowed = -1
        for fence in members(min(needs, key=int.bit_count)):
            if (steps := steps + len(needs)) > _MOST_STEPS:
                raise _OutOfSteps
            bit, ends = 1 << fence, cuts.grid.chords[fence].ends
            left = allowed = allowed & ~bit
            for post in members(ends if uses == 1 else ends & used):
                left &= ~cuts.at_post[post]
            if can_meet([need & left for need in needs if not need & bit], used | ends):
                return True
        return False

    try:
        return not can_meet(needs, 0)
    except _OutOfSteps:
        return False
