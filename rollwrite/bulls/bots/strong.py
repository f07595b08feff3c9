"""The strong bot: it first pens the bulls that the fewest fences can still pen."""

import math
from collections import Counter
from functools import lru_cache

from rollwrite.bulls.bots.cuts import cuts_of
from rollwrite.bulls.bots.playing import Choice
from rollwrite.bulls.rules.geometry import Grid, geometry_of
from rollwrite.bulls.rules.model import Fence, Field, Rules, Spot
from rollwrite.bulls.rules.moves import Draw, GiveUp, Pass
from rollwrite.bulls.rules.play import FieldPlay, all_rolls
from rollwrite.bulls.rules.state import BullsState

# Tuned by simulating the standard game.
_DECAY = 0.1  # how fast a need's risk falls with each fence that could meet it
_REUSE = 0.35  # what a fence is worth that takes a pair to draw
_HAMMER = 5.0  # the points that a hammer is worth during play
_FIELD = 20.0  # and a field that is still to come


def strong(state: BullsState) -> Choice:
    """Choose the move with the best expected score. It never looks ahead at printed rolls."""
    play = state.fields[-1]
    if not state.dice:
        cost = _HAMMER if state.hammers else _FIELD * state.fields_to_come
        return None if _Outlook(play).is_worth_a_roll(cost) else GiveUp()
    if fences := play.fences_for(state.dice):
        return Draw(max(fences, key=_Outlook(play).after))
    return Pass()


def hint(state: BullsState) -> Choice:
    """Return the strong bot's move. None if the next step is a roll, or no move is due."""
    play = state.open_field
    return strong(state) if play and play.has_bulls else None


class _Outlook:
    """The points to expect from a field."""

    def __init__(self, play: FieldPlay) -> None:
        self._play = play
        self._cuts = cuts = cuts_of(play.geometry.grid)
        usable, needs = _opening(play.field, play.rules, play.bulls)
        # The fences with two unused posts, and those whose posts have one use between them.
        self._free = self._half_free = usable
        drawn = 0
        for chord in play.chords:
            bit, self._free, self._half_free = self._with(cuts.index[chord.fence])
            drawn |= bit
        self._needs = [[need for need in own if not need & drawn] for own in needs]

    def is_worth_a_roll(self, cost_of_a_pass: float) -> bool:
        play = self._play
        rolls = _rolls(play.geometry.grid, play.rules.die)
        stuck = sum(share for fences, share in rolls if not fences & self._free)
        return self._points(0, self._free, self._half_free) - play.score >= stuck * cost_of_a_pass

    def after(self, fence: Fence) -> float:
        return self._points(*self._with(self._cuts.index[fence]))

    def _with(self, fence: int) -> tuple[int, int, int]:
        apart = self._cuts.apart[fence]
        return 1 << fence, self._free & apart, self._half_free & apart | self._free

    def _points(self, drawn: int, free: int, half_free: int) -> float:
        """Estimate the score. The fewer fences can meet a need, the likelier it stays unmet."""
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


@lru_cache(maxsize=16)
def _opening(field: Field, rules: Rules, bulls: tuple[Spot, ...]) -> tuple[int, list[list[int]]]:
    """The fences that could be drawn first, and each bull's needs among them."""
    geometry = geometry_of(field, rules)
    cuts = cuts_of(geometry.grid)
    usable = cuts.usable(geometry, bulls)
    return usable, [list(set(needs)) for needs in cuts.needs_by_bull(bulls, usable)]


@lru_cache(maxsize=32)
def _rolls(grid: Grid, die: int) -> list[tuple[int, float]]:
    """For each roll, the fences that it names and its share of all rolls."""
    index = cuts_of(grid).index
    named = {
        numbers: sum(1 << index[chord.fence] for chord in chords)
        for numbers, chords in grid.chords_by_numbers.items()
    }
    rolls = Counter(tuple(sorted(dice)) for dice in all_rolls(die))
    return [
        (named.get((a, b), 0) | named.get((a, c), 0) | named.get((b, c), 0), count / die**3)
        for (a, b, c), count in rolls.items()
    ]
