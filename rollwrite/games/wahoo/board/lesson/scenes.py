"""The moves that the lesson shows. Each is played out under the spec's own rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.games.wahoo.rules.moves import MarbleMove
from rollwrite.games.wahoo.rules.routes import Route
from rollwrite.games.wahoo.rules.state import GameState
from rollwrite.games.wahoo.rules.track import BASE, CENTRE, track_of

LEARNER = 0  # the seat at the bottom of the page


class Scene(NamedTuple):
    topic: str
    before: GameState  # with the die rolled
    route: Route
    blocked: Route | None = None  # what the player would have liked, and may not do

    @property
    def captured(self) -> tuple[int, int] | None:
        return self.before.occupant(self.before.mover, self.route.end)


def scenes(spec: WahooSpec) -> Iterator[Scene]:
    rules, track = spec.rules, track_of(spec)
    side = GameState(spec, range(track.seats)).side_of[LEARNER]
    first, home = track.arrows[0], list(range(track.home, track.last + 1))

    def scene(topic: str, face: int, move: tuple[int, int], *more: int) -> Scene:
        return _scene(spec, topic, {LEARNER: [move[0], *more]}, LEARNER, face, move)

    yield scene("enter", max(rules.enter), (BASE, 1))
    yield scene("move", 3, (1, 4))
    face = 2 if rules.jump_own else 3
    own = scene("own", face, (3, 3 + face), 1)
    yield own._replace(blocked=own.before.routes[1, face][1 + face])
    # Beside the rival's own base, so that one picture shows where its marble goes.
    rival = next(seat for seat in range(track.seats) if seat not in side)
    start = rival * track.holes_per_seat + 1
    yield _scene(spec, "capture", {LEARNER: [start], rival: [3]}, LEARNER, 2, (start, start + 2))
    if rules.shortcut:
        yield scene("arrows", 2, (first, track.arrows[2]))
    if track.has_centre:
        yield scene("centre", 2, (first - (3 if rules.centre_gate == "before" else 1), CENTRE))
        yield scene("out", min(rules.centre_exit), (CENTRE, track.arrows[-1]))
    yield scene("home", 4, (track.home - 3, track.home + 1))
    if len(side) == 1:
        yield scene("win", 2, (track.home - 2, track.home), *home[1:])
        return
    partner = side[1]
    near = track.places[partner]["1"]
    roller = LEARNER if rules.finished_helps else partner
    yield _scene(spec, "partners", {LEARNER: home, partner: [near]}, roller, 2, (near, near + 2))


def _scene(
    spec: WahooSpec,
    topic: str,
    places: Mapping[int, Sequence[int]],
    roller: int,
    face: int,
    move: tuple[int, int],
) -> Scene:
    state = GameState(spec, range(len(spec.board.seats)))
    for seat, own in places.items():
        for place in own:
            state.shift(seat, BASE, place)
    state.narrow_start((roller,))
    state.roll(face)
    assert state.fault(MarbleMove(*move)) is None, topic
    return Scene(topic, state, state.route_of(MarbleMove(*move)))
