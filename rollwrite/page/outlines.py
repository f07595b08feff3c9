"""Glyph outlines: letters as curves, for SVG, cutting machines and text cut by a tile's edge."""

from functools import lru_cache
from io import BytesIO
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from rollwrite.core.lengths import POINT
from rollwrite.page.fonts import EM, Font
from rollwrite.page.shapes import Path, Point, Step, Style, TextRun, between, turned


class _Pen(BasePen):  # type: ignore[misc]  # fontTools has no types
    def __init__(self, glyphs: Any, scale: float) -> None:
        super().__init__(glyphs)
        self._scale = scale
        self.steps: list[Step] = []

    def _add(self, letter: str, *points: Point) -> None:
        self.steps.append((letter, tuple((x * self._scale, -y * self._scale) for x, y in points)))

    def _moveTo(self, point: Point) -> None:
        self._add("M", point)

    def _lineTo(self, point: Point) -> None:
        self._add("L", point)

    def _qCurveToOne(self, handle: Point, end: Point) -> None:
        self._add("Q", handle, end)

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self._add("C", first, second, end)

    def _closePath(self) -> None:
        self._add("Z")


@lru_cache(maxsize=4096)
def glyph(font: Font, letter: str) -> list[Step]:
    """Return a letter's outline at a size of `EM`, from the left end of its baseline.

    Unlike a Path's steps, these may include quadratic curves ("Q").
    """
    glyphs, names, fallback, scale = _parsed(font)
    pen = _Pen(glyphs, scale)
    glyphs[names.get(ord(letter), fallback)].draw(pen)
    return pen.steps


def outline(text: TextRun) -> Path:
    """Convert a line of text to a filled path."""
    scale, left = text.size * POINT / EM, text.left - text.x
    steps: list[Step] = []
    for letter in text.text:
        for kind, points in glyph(text.font, letter):
            moved = (turned((left + x * scale, y * scale), text.turn) for x, y in points)
            points = tuple((text.x + x, text.y + y) for x, y in moved)
            if kind == "Q":
                start, (handle, end) = steps[-1][1][-1], points
                kind, points = (
                    "C",
                    (between(start, handle, 2 / 3), between(end, handle, 2 / 3), end),
                )
            steps.append((kind, points))
        left += text.font.width(letter, text.size)
    return Path(steps, Style(text.colour))


@lru_cache(maxsize=8)
def _parsed(font: Font) -> tuple[Any, dict[int, str], str, float]:
    parsed = TTFont(BytesIO(font.content), fontNumber=0, lazy=True)
    # The glyphs' own names are slow to read, and any will do.
    parsed.setGlyphOrder([f"g{number}" for number in range(parsed["maxp"].numGlyphs)])
    return parsed.getGlyphSet(), parsed.getBestCmap() or {}, "g0", EM / parsed["head"].unitsPerEm
