"""The example games that the lesson shows, played by a spec's rules on a practice field.

The spec's own fields will not do: their printed bulls are puzzles, and would be given away.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from msgspec.structs import replace

from rollwrite.bulls.rules.geometry import Chord, Grid, grid_of
from rollwrite.bulls.rules.model import SIDES, BullsSpec, Dice, Fence, Field, Post, Size, Spot
from rollwrite.bulls.rules.moves import Draw, GiveUp, Move, OpenField, Pass, PlaceBull, Roll
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState

_LARGEST = 8  # rows and columns; more would make the small pictures hard to read
_CLEARANCES = (0.6, 0.45, 0.3, 0.2)  # of a fence from a bull, in grid steps


class Examples(NamedTuple):
    """The positions that the lesson shows. Each is a game of one field."""

    start: BullsState
    turns: list[BullsState]  # two plain fences, a pair that closes a pen, and one that halves it
    one_loose: BullsState
    given_up: BullsState
    triple: BullsState
    passed: BullsState
    through_bull: Fence
    same_side: Fence


class _Fences(NamedTuple):
    bulls: tuple[Spot, Spot]
    turns: Sequence[Fence]
    one_pen: Sequence[Fence]
    triple: Sequence[Fence]
    blocking: Sequence[Fence]  # these use up two numbers


def examples(spec: BullsSpec) -> Examples:
    """Find fences that show each rule clearly, and play them."""
    length = min(spec.rules.die, _LARGEST)
    grid = grid_of(Size(length, length), spec.rules.post_gap)
    found = next(_choices(grid))
    bull = found.bulls[0]
    through = Fence(Post("W", bull.row), Post("E", bull.row))
    same_side = Fence(Post("S", 1), Post("S", length - 1))
    drawn = [*found.turns, *found.triple, *found.blocking, through, same_side]
    practice = replace(spec, fields=(_practice_field(spec, grid, found.bulls, drawn),))
    start = _after(BullsState(practice), [OpenField(0), *map(PlaceBull, found.bulls)])
    one_loose = _with_fences(start, found.one_pen)
    x, y = (post.number for post in found.blocking[0])
    return Examples(
        start,
        [_with_fences(start, found.turns[:count]) for count in range(1, 5)],
        one_loose,
        _after(one_loose, [GiveUp()]),
        _with_fences(start, found.triple),
        _after(_with_fences(start, found.blocking), [Roll((x, x, y)), Pass()]),
        through,
        same_side,
    )


def _practice_field(
    spec: BullsSpec, grid: Grid, bulls: Sequence[Spot], drawn: Sequence[Fence]
) -> Field:
    """Make the field, with a pond and a missing post (clear of fences) if the sheet has any."""
    first = spec.fields[0]
    field = Field(first.name, len(bulls), first.value, grid.size)
    if any(other.ponds for other in spec.fields):
        spots = (spot for spot in grid.spots if spot not in bulls)
        pond = max(spots, key=lambda spot: min(_clearance(grid, f, spot) for f in drawn[:-1]))
        field = replace(field, ponds=(pond,))
    if any(other.missing_posts for other in spec.fields):
        idle = [str(post) for post in grid.posts if not any(post in fence for fence in drawn)]
        field = replace(field, missing_posts=tuple(idle[:1]))
    return field


def _after(state: BullsState, moves: Iterable[Move]) -> BullsState:
    for move in moves:
        assert not state.fault(move), move
        state = state.after(move)
    return state


def _with_fences(state: BullsState, fences: Iterable[Fence]) -> BullsState:
    for fence in fences:
        state = _after(state, [Roll(_roll_for(state.fields[-1], fence)), Draw(fence)])
    return state


def _roll_for(play: FieldPlay, fence: Fence) -> Dice:
    """Return the simplest roll that allows the fence."""
    used, other = sorted(fence, key=lambda post: not play.is_used(post))
    if play.is_used(used):
        return used.number, used.number, other.number
    spare = [n for n in range(1, play.rules.die + 1) if n not in (used.number, other.number)]
    return used.number, other.number, spare[-1 - len(play.chords) % len(spare)]


def _choices(grid: Grid) -> Iterator[_Fences]:
    """Yield sets of example fences, those that keep farthest from the bulls first."""
    middle = (grid.size.rows + 1) / 2
    central = sorted(grid.spots, key=lambda spot: math.dist(spot, (middle, middle)))[:12]
    # The first bull shows which die is the row, so its two numbers differ.
    pairs = [(a, b) for a, b in combinations(central, 2) if a.row != a.column]
    pairs = [(a, b) for a, b in pairs if a.row != b.row and a.column != b.column]
    pairs.sort(key=lambda pair: math.dist(*pair) < 2)
    for clearance in _CLEARANCES:
        for bulls in pairs:
            clear = [
                chord
                for chord in grid.chords
                if all(_clearance(grid, chord.fence, bull) >= clearance for bull in bulls)
            ]
            for blocking, triple in _blocking(grid, clear):
                for turns, one_pen in _two_pens(grid, bulls, clear):
                    yield _Fences(bulls, turns, one_pen, triple, blocking)
                break


def _two_pens(
    grid: Grid, bulls: tuple[Spot, Spot], clear: Sequence[Chord]
) -> Iterator[tuple[list[Fence], list[Fence]]]:
    """Yield a triangle round both bulls with a fence between them, and three that pen only one."""
    both = grid.mask(bulls)
    plain = [chord for chord in clear if chord.numbers[0] != chord.numbers[1]]
    between = [chord for chord in plain if chord.left & both not in (0, both)]
    # Each with the points of the border that it leaves on the bulls' side.
    around = [
        (chord, grid.border & (chord.left if chord.left & both else ~chord.left))
        for chord in plain
        if chord.left & both in (0, both)
    ]
    for (first, a), (third, c) in permutations(around if between else (), 2):
        if not first.ends & third.ends:
            continue
        taken = first.ends | third.ends
        for second in (chord for chord, b in around if not (a & b & c or chord.ends & taken)):
            for last in (chord for chord in between if not chord.ends & (taken | second.ends)):
                for two in ((first, third), (first, second), (second, third)):
                    if _pens_one(grid, bulls, (*two, last)):
                        turns = (first, second, third, last)
                        yield [c.fence for c in turns], [c.fence for c in (*two, last)]


def _pens_one(grid: Grid, bulls: Iterable[Spot], chords: Sequence[Chord]) -> bool:
    for bull in bulls:
        reached = grid.border
        for chord in chords:
            reached &= chord.left if chord.left & grid.spot_bits[bull] else ~chord.left
        if not reached:
            return True
    return False


def _blocking(grid: Grid, clear: Sequence[Chord]) -> Iterator[tuple[list[Fence], list[Fence]]]:
    """Yield four fences that use every post of two numbers, and three that end in a triple."""
    allowed = set(clear)
    for x, y in permutations(range(2, grid.size.rows + 1), 2):
        for ends in permutations(SIDES):
            fences = [Fence(Post(a, x), Post(b, y)) for a, b in zip(SIDES, ends, strict=True)]
            if abs(y - x) > 1 and all(grid.chord(fence) in allowed for fence in fences):
                for one, other in combinations(fences, 2):
                    joining = Fence(one.start, other.start)
                    if (
                        grid.chord(joining) in allowed
                        and _length(grid, joining) > grid.size.rows / 2
                    ):
                        yield fences, [one, other, joining]


def _length(grid: Grid, fence: Fence) -> float:
    return math.dist(*map(grid.post_xy, fence)) / 2


def _clearance(grid: Grid, fence: Fence, spot: Spot) -> float:
    (x, y), (far_x, far_y), (at_x, at_y) = *map(grid.post_xy, fence), grid.spot_xy(spot)
    return abs((far_x - x) * (at_y - y) - (far_y - y) * (at_x - x)) / 4 / _length(grid, fence)
