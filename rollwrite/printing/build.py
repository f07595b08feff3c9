"""Printing: from a spec to the bytes of its sheets, its board or a booklet."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any

from msgspec import field
from msgspec.structs import replace

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.rules.solutions import SolvedField
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.games import GAMES
from rollwrite.language import Listed, Message
from rollwrite.page.imposition import Draw, impose
from rollwrite.page.output import Document, refuse_too_many, render
from rollwrite.page.page_map import PageMap, moved
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Group, Page, Shape
from rollwrite.page.text import font_warnings
from rollwrite.printing.options import Printing

Answers = Sequence[Sequence[SolvedField]]  # for each sheet; empty if none were asked for


def with_options(spec: Spec, options: dict[str, Any]) -> Spec:
    """Apply the flags that belong to one game, and refuse those of another."""
    game = GAMES[spec.game]
    given = {
        key: value for key, value in options.items() if value is not None and value is not False
    }
    for key in sorted(given.keys() - {option.name for option in game.options}):
        owners = (
            other.name
            for other in GAMES.values()
            if any(option.name == key for option in other.options)
        )
        flag = "--" + key.replace("_", "-")
        raise RollwriteError(
            Message("build.other_games", flag=flag, owners=Listed(owners), game=game.name)
        )
    chosen: Spec = game.with_options(spec, given) if given else spec
    return chosen


def build(spec: Spec, file_format: str, printing: Printing, names: Sequence[str] = ()) -> Document:
    """Print a spec. With names, there is a sheet for each."""
    extras = printing.copies > 1 or printing.log_page or printing.how_to_play
    if file_format == "dxf" and extras:
        raise RollwriteError(Message("build.one_dxf"))
    refuse_too_many(len(names) * printing.copies // printing.per_page, file_format)
    return print_all([(spec, _drawing(spec, printing, names))], file_format, printing)


def build_map(
    spec: Spec, file_format: str, printing: Printing, names: Sequence[str] = ()
) -> PageMap:
    """Return where things are on the first page that `build` gives."""

    def maps(setup: PageSetup) -> Iterable[PageMap]:
        if not isinstance(spec, BullsSpec):
            return [GAMES[spec.game].pages().page_map(spec, setup)]
        from rollwrite.bulls.sheet.pages import page_map

        return repeat(page_map(spec, setup, printing.round or ""), len(names) or 1)

    draw = _drawing(spec, printing, names)
    return first_page_map(draw, maps, printing.setup(spec, file_format), printing)


def _drawing(spec: Spec, printing: Printing, names: Sequence[str]) -> Draw:
    spec, pages = printing.laid_out(spec), GAMES[spec.game].pages()
    sheets: Draw = partial(pages.pages, spec)
    if names or printing.round:
        if not isinstance(spec, BullsSpec):
            flag = "--names" if names else "--round"
            raise RollwriteError(Message("build.not_for", flag=flag, game=spec.game))
        from rollwrite.bulls.sheet.pages import blank_sheets

        sheets = partial(blank_sheets, spec, names, printing.round or "")

    def draw(setup: PageSetup) -> Iterator[Page]:
        yield from sheets(setup)
        if printing.log_page:
            yield from repeat(pages.log_page(spec, setup), len(names) or 1)

    return draw


def booklet_sheets(specs: Sequence[Spec]) -> list[BullsSpec]:
    """Return these specs, or raise an error if they are too unlike to share a booklet."""
    from rollwrite.bulls.sheet.pages import design_of

    sheets = [spec for spec in specs if isinstance(spec, BullsSpec)]
    designs = [*map(design_of, sheets)]
    if not sheets or len(sheets) < len(specs) or any(one != designs[0] for one in designs):
        raise RollwriteError(Message("build.unlike_sheets"))
    return sheets


def print_booklet(
    sheets: Sequence[BullsSpec],
    answers: Answers,
    file_format: str,
    printing: Printing,
    names: Sequence[str] = (),
    command: str = "",
) -> Document:
    """Print sheets, each with its answers and name if given. `command` makes them again."""
    draw = _booklet_drawing(sheets, answers, printing, names, command)
    return print_all([(sheets[0], draw)], file_format, printing)


def booklet_map(
    sheets: Sequence[BullsSpec], answers: Answers, file_format: str, printing: Printing
) -> PageMap:
    """Return where things are on the first page that `print_booklet` gives."""
    from rollwrite.bulls.sheet.pages import booklet_maps

    draw = _booklet_drawing(sheets, answers, printing)
    maps = partial(booklet_maps, sheets, printing.round or "")
    return first_page_map(draw, maps, printing.setup(sheets[0], file_format), printing)


def _booklet_drawing(
    sheets: Sequence[BullsSpec],
    answers: Answers,
    printing: Printing,
    names: Sequence[str] = (),
    command: str = "",
) -> Draw:
    from rollwrite.bulls.sheet.pages import booklet, log_page

    sheets = [*map(printing.laid_out, sheets)]

    def draw(setup: PageSetup) -> Iterator[Page]:
        yield from booklet(sheets, answers, names, command, printing.round or "", setup)
        if printing.log_page:
            yield from (log_page(sheet, setup) for sheet in sheets)

    return draw


def print_all(
    drawings: Sequence[tuple[Spec, Draw]],
    file_format: str,
    printing: Printing,
) -> Document:
    """Lay drawings out on paper, one after another, and render them."""
    first = drawings[0][0]
    specs = {id(spec): spec for spec, _ in drawings}
    setup_for = {key: printing.setup(spec, file_format) for key, spec in specs.items()}
    pages: Iterable[Page] = chain.from_iterable(
        impose(draw, setup_for[id(spec)], printing.copies, printing.per_page)
        for spec, draw in drawings
    )
    if printing.how_to_play:
        how_to_play = GAMES[first.game].pages().how_to_play
        # Once and at full size, however the sheets are printed: it is for the table or the wall.
        lesson = impose(partial(how_to_play, first), setup_for[id(first)], 1, 1)
        pages = chain(pages, lesson)
    if printing.preview is None:
        document = render(pages, file_format, first.title, printing.dpi)
    else:
        document = _preview(pages, printing.preview, first.title)
    warnings = [warning for setup in setup_for.values() for warning in setup.warnings]
    warnings += font_warnings(setup.setter for setup in setup_for.values())
    return replace(document, warnings=tuple(dict.fromkeys(warnings)))


def _preview(pages: Iterable[Page], index: int, title: str) -> Document:
    """Render one page as SVG (the last, if there are too few), and count all the pages."""
    shown, count = [], 0
    for count, page in enumerate(pages, 1):
        refuse_too_many(count, "pdf")
        if count <= index + 1:
            shown = [page]
    return replace(render(shown, "svg", title, 1), pages=count)


class _MapHolder(Group, frozen=True):
    """An empty group that holds a page map, so that imposition moves the map with its page."""

    places: PageMap = field(default_factory=dict)


def first_page_map(
    draw: Draw,
    maps: Callable[[PageSetup], Iterable[PageMap]],
    setup: PageSetup,
    printing: Printing,
) -> PageMap:
    """Map the first printed page. `maps` match the leading pages of `draw`.

    Further sheets on the same page go under `more`.
    """

    def with_maps(setup: PageSetup) -> Iterator[Page]:
        for page, places in zip(draw(setup), chain(maps(setup), repeat({})), strict=False):
            yield replace(page, shapes=[*page.shapes, _MapHolder((), places=places)])

    copies = min(printing.copies, printing.per_page)
    page = next(impose(with_maps, setup, copies, printing.per_page))
    first, *more = _maps_in(page.shapes)
    return {**first, "paper": [page.width, page.height], **({"more": more} if more else {})}


def _maps_in(shapes: Iterable[Shape]) -> Iterator[PageMap]:
    for shape in shapes:
        if isinstance(shape, _MapHolder) and shape.places:
            yield shape.places
        elif isinstance(shape, Group):
            yield from (moved(m, shape.x, shape.y, shape.scale) for m in _maps_in(shape.shapes))


def map_json(places: PageMap) -> str:
    """Format a page map as JSON, rounded to 0.01 mm."""

    def rounded(value: object) -> object:
        if isinstance(value, Mapping):
            return {key: rounded(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [*map(rounded, value)]
        return round(value, 2) if isinstance(value, float) else value

    return json.dumps(rounded(places)) + "\n"
