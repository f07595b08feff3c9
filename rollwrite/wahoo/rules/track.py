"""The track: which holes there are, and which follows which.

A marble's *place* counts the steps along its own path: 0 is the base, 1 the start, and the home
follows the last track hole.
"""

from functools import lru_cache

from rollwrite.wahoo.rules.model import WahooSpec

BASE = 0
CENTRE = -1


class Track:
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
        """The number printed at a place on the track."""
        return (seat * self.holes_per_seat + place - 1) % self.track + 1

    def hole(self, seat: int, place: int) -> str:
        """A place by the name that a log gives it."""
        if place >= self.home:
            return f"H{place - self.home + 1}"
        if place > BASE:
            return str(self.number(seat, place))
        return "base" if place == BASE else "centre"

    def steps(self, place: int) -> int:
        """How far along a marble is. The centre counts as the hole before the last arrow."""
        return self.arrows[-1] - 1 if place == CENTRE else place


_track = lru_cache(maxsize=32)(Track)


def track_of(spec: WahooSpec) -> Track:
    board, has_centre = spec.board, spec.rules.centre_gate != "none"
    return _track(len(board.seats), board.arm_length, board.marbles, has_centre)
