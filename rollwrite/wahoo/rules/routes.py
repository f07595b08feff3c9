"""The ways to count out a roll on an empty board."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from rollwrite.wahoo.rules.model import Rules
from rollwrite.wahoo.rules.track import BASE, CENTRE, Track


class Route(Struct, frozen=True):
    start: int
    end: int
    path: tuple[int, ...]  # every place that it touches, the end too
    needs_clear: frozenset[int] = frozenset()  # where its own colour would block it
    hops: int = 0
    then_waits: bool = False  # it walks onto an arrow, and may not hop on in this turn


class Routes(dict[tuple[int, int], dict[int, Route]]):
    """From a place and a roll to the routes, by where they end. Each is worked out once.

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
        """A marble picked up and put down, whatever lies between."""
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
        """Along the track, and by each allowed number of hops, even past the end of the home."""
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
