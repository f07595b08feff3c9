"""Par: the fewest fences that pen every bull with no post used twice."""

from typing import Any, NamedTuple

from rollwrite.bulls.geometry import Ground, ground_of
from rollwrite.bulls.model import Fence, Field, Rules, Spot
from rollwrite.bulls.variants.cuts import Cuts, cuts_of, essential, members, most_pens
from rollwrite.bulls.variants.witness import witness
from rollwrite.core.phrases import counted

BUDGET = 300_000


class Solution(NamedTuple):
    """No fences and proven: there is none. Not proven: the budget ran out, and this is the best."""

    fences: tuple[Fence, ...]
    proven: bool
    reason: str = ""

    @property
    def par(self) -> int | None:
        return len(self.fences) or None

    def as_json(self) -> dict[str, Any]:
        fences = [str(fence) for fence in self.fences]
        return {
            "par": self.par,
            "fences": fences,
            "proven": self.proven,
            "reason": self.reason or None,
        }


class _OutOfSteps(Exception):
    pass


def solve(field: Field, rules: Rules, budget: int = BUDGET) -> Solution:
    """Start from a greedy answer, and look for one fence fewer until there is none."""
    ground, bulls = ground_of(field, rules), field.fixed_bulls
    if not bulls:
        return Solution((), False, "Its bulls are rolled by the player.")
    cuts = cuts_of(ground.grid)
    most = ground.post_count // 2
    if most_pens(most) < len(bulls):
        reason = (
            f"{counted(ground.post_count, 'post')} hold {counted(most, 'fence')}, which close at "
            f"most {counted(most_pens(most), 'pen')}, for {counted(len(bulls), 'bull')}."
        )
        return Solution((), True, reason)
    needs = cuts.needs(bulls, cuts.usable(ground, bulls))
    if not all(needs):
        return Solution((), True, _hopeless(ground, bulls))
    needs = essential(needs)
    best = witness(cuts, needs) or []
    search = _Search(cuts, budget)
    try:
        limit = len(best) - 1 if best else most
        while most_pens(limit) >= len(bulls) and (found := search.cover(needs, limit)):
            best, limit = found, len(found) - 1
    except _OutOfSteps:
        return Solution(cuts.fences(best), False, f"The budget of {budget:,} steps ran out.")
    reason = "" if best else "Every set of fences that pens all the bulls uses some post twice."
    return Solution(cuts.fences(best), True, reason)


def _hopeless(ground: Ground, bulls: tuple[Spot, ...]) -> str:
    company = ground.company(bulls, ground.open_chords(bulls))
    bull, others = next((b, others) for b, others in zip(bulls, company, strict=True) if others)
    if others & ground.grid.border:
        return f"No fences can close off the bull at {bull} from the border."
    return f"No fence can pass between the bulls at {bull} and {ground.grid.spots_in(others)[0]}."


class _Search:
    def __init__(self, cuts: Cuts, budget: int) -> None:
        self._apart = cuts.apart
        self._steps = budget

    def cover(self, needs: list[int], limit: int) -> list[int] | None:
        """At most `limit` fences, which is two or more, that meet these needs."""
        needs.sort(key=int.bit_count)
        if limit == 2:
            return self._last_two(needs)
        # Needs that share no fence take a fence each.
        claimed = separate = 0
        for need in needs:
            if not need & claimed:
                claimed |= need
                separate += 1
        if separate > limit:
            return None
        # With none to spare, every fence must come from one of those needs.
        allowed = claimed if separate == limit else -1
        for fence in members(needs[0]):
            self._steps -= 1 + len(needs) // 64
            if self._steps < 0:
                raise _OutOfSteps
            bit = 1 << fence
            left = allowed & self._apart[fence]
            rest = [need & left for need in needs if not need & bit]
            if not rest:
                return [fence]
            if found := self.cover(rest, limit - 1):
                return [fence, *found]
            allowed &= ~bit
        return None

    def _last_two(self, needs: list[int]) -> list[int] | None:
        """The last fence must lie in every need that the one before it leaves."""
        for fence in members(needs[0]):
            bit, last = 1 << fence, self._apart[fence]
            for need in needs:
                if not need & bit and not (last := last & need):
                    break
            else:
                return (
                    [fence] if all(need & bit for need in needs) else [fence, last.bit_length() - 1]
                )
        return None
