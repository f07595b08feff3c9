"""Batches of examples for each network, and how wrong it is about them."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from rollwrite.bulls.photo import inputs
from rollwrite.bulls.photo.inputs import CELLS
from rollwrite.bulls.photo.networks import chance_of, field_odds
from rollwrite.bulls.photo.seeing import possible_lines
from rollwrite.bulls.photo.tracing import profiles
from rollwrite.bulls.photo.vision.filters import Array, dilate
from rollwrite.bulls.rules.geometry import Grid
from training.fields import GRIDS, Example, grid_number
from training.networks import strips_of
from training.optimiser import Losses
from training.pool import Pool

_BATCH = 4  # fields
_GLANCE_BATCH = 8  # fields
_NEW_ROWS, _OLD_ROWS = 3, 8  # of hammers, in a batch
_STRIPS = 21  # for each field: its fences, and then the likeliest others
PALENESS = 10  # the channel of a profile that compares its ink with the fences'
_RARITY = torch.tensor([1.0] * inputs.THING + [3, 4, 1])  # so that things and glare are learnt
_MAP_WEIGHTS = torch.tensor([2.0] * inputs.DIRECTIONS + [2, 2.5, 2, 1, 0.3])


def turned(example: Example, grid: Grid, chance: np.random.Generator) -> Example:
    """The example in one of the field's symmetries."""
    layers, maps, bulls, fences, step = example
    axes = tuple(axis for axis in (0, 1) if chance.random() < 0.5)
    layers, maps, bulls = (np.flip(each, axes) for each in (layers, maps, bulls.reshape(grid.size)))
    directions = np.arange(inputs.DIRECTIONS)[:: (-1) ** len(axes)]
    if transposed := grid.size.rows == grid.size.columns and chance.random() < 0.5:
        layers, maps, bulls = (each.swapaxes(0, 1) for each in (layers, maps, bulls))
        directions = np.roll(directions[::-1], 3)
    maps = maps[..., [*directions, *range(inputs.DIRECTIONS, maps.shape[2])]]
    fences = fences[inputs.flipped_fences(grid, axes, transposed)]
    return Example(layers, maps, bulls.ravel(), fences, step)


def _coverage(maps: Array, lines: inputs.FieldLines) -> Array:
    """Return the share of each possible fence that has a line of its direction near it."""
    near = dilate(maps[..., : inputs.DIRECTIONS], 6, (0, 1))
    shares = np.linspace(0.03, 0.97, 24)[:, None]
    points = lines.ends[:, :1] * (1 - shares) + lines.ends[:, 1:] * shares
    x, y = np.moveaxis(np.rint(points).astype(int), 2, 0)
    weights = lines.directions / lines.directions.max(1, keepdims=True)
    covered: Array = (near[y, x] * weights[:, None]).max(2).mean(1)
    return covered


def field_losses(networks: nn.ModuleDict, pool: Pool, step: int) -> Losses:
    """Learn from one new field, and from some earlier ones of its grid."""
    chance, grid = np.random.default_rng([1, step]), grid_number(step)
    earlier = np.flatnonzero(
        np.resize([each == GRIDS[step % len(GRIDS)] for each in GRIDS], step + 1)
    )
    numbers, lines = [step, *pool.choose(earlier, _BATCH - 1, chance)], inputs.field_lines(grid)
    batch = [turned(pool[number], grid, chance) for number in numbers]
    layers, maps, bulls, fences, _ = map(np.stack, zip(*batch, strict=True))
    odds = networks["field"](torch.from_numpy(layers).permute(0, 3, 1, 2) / 63)
    seen = odds.sigmoid()
    # The fences to judge: those drawn, and a sample of the others that look most like one.
    covered = np.array([_coverage(each, lines) for each in seen.detach().numpy()])
    priority = 7 * np.log(covered + 0.05) + chance.gumbel(size=covered.shape) + 99 * (fences > 0)
    chosen = np.argsort(-priority)[:, :_STRIPS]
    verdicts = networks["fence"](strips_of(seen, lines, chosen))
    right = torch.from_numpy(np.take_along_axis(fences, chosen, 1).ravel()).long()
    matters = torch.tensor([0.15 if is_covered(each) else 1 for each in batch])
    wrong = cross_entropy(verdicts, right, reduction="none").view(_BATCH, -1).sum(1) * matters
    x, y = np.moveaxis(inputs.cells_round(lines.spots), -1, 0)
    spots, bulls = odds[:, y, x, inputs.BULL].mean(2), torch.from_numpy(bulls)
    target = torch.from_numpy(np.ascontiguousarray(maps)) / 255
    missed = binary_cross_entropy_with_logits(
        odds[..., : inputs.BULL + 1], target, _MAP_WEIGHTS, reduction="none", pos_weight=_RARITY
    ).mean((1, 2))
    pool.note(numbers, (wrong + 8 * missed[:, inputs.THING]).detach().numpy())
    return {
        "maps": missed.sum(1).mean(),
        "fences": 3.5 * wrong.mean() / _STRIPS,
        "spots": 2 * binary_cross_entropy_with_logits(spots, (bulls > 0).float(), bulls >= 0),
        "_new fences": wrong[0],
    }


def is_covered(example: Example) -> bool:
    """Whether the reader would refuse it, so that its marks do not matter."""
    return example.maps[::4, ::4, inputs.THING : inputs.GLARE + 1].sum() > 255 * CELLS**2 / 16


def shown(fields: Pool, number: int) -> tuple[Array, Grid, Example]:
    """A field's layers as the reader has them, its grid, and the truth, in some symmetry."""
    grid = grid_number(number)
    example = turned(fields[number], grid, np.random.default_rng([3, number]))
    return example.layers / np.float32(63), grid, example


def glance_example(fields: Pool, number: int) -> tuple[Array, Array]:
    """The glance at each possible fence of a field, times 127; and the truth."""
    layers, grid, example = shown(fields, number)
    seen = inputs.glances(chance_of(field_odds(layers)), inputs.field_lines(grid))
    return np.rint(seen * 127).astype(np.uint8), example.fences


def glance_losses(networks: nn.ModuleDict, pool: Pool, numbers: Array, step: int) -> Losses:
    """Learn from the lines of some fields, and from the other fences that look most like one."""
    chance = np.random.default_rng([5, step])
    batch = (pool[number] for number in chance.choice(numbers, _GLANCE_BATCH))
    seen, right = map(np.concatenate, zip(*batch, strict=True))
    keenness = np.where(right > 0, 1, (seen[..., ::8].max(2).mean(1) / 80).clip(0.3, 1) ** 2)
    is_taken = chance.random(len(right)) < keenness
    verdicts = networks["glance"](
        torch.from_numpy(seen[is_taken, :: chance.choice((1, -1))] / np.float32(127))
    )
    # To miss a line is far worse than to judge a strip in vain.
    weights = torch.from_numpy(np.where(right > 0, 8, 1 / keenness)[is_taken])
    wrong = cross_entropy(verdicts, torch.from_numpy(right[is_taken]).long(), reduction="none")
    return {"glances": (wrong * weights).sum() / _GLANCE_BATCH / 20}


def line_example(fields: Pool, number: int) -> tuple[Array, Array, Array]:
    """The profiles of a field's possible lines, by the finished networks; their odds; the truth."""
    layers, grid, example = shown(fields, number)
    traces, odds = possible_lines(maps := chance_of(field_odds(layers)), grid)
    seen = profiles(layers, maps, inputs.field_lines(grid), traces, odds)
    return seen.astype(np.float16), odds, example.fences[traces.chosen]


def all_lines(pool: Pool, numbers: Iterable[int]) -> list[Array]:
    """Join the examples, and add how keenly each is to be drawn: pale and misjudged ones most."""
    seen, odds, right = map(np.concatenate, zip(*(pool[n] for n in numbers), strict=True))
    keenness = -30 * np.expm1(odds[np.arange(len(right)), right].astype(float))
    is_pale = (seen[:, 0, PALENESS] < -1) & (odds[:, inputs.FENCE] > -3)
    keenness = keenness.clip(np.where(is_pale, 0.6, 0.05), 1)
    return [seen, odds, right, keenness, keenness.cumsum()]


def line_losses(networks: nn.ModuleDict, lines: list[Array], step: int) -> Losses:
    chance, (seen, odds, right, keenness, sums) = np.random.default_rng([3, step]), lines
    chosen = np.searchsorted(sums, chance.uniform(0, sums[-1], 128))
    x = torch.from_numpy(seen[chosen, :: chance.choice((1, -1))].copy()).float()
    x += torch.randn(x.shape) * 0.06
    verdicts = torch.from_numpy(odds[chosen].clip(-12)) + 3 * networks["line"](x)
    truth, weights = torch.from_numpy(right[chosen]).long(), torch.from_numpy(1 / keenness[chosen])
    return {
        "lines": (cross_entropy(verdicts, truth, reduction="none") * weights).mean(),
        "_wrong": (verdicts.argmax(1) != truth).float().mean(),
    }


def box_losses(networks: nn.ModuleDict, pool: Pool, step: int) -> Losses:
    """Learn from some new rows, and from some earlier ones."""
    chance, new = np.random.default_rng([2, step]), _NEW_ROWS * step
    numbers = [*range(new, new + _NEW_ROWS), *pool.choose(np.arange(new + 1), _OLD_ROWS, chance)]
    rows = [pool[number] for number in numbers]
    layers, inks, right = map(np.concatenate, zip(*rows, strict=True))
    layers = layers * chance.uniform(0.8, 1.2, (len(layers), 1, 1, 1)).astype(np.float32) / 63
    if chance.random() < 0.3:  # so that it goes by the print that it is given
        layers, inks = np.flip(layers, 2).copy(), np.flip(inks, 2).copy()
    verdicts, ink = networks["box"](torch.from_numpy(layers).permute(0, 3, 1, 2))
    wrong = cross_entropy(verdicts, torch.from_numpy(right), reduction="none")
    by_row = [each.sum() for each in wrong.split([len(row[0]) for row in rows])]
    pool.note(numbers, np.array([each.item() for each in by_row]))
    return {
        "boxes": wrong.mean(),
        "ink": 4 * binary_cross_entropy_with_logits(ink, torch.from_numpy(inks) / 255),
        "_new rows": sum(by_row[:_NEW_ROWS]) / _NEW_ROWS,
    }
