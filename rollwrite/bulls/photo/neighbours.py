"""Other sheets round one that was located: under it, or too blurred to show a post or a code."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from rollwrite.bulls.photo import tuning
from rollwrite.bulls.photo.placing import PageFit
from rollwrite.bulls.photo.templates import log_brightness
from rollwrite.bulls.photo.vision.filters import (
    Array,
    blur,
    erode,
    sample_bilinear,
    shrink,
)
from rollwrite.bulls.photo.vision.matching import match_template
from rollwrite.bulls.photo.vision.warp import (
    Warp,
    Window,
    project,
    source_coordinates,
    straighten,
    translation,
)
from rollwrite.bulls.spec.frame import Frame

_EDGE_SCALE = 0.6  # pixels to a millimetre


def lies_under(frame: Frame, warp: Warp, top: PageFit) -> bool:
    """Tell whether a good part of a sheet's fields is where another page is seen."""
    points = frame.fields[:2] + (_lattice(12, 12) + 0.5) / 12 * frame.fields[2:]
    return bool(top.covers(project(warp.homography, points)).mean() > tuning.HIDDEN_SHEET)


def is_edge_repeated(picture: Array, page_fit: PageFit, others: Sequence[PageFit]) -> bool:
    """Tell whether the print along an edge of this page is repeated further out.

    That is all that shows of a sheet which lies under it, and a little to that side.
    """
    area, warp = page_fit.layout.geometry.area, Warp(page_fit.warp.homography)
    window = Window.over(area.inset(-tuning.EDGE_REACH), _EDGE_SCALE)
    x, y = source_coordinates(warp, window)
    is_shown = (x > 0) & (y > 0) & (x < picture.shape[1]) & (y < len(picture))
    for other in others:
        is_shown &= ~other.covers(np.dstack([x, y]))
    seen = blur(log_brightness(straighten(picture, warp, window)), 0.8)
    reach, depth = (round(mm * _EDGE_SCALE) for mm in (tuning.EDGE_REACH, tuning.EDGE_DEPTH))
    turns = np.radians(tuning.EDGE_TURNS)[:, None, None]
    paper = np.median(seen[reach:-reach:4, reach:-reach:4]) - tuning.PAPER_SHADE
    for side in range(4):
        turned, shown = (np.rot90(each, side) for each in (seen, is_shown))
        turned, middle = turned[: reach + 3 * depth], turned.shape[1] / 2
        is_paper = shown[: reach - depth // 2] & (turned[: reach - depth // 2] > paper)
        if is_paper.sum() < depth * (middle - reach):
            continue
        # Level lines, such as the paper's edges, would correlate with any band of print.
        strokes = (turned - blur(turned, 4, (1,))) * shown[: len(turned)]
        if abs(strokes[:reach]).max() < tuning.PALEST_EDGE * abs(strokes[reach:][:depth]).max():
            continue
        print_ = strokes / (blur(abs(strokes), 3) + 0.02)
        half = round(0.75 * (middle - reach))
        x, y = np.moveaxis(_lattice(2 * half, depth) - (half, depth / 2), 2, 0)
        x, y = x * np.cos(turns) - y * np.sin(turns), x * np.sin(turns) + y * np.cos(turns)
        own = np.pad(print_[reach:], ((1, 0), (0, 0)))
        templates = sample_bilinear(own, middle + x, depth / 2 + y)
        # Both halves must match, or one bold corner could.
        left = match_template(print_[:reach, :-half], templates[..., :half]) > tuning.SAME_EDGE
        if left.any():
            right = match_template(print_[:reach, half:], templates[..., half:])
            if right[left].max() > tuning.SAME_EDGE:
                return True
    return False


def free_centres(picture: Array, known: Sequence[PageFit], room: float) -> Array:
    """Return the pixels that have this many sheets' widths round them free of the known pages."""
    area, (cell, _, step) = known[0].layout.geometry.area, _cell(known[0])
    points = _lattice(picture.shape[1] / step, picture.shape[0] / step) * step
    is_free = ~np.any([page.covers(points) for page in known], 0)
    reach = round(room * min(area.width, area.height) / cell)
    middles: Array = points[erode(np.pad(is_free, 1), reach)[1:-1, 1:-1]]
    return middles


def _cell(page_fit: PageFit) -> tuple[float, Array, float]:
    """Return a thumbnail's cell: its millimetres, its two axes in pixels, and their length."""
    area = page_fit.layout.geometry.area
    cell = max(area.width, area.height) / tuning.THUMBNAIL_LENGTH
    middle, *ends = project(page_fit.warp.homography, area.centre + cell * np.eye(3, 2, -1))
    axes = (np.array(ends) - middle).T
    return cell, axes, abs(np.linalg.det(axes)) ** 0.5


def find_blurred_pages(picture: Array, known: Sequence[PageFit]) -> Iterator[PageFit]:
    """Yield further pages that match a thumbnail of the first known one, the likeliest first."""
    first, area = known[0], known[0].layout.geometry.area
    if not len(room := free_centres(picture, known, tuning.ROOM)):
        return
    cell, axes, pixels = _cell(first)
    inner = area.inset(cell)
    to_paper = translation(inner[:2], cell)
    factor = max(1, round(pixels / 2))
    small = log_brightness(shrink(picture, factor))
    details = np.pad(np.tanh((blur(small, 1.2) - blur(small, 4)) / 0.05), 1)

    def thumbnail(homography: Array, size: Array) -> Array:
        places = (project(homography, _lattice(*size)) - (factor - 1) / 2) / factor + 1
        return sample_bilinear(details, places[..., 0], places[..., 1])

    size = np.rint(np.array(inner[2:]) / cell)
    template, guesses = thumbnail(first.warp.homography @ to_paper, size), []
    for angle, scale in product(
        np.radians(np.arange(0, 360, tuning.THUMBNAIL_TURN)), tuning.THUMBNAIL_SCALES
    ):
        cos, sin, homography = np.cos(angle), np.sin(angle), np.eye(3)
        homography[:2, :2] = axes @ [[cos, -sin], [sin, cos]] * scale
        middles = project(np.linalg.inv(homography), room)
        homography = homography @ translation(middles.min(0) - size / 2 - 2)
        scores = match_template(thumbnail(homography, np.ptp(middles, axis=0) + size + 4), template)
        for y, x in np.argwhere(scores > tuning.SAME_THUMBNAIL):
            guesses.append(
                (scores[y, x], homography @ translation((x, y)) @ np.linalg.inv(to_paper))
            )
    taken, middle_box = list(known), np.array(area.inset(area.width / 4, area.height / 4).corners)
    for correlation, homography in sorted(guesses, key=lambda guess: -guess[0]):
        if not any(page.covers(project(homography, middle_box)).any() for page in taken):
            taken.append(PageFit(first.layout, {}, Warp(homography), None, float(correlation)))
            yield taken[-1]


def _lattice(columns: float, rows: float) -> Array:
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1)
