"""Everything that a game needs to know about the page it is drawn on."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from rollwrite.core.colours import WHITE, deepened, parse_colour, tint
from rollwrite.core.language_file import load_language
from rollwrite.core.lengths import parse_length
from rollwrite.core.model import Spec
from rollwrite.core.tomlfile import Keys
from rollwrite.language import ENGLISH, Language, Text
from rollwrite.page.fonts import Face, read_font
from rollwrite.page.paper import Paper, parse_paper
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.text import TextStyle, Typesetter

if TYPE_CHECKING:
    from rollwrite.page.pictures import Artwork


class Words:
    """The texts for one game's pages: the tables `page` and the game's, then the spec's own."""

    def __init__(self, language: Language, game: str, own: Mapping[str, str]) -> None:
        self.language = language
        self._texts: dict[str, str] = {}
        for source in (ENGLISH, language):
            self._texts |= {**source.table("page"), **source.table(game)}
        self._texts |= own

    def __call__(self, key: str, /, **blanks: object) -> str:
        """Return the text for a key, with its blanks filled in."""
        return self.language.fill(self._texts[key], blanks)

    def count(self, key: str, number: int, **blanks: object) -> str:
        """Return the text for a key in the plural form that suits the number."""
        return self(self.language.plural_key(self._texts, key, number), n=number, **blanks)

    def name(self, name: str) -> str:
        """Translate a built-in name, such as a title or a colour."""
        return self.language.name(name)


def _typesetter(spec: Spec) -> Typesetter:
    """Make a typesetter with the spec's own fonts, if it has any."""
    fonts = []
    for key in ("font", "title_font"):
        with spec.naming_file(("layout", key)):
            fonts.append(read_font(path) if (path := getattr(spec.layout, key)) else None)
    return Typesetter(*fonts)


class PageSetup(Struct):
    """The paper, format, language, fonts and colours of a print job, and its warnings."""

    paper: Paper
    margin: float
    format: str
    words: Words
    setter: Typesetter
    accent: str
    ink: str
    ink_saver: bool
    warnings: list[Text]
    shares_paper: bool = False  # several sheets go on one piece of paper
    pictures: "dict[tuple[Keys, str], Artwork]" = {}  # those read so far, by key and path
    too_coarse: set[Keys] = set()  # the pictures that have had their warning

    @classmethod
    def for_spec(cls, spec: Spec, file_format: str, font: str | None = None) -> "PageSetup":
        """Make the setup that a spec's [layout] asks for."""
        layout = spec.layout
        return cls(
            parse_paper(layout.paper).oriented(layout.orientation),
            parse_length(layout.margin),
            file_format,
            Words(load_language(layout.lang), spec.game, layout.text),
            Typesetter(read_font(font)) if font else _typesetter(spec),
            deepened(parse_colour(layout.accent), 0.6),
            deepened(parse_colour(layout.ink)),
            layout.ink_saver,
            [],
        )

    @property
    def area(self) -> Box:
        """The printable area of the paper."""
        whole = Box(0, 0, self.paper.width, self.paper.height)
        return whole.centred(*self.paper.printable(self.margin))

    @property
    def zoom(self) -> float:
        """The factor by which a design is enlarged on paper larger than A4 or Letter."""
        short, long = sorted(self.area[2:])
        return max(1.0, min(short / 204, long / 274))

    @property
    def canvas(self) -> Box:
        """The box to draw a design in: the printable area at (0, 0), divided by `zoom`."""
        return Box(0, 0, self.area.width / self.zoom, self.area.height / self.zoom)

    def canvas_page(self, shapes: Sequence[Shape], bookmark: str = "") -> Page:
        """Make a page from shapes drawn in `canvas`, enlarged to fill the printable area."""
        return self.page([Group(shapes, self.area.x, self.area.y, self.zoom)], bookmark)

    def page(self, shapes: Sequence[Shape], bookmark: str = "") -> Page:
        """Make a page from shapes in the paper's own coordinates."""
        return Page(self.paper.width, self.paper.height, shapes, bookmark)

    def pale_fill(self, colour: str, share: float) -> str:
        """Return a tint of the colour, or white when saving ink."""
        return WHITE if self.ink_saver else tint(colour, share)

    def type(self, size: float, face: Face = "plain", colour: str = "") -> TextStyle:
        """Return a text style, in the page's ink unless a colour is given."""
        return TextStyle(face, size, colour or self.ink)

    def warn(self, message: Text) -> None:
        """Add a warning, unless it is already there."""
        if message not in self.warnings:
            self.warnings.append(message)
