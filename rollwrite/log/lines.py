"""A line's clean form.

Cleaning swaps one character for one, so a column of the clean form is a column of the file.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from msgspec import Struct

LONGEST_LINE = 10_000

# Between two items: spaces, or the border of two cells in a spreadsheet.
GAP = r"[ \t,;]"
DASH = r"(?:-{1,3}>?|=?>|to)"
NUMBER = r"[0-9]{1,3}(?![0-9])"
# Between a key and its value.
IS = r"(?:[ \t]*+[:=]|[ \t]*+[,;]|[ \t])[ \t,;]*+"
# What a spreadsheet leaves where it took a cell for a formula. It is no comment.
CELL_ERROR = r"#(?:NAME\?|NAZWA\?|VALUE!|ARG!|REF!|ADR!|ERROR!)"

_SWAPS = {
    " ": "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f"
    "\u205f\u3000\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u202a\u202c\x0b\x0c\x1a\x1c\x1d\x1e\x1f\x85"
    "\u2028\u2029",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\u00ad\u2043\u2e3a",
    ">": "→➔➜➝➞➡⇒⟶⇨\uf0e0\uf0e8",
    "x": "×",
}
_PLAIN = {ord(odd): plain for plain, odds in _SWAPS.items() for odd in odds}
_PLAIN |= {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}

_TIDY = re.compile(r"[A-Za-z0-9][A-Za-z0-9 :,-]*+(?<![ ,])").fullmatch
_CELL = re.compile(r'(?:^|(?<=[,;\t])) *+(")((?:[^"]|"")*+)(")(?= *+(?:[,;\t]|$))')
_COMMENT = re.compile(rf"(?:^[ \t,;]*+(?!{CELL_ERROR})#|[ \t,;]#(?=[ \t]|[,;]*+$)).*")
_BULLET = re.compile(
    r"[ \t,;]*+(?:[•◦▪▫■□●○◆◇❖►▶➢➤✓✔‣·∙*+>\uf0b7\uf0a7\uf0d8-][ \t]*+|o\t)?+"
    r"(?:\(?[0-9]{1,6}(?:\)|\.(?![0-9]++(?:[./]|$))))?+"
)


class Line(Struct, gc=False):
    number: int
    text: str  # clean, and empty if the line is past the limit
    raw: str
    indent: int = 0  # how many characters of `raw` stand before `text`


def clean_lines(raws: Iterable[str]) -> Iterator[Line]:
    """The lines that say something: no blanks, and no comments."""
    for number, raw in enumerate(raws, 1):
        if len(raw) > LONGEST_LINE:
            yield Line(number, "", raw)
        elif _TIDY(raw):
            yield Line(number, raw, raw)
        elif raw:
            text, indent = _clean(raw)
            if text:
                yield Line(number, text, raw, indent)


def _clean(raw: str) -> tuple[str, int]:
    text = raw if raw.isascii() and raw.isprintable() else raw.translate(_PLAIN)
    if '"' in text:
        text = _CELL.sub(lambda cell: cell[2].center(len(cell[2]) + 2).rjust(len(cell[0])), text)
    if "#" in text:
        text = _COMMENT.sub("", text)
    text = text.rstrip(" \t,;")
    bullet = _BULLET.match(text)
    rest = text[bullet.end() if bullet else 0 :].lstrip(" \t,;")
    return rest, len(text) - len(rest)


def typed_value(line: Line, start: int) -> str:
    """The rest of the line from this place in its clean form, in the user's own characters."""
    first, last = line.indent + start, line.indent + len(line.text)
    value = line.raw[first:last]
    if '"' in line.raw:
        for cell in reversed(list(_CELL.finditer(line.raw))):
            left, right = max(cell.start(1) - first, 0), max(cell.end(3) - first, 0)
            inner = line.raw[max(cell.start(2), first) : min(cell.end(2), last)]
            value = value[:left] + inner.replace('""', '"') + value[right:]
    return " ".join(value.replace("\u200b", "").replace("\ufeff", "").split())


def fold(name: str) -> str:
    """A name as it compares: in any letter case, and with any kind of space or dash."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name).translate(_PLAIN)
    return " ".join(name.casefold().split())
