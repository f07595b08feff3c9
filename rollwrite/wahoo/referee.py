"""Judging a log of Wahoo, roll by roll."""

from rollwrite.core.colours import NAMED
from rollwrite.core.phrases import nearest
from rollwrite.log.lines import Line, fold
from rollwrite.log.referee import Referee
from rollwrite.log.syntax import Unreadable
from rollwrite.wahoo import log
from rollwrite.wahoo.board import BASE
from rollwrite.wahoo.explain import Explainer
from rollwrite.wahoo.model import FACES, WahooSpec
from rollwrite.wahoo.report import WahooReport
from rollwrite.wahoo.rules import Route
from rollwrite.wahoo.setup import Fault, Setup, no_such_face


class GameReferee(Referee):
    """After a slip the position is unknown, so later lines are only read, unless `keep_going`."""

    report: WahooReport

    def __init__(self, spec: WahooSpec, file: str, line: int, keep_going: bool = False) -> None:
        self.report = WahooReport(file, line, spec)
        self._setup = Setup(spec)
        self._keep_going = keep_going
        self._stopped_at = 0
        self._seats: dict[str, int] = {}  # by the word that this log uses
        self._last_roll: tuple[int, int] | None = None
        self._claims: list[tuple[Line, log.Word, int]] = []

    def take(self, line: Line) -> None:
        try:
            entry = log.parse(line)
            if type(entry) is log.Roll:
                self._roll(line, entry)
            elif entry and not self._stopped_at:
                self._other(line, entry)
        except Fault as fault:
            self.report.add(line, fault.rule, fault.message, fault.span)
            self._stop(line)
        except Unreadable:
            self._stop(line)
            raise

    def finish(self) -> None:
        report, colours = self.report, self._setup.colours
        game = self._setup.game
        report.finished = game.winner is not None
        if report.legal and not game.seats:
            report.add(Line(report.line, "", ""), "players", self._setup.no_players())
        for line, word, seat in self._claims:
            if report.legal and seat != game.winner:
                winner = "Nobody" if game.winner is None else colours[game.winner].capitalize()
                home = f"{game.home(seat)} of {game.board.marbles} marbles home"
                report.add(
                    line, "claim", f"{winner} has won, and {colours[seat]} has {home}.", word.span
                )

    def _stop(self, line: Line) -> None:
        if not self._stopped_at and not (self._keep_going and self._setup.game.seats):
            self._stopped_at = line.number

    def _other(self, line: Line, entry: log.Entry) -> None:
        setup = self._setup
        match entry:
            case log.Players():
                setup.players(entry)
                self.report.play = setup.game
            case log.First():
                setup.first(entry)
            case log.At():
                setup.at(entry, self._last_roll is not None)
            case log.Winner(colour=word):
                self._claims.append((line, word, setup.player(word.text, word.span)))

    def _roll(self, line: Line, entry: log.Roll) -> None:
        seat = self._seats.get(entry.colour)
        if seat is None:
            self._refuse_stray(line, entry)
        if self._stopped_at:
            hint = " To go on past a slip, add --keep-going." if self._setup.game.seats else ""
            self.report.note(f"The rolls after line {self._stopped_at} were not checked.{hint}")
            return
        if seat is None:
            seat = self._setup.player(entry.colour, log.roll_spans(line)[0])
            self._seats[entry.colour] = seat
        game, roll = self._setup.game, entry.roll
        if game.winner is not None:
            winner = self._setup.colours[game.winner]
            raise Fault("game-over", f"The game ended when {winner} brought the last marble home.")
        in_turn = seat == game.turn or self._change_turn(line, seat, entry)
        if self._stopped_at:
            return
        move = entry.move
        if move and "start" in move:
            move = tuple(game.board.hole(seat, 1) if hole == "start" else hole for hole in move)
        verdict = self._judge(seat, roll, move) if 1 <= roll <= FACES else "die-range"
        if isinstance(verdict, str):
            if in_turn:
                self._refuse(line, seat, roll, move or (), verdict)
            if self._stopped_at:
                return
            verdict = self._as_written(seat, move)
        game.play(seat, roll, verdict)
        self._last_roll = seat, roll

    def _refuse_stray(self, line: Line, entry: log.Roll) -> None:
        """`Round 2` has the shape of a roll, but names nothing like a colour."""
        word, colours = fold(entry.colour), self._setup.colours
        if (
            entry.move is None
            and len(word) > 1
            and word not in NAMED
            and entry.colour not in colours
        ) and not nearest(word, colours, 0.65):
            raise log.not_understood(line)

    def _change_turn(self, line: Line, seat: int, entry: log.Roll) -> bool:
        """Whether this player may take the die, as only the first to roll may."""
        setup, game = self._setup, self._setup.game
        allowed = game.turn is None and seat in setup.may_start
        if not allowed:
            whose = setup.names(setup.may_start if game.turn is None else [game.turn], "or")
            if not self._last_roll:
                why = 'the "first:" line says so'
            elif self._last_roll[0] == game.turn:
                why = f"after a {self._last_roll[1]} the same player rolls again"
            else:
                last, roll = self._last_roll
                why = (
                    f"{setup.colours[last]}'s turn ended with the {roll}, and play passes to the "
                    "left"
                )
            message = f"It is {whose}'s roll, not {setup.colours[seat]}'s: {why}."
            self.report.add(line, "turn-order", message, log.roll_spans(line)[0])
            self.report.mark_slip(seat, entry.move or ())
            self._stop(line)
        if not self._stopped_at:
            if game.turn is None:
                setup.may_start = [seat]
            game.begin_turn(seat)
        return allowed

    def _judge(self, seat: int, roll: int, move: tuple[str, ...] | None) -> Route | str | None:
        """The route, None for a pass, or the rule that is broken."""
        game = self._setup.game
        if move:
            start, end = move
            if start not in game.board.holes or end not in game.board.holes:
                return "no-such-hole"
            places = game.board.places[seat]
            return game.judge(seat, roll, places.get(start), places.get(end))
        if move is not None:
            return None if game.may_pass(seat, roll) else "must-move"
        moves = game.moves(seat, roll)
        if len({(route.start, route.end) for route in moves}) > 1:
            return "ambiguous-move"
        return moves[0] if moves else None

    def _refuse(self, line: Line, seat: int, roll: int, move: tuple[str, ...], rule: str) -> None:
        _, number, written = log.roll_spans(line)
        if rule == "die-range":
            self.report.add(line, rule, no_such_face(roll), number)
        else:
            explainer = Explainer(self._setup.game, seat, self._setup.colours[seat], roll)
            message = "" if self.report.full else explainer.fault(rule, move)
            self.report.add(line, rule, message, written)
        self.report.mark_slip(seat, move)
        self._stop(line)

    def _as_written(self, seat: int, move: tuple[str, ...] | None) -> Route | None:
        """An illegal move, if the board can hold it."""
        game = self._setup.game
        start, end = (game.board.places[seat].get(hole) for hole in move or ("", ""))
        mine = game.marbles[seat]
        if start is None or end is None or start not in mine or (end != BASE and end in mine):
            return None
        hopped = start in game.board.arrows and end - start > FACES
        return Route(start, end, (end,), frozenset(), hops=int(hopped))
