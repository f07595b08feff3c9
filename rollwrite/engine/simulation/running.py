"""What a game gives `simulate`: a way to play once, and a way to sum many games up."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

from rollwrite.core.chance import Chance
from rollwrite.core.pool import parallel_map
from rollwrite.core.progress import Progress
from rollwrite.engine.simulation.statistics import Tally
from rollwrite.language import Language, Text

R = TypeVar("R")
BOTS = ("greedy", "strong")
# Plays one game. It gives the outcome and, if asked, the lines of its log.
Play = Callable[[Chance, bool], tuple[R, list[str]]]


class Simulation(ABC, Generic[R]):
    measure: Text  # what the histogram shows
    play: Play[R]  # sent to other processes, so it must not hold the simulation
    batch: int  # games that take a fraction of a second

    def __init__(self) -> None:
        self.tally = Tally()

    @abstractmethod
    def record(self, outcome: R) -> None: ...

    @abstractmethod
    def as_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def lines(self, language: Language) -> list[str]:
        """The findings for people, beyond the histogram."""

    def run(self, seed: str, games: int, cores: int, with_logs: bool) -> Iterator[list[str]]:
        """Play and record each game, and give its log. Each has dice of its own."""
        play_one = partial(_play_one, self.play, seed, with_logs)
        for outcome, log in parallel_map(play_one, range(games), cores, self.batch):
            self.record(outcome)
            yield log


@runtime_checkable
class FindsRanks(Protocol):
    """The simulation of a game whose totals earn a rank."""

    def balanced_ranks(self, progress: Progress) -> list[tuple[int, str]]:
        """Each rank's lowest total, and its name."""


def _play_one(play: Play[R], seed: str, with_log: bool, index: int) -> tuple[R, list[str]]:
    return play(Chance("game", seed, index), with_log)
