"""The one file that a class's sheets are added to, each as soon as it is typed."""

import os
from collections.abc import Iterable
from io import BytesIO

from rollwrite.core.decoding import editable
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import allow_editing, check_writable, is_file, read_bytes, write_files
from rollwrite.core.model import Spec
from rollwrite.jobs.check import Checker
from rollwrite.jobs.log_text import log_text
from rollwrite.language import Language, Message


class ClassFile:
    """A file that is already there must be a log, and keeps all that it holds."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.players: list[str] = []  # whose sheets it held when it was opened
        content = self._content()
        if content.strip():
            checker = Checker(lambda note: None)
            checked = checker.check_stream(BytesIO(content), path, os.path.dirname(path))
            try:
                reports = [report for report, _ in checked]
            except RollwriteError:
                reports = []
            if content.startswith(b"PK\x03\x04") or not any(report.game for report in reports):
                raise RollwriteError(Message("ask.not_a_log"), path)
            self.players = [report.player for report in reports if report.player]
        check_writable(path)

    def add(self, spec: Spec, lines: Iterable[str], language: Language) -> None:
        content, log = self._content(), log_text(spec, self.path, lines, language)
        if content:
            old = editable(content, self.path)
            log = ("\n" if old.text.endswith(("\n", "\r")) else "\n\n") + log
            content = old.encode(
                old.text + log.replace("\n", "\r\n" if "\r\n" in old.text else "\n")
            )
        write_files([(self.path, content or log.encode(errors="replace"))])

    def _content(self) -> bytes:
        if not is_file(self.path):
            return b""
        content = read_bytes(self.path)
        allow_editing(self.path)
        return content
