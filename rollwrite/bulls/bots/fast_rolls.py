"""The fences that a roll allows, by look-up, for the fast greedy bot.

A fence is its place in `Grid.chords`. What a field has used is a list of *slots*, three for each
number of the die: a bit for each of its four posts that is USED, a bit for each that is used TWICE,
and a bit for each fence DRAWN between two of them. Two slots decide what two dice allow.
"""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations

from msgspec import Struct

from rollwrite.bulls.bots.cuts import cuts_of
from rollwrite.bulls.rules.geometry import FieldGeometry, Grid
from rollwrite.bulls.rules.model import SIDES, Dice, Fence, Post

USED, TWICE, DRAWN = range(3)
_LEVEL = list(combinations(SIDES, 2))  # the fences between two posts of one number

# The fences allowed, by the values of two slots.
Table = list[list[tuple[int, ...]]]


class Roll(Struct, eq=False):
    """One object for three dice in any order."""

    # For each two dice, in the order of `FieldPlay.fences_for`: a table, and its two slots.
    pairs: list[tuple[Table, int, int]]


class Rolls:
    def __init__(self, grid: Grid, die: int) -> None:
        self._die, self._grid = die, grid
        self._tables: dict[tuple[int, int, bool], Table] = {}
        self.named: dict[tuple[int, ...], Roll] = {}
        for low, middle, high in combinations_with_replacement(range(1, die + 1), 3):
            dice = low, middle, high
            roll = Roll([self._pair(*two, dice) for two in dict.fromkeys(combinations(dice, 2))])
            self.named |= dict.fromkeys(permutations(dice), roll)
        # For each fence: the USED slot and the bit of each post, and its own bit in DRAWN.
        self.marks = [
            (_slot(start.number), _bit(start), _slot(end.number), _bit(end), _level(chord.fence))
            for chord in grid.chords
            for start, end in [chord.fence]
        ]

    def first_slots(self, geometry: FieldGeometry) -> list[int]:
        """A missing post is like one that has been used twice."""
        slots = [0] * _slot(self._die + 1)
        for post in self._grid.posts if geometry.missing else ():
            if not geometry.has(post):
                slots[_slot(post.number, USED)] |= _bit(post)
                slots[_slot(post.number, TWICE)] |= _bit(post)
        return slots

    def _pair(self, low: int, high: int, dice: Dice) -> tuple[Table, int, int]:
        is_triple = dice.count(low) == 3
        if (key := (low, high, is_triple)) not in self._tables:
            self._tables[key] = self._table(*key)
        table = self._tables[key]
        if is_triple:
            return table, _slot(low, TWICE), _slot(low, DRAWN)
        if low == high:
            return table, _slot(low, USED), _slot(low, USED)
        # A number that came twice may use its post for a second time.
        row, column = (_slot(n, TWICE if dice.count(n) == 2 else USED) for n in (low, high))
        return table, row, column

    def _table(self, low: int, high: int, is_triple: bool) -> Table:
        fences = []  # each with the bits that forbid it in a row, and in a column
        for chord in self._grid.chords_by_numbers.get((low, high), ()):
            in_row, in_column = map(_bit, sorted(chord.fence, key=lambda post: post.number))
            if is_triple:
                in_row, in_column = in_row | in_column, _level(chord.fence)
            fences.append((cuts_of(self._grid).index[chord.fence], in_row, in_column))
        columns = range(1 << len(_LEVEL if is_triple else SIDES))
        table = []
        for row in range(1 << len(SIDES)):
            left = [(fence, bits) for fence, in_row, bits in fences if not in_row & row]
            table.append([tuple([f for f, bits in left if not bits & each]) for each in columns])
        return table


rolls_of = lru_cache(maxsize=32)(Rolls)


def _slot(number: int, kind: int = USED) -> int:
    return 3 * number + kind


def _bit(post: Post) -> int:
    return 1 << SIDES.index(post.side)


def _level(fence: Fence) -> int:
    """Only a triple could draw a fence again, so most fences need no bit."""
    start, end = fence
    return 1 << _LEVEL.index((start.side, end.side)) if start.number == end.number else 0
