"""Writing that comes out wrong when its letters are set one by one from the left."""

import unicodedata
from functools import lru_cache

# Scripts whose letters join or stack, although they run from the left and may have no marks.
_JOINED = ("MONGOLIAN", "PHAGS-PA", "HANGUL CHOSEONG", "HANGUL JUNGSEONG", "HANGUL JONGSEONG")
_JOINERS = "\u200c\u200d"
_SKIN_TONES = range(0x1F3FB, 0x1F400)


@lru_cache(maxsize=512)
def trouble_with(text: str) -> str | None:
    """The key of the warning for this text, which is in composed form (NFC)."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return "printing.right_to_left"
    marks = [letter for letter in text if unicodedata.category(letter).startswith("M")]
    names = [unicodedata.name(mark, "") for mark in marks]
    if any(not name.startswith("COMBINING") for name in names) or any(map(_joins, text)):
        return "printing.joined"
    return "printing.accents" if marks else None


def _joins(letter: str) -> bool:
    if letter in _JOINERS or ord(letter) in _SKIN_TONES:
        return True
    return unicodedata.name(letter, "").startswith(_JOINED)
