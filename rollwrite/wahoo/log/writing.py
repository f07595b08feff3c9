"""A game that was played, written as a log that `check` reads."""

from collections.abc import Iterable, Iterator

from rollwrite.language import Language
from rollwrite.wahoo.log.words import LogWords
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.moves import MarbleMove, Move, Roll
from rollwrite.wahoo.rules.state import GameState


def format_game(
    spec: WahooSpec, seats: Iterable[int], moves: Iterable[Move], language: Language
) -> Iterator[str]:
    """The lines below `game:`. A roll that is not yet used is left out."""
    words, game = LogWords(spec, language), GameState(spec, list(seats))
    yield words.keyed("players", words.colours(game.seats))
    if game.has_teams:
        yield words.teams(game.sides)
    for move in moves:
        if not isinstance(move, Roll):
            places = (move.start, move.end) if isinstance(move, MarbleMove) else ()
            yield words.roll(game.turn, game.die, [game.track.hole(game.mover, p) for p in places])
        elif len(game.contenders) == len(game.opening) + 1 > 1:
            rolls = zip(game.contenders, (*game.opening, move.face), strict=True)
            yield words.keyed("first", ", ".join(f"{words.colour(s)} {face}" for s, face in rolls))
        game.push(move)
    if game.winners:
        yield words.keyed("winner", words.colours(game.winners))
