"""A game whose fields can be shown on a screen and tapped. Lengths are the drawing's own."""

from collections.abc import Iterable
from typing import Literal, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from rollwrite.core.model import Spec
from rollwrite.engine.marks import MarkLine, Marks
from rollwrite.engine.report import Report
from rollwrite.language import Language

S = TypeVar("S", bound=Spec, contravariant=True)
Point = tuple[float, float]


class Target(Struct):
    """A post or a spot. No two boxes overlap."""

    name: str  # as in a log: `N3` or `2,3`
    kind: Literal["post", "spot"]
    at: Point
    box: tuple[float, float, float, float]  # x, y, width, height
    row: int  # for the arrow keys; the posts are the first and last rows and columns
    column: int
    holds: Literal["bull", "pond", "gap"] | None  # as printed; a gap is a missing post


class FieldPicture(Struct):
    name: str
    bull_count: int
    value: int
    width: float
    height: float
    step: float
    drawing: str  # SVG of the field with its ponds and posts, and no bull
    targets: list[Target]


class SheetPicture(Struct):
    fields: list[FieldPicture]
    art: dict[str, str]  # SVG, each a square, in the sheet's colours
    hammers: int
    hammer_points: int
    post_points: int


class Pen(Struct):
    corners: list[Point]
    colour: str


class FieldScore(Struct):
    name: str
    bulls: list[str]
    fences: list[str]  # those that stand
    pens: list[Pen]
    loose: list[str]
    penned: int
    complete: bool
    unused_posts: int
    score: int


class SheetScore(Struct):
    fields: list[FieldScore]  # those that were opened
    hammer_score: int


class Fields(Protocol[S]):
    def art(self, spec: S) -> dict[str, str]: ...

    def player_in(self, label: str) -> str | None:
        """Whose sheet it is, if this is the text of a QR code that says so."""

    def sheet_picture(self, spec: S) -> SheetPicture: ...

    def format_marks(self, spec: S, marks: Marks, language: Language) -> Iterable[MarkLine]: ...

    def sheet_score(self, report: Report) -> SheetScore: ...


@runtime_checkable
class HasFields(Protocol[S]):
    def fields(self) -> Fields[S]: ...
