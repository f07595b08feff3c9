"""One field on paper: hedge, grid, posts, and whatever stands in it."""

import itertools
import math
from collections.abc import Iterable, Sequence

from rollwrite.bulls.drawing import art
from rollwrite.bulls.geometry import Grid
from rollwrite.bulls.model import SIDES, Fence, Field, Post, SheetLayout, Spot
from rollwrite.core.colours import WHITE, deepened, parse_colour, tint
from rollwrite.page.press import Press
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
    polygon,
    rectangle,
)
from rollwrite.page.text import CENTRE, SMALLEST

_HEDGE = 0.56  # its width, in grid steps
_THINNEST_HEDGE = 4.6
_OUTWARD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def step_within(grid: Grid, width: float, height: float) -> float:
    """The largest grid step at which the field and its hedge fit."""
    spans = ((grid.east - grid.west) / 2, width), ((grid.south - grid.north) / 2, height)
    return min(
        min(room / (span + 2 * _HEDGE), (room - 2 * _THINNEST_HEDGE) / span) for span, room in spans
    )


def scallops(box: Box, length: float, bulge: float) -> list[Step]:
    """A leafy edge round a box, with no straight line that could pass for a fence."""
    corners = box.corners
    steps: list[Step] = [("M", (corners[0],))]
    for side, (start, end) in enumerate(zip(corners, corners[1:] + corners[:1], strict=True)):
        count = max(2, round(math.dist(start, end) / length))
        out_x, out_y = _OUTWARD[SIDES[side]]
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


class FieldView:
    """Millimetres run from the top left corner of the hedge."""

    def __init__(self, press: Press, layout: SheetLayout, grid: Grid, step: float) -> None:
        self.press = press
        self.grid = grid
        self.step = step
        self._hedge = max(_THINNEST_HEDGE, _HEDGE * step)
        self.width = (grid.east - grid.west) / 2 * step + 2 * self._hedge
        self.height = (grid.south - grid.north) / 2 * step + 2 * self._hedge
        self.green = parse_colour(layout.hedge)
        colours = press.accent, press.ink, press.ink_saver
        self._bull, self._post = art.standing_bull(*colours), art.post(*colours)
        self._pond = art.pond(parse_colour(layout.pond), *colours[1:])
        self._meadow = self._draw_meadow()
        self._posts: dict[tuple[str, ...], list[Shape]] = {}

    def at(self, point: tuple[float, float]) -> Point:
        """From the geometry's half steps to millimetres."""
        return (
            self._hedge + (point[0] - self.grid.west) / 2 * self.step,
            self._hedge + (point[1] - self.grid.north) / 2 * self.step,
        )

    def spot_at(self, spot: Spot) -> Point:
        return self.at(self.grid.spot_xy(spot))

    def post_at(self, post: Post) -> Point:
        return self.at(self.grid.post_xy(post))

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
        size = self.step * 0.86
        return [
            Group(self._meadow, shared=True),
            *under,
            *(art.place(self._pond, *self.spot_at(pond), size) for pond in field.ponds),
            *(art.place(self._bull, *self.spot_at(bull), size) for bull in bulls),
            *over,
            Group(self._posts[field.missing_posts], shared=True),
        ]

    def fence(self, fence: Fence, style: Style) -> Shape:
        return line([self.post_at(fence.start), self.post_at(fence.end)], style)

    def pen(self, bull: Spot, fences: Sequence[Fence]) -> Shape:
        corners = [self.at(corner) for corner in self.grid.pen(bull, fences)]
        if self.press.ink_saver:
            return polygon(corners, Style(None, tint(self.green, 0.6), 1.2))
        return polygon(corners, Style(tint("#e9b820", 0.45)))

    def _draw_meadow(self) -> list[Shape]:
        press, grid, hedge = self.press, self.grid, self._hedge
        whole = Box(0, 0, self.width, self.height)
        leaf = Style(press.wash(self.green, 0.27), tint(self.green, 0.8), 0.25)
        edge = tint(self.green, 0.45) if press.ink_saver else None
        rows, columns = grid.size
        near = 0.75 * (2 - grid.west)
        tracks: list[list[Point]] = [
            [(2 - near, 2 * r), (2 * columns + near, 2 * r)] for r in range(1, rows + 1)
        ]
        tracks += [[(2 * c, 2 - near), (2 * c, 2 * rows + near)] for c in range(1, columns + 1)]
        spot = Style(tint(press.ink, 0.42))
        return [
            Path(scallops(whole.inset(hedge * 0.2), hedge * 0.8, hedge * 0.17), leaf),
            Path(
                scallops(whole.inset(hedge * 0.9), hedge * 0.6, -hedge * 0.12),
                Style(WHITE, edge, 0.15),
            ),
            lines(
                ([*map(self.at, track)] for track in tracks),
                Style(None, tint(press.ink, 0.17), 0.15),
            ),
            *(Circle(*self.spot_at(s), min(0.42, self.step * 0.04), spot) for s in grid.spots),
            *self._compass(),
        ]

    def _beside(self, side: str, point: Point) -> Point:
        """The middle of the hedge behind a place on the border."""
        out_x, out_y = _OUTWARD[side]
        return point[0] + out_x * self._hedge * 0.52, point[1] + out_y * self._hedge * 0.52

    def _compass(self) -> list[Shape]:
        """A little sign with each side's letter, between its two middle posts."""
        press, shapes = self.press, list[Shape]()
        size = min(self._hedge * 0.6, self.step * 0.5)
        green = deepened(self.green, 0.36)
        fill, letter = (WHITE, green) if press.ink_saver else (green, WHITE)
        for side in SIDES:
            middle = self.grid.posts_on(side) // 2
            gap = between(
                self.post_at(Post(side, middle)), self.post_at(Post(side, middle + 1)), 0.5
            )
            sign = Box(*self._beside(side, gap), 0, 0).inset(-size / 2)
            style = press.type(max(SMALLEST, size * 2.2), "bold", letter)
            shapes.append(rectangle(sign, Style(fill, green, 0.2), size * 0.25))
            shapes += press.setter.fit(side, sign.inset(0, -size), style, CENTRE)
        return shapes

    def _draw_posts(self, missing: tuple[str, ...]) -> list[Shape]:
        press, shapes = self.press, list[Shape]()
        size = max(1.8, self.step * 0.235)
        for post in self.grid.posts:
            if str(post) not in missing:
                x, y = self.post_at(post)
                points = max(SMALLEST, self.step * (0.88 if post.number < 10 else 0.76))
                shapes.append(art.place(self._post, x, y, size))
                at = self._beside(post.side, (x, y))
                shapes.append(press.setter.label(str(post.number), *at, press.type(points, "bold")))
        return shapes
