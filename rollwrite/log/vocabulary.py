"""What the reader asks about games and specs: which words are keys, and which lines are play."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from rollwrite.language.spelling import nearest
from rollwrite.log.lines import GAP, Line, fold, pattern, plain, unaccented
from rollwrite.log.syntax import ABOUT_KEYS

S = TypeVar("S")

# These open a game whatever follows their colon. The others do so only before a spec.
GAME_KEYS = ("game", "spec", "sheet", "gra")
_OTHER_GAME_KEYS = ("template", "code", "board", "karta", "plansza", "opis", "szablon", "kod")
_COMMON_KEYS = ABOUT_KEYS | dict.fromkeys((*GAME_KEYS, *_OTHER_GAME_KEYS), "game")
# Fills the place of an accent that was typed on its own. A lowered text has no other capital.
_FILLER = "X"
_LETTER = r"[^\W\d_]|[\u0300-\u036f]"
_BEFORE_NUMBER = r"\b([^\W\d]{3,20}+) ?: ?([0-9]{1,3})\b(?![:.][0-9])"
_BORDER = rf"(?P<border>[ \t]*+(?P<colon>[:=])?{GAP}*+)"


class Grammar(Protocol[S]):
    """What the reader asks of a game. Before the game is known, it asks with the standard spec."""

    def keys(self, spec: S) -> Iterable[str]:
        """List every spelling of the game's own keys that take a value, without the colon."""

    def names(self, spec: S) -> Iterable[str]:
        """List the spec's own words, such as seats and ranks. They outrank the reader's."""

    def with_names(self, line: Line, spec: S) -> S:
        """Return the spec with any names that this line adds for the rest of its game."""

    def is_play(self, line: Line, spec: S) -> bool:
        """Say whether this line can only be part of a game, and so is no title."""

    def is_turn(self, line: Line, spec: S) -> object:
        """Return something true if this line is exactly one whole turn. It becomes `Line.turn`."""

    def holds_turn(self, text: str, spec: S) -> bool:
        """Say whether a turn stands anywhere in this text."""


class Key(Struct):
    """A word that may be a key, at its place in a line's text."""

    word: str
    kind: str  # game, player, date or note; "own" for one of a game's
    start: int
    end: int
    value: int  # where its value would start
    has_colon: bool
    ends_cell: bool  # a colon or the border of a cell follows it


class Vocabulary:
    """The words of one spec, or of several where the game is not yet known."""

    def __init__(self, grammars: Iterable[tuple[Grammar[Any], Any]]) -> None:
        self._unloaded = grammars

    @cached_property
    def _grammars(self) -> list[tuple[Grammar[Any], Any]]:
        return list(self._unloaded)

    @cached_property
    def keys(self) -> dict[str, str]:
        """Map each key to its kind."""
        own = (plain(key) for grammar, spec in self._grammars for key in grammar.keys(spec))
        return dict.fromkeys(own, "own") | _COMMON_KEYS

    @cached_property
    def _key_pattern(self) -> re.Pattern[str]:
        keys = "|".join(sorted(self.keys, key=len, reverse=True))
        keys = keys.replace(" ", f"{_FILLER}*+{GAP}++")  # its words may stand in several cells
        key = f"(?P<key>(?:{keys}){_FILLER}*+)"
        return re.compile(rf"(?=[a-z])(?<!{_LETTER}){key}(?!{_LETTER}){_BORDER}")

    @cached_property
    def names(self) -> set[str]:
        """Collect the specs' own words. Ask this last, since it may load every language."""
        return {fold(name) for grammar, spec in self._grammars for name in grammar.names(spec)}

    def after(self, line: Line) -> "Vocabulary":
        """Return the words for the rest of a game, in which this line may name people."""
        grammars = [(grammar, grammar.with_names(line, spec)) for grammar, spec in self._grammars]
        return self if grammars == self._grammars else Vocabulary(grammars)

    def as_turn(self, line: Line) -> Line | None:
        """Return the line as its referee should get it, if it is exactly one whole turn."""
        line = self.for_referee(line)
        for grammar, spec in self._grammars:
            if turn := grammar.is_turn(line, spec):
                return Line(line.number, line.text, line.raw, line.indent, turn)
        return None

    def holds_turn(self, text: str) -> bool:
        """Say whether a turn stands anywhere in this text."""
        return any(grammar.holds_turn(text, spec) for grammar, spec in self._grammars)

    def is_play(self, line: Line) -> bool:
        """Say whether this line can only be part of a game, even if it has a slip in it."""
        return any(grammar.is_play(line, spec) for grammar, spec in self._grammars)

    def is_log_line(self, line: Line) -> bool:
        """Say whether this line is play, or starts with a key that has a value."""
        key = self.first_key(line.text)
        if key and (key.ends_cell or self.has_value(key, line.text[key.value :])):
            return True
        return self.is_play(line)

    def for_referee(self, line: Line) -> Line:
        """Drop a final `.`, `!` or `?`, and join each accent typed on its own to its letter."""
        if line.text.endswith((".", "!", "?", "…")):
            line = line.part(0, self._end_of_words(line.text))
        if unicodedata.is_normalized("NFC", line.text):
            return line
        parts = line.text, line.raw, line.raw[: max(line.indent, 0)]
        text, raw, before = (unicodedata.normalize("NFC", part) for part in parts)
        return Line(line.number, text, raw, min(line.indent, len(before)))

    def _end_of_words(self, text: str) -> int:
        """Find where the final marks start, unless they belong to a name or to a cell's error."""
        bare = text.rstrip(".!?…, \t;")
        follows_word = bare[-1:].isalnum() or bare.endswith((")", "]"))
        # In "red 4;?" the mark stands for something that is missing.
        if not follows_word or "#" in bare or text[len(bare) :].strip(" ")[0] in ",;\t":
            return len(text)
        ends = range(min(len(text), len(bare) + 3), len(bare), -1)
        return next(
            (end for end in ends if fold(text[:end]).endswith(tuple(self.names))), len(bare)
        )

    def keys_in(self, text: str) -> Iterator[Key]:
        """Find every word in the text that may be a key."""
        return map(self._key, self._key_pattern.finditer(_lowered(text)))

    def first_key(self, text: str) -> Key | None:
        """Return the key with which the text starts."""
        found = self._key_pattern.match(_lowered(text))
        return found and self._key(found)

    def _key(self, found: re.Match[str]) -> Key:
        word, border, colon = found.groups()
        if word not in self.keys:
            word = " ".join(re.findall("[a-z]+", word))
        ends_cell = bool(border.strip(" ")) and not border.startswith(", ")
        start, end = found.span("key")
        return Key(word, self.keys[word], start, end, found.end(), bool(colon), ends_cell)

    def has_value(self, key: Key, value: str) -> bool:
        """Say whether a value makes a key of a word with no colon: `total 99`, not `Total fun`."""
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
        """Return the key that a word before a number is a slip for, as in `totl: 99`."""
        if ":" not in text or not (found := pattern(_BEFORE_NUMBER).search(text)):
            return None
        word = nearest(plain(found[1]), self.keys, 0.72) or ""
        key = self.first_key(word)
        return word if key and key.kind == "own" and self.has_value(key, found[2]) else None


def _lowered(text: str) -> str:
    """Take off the capitals and the accents, and leave every word in its columns."""
    lowered = unaccented(text).replace("İ", "I").lower()  # which alone would become two characters
    return lowered if text.isascii() else re.sub("[a-z\u0301\u0307\u0328]+", _joined, lowered)


def _joined(word: re.Match[str]) -> str:
    return unaccented(unicodedata.normalize("NFC", word[0])).ljust(len(word[0]), _FILLER)
