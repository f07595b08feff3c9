"""Games on a screen. Each is played again from its list of moves, so nothing is kept here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.engine.match import Match, PlaysMatches, View
from rollwrite.engine.report import Report
from rollwrite.engine.solo import PlaysSolo, Solo
from rollwrite.games import GAMES
from rollwrite.language import ENGLISH, Message, Named
from rollwrite.log.lines import clean_lines
from rollwrite.referee import Marking


def solo(spec: Spec, moves: Sequence[str]) -> Solo:
    game = GAMES[spec.game]
    if not isinstance(game, PlaysSolo):
        raise RollwriteError(Message("playing.not_solo", title=Named(spec.title)))
    played = game.solo(spec)
    for move in moves:
        played.push(move)
    return played


def report_of(spec: Spec, played: Solo) -> Report:
    referee = GAMES[spec.game].referee(spec, "game.log", 1, Marking())
    return referee.check(clean_lines(played.log(ENGLISH)))


def match(spec: Spec, players: Sequence[str]) -> Match:
    game = GAMES[spec.game]
    if not isinstance(game, PlaysMatches):
        raise RollwriteError(Message("playing.not_a_match", title=Named(spec.title)))
    return game.match(spec, players)


def faces(played: Match) -> list[str]:
    """The rolls that can come now."""
    return [move for move in played.legal_moves() if move.isdecimal()]


def roll(played: Match, seed: str, number: int) -> str:
    """The game's `number`th move. Taking a move back does not change it."""
    # Where no roll is due any face is refused, with the reason.
    return Chance("screen roll", seed, number).choice(faces(played) or ["1"])


def bot_turn(played: Match, bot: str, seed: str, number: int) -> list[str]:
    """A roll, unless one is waiting, and its use, unless it was for the start or is forfeit."""
    moves = [] if played.view().die else [roll(played, seed, number)]
    rolled = played.after(*moves)
    return [*moves, rolled.bot_move(bot)] if rolled.view().die else moves


def captured(before: View, after: View) -> list[str]:
    """Who has more marbles in the base than before."""
    return [
        seat
        for seat, holes in after.marbles.items()
        if holes.count("base") > before.marbles[seat].count("base")
    ]


class Step(NamedTuple):
    before: View
    move: str
    way: tuple[str, ...]  # the holes that a marble passed
    after: Match


def steps(played: Match, moves: Sequence[str]) -> Iterator[Step]:
    for move in moves:
        after = played.after(move)
        way = played.choices(move.partition("-")[0]).routes.get(move, ()) if "-" in move else ()
        yield Step(played.view(), move, way, after)
        played = after
