"""A game that is judged as it is played, move by move, as on a screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from rollwrite.core.errors import RollwriteError
from rollwrite.core.fault import Fault
from rollwrite.language import Language, Listed, Message, Text, suggestion
from rollwrite.wahoo.bots.bot import BOTS
from rollwrite.wahoo.log.words import Holes, Seat, SeatNames, format_game
from rollwrite.wahoo.referee.moves import Explainer, Refusal, judge_move
from rollwrite.wahoo.referee.setup import no_such_face, seating_fault
from rollwrite.wahoo.rules.model import ALL_FACES, WahooSpec
from rollwrite.wahoo.rules.state import PASS, GameState, MarbleMove, Move, Roll


class Choices(NamedTuple):
    """What the roll allows one marble."""

    routes: dict[str, tuple[str, ...]]  # from each move, as "5-centre", to the holes on its way
    why_none: Text | None


class MatchView(NamedTuple):
    """A game as a screen shows it, with the spec's seat names and an English log's holes."""

    marbles: dict[str, list[str]]  # farthest first
    standings: list[tuple[tuple[str, ...], int, int]]  # a team or lone player, home, steps
    turn: str | None  # who is to roll or move; None once the game is over
    mover: str | None  # whose marbles that player moves
    opening: dict[str, int] | None  # this round's rolls for the start; None once it is settled
    rolled: tuple[int, ...]  # the faces of this roll, so far
    dice: tuple[int, ...]  # those that the next move may use; none while a roll is due
    moves_made: int  # with this roll
    winners: tuple[str, ...]


class WahooMatch:
    """A game in progress. A move is a die, as "6", or "pass", or two holes, as "base-1"."""

    def __init__(
        self, spec: WahooSpec, game: GameState, moves: list[Move], people: Mapping[int, str]
    ) -> None:
        self._spec = spec
        self._seats = spec.board.seats
        self._game = game
        self._moves = moves
        self._people = people

    @classmethod
    def begin(cls, spec: WahooSpec, players: Sequence[str], people: Mapping[str, str] = {}) -> Self:
        """Seat these colours. `people` names who plays some of them."""
        names = spec.board.seats
        for player in players:
            if player not in names:
                raise RollwriteError(SeatNames(names).no_seat(player))
        seats = sorted({names.index(player) for player in players})
        if fault := seating_fault(spec, seats, spec.board.team_seats()):
            raise RollwriteError(fault)
        named: dict[int, str] = {}
        for seat in seats:
            if name := " ".join(people.get(names[seat], "").split()):
                if refusal := SeatNames(names).refusal_of_name(name, named.values()):
                    raise RollwriteError(refusal)
                named[seat] = name
        return cls(spec, GameState(spec, seats), [], named)

    def legal_moves(self) -> list[str]:
        """List what may happen next: the faces of a die, or the moves that the roll allows."""
        game = self._game
        if not game.dice:
            return [] if game.winners else [*map(str, ALL_FACES)]
        moves = [self._name(MarbleMove(route.start, route.end)) for route in game.legal_routes()]
        return [*moves, "pass"] if game.may_pass() else moves

    def after(self, *moves: str) -> Self:
        """Return the game after these moves, or raise the reason why one is refused."""
        match = type(self)(self._spec, self._game.copy(), list(self._moves), self._people)
        for name in moves:
            move = match._legal(name)
            match._game.push(move)
            match._moves.append(move)
        return match

    def choices(self, hole: str) -> Choices:
        """Return what the roll allows the marble on this hole."""
        game = self._game
        if why := self._not_now(rolling=False):
            return Choices({}, why)
        start = game.track.places[game.mover].get(hole)
        routes = {
            "-".join(self._holes(start, route.end)): self._holes(*route.path)
            for route in game.legal_routes()
            if start is not None and route.start == start
        }
        return Choices(routes, None if routes else self._explainer().why_stuck(hole))

    def bot_move(self, bot: str) -> str:
        if bot not in BOTS:
            raise RollwriteError(suggestion(bot, BOTS))
        if why := self._not_now(rolling=False):
            raise RollwriteError(why)
        return self._name(BOTS[bot](self._game))

    def view(self) -> MatchView:
        game, names = self._game, self._seats
        over = game.winner is not None
        rolls = zip(game.contenders, game.opening, strict=False)
        return MatchView(
            {names[seat]: game.holes(seat) for seat in game.seats},
            [
                (tuple(names[seat] for seat in side), game.home(*side), game.steps(*side))
                for side in game.side_standings()
            ],
            None if over else names[game.turn],
            None if over else names[game.mover],
            {names[seat]: face for seat, face in rolls} if len(game.contenders) > 1 else None,
            game.rolled,
            game.dice,
            game.moves_made,
            tuple(names[seat] for seat in game.winners),
        )

    def log(self, language: Language) -> list[str]:
        return list(format_game(self._spec, self._game.seats, self._moves, language, self._people))

    def _legal(self, name: str) -> Move:
        game, rolling = self._game, name.isdecimal() and len(name) < 4
        if why := self._not_now(rolling):
            raise RollwriteError(why)
        if rolling:
            if int(name) not in ALL_FACES:
                raise RollwriteError(no_such_face(int(name)))
            return Roll(int(name))
        holes = () if name == "pass" else tuple(name.split("-"))
        if len(holes) not in (0, 2):
            raise RollwriteError(Message("wahoo-log.expected_move"))
        if not holes:
            if fault := game.fault(PASS):
                raise RollwriteError(self._explainer().refusal(Refusal(fault, game), []))
            return PASS
        verdict = judge_move(game, holes)
        if isinstance(verdict, Fault):
            raise RollwriteError(self._explainer().refusal(Refusal(verdict, game, 0), [holes]))
        if game.wastes_a_die(verdict):
            raise RollwriteError(Message("wahoo-check.wastes_die", move=Holes(*holes)))
        return MarbleMove(verdict.start, verdict.end)

    def _not_now(self, rolling: bool) -> Text | None:
        game = self._game
        if game.winner is not None:
            return Message("wahoo-check.game_over", seat=self._player(game.winner))
        if rolling and game.dice:
            return Message("wahoo-check.move_first", face=Listed(game.dice, "or"))
        if not rolling and not game.dice:
            two = game.rules.dice == 2
            return Message("wahoo-check.roll_both_first" if two else "wahoo-check.roll_first")
        return None

    def _explainer(self) -> Explainer:
        return Explainer(self._game, self._seats, self._player)

    def _player(self, seat: int) -> Text:
        return self._people.get(seat) or Seat(self._seats[seat])

    def _name(self, move: Move) -> str:
        if isinstance(move, MarbleMove):
            return "-".join(self._holes(move.start, move.end))
        return str(move.face) if isinstance(move, Roll) else "pass"

    def _holes(self, *places: int) -> tuple[str, ...]:
        return tuple(self._game.track.hole(self._game.mover, place) for place in places)
