"""The fonts: their widths, and which characters they have."""

import hashlib
import os
from functools import cache
from io import BytesIO
from typing import Literal

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import open_to_read
from rollwrite.core.lengths import POINT

Face = Literal["plain", "bold", "title"]
_FILES = {"plain": "FiraSans-Regular", "bold": "FiraSans-SemiBold", "title": "Alegreya-Black"}
_MOST_BYTES = 100_000_000


class Font:
    def __init__(self, name: str, content: bytes) -> None:
        font = TTFont(name, BytesIO(content))
        registerFont(font)
        self.name = name
        self.content = content
        self._widths: dict[int, float] = font.face.charWidths
        self._default: float = font.face.defaultWidth

    def width(self, text: str, size: float) -> float:
        """In millimetres, for a size in points."""
        widths, default = self._widths, self._default
        return sum([widths.get(ord(letter), default) for letter in text]) * size * POINT / 1000

    def lacks(self, text: str) -> set[str]:
        return {letter for letter in text if ord(letter) not in self._widths}


@cache
def shipped_font(face: Face) -> Font:
    name = _FILES[face]
    with open_to_read(os.path.join(os.path.dirname(__file__), "fonts", f"{name}.ttf")) as file:
        return Font(name, file.read())


def read_font(path: str) -> Font:
    with open_to_read(path) as file:
        try:
            return _own_font(file.read(_MOST_BYTES))
        # A damaged font can trip the parser anywhere.
        except Exception:
            raise RollwriteError(
                "This is not a TrueType font that may be embedded. Give --font a .ttf file; "
                "most .otf and all .woff files will not do.",
                path,
            ) from None


@cache
def _own_font(content: bytes) -> Font:
    return Font(f"Own-{hashlib.sha256(content).hexdigest()[:8]}", content)
