"""Reading a Raging Bulls spec: the checks that go beyond keys and types."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from rollwrite.bulls.log.grammar import FieldName, parse, parse_post
from rollwrite.bulls.rules.geometry import geometry_of, grid_of
from rollwrite.bulls.rules.model import GAME, BullsSpec, Field, InheritedRanks, Rules, Size
from rollwrite.bulls.spec.code import usual_rank_names
from rollwrite.core.colours import parse_colour
from rollwrite.core.errors import RollwriteError
from rollwrite.core.links import checked_link
from rollwrite.core.tomlfile import Keys
from rollwrite.language import Message, Quoted
from rollwrite.log.lines import clean_lines, fold
from rollwrite.log.syntax import Unreadable
from rollwrite.spec.checking import convert, no_repeats, parsed, with_warnings
from rollwrite.spec.source import Source


def read(source: Source) -> BullsSpec:
    """Convert a spec's data to a `BullsSpec`, and check it."""
    spec = convert(source, BullsSpec)
    if spec.rules.post_gap not in (1, 0.5):
        raise source.error(("rules", "post_gap"), Message("bulls-spec.post_gap"))
    parsed(source, ("layout", "hedge"), parse_colour, spec.layout.hedge)
    parsed(source, ("layout", "pond"), parse_colour, spec.layout.pond)
    parsed(source, ("layout", "link"), checked_link, spec.layout.link)
    no_repeats(source, ("fields",), (fold(field.name) for field in spec.fields), "name")
    for index, (below, rank) in enumerate(zip(spec.ranks, spec.ranks[1:], strict=False), 1):
        if rank.lowest <= below.lowest:
            message = Message("bulls-spec.rank_order", below=below.lowest)
            raise source.error(("ranks", index, "from"), message)
    fields = (_field(source, i, field, spec.rules) for i, field in enumerate(spec.fields))
    spec = replace(spec, fields=tuple(fields))
    return with_warnings(spec, _hopeless_bulls(source, spec))


def shorten(spec: BullsSpec, data: dict[str, Any]) -> None:
    """Leave out what should follow a later change: a size that is the whole grid, and the ranks."""
    for field in data["fields"]:
        if field["size"] == [data["rules"]["die"]] * 2:
            del field["size"]
    if holder := _holder_of_ranks(spec):
        data["extends"] = holder
        del data["ranks"]
    else:
        data["ranks"] = to_builtins([*spec.ranks])


def _holder_of_ranks(spec: BullsSpec) -> str:
    """Find a template or a code to extend for the same ranks. Empty if someone wrote them."""
    ranks = spec.given_ranks
    if not spec.origin.path:
        return spec.origin.reference
    if not isinstance(ranks, InheritedRanks):
        return ""
    has_usual_names = [rank.name for rank in ranks] == usual_rank_names()
    return ranks.reference or (GAME if ranks.fit and has_usual_names else "")


def rules_of(spec: BullsSpec) -> dict[str, Any]:
    """Return what a spec's fingerprint covers. Bulls, ponds and missing posts are sorted."""
    fields = [
        {
            "name": fold(field.name),
            "bulls": sorted(field.fixed_bulls) or field.bull_count,
            "value": field.value,
            "size": field.size,
            "ponds": sorted(field.ponds),
            "missing_posts": sorted(field.missing_posts),
            "rolls": field.rolls,
        }
        for field in spec.fields
    ]
    # Fitted ranks follow from the rest, so they need not be worked out.
    ranks = [(None if spec.fits_ranks else r.lowest, fold(r.name)) for r in spec.given_ranks]
    return {"rules": asdict(spec.rules), "fields": fields, "ranks": ranks}


def _field(source: Source, index: int, field: Field, rules: Rules) -> Field:
    keys: Keys = ("fields", index)
    if not _can_be_typed(field.name):
        message = Message("bulls-spec.field_name", name=field.name)
        raise source.error((*keys, "name"), message)
    if "size" not in source.data["fields"][index]:
        field = replace(field, size=Size(rules.die, rules.die))
    elif not all(3 <= length <= rules.die for length in field.size):
        message = Message("bulls-spec.size", die=rules.die)
        raise source.error((*keys, "size"), message)
    grid = grid_of(field.size, rules.post_gap)
    shape = field.size._asdict()
    for key, spots in (("ponds", field.ponds), ("bulls", field.fixed_bulls)):
        no_repeats(source, (*keys, key), spots)
        for place, spot in enumerate(spots):
            if spot not in grid.spot_bits:
                raise source.error((*keys, key, place), Message("bulls-spec.off_grid", **shape))
            if key == "bulls" and spot in field.ponds:
                raise source.error((*keys, key, place), Message("bulls-spec.in_pond"))
    free = len(grid.spots) - len(field.ponds)
    if field.bull_count < 1:
        raise source.error((*keys, "bulls"), Message("bulls-spec.no_bulls"))
    if field.bull_count > free:
        message = Message("bulls-spec.too_many_bulls", n=free)
        raise source.error((*keys, "bulls"), message)
    posts = []
    for place, text in enumerate(field.missing_posts):
        post = parse_post(text)
        if post not in grid.post_bits:
            message = Message("bulls-spec.not_a_post", text=Quoted(text), **shape)
            raise source.error((*keys, "missing_posts", place), message)
        posts.append(str(post))
    no_repeats(source, (*keys, "missing_posts"), posts)
    for place, dice in enumerate(field.rolls):
        if not all(1 <= face <= rules.die for face in dice):
            raise source.error((*keys, "rolls", place), Message("bulls-spec.die", die=rules.die))
    return replace(field, missing_posts=tuple(posts))


def _can_be_typed(name: str) -> bool:
    if name.isalnum():
        return True
    try:
        entries = [parse(line, 6) for line in clean_lines([f"field {name}"])]
    except Unreadable:
        return False
    return name.isprintable() and [fold(name)] == [
        fold(entry.name) for entry in entries if isinstance(entry, FieldName)
    ]


def _hopeless_bulls(source: Source, spec: BullsSpec) -> Iterator[RollwriteError]:
    shown = 0
    for index, field in enumerate(spec.fields):
        if bulls := field.fixed_bulls:
            geometry = geometry_of(field, spec.rules)
            unparted = geometry.unparted(bulls, geometry.open_chords(bulls))
            loose = [place for place, others in enumerate(unparted) if others]
            # Finding a key's line reads the whole file, so a flood of warnings would be slow.
            for place in loose[: max(0, 10 - shown)]:
                shown += 1
                yield source.error(
                    ("fields", index, "bulls", place),
                    Message("bulls-spec.hopeless_bull", spot=str(bulls[place]), field=field.name),
                )
