"""A line's clean form.

Cleaning swaps one character for one, so a column of the clean form is a column of the file.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct

LONGEST_LINE = 10_000

# Between two items: spaces, or the border of two cells in a spreadsheet.
GAP = r"[ \t,;]"
DASH = r"(?:-{1,3}>?|=?>|<[-=]{0,2}>|to)"
NUMBER = r"[0-9]{1,3}(?![0-9])"
# Between a key and its value.
IS = r"(?:[ \t]*+[:=]|[ \t]*+[,;]|[ \t])[ \t,;]*+"
# What a spreadsheet leaves where it took a cell for a formula. It is no comment.
CELL_ERROR = r"#(?:NAME\?|NAZWA\?|VALUE!|ARG!|REF!|ADR!|ERROR!)"

_SWAPS = {
    " ": "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f"
    "\u205f\u3000\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u202a\u202c\x0b\x0c\x1a\x1c\x1d\x1e\x1f\x85"
    "\u2028\u2029",
    "-": "↔⟷⇔⇄⇆⬌\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\u00ad\u2043\u2e3a",
    ">": "→➔➜➝➞➡⇒⟶⇨\uf0e0\uf0e8",
    "x": "×",
}
_PLAIN = {ord(odd): plain for plain, odds in _SWAPS.items() for odd in odds}
_PLAIN |= {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_UNACCENTED = str.maketrans("ąćęłńóśźżĄĆĘŁŃÓŚŹŻ", "acelnoszzACELNOSZZ")

_TIDY = re.compile(r"[A-Za-z0-9][A-Za-z0-9 :,-]*+(?<![ ,])").fullmatch
_CELL = r'(?:^|(?<=[,;\t])) *+(")((?:[^"]|"")*+)(")(?= *+(?:[,;\t]|$))'
_COMMENT = rf"(?:^[ \t,;]*+(?!{CELL_ERROR})#|[ \t,;]#(?=[ \t]|[,;]*+$)).*"
_BULLET = (
    r"[ \t,;]*+(?:[•◦▪▫■□●○◆◇❖►▶➢➤✓✔‣·∙*+>\uf0b7\uf0a7\uf0d8-][ \t]*+|(?-i:o)\t)?+"
    r"(?:\(?[0-9]{1,6}(?:\.?\)|\.{2,}|\.?…|\.(?![0-9]++(?:[./]|$))))?+"
)


class Line(Struct, gc=False):
    """One item of a log. Several items on one line of the file share its number and `raw`."""

    number: int
    text: str  # clean, and empty if the line is past the limit
    raw: str
    indent: int = 0  # how many characters of `raw` stand before `text`

    def part(self, start: int, end: int | None = None) -> "Line":
        return Line(self.number, self.text[start:end], self.raw, self.indent + start)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, since one log needs few of them."""
    return re.compile(source, re.IGNORECASE)


def clean_lines(raws: Iterable[str]) -> Iterator[Line]:
    """The lines that say something: no blanks, and no comments."""
    for number, raw in enumerate(raws, 1):
        if len(raw) > LONGEST_LINE:
            yield Line(number, "", raw)
        elif (line := clean_line(number, raw, unquoted(raw))).text:
            yield line


def unquoted(raw: str) -> str:
    """With plain spaces and dashes, and with spaces for the quotes round a spreadsheet's cells."""
    text = raw if raw.isascii() and raw.isprintable() else raw.translate(_PLAIN)
    if '"' in text:
        text = pattern(_CELL).sub(lambda cell: f"{cell[2]} ".rjust(len(cell[0])), text)
    return text


def clean_line(number: int, raw: str, text: str, start: int = 0) -> Line:
    """What `text`, the unquoted `raw`, says from `start` on, without a bullet or a comment."""
    text = text[start:]
    if _TIDY(text):
        return Line(number, text, raw, start)
    if "#" in text:
        text = pattern(_COMMENT).sub("", text)
    text = text.rstrip(" \t,;")
    bullet = pattern(_BULLET).match(text) if not text[:2].isalpha() else None
    rest = text[bullet.end() if bullet else 0 :].lstrip(" \t,;")
    return Line(number, rest, raw, start + len(text) - len(rest))


def typed_value(line: Line, start: int) -> str:
    """The rest of the line from this place in its clean form, in the user's own characters."""
    return " ".join(exact_value(line, start).replace("\u200b", "").replace("\ufeff", "").split())


def exact_value(line: Line, start: int) -> str:
    """As `typed_value`, but with its own spaces too."""
    first, last = line.indent + start, line.indent + len(line.text)
    value = line.raw[first:last]
    if '"' in line.raw:
        for cell in reversed(list(pattern(_CELL).finditer(line.raw))):
            opening = cell.start(1)
            if opening >= last or cell.end(3) <= first:
                continue
            if opening > first and line.raw[opening - 1] == " ":  # as in: Jo, "the kid"
                value += line.raw[last : cell.end(3)]
                continue
            inner = line.raw[max(cell.start(2), first) : min(cell.end(2), last)]
            left, right = max(opening - first, 0), cell.end(3) - first
            value = value[:left] + inner.replace('""', '"') + value[right:]
    return value


def fold(name: str) -> str:
    """A name as it compares: in any letter case, and with any kind of space or dash."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name).translate(_PLAIN)
    return " ".join(name.casefold().split())


def unaccented(text: str) -> str:
    """The text at the same length and in the same case, with Polish letters made plain."""
    return text if text.isascii() else text.translate(_UNACCENTED)


def plain(name: str) -> str:
    """A word as it compares where its accents may have been left out."""
    return unaccented(fold(name))
