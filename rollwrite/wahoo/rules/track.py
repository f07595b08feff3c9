"""The holes of a board, and the routes that a roll can take through them.

A marble's *place* counts the steps along its own path: 0 is the base, 1 the start, and the home
follows the last track hole.
"""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from rollwrite.wahoo.rules.model import Rules, WahooSpec

BASE = 0
CENTRE = -1


class Track:
    """The holes of a board, and each seat's path through them."""

    def __init__(self, seats: int, arm_length: int, marbles: int, has_centre: bool) -> None:
        self.seats = seats
        self.arm_length = arm_length
        self.marbles = marbles
        self.has_centre = has_centre
        self.holes_per_seat = 2 * arm_length + 2
        self.track = seats * self.holes_per_seat
        self.home = self.track  # the place of H1
        self.last = self.home + marbles - 1
        # Every seat meets its arrows at the same places, and the first seat's are hole numbers.
        self.arrows = tuple(range(arm_length, self.track, self.holes_per_seat))
        self.places = [
            {self.hole(seat, place): place for place in self._all_places()} for seat in range(seats)
        ]
        self.holes = {hole for places in self.places for hole in places}
        # By seat and place (the centre's, -1, is last): a number for each hole that colours share.
        self.shared = [
            [BASE, *(self.number(seat, place) for place in range(1, self.home))]
            + [BASE] * marbles
            + [self.track + 1]
            for seat in range(seats)
        ]

    def _all_places(self) -> range:
        return range(CENTRE if self.has_centre else BASE, self.last + 1)

    def number(self, seat: int, place: int) -> int:
        """Return the number printed at a place on the track."""
        return (seat * self.holes_per_seat + place - 1) % self.track + 1

    def hole(self, seat: int, place: int) -> str:
        """Name a place as a log does."""
        if place >= self.home:
            return f"H{place - self.home + 1}"
        if place > BASE:
            return str(self.number(seat, place))
        return "base" if place == BASE else "centre"

    def steps(self, place: int) -> int:
        """Return how far along a place is. The centre counts as the hole before the last arrow."""
        return self.arrows[-1] - 1 if place == CENTRE else place


_track = lru_cache(maxsize=32)(Track)


def track_of(spec: WahooSpec) -> Track:
    board, has_centre = spec.board, spec.rules.centre_gate != "none"
    return _track(len(board.seats), board.arm_length, board.marbles, has_centre)


class Route(Struct, frozen=True):
    """One way to count out a roll for one marble, on an empty board."""

    start: int
    end: int
    path: tuple[int, ...]  # every place that it touches, the end too
    needs_clear: frozenset[int] = frozenset()  # where its own colour would block it
    hops: int = 0
    then_waits: bool = False  # it walks onto an arrow, and may not hop on in this turn


class Routes(dict[tuple[int, int], dict[int, Route]]):
    """The routes for a place and a face, by where they end. Each is worked out on first use.

    Arrows stand at least ten holes apart, so no two routes of one roll have the same end.
    """

    def __init__(self, track: Track, rules: Rules) -> None:
        self._track = track
        self._rules = rules
        arrows = track.arrows
        open_at = {"any": arrows, "first": arrows[:1], "not-last": arrows[:-1]}
        self.centre_arrows = open_at[rules.centre_from]  # at which the centre may be entered
        self.centre_exits = arrows[::-1] if rules.centre_to == "any" else arrows[-1:]

    def __missing__(self, key: tuple[int, int]) -> dict[int, Route]:
        routes = self[key] = {route.end: route for route in self._routes(*key)}
        return routes

    def by_hand(self, start: int, end: int, hopped: bool) -> Route:
        """Make a route straight from one place to another, for a move that broke the rules."""
        return self._route(start, (end,), int(hopped))

    def _routes(self, start: int, face: int) -> Iterator[Route]:
        rules = self._rules
        if start == BASE:
            if face in rules.enter:
                yield self._route(start, (1,), 0)
        elif start == CENTRE:
            if face in rules.centre_exit:
                yield from (self._route(start, (arrow,), 0) for arrow in self.centre_exits)
        else:
            for path, hops in self._paths(start, face):
                if path[-1] <= self._track.last:
                    yield self._route(start, path, hops)
                if rules.centre_gate == "before" and path[-1] + 1 in self.centre_arrows:
                    yield self._route(start, (*path, CENTRE), hops, gate=path[-1])
            if rules.centre_gate == "past":
                for path, hops in self._paths(start, face - 1):
                    if (start, *path)[-1] in self.centre_arrows:
                        yield self._route(start, (*path, CENTRE), hops)

    def _paths(self, start: int, pips: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """Yield each path and its number of hops, even those that run past the end of the home."""
        yield tuple(range(start + 1, start + pips + 1)), 0
        arrows = self._track.arrows
        if self._rules.shortcut and start in arrows:
            ahead = arrows[arrows.index(start) + 1 :][:pips]
            for hops in range(1, len(ahead) + 1):
                if hops == len(ahead) or self._rules.leave_shortcut == "any":
                    off = ahead[hops - 1]
                    yield (*ahead[:hops], *range(off + 1, off + pips - hops + 1)), hops

    def _route(
        self, start: int, path: tuple[int, ...], hops: int, gate: int | None = None
    ) -> Route:
        track, rules, end = self._track, self._rules, path[-1]
        clear = (p for p in path if not rules.jump_own or p >= track.home or p in (end, gate))
        walks_onto_arrow = end in track.arrows and not hops and start != CENTRE
        waits = rules.shortcut_wait and walks_onto_arrow
        return Route(start, end, path, frozenset(clear), hops, waits)


routes_of = lru_cache(maxsize=16)(Routes)
