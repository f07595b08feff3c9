"""A game of Wahoo: whose roll it is, what the roll allows, and when the game ends."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

from rollwrite.core.fault import Fault
from rollwrite.wahoo.rules.model import ALL_FACES, WahooSpec
from rollwrite.wahoo.rules.position import Marble, Position
from rollwrite.wahoo.rules.track import BASE, CENTRE, Route, routes_of


class Roll(Struct, frozen=True):
    face: int


class MarbleMove(Struct, frozen=True):
    """A move from place to place, on the path of the colour that moves."""

    start: int
    end: int


class Pass(Struct, frozen=True):
    pass


PASS = Pass()
Move = Roll | MarbleMove | Pass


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


NOBODY = -1


class GameState(Position):
    """A position, with whose turn it is and the roll that waits to be used.

    `turn` is who rolls, and `mover` whose marbles move: a partner's, once one's own are home.
    """

    def __init__(self, spec: WahooSpec, seats: Collection[int]) -> None:
        super().__init__(spec, seats)
        rules = spec.rules
        self.routes = routes_of(self.track, rules)
        self.contenders = tuple(self.seats)  # still rolling for the start, or its one winner
        self.opening: tuple[int, ...] = ()  # their rolls for the start, so far
        self.turn = self.mover = self.seats[0] if seats else NOBODY
        self.die = 0  # the roll that is to be used, or 0 before it is made
        self.sixes = 0  # in a row in this turn, before this roll; only under `three_sixes`
        self.waiting: set[int] = set()  # arrows that the mover walked onto in this turn
        self._left_of = dict(zip(self.seats, self.seats[1:] + self.seats[:1], strict=True))
        self._farthest_must = rules.when_blocked == "farthest"
        spares_partners = rules.partner_landing == "forbidden" or not rules.partner_passing
        self._others_block = bool(rules.safe) or (self.has_teams and spares_partners)

    def legal_moves(self) -> Sequence[Move]:
        """List what may happen next: the faces of a roll, or the moves that it allows."""
        if self.winner is not None:
            return []
        if not self.die:
            return [Roll(face) for face in ALL_FACES]
        moves: list[Move] = [MarbleMove(route.start, route.end) for route in self.legal_routes()]
        return [*moves, PASS] if self.may_pass() else moves

    def fault(self, move: Move) -> Fault | None:
        """Return the first rule that a move breaks, or None if it is legal."""
        if self.winner is not None:
            return Fault(Rule.GAME_OVER)
        if isinstance(move, Roll) == bool(self.die):
            return Fault(Rule.TURN_ORDER)
        if isinstance(move, Roll):
            return None if move.face in ALL_FACES else Fault(Rule.DIE_RANGE)
        if self.is_third_six():
            return None if move in self.legal_moves() else Fault(Rule.THREE_SIXES)
        if not isinstance(move, MarbleMove):
            return None if self.may_pass() else Fault(Rule.MUST_MOVE)
        if move.start not in self.marbles[self.mover]:
            return Fault(Rule.NO_MARBLE)
        routes = self.routes[move.start, self.die]
        if not routes:
            by_start = {BASE: Rule.ENTRY_ROLL, CENTRE: Rule.CENTRE_ROLL}
            return Fault(by_start.get(move.start, Rule.OVERSHOOT))
        route = routes.get(move.end)
        return self._route_fault(route) if route else Fault(Rule.DISTANCE)

    def legal_routes(self) -> list[Route]:
        """List every move of a marble that the die allows, farthest marble first."""
        if self.is_third_six():
            return self._sent_back()
        steps, mine = self.track.steps, self.marbles[self.mover]
        legal: list[Route] = []
        one_is_stuck = False
        for start in sorted(dict.fromkeys(mine), key=steps, reverse=True):
            routes: Collection[Route] = self.routes[start, self.die].values()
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
        return not ((self.rules.must_move or self.is_third_six()) and self.legal_routes())

    def is_third_six(self) -> bool:
        return self.sixes == 2 and self.die == 6

    def _route_fault(self, route: Route) -> Fault | None:
        mine = self.marbles[self.mover]
        if not route.needs_clear.isdisjoint(mine):
            place = next(p for p in route.path if p in route.needs_clear and p in mine)
            return Fault(Rule.OWN_MARBLE, {"seat": self.mover, "place": place})
        if self._others_block and (fault := self._other_in_the_way(route)):
            return fault
        if route.hops and route.start in self.waiting:
            return Fault(Rule.SHORTCUT_WAIT)
        if self._farthest_must and route not in self.legal_routes():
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
        """Make a move that has no fault."""
        if isinstance(move, Roll):
            self.roll(move.face)
        else:
            self.play(self.route_of(move) if isinstance(move, MarbleMove) else None)

    def route_of(self, move: MarbleMove) -> Route:
        """Return the route of a legal move."""
        if self.is_third_six():
            return self._sent_back()[0]
        return self.routes[move.start, self.die][move.end]

    def roll(self, face: int) -> None:
        """Take a roll. Until someone starts, it is a roll for the start, and ties roll again."""
        if len(self.contenders) == 1:
            self.die = face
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

    def play(self, route: Route | None) -> None:
        """Use up the roll, with a move or with None for a pass."""
        rules, face = self.rules, self.die
        if route is None:
            again = rules.unused_rolls_again and face in rules.roll_again
        else:
            captured = self.shift(self.mover, route.start, route.end)
            again = face in rules.roll_again or (captured is not None and rules.capture_rolls_again)
        if rules.three_sixes != "nothing":
            self.sixes = self.sixes + 1 if face == 6 else 0
            again = again and self.sixes < 3
        if self.winner is not None:
            self.turn, self.die = NOBODY, 0
        elif not again:
            self.begin_turn(self._left_of[self.turn])
        elif self.has_teams and self.is_home(self.mover):
            self._go_on_for_partner()
        else:
            self.die = 0
            if route:
                arrived = {route.end} if route.then_waits else set()
                self.waiting = self.waiting - {route.start} | arrived

    def begin_turn(self, seat: int) -> None:
        """Give the die to this seat, or to the next that has marbles to move."""
        self.turn = self.mover = seat
        self.die = self.sixes = 0
        self.waiting = set()
        if self.has_teams and self.winner is None:
            while (mover := self.mover_for(self.turn)) is None:
                self.turn = self._left_of[self.turn]
            self.mover = mover

    def _go_on_for_partner(self) -> None:
        """Let a player who just came home roll again for a partner. The run of sixes goes on."""
        sixes, seat = self.sixes, self.turn
        self.begin_turn(seat)
        self.sixes = sixes if self.turn == seat else 0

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
