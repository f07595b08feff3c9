"""Squaring a log's counts of hammers with its passes, once the whole log is known."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rollwrite.bulls.referee.report import BullsReport
from rollwrite.bulls.rules.moves import Turn
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.language import Listed, Message, Sentences, Text
from rollwrite.log.lines import Line
from rollwrite.log.syntax import Span


class Count(NamedTuple):
    """A number of hammers that the log gives."""

    line: Line
    span: Span | None
    value: int  # those left
    there: int | None  # what the known passes leave at that line; None if it can only be final
    in_last_field: bool = False
    used: int | None = None  # if that is how the log gave it


class Choice(NamedTuple):
    """A field whose fences fit in several orders, by how many more passes than the fewest."""

    play: FieldPlay
    orders: Mapping[int, tuple[Turn, ...]]


class _Reading(NamedTuple):
    taken_as_final: int  # counts on the way that had to be read so; the fewer the better
    unlogged: int  # hammers that went with no known pass
    extras: tuple[int, ...]  # one for each `Choice`


# By the unlogged hammers so far, and the final count if one was given.
_Readings = dict[tuple[int, int | None], _Reading]


class Tally:
    """`exact`: no pass can have gone unrecorded. `ran_out`: what `out of hammers` crossed out."""

    def __init__(
        self, report: BullsReport, events: list[Count | Choice], exact: bool, ran_out: int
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
        readings, all_hold = self._readings()
        agreeing = [r for r in readings if not self._exact and total in self._totals_with(r)]
        best = min(agreeing or readings)
        counts = [event for event in self._events if isinstance(event, Count)]
        if counts and all_hold and not agreeing:
            self._note_doubt(counts[-1], self._end - best.unlogged)
        choices = (event for event in self._events if isinstance(event, Choice))
        for choice, extra in zip(choices, best.extras, strict=True):
            choice.play.turns = list(choice.orders[extra])
            choice.play.rolls_used = len(choice.play.turns)
        self._state.cross_out(best.unlogged)

    def _totals_with(self, reading: _Reading) -> tuple[int, int]:
        state = self._state.copy()
        state.cross_out(reading.unlogged)
        return state.total, state.total_if_stopped

    def _readings(self) -> tuple[list[_Reading], bool]:
        """The ways in which the counts hold, and whether all do. A wrong one is passed over."""
        readings: _Readings = {(0, None): _Reading(0, 0, ())}
        to_come, all_hold = [event for event in self._events if isinstance(event, Choice)], True
        for event in self._events:
            if isinstance(event, Choice):
                readings = self._with_choice(readings, to_come.pop(0))
            elif self._ends(counted := _best_of(self._with_count(readings, event)), to_come):
                readings = counted
            else:
                all_hold = False
                self._refuse(event, self._ends(readings, to_come))
        return self._ends(readings, []), all_hold

    def _ends(self, readings: _Readings, to_come: list[Choice]) -> list[_Reading]:
        for choice in to_come:
            readings = self._with_choice(readings, choice)
        ends = (self._at_end(reading, final) for (_, final), reading in readings.items())
        return [reading for reading in ends if reading]

    def _with_choice(self, readings: _Readings, choice: Choice) -> _Readings:
        return _best_of(
            (final, _Reading(r.taken_as_final, r.unlogged + extra, (*r.extras, extra)))
            for (_, final), r in readings.items()
            for extra in choice.orders
            if r.unlogged + extra <= self._end
        )

    def _with_count(
        self, readings: _Readings, count: Count
    ) -> Iterable[tuple[int | None, _Reading]]:
        there = None if self._exact and count.in_last_field else count.there
        for (unlogged, final), reading in readings.items():
            if there is not None and self._may_lose(unlogged, there - count.value):
                yield final, reading._replace(unlogged=there - count.value)
            if final in (None, count.value) and (self._exact or there != self._end):
                yield count.value, reading._replace(taken_as_final=reading.taken_as_final + 1)

    def _at_end(self, reading: _Reading, final: int | None) -> _Reading | None:
        if final is None:
            possible = reading.unlogged <= self._end + self._may_end
            return reading if possible else None
        if self._may_lose(reading.unlogged, self._end - final):
            return reading._replace(unlogged=self._end - final)
        return None

    def _may_lose(self, before: int, now: int) -> bool:
        return now == before if self._exact else now >= before

    def _note_doubt(self, last: Count, left: int) -> None:
        if not self._exact and left < last.value <= self._end and not self._state.ended_by_pass:
            note = Message("bulls-check.hammers_on_the_way", line=last.line.number, left=last.value)
            self._report.note(note)

    def _refuse(self, count: Count, readings: list[_Reading]) -> None:
        if self._report.provisional:
            return
        message = "" if self._report.full else self._why_not(count, readings)
        if count.used is not None:
            leaves = Message("bulls-check.used_leaves", used=count.used, left=count.value)
            message = Sentences(leaves, message)
        self._report.add(count.line, "claim", message, count.span)

    def _why_not(self, count: Count, readings: list[_Reading]) -> Text:
        start, claimed = self._state.spec.rules.hammers, count.value
        fewest = min(reading.unlogged for reading in readings)
        left = max(self._end - fewest, 0)
        if any(isinstance(event, Choice) for event in self._events):
            possible = Listed(sorted({max(self._end - r.unlogged, 0) for r in readings}), "or")
            return Message("bulls-check.hammers_by_rolls", left=possible, claimed=claimed)
        if self._state.ended_by_pass:
            left = fewest = 0
        if count.there in (None, self._end) or (self._exact and count.in_last_field):
            if fewest:
                return Message("bulls-check.hammers_said", left=left, claimed=claimed)
            return Message("bulls-check.hammers", n=start, left=left, claimed=claimed)
        assert count.there is not None
        if claimed < count.there and not self._exact:
            return Message("bulls-check.hammers_too_few", claimed=claimed)
        there = count.there - fewest
        return Message("bulls-check.hammers_here", here=there, left=left, claimed=claimed)


def _best_of(readings: Iterable[tuple[int | None, _Reading]]) -> _Readings:
    best: _Readings = {}
    for final, reading in readings:
        key = reading.unlogged, final
        best[key] = min(reading, best.get(key, reading))
    return best
