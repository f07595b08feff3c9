"""Packing values into one number, and spelling that number for people to copy."""

import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rollwrite.core.letters import ALPHABET

T = TypeVar("T")

_BASE = len(ALPHABET)
_LIMB = 32


class Packer:
    """Packs values into one mixed-radix number."""

    def __init__(self) -> None:
        self._number = 0
        self._scale = 1

    def choice(self, value: int, choices: int) -> None:
        self._number += value * self._scale
        self._scale *= choices

    def flag(self, value: bool) -> bool:
        self.choice(value, 2)
        return value

    def whole(self, value: int) -> None:
        """Pack a whole number of any size. Small ones take least room."""
        self.choice(value % _LIMB, _LIMB)
        if self.flag(value >= _LIMB):
            self.whole(value // _LIMB)

    def subset(self, chosen: Iterable[T], items: Sequence[T]) -> None:
        """Pack which items are chosen. The reader must know how many."""
        places = sorted(items.index(item) for item in chosen)
        rank = sum(math.comb(place, count) for count, place in enumerate(places, 1))
        self.choice(rank, math.comb(len(items), len(places)))

    def text(self, value: str) -> None:
        self.whole(len(value.encode()))
        for byte in value.encode():
            self.choice(byte, 256)

    def spelled(self) -> str:
        """Spell the number in the letters of a code."""
        number, letters = self._number + self._scale, ""  # a closing 1 marks the end
        while number:
            number, digit = divmod(number, _BASE)
            letters += ALPHABET[digit]
        return letters


class Unpacker:
    """The mirror of `Packer`. It raises ValueError where the letters cannot be a packing."""

    def __init__(self, letters: str) -> None:
        self._number = 0
        for letter in reversed(letters):
            self._number = self._number * _BASE + ALPHABET.index(letter)

    def choice(self, choices: int) -> int:
        if not 0 < choices <= self._number:
            raise ValueError("too short")
        self._number, value = divmod(self._number, choices)
        return value

    def flag(self) -> bool:
        return bool(self.choice(2))

    def whole(self) -> int:
        value, scale = 0, 1
        for _ in range(6):
            value += self.choice(_LIMB) * scale
            scale *= _LIMB
            if not self.flag():
                return value
        raise ValueError("too large")

    def subset(self, count: int, items: Sequence[T]) -> list[T]:
        rank, chosen = self.choice(math.comb(len(items), count)), []
        for place in reversed(range(len(items))):
            if count and math.comb(place, count) <= rank:
                rank, count = rank - math.comb(place, count), count - 1
                chosen.append(items[place])
        return chosen[::-1]

    def text(self) -> str:
        return bytes(self.choice(256) for _ in range(self.whole())).decode()

    def finish(self) -> None:
        if self._number != 1:
            raise ValueError("too long")
