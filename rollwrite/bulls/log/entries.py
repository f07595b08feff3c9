"""What a line of a log can say."""

from msgspec import Struct

from rollwrite.bulls.rules.model import Fence, Spot
from rollwrite.bulls.rules.moves import Turn
from rollwrite.log.syntax import About, Span


class FieldName(Struct):
    name: str


class Bulls(Struct):
    spots: list[Spot]
    texts: list[str]


class Fences(Struct):
    """Fences without their dice."""

    fences: list[Fence]
    spans: list[Span]


class Passes(Struct):
    """Hammers crossed out without dice. A count of None is `out of hammers`."""

    count: int | None
    is_turn: bool = False


class Abandon(Struct):
    pass


class AnyOrder(Struct):
    """The fences are listed as they lie on the paper."""


class Claim(Struct):
    key: str  # score, total, rank, hammers_left or hammers_used
    value: str
    span: Span
    working: tuple[tuple[str, int], ...] = ()  # as "21+9" in "21+9 = 30", with what each makes


Entry = FieldName | Bulls | Turn | Fences | Passes | Abandon | AnyOrder | Claim | About
