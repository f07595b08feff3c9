"""Judging the lines of one field, in the order in which they were played."""

from collections.abc import Callable

from rollwrite.bulls.log.grammar import Bulls, Fences, Passes, bull_span, post_span, turn_spans
from rollwrite.bulls.log.writing import format_dice
from rollwrite.bulls.referee import explain
from rollwrite.bulls.referee.report import BullsReport, Refused
from rollwrite.bulls.rules.model import Dice, Fence
from rollwrite.bulls.rules.moves import Rule, Turn
from rollwrite.bulls.rules.play import FieldPlay, fence_fault
from rollwrite.core.fault import Fault
from rollwrite.language import Message, Sentences, Text
from rollwrite.log.lines import Line
from rollwrite.log.syntax import Span, Unreadable

Fits = Callable[[Dice], bool]
_MOST_SKIPPED = 3


class RollList:
    """Tracks the player's place in the printed rolls, so that one mistake is one problem.

    After a mistake several places are possible, until later turns show which is right.
    """

    def __init__(self, play: FieldPlay) -> None:
        self._play = play
        self._rolls = play.field.rolls
        self._places = {0}
        self._taken_early: set[int] = set()

    def find(self, fits: Fits) -> Dice:
        """Move the field to the first roll that may be due and fits, or else to the first."""
        places = self._places = {place for place in self._places if place < len(self._rolls)}
        if fitting := {place for place in places if fits(self._rolls[place])}:
            self._places = fitting
        self._play.rolls_used = min(self._places)
        return self._rolls[self._play.rolls_used]

    def use(self) -> None:
        """Go on to the next roll."""
        self._places = {place + 1 for place in self._places}
        self._places |= {place + 1 for place in self._places & self._taken_early}

    def slip(self, fits: Fits) -> int | None:
        """Allow for a repeated or skipped roll. Return the number of a later roll that fits."""
        first, last = min(self._places), max(self._places)
        ahead = range(first + 1, min(last + 1 + _MOST_SKIPPED, len(self._rolls)))
        meant = [place for place in ahead if fits(self._rolls[place])]
        self._taken_early.update(meant)
        self._places |= {place + 1 for place in (*self._places, *meant)}
        return meant[0] + 1 if meant else None


_GAME_OVER = Message("bulls-check.game_over")
_FIELD_MISSING = Message("bulls-check.field_missing")


class FieldJudge:
    """Judges one field. After an illegal turn it goes on as though it had not been played."""

    def __init__(self, play: FieldPlay, report: BullsReport) -> None:
        self.play = play
        self.checking = True
        self.with_dice: bool | None = None
        self.waiting: list[tuple[Line, Passes]] = []  # they count after the field's fences
        self.waiting_count = 0
        self.out_of_hammers = False  # the log says so
        self.ran_out: tuple[Line, int] | None = None  # with the hammers that this crossed out
        self.fence_lines: dict[Fence, tuple[Line, Span]] = {}  # those without dice
        self.refused_fences: list[Fence] = []
        self._state = report.play
        self._report = report
        self._has_bulls_line = False
        self._printed = RollList(play) if play.field.rolls else None

    @property
    def in_any_order(self) -> bool:
        return bool(self._report.any_order and self._printed and not self.with_dice)

    @property
    def hammers_left(self) -> int:
        """The hammers left at this line, counting the passes that are waiting."""
        return max(self._state.hammers - self.waiting_count, 0)

    def bulls(self, line: Line, entry: Bulls) -> None:
        play, spots = self.play, entry.spots
        if not play.takes_bulls(spots):
            self._refuse_bulls(line, entry)
        elif self._has_bulls_line:
            message = Message("bulls-check.has_bulls", field=play.field.name)
            self._report.add(line, Rule.BULL_COUNT, Sentences(message, _FIELD_MISSING))
            self.stop_checking()
        elif not play.bulls:
            play.place_bulls(spots)
        self._has_bulls_line = True

    def stop_checking(self) -> None:
        self.checking = False
        self._report.note(Message("bulls-check.field_unchecked", field=self.play.field.name))

    def turn(self, line: Line, turn: Turn) -> None:
        self._keep_to_one_kind(True)
        if not self._is_open(line, in_order=True):
            return
        dice = turn.dice
        assert dice

        def is_this_roll(printed: Dice) -> bool:
            return sorted(printed) == sorted(dice)

        if self._printed:
            self._printed.find(is_this_roll)
        if fault := self._state.roll_fault(dice):
            self._refuse_roll(line, fault, turn, is_this_roll)
        else:
            self._play(line, turn)

    def fences(self, line: Line, entry: Fences) -> None:
        self._keep_to_one_kind(False)
        printed = None if self.in_any_order else self._printed
        self._report.dice_checked &= bool(self._printed)
        for fence, span in zip(entry.fences, entry.spans, strict=True):
            if self.checking and self._is_open(line, bool(printed), span):
                dice = printed.find(self._allowing(fence)) if printed else None
                if self._play(line, Turn(dice, fence), span):
                    self.fence_lines[self.play.chords[-1].fence] = line, span

    def passes(self, line: Line, entry: Passes) -> None:
        if entry.is_turn:
            self._keep_to_one_kind(False)
        if entry.count is None and self._state.ended_by_pass:
            return
        if self._printed and not self.in_any_order:
            for _ in range(self._state.hammers + 1 if entry.count is None else entry.count):
                if not self._is_open(line, in_order=True):
                    break
                turn = Turn(self._printed.find(self._allowing(None)), None)
                if not self._play(line, turn, (0, len(line.text))):
                    break
        elif self._printed or entry.count != 0:
            self._report.dice_checked &= bool(self._printed)
            self.waiting.append((line, entry))
            self.waiting_count += entry.count or 0
            self.out_of_hammers |= entry.count is None

    def abandon(self, line: Line) -> None:
        state = self._state
        if self.play.complete:
            return
        if state.ended_by_pass or self.out_of_hammers or self.waiting_count > state.hammers:
            message = Sentences(_GAME_OVER, Message("bulls-check.remove_line"))
            self._report.add(line, Rule.GAME_OVER, message)
        state.give_up()

    def take_waiting_passes(self) -> None:
        """Cross out hammers for the passes that the log gave without dice."""
        state, report = self._state, self._report
        # "out of hammers" takes whatever the counted passes leave.
        for line, entry in sorted(self.waiting, key=lambda passes: passes[1].count is None):
            count = state.hammers + 1 if entry.count is None else entry.count
            if state.ended_by_pass:
                if entry.count:
                    report.add(line, Rule.GAME_OVER, _GAME_OVER)
            elif count > state.hammers and self.play.complete:
                message = Message("bulls-check.ends_complete", field=self.play.field.name)
                report.add(line, Rule.GAME_OVER, message)
                state.cross_out(state.hammers)
            elif entry.is_turn and not self.play.bulls:
                self._no_bulls(line)
                break
            elif entry.count is None:
                self.run_out(line)
            else:
                if count > state.hammers + 1:
                    left = state.hammers
                    message = Message("bulls-check.too_many_passes", n=left, last=left + 1)
                    report.add(line, Rule.GAME_OVER, message)
                for _ in range(min(count, state.hammers + 1)):
                    state.take_turn(Turn(None, None))

    def run_out(self, line: Line) -> None:
        """End the game in this field, whatever hammers the known passes had left."""
        self.ran_out = line, self._state.hammers
        self._state.cross_out(self._state.hammers + 1)

    def _keep_to_one_kind(self, with_dice: bool) -> None:
        if self.with_dice not in (None, with_dice):
            key = "bulls-log.has_dice" if with_dice else "bulls-log.has_no_dice"
            raise Unreadable(Message(key, field=self.play.field.name))
        self.with_dice = with_dice

    def _is_open(self, line: Line, in_order: bool, span: Span | None = None) -> bool:
        """Check that a turn can be played. If not `in_order`, a complete field takes more."""
        fault = self._state.closed_fault()
        if fault and fault.rule == Rule.GAME_OVER:
            self._report.add(line, fault.rule, explain.cause(fault), span)
        elif fault and (in_order or self.play.abandoned):
            message = Sentences(explain.cause(fault), _FIELD_MISSING)
            self._report.add(line, fault.rule, message, span)
        elif not self.play.bulls:
            self._no_bulls(line)
        else:
            return True
        return False

    def _no_bulls(self, line: Line) -> None:
        first = Message("bulls-check.bulls_first", field=self.play.field.name)
        self._report.add(line, Rule.BULL_COUNT, Sentences(first, Message("bulls-check.add_bulls")))
        self.stop_checking()

    def _allowing(self, fence: Fence | None) -> Fits:
        return lambda dice: not self._fault(Turn(dice, fence))

    def _fault(self, turn: Turn) -> Fault | None:
        if not turn.dice:
            return fence_fault(self.play, turn.fence, None) if turn.fence else None
        fault = self._state.turn_fault(turn.dice, turn.fence)
        if fault and not turn.fence and self._printed and self._was_stuck_on_paper(turn.dice):
            return None
        return fault

    def _was_stuck_on_paper(self, dice: Dice) -> bool:
        """Whether refused fences forced this pass, which is then no second mistake."""
        paper = self.play.copy()
        for fence in self.refused_fences[:50]:
            if not paper.fault(fence, None):
                paper.draw(fence)
        return not paper.allows_a_fence(dice)

    def _play(self, line: Line, turn: Turn, span: Span | None = None) -> bool:
        if fault := self._fault(turn):
            self._refuse(line, fault, turn, span or turn_spans(line)[1])
            return False
        self._state.take_turn(turn)
        if self._printed and turn.dice:
            self._printed.use()
            if self.play.abandoned:
                self._report.note(Message("bulls-check.ran_out", field=self.play.field.name))
        return True

    def _refuse_bulls(self, line: Line, entry: Bulls) -> None:
        rule, message, index = explain.wrong_bulls(self.play, entry.spots)
        span = None if index is None else bull_span(line, entry, index)
        self._report.add(line, rule, message, span)
        field, spots = self.play.field.name, entry.spots[:144]
        blamed = None if index is None else entry.spots[index]
        self._report.refused += [Refused(field, spot) for spot in spots if spot != blamed]
        self._report.refused.append(Refused(field, blamed, line.number, rule))
        self.stop_checking()

    def _refuse_roll(self, line: Line, fault: Fault, turn: Turn, meant: Fits) -> None:
        hint = self._lose_place(meant)
        if turn.fence:
            self.refused_fences.append(turn.fence)
        message = Sentences(explain.cause(fault), hint)
        self._report.add(line, fault.rule, message, turn_spans(line)[0])

    def _refuse(self, line: Line, fault: Fault, turn: Turn, span: Span) -> None:
        play, report, (dice, fence) = self.play, self._report, turn
        roll = hint = None
        if dice and self.with_dice:
            self._lose_place(lambda _: False)
        elif dice:
            roll = Message(
                "bulls-check.roll_is", number=play.rolls_used + 1, dice=format_dice(dice)
            )
            hint = self._lose_place(self._allowing(fence))
        if fence:
            self.refused_fences.append(fence)
        if report.full:
            report.add(line, fault.rule, "")
            return
        report.refused.append(Refused(play.field.name, fence, line.number, fault.rule))
        if fence and fault.rule == Rule.NO_SUCH_POST:
            span = post_span(line, span, fault.facts["post"] == fence.start)
        advice = explain.could_draw(play, dice) if dice else None
        report.add(line, fault.rule, Sentences(roll, explain.cause(fault), advice, hint), span)

    def _lose_place(self, meant: Fits) -> Text | None:
        later = self._printed.slip(meant) if self._printed else None
        return Message("bulls-check.skipped", number=later) if later else None
