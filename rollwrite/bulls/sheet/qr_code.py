"""Choosing how much a sheet's QR code says, so that a phone's small picture of it still reads."""

from collections.abc import Iterator

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.spec.frame import Frame
from rollwrite.bulls.spec.label import LONGEST_NAME, page_part, sheet_part
from rollwrite.core.links import checked_link
from rollwrite.language import Message, Quoted
from rollwrite.language.spelling import printable
from rollwrite.page.qr import LARGEST, draw_qr, qr_rows, side_of, smallest_version
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Shape

# Modules, in millimetres. Under the first, a page shrunk to 1,600 pixels is not surely read.
_FINEST = 0.6
_AMPLE = 0.75
_ALWAYS_ALLOWED = 4  # on a small sheet a fine code, which a scan reads, beats typing --spec


def qr_code(spec: BullsSpec, setup: PageSetup, frame: Frame, page: int, player: str) -> Shape:
    assert frame.qr
    side, player = frame.qr.width, printable(player)
    if len(player.encode()) > LONGEST_NAME:
        setup.warn(Message("bulls-sheet.name_too_long", name=Quoted(player)))
        player = ""
    most = min(LARGEST, max(_ALWAYS_ALLOWED, _version_within(side, _FINEST)))
    choices = []
    for text, loss in _contents(spec, page_part(frame, page, setup.ink_saver, player)):
        choices.append((smallest_version(text) or LARGEST + 1, text, loss))
        if choices[-1][0] <= most:
            break
    version, text, loss = min(choices, key=lambda choice: choice[0])
    for warning in loss:
        setup.warn(warning)
    sturdier = smallest_version(text, "M")
    if sturdier and sturdier <= _version_within(side, _AMPLE):
        version = sturdier
    version = max(version, 2)  # the first has no alignment mark, which a tilted picture needs
    if side / side_of(version) < _FINEST * 0.9:
        setup.warn(Message("bulls-sheet.fine_qr"))
    return draw_qr(qr_rows(text, version), frame.qr)


def _contents(spec: BullsSpec, page: str) -> Iterator[tuple[str, list[Message]]]:
    """From the most useful to the shortest, each with what it gives up."""
    link = checked_link(spec.layout.link)
    for whole in (True, False):
        label = sheet_part(spec, whole) + page
        loss = [] if whole else [_needs_spec(spec)]
        if link:
            yield f"{link}#{label}", loss
            loss = [*loss, Message("bulls-sheet.link_left_out")]
        yield label, loss


def _needs_spec(spec: BullsSpec) -> Message:
    if spec.origin.path:
        return Message("bulls-sheet.fingerprint", spec=spec.origin.path)
    return Message("bulls-sheet.fingerprint_of_code")  # said once for a whole booklet


def _version_within(side: float, module: float) -> int:
    return int((side / module - side_of(0)) // 4)
