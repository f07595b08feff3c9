"""What the reader of logs passes between its parts, and what it asks about specs."""

from typing import Protocol

from msgspec import Struct

from rollwrite.log.lines import Line
from rollwrite.log.syntax import About
from rollwrite.log.vocabulary import Vocabulary


class Opener(Struct):
    """A `game:` line, under any of its keys."""

    line: Line
    key: str
    reference: str


class Header(Struct):
    """`player:`, `date:` or `note:`, which may belong to the game below."""

    line: Line
    about: About


class Aside(Struct):
    """A line that a chat added, with no message in it."""

    line: Line
    sender: str


class Blank(Struct):
    pass


BLANK = Blank()
# A Line is for the game's referee.
Item = Line | Opener | Header | Aside | Blank


class Specs(Protocol):
    """The templates, codes and files that a log can name."""

    @property
    def settled(self) -> bool:
        """Whether one spec overrides whatever the logs say."""

    def vocabulary(self, reference: str | None) -> Vocabulary:
        """That of any game, if there is no such spec."""

    def exists(self, reference: str) -> bool: ...

    def is_like_spec(self, text: str) -> bool:
        """A file's name, a code or a template's name, even with a slip in it."""

    def playing(self, line: Line) -> str | None:
        """The standard game to which this line belongs, if that leaves no doubt."""

    def named_alone(self, title: str) -> str | None:
        """The template, code or .toml file that is the whole of this title."""

    def named_in(self, title: str, used: str) -> str | None:
        """What in this title names another spec than the one used."""

    def narrower(self, first: str, second: str) -> str | None:
        """Of two specs named for one game, the one that is meant."""
