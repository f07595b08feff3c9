"""The shipped weights fit the examples and the inputs that the training makes today."""

import numpy as np
import pytest

from rollwrite.bulls.photo import inputs, networks
from rollwrite.bulls.photo.seeing import counted, first_look, see_bulls
from training.boxes import box_example
from training.fields import field_example, grid_number

pytestmark = pytest.mark.slow
UNSEEN = range(10**6, 10**6 + 12)  # seeds that no training reaches


def test_nine_in_ten_of_the_hard_examples_fences_and_bulls_are_read():
    grid, found, right = grid_number(0), set(), set()
    for seed in UNSEEN:
        example = field_example(grid, seed)
        _, sketch, facts, rough = first_look(example.layers / np.float32(63), grid, example.step)
        odds = see_bulls(sketch, rough, count := (example.bulls > 0).sum())
        close_ups = (sketch.of_line(line, counted(odds, count)) for line in range(len(facts)))
        chances = np.array([*map(networks.close_up_chances, close_ups, facts, sketch.chances)])
        fences = sketch.traces.chosen[chances[:, inputs.FENCE] > 0.5]
        squares = sketch.of_spots(np.arange(len(grid.spots)))
        bulls = np.flatnonzero(networks.bull_odds(squares) > 0)
        found |= {(seed, "fence", n) for n in fences} | {(seed, "bull", n) for n in bulls}
        right |= {(seed, "fence", n) for n in np.flatnonzero(example.fences == inputs.FENCE)}
        right |= {(seed, "bull", n) for n in np.flatnonzero(example.bulls > 0)}
    assert len(found ^ right) < 0.1 * len(right)


@pytest.mark.parametrize(("bull", "bare"), [(9, 1), (-3, -9)], ids=["one more", "one fewer"])
def test_one_open_spot_is_enough_for_a_close_look_at_the_bulls(bull, bare):
    example = field_example(grid := grid_number(0), UNSEEN[0])
    _, sketch, _, _ = first_look(example.layers / np.float32(63), grid, example.step)
    right = example.bulls > 0
    rough = np.where(right, 9.0, -9.0)
    rough[[right.argmax(), right.argmin()]] = bull, bare
    assert ((see_bulls(sketch, rough, right.sum()) > 0) == right).all()


def test_nine_in_ten_of_the_hard_examples_hammers_are_read():
    layers, _, right = map(np.concatenate, zip(*map(box_example, UNSEEN), strict=True))
    assert (networks.box_chances(layers / np.float32(63)).argmax(1) == right).mean() > 0.9
