"""Drawings of the bull, hammer, pond and post, each centred on (0, 0) in a square of 100.

`bull_of`, `standing_bull_of` and `hammer_of` give a spec's own picture if it has one, or else ours.
"""

import math
import zlib
from functools import lru_cache
from typing import Literal

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet.geometry import IN_RING, RING
from rollwrite.core.colours import WHITE, mix, tint
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import (
    Bitmap,
    Box,
    Circle,
    Group,
    Path,
    Picture,
    Shape,
    Step,
    Style,
    parse_steps,
)

Art = tuple[Shape, ...]
_ORIGIN = Box(0, 0, 0, 0)
_VEIL = Bitmap("veil", 1, 1, False, zlib.compress(bytes([0, 255, 255, 255, 140])))  # a white pixel

# The bull's right half; the left is its mirror image.
_HORN = (
    "M 14 -27 C 25 -24 36 -25 39 -33 C 41 -38 40 -44 37 -50 C 48 -44 52 -33 47 -23 C 42 -14 30 "
    "-11 19 -12 Z"
)
_EAR = "M 20 -11 C 29 -14 39 -11 45 -4 C 38 4 27 4 20 0 Z"
_INNER_EAR = "M 26 -6 C 30 -8 35 -7 38 -4 C 34 -1 29 -1 26 -3 Z"
_EYE = "M 6 -1 L 19 -9 C 20 -2 15 3 6 -1 Z"
_BROW = "M 4 -2 L 21 -12"
_NOSTRIL = "M 5 29 C 5 24 11 20 14 23 C 16 26 11 31 5 29 Z"
_STEAM = "M 27 31 C 32 31 34 27 38 27 C 42 24 48 28 46 33 C 50 37 45 43 40 40 C 35 42 33 35 27 31 Z"
_HEAD = (
    "M 0 -29 C 10 -29 20 -28 23 -19 C 26 -9 25 1 21 11 C 19 17 18 21 18 26 L -18 26 "
    "C -18 21 -19 17 -21 11 C -25 1 -26 -9 -23 -19 C -20 -28 -10 -29 0 -29 Z"
)
_FORELOCK = (
    "M -14 -27 C -14 -33 -9 -35 -6 -33 C -4 -38 3 -38 5 -33 C 9 -36 15 -33 14 -27 "
    "C 14 -22 11 -18 8 -17 L 6 -21 C 5 -17 2 -14 -1 -13 L -4 -20 L -9 -17 C -12 -19 -14 -23 -14 "
    "-27 Z"
)
_MUZZLE = (
    "M 0 13 C 12 13 22 17 22 27 C 22 36 12 40 0 40 C -12 40 -22 36 -22 27 C -22 17 -12 13 0 13 Z"
)
_RING = "M -5 34 C -11 38 -8 49 0 49 C 8 49 11 38 5 34"
_HANDLE = (
    "M -4.5 -42 L 4.5 -42 L 4.5 10 C 7 26 7 38 6.5 47 C 4 52 -4 52 -6.5 47 C -7 38 -7 26 -4.5 10 Z"
)
_MALLET = (
    "M -27 -35 C -10 -39 10 -39 27 -35 C 31 -28 31 -14 27 -7 C 10 -3 -10 -3 -27 -7 "
    "C -31 -14 -31 -28 -27 -35 Z"
)
_HOOP = "M 18 -36.6 C 21 -28 21 -14 18 -5.4"
_GRAIN = "M -11 -27 L 6 -27 M -5 -16 L 11 -16 M -5.5 30 L 5.5 27 M -6 38 L 6 35"
_POND = (
    "M -44 4 C -48 -14 -30 -30 -10 -27 C 4 -25 10 -35 26 -30 C 46 -23 50 -2 41 12 "
    "C 33 25 20 22 8 28 C -12 37 -40 26 -44 4 Z"
)
_RIPPLES = "M -32 15 C -24 9 -18 21 -8 16 M 8 -18 C 16 -23 22 -11 32 -16 M 17 2 C 23 -2 27 7 35 3"
_REEDS = "M -30 -17 L -34 -38 M -24 -20 L -23 -43 M -18 -21 L -13 -36"


def place(art: Art, x: float, y: float, size: float) -> Group:
    """Put a drawing on the page, centred on (x, y) and `size` millimetres wide."""
    return Group(art, x, y, size / 100, shared=True)


def bull_of(spec: BullsSpec, setup: PageSetup, size: float = 10, snorting: bool = False) -> Art:
    """Return the sheet's bull. `size` is how large it will be, to warn of a coarse picture."""
    if spec.layout.art.bull:
        return (_own(spec, setup, "bull", size),)
    return bull(setup.accent, setup.ink, setup.ink_saver, snorting)


def standing_bull_of(spec: BullsSpec, setup: PageSetup, size: float = 10) -> Art:
    """Return the sheet's bull in a field. The point's white rim shows on the darkest picture."""
    if spec.layout.art.bull:
        point = Circle(0, 0, 15, Style(WHITE)), Circle(0, 0, 10, Style(setup.ink))
        return _own(spec, setup, "bull", size), *point
    return standing_bull(setup.accent, setup.ink, setup.ink_saver)


def hammer_of(spec: BullsSpec, setup: PageSetup) -> Art:
    """Return the sheet's hammer. A picture is paled, so that a pencil cross shows on it."""
    if not spec.layout.art.hammer:
        return hammer(setup.accent, setup.ink, setup.ink_saver)
    picture = Group([_own(spec, setup, "hammer", 7)], scale=IN_RING)
    veil = Picture(_VEIL, _ORIGIN.inset(-50 * IN_RING - 1))
    return Circle(0, 0, RING * 100, Style(WHITE)), picture, veil, *ring(setup.ink)


def ring(ink: str) -> Art:
    """Draw the ring round a spec's own hammer, by which the reader of photos finds it."""
    return (Circle(0, 0, RING * 100, Style(None, ink, 4)),)


def _own(spec: BullsSpec, setup: PageSetup, name: Literal["bull", "hammer"], size: float) -> Group:
    from rollwrite.page.pictures import art

    picture = art(spec, setup, name)
    assert picture
    return Group([picture.fitted(setup, _ORIGIN.inset(-size / 2))], scale=100 / size)


def _path(drawing: str, style: Style) -> Path:
    return Path(parse_steps(drawing), style)


def _mirrored(drawing: str, style: Style) -> Path:
    steps = parse_steps(drawing)
    mirrored = [(letter, tuple((-x, y) for x, y in points)) for letter, points in steps]
    return Path([*steps, *mirrored], style)


def _head(hide: str, soft: str, dark: str, edge: str, width: float) -> list[Shape]:
    """Draw the bull's head without its eyes."""
    return [
        _mirrored(_HORN, Style(WHITE, edge, width)),
        _mirrored(_EAR, Style(hide, edge, width)),
        _mirrored(_INNER_EAR, Style(soft)),
        _path(_HEAD, Style(hide, edge, width)),
        _path(_FORELOCK, Style(dark, edge, width)),
        _path(_MUZZLE, Style(soft, edge, width)),
        _mirrored(_NOSTRIL, Style(edge)),
    ]


def _eyes(edge: str, width: float) -> list[Shape]:
    return [
        _mirrored(_EYE, Style(WHITE, edge, width * 0.6)),
        Circle(-12.5, -2.6, 2.5, Style(edge)),
        Circle(12.5, -2.6, 2.5, Style(edge)),
        _mirrored(_BROW, Style(None, edge, width * 1.5)),
    ]


@lru_cache(maxsize=16)
def bull(accent: str, ink: str, ink_saver: bool, snorting: bool = False) -> Art:
    """Draw the bull's head in full colour, for the logo and the lesson."""
    hide, soft, dark = tint(accent, 0.85), tint(accent, 0.25), mix(accent, ink, 0.5)
    if ink_saver:
        hide = soft = dark = WHITE
    return (
        *_head(hide, soft, dark, ink, 2.2),
        *_eyes(ink, 2.2),
        _path(_RING, Style(None, ink, 5)),
        _path(_RING, Style(None, WHITE if ink_saver else "#f0c14b", 2.2)),
        *([_mirrored(_STEAM, Style(WHITE, tint(ink, 0.6), 1.4))] if snorting else []),
    )


@lru_cache(maxsize=16)
def standing_bull(accent: str, ink: str, ink_saver: bool) -> Art:
    """Draw a bull in a field: a pale head round the dark point that counts."""
    hide, soft = (WHITE, WHITE) if ink_saver else (tint(accent, 0.2), tint(accent, 0.07))
    edge = tint(accent, 0.5)
    # The eyes sit higher than in the large head, to leave the point room.
    face = [*_head(hide, soft, hide, edge, 2.6), Group(_eyes(edge, 2.2), 0, -5)]
    return Group(face, 0, -5), Circle(0, 0, 10, Style(ink))


@lru_cache(maxsize=16)
def pond(water: str, ink: str, ink_saver: bool) -> Art:
    edge = Style(None, tint(water, 0.75), 2.4)
    return (
        _path(_POND, edge._replace(fill=WHITE if ink_saver else tint(water, 0.25))),
        _path(_RIPPLES, edge),
        _path(_REEDS, edge),
        Circle(0, 0, 8, Style(mix(water, ink, 0.3))),
    )


@lru_cache(maxsize=16)
def post(accent: str, ink: str, ink_saver: bool) -> Art:
    """Draw a post from above, with a dot to lay the ruler on."""
    wood = WHITE if ink_saver else tint(accent, 0.3)
    return Circle(0, 0, 44, Style(wood, mix(accent, ink, 0.6), 12)), Circle(0, 0, 15, Style(ink))


@lru_cache(maxsize=16)
def hammer(accent: str, ink: str, ink_saver: bool) -> Art:
    """Draw a hammer, pale enough for a pencil cross to show on it."""
    wood, head = (WHITE, WHITE) if ink_saver else (tint(accent, 0.18), tint(accent, 0.36))
    edge = mix(accent, ink, 0.6)
    parts = (
        _path(_HANDLE, Style(wood, edge, 2.8)),
        _path(_MALLET, Style(head, edge, 2.8)),
        _mirrored(_HOOP, Style(None, edge, 2.8)),
        _path(_GRAIN, Style(None, edge, 1.8)),
    )
    return tuple(Path([_tilted(step) for step in part.steps], part.style) for part in parts)


def _tilted(step: Step) -> Step:
    cos, sin = math.cos(0.6), math.sin(0.6)
    return step[0], tuple((x * cos - y * sin - 5, x * sin + y * cos + 1) for x, y in step[1])
