"""A field with known dice as a covering problem.

A *choice* is one thing to do with one roll: a pass, or a fence together with which of its posts
it is the first to use. A set of choices is a bit mask. Any two choices either can or cannot be in
one game, whatever the rest of it is, and all else that the rules ask is a *need*: a set of which
the game must hold at least one. So a game can be put together in any order.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rollwrite.bulls.bots.cuts import cuts_of, essential, members, ways_to_draw
from rollwrite.bulls.rules.geometry import Chord
from rollwrite.bulls.rules.model import Dice, Fence
from rollwrite.bulls.rules.play import FieldPlay


class Choice(NamedTuple):
    turn: int
    chord: Chord | None
    fresh: int  # the posts that it uses for the first time
    again: int  # and for the second


class Choices:
    """Every choice that the coming rolls allow from a position."""

    def __init__(self, play: FieldPlay, rolls: Sequence[Dice]) -> None:
        self.play, self.rolls = play, rolls
        grid = play.geometry.grid
        self._cuts = cuts = cuts_of(grid)
        self._usable = cuts.usable(play.geometry, play.bulls)
        self._used = self._twice = 0
        for chord in play.chords:
            self._twice |= self._used & chord.ends
            self._used |= chord.ends
        drawn, _ = cuts.drawn_and_free(play)
        self._usable &= ~drawn
        # For each bull, the fences that could meet each need that it still has.
        self.bull_needs = [
            essential(need & self._usable for need in needs if not need & drawn)
            for needs in cuts.needs_by_bull(play.bulls, cuts.all)
        ]
        self.all: list[Choice] = []
        self.in_turn: list[int] = []
        self.passes = 0
        self._first_use = [0] * len(grid.posts)
        self._second_use = [0] * len(grid.posts)
        self._drawing: dict[int, int] = {}  # by the fence's place in `cuts`
        self._list()
        self.clashes = cache(self._clashes)
        self.needs_of = cache(self._needs_of)
        self.drawing = cache(self._choices_that_draw)

    def _list(self) -> None:
        for turn in range(len(self.rolls)):
            start, before = len(self.all), self._used
            for post, choices in enumerate(self._first_use):
                before |= bool(choices) << post
            for chord in self.named(turn):
                for again in ways_to_draw(chord, self.rolls[turn]):
                    fresh = chord.ends ^ again
                    if not (fresh & self._used or again & (self._twice | ~before)):
                        self._add(Choice(turn, chord, fresh, again))
            self.passes |= 1 << len(self.all)
            self.all.append(Choice(turn, None, 0, 0))
            self.in_turn.append((1 << len(self.all)) - (1 << start))

    def named(self, turn: int) -> Iterator[Chord]:
        """Yield the fences that a roll would allow if no post were used."""
        low, middle, high = sorted(self.rolls[turn])
        by_numbers, index = self.play.geometry.grid.chords_by_numbers, self._cuts.index
        for numbers in dict.fromkeys([(low, middle), (low, high), (middle, high)]):
            for chord in by_numbers.get(numbers, ()):
                if self._usable >> index[chord.fence] & 1:
                    yield chord

    def _add(self, choice: Choice) -> None:
        bit = 1 << len(self.all)
        self.all.append(choice)
        for post in members(choice.fresh):
            self._first_use[post] |= bit
        for post in members(choice.again):
            self._second_use[post] |= bit
        assert choice.chord
        fence = self._cuts.index[choice.chord.fence]
        self._drawing[fence] = self._drawing.get(fence, 0) | bit

    def up_to(self, turn: int) -> int:
        """Return the choices of all earlier turns."""
        return (1 << self.in_turn[turn - 1].bit_length()) - 1 if turn else 0

    def _choices_that_draw(self, fences: int) -> int:
        return sum([choices for fence, choices in self._drawing.items() if fences >> fence & 1])

    def _clashes(self, index: int) -> int:
        """Return the choices that cannot be in one game with this one."""
        turn, chord, fresh, again = self.all[index]
        clashes, earlier = self.in_turn[turn], self.up_to(turn)
        for post in members(fresh):
            clashes |= self._first_use[post] | self._second_use[post] & earlier
        for post in members(again):
            clashes |= self._second_use[post] | self._first_use[post] & ~earlier
        if chord:
            clashes |= self._drawing[self._cuts.index[chord.fence]]
        return clashes

    def _needs_of(self, index: int) -> list[int]:
        """Return what must come before a choice: a post's first use, or what forces a pass."""
        turn, chord, _, again = self.all[index]
        earlier = self.up_to(turn)
        if chord:
            return [self._first_use[post] & earlier for post in members(again & ~self._used)]
        if self.play.rules.voluntary_pass:
            return []
        blocks = (self._blocking(chord, self.rolls[turn]) for chord in self.named(turn))
        return essential(block & earlier for block in blocks if block is not None)

    def _blocking(self, chord: Chord, dice: Dice) -> int | None:
        """Return the choices that stop this roll from drawing this fence; None if it is stopped."""
        reusable = max(ways_to_draw(chord, dice))
        if chord.ends & ~reusable & self._used or reusable & self._twice:
            return None
        blocking = self._drawing.get(self._cuts.index[chord.fence], 0)
        for post in members(chord.ends):
            blocking |= (self._second_use if reusable >> post & 1 else self._first_use)[post]
        return blocking

    def in_order(self, chosen: Sequence[int]) -> list[Fence | None]:
        """Turn choices into moves, in the order of their turns."""
        return [chord.fence if (chord := self.all[i].chord) else None for i in sorted(chosen)]
