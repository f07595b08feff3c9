"""Finding the largest square for the QR code, on a page whose fields may not move."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from rollwrite.bulls.sheet.geometry import QUIET, Head, PageGeometry, beside_qr
from rollwrite.page.parts import Foot, title
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box
from rollwrite.page.text import DoesNotFit

_SIDES = [tenths / 10 for tenths in range(300, 109, -1)]
_LARGE_ENOUGH = 20.0
_SHORTEST_HEADING = 24.0


def place_qr(
    setup: PageSetup,
    heading: str,
    geometry: PageGeometry,
    panels: Sequence[Box],
    foot: Foot,
) -> Box | None:
    """In the bottom right corner, or else left of the name line."""
    area, head, fields = geometry.area, geometry.head, geometry.fields
    taken = [*panels, *(b for f in fields for b in (f.box, f.side, f.sum) if b and b.width)]

    def is_free(square: Box) -> bool:
        near = square.inset(-QUIET)
        # A row that holds only a letter and a count can make way.
        return not any(map(near.meets, taken)) and all(
            len(f.field.name) <= 2 and beside_qr(f.heading, square).width >= _SHORTEST_HEADING
            for f in fields
            if near.meets(f.heading)
        )

    def in_corner(side: float) -> Box | None:
        bottom = area.bottom if foot.can_spare(side + QUIET) else foot.above.bottom
        square = Box(area.right - side, bottom - side, side, side)
        return square if is_free(square) and square.y > head.box.bottom + QUIET else None

    def in_head(side: float) -> Box | None:
        square = Box(head.name.x - 3 - side, area.y, side, side)
        return square if is_free(square) and title_fits(setup, heading, head, square) else None

    corner = _largest(in_corner)
    if corner and corner.width >= _LARGE_ENOUGH:
        return corner
    return max(filter(None, (corner, _largest(in_head))), key=lambda b: b.width, default=None)


def title_fits(setup: PageSetup, text: str, head: Head, other: Box) -> bool:
    box = title_beside(head, other)
    try:
        return box.width > 20 and bool(title(setup, box, text))
    except DoesNotFit:
        return False


def title_beside(head: Head, other: Box | None) -> Box:
    """What is left for the title when the QR code or the example stands in the head."""
    if not other or not other.meets(head.title):
        return head.title
    return head.title._replace(width=other.x - QUIET - 0.5 - head.title.x)


def _largest(place: Callable[[float], Box | None]) -> Box | None:
    first = bisect_left(_SIDES, True, key=lambda side: place(side) is not None)
    return place(_SIDES[first]) if first < len(_SIDES) else None
