"""Where posts and spots stand, and what a fence parts. The rules and the sheet both ask here.

Coordinates are whole numbers of half steps, so every test is exact. A *point* is a spot, or a
place on the border between two neighbouring posts, and a set of points is a bit mask.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from rollwrite.bulls.rules.model import SIDES, Fence, Field, Post, Rules, Size, Spot

XY = tuple[int, int]


class Chord(Struct, eq=False):
    """A fence between two sides, measured against the grid."""

    fence: Fence
    numbers: tuple[int, int]
    start: int  # the bit of each post
    end: int
    ends: int
    left: int  # the points on one side of it
    through: int  # the spots that it runs through

    def part(self, bulls: list[int], unparted: list[int]) -> None:
        """Leave in each bull's entry of `unparted` only the points on its side of this fence."""
        left = self.left
        for index, bull in enumerate(bulls):
            unparted[index] &= left if bull & left else ~left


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
        self.posts_numbered: dict[int, int] = {}
        for post, bit in self.post_bits.items():
            self.posts_numbered[post.number] = self.posts_numbered.get(post.number, 0) | bit
        between = [
            self._on_side(side, 2 * n + 1) for side in SIDES for n in range(1, self.posts_on(side))
        ]
        self.points = [*map(self.spot_xy, self.spots), *self.corners, *between]
        self.border = (1 << len(self.points)) - (1 << len(self.spots))
        pairs = combinations(self.posts, 2)
        # Every fence, in an order that seeds depend on.
        self.chords = [self._measure(a, b) for a, b in pairs if a.side != b.side]
        self.chords_by_numbers: dict[tuple[int, int], list[Chord]] = {}  # the lower number first
        self._by_fence: dict[Fence, Chord] = {}
        for chord in self.chords:
            numbers = min(chord.numbers), max(chord.numbers)
            self.chords_by_numbers.setdefault(numbers, []).append(chord)
            self._by_fence[chord.fence] = self._by_fence[Fence(*reversed(chord.fence))] = chord

    def chord(self, fence: Fence) -> Chord | None:
        """Look up a fence from either end. None unless both posts exist, on different sides."""
        return self._by_fence.get(fence)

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
        """Return the bit mask of these spots."""
        return sum({self.spot_bits[spot] for spot in spots})

    def spots_in(self, mask: int) -> list[Spot]:
        return [spot for spot, bit in self.spot_bits.items() if bit & mask]

    def _measure(self, start: Post, end: Post) -> Chord:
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

    def pen(self, bull: Spot, fences: Sequence[Fence]) -> list[tuple[float, float]]:
        """Return the outline of the part of the field in which this bull stands."""
        outline: list[tuple[float, float]] = list(self.corners)
        for fence in fences:
            start, end = map(self.post_xy, fence)
            outline = _keep_side(outline, start, end, self.spot_xy(bull))
        return outline


class FieldGeometry(Struct, eq=False):
    """A grid with one field's ponds and missing posts."""

    grid: Grid
    ponds: int
    missing: int
    post_count: int
    free_spots: list[Spot]

    def has(self, post: Post) -> bool:
        return bool(self.grid.post_bits.get(post, 0) & ~self.missing)

    def open_chords(self, bulls: Iterable[Spot]) -> list[Chord]:
        """List the fences that some roll could draw first."""
        blocked, missing = self.ponds | self.grid.mask(bulls), self.missing
        return [c for c in self.grid.chords if not (c.through & blocked or c.ends & missing)]

    def unparted(self, bulls: Sequence[Spot], chords: Iterable[Chord] = ()) -> list[int]:
        """List for each bull the bulls and border points that no fence parts it from."""
        bits = [self.grid.spot_bits[bull] for bull in bulls]
        everything = self.grid.mask(bulls) | self.grid.border
        unparted = [everything ^ bit for bit in bits]
        for chord in chords:
            chord.part(bits, unparted)
        return unparted


@lru_cache(maxsize=64)
def grid_of(size: Size, post_gap: float) -> Grid:
    return Grid(size, round(2 * post_gap))


@lru_cache(maxsize=256)
def _geometry(
    size: Size, gap: float, ponds: tuple[Spot, ...], missing: tuple[str, ...]
) -> FieldGeometry:
    grid = grid_of(size, gap)
    gone = sum(bit for post, bit in grid.post_bits.items() if missing and str(post) in missing)
    water = grid.mask(ponds)
    free, posts = grid.spots_in(~water), len(grid.posts) - gone.bit_count()
    return FieldGeometry(grid, water, gone, posts, free)


def geometry_of(field: Field, rules: Rules) -> FieldGeometry:
    return _geometry(field.size, rules.post_gap, field.ponds, field.missing_posts)


def _keep_side(
    outline: list[tuple[float, float]], start: XY, end: XY, keep: XY
) -> list[tuple[float, float]]:
    """Clip a polygon to the side of a line on which `keep` lies."""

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
