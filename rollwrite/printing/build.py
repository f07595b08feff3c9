"""Printing: from a spec, or a checked game, to bytes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any

from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.engine.report import Report
from rollwrite.games import GAMES
from rollwrite.language import Listed, Message
from rollwrite.page.imposition import Draw, impose
from rollwrite.page.output import Document, refuse_too_many, render
from rollwrite.page.page_map import HasMap, HasNameLine, PageMap, Teaches
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page
from rollwrite.page.text import font_warnings
from rollwrite.printing.mapping import first_page_map
from rollwrite.printing.options import Printing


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
    """With names, a sheet for each."""
    extras = printing.copies > 1 or printing.log_page or printing.how_to_play
    if file_format == "dxf" and extras:
        raise RollwriteError(Message("build.one_dxf"))
    refuse_too_many(len(names) * printing.copies // printing.per_page, file_format)
    return print_all([(spec, _drawing(spec, printing, names))], file_format, printing)


def build_map(
    spec: Spec, file_format: str, printing: Printing, names: Sequence[str] = ()
) -> PageMap:
    """Where things are on the first page that `build` gives."""
    pages = GAMES[spec.game].pages()
    if not isinstance(pages, HasMap):
        raise _not_for("--map", spec)
    return first_page_map(
        _drawing(spec, printing, names),
        lambda setup: repeat(pages.page_map(spec, setup), len(names) or 1),
        printing.setup(spec, file_format),
        printing,
    )


def _drawing(spec: Spec, printing: Printing, names: Sequence[str]) -> Draw:
    spec, pages = printing.laid_out(spec), GAMES[spec.game].pages()
    sheets: Draw = partial(pages.pages, spec)
    if names:
        if not isinstance(pages, HasNameLine):
            raise _not_for("--names", spec)
        sheets = partial(pages.named_pages, spec, names)

    def draw(setup: PageSetup) -> Iterator[Page]:
        yield from sheets(setup)
        if printing.log_page:
            yield from repeat(pages.log_page(spec, setup), len(names) or 1)

    return draw


def _not_for(flag: str, spec: Spec) -> RollwriteError:
    return RollwriteError(Message("build.not_for", flag=flag, game=spec.game))


def draw_played(
    games: Sequence[tuple[Report, Spec]], file_format: str, printing: Printing
) -> Document:
    """Each game as it was played, one after another."""
    drawings = [
        (spec, partial(GAMES[spec.game].pages().pages, spec, report=report))
        for report, spec in games
    ]
    return print_all(drawings, file_format, printing)


def print_all(
    drawings: Sequence[tuple[Spec, Draw]],
    file_format: str,
    printing: Printing,
) -> Document:
    first = drawings[0][0]
    specs = {id(spec): spec for spec, _ in drawings}
    setup_for = {key: printing.setup(spec, file_format) for key, spec in specs.items()}
    pages: Iterable[Page] = chain.from_iterable(
        impose(draw, setup_for[id(spec)], printing.copies, printing.per_page)
        for spec, draw in drawings
    )
    if printing.how_to_play:
        teacher = GAMES[first.game].pages()
        if not isinstance(teacher, Teaches):
            raise _not_for("--how-to-play", first)
        # Once and at full size, however the sheets are printed: it is for the table or the wall.
        lesson = impose(partial(teacher.how_to_play, first), setup_for[id(first)], 1, 1)
        pages = chain(pages, lesson)
    if printing.preview is None:
        document = render(pages, file_format, first.title, printing.dpi)
    else:
        document = _preview(pages, printing.preview, first.title)
    warnings = [warning for setup in setup_for.values() for warning in setup.warnings]
    warnings += font_warnings(setup.setter for setup in setup_for.values())
    return replace(document, warnings=tuple(dict.fromkeys(warnings)))


def _preview(pages: Iterable[Page], index: int, title: str) -> Document:
    """That page or else the last, with the count of them all."""
    shown, count = [], 0
    for count, page in enumerate(pages, 1):
        refuse_too_many(count, "pdf")
        if count <= index + 1:
            shown = [page]
    return replace(render(shown, "svg", title, 1), pages=count)
