"""The rules of Wahoo. A fault is named by its rule; the words for it are elsewhere."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from rollwrite.wahoo.board import BASE, CENTRE, Board, board_of
from rollwrite.wahoo.model import Rules, WahooSpec


class Route(Struct, frozen=True):
    """One way to count out a roll."""

    start: int
    end: int
    path: tuple[int, ...]  # every place that it touches, the end too
    needs_clear: frozenset[int]  # where its own colour would block it
    hops: int


class Routes(dict[tuple[int, int], tuple[Route, ...]]):
    """The routes from a place with a roll, on an empty board. Each is worked out once."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self._board = board
        self._rules = rules

    def __missing__(self, key: tuple[int, int]) -> tuple[Route, ...]:
        routes = self[key] = tuple(self._routes(*key))
        return routes

    def _routes(self, start: int, roll: int) -> Iterator[Route]:
        board, rules = self._board, self._rules
        if start == BASE:
            if roll in rules.enter:
                yield self._route(start, (1,), 0)
        elif start == CENTRE:
            if roll in rules.centre_exit:
                yield self._route(start, (board.arrows[-1],), 0)
        else:
            for path, hops in self.paths(start, roll):
                if path[-1] <= board.last:
                    yield self._route(start, path, hops)
                if rules.centre_gate == "before" and path[-1] + 1 in board.arrows:
                    yield self._route(start, (*path, CENTRE), hops, gate=path[-1])
            if rules.centre_gate == "past":
                for path, hops in self.paths(start, roll - 1):
                    if (start, *path)[-1] in board.arrows:
                        yield self._route(start, (*path, CENTRE), hops)

    def paths(self, start: int, pips: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """Along the track, and by each allowed number of hops, even past the end of the home."""
        yield tuple(range(start + 1, start + pips + 1)), 0
        arrows = self._board.arrows
        if self._rules.shortcut and start in arrows:
            ahead = arrows[arrows.index(start) + 1 :][:pips]
            for hops in range(1, len(ahead) + 1):
                if hops == len(ahead) or self._rules.leave_shortcut == "any":
                    off = ahead[hops - 1]
                    yield (*ahead[:hops], *range(off + 1, off + pips - hops + 1)), hops

    def _route(
        self, start: int, path: tuple[int, ...], hops: int, gate: int | None = None
    ) -> Route:
        home, jump = self._board.home, self._rules.jump_own
        clear = (p for p in path if not jump or p >= home or p in (path[-1], gate))
        return Route(start, path[-1], path, frozenset(clear), hops)


_routes_of = lru_cache(maxsize=16)(Routes)


class Game:
    """The marbles of the players at the table, and whose roll it is."""

    def __init__(self, spec: WahooSpec, seats: Sequence[int]) -> None:
        self.board = board_of(spec)
        self.rules = spec.rules
        self.routes = _routes_of(self.board, spec.rules)
        self.seats = sorted(seats)
        self.marbles = {seat: [BASE] * self.board.marbles for seat in self.seats}
        self.turn: int | None = None
        self.winner: int | None = None
        self._left_of = dict(zip(self.seats, self.seats[1:] + self.seats[:1], strict=True))
        self._owners: dict[int, tuple[int, int]] = {}  # by hole number: seat and place
        self._waiting: set[int] = set()  # arrows reached along the track in this turn

    def occupant(self, seat: int, place: int) -> tuple[int, int] | None:
        """The seat and place of the marble on this hole, if it is one that all colours share."""
        return self._owners.get(self._shared_hole(seat, place))

    def _shared_hole(self, seat: int, place: int) -> int:
        """A track hole's number, CENTRE, or BASE for a hole that only one colour uses."""
        if BASE < place < self.board.home:
            return self.board.number(seat, place)
        return CENTRE if place == CENTRE else BASE

    def shift(self, seat: int, start: int, end: int) -> None:
        """Move a marble by hand. An opponent on that hole goes back to its base."""
        mine = self.marbles[seat]
        mine[mine.index(start)] = end
        self._owners.pop(self._shared_hole(seat, start), None)
        if hole := self._shared_hole(seat, end):
            if hole in self._owners:
                other, place = self._owners[hole]
                theirs = self.marbles[other]
                theirs[theirs.index(place)] = BASE
            self._owners[hole] = seat, end
        elif self.winner is None and min(mine) >= self.board.home:
            self.winner = seat

    def is_blocked(self, seat: int, route: Route) -> bool:
        return not route.needs_clear.isdisjoint(self.marbles[seat])

    def must_wait(self, route: Route) -> bool:
        return route.hops > 0 and route.start in self._waiting

    def moves(self, seat: int, roll: int) -> list[Route]:
        """Every legal move, farthest marble first."""
        steps, mine = self.board.steps, self.marbles[seat]
        moves: list[Route] = []
        one_is_stuck = False
        for start in sorted(dict.fromkeys(mine), key=steps, reverse=True):
            routes = [route for route in self.routes[start, roll] if not self.must_wait(route)]
            free = [route for route in routes if route.needs_clear.isdisjoint(mine)]
            one_is_stuck |= bool(routes) and not free and BASE < start < self.board.home
            moves += free
        if one_is_stuck and self.rules.when_blocked == "farthest":
            return [move for move in moves if steps(move.start) == steps(moves[0].start)]
        return moves

    def judge(self, seat: int, roll: int, start: int | None, end: int | None) -> Route | str:
        """The route of a legal move, or the first rule that it breaks.

        None stands for a hole that is not on this colour's path.
        """
        mine = self.marbles[seat]
        if start is None or start not in mine:
            return "no-marble"
        routes = self.routes[start, roll]
        if not routes:
            return {BASE: "entry-roll", CENTRE: "centre-roll"}.get(start, "overshoot")
        fault = "distance"
        for route in routes:
            if route.end != end:
                continue
            if self.is_blocked(seat, route):
                fault = "own-marble"
            elif self.must_wait(route):
                return "shortcut-wait"
            elif self.rules.when_blocked == "farthest" and route not in self.moves(seat, roll):
                return "farthest-marble"
            else:
                return route
        return fault

    def may_pass(self, seat: int, roll: int) -> bool:
        return not (self.rules.must_move and self.moves(seat, roll))

    def play(self, seat: int, roll: int, route: Route | None) -> None:
        """Use up a roll, with a move or with None for a pass."""
        if route:
            self.shift(seat, route.start, route.end)
        if roll not in self.rules.roll_again:
            self.begin_turn(self._left_of[seat])
        elif route and self.rules.shortcut_wait:
            self._waiting.discard(route.start)
            if route.end in self.board.arrows and route.hops < len(route.path):
                self._waiting.add(route.end)

    def begin_turn(self, seat: int) -> None:
        self.turn = seat
        self._waiting.clear()

    def home(self, seat: int) -> int:
        return sum(place >= self.board.home for place in self.marbles[seat])

    def steps(self, seat: int) -> int:
        return sum(map(self.board.steps, self.marbles[seat]))

    def holes(self, seat: int) -> list[str]:
        """Where a colour's marbles stand, farthest first."""
        places = sorted(self.marbles[seat], key=self.board.steps, reverse=True)
        return [self.board.hole(seat, place) for place in places]

    def standings(self) -> list[int]:
        """The seats by marbles home, and then by steps."""
        return sorted(self.seats, key=lambda seat: (-self.home(seat), -self.steps(seat)))
