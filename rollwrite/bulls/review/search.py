"""The exact search for a field's best line, by branch and bound.

For each number of turns, the scarcest need is met first, in whichever turn can meet it. A line
costs the points of its newly used posts and its hammers. Each turn has a least cost, and what the
best line so far leaves above their sum is the slack that a better one may spend.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rollwrite.bulls.bots.cuts import essential, members, separate_needs
from rollwrite.bulls.review.choices import Choices
from rollwrite.bulls.rules.model import Fence
from rollwrite.bulls.rules.moves import Turn
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.state import most_pens

_STEPS_BEFORE_BOUND = 1500  # steps for one number of turns, before the bound is worked out
Counts = tuple[int, ...]  # for each number, its unused posts and then those used once
_MOST_COUNTS = 10_000  # different counts, past which counting costs more than it saves


class Line(NamedTuple):
    """A sequence of moves in one field, and what it scores."""

    moves: tuple[Fence | None, ...]  # one for each roll; None is a pass
    score: int  # of the field, after them
    gain: int  # the score, less the points of the hammers used

    @property
    def passes(self) -> int:
        return self.moves.count(None)


def line_of(play: FieldPlay, moves: Iterable[Fence | None]) -> Line:
    """Score legal moves, cut off at the turn after which it is best to leave the field."""
    play, made, lost = play.copy(), list[Fence | None](), 0
    best = Line((), play.score, play.score)
    for move in moves:
        if play.complete:
            break
        made.append(move)
        if move:
            play.draw(move)
        else:
            lost += play.rules.hammer_points
        if play.score - lost > best.gain:
            best = Line(tuple(made), play.score, play.score - lost)
    return best


def played_on(play: FieldPlay, moves: Iterable[Fence | None]) -> FieldPlay:
    """Return a copy of the field after these legal moves."""
    play = play.copy()
    for move in moves:
        play.turns.append(Turn(None, move))
        if move:
            play.draw(move)
    return play


def passes_in(play: FieldPlay) -> int:
    return sum(not fence for _, fence in play.turns)


class OutOfSteps(Exception):
    """The search used up its budget."""

    pass


class _GoodEnough(Exception):
    pass


class _BoundReached(Exception):
    """No line of this many turns can be better."""


class Search:
    """One search. After `run`, even if it raised, `best` is the best line found above `to_beat`."""

    def __init__(self, choices: Choices, hammers: int, to_beat: int, steps: int) -> None:
        self._choices, self._hammers = choices, hammers
        self.to_beat, self.steps = to_beat, steps
        self.best: Line | None = None
        self._enough: int | None = None
        self._possible = choices.up_to(len(choices.rolls)) & ~(0 if hammers else choices.passes)
        self._post_bound = _PostBound(choices, hammers)
        # The rest describes the set of bulls and the number of turns now being tried.
        self._bull_points = self._post_points = 0
        self._turns: list[int] = []
        self._ceiling = 0  # the gain of a line that spends no slack
        self._extra: list[int] = []  # each choice's cost above the least of its turn
        self._by_extra: list[tuple[int, int]] = []  # the choices by that cost, dearest first
        self._bound_at = 0  # work out the bound when only this many steps are left
        self._bound = math.inf

    def run(self, enough: int | None = None) -> None:
        """Look at every line that could gain more, or stop at one that gains enough."""
        self._enough = enough
        with suppress(_GoodEnough):
            for bulls in self._bull_subsets():
                self._pen(bulls)

    def _bull_subsets(self) -> Iterator[Sequence[int]]:
        """Yield the sets of bulls that are worth trying to pen, the largest first."""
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
                self._bound_at, self._bound = self.steps - _STEPS_BEFORE_BOUND, math.inf
                allowed = self._affordable(choices.up_to(turns) & self._possible, 0)
                with suppress(_BoundReached):
                    self._cover([need & allowed for need in needs], allowed, 0, turns, 0)

    def _compute_bound(self) -> None:
        self._bound_at = -1
        if (ends := self._post_bound.after(len(self._turns))) is not None:
            hammer = self._choices.play.rules.hammer_points
            gains = (unused * self._post_points - passes * hammer for unused, passes in ends)
            self._bound = self._bull_points + max(gains, default=-math.inf)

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
        if self.steps < self._bound_at:
            self._compute_bound()
        if self._bound <= self.to_beat:
            raise _BoundReached
        needs.sort(key=int.bit_count)
        # Needs that share no choice take a turn each.
        separate, claimed = separate_needs(needs)
        if separate > left:
            return
        if separate == left:
            allowed &= claimed
        branches = needs[0] if needs else allowed
        # A turn that has lost all its cheapest choices is sure to take some of the slack.
        slack, cheapest, costly = self._ceiling - spent - self.to_beat, self._by_extra[-1][1], 0
        for turn in self._turns:
            if not turn & chosen:
                if (own := turn & allowed).bit_count() < branches.bit_count():
                    branches = own
                if not own & cheapest:
                    costly |= own
                    slack -= 1
        if slack < 1:
            return
        if slack == 1:
            allowed &= cheapest | costly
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


class _PostBound:
    """An upper bound on a line's unused posts, from the fact that each number has four posts.

    It ignores which side a post is on, so it counts every real line, and more.
    """

    def __init__(self, choices: Choices, hammers: int) -> None:
        self._choices, self._hammers = choices, hammers
        play = choices.play
        self._numbers = [post.number for post in play.geometry.grid.posts]
        self._posts: list[list[int]] = [[] for _ in range(2 * play.rules.die + 2)]
        start = [0] * len(self._posts)
        for index, post in enumerate(play.geometry.grid.posts):
            if play.geometry.has(post) and (uses := len(play.fences_at(post))) < 2:
                start[2 * post.number + uses] += 1
                # Each list holds the posts that could be among that count, now or later.
                for kind in range(uses, 2):
                    self._posts[2 * post.number + kind].append(1 << index)
        # After each turn, the fewest passes with which each count can be reached.
        self._reached: list[dict[Counts, int]] = [{tuple(start): 0}]
        self._may_block = cache(self._could_block)

    def after(self, turns: int) -> list[tuple[int, int]] | None:
        """List the (unused posts, passes) possible after so many turns; None if too costly."""
        while len(self._reached) <= turns:
            if len(self._reached[-1]) > _MOST_COUNTS:
                return None
            self._reached.append(self._next(len(self._reached) - 1))
        return [(sum(counts[::2]), passes) for counts, passes in self._reached[turns].items()]

    def _next(self, turn: int) -> dict[Counts, int]:
        kinds = {
            self._kind(i) for i in members(self._choices.in_turn[turn] & ~self._choices.passes)
        }
        reached: dict[Counts, int] = {}
        for counts, passes in self._reached[turn].items():
            for after, spent in self._steps(turn, kinds, counts):
                if passes + spent < reached.get(after, self._hammers + 1):
                    reached[after] = passes + spent
        return reached

    def _kind(self, index: int) -> tuple[int, int]:
        """Return the indexes of the two counts from which a choice takes its posts."""
        _, _, fresh, again = self._choices.all[index]
        posts = members(fresh | again)
        low, high = sorted(2 * self._numbers[post] + (again >> post & 1) for post in posts)
        return low, high

    def _steps(
        self, turn: int, kinds: set[tuple[int, int]], counts: Counts
    ) -> Iterator[tuple[Counts, int]]:
        for kind in kinds:
            after = list(counts)
            for place in kind:
                after[place] -= 1
            if min(after) >= 0:
                for place in kind:
                    after[place | 1] += not place & 1
                yield tuple(after), 0
        if self._choices.play.rules.voluntary_pass or all(
            low // 2 == high // 2 or self._may_block(turn, low, counts[low], high, counts[high])
            for low, high in kinds
        ):
            yield counts, 1

    def _could_block(self, turn: int, low: int, lows: int, high: int, highs: int) -> bool:
        """Whether so many posts of each kind could stand with no fence between them."""
        fences = {chord.ends for chord in self._choices.named(turn)}
        return any(
            all(one | other not in fences for one in ones for other in others)
            for ones in combinations(self._posts[low], lows)
            for others in combinations(self._posts[high], highs)
        )
