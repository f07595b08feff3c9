"""What `simulate` finds out about a sheet."""

import itertools
from functools import cached_property, partial
from typing import Any, NamedTuple

from rollwrite.bulls.bots.greedy import fast_greedy
from rollwrite.bulls.bots.planner import Planner
from rollwrite.bulls.bots.playing import log_lines, play_game, through_the_rules
from rollwrite.bulls.model import BullsSpec, Rank
from rollwrite.bulls.variants.ranks import calibrate
from rollwrite.core.chance import Chance
from rollwrite.log.show import table_lines
from rollwrite.simulation.statistics import Rate, Tally
from rollwrite.simulation.study import Study

BOTS = {"greedy": fast_greedy, "strong": through_the_rules(Planner)}


class Outcome(NamedTuple):
    total: int
    hammers_spent: int
    ended_by_pass: bool
    fields: list[tuple[bool, int]]  # complete, and score


def _play(spec: BullsSpec, bot: str, chance: Chance, with_log: bool) -> tuple[Outcome, list[str]]:
    game = play_game(spec, BOTS[bot], chance)
    fields = [(field.complete, field.score) for field in game.fields]
    outcome = Outcome(
        game.total, spec.rules.hammers - game.hammers, game.fields[-1].hammers < 0, fields
    )
    return outcome, [f"player: simulated, {bot} bot", *log_lines(spec, game)] if with_log else []


class GameStudy(Study[Outcome]):
    measure = "Score"

    def __init__(self, spec: BullsSpec, bot: str, cores: int) -> None:
        super().__init__()
        self.play = partial(_play, spec, bot)
        self.batch = 200 if bot == "greedy" else 10
        self._spec = spec
        self._cores = cores
        self._hammers = Tally()
        self._ended_by_pass = 0
        self.completed = [0] * len(spec.fields)
        self._points = [0] * len(spec.fields)

    def record(self, outcome: Outcome) -> None:
        self.tally.add(outcome.total)
        self._hammers.add(outcome.hammers_spent)
        self._ended_by_pass += outcome.ended_by_pass
        for index, (complete, score) in enumerate(outcome.fields):
            self.completed[index] += complete
            self._points[index] += score

    @cached_property
    def ranks(self) -> tuple[Rank, ...]:
        """The same table whatever the seed, the bot and the number of games."""
        return calibrate([self._spec], self._cores)

    def _rank_rows(self) -> list[tuple[Rank, Rank, float]]:
        """Each balanced rank, the spec's own, and the share of these games in the balanced one."""
        limits = [*(rank.lowest for rank in self.ranks), float("inf")]
        below = [self.tally.below(limit) / self.tally.size for limit in limits]
        shares = (high - low for low, high in itertools.pairwise(below))
        return list(zip(self.ranks, self._spec.ranks, shares, strict=True))

    def _field_rows(self) -> list[tuple[str, Rate, float]]:
        games = self.tally.size
        rows = zip(self._spec.fields, self.completed, self._points, strict=True)
        return [
            (field.name, Rate(complete, games), points / games) for field, complete, points in rows
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "score": self.tally.as_json(),
            "fields": [
                {"name": name, "complete": rate.as_json(), "mean_score": round(mean, 3)}
                for name, rate, mean in self._field_rows()
            ],
            "hammers_spent": round(self._hammers.mean, 3),
            "ended_by_pass": Rate(self._ended_by_pass, self.tally.size).as_json(),
            "ranks": [
                {"from": rank.lowest, "name": rank.name, "share": round(share, 4)}
                for rank, _, share in self._rank_rows()
            ],
        }

    def lines(self) -> list[str]:
        fields = [(name, rate.describe(), f"{mean:.1f}") for name, rate, mean in self._field_rows()]
        ranks = [
            (rank.name, str(rank.lowest), f"{share:.1%}", str(own.lowest))
            for rank, own, share in self._rank_rows()
        ]
        ended = Rate(self._ended_by_pass, self.tally.size)
        lines = [
            *table_lines([("field", "completed", "mean score"), *fields], right=[2]),
            "",
            f"Hammers spent: {self._hammers.mean:.2f} of {self._spec.rules.hammers} a game. "
            f"A pass ended {ended.share:.1%} of games.",
            "",
            "Ranks that share out the greedy bot's games as the standard sheet does:",
            *table_lines([("rank", "from", "these games", "in the spec"), *ranks], right=[1, 2, 3]),
        ]
        if all(field.rolls and field.fixed_bulls for field in self._spec.fields):
            lines += [
                "",
                "The sheet fixes the bulls and the rolls, so every game here is the same.",
            ]
        return lines
