"""Map points of the paper to pixels: a homography, plus a smooth displacement for bent paper."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array, sample_bilinear, shrink

_MESHES = 18  # along a window: a warp is worked out exactly only at their corners


def project(homography: Array, points: Array) -> Array:
    """Apply a homography to points."""
    # Transposed, since numpy is slow on short rows.
    moved = homography[:, :2] @ points.reshape(-1, 2).T + homography[:, 2:]
    projected: Array = (moved[:2] / np.maximum(moved[2], 1e-6)).T.reshape(points.shape)
    return projected


def fit_homography(source: Array, target: Array, stiffness: float = 1e-6) -> Array:
    """Fit the homography from `source` to `target` points, by least squares.

    More `stiffness` keeps it nearer to an affine map.
    """
    both = np.concatenate([source, target], 1).T
    centres = both.sum(1) / len(source)
    both = (both - centres[:, None]).reshape(2, 2, -1)
    size, target_size = (math.sqrt(np.vdot(each, each) / len(source)) + 1e-9 for each in both)
    source, target = both[0] / size, both[1] / target_size
    terms = np.zeros((8, *source.shape))
    terms[0:2, 0] = terms[3:5, 1] = source
    terms[2, 0] = terms[5, 1] = 1
    terms[6:] = source[:, None] * -target
    terms = terms.reshape(8, -1)
    normal_matrix, inner = terms @ terms.T, np.ones(9)
    normal_matrix.flat[::9] += [1e-9] * 6 + [stiffness] * 2
    inner[:8] = np.linalg.solve(normal_matrix, terms @ target.ravel())
    inward = translation(-centres[:2] / size, 1 / size)
    homography: Array = translation(centres[2:], target_size) @ inner.reshape(3, 3) @ inward
    return homography


def translation(by: Array | Sequence[float], scale: float = 1) -> Array:
    """Return the homography that scales and then translates."""
    return np.array([[scale, 0, by[0]], [0, scale, by[1]], [0, 0, 1.0]])


def squared_distances(some: Array, others: Array) -> Array:
    """Return the squared distance from each of `some` points (rows) to each of `others`."""
    x, y = np.ascontiguousarray(others.T)
    squares: Array = (some[..., :1] - x) ** 2 + (some[..., 1:] - y) ** 2
    return squares


def _matern_kernel(points: Array, control_points: Array, reach: float) -> Array:
    points, control_points = points.astype(np.float32), control_points.astype(np.float32)
    apart = np.sqrt(squared_distances(points, control_points)) * (1.7 / reach)
    near: Array = (1 + apart) * np.exp(-apart)
    return near


def interpolate_shifts(
    points: Array, shifts: Array, wanted: Array, reach: float, smoothing: float
) -> tuple[Array, Array]:
    """Interpolate the shifts at `points` to the `wanted` ones (Gaussian process regression).

    Outliers are weighted down. Also returns which of the measured points are inliers.
    """
    middle = points.mean(0)

    def covariance(some: Array) -> Array:
        slopes = (some - middle) @ (points - middle).T / reach**2
        kernel: Array = _matern_kernel(some, points, reach) + 4 + 2 * slopes
        return kernel

    kernel_matrix, noise = covariance(points), np.full(len(points), smoothing)
    for _ in range(3):
        inverse = np.linalg.inv(kernel_matrix + np.diag(noise))
        weights = inverse @ shifts
        # Leave-one-out residuals: how far each is from where the others would put it.
        residuals = np.hypot(*weights.T) / np.diag(inverse)
        noise = smoothing * (1 + (residuals / (2.5 * np.median(residuals) + 0.01 * reach)) ** 6)
    return covariance(wanted) @ weights, noise < 30 * smoothing


class Warp(NamedTuple):
    """A map from millimetres on the paper to pixels.

    Radial basis functions round the control points displace the paper; the homography follows.
    """

    homography: Array
    control_points: Array = np.zeros((0, 2))
    weights: Array = np.zeros((0, 2))
    reach: float = 1.0

    @classmethod
    def fit(cls, paper: Array, picture: Array, reach: float, smoothing: float) -> "Warp":
        """Fit a warp to pairs of points. More `smoothing` follows them less exactly."""
        homography = fit_homography(paper, picture)
        residual = project(np.linalg.inv(homography), picture) - paper
        kernel_matrix = _matern_kernel(paper, paper, reach) + smoothing * np.eye(len(paper))
        return cls(homography, paper, np.linalg.solve(kernel_matrix, residual), reach)

    def __call__(self, points: Array) -> Array:
        if len(self.control_points):
            points = points + self.displacements(points)
        return project(self.homography, points)

    @property
    def is_mirrored(self) -> bool:
        """Whether the picture shows the paper as a mirror would."""
        return bool(np.linalg.det(self.homography) < 0)

    def displacements(self, points: Array) -> Array:
        """Return how far each point is, in millimetres, from where flat paper would have it."""
        shifts: Array = _matern_kernel(points, self.control_points, self.reach) @ self.weights
        return shifts

    def covers(self, box: tuple[float, float, float, float], pixels: Array) -> Array:
        """Tell, for each of these pixels, whether it shows that box of the paper."""
        on_page = project(np.linalg.inv(self.homography), pixels) - box[:2]
        within: Array = ((on_page > 0) & (on_page < box[2:])).all(-1)
        return within

    def scales(self, point: Array) -> tuple[float, float]:
        """Return the most and the fewest pixels to a millimetre here, in any direction."""
        here, *beside = self(point + np.array([[0, 0], [1, 0], [0, 1]]))
        return _stretches(np.array(beside) - here)


def _stretches(matrix: Array) -> tuple[float, float]:
    """Return the most and the least that a 2 × 2 matrix stretches by (its singular values)."""
    (a, b), (c, d) = matrix.tolist()
    turn, flip = math.hypot(a + d, b - c) / 2, math.hypot(a - d, b + c) / 2
    return turn + flip, abs(turn - flip)


class Window(NamedTuple):
    """A rectangle of the paper as an array. `x` and `y` are the millimetres of its first pixel."""

    x: float
    y: float
    rows: int
    columns: int
    scale: float  # pixels to a millimetre

    @classmethod
    def over(cls, box: tuple[float, float, float, float], scale: float) -> "Window":
        """Return the window that covers a box of the paper at this scale."""
        x, y, width, height = box
        return cls(x, y, 2 * math.ceil(height * scale / 2), 2 * math.ceil(width * scale / 2), scale)

    def pixels(self, points: Array) -> Array:
        """Convert millimetres on the paper to pixels of the window."""
        return (points - (self.x, self.y)) * self.scale

    def millimetres(self, pixels: Array) -> Array:
        """Convert pixels of the window to millimetres on the paper."""
        return pixels / self.scale + (self.x, self.y)


def source_coordinates(warp: Warp, window: Window) -> Array:
    """Return the picture's x and y for each pixel of the window."""
    mesh = max(8, max(window.rows, window.columns) // _MESHES)
    down, across = (_spreading(side, mesh) for side in (window.rows, window.columns))
    corners = mesh * np.indices((across.shape[1], down.shape[1])).T
    coarse = np.moveaxis(warp(window.millimetres(corners)), 2, 0).astype(np.float32)
    fine: Array = down @ coarse @ across.T
    return fine


@lru_cache(maxsize=64)
def _spreading(length: int, mesh: int) -> Array:
    """Return the matrix that interpolates between every `mesh`th of some pixels."""
    apart = np.arange(length)[:, None] / mesh - np.arange(length // mesh + 2)
    return np.asarray((1 - abs(apart)).clip(0), np.float32)


def straighten(picture: Array, warp: Warp, window: Window) -> Array:
    """Rectify the window's part of a picture or its planes, as if seen from straight above."""
    x, y = both = source_coordinates(warp, window)
    middle = both[:, (window.rows - 1) // 2 :, (window.columns - 1) // 2 :]
    oversampling, _ = _stretches(middle[:, (0, 1), (1, 0)] - middle[:, 0, :1])
    if oversampling < 1.7:
        return sample_bilinear(picture, x, y)
    # Blur first, or a thin line could fall between two samples. Shrinking does most of it.
    height, width = picture.shape[-2:]
    left, top = (int(max(0, min(at.min(), side) - 8)) for at, side in ((x, width), (y, height)))
    part = picture[..., top : max(int(y.max()), top) + 9, left : max(int(x.max()), left) + 9]
    spread = 0.42 * oversampling**2  # four times the blur's variance
    factor = max(1, min(int(math.sqrt((spread + 1) / 1.7)), min(part.shape[-2:]) // 6))
    passes = min(4, round((spread + 1) / factor**2 - 1))  # more would overflow
    soft = shrink(part, factor) if factor > 1 else part.astype(np.result_type(part, np.uint16))
    flat, (height, width) = soft.ravel(), soft.shape[-2:]
    for by in (1, width) * passes:  # a binomial blur, which spoils the last rows and columns
        flat[:-by] += flat[by:]
    soft = flat.reshape(soft.shape)[..., : height - passes, : width - passes]
    centre = (factor * (passes + 1) - 1) / 2
    seen = sample_bilinear(soft, (x - (left + centre)) / factor, (y - (top + centre)) / factor)
    seen *= 0.25**passes
    return seen
