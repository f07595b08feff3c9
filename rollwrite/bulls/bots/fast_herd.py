"""What each fence parts, as bit masks, for the fast greedy bot.

A fence is its place in `Grid.chords`. `unparted` holds a block for each bull: the border points,
and then the bulls, that it is not yet parted from. So one `&` finds what a fence would part.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import xor

from rollwrite.bulls.bots.cuts import cuts_of, members
from rollwrite.bulls.rules.geometry import Grid
from rollwrite.bulls.rules.model import Spot

_GROUP = 8  # bulls, whose sides of a fence fit in a byte


class Herd:
    """The layout of `unparted` for so many bulls, wherever they stand."""

    def __init__(self, grid: Grid, bulls: int) -> None:
        self._grid = grid
        border = len(grid.posts)
        width = border + bulls
        block, each = (1 << width) - 1, sum(1 << bull * width for bull in range(bulls))
        self.start = block * each - sum(1 << bull * width + border + bull for bull in range(bulls))
        self._tops = each << width - 1
        self._rests = block * each ^ self._tops
        # What each fence would cut with every bull on its right. Moving one across flips its
        # own block, and its bit in all the others.
        self._all_right = [(chord.left >> len(grid.spots)) * each for chord in grid.chords]
        self._flips = []
        for first in range(0, bulls, _GROUP):
            flips = [0]
            for bull in range(first, min(first + _GROUP, bulls)):
                flip = block << bull * width ^ each << border + bull
                flips += [others ^ flip for others in flips]
            self._flips.append(flips)

    def cuts(self, bulls: Sequence[Spot], ponds: Iterable[Spot]) -> list[int]:
        """For each fence, the bits of `unparted` that it parts.

        Only one that runs through a bull or a pond has none: any other has corners on both sides.
        """
        spots, cuts = _spots(self._grid), self._all_right
        for group, flips in enumerate(self._flips):
            own = bulls[group * _GROUP :][:_GROUP]
            sides = sum([spots[bull][0] << place for place, bull in enumerate(own)])
            moved = map(flips.__getitem__, sides.to_bytes(len(cuts), "little"))
            cuts = list(map(xor, cuts, moved))
        for spot in (*bulls, *ponds):
            for fence in spots[spot][1]:
                cuts[fence] = 0
        return cuts

    def loose(self, unparted: int) -> int:
        """How many blocks are not empty. The sum carries any lower bit into its block's top one."""
        return (((unparted & self._rests) + self._rests | unparted) & self._tops).bit_count()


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
herd_of = lru_cache(maxsize=64)(Herd)
