"""Placing a field's bulls, ponds and gaps at random. Seeds depend on every draw here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rollwrite.bulls.rules.geometry import XY, Grid, geometry_of
from rollwrite.bulls.rules.model import Field, Rules
from rollwrite.core.chance import Chance

T = TypeVar("T")
# A way to move a field: swap rows with columns, mirror left to right, mirror top to bottom.
Move = tuple[bool, bool, bool]
_MOVES = [
    (swap, across, down)
    for swap in (False, True)
    for across in (False, True)
    for down in (False, True)
]
_MIRRORS = [(False, True, False), (False, False, True), (True, False, False), (True, True, True)]
_HALF_TURN = (False, True, True)


class Recipe(NamedTuple):
    """What to place in a field. None keeps the field's own ponds, or its own missing posts."""

    field: Field
    rules: Rules
    ponds: int | None
    missing_posts: int | None
    symmetry: str

    @property
    def grid(self) -> Grid:
        return geometry_of(self.field, self.rules).grid

    def moves(self) -> list[Move]:
        """The symmetries that can hold these numbers: an odd one needs a spot on the axis."""
        grid = self.grid
        wanted = {"mirror": _MIRRORS, "turn": [_HALF_TURN], "any": [*_MIRRORS, _HALF_TURN]}
        odd = self.field.bull_count % 2 + (self.ponds or 0) % 2
        spots = [grid.spot_xy(spot) for spot in grid.spots]
        return [
            move
            for move in wanted.get(self.symmetry, [])
            if (not move[0] or grid.size.rows == grid.size.columns)
            and sum(_moved(grid, xy, move) == xy for xy in spots) >= odd
        ]


def scatter(recipe: Recipe, moves: Sequence[Move], chance: Chance) -> Field | None:
    """One arrangement, or None where a symmetrical one did not come out."""
    field, grid = recipe.field, recipe.grid
    move = chance.choice(moves) if moves else None

    def pick(items: Sequence[T], count: int, where: Callable[[T], XY]) -> list[T]:
        if not move:
            return chance.sample(items, count)
        at = {where(item): item for item in items}
        images = ((xy, _moved(grid, xy, move)) for xy in at)
        twins = [dict.fromkeys((xy, image)) for xy, image in images if xy <= image and image in at]
        chosen: list[T] = []
        for twin in chance.sample(twins, len(twins)):
            if len(chosen) + len(twin) <= count:
                chosen += [at[xy] for xy in twin]
        return chosen

    ponds = field.ponds if recipe.ponds is None else pick(grid.spots, recipe.ponds, grid.spot_xy)
    bulls = pick([spot for spot in grid.spots if spot not in ponds], field.bull_count, grid.spot_xy)
    if len(bulls) < field.bull_count or len(ponds) < (recipe.ponds or 0):
        return None
    missing = field.missing_posts
    if recipe.missing_posts is not None:
        gone = pick(grid.posts, recipe.missing_posts, grid.post_xy)
        # An odd post may have no twin.
        gone += chance.sample(
            [p for p in grid.posts if p not in gone], recipe.missing_posts - len(gone)
        )
        missing = tuple(str(post) for post in grid.posts if post in gone)
    return replace(
        field, bulls=tuple(sorted(bulls)), ponds=tuple(sorted(ponds)), missing_posts=missing
    )


def likeness(field: Field, grid: Grid) -> object:
    """Equal for two fields that are the same when turned or mirrored."""
    gone = [post for post in grid.posts if field.missing_posts and str(post) in field.missing_posts]
    things = (
        [*map(grid.spot_xy, field.fixed_bulls)],
        [*map(grid.spot_xy, field.ponds)],
        [*map(grid.post_xy, gone)],
    )
    return min(
        (
            tuple(grid.size[:: -1 if move[0] else 1]),
            *(tuple(sorted(_moved(grid, xy, move) for xy in kind)) for kind in things),
        )
        for move in _MOVES
    )


def _moved(grid: Grid, point: XY, move: Move) -> XY:
    swap, across, down = move
    x = grid.west + grid.east - point[0] if across else point[0]
    y = grid.north + grid.south - point[1] if down else point[1]
    return (y, x) if swap else (x, y)
