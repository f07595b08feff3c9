"""A game that is judged as it is played, move by move."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rollwrite.bulls.bots.strong import hint
from rollwrite.bulls.log.writing import fence_of, format_dice, format_game
from rollwrite.bulls.referee.explain import cause
from rollwrite.bulls.rules.model import BullsSpec, Spot
from rollwrite.bulls.rules.moves import Draw, GiveUp, Move, OpenField, Pass, PlaceBull, Roll
from rollwrite.bulls.rules.play import FieldPlay, endless_rolls
from rollwrite.bulls.rules.solutions import ABANDON, PASS
from rollwrite.bulls.rules.state import BullsState
from rollwrite.bulls.screen.fields import FieldScore, field_score
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Language, Message, Quoted

_FIELD = re.compile(r"field( \d\d?,\d\d?)*", re.ASCII)
_ROLL = re.compile(r"\d\d? \d\d? \d\d?", re.ASCII)
_FENCE = re.compile(r"[NESW]\d\d?-[NESW]\d\d?", re.ASCII)


class Position(Struct):
    """The state of a solo game, as the browser shows it."""

    fields: list[FieldScore]  # those that were opened; play is in the last
    due: Literal["field", "roll", "fence", "nothing"]
    dice: list[int]  # rolled, and not yet used
    fences: list[str]  # all that they allow
    may_pass: bool
    rolls: list[list[int]]  # the field's printed ones that are still to come
    hammers: int
    hammer_score: int
    ended_by_pass: bool
    total: int
    rank: str  # empty until the game is over


class BullsSolo:
    """A solo game, replayed from the list of moves that the browser stores.

    A move is "field" with any bulls that were rolled for it, as "field 2,3 4,4"; a roll, as
    "3 5 5"; a fence, as "N3-E5"; "pass"; or "abandon".
    """

    def __init__(self, spec: BullsSpec) -> None:
        self._spec = spec
        self._state = BullsState(spec)

    def push(self, move: str) -> None:
        """Make a move, or raise RollwriteError with the reason against it."""
        for step in self._steps(move):
            if fault := self._state.fault(step):
                raise RollwriteError(cause(fault))
            self._state.push(step)

    def _steps(self, move: str) -> list[Move]:
        if _FIELD.fullmatch(move):
            spots = (Spot(*map(int, spot.split(","))) for spot in move.split()[1:])
            return [OpenField(self._state.next_field), *map(PlaceBull, spots)]
        if _ROLL.fullmatch(move):
            first, second, third = map(int, move.split())
            return [Roll((first, second, third))]
        if _FENCE.fullmatch(move):
            return [Draw(fence_of(move))]
        if move in (PASS, ABANDON):
            return [Pass() if move == PASS else GiveUp()]
        raise RollwriteError(Message("playing.no_move", move=Quoted(move)))

    def by_chance(self, seed: str) -> str:
        """Roll what is due, the dice or the next field's bulls, and return it as a move."""
        state, rules = self._state, self._spec.rules
        if play := state.open_field:
            chance = Chance("screen roll", seed, state.next_field, len(play.turns))
            return format_dice(play.printed_roll or next(endless_rolls(rules.die, chance)))
        if state.finished:
            return "field"  # which is refused, with the reason
        play = FieldPlay(self._spec.fields[state.next_field], rules)
        chance = Chance("screen bulls", seed, state.next_field)
        bulls = chance.sample(play.geometry.free_spots, play.field.bull_count - len(play.bulls))
        return " ".join(["field", *map(str, bulls)])

    def hint(self) -> str | None:
        """Return the move that the strong bot would make."""
        move = hint(self._state)
        if isinstance(move, Draw):
            return str(move.fence)
        return None if move is None else PASS if isinstance(move, Pass) else ABANDON

    def position(self) -> Position:
        state = self._state
        play, dice, rank = state.open_field, state.dice, state.rank
        due: Literal["field", "roll", "fence", "nothing"] = (
            "nothing" if state.finished else "fence" if dice else "roll" if play else "field"
        )
        return Position(
            [*map(field_score, state.fields)],
            due,
            list(dice or ()),
            [*map(str, play.fences_for(dice))] if play and dice else [],
            not state.fault(Pass()),
            [*map(list, play.field.rolls[play.rolls_used + bool(dice) :])] if play else [],
            state.hammers,
            state.hammer_score,
            state.ended_by_pass,
            state.total,
            rank.name if rank else "",
        )

    def redrawn(self, field: int, turns: Sequence[str]) -> FieldScore:
        """Score a field with these turns in place of the player's."""
        play = FieldPlay(self._spec.fields[field], self._spec.rules)
        if field < len(self._state.fields):
            play.place_bulls(self._state.fields[field].bulls)
        for fence in filter(_FENCE.fullmatch, turns):
            play.draw(fence_of(fence))
        return field_score(play)

    def log(self, language: Language) -> list[str]:
        return list(format_game(self._state, language))
