"""Checking a log's counts of hammers against its passes, once the whole log is known."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rollwrite.bulls.referee.report import BullsReport
from rollwrite.bulls.rules.moves import Turn
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.language import Listed, Message, Sentences, Text
from rollwrite.log.lines import Line
from rollwrite.log.syntax import Span


class HammerCount(NamedTuple):
    """A number of hammers that the log gives."""

    line: Line
    span: Span | None
    value: int  # those left
    at_line: int | None  # what the known passes leave at that line; None if it can only be final
    in_last_field: bool = False
    used: int | None = None  # if that is how the log gave it


class OrderChoice(NamedTuple):
    """A field whose fences fit in several orders, keyed by the extra passes that each takes."""

    play: FieldPlay
    orders: Mapping[int, tuple[Turn, ...]]


class _Interpretation(NamedTuple):
    """One way to make the counts agree with the passes. The smallest is preferred."""

    taken_as_final: int  # mid-game counts that had to be read as final; the fewer the better
    unlogged: int  # hammers that went with no known pass
    extras: tuple[int, ...]  # one for each `OrderChoice`


# By the unlogged hammers so far, and the final count if one was given.
_Interpretations = dict[tuple[int, int | None], _Interpretation]


class HammerCheck:
    """Works out the hammers left. A count in mid-game may mean "now" or "at the end".

    `exact` says that no pass can have gone unrecorded. `ran_out` is the number of hammers that
    `out of hammers` crossed out.
    """

    def __init__(
        self,
        report: BullsReport,
        events: list[HammerCount | OrderChoice],
        exact: bool,
        ran_out: int,
    ) -> None:
        self._report = report
        self._state = report.play
        self._events = events
        self._exact = exact
        self._end = self._state.hammers + ran_out
        last = self._state.fields[-1] if self._state.fields else None
        # With fewer hammers than the log shows, its last pass may have ended the game.
        self._may_end = bool(
            last
            and not (exact or last.complete or self._state.ended_by_pass)
            and last.turns
            and not last.turns[-1].fence
        )

    def settle(self, total: int | None) -> None:
        """Set the hammers that are left, and report each count that cannot be.

        Where a count can be read in two ways, the total that the log claims may tell which.
        """
        options, all_hold = self._interpretations()
        agreeing = [r for r in options if not self._exact and total in self._totals_with(r)]
        best = min(agreeing or options)
        counts = [event for event in self._events if isinstance(event, HammerCount)]
        if counts and all_hold and not agreeing:
            self._note_doubt(counts[-1], self._end - best.unlogged)
        choices = (event for event in self._events if isinstance(event, OrderChoice))
        for choice, extra in zip(choices, best.extras, strict=True):
            choice.play.turns = list(choice.orders[extra])
            choice.play.rolls_used = len(choice.play.turns)
        self._state.cross_out(best.unlogged)

    def _totals_with(self, option: _Interpretation) -> tuple[int, int]:
        state = self._state.copy()
        state.cross_out(option.unlogged)
        return state.total, state.total_if_stopped

    def _interpretations(self) -> tuple[list[_Interpretation], bool]:
        """List the interpretations that fit, and whether every count did. Report the others."""
        options: _Interpretations = {(0, None): _Interpretation(0, 0, ())}
        to_come, all_hold = (
            [event for event in self._events if isinstance(event, OrderChoice)],
            True,
        )
        for event in self._events:
            if isinstance(event, OrderChoice):
                options = self._with_choice(options, to_come.pop(0))
            elif self._ends(counted := _best_of(self._with_count(options, event)), to_come):
                options = counted
            else:
                all_hold = False
                self._refuse(event, self._ends(options, to_come))
        return self._ends(options, []), all_hold

    def _ends(self, options: _Interpretations, to_come: list[OrderChoice]) -> list[_Interpretation]:
        for choice in to_come:
            options = self._with_choice(options, choice)
        ends = (self._at_end(option, final) for (_, final), option in options.items())
        return [option for option in ends if option]

    def _with_choice(self, options: _Interpretations, choice: OrderChoice) -> _Interpretations:
        return _best_of(
            (final, _Interpretation(r.taken_as_final, r.unlogged + extra, (*r.extras, extra)))
            for (_, final), r in options.items()
            for extra in choice.orders
            if r.unlogged + extra <= self._end
        )

    def _with_count(
        self, options: _Interpretations, count: HammerCount
    ) -> Iterable[tuple[int | None, _Interpretation]]:
        at_line = None if self._exact and count.in_last_field else count.at_line
        for (unlogged, final), option in options.items():
            if at_line is not None and self._may_lose(unlogged, at_line - count.value):
                yield final, option._replace(unlogged=at_line - count.value)
            if final in (None, count.value) and (self._exact or at_line != self._end):
                yield count.value, option._replace(taken_as_final=option.taken_as_final + 1)

    def _at_end(self, option: _Interpretation, final: int | None) -> _Interpretation | None:
        if final is None:
            possible = option.unlogged <= self._end + self._may_end
            return option if possible else None
        if self._may_lose(option.unlogged, self._end - final):
            return option._replace(unlogged=self._end - final)
        return None

    def _may_lose(self, before: int, now: int) -> bool:
        return now == before if self._exact else now >= before

    def _note_doubt(self, last: HammerCount, left: int) -> None:
        if not self._exact and left < last.value <= self._end and not self._state.ended_by_pass:
            note = Message("bulls-check.hammers_on_the_way", line=last.line.number, left=last.value)
            self._report.note(note)

    def _refuse(self, count: HammerCount, options: list[_Interpretation]) -> None:
        if self._report.provisional:
            return
        message = "" if self._report.full else self._why_not(count, options)
        if count.used is not None:
            leaves = Message("bulls-check.used_leaves", used=count.used, left=count.value)
            message = Sentences(leaves, message)
        self._report.add(count.line, "claim", message, count.span)

    def _why_not(self, count: HammerCount, options: list[_Interpretation]) -> Text:
        start, claimed = self._state.spec.rules.hammers, count.value
        fewest = min(option.unlogged for option in options)
        left = max(self._end - fewest, 0)
        if any(isinstance(event, OrderChoice) for event in self._events):
            possible = Listed(sorted({max(self._end - r.unlogged, 0) for r in options}), "or")
            return Message("bulls-check.hammers_by_rolls", left=possible, claimed=claimed)
        if self._state.ended_by_pass:
            left = fewest = 0
        if count.at_line in (None, self._end) or (self._exact and count.in_last_field):
            if fewest:
                return Message("bulls-check.hammers_said", left=left, claimed=claimed)
            return Message("bulls-check.hammers", n=start, left=left, claimed=claimed)
        assert count.at_line is not None
        if claimed < count.at_line and not self._exact:
            return Message("bulls-check.hammers_too_few", claimed=claimed)
        at_line = count.at_line - fewest
        return Message("bulls-check.hammers_here", here=at_line, left=left, claimed=claimed)


def _best_of(options: Iterable[tuple[int | None, _Interpretation]]) -> _Interpretations:
    best: _Interpretations = {}
    for final, option in options:
        key = option.unlogged, final
        best[key] = min(option, best.get(key, option))
    return best
