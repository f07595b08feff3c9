"""Who plays with whom, where the marbles stand, and who leads."""

from collections.abc import Collection, Sequence
from copy import copy
from typing import Literal, NamedTuple, Self

from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.track import BASE, CENTRE, track_of

Side = tuple[int, ...]  # a team's seats in the order of play, or a lone player's


class BadSeating(NamedTuple):
    why: Literal["too_few", "unequal", "no_team", "half_team", "one_team"]
    seats: Sequence[int] = ()  # those at fault


def bad_seating(seats: Collection[int], teams: Sequence[Side]) -> BadSeating | None:
    """Say why these seats cannot play together, if they cannot."""
    if not teams:
        return BadSeating("too_few") if len(seats) < 2 else None
    if len({len(team) for team in teams}) > 1:
        return BadSeating("unequal")
    if alone := sorted(set(seats).difference(*teams)):
        return BadSeating("no_team", alone)
    playing = sides_of(seats, teams)
    if absent := [seat for team in playing for seat in team if seat not in seats]:
        return BadSeating("half_team", absent)
    return BadSeating("one_team") if len(playing) < 2 else None


def sides_of(seats: Collection[int], teams: Sequence[Side]) -> tuple[Side, ...]:
    """List the teams that play, or each player alone where there are no teams."""
    if not teams:
        return tuple((seat,) for seat in sorted(seats))
    return tuple(team for team in teams if not set(team).isdisjoint(seats))


Marble = tuple[int, int]  # its seat and its place


class Position:
    """Where every marble stands, and who has won."""

    def __init__(self, spec: WahooSpec, seats: Collection[int]) -> None:
        self.track = track_of(spec)
        self.rules = spec.rules
        self.seats = sorted(seats)
        self.has_teams = bool(spec.board.teams)
        self.sides = sides_of(seats, spec.board.team_seats())
        self.side_of = {seat: side for side in self.sides for seat in side}
        self.marbles = {seat: [BASE] * self.track.marbles for seat in self.seats}
        self.winner: int | None = None  # whose marble came home last
        self._occupants: list[Marble | None] = [None] * (self.track.track + 2)  # by shared hole

    def copy(self) -> Self:
        twin = copy(self)
        twin.marbles = {seat: list(places) for seat, places in self.marbles.items()}
        twin._occupants = list(self._occupants)
        return twin

    def occupant(self, seat: int, place: int) -> Marble | None:
        """Return the marble on this place of a seat's path, if all colours share that hole."""
        return self._occupants[self.track.shared[seat][place]]

    def shift(self, seat: int, start: int, end: int) -> Marble | None:
        """Move a marble without asking the rules, and return the marble that it captures."""
        mine, shared, occupants = self.marbles[seat], self.track.shared[seat], self._occupants
        mine[mine.index(start)] = end
        occupants[shared[start]] = None
        if hole := shared[end]:
            if captured := occupants[hole]:
                theirs = self.marbles[captured[0]]
                theirs[theirs.index(captured[1])] = BASE
            occupants[hole] = seat, end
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
        """Count the marbles that these seats have home."""
        return sum(place >= self.track.home for seat in seats for place in self.marbles[seat])

    def steps(self, *seats: int) -> int:
        """Add up how far these seats' marbles have come."""
        return sum(self.track.steps(place) for seat in seats for place in self.marbles[seat])

    def holes(self, seat: int) -> list[str]:
        """Name the holes of a colour's marbles, farthest first."""
        places = sorted(self.marbles[seat], key=self.track.steps, reverse=True)
        return [self.track.hole(seat, place) for place in places]

    def standings(self) -> list[int]:
        """Rank the seats by marbles home, and then by steps."""
        return sorted(self.seats, key=self._progress, reverse=True)

    def side_standings(self) -> list[Side]:
        """Rank the teams, or the lone players, in the same way."""
        return sorted(self.sides, key=lambda side: self._progress(*side), reverse=True)

    def _progress(self, *seats: int) -> tuple[int, int]:
        return self.home(*seats), self.steps(*seats)
