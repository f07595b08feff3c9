"""Judging a log of Wahoo, roll by roll."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollwrite.core.fault import Fault
from rollwrite.language import Message, Sentences, Text
from rollwrite.log.lines import Line
from rollwrite.log.syntax import About, Unreadable
from rollwrite.referee import Referee
from rollwrite.result import Result, Source
from rollwrite.wahoo.log.grammar import (
    At,
    First,
    Heading,
    Players,
    RollLine,
    Teams,
    Winner,
    grammar_of,
)
from rollwrite.wahoo.referee.moves import Explainer, as_written, judge, with_start_hole
from rollwrite.wahoo.referee.report import WahooReport
from rollwrite.wahoo.referee.setup import RuleBroken, Setup, no_such_face
from rollwrite.wahoo.rules.model import ALL_FACES, WahooSpec
from rollwrite.wahoo.rules.position import Side
from rollwrite.wahoo.rules.state import Rule
from rollwrite.wahoo.rules.track import Route


class GameReferee(Referee):
    """Judges one game. After an illegal roll later lines are only read, unless `keep_going`."""

    report: WahooReport

    def __init__(self, spec: WahooSpec, source: Source, keep_going: bool = False) -> None:
        self._grammar = grammar_of(spec.board.seats)
        self._setup = Setup(spec, self._grammar.names)
        self._game = self._setup.game
        self.report = WahooReport(source, spec, self._game)
        self._keep_going = keep_going
        self._headings: list[tuple[Line, Heading]] | None = []  # held until the first roll
        self._stopped_at = 0
        self._skipped_rolls = False
        self._last: tuple[int, int, Route | None] | None = None  # a seat, its roll and its move
        self._claims: list[tuple[Line, Winner, list[int]]] = []

    def take(self, line: Line) -> None:
        try:
            entry = self._grammar.parse(line)
        except Unreadable:
            self._judge_headings()
            self._stop(line)
            raise
        if isinstance(entry, About):
            if entry.key == "player" and entry.value:
                self.report.kept_by = entry.value
        elif isinstance(entry, RollLine):
            self._judge_headings()
            try:
                self._roll(line, entry)
            except (RuleBroken, Unreadable) as error:
                self._failed(line, error)
        elif entry and self._headings is not None:
            self._headings.append((line, entry))
        elif entry:
            self._heading(line, entry)

    def finish(self) -> Result:
        self._judge_headings()
        report, game, setup = self.report, self._game, self._setup
        report.finished = game.winner is not None
        if self._skipped_rolls:
            hint = Message("wahoo-check.keep_going") if game.seats else None
            report.note(Sentences(Message("wahoo-check.stopped", line=self._stopped_at), hint))
        if report.legal and not game.seats:
            report.add(Line(report.source.line, "", ""), Rule.PLAYERS.value, setup.no_players())
        for line, entry, seats in self._claims:
            for word, seat in zip(entry.colours, seats, strict=True):
                if report.legal and seat not in game.winners:
                    report.add(line, Rule.CLAIM.value, self._wrong_claim(seat), word.span)
        return report.scored_result()

    def _wrong_claim(self, seat: int) -> Text:
        game, setup = self._game, self._setup
        side = game.side_of[seat]
        return Sentences(
            Message("wahoo-check.won", n=len(game.winners), seats=setup.names(game.winners))
            if game.winners
            else Message("wahoo-check.nobody_won"),
            Message(
                "wahoo-check.marbles_home",
                n=len(side),
                seats=setup.names(side),
                home=game.home(*side),
                marbles=game.track.marbles * len(side),
            ),
        )

    @contextmanager
    def _judging(self, line: Line) -> Iterator[None]:
        try:
            yield
        except (RuleBroken, Unreadable) as error:
            self._failed(line, error)

    def _failed(self, line: Line, error: RuleBroken | Unreadable) -> None:
        if isinstance(error, RuleBroken):
            self.report.add(line, error.rule.value, error.message, error.span)
        else:
            self.report.add_unreadable(line, error)
        self._stop(line)

    def _stop(self, line: Line) -> None:
        if not self._stopped_at and not (self._keep_going and self._game.seats):
            self._stopped_at = line.number

    def _judge_headings(self) -> None:
        """Judge the lines above the first roll together, since `teams:` may follow `at` lines."""
        if self._headings is None:
            return
        headings, self._headings = self._headings, None
        if any(isinstance(entry, Players) and not entry.or_keeper for _, entry in headings):
            for index, (_, entry) in reversed(list(enumerate(headings))):
                if isinstance(entry, Players) and entry.or_keeper:
                    self.report.kept_by = entry.or_keeper
                    del headings[index]
        players = [(line, entry) for line, entry in headings if isinstance(entry, Players)][:1]
        teams = [(line, entry) for line, entry in headings if isinstance(entry, Teams)]
        for line, entry in headings:
            if self._stopped_at:
                return
            if isinstance(entry, Players | Teams) and not self._game.seats:
                self._sit_down(players, teams)
            elif not isinstance(entry, Teams) and not (players and entry is players[0][1]):
                self._heading(line, entry)

    def _sit_down(
        self, players: list[tuple[Line, Players]], teams: list[tuple[Line, Teams]]
    ) -> None:
        setup = self._setup
        seats: list[int] = []
        sides: list[Side] = []
        for line, named in players:
            with self._judging(line):
                seats = setup.players(named)
        for line, grouped in teams:
            with self._judging(line):
                sides += [] if self._stopped_at else setup.teams(grouped, sides)
        if not self._stopped_at:
            with self._judging((teams or players)[0][0]):
                setup.sit_down(seats, sides)
        self.report.spec = setup.spec
        self._game = self.report.play = setup.game

    def _heading(self, line: Line, entry: Heading) -> None:
        if self._stopped_at:
            return
        setup = self._setup
        with self._judging(line):
            match entry:
                case Players():
                    setup.players(entry)
                case Teams():
                    setup.teams(entry, ())
                case First():
                    setup.first(entry)
                case At():
                    setup.at(entry, self._last is not None)
                case Winner(colours=words):
                    if len(words) > 1 and not self._game.has_teams:
                        span = words[0].span[0], words[-1].span[1]
                        raise Unreadable(Message("wahoo-log.one_winner"), span)
                    self._claims.append((line, entry, [setup.player(word) for word in words]))

    def _roll(self, line: Line, entry: RollLine) -> None:
        if self._stopped_at:
            self._skipped_rolls = True
            return
        game, seat = self._game, self._setup.player(entry.colour)
        if game.winner is not None:
            message = Message("wahoo-check.game_over", seat=self._setup.name(game.winner))
            raise RuleBroken(Rule.GAME_OVER, message)
        if len(game.contenders) > 1 and seat in game.starters():
            game.set_contenders((seat,))
        in_turn = seat == game.turn and len(game.contenders) == 1
        if not in_turn and not self._out_of_turn(line, seat, entry):
            return
        game.roll(entry.face)
        move = with_start_hole(game, entry.move)
        verdict = judge(game, move) if entry.face in ALL_FACES else Fault(Rule.DIE_RANGE)
        if isinstance(verdict, Fault):
            if in_turn:
                self._refuse(line, entry, move or (), verdict)
            if self._stopped_at:
                return
            verdict = as_written(game, move)
        self._last = seat, entry.face, verdict
        game.play(verdict)

    def _out_of_turn(self, line: Line, seat: int, entry: RollLine) -> bool:
        """Report a roll out of turn, and return whether it is played all the same."""
        game, setup = self._game, self._setup
        whose = setup.names(game.starters() if len(game.contenders) > 1 else [game.turn], "or")
        wrong = Message("wahoo-check.turn_order", whose=whose, seat=setup.name(seat))
        message = Sentences(wrong, self._why_not_their_turn(seat))
        self.report.add(line, Rule.TURN_ORDER.value, message, entry.colour.span)
        mover = game.mover_for(seat)
        self.report.mark_slip(seat if mover is None else mover, entry.move or ())
        self._stop(line)
        if self._stopped_at or mover is None:
            return False
        if len(game.contenders) > 1:
            game.set_contenders((seat,))
        game.begin_turn(seat)
        return True

    def _why_not_their_turn(self, seat: int) -> Text:
        game, name = self._game, self._setup.name
        if game.mover_for(seat) is None:
            return Message("wahoo-check.why_skipped", seat=name(seat))
        if not self._last:
            return Message("wahoo-check.why_first")
        last, face, route = self._last
        earns_roll = face in game.rules.roll_again
        if last == game.turn:
            key = "why_again" if earns_roll else "why_capture"
        elif not earns_roll:
            is_clockwise = self.report.spec.board.direction == "clockwise"
            key = "why_ended" if is_clockwise else "why_ended_right"
        elif game.mover_for(last) is None:
            key = "why_home"
        else:
            key = "why_sixes" if route or game.rules.unused_rolls_again else "why_unused"
        return Message(f"wahoo-check.{key}", seat=name(last), face=face)

    def _refuse(self, line: Line, entry: RollLine, move: tuple[str, ...], fault: Fault) -> None:
        report = self.report
        if fault.rule == Rule.DIE_RANGE:
            report.add(line, fault.rule.value, no_such_face(entry.face), entry.face_span)
        else:
            explainer = Explainer(self._game, report.spec.board.seats)
            message = "" if report.full else explainer.refusal(fault, move)
            report.add(line, fault.rule.value, message, entry.move_span)
        report.mark_slip(self._game.mover, move)
        self._stop(line)
