"""The table of places."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from rollwrite.language import Language, Text
from rollwrite.language.spelling import printable

T = TypeVar("T")

COLUMNS = ("place", "player", "score", "rank", "verdict")


class Placing(NamedTuple):
    """A game's row."""

    game: str
    player: Text
    score: int
    tiebreak: int
    rank: Text
    verdict: Text
    trusted: bool  # no illegal move stands behind the score


def headings(language: Language) -> tuple[str, ...]:
    return tuple(language(f"report.column_{column}") for column in COLUMNS)


def places(placings: Iterable[Placing], language: Language) -> list[tuple[str, ...]]:
    """Best first, ties sharing a place. Each game has its own run of places, illegal ones last."""
    by_game: dict[str, list[Placing]] = {}
    for placing in placings:
        by_game.setdefault(placing.game, []).append(placing)
    rows: list[tuple[str, ...]] = []
    for game, group in sorted(by_game.items(), key=lambda item: not item[0]):
        group.sort(key=_merit, reverse=True)
        place_of = shared_places(map(_merit, group))
        for row in group:
            place, score = (str(place_of[_merit(row)]), str(row.score)) if game else ("", "")
            player, rank, verdict = (
                printable(language.show(text)) for text in (row.player, row.rank, row.verdict)
            )
            rows.append((place, player, score, rank, verdict))
    return rows


def shared_places(best_first: Iterable[T]) -> dict[T, int]:
    """The place of each result, where ties share one: 1, 2, 2, 4."""
    place_of: dict[T, int] = {}
    for place, result in enumerate(best_first, 1):
        place_of.setdefault(result, place)
    return place_of


def _merit(placing: Placing) -> tuple[bool, int, int]:
    return placing.trusted, placing.score, placing.tiebreak
