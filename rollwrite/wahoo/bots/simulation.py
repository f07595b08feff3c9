"""What `simulate` finds out about a board."""

from collections import Counter
from functools import partial
from typing import Any

from rollwrite.core.tables import table_lines
from rollwrite.language import Language, Listed, Message, Text
from rollwrite.simulation import Rate, Simulation
from rollwrite.wahoo.bots.bot import BOTS
from rollwrite.wahoo.bots.playing import MOST_ROLLS, Result, play_game
from rollwrite.wahoo.log.words import Seat
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.teams import sides_of


class GameSimulation(Simulation[Result]):
    measure = Message("wahoo-simulate.measure")
    batch = 20

    def __init__(self, spec: WahooSpec, bot: str, cores: int) -> None:
        super().__init__()
        self._colours = spec.board.seats
        self._has_teams = bool(spec.board.teams)
        self._sides = sides_of(range(len(self._colours)), spec.board.team_seats())
        self.play = partial(play_game, spec, [BOTS[bot]] * len(self._colours))
        self._wins: Counter[int] = Counter()  # by seat; partners win together
        self._first_wins = self._unfinished = 0

    def record(self, outcome: Result) -> None:
        self.tally.add(outcome.rolls)
        self._wins.update(outcome.winners)
        self._first_wins += outcome.first in outcome.winners
        self._unfinished += not outcome.winners

    def _rate(self, games: int) -> Rate:
        return Rate(games, self.tally.size)

    def as_json(self) -> dict[str, Any]:
        colours = self._colours
        wins = [self._rate(self._wins[seat]).as_json() for seat in range(len(colours))]
        result = {
            "rolls": self.tally.as_json(),
            "wins": [{"seat": colour, **wins[seat]} for seat, colour in enumerate(colours)],
            "first_player_wins": self._rate(self._first_wins).as_json(),
            "unfinished": self._unfinished,
        }
        if self._has_teams:
            result["team_wins"] = [
                {"team": [colours[seat] for seat in side], **wins[side[0]]} for side in self._sides
            ]
        return result

    def lines(self, language: Language) -> list[str]:
        who, starter = ("team", "starting_team") if self._has_teams else ("seat", "starter")
        wins: list[tuple[Text, int]] = [
            (Listed(Seat(self._colours[seat]) for seat in side), self._wins[side[0]])
            for side in self._sides
        ]
        wins.append((Message(f"wahoo-simulate.{starter}"), self._first_wins))
        rows = [(language.show(name), language.show(self._rate(n).describe())) for name, n in wins]
        headings = language(f"wahoo-simulate.{who}"), language("wahoo-simulate.wins")
        lines = list(table_lines([headings, *rows]))
        if self._unfinished:
            lines += ["", language("wahoo-simulate.endless", n=self._unfinished, most=MOST_ROLLS)]
        return lines
