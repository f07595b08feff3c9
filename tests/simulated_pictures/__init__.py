"""Simulated pictures of finished sheets, for tests and benchmarks. No camera made any of them.

The maker shares no code with the reader. It knows a sheet only by its PDF and its `--map`.
"""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
from PIL import Image

from simulated_pictures.camera import KINDS, photograph, scan
from simulated_pictures.hand import Drawn, fill_in
from simulated_pictures.printer import print_page

__all__ = ["KINDS", "Drawn", "filled_page", "picture_of"]
# What EXIF calls each turn that a viewer must undo.
_ORIENTATIONS = {Image.ROTATE_90: 6, Image.ROTATE_180: 3, Image.ROTATE_270: 8}


def filled_page(pdf: bytes, places: dict, games: Sequence[Drawn], seed: int, page: int = 0):
    """The paper itself, with a game for each sheet on it."""
    chance = np.random.default_rng([seed, 1])
    paper = print_page(pdf, page, chance)
    for sheet, game in zip([places, *places.get("more", [])], games, strict=False):
        fill_in(paper, sheet, game, chance)
    return paper


def picture_of(
    pdf: bytes,
    places: dict,
    games: Sequence[Drawn],
    kind: str = "scan",
    seed: int = 0,
    page: int = 0,
    length: int | None = None,
) -> bytes:
    """A JPEG of one of the `KINDS`. `length` fixes a photo's longer side, in pixels."""
    paper = filled_page(pdf, places, games, seed, page)
    chance = np.random.default_rng([seed, 2])
    if kind == "scan":
        picture = scan(paper, chance)
    else:
        picture = photograph(paper, chance, kind == "rough", length)
    exif = Image.Exif()
    if turn := [None, None, *_ORIENTATIONS][chance.integers(5)]:
        picture = picture.transpose(turn)
        if kind == "phone" and chance.random() < 0.5:
            exif[0x0112] = _ORIENTATIONS[turn]
    quality = chance.integers(*{"scan": (55, 92), "phone": (80, 95), "rough": (50, 80)}[kind])
    content = BytesIO()
    picture.save(content, "JPEG", quality=int(quality), exif=exif)
    return content.getvalue()
