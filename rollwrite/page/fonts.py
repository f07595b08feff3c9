"""TrueType fonts: loading them, their widths, and which characters they have."""

import hashlib
import os
import sys
from functools import cache, lru_cache
from importlib import import_module
from io import BytesIO
from types import ModuleType
from typing import Literal

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import open_to_read
from rollwrite.core.lengths import POINT
from rollwrite.language import Message

# reportlab imports Pillow, which a browser lacks, but uses it only to embed pictures, which no page
# has. So without Pillow, reportlab is loaded with a stub in its place.
try:
    import_module("PIL.Image")
except ImportError:
    _before = {name: sys.modules.pop(name) for name in ("PIL",) if name in sys.modules}
    sys.modules["PIL"] = ModuleType("PIL")
    vars(sys.modules["PIL"])["Image"] = None
    try:
        import_module("reportlab.lib.utils")
    finally:
        # Remove the stub, so that other code still sees that there is no Pillow.
        del sys.modules["PIL"]
        sys.modules.update(_before)

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

Face = Literal["plain", "bold", "title"]
_FILES = {"plain": "FiraSans-Regular", "bold": "FiraSans-SemiBold", "title": "Alegreya-Black"}
EM = 1000  # the size at which a font gives its widths
_MOST_BYTES = 100_000_000


class Font:
    """A TrueType font, registered with reportlab."""

    def __init__(self, name: str, tag: str, content: bytes) -> None:
        font = TTFont(name, BytesIO(content))
        registerFont(font)
        self.name = name
        self.tag = tag  # a short prefix for its letters' ids in SVG
        self.content = content
        self._widths: dict[int, float] = font.face.charWidths
        self._default: float = font.face.defaultWidth

    def width(self, text: str, size: float) -> float:
        """Return the text's width in millimetres, for a size in points."""
        widths, default = self._widths, self._default
        return sum([widths.get(ord(letter), default) for letter in text]) * size * POINT / EM

    def advance(self, letter: str) -> float:
        """Return one letter's advance width at a size of `EM`."""
        return self._widths.get(ord(letter), self._default)

    def lacks(self, text: str) -> set[str]:
        """Return the characters of the text that this font cannot print."""
        return {letter for letter in text if ord(letter) not in self._widths}


@cache
def shipped_font(face: Face) -> Font:
    """Load one of the fonts that come with rollwrite."""
    name = _FILES[face]
    with open(os.path.join(os.path.dirname(__file__), "fonts", f"{name}.ttf"), "rb") as file:
        return Font(name, face[0].upper(), file.read())


def read_font(path: str) -> Font:
    """Load the user's own font file, or refuse a file that is not a font."""
    with open_to_read(path) as file:
        try:
            return _own_font(file.read(_MOST_BYTES))
        # A damaged font can trip the parser anywhere.
        except Exception:
            raise RollwriteError(Message("printing.not_a_font"), path) from None


@lru_cache(maxsize=8)
def _own_font(content: bytes) -> Font:
    digest = hashlib.sha256(content).hexdigest()[:8]
    return Font(f"Own-{digest}", f"O{digest}-", content)
