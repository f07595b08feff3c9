"""A page as SVG, in millimetres.

Only browsers support embedded fonts. So each letter is drawn from its outline, which is stored
once, and invisible text lies over it for searching, copying and screen readers. There is no style
sheet, and ids are derived from content, so several pages can be inlined in one web page.
"""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape

from rollwrite.core.lengths import POINT, format_number
from rollwrite.page.fonts import EM, Font
from rollwrite.page.outlines import glyph, outline
from rollwrite.page.shapes import Bitmap, Circle, Group, Page, Path, Picture, Shape, Style, TextRun

_ANCHORS = {0.0: "", 0.5: ' text-anchor="middle"', 1.0: ' text-anchor="end"'}
_LINKS = 'xmlns:xlink="http://www.w3.org/1999/xlink"'
_LAYERS = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'


def render_svg(page: Page, title: str, on_paper: bool = True) -> bytes:
    """Write the page as SVG, on a white background if `on_paper` is set."""
    writer = _Writer(page.outline_text)
    body = list(writer.elements(page.shapes))
    width, height = _number(page.width), _number(page.height)
    paper = f'<rect width="{width}" height="{height}" fill="#fff"/>'  # a machine would cut it
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {_LAYERS if page.outline_text else _LINKS} '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" '
        'stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif">',
        f"<title>{escape(title)}</title>",
        *(["<defs>", *writer.definitions.values(), "</defs>"] if writer.definitions else []),
        *([paper] if on_paper and not page.outline_text else []),
        *body,
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


class _Writer:
    def __init__(self, for_machines: bool) -> None:
        self._for_machines = for_machines
        self._ids: set[str] = set()
        self._art: dict[int, str] = {}
        self.definitions: dict[str, str] = {}

    def elements(self, shapes: Iterable[Shape]) -> Iterator[str]:
        """Yield the shapes' SVG elements, and collect what they refer to in `definitions`."""
        for shape in shapes:
            if isinstance(shape, Group):
                yield from self._group(shape)
            elif isinstance(shape, Circle):
                place = f'cx="{_number(shape.x)}" cy="{_number(shape.y)}"'
                yield f'<circle {place} r="{_number(shape.radius)}" {_paint(shape.style)}/>'
            elif isinstance(shape, Path):
                yield _path(shape)
            elif isinstance(shape, Picture):
                yield self._picture(shape)
            elif self._for_machines:
                yield _path(outline(shape), f'aria-label="{escape(shape.text)}" ')
            else:
                yield self._text(shape)

    def _is_new(self, name: str) -> bool:
        known = name in self._ids
        self._ids.add(name)
        return not known

    def _group(self, group: Group) -> Iterator[str]:
        attributes = ""
        if group.layer and self._is_new(group.layer):
            attributes = f' id="{group.layer}"'
            if self._for_machines:
                attributes += f' inkscape:groupmode="layer" inkscape:label="{group.layer}"'
        if move := _move(group.x, group.y, group.turn, group.scale):
            attributes += f' transform="{move}"'
        if group.clip:
            box = 'x="{}" y="{}" width="{}" height="{}"'.format(*map(_number, group.clip))
            name = f"clip{zlib.crc32(box.encode()):x}"
            if self._is_new(name):
                yield f'<clipPath id="{name}"><rect {box}/></clipPath>'
            attributes += f' clip-path="url(#{name})"'
        yield f"<g{attributes}>"
        if group.shared and not self._for_machines:
            yield self._shared(group.shapes)
        else:
            yield from self.elements(group.shapes)
        yield "</g>"

    def _shared(self, shapes: Sequence[Shape]) -> str:
        """Store repeated shapes once, unless they hold text, which a search would then miss."""
        if id(shapes) not in self._art:
            content = "".join(self.elements(shapes))
            if "<text" in content:
                return content
            name = self._art[id(shapes)] = f"art{zlib.crc32(content.encode()):x}"
            self.definitions[name] = f'<g id="{name}">{content}</g>'
        return f'<use xlink:href="#{self._art[id(shapes)]}"/>'

    def _picture(self, picture: Picture) -> str:
        bitmap, box, name = picture.bitmap, picture.box, f"picture{picture.bitmap.name}"
        if name not in self.definitions:
            self.definitions[name] = (
                f'<image id="{name}" x="{-bitmap.width / 2}" y="{-bitmap.height / 2}" '
                f'width="{bitmap.width}" height="{bitmap.height}" xlink:href="{_data(bitmap)}"/>'
            )
        move = _move(*box.centre, picture.turn, box.width / bitmap.width)
        return f'<use xlink:href="#{name}" transform="{move}"/>'

    def _text(self, text: TextRun) -> str:
        uses, along = [], 0.0
        for letter in text.text:
            name, definition = _letter(text.font, letter)
            if definition:
                self.definitions[name] = definition
                uses.append(
                    f'<use xlink:href="#{name}"' + (f' x="{along:.0f}"/>' if along else "/>")
                )
            along += text.font.advance(letter)
        size, x, y = text.size * POINT, _number(text.x), _number(text.y)
        both = (
            f'<g transform="{_move(text.left, text.y, 0, size / EM)}" fill="{text.colour}">'
            f'{"".join(uses)}</g><text x="{x}" y="{y}" font-size="{_number(size)}"'
            f'{_ANCHORS[text.anchor]} textLength="{_number(text.width)}" fill-opacity="0">'
            f"{escape(text.text)}</text>"
        )
        return (
            f'<g transform="rotate({_number(text.turn)} {x} {y})">{both}</g>' if text.turn else both
        )


def _data(bitmap: Bitmap) -> str:
    """Return a bitmap as a `data:` address."""
    if bitmap.is_jpeg:
        return f"data:image/jpeg;base64,{b64encode(bitmap.data).decode()}"
    header = bitmap.width.to_bytes(4) + bitmap.height.to_bytes(4) + bytes([8, 6, 0, 0, 0])  # RGBA
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
        for chunk in (b"IHDR" + header, b"IDAT" + bitmap.data, b"IEND")
    )
    return f"data:image/png;base64,{b64encode(png).decode()}"


def _number(number: float) -> str:
    return format_number(number, 3)


def _move(x: float, y: float, turn: float, scale: float) -> str:
    steps = [f"translate({_number(x)} {_number(y)})"] if x or y else []
    steps += [f"rotate({_number(turn)})"] if turn else []
    return " ".join([*steps, f"scale({scale:.6g})"] if scale != 1 else steps)


def _path(path: Path, attributes: str = "") -> str:
    steps = (
        letter + " ".join(f"{_number(x)} {_number(y)}" for x, y in points)
        for letter, points in path.steps
    )
    return f'<path {attributes}d="{"".join(steps)}" {_paint(path.style)}/>'


@lru_cache(maxsize=1024)
def _paint(style: Style) -> str:
    paint = f'fill="{style.fill or "none"}"'
    if style.stroke:
        paint += f' stroke="{style.stroke}" stroke-width="{_number(style.width)}"'
        if style.dash:
            paint += f' stroke-dasharray="{" ".join(map(_number, style.dash))}"'
    return paint


@lru_cache(maxsize=4096)
def _letter(font: Font, letter: str) -> tuple[str, str]:
    """Return a letter's id and its <path> definition, which is empty for a space."""
    name, steps, (x, y) = f"{font.tag}{ord(letter):x}", [], (0, 0)
    for kind, points in glyph(font, letter):
        whole = [(round(px), round(py)) for px, py in points]
        if kind == "M":
            steps.append("M{} {}".format(*whole[0]))
        else:
            steps.append(kind.lower() + " ".join(f"{px - x} {py - y}" for px, py in whole))
        x, y = whole[-1] if whole else (x, y)
    drawing = "".join(steps).replace(" -", "-")
    return name, drawing and f'<path id="{name}" d="{drawing}"/>'
