"""Judging a move as a log writes it, and explaining a refusal in the players' words."""

from collections.abc import Sequence
from typing import cast

from rollwrite.core.fault import Fault
from rollwrite.language import Listed, Message, Sentences, Text
from rollwrite.wahoo.log.words import Holes, Seat
from rollwrite.wahoo.rules.model import FACES
from rollwrite.wahoo.rules.state import PASS, GameState, MarbleMove, Rule
from rollwrite.wahoo.rules.track import BASE, CENTRE, Route

Written = tuple[str, ...] | None  # two holes, or none for a pass, or None where left out
_OFF_THE_PATH = -2


def with_start_hole(game: GameState, move: Written) -> Written:
    """Replace the word `start` by the number of the mover's start hole."""
    if not move or "start" not in move:
        return move
    return tuple(game.track.hole(game.mover, 1) if hole == "start" else hole for hole in move)


def judge(game: GameState, move: Written) -> Route | Fault | None:
    """Judge a written move, and return its route, None for a pass, or the fault."""
    if move is None or (not move and game.is_third_six()):
        routes = game.legal_routes()
        return Fault(Rule.AMBIGUOUS_MOVE) if len(routes) > 1 else next(iter(routes), None)
    if not move:
        return game.fault(PASS)
    if not game.track.holes.issuperset(move) and not game.is_third_six():
        return Fault(Rule.NO_SUCH_HOLE)
    places = game.track.places[game.mover]
    made = MarbleMove(places.get(move[0], _OFF_THE_PATH), places.get(move[1], _OFF_THE_PATH))
    return game.fault(made) or game.route_of(made)


def as_written(game: GameState, move: Written) -> Route | None:
    """Return the route of an illegal move for `keep_going`, if the board can hold it."""
    if game.is_third_six():
        return next(iter(game.legal_routes()), None)
    start, end = (game.track.places[game.mover].get(hole) for hole in move or ("", ""))
    mine = game.marbles[game.mover]
    if start is None or end is None or start not in mine or (end != BASE and end in mine):
        return None
    return game.routes.by_hand(start, end, start in game.track.arrows and end - start > FACES)


_IN_THE_WAY = {Rule.OWN_MARBLE: "own", Rule.PARTNER_MARBLE: "partner", Rule.SAFE_MARBLE: "safe"}


class Explainer:
    """Words what the current roll allows. A `move` is two holes by name, or none."""

    def __init__(self, game: GameState, seats: Sequence[str]) -> None:
        self._game = game
        self._seats = seats
        self._mover = Seat(seats[game.mover])

    def refusal(self, fault: Fault, move: Sequence[str]) -> Text:
        """Say why a move is refused, and what was legal."""
        if fault.rule == Rule.THREE_SIXES:
            return self.cause(fault, move)
        advice = None
        if fault.rule == Rule.OWN_MARBLE and (legal := self._game.legal_routes()):
            advice = Message("wahoo-check.use_farthest", move=self._name(legal[0]))
        return Sentences(self.cause(fault, move), advice, self._helping(), self._legal_moves())

    def cause(self, fault: Fault, move: Sequence[str]) -> Text:
        """Say why a move is refused."""
        game, mover = self._game, self._mover
        match fault.rule:
            case Rule.MUST_MOVE:
                return Message("wahoo-check.must_move")
            case Rule.AMBIGUOUS_MOVE:
                return Message("wahoo-check.ambiguous_move")
            case Rule.THREE_SIXES:
                return self._third_six()
            case Rule.NO_SUCH_HOLE:
                return self._no_such_hole(move)
            case Rule.NO_MARBLE:
                key = {"base": "none_in_base", "centre": "none_in_centre"}.get(move[0], "none_on")
                marbles = Listed(map(Holes, game.holes(game.mover)))
                return Message(f"wahoo-check.{key}", seat=mover, hole=move[0], marbles=marbles)
            case Rule.ENTRY_ROLL:
                return Message("wahoo-check.entry_roll", faces=Listed(game.rules.enter, "or"))
            case Rule.CENTRE_ROLL:
                faces = Listed(game.rules.centre_exit, "or")
                return Message("wahoo-check.centre_roll", faces=faces)
            case Rule.FARTHEST_MARBLE:
                return Message("wahoo-check.farthest_marble", seat=mover)
            case Rule.SHORTCUT_WAIT:
                return Message("wahoo-check.shortcut_wait", hole=move[0])
        places = game.track.places[game.mover]
        start, end = places[move[0]], places.get(move[1])
        if fault.rule == Rule.OVERSHOOT:
            return self._overshoot(start)
        if end is None or fault.rule == Rule.DISTANCE:
            return self._distance(start, end, move[1])
        return self._in_the_way(fault, game.routes[start, game.die][end])

    def _helping(self) -> Text | None:
        if self._game.turn == self._game.mover:
            return None
        helper = Seat(self._seats[self._game.turn])
        return Message("wahoo-check.helping", seat=helper, partner=self._mover)

    def _legal_moves(self) -> Text:
        game = self._game
        seat, moves = Seat(self._seats[game.turn]), [*map(self._name, game.legal_routes())]
        if not moves:
            return Message("wahoo-check.no_move", face=game.die, seat=seat)
        return Message("wahoo-check.can_play", face=game.die, seat=seat, moves=Listed(moves, "or"))

    def _third_six(self) -> Text:
        if back := self._game.legal_routes():
            return Message("wahoo-check.sixes_send_back", seat=self._mover, move=self._name(*back))
        return Message("wahoo-check.sixes_end_turn")

    def _no_such_hole(self, move: Sequence[str]) -> Text:
        track = self._game.track
        hole = next(hole for hole in move if hole not in track.holes)
        return Message(
            "wahoo-check.no_such_hole" if track.has_centre else "wahoo-check.no_such_hole_plain",
            hole=Holes(hole),
            track=track.track,
            home=track.marbles,
        )

    def _overshoot(self, start: int) -> Text:
        rest = range(start + 1, self._game.track.last + 1)
        if not rest:
            return Message("wahoo-check.end_of_home", hole=self._holes(start))
        return Message(
            "wahoo-check.overshoot",
            hole=self._holes(start),
            n=len(rest),
            count=self._count(rest),
            face=self._game.die,
        )

    def _in_the_way(self, fault: Fault, route: Route) -> Text:
        place, seat = cast(int, fault.facts["place"]), cast(int, fault.facts["seat"])
        how = "centre" if place == CENTRE else "lands" if place == route.end else "runs"
        meeting = Message(
            f"wahoo-check.{_IN_THE_WAY[Rule(fault.rule)]}_{how}",
            move=self._name(route),
            seat=Seat(self._seats[seat]),
            hole=self._holes(place),
        )
        count = Message("wahoo-check.counts", count=self._count(route.path))
        return Sentences(meeting, count if len(route.path) > 1 else None)

    def _distance(self, start: int, end: int | None, written: str) -> Text:
        game = self._game
        if start == BASE:
            return Message("wahoo-check.stops_on_start", hole=self._holes(1))
        if start == CENTRE:
            exits = Listed(map(self._holes, sorted(game.routes.centre_exits)), "or")
            last = game.rules.centre_to == "last"
            return Message("wahoo-check.out_last" if last else "wahoo-check.out_any", holes=exits)
        missed = Message(
            "wahoo-check.distance", face=game.die, start=self._holes(start), end=Holes(written)
        )
        return Sentences(missed, self._routes_counted(start), self._how_to_reach(end))

    def _routes_counted(self, start: int) -> Text | None:
        routes = [r for r in self._game.routes[start, self._game.die].values() if r.end != CENTRE]
        return Sentences(
            *(
                Message(
                    "wahoo-check.by_arrows" if route.hops else "wahoo-check.along_track",
                    count=self._count(route.path),
                )
                for route in routes
            )
        )

    def _how_to_reach(self, end: int | None) -> Text | None:
        game = self._game
        if end is None:
            last = self._holes(game.track.home - 1)
            return Message("wahoo-check.turns_home", seat=self._mover, hole=last)
        if end != CENTRE:
            return None
        before = game.rules.centre_gate == "before"
        gates = Listed((self._holes(arrow - before) for arrow in game.routes.centre_arrows), "or")
        return Message(
            "wahoo-check.gate_before" if before else "wahoo-check.gate_past", holes=gates
        )

    def _count(self, places: Sequence[int]) -> Text:
        return Listed(map(self._holes, places), ",")

    def _name(self, route: Route) -> Text:
        return self._holes(route.start, route.end)

    def _holes(self, *places: int) -> Text:
        return Holes(*(self._game.track.hole(self._game.mover, place) for place in places))
