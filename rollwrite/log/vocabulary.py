"""The words of a log that the reader must know to cut it into items and games."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from rollwrite.language.spelling import nearest
from rollwrite.log.lines import Line, fold, pattern, plain
from rollwrite.log.syntax import ABOUT_KEYS, About

S = TypeVar("S", contravariant=True)

# These open a game whatever follows their colon. The others do so only before a spec.
GAME_KEYS = ("game", "spec", "sheet", "gra")
_OTHER_GAME_KEYS = ("template", "code", "board", "karta", "plansza", "opis", "szablon", "kod")
COMMON_KEYS = ABOUT_KEYS | dict.fromkeys((*GAME_KEYS, *_OTHER_GAME_KEYS), "game")
_WORD = re.compile(r"[^\W\d_]++(?:[\u0300-\u036f][^\W\d_]*+)*+")
_BEFORE_NUMBER = r"\b([^\W\d]{3,20}+) ?: ?([0-9]{1,3})\b(?![:.][0-9])"
_BORDER = re.compile(r"[ \t]*+([:=])[ \t,;]*+|[ \t,;]*+")


class Grammar(Protocol[S]):
    """What the reader asks of a game. Before the game is known, it asks with the standard spec."""

    def keys(self, spec: S) -> Iterable[str]:
        """Every spelling of the game's own keys that take a value, without the colon."""

    def names(self, spec: S) -> Iterable[str]:
        """The spec's own words, such as seats and ranks. They outrank the reader's."""

    def is_play(self, line: Line, spec: S) -> bool:
        """Whether this line can only be part of a game, and so is no title."""

    def is_turn(self, line: Line, spec: S) -> bool:
        """Whether this line is exactly one whole turn."""

    def holds_turn(self, text: str, spec: S) -> bool:
        """Whether a turn stands anywhere in this text."""


class Key(Struct):
    """A word that may be a key, at its place in a line's text."""

    word: str
    kind: str  # game, player, date or note; "own" for one of a game's
    start: int
    end: int
    value: int  # where its value would start
    has_colon: bool
    ends_cell: bool


class Vocabulary:
    """Of one spec, or of several where the game is not yet known. They load when first needed."""

    def __init__(self, grammars: Iterable[tuple[Grammar[Any], Any]]) -> None:
        self._unloaded = grammars
        # What a line gave before, where that depends on no other line.
        self.known: dict[str, tuple[str, int, About | None]] = {}

    @cached_property
    def _grammars(self) -> Sequence[tuple[Grammar[Any], Any]]:
        return list(self._unloaded)

    @cached_property
    def keys(self) -> dict[str, str]:
        own = (plain(key) for grammar, spec in self._grammars for key in grammar.keys(spec))
        return dict.fromkeys(own, "own") | COMMON_KEYS

    @cached_property
    def _first_words(self) -> set[str]:
        return {key.split()[0] for key in self.keys}

    @cached_property
    def names(self) -> set[str]:
        """Ask this last: a game's names may need every language's words to be read."""
        return {fold(name) for grammar, spec in self._grammars for name in grammar.names(spec)}

    def is_play(self, line: Line) -> bool:
        return any(grammar.is_play(line, spec) for grammar, spec in self._grammars)

    def is_turn(self, line: Line) -> bool:
        return any(grammar.is_turn(line, spec) for grammar, spec in self._grammars)

    def holds_turn(self, text: str) -> bool:
        return any(grammar.holds_turn(text, spec) for grammar, spec in self._grammars)

    def keys_in(self, text: str) -> Iterator[Key]:
        done = 0
        for word in _WORD.finditer(text):
            if word.start() >= done and (key := self._key_at(text, word)):
                done = key.end
                yield key

    def first_key(self, text: str) -> Key | None:
        word = _WORD.match(text)
        return self._key_at(text, word) if word else None

    def _key_at(self, text: str, first: re.Match[str]) -> Key | None:
        words = first[0].lower() if first[0].isascii() else plain(first[0])
        if words not in self._first_words:
            return None
        longest, end = None, first.end()
        for _ in range(4):
            border = _BORDER.match(text, end)
            assert border
            if words in self.keys:
                ends_cell = bool(border[0].strip(" ")) and not border[0].startswith(", ")
                place = (first.start(), end, border.end())
                longest = Key(words, self.keys[words], *place, bool(border[1]), ends_cell)
            if border[1] or not (word := _WORD.match(text, border.end())):
                break
            words, end = f"{words} {plain(word[0])}", word.end()
        return longest

    def has_value(self, key: Key, value: str) -> bool:
        """Whether this makes a key of a word with no colon: `total 99`, unlike `Total recall`."""
        if key.kind == "date":
            return bool(pattern(r"[0-9]{1,4}[-./][0-9]").match(value))
        if key.kind != "own" or not value:
            return False

        def reads(text: str) -> bool:
            return self.is_play(Line(0, text, text))

        if number := pattern(r"[-.…>= ]*+([0-9]{1,3})(?: ?p[a-zó]{1,6})?").fullmatch(value):
            value = number[1]
            # Some keys make play of anything, as a slip in it.
            return reads(f"{key.word}: {value}") and not reads(f"{key.word}: x")
        return reads(f"{key.word} {value}") or fold(value) in self.names

    def mistyped_key(self, text: str) -> str | None:
        """The key that a word before a number is a slip for, as in `totl: 99`."""
        if ":" not in text or not (found := pattern(_BEFORE_NUMBER).search(text)):
            return None
        word = nearest(plain(found[1]), self.keys, 0.72) or ""
        key = self.first_key(word)
        return word if key and key.kind == "own" and self.has_value(key, found[2]) else None

    def is_item(self, line: Line) -> bool:
        """Whether it starts as a line of a log does."""
        key = self.first_key(line.text)
        if key and (key.has_colon or key.ends_cell or self.has_value(key, line.text[key.value :])):
            return True
        return self.is_play(line)
