"""Seeded random numbers that are the same in every release and on every Python."""

import hashlib
import os
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A random number generator, seeded by its labels.

    It uses only `random()`, the one method whose output Python promises never to change.
    """

    def __init__(self, *labels: object) -> None:
        digest = hashlib.sha256("\0".join(map(str, labels)).encode(errors="replace")).digest()
        self.random = random.Random(int.from_bytes(digest)).random

    def below(self, bound: int) -> int:
        return int(self.random() * bound)

    def roll(self, faces: int) -> int:
        return int(self.random() * faces) + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]


def fresh_seed() -> str:
    """Make a random seed that is short enough to copy by hand."""
    return str(int.from_bytes(os.urandom(4)) % 900_000 + 100_000)


def seed_or_fresh(seed: str | None) -> str:
    """Return the user's seed, or else a random one."""
    return (seed or fresh_seed()).strip()
