"""Rasterise a page's shapes, to compare with a picture or to draw over it."""

from collections.abc import Iterable, Sequence

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.photo.vision.warp import Window
from rollwrite.core.colours import channels
from rollwrite.page.outlines import outline
from rollwrite.page.shapes import Circle, Picture, Shape, Step, TextRun, circle_steps, flatten

_SCANLINES = 4  # to a row of pixels
_BEZIER_STEPS = np.linspace(0, 1, 6)[1:, None]
_BEZIER = np.hstack(
    [k * _BEZIER_STEPS**i * (1 - _BEZIER_STEPS) ** (3 - i) for i, k in enumerate((1, 3, 3, 1))]
)


def rasterise(shapes: Iterable[Shape], window: Window) -> Array:
    """Render shapes in grey on white paper, from 0 to 255."""
    canvas = np.full((window.rows, window.columns), 255, np.float32)
    paint(canvas, shapes, window)
    return canvas


def paint(canvas: Array, shapes: Iterable[Shape], window: Window, opacity: float = 1) -> None:
    """Draw shapes on a grey or colour picture. Dashes, clips and bitmaps are left out."""
    for shape, _ in flatten(shapes):
        if isinstance(shape, Picture):
            continue
        path = outline(shape) if isinstance(shape, TextRun) else shape
        steps = circle_steps(path) if isinstance(path, Circle) else path.steps
        polylines, style = (
            [window.pixels(polyline) + 0.5 for polyline in _polylines(steps)],
            path.style,
        )
        if polylines and style.fill:
            edges = [
                np.hstack([polyline, np.concatenate([polyline[1:], polyline[:1]])])
                for polyline in polylines
            ]
            _fill(canvas, np.concatenate(edges), style.fill, opacity)
        if polylines and style.stroke:
            segments = np.concatenate(
                [np.hstack([polyline[:-1], polyline[1:]]) for polyline in polylines]
            )
            _fill(
                canvas,
                _stroke_edges(segments, style.width * window.scale / 2),
                style.stroke,
                opacity,
            )


def _polylines(steps: Iterable[Step]) -> list[Array]:
    polylines: list[list[Sequence[float]]] = []
    for letter, points in steps:
        if letter == "M":
            polylines.append([points[0]])
        elif letter == "C":
            polylines[-1] += (_BEZIER @ [polylines[-1][-1], *points]).tolist()
        else:
            polylines[-1].append(points[0] if points else polylines[-1][0])
    return [np.array(polyline) for polyline in polylines if len(polyline) > 1]


def _stroke_edges(segments: Array, half: float) -> Array:
    """Return the edges of a thin box round each segment of a line."""
    start, end = segments[:, :2], segments[:, 2:]
    along = (end - start) * (half / (np.hypot(*(end - start).T)[:, None] + 1e-9))
    aside = along[:, ::-1] * (1, -1)
    start, end = start - along * 0.15, end + along * 0.15
    corners = [start + aside, end + aside, end - aside, start - aside]
    return np.concatenate([np.hstack([corners[i - 1], corners[i]]) for i in range(4)])


def _fill(canvas: Array, edges: Array, colour: str, opacity: float) -> None:
    """Fill a polygon with antialiasing, by adding up the edges that each scanline crosses."""
    corner, far = np.floor(edges[:, :2].min(0)), np.ceil(edges[:, :2].max(0))
    left, top = max(int(corner[0]), 0), max(int(corner[1]), 0)
    width, height = min(int(far[0]), canvas.shape[1]) - left, min(int(far[1]), len(canvas)) - top
    if width <= 0 or height <= 0:
        return
    x0, x1 = edges[:, 0] - left, edges[:, 2] - left
    y0, y1 = ((edges[:, i] - top) * _SCANLINES - 0.5 for i in (1, 3))
    low, high = (np.ceil(y).clip(0, height * _SCANLINES).astype(int) for y in np.sort([y0, y1], 0))
    counts = high - low
    edge = np.repeat(np.arange(len(edges)), counts)
    line = np.arange(len(edge)) - (np.cumsum(counts) - counts - low)[edge]
    rise = (y1 - y0)[edge]
    x = (x0[edge] + (line - y0[edge]) * (x1 - x0)[edge] / rise).clip(0, width)
    column, sign, size = x.astype(int), np.sign(rise), height * (width + 2)
    at = line // _SCANLINES * (width + 2) + column
    changes = np.bincount(at, sign * (1 - x + column), size)
    changes = changes + np.bincount(at + 1, sign * (x - column), size)
    cover = abs(changes.reshape(height, -1)[:, :width].cumsum(1, dtype=np.float32))
    cover = np.minimum(cover / _SCANLINES, 1) * opacity
    part = canvas[top : top + height, left : left + width]
    red, green, blue = channels(colour)
    if canvas.ndim == 2:
        part += ((green + min(red, green, blue)) / 2 - part) * cover
    else:
        y, x = np.nonzero(cover > 0.004)
        under = part[y, x]
        part[y, x] = under + (np.array([red, green, blue]) - under) * cover[y, x, None]
