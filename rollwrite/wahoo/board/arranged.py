"""A one-page board that the spec's own `areas` lay out."""

from contextlib import suppress

from rollwrite.core.errors import RollwriteError
from rollwrite.page import blocks
from rollwrite.page.areas import arrange
from rollwrite.page.blocks import Need
from rollwrite.page.parts import Foot, title
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Shape
from rollwrite.page.text import DoesNotFit
from rollwrite.wahoo.board.art import Palette
from rollwrite.wahoo.board.geometry import SMALLEST_PITCH, BoardGeometry
from rollwrite.wahoo.board.labels import heading, tagline_key
from rollwrite.wahoo.board.painting import painted_board
from rollwrite.wahoo.board.plan import CRAMPED, Counters, paper_geometry
from rollwrite.wahoo.board.reminder import rules_and_notes
from rollwrite.wahoo.board.shape import Board
from rollwrite.wahoo.rules.model import WahooSpec

NAMES = ("board", "title", "rules", "notes", "counters")
_TITLE_HEIGHTS = (11, 14, 19, 26)
_PAD = 1.5  # on each side of the small print, as in the spec's own blocks
_FRAME = 3.0  # of background, round the page
_NARROWEST = 36.0  # of the title and the counters


def arranged_page(spec: WahooSpec, setup: PageSetup) -> tuple[list[Shape], BoardGeometry, Box]:
    """Draw the page on the canvas. Return it with the board's geometry and its box."""
    page = setup.canvas.inset(_FRAME if spec.layout.art.background else 0)
    texts = dict(zip(("rules", "notes"), rules_and_notes(spec, setup), strict=True))
    foot = Foot(setup, page, spec.origin)
    geometry, boxes = _largest_board(spec, setup, foot.above.split_bottom(2)[1], texts)
    board = boxes["board"].centred(geometry.width, geometry.height)
    shapes: list[Shape] = [Group(painted_board(geometry, setup), board.x, board.y)]
    if box := boxes.get("counters"):
        counters = Counters(geometry.board, geometry.pitch, box.width)
        box = box.split_bottom(counters.height)[0]
        if box.width > page.width - 1 and box.bottom > foot.above.bottom - 3:
            # The foot goes above a strip of counters, or it would be cut off with them.
            box, page = page.split_bottom(counters.height, 2)
            foot = Foot(setup, page, spec.origin)
        boxes["counters"] = box
        shapes += counters.draw(setup, Palette(spec, setup), box)
    if box := boxes.get("title"):
        shapes += heading(spec, setup, box.centred(box.width, min(box.height, _TITLE_HEIGHTS[-1])))
    for name, paragraphs in texts.items():
        if paragraphs:
            shapes += blocks.paragraphs_in(setup, paragraphs, boxes[name].inset(_PAD, 0))
    shapes += blocks.own_blocks(spec, setup, boxes)
    shapes += [*foot.game_line(spec.origin.pinned), *foot.credit()]
    # The board is opaque, so it needs no panel.
    clear = [boxes[name] for name in NAMES[1:] if name in boxes and texts.get(name, True)]
    clear += [*blocks.lettered(spec, boxes), foot.box]
    return [*blocks.background(spec, setup, clear), *shapes], geometry, board


def _largest_board(
    spec: WahooSpec, setup: PageSetup, room: Box, texts: dict[str, list[str]]
) -> tuple[BoardGeometry, dict[str, Box]]:
    """Arrange the page. The counters grow with the board, so its size is found by bisection."""
    least, board = paper_geometry(spec, SMALLEST_PITCH, roomy=False), Board(spec)
    needs = {
        "board": Need(
            least.width,
            lambda _: least.height,
            grows=True,
            wish=lambda width: width * least.height / least.width,
        ),
        "title": Need(
            _NARROWEST,
            lambda width: _title_height(spec, setup, width),
            wish=lambda _: 19,
            wish_width=70,
        ),
        **{
            name: _padded(blocks.text_need(setup, paragraphs)) for name, paragraphs in texts.items()
        },
    }

    def boxes_for(pitch: float) -> dict[str, Box]:
        counters = Need(
            max(_NARROWEST, pitch + 2), lambda width: Counters(board, pitch, width).height
        )
        return arrange(spec, setup, room, {**needs, "counters": counters}, ["board"])

    def pitch_in(box: Box, roomy: bool) -> float:
        unit = paper_geometry(spec, 1, roomy)
        return min(box.width / unit.width, box.height / unit.height)

    boxes = boxes_for(SMALLEST_PITCH)
    low, high = SMALLEST_PITCH, pitch_in(boxes["board"], False)
    for _ in range(8):
        middle = (low + high) / 2
        try:
            tried = boxes_for(middle)
        except RollwriteError:
            tried = {}
        if tried and pitch_in(tried["board"], False) >= middle:
            low, boxes = middle, tried
        else:
            high = middle
    pitch = min(low, pitch_in(boxes["board"], True))
    roomy = pitch >= CRAMPED
    return paper_geometry(spec, pitch if roomy else low, roomy), boxes


def _padded(need: Need) -> Need:
    return need._replace(
        width=need.width and need.width + 2 * _PAD,
        height=lambda width: need.height(width - 2 * _PAD),
    )


def _title_height(spec: WahooSpec, setup: PageSetup, width: float) -> float:
    """Return the least height at which the title and its subtitle can be set."""
    width = blocks.beside_logo(spec, width)
    for height in _TITLE_HEIGHTS[:-1]:
        with suppress(DoesNotFit):
            title(setup, Box(0, 0, width, height), spec.title, aim=tagline_key(spec))
            return height
    title(setup, Box(0, 0, width, _TITLE_HEIGHTS[-1]), spec.title, aim=tagline_key(spec))
    return _TITLE_HEIGHTS[-1]
