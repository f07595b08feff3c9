"""The shipped weights fit the examples and the inputs that the training makes today."""

import numpy as np
import pytest

from rollwrite.bulls.photo import inputs, networks
from rollwrite.bulls.photo.seeing import possible_lines
from rollwrite.bulls.photo.tracing import profiles
from training.boxes import box_example
from training.fields import field_example, grid_number

pytestmark = pytest.mark.slow
UNSEEN = range(10**6, 10**6 + 12)  # seeds that no training reaches


def test_nine_in_ten_of_the_hard_examples_fences_and_bulls_are_read():
    grid, found, right = grid_number(0), set(), set()
    lines = inputs.field_lines(grid)
    for seed in UNSEEN:
        example = field_example(grid, seed)
        maps = networks.chance_of(networks.field_odds(layers := example.layers / np.float32(63)))
        traces, odds = possible_lines(maps, grid)
        chances = networks.fence_chances(profiles(layers, maps, lines, traces, odds), odds)
        fences = traces.chosen[chances[:, inputs.FENCE] > 0.5]
        squares = inputs.spot_layers(layers, grid, np.arange(len(grid.spots)))
        bulls = np.flatnonzero(networks.bull_odds(squares) > 0)
        found |= {(seed, "fence", n) for n in fences} | {(seed, "bull", n) for n in bulls}
        right |= {(seed, "fence", n) for n in np.flatnonzero(example.fences == inputs.FENCE)}
        right |= {(seed, "bull", n) for n in np.flatnonzero(example.bulls > 0)}
    assert len(found ^ right) < 0.1 * len(right)


def test_nine_in_ten_of_the_hard_examples_hammers_are_read():
    layers, _, right = map(np.concatenate, zip(*map(box_example, UNSEEN), strict=True))
    assert (networks.box_chances(layers / np.float32(63)).argmax(1) == right).mean() > 0.9
