"""The table of places."""

from collections.abc import Iterable
from typing import NamedTuple

from rollwrite.language import Language, Text
from rollwrite.language.spelling import printable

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
        place, above = 0, None
        for index, row in enumerate(sorted(group, key=_merit, reverse=True), 1):
            if _merit(row) != above:
                place, above = index, _merit(row)
            numbers = (str(place), str(row.score)) if game else ("", "")
            player, rank, verdict = (
                printable(language.show(text)) for text in (row.player, row.rank, row.verdict)
            )
            rows.append((numbers[0], player, numbers[1], rank, verdict))
    return rows


def _merit(placing: Placing) -> tuple[bool, int, int]:
    return placing.trusted, placing.score, placing.tiebreak
