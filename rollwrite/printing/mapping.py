"""Where things are on the first printed page, for programs that draw on it or read it."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, repeat

from msgspec import field
from msgspec.structs import replace

from rollwrite.page.imposition import Draw, impose
from rollwrite.page.page_map import PageMap, moved
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Group, Page, Shape
from rollwrite.printing.options import Printing


class _Pin(Group, frozen=True):
    """An empty group, which carries a map to wherever its page is put."""

    places: PageMap = field(default_factory=dict)


def first_page_map(
    draw: Draw,
    maps: Callable[[PageSetup], Iterable[PageMap]],
    setup: PageSetup,
    printing: Printing,
) -> PageMap:
    """`maps` are those of the leading pages of `draw`. Further sheets on the page go in `more`."""

    def pinned(setup: PageSetup) -> Iterator[Page]:
        for page, places in zip(draw(setup), chain(maps(setup), repeat({})), strict=False):
            yield replace(page, shapes=[*page.shapes, _Pin((), places=places)])

    copies = min(printing.copies, printing.per_page)
    page = next(impose(pinned, setup, copies, printing.per_page))
    first, *more = _maps_in(page.shapes)
    return {**first, "paper": [page.width, page.height], **({"more": more} if more else {})}


def _maps_in(shapes: Iterable[Shape]) -> Iterator[PageMap]:
    for shape in shapes:
        if isinstance(shape, _Pin) and shape.places:
            yield shape.places
        elif isinstance(shape, Group):
            yield from (moved(m, shape.x, shape.y, shape.scale) for m in _maps_in(shape.shapes))


def map_json(places: PageMap) -> str:
    def rounded(value: object) -> object:
        if isinstance(value, Mapping):
            return {key: rounded(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [*map(rounded, value)]
        return round(value, 2) if isinstance(value, float) else value

    return json.dumps(rounded(places)) + "\n"
