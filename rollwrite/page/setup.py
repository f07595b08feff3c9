"""Everything that a game needs to know about the page it is drawn on."""

from collections.abc import Sequence

from msgspec import Struct

from rollwrite.core.colours import WHITE, deepened, parse_colour, tint
from rollwrite.core.language_file import load_language
from rollwrite.core.lengths import parse_length
from rollwrite.core.model import Spec
from rollwrite.language import Text
from rollwrite.page.fonts import Face, read_font
from rollwrite.page.paper import Paper, parse_paper
from rollwrite.page.shapes import Box, Group, Page, Shape
from rollwrite.page.text import Type, Typesetter
from rollwrite.page.words import Words


class PageSetup(Struct):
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

    @classmethod
    def for_spec(cls, spec: Spec, file_format: str, font: str | None = None) -> "PageSetup":
        layout = spec.layout
        return cls(
            parse_paper(layout.paper).oriented(layout.orientation),
            parse_length(layout.margin),
            file_format,
            Words(load_language(layout.lang), spec.game, layout.text),
            Typesetter(read_font(font) if font else None),
            deepened(parse_colour(layout.accent), 0.6),
            deepened(parse_colour(layout.ink)),
            layout.ink_saver,
            [],
        )

    @property
    def area(self) -> Box:
        """Where ink may go."""
        whole = Box(0, 0, self.paper.width, self.paper.height)
        return whole.centred(*self.paper.printable(self.margin))

    @property
    def zoom(self) -> float:
        """On large paper a design grows whole, so that its text keeps in proportion."""
        short, long = sorted(self.area[2:])
        return max(1.0, min(short / 204, long / 274))

    @property
    def stage(self) -> Box:
        """The area as a design sees it, before `staged` moves and enlarges it."""
        return Box(0, 0, self.area.width / self.zoom, self.area.height / self.zoom)

    def staged(self, shapes: Sequence[Shape], bookmark: str = "") -> Page:
        return self.page([Group(shapes, self.area.x, self.area.y, self.zoom)], bookmark)

    def page(self, shapes: Sequence[Shape], bookmark: str = "") -> Page:
        return Page(self.paper.width, self.paper.height, shapes, bookmark)

    def pale_fill(self, colour: str, share: float) -> str:
        """A pale fill, which the ink saver leaves white."""
        return WHITE if self.ink_saver else tint(colour, share)

    def type(self, size: float, face: Face = "plain", colour: str = "") -> Type:
        return Type(face, size, colour or self.ink)

    def warn(self, message: Text) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
