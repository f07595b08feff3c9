"""Examples and losses for the two networks that judge close-ups: of spots, and of lines."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from rollwrite.bulls.photo import inputs
from rollwrite.bulls.photo.seeing import counted, first_look, see_bulls
from rollwrite.bulls.photo.vision.filters import Array
from training.losses import PALENESS, shown
from training.optimiser import Losses
from training.pool import Pool

_SPOT_BATCH = 10  # fields
_LENGTHS, _LINE_BATCH = 3, 20  # in a batch, and lines of each
_TIMES = np.float32(50)  # close-ups are kept as bytes


class Line(NamedTuple):
    close_up: Array
    maps: Array  # of the line, of ends and of crossings-out, times 255
    facts: Array
    odds: Array  # the first look's log chances
    right: int
    weight: float  # for how many like it this one was kept


def _as_bytes(close_up: Array) -> Array:
    return np.asarray(np.rint(close_up * _TIMES).clip(-127, 127), np.int8)


def spot_example(fields: Pool, number: int) -> tuple[Array, Array]:
    """The close-ups of a field's bulls and of the spots that look most like one, and the truth."""
    layers, grid, example = shown(fields, number)
    _, sketch, _, rough = first_look(layers, grid, example.step)
    chosen = np.argsort(-(rough + 99 * (example.bulls > 0)))[: inputs.SPOTS]
    return _as_bytes(sketch.of_spots(chosen)), example.bulls[chosen] > 0


def spot_losses(networks: nn.ModuleDict, pool: Pool, numbers: Array, step: int) -> Losses:
    chance = np.random.default_rng([4, step])
    batch = pool.choose(numbers, _SPOT_BATCH, chance)
    squares, right = map(np.stack, zip(*(pool[number] for number in batch), strict=True))
    squares = np.flip(squares, [axis for axis in (2, 3) if chance.random() < 0.5])
    squares = np.ascontiguousarray(squares.swapaxes(2, chance.integers(2, 4))) / _TIMES
    squares[..., :7] *= chance.uniform(0.85, 1.18, (_SPOT_BATCH, 1, 1, 1, 1))
    target = torch.from_numpy(right).float()
    (*earlier, together), styles = networks["spot"](torch.from_numpy(squares))
    wrong = binary_cross_entropy_with_logits(together, target, reduction="none").sum(1)
    pool.note(batch, wrong.detach().numpy())
    return {
        "spots": wrong.mean() / 2,
        "earlier": sum(binary_cross_entropy_with_logits(each, target) for each in earlier),
        "styles": 0.4 * _unlike(styles, target > 0),
    }


def _unlike(styles: Tensor, is_bull: Tensor) -> Tensor:
    """How badly each bull's style picks its field's other bulls from all the spots of a batch."""
    fields = torch.where(is_bull, torch.arange(len(styles))[:, None], -1).ravel()
    is_self, styles = torch.eye(len(fields), dtype=torch.bool), styles.flatten(0, 1)
    pairs = (fields[:, None] == fields) & (fields >= 0) & ~is_self
    logs = (8 * styles @ styles.T - 99 * is_self).log_softmax(1)
    return -(logs * pairs).sum() / (pairs.sum() + 1)


def line_examples(fields: Pool, number: int) -> list[Line]:
    """A field's misjudged lines, half of the pale and crossed-out ones, and a few of the rest."""
    layers, grid, example = shown(fields, number)
    _, sketch, facts, rough = first_look(layers, grid, example.step)
    count, right = int((example.bulls > 0).sum()), example.fences[sketch.traces.chosen]
    bulls, odds = counted(see_bulls(sketch, rough, count), count), np.log(sketch.chances + 1e-7)
    is_rare = np.choose(right, [False, facts[:, PALENESS] < -1, True])
    kept = (100 * (1 - np.choose(right, sketch.chances.T))).clip(np.where(is_rare, 0.5, 0.02), 1)
    lines, right_maps = [], np.moveaxis(example.maps[..., : inputs.THING], 2, 0)
    for line in np.flatnonzero(np.random.default_rng([10, number]).random(len(right)) < kept):
        maps = sketch.straightened(line, right_maps)[-1].T
        maps = maps[1::4, 1::4] / 2 + maps[2::4, 2::4] / 2
        own = maps[..., : inputs.DIRECTIONS] @ sketch.lines.directions[sketch.traces.chosen[line]]
        maps = np.dstack([own, maps[..., inputs.DIRECTIONS :]]).astype(np.uint8)
        close_up, weight = _as_bytes(sketch.of_line(line, bulls)), min(1 / kept[line], 5)
        lines.append(Line(close_up, maps, facts[line], odds[line].clip(-10), right[line], weight))
    return lines


def by_length(pool: Pool, numbers: Iterable[int]) -> list[list[Line]]:
    """Only close-ups of one length can go through the network together."""
    groups = defaultdict(list)
    for line in (line for number in numbers for line in pool[number]):
        groups[len(line.close_up)].append(line)
    return [*groups.values()]


def line_losses(networks: nn.ModuleDict, groups: list[list[Line]], step: int) -> Losses:
    chance, sizes = np.random.default_rng([7, step]), np.array([*map(len, groups)])
    losses: Losses = defaultdict(lambda: torch.zeros(()))
    for group in chance.choice(len(groups), _LENGTHS, p=sizes / sizes.sum()):
        batch = (groups[group][each] for each in chance.integers(sizes[group], size=_LINE_BATCH))
        columns = (torch.from_numpy(np.array(each)) for each in zip(*batch, strict=True))
        close_ups, maps, facts, odds, right, weights = columns
        axes = [axis for axis in (1, 2) if chance.random() < 0.5]
        together, alone, seen = networks["close"](
            close_ups.flip(axes) / _TIMES, facts + 0.1 * torch.randn(facts.shape), odds
        )
        wrong = cross_entropy(together, right.long(), reduction="none") * weights.float()
        losses["lines"] += wrong.mean() / _LENGTHS
        losses["alone"] += cross_entropy(alone, right.long()) / 2 / _LENGTHS
        losses["maps"] += binary_cross_entropy_with_logits(seen, maps.flip(axes) / 255)
    return losses
