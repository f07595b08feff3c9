"""Filters and interpolation for grey pictures. A pixel's centre is at whole coordinates."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollwrite.bulls.photo import tuning

Array = NDArray[Any]


def colour_planes(pixels: Array) -> Array:
    """Return a picture's red, green and blue, or its one grey, as planes × rows × columns."""
    colours = np.moveaxis(np.atleast_3d(pixels), 2, 0)
    return np.ascontiguousarray(colours[: 3 if len(colours) > 2 else 1])


def stacked(*layers: Array | np.floating[Any]) -> Array:
    """Broadcast some layers to one shape, along a new last axis. Each stays in one piece."""
    stack = np.empty((len(layers), *np.broadcast_shapes(*{x.shape for x in layers})), np.float32)
    for number, layer in enumerate(layers):
        stack[number] = layer
    return np.moveaxis(stack, 0, -1)


def true_places(mask: Array) -> tuple[Array, Array]:
    """Return the row and the column of each true value. For a large mask `nonzero` is slow."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


def shrink(picture: Array, factor: int) -> Array:
    """Downsample to the mean of each square of `factor` pixels a side."""
    if factor == 1:
        return picture.astype(np.float32)
    height, width = (side // factor * factor for side in picture.shape[-2:])
    rows = picture[..., :height:factor, :width].astype(np.result_type(picture, np.uint16))
    for offset in range(1, factor):
        rows += picture[..., offset:height:factor, :width]
    small: Array = rows[..., ::factor].astype(np.float32)
    for offset in range(1, factor):
        small += rows[..., offset::factor]
    small *= 1 / factor**2
    return small


def _filtered(
    picture: Array, reach: int, axes: tuple[int, ...], along: Callable[[Array, int], Array]
) -> Array:
    """Filter each axis in turn, with its edges repeated.

    `along` gets the values in one row, where numpy is quickest, and the stride between neighbours.
    """
    for axis in axes:
        turned = picture.swapaxes(0, axis)
        first, last = (at.swapaxes(0, axis).repeat(reach, axis) for at in (turned[:1], turned[-1:]))
        wide = np.ascontiguousarray(np.concatenate([first, picture, last], axis))
        flat = along(wide.ravel(), math.prod(wide.shape[axis:][1:]))
        strides = [each // wide.itemsize * flat.itemsize for each in wide.strides]
        picture = np.ndarray(picture.shape, flat.dtype, flat, strides=strides)
    return picture


def blur(picture: Array, sigma: float, axes: tuple[int, ...] = (-2, -1)) -> Array:
    """Apply a Gaussian blur along these axes."""
    if sigma < 0.3:
        return picture
    reach = max(1, round(2.2 * sigma))
    weights = [math.exp(-0.5 * (offset / sigma) ** 2) for offset in range(reach + 1)]
    total = 2 * sum(weights) - 1

    def along(flat: Array, stride: int) -> Array:
        middle, length = reach * stride, len(flat) - 2 * reach * stride
        blurred: Array = flat[middle:][:length] * np.float32(1 / total)
        for offset in range(1, reach + 1):
            by = offset * stride
            pair = flat[middle - by :][:length] + flat[middle + by :][:length]
            pair *= weights[offset] / total
            blurred += pair
        return blurred

    return _filtered(picture, reach, axes, along)


def _running_extreme(
    pick: Callable[..., Array], picture: Array, reach: int, axes: tuple[int, ...]
) -> Array:
    def along(flat: Array, stride: int) -> Array:
        covered = 1
        while jump := min(covered, 2 * reach + 1 - covered):
            flat = pick(flat[: -jump * stride], flat[jump * stride :])
            covered += jump
        return flat

    return _filtered(picture, reach, axes, along)


def dilate(picture: Array, reach: int, axes: tuple[int, ...] = (-2, -1)) -> Array:
    """Replace each pixel with the greatest value within `reach` pixels."""
    return _running_extreme(np.maximum, picture, reach, axes)


def erode(picture: Array, reach: int) -> Array:
    """Replace each pixel with the least value within `reach` pixels."""
    return _running_extreme(np.minimum, picture, reach, (-2, -1))


def pad_to(picture: Array, shape: tuple[int, ...]) -> Array:
    """Repeat the last row and column until the picture has this shape."""
    lacking = [(0, full - has) for full, has in zip(shape, picture.shape, strict=True)]
    return np.pad(picture, lacking, "edge") if picture.shape != shape else picture


def paper_background(picture: Array, reach: int) -> Array:
    """Remove dark marks up to twice `reach` wide (a morphological closing). Shadows stay."""
    small = erode(dilate(shrink(picture, 2), max(1, reach // 2)), max(1, reach // 2))
    return pad_to(blur(small, 0.8).repeat(2, -1).repeat(2, -2), picture.shape)


def darkness(picture: Array, reach: int) -> Array:
    """Return the share of the light that marks absorb: 0 on paper, lit or shaded, 1 on black."""
    dark: Array = 1 - picture / paper_background(picture, reach).clip(1e-3, np.inf)
    return dark


def sample_bilinear(picture: Array, x: Array, y: Array) -> Array:
    """Read the picture at x and y by bilinear interpolation. Beyond an edge, that edge repeats."""
    *planes, height, width = picture.shape
    x = x.astype(np.float32, copy=False).clip(0, width - 1.01)
    y = y.astype(np.float32, copy=False).clip(0, height - 1.01)
    left, top = np.floor(x), np.floor(y)
    x -= left
    y -= top
    at = (top.astype(np.int32) * width + left.astype(np.int32)).astype(np.intp)
    flats = picture.reshape(-1, height * width)
    interpolated = np.empty((len(flats), *at.shape), np.float32)
    for flat, plane in zip(flats, interpolated, strict=True):  # in place, which is much faster
        # No index needs wrapping, but that mode is the quickest.
        corners = (flat[by:].take(at, mode="wrap") for by in (0, 1, width, width + 1))
        a, b, c, d = (each.astype(np.float32, copy=False) for each in corners)
        for near, far, share, to in ((a, b, x, a), (c, d, x, c), (a, c, y, plane)):
            far -= near
            far *= share
            np.add(near, far, to)
    return interpolated.reshape(*planes, *at.shape)


def splat(
    points: Array, weights: Array | float, shape: tuple[int, ...], plane: Array | int = 0
) -> Array:
    """Add up weights at points, shared among the four nearest pixels of some planes."""
    x, y = points.clip(0, np.array(shape[:0:-1]) - 1.001).T
    at, right, down = (plane * shape[1] + y.astype(int)) * shape[2] + x.astype(int), x % 1, y % 1
    corners = np.concatenate([at, at + 1, at + shape[2], at + shape[2] + 1])
    shares = np.array([1 - down, down])[:, None] * np.array([1 - right, right]) * weights
    return np.bincount(corners, shares.ravel(), math.prod(shape)).reshape(shape).astype(np.float32)


def correlation(first: Array, second: Array) -> float:
    """Return the Pearson correlation of two pictures, from -1 to 1."""
    if not first.size:
        return 0.0
    first, second = first.ravel() - first.mean(), second.ravel() - second.mean()
    return float(first @ second / (math.sqrt((first @ first) * (second @ second)) + 1e-9))


def is_blurred(picture: Array) -> bool:
    """Tell whether the picture has light and dark parts, but no sharp edge between any."""
    small = shrink(picture, max(1, round(max(picture.shape) / 800)))
    dark, light = np.quantile(small[::4, ::4], (0.01, 0.99))
    steepest = np.quantile(abs(np.diff(small[::4])), 0.999)
    return bool(light - dark > tuning.LEAST_RANGE and steepest < tuning.SHARP_EDGE * (light - dark))
