"""Why a game's rules refuse a move."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct


class Fault(Struct, frozen=True):
    """A rule from the game's own enum, and the facts for its message."""

    rule: StrEnum
    facts: Mapping[str, object] = {}
