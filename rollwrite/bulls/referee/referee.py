"""Judging a whole log of Raging Bulls: its fields in order, and its claims."""

import re

from rollwrite.bulls.log.grammar import (
    Abandon,
    AnyOrder,
    Bulls,
    Claim,
    Entry,
    Fences,
    FieldName,
    Passes,
    UnreadableBulls,
    field_index,
    parse,
)
from rollwrite.bulls.log.writing import format_bulls
from rollwrite.bulls.referee.any_order import judge_order
from rollwrite.bulls.referee.fields import FieldJudge
from rollwrite.bulls.referee.hammers import HammerCheck, HammerCount, OrderChoice
from rollwrite.bulls.referee.report import BullsReport, field_sum, total_sum
from rollwrite.bulls.rules.model import BullsSpec, Rank, Spot
from rollwrite.bulls.rules.moves import Rule, Turn
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import BullsState
from rollwrite.language import Listed, Message, Named, Quoted, Sentences, Text, translations
from rollwrite.log.lines import Line, plain
from rollwrite.log.syntax import About, Unreadable
from rollwrite.referee import Referee
from rollwrite.result import Result, Source


class GameReferee(Referee):
    """Judges one game. It goes on after a refused fence, which leaves the field as it was."""

    report: BullsReport

    def __init__(self, spec: BullsSpec, source: Source, lenient: bool = False) -> None:
        self._spec = spec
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
        self._counts: list[HammerCount] = []  # in this field
        self._hammer_events: list[HammerCount | OrderChoice] = []
        self._hammers_mentioned = False
        self._passes_unknown = False
        self._fences_on_rolls = False  # bare fences, on a field that prints its rolls
        self._ran_out = 0  # the hammers that `out of hammers` crossed out

    def take(self, line: Line) -> None:
        self._field_lines.append(line)
        judge = self._judge if self._judge and self._judge.checking else None
        try:
            entry = line.turn or parse(line, self._spec.rules.die)
        except UnreadableBulls:
            if judge:
                judge.stop_checking()
            raise
        if entry is None:
            return
        self._ends_on_total = self._ends_on_total and isinstance(entry, Claim | About)
        match entry:
            case Turn() if judge:
                judge.turn(line, entry)
            case Bulls() if judge:
                judge.bulls(line, entry)
                self._typed_bulls = line, entry
            case Fences() if judge:
                self._fences_on_rolls |= bool(judge.play.field.rolls)
                judge.fences(line, entry)
            case Passes() if judge:
                self._hammers_mentioned = True
                judge.passes(line, entry)
            case Abandon() if judge:
                judge.abandon(line)
            case Claim():
                self._claim(line, entry)
            case FieldName():
                self._open(line, entry.name)
            case About():
                self._about(entry)
            case AnyOrder():
                if self._opening:
                    raise Unreadable(Message("bulls-log.any_order_first"))
                self.report.any_order = True
            case _:
                self._unchecked(line, entry)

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
        may_stop = self._ends_on_total and state.fields and not state.finished
        if may_stop and self._last_total == state.total_if_stopped != state.total:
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
                fault = wrong_total(state, claim, so_far)
                report.total_confirmed = not fault and int(claim.value) == state.total
            else:
                fault = wrong_rank(state, claim.value)
            if fault:
                report.add(line, "claim", fault, claim.span)

    def _unchecked(self, line: Line, entry: Entry) -> None:
        """Take a line of play that is outside any field, or in one that cannot be judged."""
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
        elif claim.key == "rank" and (unknown := unknown_rank(self._spec, claim.value)):
            raise Unreadable(unknown, claim.span)
        else:
            on_the_way = state.fields and not state.in_last_field
            self._closing.append((line, claim, state.total if on_the_way else None))
            if claim.key == "total":
                self._last_total, self._ends_on_total = int(claim.value), True

    def _count_hammers(self, line: Line, claim: Claim) -> None:
        judge = self._judge
        at_line = judge.hammers_left if judge and not judge.out_of_hammers else None
        self._hammers_mentioned = True
        most, number = self._spec.rules.hammers, int(claim.value)
        left, used = (number, None) if claim.key == "hammers_left" else (most - number, number)
        if left >= 0:
            self._counts.append(
                HammerCount(line, claim.span, left, at_line, self._state.in_last_field, used)
            )
        elif not self.report.provisional:
            message = Message("bulls-check.used_too_many", most=most, used=used)
            self.report.add(line, "claim", message, claim.span)

    def _settle_hammers(self) -> None:
        # A log without turns may have left out its passes too.
        has_dice = any(play.turns or play.field.rolls for play in self._state.fields)
        exact = self.report.dice_checked and has_dice and not self._passes_unknown
        HammerCheck(self.report, self._hammer_events, exact, self._ran_out).settle(self._last_total)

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
        """Report a field that cannot be opened, whose lines then go unchecked."""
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
                if not self.report.provisional and (fault := wrong_score(judge.play, claim)):
                    self.report.add(line, "claim", fault, claim.span)
            if self.report.problem_count > self._before_field[1]:
                self._try_swapped(judge.play)
            self._passes_unknown |= self.report.any_order and not judge.checking
            if judge.ran_out:
                line, self._ran_out = judge.ran_out
                # It goes first, so that a count which contradicts it is the one reported.
                self._hammer_events.insert(0, HammerCount(line, None, 0, None))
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
        assert self._opening
        if choice := judge_order(judge, self._opening, self.report):
            self._hammer_events.append(choice)
            # The field's passes have no lines, so its hammer counts apply after all of them.
            at_line = None if self._state.ended_by_pass else self._state.hammers
            self._counts = [count._replace(at_line=at_line) for count in self._counts]
        elif judge.play.has_bulls:
            self._passes_unknown = True


def wrong_score(play: FieldPlay, claim: Claim) -> Text | None:
    """Say why a field's claimed score is wrong; None if it is right."""
    if (claimed := int(claim.value)) == play.score:
        return _wrong_working(claim)
    field, loose = play.field.name, play.loose
    spots = Listed(f"({bull})" for bull in loose)
    return Sentences(
        Message(
            "bulls-check.score", field=field, score=play.score, claimed=claimed, sum=field_sum(play)
        ),
        Message("bulls-check.loose", n=len(loose), spots=spots) if loose else None,
    )


def wrong_total(state: BullsState, claim: Claim, so_far: int | None) -> Text | None:
    """Say why a claimed total is wrong. In mid-game it may be the points so far, or the last."""
    if (claimed := int(claim.value)) in (so_far, state.total):
        return _wrong_working(claim)
    return Sentences(
        Message("bulls-check.total", total=state.total, claimed=claimed, sum=total_sum(state)),
        None if so_far in (None, state.total) else Message("bulls-check.so_far", total=so_far),
        None if state.finished else _unfinished(state),
    )


def _wrong_working(claim: Claim) -> Text | None:
    for typed, makes in claim.working:
        if makes != int(claim.value):
            return Message("bulls-check.working", sum=Quoted(typed), makes=makes, right=claim.value)
    return None


def wrong_rank(state: BullsState, claimed: str) -> Text | None:
    """Say why a claimed rank is wrong; None if it is right."""
    if not (rank := state.rank):
        return Sentences(Message("bulls-check.no_rank"), _unfinished(state))
    if _is_called(rank, claimed):
        return None
    # A log without a fingerprint may be of a sheet that printed the inherited ranks.
    spec = state.spec
    if not spec.origin.was_pinned and _is_called(spec.unfitted().rank(state.total), claimed):
        return None
    return Message(
        "bulls-check.rank", total=state.total, rank=Named(rank.name), claimed=Quoted(claimed)
    )


def unknown_rank(spec: BullsSpec, claimed: str) -> Text | None:
    """Say that the spec has no rank of this name; None if it has."""
    if any(_is_called(rank, claimed) for rank in spec.given_ranks):
        return None
    ranks = Listed(Named(rank.name) for rank in spec.given_ranks)
    return Message("bulls-log.unknown_rank", rank=Quoted(claimed), ranks=ranks)


def _unfinished(state: BullsState) -> Text:
    return Message("bulls-check.unfinished", field=state.spec.fields[-1].name)


def _is_called(rank: Rank, name: str) -> bool:
    letters = _letters(name)
    return letters == _letters(rank.name) or letters in map(_letters, translations(rank.name))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, plain(name))) or name
