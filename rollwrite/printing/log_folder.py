"""A folder of simulated games, which never holds those of two runs."""

import os
import re

from rollwrite.core.files import check_writable, failure, refuse_to_overwrite, write_text
from rollwrite.core.model import Spec
from rollwrite.language import Listed, Message, Text
from rollwrite.log.writing import log_text
from rollwrite.printing.saving import checksum, make_folder, move_aside

_LONGEST_LOG = 10_000_000  # bytes; no simulated log is longer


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
        names = Listed([*self._kept[:3], *["…"] * (len(self._kept) > 3)], ",")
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
