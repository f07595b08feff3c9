"""A sheet's QR code: where it goes, and how much it can say and still be read in a small photo."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.geometry import (
    QUIET,
    Header,
    PageGeometry,
    beside_qr,
    code_box,
    header_of,
)
from rollwrite.bulls.spec.frame import Frame
from rollwrite.bulls.spec.label import LONGEST_TEXT, label_text, page_part, sheet_part
from rollwrite.core.links import checked_link
from rollwrite.language import Message, Quoted
from rollwrite.language.spelling import printable
from rollwrite.page.parts import Foot, title
from rollwrite.page.qr import LARGEST, draw_qr, qr_rows, side_of, smallest_version
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape
from rollwrite.page.text import DoesNotFit

_FINEST = 0.57  # the smallest module, in millimetres, that a 1,600-pixel photo reliably shows
_TOO_FINE = 0.52  # under this module, warn
_AMPLE = 0.68  # down to this module, spare room goes to error correction
_ROOMY = 0.6  # the module that an area asks room for
_FREE_PAGE, _FREE_FIELD = 62, 9  # usual letters in a label: for a page with areas, and each field
_ALWAYS_ALLOWED = 4  # a version. On a small sheet, a fine code is better than needing --spec
_SIDES = [tenths / 10 for tenths in range(300, 109, -1)]
_LARGE_ENOUGH = 20.0
_SHORTEST_HEADING = 24.0
HANDED_BACK = "ROLLWRITE MARKED"  # the code of a page whose fields show a game that was scored


def qr_code(
    spec: BullsSpec,
    setup: PageSetup,
    frame: Frame,
    page: int,
    player: str,
    round: str,
) -> Shape:
    """Draw the code with as much content as is readable, and warn of what was left out."""
    assert frame.qr
    square, player = frame.qr, printable(player)
    if len((player + round).encode()) > LONGEST_TEXT:
        setup.warn(Message("bulls-sheet.name_too_long", name=Quoted(player)))
        player = ""
    most = max(_ALWAYS_ALLOWED, _version_within(square, _FINEST))
    choices = []
    for text, loss in _contents(spec, page_part(frame, page, setup.ink_saver, player, round)):
        choices.append((smallest_version(text) or LARGEST + 1, text, loss))
        if choices[-1][0] <= most:
            break
    version, text, loss = min(choices, key=lambda choice: choice[0])
    for warning in loss:
        setup.warn(warning)
    sturdier = smallest_version(text, "M")
    if sturdier and sturdier <= _version_within(square, _AMPLE):
        version = sturdier
    version = max(version, 2)  # the first has no alignment mark, which a tilted picture needs
    if _module(square, version) < _TOO_FINE:
        setup.warn(Message("bulls-sheet.fine_qr"))
    return draw_qr(qr_rows(text, version), code_box(square, side_of(version)))


def ample_side(spec: BullsSpec) -> float:
    """Return the side of a square whose code can hold the whole sheet, its areas and a name."""
    page = "0" * (_FREE_PAGE + _FREE_FIELD * len(spec.fields))
    versions = (smallest_version(text) for text, _ in _contents(spec, page))
    version = next(filter(None, versions), LARGEST)
    return math.ceil((side_of(version) + 8) * _ROOMY - 2 * QUIET)


def _contents(spec: BullsSpec, page: str) -> Iterator[tuple[str, list[Message]]]:
    """Yield the possible texts, the fullest first, each with warnings of what it leaves out."""
    link = checked_link(spec.layout.link)
    for whole in (True, False):
        label = label_text(sheet_part(spec, whole), page)
        loss = [] if whole else [_needs_spec(spec)]
        if link:
            yield f"{link}#{label}", loss
            loss = [*loss, Message("bulls-sheet.link_left_out")]
        yield label, loss


def _needs_spec(spec: BullsSpec) -> Message:
    if spec.origin.path:
        return Message("bulls-sheet.fingerprint", spec=spec.origin.path)
    return Message("bulls-sheet.fingerprint_of_code")  # said once for a whole booklet


def _module(square: Box, version: int) -> float:
    return code_box(square, side_of(version)).width / side_of(version)


def _version_within(square: Box, module: float) -> int:
    return sum(_module(square, version) >= module for version in range(1, LARGEST + 1))


def place_qr(
    setup: PageSetup,
    heading: str,
    geometry: PageGeometry,
    panels: Sequence[Box],
    foot: Foot,
) -> Box | None:
    """Find the largest free square, in the bottom right corner or else left of the name line."""
    area, head, fields = geometry.area, header_of(geometry.area), geometry.fields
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


def title_fits(setup: PageSetup, text: str, head: Header, other: Box) -> bool:
    box = title_beside(head, other)
    try:
        return box.width > 20 and bool(title(setup, box, text))
    except DoesNotFit:
        return False


def title_beside(head: Header, other: Box | None) -> Box:
    """Return the title's box, shortened if the QR code or the example is in the header."""
    if not other or not other.meets(head.title):
        return head.title
    return head.title._replace(width=other.x - QUIET - 0.5 - head.title.x)


def _largest(place: Callable[[float], Box | None]) -> Box | None:
    first = bisect_left(_SIDES, True, key=lambda side: place(side) is not None)
    return place(_SIDES[first]) if first < len(_SIDES) else None
