"""A job's progress, as a bar that gives way to whatever else is printed. Only on a terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rollwrite.cli import console
from rollwrite.core.progress import Progress, silent
from rollwrite.language import Text

_WIDTH = 24


@contextmanager
def bars() -> Iterator[Progress]:
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield silent
        return
    try:
        yield _show
    finally:
        console.show_status("")


def _show(stage: Text, done: int, total: int) -> None:
    if done >= total:
        console.show_status("")
    elif done % max(1, total // 200) == 0:
        bar = ("#" * (_WIDTH * done // total)).ljust(_WIDTH, "-")
        console.show_status(f"{console.language().show(stage)}  [{bar}]  {done}/{total}")
