"""The one file that a class's sheets are added to, each as soon as it is typed."""

import os
from collections.abc import Iterable
from io import BytesIO

from rollwrite.core.decoding import decode
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import allow_editing, check_writable, is_file, read_bytes, write_files
from rollwrite.core.model import Spec
from rollwrite.core.worksheets import is_workbook
from rollwrite.language import Language, Message
from rollwrite.log.writing import log_text
from rollwrite.scoring.logs import Checker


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
            if is_workbook(content) or not any(report.game for report in reports):
                raise RollwriteError(Message("ask.not_a_log"), path)
            self.players = [report.player for report in reports if report.player]
        check_writable(path)

    def add(self, spec: Spec, lines: Iterable[str], language: Language) -> None:
        content, log = self._content(), log_text(spec, self.path, lines, language)
        old = decode(content, self.path)
        if old.text.endswith("\ufffd"):
            raise RollwriteError(Message("encoding.cut_short"), self.path)
        if old.text:
            log = ("\n" if old.text.endswith(("\n", "\r")) else "\n\n") + log
        text = old.text + log.replace("\n", "\r\n" if "\r\n" in old.text else "\n")
        try:
            content = text.encode(old.encoding, "strict" if old.is_guess else "replace")
        except UnicodeEncodeError:  # its code page lacks a new letter, so all of it is converted
            content = text.encode("utf-8-sig", "replace")
        write_files([(self.path, content)])

    def _content(self) -> bytes:
        if not is_file(self.path):
            return b""
        content = read_bytes(self.path)
        allow_editing(self.path)
        return content
