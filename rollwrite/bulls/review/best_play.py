"""The best play for known dice: in one field, and in a game whose fields share its hammers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rollwrite.bulls.review.beam import beam_search
from rollwrite.bulls.review.choices import Choices
from rollwrite.bulls.review.line import Line
from rollwrite.bulls.review.search import OutOfSteps, Search
from rollwrite.bulls.rules.model import Dice, Fence
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import PASS, BestField
from rollwrite.core.progress import Progress, tracked
from rollwrite.language import Message

_NARROW, _WIDE = 4, 200  # the beam before the exact search, and after one that could not finish


class Found(NamedTuple):
    line: Line
    proven: bool


def best_line(
    play: FieldPlay, rolls: Sequence[Dice], hammers: int, budget: int, enough: int | None = None
) -> Found:
    """From this position, with at most so many passes. It stops at a line that gains enough."""
    line = beam_search(play, rolls, hammers, _NARROW)
    if play.complete or (enough is not None and line.gain >= enough):
        return Found(line, True)
    search = Search(Choices(play, rolls), hammers, line.gain, budget)
    try:
        search.run(enough)
    except OutOfSteps:
        wide = beam_search(play, rolls, hammers, _WIDE)
        return Found(max(search.best or line, wide, key=lambda line: line.gain), False)
    return Found(search.best or line, True)


def best_game(
    fields: Sequence[tuple[FieldPlay, Sequence[Dice]]],
    hammers: int,
    budget: int,
    progress: Progress,
) -> tuple[list[Line], bool]:
    """A line for each field, with the highest gain in all, and whether that is proven.

    No best game runs out of hammers, since leaving a field before the roll costs nothing.
    """
    stage = Message("solve.searching")
    options = [
        [best_line(play, rolls, hammers, budget)]
        for play, rolls in tracked(fields, len(fields), stage, progress)
    ]
    if sum(found[0].line.passes for found in options) > hammers:
        for (play, rolls), found in zip(fields, options, strict=True):
            while passes := found[-1].line.passes:
                found.append(best_line(play, rolls, passes - 1, budget))
    # By the hammers that they cross out, the best lines for the fields so far.
    games: dict[int, list[Line]] = {0: []}
    for found in options:
        longer = [
            (spent + o.line.passes, [*g, o.line]) for spent, g in games.items() for o in found
        ]
        longer.sort(key=lambda game: _gain(game[1]))
        games = {spent: lines for spent, lines in longer if spent <= hammers}
    best = max((games[spent] for spent in sorted(games)), key=_gain)
    return best, all(option.proven for found in options for option in found)


def as_text(move: Fence | None) -> str:
    return str(move) if move else PASS


def as_best(line: Line, proven: bool) -> BestField:
    return BestField(line.score, tuple(map(as_text, line.moves)), proven)


def _gain(lines: Iterable[Line]) -> int:
    return sum(line.gain for line in lines)
