"""A page as SVG, in millimetres."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from io import BytesIO
from itertools import count

from fontTools.subset import Options, Subsetter

from rollwrite.core.lengths import POINT, format_number
from rollwrite.page.fonts import Font
from rollwrite.page.outlines import open_font, outline
from rollwrite.page.shapes import Circle, Group, Page, Path, Shape, Style, Text

_ANCHORS = {0.0: "start", 0.5: "middle", 1.0: "end"}
# For viewers that ignore embedded fonts: the installed family, or else a narrow stand-in.
_SANS = "'Fira Sans','Arial Narrow','Liberation Sans Narrow',sans-serif"
_LOOKS = {
    "FiraSans-SemiBold": (_SANS, 600),
    "Alegreya-Black": ("Alegreya,'Times New Roman',serif", 900),
}


def render_svg(page: Page, title: str) -> bytes:
    writer = _Writer(page.outline_text)
    body = list(writer.elements(page.shapes))
    width, height = _number(page.width), _number(page.height)
    rules = [_font_rule(font, "".join(sorted(used))) for font, used in writer.letters.items()]
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(title)}</title>",
        *(["<style>", *rules, "</style>"] if rules else []),
        # A machine would cut along a background.
        *([] if page.outline_text else [f'<rect width="{width}" height="{height}" fill="#fff"/>']),
        *body,
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


class _Writer:
    def __init__(self, outline_text: bool) -> None:
        self._outline_text = outline_text
        self._clips = count(1)
        self._layers: Counter[str] = Counter()
        self.letters: dict[Font, set[str]] = {}

    def elements(self, shapes: Iterable[Shape]) -> Iterator[str]:
        for shape in shapes:
            if isinstance(shape, Group):
                yield from self._group(shape)
            elif isinstance(shape, Circle):
                place = f'cx="{_number(shape.x)}" cy="{_number(shape.y)}"'
                yield f'<circle {place} r="{_number(shape.radius)}" {_paint(shape.style)}/>'
            elif isinstance(shape, Path):
                yield _path(shape)
            elif self._outline_text:
                yield _path(outline(shape), f'aria-label="{escape(shape.text)}" ')
            else:
                yield self._text(shape)

    def _group(self, group: Group) -> Iterator[str]:
        attributes = ""
        if group.layer:
            self._layers[group.layer] += 1
            uses = self._layers[group.layer]
            attributes = f' id="{group.layer}{uses if uses > 1 else ""}"'
        if (group.x, group.y, group.scale) != (0, 0, 1):
            move = f"translate({_number(group.x)} {_number(group.y)})"
            attributes += f' transform="{move} scale({format_number(group.scale, 6)})"'
        if group.clip:
            name = f"clip{next(self._clips)}"
            box = 'x="{}" y="{}" width="{}" height="{}"'.format(*map(_number, group.clip))
            yield f'<clipPath id="{name}"><rect {box}/></clipPath>'
            attributes += f' clip-path="url(#{name})"'
        yield f"<g{attributes}>"
        yield from self.elements(group.shapes)
        yield "</g>"

    def _text(self, text: Text) -> str:
        self.letters.setdefault(text.font, set()).update(text.text)
        return (
            f'<text class="{text.font.name}" x="{_number(text.x)}" y="{_number(text.y)}" '
            f'font-size="{_number(text.size * POINT)}" text-anchor="{_ANCHORS[text.anchor]}" '
            f'textLength="{_number(text.width)}" fill="{text.colour}">{escape(text.text)}</text>'
        )


def _number(number: float) -> str:
    return format_number(number, 3)


def _path(path: Path, attributes: str = "") -> str:
    steps = (
        letter + " ".join(f"{_number(x)} {_number(y)}" for x, y in points)
        for letter, points in path.steps
    )
    return f'<path {attributes}d="{"".join(steps)}" {_paint(path.style)}/>'


def _paint(style: Style) -> str:
    paint = f'fill="{style.fill or "none"}"'
    if style.stroke:
        paint += f' stroke="{style.stroke}" stroke-width="{_number(style.width)}"'
        if style.dash:
            paint += f' stroke-dasharray="{" ".join(map(_number, style.dash))}"'
    return paint


@lru_cache(maxsize=16)
def _font_rule(font: Font, letters: str) -> str:
    """The font cut down to these letters, without kerning, so that it measures as in the PDF."""
    parsed = open_font(font)
    options = Options(layout_features=[], hinting=False, notdef_outline=True)
    options.drop_tables += ["GPOS", "GSUB", "GDEF", "kern", "FFTM"]
    subsetter = Subsetter(options)
    subsetter.populate(text=letters)
    subsetter.subset(parsed)
    content = BytesIO()
    parsed.save(content)
    families, weight = _LOOKS.get(font.name, (_SANS, 400))
    source = f"url(data:font/ttf;base64,{b64encode(content.getvalue()).decode()})"
    return (
        f"@font-face{{font-family:'{font.name}';font-weight:{weight};src:{source}}}\n"
        f".{font.name}{{font-family:'{font.name}',{families};font-weight:{weight}}}"
    )
