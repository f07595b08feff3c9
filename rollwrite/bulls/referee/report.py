"""The score of a checked game, for people and for programs."""

from typing import Any

from rollwrite.bulls.log.writing import format_bulls
from rollwrite.bulls.rules.model import Fence, Spot
from rollwrite.bulls.rules.moves import Rule
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState
from rollwrite.core.tables import table_lines
from rollwrite.engine.places import Placing
from rollwrite.engine.report import Report
from rollwrite.language import Language, Listed, Message, Named, Text

# After one of these, turns went unchecked, so there is no score to be lenient with.
_BEYOND_LENIENCE = {"syntax", Rule.FIELD_ORDER, Rule.BULL_POSITION, Rule.BULL_COUNT}


class BullsReport(Report):
    """Each field of `play` holds its bulls, and its legal turns in order."""

    can_be_lenient = True

    def __init__(self, file: str, line: int, play: BullsState, lenient: bool = False) -> None:
        super().__init__(file, line, play.spec.game)
        self.play = play
        self.date = ""
        self.dice_checked = True
        self.any_order = False  # the turns are in an order that fits, which may not be the player's
        self.hammers_assumed = False
        self.total_confirmed = False  # the log gives the total, and it is right
        self.swapped: dict[str, list[Spot]] = {}  # by field, the bulls that would put it right
        # What could not be played, with its field's name, for the drawing.
        self.refused: list[tuple[str, Fence | Spot]] = []
        self._lenient = lenient

    @property
    def forgiven(self) -> bool:
        """The sheet has slips, and is ranked all the same."""
        return self._lenient and self.lenience_would_help

    @property
    def lenience_would_help(self) -> bool:
        return self.provisional and not self.rules_broken & _BEYOND_LENIENCE

    def verdict(self) -> Text:
        if self.forgiven:
            return Message("bulls-report.forgiven")
        if self.problems or self.dice_checked:
            return super().verdict()
        return Message("bulls-report.possible" if self.finished else "bulls-report.possible_so_far")

    def details(self) -> dict[str, Any]:
        total = self.play.total
        details = {
            "player": self.player,
            "total": total,
            "rank": self.play.spec.rank(total).name if self.finished else None,
            "hammers_left": self.play.hammers,
            "dice_checked": self.dice_checked,
            "fields": [
                {
                    "name": play.field.name,
                    "penned": play.penned,
                    "complete": play.complete,
                    "unused_posts": play.unused_posts,
                    "score": play.score,
                }
                for play in self.play.fields
            ],
        }
        if self._lenient:
            details["forgiven"] = self.forgiven
        return details

    def placing(self) -> Placing:
        rank = self.play.rank
        return Placing(
            self.play.spec.game,
            self.player or self.place,
            self.play.total,
            0,
            Named(rank.name) if rank else "",
            self.verdict(),
            self.forgiven or not self.provisional,
        )

    def heading(self) -> Text:
        title = Named(self.play.spec.title)
        if not self.player:
            return title
        return Message("bulls-report.played_by", title=title, player=self.player)

    def summary(self, language: Language) -> list[str]:
        state = self.play
        rows: list[tuple[object, ...]] = [
            (field_title(play), field_sum(play), "=", play.score, self._standing(play))
            for play in state.fields
        ]
        if self.finished:
            points = state.spec.rules.hammer_points
            left = Message("bulls-report.hammers_left", left=state.hammers, points=points)
            rows.append((Message("bulls-report.hammers"), left, "=", state.hammer_score, ""))
        title = Message("bulls-report.total" if self.finished else "bulls-report.so_far")
        rows.append((title, "", "", state.total, " ".join(map(language.show, self._remarks()))))
        lines = list(table_lines([tuple(map(language.show, row)) for row in rows], right=[3]))
        if self.hammers_assumed:
            lines.append(language("bulls-report.hammers_assumed"))
        if self.total_confirmed:
            lines.append(language("bulls-report.total_confirmed", total=state.total))
        # In a picture nobody typed the bulls.
        for field, bulls in () if self.read else self.swapped.items():
            line = format_bulls(bulls, language)
            lines.append(language("bulls-report.swapped", field=field, line=line))
        return lines

    def _remarks(self) -> list[Text]:
        spec, rank = self.play.spec, self.play.rank
        remarks: list[Text] = [Named(rank.name)] if rank else []
        winks = len(spec.given_ranks) > 1 and spec.layout.text.get("rank_wink") != ""
        if winks and rank and rank == spec.ranks[-1]:
            remarks.append(Message("bulls-report.wink"))
        if self.provisional and not self.forgiven:
            remarks.append(Message("bulls-report.provisional"))
        return remarks

    def _standing(self, play: FieldPlay) -> Text:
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
    """As under the field on the sheet."""
    bulls = f"{play.penned} × {play.field.value}"
    if not play.complete:
        return Message("bulls-report.penned", bulls=bulls)
    each = play.rules.post_points
    posts = f"{play.unused_posts}" + (f" × {each}" if each != 1 else "")
    return Message("bulls-report.penned_and_posts", bulls=bulls, posts=posts)


def total_sum(state: BullsState) -> Text:
    parts = [
        Message("bulls-check.for_field", points=play.score, field=play.field.name)
        for play in state.fields
    ]
    if state.finished:
        parts.append(Message("bulls-check.for_hammers", points=state.hammer_score, n=state.hammers))
    return Listed(parts) if parts else Message("bulls-check.nothing_played")
