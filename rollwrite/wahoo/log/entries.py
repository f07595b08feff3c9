"""What a line of a Wahoo log can say."""

from msgspec import Struct

from rollwrite.log.syntax import About, Span


class Word(Struct):
    text: str
    span: Span


class RollLine(Struct, gc=False):
    """`move` is two holes, or empty for a pass, or None where it was left out."""

    colour: Word
    face: int
    face_span: Span
    move: tuple[str, ...] | None
    move_span: Span


class Players(Struct):
    colours: list[Word]
    or_keeper: str = ""  # after `player:`, these words may name who kept the log instead


class Teams(Struct):
    teams: list[list[Word]]


class First(Struct):
    """Colours with their opening rolls, or one colour with none."""

    colours: list[Word]
    rolls: list[Word]


class At(Struct):
    colour: Word
    holes: list[Word]


class Winner(Struct):
    colours: list[Word]


Heading = Players | Teams | First | At | Winner
Entry = RollLine | Heading | About
