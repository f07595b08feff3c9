"""Spreading work over the cores. Results come in order, so the number of cores changes nothing."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rollwrite.core.errors import RollwriteError

T = TypeVar("T")
R = TypeVar("R")


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, 60)


def spread(work: Callable[[T], R], items: Sequence[T], cores: int, batch: int) -> Iterator[R]:
    """`map`, with each core taking `batch` items at a time."""
    cores = min(cores, len(items) // batch)
    if cores < 2:
        yield from map(work, items)
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    # Ctrl-C is for the parent alone, or each worker would print a traceback.
    pool = ProcessPoolExecutor(
        cores, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    running: deque[Future[list[R]]] = deque()
    try:
        for start in range(0, len(items), batch):
            running.append(pool.submit(_do_all, work, items[start : start + batch]))
            if len(running) > 2 * cores:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    except BrokenExecutor:
        raise RollwriteError("A worker process was stopped. Try again with --cores 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _do_all(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return [work(item) for item in items]
