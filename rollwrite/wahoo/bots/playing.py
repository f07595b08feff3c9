"""One simulated game."""

from collections.abc import Sequence
from typing import NamedTuple

from rollwrite.core.chance import Chance
from rollwrite.language import ENGLISH
from rollwrite.wahoo.bots.bot import Bot
from rollwrite.wahoo.log.writing import format_game
from rollwrite.wahoo.rules.model import FACES, WahooSpec
from rollwrite.wahoo.rules.moves import Move, Roll
from rollwrite.wahoo.rules.state import GameState

# No rules leave every marble stuck, but on a crowded board captures can undo progress for ever.
# A game is given up here, so that its log stays within what `check` reads.
MOST_ROLLS = 90_000


class Result(NamedTuple):
    rolls: int
    first: int
    winners: tuple[int, ...]  # none where the game was given up


def play_game(
    spec: WahooSpec, bots: Sequence[Bot], chance: Chance, with_log: bool
) -> tuple[Result, list[str]]:
    """Every seat plays, each by its own bot."""
    game = GameState(spec, range(len(spec.board.seats)))
    moves: list[Move] = []
    while len(game.contenders) > 1:
        moves.append(Roll(chance.roll(FACES)))
        game.push(moves[-1])
    rolls = 0
    while game.winner is None and rolls < MOST_ROLLS:
        game.roll(chance.roll(FACES))
        move = bots[game.turn](game)
        if with_log:
            moves += Roll(game.die), move
        game.push(move)
        rolls += 1
    log = list(format_game(spec, game.seats, moves, ENGLISH)) if with_log else []
    return Result(rolls, game.contenders[0], game.winners), log
