"""A figure is a ratio of medians of processor time, with the spread of its rounds' own ratios."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

ROLLWRITE = [sys.executable, "-m", "rollwrite"]
Command = Sequence[str | Path]


class Ratio(NamedTuple):
    value: float
    spread: str = ""

    @classmethod
    def of(cls, times: Sequence[float], others: Sequence[float], scale: float = 1) -> "Ratio":
        each = [scale * own / other for own, other in zip(times, others, strict=True)]
        value = scale * statistics.median(times) / statistics.median(others)
        return cls(value, f"{min(each):.2f} to {max(each):.2f} in {len(each)}")


class Row(NamedTuple):
    work: str
    result: Ratio
    unit: str
    target: str  # such as "≤ 2"
    detail: str = ""

    def __str__(self) -> str:
        (value, spread), goal = self.result, float(self.target[1:])
        met = value <= goal if self.target[0] == "≤" else value >= goal
        verdict = f"{self.target}, {'met' if met else 'MISSED'}"
        return f"| {self.work} | {value:.2f}{self.unit} | {spread} | {verdict} | {self.detail} |"


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def process_seconds(command: Command, exit_code: int = 0) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    code = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if code != exit_code:
        raise subprocess.CalledProcessError(code, command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def race(
    commands: Sequence[Command], rounds: int, exit_codes: Sequence[int] = ()
) -> list[list[float]]:
    """Each whole process's times. They take turns, so other load hits all alike."""
    runs = list(zip(commands, exit_codes or [0] * len(commands), strict=True))
    times = [[process_seconds(*run) for run in runs] for _ in range(rounds)]
    return [list(own) for own in zip(*times, strict=True)]


def against(ours: Sequence[float], name: str, theirs: Sequence[float]) -> str:
    return f"{statistics.median(ours):.3g} s, {name} {statistics.median(theirs):.3g} s"


def print_rows(*parts: Callable[[], Iterable[Row]]) -> None:
    """Those that the command line names, or else all."""
    print("| work | result | rounds | target | medians |\n|---|---|---|---|---|")
    here = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in parts:
            for row in part() if part.__name__ in (sys.argv[1:] or [part.__name__]) else ():
                print(row, flush=True)
        os.chdir(here)
