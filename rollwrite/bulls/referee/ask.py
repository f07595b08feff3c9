"""The questions of `check --ask`. The answers become a log, which the usual referee judges."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rollwrite.bulls.log.grammar import Bulls, Entry, Fences, UnreadableBulls, field_index, parse
from rollwrite.bulls.log.words import words_in
from rollwrite.bulls.log.writing import format_bulls
from rollwrite.bulls.referee import explain
from rollwrite.bulls.referee.any_order import find_orders, why_no_order
from rollwrite.bulls.referee.referee import GameReferee
from rollwrite.bulls.referee.report import field_sum, field_title, play_of
from rollwrite.bulls.rules.model import BullsSpec, Fence, Post, Spot
from rollwrite.bulls.rules.moves import Turn
from rollwrite.bulls.rules.play import FieldPlay, fence_fault
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import ENGLISH, Language, Listed, Message, Quoted, Text
from rollwrite.log.lines import clean_lines, plain
from rollwrite.log.syntax import Unreadable
from rollwrite.result import Result, Source


class Dialog(NamedTuple):
    """The functions that put questions and messages to a person."""

    language: Language
    ask: Callable[[Text], str]  # raises EOFError when no more answers will come
    say: Callable[[Text], None]
    refuse: Callable[[Text], None]


def means(dialog: Dialog, answer: str, word: str) -> bool:
    """Whether the answer is this word of the table `ask`, in the dialog's language or English."""
    spellings = f"{dialog.language(f'ask.{word}')} {ENGLISH(f'ask.{word}')}"
    return plain(answer) in plain(spellings).split()


def yes_or_no(dialog: Dialog, question: Text, usually: bool = False) -> bool:
    """Ask until the answer is yes or no. An empty answer means `usually`."""
    key = "ask.usually_yes" if usually else "ask.usually_no"
    while answer := dialog.ask(Message(key, question=question)):
        if means(dialog, answer, "yes") or means(dialog, answer, "no"):
            return means(dialog, answer, "yes")
        dialog.refuse(Message("ask.yes_or_no"))
    return usually


class TypedField:
    """One field as typed so far. `fences` also holds illegal ones, which `play` leaves out."""

    def __init__(self, spec: BullsSpec, index: int) -> None:
        self.index = index
        self.fences: list[Fence] = []
        self._state = BullsState(spec)
        self._state.open(index)

    @property
    def play(self) -> FieldPlay:
        return self._state.fields[-1]

    @property
    def is_blank(self) -> bool:
        return not self.fences and self.play.bulls == self.play.field.fixed_bulls

    def fault(self, fence: Fence) -> Text | None:
        fault = fence_fault(self.play, fence, None)
        return explain.cause(fault) if fault else None

    def add(self, fence: Fence) -> None:
        self.fences.append(fence)
        if not self.play.fault(fence, None):
            self._state.take_turn(Turn(None, fence))

    def redrawn(self, bulls: Sequence[Spot], fences: Sequence[Fence]) -> "TypedField":
        """Return the same field with other bulls and fences."""
        field = TypedField(self._state.spec, self.index)
        field._state.place_bulls(bulls)
        for fence in fences:
            field.add(fence)
        return field

    def copy(self) -> "TypedField":
        field = TypedField(self._state.spec, self.index)
        field.fences, field._state = self.fences[:], self._state.copy()
        return field

    def lines(self, language: Language) -> Iterator[str]:
        yield f"{words_in(language).field} {self.play.field.name}"
        if self.play.bulls and not self.play.field.fixed_bulls:
            yield format_bulls(self.play.bulls, language)
        yield from map(str, self.fences)

    def picture(self) -> Iterator[str]:
        """Draw the field as text: B is a penned bull and b a loose one. Used posts are named."""
        play, (rows, columns) = self.play, self.play.field.size
        used = {post for fence in self.fences for post in fence}
        marks = dict.fromkeys(play.field.ponds, "~")
        marks |= {bull: "B" if play.is_penned(bull) else "b" for bull in play.bulls}

        def post(side: str, number: int) -> str:
            return f"{side}{number}" if Post(side, number) in used else "+"

        def line(*cells: str) -> str:
            return "".join(f"{cell:<4}" for cell in cells).rstrip()

        across = range(1, columns + 1)
        yield line("", *(post("N", column) for column in across))
        for row in range(1, rows + 1):
            spots = (marks.get(Spot(row, column), ".") for column in across)
            yield line(post("W", row), *spots, post("E", row))
        yield line("", *(post("S", column) for column in across))


class FieldQuestions:
    """Takes the answers about one field: its bulls, its fences, and changes to either."""

    def __init__(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self.left_out: list[Fence] = []  # of the latest answer, for `keep`

    def question(self, field: TypedField) -> Text:
        if field.play.bulls:
            return Message("bulls-ask.fences")
        return Message("bulls-ask.bulls", n=field.play.field.bull_count)

    def take(self, field: TypedField, answer: str) -> TypedField | None:
        """Return a copy of the field with this answer in it; None if nothing changed."""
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
        """Show the field's score, and warn if no order fits its printed rolls."""
        play, spots = field.play, " ".join(map(str, field.play.loose))
        key = "bulls-ask.loose" if spots else "bulls-ask.complete"
        self._dialog.say(Message(key, sum=field_sum(play), score=play.score, spots=spots))
        if play.field.rolls and len(field.fences) == len(play.chords):
            orders = find_orders(play, play.rules.hammers)
            if orders.decided and not orders.played:
                self._dialog.refuse(why_no_order(play, play.rules.hammers)[0])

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
        """Add the legal fences, so that only a wrong one has to be typed again."""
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


class SheetInterview:
    """Asks for one finished sheet: the player, each field, the hammers and the total."""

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
            if not self._correct(result):
                break
        return result

    def lines(self) -> list[str]:
        """Write the answers as a log."""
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
        """Ask for each field. Undo restores the fields as they were before the last answer."""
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
        """Find the last field that was played in, or the next if that is complete."""
        last = max((field.index for field in self._fields if not field.is_blank), default=0)
        last += self._fields[last].play.complete
        return last if last < len(self._fields) else None

    def _ask_total(self) -> None:
        while answer := self._dialog.ask(Message("bulls-ask.total")):
            if answer.isascii() and answer.isdigit() and len(answer) < 10:
                break
            self._dialog.refuse(Message("bulls-ask.total_number"))
        self._total = int(answer) if answer else None

    def _correct(self, result: Result) -> bool:
        """Show what was typed, and let one thing be changed. False if it is all as on the paper."""
        dialog = self._dialog
        total = play_of(result).state.total
        dialog.refuse(Message("bulls-ask.differs", written=self._total, total=total))
        for line in result.summary.lines(dialog.language):
            dialog.say(f"  {line}")
        names = Listed((field.name for field in self._spec.fields), ",")
        while answer := dialog.ask(Message("bulls-ask.what_to_mend", fields=names)):
            if (index := field_index(self._spec, answer)) is not None:
                self._correct_field(index)
            elif means(dialog, answer, "hammers"):
                self._ask_hammers()
            elif means(dialog, answer, "total"):
                self._ask_total()
            else:
                dialog.refuse(Message("bulls-ask.mend_what", fields=names))
                continue
            return True
        return False

    def _correct_field(self, index: int) -> None:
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
