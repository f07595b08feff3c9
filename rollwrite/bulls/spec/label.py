"""A sheet's label, the text of its QR code: which sheet this is, its layout, player and round.

A label is `RW`, a version, the sheet's part, a dot and the page's part. It may follow a link and a
`#`. Each part is a list of values that `Packer` makes into one number, written in base 36. Printed
sheets hold labels, so what a version means must never change.

The sheet's part is the same in both versions, and ends in two check letters. It holds a template's
number, a sheet code, a user's spec or only a fingerprint. Cut off at the dot, a label names the
sheet as a code does. For that use we write version 1, so that a sheet has one name.

The page's part of version 1, which we only read:

    frame       `pack_frame`
    page        a flag for a later page, and then its number
    ink saver   a flag
    player      a flag, and then UTF-8

The page's part of version 2:

    free        a flag
    frame       `pack_free_frame` if free, which places each field, the hammers, the name line and
                the code; or else the shorter `pack_frame`, from which those places follow
    page        as above
    ink saver   a flag
    player      `_Packer.short_text`
    round       `_Packer.short_text`
    more        a flag. If it is set, there follow:
    own art     a flag for the bull, and one for the hammer
    the rest    which we ignore, so that a later release can add values in this version

A code of version 1 fills the square `Frame.qr`. One of version 2 is centred in it, and is smaller
so as to have a quiet zone of four modules: see `geometry.code_box`.
"""

import hashlib
import re
import string
import zlib
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rollwrite.bulls.rules.geometry import grid_of
from rollwrite.bulls.rules.model import MOST_FIELDS, BullsSpec
from rollwrite.bulls.spec import code
from rollwrite.bulls.spec.digits import Packer, Unpacker
from rollwrite.bulls.spec.frame import (
    Frame,
    pack_frame,
    pack_free_frame,
    unpack_frame,
    unpack_free_frame,
)
from rollwrite.bulls.spec.reading import read
from rollwrite.core.errors import RollwriteError
from rollwrite.core.letters import ALPHABET, check_letters
from rollwrite.language import Message
from rollwrite.language.spelling import printable
from rollwrite.spec.source import read_source

LONGEST_TEXT = 120  # bytes of the player and the round together
_VERSION = 2
_START = "RW1"  # of a sheet's part alone
_PLAIN_LETTERS = string.ascii_letters + string.digits + " -"
_LABEL = re.compile(r"RW([0-9])([0-9A-Z]{3,1000})(?:\.([0-9A-Z]{1,1000}))?")
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_TEMPLATE, _CODE, _OWN, _FINGERPRINT = range(4)
_CODE_VERSION = "A"
_FINGERPRINTS = 1 << 40
# A label holds a place in this list: add to its end, up to 32, and never take away.
_TEMPLATES = (
    "raging-bulls",
    "big-ranch",
    "broken-posts",
    "little-calves",
    "muddy-meadows",
    "quick-round-up",
)


class Label(Struct, frozen=True):
    """The contents of a sheet's QR code."""

    reference: str | None  # for a log's `game:` line; None where there is only a fingerprint
    fingerprint: int | None
    frame: Frame
    page: int  # from 0
    ink_saver: bool
    player: str | None
    round: str | None
    version: int

    def spec(self) -> BullsSpec | None:
        """Load the sheet's spec, unless the label holds only a fingerprint."""
        return _load(self.reference) if self.reference else None

    def matches(self, spec: BullsSpec) -> bool:
        return self.as_printed(spec) is not None

    def as_printed(self, spec: BullsSpec) -> BullsSpec | None:
        """Return the spec, with fitted or inherited ranks, that this sheet was printed from."""
        own = self.spec()
        printed = _fingerprint(own) if own else self.fingerprint
        forms = (spec.unfitted(), spec) if spec.fits_ranks else (spec,)
        return next((form for form in forms if _fingerprint(form) == printed), None)


class _Packer(Packer):
    def spelled(self) -> str:
        return _base_36(self._number + self._scale)

    def code(self, text: str) -> None:
        """Pack a sheet code without its version and check letters, which follow from the rest."""
        letters = text.replace("-", "")[1:-2]
        self.whole(len(letters))
        for letter in letters:
            self.choice(ALPHABET.index(letter), len(ALPHABET))

    def short_text(self, text: str) -> None:
        """Pack a flag for any text, a flag for plain letters, and 6 bits a letter or else UTF-8."""
        if not self.flag(bool(text)):
            return
        if self.flag(set(text) <= set(_PLAIN_LETTERS)):
            self.whole(len(text))
            for letter in text:
                self.choice(_PLAIN_LETTERS.index(letter), len(_PLAIN_LETTERS))
        else:
            self.text(text)


class _Unpacker(Unpacker):
    def __init__(self, letters: str) -> None:
        self._number = int(letters, 36)

    def code(self) -> str:
        places = (self.choice(len(ALPHABET)) for _ in range(self.whole()))
        letters = _CODE_VERSION + "".join(ALPHABET[place] for place in places)
        return letters + check_letters(letters)

    def short_text(self) -> str | None:
        if not self.flag():
            return None
        if not self.flag():
            return printable(self.text())
        places = (self.choice(len(_PLAIN_LETTERS)) for _ in range(self.whole()))
        return "".join(_PLAIN_LETTERS[place] for place in places)


def sheet_part(spec: BullsSpec, whole: bool = True) -> str:
    """Write the sheet's part as a name for it: the whole sheet, or else its fingerprint."""
    out, reference = _Packer(), "" if spec.origin.path else spec.origin.reference
    if not whole:
        out.choice(_FINGERPRINT, 4)
        out.choice(_fingerprint(spec), _FINGERPRINTS)
    elif reference.startswith(_CODE_VERSION):  # it may hold the rolls as a short key
        out.choice(_CODE, 4)
        out.code(reference)
    elif template := reference if reference in _TEMPLATES else _template_like(spec):
        out.choice(_TEMPLATE, 4)
        out.choice(_TEMPLATES.index(template), 32)
    else:
        out.choice(_OWN, 4)
        _pack_own(out, spec)
    letters = out.spelled()
    return _START + letters + _check(letters)


def page_part(frame: Frame, page: int, ink_saver: bool, player: str, round: str) -> str:
    """Write the page's part of a label."""
    out = _Packer()
    (pack_free_frame if out.flag(frame.free is not None) else pack_frame)(out, frame)
    if out.flag(page > 0):
        out.choice(page, MOST_FIELDS)
    out.flag(ink_saver)
    out.short_text(player)
    out.short_text(round)
    if out.flag(frame.own_bull or frame.own_hammer):
        out.flag(frame.own_bull)
        out.flag(frame.own_hammer)
    return out.spelled()


def label_text(sheet: str, page: str) -> str:
    """Join a `sheet_part` and a `page_part` into a label."""
    return f"RW{_VERSION}{sheet.removeprefix(_START)}.{page}"


def read_label(text: str) -> Label | None:
    """Read a QR code's text, which may be a link. Return None if it is not a label."""
    found = _match(text)
    if not found or not found[3]:
        return None
    try:
        reference, fingerprint, _ = _read_sheet(found)
        version, source = int(found[1]), _Unpacker(found[3])
        frame = (unpack_free_frame if version > 1 and source.flag() else unpack_frame)(source)
        page = source.choice(MOST_FIELDS) if source.flag() else 0
        ink_saver = source.flag()
        if version == 1:
            player, round = source.text() if source.flag() else None, None
        else:
            player, round = source.short_text(), source.short_text()
        if version > 1 and source.flag():
            frame = replace(frame, own_bull=source.flag(), own_hammer=source.flag())
        else:
            source.finish()
    except ValueError:
        raise RollwriteError(Message("bulls-sheet.damaged_label")) from None
    label = Label(reference, fingerprint, frame, page, ink_saver, player, round, version)
    spec = label.spec()
    if spec and page * frame.per_page >= len(spec.fields):
        raise RollwriteError(Message("bulls-sheet.damaged_label"))
    return label


def decode(text: str) -> tuple[str, dict[str, Any]] | None:
    """Decode a sheet code or a label, as `code.decode` does."""
    found = _match(text)
    if not found:
        return code.decode(text)
    try:
        reference, _, data = _read_sheet(found)
    except ValueError:
        raise RollwriteError(Message("bulls-sheet.damaged_label")) from None
    if not reference:
        raise RollwriteError(Message("bulls-sheet.only_fingerprint"))
    return reference, data


def _match(text: str) -> re.Match[str] | None:
    return _LABEL.fullmatch(text.rpartition("#")[2].strip().upper())


def _read_sheet(found: re.Match[str]) -> tuple[str | None, int | None, dict[str, Any]]:
    """Return the sheet's reference or fingerprint, and its spec's data."""
    if int(found[1]) > _VERSION:
        raise RollwriteError(Message("bulls-sheet.later_label"))
    letters = found[2][:-2]
    if found[1] == "0" or found[2] != letters + _check(letters):
        raise ValueError(letters)
    source, reference, fingerprint, data = _Unpacker(letters), None, None, dict[str, Any]()
    kind = source.choice(4)
    if kind == _FINGERPRINT:
        fingerprint = source.choice(_FINGERPRINTS)
    elif kind == _TEMPLATE:
        if (index := source.choice(32)) >= len(_TEMPLATES):
            raise RollwriteError(Message("bulls-sheet.later_label"))
        reference, data = _TEMPLATES[index], {"extends": _TEMPLATES[index]}
    else:
        try:
            reference, data = code.decode(source.code()) or (None, {})
        except RollwriteError:
            raise ValueError(letters) from None
        if not reference:
            raise ValueError(letters)
        for field in data["fields"] if kind == _OWN else ():
            if source.flag():
                field["bulls"], reference = len(field["bulls"]), _START + found[2]
    source.finish()
    return reference, fingerprint, data


def _pack_own(out: _Packer, spec: BullsSpec) -> None:
    """Pack a user's spec as a code. A code needs printed bulls, so rolled ones get stand-ins."""
    gap = spec.rules.post_gap
    fields = (
        f if f.fixed_bulls else replace(f, bulls=tuple(grid_of(f.size, gap).spots[: f.bull_count]))
        for f in spec.fields
    )
    out.code(code.encode(replace(spec, fields=tuple(fields)), None))
    for field in spec.fields:
        out.flag(not field.fixed_bulls)


def _fingerprint(spec: BullsSpec) -> int:
    out = _Packer()
    _pack_own(out, spec)
    return int.from_bytes(hashlib.sha256(out.spelled().encode()).digest()) % _FINGERPRINTS


def _template_like(spec: BullsSpec) -> str | None:
    """Find the template with the same rules, fields and ranks."""
    game = spec.rules, spec.fields, spec.ranks
    return next((name for name in _TEMPLATES if _game_of(name) == game), None)


@cache
def _game_of(template: str) -> object:
    spec = _load(template)
    return spec.rules, spec.fields, spec.ranks


@lru_cache(maxsize=64)
def _load(reference: str) -> BullsSpec:
    return read(read_source(reference, "", decode))


def _check(letters: str) -> str:
    """Return two check letters, since the sheet's part may be typed into a log."""
    return _base_36(zlib.crc32(letters.encode()) % 36**2).zfill(2)


def _base_36(number: int) -> str:
    digits = []
    while number:
        number, digit = divmod(number, 36)
        digits.append(_DIGITS[digit])
    return "".join(reversed(digits))
