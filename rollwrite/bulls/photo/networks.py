"""Run the small convolutional networks that read marks. `training/` makes their weights."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array

_LANES = 16  # numbers that a processor multiplies at once


def _in_lanes(array: Array) -> Array:
    """Pad and align each row to whole `_LANES`, since a product with a part of them is slow."""
    padded = np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, -array.shape[-1] % _LANES)])
    room = np.empty(padded.size + _LANES, np.float32)
    start = -room.__array_interface__["data"][0] // room.itemsize % _LANES
    aligned = room[start : start + padded.size].reshape(padded.shape)
    aligned[:] = padded
    return aligned


class Convolution:
    """One convolution with its rectifier. Pictures go in as count × rows × columns × layers."""

    def __init__(self, weights: Array, bias: Array, steps: Array) -> None:
        *self._size, _, self._width = weights.shape
        self._stride, self._dilation = steps.astype(int).tolist()
        self._rows = _in_lanes(weights.reshape(len(weights), -1, self._width))
        self._bias = _in_lanes(bias[None])

    def __call__(self, x: Array) -> Array:
        # Each product runs over the pictures or the rows: few long ones beat many short ones.
        longest = 1 if len(x) > x.shape[1] else 3
        under = self._under(x).swapaxes(longest, 3)
        sums: Array = under[0] @ self._rows[0]
        for row in range(1, len(under)):
            sums += under[row] @ self._rows[row]
        sums += self._bias.repeat(sums.shape[2], 0)
        sums.clip(0, np.inf, sums)
        return sums.swapaxes(longest - 1, 2).swapaxes(1, 2)[..., : self._width]

    def _under(self, x: Array) -> Array:
        """Return what lies under each row of the kernel, by picture, column and row.

        That is in one piece, so a view will do. Beyond the edges it is 0.
        """
        count, rows, columns, layers = x.shape
        (high, wide), (down, across), (tall, broad) = self._size, self._stride, self._dilation
        top, left = (high - 1) * tall // 2, (wide - 1) * broad // 2
        padded = np.zeros((count, rows + 2 * top, columns + 2 * left, layers), np.float32)
        padded[:, top : top + rows, left : left + columns] = x
        each, row, column, layer = padded.strides
        shape = high, count, -(-columns // across), -(-rows // down), wide, layers
        strides = row * tall, each, column * across, row * down, column * broad, layer
        return np.ndarray(shape, np.float32, padded, strides=strides).reshape(*shape[:4], -1)


class _Network:
    """The weights of one network."""

    def __init__(self, name: str) -> None:
        with (files(__package__) / "weights" / f"{name}.npz").open("rb") as file:
            self._arrays = {key: each.astype(np.float32) for key, each in np.load(file).items()}
        self._stages = defaultdict[str, list[Convolution]](list)
        for part in (key.removesuffix("steps") for key in self._arrays if key.endswith("steps")):
            arrays = (self._arrays[part + key] for key in ("weights", "bias", "steps"))
            self._stages[part.split(".")[0]].append(Convolution(*arrays))

    def linear(self, name: str, x: Array) -> Array:
        result: Array = x @ self._arrays[f"{name}.weights"] + self._arrays[f"{name}.bias"]
        return result

    def linear_planes(self, name: str, x: Array) -> Array:
        """The same for each pixel of a picture, with a plane for each result."""
        weights, bias = (self._arrays[f"{name}.{key}"].T for key in ("weights", "bias"))
        planes: Array = weights @ x.reshape(-1, x.shape[2]).T + bias[:, None]
        return planes.reshape(-1, *x.shape[:2])

    def convolve(self, stage: str, x: Array) -> Array:
        """Apply each convolution of a stage in turn."""
        for convolution in self._stages[stage]:
            x = convolution(x)
        return x


_network = cache(_Network)


def field_odds(layers: Array) -> Array:
    """Return the log odds of a field's maps, as planes of half its layers' size (a U-Net)."""
    network = _network("field")
    fine = network.convolve("fine", layers[None])
    middle = network.convolve("middle", fine)
    coarse = network.convolve("coarse", middle)
    whole = np.hstack([coarse.mean((1, 2)), 0.2 * coarse.max((1, 2))])
    x = network.convolve("coarse_out", coarse + network.linear("context", whole))
    for stage, finer in (("middle_out", middle), ("fine_out", fine)):
        doubled = x.swapaxes(1, 2).repeat(2, 2)  # in the order in which both lie in memory
        for half in (0, 1):
            finer.swapaxes(1, 2)[:, half::2] += doubled
        x = network.convolve(stage, finer)
    return network.linear_planes("maps", x[0])


def bull_odds(squares: Array) -> Array:
    """Return the log odds of a bull in each square, by its look and by its likeness to the rest."""
    network = _network("spot")
    x = network.convolve("layers", squares)
    looks, styles = (network.linear(name, x.reshape(len(x), -1)) for name in ("looks", "style"))
    looks, styles = looks.clip(0), styles / np.linalg.norm(styles, axis=1, keepdims=True)
    odds = alone = 2 * network.linear("alone", looks)
    for _ in range(2):
        weights = chance_of(odds).T * (1 - np.eye(len(odds)))
        likeness, others = 5 * weights * (styles @ styles.T), weights.sum(1)
        usual = likeness.sum(1) / (others + 0.1)
        x = np.column_stack([looks, usual, likeness.max(1), alone / 5, np.tanh(others / 2)])
        odds = alone + 3 * network.linear("odds", network.linear("hidden", x).clip(0))
    return odds[:, 0]


def chance_of(odds: Array) -> Array:
    """Convert log odds to chances."""
    chances: Array = 1 / (1 + np.exp(-odds.clip(-60, 60)))
    return chances


def glance_odds(glances: Array) -> Array:
    """Return for each glance the log chances of `NO_FENCE`, `FENCE` and `TAKEN_BACK`."""
    return _log_softmax(_judge_line(_network("glance"), glances))


def strip_odds(strips: Array) -> Array:
    """Return better ones for each strip."""
    x = _network("fence").convolve("across", strips)
    return _log_softmax(_judge_line(_network("fence"), x.reshape(*x.shape[:2], -1)))


def fence_chances(profiles: Array, odds: Array) -> Array:
    """Correct the log chances of a field's strips by each line's profile, and return chances."""
    chances: Array = np.exp(
        _log_softmax(odds.clip(-12) + 3 * _judge_line(_network("line"), profiles))
    )
    return chances


def close_up_chances(close_up: Array, facts: Array, chances: Array) -> Array:
    """Correct a line's chances by its close-up. `facts` sum up its profile."""
    network, odds = _network("close"), np.log(chances + 1e-7).clip(-10)
    x = network.convolve("fine", close_up[None])
    x = network.convolve("along", x.reshape(*x.shape[:2], 1, -1))[:, :, 0]
    seen = network.linear("seen", np.hstack([_pooled(x), x[:, 4:-4].sum(1) / 16])).clip(0)
    x = network.linear("hidden", np.hstack([seen, facts[None], odds[None] / 4])).clip(0)
    corrected: Array = np.exp(_log_softmax(odds + 3 * network.linear("odds", x)))[0]
    return corrected


def _judge_line(network: _Network, x: Array) -> Array:
    x = network.convolve("along", x[:, :, None])[:, :, 0]
    return network.linear("odds", network.linear("hidden", _pooled(x)).clip(0))


def _pooled(x: Array) -> Array:
    parts = np.split(x.swapaxes(0, 1).copy(), [4, -4])  # one end, the middle and the other end
    return np.hstack([*(part.mean(0) for part in parts), *(part.max(0) for part in parts)])


def box_chances(layers: Array) -> Array:
    """Return for each hammer, and for the box, the chances of `BARE`, `MARKED` and `COVERED`."""
    network = _network("box")
    x = network.convolve("coarse", network.convolve("fine", layers))
    chances: Array = np.exp(_log_softmax(network.linear("odds", x.reshape(len(x), -1))))
    return chances


def _log_softmax(odds: Array) -> Array:
    normalised: Array = odds - np.logaddexp.reduce(odds, 1, keepdims=True)
    return normalised
