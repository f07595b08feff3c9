"""Simulated games of Raging Bulls: the loop that every bot plays in."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from rollwrite.bulls.geometry import ground_of
from rollwrite.bulls.log import format_bulls, format_turn
from rollwrite.bulls.model import BullsSpec, Dice, Fence, Field, Rules, Spot
from rollwrite.bulls.rules import FieldPlay, all_rolls
from rollwrite.core.chance import Chance


class Stakes(NamedTuple):
    """What a bot knows of the rest of the game as it enters a field."""

    hammers: int
    fields_to_come: int


class FieldRecord(NamedTuple):
    bulls: Sequence[Spot]
    turns: list[tuple[Dice, Fence | None]]
    complete: bool
    score: int
    hammers: int  # left afterwards; -1 if a pass ended the game


class GameRecord(NamedTuple):
    fields: list[FieldRecord]
    hammers: int
    total: int


Bot = Callable[[Field, Rules, Sequence[Spot], Iterator[Dice], Stakes], FieldRecord]


class Strategy(Protocol):
    """A bot's two decisions, for one field."""

    def __init__(self, play: FieldPlay) -> None: ...
    def gives_up(self, stakes: Stakes) -> bool: ...
    def choose(self, fences: list[Fence]) -> Fence: ...


def through_the_rules(strategy: type[Strategy]) -> Bot:
    """A bot that is offered only what the referee's own rules allow."""

    def bot(
        field: Field, rules: Rules, bulls: Sequence[Spot], rolls: Iterator[Dice], stakes: Stakes
    ) -> FieldRecord:
        play = FieldPlay(field, rules)
        play.place_bulls(bulls)
        player, hammers = strategy(play), stakes.hammers
        turns: list[tuple[Dice, Fence | None]] = []
        while hammers >= 0 and not play.complete:
            if player.gives_up(Stakes(hammers, stakes.fields_to_come)) or not (
                dice := next(rolls, None)
            ):
                break
            fences = play.fences_for(dice)
            turns.append((dice, player.choose(fences) if fences else None))
            if fence := turns[-1][1]:
                play.draw(fence)
            else:
                hammers -= 1
        return FieldRecord(bulls, turns, play.complete, play.score, hammers)

    return bot


def endless_rolls(die: int, chance: Chance) -> Iterator[Dice]:
    rolls, random, count = all_rolls(die), chance.random, die**3
    while True:
        yield rolls[int(random() * count)]


def play_game(spec: BullsSpec, bot: Bot, chance: Chance) -> GameRecord:
    rules, hammers = spec.rules, spec.rules.hammers
    dice = endless_rolls(rules.die, chance)
    records: list[FieldRecord] = []
    for index, field in enumerate(spec.fields, 1):
        bulls = field.fixed_bulls or chance.sample(
            ground_of(field, rules).free_spots, field.bull_count
        )
        rolls = iter(field.rolls) if field.rolls else dice
        records.append(bot(field, rules, bulls, rolls, Stakes(hammers, len(spec.fields) - index)))
        hammers = records[-1].hammers
        if hammers < 0:
            break
    left = max(hammers, 0)
    return GameRecord(records, left, sum(r.score for r in records) + left * rules.hammer_points)


def log_lines(spec: BullsSpec, game: GameRecord) -> Iterator[str]:
    """The game as a log, with its scores as claims for `check` to confirm."""
    for field, record in zip(spec.fields, game.fields, strict=False):
        yield f"field {field.name}"
        yield format_bulls(record.bulls)
        yield from (format_turn(*turn) for turn in record.turns)
        if not record.complete and record.hammers >= 0:
            yield "abandon"
        yield f"score: {record.score}"
    yield f"total: {game.total}"
