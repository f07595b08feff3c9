"""Rank tables that put the same share of games in each rank as the standard game does.

Seeds depend on every number here.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rollwrite.bulls.bots.greedy import fast_greedy
from rollwrite.bulls.bots.playing import play_game
from rollwrite.bulls.model import BullsSpec, Rank
from rollwrite.core.chance import Chance
from rollwrite.simulation.pool import spread
from rollwrite.simulation.statistics import Tally

# Of so many simulated standard games by the greedy bot, those under 40, 60, 80, 100 and 120.
STANDARD_GAMES = 100_000
STANDARD_BELOW = (384, 7639, 39648, 81440, 98249)
_GAMES = 3000


def calibrate(sheets: Sequence[BullsSpec], cores: int = 1) -> tuple[Rank, ...]:
    """One table for all these sheets, under the first one's names."""
    totals = Tally()
    each = -(-_GAMES // len(sheets))
    batches = [
        (index, sheet, part) for index, sheet in enumerate(sheets) for part in range(0, each, 100)
    ]
    for scores in spread(partial(_totals, each), batches, cores, max(1, 100 // each)):
        totals.counts.update(scores)
    steps = [_threshold(totals, below) for below in STANDARD_BELOW]
    # Too few games reach the top two ranks to place them, so the ladder goes on evenly.
    rung = max(1, (steps[-1] - steps[1]) // 3)
    ladder = [steps[0] - rung, *steps, *(steps[-1] + rung * n for n in (1, 2, 3))]
    ranks = sheets[0].ranks
    table = [replace(ranks[0], lowest=0)]
    for index, rank in enumerate(ranks[1:], 1):
        # A table of another length is spread over the same ladder; a short one stays within reach.
        step, rest = divmod(index * (8 if len(ranks) >= 8 else 6), len(ranks))
        lowest = ladder[step] + (ladder[step + 1] - ladder[step]) * rest // len(ranks)
        table.append(replace(rank, lowest=max(lowest, table[-1].lowest + 1)))
    return tuple(table)


def _totals(games: int, batch: tuple[int, BullsSpec, int]) -> list[int]:
    index, sheet, start = batch
    if any(field.rolls for field in sheet.fields):
        # With one list of rolls the bot would play one game over and over.
        sheet = replace(sheet, fields=tuple(replace(field, rolls=()) for field in sheet.fields))
    chance = Chance("ranks", index, start)
    return [play_game(sheet, fast_greedy, chance).total for _ in range(min(100, games - start))]


def _threshold(totals: Tally, below: int) -> int:
    """The total under which the share of games is nearest to the standard game's."""
    limits = [min(totals.counts), *(value + 1 for value in sorted(totals.counts))]
    return min(
        limits, key=lambda limit: abs(totals.below(limit) * STANDARD_GAMES - below * totals.size)
    )
