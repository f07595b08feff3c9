"""Asking for a finished sheet. The answers become a log, which the usual referee judges."""

import re
from typing import Protocol

from rollwrite.bulls import log
from rollwrite.bulls.model import BullsSpec, Field
from rollwrite.bulls.referee import GameReferee
from rollwrite.bulls.report import BullsReport, field_sum
from rollwrite.bulls.turns import FIELD_MISSING
from rollwrite.core.phrases import counted, quoted
from rollwrite.log.lines import clean_lines
from rollwrite.log.syntax import Unreadable


class Dialog(Protocol):
    def ask(self, question: str) -> str: ...
    def say(self, text: str) -> None: ...
    def object(self, text: str) -> None: ...


def yes_or_no(dialog: Dialog, question: str) -> bool:
    while (answer := dialog.ask(f"{question} [y/N]").lower()) not in ("", "n", "no", "y", "yes"):
        dialog.object("Please answer y or n.")
    return answer.startswith("y")


class Interview:
    """The log so far is all its state, so taking an answer back is cutting the log short."""

    def __init__(self, spec: BullsSpec, dialog: Dialog) -> None:
        self.spec = spec
        self.lines: list[str] = []
        self._dialog = dialog
        self._before_answers: list[int] = []  # the log's length before each answer
        self._left_out: list[str] = []

    def run(self) -> BullsReport:
        dialog, fields = self._dialog, self.spec.fields
        while (name := dialog.ask("Player's name (or just Enter):")) and not self._add(
            f"player: {name}"
        ):
            pass
        dialog.say("Type fences as N3-E5, one or several to a line. An empty line ends a field,")
        dialog.say('and "undo" takes back your last answer.')
        self._open(fields[0])
        while True:
            index = len(self._starts()) - 1
            answer = dialog.ask(self._question(fields[index]))
            if answer.lower() == "undo":
                self._undo()
                continue
            length = len(self.lines)
            if answer.lower() not in ("", "done"):
                self._take(answer, fields[index])
            elif self._close() or index == len(fields) - 1:
                break
            else:
                self._open(fields[index + 1])
            if len(self.lines) > length:
                self._before_answers.append(length)
        if not (self._report().play.ended_by_pass or all(field.rolls for field in fields)):
            self._hammers()
        return self._report()

    def _report(self, *more: str) -> BullsReport:
        referee = GameReferee(self.spec, "sheet", 1)
        referee.check(clean_lines([*self.lines, *more]))
        return referee.report

    def _starts(self) -> list[int]:
        return [index for index, line in enumerate(self.lines) if line.startswith("field ")]

    def _in_this_field(self) -> list[str]:
        return self.lines[self._starts()[-1] + 1 :]

    def _add(self, line: str) -> bool:
        """Take this line into the log, or say what is wrong with it."""
        for problem in self._report(line).problems:
            if problem.line > len(self.lines):
                self._dialog.object(problem.message.removesuffix(FIELD_MISSING))
                return False
        self.lines.append(line)
        return True

    def _open(self, field: Field) -> None:
        self._dialog.say("")
        self._dialog.say(f"Field {field.name}")
        if field.rolls:
            self._dialog.say('Give the fences in the order of the rolls, and "pass" for a pass.')
        self.lines.append(f"field {field.name}")
        self._left_out = []

    def _close(self) -> bool:
        """Show the field's score. True if the game has ended."""
        if not self._in_this_field():
            self.lines.append("abandon")
            return False
        game = self._report().play
        play = game.fields[-1]
        loose = " ".join(map(str, play.loose))
        self._dialog.say(
            f"  {field_sum(play)} = {play.score} ({f'loose: {loose}' if loose else 'complete'})"
        )
        return game.ended_by_pass

    def _wants_bulls(self, field: Field) -> bool:
        return not (field.fixed_bulls or self._in_this_field())

    def _question(self, field: Field) -> str:
        if self._wants_bulls(field):
            bulls = counted(field.bull_count, "bull")
            return f"Its {bulls}, as row,column with spaces between (Enter if not played):"
        turns = len(self._in_this_field()) - (not field.fixed_bulls)
        if turns < len(field.rolls):
            return f"Fences, from roll {turns + 1} ({log.format_dice(field.rolls[turns])}):"
        return "Fences:"

    def _undo(self) -> None:
        self._left_out = []
        if not self._before_answers:
            self._dialog.say("  Nothing to take back.")
            return
        length = self._before_answers.pop()
        self.lines, undone = self.lines[:length], self.lines[length:]
        if undone[-1].startswith("field "):
            self._dialog.say(f"  Back in {self.lines[self._starts()[-1]]}.")
        else:
            self._dialog.say(f"  Took back {' '.join(undone)}.")

    def _take(self, answer: str, field: Field) -> None:
        if self._wants_bulls(field):
            if spots := re.sub("(?i)^bulls?:?", "", answer).strip(" \t,;:#"):
                self._add(f"bulls: {spots}")
        elif answer.lower() == "keep" and self._left_out:
            # On a sheet with rolls, the turns after the foul have yet to be judged.
            fouls = 1 if field.rolls else len(self._left_out)
            self.lines += self._left_out[:fouls]
            self._add_turns(self._left_out[fouls:], field)
        elif turns := self._read_turns(answer, field):
            self._add_turns(turns, field)

    def _read_turns(self, answer: str, field: Field) -> list[str]:
        turns = []
        for line in clean_lines(re.split(rf"(?i)\b({log.PASS})\b", answer)):
            try:
                entry = log.parse(line, self.spec.rules.die)
            except Unreadable:
                entry = None
            if isinstance(entry, log.Fences):
                turns += [str(fence) for fence in entry.fences]
            elif isinstance(entry, log.Passes) and entry.is_turn and field.rolls:
                turns.append("pass")
            else:
                self._dialog.object(
                    f'{quoted(line.raw.strip())} is not a list of fences such as "N3-E5 W1-S4". '
                    "Please type the line again."
                )
                return []
        return turns

    def _add_turns(self, turns: list[str], field: Field) -> None:
        """Good fences stay, so that only a slip has to be typed again."""
        self._left_out = []
        for turn in turns:
            if (self._left_out and field.rolls) or not self._add(turn):
                self._left_out.append(turn)
        if self._left_out:
            self._dialog.object(
                f"Left out: {' '.join(self._left_out)}. Type what you meant, or "
                '"keep" if the paper really shows this.'
            )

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
        plays, ends = self._report().play.fields, [*self._starts()[1:], len(self.lines)]
        last = max((i for i, end in enumerate(ends) if self.lines[end - 1] != "abandon"), default=0)
        index = last + plays[last].complete
        if index == len(plays):
            self._dialog.object("The last field is complete, so no pass ended this game.")
            return False
        kept = self.lines[: ends[index]]
        self.lines = [*(kept[:-1] if kept[-1] == "abandon" else kept), "out of hammers"]
        return True
