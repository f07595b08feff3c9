"""Cleans the rows of a file: odd spaces and dashes, the quotes of cells, bullets and comments.

Cleaning swaps one character for one, so a column of the clean text is a column of the file.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise
from typing import Any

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

_CELL = r'(?:^|(?<=[,;\t])) *+(")((?:[^"]|"")*+)(")(?= *+(?:[,;\t]|$))'
_COMMENT = rf"(?:^[ \t,;]*+(?!{CELL_ERROR})#|[ \t,;]#(?=[ \t]|[,;]*+$)).*"
# Every row has this, if only as an empty text: spaces, a bullet, and a list's number.
_MARGIN = re.compile(
    r"[ \t,;]*+(?:[•◦▪▫■□●○◆◇❖►▶➢➤✓✔‣·∙*+>\uf0b7\uf0a7\uf0d8-][ \t]*+|o\t|)"
    r"(?:\(?+[0-9]{1,6}+(?:\)|\.\)|\.\.+|…|\.…|\.(?![0-9]++(?:[./]|$)))|)[ \t,;]*+"
)
_CODE_FENCE = r"^ *+```(?:(?:text|txt|log|yaml) *+$)?|``` *+$"
_EMPHASIS = r"( *+(\*\*?|__?|`))(\w[^*`]*?)(\2)( [^*`]*+)?"
# Of a cell that runs over several lines.
_OPENING_QUOTE = r'(?:[0-9]*+[,;\t])*+(")'
_CLOSING_QUOTE = r'(?:[^"]|"")*+(")(?=[,;\t]|$)'


class Line(Struct, gc=False):
    """One statement of a log. Several on one line of the file share its number and `raw`."""

    number: int
    text: str  # clean, and empty if the line is past the limit
    raw: str
    indent: int = 0  # how many characters of `raw` stand before `text`
    turn: Any = None  # what the game's grammar made of it, if the reader found a turn

    def part(self, start: int, end: int | None = None) -> "Line":
        """Return a slice of the text, which keeps its place in the file."""
        return Line(self.number, self.text[start:end], self.raw, self.indent + start)


class Row(Struct, gc=False):
    """One line of the file that is not blank. `text` is `raw` unquoted, and empty if too long."""

    number: int
    raw: str
    text: str
    after_blank: bool = False

    def line(self, start: int = 0) -> Line:
        """Return what the row says from `start` on, without a bullet or a comment."""
        text = self.text[start:]
        if "#" in text:
            text = pattern(_COMMENT).sub("", text)
        text = text.rstrip(" \t,;")
        margin = found.end() if (found := _MARGIN.match(text)) else 0
        return Line(self.number, text[margin:], self.raw, start + margin)


class Unwrapper:
    """Removes marks that stand round a text, and remembers a cell that runs on to the next row."""

    def __init__(self) -> None:
        self._in_cell = False

    def unwrap(self, text: str) -> str:
        """Put spaces for a chat's bold and code marks, and for the quotes of such a cell."""
        if "`" in text:
            text = pattern(_CODE_FENCE).sub(lambda fence: " " * len(fence[0]), text)
        if text.lstrip(" ")[:1] in "*_`" and (found := pattern(_EMPHASIS).fullmatch(text)):
            text = " " * len(found[1]) + found[3] + " " * len(found[4]) + (found[5] or "")
        quote = _CLOSING_QUOTE if self._in_cell else _OPENING_QUOTE
        if '"' in text and text.count('"') % 2 and (found := pattern(quote).match(text)):
            self._in_cell = not self._in_cell
            text = f"{text[: found.start(1)]} {text[found.end(1) :]}"
        return text


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern that ignores case, on first use, since one log needs few of them."""
    return re.compile(source, re.IGNORECASE)


def rows_with_next(raws: Iterable[tuple[int, str]]) -> Iterator[tuple[Row, Row]]:
    """Pair each row that is not blank with the next. The last is paired with an empty one."""
    return pairwise(chain(_rows(raws), [Row(0, "", "")]))


def _rows(raws: Iterable[tuple[int, str]]) -> Iterator[Row]:
    after_blank = False
    for number, raw in raws:
        if len(raw) > LONGEST_LINE:
            yield Row(number, raw, "", after_blank)
        elif (text := _unquoted(raw)).strip(" \t,;"):
            yield Row(number, raw, text, after_blank)
        else:
            after_blank = True
            continue
        after_blank = False


def _unquoted(raw: str) -> str:
    """Make spaces and dashes plain, and put spaces for the quotes round a spreadsheet's cells."""
    text = raw if raw.isascii() and raw.isprintable() else raw.translate(_PLAIN)
    if '"' in text:
        text = pattern(_CELL).sub(lambda cell: f"{cell[2]} ".rjust(len(cell[0])), text)
    return text


def clean_lines(raws: Iterable[str]) -> Iterator[Line]:
    """Clean the lines of one game that has no prefixes, and drop blanks and comments."""
    for row in _rows(enumerate(raws, 1)):
        if (line := row.line()).text or not row.text:
            yield line


def as_line(text: str) -> Line:
    """Clean a piece of text, so that a game can be asked about it."""
    return Row(0, text, text).line()


def typed_value(line: Line, start: int) -> str:
    """Return the line from `start` on, in the user's own characters but with single spaces."""
    return " ".join(exact_value(line, start).replace("\u200b", "").replace("\ufeff", "").split())


def exact_value(line: Line, start: int) -> str:
    """Return the line from `start` on as it was typed, without the quotes of its cells."""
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
    """Make names compare equal in any letter case, and with any kind of space or dash."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name).translate(_PLAIN)
    return " ".join(name.casefold().split())


def unaccented(text: str) -> str:
    """Take the accents off Polish letters. The length and the letter case stay."""
    return text if text.isascii() else text.translate(_UNACCENTED)


def plain(name: str) -> str:
    """Fold a name and take off its accents, which people often leave out."""
    return unaccented(fold(name))
