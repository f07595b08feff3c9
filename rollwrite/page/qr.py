"""QR codes, encoded by segno.

The photo reader finds a printed code by encoding its text again. So the pattern of a text must
never change: its segments, mask, level of error correction and padding are all fixed here.
"""

import re
import sys
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any, Literal

from rollwrite.page.shapes import Bars, Box, Group, Path, Shape, Style

Level = Literal["L", "M", "Q"]  # of error correction: 7%, 15% and 25%
LARGEST = 9  # version
TABLE = "ROLLWRITE TABLE"  # the code by which the photo reader knows a table, to pass it over
_STURDIEST_FIRST: tuple[Level, ...] = ("Q", "M", "L")
_MASK = 0  # the chessboard. Our content is as good as random, so trying all eight gains little.
_DARK = re.compile("1+")
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def _load_encoder() -> Any:
    """Import a private copy of segno's encoder, without running the package's `__init__`.

    That would import its image writers, and through them urllib, email and ssl, which slows every
    `build`. A private copy also keeps our padding from a program's own use of segno.
    """
    package = find_spec("segno")
    assert package
    sys.modules["_segno"] = module_from_spec(package)
    import_module("_segno.consts")  # or the encoder would ask the real package for it
    return import_module("_segno.encoder")


encoder = _load_encoder()
consts = encoder.consts
_write_padding_bits = encoder.write_padding_bits


def _pad_to_whole_byte(buffer: Any, version: int, length: int) -> None:
    """segno adds a zero byte to data that ends on a whole byte. Our printed codes have none."""
    if length % 8:
        _write_padding_bits(buffer, version, length)


encoder.write_padding_bits = _pad_to_whole_byte


def side_of(version: int) -> int:
    """In modules."""
    return 17 + 4 * version


def smallest_version(text: str, level: Level = "L") -> int | None:
    """None if the text is too long for the largest."""
    segments = encoder.prepare_data(_segments(text), None, None)
    try:
        version: int = encoder.find_version(segments, consts.ERROR_MAPPING[level], False, False)
    except encoder.DataOverflowError:
        return None
    return version if version <= LARGEST else None


@lru_cache(maxsize=64)
def qr_rows(text: str, version: int | None = None) -> tuple[str, ...]:
    """Rows of 1 for dark and 0 for light, with as much error correction as the version holds."""
    version = version or smallest_version(text) or LARGEST
    for level in _STURDIEST_FIRST:
        if (smallest_version(text, level) or LARGEST + 1) <= version:
            code = encoder.encode(_segments(text), level, version, mask=_MASK, boost_error=False)
            return tuple(row.translate(_DIGITS).decode() for row in code.matrix)
    raise ValueError(text)


def draw_qr(rows: Sequence[str], box: Box) -> Shape:
    """Black whatever the page's ink, and one path, so that no hairlines part the rows."""
    bars = Bars([[run.span() for run in _DARK.finditer(row)] for row in rows])
    return Group([Path(bars, Style("#000000"))], box.x, box.y, box.width / len(rows))


def _segments(text: str) -> Any:
    """A tail of capitals and digits takes 5.5 bits a letter, and what is before it 8 a byte."""
    head = text.rstrip(consts.ALPHANUMERIC_CHARS.decode())
    if head and len(text) - len(head) < 8:
        head = text
    parts = (head, consts.MODE_BYTE), (text[len(head) :], consts.MODE_ALPHANUMERIC)
    return [(part.encode(), mode) for part, mode in parts if part]
