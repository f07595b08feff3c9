"""Text as curves, for cutting machines and for lines that a tile's edge cuts through."""

from functools import cache
from io import BytesIO
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from rollwrite.core.lengths import POINT
from rollwrite.page.fonts import Font
from rollwrite.page.shapes import Path, Point, Step, Style, Text


class _Pen(BasePen):  # type: ignore[misc]  # fontTools has no types
    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.steps: list[Step] = []

    def _moveTo(self, point: Point) -> None:
        self.steps.append(("M", (point,)))

    def _lineTo(self, point: Point) -> None:
        self.steps.append(("L", (point,)))

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.steps.append(("C", (first, second, end)))

    def _closePath(self) -> None:
        self.steps.append(("Z", ()))


def outline(text: Text) -> Path:
    scale = text.size * POINT / _parsed(text.font)["head"].unitsPerEm
    steps: list[Step] = []
    left = text.left
    for letter in text.text:
        steps += [
            (kind, tuple((left + x * scale, text.y - y * scale) for x, y in points))
            for kind, points in _glyph(text.font, letter)
        ]
        left += text.font.width(letter, text.size)
    return Path(steps, Style(text.colour))


def open_font(font: Font) -> Any:
    return TTFont(BytesIO(font.content), fontNumber=0, recalcTimestamp=False)


_parsed = cache(open_font)


@cache
def _glyph(font: Font, letter: str) -> list[Step]:
    parsed = _parsed(font)
    glyphs = parsed.getGlyphSet()
    pen = _Pen(glyphs)
    glyphs[(parsed.getBestCmap() or {}).get(ord(letter), parsed.getGlyphName(0))].draw(pen)
    return pen.steps
