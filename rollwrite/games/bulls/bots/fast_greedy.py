"""The greedy bot's games without the state, for the thousands that a rank table takes.

Tests hold every turn and every point here to `greedy` playing through the state.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rollwrite.core.chance import Chance
from rollwrite.games.bulls.bots.fast_tables import BLOCKED, herd_of, rolls_of
from rollwrite.games.bulls.bots.greedy import fewest_unused
from rollwrite.games.bulls.notation.rolls import endless_rolls
from rollwrite.games.bulls.rules.geometry import geometry_of
from rollwrite.games.bulls.rules.model import BullsSpec, Dice, Field, Rules, Spot
from rollwrite.games.bulls.rules.moves import Turn
from rollwrite.games.bulls.rules.state import BullsState

Played = list[tuple[Sequence[Spot], list[Turn]]]
_PASS = -1


class Result(NamedTuple):
    total: int
    hammers: int
    ended_by_pass: bool
    fields: list[tuple[bool, int]]  # complete, and score

    @classmethod
    def of(cls, state: BullsState) -> "Result":
        fields = [(play.complete, play.score) for play in state.fields]
        return cls(state.total, state.hammers, state.ended_by_pass, fields)


class FastField:
    """A field with its bulls, to be played any number of times."""

    def __init__(self, field: Field, rules: Rules, bulls: Sequence[Spot]) -> None:
        geometry = geometry_of(field, rules)
        self.bulls = bulls
        self._value, self._post_points = field.value, rules.post_points
        self._geometry, self._rolls = geometry, rolls_of(geometry.grid)
        self._herd = herd_of(geometry.grid, len(bulls))
        self._leaves = self._herd.leaves(bulls, field.ponds)

    def play(
        self,
        rolls: Iterator[Dice],
        hammers: int,
        fields_to_come: int,
        turns: list[Turn] | None = None,
    ) -> tuple[bool, int, int]:
        """Whether it was completed, its score, and the hammers left: -1 if a pass found none."""
        named, marks_of, leaves = self._rolls, self._rolls.marks, self._leaves
        geometry, width = self._geometry, self._herd.width
        posts, twice = geometry.post_count, len(geometry.grid.posts)
        unparted, taken, all_posts = self._herd.start, geometry.missing << twice, (1 << twice) - 1
        most_used = posts - fewest_unused(posts, hammers, fields_to_come)
        never = width * len(self.bulls)
        for dice in rolls if most_used > 0 else ():
            least, choice = never, _PASS
            for bits, legal in named[dice]:
                for fence in legal[taken & bits]:
                    if (unparted & leaves[fence]).bit_count() < least and leaves[fence] != BLOCKED:
                        least, choice = (unparted & leaves[fence]).bit_count(), fence
            if turns is not None:
                chords = geometry.grid.chords
                turns.append(Turn(dice, None if choice == _PASS else chords[choice].fence))
            if choice != _PASS:
                unparted &= leaves[choice]
                marks = marks_of[choice]
                taken |= (taken & marks & all_posts) << twice | marks
            elif (hammers := hammers - 1) < 0:
                break
            else:
                most_used = posts - fewest_unused(posts, hammers, fields_to_come)
            if not unparted or (taken & all_posts).bit_count() >= most_used:
                break
        if not unparted:
            unused = posts - (taken & all_posts).bit_count()
            return True, len(self.bulls) * self._value + unused * self._post_points, hammers
        block = (1 << width) - 1
        penned = sum([not unparted >> start & block for start in range(0, never, width)])
        return False, penned * self._value, hammers


_fixed_field = lru_cache(maxsize=64)(FastField)


class FastGame:
    """A sheet, to be played any number of times."""

    def __init__(self, spec: BullsSpec) -> None:
        self._spec = spec
        self._fixed = [
            _fixed_field(field, spec.rules, field.fixed_bulls) if field.fixed_bulls else None
            for field in spec.fields
        ]

    def __reduce__(self) -> tuple[type["FastGame"], tuple[BullsSpec]]:
        """Only the spec travels to another process."""
        return FastGame, (self._spec,)

    def play(self, chance: Chance, played: Played | None = None) -> Result:
        rules, fields = self._spec.rules, self._spec.fields
        dice, hammers, total = endless_rolls(rules.die, chance), rules.hammers, 0
        scores: list[tuple[bool, int]] = []
        for index, (field, fast) in enumerate(zip(fields, self._fixed, strict=True), 1):
            if not fast:
                spots = geometry_of(field, rules).free_spots
                fast = FastField(field, rules, chance.sample(spots, field.bull_count))
            turns = None
            if played is not None:
                played.append((fast.bulls, turns := list[Turn]()))
            rolls = iter(field.rolls) if field.rolls else dice
            complete, score, hammers = fast.play(rolls, hammers, len(fields) - index, turns)
            scores.append((complete, score))
            total += score
            if hammers < 0:
                return Result(total, 0, True, scores)
        return Result(total + hammers * rules.hammer_points, hammers, False, scores)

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
