"""One game of Raging Bulls, from its first field to its total."""

from collections.abc import Sequence
from typing import Self

from rollwrite.bulls.rules.faults import bull_fault, fence_fault
from rollwrite.bulls.rules.model import BullsSpec, Dice, Fence, Rank, Spot
from rollwrite.bulls.rules.moves import (
    Draw,
    GiveUp,
    Move,
    OpenField,
    Pass,
    PlaceBull,
    Roll,
    Rule,
    Turn,
)
from rollwrite.bulls.rules.play import FieldPlay, all_rolls
from rollwrite.core.fault import Fault


class BullsState:
    """`after` gives a new position; `push` and the verbs below it change this one, for speed."""

    def __init__(self, spec: BullsSpec) -> None:
        self.spec = spec
        self.fields: list[FieldPlay] = []  # those opened so far; play is in the last
        self.next_field = 0
        self.dice: Dice | None = None  # rolled, and not yet used
        self.hammers = spec.rules.hammers
        self.ended_by_pass = False

    def legal_moves(self) -> Sequence[Move]:
        """Every roll is listed, so each is as likely as the next. A printed one is listed once."""
        if self.finished:
            return []
        if not (play := self.open_field):
            return [OpenField(self.next_field)]
        if self.dice:
            draws: list[Move] = [Draw(fence) for fence in play.fences_for(self.dice)]
            return [*draws, Pass()] if self.may_pass(self.dice) else draws
        if not play.has_bulls:
            free = (spot for spot in play.geometry.free_spots if spot not in play.bulls)
            return [*map(PlaceBull, free), GiveUp()]
        rolls = [play.printed_roll] if play.printed_roll else all_rolls(self.spec.rules.die)
        return [*map(Roll, rolls), GiveUp()]

    def fault(self, move: Move) -> Fault | None:
        if isinstance(move, OpenField):
            return self._opening_fault(move.index)
        if fault := self.closed_fault():
            return fault
        play = self.fields[-1]
        if isinstance(move, PlaceBull):
            return bull_fault(play, move.spot, play.bulls) or self._count_fault(play.has_bulls)
        if not (play.has_bulls or isinstance(move, GiveUp)):
            return self._count_fault(True)
        if isinstance(move, Draw | Pass) != bool(self.dice):
            return Fault(Rule.TURN_ORDER, {"dice": self.dice})
        if isinstance(move, Roll):
            return self.roll_fault(move.dice)
        if self.dice:
            return self.turn_fault(self.dice, move.fence if isinstance(move, Draw) else None)
        return None

    def after(self, move: Move) -> Self:
        state = self.copy()
        state.push(move)
        return state

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        # Earlier fields never change, so they can be shared.
        twin.fields = [*self.fields[:-1], *(play.copy() for play in self.fields[-1:])]
        return twin

    def push(self, move: Move) -> None:
        """Make a move that has no fault."""
        match move:
            case OpenField():
                self.open(move.index)
            case PlaceBull():
                self.place_bulls([*self.fields[-1].bulls, move.spot])
            case Roll():
                self.dice = move.dice
            case Draw():
                self.take_turn(Turn(self.dice, move.fence))
            case Pass():
                self.take_turn(Turn(self.dice, None))
            case GiveUp():
                self.give_up()

    def open(self, index: int) -> FieldPlay:
        play = FieldPlay(self.spec.fields[index], self.spec.rules)
        self.fields.append(play)
        self.next_field = index + 1
        return play

    def place_bulls(self, bulls: Sequence[Spot]) -> None:
        self.fields[-1].place_bulls(bulls)

    def take_turn(self, turn: Turn) -> None:
        """A field whose printed rolls run out is abandoned."""
        play = self.fields[-1]
        play.turns.append(turn)
        self.dice = None
        if turn.fence:
            play.draw(turn.fence)
        else:
            self.cross_out(1)
        if play.field.rolls and turn.dice:
            play.rolls_used += 1
            if play.rolls_used == len(play.field.rolls):
                self.give_up()

    def cross_out(self, passes: int) -> None:
        """Each pass takes a hammer. One that finds none ends the game at once."""
        self.ended_by_pass |= passes > self.hammers
        self.hammers = max(self.hammers - passes, 0)

    def give_up(self) -> None:
        play = self.fields[-1]
        play.abandoned = not play.complete

    def stop(self) -> None:
        """Give up this field and all that follow, which ends the game."""
        while not self.finished:
            if not self.open_field:
                self.open(self.next_field)
            self.give_up()

    def closed_fault(self) -> Fault | None:
        """Why nothing can be played in the latest field."""
        if self.ended_by_pass:
            return Fault(Rule.GAME_OVER, {"by_pass": True})
        if not self.fields:
            return Fault(Rule.FIELD_ORDER, {"due": self.spec.fields[0]})
        play = self.fields[-1]
        if play.complete or play.abandoned:
            return Fault(Rule.FIELD_CLOSED, {"field": play.field, "abandoned": play.abandoned})
        return None

    def roll_fault(self, dice: Dice) -> Fault | None:
        """The order of the dice does not matter."""
        play, die = self.fields[-1], self.spec.rules.die
        for face in dice:
            if not 1 <= face <= die:
                return Fault(Rule.DIE_RANGE, {"face": face, "die": die})
        if (printed := play.printed_roll) and sorted(printed) != sorted(dice):
            number = play.rolls_used + 1
            facts = {"field": play.field, "number": number, "printed": printed, "dice": dice}
            return Fault(Rule.WRONG_ROLL, facts)
        return None

    def turn_fault(self, dice: Dice, fence: Fence | None) -> Fault | None:
        """Why this roll does not allow this fence, or a pass."""
        if fence:
            return fence_fault(self.fields[-1], fence, dice)
        return None if self.may_pass(dice) else Fault(Rule.PASS_NOT_ALLOWED, {"dice": dice})

    def may_pass(self, dice: Dice) -> bool:
        return self.spec.rules.voluntary_pass or not self.fields[-1].allows_a_fence(dice)

    def _opening_fault(self, index: int) -> Fault | None:
        fields = self.spec.fields
        if self.finished:
            return Fault(Rule.GAME_OVER, {"by_pass": self.ended_by_pass})
        if index == self.next_field and not self.open_field:
            return None
        due = self.open_field.field if self.open_field else fields[self.next_field]
        return Fault(Rule.FIELD_ORDER, {"due": due})

    def _count_fault(self, wrong: bool) -> Fault | None:
        play = self.fields[-1]
        facts = {"field": play.field, "placed": len(play.bulls)}
        return Fault(Rule.BULL_COUNT, facts) if wrong else None

    @property
    def open_field(self) -> FieldPlay | None:
        """The field that is being played; None between two fields, and after the game."""
        if not self.fields or self.ended_by_pass:
            return None
        play = self.fields[-1]
        return None if play.complete or play.abandoned else play

    @property
    def in_last_field(self) -> bool:
        return self.next_field == len(self.spec.fields)

    @property
    def finished(self) -> bool:
        """A pass found no hammer, or the last field is complete or abandoned."""
        return self.ended_by_pass or (self.in_last_field and not self.open_field)

    @property
    def hammer_score(self) -> int:
        return self.hammers * self.spec.rules.hammer_points if self.finished else 0

    @property
    def total(self) -> int:
        """So far, with an open field as though abandoned."""
        return sum([play.score for play in self.fields]) + self.hammer_score

    @property
    def total_if_stopped(self) -> int:
        return self.total - self.hammer_score + self.hammers * self.spec.rules.hammer_points

    @property
    def rank(self) -> Rank | None:
        return self.spec.rank(self.total) if self.finished else None
