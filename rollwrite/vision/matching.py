"""Finding where known pieces of print lie in a straightened picture."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwrite.vision.filters import Array

_FEW_PLACES = 121  # for which plain sums are quicker than Fourier transforms


def patches(picture: Array, centres: Array, reach: int) -> Array:
    """The square round each of these pixels."""
    corners = np.rint(centres).astype(int) - reach
    far = corners + 2 * reach + 1 - picture.shape[::-1]
    if (lacking := max(0, -corners.min(), far.max())) > 0:
        picture, corners = np.pad(picture, lacking), corners + lacking
    squares = sliding_window_view(picture, (2 * reach + 1,) * 2)
    found: Array = squares[corners[:, 1], corners[:, 0]]
    return found


def correlations(areas: Array, pieces: Array) -> Array:
    """How like each piece its area is, for every place of the piece within it."""
    shape, (rows, columns) = areas.shape[-2:], pieces.shape[-2:]
    pieces = pieces - pieces.mean((-2, -1), keepdims=True)
    pieces = pieces / (np.sqrt((pieces * pieces).sum((-2, -1), keepdims=True)) + 1e-6)
    down, across = _boxes(shape[0], rows), _boxes(shape[1], columns).T
    spread = down @ (areas * areas) @ across - (down @ areas @ across) ** 2 / (rows * columns)
    # Bare paper has no likeness to anything, however its grain falls.
    spread = np.sqrt(np.maximum(spread, 0) + rows * columns * 0.012**2)
    found: Array = _products(areas, pieces, len(down), across.shape[1]) / spread
    return found


def _products(areas: Array, pieces: Array, rows: int, columns: int) -> Array:
    if rows * columns <= _FEW_PLACES:
        under = sliding_window_view(areas, pieces.shape[-2:], (-2, -1))
        under = under.reshape(*areas.shape[:-2], rows * columns, -1)
        sums: Array = under @ pieces.reshape(*pieces.shape[:-2], -1, 1)
        return sums.reshape(*sums.shape[:-2], rows, columns)
    size = [-(-side // 8) * 8 for side in areas.shape[-2:]]
    sums = np.fft.irfft2(np.fft.rfft2(areas, size) * np.fft.rfft2(pieces, size).conj(), size)
    return sums[..., :rows, :columns]


def _boxes(length: int, side: int) -> Array:
    """The matrix that adds up each run of `side` values."""
    offsets = np.arange(length) - np.arange(length - side + 1)[:, None]
    return ((offsets >= 0) & (offsets < side)).astype(np.float32)


def peaks(scores: Array) -> tuple[Array, Array]:
    """The best place in each array, as x and y from its middle, and the score there."""
    count, rows, columns = scores.shape
    y, x = np.divmod(scores.reshape(count, -1).argmax(1), columns)
    each = np.arange(count)
    best = scores[each, y, x]
    sides = (
        (x, columns, scores[each, y, x - 1], scores[each, y, (x + 1) % columns]),
        (y, rows, scores[each, y - 1, x], scores[each, (y + 1) % rows, x]),
    )
    places = [
        at
        - (side - 1) / 2
        + ((at > 0) & (at < side - 1)) * (after - before) / (2 * (2 * best - before - after) + 1e-6)
        for at, side, before, after in sides
    ]
    return np.stack(places, 1), best


def stretch(area: Array, piece: Array) -> Array:
    """One step towards the matrix, about the middle, that takes the piece onto a like area."""
    y, x = (axis - axis.mean() for axis in np.indices(piece.shape, np.float32))
    down, across = np.gradient(piece)
    moves = [slope * by for slope in (across, down) for by in (x, y, 1)]
    terms = np.array([*moves, piece, np.ones_like(piece), x, y]).reshape(10, -1)
    values, trust = area.ravel(), np.ones(area.size, np.float32)
    for _ in range(3):
        weighted = terms * trust
        square = (weighted @ terms.T).astype(float)
        amounts = np.linalg.solve(
            square + np.diag(np.diag(square) * 1e-4 + 1e-6), weighted @ values
        )
        off = values - amounts.astype(np.float32) @ terms
        trust = 1 / (1 + (off / (2 * abs(off).mean() + 1e-6)) ** 2)
    change: Array = np.eye(3)
    change[:2] -= amounts[:6].reshape(2, 3) / max(amounts[6], 0.3)
    return change


def locate(area: Array, piece: Array) -> tuple[Array, float]:
    """How far from the middle of the area the piece lies, and how like it is there."""
    places, scores = peaks(correlations(area[None], piece[None]))
    return places[0], float(scores[0])
