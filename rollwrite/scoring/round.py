"""A round of results, and the places in it. Every table takes its places from here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rollwrite.result import Result


def places(merits: Sequence[Any]) -> list[int]:
    """The place of each merit, where the highest is first and ties share one: 1, 2, 2, 4."""
    place_of: dict[Any, int] = {}
    for place, merit in enumerate(sorted(merits, reverse=True), 1):
        place_of.setdefault(merit, place)
    return [place_of[merit] for merit in merits]


class Merit(NamedTuple):
    """What decides a place in a round. Any score that counts is above all that do not."""

    counts: bool
    points: int
    tiebreak: int = 0


class Placing(NamedTuple):
    """A result's place, or None if it has no score."""

    place: int | None
    result: Result
    number: int  # of the result in its round, from 0


class Round(NamedTuple):
    """The results that were handed in together."""

    name: str
    results: Sequence[Result]

    def ranking(self) -> list[Placing]:
        """Best first. Each game has its own run of places, and results without a score are last."""
        by_game: dict[str, dict[int, Merit]] = {}
        unscored = []
        for number, result in enumerate(self.results):
            if result.spec and result.score:
                merit = Merit(result.counts, result.score.points, result.score.tiebreak)
                by_game.setdefault(result.spec.game, {})[number] = merit
            else:
                unscored.append(Placing(None, result, number))
        return [
            Placing(place, self.results[number], number)
            for merits in by_game.values()
            for place, number in sorted(zip(places([*merits.values()]), merits, strict=True))
        ] + unscored
