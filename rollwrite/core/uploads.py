"""Users' files, held in memory in place of the disk. This is how the browser's requests run."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_FILES: ContextVar[Mapping[str, bytes] | None] = ContextVar("files", default=None)


@contextmanager
def only_these_files(files: Mapping[str, bytes]) -> Iterator[None]:
    """Within this block, read from these files in place of the disk, and refuse all writing."""
    token = _FILES.set({bare_name(name): content for name, content in files.items()})
    try:
        yield
    finally:
        _FILES.reset(token)


def uploads() -> Mapping[str, bytes] | None:
    """Return the files in memory, or None if the disk is in use."""
    return _FILES.get()


def bare_name(path: str) -> str:
    """Strip the folders from a path, since uploads have none."""
    return os.path.basename(path.replace("\\", "/"))
