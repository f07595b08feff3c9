"""What `simulate` finds out about a board."""

from collections import Counter
from functools import partial
from typing import Any

from rollwrite.log.show import table_lines
from rollwrite.simulation.statistics import Rate
from rollwrite.simulation.study import Study
from rollwrite.wahoo.bot import BOTS, MOST_ROLLS, Outcome, play_game
from rollwrite.wahoo.model import WahooSpec


class GameStudy(Study[Outcome]):
    measure = "Rolls in a game"
    batch = 20

    def __init__(self, spec: WahooSpec, bot: str, cores: int) -> None:
        super().__init__()
        self._colours = spec.board.seats
        self.play = partial(play_game, spec, [BOTS[bot]] * len(self._colours))
        self._wins: Counter[int | None] = Counter()
        self._first_wins = 0

    def record(self, outcome: Outcome) -> None:
        self.tally.add(outcome.rolls)
        self._wins[outcome.winner] += 1
        self._first_wins += outcome.winner == outcome.first

    def _rates(self) -> dict[str, Rate]:
        return {
            name: Rate(self._wins[seat], self.tally.size) for seat, name in enumerate(self._colours)
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "rolls": self.tally.as_json(),
            "wins": [{"seat": colour, **rate.as_json()} for colour, rate in self._rates().items()],
            "first_player_wins": Rate(self._first_wins, self.tally.size).as_json(),
            "unfinished": self._wins[None],
        }

    def lines(self) -> list[str]:
        rows = [(colour, rate.describe()) for colour, rate in self._rates().items()]
        rows.append(("whoever starts", Rate(self._first_wins, self.tally.size).describe()))
        lines = list(table_lines([("seat", "wins"), *rows]))
        if self._wins[None]:
            lines += ["", f"{self._wins[None]:,} games had no winner after {MOST_ROLLS:,} rolls."]
        return lines
