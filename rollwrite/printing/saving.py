"""The thin layer between the jobs' bytes and the disk."""

import os
import zlib
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import check_writable, failure, write_files
from rollwrite.language import Message, Text
from rollwrite.page.output import is_ours

if TYPE_CHECKING:
    from rollwrite.page.output import Document


class Saved(NamedTuple):
    files: tuple[str, ...]
    notes: tuple[Text, ...]


def save(document: "Document", path: str, is_default: bool = False) -> Saved:
    """Where each page is a file, the second is `board-2.png`.

    The user never typed such a name, nor a default one, so a file of theirs that has it is moved
    aside.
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
    """To the first free name of `NAME.kept`, `NAME.kept2`, …, with this suffix still last."""
    stem = path.removesuffix(suffix)
    names = (f"{stem}.kept{number if number > 1 else ''}{suffix}" for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    try:
        os.rename(path, free)
    except OSError as error:
        raise failure("write", path, error) from None
    return free


def make_folder(folder: str, flag: str) -> None:
    """The folder that this flag names. One that could not be written to is refused now."""
    try:
        os.makedirs(folder, exist_ok=True)
    except FileExistsError:
        raise RollwriteError(Message("files.wants_folder", flag=flag), folder) from None
    except (OSError, ValueError) as error:
        raise failure("write", folder, error) from None
    check_writable(os.path.join(folder, ".rollwrite"))


def checksum(content: bytes) -> str:
    """Written into a log, it tells later whether someone has edited the rest."""
    return f"{zlib.crc32(content):08x}"
