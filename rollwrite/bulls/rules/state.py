"""One game of Raging Bulls, from its first field to its total."""

from collections.abc import Sequence
from typing import Self

from rollwrite.bulls.rules.model import BullsSpec, Dice, Fence, Field, Rank, Rules, Spot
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
from rollwrite.bulls.rules.play import FieldPlay, bull_fault, fence_fault
from rollwrite.core.fault import Fault


class BullsState:
    """A position in a game. `after` returns a new one; `push` and the other verbs change it."""

    def __init__(self, spec: BullsSpec) -> None:
        self.spec = spec
        self.fields: list[FieldPlay] = []  # those opened so far; play is in the last
        self.next_field = 0
        self.dice: Dice | None = None  # rolled, and not yet used
        self.hammers = spec.rules.hammers
        self.ended_by_pass = False

    def fault(self, move: Move) -> Fault | None:
        """Say why this move is not allowed; None if it is."""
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
        """Start playing the field with this index."""
        play = FieldPlay(self.spec.fields[index], self.spec.rules)
        self.fields.append(play)
        self.next_field = index + 1
        return play

    def place_bulls(self, bulls: Sequence[Spot]) -> None:
        self.fields[-1].place_bulls(bulls)

    def take_turn(self, turn: Turn) -> None:
        """Play a turn that has no fault. A field whose printed rolls run out is abandoned."""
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
        """Cross out a hammer for each pass. A pass that finds none ends the game."""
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
        """Say why nothing can be played in the latest field."""
        if self.ended_by_pass:
            return Fault(Rule.GAME_OVER, {"by_pass": True})
        if not self.fields:
            return Fault(Rule.FIELD_ORDER, {"due": self.spec.fields[0]})
        play = self.fields[-1]
        if play.complete or play.abandoned:
            return Fault(Rule.FIELD_CLOSED, {"field": play.field, "abandoned": play.abandoned})
        return None

    def roll_fault(self, dice: Dice) -> Fault | None:
        """Say why these dice, in any order, cannot be the next roll."""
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
        """Say why this roll does not allow this fence, or a pass."""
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
    def fields_to_come(self) -> int:
        return len(self.spec.fields) - self.next_field

    @property
    def finished(self) -> bool:
        """Whether a pass found no hammer, or the last field is complete or abandoned."""
        return self.ended_by_pass or (self.in_last_field and not self.open_field)

    @property
    def hammer_score(self) -> int:
        return self.hammers * self.spec.rules.hammer_points if self.finished else 0

    @property
    def total(self) -> int:
        """The points so far. An open field counts as abandoned."""
        return sum(play.score for play in self.fields) + self.hammer_score

    @property
    def total_if_stopped(self) -> int:
        return self.total - self.hammer_score + self.hammers * self.spec.rules.hammer_points

    @property
    def rank(self) -> Rank | None:
        return self.spec.rank(self.total) if self.finished else None


def most_pens(fences: int) -> int:
    """Return the most pens that so many straight fences can close."""
    return (fences - 1) * (fences - 2) // 2 if fences else 0


def fewest_fences(bulls: int) -> int:
    """Return the fewest straight fences that can pen so many bulls."""
    fences = 3
    while most_pens(fences) < bulls:
        fences += 1
    return fences


def highest_total(spec: BullsSpec) -> int:
    """Return an upper bound on the total of any game, whatever the dice show."""
    rules = spec.rules
    return (
        sum(_highest(field, rules) for field in spec.fields) + rules.hammers * rules.hammer_points
    )


def _highest(field: Field, rules: Rules) -> int:
    if field.rolls and (pens := most_pens(len(field.rolls))) < field.bull_count:
        return pens * field.value
    # A fence has two posts and a post at most two fences, so each fence takes at least one post.
    posts = 2 * sum(field.size) - len(field.missing_posts) - fewest_fences(field.bull_count)
    return field.bull_count * field.value + max(posts, 0) * rules.post_points
