"""What a player drew on a sheet, legal or not, as taps or a picture give it."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

SpotName = Annotated[str, Meta(pattern=r"\A[0-9]{1,2},[0-9]{1,2}\Z")]
FenceName = Annotated[str, Meta(pattern=r"\A[NESW][0-9]{1,2}-[NESW][0-9]{1,2}\Z")]


class FieldMarks(Struct, frozen=True):
    bulls: Annotated[list[SpotName], Meta(max_length=144)] = []  # printed ones may be left out
    fences: Annotated[list[FenceName], Meta(max_length=200)] = []


class Marks(Struct, frozen=True):
    fields: list[FieldMarks]  # in the sheet's order
    hammers_left: Annotated[int, Meta(ge=0, le=99)]
    game_over: bool = False  # the box for a pass with no hammer left


class MarkLine(NamedTuple):
    """A line of the log that says what was drawn."""

    text: str
    field: int | None = None
    fence: str | None = None
