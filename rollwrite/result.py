"""The result of one sheet or game, as data. Every output is a view of it, and decides nothing."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwrite.core.model import Spec
from rollwrite.core.tables import table_lines
from rollwrite.language import Language, Message, Sentences, Text

SpotName = Annotated[str, Meta(pattern=r"\A[0-9]{1,2},[0-9]{1,2}\Z")]
FenceName = Annotated[str, Meta(pattern=r"\A[NESW][0-9]{1,2}-[NESW][0-9]{1,2}\Z")]


class Source(Struct, frozen=True):
    """Where a game was found: on a line of a log, or on a page of a picture."""

    file: str
    line: int = 1  # 0 for a whole file
    page: int = 0  # from 1; 0 in a log
    pages: int = 0  # in the file
    sheet: int = 0  # on that page, from 1; 0 if it is the only one

    @property
    def is_picture(self) -> bool:
        return self.page > 0

    def __str__(self) -> str:
        """`club.log:12`, `scan.pdf:3`, or `scan.pdf:3.2` for the second sheet of that page."""
        if self.sheet:
            return f"{self.file}:{self.page}.{self.sheet}"
        if self.is_picture:
            return f"{self.file}:{self.page}" if self.pages > 1 else self.file
        return f"{self.file}:{self.line}" if self.line else self.file


class Problem(Struct, frozen=True):
    """One fault in a log. Lines and columns count from 1 in the user's own file."""

    line: int
    column: int
    rule: str
    message: Text
    text: str = ""  # the line as typed
    length: int = 1


class FieldMarks(Struct, frozen=True):
    """What is drawn in one field. Printed bulls may be left out."""

    bulls: Annotated[list[SpotName], Meta(max_length=144)] = []
    fences: Annotated[list[FenceName], Meta(max_length=200)] = []


class Marks(Struct, frozen=True):
    """What a player drew on a sheet, legal or not, as taps or a picture give it."""

    fields: list[FieldMarks]  # in the sheet's order
    hammers_left: Annotated[int, Meta(ge=0, le=99)]
    game_over: bool = False  # the box for a pass with no hammer left


class MarkLine(NamedTuple):
    """A line of the log that marks are written as, with the field and the fence that it holds."""

    text: str
    field: int | None = None
    fence: str | None = None


class Change(NamedTuple):
    """Another reading of marks. Each bull and fence here goes if it was counted, and else comes."""

    field: int = 0
    bulls: tuple[str, ...] = ()
    fences: tuple[str, ...] = ()
    hammers_left: int = 0  # added
    game_over: bool = False  # the other way

    def of(self, marks: Marks) -> Marks:
        """The marks with this change made."""
        fields, old = list(marks.fields), marks.fields[self.field]
        fields[self.field] = FieldMarks(
            _toggled(old.bulls, self.bulls), _toggled(old.fences, self.fences)
        )
        left = max(0, marks.hammers_left + self.hammers_left)
        return Marks(fields, left, marks.game_over != self.game_over)

    def undone(self) -> "Change":
        """The change that takes this one back."""
        return self._replace(hammers_left=-self.hammers_left)


def _toggled(items: Sequence[str], others: Sequence[str]) -> list[str]:
    return [item for item in (*items, *others) if (item in items) != (item in others)]


class Doubt(NamedTuple):
    """Something in a picture that may have been misread."""

    field: str | None
    item: str  # a fence, a spot, "hammer 2", "game over", or nothing
    message: Text
    other: Change | None = None
    # For a tie, which the rules may break: the doubt that stands once `other` is taken.
    reverse: "Doubt | None" = None
    outcome: Text | None = None  # the total and the verdict that `other` would give

    @property
    def text(self) -> Text:
        return Sentences(self.message, self.outcome)


class Refusal(NamedTuple):
    """Why a sheet in a picture cannot be scored, and what might help."""

    reason: Text
    wants_detail: bool = False  # more pixels
    wants_sheet: bool = False  # being told which sheet it is
    wants_spec_file: bool = False  # the spec whose fingerprint its QR code holds
    wants_pages: int = 0  # this many pages of a long sheet, of which some are missing


class PageImage(NamedTuple):
    """A photographed page, straightened."""

    pixels: Any  # rows of RGB bytes, as a numpy array
    places: Mapping[str, Any]  # like a `--map` of the page, in those pixels
    scale: float  # pixels to a millimetre


class Standing(StrEnum):
    """How a result stands with the rules."""

    LEGAL = "legal"
    UNFINISHED = "unfinished"
    WRONG_CLAIM = "wrong_claim"  # the play is legal, but a sum that the player wrote is wrong
    FORGIVEN = "forgiven"  # it has illegal moves, and lenient marking counts it without them
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"


class Score(NamedTuple):
    """What a game is ranked by. In Wahoo it is the score of the winners, or of whoever leads."""

    points: int
    rank: Text = ""
    tiebreak: int = 0
    name: Text | None = None  # for its row in a table, if that is not the player's
    seats: Sequence[tuple[str, int]] = ()  # where several played, each one's points


class Summary(NamedTuple):
    """A game's sums or standings: a small table, and sentences below it."""

    rows: Sequence[Sequence[Text | int]] = ()
    number_columns: Sequence[int] = ()
    is_sum: bool = False  # the second cell of a row adds up to the third
    remarks: Sequence[Text] = ()

    def lines(self, language: Language) -> list[str]:
        """The table in aligned columns, and then the remarks."""
        rows = [[*map(language.show, row)] for row in self.rows]
        right = self.number_columns
        if self.is_sum:
            rows = [[name, parts, "=" if parts else "", *rest] for name, parts, *rest in rows]
            right = [column + 1 for column in right]
        return [*(table_lines(rows, right) if rows else ()), *map(language.show, self.remarks)]


class Result(Struct, frozen=True, kw_only=True):
    """One checked game, from a log, a picture or taps."""

    source: Source
    spec: Spec | None  # None where it is not known which game this is
    player: str | None
    standing: Standing
    finished: bool
    score: Score | None
    problems: Sequence[Problem]
    more_problems: int  # past those that are listed
    notes: Sequence[Text]
    verdict: Text  # the standing in a word or two
    heading: Text  # which game this is, and whose
    summary: Summary = Summary()
    details: Mapping[str, Any] = {}  # the game's own keys of the JSON
    can_be_forgiven: bool | None = None  # None in a game that has no lenient marking
    play: object = None  # the game's own record of the moves, to draw or to review
    # The rest is for a sheet that was photographed or tapped in.
    marks: Marks | None = None
    log: Sequence[MarkLine] = ()  # the marks as a log's lines, from the one below `game:`
    doubts: Sequence[Doubt] = ()
    images: Sequence[PageImage] = ()  # one for each page, if they were asked for
    refusal: Refusal | None = None

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def problem_count(self) -> int:
        return len(self.problems) + self.more_problems

    @property
    def counts(self) -> bool:
        """Whether its score is ranked as it stands, since no illegal move is behind it."""
        return self.standing not in (Standing.ILLEGAL, Standing.UNREADABLE)

    @property
    def exit_code(self) -> int:
        return 2 if self.standing is Standing.UNREADABLE else 1 if self.problems else 0

    def brief(self) -> "Result":
        """Only what a table needs, so that a round of very many games fits in memory."""
        return replace(
            self, notes=(), heading="", summary=Summary(), details={}, play=None, log=(), images=()
        )


def refused(source: Source, refusal: Refusal) -> Result:
    """The result of a picture or a file that could not be read."""
    return Result(
        source=source,
        spec=None,
        player=None,
        standing=Standing.UNREADABLE,
        finished=False,
        score=None,
        problems=[Problem(1, 1, "picture", refusal.reason)],
        more_problems=0,
        notes=(),
        verdict=Message("report.unreadable"),
        heading=Message("report.unknown_game"),
        refusal=refusal,
    )
