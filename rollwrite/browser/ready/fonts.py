"""The sheets' own fonts, cut into a small piece for English and Polish, and the rest."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollwrite.page.fonts import Face

_FACES: "dict[Face, tuple[str, int]]" = {
    "plain": ("Fira Sans", 400),
    "bold": ("Fira Sans", 600),
    "title": ("Alegreya", 900),
}
_COMMON = sorted({*range(0x20, 0x7F), *map(ord, "\xa0\u202fĄąĆćĘęŁłŃńÓóŚśŹźŻż×·–—‘’“”„…→−")})
_REST = range(0xA0, 0x2200)


def files() -> dict[str, Callable[[], bytes]]:
    pieces: dict[str, Callable[[], bytes]] = {
        f"fonts/{face}-{piece}.woff": partial(_subset, face, piece)
        for face in _FACES
        for piece in ("rest", "common")
    }
    return {"fonts.css": _style_sheet, **pieces}


def _style_sheet() -> bytes:
    # Where two rules cover a letter, a browser tries the later one first.
    ranges = {
        "rest": f"U+{_REST.start:X}-{_REST.stop - 1:X}",
        "common": ",".join(["U+20-7E", *(f"U+{code:X}" for code in _COMMON if code > 0x7E)]),
    }
    return "".join(
        f'@font-face{{font-family:"{family}";font-weight:{weight};font-display:swap;'
        f"src:url(fonts/{face}-{piece}.woff);unicode-range:{letters}}}\n"
        for face, (family, weight) in _FACES.items()
        for piece, letters in ranges.items()
    ).encode()


def _subset(face: "Face", piece: str) -> bytes:
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    from rollwrite.page.fonts import shipped_font

    font = TTFont(BytesIO(shipped_font(face).content), recalcTimestamp=False)
    # The names hold the copyright and the licence, which must go with the font.
    options = Options(layout_features=["kern", "lnum", "tnum"], hinting=False, name_IDs=["*"])
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=_COMMON if piece == "common" else _REST)
    subsetter.subset(font)
    font.flavor = "woff"
    content = BytesIO()
    font.save(content)
    return content.getvalue()
