"""Where posts and spots stand, and what a fence parts. The rules and the sheet both ask here.

Coordinates are whole numbers of half steps, so every test is exact. A *point* is a spot, or a
place on the border between two neighbouring posts, and a set of points is a bit mask.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from msgspec import Struct

from rollwrite.bulls.model import SIDES, Fence, Field, Post, Rules, Size, Spot

XY = tuple[int, int]


class Chord(Struct, gc=False, eq=False):
    """A fence between two sides, measured against the grid."""

    fence: Fence
    numbers: tuple[int, int]
    start: int  # the bit of each post
    end: int
    ends: int
    left: int  # the points on one side of it
    through: int  # the spots that it runs through


class _Chords(dict[Fence, Chord | None]):
    """Each fence is measured when it is first asked for."""

    def __init__(self, measure: Callable[[Fence], Chord | None]) -> None:
        self._measure = measure

    def __missing__(self, fence: Fence) -> Chord | None:
        if chord := self._measure(fence):
            self[fence] = self[Fence(fence.end, fence.start)] = chord
        return chord


class Grid:
    """The spots and posts of one size of field."""

    def __init__(self, size: Size, gap: int) -> None:
        rows, columns = self.size = size
        self.west = self.north = 2 - gap
        self.east, self.south = 2 * columns + gap, 2 * rows + gap
        self.spots = [Spot(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)]
        self.posts = [Post(side, n) for side in SIDES for n in range(1, self.posts_on(side) + 1)]
        self.spot_bits = {spot: 1 << index for index, spot in enumerate(self.spots)}
        self.post_bits = {post: 1 << index for index, post in enumerate(self.posts)}
        between = [
            self._on_side(side, 2 * n + 1) for side in SIDES for n in range(1, self.posts_on(side))
        ]
        self.points = [*map(self.spot_xy, self.spots), *self.corners, *between]
        self.border = (1 << len(self.points)) - (1 << len(self.spots))
        # The same object from either end. None unless both posts exist, on different sides.
        self.chord: Callable[[Fence], Chord | None] = _Chords(self._measure).__getitem__

    @property
    def corners(self) -> list[XY]:
        west, north, east, south = self.west, self.north, self.east, self.south
        return [(west, north), (east, north), (east, south), (west, south)]

    def posts_on(self, side: str) -> int:
        return self.size.columns if side in "NS" else self.size.rows

    def spot_xy(self, spot: Spot) -> XY:
        return 2 * spot.column, 2 * spot.row

    def post_xy(self, post: Post) -> XY:
        return self._on_side(post.side, 2 * post.number)

    def _on_side(self, side: str, along: int) -> XY:
        if side in "NS":
            return along, self.north if side == "N" else self.south
        return self.west if side == "W" else self.east, along

    def mask(self, spots: Iterable[Spot]) -> int:
        return sum({self.spot_bits[spot] for spot in spots})

    def spots_in(self, mask: int) -> list[Spot]:
        return [spot for spot, bit in self.spot_bits.items() if bit & mask]

    def _measure(self, fence: Fence) -> Chord | None:
        start, end = fence
        if start not in self.post_bits or end not in self.post_bits or start.side == end.side:
            return None
        start, end = sorted(fence, key=self.post_bits.__getitem__)
        (x, y), (far_x, far_y) = self.post_xy(start), self.post_xy(end)
        across, down = far_x - x, far_y - y
        level = across * y - down * x
        left = through = 0
        for index, (px, py) in enumerate(self.points):
            side = across * py - down * px
            if side < level:
                left |= 1 << index
            elif side == level:
                through |= 1 << index
        first, second = self.post_bits[start], self.post_bits[end]
        numbers = start.number, end.number
        return Chord(Fence(start, end), numbers, first, second, first | second, left, through)

    @cached_property
    def chords(self) -> list[Chord]:
        """Every fence, in an order that seeds depend on."""
        fences = (Fence(*posts) for posts in combinations(self.posts, 2))
        return [chord for chord in map(self.chord, fences) if chord]

    @cached_property
    def chords_by_numbers(self) -> dict[tuple[int, int], list[Chord]]:
        """The fences that two dice name, the lower die first."""
        found: dict[tuple[int, int], list[Chord]] = {}
        for chord in self.chords:
            low, high = sorted(chord.numbers)
            found.setdefault((low, high), []).append(chord)
        return found

    def pen(self, bull: Spot, fences: Sequence[Fence]) -> list[tuple[float, float]]:
        """The outline of the part of the field in which this bull stands."""
        outline: list[tuple[float, float]] = list(self.corners)
        for fence in fences:
            start, end = map(self.post_xy, fence)
            outline = _keep_side(outline, start, end, self.spot_xy(bull))
        return outline


class Ground(Struct):
    """A grid with one field's ponds and missing posts."""

    grid: Grid
    ponds: int
    missing: int
    post_count: int
    free_spots: list[Spot]

    def has(self, post: Post) -> bool:
        return bool(self.grid.post_bits.get(post, 0) & ~self.missing)

    def open_chords(self, bulls: Iterable[Spot]) -> list[Chord]:
        """The fences that some roll could draw first."""
        blocked, missing = self.ponds | self.grid.mask(bulls), self.missing
        return [c for c in self.grid.chords if not (c.through & blocked or c.ends & missing)]

    def company(self, bulls: Sequence[Spot], chords: Iterable[Chord] = ()) -> list[int]:
        """For each bull, the other bulls and border points that no fence parts it from."""
        bits = [self.grid.spot_bits[bull] for bull in bulls]
        everything = sum(bits) | self.grid.border
        company = [everything ^ bit for bit in bits]
        for chord in chords:
            part(company, bits, chord.left)
        return company


def part(company: list[int], bull_bits: list[int], left: int) -> None:
    """Leave each bull only the company on its own side of a fence."""
    right = ~left
    for index, bit in enumerate(bull_bits):
        if company[index]:
            company[index] &= left if bit & left else right


@lru_cache(maxsize=64)
def grid_of(size: Size, post_gap: float) -> Grid:
    return Grid(size, round(2 * post_gap))


@lru_cache(maxsize=256)
def _ground(size: Size, gap: float, ponds: tuple[Spot, ...], missing: tuple[str, ...]) -> Ground:
    grid = grid_of(size, gap)
    gone = sum(bit for post, bit in grid.post_bits.items() if missing and str(post) in missing)
    water = grid.mask(ponds)
    return Ground(grid, water, gone, len(grid.posts) - gone.bit_count(), grid.spots_in(~water))


def ground_of(field: Field, rules: Rules) -> Ground:
    return _ground(field.size, rules.post_gap, field.ponds, field.missing_posts)


def _keep_side(
    outline: list[tuple[float, float]], start: XY, end: XY, keep: XY
) -> list[tuple[float, float]]:
    def side(point: tuple[float, float]) -> float:
        return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (
            point[0] - start[0]
        )

    kept = []
    for here, there in zip(outline, outline[1:] + outline[:1], strict=True):
        near, far = side(here) * side(keep), side(there) * side(keep)
        if near >= 0:
            kept.append(here)
        if near * far < 0:
            share = near / (near - far)
            kept.append(
                (here[0] + (there[0] - here[0]) * share, here[1] + (there[1] - here[1]) * share)
            )
    return kept
