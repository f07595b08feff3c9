"""The bots, as pure functions of a position."""

import random

import pytest
from bulls_moves import legal_moves
from helpers import check
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from strategies import sheets

from rollwrite.bulls.bots.greedy import FastGame, Outcome, greedy
from rollwrite.bulls.bots.playing import play_game
from rollwrite.bulls.bots.strong import _opening, hint, strong
from rollwrite.bulls.log.writing import format_game
from rollwrite.bulls.rules.moves import Draw, GiveUp, Pass, Roll
from rollwrite.bulls.rules.state import BullsState
from rollwrite.bulls.spec.code import with_code
from rollwrite.core.chance import Chance
from rollwrite.games import load_spec

SEEDS = st.integers(0, 10**6)


@pytest.mark.slow
@settings(max_examples=100)
@given(sheets() | sheets(fixed=True).map(lambda spec: with_code(spec, 7)), SEEDS)
def test_the_fast_bot_plays_the_game_of_the_one_that_goes_through_the_state(spec, seed):
    state, fast = play_game(spec, greedy, Chance(seed)), FastGame(spec)
    assert fast.play(Chance(seed)) == Outcome.of(state)
    assert list(format_game(fast.play_in_full(Chance(seed)))) == list(format_game(state))


@pytest.mark.parametrize("name", ["raging-bulls", "broken-posts", "muddy-meadows"])
def test_the_openings_that_the_fast_bot_remembers_change_no_game(name):
    spec = load_spec(name)
    opening = play_game(spec, greedy, Chance(0)).fields[0]
    spec = replace(spec, fields=(replace(opening.field, bulls=opening.bulls),))
    fast = FastGame(spec)
    for seed in range(200):
        game, plain = fast.play_in_full(Chance(seed)), play_game(spec, greedy, Chance(seed))
        assert game.fields[0].turns == plain.fields[0].turns


@pytest.mark.parametrize("bot", [greedy, strong])
def test_a_bot_started_in_the_middle_of_a_field_agrees_with_itself(bot):
    spec, positions = load_spec("raging-bulls"), 0
    for seed in range(4):
        game = play_game(spec, bot, Chance(seed))
        state = BullsState(spec)
        for index, played in enumerate(game.fields):
            state.open(index)
            state.place_bulls(played.bulls)
            for dice, fence in played.turns:
                _opening.cache_clear()
                assert bot(state) is None
                state = state.after(Roll(dice))
                move = Draw(fence) if fence else Pass()
                assert bot(state) == move
                state = state.after(move)
                positions += 1
            if state.open_field:
                assert bot(state) == GiveUp()
                state = state.after(GiveUp())
    assert positions > 100


def test_the_hint_is_legal_in_any_position_and_changes_nothing():
    spec, chance, hints = load_spec("quick-round-up"), random.Random(1), 0
    for _ in range(8):
        state = BullsState(spec)
        while not state.finished:
            before = list(format_game(state))
            if move := hint(state):
                assert move in legal_moves(state)
                hints += 1
            assert move or not state.dice
            assert list(format_game(state)) == before
            state = state.after(chance.choice(legal_moves(state)))
        assert hint(state) is None
        assert check("|".join(["game: quick-round-up", *format_game(state)])).legal
    assert hints > 50
