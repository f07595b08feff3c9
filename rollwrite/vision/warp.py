"""Where a point of the paper is in the picture: a perspective, and the paper's bends."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollwrite.vision.filters import Array, blur, sample, shrink

_SLACK = 0.015
_MESH = 8  # pixels between the points at which a warp is worked out exactly


def project(matrix: Array, points: Array) -> Array:
    moved = matrix[:, :2] @ points.reshape(-1, 2).T + matrix[:, 2:]  # numpy is slow on short rows
    projected: Array = (moved[:2] / np.maximum(moved[2], 1e-6)).T.reshape(points.shape)
    return projected


def fit_perspective(source: Array, target: Array, stiffness: float = 1e-6) -> Array:
    """The matrix that takes these points to those. `stiffness` leans towards a square view."""
    centres = source.mean(0), target.mean(0)
    source, target = source - centres[0], target - centres[1]
    size, far_size = (math.sqrt((p * p).sum() / len(p)) + 1e-9 for p in (source, target))
    source, target = source / size, target / far_size
    rows = np.zeros((2, len(source), 8))
    rows[0, :, 0:2] = rows[1, :, 3:5] = source
    rows[0, :, 2] = rows[1, :, 5] = 1
    rows[:, :, 6:] = -target.T[:, :, None] * source
    terms = rows.reshape(-1, 8)
    damping = np.diag([1e-9] * 6 + [stiffness] * 2)
    solved = np.linalg.solve(terms.T @ terms + damping, terms.T @ target.T.ravel())
    inner = np.append(solved, 1).reshape(3, 3)
    matrix: Array = moving(centres[1], far_size) @ inner @ moving(-centres[0] / size, 1 / size)
    return matrix


def moving(by: Array | Sequence[float], scale: float = 1) -> Array:
    """The matrix that scales and then moves."""
    return np.array([[scale, 0, by[0]], [0, scale, by[1]], [0, 0, 1.0]])


def squared_distances(some: Array, others: Array) -> Array:
    """A row for each of `some` points. Taking roots would be most of the work."""
    squares: Array = (some[..., :1] - others[:, 0]) ** 2 + (some[..., 1:] - others[:, 1]) ** 2
    return squares


def _nearness(points: Array, anchors: Array, reach: float) -> Array:
    points, anchors = points.astype(np.float32), anchors.astype(np.float32, order="F")
    apart = np.sqrt(squared_distances(points, anchors)) * (1.7 / reach)
    near: Array = (1 + apart) * np.exp(-apart)
    return near


def spread(
    points: Array, shifts: Array, wanted: Array, reach: float, slack: float = _SLACK
) -> tuple[Array, Array]:
    """Smooth shifts at the wanted points, from some measured ones; and which of those agree."""
    middle = points.mean(0)

    def kinship(some: Array) -> Array:
        slopes = (some - middle) @ (points - middle).T / reach**2
        kin: Array = _nearness(some, points, reach) + 4 + 2 * slopes
        return kin

    near, give = kinship(points), np.full(len(points), slack)
    for _ in range(3):
        inverse = np.linalg.inv(near + np.diag(give))
        pulls = inverse @ shifts
        # How far each is from where all the others would put it.
        surprise = np.hypot(*pulls.T) / np.diag(inverse)
        give = slack * (1 + (surprise / (2.5 * np.median(surprise) + 0.01 * reach)) ** 6)
    return kinship(wanted) @ pulls, give < 30 * slack


class Warp(NamedTuple):
    """From millimetres on the paper to pixels. Each anchor pulls the paper near it."""

    matrix: Array
    anchors: Array = np.zeros((0, 2))
    pulls: Array = np.zeros((0, 2))
    reach: float = 1.0

    @classmethod
    def through(cls, paper: Array, picture: Array, reach: float, slack: float = 0.1) -> "Warp":
        """A smooth warp through pairs of points, which misses them more for more `slack`."""
        matrix = fit_perspective(paper, picture)
        off = project(np.linalg.inv(matrix), picture) - paper
        near = _nearness(paper, paper, reach) + slack * np.eye(len(paper))
        return cls(matrix, paper, np.linalg.solve(near, off), reach)

    def __call__(self, points: Array) -> Array:
        if len(self.anchors):
            points = points + self.bends(points)
        return project(self.matrix, points)

    def bends(self, points: Array) -> Array:
        """How far each point is, in millimetres, from where flat paper would have it."""
        bends: Array = _nearness(points, self.anchors, self.reach) @ self.pulls
        return bends

    def covers(self, box: tuple[float, float, float, float], pixels: Array) -> Array:
        """Whether each of these pixels shows that box of the paper."""
        places = project(np.linalg.inv(self.matrix), pixels) - box[:2]
        within: Array = ((places > 0) & (places < box[2:])).all(-1)
        return within

    def scales(self, point: Array) -> tuple[float, float]:
        """The most and the fewest pixels to a millimetre here, in any direction."""
        here, *beside = self(point + np.array([[0, 0], [1, 0], [0, 1]]))
        most, fewest = np.linalg.svd(np.array(beside) - here, compute_uv=False)
        return float(most), float(fewest)


class Window(NamedTuple):
    """A part of the paper as an array: its first pixel's place, its shape, and pixels to a mm."""

    x: float
    y: float
    rows: int
    columns: int
    scale: float

    @classmethod
    def over(cls, box: tuple[float, float, float, float], scale: float) -> "Window":
        x, y, width, height = box
        return cls(x, y, 2 * math.ceil(height * scale / 2), 2 * math.ceil(width * scale / 2), scale)

    def pixels(self, points: Array) -> Array:
        return (points - (self.x, self.y)) * self.scale

    def millimetres(self, pixels: Array) -> Array:
        return pixels / self.scale + (self.x, self.y)


def places(warp: Warp, window: Window) -> tuple[Array, Array]:
    """The picture's x and y for each pixel of the window."""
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
    """The window's part of a grey picture, seen squarely."""
    x, y = places(warp, window)
    middle = window.millimetres(np.array([window.columns, window.rows]) / 2)
    denser = warp.scales(middle)[0] / window.scale
    if denser > 1.7:  # a thin line could fall between two samples
        height, width = picture.shape
        left, top = int(np.clip(x.min(), 0, width - 2)), int(np.clip(y.min(), 0, height - 2))
        part = picture[top : max(int(y.max()), top) + 2, left : max(int(x.max()), left) + 2]
        # A wide blur is slow, so shrinking does most of it.
        factor = max(1, min(int(denser / 2), min(part.shape) // 2))
        sigma = math.sqrt((0.33 * denser) ** 2 - (factor**2 - 1) / 4) / factor
        soft = blur(shrink(part, factor), min(sigma, 2))
        centre = (factor - 1) / 2
        return sample(soft, (x - left - centre) / factor, (y - top - centre) / factor)
    return sample(picture, x, y)
