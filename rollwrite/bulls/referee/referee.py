"""Judging a whole log of Raging Bulls: its fields in order, and its claims."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from rollwrite.bulls.log.entries import (
    Abandon,
    AnyOrder,
    Bulls,
    Claim,
    Entry,
    Fences,
    FieldName,
    Passes,
)
from rollwrite.bulls.log.grammar import parser_for
from rollwrite.bulls.log.log import field_index
from rollwrite.bulls.log.places import UnreadableBulls
from rollwrite.bulls.log.writing import format_bulls
from rollwrite.bulls.referee import claims
from rollwrite.bulls.referee.fields import FieldJudge
from rollwrite.bulls.referee.report import BullsReport
from rollwrite.bulls.rules.geometry import Chord, FieldGeometry
from rollwrite.bulls.rules.model import BullsSpec, Spot
from rollwrite.bulls.rules.moves import Rule, Turn
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import Listed, Message, Quoted, Sentences, Text
from rollwrite.log.lines import Line
from rollwrite.log.syntax import About, Unreadable
from rollwrite.referee import Referee
from rollwrite.result import Result, Source

if TYPE_CHECKING:
    from rollwrite.bulls.referee.hammers import Choice, Count

_PlainTurns = dict[str, tuple[Turn, Chord]]
_MOST_KEPT = 20_000


@lru_cache(maxsize=16)
def _plain_turns(geometry: FieldGeometry, die: int) -> _PlainTurns:
    """The turns met so far on this kind of field, by their text. They recur in game after game."""
    return {}


class GameReferee(Referee):
    """It always keeps going, since a refused fence leaves the field as it was."""

    report: BullsReport

    def __init__(self, spec: BullsSpec, source: Source, lenient: bool = False) -> None:
        self._spec = spec
        self._parser = parser_for(spec.rules.die)
        self._plain_turns: _PlainTurns = {}
        self._geometry: FieldGeometry | None = None  # the one that those are for
        self._in_play: FieldPlay | None = None  # while its turns can go the quick way
        self._state = BullsState(spec)
        self.report = BullsReport(source, self._state, lenient)
        self._judge: FieldJudge | None = None
        self._opening: Line | None = None  # the latest `field` line, or what stood in for one
        self._unknown_fields = 0  # each may have been meant for the next one
        self._scores: list[tuple[Line, Claim]] = []
        self._closing: list[tuple[Line, Claim, int | None]] = []  # with the total at that line
        self._last_total: int | None = None  # as claimed
        self._ends_on_total = False
        self._field_lines: list[Line] = []
        self._before_field = 0, 0  # the hammers left, and the number of problems
        self._typed_bulls: tuple[Line, Bulls] | None = None
        self._counts: list[Count] = []  # in this field
        self._hammer_events: list[Count | Choice] = []
        self._hammers_mentioned = False
        self._passes_unknown = False
        self._fences_on_rolls = False  # bare fences, on a field that prints its rolls
        self._ran_out = 0  # the hammers that `out of hammers` crossed out

    def check(self, lines: Iterable[Line]) -> Result:
        return super().check(self._past_plain_turns(lines))

    def _past_plain_turns(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Plays the legal turns that it has met before, and gives the other lines for `take`."""
        play, turns = None, self._plain_turns
        for line in lines:
            self._field_lines.append(line)
            if play and (known := turns.get(line.text)) and play.try_turn(known[0], known[1]):
                continue
            self._in_play = None
            yield line
            play, turns = self._in_play, self._plain_turns

    def _go_quickly(self, judge: FieldJudge) -> FieldPlay | None:
        play = self._in_play = judge.plain_field
        if play and play.geometry is not self._geometry:
            self._geometry = play.geometry
            self._plain_turns = _plain_turns(play.geometry, play.rules.die)
        return play

    def _parse(self, line: Line) -> Entry | None:
        try:
            return self._parser.parse(line)
        except UnreadableBulls:
            if self._judge and self._judge.checking:
                self._judge.stop_checking()
            raise

    def take(self, line: Line) -> None:
        if not (entry := self._parser.seen.get(line.text) or self._parse(line)):
            return
        judge = self._judge if self._judge and self._judge.checking else None
        self._ends_on_total &= type(entry) in (Claim, About)
        # Not a `match`, whose class patterns would take a tenth of the time of a long log.
        if type(entry) is Claim:
            self._claim(line, entry)
        elif type(entry) is FieldName:
            self._open(line, entry.name)
        elif type(entry) is About:
            self._about(entry)
        elif type(entry) is AnyOrder:
            if self._opening:
                raise Unreadable(Message("bulls-log.any_order_first"))
            self.report.any_order = True
        elif not judge:
            self._unchecked(line, entry)
        elif type(entry) is Bulls:
            judge.bulls(line, entry)
            self._typed_bulls = line, entry
            self._go_quickly(judge)
        elif type(entry) is Abandon:
            judge.abandon(line)
        elif type(entry) is Turn:
            self._turn(judge, line, entry)
        elif type(entry) is Fences:
            self._fences_on_rolls |= bool(judge.play.field.rolls)
            judge.fences(line, entry)
        elif type(entry) is Passes:
            self._hammers_mentioned = True
            judge.passes(line, entry)

    def _turn(self, judge: FieldJudge, line: Line, turn: Turn) -> None:
        judge.turn(line, turn)
        play = self._go_quickly(judge)
        has_room = len(line.text) <= 40 and len(self._plain_turns) < _MOST_KEPT
        if play and has_room and (chord := play.chord_of(turn)):
            self._plain_turns[line.text] = turn, chord

    def finish(self) -> Result:
        state, report = self._state, self.report
        self._close_field()
        if state.in_last_field:
            state.give_up()
        if not self._opening:
            report.note(Message("bulls-check.no_fields"))
        out_of_step = self._fences_on_rolls and Rule.DICE_MISMATCH in report.rules_broken
        if out_of_step and not report.any_order:
            report.note(Message("bulls-check.try_any_order"))
        if self._hammer_events:
            self._settle_hammers()
        needs_hammers = self._last_total == state.total_if_stopped != state.total
        if needs_hammers and self._ends_on_total and state.fields:
            state.stop()
        report.finished = state.finished
        if not report.provisional:
            self._judge_closing_claims()
        report.hammers_assumed = bool(
            state.hammers and not (report.dice_checked or self._hammers_mentioned)
        )
        return report.scored_result()

    def _judge_closing_claims(self) -> None:
        state, report = self._state, self.report
        for line, claim, so_far in self._closing:
            if claim.key == "total":
                fault = claims.wrong_total(state, claim, so_far)
                report.total_confirmed = not fault and int(claim.value) == state.total
            else:
                fault = claims.wrong_rank(state, claim.value)
            if fault:
                report.add(line, "claim", fault, claim.span)

    def _unchecked(self, line: Line, entry: Entry) -> None:
        """A line of play in a field that cannot be judged, or in none."""
        if isinstance(entry, Fences | Passes):
            self.report.dice_checked = False
        if not self._opening:
            message = Message("bulls-check.add_field", field=self._spec.fields[0].name)
            self._lose_field(line, Rule.FIELD_ORDER, message)

    def _about(self, entry: About) -> None:
        report = self.report
        if entry.key == "date":
            report.date = entry.value
        elif entry.key == "player" and entry.value:
            if report.player and report.player != entry.value:
                raise Unreadable(Message("bulls-log.second_player", player=Quoted(report.player)))
            report.player = entry.value

    def _claim(self, line: Line, claim: Claim) -> None:
        state = self._state
        if claim.key == "score":
            if not self._opening:
                raise Unreadable(Message("bulls-log.score_outside"))
            self._scores.append((line, claim))
        elif claim.key in ("hammers_left", "hammers_used"):
            self._count_hammers(line, claim)
        elif claim.key == "rank" and (unknown := claims.unknown_rank(self._spec, claim.value)):
            raise Unreadable(unknown, claim.span)
        else:
            on_the_way = state.fields and not state.in_last_field
            self._closing.append((line, claim, state.total if on_the_way else None))
            if claim.key == "total":
                self._last_total, self._ends_on_total = int(claim.value), True

    def _count_hammers(self, line: Line, claim: Claim) -> None:
        from rollwrite.bulls.referee.hammers import Count

        judge = self._judge
        there = judge.hammers_left if judge and not judge.said_out else None
        self._hammers_mentioned = True
        most, number = self._spec.rules.hammers, int(claim.value)
        left, used = (number, None) if claim.key == "hammers_left" else (most - number, number)
        if left >= 0:
            self._counts.append(
                Count(line, claim.span, left, there, self._state.in_last_field, used)
            )
        elif not self.report.provisional:
            message = Message("bulls-check.used_too_many", most=most, used=used)
            self.report.add(line, "claim", message, claim.span)

    def _count_none_left(self, line: Line) -> None:
        """First of all, so that a count which contradicts it is the one reported."""
        from rollwrite.bulls.referee.hammers import Count

        self._hammer_events.insert(0, Count(line, None, 0, None))

    def _settle_hammers(self) -> None:
        from rollwrite.bulls.referee.hammers import Tally

        # A log with no turn at all does not show that it would have given its passes.
        has_dice = any(play.turns or play.field.rolls for play in self._state.fields)
        exact = self.report.dice_checked and has_dice and not self._passes_unknown
        Tally(self.report, self._hammer_events, exact, self._ran_out).settle(self._last_total)

    def _open(self, line: Line, name: str) -> None:
        del self._field_lines[-1:]  # this line is the next field's
        self._close_field()
        self._opening, self._field_lines = line, [line]
        self._before_field = self._state.hammers, self.report.problem_count
        state, fields, index = self._state, self._spec.fields, field_index(self._spec, name)
        if state.ended_by_pass:
            message = Sentences(
                Message("bulls-check.game_over"), Message("bulls-check.later_fields")
            )
            self._lose_field(line, Rule.GAME_OVER, message)
        elif index is None:
            self._lose_field(line, *self._unknown_field(name))
        elif index < state.next_field:
            past = Message("bulls-check.field_past", field=fields[index].name)
            self._lose_field(line, Rule.FIELD_ORDER, past)
        else:
            due, skips = state.next_field, index > state.next_field + self._unknown_fields
            if state.fields:
                state.give_up()
            self._judge, self._unknown_fields = FieldJudge(state.open(index), self.report), 0
            if skips:
                names = {"due": fields[due].name, "field": fields[index].name}
                self.report.add(line, Rule.FIELD_ORDER, Message("bulls-check.skips", **names))
                self._judge.stop_checking()

    def _unknown_field(self, name: str) -> tuple[str, Text]:
        if field_index(self._spec, re.split(r"\W", name)[0]) is not None:
            return "syntax", Message("bulls-log.only_the_name")
        known = Listed(field.name for field in self._spec.fields)
        # "field E" breaks a rule, but "field notes" is a word that we do not know.
        rule = "syntax" if sum(map(str.isalpha, name)) > 2 else Rule.FIELD_ORDER
        return rule, Message("bulls-check.no_such_field", field=Quoted(name), fields=known)

    def _lose_field(self, line: Line, rule: str, message: Text) -> None:
        self.report.add(line, rule, message)
        self.report.note(Message("bulls-check.lines_unchecked", line=line.number))
        self._opening = line
        self._unknown_fields += 1

    def _close_field(self) -> None:
        if judge := self._judge:
            if self.report.any_order and judge.checking and judge.in_any_order:
                self._find_order(judge)
            elif judge.checking and judge.waiting:
                judge.take_waiting_passes()
            for line, claim in self._scores:
                if not self.report.provisional and (fault := claims.wrong_score(judge.play, claim)):
                    self.report.add(line, "claim", fault, claim.span)
            if self.report.problem_count > self._before_field[1]:
                self._try_swapped(judge.play)
            self._passes_unknown |= self.report.any_order and not judge.checking
            if judge.ran_out:
                line, self._ran_out = judge.ran_out
                self._count_none_left(line)
        self._hammer_events += self._counts
        self._judge, self._scores, self._counts, self._typed_bulls = None, [], [], None

    def _try_swapped(self, play: FieldPlay) -> None:
        """Judge a faulty field again, as though its bulls were typed as column,row."""
        if not self._typed_bulls:
            return
        typed, entry = self._typed_bulls
        bulls = [Spot(column, row) for row, column in entry.spots]
        swapped = Line(typed.number, format_bulls(bulls), typed.raw)
        trial = GameReferee(self._spec, self.report.source)
        trial.report.any_order, trial.report.player = self.report.any_order, self.report.player
        trial._state.next_field = self._state.next_field - 1
        trial._state.hammers = self._before_field[0]
        try:
            for line in self._field_lines:
                trial.take(swapped if line is typed else line)
        except Unreadable:
            return
        trial._typed_bulls = None
        trial._close_field()
        if trial.report.legal:
            self.report.swapped[play.field.name] = bulls

    def _find_order(self, judge: FieldJudge) -> None:
        from rollwrite.bulls.referee.any_order import judge_order

        assert self._opening
        if choice := judge_order(judge, self._opening, self.report):
            self._hammer_events.append(choice)
            # The field's passes have no lines, so a count in it is one after them all.
            there = None if self._state.ended_by_pass else self._state.hammers
            self._counts = [count._replace(there=there) for count in self._counts]
        elif judge.play.has_bulls:
            self._passes_unknown = True
