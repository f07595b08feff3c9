"""Template matching: find where known pieces of print lie in a straightened picture."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwrite.bulls.photo.vision.filters import Array

_MOST_DIRECT_OFFSETS = 121  # up to which plain sums are quicker than Fourier transforms


def patches(picture: Array, centres: Array, reach: int) -> Array:
    """Cut out the square of radius `reach` round each of these pixels."""
    corners = np.rint(centres).astype(int) - reach
    far = corners + 2 * reach + 1 - picture.shape[::-1]
    if (lacking := max(0, -corners.min(), far.max())) > 0:
        picture, corners = np.pad(picture, lacking), corners + lacking
    squares = sliding_window_view(picture, (2 * reach + 1,) * 2)
    found: Array = squares[corners[:, 1], corners[:, 0]]
    return found


def match_template(areas: Array, templates: Array) -> Array:
    """Return the normalised cross-correlation of each template at every offset in its area."""
    shape, (rows, columns) = areas.shape[-2:], templates.shape[-2:]
    templates = templates - templates.mean((-2, -1), keepdims=True)
    templates = templates / (np.sqrt((templates * templates).sum((-2, -1), keepdims=True)) + 1e-6)
    down, across = _box_sum_matrix(shape[0], rows), _box_sum_matrix(shape[1], columns).T
    deviation = down @ (areas * areas) @ across - (down @ areas @ across) ** 2 / (rows * columns)
    # The added noise keeps the grain of bare paper from matching anything.
    deviation = np.sqrt(np.maximum(deviation, 0) + rows * columns * 0.012**2)
    found: Array = _cross_correlate(areas, templates, len(down), across.shape[1]) / deviation
    return found


def _cross_correlate(areas: Array, templates: Array, rows: int, columns: int) -> Array:
    if areas.ndim == 2 and templates.ndim == 3 and len(templates) * 2 > rows * columns:
        under = sliding_window_view(areas, templates.shape[-2:]).reshape(rows * columns, -1)
        products: Array = templates.reshape(len(templates), -1) @ under.T
        return products.reshape(-1, rows, columns)
    if rows * columns <= _MOST_DIRECT_OFFSETS:
        under = sliding_window_view(areas, templates.shape[-2:], (-2, -1))
        under = under.reshape(*areas.shape[:-2], rows * columns, -1)
        sums: Array = under @ templates.reshape(*templates.shape[:-2], -1, 1)
        return sums.reshape(*sums.shape[:-2], rows, columns)
    size = [-(-side // 8) * 8 for side in areas.shape[-2:]]
    sums = np.fft.irfft2(_spectrum(areas, size) * _spectrum(templates, size).conj(), size)
    return sums[..., :rows, :columns] * np.float32(size[0] * size[1])


def _spectrum(pictures: Array, size: list[int]) -> Array:
    """Return the Fourier transform. numpy is slower if it pads, or has no `norm` to divide by."""
    padded = np.zeros((*pictures.shape[:-2], *size), np.float32)
    padded[..., : pictures.shape[-2], : pictures.shape[-1]] = pictures
    return np.fft.rfft2(padded, norm="ortho")


@lru_cache(maxsize=64)
def _box_sum_matrix(length: int, side: int) -> Array:
    """Return the matrix that adds up each run of `side` values."""
    offsets = np.arange(length) - np.arange(length - side + 1)[:, None]
    return ((offsets >= 0) & (offsets < side)).astype(np.float32)


def subpixel_peaks(scores: Array) -> tuple[Array, Array]:
    """Return the maximum of each array: its x and y from the middle, and its value.

    A parabola through its neighbours places it to a fraction of a pixel.
    """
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


def affine_step(area: Array, template: Array) -> Array:
    """Estimate the small affine map, about the middle, that takes the template onto the area.

    This is one Lucas-Kanade step, with outliers weighted down.
    """
    y, x = (axis - axis.mean() for axis in np.indices(template.shape, np.float32))
    down, across = np.gradient(template)
    moves = [slope * by for slope in (across, down) for by in (x, y, 1)]
    terms = np.array([*moves, template, np.ones_like(template), x, y]).reshape(10, -1)
    values, weights = area.ravel(), np.ones(area.size, np.float32)
    for _ in range(3):
        weighted = terms * weights
        normal_matrix = (weighted @ terms.T).astype(float)
        coefficients = np.linalg.solve(
            normal_matrix + np.diag(np.diag(normal_matrix) * 1e-4 + 1e-6), weighted @ values
        )
        residual = values - coefficients.astype(np.float32) @ terms
        weights = 1 / (1 + (residual / (2 * abs(residual).mean() + 1e-6)) ** 2)
    change: Array = np.eye(3)
    change[:2] -= coefficients[:6].reshape(2, 3) / max(coefficients[6], 0.3)
    return change


def locate_template(area: Array, template: Array) -> tuple[Array, float]:
    """Return the template's best offset from the middle of the area, and its correlation there."""
    places, scores = subpixel_peaks(match_template(area[None], template[None]))
    return places[0], float(scores[0])
