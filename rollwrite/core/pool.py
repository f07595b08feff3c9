"""Spreading work over the cores. Results come in order, so the number of cores changes nothing."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message

T = TypeVar("T")
R = TypeVar("R")


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, 60)


def parallel_map(work: Callable[[T], R], items: Sequence[T], cores: int, batch: int) -> Iterator[R]:
    """Work like `map`, with each core taking `batch` items at a time."""
    cores = min(cores, len(items) // batch)
    if cores < 2:
        yield from map(work, items)
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(cores, initializer=_init_worker)
    running: deque[Future[list[R]]] = deque()
    try:
        for start in range(0, len(items), batch):
            with interrupts_held():
                running.append(pool.submit(_do_all, work, items[start : start + batch]))
            if len(running) > 2 * cores:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    except BrokenExecutor:
        raise RollwriteError(Message("files.worker_stopped")) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Block Ctrl-C. A worker started here inherits that, and so is safe while it loads."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _init_worker() -> None:
    """Set up a worker to ignore Ctrl-C, and to exit when its parent ends or is killed."""
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _do_all(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return [work(item) for item in items]
