"""Rank tables that put the same share of games in each rank as the standard game does.

Seeds, and the ranks of specs that name none, depend on every number here.
"""

import math
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

import msgspec
from msgspec.structs import replace

from rollwrite.bulls.bots.greedy import FastGame
from rollwrite.bulls.log.grammar import parse_post
from rollwrite.bulls.rules.model import GAME, BullsSpec, Field, InheritedRanks, Rank, Rules
from rollwrite.bulls.rules.state import highest_total
from rollwrite.bulls.spec.reading import read
from rollwrite.bulls.variants.random_fields import STANDARD_RULES, is_standard_field
from rollwrite.core.chance import Chance
from rollwrite.core.errors import RollwriteError
from rollwrite.core.pool import parallel_map
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.core.templates import read_template, template_names
from rollwrite.core.tomlfile import TomlFile
from rollwrite.language import Listed, Message, Named, Text
from rollwrite.simulation import Tally
from rollwrite.spec.checking import with_warnings
from rollwrite.spec.source import Source, read_source

# Of so many simulated standard games by the greedy bot, those under 40, 60, 80, 100 and 120.
STANDARD_GAMES = 100_000
STANDARD_BELOW = (384, 7639, 39648, 81440, 98249)
# What `_steps` finds for the standard sheet. It takes seconds, and a test computes it again.
STANDARD_STEPS: tuple[int, ...] = (38, 59, 79, 100, 120)
_GAMES = 3000
_FEWEST_GAMES = 20
_MOST_WORK = 1_200_000  # see `_games_within`; the standard sheet's 3000 games are 500,000


def fitted(spec: BullsSpec, cores: int = 1, progress: Progress = silent) -> tuple[Rank, ...]:
    """Fit ranks to one sheet. Only the top one, "count again", may be above its highest total."""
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
    """Return the totals of at most a hundred simulated games; none for a huge sheet."""
    games = _games_within(spec, _MOST_WORK // 5)
    return _totals(games, (0, spec, 0)) if games >= _FEWEST_GAMES else []


def _games_within(spec: BullsSpec, work: int) -> int:
    """Return how many games fit in this work: a game costs its spots and its pairs of bulls."""
    return work // sum(math.prod(field.size) + field.bull_count**2 // 4 for field in spec.fields)


def calibrate(
    sheets: Sequence[BullsSpec], cores: int = 1, progress: Progress = silent, games: int = _GAMES
) -> tuple[Rank, ...]:
    """Make one rank table for all these sheets, with the first one's names."""
    known = len(sheets) == 1 and standard_steps(sheets[0])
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


def standard_steps(sheet: BullsSpec) -> tuple[int, ...]:
    """Return the stored steps if this is the standard sheet, and else nothing."""
    fields = [(f.bulls, f.value, is_standard_field(f), f.rolls) for f in sheet.fields]
    standard = [(bulls, bulls, True, ()) for bulls in (3, 4, 5, 6)]
    return STANDARD_STEPS if sheet.rules == STANDARD_RULES and fields == standard else ()


def without_rolls(fields: Sequence[Field]) -> tuple[Field, ...]:
    return tuple(replace(field, rolls=()) for field in fields)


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
    game, chance = FastGame(sheet), Chance("ranks", index, start)
    # With the printed dice the bot would play one game over and over, so only their number counts.
    return [game.play(chance, reroll=True).total for _ in range(min(100, games - start))]


def _threshold(under: Mapping[int, int], games: int, below: int) -> int:
    """The total under which the share of games is nearest to the standard game's."""
    return min(under, key=lambda limit: abs(under[limit] * STANDARD_GAMES - below * games))


def with_fitting_ranks(spec: BullsSpec, source: Source) -> BullsSpec:
    """Refit inherited ranks if the file changes the scoring, or warn of written ones.

    Fitting takes thousands of games, so it waits until a rank is asked for.
    """
    depth = next(depth for depth, file in enumerate(source.files) if "ranks" in file.data)
    ranks = InheritedRanks(spec.given_ranks)
    ranks.reference = _reference_of(source.files[depth])
    if depth and _changes_scoring(spec, source.files[depth:]):
        ranks.fit = partial(_fit, spec.rules, spec.fields, spec.given_ranks)
    elif not ranks.reference:
        return with_warnings(spec, [*spec.origin.warnings, *_misfits(spec, source)])
    return replace(spec, given_ranks=ranks)


def _reference_of(file: TomlFile) -> str:
    """The code or the template that this is; nothing for a user's file."""
    if not file.text:
        return file.path
    return next((name for name in template_names() if read_template(name) == file), "")


def _changes_scoring(spec: BullsSpec, files: Sequence[TomlFile]) -> bool:
    """Whether the spec scores differently from these files, the first of which has the ranks."""
    fields = next((file.data["fields"] for file in files if "fields" in file.data), None)
    try:
        tables = [msgspec.convert(file.data.get("rules", {}), dict) for file in files]
        then = msgspec.convert((dict(ChainMap(*tables)), fields), tuple[Rules, list[Field]])
    except msgspec.ValidationError:
        return False  # they hold no whole game, so the ranks are meant for what extends them
    return _scoring(*then) != _scoring(spec.rules, spec.fields)


def _scoring(rules: Rules, fields: Sequence[Field]) -> object:
    """Return what decides whether to refit: not names, printed rolls, or the right to pass."""
    return replace(rules, voluntary_pass=False), [
        (
            set(field.fixed_bulls) or field.bulls,
            field.value,
            [length or rules.die for length in field.size],
            set(field.ponds),
            set(map(parse_post, field.missing_posts)),
        )
        for field in fields
    ]


@lru_cache(maxsize=32)
def _fit(rules: Rules, fields: tuple[Field, ...], ranks: tuple[Rank, ...]) -> tuple[Rank, ...]:
    standard = read(read_source(GAME, "", lambda text: None))
    return fitted(replace(standard, rules=rules, fields=fields, given_ranks=ranks))


def _misfits(spec: BullsSpec, source: Source) -> list[RollwriteError]:
    misfit = _out_of_reach(spec) or _lopsided(spec)
    return [source.error(("ranks",), misfit)] if misfit else []


def _out_of_reach(spec: BullsSpec) -> Text | None:
    most = highest_total(spec)
    idle = [Named(rank.name) for rank in spec.ranks[1:] if rank.lowest > most]
    if len(idle) < 2:  # the top one may mean "count again"
        return None
    return Message("bulls-spec.idle_ranks", n=len(idle), ranks=Listed(idle), most=most)


def _lopsided(spec: BullsSpec) -> Text | None:
    """Warn if the median game lands in the top third of the table, or in its bottom fifth."""
    totals, count = sorted(sample_totals(spec)), len(spec.ranks)
    if count < 3 or not totals:
        return None
    total = totals[len(totals) // 2]
    rank = spec.rank(total)
    height = (spec.ranks.index(rank) + 0.5) / count
    if 1 / 5 < height < 2 / 3:
        return None
    # Where many games have that one total, even fitted ranks can be lopsided.
    if totals.count(total) > len(totals) / 5 and spec.ranks == fitted(spec):
        return None
    key = "bulls-spec.ranks_too_low" if height > 1 / 2 else "bulls-spec.ranks_too_high"
    return Message(key, total=total, rank=Named(rank.name))
