"""Typesetting: measuring text, and shrinking and wrapping it to fit a box."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import lru_cache
from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import POINT
from rollwrite.language import Listed, Message, Quoted
from rollwrite.language.spelling import printable
from rollwrite.page.fonts import Face, Font, shipped_font
from rollwrite.page.shapes import Box, TextRun

SMALLEST = 6.0  # the smallest legible size, in points
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LEADING = 1.2
_PARAGRAPH_GAP = 0.25  # in rows
_MOST_NAMED = 20  # missing characters in one warning
_DESCENT = 0.27  # how far letters hang below the baseline, as a share of the size
_CAP_HEIGHT = 0.69  # a capital's height, as a share of the size
# Scripts whose letters join or stack, although they run from the left and may have no marks.
_JOINED = ("MONGOLIAN", "PHAGS-PA", "HANGUL CHOSEONG", "HANGUL JUNGSEONG", "HANGUL JONGSEONG")
# The Noto Sans fonts that are not named by the first word of their letters' names in Unicode.
_NOTO = {
    **dict.fromkeys(
        ("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC", "HALFWIDTH"), "JP"
    ),
    "HANGUL": "KR",
    **dict.fromkeys(("CJK", "BOPOMOFO", "FULLWIDTH"), "SC"),
    "CANADIAN": "Canadian Aboriginal",
    "MATHEMATICAL": "Math",
    **dict.fromkeys(("LATIN", "GREEK", "CYRILLIC", "MODIFIER"), ""),
}
_JOINERS = "\u200c\u200d"
_SKIN_TONES = range(0x1F3FB, 0x1F400)


class DoesNotFit(RollwriteError):
    """The content cannot be printed legibly on this paper, though it may on larger paper.

    The message is a clause with no capital or full stop, since it is quoted in a longer error.
    """


class TextStyle(NamedTuple):
    """A typeface, a size in points and a colour."""

    face: Face
    size: float
    colour: str


class _Run(NamedTuple):
    text: str
    font: Font
    colour: str


class Typesetter:
    """Sets text in our fonts or the user's, and records what it could not print properly."""

    def __init__(self, own: Font | None = None, title: Font | None = None) -> None:
        self._own = {"plain": own, "bold": own, "title": title or own}
        self.missing: set[str] = set()
        self.unshaped: dict[str, str] = {}  # each warning's key, with the first text it is about
        self.refusal: Message | None = None  # of the first text that would be blank or backwards

    def width(self, text: str, style: TextStyle) -> float:
        """Return the width of the text on one line, in millimetres."""
        run = self._run(text, style)
        return run.font.width(run.text, style.size)

    def label(
        self, text: str, x: float, y: float, style: TextStyle, anchor: float = CENTRE
    ) -> TextRun:
        """Set one line of text, with its capitals centred vertically on `y`."""
        run = self._run(text, style)
        baseline = y + style.size * POINT * _CAP_HEIGHT / 2
        return TextRun(x, baseline, run.text, run.font, style.size, style.colour, anchor)

    def fit(self, text: str, box: Box, style: TextStyle, anchor: float = LEFT) -> list[TextRun]:
        """Wrap and shrink text to fit the box, centred vertically, or raise DoesNotFit."""
        run = self._run(text, style)
        for break_words in (False, True):
            for size in _sizes(style.size):
                rows = _wrap([run], size, box.width, break_words)
                leading = size * POINT * _LEADING
                if rows is not None and (len(rows) - 0.15) * leading <= box.height:
                    x = box.x + anchor * box.width
                    em, below = size * POINT, (len(rows) - 1) * leading
                    # Centre the capitals, unless that would push descenders out of the box.
                    y = min(
                        box.centre[1] + (em * _CAP_HEIGHT - below) / 2,
                        box.bottom - below - em * _DESCENT,
                    )
                    return [
                        TextRun(
                            x, y + index * leading, row[0].text, run.font, size, run.colour, anchor
                        )
                        for index, row in enumerate(rows)
                    ]
        raise DoesNotFit(
            Message("printing.no_room_at_size", text=Quoted(text), size=round(SMALLEST))
        )

    def height(self, text: str, width: float, style: TextStyle) -> float:
        """Return the height of the text when it is wrapped at the style's full size."""
        rows = self._rows([self._run(text, style)], style.size, width)
        return len(rows) * style.size * POINT * _LEADING

    def flow(
        self, paragraphs: Sequence[str], columns: Sequence[Box], body: TextStyle, lead: TextStyle
    ) -> list[TextRun]:
        """Set paragraphs in balanced columns, never splitting a paragraph between two.

        Opening words that end in a colon are set in the style `lead`.
        """
        blocks = self._blocks(paragraphs, columns[0].width, body, lead)
        leading = body.size * POINT * _LEADING
        texts = []
        for block, (column, row) in zip(blocks, _balance(blocks, len(columns)), strict=True):
            for index, runs in enumerate(block):
                x, y = columns[column].x, columns[column].y + (row + index + 0.75) * leading
                for run in runs:
                    texts.append(TextRun(x, y, run.text, run.font, body.size, run.colour))
                    x += run.font.width(run.text + " ", body.size)
        return texts

    def flow_height(
        self, paragraphs: Sequence[str], columns: Sequence[Box], body: TextStyle, lead: TextStyle
    ) -> float:
        """Return the height that `flow` needs."""
        blocks = self._blocks(paragraphs, columns[0].width, body, lead)
        places = zip(blocks, _balance(blocks, len(columns)), strict=True)
        rows = max((row + len(block) for block, (_, row) in places), default=0)
        return rows * body.size * POINT * _LEADING

    def _blocks(
        self, paragraphs: Sequence[str], width: float, body: TextStyle, lead: TextStyle
    ) -> list[list[list[_Run]]]:
        runs = (self._with_lead(text, body, lead) for text in paragraphs if text.strip())
        return [self._rows(paragraph, body.size, width) for paragraph in runs]

    def _rows(self, runs: Sequence[_Run], size: float, width: float) -> list[list[_Run]]:
        rows = _wrap(runs, size, width, True)
        if rows is None:
            raise DoesNotFit(Message("printing.no_room", text=Quoted(runs[0].text)))
        return rows

    def _with_lead(self, text: str, body: TextStyle, lead: TextStyle) -> list[_Run]:
        if opening := re.match(r"[^:]{1,32}: ", text):
            return [self._run(opening[0], lead), self._run(text[opening.end() :], body)]
        return [self._run(text, body)]

    def _run(self, text: str, style: TextStyle) -> _Run:
        if not (text.isascii() and text.isprintable()):
            text = printable(unicodedata.normalize("NFC", text))
            if key := shaping_warning(text):
                self.unshaped.setdefault(key, text)
                self.refusal = self.refusal or _shaping_refusal(text, key)
        font = self._own[style.face] or shipped_font(style.face)
        if font.lacks(text):
            fonts = (font, shipped_font(style.face), shipped_font("bold"))
            font = min(fonts, key=lambda font: len(font.lacks(text)))
            self.missing |= font.lacks(text)
            self.refusal = self.refusal or _font_refusal(text, font.lacks(text))
        return _Run(text, font, style.colour)


def _shaping_refusal(text: str, warning: str) -> Message | None:
    """Refuse writing that no font would mend. An accent or an emoji only earns its warning."""
    if warning == "printing.right_to_left":
        return Message(warning, text=Quoted(text))
    for letter in text:
        name, is_mark = unicodedata.name(letter, ""), unicodedata.category(letter).startswith("M")
        if name.startswith(_JOINED) or (
            is_mark and not name.startswith(("COMBINING", "VARIATION"))
        ):
            return Message("printing.needs_shaping", text=Quoted(text))
    return None


def _font_refusal(text: str, lacking: set[str]) -> Message | None:
    """Refuse a text that would lose a letter, or all its symbols, and name a font that has them."""
    scripts = [
        unicodedata.name(c, "LATIN").split()[0] for c in text if c in lacking and c.isalpha()
    ]
    if scripts:
        known = (font for script, font in _NOTO.items() if script in scripts)
        font = f"Noto Sans {next(known, scripts[0].title())}".strip()
    elif lacking and lacking >= set(text) - {" "}:
        font = "Noto Emoji"
    else:
        return None
    return Message("printing.needs_font", text=Quoted(text), font=font)


def font_warnings(setters: Iterable[Typesetter]) -> list[Message]:
    """Return one warning for each kind of text that the typesetters could not print properly."""
    missing: set[str] = set()
    unshaped: dict[str, str] = {}
    for setter in setters:
        missing |= setter.missing
        unshaped = setter.unshaped | unshaped
    warnings = [Message(key, text=Quoted(text)) for key, text in sorted(unshaped.items())]
    names = [f"{letter} (U+{ord(letter):04X})" for letter in sorted(missing)]
    if (more := len(names) - _MOST_NAMED) > 0:
        letters = Listed(names[:_MOST_NAMED], ",")
        return [Message("printing.missing_more", letters=letters, n=more), *warnings]
    return [Message("printing.missing", letters=Listed(names)), *warnings] if names else warnings


def _sizes(largest: float) -> Iterator[float]:
    size = largest
    while size > SMALLEST:
        yield round(size, 2)
        size *= 0.94
    yield min(largest, SMALLEST)


def _wrap(
    runs: Sequence[_Run], size: float, width: float, break_words: bool
) -> list[list[_Run]] | None:
    """Wrap the runs into rows, or return None if a word cannot fit."""
    rows: list[list[_Run]] = []
    used = 0.0
    for run in runs:
        space = run.font.width(" ", size)
        for word in filter(None, run.text.split(" ")):
            length = run.font.width(word, size)
            pieces = [word]
            if length > width + 1e-6:
                pieces = _break_word(word, run.font, size, width) if break_words else []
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


def _break_word(word: str, font: Font, size: float, width: float) -> list[str]:
    """Break a long word into lines, after a hyphen where possible."""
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


def _balance(blocks: Sequence[Sized], columns: int) -> list[tuple[int, float]]:
    """Return each paragraph's column and first row, using the least height that holds them all."""
    height = float(max(map(len, blocks), default=0))
    while True:
        places, column, used = [], 0, 0.0
        for block in blocks:
            if used + len(block) > height:
                column, used = column + 1, 0.0
            places.append((column, used))
            used += len(block) + _PARAGRAPH_GAP
        if column < columns:
            return places
        height += _PARAGRAPH_GAP


@lru_cache(maxsize=512)
def shaping_warning(text: str) -> str | None:
    """Return a warning's key if the text (in NFC) needs shaping, which we do not do.

    Our letters are set one by one from the left, which is wrong for right-to-left scripts,
    joined scripts and combining accents.
    """
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return "printing.right_to_left"
    marks = [letter for letter in text if unicodedata.category(letter).startswith("M")]
    names = [unicodedata.name(mark, "") for mark in marks]
    if any(not name.startswith("COMBINING") for name in names) or any(map(_joins, text)):
        return "printing.joined"
    return "printing.accents" if marks else None


def _joins(letter: str) -> bool:
    if letter in _JOINERS or ord(letter) in _SKIN_TONES:
        return True
    return unicodedata.name(letter, "").startswith(_JOINED)
