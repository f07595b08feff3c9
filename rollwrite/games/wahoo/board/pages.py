"""Wahoo's pages: the board fitted to one page, empty or with a position on it, and the rest."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwrite.engine.pages import PageMap, moved
from rollwrite.engine.report import Report
from rollwrite.games.wahoo.board import played
from rollwrite.games.wahoo.board.art import SYMBOLS
from rollwrite.games.wahoo.board.counters import Counters
from rollwrite.games.wahoo.board.heading import heading
from rollwrite.games.wahoo.board.map import board_map
from rollwrite.games.wahoo.board.painting import painted
from rollwrite.games.wahoo.board.palette import Palette
from rollwrite.games.wahoo.board.plan import PageFitter, Plan, fitted
from rollwrite.games.wahoo.board.reminder import small_print
from rollwrite.games.wahoo.board.sizes import true_size
from rollwrite.games.wahoo.checking.report import WahooReport
from rollwrite.games.wahoo.notation.words import LogWords
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.language import Message
from rollwrite.page import log_page as ruled
from rollwrite.page.paragraphs import text_columns
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.text import DoesNotFit

_SCREEN_PITCH = 12.0


def pages(spec: WahooSpec, setup: PageSetup, report: Report | None = None) -> Iterable[Page]:
    assert report is None or isinstance(report, WahooReport)
    if report:
        # The log may name teams that the spec does not.
        return [_played_page(replace(spec, board=report.spec.board), setup, report)]
    if sizes := true_size(spec, required=setup.format == "dxf"):
        from rollwrite.games.wahoo.board.workshop import true_size_pages

        return true_size_pages(spec, setup, sizes)
    return [_blank_page(spec, setup)[0]]


def log_page(spec: WahooSpec, setup: PageSetup) -> Page:
    words = setup.words
    headings = words("log_colour"), words("log_roll"), words("log_move")
    log = LogWords(spec, words.language)
    example = words("log_example", colour=log.colour(0))
    return ruled.log_page(setup, spec.origin.pinned, headings, [log.keyed("players")], example)


def how_to_play(spec: WahooSpec, setup: PageSetup) -> Iterable[Page]:
    from rollwrite.games.wahoo.board.lesson.page import lesson_pages

    return lesson_pages(spec, setup)


def page_map(spec: WahooSpec, setup: PageSetup) -> PageMap:
    if sizes := true_size(spec, required=setup.format == "dxf"):
        from rollwrite.games.wahoo.board.workshop import true_size_map

        return true_size_map(spec, setup, sizes)
    _, plan = _blank_page(spec, setup)
    on_stage = moved(board_map(plan.geometry), plan.board.x, plan.board.y)
    return moved(on_stage, setup.area.x, setup.area.y, setup.zoom)


def board_alone(spec: WahooSpec, setup: PageSetup) -> tuple[Page, PageMap]:
    geometry, palette = fitted(spec, _SCREEN_PITCH), Palette(spec, setup)
    page = Page(geometry.width, geometry.height, painted(geometry, setup, with_symbols=False))
    places = board_map(geometry)
    seats = [
        {**seat, "colour": tones.own, "symbol": symbol, "symbol_colour": tones.on}
        for seat, tones, symbol in zip(places["seats"], palette.seats, SYMBOLS, strict=False)
    ]
    sizes = {"pitch": geometry.pitch, "marble": geometry.sizes.marble * played.MARBLE}
    return page, {**places, "seats": seats, **sizes}


def _blank_page(spec: WahooSpec, setup: PageSetup) -> tuple[Page, Plan]:
    rules, notes = small_print(spec, setup)
    try:
        return _page(spec, setup, rules + notes)
    except DoesNotFit:
        drawn = _page(spec, setup, notes)
        setup.warn(Message("wahoo-board.rules_left_out"))
        return drawn


def _played_page(spec: WahooSpec, setup: PageSetup, report: WahooReport) -> Page:
    try:
        return _page(spec, setup, played.commentary(setup, report), report)[0]
    except DoesNotFit:
        page, _ = _page(spec, setup, [], report)
        setup.warn(Message("wahoo-board.standings_left_out"))
        return page


def _page(
    spec: WahooSpec, setup: PageSetup, text: list[str], report: WahooReport | None = None
) -> tuple[Page, Plan]:
    with_counters = "counters" in spec.layout.panels and not report
    plan = PageFitter(setup, spec, text, with_counters).plan()
    geometry, words, palette = plan.geometry, plan.words, Palette(spec, setup)
    board = painted(geometry, setup, with_symbols=not report)
    board += played.position(geometry, palette, report) if report else ()
    paragraphs = text_columns(setup, text, Box(0, 0, words.width / plan.zoom, 0))
    shapes: list[Shape] = [
        *heading(spec, setup, plan.head),
        Group(board, plan.board.x, plan.board.y),
        Group(paragraphs, words.x, words.y, plan.zoom),
        *plan.foot.game_line(spec.origin.pinned),
        *plan.foot.credit(),
    ]
    if with_counters:
        counters = Counters(geometry.board, geometry.pitch, words.width)
        shapes += counters.draw(setup, palette, plan.counters)
    return setup.staged(shapes), plan
