"""What a spec adds to the page of either game: its own blocks, notes, logo and background."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rollwrite.core.colours import WHITE
from rollwrite.core.model import Spec
from rollwrite.page.parts import text_columns, text_height
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Shape, Style, rectangle
from rollwrite.page.text import CENTRE, LEFT, TextStyle

if TYPE_CHECKING:
    from rollwrite.page.pictures import Artwork

_NARROWEST_TEXT = 24.0
_SMALLEST_PICTURE, _USUAL_PICTURE = 8.0, 28.0
_TEXT_SIZES = (11, 10, 9, 8, 7)  # in points: the largest that fits is used
_USUAL_TEXT = 9
_PAD = 1.5
_LOGO, _LOGO_GAP = 0.3, 2.5  # the most that it takes of the title's width, and the gap after it


class Need(NamedTuple):
    """The room that a block must have to be legible, and what it would like."""

    width: float
    height: Callable[[float], float]  # for a width
    grows: bool = False  # its rows share what the others leave
    wish: Callable[[float], float] | None = None
    wish_width: float = 0


def text_need(setup: PageSetup, paragraphs: Sequence[str]) -> Need:
    """Return the room for `paragraphs_in`."""
    if not paragraphs:
        return Need(0, lambda _: 0)
    return Need(_NARROWEST_TEXT, lambda width: text_height(setup, paragraphs, width), wish_width=52)


def paragraphs_in(setup: PageSetup, paragraphs: Sequence[str], box: Box) -> list[Shape]:
    """Set small print, a little larger if the box has room."""
    zooms = (z for z in (1.3, 1.15) if text_height(setup, paragraphs, box.width / z) * z <= box[3])
    zoom = next(zooms, 1)
    return [Group(text_columns(setup, paragraphs, Box(0, 0, box.width / zoom, 0)), *box[:2], zoom)]


class OwnBlock:
    """One of `[layout.blocks]`: a picture, a heading and a text, one under another."""

    def __init__(self, spec: Spec, setup: PageSetup, name: str) -> None:
        block = spec.layout.blocks[name]
        self._setup = setup
        self._heading = block.heading.strip()
        self._paragraphs = [text for text in block.text.splitlines() if text.strip()]
        self._picture: Artwork | None = None
        if block.image:
            from rollwrite.page.pictures import artwork

            self._picture = artwork(spec, setup, ("layout", "blocks", name, "image"), block.image)

    def need(self) -> Need:
        """Return the room for the block."""
        has_words = bool(self._heading or self._paragraphs)
        return Need(
            _NARROWEST_TEXT if has_words else _SMALLEST_PICTURE,
            lambda width: self._height(width, _TEXT_SIZES[-1], _SMALLEST_PICTURE),
            wish=self.usual_height,
            wish_width=52 if has_words else _USUAL_PICTURE,
        )

    def usual_height(self, width: float) -> float:
        """Return the height that the block takes where there is room."""
        return self._height(width, _USUAL_TEXT, _USUAL_PICTURE)

    def draw(self, box: Box) -> list[Shape]:
        """Draw the block. The picture takes the room that the words leave."""
        setup, width = self._setup, box.width
        sizes = (s for s in _TEXT_SIZES if self._height(width, s, _USUAL_PICTURE) <= box[3] + 1e-6)
        size = next(sizes, _TEXT_SIZES[-1])
        shapes: list[Shape] = []
        if self._picture:
            room = min(box.height - self._height(width, size, 0), width / self._picture.aspect)
            box = box.centred(width, room + self._height(width, size, 0))
            top, box = box.split_top(room)
            shapes.append(self._picture.fitted(setup, top))
        # Under a picture the words are its caption.
        box, anchor = box.inset(_PAD), CENTRE if self._picture else LEFT
        for text, style in self._texts(size):
            strip, box = box.split_top(setup.setter.height(text, box.width, style), size / 10)
            shapes += setup.setter.fit(text, strip, style, anchor)
        return shapes

    def _texts(self, size: float) -> list[tuple[str, TextStyle]]:
        setup = self._setup
        heading = [(self._heading, setup.type(size * 1.45, "title", setup.accent))]
        return heading * bool(self._heading) + [(p, setup.type(size)) for p in self._paragraphs]

    def _height(self, width: float, size: float, picture: float) -> float:
        measure = self._setup.setter.height
        texts = [measure(text, width - 2 * _PAD, style) for text, style in self._texts(size)]
        words = sum(texts) + (len(texts) - 1) * size / 10 + 2 * _PAD if texts else 0
        return words + (min(picture, width / self._picture.aspect) if self._picture else 0)


def own_blocks(spec: Spec, setup: PageSetup, boxes: Mapping[str, Box]) -> list[Shape]:
    """Draw those of the spec's own blocks that have a box."""
    names = (name for name in spec.layout.blocks if name in boxes)
    return [shape for name in names for shape in OwnBlock(spec, setup, name).draw(boxes[name])]


def lettered(spec: Spec, boxes: Mapping[str, Box]) -> list[Box]:
    """Return the boxes of the spec's own blocks that hold words."""
    blocks = spec.layout.blocks.items()
    return [boxes[name] for name, b in blocks if name in boxes and (b.heading or b.text)]


def with_logo(spec: Spec, setup: PageSetup, box: Box) -> tuple[list[Shape], Box]:
    """Draw the logo, if there is one, at the left of the title's box. Return the rest too."""
    if not spec.layout.art.logo:
        return [], box
    from rollwrite.page.pictures import art

    logo = art(spec, setup, "logo")
    assert logo
    place, rest = box.split_left(min(box.height * logo.aspect, box.width * _LOGO), _LOGO_GAP)
    return [logo.fitted(setup, place)], rest


def beside_logo(spec: Spec, width: float) -> float:
    """Return the least that `with_logo` leaves of a width."""
    return width * (1 - _LOGO) - _LOGO_GAP if spec.layout.art.logo else width


def background(
    spec: Spec, setup: PageSetup, clear: Iterable[Box], box: Box | None = None
) -> list[Shape]:
    """Cover a box, or the canvas, with the background, and keep the `clear` boxes white."""
    if not spec.layout.art.background:
        return []
    from rollwrite.page.pictures import art

    picture, box = art(spec, setup, "background"), box or setup.canvas
    if not picture:
        return []
    panels = (rectangle(one.inset(-1), Style(WHITE), 1.5) for one in clear if one.height > 0)
    return [Group([picture.covering(setup, box), *panels], clip=box)]
