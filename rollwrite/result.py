"""The result of one sheet or game, as data. Every output is a view of it, and decides nothing."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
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


class Provenance(NamedTuple):
    """What tells one handed-in thing from another, whatever its file is called."""

    content: str = ""  # a hash of its file, with its place in that file
    picture: str = ""  # the `content` of the picture that it was read from, if that is known
    taken: str = ""  # that picture's EXIF time, as 2026-01-31T14:05:00
    is_by_hand: bool = True  # a person typed or corrected it
    reading: str = ""  # in a saved log, the checksum of the player and the marks as they were read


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
    outcome: Text | None = None  # the total and the verdict that `other` would give
    matters: bool = True  # it could change the total or the verdict

    @property
    def text(self) -> Text:
        return Sentences(self.message, self.outcome)


@lru_cache(maxsize=4096)  # so that many results share one string
def mark_name(field: str | None, item: Hashable) -> str:
    """One name for a bull, a fence or a hammer, whichever end of the fence comes first."""
    name = "-".join(sorted(str(item).split("-")))
    return f"{field} {name}" if field else name


class Refusal(NamedTuple):
    """Why a sheet in a picture cannot be scored, and what might help."""

    reason: Text
    wants_detail: bool = False  # more pixels
    wants_sheet: bool = False  # being told which sheet it is
    wants_spec_file: bool = False  # the spec whose fingerprint its QR code holds
    wants_pages: int = 0  # this many pages of a long sheet, of which some are missing
    player: str | None = None  # these two, where its QR code was read
    round: str | None = None
    is_no_sheet: bool = False  # a blank page, or one of our own that is not played on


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
    name: Text | None = None  # of those whose score it is, where several played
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
    round: str | None = None  # as the sheet or the log names it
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
    drawn: Sequence[str] = ()  # a sheet's marks, legal or not, by which a copy is known
    provenance: Provenance = Provenance()
    # These two are found by looking at a whole round.
    same_as: Source | None = None  # the result that counts, if this is a copy of it
    conflicts: Sequence[Text] = ()  # why it needs a look, besides its doubts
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
    def points(self) -> int:
        """The score that counts in every table."""
        return self.score.points if self.score and self.counts else 0

    @property
    def reasons_to_look(self) -> list[Text]:
        """Why a person must look at the paper before this result is trusted. A copy has none."""
        doubts = (doubt.text for doubt in self.doubts if doubt.matters)
        is_moot = self.same_as or self.standing is Standing.UNREADABLE
        return [] if is_moot else [*doubts, *self.conflicts]

    @property
    def needs_a_look(self) -> bool:
        return bool(self.reasons_to_look)

    def for_people(self) -> "Result":
        """As it is shown: while it needs a look, it has neither a rank nor a verdict."""
        if not (self.needs_a_look and self.score):
            return self
        summary = self.summary
        if summary.is_sum:
            *rows, total = summary.rows
            summary = summary._replace(rows=[*rows, (*total[:-1], "?")])
        score, verdict = self.score._replace(rank="?"), Message("report.needs_a_look")
        return replace(self, score=score, summary=summary, verdict=verdict)

    @property
    def exit_code(self) -> int:
        if self.same_as:
            return 0
        if self.standing is Standing.UNREADABLE:
            return 2
        return 3 if self.needs_a_look else 1 if self.problems else 0

    def brief(self) -> "Result":
        """Without the moves and the images, so that a round of many games fits in memory."""
        return replace(self, play=None, images=())


def refused(source: Source, refusal: Refusal) -> Result:
    """The result of a picture or a file that could not be read."""
    return Result(
        source=source,
        spec=None,
        player=refusal.player,
        round=refusal.round,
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


def exit_code(results: Iterable[Result]) -> int:
    """That of a run: unreadable (2) wins, then needing a look (3), then a broken rule (1)."""
    return max((result.exit_code for result in results), key=[0, 1, 3, 2].index, default=0)
