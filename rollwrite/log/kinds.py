"""Removes a row's prefixes, says what kind of line is left, and splits one with several keys."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, zip_longest
from typing import Literal

from msgspec import Struct

from rollwrite.language import Message, Quoted, Text
from rollwrite.log.chat import Chat
from rollwrite.log.lines import (
    Line,
    Row,
    Unwrapper,
    exact_value,
    fold,
    pattern,
    plain,
    rows_with_next,
    typed_value,
)
from rollwrite.log.numbering import Numbering
from rollwrite.log.specs import LogSpecs
from rollwrite.log.syntax import About, parse_about, parse_round_or_doubt, refused
from rollwrite.log.vocabulary import GAME_KEYS, Key, Vocabulary

_MOST_KEYS = 100
_QUOTES = "\"'“”„‘’ "
# Columns that people add beside ours.
_OTHER_HEADINGS = frozenset(
    {"class", "klasa", "table", "stol", "round", "runda", "school", "szkola", "lp", "nr", "no"}
)


# The kinds of line, with what an item's `key` and `value` hold for each.
Kind = Literal[
    "turn",
    "game",  # the key as typed, such as "spec", and the spec that it names
    "header",  # "player", "date", "note", "round" or "doubt", and its value
    "other",  # for the referee to judge, unless it is a title
    "chat",  # it holds no message; the value is the sender
    "blank",
]


class Item(Struct, gc=False):
    """A line, or a part of one, that says one thing."""

    kind: Kind
    line: Line
    key: str = ""
    value: str = ""


BLANK = Item("blank", Line(0, "", ""))


class _ChatLine(Line):
    sender: str = ""  # of a line that a chat added, with no message in it


class _Part(Struct):
    line: Line
    key: Key | None
    is_guess: bool = False  # no colon shows that its first word is a key


class Classifier:
    """Turns the rows of one file into items. Set `words` as soon as the game is known."""

    def __init__(self, specs: LogSpecs, tell: Callable[[int, Text], None]) -> None:
        self._specs = specs
        self._tell = tell
        self._unwrapper = Unwrapper()
        self._row_of_values: Row | None = None  # already read, with the row of keys above it
        self._numbering = Numbering(tell)
        self.chat = Chat()
        self.words = specs.vocabulary(None)

    def items(self, rows: Iterable[tuple[int, str]]) -> Iterator[Item]:
        """Yield the items of these numbered rows. A comment gives none."""
        for row, below in rows_with_next(rows):
            if row is not self._row_of_values:
                if row.after_blank:
                    yield BLANK
                for item in self._read(row, below):
                    if item.kind == "other":
                        self.words = self.words.after(item.line)
                    yield item

    def _read(self, row: Row, below: Row) -> list[Item]:
        if not row.text:  # it is past the limit, which the referee reports
            return [Item("other", row.line())]
        row.text = self._unwrapper.unwrap(row.text)
        if not row.text.strip(" \t,;"):
            return [BLANK]
        line = row.line()
        if (about := parse_round_or_doubt(line)) and self._is_whole(about, line):
            return [Item("header", line, about.key, about.value)]
        self.chat.look_for_time(row)
        if turn := self._as_turn(line):
            return [turn]
        for shorter in self._without_prefixes(row, below, line):
            if isinstance(line := shorter, _ChatLine):
                return [Item("chat", line, value=line.sender)]
            if turn := self._as_turn(line):
                return [turn]
        return self._read_keys(line, below) if line.text else []

    def _is_whole(self, about: About, line: Line) -> bool:
        """Say whether the line holds nothing else. A doubt is free text, which may name fences."""
        return about.key == "doubt" or not (
            self.words.holds_turn(about.value)
            or any(key.has_colon for key in self.words.keys_in(line.text))
        )

    def _as_turn(self, line: Line) -> Item | None:
        """Make an item of whatever reads as a turn, so that no turn is taken for a prefix."""
        turn = None if self._numbering.continues_column(line) else self.words.as_turn(line)
        return Item("turn", turn) if turn else None

    def _without_prefixes(self, row: Row, below: Row, line: Line) -> Iterator[Line]:
        """Yield the row's line with one more prefix off each time."""
        if self.chat.is_possible and line.text:
            if shorter := self.chat.without_edit_mark(row):
                row = shorter
                yield (line := row.line())
            if prefix := self.chat.prefix(row, below, self.words):
                message = row.text[prefix.end :]
                if not message.strip(" \t,;"):
                    sender = prefix.sender
                    yield _ChatLine(row.number, line.text, row.raw, line.indent, sender=sender)
                row = Row(row.number, row.raw, " " * prefix.end + self._unwrapper.unwrap(message))
                yield (line := row.line())
        if not line.text and (rest := self._numbering.without_hash(row, below, self.words)):
            yield (line := rest)
        if rest := self._numbering.without_number(line, self.words):
            yield rest

    def _read_keys(self, line: Line, below: Row) -> list[Item]:
        words, specs = self.words, self._specs
        parts = _split_at_keys(line, words, specs)
        key = parts[0].key
        if key and key.kind != "own" and _starts_with_seat(line, key, words):
            return [Item("other", words.for_referee(line))]
        if cells := _cells_below(line, below, words):
            self._row_of_values = below
            return self._items_of(below.line(), parts) if (parts := self._keyed(cells)) else [BLANK]
        if key and (game := self._game_line(line, key)) and specs.exists(game.value):
            return [game]  # whole, since a file's name may hold a key
        if "game" in [part.key.kind for part in parts if part.key]:
            parts = _split_at_keys(line, specs.vocabulary(None), specs)  # it may be another game
        return self._items_of(line, parts)

    def _keyed(self, cells: list[tuple[str, Line]]) -> list[_Part]:
        """Put each heading in front of its cell, as a key."""
        parts = []
        for heading, cell in cells:
            text = f"{heading}: {cell.text}"
            if key := self.words.first_key(text):
                indent = cell.indent - len(heading) - 2
                parts.append(_Part(Line(cell.number, text, cell.raw, indent), key))
            elif self.words.holds_turn(cell.text):
                parts.append(_Part(cell, None))
            else:
                self._tell(cell.number, Message("log.other_column", text=Quoted(cell.text)))
        return parts

    def _items_of(self, line: Line, parts: list[_Part]) -> list[Item]:
        """Classify a line's parts. Its `game:` goes first, since the other keys are that game's."""
        if len(parts) == 1:
            return [self._item(parts[0], None)]
        items = [self._item(part, later) for part, later in zip_longest(parts, parts[1:])]
        said = {
            part.key.word if part.key and part.key.kind in ("game", "player") else part.line.text
            for part in parts
        }
        if len(said) < len(parts):
            return [Item("other", refused(line, Message("log.side_by_side")))]
        has_title = items[0].kind == "other" and not self.words.is_log_line(items[0].line)
        start = 1 if has_title and items[0].line.text else 0
        return items[:start] + sorted(items[start:], key=lambda item: item.kind != "game")

    def _item(self, part: _Part, later: _Part | None) -> Item:
        line, key, words = part.line, part.key, self.words
        if key and (game := self._game_line(line, key)):
            return game
        if key and key.kind == "date" and part.is_guess:
            line = Line(line.number, f"date:{line.text[key.end + 1 :]}", line.raw, line.indent)
        if (about := parse_round_or_doubt(line)) and not words.holds_turn(about.value):
            return Item("header", line, about.key, about.value)
        if about:
            why = Message("log.turn_in_value", key=Quoted(line.text.partition(":")[0]))
            return Item("other", refused(line, why))
        if not key or key.kind == "own" or not (about := parse_about(line)):
            return Item("other", words.for_referee(line))
        value = line.text[key.value :] if about.key != "note" else ""
        if words.holds_turn(value):
            why = Message("log.turn_in_value", key=Quoted(line.text[: key.end]))
            return Item("other", refused(line, why))
        if slip := words.mistyped_key(value):
            return Item("other", refused(line, Message("log.key_in_value", key=Quoted(slip))))
        if about.key == "player":
            name, after = Quoted(about.value), line.raw[line.indent + len(line.text) :]
            if not later and pattern(r'[\s,;"*_`]*+#').match(after):
                self._tell(line.number, Message("log.name_cut", name=name))
            elif later and later.is_guess and about.value:
                rest = Quoted(later.line.text)
                self._tell(line.number, Message("log.name_ends", name=name, rest=rest))
        return Item("header", line, about.key, about.value)

    def _game_line(self, line: Line, key: Key) -> Item | None:
        """Read a `game:` line. Without a colon its value must look like a spec, unlike `Game 2`."""
        if key.kind != "game" or key.value == key.end:
            return None
        value = typed_value(line, key.value)
        if not value.lower().endswith(".toml"):
            value = " ".join(line.text[key.value :].split())
        value = value.strip(_QUOTES)
        # A file's name may hold what is cleaned out of any other line.
        exact = exact_value(line, key.value)
        whole = line.raw[line.indent + key.end + 2 :].rstrip() if key.has_colon else exact
        forms = (whole, exact, value, value.rstrip(f".!?…{_QUOTES}"))
        value = next((form for form in forms if form and self._specs.exists(form)), value)
        is_count = key.word not in ("game", "spec") and value[:1].isdecimal()  # as in "Sheet: 2"
        is_plain = key.has_colon and key.word in GAME_KEYS and not is_count
        if not is_plain and not self._specs.is_like_spec(value):
            return None
        self._numbering.restart()
        return Item("game", line, key.word, value)


def _starts_with_seat(line: Line, key: Key, words: Vocabulary) -> bool:
    """Say whether the key is a name in the spec, which outranks a word of ours."""
    return line.text[: key.end].casefold() in words.names and words.is_play(line)


def _split_at_keys(line: Line, words: Vocabulary, specs: LogSpecs) -> list[_Part]:
    """Cut the line before each further key, so that no value swallows one."""
    text = line.text
    keys = list(islice(words.keys_in(text), _MOST_KEYS))
    current = keys.pop(0) if keys and keys[0].start == 0 else None
    parts = [_Part(line, current)]
    for index, key in enumerate(keys):
        if current and current.kind == "note" and current.ends_cell:
            break
        if fold(text[key.start : key.end]) in words.names:
            continue
        start = current.start if current else 0
        head = line.part(start, start + len(_without_separator(text[start : key.start])))
        gap = text[start + len(head.text) : key.start]
        # Its value runs to the next key, or else to the end of the line.
        ends = [*(later.start for later in keys[index + 1 : index + 2]), len(text)]
        values = [_without_separator(text[key.value : end]).rstrip(".!?)") for end in ends]
        starts_cell = ";" in gap or "\t" in gap or gap.endswith((",", ",  "))
        is_plain = key.has_colon or (starts_cell and (key.ends_cell or key.end == len(text)))
        if key.kind == "game":
            is_key = any(specs.is_like_spec(value) for value in values if 0 < len(value) < 400) or (
                is_plain and key.word in GAME_KEYS and bool(current) and not values[0][:1].isdigit()
            )
        else:
            is_key = is_plain or (bool(gap) and any(words.has_value(key, v) for v in values))
        if is_key and head.text and _may_end_before(key, head, current, gap, words):
            parts[-1].line = head
            rest = line.part(key.start, -1 if "(" in gap and text.endswith(")") else None)
            is_sure = key.has_colon or (is_plain and not (current and current.has_colon))
            parts.append(_Part(rest, words.first_key(rest.text), not is_sure))
            current = key
    return parts


def _without_separator(text: str) -> str:
    text = text.rstrip(" \t,;|(/·•")
    return text[:-1].rstrip(" ") if text.endswith(" -") else text


def _may_end_before(key: Key, head: Line, own: Key | None, gap: str, words: Vocabulary) -> bool:
    """Say whether `head`, which starts with the key `own`, can be a whole item."""
    if own and own.value >= key.start:  # as in "player:,date:", unlike "total score: 9"
        has_value = key.has_colon or (key.value > key.end and key.ends_cell)
        return own.ends_cell and (has_value or gap.strip(" ") not in ",;\t")
    if own and (own.ends_cell or own.kind == "game"):
        return True
    if words.is_log_line(words.for_referee(head)):
        return key.has_colon or bool(own) or gap != " "
    # After a title. In "Best player: Ola" the word is no key of ours.
    set_apart = gap != " " or not head.text[-1].isalpha()
    is_capital = head.raw[head.indent + key.start - (own.start if own else 0)].isupper()
    return key.kind != "own" and (set_apart or (is_capital and key.word != "name"))


def _cells_below(line: Line, below: Row, words: Vocabulary) -> list[tuple[str, Line]]:
    """Pair each heading with the cell below it, if this is a row of keys above their values."""
    if len(line.text) > 400 or pattern("[0-9]").search(line.text):
        return []
    border = next((border for border in "\t;," if border in line.text), "\0")
    headings = [cell.strip(" :.") for cell in line.text.split(border)]
    if len(headings) == 1:
        is_row = _is_key_above_value(headings[0], line, below, words)
    else:
        is_row = _are_keys(headings, ":" in line.text, words)
    if not is_row or not (values := below.line()).text.strip('"'):
        return []
    if words.is_log_line(values) and (values.text[0].isalpha() or words.as_turn(values)):
        return []
    headings = [""] * line.raw[: line.indent].count(border) + headings
    cell = pattern(rf' *+"(?:[^"]|"")*+" *+(?={border}|$)|[^{border}]*+')
    cells, start = [], 0
    for column, heading in enumerate(headings, 1):
        found = cell.match(below.raw, start)
        end = found.end() if found and column < len(headings) else len(below.raw)
        text = below.text[start:end].lstrip(" \t,;")
        if value := text.rstrip(" \t,;"):
            cells.append((heading, Line(below.number, value, below.raw, end - len(text))))
        start = end + 1
    return cells


def _are_keys(cells: list[str], has_colon: bool, words: Vocabulary) -> bool:
    filled = [plain(cell) for cell in cells if cell]
    keys = [cell for cell in filled if cell in words.keys and cell not in words.names]
    if keys and all(cell in keys or cell in _OTHER_HEADINGS for cell in filled):
        return True
    # Other headings may follow two keys. In "player,Ola,date" no two keys are neighbours.
    return len(keys) > 1 and not has_colon and all(plain(cell) in keys for cell in cells[:2])


def _is_key_above_value(heading: str, line: Line, below: Row, words: Vocabulary) -> bool:
    """Say whether a key alone has its value in the next row. More often it was left blank."""
    word = plain(heading)
    if word not in words.keys or word in words.names:
        return False
    value = below.line().text
    if word in ("player", "gracz") and ":" not in line.text:
        return not pattern("[0-9:]").search(value) and plain(value) not in words.keys
    return value.isdecimal() and words.keys[word] == "own"
