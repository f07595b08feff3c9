"""Judging a whole log of Raging Bulls: its fields in order, and its claims."""

import re

from rollwrite.bulls import claims, log
from rollwrite.bulls.model import BullsSpec
from rollwrite.bulls.report import BullsReport
from rollwrite.bulls.rules import GamePlay
from rollwrite.bulls.turns import GAME_OVER, FieldJudge
from rollwrite.core.phrases import listed, quoted
from rollwrite.log.lines import Line, fold
from rollwrite.log.referee import Referee
from rollwrite.log.syntax import About, Unreadable


class GameReferee(Referee):
    """It always keeps going, since a refused fence leaves the field as it was."""

    report: BullsReport

    def __init__(self, spec: BullsSpec, file: str, line: int, keep_going: bool = True) -> None:
        self._spec = spec
        self._parser = log.parser_for(spec.rules.die)
        self._game = GamePlay(spec)
        self.report = BullsReport(file, line, self._game)
        self._names = [fold(field.name) for field in spec.fields]
        self._judge: FieldJudge | None = None
        self._any_field_line = False
        self._next = 0
        self._unknown_fields = 0  # each may have been meant for the next one
        self._scores: list[tuple[Line, log.Claim]] = []
        self._closing: list[tuple[Line, log.Claim]] = []
        self._hammers_mentioned = False

    def take(self, line: Line) -> None:
        judge = self._judge if self._judge and self._judge.checking else None
        try:
            entry = self._parser.seen.get(line.raw) or self._parser.parse(line)
        except log.UnreadableBulls:
            if judge:
                judge.give_up()
            raise
        if judge and type(entry) is log.Turn:
            judge.turn(line, entry)
            return
        match entry:
            case None:
                pass
            case log.OpenField():
                self._open(line, entry.name)
            case log.Bulls() if judge:
                judge.bulls(line, entry)
            case log.Fences() if judge:
                judge.fences(line, entry)
            case log.Abandon() if judge:
                judge.abandon(line)
            case log.Passes() if judge:
                self._hammers_mentioned = True
                judge.passes(line, entry)
            case About():
                self._about(entry)
            case log.Claim(key="score") if self._any_field_line:
                self._scores.append((line, entry))
            case log.Claim(key="score"):
                raise Unreadable('"score:" belongs under a field. For the game, write "total:".')
            case log.Claim():
                self._closing.append((line, entry))
            case _:
                self._unchecked(line, entry)

    def _unchecked(self, line: Line, entry: log.Entry) -> None:
        """A line of play in a field that cannot be judged, or in none."""
        if isinstance(entry, log.Fences | log.Passes):
            self.report.dice_checked = False
        if not self._any_field_line:
            first = self._spec.fields[0].name
            self._lose_field(line, "field-order", f'Add the line "field {first}" above this.')

    def finish(self) -> None:
        self._close_field()
        game, report = self._game, self.report
        report.finished = game.finished
        if not self._any_field_line:
            report.note('This game has no "field" line, so there was nothing to check.')
        for line, claim in self._closing:
            if claim.key == "hammers":
                self._hammers_mentioned = True
                fault = claims.wrong_hammers(game, claim, report.dice_checked)
                self._judge_claim(line, claim, fault)
                if not fault:
                    game.hammers = int(claim.value)
        for line, claim in self._closing:
            if claim.key != "hammers" and report.legal:
                wrong = claims.wrong_total if claim.key == "total" else claims.wrong_rank
                self._judge_claim(line, claim, wrong(game, claim))
        report.hammers_assumed = bool(
            game.hammers and not (report.dice_checked or self._hammers_mentioned)
        )

    def _about(self, entry: About) -> None:
        report = self.report
        if entry.key == "date":
            report.date = entry.value
        elif entry.key == "player" and entry.value:
            if report.player not in (None, entry.value):
                raise Unreadable(
                    f"This game already has its player, {quoted(report.player or '')}. "
                    'Start each game with a "game:" line, and put "player:" below it.'
                )
            report.player = entry.value

    def _open(self, line: Line, name: str) -> None:
        self._close_field()
        self._any_field_line = True
        fields, names, key = self._spec.fields, self._names, fold(name)
        if self._game.ended_by_pass:
            self._lose_field(
                line, "game-over", f"{GAME_OVER} Later fields score 0; leave them out."
            )
            return
        if key not in names:
            known = listed(field.name for field in fields)
            if re.split("[ :,;]", key)[0] in names:
                message = 'Only the name follows "field". Put the rest on the next line.'
                self._lose_field(line, "syntax", message)
            else:
                message = f"This sheet has no field {quoted(name)}. It has {known}."
                self._lose_field(line, "field-order", message)
            return
        index = names.index(key)
        if index < self._next:
            message = (
                f"Field {fields[index].name} is already past, and there is no going back. "
                'If a new game starts here, put a "game:" line above it.'
            )
            self._lose_field(line, "field-order", message)
            return
        play = self._game.open(index)
        self._judge = FieldJudge(play, self.report)
        if index > self._next + self._unknown_fields:
            skipped = fields[self._next].name
            self.report.add(
                line,
                "field-order",
                f"Field {skipped} comes before field {play.field.name}. If it was left without a "
                f'turn, write "field {skipped}" and "abandon" above.',
            )
            self._judge.give_up()
        self._next, self._unknown_fields = index + 1, 0

    def _lose_field(self, line: Line, rule: str, message: str) -> None:
        self.report.add(line, rule, message)
        self.report.note(f"The turns from line {line.number} to the next field were not checked.")
        self._any_field_line = True
        self._unknown_fields += 1

    def _close_field(self) -> None:
        if self._judge:
            self._judge.close()
            for line, claim in self._scores:
                self._judge_claim(line, claim, claims.wrong_score(self._judge.play, claim))
        self._judge, self._scores = None, []

    def _judge_claim(self, line: Line, claim: log.Claim, fault: str | None) -> None:
        """After any problem the sum is in doubt, so no claim is judged."""
        if fault and self.report.legal:
            self.report.add(line, "claim", fault, claim.span)
