"""The things that Raging Bulls is played with, and its spec."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field
from msgspec.structs import replace

from rollwrite.core.model import Layout, Name, Spec, Table

GAME = "raging-bulls"
SIDES = "NESW"
MOST_FIELDS = 64
MOST_ROLLS = 60

Dice = tuple[int, int, int]
Points = Annotated[int, Meta(ge=0, le=1000)]


class Spot(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.row},{self.column}"


class Size(NamedTuple):
    rows: int
    columns: int


class Post(NamedTuple):
    side: str
    number: int

    def __str__(self) -> str:
        return f"{self.side}{self.number}"


class Fence(NamedTuple):
    start: Post
    end: Post

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"


class Rules(Table, frozen=True):
    die: Annotated[int, Meta(ge=4, le=12)]
    post_gap: float
    hammers: Annotated[int, Meta(ge=0, le=20)]
    hammer_points: Points
    post_points: Points
    voluntary_pass: bool


class Field(Table, frozen=True):
    name: Name
    bulls: int | tuple[Spot, ...]  # a count for the player to roll, or the spots
    value: Points
    size: Size = Size(0, 0)  # reading the spec fills in die x die
    ponds: tuple[Spot, ...] = ()
    missing_posts: tuple[str, ...] = ()
    rolls: Annotated[tuple[Dice, ...], Meta(max_length=MOST_ROLLS)] = ()

    @property
    def bull_count(self) -> int:
        return self.bulls if isinstance(self.bulls, int) else len(self.bulls)

    @property
    def fixed_bulls(self) -> tuple[Spot, ...]:
        return () if isinstance(self.bulls, int) else self.bulls


class Rank(Table, frozen=True):
    lowest: Annotated[int, Meta(ge=0, le=99_999_999)] = field(name="from")
    name: Name


class InheritedRanks(tuple[Rank, ...]):
    """The ranks of the spec that a file extends."""

    reference = ""  # the template or the code that holds them, if one does
    fit: Callable[[], tuple[Rank, ...]] | None = None  # where the file changes the scoring


class SheetLayout(Layout, frozen=True):
    columns: Annotated[int, Meta(ge=1, le=MOST_FIELDS)]
    panels: tuple[Literal["score", "ranks", "rules"], ...]
    hedge: str
    pond: str
    qr: bool = True  # these two have defaults, since specs that extend nothing lack them
    link: str = ""


class BullsSpec(Spec, frozen=True):
    layout: SheetLayout
    rules: Rules
    fields: Annotated[tuple[Field, ...], Meta(min_length=1, max_length=MOST_FIELDS)]
    given_ranks: Annotated[tuple[Rank, ...], Meta(min_length=1, max_length=24)] = field(
        name="ranks"
    )

    @property
    def fits_ranks(self) -> bool:
        return isinstance(self.given_ranks, InheritedRanks) and bool(self.given_ranks.fit)

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks in force. Fitting them is slow, so use `given_ranks` for the names alone."""
        given = self.given_ranks
        return given.fit() if isinstance(given, InheritedRanks) and given.fit else given

    def unfitted(self) -> "BullsSpec":
        """Return the spec with its inherited ranks, as the first release printed it."""
        return replace(self, given_ranks=(*self.given_ranks,))

    def rank(self, total: int) -> Rank:
        ranks = self.ranks
        return next((rank for rank in reversed(ranks) if total >= rank.lowest), ranks[0])
