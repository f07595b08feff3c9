"""Marking a pile of finished sheets by asking for each."""

import os
import re
from collections.abc import Iterator, Sequence

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.engine.interview import Asks, Dialog, means, yes_or_no
from rollwrite.engine.report import Report
from rollwrite.games import GAMES, load_spec
from rollwrite.language import Message
from rollwrite.log.writing import log_text
from rollwrite.referee import Marking
from rollwrite.scoring.class_file import ClassFile
from rollwrite.scoring.players import same_name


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

    def sheets(self, names: Sequence[str] = ()) -> Iterator[tuple[Report, Spec]]:
        """With names it goes down the list, past those whom the class file already holds."""
        try:
            for player in self._players(names):
                report, spec = self._ask_sheet(player)
                yield report, spec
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

    def _ask_sheet(self, player: str | None) -> tuple[Report, Spec]:
        interview = None
        try:
            spec = self._last = self._given or self._which_sheet()
            game = GAMES[spec.game]
            assert isinstance(game, Asks)
            interview = game.interview(spec, self._dialog, player, self._marking)
            report = interview.run()
        except EOFError:
            raise RollwriteError(Message("ask.ended_early")) from None
        finally:
            if interview and (lines := interview.lines()):
                self._unsaved.append((spec, lines))
        if self._file:
            self._save(self._file)
        self._dialog.say("")
        return report, spec

    def _which_sheet(self) -> Spec:
        usual = self._last.origin.reference if self._last else _askable_games()[0]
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


def _askable_games() -> list[str]:
    return [name for name, game in GAMES.items() if isinstance(game, Asks)]


def _askable(spec: Spec) -> Spec:
    if spec.game not in _askable_games():
        reference = spec.origin.reference
        raise RollwriteError(Message("ask.no_sheets", game=spec.game, reference=reference))
    return spec
