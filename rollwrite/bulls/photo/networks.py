"""Run the small convolutional networks that read marks. `training/` makes their weights."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array


class _Network:
    """The weights of one network. Pictures go through it as count × rows × columns × layers."""

    def __init__(self, name: str) -> None:
        with (files(__package__) / "weights" / f"{name}.npz").open("rb") as file:
            self._arrays = {key: each.astype(np.float32) for key, each in np.load(file).items()}

    def linear(self, name: str, x: Array) -> Array:
        result: Array = x @ self._arrays[f"{name}.weights"] + self._arrays[f"{name}.bias"]
        return result

    def convolve(self, stage: str, x: Array) -> Array:
        """Apply each convolution of a stage in turn, with its rectifier.

        What lies under one row of a kernel is in one piece, so it is multiplied without a copy.
        """
        number = 0
        while f"{(name := f'{stage}.{number}')}.steps" in self._arrays:
            kernel, steps = self._arrays[f"{name}.weights"], self._arrays[f"{name}.steps"]
            squares = _squares(x, kernel.shape, *steps.astype(int).tolist())
            under = squares.reshape(*squares.shape[:4], -1).transpose(3, 0, 2, 1, 4)
            kernel = kernel.reshape(len(kernel), -1, kernel.shape[3])
            sums = under[0] @ kernel[0]
            for row in range(1, len(kernel)):
                sums += under[row] @ kernel[row]
            sums += self._arrays[f"{name}.bias"][None].repeat(sums.shape[2], 0)
            x, number = sums.clip(0, np.inf, sums).swapaxes(1, 2), number + 1
        return x


def _squares(x: Array, kernel: Sequence[int], stride: list[int], dilation: list[int]) -> Array:
    """Return a view of what lies under each place of a kernel. Beyond the edges that is 0."""
    count, rows, columns, layers = x.shape
    top, left = ((kernel[axis] - 1) * dilation[axis] // 2 for axis in (0, 1))
    padded = np.zeros((count, rows + 2 * top, columns + 2 * left, layers), np.float32)
    padded[:, top : top + rows, left : left + columns] = x
    each, row, column, layer = padded.strides
    shape = count, -(-rows // stride[0]), -(-columns // stride[1]), *kernel[:3]
    places = row * stride[0], column * stride[1], row * dilation[0], column * dilation[1]
    return np.ndarray(shape, np.float32, padded, strides=(each, *places, layer))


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
    return np.moveaxis(network.linear("maps", x[0]), 2, 0).copy()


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
