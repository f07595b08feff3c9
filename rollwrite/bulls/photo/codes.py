"""Reading the QR codes in one picture, and matching each to its page."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.layouts import Layout
from rollwrite.bulls.photo.neighbours import lies_under
from rollwrite.bulls.photo.placing import PageFit, likely_warps, local_warp
from rollwrite.bulls.photo.posts import FieldFit
from rollwrite.bulls.photo.vision.decoding import decode_qr
from rollwrite.bulls.photo.vision.filters import Array, darkness
from rollwrite.bulls.photo.vision.qr import (
    QRCode,
    deblurred_pictures,
    find_code,
    has_ink_for_code,
    likely_code_places,
)
from rollwrite.bulls.photo.vision.warp import Warp, Window, fit_homography, project, straighten
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.geometry import code_box
from rollwrite.bulls.spec.label import Label, read_label
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted
from rollwrite.page.shapes import Box
from rollwrite.result import Refusal

_USUAL_MODULES = 33  # along a code. Those with more or fewer are printed at nearly the same size


class Code(NamedTuple):
    """One of our sheets' codes. It gives a layout, or a refusal, or both."""

    corners: Array  # in pixels, going round from its top left
    label: Label | None = None
    layout: Layout | None = None
    refusal: Refusal | None = None  # why its sheet cannot be scored, however well it is seen

    @property
    def width(self) -> float:
        """Its width in pixels."""
        return math.dist(*self.corners[:2])

    def page_warp(self, is_mirrored: bool) -> Warp:
        """Return roughly where its page lies. A decoder does not say whether it is mirrored."""
        assert self.label and self.label.frame.qr
        box = self.label.frame.qr
        x, y, width, _ = box if self.label.version == 1 else code_box(box, _USUAL_MODULES)
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        ways = (
            Warp(fit_homography((x, y) + width * s, self.corners, 1))
            for s in (square, square[:, ::-1])
        )
        return max(ways, key=lambda warp: warp.is_mirrored == is_mirrored)

    def is_on(self, pages: Iterable[PageFit]) -> bool:
        """Tell whether it is the code of one of these pages."""
        return any(self.widths_off(page) < tuning.CODE_NEAR for page in pages)

    def lies_under(self, top: PageFit) -> bool:
        """Tell whether its sheet peeks out from under this page."""
        if not (self.label and self.label.frame.qr):
            return False
        return lies_under(self.label.frame, self.page_warp(top.warp.is_mirrored), top)

    def widths_off(self, page_fit: PageFit) -> float:
        """Return how far it is from the place of this page's code, which bent paper can shift."""
        if not (box := page_fit.layout.frame.qr):
            return math.inf
        inverses = (np.linalg.inv(warp.homography) for warp in likely_warps(page_fit, box))
        middles = (project(inverse, self.corners).mean(0) for inverse in inverses)
        return min(math.dist(middle, box.centre) for middle in middles) / box.width


def is_pale(picture: Array, corners: Array) -> bool:
    """Tell whether the print between four corners is as pale as what shows through paper."""
    square = Box(0, 0, 1, 1)
    warp = Warp(fit_homography(np.array(square.corners), corners))
    seen = straighten(picture, warp, Window.over(square.inset(-0.1), 220))
    return bool((darkness(seen, 40) > tuning.PALE_PRINT).mean() < 0.005)


class Codes:
    """The codes that have been read in a picture so far."""

    def __init__(self, picture: Array, given: BullsSpec | None) -> None:
        self._picture, self._given = picture, given
        self.seen: list[Code] = []
        self.other_texts: set[str] = set()  # of codes that are no sheet's
        self.unread: list[Code] = []  # those that were found, and could not be read
        for text, corners in decode_qr(picture):
            # A pale one may be on the back. If a sheet is found round it, it is read again.
            if not is_pale(picture, corners):
                self._add(text, corners)

    def _add(self, text: str, corners: Array) -> bool:
        try:
            if not (label := read_label(text)):
                self.other_texts.add(text)
                return False
            spec = (self._given and label.as_printed(self._given)) or label.spec()
            layout = Layout.of(spec, label.frame, label.page) if spec else None
            self.seen.append(Code(corners, label, layout, self._refusal(label)))
        except RollwriteError as error:
            self.seen.append(Code(corners, refusal=Refusal(error.reason)))
        return True

    def _refusal(self, label: Label) -> Refusal | None:
        if self._given and not label.matches(self._given):
            key = "bulls-pictures.other_sheet" if label.reference else "bulls-pictures.other_spec"
            return Refusal(
                Message(key, spec=Quoted(self._given.origin.reference)), wants_sheet=True
            )
        if not (self._given or label.reference):
            return Refusal(
                Message("bulls-pictures.needs_spec"), wants_sheet=True, wants_spec_file=True
            )
        return None

    def of(self, page_fit: PageFit) -> Code | None:
        """Return a page's own code, if that has been read."""
        off = [code.widths_off(page_fit) for code in self.seen]
        return self.seen[np.argmin(off)] if off and min(off) < tuning.CODE_NEAR else None

    def find_on(self, page_fit: PageFit) -> QRCode | None:
        """Find the code of a located page, without decoding it."""
        box = page_fit.layout.frame.qr
        if not box or not has_ink_for_code(self._picture, warp := local_warp(page_fit, box), box):
            return None
        return find_code(self._picture, warp, np.array(box.centre), box.width + 2)

    def read_near(self, anchor: FieldFit) -> bool:
        """Look for a code near a field, and return whether a new one was read."""
        warp, box = Warp(anchor.warp.homography), anchor.box.inset(-tuning.CODE_SURROUNDINGS)
        places = likely_code_places(self._picture, warp, Window.over(box, 1.5), tuning.CODE_PLACES)
        inked = (at for at in places if has_ink_for_code(self._picture, warp, (*(at - 11), 22, 22)))
        codes = (find_code(self._picture, warp, place, 30) for place in inked)
        return any(self.read(code) for code in codes if code)

    def read(self, code: QRCode) -> bool:
        """Deblur and decode a code, and return whether it is a new one of ours."""
        corners = project(code.homography, code.side * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]))
        if any(
            math.dist(old.corners.mean(0), corners.mean(0)) < old.width / 2 for old in self.seen
        ):
            return False
        for picture in deblurred_pictures(self._picture, code):
            for text, _ in decode_qr(picture):
                return self._add(text, corners)
        if code.correlation > tuning.SURE_CODE:
            self.unread.append(Code(corners))
        return False
