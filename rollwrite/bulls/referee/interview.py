"""Asking for a finished sheet. The answers become a log, which the usual referee judges."""

import re

from rollwrite.bulls.log.log import field_index
from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.referee.dialog import Dialog, means, yes_or_no
from rollwrite.bulls.referee.field_questions import FieldQuestions
from rollwrite.bulls.referee.referee import GameReferee
from rollwrite.bulls.referee.report import field_title, play_of
from rollwrite.bulls.referee.typed_field import TypedField
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.language import Listed, Message, Text
from rollwrite.log.lines import clean_lines
from rollwrite.result import Result, Source


class SheetInterview:
    def __init__(self, spec: BullsSpec, dialog: Dialog, player: str | None, lenient: bool) -> None:
        self._spec = spec
        self._dialog = dialog
        self._player = player
        self._lenient = lenient
        self._questions = FieldQuestions(dialog)
        self._fields: list[TypedField] = []
        self._hammers: int | None = None
        self._ended_by_pass = False
        self._total: int | None = None

    def run(self) -> Result:
        if self._player is None:
            self._player = self._dialog.ask(Message("bulls-ask.player"))
        self._dialog.say(Message("bulls-ask.how_to_type"))
        self._dialog.say(Message("bulls-ask.how_to_undo"))
        self._ask_fields()
        self._dialog.say("")
        self._ask_hammers()
        self._ask_total()
        while self._total not in (play_of(result := self._result()).state.total, None):
            if not self._mend(result):
                break
        return result

    def lines(self) -> list[str]:
        language, words = self._dialog.language, words_in(self._dialog.language)
        # With a space on both sides a "#" would start a comment, and cut the name short.
        player = re.sub(r"#\s+", "#", self._player or "")
        lines = [f"{words.player}: {player}"] if player else []
        if any(field.rolls for field in self._spec.fields):
            lines.append(words.any_order)
        last = self._field_of_last_pass() if self._ended_by_pass else None
        for field in self._fields if last is None else self._fields[: last + 1]:
            lines += field.lines(language)
        if last is not None:
            lines.append(words.out_of_hammers)
        elif self._hammers is not None:
            lines.append(f"{words.hammers_left}: {self._hammers}")
        if self._total is not None:
            lines.append(f"{words.total}: {self._total}")
        return lines

    def _result(self) -> Result:
        source = Source(self._dialog.language("bulls-ask.sheet"))
        return GameReferee(self._spec, source, self._lenient).check(clean_lines(self.lines()))

    def _ask_fields(self) -> None:
        """Taking an answer back is going back to the fields as they were before it."""
        earlier: list[list[TypedField]] = []
        self._open_field()
        while True:
            before, field = self._fields[:], self._fields[-1]
            answer = self._dialog.ask(self._questions.question(field))
            if means(self._dialog, answer, "undo"):
                self._undo(earlier)
            elif answer and not means(self._dialog, answer, "done"):
                if changed := self._questions.take(field, answer):
                    self._fields[-1] = changed
                    earlier.append(before)
            else:
                if not field.is_blank:
                    self._questions.sum_up(field)
                if len(self._fields) == len(self._spec.fields):
                    return
                earlier.append(before)
                self._open_field()

    def _open_field(self) -> None:
        self._fields.append(TypedField(self._spec, len(self._fields)))
        self._questions.left_out = []
        self._dialog.say("")
        self._dialog.say(field_title(self._fields[-1].play))

    def _undo(self, earlier: list[list[TypedField]]) -> None:
        self._questions.left_out = []
        if not earlier:
            self._dialog.say(Message("bulls-ask.nothing_to_undo"))
            return
        undone, self._fields = self._fields, earlier.pop()
        if len(undone) > len(self._fields):
            self._dialog.say(Message("bulls-ask.back_in", field=self._fields[-1].play.field.name))
            return
        kept = list(self._fields[-1].lines(self._dialog.language))
        gone = [line for line in undone[-1].lines(self._dialog.language) if line not in kept]
        key = "bulls-ask.took_back" if gone else "bulls-ask.undone"
        self._dialog.say(Message(key, what=" ".join(gone)))

    def _ask_hammers(self) -> None:
        dialog, most = self._dialog, self._spec.rules.hammers
        self._hammers, self._ended_by_pass = None if most else 0, False
        while self._hammers is None:
            answer = dialog.ask(Message("bulls-ask.hammers", most=most))
            if answer in map(str, range(most + 1)):
                self._hammers = int(answer)
            else:
                dialog.refuse(Message("bulls-ask.hammers_range", most=most))
        # With a hammer left no pass can have ended the game, so there is nothing to ask.
        if not self._hammers and yes_or_no(dialog, Message("bulls-ask.ended_by_pass")):
            self._ended_by_pass = True
            if self._field_of_last_pass() is None:
                dialog.refuse(Message("bulls-ask.last_field_complete"))

    def _field_of_last_pass(self) -> int | None:
        """The last one that was played in, or the next if that is complete."""
        last = max((field.index for field in self._fields if not field.is_blank), default=0)
        last += self._fields[last].play.complete
        return last if last < len(self._fields) else None

    def _ask_total(self) -> None:
        while answer := self._dialog.ask(Message("bulls-ask.total")):
            if answer.isascii() and answer.isdigit() and len(answer) < 10:
                break
            self._dialog.refuse(Message("bulls-ask.total_number"))
        self._total = int(answer) if answer else None

    def _mend(self, result: Result) -> bool:
        """Show what was typed, and let one thing be changed. False if it is all as on the paper."""
        dialog = self._dialog
        total = play_of(result).state.total
        dialog.refuse(Message("bulls-ask.differs", written=self._total, total=total))
        for line in result.summary.lines(dialog.language):
            dialog.say(f"  {line}")
        names = Listed((field.name for field in self._spec.fields), ",")
        while answer := dialog.ask(Message("bulls-ask.what_to_mend", fields=names)):
            if (index := field_index(self._spec, answer)) is not None:
                self._mend_field(index)
            elif means(dialog, answer, "hammers"):
                self._ask_hammers()
            elif means(dialog, answer, "total"):
                self._ask_total()
            else:
                dialog.refuse(Message("bulls-ask.mend_what", fields=names))
                continue
            return True
        return False

    def _mend_field(self, index: int) -> None:
        dialog, self._questions.left_out = self._dialog, []
        self._show(self._fields[index])
        dialog.say(Message("bulls-ask.how_to_mend"))
        while answer := dialog.ask(self._change_question(self._fields[index])):
            if changed := self._questions.take(self._fields[index], answer):
                self._fields[index] = changed
                self._show(changed)

    def _change_question(self, field: TypedField) -> Text:
        return Message("bulls-ask.change") if field.play.bulls else self._questions.question(field)

    def _show(self, field: TypedField) -> None:
        dialog = self._dialog
        dialog.say("")
        dialog.say(field_title(field.play))
        for line in field.picture():
            dialog.say(f"  {line}")
        dialog.say(Message("bulls-ask.key"))
        if field.play.bulls:
            bulls, fences = (" ".join(map(str, part)) for part in (field.play.bulls, field.fences))
            dialog.say(Message("bulls-ask.typed_bulls", bulls=bulls))
            dialog.say(Message("bulls-ask.typed_fences", fences=fences or "–"))
            self._questions.sum_up(field)
