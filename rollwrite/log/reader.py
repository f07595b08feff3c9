"""Cutting a stream of lines into games, without holding any game in memory."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from rollwrite.core.phrases import nearest
from rollwrite.log.lines import Line, typed_value
from rollwrite.log.syntax import parse_about

LONGEST_GAME = 100_000
_MOST_TITLES = 100
_OPENER = re.compile(r"(?:game|spec)(?:([ \t]*+[:=])[ \t,;]*+|[ \t,;]++)", re.IGNORECASE)


class TooLong(Exception):
    """A game ran past the limit on its lines."""

    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.line = line


class Record(NamedTuple):
    """One game. Read its lines before asking for the next."""

    first: Line  # the `game:` line, or else the first that shows which game it is
    reference: str | None  # None if there is no `game:` line
    lines: Iterator[Line]
    titles: list[Line]  # passed over, above the first game


class Reader:
    """`is_play` tells whether a line belongs to a game, and `is_spec` if a word is like a spec."""

    def __init__(
        self, lines: Iterator[Line], is_play: Callable[[Line], bool], is_spec: Callable[[str], bool]
    ) -> None:
        self._lines = lines
        self._is_play = is_play
        self._is_spec = is_spec
        self._next: tuple[Line, str] | None = None

    def __iter__(self) -> Iterator[Record]:
        titles: list[Line] = []
        about: list[Line] = []
        for line in self._lines:
            if (reference := self._reference(line)) is not None:
                self._next = line, reference
                break
            if parse_about(line):
                about.append(line)
            elif not self._is_play(line) and self._may_be_title(line):
                titles.append(line)
            else:
                yield from self._record(line, None, [*about, line], titles)
                about, titles = [], []
                break
            if len(titles) + len(about) > _MOST_TITLES:
                break
        if not self._next and (titles or about):
            # No game follows, so these were no titles.
            strays = sorted(titles + about, key=lambda line: line.number)
            yield from self._record(strays[0], None, strays, [])
            about, titles = [], []
        while self._next:
            (line, reference), self._next = self._next, None
            yield from self._record(line, reference, about, titles)
            about, titles = [], []

    def _record(
        self, first: Line, reference: str | None, ahead: list[Line], titles: list[Line]
    ) -> Iterator[Record]:
        yield Record(
            first, reference, chain(ahead, self._body(first.number + LONGEST_GAME)), titles
        )
        if not self._next:
            for _ in self._body(None):
                pass

    def _body(self, limit: int | None) -> Iterator[Line]:
        for line in self._lines:
            if line.text[:1] in "gGsS" and (reference := self._reference(line)) is not None:
                self._next = line, reference
                return
            if limit and line.number >= limit:
                raise TooLong(line)
            yield line

    def _reference(self, line: Line) -> str | None:
        """A `game:` line's value. Without a colon it must look like a spec, unlike `Game 2`."""
        found = _OPENER.match(line.text)
        if not found:
            return None
        value = typed_value(line, found.end())
        if not value.lower().endswith(".toml"):
            value = " ".join(line.text[found.end() :].split())
        value = value.strip("\"'“”„‘’ ")
        return value if found[1] or self._is_spec(value) else None

    def _may_be_title(self, line: Line) -> bool:
        """Not a mistyped `game:` line, since passing over that would change the rules."""
        key, colon, value = line.text.partition(":")
        mistyped = colon and nearest(key, ["game", "spec"], 0.5) and self._is_spec(value.strip())
        return bool(line.text) and not mistyped
