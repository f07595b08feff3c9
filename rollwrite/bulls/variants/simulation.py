"""What `simulate` finds out about a sheet."""

import itertools
from functools import partial
from typing import Any

from rollwrite.bulls.bots.greedy import FastGame, Outcome
from rollwrite.bulls.bots.playing import play_game
from rollwrite.bulls.bots.strong import strong
from rollwrite.bulls.log.writing import format_game
from rollwrite.bulls.rules.model import BullsSpec, Rank
from rollwrite.bulls.variants.ranks import fitted
from rollwrite.core.chance import Chance
from rollwrite.core.progress import Progress, silent
from rollwrite.core.tables import table_lines
from rollwrite.language import Language, Message
from rollwrite.simulation import Rate, Simulation, Tally


def _play(
    spec: BullsSpec, fast: FastGame | None, chance: Chance, with_log: bool
) -> tuple[Outcome, list[str]]:
    if fast and not with_log:
        return fast.play(chance), []
    state = fast.play_in_full(chance) if fast else play_game(spec, strong, chance)
    player = f"player: simulated, {'greedy' if fast else 'strong'} bot"
    return Outcome.of(state), [player, *format_game(state)] if with_log else []


class GameSimulation(Simulation[Outcome]):
    measure = Message("bulls-simulate.measure")

    def __init__(self, spec: BullsSpec, bot: str, cores: int) -> None:
        super().__init__()
        self.play = partial(_play, spec, FastGame(spec) if bot == "greedy" else None)
        self.batch = max(1, (1600 if bot == "greedy" else 40) // len(spec.fields))
        self._spec = spec
        self._cores = cores
        self._ranks: tuple[Rank, ...] = ()
        self._hammers = Tally()
        self._ended_by_pass = 0
        self.completed = [0] * len(spec.fields)
        self._points = [0] * len(spec.fields)

    def record(self, outcome: Outcome) -> None:
        self.tally.add(outcome.total)
        self._hammers.add(self._spec.rules.hammers - outcome.hammers)
        self._ended_by_pass += outcome.ended_by_pass
        for index, (complete, score) in enumerate(outcome.fields):
            self.completed[index] += complete
            self._points[index] += score

    def balanced_ranks(self, progress: Progress = silent) -> list[tuple[int, str]]:
        """Return the fitted ranks, which do not depend on the seed, the bot or the games."""
        self._ranks = self._ranks or fitted(self._spec, self._cores, progress)
        return [(rank.lowest, rank.name) for rank in self._ranks]

    def _rank_rows(self) -> list[tuple[Rank, Rank, float]]:
        """Each balanced rank, the spec's own, and the share of these games in the balanced one."""
        limits = [*(lowest for lowest, _ in self.balanced_ranks()), float("inf")]
        below = [self.tally.below(limit) / self.tally.size for limit in limits]
        shares = (high - low for low, high in itertools.pairwise(below))
        return list(zip(self._ranks, self._spec.ranks, shares, strict=True))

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

    def lines(self, language: Language) -> list[str]:
        show = language.show

        def headings(*keys: str) -> list[str]:
            return [language(f"bulls-simulate.{key}") for key in keys]

        fields = [
            (name, show(rate.describe()), show(mean, ".1f"))
            for name, rate, mean in self._field_rows()
        ]
        ranks = [
            (language.name(rank.name), str(rank.lowest), show(share, ".1%"), str(own.lowest))
            for rank, own, share in self._rank_rows()
        ]
        lines = [
            *table_lines([headings("field", "completed", "mean_score"), *fields], right=[2]),
            "",
            language(
                "bulls-simulate.hammers",
                spent=self._hammers.mean,
                hammers=self._spec.rules.hammers,
                ended=Rate(self._ended_by_pass, self.tally.size).share,
            ),
            "",
            language("bulls-simulate.ranks"),
            *table_lines(
                [headings("rank", "from", "these_games", "in_the_spec"), *ranks], right=[1, 2, 3]
            ),
        ]
        if all(field.rolls and field.fixed_bulls for field in self._spec.fields):
            lines += ["", language("bulls-simulate.all_the_same")]
        return lines
