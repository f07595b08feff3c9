"""Paper sizes, and the part of a page that may carry ink."""

import os
import re
import sys
from typing import NamedTuple, Self

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import INCH, UNIT, parse_length
from rollwrite.language import Listed, Message, Quoted, suggestion

SIZES = {
    "a5": (148.0, 210.0),
    "a4": (210.0, 297.0),
    "letter": (8.5 * INCH, 11 * INCH),
    "legal": (8.5 * INCH, 14 * INCH),
    "a3": (297.0, 420.0),
    "tabloid": (11 * INCH, 17 * INCH),
    "a2": (420.0, 594.0),
    "a1": (594.0, 841.0),
    "a0": (841.0, 1189.0),
}
LONGEST_SIDE = 5000.0
_SHARED = (SIZES["a4"][0], SIZES["letter"][1])
# The countries whose locales have Letter as their LC_PAPER in glibc.
_LETTER = ("BO", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")


class Paper(NamedTuple):
    """A paper size, in millimetres."""

    name: str
    width: float
    height: float

    def turned(self) -> Self:
        """Return the same paper with its width and height swapped."""
        return self._replace(width=self.height, height=self.width)

    def oriented(self, orientation: str) -> Self:
        """Turn upright paper if `orientation` is landscape, and otherwise leave it as it is."""
        return self.turned() if orientation == "landscape" and self.width < self.height else self

    def printable(self, margin: float) -> tuple[float, float]:
        """Return the width and height inside the margins.

        A4 and Letter use only the area that they share, so either prints whole on the other.
        """
        width, height = self.width, self.height
        if self.name in ("a4", "letter"):
            width, height = _SHARED if width < height else _SHARED[::-1]
        return width - 2 * margin, height - 2 * margin


def paper_for_country(code: str) -> str:
    """Return `letter` or `a4` for a two-letter country code."""
    return "letter" if code.upper() in _LETTER else "a4"


def parse_paper(text: str) -> Paper:
    """Parse a paper's name, `auto` for the locale's paper, or a size such as `500x500mm`."""
    name = text.strip().lower()
    if name == "auto":
        name = paper_for_country(_country())
    if name in SIZES:
        return Paper(name, *SIZES[name])
    size = re.fullmatch(rf"([0-9.,]{{1,12}}) ?({UNIT})? ?[x×] ?([0-9.,]{{1,12}}) ?({UNIT})", name)
    if not size:
        choices = Message("printing.papers", names=Listed(SIZES, ","))
        hint = choices if len(name) < 3 else suggestion(name, SIZES, choices)
        raise RollwriteError(Message("printing.not_a_paper", text=Quoted(text), hint=hint))
    width, height = parse_length(size[1] + (size[2] or size[4])), parse_length(size[3] + size[4])
    if max(width, height) > LONGEST_SIDE:
        raise RollwriteError(Message("printing.paper_too_large", text=Quoted(text)))
    if min(width, height) < 10:
        raise RollwriteError(Message("printing.paper_too_small", text=Quoted(text)))
    return Paper(name, width, height)


def _country() -> str:
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        if setting := os.environ.get(variable):
            break
    else:
        setting = _system_locale()
    found = re.search(r"[_-]([A-Z]{2})\b", setting)
    return found[1] if found else ""


def _system_locale() -> str:
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    return ""
