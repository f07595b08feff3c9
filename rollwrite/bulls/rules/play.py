"""One field: which fences it allows, which bulls are penned, and what that scores."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from rollwrite.bulls.rules.geometry import Chord, geometry_of
from rollwrite.bulls.rules.model import Dice, Fence, Field, Post, Rules, Spot
from rollwrite.bulls.rules.moves import Rule, Turn
from rollwrite.core.chance import Chance
from rollwrite.core.fault import Fault


@cache
def all_rolls(die: int) -> list[Dice]:
    """List every roll of three dice, in an order that seeds depend on."""
    faces = range(1, die + 1)
    return list(product(faces, faces, faces))


def endless_rolls(die: int, chance: Chance) -> Iterator[Dice]:
    rolls = all_rolls(die)
    while True:
        yield rolls[int(chance.random() * len(rolls))]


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
        self.turns: list[Turn] = []  # kept by `BullsState.take_turn`
        self.rolls_used = 0  # of the printed ones
        self.abandoned = False
        self.complete = False
        self.bulls: tuple[Spot, ...] = ()
        # For each bull, the other bulls and border points that no fence parts it from.
        self.unparted: list[int] = []
        self._bull_bits: list[int] = []
        self._bulls = self._used = self._used_twice = 0  # masks of spots, and of posts
        if not isinstance(field.bulls, int):
            self.place_bulls(field.bulls)

    def takes_bulls(self, bulls: Sequence[Spot]) -> bool:
        """Whether these can be all of the field's bulls."""
        spots, wanted = set(bulls), self.field.bulls
        if isinstance(wanted, int):
            on_grid = spots <= self.geometry.grid.spot_bits.keys()
            is_dry = spots.isdisjoint(self.field.ponds)
            return len(bulls) == len(spots) == wanted and on_grid and is_dry
        return sorted(bulls) == sorted(wanted)

    def place_bulls(self, bulls: Sequence[Spot]) -> None:
        grid = self.geometry.grid
        self.bulls = tuple(bulls)
        self._bull_bits = [grid.spot_bits[bull] for bull in bulls]
        self._bulls = sum(set(self._bull_bits))
        self.unparted = [(self._bulls | grid.border) ^ bit for bit in self._bull_bits]

    def fault(self, fence: Fence, dice: Dice | None) -> Rule | None:
        """Return the first rule that this fence breaks. Without dice, any roll is allowed for."""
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
        """Return the ring of fences, post to post, that this one would close; or nothing."""
        ring, here = [fence], fence.end
        while here != fence.start:
            onward = [f for f in self.fences if here in f and f is not ring[-1]]
            if not onward:
                return []
            ring.append(onward[0])
            here = onward[0].end if onward[0].start == here else onward[0].start
        return ring

    def fences_for(self, dice: Dice) -> list[Fence]:
        """List every fence that this roll allows."""
        return list(self._allowed(dice))

    def allows_a_fence(self, dice: Dice) -> bool:
        return any(self._allowed(dice))

    def _allowed(self, dice: Dice) -> Iterator[Fence]:
        low, middle, high = sorted(dice)
        grid = self.geometry.grid
        # Skip most fences early: a post can be used again only if its number was rolled twice.
        again = grid.posts_numbered.get(middle, 0) if middle in (low, high) else 0
        spent = self._used_twice | self._used & ~again
        return (
            chord.fence
            for numbers in dict.fromkeys([(low, middle), (low, high), (middle, high)])
            for chord in grid.chords_by_numbers.get(numbers, ())
            if not chord.ends & spent and not self.fault(chord.fence, dice)
        )

    def draw(self, fence: Fence) -> None:
        """Draw a fence that has no fault."""
        chord = self.geometry.grid.chord(fence)
        assert chord
        self.chords.append(chord)
        self._used_twice |= self._used & chord.ends
        self._used |= chord.ends
        chord.part(self._bull_bits, self.unparted)
        self.complete = not any(self.unparted)

    def after(self, fence: Fence) -> "FieldPlay":
        """Return a copy of the field with this fence drawn."""
        trial = self.copy()
        trial.draw(fence)
        return trial

    def copy(self) -> "FieldPlay":
        twin = object.__new__(FieldPlay)
        vars(twin).update(vars(self))
        twin.chords, twin.turns, twin.unparted = self.chords[:], self.turns[:], self.unparted[:]
        return twin

    def is_penned(self, bull: Spot) -> bool:
        """Whether fences part this bull from the border and from every other bull."""
        return bull not in self.loose

    def is_used(self, post: Post) -> bool:
        return bool(self.geometry.grid.post_bits[post] & self._used)

    def fences_at(self, post: Post) -> list[Fence]:
        return [fence for fence in self.fences if post in fence]

    @property
    def has_bulls(self) -> bool:
        return len(self.bulls) == self.field.bull_count

    @property
    def printed_roll(self) -> Dice | None:
        """The roll that is due, on a sheet that prints its rolls."""
        rolls = self.field.rolls
        return rolls[self.rolls_used] if self.rolls_used < len(rolls) else None

    @property
    def fences(self) -> list[Fence]:
        return [chord.fence for chord in self.chords]

    @property
    def loose(self) -> list[Spot]:
        """The bulls that are not penned."""
        return [bull for bull, points in zip(self.bulls, self.unparted, strict=True) if points]

    @property
    def penned(self) -> int:
        return self.unparted.count(0)

    @property
    def unused_posts(self) -> int:
        return self.geometry.post_count - self._used.bit_count()

    @property
    def score(self) -> int:
        if self.complete:
            return len(self.bulls) * self.field.value + self.unused_posts * self.rules.post_points
        return self.penned * self.field.value


def bull_fault(play: FieldPlay, spot: Spot, placed: Sequence[Spot]) -> Fault | None:
    """Say why no bull can stand on this spot, given those already placed."""
    field = play.field
    if spot not in play.geometry.grid.spot_bits:
        cause = "off_grid"
    elif spot in placed:
        cause = "taken"
    elif spot in field.ponds:
        cause = "pond"
    elif field.fixed_bulls and spot not in field.fixed_bulls:
        cause = "not_printed"
    else:
        return None
    return Fault(Rule.BULL_POSITION, {"field": field, "spot": spot, "cause": cause})


def fence_fault(play: FieldPlay, fence: Fence, dice: Dice | None) -> Fault | None:
    """Return `FieldPlay.fault` with the facts that a message needs."""
    rule = play.fault(fence, dice)
    if not rule:
        return None
    facts = {"field": play.field, "fence": fence, "dice": dice}
    return Fault(rule, facts | _fence_facts(play, rule, fence))


def _fence_facts(play: FieldPlay, rule: Rule, fence: Fence) -> dict[str, object]:
    grid = play.geometry.grid
    match rule:
        case Rule.NO_SUCH_POST:
            post = fence.end if play.geometry.has(fence.start) else fence.start
            return {"post": post, "last": Post(post.side, grid.posts_on(post.side))}
        case Rule.THROUGH_BULL | Rule.THROUGH_POND:
            chord = grid.chord(fence)
            assert chord
            spots = play.bulls if rule == Rule.THROUGH_BULL else play.field.ponds
            return {"spot": next(spot for spot in spots if chord.through & grid.spot_bits[spot])}
        case Rule.POST_EXHAUSTED:
            post = fence.start if len(play.fences_at(fence.start)) == 2 else fence.end
            return {"post": post, "holders": play.fences_at(post)}
        case Rule.POST_USED:
            used = [post for post in fence if play.is_used(post)]
            return {"used": used, "holders": play.fences_at(used[0]), "ring": play.ring(fence)}
    return {}
