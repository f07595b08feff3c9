"""The strong bot: it looks after the bulls that are running out of ways to be penned."""

import math
from collections import Counter
from functools import lru_cache

from rollwrite.bulls.bots.playing import Stakes
from rollwrite.bulls.geometry import Grid
from rollwrite.bulls.model import Fence
from rollwrite.bulls.rules import FieldPlay, all_rolls
from rollwrite.bulls.variants.cuts import cuts_of

# Tuned by simulating the standard game.
_DECAY = 0.1  # how fast a need's risk falls with each fence that could meet it
_REUSE = 0.35  # what a fence is worth that takes a pair to draw
_HAMMER = 5.0  # the points that a hammer is worth during play
_FIELD = 20.0  # and a field that is still to come


class Planner:
    def __init__(self, play: FieldPlay) -> None:
        self._play = play
        grid, bulls = play.ground.grid, play.bulls
        self._cuts = cuts = cuts_of(grid)
        self._index = _indexes(grid)
        self._free = self._half_free = cuts.usable(play.ground, bulls)
        sides, border = cuts.sides(bulls)
        self._needs = [
            list({(side ^ other) & self._free for other in (*border, *sides[:i], *sides[i + 1 :])})
            for i, side in enumerate(sides)
        ]

    def gives_up(self, stakes: Stakes) -> bool:
        play = self._play
        rolls = _rolls(play.ground.grid, play.rules.die)
        stuck = sum(share for fences, share in rolls if not fences & self._free)
        cost = _HAMMER if stakes.hammers else _FIELD * stakes.fields_to_come
        return self._outlook(0, self._free, self._half_free) - play.score < stuck * cost

    def choose(self, fences: list[Fence]) -> Fence:
        fence = max(fences, key=lambda fence: self._outlook(*self._after(fence)))
        bit, self._free, self._half_free = self._after(fence)
        self._needs = [[need for need in needs if not need & bit] for needs in self._needs]
        return fence

    def _after(self, fence: Fence) -> tuple[int, int, int]:
        """The fence's bit, the fences with two unused posts, and those with at least one."""
        index = self._index[fence]
        apart = self._cuts.apart[index]
        return 1 << index, self._free & apart, self._half_free & apart | self._free

    def _outlook(self, drawn: int, free: int, half_free: int) -> float:
        """The points to expect from the field. A need that few fences can meet is a risk."""
        play = self._play
        chances = []
        for needs in self._needs:
            ways = (
                (need & free).bit_count() + _REUSE * (need & half_free).bit_count()
                for need in needs
                if not need & drawn
            )
            risks = [math.exp(-_DECAY * count) for count in ways]
            chances.append((1 - 0.999 * max(risks, default=0)) * math.exp(-sum(risks)))
        posts = play.unused_posts * play.rules.post_points
        return sum(chances) * play.field.value + math.prod(chances) * posts


@lru_cache(maxsize=32)
def _indexes(grid: Grid) -> dict[Fence, int]:
    return {chord.fence: index for index, chord in enumerate(grid.chords)}


@lru_cache(maxsize=32)
def _rolls(grid: Grid, die: int) -> list[tuple[int, float]]:
    """For each roll, the fences that it names and its share of all rolls."""
    index = _indexes(grid)
    named = {
        numbers: sum(1 << index[chord.fence] for chord in chords)
        for numbers, chords in grid.chords_by_numbers.items()
    }
    rolls = Counter(tuple(sorted(dice)) for dice in all_rolls(die))
    return [
        (named.get((a, b), 0) | named.get((a, c), 0) | named.get((b, c), 0), count / die**3)
        for (a, b, c), count in rolls.items()
    ]
