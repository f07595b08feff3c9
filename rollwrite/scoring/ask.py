"""Marking a pile of finished sheets by asking for each, and adding them to one log."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from rollwrite.bulls.referee.ask import Dialog, SheetInterview, means, yes_or_no
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.core.decoding import decode
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import allow_editing, check_writable, is_file, read_bytes, write_files
from rollwrite.core.model import Spec
from rollwrite.core.worksheets import is_workbook
from rollwrite.games import STANDARD, load_spec, log_specs
from rollwrite.language import Language, Message
from rollwrite.log.writing import log_text
from rollwrite.referee import Marking
from rollwrite.result import Result
from rollwrite.scoring.logs import check_log
from rollwrite.scoring.players import same_name
from rollwrite.scoring.settings import Settings


class ClassFile:
    """A file that is already there must be a log, and keeps all that it holds."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.players: list[str] = []  # whose sheets it held when it was opened
        content = self._content()
        if content.strip():
            results: list[Result] = []
            with suppress(RollwriteError):
                folder = os.path.dirname(path)
                findings = check_log(content, path, log_specs(folder), Settings())
                results = [one for one in findings if isinstance(one, Result)]
            if is_workbook(content) or not any(result.spec for result in results):
                raise RollwriteError(Message("ask.not_a_log"), path)
            self.players = [result.player for result in results if result.player]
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


class Pile:
    """Whatever stops it, each sheet is either in the class file or shown as a log."""

    def __init__(
        self, dialog: Dialog, given: Spec | None, class_file: str | None, marking: Marking
    ) -> None:
        self._dialog = dialog
        self._given = self._last = _askable(given) if given else None
        self._file = ClassFile(class_file) if class_file else None
        self._marking = marking
        self._unsaved: list[tuple[Spec, list[str]]] = []

    def sheets(self, names: Sequence[str] = ()) -> Iterator[Result]:
        """With names it goes down the list, past those whom the class file already holds."""
        try:
            for player in self._players(names):
                yield self._ask_sheet(player)
                self._dialog.say("")
                self._report_saving()
        except EOFError:
            self._show_unsaved()
        except (KeyboardInterrupt, RollwriteError):
            self._show_unsaved()
            raise

    def _players(self, names: Sequence[str]) -> Iterator[str | None]:
        dialog = self._dialog
        done = set(map(same_name, self._file.players)) if self._file else set()
        waiting = [name for name in names if same_name(name) not in done]
        if self._file and len(waiting) < len(names):
            count = len(names) - len(waiting)
            dialog.say(Message("ask.already_in", n=count, file=self._file.path))
        for number, name in enumerate(waiting, len(names) - len(waiting) + 1):
            question = Message("ask.handed_in", name=name, number=number, count=len(names))
            if yes_or_no(dialog, question, usually=True):
                yield name
        if not names:
            yield None
        while yes_or_no(dialog, Message("ask.another")):
            dialog.say("")
            yield None

    def _ask_sheet(self, player: str | None) -> Result:
        interview = None
        try:
            spec = self._last = self._given or self._which_sheet()
            interview = SheetInterview(spec, self._dialog, player, self._marking.lenient)
            result = interview.run()
        except EOFError:
            raise RollwriteError(Message("ask.ended_early")) from None
        finally:
            if interview and (lines := interview.lines()):
                self._unsaved.append((spec, lines))
        if self._file:
            self._save(self._file)
        self._dialog.say("")
        return result

    def _which_sheet(self) -> BullsSpec:
        usual = self._last.origin.reference if self._last else STANDARD
        while True:
            answer = self._dialog.ask(Message("ask.which_sheet", usual=usual))
            if not answer and self._last:
                return self._last
            try:
                spec = _askable(load_spec(re.sub(r"(?i)^(?:game|gra):\s*", "", answer) or usual))
            except RollwriteError as error:
                self._dialog.refuse(error.shown(self._dialog.language))
                continue
            for warning in spec.origin.warnings:
                self._dialog.say(Message("console.warning", warning=warning))
            return spec

    def _save(self, file: ClassFile) -> None:
        self._file = file
        try:
            while self._unsaved:
                file.add(*self._unsaved[0], self._dialog.language)
                del self._unsaved[0]
        except RollwriteError as error:
            self._dialog.refuse(error.shown(self._dialog.language))
            self._file = None

    def _report_saving(self) -> None:
        dialog = self._dialog
        while not self._file and (path := dialog.ask(Message("ask.which_file"))):
            if means(dialog, path, "no"):
                return
            if means(dialog, path, "yes"):
                continue
            path = os.path.expanduser(path.strip("\"'"))
            try:
                self._save(ClassFile(path + ("" if os.path.splitext(path)[1] else ".log")))
            except RollwriteError as error:
                dialog.refuse(error.shown(self._dialog.language))
        if self._file:
            dialog.say(Message("ask.added", file=self._file.path))

    def _show_unsaved(self) -> None:
        if self._unsaved:
            self._dialog.say(Message("ask.unsaved"))
        for spec, lines in self._unsaved:
            for line in log_text(spec, "here.log", lines, self._dialog.language).splitlines():
                self._dialog.say(line)


def _askable(spec: Spec) -> BullsSpec:
    if not isinstance(spec, BullsSpec):
        reference = spec.origin.reference
        raise RollwriteError(Message("ask.no_sheets", game=spec.game, reference=reference))
    return spec
