"""Judging the lines of one field."""

from rollwrite.bulls import explain
from rollwrite.bulls.log import (
    Bulls,
    Fences,
    Passes,
    Turn,
    bull_span,
    format_dice,
    post_span,
    turn_spans,
)
from rollwrite.bulls.model import Dice, Fence
from rollwrite.bulls.report import BullsReport
from rollwrite.bulls.roll_list import RollList
from rollwrite.bulls.rules import FieldPlay, possible_rolls
from rollwrite.core.phrases import counted
from rollwrite.log.lines import Line
from rollwrite.log.syntax import Span, Unreadable

GAME_OVER = "The game had already ended, with a pass when no hammer was left."
FIELD_MISSING = ' Is a "field" line missing above this one?'


class FieldJudge:
    """After an illegal turn it carries on as though that turn had not been played."""

    def __init__(self, play: FieldPlay, report: BullsReport) -> None:
        self.play = play
        self.checking = True
        self._game = report.play
        self._report = report
        self._has_bulls_line = False
        self._with_dice: bool | None = None
        self._waiting: list[tuple[Line, Passes]] = []  # they count after the field's fences
        self._printed = RollList(play.field.rolls)
        self._rolls = possible_rolls(play.rules.die)
        self._plain = False  # open, with its bulls, and with no printed rolls

    def bulls(self, line: Line, entry: Bulls) -> None:
        play = self.play
        if fault := play.bull_fault(entry.spots):
            rule, index = fault
            span = None if index is None else bull_span(line, entry, index)
            self._report.add(line, rule, explain.bull_fault(play, entry.spots, index), span)
            self._report.refused += [(play.field.name, s) for s in entry.spots[:144]]
            self.give_up()
        elif self._has_bulls_line:
            message = f"Field {play.field.name} already has its bulls.{FIELD_MISSING}"
            self._report.add(line, "bull-count", message)
            self.give_up()
        elif not play.bulls:
            play.place_bulls(entry.spots)
        self._has_bulls_line = True

    def give_up(self) -> None:
        self.checking = False
        self._report.note(f"The turns of field {self.play.field.name} were not checked.")

    def turn(self, line: Line, turn: Turn) -> None:
        if not self._with_dice:
            self._keep_to_one_kind(True)
            self._plain = bool(self.play.bulls) and not (
                self.play.abandoned or self.play.field.rolls
            )
        play, fence, dice = self.play, turn.fence, turn.dice
        # Nearly every turn is a legal fence in an open field, which needs no more than this.
        if (
            self._plain
            and fence
            and dice in self._rolls
            and not (play.complete or play.fault(fence, dice))
        ):
            play.draw(fence)
        elif self._is_open(line, in_order=True) and self._is_rolled(line, dice):
            self._play(line, fence, dice)
            self._plain &= not self._game.ended_by_pass

    def fences(self, line: Line, entry: Fences) -> None:
        self._keep_to_one_kind(False)
        listed = bool(self.play.field.rolls)
        self._report.dice_checked &= listed
        for fence, span in zip(entry.fences, entry.spans, strict=True):
            if self.checking and self._is_open(line, listed, span):
                self._play(line, fence, self._roll_for(fence) if listed else None, span)

    def passes(self, line: Line, entry: Passes) -> None:
        if entry.is_turn:
            self._keep_to_one_kind(False)
        if entry.count == 0 or (entry.count is None and self._game.ended_by_pass):
            return
        if not self.play.field.rolls:
            self._report.dice_checked = False
            self._waiting.append((line, entry))
            return
        whole = (0, len(line.text))
        for _ in range(entry.count or self._game.hammers + 1):
            if not self._is_open(line, in_order=True):
                break
            if not self._play(line, None, self._roll_for(None), whole):
                break

    def abandon(self, line: Line) -> None:
        if self.play.complete:
            return
        hammers = self._game.hammers
        passes = sum(entry.count or hammers + 1 for _, entry in self._waiting)
        if self._game.ended_by_pass or passes > hammers:
            self._report.add(line, "game-over", f"{GAME_OVER} Remove this line.")
        self.play.abandoned, self._plain = True, False

    def close(self) -> None:
        game = self._game
        # "out of hammers" takes whatever the counted passes leave.
        waiting = sorted(self._waiting, key=lambda passes: passes[1].count is None)
        for line, entry in waiting if self.checking else ():
            count = game.hammers + 1 if entry.count is None else entry.count
            if game.ended_by_pass:
                if entry.count:
                    self._report.add(line, "game-over", GAME_OVER)
            elif count > game.hammers and self.play.complete:
                self._report.add(
                    line,
                    "game-over",
                    f"This pass finds no hammer left and ends the game, so field "
                    f"{self.play.field.name} could not have been completed. Check the passes.",
                )
                game.hammers = 0
            elif entry.is_turn and not self.play.bulls:
                self._no_bulls(line)
                break
            else:
                if count > game.hammers + 1:
                    left = counted(game.hammers, "hammer")
                    message = f"With {left} left, the game ends at pass {game.hammers + 1}."
                    self._report.add(line, "game-over", f"{message} No more can follow.")
                for _ in range(min(count, game.hammers + 1)):
                    game.take_pass()

    def _keep_to_one_kind(self, with_dice: bool) -> None:
        if self._with_dice not in (None, with_dice):
            raise Unreadable(
                f"This turn has {'dice' if with_dice else 'no dice'}, unlike the earlier turns of "
                f"field {self.play.field.name}. Give the dice for every turn of a field, or for "
                "none."
            )
        self._with_dice = with_dice

    def _is_open(self, line: Line, in_order: bool, span: Span | None = None) -> bool:
        play = self.play
        if self._game.ended_by_pass:
            self._report.add(line, "game-over", GAME_OVER, span)
        elif play.abandoned or (in_order and play.complete):
            state = "was abandoned" if play.abandoned else "ended when its last bull was penned"
            message = f"Field {play.field.name} {state}.{FIELD_MISSING}"
            self._report.add(line, "field-closed", message, span)
        elif not play.bulls:
            self._no_bulls(line)
        else:
            return True
        return False

    def _no_bulls(self, line: Line) -> None:
        self._report.add(
            line,
            "bull-count",
            f"Field {self.play.field.name}'s bulls come before its first turn. "
            'Add a line above, as in "bulls: 2,3 4,4 5,2".',
        )
        self.give_up()

    def _is_rolled(self, line: Line, dice: Dice) -> bool:
        die = self.play.rules.die
        if dice not in self._rolls:
            face = next(face for face in dice if not 1 <= face <= die)
            message = f"No die shows {face}: this game's dice have the numbers 1 to {die}."
            self._report.add(line, "die-range", message, turn_spans(line)[0])
        elif not self.play.field.rolls:
            return True
        else:
            due = self._printed.due(lambda roll: sorted(roll) == sorted(dice))
            if sorted(due) == sorted(dice):
                return True
            message = (
                f"Roll {self._printed.number} of field {self.play.field.name} is printed as "
                f"{format_dice(due)}, not {format_dice(dice)}."
            )
            self._report.add(line, "wrong-roll", message, turn_spans(line)[0])
        self._printed.slip()
        return False

    def _roll_for(self, fence: Fence | None) -> Dice:
        return self._printed.due(lambda roll: not self._fault(fence, roll))

    def _fault(self, fence: Fence | None, dice: Dice | None) -> str | None:
        if fence:
            return self.play.fault(fence, dice)
        return "pass-not-allowed" if dice and not self._game.may_pass(dice) else None

    def _play(
        self, line: Line, fence: Fence | None, dice: Dice | None, span: Span | None = None
    ) -> bool:
        play = self.play
        if rule := self._fault(fence, dice):
            self._refuse(line, rule, fence, dice, span or turn_spans(line)[1])
            return False
        if fence:
            play.draw(fence)
        else:
            self._game.take_pass()
        if play.field.rolls:
            self._printed.use()
            if self._printed.ran_out and not play.complete:
                play.abandoned = True
                self._report.note(f"Field {play.field.name}'s rolls ran out, which abandons it.")
        return True

    def _refuse(
        self, line: Line, rule: str, fence: Fence | None, dice: Dice | None, span: Span
    ) -> None:
        play, report = self.play, self._report
        self._printed.slip()
        message = ""
        if fence and not report.full:
            message = explain.fence_fault(play, rule, fence, dice)
            report.refused.append((play.field.name, fence))
            if rule == "no-such-post":
                span = post_span(line, span, play.ground.has(fence.start))
        elif dice and not report.full:
            message = (
                f"You may pass only when no fence is possible. {explain.could_draw(play, dice)}"
            )
        if play.field.rolls and dice and not self._with_dice:
            message = f"Roll {self._printed.number} is {format_dice(dice)}. {message}"
        report.add(line, rule, message, span)
