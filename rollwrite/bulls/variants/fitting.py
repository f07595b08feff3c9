"""Ranks to fit a spec file that changes the scoring, and warnings for written ones that do not."""

from collections import ChainMap
from collections.abc import Sequence
from functools import lru_cache, partial

import msgspec
from msgspec.structs import replace

from rollwrite.bulls.log.places import parse_post
from rollwrite.bulls.rules.ceiling import highest_total
from rollwrite.bulls.rules.model import GAME, BullsSpec, Field, InheritedRanks, Rank, Rules
from rollwrite.bulls.spec.reading import read
from rollwrite.bulls.variants.ranks import fitted, sample_totals
from rollwrite.core.errors import RollwriteError
from rollwrite.core.templates import read_template, template_names
from rollwrite.core.tomlfile import TomlFile
from rollwrite.language import Listed, Message, Named, Text
from rollwrite.spec.checking import with_warnings
from rollwrite.spec.source import Source, read_source


def with_fitting_ranks(spec: BullsSpec, source: Source) -> BullsSpec:
    """Fitting takes thousands of games, so it waits until a rank is asked for."""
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
    """From that of these files, the first of which holds the ranks."""
    fields = next((file.data["fields"] for file in files if "fields" in file.data), None)
    try:
        tables = [msgspec.convert(file.data.get("rules", {}), dict) for file in files]
        then = msgspec.convert((dict(ChainMap(*tables)), fields), tuple[Rules, list[Field]])
    except msgspec.ValidationError:
        return False  # they hold no whole game, so the ranks are meant for what extends them
    return _scoring(*then) != _scoring(spec.rules, spec.fields)


def _scoring(rules: Rules, fields: Sequence[Field]) -> object:
    """All that the fit depends on: not names, printed rolls, or the right to pass."""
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
    """The middle game lands in the top third of the table, or in its bottom fifth."""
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
