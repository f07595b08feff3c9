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


class _MapHolder(Group, frozen=True):
    """An empty group that holds a page map, so that imposition moves the map with its page."""

    places: PageMap = field(default_factory=dict)


def first_page_map(
    draw: Draw,
    maps: Callable[[PageSetup], Iterable[PageMap]],
    setup: PageSetup,
    printing: Printing,
) -> PageMap:
    """Map the first printed page. `maps` match the leading pages of `draw`.

    Further sheets on the same page go under `more`.
    """

    def with_maps(setup: PageSetup) -> Iterator[Page]:
        for page, places in zip(draw(setup), chain(maps(setup), repeat({})), strict=False):
            yield replace(page, shapes=[*page.shapes, _MapHolder((), places=places)])

    copies = min(printing.copies, printing.per_page)
    page = next(impose(with_maps, setup, copies, printing.per_page))
    first, *more = _maps_in(page.shapes)
    return {**first, "paper": [page.width, page.height], **({"more": more} if more else {})}


def _maps_in(shapes: Iterable[Shape]) -> Iterator[PageMap]:
    for shape in shapes:
        if isinstance(shape, _MapHolder) and shape.places:
            yield shape.places
        elif isinstance(shape, Group):
            yield from (moved(m, shape.x, shape.y, shape.scale) for m in _maps_in(shape.shapes))


def map_json(places: PageMap) -> str:
    """Format a page map as JSON, rounded to 0.01 mm."""

    def rounded(value: object) -> object:
        if isinstance(value, Mapping):
            return {key: rounded(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [*map(rounded, value)]
        return round(value, 2) if isinstance(value, float) else value

    return json.dumps(rounded(places)) + "\n"
