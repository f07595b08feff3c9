"""Par: the fewest fences that pen every bull with no post used twice."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rollwrite.bulls.bots.cuts import (
    Cuts,
    cuts_of,
    essential,
    members,
    separate_needs,
)
from rollwrite.bulls.rules.geometry import FieldGeometry, geometry_of
from rollwrite.bulls.rules.model import Fence, Field, Rules, Spot
from rollwrite.bulls.rules.solutions import BUDGET
from rollwrite.bulls.rules.state import most_pens
from rollwrite.language import Message, Text


class Solution(NamedTuple):
    """The fewest fences found. No fences with `proven` means that there is no solution."""

    fences: tuple[Fence, ...]
    proven: bool
    reason: Text | None = None

    @property
    def par(self) -> int | None:
        return len(self.fences) or None


class _OutOfSteps(Exception):
    pass


def solve(field: Field, rules: Rules, budget: int = BUDGET) -> Solution:
    """Find a field's par: start from a greedy answer, and try one fence fewer until none works."""
    geometry, bulls = geometry_of(field, rules), field.fixed_bulls
    if not bulls:
        return Solution((), False, Message("bulls-variants.rolled"))
    cuts = cuts_of(geometry.grid)
    most = geometry.post_count // 2
    if most_pens(most) < len(bulls):
        reason = Message(
            "bulls-variants.too_few_pens",
            posts=geometry.post_count,
            n=most_pens(most),
            bulls=len(bulls),
        )
        return Solution((), True, reason)
    needs = cuts.needs(bulls, cuts.usable(geometry, bulls))
    if not all(needs):
        return Solution((), True, _hopeless(geometry, bulls))
    needs = essential(needs)
    best = quick_solution(cuts, needs) or []
    search = _Search(cuts, budget)
    try:
        limit = len(best) - 1 if best else most
        while most_pens(limit) >= len(bulls) and (found := search.cover(needs, limit)):
            best, limit = found, len(found) - 1
    except _OutOfSteps:
        return Solution(cuts.fences(best), False, Message("bulls-variants.budget", n=budget))
    return Solution(cuts.fences(best), True, None if best else Message("bulls-variants.post_twice"))


def _hopeless(geometry: FieldGeometry, bulls: tuple[Spot, ...]) -> Text:
    unparted = geometry.unparted(bulls, geometry.open_chords(bulls))
    bull, others = next((b, others) for b, others in zip(bulls, unparted, strict=True) if others)
    if others & geometry.grid.border:
        return Message("bulls-variants.open_to_border", bull=str(bull))
    other = geometry.grid.spots_in(others)[0]
    return Message("bulls-variants.inseparable", bull=str(bull), other=str(other))


class _Search:
    def __init__(self, cuts: Cuts, budget: int) -> None:
        self._apart = cuts.apart
        self._steps = budget

    def cover(self, needs: list[int], limit: int) -> list[int] | None:
        """Find at most `limit` fences, which is two or more, that meet these needs."""
        needs.sort(key=int.bit_count)
        if limit == 2:
            return self._last_two(needs)
        # Needs that share no fence take a fence each.
        separate, claimed = separate_needs(needs)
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


_TRIES = 12


def quick_solution(cuts: Cuts, needs: Sequence[int]) -> list[int] | None:
    """Find fences that meet every need with no post used twice, in a few greedy tries.

    Seeds depend on which fields this accepts, so it must never change.
    """
    if all(needs):
        for attempt in range(_TRIES):
            if chosen := _greedy(cuts, needs, attempt):
                return chosen
    return None


def _greedy(cuts: Cuts, needs: Sequence[int], attempt: int) -> list[int] | None:
    """Meet the scarcest need with the fence that meets most others."""
    chosen: list[int] = []
    while needs:
        scarcest = min(needs, key=int.bit_count)
        if not scarcest:
            return None
        ranked = sorted(members(scarcest), key=partial(_missed, needs))
        # Each attempt opens with another choice.
        fence = ranked[attempt % len(ranked) if len(chosen) == attempt % 2 else 0]
        chosen.append(fence)
        bit, apart = 1 << fence, cuts.apart[fence]
        needs = [need & apart for need in needs if not need & bit]
    return chosen


def _missed(needs: Sequence[int], fence: int) -> int:
    bit = 1 << fence
    return len([need for need in needs if not need & bit])
