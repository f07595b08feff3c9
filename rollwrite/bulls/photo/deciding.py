"""Decide a page's fences, bulls and hammers from their chances, and doubt each close call."""

import math
from collections.abc import Iterator
from itertools import permutations, product

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.inputs import BARE, COVERED, FENCE, MARKED, NO_FENCE, TAKEN_BACK
from rollwrite.bulls.photo.networks import chance_of
from rollwrite.bulls.photo.page_marks import CloseCall, Doubts
from rollwrite.bulls.photo.seeing import SeenField
from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.rules.model import SIDES, Fence
from rollwrite.bulls.sheet.geometry import FieldPlace, ScorePlace
from rollwrite.language import Message
from rollwrite.result import Change, Doubt, FieldMarks


def what_hides(place: FieldPlace, seen: SeenField) -> Message | None:
    """Say why a field cannot be read, if glare or something on it could hide a mark."""
    if max(seen.covered, seen.glare) < tuning.MOST_HIDDEN:
        return None
    key = (
        "bulls-pictures.field_glare"
        if seen.glare > seen.covered
        else "bulls-pictures.field_covered"
    )
    return Message(key, field=place.field.name)


def decide_field(place: FieldPlace, seen: SeenField) -> tuple[FieldMarks, Doubts]:
    """Return the likeliest marks of a field, with its printed bulls, and the doubts about them."""
    name = place.field.name
    chances, stray, odds = seen.fences, seen.stray, seen.bulls
    if not place.field.fixed_bulls and odds.max() < tuning.NOT_BEGUN_ODDS:
        # In a field that was not begun, a level or upright line is a fold, or a line of the grid.
        chances = {fence: each for fence, each in chances.items() if not _is_on_grid(fence)}
        stray = None
    fences = [fence for fence, each in chances.items() if each[FENCE] > 0.5]
    fences.sort(key=lambda fence: [(SIDES.index(post.side), post.number) for post in fence])
    if stray and not fences and _is_on_grid(stray):
        stray = None  # likewise where the bulls are printed
    doubts: Doubts = [*_fence_calls(place, chances)]
    bulls = [str(bull) for bull in sorted(place.field.fixed_bulls)]
    if not bulls:
        bulls, unsure = _decide_bulls(place, odds, bool(fences))
        doubts += unsure
    if max(seen.covered, seen.glare) > tuning.DOUBTFUL_HIDDEN:
        doubts.append(Doubt(name, "", Message("bulls-pictures.covered", field=name)))
    elif stray in fences:
        beside = Message("bulls-pictures.beside", field=name, item=_dashed(str(stray)))
        doubts.append(Doubt(name, "", beside))
    elif stray:
        change = Change(place.index, fences=(str(stray),))
        doubts.append(_doubt(name, str(stray), "stray", False, change))
    return FieldMarks(bulls, [*map(str, fences)]), doubts


def _is_on_grid(fence: Fence) -> bool:
    start, end = fence
    return start.number == end.number and abs(SIDES.index(start.side) - SIDES.index(end.side)) == 2


def _fence_calls(place: FieldPlace, fences: dict[Fence, Array]) -> Iterator[CloseCall]:
    """Yield the close calls, the closest first. Two readings of one line make one."""
    name, chances = place.field.name, np.array([*fences.values()]).reshape(-1, 3)[:, FENCE]
    all_odds = zip(fences, np.log(chances / (1 - chances)).tolist(), strict=True)
    unsure = {fence: odds for fence, odds in all_odds if -abs(odds) > tuning.LONGEST_ODDS}
    while unsure:
        odds = unsure.pop(fence := min(unsure, key=lambda each: abs(unsure[each])))
        # If one line is either this fence or that, the odds for one are those against the other.
        rivals = [
            other
            for other, its in unsure.items()
            if its * odds < 0
            and abs(its + odds) < tuning.RIVAL_ODDS
            and _distance(place, fence, other) < tuning.RIVAL_DISTANCE
        ]
        if rivals:
            del unsure[rivals[0]]
            taken, other = map(str, (fence, rivals[0])[:: 1 if odds > 0 else -1])
            yield _either(-abs(odds), name, Change(place.index, fences=(taken, other)))
        else:
            key = "crossed" if fences[fence][TAKEN_BACK] > fences[fence][NO_FENCE] else "broken"
            yield _close_call(odds, name, str(fence), key, Change(place.index, (), (str(fence),)))


def _distance(place: FieldPlace, fence: Fence, other: Fence) -> float:
    """Return how far the two ends of a fence are from those of another, in grid steps."""
    (a, b), (c, d) = (map(place.meadow.post_at, each) for each in (fence, other))
    return min(math.dist(a, c) + math.dist(b, d), math.dist(a, d) + math.dist(b, c)) / place.step


def _decide_bulls(place: FieldPlace, odds: Array, has_fences: bool) -> tuple[list[str], Doubts]:
    """Take the likeliest set of spots, knowing that a field nearly always has its right count."""
    field, spots = place.field, place.meadow.grid.spots
    order = [index for index in np.argsort(-odds) if spots[index] not in field.ponds]
    names, ranked = [str(spots[index]) for index in order], odds[order]
    totals = np.pad(ranked.cumsum(), (1, 0))  # the log odds of each count
    usual = [field.bull_count] if has_fences else [0, field.bull_count]
    off = abs(np.arange(len(totals))[:, None] - usual).min(1)
    totals -= tuning.RIGHT_COUNT_ODDS * off**0.75
    count, doubts = int(totals.argmax()), Doubts()
    for taken, left in product(range(count)[:-4:-1], range(count, len(names))[:2]):
        if (swap := ranked[left] - ranked[taken]) > tuning.LONGEST_ODDS:
            doubts.append(
                _either(swap, field.name, Change(place.index, (names[taken], names[left])))
            )
    # A wrong count is always in doubt, since a small dot can lie hidden under a fence.
    is_wrong = count != field.bull_count and bool(count or has_fences)
    is_close = totals - totals[count] > tuning.DOUBTFUL_ODDS
    for other in [field.bull_count] if is_wrong else [count - 1, count + 1]:
        if is_wrong or (0 <= other < len(totals) and is_close[other]):
            change = Change(place.index, tuple(names[min(count, other) : max(count, other)]))
            # The rules must not decide it, since the odds already favour the right count.
            doubts.append(_doubt(field.name, change.bulls[0], "bull", other < count, change))
    return [str(spots[index]) for index in sorted(order[:count])], doubts


def hides_hammers(chances: Array) -> Message | None:
    """Say so if something hides a hammer or the box."""
    return Message("bulls-pictures.hammers_covered") if chances[:, COVERED].max() > 0.5 else None


def decide_hammers(place: ScorePlace, chances: Array) -> tuple[int, bool, Doubts]:
    """Return the hammers left, whether the box is ticked, and the doubts about them."""
    odds = np.log((chances[:, MARKED] + 1e-6) / (chances[:, BARE] + 1e-6))
    trust = tuning.OWN_HAMMER_TRUST if place.ringed else 1
    odds[:-1] = trust * _in_order(odds[:-1] + tuning.CROSSED_ODDS, odds[-1] > 0)
    *crossed, ticked = (odds > 0).tolist()
    left, doubts = crossed.count(False), Doubts()
    for number, its in enumerate(odds[:-1].tolist(), 1):
        change = Change(hammers_left=1 if its > 0 else -1)
        call = _close_call(its, None, f"hammer {number}", "hammer", change, number=number)
        # With no other to compare it with, a mark on an unknown picture cannot be ruled out.
        doubts.append(call.doubt if place.ringed and crossed == [False] else call)
    if ticked or not left:
        call = _close_call(odds[-1], None, "game over", "box", Change(game_over=True))
        doubts.append(call.doubt if left and call.odds <= tuning.DOUBTFUL_ODDS else call)
    return left, ticked, doubts


def _in_order(odds: Array, is_over: bool) -> Array:
    """Correct the hammers' log odds: most players cross them out from one end, and then the box."""
    firsts = np.tri(len(odds) + 1, len(odds), -1)
    rows = firsts[-1:] if is_over else np.vstack([firsts, firsts[:, ::-1]])
    fits = np.exp(rows @ odds - np.logaddexp(0, odds).sum() + tuning.IN_ORDER_ODDS)
    return np.asarray(
        np.log((fits @ rows + chance_of(odds)) / (fits @ (1 - rows) + chance_of(-odds)))
    )


def _doubt(
    field: str | None, item: str, key: str, counted: bool, other: Change, **values: object
) -> Doubt:
    key = f"bulls-pictures.{key}_{'counted' if counted else 'not_counted'}"
    return Doubt(field, item, Message(key, field=field, item=_dashed(item), **values), other)


def _close_call(
    odds: float, field: str | None, item: str, key: str, other: Change, **values: object
) -> CloseCall:
    """`odds` are the log odds that the mark is there."""
    return CloseCall(
        -abs(odds),
        _doubt(field, item, key, odds > 0, other, **values),
        _doubt(field, item, key, odds <= 0, other.undone(), **values),
    )


def _either(odds: float, field: str, change: Change) -> CloseCall:
    """The change has the fence or the bull that was taken, and then the one that it could be."""
    key = "bulls-pictures.either_fence" if change.fences else "bulls-pictures.either_bull"
    doubt, reverse = (
        Doubt(field, one, Message(key, field=field, item=_dashed(one), other=_dashed(two)), change)
        for one, two in permutations(change.fences or change.bulls)
    )
    return CloseCall(odds, doubt, reverse)


def _dashed(item: str) -> str:
    return item.replace("-", "–")
