"""A folder of simulated games, which never holds those of two runs."""

import os
import re

from rollwrite.core.files import check_writable, failure, refuse_to_overwrite, write_text
from rollwrite.core.model import Spec
from rollwrite.language import Listed, Message, Text
from rollwrite.log.writing import log_text
from rollwrite.printing.saving import checksum, make_folder, move_aside

_LONGEST = 10_000_000  # bytes; no simulated log is longer


class LogFolder:
    """Made before the games, so that a refusal comes first. Old logs stay until one is played."""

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
        write_text(path, text + _mark(text.encode(errors="replace")))

    @property
    def notes(self) -> list[Text]:
        names = Listed([*self._kept[:3], *["…"] * (len(self._kept) > 3)], ",")
        return [Message("simulate.logs_kept", n=len(self._kept), names=names)] * bool(self._kept)

    def _path(self, number: int) -> str:
        return os.path.join(self._folder, f"game-{number:0{self._digits}}.log")

    def _clear(self, path: str) -> None:
        """Only a log that is exactly as we wrote it is deleted."""
        try:
            if not os.path.islink(path) and _is_ours(path):
                os.remove(path)
            else:
                self._kept.append(move_aside(path))
        except OSError as error:
            raise failure("write", path, error) from None


def _mark(content: bytes) -> str:
    return f"# rollwrite simulate {checksum(content)}\n"


def _is_ours(path: str) -> bool:
    with open(path, "rb") as file:
        content = file.read(_LONGEST)
    body = content[: -len(_mark(b""))]
    return content == body + _mark(body).encode()
