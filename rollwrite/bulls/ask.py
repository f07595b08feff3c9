"""Asking for a finished sheet. The answers become a log, which the usual referee judges."""

import re
from typing import Protocol

from rollwrite.bulls import log
from rollwrite.bulls.model import BullsSpec, Field
from rollwrite.bulls.referee import GameReferee
from rollwrite.bulls.report import BullsReport, field_sum
from rollwrite.bulls.turns import FIELD_MISSING
from rollwrite.core.phrases import counted
from rollwrite.log.lines import clean_lines
from rollwrite.log.syntax import Unreadable, common_slip


class Dialog(Protocol):
    def ask(self, question: str) -> str: ...
    def say(self, text: str) -> None: ...
    def object(self, text: str) -> None: ...


def yes_or_no(dialog: Dialog, question: str) -> bool:
    while (answer := dialog.ask(f"{question} [y/N]").lower()) not in ("", "n", "no", "y", "yes"):
        dialog.object("Please answer y or n.")
    return answer.startswith("y")


class Interview:
    def __init__(self, spec: BullsSpec, dialog: Dialog) -> None:
        self.spec = spec
        self.lines: list[str] = []
        self._dialog = dialog
        self._ends: list[int] = []  # where each field's lines end
        self._last_played = 0

    def run(self) -> BullsReport:
        dialog = self._dialog
        while (name := dialog.ask("Player's name (or just Enter):")) and not self._add(
            f"player: {name}"
        ):
            pass
        dialog.say("Type fences as N3-E5, one or several to a line. An empty line ends a field,")
        dialog.say('and "undo" takes back the last thing you typed.')
        for index, field in enumerate(self.spec.fields):
            start = len(self.lines)
            self._field(field)
            if self.lines[start + 1 :] != ["abandon"]:
                self._last_played = index
            self._ends.append(len(self.lines))
            if self._report().play.ended_by_pass:
                return self._report()
        if not self._report().dice_checked or not any(field.rolls for field in self.spec.fields):
            self._hammers()
        return self._report()

    def _report(self, *more: str) -> BullsReport:
        referee = GameReferee(self.spec, "sheet", 1)
        referee.check(clean_lines([*self.lines, *more]))
        return referee.report

    def _add(self, line: str) -> bool:
        """Take this line into the log, or say what is wrong with it."""
        if problems := self._report(line).problems:
            self._dialog.object(problems[0].message.removesuffix(FIELD_MISSING))
            return False
        self.lines.append(line)
        return True

    def _field(self, field: Field) -> None:
        dialog = self._dialog
        dialog.say("")
        dialog.say(f"Field {field.name}")
        if field.rolls:
            dialog.say('Give the fences in the order of the printed rolls, and "pass" for a pass.')
        self.lines.append(f"field {field.name}")
        start = len(self.lines)
        while True:
            wants_bulls = not field.fixed_bulls and len(self.lines) == start
            bulls = f"Its {counted(field.bull_count, 'bull')}, as row,column with spaces between"
            answer = dialog.ask(f"{bulls} (Enter if not played):" if wants_bulls else "Fences:")
            if not answer:
                break
            if answer.lower() == "undo":
                undone = len(self.lines) > start
                dialog.say(
                    f"  Took back {self.lines.pop()}." if undone else "  Nothing to take back."
                )
            elif wants_bulls:
                self._add("bulls: " + re.sub("(?i)^bulls?:?", "", answer).strip())
            else:
                self._turns(answer, field)
        if len(self.lines) == start:
            self.lines.append("abandon")
        else:
            play = self._report().play.fields[-1]
            loose = [bull for bull in play.bulls if not play.is_penned(bull)]
            state = f"loose: {' '.join(map(str, loose))}" if loose else "complete"
            dialog.say(f"  {field_sum(play)} = {play.score} ({state})")

    def _turns(self, answer: str, field: Field) -> None:
        """Good fences are kept, so that only a slip has to be typed again."""
        turns = []
        for line in clean_lines(re.split(rf"(?i)\b({log.PASS})\b", answer)):
            try:
                entry = log.parse(line, self.spec.rules.die)
                if isinstance(entry, log.Fences):
                    turns += [str(fence) for fence in entry.fences]
                elif isinstance(entry, log.Passes) and entry.is_turn and field.rolls:
                    turns.append("pass")
                else:
                    raise Unreadable('Type fences alone here, such as "N3-E5 W1-S4".')
            except Unreadable as error:
                self._dialog.object((common_slip(line) or error).message)
                self._dialog.object("Nothing of that line was taken. Please type it again.")
                return
        for index, turn in enumerate(turns):
            if not self._add(turn):
                left_out = turns[index:] if field.rolls else [turn]
                self._dialog.object(f"Left out: {' '.join(left_out)}. The rest was taken.")
                if field.rolls:
                    return

    def _hammers(self) -> None:
        dialog, most = self._dialog, self._report().play.hammers
        dialog.say("")
        left = 0
        while most:
            answer = dialog.ask(f"How many hammers are left, not crossed out? (0 to {most}):")
            if answer in map(str, range(most + 1)):
                left = int(answer)
                break
            dialog.object(f"Please type a number from 0 to {most}.")
        # With a hammer left no pass can have ended the game, so there is nothing to ask.
        if left or not self._ended_by_pass():
            if left < most and self._report().dice_checked:
                # With no fence at all nothing says that dice went unrecorded, so log the passes.
                self.lines.append(f"passes: {most - left}")
            self.lines.append(f"hammers left: {left}")

    def _ended_by_pass(self) -> bool:
        if not yes_or_no(self._dialog, "Did a pass with no hammer left end the game?"):
            return False
        plays = self._report().play.fields
        index = self._last_played + plays[self._last_played].complete
        if index == len(plays):
            self._dialog.object("The last field is complete, so no pass ended this game.")
            return False
        kept = self.lines[: self._ends[index]]
        self.lines = [*(kept[:-1] if kept[-1] == "abandon" else kept), "out of hammers"]
        return True
