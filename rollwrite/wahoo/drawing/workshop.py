"""The board at true size: to play on with marbles or coins, or to drill."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH, format_number
from rollwrite.page import furniture
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.text import CENTRE
from rollwrite.page.tiling import Drawing, one_piece, tile_count, tiled
from rollwrite.wahoo.drawing.reminder import reminder
from rollwrite.wahoo.drawing.view import SMALLEST_PITCH, BoardView
from rollwrite.wahoo.model import WahooSpec
from rollwrite.wahoo.sizes import LEAST_WOOD, Sizes

_PAD = 0.5  # so that the outline's own line is not cut in half


def true_size_pages(spec: WahooSpec, press: Press, sizes: Sizes) -> Iterable[Page]:
    if sizes.pitch < SMALLEST_PITCH:
        raise RollwriteError(
            f"A pitch of {format_number(sizes.pitch)} mm leaves no room for the holes' numbers. "
            f"The least is {SMALLEST_PITCH} mm."
        )
    drilling = spec.layout.drill or press.format == "dxf"
    if sizes.wood < LEAST_WOOD:
        press.warn(
            f"Only {format_number(sizes.wood)} mm of wood would remain between the nearest holes, "
            f"and under {LEAST_WOOD:g} mm it may split. Use a larger pitch or smaller holes."
        )
    if drilling and sizes.hole >= sizes.marble:
        press.warn("The holes are as wide as the marbles, which would drop in. Drill them shallow.")
    view = BoardView(spec, press, sizes)
    title = press.words.name(spec.title)
    name = f"{title}, {press.words('drill_title')}" if drilling else title
    caption = f"{name}. {_measures(view, drilling or spec.layout.marble != 'auto')}"
    board = view.template() if drilling else view.coloured()
    bare = Drawing(
        [Group(board, _PAD, _PAD)], view.width + 2 * _PAD, view.height + 2 * _PAD, caption
    )
    with_rules = "rules" in spec.layout.panels
    versions = (
        [bare] if drilling else [_titled(view, bare, with_rules), _titled(view, bare, False), bare]
    )
    if press.format in ("svg", "dxf"):
        page = one_piece(versions[0], press)
        corner = page.origin[0] + _PAD, page.origin[1] - _PAD
        return [replace(page, outline_text=drilling, origin=corner)]
    # The rules and the title are not worth cutting a board in pieces that would fit whole.
    drawing = next((one for one in versions if tile_count(one, press) == 1), versions[0])
    if with_rules and drawing is not versions[0]:
        press.warn("The reminder of the rules was left out, to keep the board on one page.")
    return tiled(drawing, press, title)


def _measures(view: BoardView, with_marble: bool) -> str:
    words, sizes = view.press.words, view.sizes

    def both(*lengths: float, places: int = 2) -> str:
        metric = " × ".join(format_number(length, places) for length in lengths)
        inches = " × ".join(format_number(length / INCH, places + 1) for length in lengths)
        point = words("decimal_point")
        return words("length", mm=metric.replace(".", point), inches=inches.replace(".", point))

    text = words(
        "sizes",
        size=both(view.width, view.height, places=1),
        pitch=both(sizes.pitch),
        holes=len(view.board.all_holes()),
        hole=both(sizes.hole),
    )
    return f"{text} {words('marbles', marble=both(sizes.marble))}" if with_marble else text


def _titled(view: BoardView, board: Drawing, with_rules: bool) -> Drawing:
    """The title and the rules grow with the board."""
    press, spec = view.press, view.spec
    zoom = max(1.0, view.width / 230)
    width = view.width / zoom
    head = Group(furniture.title(press, Box(0, 0, width, 16), spec.title, CENTRE), _PAD, _PAD, zoom)
    shapes: list[Shape] = [head, Group(board.shapes, 0, 18 * zoom)]
    bottom = 18 * zoom + board.height
    if with_rules:
        rules = reminder(spec.rules, press.words)
        box = Box(0, 2, width, furniture.text_height(press, rules, width))
        shapes.append(Group(furniture.text_columns(press, rules, box), _PAD, bottom, zoom))
        bottom += (box.bottom + 0.5) * zoom
    return board._replace(shapes=shapes, height=bottom)
