"""A game of Wahoo: whose roll it is, what the roll allows, and when the game ends."""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import Struct

from rollwrite.core.fault import Fault
from rollwrite.wahoo.rules.model import ALL_FACES, WahooSpec
from rollwrite.wahoo.rules.position import Marble, Position
from rollwrite.wahoo.rules.track import BASE, CENTRE, Route, routes_of


class Roll(Struct, frozen=True):
    """The face of one die. With two dice, a player's roll is two of these."""

    face: int


class MarbleMove(Struct, frozen=True):
    """A move from place to place, on the path of the colour that moves."""

    start: int
    end: int


class Pass(Struct, frozen=True):
    """Leaves the rest of the roll unused."""


PASS = Pass()
Move = Roll | MarbleMove | Pass


class Step(NamedTuple):
    """A move with the seat whose marble makes it, which may change between two dice."""

    mover: int
    route: Route


Play = tuple[Step, ...]  # all that is done with one roll; empty for a pass


class Rule(StrEnum):
    """The rules that a log can break. A line that breaks several is reported under the first."""

    PLAYERS = "players"
    POSITION = "position"
    GAME_OVER = "game-over"
    TURN_ORDER = "turn-order"
    DIE_RANGE = "die-range"
    THREE_SIXES = "three-sixes"
    NO_SUCH_HOLE = "no-such-hole"
    NO_MARBLE = "no-marble"
    ENTRY_ROLL = "entry-roll"
    CENTRE_ROLL = "centre-roll"
    SHORTCUT_WAIT = "shortcut-wait"
    OWN_MARBLE = "own-marble"
    PARTNER_MARBLE = "partner-marble"
    SAFE_MARBLE = "safe-marble"
    OVERSHOOT = "overshoot"
    DISTANCE = "distance"
    FARTHEST_MARBLE = "farthest-marble"
    MUST_MOVE = "must-move"
    AMBIGUOUS_MOVE = "ambiguous-move"
    CLAIM = "claim"


_RULES: list[StrEnum] = [*Rule]
NOBODY = -1


class GameState(Position):
    """A position, with whose turn it is and the roll that waits to be used.

    `turn` is who rolls, and `mover` whose marbles move: a partner's, once one's own are home.

    A move never says which die it uses. Where both would do, as a 1 and a 6 do to leave the base,
    `dice` keeps both for the second move.
    """

    def __init__(self, spec: WahooSpec, seats: Collection[int]) -> None:
        super().__init__(spec, seats)
        rules = spec.rules
        self.routes = routes_of(self.track, rules)
        self.contenders = tuple(self.seats)  # still rolling for the start, or its one winner
        self.opening: tuple[int, ...] = ()  # their rolls for the start, so far
        self.turn = self.mover = self.seats[0] if seats else NOBODY
        self.rolled: tuple[int, ...] = ()  # the faces of this roll, so far
        self.dice: tuple[int, ...] = ()  # faces that the next move may use; none if a roll is due
        self.moves_made = 0  # with this roll
        self._has_captured = False  # with this roll
        self.sixes = 0  # in a row in this turn, before this roll; only under `three_sixes`
        self.waiting: set[int] = set()  # arrows that the mover walked onto in this turn
        self._left_of = dict(zip(self.seats, self.seats[1:] + self.seats[:1], strict=True))
        self._farthest_must = rules.when_blocked == "farthest"
        spares_partners = rules.partner_landing == "forbidden" or not rules.partner_passing
        self._others_block = bool(rules.safe) or (self.has_teams and spares_partners)

    def fault(self, move: MarbleMove | Pass) -> Fault | None:
        """Return the rule that this use of the roll breaks, or None if it is legal."""
        if isinstance(move, Pass):
            if self.may_pass():
                return None
            return Fault(Rule.THREE_SIXES if self.is_third_six() else Rule.MUST_MOVE)
        verdict = self.judge(move)
        if isinstance(verdict, Fault):
            return verdict
        return Fault(Rule.MUST_MOVE) if self.wastes_a_die(verdict) else None

    def judge(self, move: MarbleMove) -> Route | Fault:
        """Return a move's route if an unused die allows it, or else the dice's latest fault."""
        faults = []
        for face in self.dice:
            verdict = self.judge_die(move, face)
            if isinstance(verdict, Route):
                return verdict
            faults.append(verdict)
        return max(faults, key=lambda fault: _RULES.index(fault.rule))

    def judge_die(self, move: MarbleMove, face: int) -> Route | Fault:
        """Return a move's route with this one die, or the first rule that it breaks."""
        if face not in ALL_FACES:
            return Fault(Rule.DIE_RANGE)
        if self.is_third_six():
            back = (r for r in self._sent_back() if MarbleMove(r.start, r.end) == move)
            return next(back, Fault(Rule.THREE_SIXES))
        if move.start not in self.marbles[self.mover]:
            return Fault(Rule.NO_MARBLE)
        routes = self.routes[move.start, face]
        if not routes:
            by_start = {BASE: Rule.ENTRY_ROLL, CENTRE: Rule.CENTRE_ROLL}
            return Fault(by_start.get(move.start, Rule.OVERSHOOT))
        route = routes.get(move.end)
        return (self._route_fault(route, face) or route) if route else Fault(Rule.DISTANCE)

    def legal_routes(self) -> list[Route]:
        """List every move that may be made next, farthest marble first."""
        return [route for route in self._allowed_routes() if not self.wastes_a_die(route)]

    def legal_plays(self) -> list[Play]:
        """List the ways to use the whole roll, one for each position that they can end in."""
        best: dict[object, tuple[Play, GameState]] = {}
        for play, end in self._plays():
            position = tuple(tuple(sorted(places)) for places in end.marbles.values())
            # Of two ways to one position, prefer the one that leaves no marble waiting.
            if position not in best or end.waiting < best[position][1].waiting:
                best[position] = play, end
        return [play for play, _ in best.values()]

    def _plays(self) -> Iterator[tuple[Play, "GameState"]]:
        for route in self.legal_routes():
            step, after = Step(self.mover, route), self.after(route)
            for rest, end in after._plays() if after.dice else [((), after)]:
                yield (step, *rest), end
        if self.may_pass():
            yield (), self.after(None)

    def wastes_a_die(self, route: Route) -> bool:
        """Whether this first move leaves the second die no use, where both could be played."""
        if len(self.rolled) - self.moves_made < 2 or not self.rules.must_move:
            return False
        after = self.after(route)
        if not after.dice or after._allowed_routes():  # it wins or ends the turn, or play goes on
            return False
        return any(self.after(other)._allowed_routes() for other in self._allowed_routes())

    def _allowed_routes(self) -> list[Route]:
        """List the moves that some unused die allows, farthest marble first."""
        if len(self.dice) == 1:
            return self._routes_of_die(*self.dice)
        routes = {(r.start, r.end): r for face in self.dice for r in self._routes_of_die(face)}
        return sorted(routes.values(), key=lambda route: -self.track.steps(route.start))

    def _routes_of_die(self, face: int) -> list[Route]:
        if self.is_third_six():
            return self._sent_back()
        steps, mine = self.track.steps, self.marbles[self.mover]
        legal: list[Route] = []
        one_is_stuck = False
        for start in sorted(dict.fromkeys(mine), key=steps, reverse=True):
            routes: Collection[Route] = self.routes[start, face].values()
            if start in self.waiting:
                routes = [route for route in routes if not route.hops]
            if free := [route for route in routes if route.needs_clear.isdisjoint(mine)]:
                legal += free
            elif routes and BASE < start < self.track.home:
                one_is_stuck = True
        if self._others_block:
            legal = [route for route in legal if not self._other_in_the_way(route)]
        if one_is_stuck and self._farthest_must:
            return [route for route in legal if steps(route.start) == steps(legal[0].start)]
        return legal

    def may_pass(self) -> bool:
        return not ((self.rules.must_move or self.is_third_six()) and self._allowed_routes())

    def is_third_six(self) -> bool:
        return self.sixes == 2 and self.rolled == (6,)

    def _route_fault(self, route: Route, face: int) -> Fault | None:
        """Where a marble is in the way, the facts are its `seat`, and the mover's `place`."""
        mine = self.marbles[self.mover]
        if not route.needs_clear.isdisjoint(mine):
            place = next(p for p in route.path if p in route.needs_clear and p in mine)
            return Fault(Rule.OWN_MARBLE, {"seat": self.mover, "place": place})
        if self._others_block and (fault := self._other_in_the_way(route)):
            return fault
        if route.hops and route.start in self.waiting:
            return Fault(Rule.SHORTCUT_WAIT)
        if self._farthest_must and route not in self._routes_of_die(face):
            return Fault(Rule.FARTHEST_MARBLE)
        return None

    def _other_in_the_way(self, route: Route) -> Fault | None:
        rules, mover = self.rules, self.mover
        for place in route.path:
            if marble := self.occupant(mover, place):
                lands = place == route.end
                spared = (
                    rules.partner_landing == "forbidden" if lands else not rules.partner_passing
                )
                if spared and self.is_partner(marble):
                    return Fault(Rule.PARTNER_MARBLE, {"seat": marble[0], "place": place})
                if lands and self.is_safe(marble[1]):
                    return Fault(Rule.SAFE_MARBLE, {"seat": marble[0], "place": place})
        return None

    def is_partner(self, marble: Marble) -> bool:
        return marble[0] != self.mover and marble[0] in self.side_of[self.mover]

    def _sent_back(self) -> list[Route]:
        """Return the move that a third six forces. In a tie, the centre's marble stays."""
        track = self.track
        out = [place for place in self.marbles[self.mover] if place != BASE and place < track.home]
        if not out or self.rules.three_sixes != "send-back":
            return []
        farthest = max(out, key=lambda place: (track.steps(place), place))
        return [Route(farthest, BASE, (BASE,))]

    def push(self, move: Move) -> None:
        """Roll a die, or make a move that has no fault."""
        if isinstance(move, Roll):
            self._roll_die(move.face)
        else:
            self.play(self.route_of(move) if isinstance(move, MarbleMove) else None)

    def route_of(self, move: MarbleMove) -> Route:
        """Return the route of a legal move."""
        route = self.judge(move)
        assert isinstance(route, Route), route
        return route

    def roll(self, faces: tuple[int, ...]) -> None:
        """Take a player's whole roll."""
        self.rolled = faces
        self.dice = tuple(dict.fromkeys(faces))

    def _roll_die(self, face: int) -> None:
        """Take one die. Until someone starts, it is a roll for the start, and ties roll again."""
        if len(self.contenders) == 1:
            self.rolled += (face,)
            if len(self.rolled) == self.rules.dice:
                self.roll(self.rolled)
            return
        self.opening += (face,)
        if len(self.opening) < len(self.contenders):
            self.turn = self.mover = self.contenders[len(self.opening)]
        else:
            self.set_contenders(highest(dict(zip(self.contenders, self.opening, strict=True))))

    def set_contenders(self, contenders: tuple[int, ...]) -> None:
        """Begin a new round of rolls for the start, or the game if one seat is left."""
        self.contenders, self.opening = contenders, ()
        if len(contenders) == 1:
            self.begin_turn(contenders[0])
        else:
            self.turn = self.mover = contenders[0]

    def after(self, route: Route | None) -> Self:
        """Return the game as `play` would leave it."""
        state = self.copy()
        state.play(route)
        return state

    def play(self, route: Route | None) -> None:
        """Use one die for a move, or with None leave the rest of the roll unused."""
        if route is None:
            self._end_roll()
            return
        self.moves_made += 1
        self.dice = self._dice_left(route) if self.moves_made < len(self.rolled) else ()
        self._has_captured |= self.shift(self.mover, route.start, route.end) is not None
        if self.waiting or route.then_waits:
            arrived = {route.end} if route.then_waits else set()
            self.waiting = self.waiting - {route.start} | arrived
        if self.winner is not None:
            self.begin_turn(NOBODY)
            return
        if self.has_teams:
            if (mover := self.mover_for(self.turn)) is None:
                self.begin_turn(self._left_of[self.turn])
                return
            self.mover = mover
        if not self.dice:
            self._end_roll()

    def _dice_left(self, route: Route) -> tuple[int, ...]:
        """Return the faces that may be left over by this first move."""
        move = MarbleMove(route.start, route.end)
        used = [face for face in self.dice if isinstance(self.judge_die(move, face), Route)]
        if len(used) != 1:
            return self.dice
        return tuple(face for face in self.dice if face not in used) or self.dice  # or a double

    def earns_roll(self, faces: tuple[int, ...]) -> bool:
        """Whether these faces earn another roll: with two dice, only a double does."""
        if self.rules.dice == 1:
            return faces[0] in self.rules.roll_again
        return faces == (faces[0], faces[0])

    def _end_roll(self) -> None:
        rules = self.rules
        again = self.earns_roll(self.rolled) and (self.moves_made > 0 or rules.unused_rolls_again)
        again = again or (self._has_captured and rules.capture_rolls_again)
        if rules.three_sixes != "nothing":
            self.sixes = self.sixes + 1 if self.rolled == (6,) else 0
        if again and self.sixes < 3:
            self._clear_roll()
        else:
            self.begin_turn(self._left_of[self.turn])

    def _clear_roll(self) -> None:
        self.rolled = self.dice = ()
        self.moves_made, self._has_captured = 0, False

    def begin_turn(self, seat: int) -> None:
        """Give the dice to this seat, or to the next that has marbles to move."""
        self.turn = self.mover = seat
        self.sixes, self.waiting = 0, set()
        self._clear_roll()
        if self.has_teams and self.winner is None:
            while (mover := self.mover_for(self.turn)) is None:
                self.turn = self._left_of[self.turn]
            self.mover = mover

    def mover_for(self, seat: int) -> int | None:
        """Return whose marbles this player moves, or None for one who is home and skipped."""
        if not self.is_home(seat):
            return seat
        side = self.side_of[seat] if self.rules.finished_helps else (seat,)
        index = side.index(seat)
        return next((s for s in side[index:] + side[:index] if not self.is_home(s)), None)

    def starters(self) -> list[int]:
        """List who may make the first roll, where no one rolled for the start."""
        if not self.has_teams:
            return list(self.contenders)
        trial, seats = self.copy(), set()
        for seat in self.contenders:
            trial.begin_turn(seat)
            seats.add(trial.turn)
        return sorted(seats)


def highest(rolls: Mapping[int, int]) -> tuple[int, ...]:
    """Return the seats that rolled highest for the start."""
    return tuple(sorted(seat for seat, face in rolls.items() if face == max(rolls.values())))
