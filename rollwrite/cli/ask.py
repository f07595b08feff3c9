"""`rollwrite check --ask`: a conversation about finished sheets."""

import os
import sys
from collections.abc import Iterator

from rollwrite.bulls.ask import Interview, yes_or_no
from rollwrite.bulls.model import GAME, BullsSpec
from rollwrite.cli import console, options
from rollwrite.cli.showing import show_report
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import write_text
from rollwrite.core.model import Spec
from rollwrite.core.phrases import printable
from rollwrite.jobs.new import log_text
from rollwrite.log.report import Report


class _Terminal:
    def ask(self, question: str) -> str:
        sys.stdout.write(f"{printable(question)} ")
        sys.stdout.flush()
        answer = sys.stdin.readline(20_000)
        if not answer:
            console.say()
            raise EOFError
        if not sys.stdin.isatty():
            console.say(printable(answer.rstrip()))
        return answer.strip()

    def say(self, text: str) -> None:
        console.say(printable(text))

    def object(self, text: str) -> None:
        console.say(f"  {printable(text)}", "red")


def ask_for_sheets(given: Spec | None) -> Iterator[tuple[Report, Spec]]:
    terminal = _Terminal()
    last = _sheet(given) if given else None
    while True:
        interview = None
        try:
            spec = last = last if given and last else _which_sheet(terminal, last)
            interview = Interview(spec, terminal)
            report = interview.run()
        except EOFError:
            if interview and interview.lines:
                terminal.say("So that nothing is lost, here is the log so far:")
                for line in (f"game: {interview.spec.origin.reference}", *interview.lines):
                    terminal.say(line)
            raise RollwriteError("The answers ended before the sheet was complete.") from None
        console.say()
        show_report(report, with_place=False)
        yield report, spec
        console.say()
        try:
            _offer_to_save(terminal, spec, interview.lines)
            if not yes_or_no(terminal, "Is there another player's sheet?"):
                return
        except EOFError:
            return
        console.say()


def _sheet(spec: Spec) -> BullsSpec:
    if not isinstance(spec, BullsSpec):
        raise RollwriteError(
            f"--ask is for score sheets, and {spec.game} has none. Type the rolls into a log: "
            f'"rollwrite new {spec.origin.reference} --log" writes one to fill in.'
        )
    return spec


def _which_sheet(terminal: _Terminal, last: BullsSpec | None) -> BullsSpec:
    usual = last.origin.reference if last else GAME
    while True:
        answer = terminal.ask(
            f'Which sheet is it? Copy what follows "game:" at its foot [{usual}]:'
        )
        if not answer and last:
            return last
        if answer.lower().startswith("game:"):
            answer = answer[5:].strip()
        try:
            return _sheet(options.load(answer or usual))
        except RollwriteError as error:
            terminal.object(str(error))


def _offer_to_save(terminal: _Terminal, spec: Spec, lines: list[str]) -> None:
    while path := terminal.ask("To save this log, type a file name (or just Enter):"):
        if path.lower() in ("n", "no"):
            return
        if path.lower() in ("y", "yes"):
            continue
        path = os.path.expanduser(path.strip("\"'"))
        path += "" if os.path.splitext(path)[1] else ".log"
        if os.path.isfile(path) and not yes_or_no(
            terminal, f"{path} is already there. Replace it?"
        ):
            continue
        try:
            write_text(path, log_text(spec, path, lines))
        except RollwriteError as error:
            terminal.object(str(error))
        else:
            console.wrote(path)
            return
