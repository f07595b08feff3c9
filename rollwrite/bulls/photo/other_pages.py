"""Recognise pictures with no sheet to score: blank paper, a lesson, a log page, a key or a table.

Such a picture is passed over, so each test asks for evidence of what the page is. A picture in
which nothing is recognised is refused in the ordinary way.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.codes import Codes
from rollwrite.bulls.photo.outlines import find_outlines
from rollwrite.bulls.photo.posts import FieldFit, fit_outline
from rollwrite.bulls.photo.templates import log_brightness, plain_setup
from rollwrite.bulls.photo.vision.filters import Array, blur, darkness, dilate, erode, shrink
from rollwrite.bulls.photo.vision.matching import match_template
from rollwrite.bulls.photo.vision.raster import rasterise
from rollwrite.bulls.photo.vision.warp import Warp, Window, fit_homography, project, straighten
from rollwrite.bulls.sheet.geometry import SMALLEST_STEP
from rollwrite.bulls.sheet.qr_code import HANDED_BACK
from rollwrite.language import Message
from rollwrite.page.qr import TABLE
from rollwrite.page.shapes import Box

# Lengths are in millimetres, and take the paper to be A4 or Letter.
_PAPER_WIDTH = 213.0
_THUMBNAIL = 200  # pixels along the picture in which the paper's edges are looked for
_MARGIN = 16.0  # of blank paper, which may have punched holes, a staple or the scanner's lid

# Each title's key, its size in points and the height of its box, as its page prints it.
_TITLES = (
    ("bulls-lesson.title", 26, 10.5),
    ("page.log_title", 20, 11),
    ("raging-bulls.answers", 22, 9),
    ("league.results", 40, 17),
    ("league.title", 40, 17),
)
_TITLE_SCALE = 1.3  # pixels to a millimetre
_TITLE_STRIP = 46.0  # at the top of the paper


def why_no_sheet(planes: Array, codes: Codes, fields: Sequence[FieldFit]) -> Message | None:
    """Say what a picture with no label shows, if that is surely no sheet.

    `planes` are its colours, and `fields` are those that the search for sheets found.
    """
    if HANDED_BACK in codes.other_texts:  # it has fields of its own
        return None if codes.unread else Message("hand-back.not_a_sheet")
    if TABLE in codes.other_texts:
        return None if fields else Message("bulls-pictures.other_page")
    darkest = planes.min(0)
    picture = darkest + (planes[len(planes) // 2] - darkest) // 2  # a grey in which any pen is dark
    for corners in _papers(picture):
        if _is_blank(planes, picture, corners, fields):
            return Message("bulls-pictures.blank_page")
        # A sheet may lie on the page or beside it. Its fields are larger than a lesson's.
        paper = np.linalg.inv(_flattened(corners)[0].homography)
        steps = (np.hypot(*np.diff(project(paper, field.posts), axis=0).T) for field in fields)
        if any(np.median(each) > 0.95 * SMALLEST_STEP for each in steps):
            return None
        if _has_our_title(picture, corners):
            return Message("bulls-pictures.other_page")
    return None


def _papers(picture: Array) -> Iterator[Array]:
    """Yield where the paper's corners may be, clockwise: as in a scan, and then as in a photo."""
    height, width = picture.shape
    yield np.array(Box(0, 0, width, height).corners)
    factor = max(1, round(max(height, width) / _THUMBNAIL))
    small = erode(dilate(np.log(shrink(picture, factor) + 8), 1), 1)  # without thin lines
    corners = _bright_quadrilateral(small)
    if corners is not None:
        x, y = corners.T
        if (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 > tuning.LEAST_PAPER * small.size:
            yield (corners + 0.5) * factor


def _bright_quadrilateral(small: Array) -> Array | None:
    """Find four straight edges round the middle, darker outside, by a Hough transform."""
    middle = (np.array(small.shape[::-1]) - 1) / 2
    # Subtracting the blur leaves the paper's sharp edges, and drops the soft ones of shadows.
    down, across = (slope - blur(slope, 1.5) for slope in np.gradient(small))
    y, x = np.nonzero(np.hypot(across, down) > 0.006)
    angles = np.radians(np.arange(360, dtype=np.float32))
    normals = np.stack([np.cos(angles), np.sin(angles)], 1)
    # Each point votes for the directions within 33 degrees of that in which the light falls.
    off, falls = np.arange(-33, 34), np.hypot(across, down)[y, x, None]
    angle = np.degrees(np.arctan2(-down, -across)[y, x]).round().astype(int)
    weights = (falls * ((normals[off, 0] - 1.5 * abs(normals[off, 1])) / 0.012)).clip(0, 1)
    fans = (np.arange(360)[:, None] + off) % 360
    points = (np.stack([x, y], 1) - middle).astype(np.float32)
    distances = (normals[fans][angle] @ points[..., None])[..., 0]
    reach = max(small.shape)
    cells = (fans * reach)[angle] + distances.round().clip(0).astype(int)
    votes = np.bincount(cells.ravel(), weights.ravel(), 360 * reach)
    votes = blur(votes.reshape(360, reach).astype(float), 1, (1,))
    votes[:, : min(small.shape) // 5] = 0
    first = int(votes.max(1).argmax())
    sides = [(first + turn + np.arange(-28, 29)) % 360 for turn in (0, 90, 180, 270)]
    best = np.array([side[votes[side].max(1).argmax()] for side in sides])
    if votes[best].max(1).min() < tuning.PAPER_EDGE * min(small.shape):
        return None
    pairs = np.stack([best, np.roll(best, -1)], 1)
    corners: Array = np.linalg.solve(normals[pairs], votes.argmax(1)[pairs, None])[..., 0] + middle
    return corners


def _is_whole_picture(corners: Array) -> bool:
    return not corners.any(1).all()


def _flattened(corners: Array) -> tuple[Warp, Box]:
    """Return the warp from the paper's millimetres, and its box, with the first corner top left."""
    sides = np.hypot(*(corners - np.roll(corners, -1, 0)).T)
    size = sides[:2] + sides[2:]
    if not _is_whole_picture(corners):  # a tilt changes the proportions, so take the usual ones
        size = np.array((1.37, 1) if size[0] > 1.12 * size[1] else (1, 1.37))
    paper = Box(0, 0, *(size * _PAPER_WIDTH / size.min()))
    return Warp(fit_homography(np.array(paper.corners), corners)), paper


def _is_blank(planes: Array, picture: Array, corners: Array, fields: Sequence[FieldFit]) -> bool:
    """Tell whether this is pale paper with nothing on it but what shows through from its back."""
    warp, paper = _flattened(corners)
    window = Window.over(paper.inset(_MARGIN), 1)
    seen = straighten(picture, warp, window)
    x, y = warp(np.array(paper.centre)).astype(int).clip(0, np.array(picture.shape[::-1]) - 1)
    colour = planes[:, y, x]
    dimmest, brightest = np.quantile(seen, (0.01, 0.99))
    is_dim = brightest < tuning.DIMMEST_PAPER or dimmest < tuning.DEEPEST_SHADE * brightest
    if fields or is_dim or colour.min() < tuning.PAPER_TINT * colour.max():
        return False
    darkest = _darkest_spot(blur(seen, 0.7), 12)
    if (
        darkest > tuning.SHOW_THROUGH
        or _darkest_spot(blur(seen, 3), 30) > tuning.SHOW_THROUGH_BLURRED
    ):
        return False
    if darkest <= tuning.BARE:
        return True
    # A washed-out sheet is as pale as show-through, but its numbers are not mirrored.
    deepened = ((1 - darkness(picture, 24) / (1.5 * darkest)).clip(0, 1) * 255).astype(np.uint8)
    outlines = find_outlines(
        deepened,
        tuning.BLOB_SIZES[0],
        lambda at: np.zeros(len(at), bool),
        lambda: tuning.MOST_MISSES,
    )
    fits = filter(None, (fit_outline(deepened, each) for each in islice(outlines, 4)))
    best = max(fits, key=lambda fit: fit.correlation, default=None)
    # A photo can blur the numbers of either away, so there only mirrored ones will do.
    return best.warp.is_mirrored if best else _is_whole_picture(corners)


def _darkest_spot(seen: Array, reach: int) -> float:
    """Return the darkness of the darkest mark with paper on all four sides: no shadow or fold."""
    closed = (-dilate(-dilate(seen, reach, (axis,)), reach, (axis,)) for axis in (0, 1))
    return float((1 - seen / np.minimum(*closed).clip(1)).max())


def _has_our_title(picture: Array, corners: Array) -> bool:
    """Tell whether the paper, any way up, is headed by the title of one of our other pages."""
    for turn in range(4):
        warp, paper = _flattened(np.roll(corners, turn, 0))
        window = Window.over(paper.split_top(_TITLE_STRIP)[0], _TITLE_SCALE)
        strip = _upright_strokes(straighten(picture, warp, window))
        if any(_shows(strip, lang, title) for lang in ("en", "pl") for title in _TITLES):
            return True
    return False


def _shows(strip: Array, lang: str, title: tuple[str, int, float]) -> bool:
    def likeness(*zooms: float) -> float:
        templates = (_title_template(lang, *title, zoom) for zoom in zooms)
        return float(max(match_template(strip, each).max() for each in templates))

    rough = likeness(0.945, 1.02)
    return (
        rough > tuning.LIKE_TITLE
        and max(rough, likeness(0.92, 0.97, 0.995, 1.045)) > tuning.SAME_TITLE
    )


def _upright_strokes(picture: Array) -> Array:
    """Filter out level lines and bands, which would correlate with any line of text."""
    soft = log_brightness(blur(picture, 0.9))
    strokes: Array = soft - blur(soft, 3, (1,))
    return strokes


@cache
def _title_template(lang: str, key: str, size: int, height: float, zoom: float) -> Array:
    setup = plain_setup(False, lang)
    text, style = setup.words.language(key), setup.type(size, "title", setup.accent)
    [run] = setup.setter.fit(text, Box(0, 0, 200, height), style)
    box = Box(0, 0, run.font.width(text, run.size), height).inset(-1.5, 0)
    return _upright_strokes(rasterise([run], Window.over(box, _TITLE_SCALE * zoom)))
