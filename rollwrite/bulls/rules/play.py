"""One field: which fences it allows, which bulls are penned, and what that scores."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from rollwrite.bulls.rules.geometry import Chord, geometry_of
from rollwrite.bulls.rules.model import Dice, Fence, Field, Post, Rules, Spot
from rollwrite.bulls.rules.moves import Rule, Turn


@cache
def all_rolls(die: int) -> list[Dice]:
    """In an order that seeds depend on."""
    faces = range(1, die + 1)
    return list(product(faces, faces, faces))


def shows(dice: Dice, numbers: tuple[int, int]) -> bool:
    """Whether two of these dice have these numbers."""
    first, second = numbers
    return first in dice and dice.count(second) > (first == second)


class FieldPlay:
    """One field of a game, with the fences drawn so far."""

    def __init__(self, field: Field, rules: Rules) -> None:
        self.field = field
        self.rules = rules
        self.geometry = geometry_of(field, rules)
        self.chords: list[Chord] = []
        self.turns: list[Turn] = []  # as the game's state was told them
        self.rolls_used = 0  # of the printed ones
        self.abandoned = False
        self.complete = False
        self.bulls: tuple[Spot, ...] = ()
        self._bulls = self._unparted = self._used = self._used_twice = 0
        self._penned = (0, 0)  # the count, after so many fences
        if not isinstance(field.bulls, int):
            self.place_bulls(field.bulls)

    def takes_bulls(self, bulls: Sequence[Spot]) -> bool:
        """Whether these can be all of the field's bulls."""
        spots, wanted = set(bulls), self.field.bulls
        if isinstance(wanted, int):
            return len(bulls) == len(spots) == wanted and spots <= self.geometry.free_set
        return sorted(bulls) == sorted(wanted)

    def place_bulls(self, bulls: Sequence[Spot]) -> None:
        self.bulls = tuple(bulls)
        self._bulls, self._unparted = self.geometry.grid.herd(bulls)

    def fault(self, fence: Fence, dice: Dice | None) -> Rule | None:
        """The first rule that this fence breaks. Without dice, any roll is allowed for."""
        geometry = self.geometry
        chord = geometry.grid.chord(fence)
        if not chord or chord.ends & geometry.missing:
            return Rule.SAME_SIDE if all(map(geometry.has, fence)) else Rule.NO_SUCH_POST
        if dice and not shows(dice, chord.numbers):
            return Rule.DICE_MISMATCH
        if chord.through & self._bulls:
            return Rule.THROUGH_BULL
        if chord.through & geometry.ponds:
            return Rule.THROUGH_POND
        return self._reuse_fault(chord, dice) if chord.ends & self._used else None

    def _reuse_fault(self, chord: Chord, dice: Dice | None) -> Rule | None:
        both_used = chord.ends & self._used == chord.ends
        if both_used and chord in self.chords:
            return Rule.FENCE_REPEATED
        if chord.ends & self._used_twice:
            return Rule.POST_EXHAUSTED
        first, second = chord.numbers
        if not dice:
            # In some order, pairs build any chain. Only a triple can close it into a ring.
            ring = self.ring(chord.fence) if both_used else []
            allowed = not ring or any(a.number == b.number for a, b in ring)
        elif both_used or first == second:
            allowed = dice[0] == dice[1] == dice[2]
        else:
            allowed = dice.count(first if chord.start & self._used else second) == 2
        return None if allowed else Rule.POST_USED

    def ring(self, fence: Fence) -> list[Fence]:
        """The ring of fences, post to post, that this one would close; or nothing."""
        ring, here = [fence], fence.end
        while here != fence.start:
            onward = [f for f in self.fences if here in f and f is not ring[-1]]
            if not onward:
                return []
            ring.append(onward[0])
            here = onward[0].end if onward[0].start == here else onward[0].start
        return ring

    def fences_for(self, dice: Dice) -> list[Fence]:
        """Every fence that this roll allows."""
        return list(self._allowed(dice))

    def allows_a_fence(self, dice: Dice) -> bool:
        return any(self._allowed(dice))

    def _allowed(self, dice: Dice) -> Iterator[Fence]:
        low, middle, high = sorted(dice)
        grid = self.geometry.grid
        # A quick sieve before `fault`: a post is used again only if its number came more than once.
        again = grid.posts_numbered.get(middle, 0) if middle in (low, high) else 0
        spent = self._used_twice | self._used & ~again
        return (
            chord.fence
            for numbers in dict.fromkeys([(low, middle), (low, high), (middle, high)])
            for chord in grid.chords_named(*numbers)
            if not chord.ends & spent and not self.fault(chord.fence, dice)
        )

    def draw(self, fence: Fence) -> None:
        """Draw a fence that has no fault."""
        chord = self.geometry.grid.chord(fence)
        assert chord
        self.chords.append(chord)
        ends = chord.ends
        self._used_twice |= self._used & ends
        self._used |= ends
        self._unparted &= chord.same_side or self.geometry.grid.same_side(chord)
        self.complete = not self._unparted

    def chord_of(self, turn: Turn) -> Chord | None:
        """The turn's fence, if this field would allow the turn with no bull and no other fence."""
        geometry, (dice, fence) = self.geometry, turn
        chord = geometry.grid.chord(fence) if fence else None
        if not chord or chord.ends & geometry.missing or chord.through & geometry.ponds:
            return None
        rolled = dice and min(dice) >= 1 and max(dice) <= self.rules.die
        return chord if dice and rolled and shows(dice, chord.numbers) else None

    def try_turn(self, turn: Turn, chord: Chord) -> bool:
        """The quick way through a long log, for an open field that prints no rolls.

        `chord` is from `chord_of`. False, with nothing changed, if the turn is not allowed.
        """
        if chord.through & self._bulls or self.complete:
            return False
        if again := chord.ends & self._used:
            if self._reuse_fault(chord, turn.dice):
                return False
            self._used_twice |= again
        # The rest of `draw`, to spare most lines of a log a call.
        self.turns.append(turn)
        self.chords.append(chord)
        self._used |= chord.ends
        self._unparted &= chord.same_side or self.geometry.grid.same_side(chord)
        self.complete = not self._unparted
        return True

    def after(self, fence: Fence) -> "FieldPlay":
        """The field as it would be with this fence."""
        trial = self.copy()
        trial.draw(fence)
        return trial

    def copy(self) -> "FieldPlay":
        twin = object.__new__(FieldPlay)
        vars(twin).update(vars(self))
        twin.chords, twin.turns = self.chords[:], self.turns[:]
        return twin

    def is_penned(self, bull: Spot) -> bool:
        """Fences alone part this bull from the border and from every other bull."""
        return not self._unparted & self.geometry.grid.rows[bull]

    def is_used(self, post: Post) -> bool:
        return bool(self.geometry.grid.post_bits[post] & self._used)

    def fences_at(self, post: Post) -> list[Fence]:
        return [fence for fence in self.fences if post in fence]

    @property
    def has_bulls(self) -> bool:
        return len(self.bulls) == self.field.bull_count

    @property
    def printed_roll(self) -> Dice | None:
        """The one that is due, on a sheet that prints its rolls."""
        rolls = self.field.rolls
        return rolls[self.rolls_used] if self.rolls_used < len(rolls) else None

    @property
    def fences(self) -> list[Fence]:
        return [chord.fence for chord in self.chords]

    @property
    def unparted(self) -> list[int]:
        """For each bull, the other bulls and border points that no fence parts it from."""
        return [self.geometry.grid.row_of(self._unparted, bull) for bull in self.bulls]

    @property
    def loose(self) -> list[Spot]:
        rows, unparted = self.geometry.grid.rows, self._unparted
        return [bull for bull in self.bulls if unparted & rows[bull]]

    @property
    def penned(self) -> int:
        if self.complete:
            return len(self.bulls)
        if self._penned[1] != len(self.chords):
            self._penned = len(self.bulls) - len(self.loose), len(self.chords)
        return self._penned[0]

    @property
    def unused_posts(self) -> int:
        return self.geometry.post_count - self._used.bit_count()

    @property
    def score(self) -> int:
        if self.complete:
            return len(self.bulls) * self.field.value + self.unused_posts * self.rules.post_points
        return self.penned * self.field.value
