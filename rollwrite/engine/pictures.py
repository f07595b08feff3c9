"""What a game that reads its finished sheets from pictures gives, and what is made of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from rollwrite.core.model import Spec
from rollwrite.engine.marks import FieldMarks, MarkLine, Marks
from rollwrite.language import Language, Text

if TYPE_CHECKING:
    from rollwrite.bulls.photo.vision.filters import Array
    from rollwrite.engine.report import Report

S = TypeVar("S", bound=Spec, contravariant=True)
DecodeQR = Callable[["Array"], Iterable[str]]  # from grey pixels to the texts of their QR codes


class Change(NamedTuple):
    """Another reading. Each bull and fence here goes if it was counted, and comes if it was not."""

    field: int = 0
    bulls: tuple[str, ...] = ()
    fences: tuple[str, ...] = ()
    hammers_left: int = 0  # added
    game_over: bool = False  # the other way

    def of(self, marks: Marks) -> Marks:
        fields, old = list(marks.fields), marks.fields[self.field]
        fields[self.field] = FieldMarks(
            _toggled(old.bulls, self.bulls), _toggled(old.fences, self.fences)
        )
        left = max(0, marks.hammers_left + self.hammers_left)
        return Marks(fields, left, marks.game_over != self.game_over)

    def undone(self) -> "Change":
        return self._replace(hammers_left=-self.hammers_left)


def _toggled(items: Sequence[str], others: Sequence[str]) -> list[str]:
    return [item for item in (*items, *others) if (item in items) != (item in others)]


class Doubt(NamedTuple):
    field: str | None
    item: str  # a fence, a spot, "hammer 2", "game over", or nothing
    message: Text
    other: Change | None = None
    # For a tie, which the rules may break: the doubt that stands once `other` is taken.
    reverse: "Doubt | None" = None


class View(NamedTuple):
    """The page seen squarely: rows of RGB pixels, and a `--map` of it in those pixels."""

    pixels: "Array"
    places: Mapping[str, Any]
    scale: float  # pixels to a millimetre


class SeenPage(NamedTuple):
    """What is drawn on one page of a sheet. Most sheets have only one."""

    spec: Spec
    player: str | None
    page: int  # from 0
    pages: int
    fields: dict[int, FieldMarks]  # by their place in the spec, with their printed bulls
    hammers_left: int
    game_over: bool
    doubts: list[Doubt]
    notes: list[Text]
    view: View | None


class Refusal(NamedTuple):
    reason: Text
    wants_detail: bool = False  # more pixels might help


class Read(NamedTuple):
    """What a report tells of the picture that it was made from."""

    page: int  # of the file, from 1
    sheet: int  # of that page, from 1; 0 if it is the only one
    pages: int  # in the file
    fields: Sequence[tuple[str, FieldMarks]] = ()
    doubts: Sequence[Doubt] = ()

    def place(self, file: str) -> str:
        """As `class.pdf:3`, or `class.pdf:3.2` for the second sheet of that page."""
        if self.sheet:
            return f"{file}:{self.page}.{self.sheet}"
        return f"{file}:{self.page}" if self.pages > 1 else file

    def as_json(self, language: Language) -> dict[str, Any]:
        return {
            "page": self.page,
            "fields": [
                {
                    "name": name,
                    "bulls": [[*map(int, bull.split(","))] for bull in marks.bulls],
                    "fences": marks.fences,
                }
                for name, marks in self.fields
            ],
            "doubts": [
                {"field": doubt.field, "item": doubt.item, "message": language.show(doubt.message)}
                for doubt in self.doubts
            ],
        }


class PictureReader(Protocol[S]):
    def pages_in(
        self, pixels: "Array", spec: S | None, decode_qr: DecodeQR | None, with_views: bool
    ) -> Sequence[SeenPage | Refusal]:
        """At least one. Without a spec each sheet must say what it is."""

    def field_names(self, spec: S) -> Sequence[str]: ...

    def format_marks(self, spec: S, marks: Marks, language: Language) -> Iterable[MarkLine]: ...

    def draw_over(self, view: View, marks: Marks, report: "Report", language: Language) -> "Array":
        """The page with its reading drawn over it."""


@runtime_checkable
class ReadsPictures(Protocol):
    def picture_reader(self) -> PictureReader[Any]: ...
