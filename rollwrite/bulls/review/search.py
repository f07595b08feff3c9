"""The exact search for a field's best line.

For each number of turns, the scarcest need is met first, in whichever turn can meet it. A line
costs the points of its newly used posts and its hammers. Each turn has a least cost, and what the
best line so far leaves above their sum is the slack that a better one may spend.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from rollwrite.bulls.bots.cuts import essential, members, most_pens, separate_needs
from rollwrite.bulls.review.choices import Choices
from rollwrite.bulls.review.counting import Counting
from rollwrite.bulls.review.line import Line, line_of

_PATIENCE = 1500  # steps for one number of turns, before the posts are counted


class OutOfSteps(Exception):
    pass


class _GoodEnough(Exception):
    pass


class _CountedOut(Exception):
    """No line of this many turns can be better."""


class Search:
    """After `run`, or OutOfSteps, `best` is the best line above `to_beat` that was found."""

    def __init__(self, choices: Choices, hammers: int, to_beat: int, steps: int) -> None:
        self._choices, self._hammers = choices, hammers
        self.to_beat, self.steps = to_beat, steps
        self.best: Line | None = None
        self._enough: int | None = None
        self._possible = choices.up_to(len(choices.rolls)) & ~(0 if hammers else choices.passes)
        self._counting = Counting(choices, hammers)
        # The rest is of the bulls, and the number of turns, that are being tried.
        self._bull_points = self._post_points = 0
        self._turns: list[int] = []
        self._ceiling = 0  # the gain of a line that spends no slack
        self._extra: list[int] = []  # each choice's cost above the least of its turn
        self._by_extra: list[tuple[int, int]] = []  # the choices by that cost, dearest first
        self._count_at = 0  # the steps left when the search has proved slow enough to count
        self._counted = math.inf

    def run(self, enough: int | None = None) -> None:
        """Look at every line that could gain more, or stop at one that gains enough."""
        self._enough = enough
        with suppress(_GoodEnough):
            for bulls in self._herds():
                self._pen(bulls)

    def _herds(self) -> Iterator[Sequence[int]]:
        """The sets of bulls that are worth trying to pen, all of them first."""
        play, needs = self._choices.play, self._choices.bull_needs
        hopeful = [
            bull
            for bull, own in enumerate(needs)
            if all(self._choices.drawing(need) & self._possible for need in own)
        ]
        loose = [bull for bull in hopeful if needs[bull]]
        penned = len(hopeful) - len(loose)
        for count in range(len(loose), 0, -1):
            for bulls in combinations(loose, count):
                if (
                    penned + count < len(needs)
                    and (penned + count) * play.field.value <= self.to_beat
                ):
                    return
                self._spend(20)
                yield bulls

    def _pen(self, bulls: Sequence[int]) -> None:
        choices = self._choices
        play, rules = choices.play, choices.play.rules
        penned = play.penned + len(bulls)
        post = rules.post_points if penned == len(play.bulls) else 0
        needs = [
            choices.drawing(need)
            for need in essential(need for bull in bulls for need in choices.bull_needs[bull])
        ]
        self._bull_points, self._post_points = penned * play.field.value, post
        self._ceiling = self._bull_points + post * play.unused_posts
        self._extra, by_extra = [], dict[int, int]()
        for turns, in_turn in enumerate(choices.in_turn, 1):
            if not in_turn & self._possible:
                return
            costs = {
                index: post * choices.all[index].fresh.bit_count()
                if choices.all[index].chord
                else rules.hammer_points
                for index in members(in_turn)
            }
            least = min(cost for index, cost in costs.items() if self._possible >> index & 1)
            self._ceiling -= least
            if self._ceiling <= self.to_beat:
                return
            for index, cost in costs.items():
                self._extra.append(extra := max(0, cost - least))
                by_extra[extra] = by_extra.get(extra, 0) | 1 << index
            if most_pens(len(play.chords) + turns) >= penned:
                self._by_extra = sorted(by_extra.items(), reverse=True)
                self._turns = choices.in_turn[:turns]
                self._count_at, self._counted = self.steps - _PATIENCE, math.inf
                allowed = self._affordable(choices.up_to(turns) & self._possible, 0)
                with suppress(_CountedOut):
                    self._cover([need & allowed for need in needs], allowed, 0, turns, 0)

    def _count(self) -> None:
        self._count_at = -1
        if (ends := self._counting.after(len(self._turns))) is not None:
            hammer = self._choices.play.rules.hammer_points
            gains = (unused * self._post_points - passes * hammer for unused, passes in ends)
            self._counted = self._bull_points + max(gains, default=-math.inf)

    def _affordable(self, allowed: int, spent: int) -> int:
        slack = self._ceiling - spent - self.to_beat
        for extra, choices in self._by_extra:
            if extra < slack:
                break
            allowed &= ~choices
        return allowed

    def _cover(self, needs: list[int], allowed: int, chosen: int, left: int, spent: int) -> None:
        """Fill the `left` open turns from the allowed choices so that every need is met."""
        choices = self._choices
        if not left:
            if not needs:
                self._found(chosen)
            return
        self._spend(1 + len(needs) // 64)
        if self.steps < self._count_at:
            self._count()
        if self._counted <= self.to_beat:
            raise _CountedOut
        needs.sort(key=int.bit_count)
        # Needs that share no choice take a turn each.
        separate, claimed = separate_needs(needs)
        if separate > left:
            return
        if separate == left:
            allowed &= claimed
        branches = needs[0] if needs else allowed
        # A turn that has lost all its cheapest choices is sure to take some of the slack.
        slack, cheapest, dear = self._ceiling - spent - self.to_beat, self._by_extra[-1][1], 0
        for turn in self._turns:
            if not turn & chosen:
                if (own := turn & allowed).bit_count() < branches.bit_count():
                    branches = own
                if not own & cheapest:
                    dear |= own
                    slack -= 1
        if slack < 1:
            return
        if slack == 1:
            allowed &= cheapest | dear
            branches &= allowed
        clashes = choices.clashes
        while branches:
            first = branches & cheapest or branches
            bit = first & -first
            branches ^= bit
            index = bit.bit_length() - 1
            rest = allowed & ~clashes(index)
            allowed ^= bit
            if left <= 2:
                # The last choice must lie in every need that this one leaves.
                for need in needs:
                    if not need & bit and not (rest := rest & need):
                        break
                if not rest and (left == 2 or any(not need & bit for need in needs)):
                    continue
            cost = spent + self._extra[index]
            if self._ceiling - cost <= self.to_beat:
                continue
            if cost > spent:
                rest = self._affordable(rest, cost)
            if bit & choices.passes and (chosen & choices.passes).bit_count() + 1 >= self._hammers:
                rest &= ~choices.passes
            unmet = [need & rest for need in needs if not need & bit]
            for need in choices.needs_of(index):
                if not need & chosen:
                    unmet.append(need & rest)
            if all(unmet):
                self._cover(unmet, rest, chosen | bit, left - 1, cost)

    def _found(self, chosen: int) -> None:
        line = line_of(self._choices.play, self._choices.in_order(list(members(chosen))))
        if line.gain > self.to_beat:
            self.best, self.to_beat = line, line.gain
            if self._enough is not None and line.gain >= self._enough:
                raise _GoodEnough

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps
