"""A bound on a long line from counting alone: each number has only four posts.

It forgets which side a post is on, so every real line is among those that it counts.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from rollwrite.bulls.bots.cuts import members
from rollwrite.bulls.review.choices import Choices

Counts = tuple[int, ...]  # for each number, its unused posts and then those used once
_MOST = 10_000  # different counts, past which counting costs more than it saves


class Counting:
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
        """The unused posts and passes that so many turns could end with; None if too costly."""
        while len(self._reached) <= turns:
            if len(self._reached[-1]) > _MOST:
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
        """The two counts from which a choice takes its posts."""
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
