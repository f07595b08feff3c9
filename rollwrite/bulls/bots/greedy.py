"""The greedy bot: draw the fence that parts the most bulls from their company.

Rank tables in stored seeds depend on its every choice, so it must never change. `Greedy` states
it by the public rules, and `fast_greedy` makes the same choices with fewer objects.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rollwrite.bulls.bots.playing import FieldRecord, Stakes
from rollwrite.bulls.geometry import Grid, ground_of
from rollwrite.bulls.model import Dice, Fence, Field, Rules, Spot
from rollwrite.bulls.rules import FieldPlay


def _too_risky(unused: int, posts: int, hammers: int, fields_to_come: int) -> bool:
    """As posts run out a pass grows likely, and with no hammer it costs the later fields."""
    if hammers:
        return unused * 4 <= posts
    return fields_to_come > 0 and unused * 2 <= posts


class Greedy:
    def __init__(self, play: FieldPlay) -> None:
        self._play = play

    def gives_up(self, stakes: Stakes) -> bool:
        return _too_risky(self._play.unused_posts, self._play.ground.post_count, *stakes)

    def choose(self, fences: list[Fence]) -> Fence:
        """Among equals, the first."""
        return min(
            fences, key=lambda fence: sum(map(int.bit_count, self._play.after(fence).company))
        )


class _Options(dict[Dice, list[tuple[int, int, int, int, Fence]]]):
    """For each roll, the fences it names, in the order of `FieldPlay.fences_for`.

    A field's state is one mask, `taken`: posts used, posts used twice, spots that block a fence,
    and fences drawn. An option is legal when its `forbidden` mask misses that. All the bulls'
    companies lie end to end in another mask, so that one operation parts them all.
    """

    def __init__(self, grid: Grid, bulls: int) -> None:
        self._grid = grid
        self.twice = len(grid.posts)
        self.spots = 2 * self.twice
        self.width = len(grid.points)
        self._repeat = sum(1 << index * self.width for index in range(bulls))

    def __missing__(self, dice: Dice) -> list[tuple[int, int, int, int, Fence]]:
        low, middle, high = sorted(dice)
        options = self[dice] = []
        for numbers in dict.fromkeys([(low, middle), (low, high), (middle, high)]):
            for index, chord in enumerate(self._grid.chords_by_numbers.get(numbers, ())):
                start, end = chord.numbers
                must_be_unused, drawn = chord.ends, 0
                if start == end:
                    # Only a triple could draw a fence again: six to a number, a bit for each.
                    drawn = 1 << self.spots + self.width + 6 * start + index
                    must_be_unused = 0 if low == high else chord.ends
                elif dice.count(start) == 2 or dice.count(end) == 2:
                    must_be_unused = chord.end if dice.count(start) == 2 else chord.start
                forbidden = must_be_unused | chord.ends << self.twice | chord.through << self.spots
                marks = chord.ends | drawn
                options.append(
                    (forbidden | drawn, chord.left, chord.left * self._repeat, marks, chord.fence)
                )
        return options


class _OnTheRight(dict[int, int]):
    """By the bulls to a fence's left, the blocks of the other bulls' companies."""

    def __init__(self, bulls: tuple[int, ...], width: int) -> None:
        self._blocks = [(bit, (1 << width) - 1 << index * width) for index, bit in enumerate(bulls)]

    def __missing__(self, left: int) -> int:
        blocks = self[left] = sum([block for bit, block in self._blocks if not bit & left])
        return blocks


_options_of = lru_cache(maxsize=32)(_Options)
_on_the_right = lru_cache(maxsize=64)(_OnTheRight)


def fast_greedy(
    field: Field, rules: Rules, bulls: Sequence[Spot], rolls: Iterator[Dice], stakes: Stakes
) -> FieldRecord:
    ground = ground_of(field, rules)
    options = _options_of(ground.grid, len(bulls))
    width, posts = options.width, ground.post_count
    block, all_posts = (1 << width) - 1, (1 << options.twice) - 1
    bits = [ground.grid.spot_bits[bull] for bull in bulls]
    herd = sum(bits)
    company = sum(others << i * width for i, others in enumerate(ground.company(bulls)))
    taken = ground.missing << options.twice | (herd | ground.ponds) << options.spots
    on_the_right = _on_the_right(tuple(bits), width)
    hammers, unused = stakes.hammers, posts
    turns: list[tuple[Dice, Fence | None]] = []
    while (
        company and hammers >= 0 and not _too_risky(unused, posts, hammers, stakes.fields_to_come)
    ):
        if not (dice := next(rolls, None)):
            break
        least, choice = width * len(bits), None
        for forbidden, left, lefts, marks, fence in options[dice]:
            if not forbidden & taken:
                remaining = company & (lefts ^ on_the_right[left & herd])
                if remaining.bit_count() < least:
                    least, choice = remaining.bit_count(), (remaining, marks, fence)
        if choice:
            company, marks, fence = choice
            taken |= (taken & marks & all_posts) << options.twice | marks
            unused = posts - (taken & all_posts).bit_count()
            turns.append((dice, fence))
        else:
            hammers -= 1
            turns.append((dice, None))
    penned = sum(not company >> i * width & block for i in range(len(bits)))
    score = penned * field.value + (0 if company else unused * rules.post_points)
    return FieldRecord(bulls, turns, not company, score, hammers)
