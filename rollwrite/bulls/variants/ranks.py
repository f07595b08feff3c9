"""Rank tables that put the same share of games in each rank as the standard game does.

Seeds, and the ranks of specs that name none, depend on every number here.
"""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from rollwrite.bulls.bots.fast_greedy import FastGame
from rollwrite.bulls.rules.ceiling import highest_total
from rollwrite.bulls.rules.model import BullsSpec, Rank
from rollwrite.bulls.variants import standard
from rollwrite.core.chance import Chance
from rollwrite.core.pool import parallel_map
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.language import Message
from rollwrite.simulation import Tally

# Of so many simulated standard games by the greedy bot, those under 40, 60, 80, 100 and 120.
STANDARD_GAMES = 100_000
STANDARD_BELOW = (384, 7639, 39648, 81440, 98249)
_GAMES = 3000
_FEWEST_GAMES = 20
_MOST_WORK = 1_200_000  # see `_games_within`; the standard sheet's 3000 games are 500,000


def fitted(spec: BullsSpec, cores: int = 1, progress: Progress = silent) -> tuple[Rank, ...]:
    """For one sheet. No rank but the top one, which means "count again", is above its ceiling."""
    games = min(_GAMES, max(_FEWEST_GAMES, _games_within(spec, _MOST_WORK)))
    table, most = list(calibrate([spec], cores, progress, games)), highest_total(spec)
    top = len(table) - 1
    if top and table[top - 1].lowest > most:
        # The ranks that do not fit share what room there is above the last one that does.
        last = max((i for i in range(top) if table[i].lowest + top - i <= most + 1), default=0)
        floor = table[last].lowest
        room = max(most + 1 - floor, top - last)
        for step in range(1, top - last + 1):
            table[last + step] = replace(
                table[last + step], lowest=floor + room * step // (top - last)
            )
    return tuple(table)


def sample_totals(spec: BullsSpec) -> list[int]:
    """Of a hundred games at most, for a quick look. Nothing for a huge sheet."""
    games = _games_within(spec, _MOST_WORK // 5)
    return _totals(games, (0, spec, 0)) if games >= _FEWEST_GAMES else []


def _games_within(spec: BullsSpec, work: int) -> int:
    """A game takes time for each spot, and for each pair of bulls."""
    return work // sum(math.prod(field.size) + field.bull_count**2 // 4 for field in spec.fields)


def calibrate(
    sheets: Sequence[BullsSpec], cores: int = 1, progress: Progress = silent, games: int = _GAMES
) -> tuple[Rank, ...]:
    """One table for all these sheets, under the first one's names."""
    known = len(sheets) == 1 and standard.steps(sheets[0])
    steps = known or _steps(sheets, games, cores, progress)
    # Too few games reach the top two ranks to place them, so the ladder goes on evenly.
    rung = max(1, (steps[-1] - steps[1]) // 3)
    ladder = [steps[0] - rung, *steps, *(steps[-1] + rung * n for n in (1, 2, 3))]
    ranks = sheets[0].given_ranks
    table = [replace(ranks[0], lowest=0)]
    for index, rank in enumerate(ranks[1:], 1):
        # A table of another length is spread over the same ladder; a short one stays within reach.
        step, rest = divmod(index * (8 if len(ranks) >= 8 else 6), len(ranks))
        lowest = ladder[step] + (ladder[step + 1] - ladder[step]) * rest // len(ranks)
        table.append(replace(rank, lowest=max(lowest, table[-1].lowest + 1)))
    return tuple(table)


def _steps(
    sheets: Sequence[BullsSpec], games: int, cores: int, progress: Progress
) -> tuple[int, ...]:
    totals = Tally()
    each = -(-games // len(sheets))
    batches = [
        (index, sheet, part) for index, sheet in enumerate(sheets) for part in range(0, each, 100)
    ]
    played = parallel_map(partial(_totals, each), batches, cores, max(1, 100 // each))
    for scores in tracked(played, len(batches), Message("bulls-variants.ranking"), progress):
        totals.counts.update(scores)
    limits = [min(totals.counts), *(value + 1 for value in sorted(totals.counts))]
    under = {limit: totals.below(limit) for limit in limits}
    return tuple(_threshold(under, totals.size, below) for below in STANDARD_BELOW)


def _totals(games: int, batch: tuple[int, BullsSpec, int]) -> list[int]:
    index, sheet, start = batch
    if any(field.rolls for field in sheet.fields):
        # With one list of rolls the bot would play one game over and over.
        sheet = replace(sheet, fields=tuple(replace(field, rolls=()) for field in sheet.fields))
    game, chance = FastGame(sheet), Chance("ranks", index, start)
    return [game.play(chance).total for _ in range(min(100, games - start))]


def _threshold(under: Mapping[int, int], games: int, below: int) -> int:
    """The total under which the share of games is nearest to the standard game's."""
    return min(under, key=lambda limit: abs(under[limit] * STANDARD_GAMES - below * games))
