"""A grid's fences as bit masks, for the fast greedy bot. A fence is its place in `Grid.chords`.

A field's position is two numbers. `taken` holds the posts used, the posts used twice, and the
fences drawn between two posts of one number. `unparted` holds a block for each bull: the border
points, and then the bulls, that it is not yet parted from. So one `&` draws a fence.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_, xor

from rollwrite.games.bulls.bots.cuts import cuts_of, members, ways_to_draw
from rollwrite.games.bulls.rules.geometry import Chord, Grid
from rollwrite.games.bulls.rules.model import Dice, Spot

BLOCKED = -1
_GROUP = 8  # bulls, whose sides of a fence fit in a byte


class Legal(dict[int, list[int]]):
    """The fences that two dice allow, by the bits of `taken` that bear on them."""

    def __init__(self, fences: Sequence[tuple[int, int]]) -> None:
        self._fences = fences
        self.bits = reduce(or_, (forbidding for forbidding, _ in fences), 0)

    def __missing__(self, taken: int) -> list[int]:
        legal = self[taken] = [fence for bits, fence in self._fences if not bits & taken]
        return legal


class Rolls(dict[Dice, list[tuple[int, Legal]]]):
    """For a roll, what each two of its dice allow, in the order of `FieldPlay.fences_for`."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._shared: dict[tuple[tuple[int, int], ...], Legal] = {}
        self.marks = [chord.ends for chord in grid.chords]  # what each fence adds to `taken`
        # Only a triple could draw a fence again, so only such fences need a bit.
        level = (i for i, chord in enumerate(grid.chords) if len(set(chord.numbers)) == 1)
        for bit, fence in enumerate(level, 2 * len(grid.posts)):
            self.marks[fence] |= 1 << bit

    def __missing__(self, dice: Dice) -> list[tuple[int, Legal]]:
        low, middle, high = sorted(dice)
        if dice != (low, middle, high):
            return self.setdefault(dice, self[low, middle, high])
        pairs = []
        for numbers in dict.fromkeys([(low, middle), (low, high), (middle, high)]):
            chords = self._grid.chords_by_numbers.get(numbers, ())
            fences = tuple(self._forbidding(chord, dice) for chord in chords)
            legal = self._shared.setdefault(fences, Legal(fences))
            pairs.append((legal.bits, legal))
        return self.setdefault(dice, pairs)

    def _forbidding(self, chord: Chord, dice: Dice) -> tuple[int, int]:
        fence, reusable = cuts_of(self._grid).index[chord.fence], max(ways_to_draw(chord, dice))
        return chord.ends << len(self._grid.posts) | self.marks[fence] & ~reusable, fence


class Herd:
    """The layout of `unparted` for so many bulls, wherever they stand."""

    def __init__(self, grid: Grid, bulls: int) -> None:
        self._grid = grid
        border = len(grid.posts)
        self.width = width = border + bulls
        block, each = (1 << width) - 1, sum(1 << bull * width for bull in range(bulls))
        self.start = block * each - sum(1 << bull * width + border + bull for bull in range(bulls))
        # What each fence would leave with every bull on its right. Moving one across flips its
        # own block, and its bit in all the others.
        self._all_right = [(chord.left >> len(grid.spots) ^ block) * each for chord in grid.chords]
        self._flips = []
        for first in range(0, bulls, _GROUP):
            flips = [0]
            for bull in range(first, min(first + _GROUP, bulls)):
                flip = block << bull * width ^ each << border + bull
                flips += [others ^ flip for others in flips]
            self._flips.append(flips)

    def leaves(self, bulls: Sequence[Spot], ponds: Iterable[Spot]) -> list[int]:
        """For each fence, the mask of what it leaves unparted, or BLOCKED."""
        spots, leaves = _spots(self._grid), self._all_right
        for group, flips in enumerate(self._flips):
            own = bulls[group * _GROUP :][:_GROUP]
            sides = sum([spots[bull][0] << place for place, bull in enumerate(own)])
            moved = map(flips.__getitem__, sides.to_bytes(len(leaves), "little"))
            leaves = list(map(xor, leaves, moved))
        for spot in (*bulls, *ponds):
            for fence in spots[spot][1]:
                leaves[fence] = BLOCKED
        return leaves


class _Spots(dict[Spot, tuple[int, list[int]]]):
    """For a spot: a byte for each fence, 1 if it is to the left; and the fences through it."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __missing__(self, spot: Spot) -> tuple[int, list[int]]:
        grid, bit = self._grid, self._grid.spot_bits[spot]
        sides = int.from_bytes([bool(chord.left & bit) for chord in grid.chords], "little")
        through = cuts_of(grid).through[bit.bit_length() - 1]
        return self.setdefault(spot, (sides, list(members(through))))


_spots = lru_cache(maxsize=32)(_Spots)
rolls_of = lru_cache(maxsize=32)(Rolls)
herd_of = lru_cache(maxsize=64)(Herd)
