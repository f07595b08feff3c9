"""Seeded games on random sheets, against independent judges."""

import random
from itertools import combinations, permutations, product

import pytest
from bulls_moves import legal_moves
from helpers import check, load
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import penned_by_shapely
from strategies import sheets

from rollwrite.bulls.bots.playing import play_game
from rollwrite.bulls.log.writing import format_game
from rollwrite.bulls.rules.model import Fence, Spot
from rollwrite.bulls.rules.moves import GiveUp, Pass
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.core.chance import Chance

SEEDS = st.integers(0, 10**6)


def any_player(seed):
    """It draws any legal fence, and now and then gives up."""
    chance = random.Random(seed)

    def bot(state):
        if state.dice:
            return chance.choice([m for m in legal_moves(state) if m != Pass()] or [Pass()])
        return GiveUp() if chance.random() < 0.04 else None

    return bot


@settings(max_examples=250)
@given(sheets(), SEEDS)
def test_penning_agrees_with_shapely(spec, seed):
    game = play_game(spec, any_player(seed), Chance(seed))
    for field, record in zip(spec.fields, game.fields, strict=False):
        play = FieldPlay(field, spec.rules)
        play.place_bulls(record.bulls)
        for fence in (fence for _, fence in record.turns if fence):
            play.draw(fence)
            expected = penned_by_shapely(play.bulls, play.fences, field.size, spec.rules.post_gap)
            assert set(filter(play.is_penned, play.bulls)) == expected


@pytest.mark.slow
@settings(max_examples=80)
@given(sheets(), SEEDS)
def test_a_game_is_accepted_with_its_dice_and_as_shuffled_fences(spec, seed):
    game = play_game(spec, any_player(seed), Chance(seed))
    with_dice = check("|".join(["game: spec.toml", *format_game(game)]))
    assert (with_dice.problems, with_dice.finished, with_dice.data["total"]) == (
        (),
        True,
        game.total,
    )
    lines, chance = ["game: spec.toml"], random.Random(seed)
    for field, record in zip(spec.fields, game.fields, strict=False):
        turns = ["-".join(map(str, chance.sample(f, 2))) if f else "pass" for _, f in record.turns]
        chance.shuffle(turns)
        lines += [f"field {field.name}", "bulls: " + " ".join(map(str, record.bulls)), *turns]
    alone = check("|".join(lines))
    assert alone.legal
    assert (alone.data["total"], alone.data["fields"]) == (game.total, with_dice.data["fields"])


@settings(max_examples=60)
@given(sheets(fixed=True), SEEDS)
def test_a_roll_offers_exactly_the_fences_without_a_fault(spec, seed):
    play = FieldPlay(spec.fields[0], spec.rules)
    every = [Fence(*posts) for posts in combinations(play.geometry.grid.posts, 2)]
    for dice, fence in play_game(spec, any_player(seed), Chance(seed)).fields[0].turns:
        assert sorted(play.fences_for(dice)) == sorted(f for f in every if not play.fault(f, dice))
        if fence:
            play.draw(fence)


def test_fences_alone_are_possible_exactly_when_some_order_and_rolls_allow_them():
    spec, chance = load(), random.Random(1)
    empty = FieldPlay(spec.fields[0], spec.rules)
    empty.place_bulls([Spot(5, 5), Spot(5, 6), Spot(6, 5)])
    posts = [post for post in empty.geometry.grid.posts if post.number <= 3]

    def can_be_rolled(order):
        play = empty
        for fence in order:
            if all(play.fault(fence, dice) for dice in product((1, 2, 3), repeat=3)):
                return False
            play = play.after(fence)
        return True

    verdicts = []
    for _ in range(300):
        ring = chance.sample(posts, chance.choice([3, 4]))
        fences = [Fence(a, b) for a, b in zip(ring, ring[1:] + ring[:1], strict=True)]
        result = check("field A|bulls: 5,5 5,6 6,5|" + " ".join(map(str, fences)))
        assert result.legal == any(map(can_be_rolled, permutations(fences)))
        verdicts += [problem.rule for problem in result.problems] or ["legal"]
    assert {"legal", "post-used"} <= set(verdicts)
