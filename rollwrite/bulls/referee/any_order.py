"""Judging a finished field with printed rolls, by finding an order in which its fences fit them."""

from typing import NamedTuple

from rollwrite.bulls.log.writing import format_dice
from rollwrite.bulls.referee.explain import name
from rollwrite.bulls.referee.fields import FieldJudge
from rollwrite.bulls.referee.hammers import OrderChoice
from rollwrite.bulls.referee.report import BullsReport
from rollwrite.bulls.rules.model import Fence
from rollwrite.bulls.rules.moves import Rule, Turn
from rollwrite.bulls.rules.play import FieldPlay, shows
from rollwrite.language import Listed, Message, Sentences, Text
from rollwrite.log.lines import Line

MOST_POSITIONS = 200_000
_MOST_FOR_ADVICE = 6_000

Order = tuple[Turn, ...]


class Orders(NamedTuple):
    """One order for each number of passes that is possible."""

    played: dict[int, Order]
    ended: dict[int, Order]  # these stop at a pass, which is not counted, as if it found no hammer
    decided: bool  # False if the search was cut short, so that other orders may fit too


class Suspect(NamedTuple):
    """The one mistake that would explain a field that no order fits, if there is one."""

    fence: Fence | None  # was drawn without its roll
    skipped: int | None  # the number of a roll
    stuck: int  # the number of the first roll that no order gets past


class _Stop(Exception):
    """The search reached its limit, or found the mistake."""


def find_orders(drawn: FieldPlay, hammers: int) -> Orders:
    """Find the orders that fit the rolls. A complete field's last fence must complete it."""
    search = OrderSearch(drawn, hammers)
    decided = search.run(may_slip=False)
    return Orders(search.played, search.ended, decided)


def find_suspect(drawn: FieldPlay, hammers: int) -> Suspect:
    """Look for a single mistake in a field that no order fits."""
    search = OrderSearch(drawn, hammers, _MOST_FOR_ADVICE)
    if rollless := search.without_a_roll():
        return Suspect(rollless[0], None, 0)
    search.run(may_slip=True)
    slip = search.slip
    fence, skipped = (slip, None) if isinstance(slip, Fence) else (None, slip)
    return Suspect(fence, skipped, search.farthest + 1)


class OrderSearch:
    """A depth-first search. A position is the fences left, as bits, and the roll that is due."""

    def __init__(self, drawn: FieldPlay, hammers: int, most: int | None = None) -> None:
        self._empty = FieldPlay(drawn.field, drawn.rules)
        self._empty.place_bulls(drawn.bulls)
        self._fences = drawn.fences
        self._rolls = drawn.field.rolls
        self._hammers = hammers
        self._most = most or MOST_POSITIONS
        self._named = [
            sum(1 << i for i, chord in enumerate(drawn.chords) if shows(dice, chord.numbers))
            for dice in self._rolls
        ]
        self._seen: set[tuple[int, int, int, bool]] = set()
        self._turns: list[Turn] = []
        self._may_slip = False
        self._tried: Fence | int | None = None  # the slip on the way here: a fence, or a roll
        self.played: dict[int, Order] = {}
        self.ended: dict[int, Order] = {}
        self.slip: Fence | int | None = None
        self.farthest = 0

    @property
    def positions(self) -> int:
        return len(self._seen)

    def without_a_roll(self) -> list[Fence]:
        """The fences whose numbers are in no roll that play can have reached."""
        named = self._within_reach(0, len(self._fences) + self._hammers + 1)
        return [fence for i, fence in enumerate(self._fences) if not named >> i & 1]

    def run(self, may_slip: bool) -> bool:
        """Search, allowing one mistake if `may_slip`. Return False if it stopped early."""
        self._may_slip = may_slip
        try:
            self._visit(self._empty, (1 << len(self._fences)) - 1, 0, 0)
        except _Stop:
            return False
        return True

    def _within_reach(self, roll: int, count: int) -> int:
        named = 0
        for fences in self._named[roll : roll + count]:
            named |= fences
        return named

    def _visit(self, play: FieldPlay, left: int, roll: int, passes: int) -> None:
        if (position := (left, roll, passes, self._may_slip)) in self._seen:
            return
        if len(self._seen) == self._most:
            raise _Stop
        self._seen.add(position)
        if self._tried is None:
            self.farthest = max(self.farthest, roll)
        if not left:
            if self._tried is not None:
                self.slip = self._tried
                raise _Stop
            self.played.setdefault(passes, tuple(self._turns))
        if play.complete or not (self._may_slip or self._may_fit(left, roll, passes)):
            return
        if roll < len(self._rolls):
            self._take_roll(play, left, roll, passes)
        if self._may_slip:
            self._may_slip = False
            self._try_slips(play, left, roll, passes)
            self._may_slip, self._tried = True, None

    def _may_fit(self, left: int, roll: int, passes: int) -> bool:
        count = left.bit_count()
        if roll + count > len(self._rolls):
            return False
        return not left & ~self._within_reach(roll, count + self._hammers - passes)

    def _take_roll(self, play: FieldPlay, left: int, roll: int, passes: int) -> None:
        dice, turns, named = self._rolls[roll], self._turns, left & self._named[roll]
        stuck = True
        while named:
            bit = named & -named
            named ^= bit
            fence = self._fences[bit.bit_length() - 1]
            if not play.fault(fence, dice):
                stuck = False
                if (left ^ bit, roll + 1, passes, self._may_slip) not in self._seen:
                    turns.append(Turn(dice, fence))
                    self._visit(play.after(fence), left ^ bit, roll + 1, passes)
                    turns.pop()
        if play.rules.voluntary_pass or (stuck and not play.allows_a_fence(dice)):
            turns.append(Turn(dice, None))
            if not left:
                self.ended.setdefault(passes, tuple(turns))
            if passes < self._hammers:
                self._visit(play, left, roll + 1, passes + 1)
            turns.pop()

    def _try_slips(self, play: FieldPlay, left: int, roll: int, passes: int) -> None:
        if roll < len(self._rolls):
            self._tried = roll + 1
            self._visit(play, left, roll + 1, passes)
        for index, fence in enumerate(self._fences):
            if left >> index & 1:
                self._tried, after = fence, play.after(fence)
                # In place of this roll's fence, or beside it.
                for onward in (roll + 1, roll):
                    self._visit(after, left ^ 1 << index, onward, passes)


def judge_order(judge: FieldJudge, opening: Line, report: BullsReport) -> OrderChoice | None:
    """Cross out the fewest hammers that the field can have taken. None if that is not known."""
    play, state = judge.play, report.play
    orders = (
        _fitting(judge, opening, report) if play.has_bulls and not judge.refused_fences else None
    )
    if not orders:
        judge.take_waiting_passes()
        return None
    fewest = min(orders)
    state.cross_out(fewest)
    if _ends_game(judge, state.hammers + fewest):
        judge.run_out(judge.waiting[-1][0])
    return OrderChoice(play, {passes - fewest: order for passes, order in orders.items()})


def why_no_order(play: FieldPlay, hammers: int) -> tuple[Text, Fence | None]:
    """Say why no order fits, and return the fence to look at if there is one."""
    rolls, suspect = play.field.rolls, find_suspect(play, hammers)
    number = suspect.skipped or suspect.stuck
    if suspect.fence:
        advice = Message("bulls-check.look_at_fence", fence=name(suspect.fence))
    elif number > len(rolls):
        advice = Message("bulls-check.rolls_too_few", last=len(rolls))
    else:
        key = "bulls-check.look_at_skipped" if suspect.skipped else "bulls-check.look_at_roll"
        advice = Message(key, number=number, dice=format_dice(rolls[number - 1]))
    return Sentences(Message("bulls-check.no_order", field=play.field.name), advice), suspect.fence


def _ends_game(judge: FieldJudge, hammers: int) -> bool:
    return judge.out_of_hammers or judge.waiting_count > hammers


def _fitting(judge: FieldJudge, opening: Line, report: BullsReport) -> dict[int, Order] | None:
    """The orders that agree with what the log says of this field's passes."""
    play, hammers = judge.play, report.play.hammers
    found, ends = find_orders(play, hammers), _ends_game(judge, hammers)
    if not found.decided:
        report.dice_checked = False
        report.note(Message("bulls-check.order_undecided", field=play.field.name))
        return None
    if not found.played:
        message, fence = why_no_order(play, hammers)
        line, span = judge.fence_lines[fence] if fence else (opening, None)
        report.add(line, Rule.WRONG_ROLL, message, span)
        return None
    if ends and play.complete:
        return None  # which is reported as it is without printed rolls
    orders = found.ended if ends else found.played
    if judge.waiting and not judge.out_of_hammers:
        wanted = judge.waiting_count - ends
        orders = {wanted: orders[wanted]} if wanted in orders else {}
    if not orders:
        possible = Listed(sorted(found.played), "or")
        key = "bulls-check.cannot_end" if ends else "bulls-check.other_passes"
        message = Message(key, field=play.field.name, passes=possible, given=judge.waiting_count)
        report.add(judge.waiting[-1][0], Rule.WRONG_ROLL, message)
    return orders
