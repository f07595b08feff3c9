"""Saving documents and simulated logs without destroying users' own files."""

import os
import zlib
from itertools import count
from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import check_writable, failure, write_files
from rollwrite.language import Message, Text
from rollwrite.page.output import Document, is_ours


class Saved(NamedTuple):
    files: tuple[str, ...]
    notes: tuple[Text, ...]


def save(document: Document, path: str, is_default: bool = False) -> Saved:
    """Write a document. Where each page is a file, the second is named like `board-2.png`.

    A user's file is moved aside if it has such a name, or a default one, which they never typed.
    """
    stem, suffix = os.path.splitext(path)
    derived = [f"{stem}-{number}{suffix}" for number in range(2, len(document.contents) + 1)]
    kept: dict[str, str] = {}

    def make_room() -> None:
        for name in filter(_is_someone_elses, [path, *derived] if is_default else derived):
            kept[name] = move_aside(name, suffix)

    written = write_files(zip([path, *derived], document.contents, strict=True), make_room)
    notes = (Message("files.kept", path=old, kept=new) for old, new in kept.items())
    return Saved(tuple(written), tuple(notes))


def _is_someone_elses(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return not is_ours(file)
    except OSError:
        return os.path.lexists(path)


def move_aside(path: str, suffix: str = "") -> str:
    """Rename a file to the first free name of `NAME.kept`, `NAME.kept2`, …, before its suffix."""
    stem = path.removesuffix(suffix)
    names = (f"{stem}.kept{number if number > 1 else ''}{suffix}" for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    try:
        os.rename(path, free)
    except OSError as error:
        raise failure("write", path, error) from None
    return free


def make_folder(folder: str, flag: str) -> None:
    """Create the folder that this flag names, and check that it can be written to."""
    try:
        os.makedirs(folder, exist_ok=True)
    except FileExistsError:
        raise RollwriteError(Message("files.wants_folder", flag=flag), folder) from None
    except (OSError, ValueError) as error:
        raise failure("write", folder, error) from None
    check_writable(os.path.join(folder, ".rollwrite"))


def checksum(content: bytes) -> str:
    """Return the checksum that shows later whether someone has edited a log that we wrote."""
    return f"{zlib.crc32(content):08x}"
