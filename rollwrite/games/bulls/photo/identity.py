"""Whether a page without a readable QR code is the sheet that it is taken for."""

from functools import cache

import numpy as np

from rollwrite.games.bulls.photo.placing import Placed, warps_for
from rollwrite.games.bulls.photo.prints import plain_setup
from rollwrite.games.bulls.rules.model import GAME
from rollwrite.page.foot import game_line
from rollwrite.page.shapes import Box
from rollwrite.vision.filters import Array, blur, darkness
from rollwrite.vision.matching import correlations, patches
from rollwrite.vision.raster import rasterise
from rollwrite.vision.warp import Window, straighten

_SCALE = 4.0
_PARTS = 4
_LENGTH = 28.0  # of the line in millimetres, with some bare paper after it


@cache
def _standard_lines() -> Array:
    """In each language, and stretched as paper that curls away may seem to be."""
    lines = []
    for lang in ("en", "pl"):
        setup = plain_setup(False, lang)
        box = Box(0.5, 0.3, _LENGTH, 3.4)
        text = setup.setter.fit(game_line(setup, GAME), box, setup.type(8, "bold"))
        lines.append(1 - blur(rasterise(text, Window.over((0, 0, _LENGTH, 4), _SCALE)), 1.1) / 255)
    return np.array(lines)


def says_standard(picture: Array, placed: Placed) -> bool:
    """Whether the foot of the page has the standard game's `game:` line, and nothing after it.

    A variant can differ from the standard sheet in that line alone.
    """
    area = placed.layout.geometry.area
    # Other paper can have the fields in the same places, and the foot lower.
    box = Box(area.x - 7, area.bottom - 20, _LENGTH + 14, 60)
    window = Window.over(box, _SCALE)
    seen = (straighten(picture, warp, window) for warp in warps_for(placed, box))
    return any(_has_standard_line(darkness(each, 10)) for each in seen)


def _has_standard_line(ink: Array) -> bool:
    lines = _standard_lines()
    scores = correlations(ink, lines)
    which, top, left = np.unravel_index(scores.argmax(), scores.shape)
    line = lines[which]
    end = int(np.nonzero(line.max(0) > 0.2)[0][-1])
    starts = np.linspace(0, end - 22, _PARTS + 1).astype(int)
    wide = np.pad(ink, 3)
    areas = np.array([wide[top : top + len(line) + 6, left + x : left + x + 30] for x in starts])
    parts = correlations(areas, np.array([line[:, x : x + 24] for x in starts])).max((1, 2))
    written = ink[top + 3 : top + len(line) - 3, left:]
    is_bare = written[:, end + 5 : end + 16].mean() < 0.3 * written[:, :end].mean()
    return bool(parts.min() > 0.66 and parts.mean() > 0.76 and is_bare)


def differing_field(picture: Array, placed: Placed) -> str | None:
    """A field in which a bull or a pond of the spec is not printed, or a missing post is."""
    for place in placed.layout.geometry.fields:
        field, fit, meadow = place.field, placed.fits[place.index], place.meadow
        pictured = [meadow.spot_at(spot) for spot in (*field.fixed_bulls, *field.ponds)]
        gone = [meadow.post_at(p) for p in meadow.grid.posts if str(p) in field.missing_posts]
        if not pictured and not gone:
            continue
        window = Window.over((0, 0, meadow.width, meadow.height), 30 / place.step)
        ink = darkness(straighten(picture, fit.warp, window), 5)
        posts = np.array(list(place.posts.values())) - place.box[:2]
        points = np.vstack([posts, *pictured, *gone])
        dark = patches(blur(ink, 1.2), window.pixels(points), 2).max((1, 2))
        shares = dark[len(posts) :] / np.median(dark[: len(posts)])
        if 2 * (shares[: len(pictured)] < 0.42).sum() >= max(1, len(pictured)) or (
            gone and shares[len(pictured) :].min() > 0.75
        ):
            return field.name
    return None
