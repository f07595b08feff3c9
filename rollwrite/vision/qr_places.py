"""Where in a picture a QR code of known content lies, whichever way up it is."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwrite.vision.filters import Array, blur, dilate, sample, shrink
from rollwrite.vision.qr import Code, likeness_to
from rollwrite.vision.warp import Warp

_MOST_MARKS = 24
_WIDTH = 27.0  # `likeness_to` searches a margin that is meant for a code of this many millimetres


def corner_marks(picture: Array) -> Array:
    """The x, y and module size of what may be corner marks, the likeliest first."""
    height, width = picture.shape
    middle = blur(shrink(picture, 8), 2.0).repeat(8, 0).repeat(8, 1)
    middle = np.pad(middle, ((0, height - len(middle)), (0, width - middle.shape[1])), "edge")
    dark = picture < 0.92 * middle
    across, down = _crossings(dark), dilate(_crossings(dark.T).T, 1)
    y, x = np.nonzero((across > 0.6 * down) & (down > 0.6 * across))
    points, sizes = np.stack([x, y], 1), (across[y, x] + down[y, x]) / 2
    # All the way round, a mark has a pale ring between its dark heart and its dark rim.
    turns = np.arange(16) * np.pi / 8
    rays = np.array([0.7, 2, 3])[:, None] * np.array([np.cos(turns), np.sin(turns)])[:, None]
    around = points.T[:, :, None, None] + sizes[:, None, None] * rays[:, None]
    heart, ring, rim = np.moveaxis(np.log(sample(picture, *around) + 12), 1, 0)
    scores = np.minimum((ring - heart).mean(1), (ring - rim).mean(1)) - heart.std(1)
    marks: list[tuple[float, float, float]] = []
    while len(marks) < _MOST_MARKS and scores.max(initial=0) > 0:
        best = scores.argmax()
        same = np.hypot(*(points - points[best]).T) < 2 * sizes[best]
        middle_x, middle_y = points[same].mean(0)
        marks.append((middle_x, middle_y, sizes[best]))
        scores[same] = 0
    return np.array(marks).reshape(-1, 3)


def _crossings(dark: Array) -> Array:
    """The module size in the middle of each five runs along a row that go 1, 1, 3, 1, 1."""
    flat = dark.ravel()
    sizes, edges = np.zeros(dark.size, np.float32), np.flatnonzero(flat[1:] != flat[:-1]) + 1
    if len(edges) > 6:
        starts = sliding_window_view(edges[int(not flat[edges[0]]) :], 6)[::2]
        runs, module = np.diff(starts), (starts[:, 5] - starts[:, 0]) / 7
        fits = (abs(runs / module[:, None] - (1, 1, 3, 1, 1)) < (0.7, 0.7, 1, 0.7, 0.7)).all(1)
        fits &= module > 1.5
        sizes[(starts[fits, 2] + starts[fits, 3] - 1) // 2] = module[fits]
    return sizes.reshape(dark.shape)


def codes_like(picture: Array, marks: Array, rows: Sequence[str]) -> Iterator[Code]:
    """Each three marks that lie as those of this code would, with how like it the picture is."""
    if len(marks) < 3:
        return
    span = len(rows) - 7
    threes = marks[np.array(list(permutations(range(len(marks)), 3)))]
    right, down = ((threes[:, n, :2] - threes[:, 0, :2]) / span for n in (1, 2))
    wide, tall = np.hypot(*right.T), np.hypot(*down.T)
    area = right[:, 0] * down[:, 1] - right[:, 1] * down[:, 0]
    # A row of pixels crosses a mark that is turned by a longer way.
    sizes = threes[:, :, 2] / np.sqrt(wide * tall)[:, None]
    good = (area > 0.85 * wide * tall) & (abs(np.log(wide / tall)) < 0.5)
    good &= ((sizes > 0.75) & (sizes < 1.6)).all(1)
    for index in np.flatnonzero(good)[:12]:
        corner = threes[index, 0, :2] - 3.5 * (right[index] + down[index])
        matrix = np.vstack([np.stack([right[index], down[index], corner], 1), (0, 0, 1)])
        code, box = Code(matrix, len(rows), 1), (0, 0, _WIDTH, _WIDTH)
        yield code._replace(likeness=likeness_to(picture, Warp(code.on_paper(box)), box, rows))
