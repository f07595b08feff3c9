"""Judging a log of Wahoo, roll by roll."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rollwrite.language import Listed, Message, Sentences, Text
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
from rollwrite.wahoo.referee.moves import Explainer, Refusal, judge_play, play_as_written
from rollwrite.wahoo.referee.report import Question, WahooReport
from rollwrite.wahoo.referee.setup import RuleBroken, Setup, no_such_face
from rollwrite.wahoo.rules.model import ALL_FACES, WahooSpec
from rollwrite.wahoo.rules.position import Side
from rollwrite.wahoo.rules.state import Rule


class GameReferee(Referee):
    """Judges one game. After an illegal roll later lines are only read, unless `keep_going`."""

    report: WahooReport

    def __init__(self, spec: WahooSpec, source: Source, keep_going: bool = False) -> None:
        self._grammar = grammar_of(spec)
        self._setup = Setup(spec, self._grammar.names)
        self._game = self._setup.game
        self.report = WahooReport(source, spec, self._game, self._setup.people)
        self._keep_going = keep_going
        self._headings: list[tuple[Line, Heading]] | None = []  # held until the first roll
        self._stopped_at = 0
        self._skipped_rolls = False
        self._last: tuple[int, tuple[int, ...], bool] | None = None  # seat, roll, and if it moved
        self._question: tuple[Line, RollLine] | None = None
        self._claims: list[tuple[Line, Winner, list[int]]] = []

    def check(self, lines: Iterable[Line]) -> Result:
        """Learn the people's names first, since `teams:` may use them above `players:`."""
        lines = list(lines)
        if people := next(filter(None, map(self._grammar.people, lines)), ()):
            self._grammar = grammar_of(self.report.spec, people)
            self._setup.seat_names = self._grammar.names
        return super().check(lines)

    def take(self, line: Line) -> None:
        try:
            entry = line.turn or self._grammar.parse(line)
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
        if self._question:
            (asked, question), self._question = self._question, None
            self.report.question = None
            self._failed(asked, Unreadable(Message("wahoo-log.question_last"), question.move_span))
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
        moves = None if entry.moves is None else [move.holes for move in entry.moves]
        if wrong_dice := self._wrong_dice(entry.faces):
            if in_turn:
                self.report.add(line, Rule.DIE_RANGE.value, wrong_dice, entry.face_span)
                self._slip(line, game.mover, entry)
        elif entry.is_question:
            self._answer(line, entry)
            return
        game.roll(entry.faces)
        verdict = None if wrong_dice else judge_play(game, moves)
        if isinstance(verdict, list):
            for route in verdict:
                game.play(route)
            if game.dice:
                game.play(None)
            self._last = seat, entry.faces, bool(verdict)
            return
        if verdict and in_turn:
            self._refuse(line, entry, verdict)
        if not self._stopped_at:
            self._last = seat, entry.faces, play_as_written(game, moves or ())

    def _wrong_dice(self, faces: tuple[int, ...]) -> Text | None:
        dice = self._game.rules.dice
        if len(faces) != dice:
            return Message("wahoo-check.one_die" if dice == 1 else "wahoo-check.two_dice")
        for face in faces:
            if face not in ALL_FACES:
                return no_such_face(face)
        return None

    def _answer(self, line: Line, entry: RollLine) -> None:
        """Say what may be played, and leave the game as it was before the roll."""
        game = self._game.copy()
        game.roll(entry.faces)
        explainer = Explainer(game, self.report.spec.board.seats, self._setup.name)
        self._question = line, entry
        self.report.question = Question(game.legal_plays(), explainer.answer())

    def _out_of_turn(self, line: Line, seat: int, entry: RollLine) -> bool:
        """Report a roll out of turn, and return whether it is played all the same."""
        game, setup = self._game, self._setup
        whose = setup.names(game.starters() if len(game.contenders) > 1 else [game.turn], "or")
        wrong = Message("wahoo-check.turn_order", whose=whose, seat=setup.name(seat))
        message = Sentences(wrong, self._why_not_their_turn(seat))
        self.report.add(line, Rule.TURN_ORDER.value, message, entry.colour.span)
        mover = game.mover_for(seat)
        self._slip(line, seat if mover is None else mover, entry)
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
        last, faces, moved = self._last
        earns_roll = game.earns_roll(faces)
        if last == game.turn:
            again = "why_again" if game.rules.dice == 1 else "why_double"
            key = again if earns_roll else "why_capture"
        elif not earns_roll:
            is_clockwise = self.report.spec.board.direction == "clockwise"
            key = "why_ended" if is_clockwise else "why_ended_right"
        elif game.mover_for(last) is None:
            key = "why_home"
        else:
            key = "why_sixes" if moved or game.rules.unused_rolls_again else "why_unused"
        return Message(f"wahoo-check.{key}", seat=name(last), face=Listed(faces))

    def _refuse(self, line: Line, entry: RollLine, refusal: Refusal) -> None:
        report, moves, culprit = self.report, entry.moves or [], refusal.culprit
        explainer = Explainer(self._game, report.spec.board.seats, self._setup.name)
        message = "" if report.full else explainer.refusal(refusal, [m.holes for m in moves])
        span = entry.move_span if culprit is None else moves[culprit].span
        report.add(line, refusal.fault.rule.value, message, span)
        mover = refusal.game.mover if culprit and refusal.game.dice else self._game.mover
        self._slip(line, mover, entry, culprit or 0)

    def _slip(self, line: Line, mover: int, entry: RollLine, culprit: int = 0) -> None:
        """Keep an illegal roll for the drawing, and stop checking."""
        self.report.mark_slip(mover, [move.holes for move in entry.moves or ()][: culprit + 1])
        self._stop(line)
