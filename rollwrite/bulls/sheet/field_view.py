"""One field on paper: hedge, grid, posts, and whatever stands in it."""

import itertools
import math
from collections.abc import Iterable, Sequence

from rollwrite.bulls.rules.geometry import Grid
from rollwrite.bulls.rules.model import SIDES, Fence, Field, Post, SheetLayout, Spot
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.geometry import Meadow
from rollwrite.core.colours import WHITE, deepened, parse_colour, tint
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import (
    Box,
    Circle,
    Group,
    Path,
    Point,
    Shape,
    Step,
    Style,
    between,
    line,
    lines,
    rectangle,
)
from rollwrite.page.text import CENTRE, SMALLEST

_BULL = 0.56  # in grid steps: the face is about as wide as the gap that a legal fence leaves
_SMALLEST_BULL = 3.9  # millimetres, in the small fields of answers
_POND = 0.7
OUTWARD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def scallops(box: Box, length: float, bulge: float) -> list[Step]:
    """A leafy edge round a box, with no straight line that could pass for a fence."""
    corners = box.corners
    steps: list[Step] = [("M", (corners[0],))]
    for side, (start, end) in enumerate(zip(corners, corners[1:] + corners[:1], strict=True)):
        count = max(2, round(math.dist(start, end) / length))
        out_x, out_y = OUTWARD[SIDES[side]]
        # Leaves of uneven length look grown, where even ones look like a postage stamp.
        cuts = [
            (i + (0.17 * math.sin(2.4 * i + side) if 0 < i < count else 0)) / count
            for i in range(count + 1)
        ]
        for low, high in itertools.pairwise(cuts):
            rise = bulge * 4 / 3 * (high - low) * count / 1.35
            handles = (between(start, end, low + (high - low) * share) for share in (0.08, 0.92))
            lifted = [(x + out_x * rise, y + out_y * rise) for x, y in handles]
            steps.append(("C", (*lifted, between(start, end, high))))
    return [*steps, ("Z", ())]


class FieldView(Meadow):
    def __init__(self, setup: PageSetup, layout: SheetLayout, grid: Grid, step: float) -> None:
        super().__init__(grid, step)
        self.setup = setup
        self.green = parse_colour(layout.hedge)
        colours = setup.accent, setup.ink, setup.ink_saver
        self._bull, self._post = art.standing_bull(*colours), art.post(*colours)
        self._pond = art.pond(parse_colour(layout.pond), *colours[1:])
        self._meadow = self._draw_meadow()
        self._posts: dict[tuple[str, ...], list[Shape]] = {}

    def draw(
        self,
        field: Field,
        bulls: Sequence[Spot],
        under: Iterable[Shape] = (),
        over: Iterable[Shape] = (),
    ) -> list[Shape]:
        """`under` lies on the grass, and `over` above the bulls and below the posts."""
        if field.missing_posts not in self._posts:
            self._posts[field.missing_posts] = self._draw_posts(field.missing_posts)
        return [
            Group(self._meadow, shared=True),
            *under,
            *(
                art.place(self._pond, *self.spot_at(pond), self.step * _POND)
                for pond in field.ponds
            ),
            *(
                art.place(self._bull, *self.spot_at(bull), max(self.step * _BULL, _SMALLEST_BULL))
                for bull in bulls
            ),
            *over,
            Group(self._posts[field.missing_posts], shared=True),
        ]

    def fence(self, fence: Fence, style: Style) -> Shape:
        return line([self.post_at(fence.start), self.post_at(fence.end)], style)

    def _draw_meadow(self) -> list[Shape]:
        setup, grid, hedge = self.setup, self.grid, self.hedge
        whole = Box(0, 0, self.width, self.height)
        leaf = Style(setup.pale_fill(self.green, 0.27), tint(self.green, 0.8), 0.25)
        edge = tint(self.green, 0.45) if setup.ink_saver else None
        rows, columns = grid.size
        near = 0.75 * (2 - grid.west)
        tracks: list[list[Point]] = [
            [(2 - near, 2 * r), (2 * columns + near, 2 * r)] for r in range(1, rows + 1)
        ]
        tracks += [[(2 * c, 2 - near), (2 * c, 2 * rows + near)] for c in range(1, columns + 1)]
        spot = Style(WHITE, tint(setup.ink, 0.36), 0.13)  # hollow, unlike a player's dot
        return [
            Path(scallops(whole.inset(hedge * 0.2), hedge * 0.8, hedge * 0.17), leaf),
            Path(
                scallops(whole.inset(hedge * 0.9), hedge * 0.6, -hedge * 0.12),
                Style(WHITE, edge, 0.15),
            ),
            lines(
                ([*map(self.at, track)] for track in tracks),
                Style(None, tint(setup.ink, 0.17), 0.15),
            ),
            *(Circle(*self.spot_at(s), min(0.42, self.step * 0.04), spot) for s in grid.spots),
            *self._compass(),
        ]

    def _beside(self, side: str, point: Point) -> Point:
        """The middle of the hedge behind a place on the border."""
        out_x, out_y = OUTWARD[side]
        return point[0] + out_x * self.hedge * 0.52, point[1] + out_y * self.hedge * 0.52

    def _compass(self) -> list[Shape]:
        """A little sign with each side's letter, between its two middle posts."""
        setup, shapes = self.setup, list[Shape]()
        size = min(self.hedge * 0.6, self.step * 0.5)
        green = deepened(self.green, 0.36)
        fill, letter = (WHITE, green) if setup.ink_saver else (green, WHITE)
        for side in SIDES:
            middle = self.grid.posts_on(side) // 2
            gap = between(
                self.post_at(Post(side, middle)), self.post_at(Post(side, middle + 1)), 0.5
            )
            sign = Box(*self._beside(side, gap), 0, 0).inset(-size / 2)
            style = setup.type(max(SMALLEST, size * 2.2), "bold", letter)
            shapes.append(rectangle(sign, Style(fill, green, 0.2), size * 0.25))
            shapes += setup.setter.fit(side, sign.inset(0, -size), style, CENTRE)
        return shapes

    def _draw_posts(self, missing: tuple[str, ...]) -> list[Shape]:
        setup, shapes = self.setup, list[Shape]()
        size = max(1.8, self.step * 0.235)
        for post in self.grid.posts:
            if str(post) not in missing:
                x, y = self.post_at(post)
                points = max(SMALLEST, self.step * (0.88 if post.number < 10 else 0.76))
                shapes.append(art.place(self._post, x, y, size))
                at = self._beside(post.side, (x, y))
                shapes.append(setup.setter.label(str(post.number), *at, setup.type(points, "bold")))
        return shapes
