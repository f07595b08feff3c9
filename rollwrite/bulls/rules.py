"""The rules of Raging Bulls. A fault is named by its rule; the words for it are elsewhere."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from itertools import product

from rollwrite.bulls.geometry import Chord, ground_of, part
from rollwrite.bulls.model import BullsSpec, Dice, Fence, Field, Post, Rank, Rules, Spot


@cache
def all_rolls(die: int) -> list[Dice]:
    """In an order that seeds depend on."""
    faces = range(1, die + 1)
    return list(product(faces, faces, faces))


@cache
def possible_rolls(die: int) -> frozenset[Dice]:
    return frozenset(all_rolls(die))


class FieldPlay:
    """One field of a game, with the fences drawn so far."""

    def __init__(self, field: Field, rules: Rules) -> None:
        self.field = field
        self.rules = rules
        self.ground = ground_of(field, rules)
        self.chords: list[Chord] = []
        self.abandoned = False
        self._used = self._used_twice = 0
        self.place_bulls(field.fixed_bulls)

    def bull_fault(self, bulls: Sequence[Spot]) -> tuple[str, int | None] | None:
        """The rule that these bulls break, with the index of the one at fault."""
        spot_bits, fixed = self.ground.grid.spot_bits, self.field.fixed_bulls
        taken = self.ground.ponds
        for index, bull in enumerate(bulls):
            bit = spot_bits.get(bull, 0)
            if not bit or bit & taken or (fixed and bull not in fixed):
                return "bull-position", index
            taken |= bit
        return None if len(bulls) == self.field.bull_count else ("bull-count", None)

    def place_bulls(self, bulls: Sequence[Spot]) -> None:
        self.bulls = tuple(bulls)
        self._bull_bits = [self.ground.grid.spot_bits[bull] for bull in bulls]
        self._bulls = sum(self._bull_bits)
        self.company = self.ground.company(bulls) if bulls else []
        self.complete = False

    def fault(self, fence: Fence, dice: Dice | None) -> str | None:
        """The first rule that this fence breaks. Without dice, any roll is allowed for."""
        ground = self.ground
        chord = ground.grid.chord(fence)
        if not chord or chord.ends & ground.missing:
            return "same-side" if all(map(ground.has, fence)) else "no-such-post"
        if dice:
            first, second = chord.numbers
            if first not in dice or dice.count(second) <= (first == second):
                return "dice-mismatch"
        if chord.through & self._bulls:
            return "through-bull"
        if chord.through & ground.ponds:
            return "through-pond"
        return self._reuse_fault(chord, dice) if chord.ends & self._used else None

    def _reuse_fault(self, chord: Chord, dice: Dice | None) -> str | None:
        both_used = chord.ends & self._used == chord.ends
        if both_used and chord in self.chords:
            return "fence-repeated"
        if chord.ends & self._used_twice:
            return "post-exhausted"
        first, second = chord.numbers
        if not dice:
            # In some order, pairs build any chain. Only a triple can close it into a ring.
            ring = self.ring(chord.fence) if both_used else []
            allowed = not ring or any(a.number == b.number for a, b in ring)
        elif both_used or first == second:
            allowed = dice[0] == dice[1] == dice[2]
        else:
            allowed = dice.count(first if chord.start & self._used else second) == 2
        return None if allowed else "post-used"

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
        low, middle, high = sorted(dice)
        by_numbers = self.ground.grid.chords_by_numbers
        # Only a triple can do without an unused post.
        unused = -1 if low == high else ~self._used
        return [
            chord.fence
            for numbers in dict.fromkeys([(low, middle), (low, high), (middle, high)])
            for chord in by_numbers.get(numbers, ())
            if chord.ends & unused and not self.fault(chord.fence, dice)
        ]

    def draw(self, fence: Fence) -> None:
        """Draw a fence that has no fault."""
        chord = self.ground.grid.chord(fence)
        assert chord
        self.chords.append(chord)
        self._used_twice |= self._used & chord.ends
        self._used |= chord.ends
        part(self.company, self._bull_bits, chord.left)
        self.complete = not any(self.company)

    def after(self, fence: Fence) -> "FieldPlay":
        """The field as it would be with this fence."""
        trial = copy(self)
        trial.chords, trial.company = list(self.chords), list(self.company)
        trial.draw(fence)
        return trial

    def is_penned(self, bull: Spot) -> bool:
        """Fences alone part this bull from the border and from every other bull."""
        return not self.company[self.bulls.index(bull)]

    def is_used(self, post: Post) -> bool:
        return bool(self.ground.grid.post_bits[post] & self._used)

    @property
    def fences(self) -> list[Fence]:
        return [chord.fence for chord in self.chords]

    @property
    def loose(self) -> list[Spot]:
        return [bull for bull in self.bulls if not self.is_penned(bull)]

    @property
    def penned(self) -> int:
        return self.company.count(0)

    @property
    def unused_posts(self) -> int:
        return self.ground.post_count - self._used.bit_count()

    @property
    def score(self) -> int:
        posts = self.unused_posts * self.rules.post_points if self.complete else 0
        return self.penned * self.field.value + posts


class GamePlay:
    """One player's game: the fields opened so far, and the hammers."""

    def __init__(self, spec: BullsSpec) -> None:
        self.spec = spec
        self.fields: list[FieldPlay] = []
        self.hammers = spec.rules.hammers
        self.ended_by_pass = False
        self.reached_last_field = False

    def open(self, index: int) -> FieldPlay:
        self.fields.append(FieldPlay(self.spec.fields[index], self.spec.rules))
        self.reached_last_field = index == len(self.spec.fields) - 1
        return self.fields[-1]

    def may_pass(self, dice: Dice) -> bool:
        return self.spec.rules.voluntary_pass or not self.fields[-1].fences_for(dice)

    def take_pass(self) -> None:
        """Cross out a hammer. With none left, the game ends at once."""
        if self.hammers:
            self.hammers -= 1
        else:
            self.ended_by_pass = True

    @property
    def finished(self) -> bool:
        """Whether the game is over if play stops here."""
        return self.ended_by_pass or self.reached_last_field

    @property
    def hammer_score(self) -> int:
        return self.hammers * self.spec.rules.hammer_points if self.finished else 0

    @property
    def total(self) -> int:
        return sum([field.score for field in self.fields]) + self.hammer_score

    @property
    def rank(self) -> Rank | None:
        return self.spec.rank(self.total) if self.finished else None
