"""A quick proof that a field can be completed: some set of fences that pens every bull.

Seeds depend on which fields this accepts, so it must never change. Improve the solver instead.
"""

from collections.abc import Sequence
from functools import partial

from rollwrite.bulls.bots.cuts import Cuts, members

_TRIES = 12


def quick_solution(cuts: Cuts, needs: Sequence[int]) -> list[int] | None:
    """Fences that meet every need with no post used twice, if a few greedy tries find some."""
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
