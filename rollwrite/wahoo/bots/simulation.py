"""Simulated games, and what `simulate` reports about them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from rollwrite.core.chance import Chance
from rollwrite.core.tables import table_lines
from rollwrite.language import ENGLISH, Language, Listed, Message, Text
from rollwrite.simulation import Rate, Simulation
from rollwrite.wahoo.bots.bot import BOTS, Bot
from rollwrite.wahoo.log.words import Seat, format_game
from rollwrite.wahoo.rules.model import FACES, WahooSpec
from rollwrite.wahoo.rules.position import sides_of
from rollwrite.wahoo.rules.state import GameState, Move, Roll

# No rules leave every marble stuck, but on a crowded board captures can undo progress for ever.
# A game is given up here, so that its log stays within what `check` reads.
MOST_ROLLS = 90_000


class Outcome(NamedTuple):
    rolls: int
    first: int
    winners: tuple[int, ...]  # none where the game was given up


def play_game(
    spec: WahooSpec, bots: Sequence[Bot], chance: Chance, with_log: bool
) -> tuple[Outcome, list[str]]:
    """Play one game in which every seat has its own bot, and return it with its log."""
    game = GameState(spec, range(len(spec.board.seats)))
    moves: list[Move] = []
    while len(game.contenders) > 1:
        moves.append(Roll(chance.roll(FACES)))
        game.push(moves[-1])
    rolls = 0
    while game.winner is None and rolls < MOST_ROLLS:
        game.roll(tuple(chance.roll(FACES) for _ in range(spec.rules.dice)))
        if with_log:
            moves += map(Roll, game.rolled)
        while game.dice:
            move = bots[game.turn](game)
            if with_log:
                moves.append(move)
            game.push(move)
        rolls += 1
    log = list(format_game(spec, game.seats, moves, ENGLISH)) if with_log else []
    return Outcome(rolls, game.contenders[0], game.winners), log


class GameSimulation(Simulation[Outcome]):
    """Counts the length of the games, and who wins them."""

    measure = Message("wahoo-simulate.measure")
    batch = 20

    def __init__(self, spec: WahooSpec, bot: str, cores: int) -> None:
        super().__init__()
        self._colours = spec.board.seats
        self._has_teams = bool(spec.board.teams)
        self._sides = sides_of(range(len(self._colours)), spec.board.team_seats())
        self.play = partial(play_game, spec, [BOTS[bot]] * len(self._colours))
        self._wins: Counter[int] = Counter()  # by seat; partners win together
        self._first_wins = self._unfinished = 0

    def record(self, outcome: Outcome) -> None:
        self.tally.add(outcome.rolls)
        self._wins.update(outcome.winners)
        self._first_wins += outcome.first in outcome.winners
        self._unfinished += not outcome.winners

    def _rate(self, games: int) -> Rate:
        return Rate(games, self.tally.size)

    def as_json(self) -> dict[str, Any]:
        colours = self._colours
        wins = [self._rate(self._wins[seat]).as_json() for seat in range(len(colours))]
        result = {
            "rolls": self.tally.as_json(),
            "wins": [{"seat": colour, **wins[seat]} for seat, colour in enumerate(colours)],
            "first_player_wins": self._rate(self._first_wins).as_json(),
            "unfinished": self._unfinished,
        }
        if self._has_teams:
            result["team_wins"] = [
                {"team": [colours[seat] for seat in side], **wins[side[0]]} for side in self._sides
            ]
        return result

    def lines(self, language: Language) -> list[str]:
        who, starter = ("team", "starting_team") if self._has_teams else ("seat", "starter")
        wins: list[tuple[Text, int]] = [
            (Listed(Seat(self._colours[seat]) for seat in side), self._wins[side[0]])
            for side in self._sides
        ]
        wins.append((Message(f"wahoo-simulate.{starter}"), self._first_wins))
        rows = [(language.show(name), language.show(self._rate(n).describe())) for name, n in wins]
        headings = language(f"wahoo-simulate.{who}"), language("wahoo-simulate.wins")
        lines = list(table_lines([headings, *rows]))
        if self._unfinished:
            lines += ["", language("wahoo-simulate.endless", n=self._unfinished, most=MOST_ROLLS)]
        return lines
