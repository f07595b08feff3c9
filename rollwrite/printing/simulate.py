"""Letting bots play a spec, and showing the results as text, JSON or a histogram."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rollwrite.bulls.variants.simulation import GameSimulation
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.games import GAMES
from rollwrite.language import Language, Listed, Message, Named, Text
from rollwrite.page.output import Document
from rollwrite.printing.build import print_all
from rollwrite.printing.options import Printing
from rollwrite.simulation import BOTS, Simulation

MOST_GAMES = 10**9


class Findings(NamedTuple):
    """The results of a simulation, and how it was run."""

    spec: Spec
    games: int
    seed: str
    bot: str
    simulation: Simulation[Any]
    ranks: list[tuple[int, str]]  # the balanced table, for a game that has ranks

    @property
    def caption(self) -> Text:
        bot = Message(f"simulate.{self.bot}")
        return Message("simulate.caption", n=self.games, bot=bot, seed=self.seed)

    @property
    def result(self) -> Text:
        simulation = self.simulation
        return Message(
            "simulate.result", measure=simulation.measure, tally=simulation.tally.describe()
        )

    def as_json(self) -> dict[str, Any]:
        facts = {"game": self.spec.game, "games": self.games, "seed": self.seed, "bot": self.bot}
        return facts | self.simulation.as_json()

    def lines(self, language: Language) -> list[str]:
        return [
            language("simulate.heading", title=Named(self.spec.title), caption=self.caption),
            "",
            language.show(self.result),
            *self.simulation.tally.histogram_lines(language),
            "",
            *self.simulation.lines(language),
        ]


def simulate(
    spec: Spec,
    games: int,
    seed: str,
    bot: str = "greedy",
    cores: int = 1,
    progress: Progress = silent,
    take_log: Callable[[int, list[str]], None] | None = None,
) -> Findings:
    """Let bots play. `take_log` gets each game's number, from 1, and its lines below `game:`."""
    if not 1 <= games <= MOST_GAMES:
        raise RollwriteError(Message("simulate.games_range", most=MOST_GAMES))
    if bot not in BOTS:
        raise RollwriteError(Message("simulate.no_such_bot", bots=Listed(BOTS, "or")))
    simulation = GAMES[spec.game].simulation(spec, bot, cores)
    logs = simulation.run(seed, games, cores, take_log is not None)
    for number, log in enumerate(tracked(logs, games, Message("simulate.playing"), progress), 1):
        if take_log:
            take_log(number, log)
    ranks = simulation.balanced_ranks(progress) if isinstance(simulation, GameSimulation) else []
    return Findings(spec, games, seed, bot, simulation, ranks)


def draw(findings: Findings, file_format: str, printing: Printing) -> Document:
    """Print the histogram."""
    spec, simulation = findings.spec, findings.simulation
    caption = Message("simulate.plot_caption", caption=findings.caption, result=findings.result)

    def pages(setup: PageSetup) -> list[Page]:
        return [_histogram(simulation.tally, setup, Named(spec.title), caption, simulation.measure)]

    return print_all([(spec, pages)], file_format, printing)
