"""The score of a checked game, for people and for programs."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from rollwrite.bulls.log.writing import format_bulls
from rollwrite.bulls.rules.model import Fence, Spot
from rollwrite.bulls.rules.moves import Rule
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import Listed, Message, Named, Sentences, Text, Worded
from rollwrite.referee import Report
from rollwrite.result import Result, Score, Source, Standing, Summary, mark_name

# These leave turns unchecked, so --lenient has no score to use.
_BEYOND_LENIENCE = {"syntax", Rule.FIELD_ORDER, Rule.BULL_POSITION, Rule.BULL_COUNT}


class Refused(NamedTuple):
    """What could not be played, with the line and the rule of its problem if it is to blame."""

    field: str
    mark: Fence | Spot | None  # None for a pass, or for a wrong number of bulls
    line: int = 0
    rule: str = ""


class BullsPlay(NamedTuple):
    """The moves behind a result. Each field of `state` holds its bulls and its legal turns."""

    state: BullsState
    date: str
    any_order: bool  # the turns are in an order that fits, which may not be the player's
    refused: Sequence[Refused]


def play_of(result: Result) -> BullsPlay:
    """The moves behind the result of a sheet."""
    assert isinstance(result.play, BullsPlay)
    return result.play


class BullsReport(Report):
    """What the referee has found on a sheet so far."""

    def __init__(self, source: Source, play: BullsState, lenient: bool = False) -> None:
        super().__init__(source)
        self.play = play
        self.date = ""
        self.dice_checked = True
        self.any_order = False
        self.hammers_assumed = False
        self.total_confirmed = False  # the log gives the total, and it is right
        self.swapped: dict[str, list[Spot]] = {}  # by field, the bulls that would put it right
        self.refused: list[Refused] = []
        self._lenient = lenient

    def scored_result(self) -> Result:
        """The findings as a result, with the sheet's sums."""
        state, rank, title = self.play, self.play.rank, Named(self.play.spec.title)
        result = self.result(state.spec)
        can_be_forgiven = self.provisional and not self.rules_broken & _BEYOND_LENIENCE
        if forgiven := self._lenient and can_be_forgiven:
            verdict = Message("bulls-report.forgiven")
            result = replace(result, standing=Standing.FORGIVEN, verdict=verdict)
        elif self.legal and not self.dice_checked:
            key = "bulls-report.possible" if self.finished else "bulls-report.possible_so_far"
            result = replace(result, verdict=Message(key))
        played_by = Message("bulls-report.played_by", title=title, player=self.player)
        return replace(
            result,
            score=Score(state.total, Named(rank.name) if rank else ""),
            heading=played_by if self.player else title,
            summary=Summary(self._sums(result), [2], True, [*self._remarks()]),
            details=self._details() | {"forgiven": forgiven},
            can_be_forgiven=can_be_forgiven,
            play=BullsPlay(state, self.date, self.any_order, self.refused),
            drawn=self._drawn(),
        )

    def _drawn(self) -> list[str]:
        """What the player drew, as `A 2,3`, `A N1-S3` and `hammer 1`. Printed bulls are not."""
        state = self.play
        marks = [
            (play.field.name, mark)
            for play in state.fields
            for mark in (*(() if play.field.fixed_bulls else play.bulls), *play.fences)
        ]
        refused = [(one.field, one.mark) for one in self.refused if one.mark]
        used = range(1, state.spec.rules.hammers - state.hammers + 1)
        return [
            *(mark_name(field, mark) for field, mark in (*marks, *refused)),
            *(mark_name(None, f"hammer {number}") for number in used),
        ]

    def _details(self) -> dict[str, Any]:
        state = self.play
        return {
            "player": self.player,
            "total": state.total,
            "rank": state.rank.name if state.rank else None,
            "hammers_left": state.hammers,
            "dice_checked": self.dice_checked,
            "fields": [
                {
                    "name": play.field.name,
                    "penned": play.penned,
                    "complete": play.complete,
                    "unused_posts": play.unused_posts,
                    "score": play.score,
                }
                for play in state.fields
            ],
        }

    def _sums(self, result: Result) -> list[tuple[Text, Text, int, Text]]:
        state, spec, rank = self.play, self.play.spec, self.play.rank
        rows = [(field_title(p), field_sum(p), p.score, self._field_state(p)) for p in state.fields]
        if self.finished:
            points = spec.rules.hammer_points
            left = Message("bulls-report.hammers_left", left=state.hammers, points=points)
            rows.append((Message("bulls-report.hammers"), left, state.hammer_score, ""))
        winks = len(spec.given_ranks) > 1 and spec.layout.text.get("rank_wink") != ""
        remark = Sentences(
            Named(rank.name) if rank else None,
            Message("bulls-report.wink") if winks and rank and rank == spec.ranks[-1] else None,
            None if result.counts else Message("bulls-report.provisional"),
        )
        title = Message("bulls-report.total" if self.finished else "bulls-report.so_far")
        return [*rows, (title, "", state.total, remark)]

    def _remarks(self) -> Iterator[Text]:
        if self.hammers_assumed:
            yield Message("bulls-report.hammers_assumed")
        if self.total_confirmed:
            yield Message("bulls-report.total_confirmed", total=self.play.total)
        if not self.source.is_picture:  # where nobody typed the bulls
            for field, bulls in self.swapped.items():
                line = Worded(partial(format_bulls, bulls))
                yield Message("bulls-report.swapped", field=field, line=line)

    def _field_state(self, play: FieldPlay) -> Text:
        if play.complete:
            return Message("bulls-report.complete")
        if play is self.play.fields[-1] and self.play.ended_by_pass:
            standing = Message("bulls-report.ended_by_pass")
        else:
            standing = Message("bulls-report.abandoned" if play.abandoned else "bulls-report.open")
        if not (play.loose and play.chords):
            return standing
        return Message(
            "bulls-report.loose", standing=standing, spots=" ".join(map(str, play.loose))
        )


def field_title(play: FieldPlay) -> Text:
    return Message("bulls-report.field", field=play.field.name)


def field_sum(play: FieldPlay) -> Text:
    """Write a field's sum as it stands under the field on the sheet."""
    bulls = f"{play.penned} × {play.field.value}"
    if not play.complete:
        return Message("bulls-report.penned", bulls=bulls)
    each = play.rules.post_points
    posts = f"{play.unused_posts}" + (f" × {each}" if each != 1 else "")
    return Message("bulls-report.penned_and_posts", bulls=bulls, posts=posts)


def total_sum(state: BullsState) -> Text:
    """List the parts of a game's total."""
    parts = [
        Message("bulls-check.for_field", points=play.score, field=play.field.name)
        for play in state.fields
    ]
    if state.finished:
        parts.append(Message("bulls-check.for_hammers", points=state.hammer_score, n=state.hammers))
    return Listed(parts) if parts else Message("bulls-check.nothing_played")
