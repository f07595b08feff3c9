"""Map points of the paper to pixels: a homography, plus a smooth displacement for bent paper."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array, blur, sample_bilinear, shrink

_MESH = 8  # pixels between the points at which a warp is worked out exactly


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
    centres = source.mean(0), target.mean(0)
    source, target = source - centres[0], target - centres[1]
    size, target_size = (math.sqrt((p * p).sum() / len(p)) + 1e-9 for p in (source, target))
    source, target = source / size, target / target_size
    rows = np.zeros((2, len(source), 8))
    rows[0, :, 0:2] = rows[1, :, 3:5] = source
    rows[0, :, 2] = rows[1, :, 5] = 1
    rows[:, :, 6:] = -target.T[:, :, None] * source
    terms = rows.reshape(-1, 8)
    damping = np.diag([1e-9] * 6 + [stiffness] * 2)
    solved = np.linalg.solve(terms.T @ terms + damping, terms.T @ target.T.ravel())
    inner = np.append(solved, 1).reshape(3, 3)
    homography: Array = (
        translation(centres[1], target_size) @ inner @ translation(-centres[0] / size, 1 / size)
    )
    return homography


def translation(by: Array | Sequence[float], scale: float = 1) -> Array:
    """Return the homography that scales and then translates."""
    return np.array([[scale, 0, by[0]], [0, scale, by[1]], [0, 0, 1.0]])


def squared_distances(some: Array, others: Array) -> Array:
    """Return the squared distance from each of `some` points (rows) to each of `others`."""
    squares: Array = (some[..., :1] - others[:, 0]) ** 2 + (some[..., 1:] - others[:, 1]) ** 2
    return squares


def _matern_kernel(points: Array, control_points: Array, reach: float) -> Array:
    points, control_points = points.astype(np.float32), control_points.astype(np.float32, order="F")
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
        most, fewest = np.linalg.svd(np.array(beside) - here, compute_uv=False)
        return float(most), float(fewest)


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


def source_coordinates(warp: Warp, window: Window) -> tuple[Array, Array]:
    """Return the picture's x and y for each pixel of the window."""
    mesh = _MESH * (2 if window.rows * window.columns > 50_000 else 1)
    down, across = (np.arange(0, side + mesh, mesh) for side in (window.rows, window.columns))
    coarse = warp(window.millimetres(np.stack(np.meshgrid(across, down), -1)))
    fine: Array = np.moveaxis(coarse, 2, 0).astype(np.float32)
    shares = np.arange(mesh, dtype=np.float32) / mesh
    fine = fine[:, :, :-1, None] + np.diff(fine, axis=2)[..., None] * shares
    fine = fine.reshape(2, len(down), -1)[:, :, : window.columns]
    fine = fine[:, :-1, None] + np.diff(fine, axis=1)[:, :, None] * shares[:, None]
    x, y = fine.reshape(2, -1, window.columns)[:, : window.rows]
    return x, y


def straighten(picture: Array, warp: Warp, window: Window) -> Array:
    """Rectify the window's part of a picture or its planes, as if seen from straight above."""
    x, y = source_coordinates(warp, window)
    middle = window.millimetres(np.array([window.columns, window.rows]) / 2)
    oversampling = warp.scales(middle)[0] / window.scale
    if oversampling > 1.7:  # blur first, or a thin line could fall between two samples
        height, width = picture.shape[-2:]
        left, top = int(np.clip(x.min(), 0, width - 2)), int(np.clip(y.min(), 0, height - 2))
        part = picture[..., top : max(int(y.max()), top) + 2, left : max(int(x.max()), left) + 2]
        # A wide blur is slow, so shrinking does most of it.
        factor = max(1, min(int(oversampling / 2), min(part.shape[-2:]) // 2))
        sigma = math.sqrt((0.33 * oversampling) ** 2 - (factor**2 - 1) / 4) / factor
        soft = blur(shrink(part, factor), min(sigma, 2))
        centre = (factor - 1) / 2
        return sample_bilinear(soft, (x - left - centre) / factor, (y - top - centre) / factor)
    return sample_bilinear(picture, x, y)
