"""Saving documents and simulated logs without destroying users' own files."""

import os
import re
import zlib
from itertools import count
from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import (
    check_writable,
    failure,
    refuse_to_overwrite,
    write_files,
    write_text,
)
from rollwrite.core.model import Spec
from rollwrite.language import Message, Text, first_few
from rollwrite.log.writing import log_text
from rollwrite.page.output import Document, is_ours

_LONGEST_LOG = 10_000_000  # bytes; no simulated log is longer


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


class LogFolder:
    """A folder of simulated games' logs, which never mixes two runs.

    It is checked before any game is played. Old logs are cleared when the first new one is written.
    """

    def __init__(self, spec: Spec, folder: str, games: int, force: bool) -> None:
        self._spec, self._folder, self._digits = spec, folder, len(str(games))
        self._kept: list[str] = []
        make_folder(folder, "--logs")
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            raise failure("write", self._path(1), error) from None
        self._old = [os.path.join(folder, n) for n in names if re.fullmatch(r"game-\d+\.log", n)]
        for path in self._old:
            if not force:
                refuse_to_overwrite(path)
            check_writable(path)

    def write(self, number: int, lines: list[str]) -> None:
        while self._old:
            self._clear(self._old.pop(0))
        path = self._path(number)
        text = log_text(self._spec, path, lines)
        write_text(path, text + _checksum_line(text.encode(errors="replace")))

    @property
    def notes(self) -> list[Text]:
        names = first_few(self._kept, 3)
        return [Message("simulate.logs_kept", n=len(self._kept), names=names)] * bool(self._kept)

    def _path(self, number: int) -> str:
        return os.path.join(self._folder, f"game-{number:0{self._digits}}.log")

    def _clear(self, path: str) -> None:
        """Delete an old log if it is exactly as we wrote it, or else move it aside."""
        try:
            if not os.path.islink(path) and _is_unedited_log(path):
                os.remove(path)
            else:
                self._kept.append(move_aside(path))
        except OSError as error:
            raise failure("write", path, error) from None


def _checksum_line(content: bytes) -> str:
    return f"# rollwrite simulate {checksum(content)}\n"


def _is_unedited_log(path: str) -> bool:
    with open(path, "rb") as file:
        content = file.read(_LONGEST_LOG)
    body = content[: -len(_checksum_line(b""))]
    return content == body + _checksum_line(body).encode()
