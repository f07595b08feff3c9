"""Progress reports from long jobs."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from rollwrite.language import Text

T = TypeVar("T")
# Called with the stage, how much of it is done, and of how much. Raising in it stops the job.
Progress = Callable[[Text, int, int], None]


def silent(stage: Text, done: int, total: int) -> None:
    """Ignore a progress report."""


def tracked(items: Iterable[T], total: int, stage: Text, progress: Progress) -> Iterator[T]:
    """Yield the items, and report progress at each."""
    progress(stage, 0, total)
    for done, item in enumerate(items, 1):
        progress(stage, done, total)
        yield item
