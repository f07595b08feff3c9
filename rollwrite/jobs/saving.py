"""The thin layer between the jobs' bytes and the disk."""

import os
from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from rollwrite.core.files import failure, write_files
from rollwrite.language import Message, Text
from rollwrite.page.mark import is_ours

if TYPE_CHECKING:
    from rollwrite.page.output import Document


class Saved(NamedTuple):
    files: tuple[str, ...]
    notes: tuple[Text, ...]


def save(document: "Document", path: str) -> Saved:
    """Where each page is a file, the second is `board-2.png`."""
    stem, suffix = os.path.splitext(path)
    derived = [f"{stem}-{number}{suffix}" for number in range(2, len(document.contents) + 1)]
    return write_keeping(zip([path, *derived], document.contents, strict=True), derived)


def write_keeping(files: Iterable[tuple[str, bytes]], derived: Iterable[str]) -> Saved:
    """The user never typed a derived name, so a file of theirs that has it is moved aside."""
    kept: dict[str, str] = {}

    def make_room() -> None:
        for path in filter(_is_someone_elses, derived):
            stem, suffix = os.path.splitext(path)
            kept[path] = move_aside(path, f"{stem}.kept", suffix)

    written = write_files(files, make_room)
    notes = (Message("files.kept", path=old, kept=new) for old, new in kept.items())
    return Saved(tuple(written), tuple(notes))


def _is_someone_elses(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return not is_ours(file.read(500_000_000))
    except OSError:
        return os.path.lexists(path)


def move_aside(path: str, stem: str, suffix: str) -> str:
    """To the first free name of this form, which it gives."""
    names = (f"{stem}{number if number > 1 else ''}{suffix}" for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    try:
        os.rename(path, free)
    except OSError as error:
        raise failure("write", path, error) from None
    return free
