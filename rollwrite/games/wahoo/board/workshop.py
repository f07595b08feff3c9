"""The board at true size: to play on with marbles or coins, or to drill."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH, format_number
from rollwrite.engine.pages import PageMap, moved
from rollwrite.games.wahoo.board.geometry import SMALLEST_PITCH, BoardGeometry
from rollwrite.games.wahoo.board.heading import heading
from rollwrite.games.wahoo.board.map import board_map
from rollwrite.games.wahoo.board.painting import painted
from rollwrite.games.wahoo.board.reminder import joined, small_print
from rollwrite.games.wahoo.board.sizes import LEAST_WOOD, SIXTEENTH, Sizes, shown
from rollwrite.games.wahoo.board.template import template
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.language import Message
from rollwrite.page.layers import for_machines
from rollwrite.page.paragraphs import text_columns, text_height
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.tiling import SURROUND, Drawing, first_place, one_piece, tile_count, tiled
from rollwrite.page.words import Words

_UNLIMITED = ("svg", "dxf")  # by any printer's paper
_PAD = 0.5  # so that the outline's own line is not cut in half


def true_size_pages(spec: WahooSpec, setup: PageSetup, sizes: Sizes) -> Iterable[Page]:
    drawing = _drawing(BoardGeometry(spec, sizes), setup)
    if setup.format not in _UNLIMITED:
        return tiled(drawing, setup, setup.words.name(spec.title))
    page = one_piece(drawing, setup)
    page = replace(page, origin=(page.origin[0] + _PAD, page.origin[1] - _PAD))
    return [for_machines(page) if _is_drilling(spec, setup) else page]


def true_size_map(spec: WahooSpec, setup: PageSetup, sizes: Sizes) -> PageMap:
    """Where the board is tiled, the first page is the map of the tiles."""
    geometry = BoardGeometry(spec, sizes)
    drawing = _drawing(geometry, setup)
    place = (SURROUND, SURROUND, 1.0) if setup.format in _UNLIMITED else first_place(drawing, setup)
    return moved(moved(board_map(geometry), *drawing.corner), *place)


def _is_drilling(spec: WahooSpec, setup: PageSetup) -> bool:
    return spec.layout.drill or setup.format == "dxf"


def _drawing(geometry: BoardGeometry, setup: PageSetup) -> Drawing:
    spec, drilling = geometry.spec, _is_drilling(geometry.spec, setup)
    _check(setup, geometry.sizes, drilling)
    title = setup.words.name(spec.title)
    name = f"{title}, {setup.words('drill_title')}" if drilling else title
    caption = f"{name}. {_measures(geometry, setup.words, drilling)}"
    board = template(geometry, setup) if drilling else painted(geometry, setup)
    size = geometry.width + 2 * _PAD, geometry.height + 2 * _PAD
    bare = Drawing([Group(board, _PAD, _PAD)], *size, caption, (_PAD, _PAD))
    if drilling:
        return bare
    rules, notes = small_print(spec, setup)
    whole = _titled(spec, setup, bare, rules + notes)
    if setup.format in _UNLIMITED or tile_count(whole, setup) == 1:
        return whole
    # The rules and the title are not worth cutting a board in pieces that would fit whole.
    for shorter in (_titled(spec, setup, bare, notes), *([] if notes else [bare])):
        if tile_count(shorter, setup) == 1:
            if rules:
                setup.warn(Message("wahoo-board.rules_left_off"))
            return shorter
    return whole


def _check(setup: PageSetup, sizes: Sizes, drilling: bool) -> None:
    if sizes.pitch < SMALLEST_PITCH:
        raise RollwriteError(
            Message("wahoo-board.pitch_too_small", pitch=shown(sizes.pitch), least=SMALLEST_PITCH)
        )
    if sizes.wood < LEAST_WOOD:
        setup.warn(
            Message("wahoo-board.thin_wood", wood=shown(sizes.wood), least=shown(LEAST_WOOD))
        )
    if drilling and not sizes.on_the_rim:
        setup.warn(Message("wahoo-board.drops_in"))


def _measures(geometry: BoardGeometry, words: Words, drilling: bool) -> str:
    sizes = geometry.sizes

    def both(*lengths: float, places: int = 2) -> str:
        metric = " × ".join(format_number(length, places) for length in lengths)
        inches = " × ".join(_inches(length, places + 1) for length in lengths)
        point = words("decimal_point")
        return words("length", mm=metric.replace(".", point), inches=inches.replace(".", point))

    size = both(geometry.width, geometry.height, places=1)
    holes, hole = len(geometry.holes), both(sizes.hole)
    sentences = [words("sizes", size=size, pitch=both(sizes.pitch), holes=holes, hole=hole)]
    if drilling or geometry.spec.layout.marble != "auto":
        sentences.append(words("marbles", marble=both(sizes.marble)))
    if drilling:
        key = "drilling" if sizes.on_the_rim else "drilling_wide"
        depth, thickness = both(sizes.depth, places=1), both(sizes.thickness, places=1)
        sentences.append(words(key, bit=hole, depth=depth, thickness=thickness))
    return joined(sentences)


def _inches(length: float, places: int) -> str:
    """As a bit or a ruler has it, where it is a whole number of sixteenths."""
    sixteenths = round(length / SIXTEENTH)
    if abs(length - sixteenths * SIXTEENTH) > 1e-4:
        return format_number(length / INCH, places)
    whole, part = divmod(Fraction(sixteenths, 16), 1)
    return " ".join(str(number) for number in (whole, part) if number)


def _titled(spec: WahooSpec, setup: PageSetup, board: Drawing, text: list[str]) -> Drawing:
    """The title and the rules grow with the board."""
    zoom = max(1.0, board.width / 230)
    width = (board.width - 2 * _PAD) / zoom
    head = Group(heading(spec, setup, Box(0, 0, width, 16)), _PAD, _PAD, zoom)
    shapes: list[Shape] = [head, Group(board.shapes, 0, 18 * zoom)]
    bottom = 18 * zoom + board.height
    if text:
        box = Box(0, 2, width, text_height(setup, text, width))
        shapes.append(Group(text_columns(setup, text, box), _PAD, bottom, zoom))
        bottom += (box.bottom + 0.5) * zoom
    return board._replace(shapes=shapes, height=bottom, corner=(_PAD, _PAD + 18 * zoom))
