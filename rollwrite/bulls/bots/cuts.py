"""A field as a covering problem: which fences part which bull from what.

A set of fences is a bit mask over `Grid.chords`. To pen every bull, a set must hold one fence
of every *need*: the fences that part one bull from one other bull or border point.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_

from rollwrite.bulls.rules.geometry import Chord, FieldGeometry, Grid
from rollwrite.bulls.rules.model import Dice, Fence, Spot
from rollwrite.bulls.rules.play import FieldPlay


class Cuts:
    """A grid's fences, listed by point and by post."""

    def __init__(self, grid: Grid) -> None:
        chords = grid.chords
        self.grid = grid
        self.index = {chord.fence: index for index, chord in enumerate(chords)}
        self.all = (1 << len(chords)) - 1
        self.left_of = transposed([chord.left for chord in chords], len(grid.points))
        self.through = transposed([chord.through for chord in chords], len(grid.spots))
        self.at_post = transposed([chord.ends for chord in chords], len(grid.posts))
        # For each fence, those that share no post with it.
        self.apart = [self.all & ~_union(self.at_post, chord.ends) for chord in chords]

    def usable(self, geometry: FieldGeometry, bulls: Iterable[Spot]) -> int:
        """Return the fences that avoid every bull, pond and missing post."""
        blocked = _union(self.through, geometry.ponds | self.grid.mask(bulls))
        return self.all & ~blocked & ~_union(self.at_post, geometry.missing)

    def drawn_and_free(self, play: FieldPlay) -> tuple[int, int]:
        """The fences of a position, and those that could join two of its unused posts."""
        drawn, free = 0, self.usable(play.geometry, play.bulls)
        for fence in (self.index[chord.fence] for chord in play.chords):
            drawn, free = drawn | 1 << fence, free & self.apart[fence]
        return drawn, free

    def sides(self, bulls: Sequence[Spot]) -> tuple[list[int], list[int]]:
        """For each bull, and for each border point, the fences that have it on their left."""
        of_bulls = [self.left_of[self.grid.spot_bits[bull].bit_length() - 1] for bull in bulls]
        return of_bulls, self.left_of[len(self.grid.spots) :]

    def needs(self, bulls: Sequence[Spot], usable: int) -> list[int]:
        """List for each bull a need for every border point, and then for every later bull."""
        sides, border = self.sides(bulls)
        return [
            (side ^ other) & usable
            for index, side in enumerate(sides)
            for other in (*border, *sides[index + 1 :])
        ]

    def needs_by_bull(self, bulls: Sequence[Spot], usable: int) -> list[list[int]]:
        """List for each bull all the needs that penning it takes."""
        sides, border = self.sides(bulls)
        return [
            [(side ^ other) & usable for other in (*border, *sides[:index], *sides[index + 1 :])]
            for index, side in enumerate(sides)
        ]

    def fences(self, chosen: Iterable[int]) -> tuple[Fence, ...]:
        return tuple(self.grid.chords[index].fence for index in sorted(chosen))


cuts_of = lru_cache(maxsize=32)(Cuts)


def essential(needs: Iterable[int]) -> list[int]:
    """Drop the needs that are met whenever a scarcer one is. Seeds depend on this."""
    kept: list[int] = []
    needs = sorted(needs, key=int.bit_count)
    everything = reduce(or_, needs, 0)
    for need in needs:
        outside = everything ^ need
        for other in kept[:200]:
            if not other & outside:
                break
        else:
            kept.append(need)
    return kept


def members(mask: int) -> Iterator[int]:
    """Yield the index of each set bit, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def ways_to_draw(chord: Chord, dice: Dice) -> list[int]:
    """List each set of its posts that this roll lets a fence use for the second time."""
    start, end = chord.numbers
    if start == end:
        return [0, chord.start, chord.end, chord.ends] if dice.count(start) == 3 else [0]
    if dice.count(start) == 2:
        return [0, chord.start]
    return [0, chord.end] if dice.count(end) == 2 else [0]


def _union(masks: Sequence[int], which: int) -> int:
    return reduce(or_, (masks[index] for index in members(which)), 0)


def transposed(rows: Sequence[int], width: int) -> list[int]:
    """Transpose a bit matrix: for each bit, the mask of the rows that have it."""
    digits = [format(row, f"0{width}b") for row in reversed(rows)]
    return [int("".join(column), 2) for column in zip(*digits, strict=True)][::-1]


def separate_needs(needs: Iterable[int]) -> tuple[int, int]:
    """Pick disjoint needs greedily. Return their number and their union."""
    claimed = separate = 0
    for need in needs:
        if not need & claimed:
            claimed |= need
            separate += 1
    return separate, claimed
