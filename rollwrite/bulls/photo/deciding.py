"""Decide a page's fences, bulls and hammers from their chances, and doubt each close call."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.inputs import BARE, COVERED, FENCE, MARKED, NO_FENCE, TAKEN_BACK
from rollwrite.bulls.photo.networks import chance_of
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


def decide_field(place: FieldPlace, seen: SeenField) -> tuple[FieldMarks, list[Doubt]]:
    """Return the likeliest marks of a field, with its printed bulls, and the doubts about them."""
    name = place.field.name
    chances, stray, odds = seen.fences, seen.stray, seen.bulls
    if not place.field.fixed_bulls and odds.max() < -tuning.RIGHT_COUNT_ODDS:
        # In a field that was not begun, a level or upright line is a fold, or a line of the grid.
        chances = {fence: each for fence, each in chances.items() if not _is_on_grid(fence)}
        stray = None
    fences = [fence for fence, each in chances.items() if each[FENCE] > 0.5]
    fences.sort(key=lambda fence: [(SIDES.index(post.side), post.number) for post in fence])
    if stray and not fences and _is_on_grid(stray):
        stray = None  # likewise where the bulls are printed
    doubts = [*_fence_doubts(place, chances)]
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
        doubts.append(_doubt(name, str(stray), "stray", False, change, False))
    return FieldMarks(bulls, [*map(str, fences)]), doubts


def _is_on_grid(fence: Fence) -> bool:
    start, end = fence
    return start.number == end.number and abs(SIDES.index(start.side) - SIDES.index(end.side)) == 2


def _is_doubtful(chance: float) -> bool:
    return bool(tuning.SLIGHT_CHANCE < chance < 1 - tuning.SLIGHT_CHANCE)


def long_shots(place: FieldPlace, seen: SeenField) -> Iterator[Doubt]:
    """Yield doubts about the fences that are nearly sure, in case one of them breaks a rule."""
    for fence, each in seen.fences.items():
        if tuning.LONG_SHOT < 1 - each[FENCE] <= tuning.SLIGHT_CHANCE:
            yield _fence_doubt(place, fence, each)


def _fence_doubts(place: FieldPlace, fences: dict[Fence, Array]) -> Iterator[Doubt]:
    """Yield the doubts, the closest call first. Two readings of one line make one doubt."""
    name = place.field.name
    unsure = {fence: each[FENCE] for fence, each in fences.items() if _is_doubtful(each[FENCE])}
    while unsure:
        chance = unsure.pop(fence := min(unsure, key=lambda each: abs(unsure[each] - 0.5)))
        # If one line is either this fence or that, their chances add up to about one.
        rivals = [
            other
            for other, its in unsure.items()
            if (its > 0.5) != (chance > 0.5)
            and abs(its + chance - 1) < tuning.RIVAL_SUM
            and _distance(place, fence, other) < tuning.RIVAL_DISTANCE
        ]
        if rivals:
            del unsure[rivals[0]]
            taken, other = map(str, (fence, rivals[0])[:: 1 if chance > 0.5 else -1])
            yield _either_doubt(name, taken, other, Change(place.index, fences=(taken, other)))
        else:
            yield _fence_doubt(place, fence, fences[fence])


def _fence_doubt(place: FieldPlace, fence: Fence, chances: Array) -> Doubt:
    key = "crossed" if chances[TAKEN_BACK] > chances[NO_FENCE] else "broken"
    change, chance = Change(place.index, fences=(str(fence),)), chances[FENCE]
    return _doubt(place.field.name, str(fence), key, chance > 0.5, change, _is_doubtful(chance))


def _distance(place: FieldPlace, fence: Fence, other: Fence) -> float:
    """Return how far the two ends of a fence are from those of another, in grid steps."""
    (a, b), (c, d) = (map(place.meadow.post_at, each) for each in (fence, other))
    return min(math.dist(a, c) + math.dist(b, d), math.dist(a, d) + math.dist(b, c)) / place.step


def _decide_bulls(
    place: FieldPlace, odds: Array, has_fences: bool
) -> tuple[list[str], list[Doubt]]:
    """Take the likeliest set of spots, knowing that a field nearly always has its right count."""
    field, spots = place.field, place.meadow.grid.spots
    order = [index for index in np.argsort(-odds) if spots[index] not in field.ponds]
    names, ranked = [str(spots[index]) for index in order], odds[order]
    totals = np.pad(ranked.cumsum(), (1, 0))  # the log odds of each count
    usual = [field.bull_count] if has_fences else [0, field.bull_count]
    off = abs(np.arange(len(totals))[:, None] - usual).min(1)
    totals -= tuning.RIGHT_COUNT_ODDS * off**0.75
    count, doubts = int(totals.argmax()), []
    for taken, left in product(range(count)[:-4:-1], range(count, len(names))[:2]):
        if _is_doubtful(float(chance_of(tuning.BULL_TRUST * (ranked[taken] - ranked[left])))):
            pair = names[taken], names[left]
            doubts.append(_either_doubt(field.name, *pair, Change(place.index, pair)))
    # A wrong count is always in doubt, since a small dot can lie hidden under a fence.
    is_wrong = count != field.bull_count and bool(count or has_fences)
    sure = chance_of(tuning.BULL_TRUST * (totals[count] - totals))
    for other in [field.bull_count] if is_wrong else [count - 1, count + 1]:
        if is_wrong or (0 <= other < len(totals) and _is_doubtful(sure[other])):
            change = Change(place.index, tuple(names[min(count, other) : max(count, other)]))
            # The rules must not decide it, since the odds already favour the right count.
            doubts.append(_doubt(field.name, change.bulls[0], "bull", other < count, change, False))
    return [str(spots[index]) for index in sorted(order[:count])], doubts


def hides_hammers(chances: Array) -> Message | None:
    """Say so if something hides a hammer or the box."""
    return Message("bulls-pictures.hammers_covered") if chances[:, COVERED].max() > 0.5 else None


def decide_hammers(place: ScorePlace, chances: Array) -> tuple[int, bool, list[Doubt]]:
    """Return the hammers left, whether the box is ticked, and the doubts about them."""
    odds = np.log((chances[:, MARKED] + 1e-6) / (chances[:, BARE] + 1e-6))
    odds[:-1] *= tuning.OWN_HAMMER_TRUST if place.ringed else 1
    odds[:-1] += tuning.IN_ORDER_ODDS * _would_be_skipped(odds > 0)
    *crossed, ticked = (odds > 0).tolist()
    *sure, box_sure = chance_of(abs(odds)).tolist()
    # With no other to compare it with, a mark on an unknown picture cannot be ruled out.
    is_unknown = place.ringed and crossed == [False]
    doubts = [
        _doubt(None, f"hammer {n}", "hammer", counted, change, _is_doubtful(chance), number=n)
        for n, (counted, chance) in enumerate(zip(crossed, sure, strict=True), 1)
        if is_unknown or _is_doubtful(chance)
        for change in [Change(hammers_left=1 if counted else -1)]
    ]
    left = crossed.count(False)
    if (ticked and left) or (_is_doubtful(box_sure) and not left):
        change = Change(game_over=True)
        doubts.append(_doubt(None, "game over", "box", ticked, change, _is_doubtful(box_sure)))
    return left, ticked, doubts


def _would_be_skipped(is_marked: Array) -> Array:
    """Tell which hammers lie between two that are crossed out, or come before a ticked box."""
    is_crossed = is_marked[:-1]
    before, after = is_crossed.cumsum() - is_crossed, is_crossed.sum() - is_crossed.cumsum()
    skipped: Array = (before * after > 0) | is_marked[-1]
    return skipped


def _doubt(
    field: str | None,
    item: str,
    key: str,
    counted: bool,
    other: Change,
    tie: bool,
    **values: object,
) -> Doubt:
    def worded(counted: bool, change: Change, reverse: Doubt | None) -> Doubt:
        ending = "counted" if counted else "not_counted"
        message = Message(
            f"bulls-pictures.{key}_{ending}", field=field, item=_dashed(item), **values
        )
        return Doubt(field, item, message, change, reverse)

    return worded(counted, other, worded(not counted, other.undone(), None) if tie else None)


def _either_doubt(field: str, taken: str, other: str, change: Change) -> Doubt:
    key = "bulls-pictures.either_fence" if change.fences else "bulls-pictures.either_bull"

    def worded(taken: str, other: str, reverse: Doubt | None) -> Doubt:
        message = Message(key, field=field, item=_dashed(taken), other=_dashed(other))
        return Doubt(field, taken, message, change, reverse)

    return worded(taken, other, worded(other, taken, None))


def _dashed(item: str) -> str:
    return item.replace("-", "–")
