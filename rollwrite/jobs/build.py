"""Printing: from a spec, or a checked game, to files."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.core.phrases import listed
from rollwrite.games import GAMES
from rollwrite.log.report import Report
from rollwrite.page.imposition import Draw, impose
from rollwrite.page.output import PICTURES, format_of, write_pages
from rollwrite.page.press import Press
from rollwrite.page.shapes import Page

S = TypeVar("S", bound=Spec)
LAYOUT_FLAGS = ("paper", "orientation", "margin", "lang", "ink_saver")


class Printing(Struct, frozen=True):
    """How to print. None leaves the choice to the spec."""

    paper: str | None = None
    orientation: str | None = None
    margin: str | None = None
    lang: str | None = None
    ink_saver: bool | None = None
    font: str | None = None
    copies: int = 1
    per_page: int = 1
    log_page: bool = False
    dpi: int = 150

    def __post_init__(self) -> None:
        if self.copies < 1 or self.dpi < 1 or self.per_page not in (1, 2, 4):
            raise RollwriteError("copies and dpi start at 1, and per_page is 1, 2 or 4.")
        if self.orientation not in (None, "portrait", "landscape"):
            raise RollwriteError('The orientation is "portrait" or "landscape".')

    def laid_out(self, spec: S) -> S:
        """The spec with these flags over its own layout."""
        flags = {key: getattr(self, key) for key in LAYOUT_FLAGS if getattr(self, key) is not None}
        return replace(spec, layout=replace(spec.layout, **flags))

    def press(self, spec: Spec, file_format: str) -> Press:
        return Press.for_spec(self.laid_out(spec), file_format, self.font)


class Printed(Struct, frozen=True):
    files: tuple[str, ...]
    pages: int
    warnings: tuple[str, ...]


def with_options(spec: Spec, options: dict[str, Any]) -> Spec:
    """Apply the flags that belong to one game, and refuse those of another."""
    game = GAMES[spec.game]
    given = {
        key: value for key, value in options.items() if value is not None and value is not False
    }
    for key in given.keys() - game.options:
        owners = listed(other.name for other in GAMES.values() if key in other.options)
        raise RollwriteError(f"--{key} is for {owners}, and this is {game.name}. Leave it out.")
    return game.with_options(spec, given) if given else spec


def build(spec: Spec, output: str, printing: Printing) -> Printed:
    game = GAMES[spec.game]

    def draw(press: Press) -> Iterator[Page]:
        yield from game.pages(spec, press)
        if printing.log_page:
            yield game.log_page(spec, press)

    if format_of(output, game.formats) == "dxf" and (printing.copies > 1 or printing.log_page):
        raise RollwriteError("A DXF file holds one board. Leave out --copies and --log-page.")
    return print_all([(spec, draw)], output, printing, game.formats)


def draw_played(games: Sequence[tuple[Report, Spec]], output: str, printing: Printing) -> Printed:
    """Each game as it was played, one after another."""
    drawings = [
        (spec, partial(GAMES[spec.game].pages, spec, report=report)) for report, spec in games
    ]
    return print_all(drawings, output, printing)


def print_all(
    drawings: Sequence[tuple[Spec, Draw]],
    output: str,
    printing: Printing,
    formats: Sequence[str] = PICTURES,
) -> Printed:
    file_format = format_of(output, formats)
    specs = {id(spec): spec for spec, _ in drawings}
    press_for = {key: printing.press(spec, file_format) for key, spec in specs.items()}
    pages: Iterable[Page] = chain.from_iterable(
        impose(draw, press_for[id(spec)], printing.copies, printing.per_page)
        for spec, draw in drawings
    )
    files, count = write_pages(pages, output, drawings[0][0].title, printing.dpi)
    warnings = [warning for press in press_for.values() for warning in press.warnings]
    if missing := sorted(set().union(*(press.setter.missing for press in press_for.values()))):
        names = listed(f"{letter} (U+{ord(letter):04X})" for letter in missing[:20])
        more = f", and {len(missing) - 20} more" if len(missing) > 20 else ""
        warnings.append(f"The font cannot print {names}{more}. Give --font a .ttf file that can.")
    return Printed(tuple(files), count, tuple(dict.fromkeys(warnings)))
