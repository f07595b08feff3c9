"""The board fitted to one page, empty or with a position on it."""

import math
from collections.abc import Iterable

from rollwrite.core.colours import tint
from rollwrite.page import furniture
from rollwrite.page.press import Press
from rollwrite.page.shapes import Box, Group, Page, Shape, Style, around, line
from rollwrite.page.text import CENTRE, DoesNotFit
from rollwrite.wahoo.board import board_of
from rollwrite.wahoo.drawing import art, played
from rollwrite.wahoo.drawing.reminder import reminder
from rollwrite.wahoo.drawing.view import SMALLEST_PITCH, BoardView
from rollwrite.wahoo.model import WahooSpec
from rollwrite.wahoo.report import WahooReport
from rollwrite.wahoo.sizes import Sizes, true_size

_COUNTER = 0.76  # in pitches, as is the hole
_HOLE = 0.62
_CAPTION = 5.0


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
    foot = furniture.Foot(press, press.stage, spec.origin.reference)
    body, board = foot.above, board_of(spec)
    span = around(board.outline(1))
    beside = body.width > body.height * 1.15
    space, rest = body.split_right(
        max(56, body.width - span.width / span.height * body.height - 5), 5
    )
    if not beside:
        space = body
    head, space = space.split_top(19 if body.height > 185 else 14, 1.5)
    words_tall = furniture.text_height(press, text, space.width) + 2 if text else 0
    with_counters = "counters" in spec.layout.panels and not report
    # Counters are as large as the holes, so they and the board share what room there is.
    pitch = min((rest if beside else body).width / span.width, body.height / span.height)
    while True:
        counters_tall = _counters_height(spec, space.width, pitch) if with_counters else 0
        needed = words_tall + counters_tall + (0 if beside else pitch * span.height)
        if needed <= space.height or pitch < SMALLEST_PITCH:
            break
        pitch *= 0.99
    hole = pitch * min(_HOLE, board.nearest * 0.72)
    view = BoardView(spec, press, Sizes(_counter_size(spec, pitch), pitch, hole, pitch, 0))
    counters, space = space.split_bottom(counters_tall)
    # Room that the board cannot use goes to larger words.
    zoom = 1.0
    for larger in (1.15, 1.3) if text else ():
        tall = furniture.text_height(press, text, space.width / larger) * larger + 3
        if tall <= space.height - (0 if beside else view.height):
            zoom, words_tall = larger, tall
    if with_counters and not beside:
        # The foot goes above the counters, or it would be cut off with them.
        counters, kept = press.stage.split_bottom(counters_tall - 0.6, 0.6)
        foot = furniture.Foot(press, kept, spec.origin.reference)
    if beside:
        words, place = space.split_top(3)[1], rest.centred(view.width, view.height)
    else:
        slack = (space.height - words_tall - view.height) / 3
        place, words = space.split_top(slack)[1].split_top(view.height, slack + 2)
        place = place.centred(view.width, view.height)
    on_board = view.coloured(with_symbols=not report)
    shapes: list[Shape] = [
        *furniture.title(press, head, spec.title, CENTRE),
        Group([*on_board, *(played.marbles(view, report) if report else ())], place.x, place.y),
        Group(
            furniture.text_columns(press, text, Box(0, 0, words.width / zoom, 0)), *words[:2], zoom
        ),
        *(_counters(view, counters) if with_counters else ()),
        *foot.game_line(spec.origin.reference),
        *foot.credit(),
    ]
    return press.staged(shapes)


def _counter_size(spec: WahooSpec, pitch: float) -> float:
    return pitch * min(_COUNTER, board_of(spec).nearest * 0.92)


def _counter_grid(spec: WahooSpec, width: float, pitch: float) -> tuple[int, int, float]:
    """Columns, rows and a cell's size. A seat's counters stay in one row where they can."""
    board = board_of(spec)
    cell = _counter_size(spec, pitch) + 1.2
    columns = max(1, int(width // cell))
    if columns >= board.marbles:
        rows = math.ceil(board.seats / (columns // board.marbles))
        columns = math.ceil(board.seats / rows) * board.marbles
    return columns, math.ceil(board.seats * board.marbles / columns), cell


def _counters_height(spec: WahooSpec, width: float, pitch: float) -> float:
    _, rows, cell = _counter_grid(spec, width, pitch)
    return _CAPTION + rows * cell


def _counters(view: BoardView, box: Box) -> list[Shape]:
    press, marbles = view.press, view.board.marbles
    columns, rows, cell = _counter_grid(view.spec, box.width, view.pitch)
    caption, rest = box.split_top(_CAPTION)
    cut = [(box.x + 0.2, box.y + 0.8), (box.right - 0.2, box.y + 0.8)]
    shapes: list[Shape] = [
        line(cut, Style(None, tint(press.ink, 0.6), 0.2, (1.6, 1.2))),
        *press.setter.fit(
            press.words("counters"), caption.split_top(1.2)[1], press.type(7), CENTRE
        ),
    ]
    places = rest.centred(columns * cell, rest.height).cells(columns, rows)
    for index, place in enumerate(places[: view.board.seats * marbles]):
        seat = index // marbles
        colour = view.colours[seat]
        shapes += art.counter(
            seat, place.centre, view.sizes.marble, colour, press.ink, press.ink_saver
        )
    return shapes
