"""The greedy bot: draw the fence that parts the most bulls from each other and from the border.

Rank tables in stored seeds depend on its every choice, so it must never change. `greedy` defines
it. `FastGame` plays the same games from look-up tables, for the thousands that a rank table takes,
and tests compare the two. There a fence is its index in `Grid.chords`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, islice, permutations
from operator import xor
from typing import NamedTuple

from msgspec import Struct

from rollwrite.bulls.bots.cuts import cuts_of, members
from rollwrite.bulls.bots.playing import Choice
from rollwrite.bulls.rules.geometry import FieldGeometry, Grid, geometry_of
from rollwrite.bulls.rules.model import SIDES, BullsSpec, Dice, Fence, Field, Post, Rules, Spot
from rollwrite.bulls.rules.moves import Draw, GiveUp, Pass, Turn
from rollwrite.bulls.rules.play import endless_rolls
from rollwrite.bulls.rules.state import BullsState
from rollwrite.core.chance import Chance


def fewest_unused(posts: int, hammers: int, fields_to_come: int) -> int:
    """Return the number of unused posts at which the bot gives up a field.

    As posts run out a pass grows likely, and with no hammer it costs the later fields.
    """
    if hammers:
        return posts // 4
    return posts // 2 if fields_to_come else -1


def greedy(state: BullsState) -> Choice:
    """Choose the fence that parts the most, and the first among equals."""
    play = state.fields[-1]
    if not state.dice:
        least = fewest_unused(play.geometry.post_count, state.hammers, state.fields_to_come)
        return GiveUp() if play.unused_posts <= least else None
    if fences := play.fences_for(state.dice):
        return Draw(min(fences, key=lambda f: sum(map(int.bit_count, play.after(f).unparted))))
    return Pass()


_GROUP = 8  # bulls, whose sides of a fence fit in a byte


class BullMasks:
    """The layout of the mask `unparted` for so many bulls, wherever they stand.

    It holds a block for each bull: the border points, and then the bulls, that it is not yet
    parted from. So one `&` finds what a fence would part.
    """

    def __init__(self, grid: Grid, bulls: int) -> None:
        self._grid = grid
        border = len(grid.posts)
        width = border + bulls
        block, each = (1 << width) - 1, sum(1 << bull * width for bull in range(bulls))
        self.start = block * each - sum(1 << bull * width + border + bull for bull in range(bulls))
        self._tops = each << width - 1
        self._rests = block * each ^ self._tops
        # What each fence would cut with every bull on its right. Moving one across flips its
        # own block, and its bit in all the others.
        self._all_right = [(chord.left >> len(grid.spots)) * each for chord in grid.chords]
        self._flips = []
        for first in range(0, bulls, _GROUP):
            flips = [0]
            for bull in range(first, min(first + _GROUP, bulls)):
                flip = block << bull * width ^ each << border + bull
                flips += [others ^ flip for others in flips]
            self._flips.append(flips)

    def cuts(self, bulls: Sequence[Spot], ponds: Iterable[Spot]) -> list[int]:
        """For each fence, the bits of `unparted` that it parts.

        Only one that runs through a bull or a pond has none: any other has corners on both sides.
        """
        spots, cuts = _spots(self._grid), self._all_right
        for group, flips in enumerate(self._flips):
            own = bulls[group * _GROUP :][:_GROUP]
            sides = sum([spots[bull][0] << place for place, bull in enumerate(own)])
            moved = map(flips.__getitem__, sides.to_bytes(len(cuts), "little"))
            cuts = list(map(xor, cuts, moved))
        for spot in (*bulls, *ponds):
            for fence in spots[spot][1]:
                cuts[fence] = 0
        return cuts

    def loose(self, unparted: int) -> int:
        """Count the non-empty blocks. The sum carries any lower bit into its block's top one."""
        return (((unparted & self._rests) + self._rests | unparted) & self._tops).bit_count()


@lru_cache(maxsize=32)
def _spots(grid: Grid) -> dict[Spot, tuple[int, list[int]]]:
    """For each spot: a byte per fence, 1 if the spot is on its left; and the fences through it."""
    return {
        spot: (
            int.from_bytes([bool(chord.left & bit) for chord in grid.chords], "little"),
            list(members(through)),
        )
        for (spot, bit), through in zip(grid.spot_bits.items(), cuts_of(grid).through, strict=True)
    }


_bull_masks = lru_cache(maxsize=64)(BullMasks)


USED, TWICE, DRAWN = range(3)
_SIDE_PAIRS = list(combinations(SIDES, 2))  # the fences between two posts of one number

# The fences allowed, by the values of two slots.
_Table = list[list[tuple[int, ...]]]


class _Roll(Struct, eq=False):
    """One object for three dice in any order."""

    # For each two dice, in the order of `FieldPlay.fences_for`: a table, and its two slots.
    pairs: list[tuple[_Table, int, int]]


class RollTables:
    """Look-up tables of the fences that a roll allows.

    What a field has used is a list of *slots*, three for each number of the die: a bit for each of
    its four posts that is USED, a bit for each that is used TWICE, and a bit for each fence DRAWN
    between two of them. Two slots decide what two dice allow.
    """

    def __init__(self, grid: Grid, die: int) -> None:
        self._die, self._grid = die, grid
        self._tables: dict[tuple[int, int, bool], _Table] = {}
        self.named: dict[tuple[int, ...], _Roll] = {}
        for low, middle, high in combinations_with_replacement(range(1, die + 1), 3):
            dice = low, middle, high
            roll = _Roll([self._pair(*two, dice) for two in dict.fromkeys(combinations(dice, 2))])
            self.named |= dict.fromkeys(permutations(dice), roll)
        # For each fence: the USED slot and the bit of each post, and its own bit in DRAWN.
        self.post_slots = [
            (
                _slot(start.number),
                _bit(start),
                _slot(end.number),
                _bit(end),
                _drawn_bit(chord.fence),
            )
            for chord in grid.chords
            for start, end in [chord.fence]
        ]

    def first_slots(self, geometry: FieldGeometry) -> list[int]:
        """Return the slots of an empty field. A missing post counts as used twice."""
        slots = [0] * _slot(self._die + 1)
        for post in self._grid.posts if geometry.missing else ():
            if not geometry.has(post):
                slots[_slot(post.number, USED)] |= _bit(post)
                slots[_slot(post.number, TWICE)] |= _bit(post)
        return slots

    def _pair(self, low: int, high: int, dice: Dice) -> tuple[_Table, int, int]:
        is_triple = dice.count(low) == 3
        if (key := (low, high, is_triple)) not in self._tables:
            self._tables[key] = self._table(*key)
        table = self._tables[key]
        if is_triple:
            return table, _slot(low, TWICE), _slot(low, DRAWN)
        if low == high:
            return table, _slot(low, USED), _slot(low, USED)
        # A number that came twice may use its post for a second time.
        row, column = (_slot(n, TWICE if dice.count(n) == 2 else USED) for n in (low, high))
        return table, row, column

    def _table(self, low: int, high: int, is_triple: bool) -> _Table:
        fences = []  # each with the bits that forbid it in a row, and in a column
        for chord in self._grid.chords_by_numbers.get((low, high), ()):
            in_row, in_column = map(_bit, sorted(chord.fence, key=lambda post: post.number))
            if is_triple:
                in_row, in_column = in_row | in_column, _drawn_bit(chord.fence)
            fences.append((cuts_of(self._grid).index[chord.fence], in_row, in_column))
        columns = range(1 << len(_SIDE_PAIRS if is_triple else SIDES))
        table = []
        for row in range(1 << len(SIDES)):
            left = [(fence, bits) for fence, in_row, bits in fences if not in_row & row]
            table.append([tuple([f for f, bits in left if not bits & each]) for each in columns])
        return table


_roll_tables = lru_cache(maxsize=32)(RollTables)


def _slot(number: int, kind: int = USED) -> int:
    return 3 * number + kind


def _bit(post: Post) -> int:
    return 1 << SIDES.index(post.side)


def _drawn_bit(fence: Fence) -> int:
    """Only a triple could draw a fence again, so most fences need no bit."""
    start, end = fence
    return 1 << _SIDE_PAIRS.index((start.side, end.side)) if start.number == end.number else 0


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
        self._geometry, self._rolls = geometry, _roll_tables(geometry.grid, rules.die)
        self._masks = _bull_masks(geometry.grid, len(bulls))
        self._cuts = self._masks.cuts(bulls, field.ponds)
        self._slots = self._rolls.first_slots(geometry)
        # The first two fences have the most choices, in positions that come again and again.
        # Until the second is drawn, `unparted` tells the whole position.
        self._openings: defaultdict[int, dict[_Roll, int]] = defaultdict(dict)

    def play(
        self,
        rolls: Iterator[Dice],
        hammers: int,
        fields_to_come: int,
        turns: list[Turn] | None = None,
    ) -> tuple[bool, int, int]:
        """Play once. Return (complete, score, hammers left), with -1 if a pass found no hammer."""
        named, post_slots, cuts = self._rolls.named, self._rolls.post_slots, self._cuts
        unparted, slots, openings = self._masks.start, self._slots[:], self._openings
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
                start, start_bit, end, end_bit, drawn_bit = post_slots[choice]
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
                if drawn_bit:
                    slots[start + DRAWN] += drawn_bit
            elif (hammers := hammers - 1) < 0:
                break
            else:
                fewest = fewest_unused(posts, hammers, fields_to_come)
            if not unparted or unused <= fewest:
                break
        if not unparted:
            return True, len(self.bulls) * self._value + unused * self._post_points, hammers
        return False, (len(self.bulls) - self._masks.loose(unparted)) * self._value, hammers


@lru_cache(maxsize=64)
def _fixed_field(field: Field, rules: Rules) -> FastField | None:
    return FastField(field, rules, field.fixed_bulls) if field.fixed_bulls else None


class FastGame:
    """A sheet, to be played any number of times."""

    def __init__(self, spec: BullsSpec) -> None:
        self._spec = spec
        # Each field, its player if its bulls are printed, and how many fields follow it.
        self._fields = [
            (field, _fixed_field(field, spec.rules), len(spec.fields) - place)
            for place, field in enumerate(spec.fields, 1)
        ]

    def __reduce__(self) -> tuple[type["FastGame"], tuple[BullsSpec]]:
        """Only the spec travels to another process."""
        return FastGame, (self._spec,)

    def play(self, chance: Chance, played: Played | None = None, reroll: bool = False) -> Outcome:
        """Play one game. With `reroll`, each list of printed rolls gets new dice."""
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
            rolls = dice
            if field.rolls:
                rolls = islice(dice, len(field.rolls)) if reroll else iter(field.rolls)
            complete, score, hammers = fast.play(rolls, hammers, to_come, turns)
            scores.append((complete, score))
            total += score
            if hammers < 0:
                return Outcome(total, 0, True, scores)
        return Outcome(total + hammers * rules.hammer_points, hammers, False, scores)

    def play_in_full(self, chance: Chance) -> BullsState:
        """Play one game, and return it with its turns."""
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
