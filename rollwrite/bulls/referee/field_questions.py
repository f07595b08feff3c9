"""Taking the answers about one field: its bulls, its fences, and changes to either."""

from rollwrite.bulls.log.entries import Bulls, Entry, Fences
from rollwrite.bulls.log.grammar import parse
from rollwrite.bulls.log.places import UnreadableBulls
from rollwrite.bulls.referee import explain
from rollwrite.bulls.referee.any_order import misfit
from rollwrite.bulls.referee.dialog import Dialog, means
from rollwrite.bulls.referee.orders import find_orders
from rollwrite.bulls.referee.report import field_sum
from rollwrite.bulls.referee.typed_field import TypedField
from rollwrite.bulls.rules.model import Fence
from rollwrite.language import Message, Quoted, Text
from rollwrite.log.lines import clean_lines
from rollwrite.log.syntax import Unreadable


class FieldQuestions:
    def __init__(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self.left_out: list[Fence] = []  # of the latest answer, for `keep`

    def question(self, field: TypedField) -> Text:
        if field.play.bulls:
            return Message("bulls-ask.fences")
        return Message("bulls-ask.bulls", n=field.play.field.bull_count)

    def take(self, field: TypedField, answer: str) -> TypedField | None:
        """The field with this answer in it; None if nothing changed. The one given stays."""
        try:
            entry = self._read(field, answer)
        except UnreadableBulls:
            self._dialog.refuse(Message("bulls-ask.not_bulls"))
            return None
        if isinstance(entry, Bulls):
            return self._with_bulls(field, entry)
        if not field.play.bulls:
            self._dialog.refuse(Message("bulls-ask.not_bulls"))
        elif self.left_out and means(self._dialog, answer, "keep"):
            fences, self.left_out = [*field.fences, *self.left_out], []
            return field.redrawn(field.play.bulls, fences)
        elif not isinstance(entry, Fences):
            self._dialog.refuse(Message("bulls-ask.not_fences", text=Quoted(answer)))
        elif self._removes(answer):
            return self._without(field, entry.fences)
        else:
            return self._with_fences(field, entry.fences)
        return None

    def sum_up(self, field: TypedField) -> None:
        play, spots = field.play, " ".join(map(str, field.play.loose))
        key = "bulls-ask.loose" if spots else "bulls-ask.complete"
        self._dialog.say(Message(key, sum=field_sum(play), score=play.score, spots=spots))
        if play.field.rolls and len(field.fences) == len(play.chords):
            orders = find_orders(play, play.rules.hammers)
            if orders.decided and not orders.played:
                self._dialog.refuse(misfit(play, play.rules.hammers)[0])

    def _removes(self, answer: str) -> bool:
        return means(self._dialog, answer.split()[0], "remove")

    def _read(self, field: TypedField, answer: str) -> Entry | None:
        if self._removes(answer):
            answer = " ".join(answer.split()[1:])
        for text in (answer,) if field.play.bulls else (answer, f"bulls: {answer}"):
            for line in clean_lines([text]):
                try:
                    if isinstance(entry := parse(line, field.play.rules.die), Bulls | Fences):
                        return entry
                except UnreadableBulls:
                    raise
                except Unreadable:
                    continue
        return None

    def _with_bulls(self, field: TypedField, entry: Bulls) -> TypedField | None:
        if not field.play.takes_bulls(entry.spots):
            self._dialog.refuse(explain.wrong_bulls(field.play, entry.spots)[1])
            return None
        return field.redrawn(entry.spots, field.fences)

    def _with_fences(self, before: TypedField, fences: list[Fence]) -> TypedField | None:
        """Good fences stay, so that only a slip has to be typed again."""
        field, self.left_out = before.copy(), []
        for fence in fences:
            if fault := field.fault(fence):
                self._dialog.refuse(fault)
                self.left_out.append(fence)
            else:
                field.add(fence)
        if self.left_out:
            left_out = " ".join(map(str, self.left_out))
            self._dialog.refuse(Message("bulls-ask.left_out", fences=left_out))
        return field if len(self.left_out) < len(fences) else None

    def _without(self, field: TypedField, unwanted: list[Fence]) -> TypedField | None:
        fences = field.fences[:]
        for fence in unwanted:
            places = [i for i, typed in enumerate(fences) if sorted(typed) == sorted(fence)]
            if not places:
                self._dialog.refuse(Message("bulls-ask.not_typed", fence=str(fence)))
                return None
            del fences[places[-1]]
        return field.redrawn(field.play.bulls, fences)
