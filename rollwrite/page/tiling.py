"""A drawing at true size: on one page, or tiled over several with overlap, marks and a map."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rollwrite.core.colours import BLACK, WHITE
from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH
from rollwrite.core.letters import lettered
from rollwrite.language import Message
from rollwrite.page.output import refuse_too_many
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import (
    NOTES,
    Box,
    Group,
    Leaf,
    Page,
    Path,
    Point,
    Shape,
    Style,
    TextRun,
    between,
    bounds,
    flatten,
    line,
    lines,
    polygon,
    rectangle,
)
from rollwrite.page.text import LEFT, SMALLEST, DoesNotFit

_OVERLAP = 15.0
SURROUND = 5.0  # the margin round a drawing in one piece
_SCALE_BARS = Box(0, 0, 116.0, 9.0)
_GUIDE = 8.0  # the strip for the names of the map's rows and columns
_BLUE = "#0a62c9"
_THIN = Style(None, BLACK, 0.15)


class Drawing(NamedTuple):
    """Shapes that must be printed at true size."""

    shapes: Sequence[Shape]
    width: float
    height: float
    caption: str  # the sizes, which every page repeats
    corner: Point = (0, 0)  # the top left of the board itself, below any title


def _scale_bars(setup: PageSetup, x: float, y: float) -> list[Shape]:
    """Draw a 100 mm and a 4 in bar, for checking the print's scale with a ruler."""
    shapes: list[Shape] = []
    for row, (length, parts, label) in enumerate(
        ((100, 10, "100 mm"), (4 * INCH, 4, setup.words("four_inches")))
    ):
        left, base = x + 0.2, y + 3.4 + row * 4.6
        ticks = (left + length * part / parts for part in range(parts + 1))
        shapes += [
            line([(left, base), (left + length, base)], _THIN._replace(width=0.25)),
            lines(([(at, base), (at, base - 2.4)] for at in ticks), _THIN),
            setup.setter.label(label, x + 104, base - 1, setup.type(7), LEFT),
        ]
    return shapes


def one_piece(drawing: Drawing, setup: PageSetup) -> Page:
    """Put the drawing on one page of its own size, for formats that need no paper."""
    inner = max(drawing.width, _SCALE_BARS.width)
    foot = Box(SURROUND, SURROUND + drawing.height + 3, inner, _foot_height(drawing, setup, inner))
    shapes = [
        Group(drawing.shapes, SURROUND, SURROUND),
        Group(_foot(drawing, setup, foot, ""), layer=NOTES),
    ]
    origin = SURROUND, SURROUND + drawing.height
    return Page(foot.right + SURROUND, foot.bottom + SURROUND, shapes, origin=origin)


def tiled(drawing: Drawing, setup: PageSetup, title: str) -> Iterator[Page]:
    """Print the drawing on the fewest pages. If it takes several, a map of them comes first."""
    setup = _best_orientation(drawing, setup)
    columns, rows = _columns_and_rows(drawing, setup)
    refuse_too_many(columns * rows + 1, setup.format)
    foot, window = _frame(drawing, setup)
    if columns * rows == 1:
        place = window.centred(drawing.width, drawing.height)
        shapes = [Group(drawing.shapes, place.x, place.y), *_foot(drawing, setup, foot, "")]
        yield setup.page(shapes)
        return
    tiles = _tiles(drawing, columns, rows)
    yield _map(drawing, setup, tiles, title)
    flat = [(shape, bounds(shape)) for shape, _ in flatten(drawing.shapes)]
    obstacles = [box for shape, box in flat if not isinstance(shape, Path)]
    marks = _mark_places(drawing, tiles.values(), obstacles)
    for name, tile in tiles.items():
        inside = [_clipped(shape, box, tile) for shape, box in flat if tile.meets(box)]
        inside += [
            part for x, y in marks if tile.holds(Box(x, y, 0, 0)) for part in _alignment_mark(x, y)
        ]
        place = window.centred(tile.width, tile.height)
        label = setup.words("tile", name=name, total=len(tiles))
        shapes = [
            Group(inside, place.x - tile.x, place.y - tile.y, clip=tile),
            rectangle(place, Style(None, "#777777", 0.15, (2, 1.5))),
            *_foot(drawing, setup, foot, label),
        ]
        yield setup.page(shapes, label)


def first_place(drawing: Drawing, setup: PageSetup) -> tuple[float, float, float]:
    """Return the drawing's x, y and scale on the first page that `tiled` gives."""
    setup = _best_orientation(drawing, setup)
    if (total := math.prod(_columns_and_rows(drawing, setup))) > 1:
        place = _map_boxes(drawing, setup, total)[2]
    else:
        place = _frame(drawing, setup)[1].centred(drawing.width, drawing.height)
    return place.x, place.y, place.width / drawing.width


def tile_count(drawing: Drawing, setup: PageSetup) -> int:
    """Return the number of tiles that the drawing takes, not counting their map."""
    return math.prod(_columns_and_rows(drawing, _best_orientation(drawing, setup)))


def _best_orientation(drawing: Drawing, setup: PageSetup) -> PageSetup:
    """Return the setup, with its paper turned if that takes fewer tiles."""
    if setup.shares_paper:
        raise RollwriteError(Message("printing.true_size_shared"))
    turned = replace(setup, paper=setup.paper.turned())
    usable = [each for each in (setup, turned) if _has_room(drawing, each)]
    if not usable:
        raise DoesNotFit(Message("printing.scale_bar"))
    return min(usable, key=lambda each: math.prod(_columns_and_rows(drawing, each)))


def _foot_height(drawing: Drawing, setup: PageSetup, width: float) -> float:
    text = f"{setup.words('tile', name='AA00', total=1000)} {drawing.caption}"
    caption = setup.setter.height(text, width, setup.type(7.5, "bold"))
    return (
        _SCALE_BARS.height
        + caption
        + setup.setter.height(setup.words("true_size"), width, setup.type(7))
    )


def _foot(drawing: Drawing, setup: PageSetup, box: Box, label: str) -> list[Shape]:
    bars, rest = box.split_bottom(_SCALE_BARS.height)
    advice = setup.words("true_size")
    hint, caption = rest.split_bottom(setup.setter.height(advice, box.width, setup.type(7)))
    return [
        *setup.setter.fit(f"{label} {drawing.caption}", caption, setup.type(7.5, "bold")),
        *setup.setter.fit(advice, hint, setup.type(7)),
        *_scale_bars(setup, bars.x, bars.y),
    ]


def _frame(drawing: Drawing, setup: PageSetup) -> tuple[Box, Box]:
    """Split the printable area into the footer and the window for a tile."""
    foot, window = setup.area.split_bottom(_foot_height(drawing, setup, setup.area.width), 1.5)
    return foot, window.inset(0.2)


def _has_room(drawing: Drawing, setup: PageSetup) -> bool:
    return (
        setup.area.width >= _SCALE_BARS.width and _frame(drawing, setup)[1].height >= 3 * _OVERLAP
    )


def _columns_and_rows(drawing: Drawing, setup: PageSetup) -> tuple[int, int]:
    _, window = _frame(drawing, setup)
    return (
        max(1, math.ceil((drawing.width - _OVERLAP) / (window.width - _OVERLAP))),
        max(1, math.ceil((drawing.height - _OVERLAP) / (window.height - _OVERLAP))),
    )


def _tiles(drawing: Drawing, columns: int, rows: int) -> dict[str, Box]:
    """Divide the drawing into equal overlapping tiles, named A1, A2, … B1."""
    cells = Box(0, 0, drawing.width, drawing.height).cells(columns, rows, -_OVERLAP)
    return {f"{lettered(i // columns)}{i % columns + 1}": cell for i, cell in enumerate(cells)}


def _clipped(shape: Leaf, box: Box, tile: Box) -> Shape:
    """Convert text that crosses the tile's edge to curves, so that no hidden text lies outside."""
    if isinstance(shape, TextRun) and not tile.holds(box):
        from rollwrite.page.outlines import outline

        return outline(shape)
    return shape


def _mark_places(drawing: Drawing, tiles: Iterable[Box], obstacles: Sequence[Box]) -> list[Point]:
    """Choose two places for alignment marks in each overlap, away from holes and text."""
    places = []
    for tile in tiles:
        inner = tile.inset(_OVERLAP / 2)
        near = [box for box in obstacles if tile.inset(-10).meets(box)]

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


def _alignment_mark(x: float, y: float) -> list[Shape]:
    """Draw an alignment mark. It is a diamond, so that nobody mistakes it for a hole to drill."""
    r = 3.0
    return [
        polygon([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], Style(WHITE, _BLUE, 0.2)),
        polygon([(x, y), (x + r, y), (x, y + r)], Style(_BLUE)),
        polygon([(x, y), (x - r, y), (x, y - r)], Style(_BLUE)),
    ]


def _map_advice(setup: PageSetup, total: int) -> str:
    return setup.words("map_hint", total=total, overlap=f"{_OVERLAP:g}")


def _map_boxes(drawing: Drawing, setup: PageSetup, total: int) -> tuple[Box, Box, Box]:
    """Return the boxes for the map page's title, its instructions and the drawing."""
    head, rest = _frame(drawing, setup)[1].split_top(14)
    height = setup.setter.height(_map_advice(setup, total), rest.width, setup.type(9))
    hint, rest = rest.split_top(height, 3)
    rest = rest.split_top(_GUIDE)[1].inset(_GUIDE, 0)
    scale = min(rest.width / drawing.width, (rest.height - 2) / drawing.height)
    if scale <= 0:
        raise DoesNotFit(Message("printing.margins"))
    return head, hint, rest.centred(drawing.width * scale, drawing.height * scale)


def _map(drawing: Drawing, setup: PageSetup, tiles: dict[str, Box], title: str) -> Page:
    setter, words = setup.setter, setup.words
    foot, advice = _frame(drawing, setup)[0], _map_advice(setup, len(tiles))
    head, hint, place = _map_boxes(drawing, setup, len(tiles))
    scale = place.width / drawing.width
    without_text = [shape for shape, _ in flatten(drawing.shapes) if not isinstance(shape, TextRun)]
    shapes: list[Shape] = [
        *setter.fit(f"{title}: {words('map')}", head, setup.type(22, "title", setup.accent)),
        *setter.fit(advice, hint, setup.type(9)),
        Group(without_text, place.x, place.y, scale),
        *_foot(drawing, setup, foot, ""),
    ]
    # The row and column names go beside the map, where they cannot cover a hole.
    boxes = [
        Box(place.x + x * scale, place.y + y * scale, width * scale, height * scale)
        for x, y, width, height in tiles.values()
    ]
    shapes += [rectangle(box, Style(None, _BLUE, 0.3)) for box in boxes]
    left, top = place.x - _GUIDE / 2, place.y - _GUIDE / 2
    across = sorted({box.centre[0] for box in boxes})
    down = sorted({box.centre[1] for box in boxes})
    step = min(boxes[0][2:]) - _OVERLAP * scale
    style = setup.type(min(14, max(SMALLEST, step * 1.5)), "bold", _BLUE)
    every = math.ceil(4 / step)  # on a huge board, not every row and column has room for its name
    shapes += [setter.label(str(i + 1), x, top, style) for i, x in [*enumerate(across)][::every]]
    shapes += [setter.label(lettered(i), left, y, style) for i, y in [*enumerate(down)][::every]]
    return setup.page(shapes, words("map"))
