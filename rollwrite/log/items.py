"""From the rows of a file to the items of a log, each of which says one thing."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from rollwrite.language import Message, Quoted, Text
from rollwrite.log.headers import KeyRow, Part, key_row, parts, values_below
from rollwrite.log.kinds import BLANK, Aside, Header, Item, Opener, Specs
from rollwrite.log.lines import LONGEST_LINE, Line, clean_line, pattern, plain, unquoted
from rollwrite.log.marks import Numbering, without_marks
from rollwrite.log.openers import opener
from rollwrite.log.syntax import parse_about, refused

if TYPE_CHECKING:
    from rollwrite.log.chat import Chat

Row = tuple[int, str]

# The shapes of most lines in any game, in which there is nothing for the reader to do.
_BARE = re.compile(
    r"(?:[0-9] [0-9] [0-9]|(?!game|spec|sheet|gra )[a-z]{3,9}+ [0-9]): "
    r"(?:[A-Za-z0-9]{1,6}+-[A-Za-z0-9]{1,6}+|pass)"
    r"|(?!game|spec|sheet|gra|player|name|imie|dat|not|uwag)"
    r"[a-z]{4,9}+:(?: [0-9][0-9,]{1,4}+(?<!,)){1,20}"
).fullmatch
_OPENER = re.compile(r"(game|gra): ([A-Za-z0-9-]{1,999})").fullmatch
_TIME = re.compile("[0-9][:.][0-5][0-9]").search
# Quicker still than the pattern. Each text is one object, which a referee's memory finds sooner.
_bare_lines: dict[str, str] = {}
_MOST_BARE = 20_000
_MOST_KNOWN = 2000
_MOST_BLANKS = 1000


class Items:
    """`words` is that of the game being read; set it before asking for that game's first item."""

    def __init__(
        self, rows: Iterator[Row], specs: Specs, tell: Callable[[int, Text], None]
    ) -> None:
        self._rows = rows
        self._specs = specs
        self._tell = tell
        self.words = specs.vocabulary(None)
        self._ahead: deque[Row] = deque()
        self._numbering = Numbering(self._next_message)
        self._in_chat = False
        self._in_cell = False
        self._has_peeked = False

    @cached_property
    def _chat(self) -> "Chat":
        from rollwrite.log.chat import Chat

        self._in_chat = True
        return Chat(lambda: unquoted(self._peek()[1]))

    def may_be_sender(self, title: str) -> None:
        """Some chats put only a name above each message."""
        if len(title) < 40 and title.replace(" ", "").removesuffix(":").isalpha():
            self._chat.remember(title.removesuffix(":"))

    def __iter__(self) -> Iterator[Item]:
        ahead = self._ahead
        for number, raw in self._rows:
            if bare := _bare_lines.get(raw):
                yield Line(number, bare, bare)
            elif known := self.words.known.get(raw):
                line = Line(number, known[0], raw, known[1])
                yield Header(line, known[2]) if known[2] else line
            elif _BARE(raw):
                # Lists of places seldom come twice.
                if "," not in raw and len(raw) < 20 and len(_bare_lines) < _MOST_BARE:
                    _bare_lines[raw] = raw
                yield Line(number, raw, raw)
            elif not raw:
                yield BLANK
            else:
                yield from self._read(number, raw)
                while ahead:
                    yield from self._read(*ahead.popleft())

    def _peek(self) -> Row:
        """The next row that is not blank."""
        self._has_peeked = True
        for row in self._ahead:
            if row[1].strip(' \t,;"'):
                return row
        while len(self._ahead) < _MOST_BLANKS and (later := next(self._rows, None)):
            self._ahead.append(later)
            if later[1].strip(' \t,;"'):
                return later
        return 0, ""

    def _next_message(self) -> str:
        text = unquoted(self._peek()[1])
        # Only a number's place matters here, so a chat's prefix is skipped roughly.
        return text[text.find(": #") + 2 :] if ": #" in text else text

    def _read(self, number: int, raw: str) -> list[Item]:
        if len(raw) > LONGEST_LINE:
            return [Line(number, "", raw)]
        if found := _OPENER(raw):
            self._numbering.restart()
            return [Opener(Line(number, raw, raw), found[1], found[2])]
        text, start, self._has_peeked = self._unwrapped(unquoted(raw)), 0, False
        if not text.strip(" \t,;"):
            return [BLANK]
        if (self._in_chat or _TIME(text)) and (said := self._chat.message(text, self.words)):
            if said.start == said.end:
                return [Aside(clean_line(number, raw, text), said.sender)]
            text, start = text[: said.end], said.start
            text = text[:start] + self._unwrapped(text[start:])
        line = clean_line(number, raw, text, start)
        if not line.text and "#" in text:
            hashed = self._numbering.hashed(number, raw, text, start, self.words)
            if not hashed and self._numbering.is_hashed_play(text, start, self.words):
                self._tell(number, Message("log.hash_comment"))
            line = hashed or line
        may_be_numbered = self._numbering.may_count(line)
        if may_be_numbered:
            line = self._numbering.unnumbered(line, self.words)
        if not line.text:
            return []
        items = self._items(line, text[line.indent + len(line.text) :])
        if len(items) == 1 and not (start or may_be_numbered or self._has_peeked):
            self._remember(raw, items[0])
        return items

    def _remember(self, raw: str, item: Item) -> None:
        """Fields, scores and names come again in game after game."""
        line, about = (item.line, item.about) if isinstance(item, Header) else (item, None)
        if type(line) is not Line or line.raw != raw or len(raw) > 40 or '"' in raw:
            return
        if not _BARE(raw) and ("#" not in raw if about else self.words.is_item(line)):
            if len(self.words.known) >= _MOST_KNOWN:
                self.words.known.clear()
            self.words.known[raw] = line.text, line.indent, about

    def _unwrapped(self, text: str) -> str:
        """With spaces for a chat's bold or code marks, and for the quotes of a many-lined cell."""
        if "`" in text or "*" in text or "_" in text:
            text = pattern(r"^ *+```(?:(?:text|txt|log|yaml) *+$)?|``` *+$").sub(
                lambda m: " " * len(m[0]), text
            )
            if found := pattern(r"( *+(\*\*?|__?|`))(\w[^*`]*?)(\2)( [^*`]*+)?").fullmatch(text):
                text = " " * len(found[1]) + found[3] + " " * len(found[4]) + (found[5] or "")
        if text.count('"') % 2:
            end = r'(?:[^"]|"")*+(")(?=[,;\t]|$)' if self._in_cell else r'(?:[0-9]*+[,;\t])*+(")'
            if found := pattern(end).match(text):
                self._in_cell = not self._in_cell
                text = f"{text[: found.start(1)]} {text[found.end(1) :]}"
        return text

    def _items(self, line: Line, comment: str) -> list[Item]:
        words = self.words
        first = words.first_key(line.text)
        if first and first.kind != "own" and self._is_seat(line, first.end):
            return [self._play(line)]
        if (row := key_row(line, words)) and (items := self._below(row)):
            return items
        if first and first.kind == "game":
            whole = opener(line, first, comment, self._specs)
            if whole and self._specs.exists(whole.reference):
                self._numbering.restart()
                return [whole]
        found = parts(line, words, self._specs.is_like_spec)
        if any(part.key and part.key.kind == "game" for part in found):
            found = parts(line, self._specs.vocabulary(None), self._specs.is_like_spec)
        return self._ordered(line, found, comment)

    def _is_seat(self, line: Line, end: int) -> bool:
        """A name in the spec outranks a word of ours."""
        return self.words.is_play(line) and line.text[:end].casefold() in self.words.names

    def _below(self, row: KeyRow) -> list[Item]:
        """The next row's values under these keys, if it is a row of values."""
        number, raw = self._peek()
        below = clean_line(number, raw, unquoted(raw))
        cells = list(values_below(row, number, raw)) if below.text else []
        if not cells or len(raw) > LONGEST_LINE:
            return []
        if not row.border:  # a key alone is more often one that was left blank
            heading = plain(row.headings[0])
            is_name = heading in ("player", "gracz") and not pattern("[0-9:]").search(below.text)
            is_name = is_name and not row.has_colon and plain(below.text) not in self.words.keys
            if not (is_name or (below.text.isdecimal() and self.words.keys[heading] == "own")):
                return []
        if self.words.is_item(below) and (below.text[0].isalpha() or self.words.is_turn(below)):
            return []
        while self._ahead.popleft() != (number, raw):
            pass
        found = []
        for heading, cell in cells:
            item = Line(number, f"{heading}: {cell.text}", raw, cell.indent - len(heading) - 2)
            if key := self.words.first_key(item.text):
                found.append(Part(item, key))
            elif self.words.holds_turn(cell.text):
                found.append(Part(cell, None))
            else:
                self._tell(number, Message("log.other_column", text=Quoted(cell.text)))
        return self._ordered(below, found, "") or [BLANK]

    def _ordered(self, line: Line, found: list[Part], comment: str) -> list[Item]:
        """A game's line first, since the keys beside it are that game's."""
        items = [
            self._item(part, comment if part is found[-1] else "", later)
            for part, later in zip(found, [*found[1:], None], strict=False)
        ]
        if len(items) < 2:
            return items
        said = [
            part.key.word if part.key and part.key.kind in ("game", "player") else part.line.text
            for part in found
        ]
        if len(set(said)) < len(said):
            return [refused(line, Message("log.side_by_side"))]
        if any(isinstance(item, Opener) for item in items):
            is_title = type(items[0]) is Line and not self.words.is_item(items[0])
            items[is_title:] = sorted(items[is_title:], key=lambda i: not isinstance(i, Opener))
        return items

    def _item(self, part: Part, comment: str, later: Part | None) -> Item:
        line, key = part.line, part.key
        if key and key.kind == "game" and (found := opener(line, key, comment, self._specs)):
            self._numbering.restart()
            return found
        if part.is_guess and key and key.kind == "date":
            line = Line(line.number, f"date:{line.text[key.end + 1 :]}", line.raw, line.indent)
        if not key or not (about := parse_about(line)):
            return self._play(line)
        if about.key != "note" and self._holds_turn(line.text[key.value :]):
            return refused(line, Message("log.turn_in_value", key=Quoted(line.text[: key.end])))
        if about.key != "note" and (slip := self.words.mistyped_key(line.text[key.value :])):
            return refused(line, Message("log.key_in_value", key=Quoted(slip)))
        if about.key == "player" and "#" in comment:
            self._tell(line.number, Message("log.name_cut", name=Quoted(about.value)))
        elif about.key == "player" and about.value and later and later.is_guess:
            rest = Quoted(later.line.text)
            self._tell(line.number, Message("log.name_ends", name=Quoted(about.value), rest=rest))
        return Header(line, about)

    def _holds_turn(self, value: str) -> bool:
        """Most names and dates are spared the game's own search, which is slow to start."""
        may = pattern(r"[0-9]\W*+[^\W\d]|[^\W\d]\W*+[0-9]++\W++[0-9]").search(value)
        return bool(may) and self.words.holds_turn(value)

    def _play(self, line: Line) -> Line:
        line = without_marks(line, self.words)
        if not line.text.isascii() and not unicodedata.is_normalized("NFC", line.text):
            # An accent typed as a character of its own is one column with its letter.
            text, raw = (unicodedata.normalize("NFC", part) for part in (line.text, line.raw))
            before = unicodedata.normalize("NFC", line.raw[: max(line.indent, 0)])
            return Line(line.number, text, raw, min(line.indent, len(before)))
        return line
