"""How to print: the choices that every game's pages take."""

import unicodedata
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.core.language_file import AUTO
from rollwrite.core.links import checked_link
from rollwrite.core.model import Spec
from rollwrite.game import Option
from rollwrite.language import Message, Quoted
from rollwrite.language.spelling import printable

if TYPE_CHECKING:
    from rollwrite.page.setup import PageSetup

S = TypeVar("S", bound=Spec)
LAYOUT_FLAGS = ("paper", "orientation", "margin", "lang", "ink_saver")
PRINT_OPTIONS = (
    Option("paper", "text", Message("print-options.paper")),
    Option(
        "orientation", "choice", Message("print-options.orientation"), ("portrait", "landscape")
    ),
    Option("margin", "length", Message("print-options.margin")),
    Option("copies", "count", Message("print-options.copies")),
    Option("per_page", "choice", Message("print-options.per_page"), (1, 2, 4)),
    Option("ink_saver", "switch", Message("print-options.ink_saver")),
    Option("log_page", "flag", Message("print-options.log_page")),
    Option("how_to_play", "flag", Message("print-options.how_to_play")),
    Option("cover", "flag", Message("print-options.cover")),
    Option("duplex", "flag", Message("print-options.duplex")),
    Option("font", "file", Message("print-options.font")),
    Option("dpi", "count", Message("print-options.dpi"), most=100_000),
)
LONGEST_ROUND = 30  # characters
ROUND = Option("round", "text", Message("print-options.round", most=LONGEST_ROUND))


class Printing(Struct, frozen=True):
    """The options of a print job. None leaves the choice to the spec."""

    paper: str | None = None
    orientation: str | None = None
    margin: str | None = None
    lang: str | None = None
    ink_saver: bool | None = None
    font: str | None = None
    copies: int = 1
    per_page: int = 1
    log_page: bool = False
    how_to_play: bool = False
    cover: bool = False
    duplex: bool = False
    dpi: int = 150
    link: str | None = None  # for a layout with a QR code: the address that it opens
    round: str | None = None  # for a sheet: the name of its round, from `round_name`
    usual_lang: str = "en"  # for a spec that leaves its language to whoever prints it
    preview: int | None = None  # give only this page, counted from 0, and as SVG

    def __post_init__(self) -> None:
        if self.copies < 1 or self.dpi < 1 or self.per_page not in (1, 2, 4):
            raise RollwriteError(Message("print-options.out_of_range"))
        if self.orientation not in (None, "portrait", "landscape"):
            raise RollwriteError(Message("print-options.bad_orientation"))

    def laid_out(self, spec: S) -> S:
        """Return the spec with these options in place of its own layout's."""
        flags = {key: getattr(self, key) for key in LAYOUT_FLAGS if getattr(self, key) is not None}
        if self.link is not None and hasattr(spec.layout, "link"):
            flags["link"] = checked_link(self.link)
        return replace(spec, layout=replace(spec.layout, **flags))

    def language_of(self, spec: Spec) -> str:
        """Return the language in which this spec is printed."""
        lang = self.laid_out(spec).layout.lang
        return self.usual_lang if lang.lower() == AUTO else lang

    def setup(self, spec: Spec, file_format: str) -> "PageSetup":
        """Work out the paper, fonts, colours and language for this spec."""
        from rollwrite.page.setup import PageSetup

        spec = self.laid_out(spec)
        spec = replace(spec, layout=replace(spec.layout, lang=self.language_of(spec)))
        return PageSetup.for_spec(spec, file_format, self.font)


def round_name(text: str | None) -> str | None:
    """Tidy the spaces and accents of a round's name, and refuse one that is empty or too long."""
    if text is None:
        return None
    name = " ".join(printable(unicodedata.normalize("NFC", text)).split())
    if not 0 < len(name) <= LONGEST_ROUND:
        problem = Message("print-options.bad_round", name=Quoted(name), most=LONGEST_ROUND)
        raise RollwriteError(problem)
    return name
