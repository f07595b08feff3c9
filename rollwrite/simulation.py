"""Playing many seeded games on every core, and their statistics."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import Any, Generic, NamedTuple, TypeVar

from rollwrite.core.chance import Chance
from rollwrite.core.pool import parallel_map
from rollwrite.language import Language, Message, Text

_Z = 1.96  # for 95% confidence
_BAR = 44


class Bin(NamedTuple):
    """One bar of a histogram."""

    low: int
    high: int
    games: int

    @property
    def label(self) -> str:
        return f"{self.low}–{self.high}" if self.high > self.low else str(self.low)


class Tally:
    """Statistics of whole numbers, kept as counts so that memory does not grow."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()

    def add(self, value: int) -> None:
        self.counts[value] += 1

    @property
    def size(self) -> int:
        return self.counts.total()

    @property
    def mean(self) -> float:
        return sum(value * count for value, count in self.counts.items()) / self.size

    @property
    def deviation(self) -> float:
        mean = self.mean
        squares = sum((value - mean) ** 2 * count for value, count in sorted(self.counts.items()))
        return math.sqrt(squares / max(1, self.size - 1))

    @property
    def margin(self) -> float:
        """Half the 95% confidence interval of the mean."""
        return _Z * self.deviation / math.sqrt(self.size)

    def below(self, limit: float) -> int:
        """Count the values under the limit."""
        return sum(count for value, count in self.counts.items() if value < limit)

    def percentile(self, percent: int) -> int:
        values = sorted(self.counts)
        running = accumulate(self.counts[value] for value in values)
        size = self.size
        return next(
            v for v, seen in zip(values, running, strict=True) if seen * 100 >= percent * size
        )

    def bins(self, most: int = 18) -> list[Bin]:
        """Group the values into at most `most` bins of a round width."""
        low, high = min(self.counts), max(self.counts)
        widths = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
        width = next(width for width in widths if high // width - low // width < most)
        grouped: Counter[int] = Counter()
        for value, count in self.counts.items():
            grouped[value // width] += count
        indexes = range(low // width, high // width + 1)
        return [Bin(index * width, (index + 1) * width - 1, grouped[index]) for index in indexes]

    def as_json(self) -> dict[str, Any]:
        return {
            "mean": round(self.mean, 3),
            "interval": [round(self.mean + sign * self.margin, 3) for sign in (-1, 1)],
            "deviation": round(self.deviation, 3),
            "min": min(self.counts),
            "median": self.percentile(50),
            "max": max(self.counts),
            "histogram": [{"from": b.low, "to": b.high, "games": b.games} for b in self.bins()],
        }

    def describe(self) -> Message:
        return Message(
            "simulate.tally",
            mean=self.mean,
            margin=self.margin,
            median=self.percentile(50),
            low=self.percentile(10),
            high=self.percentile(90),
            least=min(self.counts),
            most=max(self.counts),
        )

    def histogram_lines(self, language: Language) -> list[str]:
        bins = self.bins()
        tallest, width = max(b.games for b in bins), max(len(b.label) for b in bins)
        return [
            f"{b.label:>{width}} {'█' * math.ceil(b.games / tallest * _BAR):<{_BAR}} "
            f"{language.show(b.games / self.size, '.1%'):>6}"
            for b in bins
        ]


class Rate(NamedTuple):
    """How often something happened."""

    hits: int
    tries: int

    @property
    def share(self) -> float:
        return self.hits / self.tries if self.tries else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The Wilson 95% confidence interval, which is also valid near 0 and 1."""
        middle = self.hits + _Z**2 / 2
        spread = _Z * math.sqrt(self.hits * (1 - self.share) + _Z**2 / 4)
        low, high = ((middle + sign * spread) / (self.tries + _Z**2) for sign in (-1, 1))
        return max(0.0, low), min(1.0, high)

    def as_json(self) -> dict[str, Any]:
        interval = [round(end, 4) for end in self.interval]
        return {"games": self.hits, "rate": round(self.share, 4), "interval": interval}

    def describe(self) -> Message:
        low, high = self.interval
        return Message("simulate.rate", share=self.share, low=low, high=high)


R = TypeVar("R")
BOTS = ("greedy", "strong")
# Plays one game. It gives the outcome and, if asked, the lines of its log.
Play = Callable[[Chance, bool], tuple[R, list[str]]]


class Simulation(ABC, Generic[R]):
    """Plays many games of one spec and collects their results. Each game subclasses it."""

    measure: Text  # what the histogram shows
    play: Play[R]  # sent to other processes, so it must not hold the simulation
    batch: int  # games that take a fraction of a second

    def __init__(self) -> None:
        self.tally = Tally()

    @abstractmethod
    def record(self, outcome: R) -> None:
        """Add one game's outcome to the statistics."""

    @abstractmethod
    def as_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def lines(self, language: Language) -> list[str]:
        """Describe the results that the histogram does not show."""

    def run(self, seed: str, games: int, cores: int, with_logs: bool) -> Iterator[list[str]]:
        """Play and record each game with its own seeded dice, and yield its log."""
        play_one = partial(_play_one, self.play, seed, with_logs)
        for outcome, log in parallel_map(play_one, range(games), cores, self.batch):
            self.record(outcome)
            yield log


def _play_one(play: Play[R], seed: str, with_log: bool, index: int) -> tuple[R, list[str]]:
    return play(Chance("game", seed, index), with_log)
