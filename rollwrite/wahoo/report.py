"""The position and standings of a checked game, for people and for programs."""

from copy import deepcopy
from typing import Any, NamedTuple

from rollwrite.core.phrases import listed
from rollwrite.log.report import Placing, Report
from rollwrite.log.show import table_lines
from rollwrite.wahoo.model import WahooSpec
from rollwrite.wahoo.rules import Game


class Slip(NamedTuple):
    """The first illegal roll, with the position before it, for the drawing."""

    marbles: dict[int, list[int]]
    seat: int
    move: tuple[str, ...]


class WahooReport(Report):
    def __init__(self, file: str, line: int, spec: WahooSpec) -> None:
        super().__init__(file, line, spec.game)
        self.spec = spec
        self.play = Game(spec, [])
        self.slip: Slip | None = None

    def mark_slip(self, seat: int, move: tuple[str, ...]) -> None:
        self.slip = self.slip or Slip(deepcopy(self.play.marbles), seat, move)

    def details(self) -> dict[str, Any]:
        play, colours = self.play, self.spec.board.seats
        return {
            "winner": None if play.winner is None else colours[play.winner],
            "marbles": {colours[seat]: play.holes(seat) for seat in play.seats},
            "standings": [
                {"player": colours[seat], "home": play.home(seat), "steps": play.steps(seat)}
                for seat in play.standings()
            ],
        }

    def placing(self) -> Placing:
        """A game's row is that of its winner, or of whoever leads."""
        play = self.play
        if not play.seats:
            return super().placing()
        seat = play.standings()[0] if play.winner is None else play.winner
        return Placing(
            self.spec.game,
            f"{self.spec.board.seats[seat]} ({self.file}:{self.line})",
            play.home(seat),
            play.steps(seat),
            "winner" if self.finished else "leader",
            self.verdict(),
            not self.provisional,
        )

    def heading(self) -> str:
        colours = [self.spec.board.seats[seat] for seat in self.play.seats]
        return self.spec.title + (f", played by {listed(colours)}" if colours else "")

    def summary(self) -> list[str]:
        play, colours = self.play, self.spec.board.seats
        if not play.seats:
            return []
        rows = [("player", "home", "steps", "marbles")] + [
            (
                colours[seat],
                str(play.home(seat)),
                str(play.steps(seat)),
                " ".join(play.holes(seat)),
            )
            for seat in play.standings()
        ]
        lines = list(table_lines(rows, right=[1, 2]))
        if play.winner is not None:
            lines.append(f"Winner: {colours[play.winner]}")
        elif play.turn is not None:
            lines.append(f"Next to roll: {colours[play.turn]}")
        return lines
