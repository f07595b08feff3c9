"""Finding and reading the QR codes in one picture, and matching each to its page."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product

import numpy as np

from rollwrite.bulls.photo.placing import PageFit, likely_warps, local_warp
from rollwrite.bulls.photo.posts import FieldFit
from rollwrite.bulls.photo.vision.decoding import decode_qr
from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.photo.vision.qr import (
    QRCode,
    code_correlation,
    deblurred_pictures,
    find_code,
    find_finder_patterns,
    has_ink_for_code,
    likely_code_places,
    match_known_code,
)
from rollwrite.bulls.photo.vision.warp import Warp, Window, project
from rollwrite.bulls.sheet.geometry import Meadow, code_box
from rollwrite.bulls.sheet.qr_code import HANDED_BACK
from rollwrite.bulls.spec.label import Label, read_label
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Text
from rollwrite.page.qr import LARGEST, TABLE, qr_rows, smallest_version
from rollwrite.page.shapes import Box

SAME_CODE = 0.6
_SURE_CODE = 0.68  # the correlation of its finder patterns, from which a code is surely one
_SURROUNDINGS = 190  # millimetres


class Codes:
    """The labels that have been read in a picture so far, by their text."""

    def __init__(self, picture: Array) -> None:
        self._picture = picture
        self.labels: dict[str, Label] = {}
        self.faults: list[Text] = []
        self.unread = False  # whether one was found, and not read
        self._places: dict[str, list[QRCode]] = {}
        texts = decode_qr(picture)
        self._add_labels(texts)
        # Copies of a sheet have one text, so each code in the picture is counted.
        self.count = sum(text in self.labels for text in texts)
        self.is_handed_back, self.is_table = HANDED_BACK in texts, TABLE in texts

    def _add_labels(self, texts: Iterable[str]) -> bool:
        """Keep the texts that are labels, and return whether any was new."""
        before = len(self.labels)
        for text in texts:
            try:
                if label := read_label(text):
                    self.labels[text] = label
            except RollwriteError as error:
                self.faults.append(error.reason)
        return len(self.labels) > before

    def correlation(self, page_fit: PageFit, text: str) -> float:
        """Measure how well the code on this page matches a text. A picture may show several."""
        square, label, best = page_fit.layout.frame.qr, self.labels[text], 0.0
        if not square:
            return 0
        for warp, version in product(likely_warps(page_fit, square), _versions(text)):
            rows = qr_rows(text, version)
            best = max(
                best, code_correlation(self._picture, warp, printed_box(label, len(rows)), rows)
            )
            if best > SAME_CODE + 0.1:
                break
        if best > SAME_CODE:
            return best
        # Bent paper can put a code well away from where the fields predict it.
        near = (code for code in self.places_of(text) if _is_near(code, page_fit, square))
        return max((code.correlation for code in near), default=best)

    @cached_property
    def _finder_patterns(self) -> Array:
        return find_finder_patterns(self._picture)

    def places_of(self, text: str) -> list[QRCode]:
        """Find every code in the picture with this text, without the help of any field."""
        if text not in self._places:
            self._places[text] = [
                code
                for version in _versions(text)
                for code in match_known_code(
                    self._picture, self._finder_patterns, qr_rows(text, version)
                )
                if code.correlation > SAME_CODE
            ]
        return self._places[text]

    def find_on(self, page_fit: PageFit) -> QRCode | None:
        """Find the code of a located page, without decoding it."""
        box = page_fit.layout.frame.qr
        if not box or not has_ink_for_code(self._picture, warp := local_warp(page_fit, box), box):
            return None
        return find_code(self._picture, warp, np.array(box.centre), box.width + 2)

    def read_near(self, anchor: FieldFit) -> bool:
        """Look for a code near a field, and return whether a new label was read."""
        meadow, warp = Meadow(anchor.grid, anchor.step), Warp(anchor.warp.homography)
        window = Window.over(Box(0, 0, meadow.width, meadow.height).inset(-_SURROUNDINGS), 1.5)
        places = likely_code_places(self._picture, warp, window, 5)
        codes = (find_code(self._picture, warp, place, 30) for place in places)
        return any(self.read(code) for code in codes if code)

    def read(self, code: QRCode) -> bool:
        """Deblur and decode a code, and return whether it is a new label."""
        for picture in deblurred_pictures(self._picture, code):
            if texts := decode_qr(picture):
                return self._add_labels(texts)
        self.unread |= bool(code.correlation > _SURE_CODE)
        return False


def printed_box(label: Label, modules: int) -> Box:
    """Return where on its page the code of a label is, given its size in modules."""
    assert label.frame.qr
    return label.frame.qr if label.version == 1 else code_box(label.frame.qr, modules)


def _versions(text: str) -> range:
    least = smallest_version(text)
    return range(max(2, least), min(least + 2, LARGEST) + 1) if least else range(0)


def _is_near(code: QRCode, page_fit: PageFit, box: Box) -> bool:
    """Whether each of its corners is less than its width from its place on this page."""
    corners = np.array(box.corners)
    seen = Warp(code.paper_homography(box))(corners)
    return any(
        np.hypot(*(project(np.linalg.inv(warp.homography), seen) - corners).T).max() < box.width
        for warp in likely_warps(page_fit, box)
    )
