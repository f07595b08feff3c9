"""QR codes of versions 1 to 9, as ISO/IEC 18004 has them.

The libraries for Python take from 1 to 7 ms a code, or 30 ms to import. A booklet would feel the
one, and a single sheet the other.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product, zip_longest
from operator import itemgetter
from typing import Literal

from rollwrite.page.shapes import Bars, Box, Group, Path, Shape, Style

Level = Literal["L", "M", "Q"]  # of error correction: 7%, 15% and 25%
LARGEST = 9
_LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:"
_VALUES = {letter: value for value, letter in enumerate(_LETTERS)}
# For each version: its blocks, and the check bytes in each.
_BLOCKS: dict[Level, list[tuple[int, int]]] = {
    "L": [(1, 7), (1, 10), (1, 15), (1, 20), (1, 26), (2, 18), (2, 20), (2, 24), (2, 30)],
    "M": [(1, 10), (1, 16), (1, 26), (2, 18), (2, 24), (4, 16), (4, 18), (4, 22), (5, 22)],
    "Q": [(1, 13), (1, 22), (2, 18), (2, 26), (4, 18), (4, 24), (6, 18), (6, 22), (8, 20)],
}
_BYTES = (26, 44, 70, 100, 134, 172, 196, 242, 292)
_LEVEL_BITS = {"L": 1, "M": 0, "Q": 3}
_DARK = re.compile("1+")
_MASK = 0  # the chessboard. Our content is as good as random, so trying all eight gains little.


def side_of(version: int) -> int:
    """In modules."""
    return 17 + 4 * version


def smallest_version(text: str, level: Level = "L") -> int | None:
    needed = len(_bits(text))
    return next((v for v in range(1, LARGEST + 1) if needed <= 8 * _capacity(v, level)), None)


def qr_rows(text: str, version: int | None = None) -> list[str]:
    """Rows of 1 for dark and 0 for light, with as much error correction as the version holds."""
    bits, version = _bits(text), version or smallest_version(text) or LARGEST
    levels = [level for level in _BLOCKS if len(bits) <= 8 * _capacity(version, level)]
    if not levels:
        raise ValueError(text)
    stream = int.from_bytes(_codewords(bits, version, levels[-1]))
    length, mask, arrange = _plan(version, levels[-1])
    spare, side = length - 8 * _BYTES[version - 1], side_of(version)
    modules = "".join(arrange(f"{stream << spare ^ mask:0{length}b}01"))
    return [modules[start : start + side] for start in range(0, side * side, side)]


def draw_qr(rows: Sequence[str], box: Box) -> Shape:
    """Black whatever the page's ink, and one path, so that no hairlines part the rows."""
    bars = Bars([[run.span() for run in _DARK.finditer(row)] for row in rows])
    return Group([Path(bars, Style("#000000"))], box.x, box.y, box.width / len(rows))


def _capacity(version: int, level: Level) -> int:
    blocks, checks = _BLOCKS[level][version - 1]
    return _BYTES[version - 1] - blocks * checks


def _bits(text: str) -> str:
    """A tail of capitals and digits takes 5.5 bits a letter, and what is before it 8 a byte."""
    head = text.rstrip(_LETTERS)
    if head and len(text) - len(head) < 8:
        head = text
    content, tail = head.encode(), [_VALUES[letter] for letter in text[len(head) :]]
    parts = [f"0100{len(content):08b}", *(f"{byte:08b}" for byte in content)] if content else []
    if tail:
        parts.append(f"0010{len(tail):09b}")
        parts += [f"{45 * a + b:011b}" for a, b in zip(tail[::2], tail[1::2], strict=False)]
        parts += [f"{tail[-1]:06b}"] * (len(tail) % 2)
    return "".join(parts)


def _codewords(bits: str, version: int, level: Level) -> bytes:
    """Padded, cut into blocks, each with its check bytes, and interleaved."""
    capacity, (count, checks) = _capacity(version, level), _BLOCKS[level][version - 1]
    used = min(capacity, (len(bits) + 11) // 8)
    data = int(bits.ljust(8 * used, "0"), 2).to_bytes(used) + b"\xec\x11" * capacity
    short, longer = divmod(capacity, count)
    blocks = []
    for index in range(count):
        length = short + (index >= count - longer)
        blocks.append(data[:length])
        data = data[length:]
    columns = [*zip_longest(*blocks), *zip(*(_check_bytes(b, checks) for b in blocks), strict=True)]
    return bytes(byte for column in columns for byte in column if byte is not None)


def _check_bytes(block: bytes, count: int) -> bytes:
    """Reed-Solomon: the remainder of a long division, kept as one integer."""
    multiples, top, remainder = _multiples(count), 8 * (count - 1), 0
    for byte in block:
        lead, rest = divmod(remainder, 1 << top)
        remainder = rest << 8 ^ multiples[lead ^ byte]
    return remainder.to_bytes(count)


@cache
def _multiples(degree: int) -> list[int]:
    """The divisor, without its leading 1, times each byte."""
    divisor, root = [1], 1
    for _ in range(degree):
        divisor = [a ^ _times(b, root) for a, b in zip([*divisor, 0], [0, *divisor], strict=True)]
        root = _times(root, 2)
    multiples = [0]
    for bit in range(8):
        step = int.from_bytes(bytes(_times(term, 1 << bit) for term in divisor[1:]))
        multiples += [multiple ^ step for multiple in multiples]
    return multiples


def _times(a: int, b: int) -> int:
    """In the field of 256 elements."""
    total = 0
    while b:
        total ^= a * (b & 1)
        a, b = a << 1 ^ 0x11D * (a >> 7), b >> 1
    return total


@cache
def _plan(version: int, level: Level) -> tuple[int, int, Callable[[str], Sequence[str]]]:
    """How many bits a symbol holds, their mask, and what puts them and a final "01" into rows."""
    side, fixed = side_of(version), _fixed_modules(version, level)
    cells = [
        (x, y)
        for turn, right in enumerate([*range(side - 1, 7, -2), 5, 3, 1])
        for y in range(side)[:: 1 if turn % 2 else -1]
        for x in (right, right - 1)
        if (x, y) not in fixed
    ]
    mask = int("".join("10"[(x + y) % 2] for x, y in cells), 2)
    places = {cell: place for place, cell in enumerate(cells)}
    places |= {cell: len(cells) + dark for cell, dark in fixed.items()}
    return len(cells), mask, itemgetter(*(places[x, y] for y in range(side) for x in range(side)))


def _fixed_modules(version: int, level: Level) -> dict[tuple[int, int], int]:
    side = side_of(version)
    fixed = {cell: 1 - n % 2 for n in range(side) for cell in ((n, 6), (6, n))}

    def rings(x: int, y: int, darks: Sequence[int]) -> None:
        for across, down in product(range(1 - len(darks), len(darks)), repeat=2):
            if 0 <= x + across < side and 0 <= y + down < side:
                fixed[x + across, y + down] = darks[max(abs(across), abs(down))]

    last = side - 7
    lines = [] if version == 1 else [6, last] if version < 7 else [6, side // 2, last]
    for centre in set(product(lines, lines)) - {(6, 6), (6, last), (last, 6)}:
        rings(*centre, (1, 0, 1))
    for centre in ((3, 3), (side - 4, 3), (3, side - 4)):
        rings(*centre, (1, 1, 0, 1, 0))
    form = _with_checks(_LEVEL_BITS[level] << 3 | _MASK, 0x537) ^ 0x5412
    near = [(8, y) for y in (0, 1, 2, 3, 4, 5, 7, 8)] + [(x, 8) for x in (7, 5, 4, 3, 2, 1, 0)]
    far = [(side - 1 - n, 8) for n in range(8)] + [(8, last + n) for n in range(7)]
    for bit in range(15):
        fixed[near[bit]] = fixed[far[bit]] = form >> bit & 1
    for bit in range(18 if version >= 7 else 0):
        a, b = side - 11 + bit % 3, bit // 3
        fixed[a, b] = fixed[b, a] = _with_checks(version, 0x1F25) >> bit & 1
    return fixed | {(8, side - 8): 1}


def _with_checks(value: int, divisor: int) -> int:
    """Followed by the remainder of its division, as a BCH code."""
    remainder = value = value << divisor.bit_length() - 1
    while remainder.bit_length() >= divisor.bit_length():
        remainder ^= divisor << remainder.bit_length() - divisor.bit_length()
    return value | remainder
