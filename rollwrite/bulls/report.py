"""The score of a checked game, for people and for programs."""

from typing import Any

from rollwrite.bulls.model import Fence, Spot
from rollwrite.bulls.rules import FieldPlay, GamePlay
from rollwrite.core.phrases import counted, listed
from rollwrite.log.report import Placing, Report
from rollwrite.log.show import table_lines


class BullsReport(Report):
    def __init__(self, file: str, line: int, play: GamePlay) -> None:
        super().__init__(file, line, play.spec.game)
        self.play = play
        self.player: str | None = None
        self.date = ""
        self.dice_checked = True
        self.hammers_assumed = False
        # What could not be played, with its field's name, for the drawing.
        self.refused: list[tuple[str, Fence | Spot]] = []

    def verdict(self) -> str:
        if self.problems or self.dice_checked:
            return super().verdict()
        return "possible; the dice were not checked" + ("" if self.finished else " (unfinished)")

    def details(self) -> dict[str, Any]:
        total = self.play.total
        return {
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

    def placing(self) -> Placing:
        rank = self.play.rank
        return Placing(
            self.play.spec.game,
            self.player or f"{self.file}:{self.line}",
            self.play.total,
            0,
            rank.name if rank else "",
            self.verdict(),
            not self.provisional,
        )

    def heading(self) -> str:
        return self.play.spec.title + (f", played by {self.player}" if self.player else "")

    def summary(self) -> list[str]:
        game, rank = self.play, self.play.rank
        rows = [
            (f"Field {play.field.name}", field_sum(play), "=", str(play.score), self._state(play))
            for play in game.fields
        ]
        if self.finished:
            points = game.spec.rules.hammer_points
            hammers = f"{game.hammers} left × {points}"
            rows.append(("Hammers", hammers, "=", str(game.hammer_score), ""))
        title = "Total" if self.finished else "So far"
        remarks = [rank.name] if rank else []
        winks = len(game.spec.ranks) > 1 and game.spec.layout.text.get("rank_wink") != ""
        if winks and rank == game.spec.ranks[-1]:
            remarks.append("(count again!)")
        if self.provisional:
            remarks.append("(provisional)")
        rows.append((title, "", "", str(game.total), " ".join(remarks)))
        lines = list(table_lines(rows, right=[3]))
        if self.hammers_assumed:
            lines.append(
                "The log says nothing of hammers, so all of them are counted as left. "
                'If any are crossed out, add a line such as "hammers left: 1".'
            )
        return lines

    def _state(self, play: FieldPlay) -> str:
        if play.complete:
            return "complete"
        is_last = play is self.play.fields[-1]
        if is_last and self.play.ended_by_pass:
            state = "abandoned: a pass ended the game"
        else:
            state = (
                "still open" if is_last and not (self.finished or play.abandoned) else "abandoned"
            )
        loose = play.loose
        return f"{state}; loose: {' '.join(map(str, loose))}" if loose and play.chords else state


def field_sum(play: FieldPlay) -> str:
    """As under the field on the sheet."""
    text = f"penned {play.penned} × {play.field.value}"
    if play.complete:
        each = play.rules.post_points
        text += f" + unused posts {play.unused_posts}" + (f" × {each}" if each != 1 else "")
    return text


def total_sum(game: GamePlay) -> str:
    parts = [f"{play.score} for field {play.field.name}" for play in game.fields]
    if game.finished:
        parts.append(f"{game.hammer_score} for {counted(game.hammers, 'hammer')}")
    return listed(parts or ["no field was played"])
