"""Games of Wahoo from a position, in a line."""

from helpers import check, load, spec_file

from rollwrite.wahoo.rules.state import GameState
from rollwrite.wahoo.rules.track import BASE


def _position(text):
    """`red 6 H1, green` is two players, with their other marbles in the base."""
    return {colour: holes for colour, *holes in map(str.split, text.split(","))}


def played(position, rolls, game="wahoo-partners", keep_going=False, **rules):
    """The result of these rolls, the first of which stands on line 11."""
    marbles = _position(position)
    lines = [f"game: {spec_file(game, rules=rules)}", f"players: {' '.join(marbles)}"]
    lines += [f"at {c}: {' '.join([*holes, *['base'] * 4][:4])}" for c, holes in marbles.items()]
    return check("|".join([*lines, *[""] * (10 - len(lines)), rolls]), keep_going=keep_going)


def rolled(position, face, game="wahoo", **rules):
    """The state in which the first colour named has rolled this face, or these two."""
    spec, marbles = load(game, rules=rules), _position(position)
    seats = [spec.board.seats.index(colour) for colour in marbles]
    state = GameState(spec, seats)
    for seat, holes in zip(seats, marbles.values(), strict=True):
        for hole in holes:
            state.shift(seat, BASE, state.track.places[seat][hole])
    state.set_contenders((seats[0],))
    state.roll(face if isinstance(face, tuple) else (face,))
    return state
