"""Drawing one field: its hedge, grid, posts and bulls, and the fences and pens of a game."""

import itertools
import math
from collections.abc import Iterable, Sequence

from rollwrite.bulls.rules.geometry import Grid
from rollwrite.bulls.rules.model import SIDES, BullsSpec, Fence, Field, Post, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.geometry import Meadow
from rollwrite.core.colours import WHITE, deepened, parse_colour, tint
from rollwrite.page.fonts import shipped_font
from rollwrite.page.parts import HANDWRITING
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
    polygon,
    rectangle,
)
from rollwrite.page.text import CENTRE, SMALLEST, Typesetter

_BULL = 0.56  # in grid steps: the face is about as wide as the gap that a legal fence leaves
_SMALLEST_BULL = 3.9  # millimetres, in the small fields of answers
_POND = 0.7
OUTWARD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
# Yellow, blue, green and orange, which a black-and-white printer makes four different greys.
SHADES = ("#fbe583", "#8fbce6", "#b5dba0", "#e08669")


def scallops(box: Box, length: float, bulge: float) -> list[Step]:
    """Outline a box with leaves, so that no straight line could pass for a fence."""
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


def known_setter(spec: BullsSpec, setup: PageSetup, text: str = "") -> Typesetter:
    """Return the typesetter for what the reader of photos looks for, without the spec's fonts."""
    has_fonts = spec.layout.font or spec.layout.title_font
    return Typesetter() if has_fonts and not shipped_font("title").lacks(text) else setup.setter


class FieldView(Meadow):
    """Draws fields of one size, in the colours of a page."""

    def __init__(self, setup: PageSetup, spec: BullsSpec, grid: Grid, step: float) -> None:
        super().__init__(grid, step)
        self.setup, layout = setup, spec.layout
        self._setter = known_setter(spec, setup)
        self.green = parse_colour(layout.hedge)
        colours = setup.accent, setup.ink, setup.ink_saver
        self._bull, self._post = art.standing_bull_of(spec, setup, step * _BULL), art.post(*colours)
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
        """Draw a field. `under` goes below the bulls, and `over` between them and the posts."""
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
        """Return the middle of the hedge behind a point on the border."""
        out_x, out_y = OUTWARD[side]
        return point[0] + out_x * self.hedge * 0.52, point[1] + out_y * self.hedge * 0.52

    def _compass(self) -> list[Shape]:
        """Draw each side's letter between its two middle posts."""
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
            shapes += self._setter.fit(side, sign.inset(0, -size), style, CENTRE)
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
                shapes.append(self._setter.label(str(post.number), *at, setup.type(points, "bold")))
        return shapes


def draw_pens(view: FieldView, play: FieldPlay) -> list[Shape]:
    """Shade each pen, or outline it to save ink."""
    shapes: list[Shape] = []
    gap = view.step * (0.08 if view.setup.ink_saver else 0.055)
    penned = [bull for bull in play.bulls if play.is_penned(bull)]
    for bull, shade in zip(penned, shades_of(play), strict=True):
        corners = [view.at(corner) for corner in view.grid.pen(bull, play.fences)]
        outline = Style(None, tint(view.green, 0.8), view.step * 0.05)
        style = outline if view.setup.ink_saver else Style(SHADES[shade])
        shapes.append(polygon(_inset(corners, gap) or corners, style))
    return shapes


def shades_of(play: FieldPlay) -> list[int]:
    """Choose an index into SHADES for each penned bull, so that neighbouring pens differ."""
    bits = (play.geometry.grid.spot_bits[bull] for bull in play.bulls if play.is_penned(bull))
    sides = [sum(1 << n for n, c in enumerate(play.chords) if c.left & bit) for bit in bits]
    shades: list[int] = []
    for own in sides:
        apart = [(own ^ other).bit_count() for other in sides]
        nearest = [
            min(
                (far for far, used in zip(apart, shades, strict=False) if used == shade), default=99
            )
            for shade in range(len(SHADES))
        ]
        shades.append(nearest.index(max(nearest)))
    return shades


def _inset(corners: Sequence[Point], gap: float) -> list[Point]:
    """Move every edge of a convex, clockwise polygon inward. A sliver gives an empty list."""
    outline = list(corners)
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        if (length := math.dist(start, end)) < 1e-6:
            continue
        across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        depths = [across * (y - start[1]) - down * (x - start[0]) - gap for x, y in outline]
        kept = []
        for index, depth in enumerate(depths):
            before = depths[index - 1]
            if before * depth < 0:
                kept.append(between(outline[index - 1], outline[index], before / (before - depth)))
            if depth >= 0:
                kept.append(outline[index])
        outline = kept
    return outline


def draw_played(
    view: FieldView,
    play: FieldPlay,
    numbered: bool = True,
    stressed: Fence | None = None,
) -> list[Shape]:
    """Draw a played field: fences numbered, pens shaded and loose bulls ringed."""
    fences, step = play.fences, view.step
    pens = draw_pens(view, play)
    marks: list[Shape] = [
        *(view.fence(fence, Style(None, HANDWRITING, max(0.3, step * 0.04))) for fence in fences),
        *(loose_ring(view.setup, view.spot_at(bull), step * 0.38) for bull in play.loose),
    ]
    if stressed:
        marks.append(view.fence(stressed, Style(None, HANDWRITING, max(0.9, step * 0.12))))
    taken = [view.spot_at(spot) for spot in (*play.bulls, *play.field.ponds)]
    on_top: list[Shape] = []
    for number, fence in _numbers(play) if numbered else ():
        others = [other for other in fences if {*other} != {*fence}]
        taken.append(clear_place(view, fence, others, taken))
        style = view.setup.type(6.5, "bold", HANDWRITING)
        on_top.append(Circle(*taken[-1], 1.75, Style(WHITE, HANDWRITING, 0.25)))
        on_top.append(view.setup.setter.label(str(number), *taken[-1], style))
    return [*view.draw(play.field, play.bulls, pens, marks), *on_top]


def _numbers(play: FieldPlay) -> list[tuple[int, Fence]]:
    """Number each fence by its turn, counting passes too."""
    moves = [fence for _, fence in play.turns] or play.fences
    return [(number, fence) for number, fence in enumerate(moves, 1) if fence]


def loose_ring(setup: PageSetup, at: Point, radius: float) -> Shape:
    return Circle(*at, radius, Style(None, setup.ink, max(0.35, radius * 0.12), (0.9, 0.9)))


def clear_place(
    view: FieldView, fence: Fence, others: Sequence[Fence], taken: Sequence[Point]
) -> Point:
    """Return the point of a fence that is farthest from other labels, bulls and fences."""
    start, end = map(view.post_at, fence)
    rails = [(view.post_at(other.start), view.post_at(other.end)) for other in others]

    def room(point: Point) -> float:
        labels = min(math.dist(point, other) for other in (*taken, start, end))
        return min(labels, 6.0) * 3 + min(
            [3.0, *(_distance_to_line(point, *rail) for rail in rails)]
        )

    return max((between(start, end, share / 40) for share in range(3, 38)), key=room)


def _distance_to_line(point: Point, start: Point, end: Point) -> float:
    across, down = end[0] - start[0], end[1] - start[1]
    return abs(across * (point[1] - start[1]) - down * (point[0] - start[0])) / math.hypot(
        across, down
    )
