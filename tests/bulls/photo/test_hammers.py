"""Deciding which hammers are crossed out, from what each one shows."""

import numpy as np
import pytest
from msgspec.structs import replace
from paper_sheets import standard

from rollwrite.bulls.photo.deciding import decide_hammers
from rollwrite.bulls.photo.layouts import usual_layouts
from rollwrite.bulls.photo.networks import chance_of


def decided(odds, ringed=False):
    """The log odds are those of a mark on each hammer, and then in the box."""
    place = usual_layouts(standard(), likely=True)[0].geometry.score
    marked = chance_of(np.array(odds, float))
    return decide_hammers(replace(place, ringed=ringed), np.column_stack([1 - marked, marked]))


@pytest.mark.parametrize(
    ("odds", "left"),
    [
        ((-3, 8, -9, -9), 1),
        ((-9, 8, -3, -9), 1),
        ((8, -4, 8, -9), 0),
        ((8, 8, -4, 9), 0),
        ((-3, -9, -9, -9), 3),
        ((-9, 8, -9, -9), 2),
        ((8, -9, 8, -9), 1),
    ],
)
def test_a_faint_hammer_counts_where_it_would_have_been_skipped_but_a_bare_one_never(odds, left):
    assert decided(odds)[0] == left


@pytest.mark.parametrize("odds", [(8, -2.8, -2.6, -9), (-1.5, -9, -9, -9), (8, 8, -2, -9)])
def test_a_picture_of_the_specs_own_makes_the_count_less_sure_and_no_other(odds):
    left, _, calls = decided(odds)
    own_left, _, own_calls = decided(odds, ringed=True)
    assert own_left == left
    assert all(own.odds > call.odds for own, call in zip(own_calls[:3], calls, strict=False))
