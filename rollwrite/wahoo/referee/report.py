"""The position and standings of a checked game, for people and for programs."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rollwrite.core.tables import table_lines
from rollwrite.engine.places import Placing
from rollwrite.engine.report import Report
from rollwrite.language import Language, Listed, Message, Named, Sentences, Text
from rollwrite.language.spelling import printable
from rollwrite.wahoo.log.words import Holes, Seat
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.state import GameState
from rollwrite.wahoo.rules.teams import Side


class Slip(NamedTuple):
    """The first illegal roll, with the position before it, for the drawing."""

    marbles: dict[int, list[int]]
    seat: int  # the colour that was to move
    move: tuple[str, ...]


class WahooReport(Report):
    def __init__(self, file: str, line: int, spec: WahooSpec, play: GameState) -> None:
        super().__init__(file, line, spec.game)
        self.spec = spec  # with the log's own teams, if it names any
        self.play = play
        self.kept_by: str | None = None
        self.slip: Slip | None = None

    def mark_slip(self, seat: int, move: tuple[str, ...]) -> None:
        self.slip = self.slip or Slip(self.play.copy().marbles, seat, move)

    def details(self) -> dict[str, Any]:
        play, colours = self.play, self.spec.board.seats
        details: dict[str, Any] = {"winner": None if play.winner is None else colours[play.winner]}
        if play.has_teams:
            details["winners"] = [colours[seat] for seat in play.winners]
            details["teams"] = [
                {"players": [colours[seat] for seat in side], **self._score(*side)}
                for side in play.side_standings()
            ]
        if self.kept_by:
            details["player"] = self.kept_by
        return details | {
            "marbles": {colours[seat]: play.holes(seat) for seat in play.seats},
            "standings": [{"player": colours[s], **self._score(s)} for s in play.standings()],
        }

    def _score(self, *seats: int) -> dict[str, int]:
        return {"home": self.play.home(*seats), "steps": self.play.steps(*seats)}

    def placing(self) -> Placing:
        """A game's row is that of its winners, or of whoever leads."""
        play = self.play
        if not play.seats:
            return super().placing()
        side = play.winners or play.side_standings()[0]
        names = Message("wahoo-report.row", seats=self._names(side), file=self.file, line=self.line)
        rank = Message(
            "wahoo-report.winner" if self.finished else "wahoo-report.leader", n=len(side)
        )
        return self._placing(names, side, rank)

    def players(self) -> list[Placing]:
        """Partners share their team's score."""
        play, colours = self.play, self.spec.board.seats
        return [self._placing(colours[seat], play.side_of[seat], "") for seat in play.seats]

    def _placing(self, names: Text, side: Side, rank: Text) -> Placing:
        home, steps, trusted = self.play.home(*side), self.play.steps(*side), not self.provisional
        return Placing(self.spec.game, names, home, steps, rank, self.verdict(), trusted)

    def heading(self) -> Text:
        title, seats = Named(self.spec.title), self.play.seats
        if not seats:
            return title
        return Message("wahoo-report.played_by", title=title, seats=self._names(seats))

    def summary(self, language: Language) -> list[str]:
        play = self.play
        if not play.seats:
            return []
        first = "team" if play.has_teams else "player"
        heads = [language(f"wahoo-report.column_{c}") for c in (first, "home", "steps", "marbles")]
        lines = list(table_lines([heads, *self._rows(language)], right=[1, 2]))
        if play.winners:
            winners = self._names(play.winners)
            lines.append(language("wahoo-report.won", n=len(play.winners), seats=winners))
        elif len(play.contenders) == 1:
            key = "wahoo-report.next" if play.turn == play.mover else "wahoo-report.next_helps"
            turn, mover = self._names([play.turn]), self._names([play.mover])
            lines.append(language(key, seat=turn, partner=mover))
        if self.kept_by:
            lines.append(language("wahoo-report.kept_by", name=printable(self.kept_by)))
        return lines

    def _rows(self, language: Language) -> Iterator[list[str]]:
        play = self.play
        for side in play.side_standings():
            if len(side) > 1:
                yield [language.show(self._names(side)), *map(str, self._score(*side).values()), ""]
            for seat in side:
                name = "  " * (len(side) > 1) + language.show(self._names([seat]))
                holes = language.show(Sentences(*map(Holes, play.holes(seat))))
                yield [name, *map(str, self._score(seat).values()), holes]

    def _names(self, seats: Iterable[int]) -> Listed:
        return Listed(Seat(self.spec.board.seats[seat]) for seat in seats)
