"""The board at true size, to play on with marbles or coins, and its drilling template."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwrite.core.colours import BLACK
from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import format_number
from rollwrite.language import Message
from rollwrite.page.areas import GAP, named, read_areas
from rollwrite.page.blocks import OwnBlock
from rollwrite.page.page_map import PageMap, moved
from rollwrite.page.parts import Foot, text_columns, text_height
from rollwrite.page.setup import PageSetup, Words
from rollwrite.page.shapes import (
    HOLES,
    MARKS,
    NOTES,
    OUTLINE,
    Box,
    Circle,
    Group,
    Page,
    Shape,
    Style,
    cross,
    for_machines,
    polygon,
    toward,
)
from rollwrite.page.tiling import SURROUND, Drawing, first_place, one_piece, tile_count, tiled
from rollwrite.wahoo.board import art, labels, painting
from rollwrite.wahoo.board.arranged import NAMES
from rollwrite.wahoo.board.geometry import SMALLEST_PITCH, BoardGeometry, board_map
from rollwrite.wahoo.board.labels import heading
from rollwrite.wahoo.board.painting import painted_board
from rollwrite.wahoo.board.reminder import join_sentences, rules_and_notes
from rollwrite.wahoo.board.sizes import LEAST_WOOD, Sizes, for_message, format_inches
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.track import BASE

_ONE_PIECE = ("svg", "dxf")  # formats that no paper size limits
_PAD = 0.5  # so that the outline's own line is not cut in half
_THIN = Style(None, BLACK, 0.2)
_GREY = "#777777"  # on paper, so that the engraving does not distract from the holes


def true_size_pages(spec: WahooSpec, setup: PageSetup, sizes: Sizes) -> Iterable[Page]:
    """Draw the board or its drilling template: in one piece for SVG and DXF, else tiled."""
    drawing = _drawing(BoardGeometry(spec, sizes), setup)
    if setup.format not in _ONE_PIECE:
        return tiled(drawing, setup, setup.words.name(spec.title))
    page = one_piece(drawing, setup)
    page = replace(page, origin=(page.origin[0] + _PAD, page.origin[1] - _PAD))
    return [for_machines(page) if _is_drilling(spec, setup) else page]


def true_size_map(spec: WahooSpec, setup: PageSetup, sizes: Sizes) -> PageMap:
    """Return where the holes are on the first page. For a tiled board, that is the map."""
    geometry = BoardGeometry(spec, sizes)
    drawing = _drawing(geometry, setup)
    place = (SURROUND, SURROUND, 1.0) if setup.format in _ONE_PIECE else first_place(drawing, setup)
    return moved(moved(board_map(geometry), *drawing.corner), *place)


def _is_drilling(spec: WahooSpec, setup: PageSetup) -> bool:
    return spec.layout.drill or setup.format == "dxf"


def _drawing(geometry: BoardGeometry, setup: PageSetup) -> Drawing:
    spec, drilling = geometry.spec, _is_drilling(geometry.spec, setup)
    _check(setup, geometry.sizes, drilling)
    title = setup.words.name(spec.title)
    name = f"{title}, {setup.words('drill_title')}" if drilling else title
    caption = f"{name}. {_measures(geometry, setup.words, drilling)}"
    board = _drilling_template(geometry, setup) if drilling else painted_board(geometry, setup)
    size = geometry.width + 2 * _PAD, geometry.height + 2 * _PAD
    bare = Drawing([Group(board, _PAD, _PAD)], *size, caption, (_PAD, _PAD))
    if drilling:
        return bare
    if spec.layout.areas:
        read_areas(spec, NAMES, ["board"])
    rules, notes = rules_and_notes(spec, setup)
    whole = _titled(spec, setup, bare, rules + notes)
    if setup.format in _ONE_PIECE or tile_count(whole, setup) == 1:
        return whole
    is_own = spec.layout.areas or spec.layout.art.logo
    # Drop the rules, and then the title, if that lets the board fit on one page.
    for shorter in (_titled(spec, setup, bare, notes), *([] if notes or is_own else [bare])):
        if tile_count(shorter, setup) == 1:
            if rules:
                setup.warn(Message("wahoo-board.rules_left_off"))
            return shorter
    return whole


def _check(setup: PageSetup, sizes: Sizes, drilling: bool) -> None:
    if sizes.pitch < SMALLEST_PITCH:
        raise RollwriteError(
            Message(
                "wahoo-board.pitch_too_small", pitch=for_message(sizes.pitch), least=SMALLEST_PITCH
            )
        )
    if sizes.wood < LEAST_WOOD:
        setup.warn(
            Message(
                "wahoo-board.thin_wood", wood=for_message(sizes.wood), least=for_message(LEAST_WOOD)
            )
        )
    if drilling and not sizes.rests_on_rim:
        setup.warn(Message("wahoo-board.drops_in"))


def _measures(geometry: BoardGeometry, words: Words, drilling: bool) -> str:
    sizes = geometry.sizes

    def both(*lengths: float, places: int = 2) -> str:
        metric = " × ".join(format_number(length, places) for length in lengths)
        inches = " × ".join(format_inches(length, places + 1) for length in lengths)
        point = words("decimal_point")
        return words("length", mm=metric.replace(".", point), inches=inches.replace(".", point))

    size = both(geometry.width, geometry.height, places=1)
    holes, hole = len(geometry.holes), both(sizes.hole)
    sentences = [words("sizes", size=size, pitch=both(sizes.pitch), holes=holes, hole=hole)]
    if drilling or geometry.spec.layout.marble != "auto":
        sentences.append(words("marbles", marble=both(sizes.marble)))
    if drilling:
        key = "drilling" if sizes.rests_on_rim else "drilling_wide"
        depth, thickness = both(sizes.depth, places=1), both(sizes.thickness, places=1)
        sentences.append(words(key, bit=hole, depth=depth, thickness=thickness))
    return join_sentences(sentences)


def _titled(spec: WahooSpec, setup: PageSetup, board: Drawing, text: list[str]) -> Drawing:
    """Add the title above the board and the rest below it, scaled with the board.

    The board's size sets the page's, so `areas` say only which parts there are.
    """
    zoom = max(1.0, board.width / 230)
    width = (board.width - 2 * _PAD) / zoom
    shapes: list[Shape] = []
    if "title" in (named(spec) or {"title"}):
        shapes.append(Group(heading(spec, setup, Box(0, 0, width, 16)), _PAD, _PAD, zoom))
    top = 18 * zoom if shapes else 0
    shapes.append(Group(board.shapes, 0, top))
    bottom = top + board.height
    if text:
        box = Box(0, 2, width, text_height(setup, text, width))
        shapes.append(Group(text_columns(setup, text, box), _PAD, bottom, zoom))
        bottom += (box.bottom + 0.5) * zoom
    if spec.layout.areas:
        own, height = _own_blocks_and_foot(spec, setup, width)
        shapes.append(Group(own, _PAD, bottom, zoom))
        bottom += (height + 0.5) * zoom
    return board._replace(shapes=shapes, height=bottom, corner=(_PAD, _PAD + top))


def _own_blocks_and_foot(
    spec: WahooSpec, setup: PageSetup, width: float
) -> tuple[list[Shape], float]:
    """Draw the spec's own blocks in rows, and the foot under them. Return their height too."""
    own = [OwnBlock(spec, setup, name) for name in spec.layout.blocks if name in named(spec)]
    shapes: list[Shape] = []
    columns, y = max(1, int(width // 60)), 2.0
    for start in range(0, len(own), columns):
        row = own[start : start + columns]
        cells = Box(0, y, width, 0).cells(len(row), gap=GAP)
        height = max(block.usual_height(cells[0].width) for block in row)
        for block, cell in zip(row, cells, strict=True):
            shapes += block.draw(cell._replace(height=height))
        y += height + GAP
    height = Foot(setup, Box(0, 0, width, 0), spec.origin).box.height
    foot = Foot(setup, Box(0, y, width, height), spec.origin)
    return [*shapes, *foot.game_line(spec.origin.pinned), *foot.credit()], y + height


def _drilling_template(geometry: BoardGeometry, setup: PageSetup) -> list[Shape]:
    """Draw the drilling template: black lines, each on the layer of its operation."""
    radius = geometry.sizes.hole / 2
    marks = [
        geometry.placed(_engraving(geometry)),
        *labels.numbers(geometry, setup),
        *labels.names(geometry, setup, [BLACK] * geometry.board.seats),
        *labels.team_letters(geometry, setup, BLACK),
    ]
    crosses = [cross(*hole.at, radius + 1.2, _THIN._replace(width=0.12)) for hole in geometry.holes]
    return [
        Group(marks, layer=MARKS),
        Group([Circle(*hole.at, radius, _THIN) for hole in geometry.holes], layer=HOLES),
        Group([_outline(geometry)], layer=OUTLINE),
        Group(crosses, layer=NOTES),
    ]


def _outline(geometry: BoardGeometry) -> Shape:
    outline, style = geometry.outline, _THIN._replace(width=0.3)
    if not outline.sides:
        return Circle(*geometry.at((0, 0)), outline.radius * geometry.pitch, style)
    return polygon([*map(geometry.at, outline.corners())], style)


def _engraving(geometry: BoardGeometry) -> list[Shape]:
    """Draw, in pitches, the few marks that are needed to play on bare wood."""
    board, style = geometry.board, Style(None, _GREY, 0.3 / geometry.pitch)
    shapes: list[Shape] = []
    for seat in range(board.seats):
        base, start = board.xy(seat, BASE), board.xy(seat, 1)
        radius = board.base_radius - 0.24
        shapes += [art.disc(base, radius, style), painting.home_lane(board, seat, style, gap=0.55)]
        shapes += art.arrow([toward(base, start, radius), toward(start, base, 0.45)], style, 0.2)
        if geometry.spec.board.teams:
            shapes.append(painting.badge(board, seat, style))
    for shaft in painting.shortcut_lines(geometry):
        shapes += art.feathered_arrow(shaft, _GREY, style.width)
    for _, way in painting.centre_lines(geometry):
        shapes += art.arrow(way, style, 0.16)
    return shapes
