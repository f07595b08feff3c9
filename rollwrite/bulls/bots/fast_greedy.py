"""The greedy bot's games without the state, for the thousands that a rank table takes.

Tests hold every turn and every point here to `greedy` playing through the state.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rollwrite.bulls.bots.fast_herd import herd_of
from rollwrite.bulls.bots.fast_rolls import DRAWN, TWICE, Roll, rolls_of
from rollwrite.bulls.bots.greedy import fewest_unused
from rollwrite.bulls.rules.geometry import geometry_of
from rollwrite.bulls.rules.model import BullsSpec, Dice, Field, Rules, Spot
from rollwrite.bulls.rules.moves import Turn
from rollwrite.bulls.rules.state import BullsState
from rollwrite.bulls.spec.rolls import endless_rolls
from rollwrite.core.chance import Chance

Played = list[tuple[Sequence[Spot], list[Turn]]]
_PASS = -1


class Outcome(NamedTuple):
    total: int
    hammers: int
    ended_by_pass: bool
    fields: list[tuple[bool, int]]  # complete, and score

    @classmethod
    def of(cls, state: BullsState) -> "Outcome":
        fields = [(play.complete, play.score) for play in state.fields]
        return cls(state.total, state.hammers, state.ended_by_pass, fields)


class FastField:
    """A field with its bulls, to be played any number of times."""

    def __init__(self, field: Field, rules: Rules, bulls: Sequence[Spot]) -> None:
        geometry = geometry_of(field, rules)
        self.bulls = bulls
        self._value, self._post_points = field.value, rules.post_points
        self._geometry, self._rolls = geometry, rolls_of(geometry.grid, rules.die)
        self._herd = herd_of(geometry.grid, len(bulls))
        self._cuts = self._herd.cuts(bulls, field.ponds)
        self._slots = self._rolls.first_slots(geometry)
        # The first two fences have the most choices, in positions that come again and again.
        # Until the second is drawn, `unparted` tells the whole position.
        self._openings: defaultdict[int, dict[Roll, int]] = defaultdict(dict)

    def play(
        self,
        rolls: Iterator[Dice],
        hammers: int,
        fields_to_come: int,
        turns: list[Turn] | None = None,
    ) -> tuple[bool, int, int]:
        """Whether it was completed, its score, and the hammers left: -1 if a pass found none."""
        named, marks, cuts = self._rolls.named, self._rolls.marks, self._cuts
        unparted, slots, openings = self._herd.start, self._slots[:], self._openings
        posts = unused = self._geometry.post_count
        fewest, after_first = fewest_unused(posts, hammers, fields_to_come), posts - 2
        for dice in rolls if unused > fewest else ():
            roll = named[dice]
            if unused < after_first or (choice := openings[unparted].get(roll)) is None:
                most, choice = -1, _PASS
                for table, row, column in roll.pairs:
                    for fence in table[slots[row]][slots[column]]:
                        if (parts := (unparted & cuts[fence]).bit_count()) > most and cuts[fence]:
                            most, choice = parts, fence
                if unused >= after_first:
                    openings[unparted][roll] = choice
            if turns is not None:
                chords = self._geometry.grid.chords
                turns.append(Turn(dice, None if choice == _PASS else chords[choice].fence))
            if choice != _PASS:
                unparted ^= unparted & cuts[choice]
                # Written out for each end, since a loop here would slow every game.
                start, start_bit, end, end_bit, level = marks[choice]
                if slots[start] & start_bit:
                    slots[start + TWICE] += start_bit
                else:
                    slots[start] += start_bit
                    unused -= 1
                if slots[end] & end_bit:
                    slots[end + TWICE] += end_bit
                else:
                    slots[end] += end_bit
                    unused -= 1
                if level:
                    slots[start + DRAWN] += level
            elif (hammers := hammers - 1) < 0:
                break
            else:
                fewest = fewest_unused(posts, hammers, fields_to_come)
            if not unparted or unused <= fewest:
                break
        if not unparted:
            return True, len(self.bulls) * self._value + unused * self._post_points, hammers
        return False, (len(self.bulls) - self._herd.loose(unparted)) * self._value, hammers


@lru_cache(maxsize=64)
def _if_fixed(field: Field, rules: Rules) -> FastField | None:
    return FastField(field, rules, field.fixed_bulls) if field.fixed_bulls else None


class FastGame:
    """A sheet, to be played any number of times."""

    def __init__(self, spec: BullsSpec) -> None:
        self._spec = spec
        # Each field, its player if its bulls are printed, and how many fields follow it.
        self._fields = [
            (field, _if_fixed(field, spec.rules), len(spec.fields) - place)
            for place, field in enumerate(spec.fields, 1)
        ]

    def __reduce__(self) -> tuple[type["FastGame"], tuple[BullsSpec]]:
        """Only the spec travels to another process."""
        return FastGame, (self._spec,)

    def play(self, chance: Chance, played: Played | None = None) -> Outcome:
        rules = self._spec.rules
        dice, hammers, total = endless_rolls(rules.die, chance), rules.hammers, 0
        scores: list[tuple[bool, int]] = []
        for field, fast, to_come in self._fields:
            if not fast:
                spots = geometry_of(field, rules).free_spots
                fast = FastField(field, rules, chance.sample(spots, field.bull_count))
            turns = None
            if played is not None:
                played.append((fast.bulls, turns := list[Turn]()))
            rolls = iter(field.rolls) if field.rolls else dice
            complete, score, hammers = fast.play(rolls, hammers, to_come, turns)
            scores.append((complete, score))
            total += score
            if hammers < 0:
                return Outcome(total, 0, True, scores)
        return Outcome(total + hammers * rules.hammer_points, hammers, False, scores)

    def play_in_full(self, chance: Chance) -> BullsState:
        """The same game, with its turns."""
        played: Played = []
        self.play(chance, played)
        state = BullsState(self._spec)
        for index, (bulls, turns) in enumerate(played):
            state.open(index)
            state.place_bulls(bulls)
            for turn in turns:
                state.take_turn(turn)
            if state.open_field:
                state.give_up()
        return state
