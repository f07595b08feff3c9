"""A drawing at true size: on one page, or tiled over several with overlap, marks and a map."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rollwrite.core.colours import BLACK, WHITE
from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH
from rollwrite.core.phrases import lettered
from rollwrite.page.output import refuse_too_many
from rollwrite.page.press import Press
from rollwrite.page.shapes import (
    Box,
    Circle,
    Group,
    Page,
    Path,
    Point,
    Shape,
    Style,
    Text,
    between,
    bounds,
    flatten,
    line,
    lines,
    polygon,
    rectangle,
)
from rollwrite.page.text import CENTRE, LEFT, DoesNotFit

OVERLAP = 15.0
BARS = Box(0, 0, 116.0, 9.0)
_BLUE = "#0a62c9"
_THIN = Style(None, BLACK, 0.15)


class Drawing(NamedTuple):
    shapes: Sequence[Shape]
    width: float
    height: float
    caption: str  # the sizes, which every page repeats


def scale_bars(press: Press, x: float, y: float) -> list[Shape]:
    """A 100 mm and a 4 in bar, to hold a ruler against."""
    shapes: list[Shape] = []
    for row, (length, parts, label) in enumerate(
        ((100, 10, "100 mm"), (4 * INCH, 4, press.words("four_inches")))
    ):
        left, base = x + 0.2, y + 3.4 + row * 4.6
        ticks = (left + length * part / parts for part in range(parts + 1))
        shapes += [
            line([(left, base), (left + length, base)], _THIN._replace(width=0.25)),
            lines(([(at, base), (at, base - 2.4)] for at in ticks), _THIN),
            press.setter.label(label, x + 104, base - 1, press.type(7), LEFT),
        ]
    return shapes


def one_piece(drawing: Drawing, press: Press) -> Page:
    """The drawing on a page of its own size, for a file that no printer limits."""
    width = max(drawing.width, BARS.width) + 10
    height = drawing.height + 13 + _foot_height(drawing, press, width - 10)
    foot = Box(5, drawing.height + 8, width - 10, height - drawing.height - 13)
    shapes = [Group(drawing.shapes, 5, 5), Group(_foot(drawing, press, foot, ""), layer="MARKS")]
    return Page(width, height, shapes, origin=(5, 5 + drawing.height))


def tiled(drawing: Drawing, press: Press, title: str) -> Iterator[Page]:
    """The fewest pages that hold the drawing, with the paper either way round."""
    press = _best_way(drawing, press)
    columns, rows = _counts(drawing, press)
    refuse_too_many(columns * rows + 1)
    foot, window = _frame(drawing, press)
    if columns * rows == 1:
        place = window.centred(drawing.width, drawing.height)
        shapes = [Group(drawing.shapes, place.x, place.y), *_foot(drawing, press, foot, "")]
        yield press.page(shapes)
        return
    tiles = _tiles(drawing, columns, rows)
    yield _map(drawing, press, tiles, title)
    flat = [(shape, bounds(shape)) for shape, _ in flatten(drawing.shapes)]
    busy = [box for shape, box in flat if not isinstance(shape, Path)]
    marks = _mark_places(drawing, tiles.values(), busy)
    for name, tile in tiles.items():
        inside = [_cut(shape, box, tile) for shape, box in flat if tile.meets(box)]
        inside += [part for x, y in marks if tile.holds(Box(x, y, 0, 0)) for part in _mark(x, y)]
        place = window.centred(tile.width, tile.height)
        label = press.words("tile", name=name, total=len(tiles))
        shapes = [
            Group(inside, place.x - tile.x, place.y - tile.y, clip=tile),
            rectangle(place, Style(None, "#777777", 0.15, (2, 1.5))),
            *_foot(drawing, press, foot, label),
        ]
        yield press.page(shapes, label)


def tile_count(drawing: Drawing, press: Press) -> int:
    return math.prod(_counts(drawing, _best_way(drawing, press)))


def _best_way(drawing: Drawing, press: Press) -> Press:
    if press.shares_paper:
        raise RollwriteError("A board at true size cannot share a page. Leave out --per-page.")
    turned = replace(press, paper=press.paper.turned())
    ways = [way for way in (press, turned) if _room(drawing, way)]
    if not ways:
        raise DoesNotFit("a page at true size must hold its 4 in scale bar")
    return min(ways, key=lambda way: math.prod(_counts(drawing, way)))


def _foot_height(drawing: Drawing, press: Press, width: float) -> float:
    text = f"{press.words('tile', name='AA00', total=1000)} {drawing.caption}"
    caption = press.setter.height(text, width, press.type(7.5, "bold"))
    return (
        BARS.height + caption + press.setter.height(press.words("true_size"), width, press.type(7))
    )


def _foot(drawing: Drawing, press: Press, box: Box, label: str) -> list[Shape]:
    bars, rest = box.split_bottom(BARS.height)
    advice = press.words("true_size")
    hint, caption = rest.split_bottom(press.setter.height(advice, box.width, press.type(7)))
    return [
        *press.setter.fit(f"{label} {drawing.caption}", caption, press.type(7.5, "bold")),
        *press.setter.fit(advice, hint, press.type(7)),
        *scale_bars(press, bars.x, bars.y),
    ]


def _frame(drawing: Drawing, press: Press) -> tuple[Box, Box]:
    foot, window = press.area.split_bottom(_foot_height(drawing, press, press.area.width), 1.5)
    return foot, window.inset(0.2)


def _room(drawing: Drawing, press: Press) -> bool:
    return press.area.width >= BARS.width and _frame(drawing, press)[1].height >= 3 * OVERLAP


def _counts(drawing: Drawing, press: Press) -> tuple[int, int]:
    _, window = _frame(drawing, press)
    return (
        max(1, math.ceil((drawing.width - OVERLAP) / (window.width - OVERLAP))),
        max(1, math.ceil((drawing.height - OVERLAP) / (window.height - OVERLAP))),
    )


def _tiles(drawing: Drawing, columns: int, rows: int) -> dict[str, Box]:
    """Equal tiles, named as on a map: A1, A2, … B1."""
    cells = Box(0, 0, drawing.width, drawing.height).cells(columns, rows, -OVERLAP)
    return {f"{lettered(i // columns)}{i % columns + 1}": cell for i, cell in enumerate(cells)}


def _cut(shape: Circle | Path | Text, box: Box, tile: Box) -> Shape:
    """Text that the edge cuts becomes curves, so that no half-hidden words lie outside."""
    if isinstance(shape, Text) and not tile.holds(box):
        from rollwrite.page.outlines import outline

        return outline(shape)
    return shape


def _mark_places(drawing: Drawing, tiles: Iterable[Box], busy: Sequence[Box]) -> list[Point]:
    """Two places in each overlap, as far as can be from any hole or word."""
    places = []
    for tile in tiles:
        inner = tile.inset(OVERLAP / 2)
        near = [box for box in busy if tile.inset(-10).meets(box)]

        def clearance(point: Point, near: list[Box] = near) -> float:
            x, y = point
            gaps = (max(b.x - x, x - b.right, b.y - y, y - b.bottom) for b in near)
            return min(8.0, min(gaps, default=8.0))

        corner = inner.right, inner.bottom
        seams = [(inner.right, inner.y)] if tile.right < drawing.width - 1 else []
        seams += [(inner.x, inner.bottom)] if tile.bottom < drawing.height - 1 else []
        for start in seams:
            for ends in ((start, corner), (corner, start)):
                places.append(
                    max((between(*ends, step / 100) for step in range(8, 42)), key=clearance)
                )
    return places


def _mark(x: float, y: float) -> list[Shape]:
    """A diamond, which nobody takes for a hole to drill."""
    r = 3.0
    return [
        polygon([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], Style(WHITE, _BLUE, 0.2)),
        polygon([(x, y), (x + r, y), (x, y + r)], Style(_BLUE)),
        polygon([(x, y), (x - r, y), (x, y - r)], Style(_BLUE)),
    ]


def _map(drawing: Drawing, press: Press, tiles: dict[str, Box], title: str) -> Page:
    setter, words = press.setter, press.words
    foot, rest = _frame(drawing, press)
    head, rest = rest.split_top(14)
    advice = words("map_hint", total=len(tiles), overlap=f"{OVERLAP:g}")
    hint, rest = rest.split_top(setter.height(advice, rest.width, press.type(9)), 3)
    scale = min(rest.width / drawing.width, (rest.height - 2) / drawing.height)
    place = rest.centred(drawing.width * scale, drawing.height * scale)
    wordless = [shape for shape, _ in flatten(drawing.shapes) if not isinstance(shape, Text)]
    shapes: list[Shape] = [
        *setter.fit(f"{title}: {words('map')}", head, press.type(22, "title", press.accent)),
        *setter.fit(advice, hint, press.type(9)),
        Group(wordless, place.x, place.y, scale),
        *_foot(drawing, press, foot, ""),
    ]
    for name, tile in tiles.items():
        x, y, width, height = (length * scale for length in tile)
        box = Box(place.x + x, place.y + y, width, height)
        shapes.append(rectangle(box, Style(None, _BLUE, 0.3)))
        if min(width, height) - 2 * OVERLAP * scale > 9:
            inside = OVERLAP * scale
            tag = Box(box.x + inside, box.y + inside, min(11, width - 2 * inside), 6)
            shapes.append(rectangle(tag, Style(WHITE, _BLUE, 0.3), 1.5))
            shapes += setter.fit(name, tag.inset(0.4), press.type(13, "bold", _BLUE), CENTRE)
    return press.page(shapes, words("map"))
