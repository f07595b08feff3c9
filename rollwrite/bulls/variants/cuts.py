"""A field as a covering problem: which fences part which bull from what.

A set of fences is a bit mask over `Grid.chords`. To pen every bull, a set must hold one fence
of every *need*: the fences that part one bull from one other bull or border point.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rollwrite.bulls.geometry import Grid, Ground
from rollwrite.bulls.model import Fence, Spot


class Cuts:
    """A grid's fences, listed by point and by post."""

    def __init__(self, grid: Grid) -> None:
        chords = grid.chords
        self.grid = grid
        self.all = (1 << len(chords)) - 1
        self.left_of = transposed([chord.left for chord in chords], len(grid.points))
        self.through = transposed([chord.through for chord in chords], len(grid.spots))
        self.at_post = transposed([chord.ends for chord in chords], len(grid.posts))
        # For each fence, those that share no post with it.
        self.apart = [self.all & ~_union(self.at_post, chord.ends) for chord in chords]

    def usable(self, ground: Ground, bulls: Iterable[Spot]) -> int:
        blocked = _union(self.through, ground.ponds | self.grid.mask(bulls))
        return self.all & ~blocked & ~_union(self.at_post, ground.missing)

    def sides(self, bulls: Sequence[Spot]) -> tuple[list[int], list[int]]:
        """For each bull, and for each border point, the fences that have it on their left."""
        herd = [self.left_of[self.grid.spot_bits[bull].bit_length() - 1] for bull in bulls]
        return herd, self.left_of[len(self.grid.spots) :]

    def needs(self, bulls: Sequence[Spot], usable: int) -> list[int]:
        """For each bull, a need for every border point and then for every later bull."""
        sides, border = self.sides(bulls)
        return [
            (side ^ other) & usable
            for index, side in enumerate(sides)
            for other in (*border, *sides[index + 1 :])
        ]

    def fences(self, chosen: Iterable[int]) -> tuple[Fence, ...]:
        return tuple(self.grid.chords[index].fence for index in sorted(chosen))


cuts_of = lru_cache(maxsize=32)(Cuts)


def essential(needs: Iterable[int]) -> list[int]:
    """Without those that are met whenever a scarcer one is. Seeds depend on this."""
    kept: list[int] = []
    for need in sorted(needs, key=int.bit_count):
        for other in kept[:200]:
            if other & need == other:
                break
        else:
            kept.append(need)
    return kept


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def most_pens(fences: int) -> int:
    """So many straight lines close at most so many pens."""
    return (fences - 1) * (fences - 2) // 2 if fences else 0


def _union(masks: Sequence[int], which: int) -> int:
    union = 0
    for index in members(which):
        union |= masks[index]
    return union


def transposed(rows: Sequence[int], width: int) -> list[int]:
    """For each bit, the rows that have it."""
    digits = [format(row, f"0{width}b") for row in reversed(rows)]
    return [int("".join(column), 2) for column in zip(*digits, strict=True)][::-1]
