"""The board fitted to one page, empty or with a position on it."""

from collections.abc import Iterable

from rollwrite.page import furniture
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.text import CENTRE, DoesNotFit
from rollwrite.wahoo.board import board_of
from rollwrite.wahoo.drawing import played
from rollwrite.wahoo.drawing.counters import Counters, counter_size
from rollwrite.wahoo.drawing.plan import Planner
from rollwrite.wahoo.drawing.reminder import reminder
from rollwrite.wahoo.drawing.view import BoardView
from rollwrite.wahoo.model import WahooSpec
from rollwrite.wahoo.report import WahooReport
from rollwrite.wahoo.sizes import Sizes, true_size


def pages(spec: WahooSpec, press: Press, report: WahooReport | None = None) -> Iterable[Page]:
    if not report and (sizes := true_size(spec, required=press.format == "dxf")):
        from rollwrite.wahoo.drawing.workshop import true_size_pages

        return true_size_pages(spec, press, sizes)
    if report:
        text = played.commentary(press, report)
    else:
        text = reminder(spec.rules, press.words) if "rules" in spec.layout.panels else []
    try:
        return [_page(spec, press, text, report)]
    except DoesNotFit:
        page = _page(spec, press, [], report)
        press.warn("The reminder of the rules was left out, to keep the board legible.")
        return [page]


def log_page(spec: WahooSpec, press: Press) -> Page:
    words = press.words
    headings = words("log_colour"), words("log_roll"), words("log_move")
    example = words("log_example", colour=spec.board.seats[0])
    return furniture.log_page(press, spec.origin.reference, headings, ["players:"], example)


def _page(spec: WahooSpec, press: Press, text: list[str], report: WahooReport | None) -> Page:
    board, reference = board_of(spec), spec.origin.reference
    with_counters = "counters" in spec.layout.panels and not report
    plan = Planner(press, board, reference, text, with_counters).plan()
    pitch, words = plan.pitch, plan.words
    hole = pitch * min(0.62, board.nearest * 0.72)
    view = BoardView(spec, press, Sizes(counter_size(board, pitch), pitch, hole, pitch, 0))
    place = plan.board.centred(view.width, view.height)
    marbles = played.marbles(view, report) if report else ()
    paragraphs = furniture.text_columns(press, text, Box(0, 0, words.width / plan.zoom, 0))
    shapes: list[Shape] = [
        *furniture.title(press, plan.head, spec.title, CENTRE),
        Group([*view.coloured(with_symbols=not report), *marbles], place.x, place.y),
        Group(paragraphs, words.x, words.y, plan.zoom),
        *plan.foot.game_line(reference),
        *plan.foot.credit(),
    ]
    if with_counters:
        shapes += Counters(board, pitch, words.width).draw(press, view.colours, plan.counters)
    return press.staged(shapes)
