"""Where the marbles stand, and who leads."""

from collections.abc import Collection
from copy import copy
from typing import Self

from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.teams import Side, sides_of
from rollwrite.wahoo.rules.track import BASE, CENTRE, track_of

Marble = tuple[int, int]  # its seat and its place


class Position:
    def __init__(self, spec: WahooSpec, seats: Collection[int]) -> None:
        self.track = track_of(spec)
        self.rules = spec.rules
        self.seats = sorted(seats)
        self.has_teams = bool(spec.board.teams)
        self.sides = sides_of(seats, spec.board.team_seats())
        self.side_of = {seat: side for side in self.sides for seat in side}
        self.marbles = {seat: [BASE] * self.track.marbles for seat in self.seats}
        self.winner: int | None = None  # whose marble came home last
        self._shared = self.track.shared
        self._on: list[Marble | None] = [None] * (self.track.track + 2)  # by shared hole

    def copy(self) -> Self:
        twin = copy(self)
        twin.marbles = {seat: list(places) for seat, places in self.marbles.items()}
        twin._on = list(self._on)
        return twin

    def occupant(self, seat: int, place: int) -> Marble | None:
        """The marble on this place of a seat's path, if it is a hole that all colours share."""
        return self._on[self._shared[seat][place]]

    def shift(self, seat: int, start: int, end: int) -> Marble | None:
        """Move a marble by hand. Any marble on that hole goes back to its base, and is given."""
        mine, shared, on = self.marbles[seat], self._shared[seat], self._on
        mine[mine.index(start)] = end
        on[shared[start]] = None
        if hole := shared[end]:
            if captured := on[hole]:
                theirs = self.marbles[captured[0]]
                theirs[theirs.index(captured[1])] = BASE
            on[hole] = seat, end
            return captured
        if end != BASE and all(map(self.is_home, self.side_of[seat])):
            self.winner = seat
        return None

    def is_safe(self, place: int) -> bool:
        """Whether no one may land on a marble at this place of its own path."""
        safe = self.rules.safe
        return (
            (place == 1 and "start" in safe)
            or (place == CENTRE and "centre" in safe)
            or (place in self.track.arrows and "arrows" in safe)
        )

    def is_home(self, seat: int) -> bool:
        return min(self.marbles[seat]) >= self.track.home

    @property
    def winners(self) -> Side:
        return () if self.winner is None else self.side_of[self.winner]

    def home(self, *seats: int) -> int:
        """How many marbles these seats have home."""
        return sum(place >= self.track.home for seat in seats for place in self.marbles[seat])

    def steps(self, *seats: int) -> int:
        return sum(self.track.steps(place) for seat in seats for place in self.marbles[seat])

    def holes(self, seat: int) -> list[str]:
        """Where a colour's marbles stand, farthest first."""
        places = sorted(self.marbles[seat], key=self.track.steps, reverse=True)
        return [self.track.hole(seat, place) for place in places]

    def standings(self) -> list[int]:
        """The seats by marbles home, and then by steps."""
        return sorted(self.seats, key=self._merit, reverse=True)

    def side_standings(self) -> list[Side]:
        return sorted(self.sides, key=lambda side: self._merit(*side), reverse=True)

    def _merit(self, *seats: int) -> tuple[int, int]:
        return self.home(*seats), self.steps(*seats)
