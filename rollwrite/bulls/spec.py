"""Reading a Raging Bulls spec: the checks that go beyond keys and types."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollwrite.bulls.geometry import grid_of, ground_of
from rollwrite.bulls.log import OpenField, parse, parse_post
from rollwrite.bulls.model import BullsSpec, Field, Rules, Size
from rollwrite.core.colours import parse_colour
from rollwrite.core.errors import RollwriteError
from rollwrite.core.phrases import counted, quoted
from rollwrite.core.tomlfile import Keys
from rollwrite.log.lines import clean_lines, fold
from rollwrite.log.syntax import Unreadable
from rollwrite.spec.checking import convert, no_repeats, parsed, with_warnings
from rollwrite.spec.source import Source


def read(source: Source) -> BullsSpec:
    spec = convert(source, BullsSpec)
    if spec.rules.post_gap not in (1, 0.5):
        raise source.error(("rules", "post_gap"), "Expected 1 or 0.5.")
    parsed(source, ("layout", "hedge"), parse_colour, spec.layout.hedge)
    parsed(source, ("layout", "pond"), parse_colour, spec.layout.pond)
    no_repeats(source, ("fields",), (fold(field.name) for field in spec.fields), "name")
    for index, (below, rank) in enumerate(zip(spec.ranks, spec.ranks[1:], strict=False), 1):
        if rank.lowest <= below.lowest:
            message = f"Ranks go from low to high, so this must be above {below.lowest}."
            raise source.error(("ranks", index, "from"), message)
    fields = (_field(source, i, field, spec.rules) for i, field in enumerate(spec.fields))
    spec = replace(spec, fields=tuple(fields))
    return with_warnings(spec, _hopeless_bulls(source, spec))


def _field(source: Source, index: int, field: Field, rules: Rules) -> Field:
    keys: Keys = ("fields", index)
    if not _can_be_typed(field.name):
        message = f'A log could not say "field {field.name}". Use letters, digits and spaces.'
        raise source.error((*keys, "name"), message)
    if "size" not in source.data["fields"][index]:
        field = replace(field, size=Size(rules.die, rules.die))
    elif not all(3 <= length <= rules.die for length in field.size):
        message = f"Rows and columns go from 3 to the die's {rules.die} faces."
        raise source.error((*keys, "size"), message)
    grid = grid_of(field.size, rules.post_gap)
    shape = f"this field has {field.size.rows} rows and {field.size.columns} columns"
    for key, spots in (("ponds", field.ponds), ("bulls", field.fixed_bulls)):
        no_repeats(source, (*keys, key), spots)
        for place, spot in enumerate(spots):
            if spot not in grid.spot_bits:
                raise source.error((*keys, key, place), f"This spot is off the grid: {shape}.")
            if key == "bulls" and spot in field.ponds:
                raise source.error((*keys, key, place), "This bull stands in a pond. Move one.")
    free = len(grid.spots) - len(field.ponds)
    if field.bull_count < 1:
        raise source.error((*keys, "bulls"), "A field needs at least one bull.")
    if field.bull_count > free:
        message = f"There are more bulls than the {counted(free, 'free spot')}. Use fewer bulls."
        raise source.error((*keys, "bulls"), message)
    posts = []
    for place, text in enumerate(field.missing_posts):
        post = parse_post(text)
        if post not in grid.post_bits:
            message = f'{quoted(text)} is not a post such as "N3": {shape}.'
            raise source.error((*keys, "missing_posts", place), message)
        posts.append(str(post))
    no_repeats(source, (*keys, "missing_posts"), posts)
    for place, dice in enumerate(field.rolls):
        if not all(1 <= face <= rules.die for face in dice):
            raise source.error((*keys, "rolls", place), f"A die shows 1 to {rules.die}.")
    return replace(field, missing_posts=tuple(posts))


def _can_be_typed(name: str) -> bool:
    if name.isalnum():
        return True
    try:
        entries = [parse(line, 6) for line in clean_lines([f"field {name}"])]
    except Unreadable:
        return False
    return name.isprintable() and [fold(name)] == [
        fold(entry.name) for entry in entries if isinstance(entry, OpenField)
    ]


def _hopeless_bulls(source: Source, spec: BullsSpec) -> Iterator[RollwriteError]:
    shown = 0
    for index, field in enumerate(spec.fields):
        if bulls := field.fixed_bulls:
            ground = ground_of(field, spec.rules)
            company = ground.company(bulls, ground.open_chords(bulls))
            loose = [place for place, others in enumerate(company) if others]
            # Finding a key's line reads the whole file, so a flood of warnings would be slow.
            for place in loose[: max(0, 10 - shown)]:
                shown += 1
                yield source.error(
                    ("fields", index, "bulls", place),
                    f"No fences can pen the bull at {bulls[place]}, so field {field.name} cannot "
                    "be completed. Move it, or take away a pond or put back a post.",
                )
