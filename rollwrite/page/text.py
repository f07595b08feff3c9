"""Fitting text to boxes: shrink, wrap, and refuse before anything overlaps."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import POINT
from rollwrite.core.phrases import printable, quoted
from rollwrite.page.fonts import Face, Font, shipped_font
from rollwrite.page.shapes import Box, Text

SMALLEST = 6.0
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LEADING = 1.2
_CAPITAL = 0.69  # a capital's height, as a share of the size


class DoesNotFit(RollwriteError):
    """The page cannot hold this legibly. Larger paper may."""


class Type(NamedTuple):
    face: Face
    size: float
    colour: str


class _Run(NamedTuple):
    text: str
    font: Font
    colour: str


class Typesetter:
    """Sets text in our fonts or the user's, and notes the characters that neither has."""

    def __init__(self, own: Font | None = None) -> None:
        self._own = own
        self.missing: set[str] = set()

    def width(self, text: str, style: Type) -> float:
        run = self._run(text, style)
        return run.font.width(run.text, style.size)

    def label(self, text: str, x: float, y: float, style: Type, anchor: float = CENTRE) -> Text:
        """One short line, whose capitals are centred on `y`."""
        run = self._run(text, style)
        baseline = y + style.size * POINT * _CAPITAL / 2
        return Text(x, baseline, run.text, run.font, style.size, style.colour, anchor)

    def fit(self, text: str, box: Box, style: Type, anchor: float = LEFT) -> list[Text]:
        """The text in the middle of the box's height, as large as fits up to the style's size."""
        run = self._run(text, style)
        for break_words in (False, True):
            for size in _sizes(style.size):
                rows = _wrap([run], size, box.width, break_words)
                leading = size * POINT * _LEADING
                if rows is not None and (len(rows) - 0.15) * leading <= box.height:
                    x = box.x + anchor * box.width
                    y = box.centre[1] - (len(rows) - 1) * leading / 2 + size * POINT * _CAPITAL / 2
                    return [
                        Text(
                            x, y + index * leading, row[0].text, run.font, size, run.colour, anchor
                        )
                        for index, row in enumerate(rows)
                    ]
        raise DoesNotFit(f"there is no room for {quoted(text)} in text of {SMALLEST:g} pt")

    def height(self, text: str, width: float, style: Type) -> float:
        """The height that the text needs at the style's own size."""
        rows = _wrap([self._run(text, style)], style.size, width, True) or []
        return len(rows) * style.size * POINT * _LEADING

    def flow(
        self, paragraphs: Sequence[str], columns: Sequence[Box], body: Type, lead: Type
    ) -> list[Text]:
        """Paragraphs down equal columns. Opening words that end in a colon are set as `lead`."""
        runs = [self._with_lead(text, body, lead) for text in paragraphs if text.strip()]
        for size in _sizes(body.size, 0.97):
            blocks = [_wrap(paragraph, size, columns[0].width, True) for paragraph in runs]
            if (
                all(blocks)
                and (texts := _fill(columns, [b or [] for b in blocks], size)) is not None
            ):
                return texts
        raise DoesNotFit(f"there is no room for {quoted(paragraphs[0])} in text of {SMALLEST:g} pt")

    def _with_lead(self, text: str, body: Type, lead: Type) -> list[_Run]:
        if opening := re.match(r"[^:]{1,32}: ", text):
            return [self._run(opening[0], lead), self._run(text[opening.end() :], body)]
        return [self._run(text, body)]

    def _run(self, text: str, style: Type) -> _Run:
        if not (text.isascii() and text.isprintable()):
            text = printable(unicodedata.normalize("NFC", text))
        font = self._own or shipped_font(style.face)
        if font.lacks(text):
            fonts = (font, shipped_font(style.face), shipped_font("bold"))
            font = min(fonts, key=lambda font: len(font.lacks(text)))
            self.missing |= font.lacks(text)
        return _Run(text, font, style.colour)


def _sizes(largest: float, step: float = 0.94) -> Iterator[float]:
    size = largest
    while size > SMALLEST:
        yield round(size, 2)
        size *= step
    yield min(largest, SMALLEST)


def _wrap(
    runs: Sequence[_Run], size: float, width: float, break_words: bool
) -> list[list[_Run]] | None:
    rows: list[list[_Run]] = []
    used = 0.0
    for run in runs:
        space = run.font.width(" ", size)
        for word in filter(None, run.text.split(" ")):
            length = run.font.width(word, size)
            pieces = [word]
            if length > width + 1e-6:
                pieces = _broken(word, run.font, size, width) if break_words else []
            if not pieces:
                return None
            for piece in pieces:
                length = length if piece is word else run.font.width(piece, size)
                if not rows or len(pieces) > 1 or used + space + length > width + 1e-6:
                    rows.append([run._replace(text=piece)])
                    used = length
                    continue
                last = rows[-1][-1]
                if last[1:] == run[1:]:
                    rows[-1][-1] = run._replace(text=f"{last.text} {piece}")
                else:
                    rows[-1].append(run._replace(text=piece))
                used += space + length
    return rows


def _broken(word: str, font: Font, size: float, width: float) -> list[str]:
    """A long word cut into lines, after a hyphen where it has one."""
    pieces, start, used = [], 0, 0.0
    for index, letter in enumerate(word):
        length = font.width(letter, size)
        if length > width:
            return []
        if used + length > width:
            cut = word.rfind("-", start + (index - start) // 2, index) + 1 or index
            pieces.append(word[start:cut])
            start, used = cut, font.width(word[cut:index], size)
        used += length
    return [*pieces, word[start:]]


def _fill(columns: Sequence[Box], blocks: list[list[list[_Run]]], size: float) -> list[Text] | None:
    """Whole paragraphs to a column, in the least height that holds them."""
    leading = size * POINT * _LEADING
    gap = 0.3
    for rows in range(1, int(columns[0].height / leading * 4) + 1):
        places, column, used = [], 0, 0.0
        for block in blocks:
            if used + len(block) > rows / 4:
                column, used = column + (1 if len(block) <= rows / 4 else len(columns)), 0.0
            places.append((column, used))
            used += len(block) + gap
        if column < len(columns):
            break
    else:
        return None
    texts = []
    for block, (column, used) in zip(blocks, places, strict=True):
        for index, row in enumerate(block):
            x, y = columns[column].x, columns[column].y + (used + index + 0.75) * leading
            for run in row:
                texts.append(Text(x, y, run.text, run.font, size, run.colour))
                x += run.font.width(run.text + " ", size)
    return texts
