"""The one object that plays a game, move by move."""

import random
from itertools import combinations

import pytest
from bulls_moves import legal_moves
from helpers import check, load
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import sheets

from rollwrite.bulls.log.grammar import fence_at
from rollwrite.bulls.log.writing import format_game
from rollwrite.bulls.referee.explain import cause, could_draw
from rollwrite.bulls.rules.model import Fence, Post, Spot
from rollwrite.bulls.rules.moves import Draw, GiveUp, OpenField, Pass, PlaceBull, Roll
from rollwrite.bulls.rules.state import BullsState, fewest_fences, highest_total
from rollwrite.games import load_spec
from rollwrite.language import built_in

#      1 2 3
#   1  . . .
#   2  . B .      N1-S1, N3-S3, W1-E1 and W3-E3 pen it, and leave 4 posts.
#   3  . . .
FIELD = {"name": "A", "size": [3, 3], "bulls": [[2, 2]], "value": 5}
ROLLED = FIELD | {"name": "B", "bulls": 2, "ponds": [[1, 1]]}
PEN = "1 1 2|N1-S1|3 3 2|N3-S3|1 1 2|W1-E1|3 3 2|W3-E3"


def move(text):
    if text in ("pass", "give up"):
        return Pass() if text == "pass" else GiveUp()
    if text.isalpha():
        return OpenField(ord(text) - ord("A"))
    if "," in text:
        return PlaceBull(Spot(*map(int, text.split(","))))
    return Draw(fence_at(text)[0]) if "-" in text else Roll(tuple(map(int, text.split())))


def played(moves, fields=(FIELD, ROLLED), **rules):
    state = BullsState(load(fields=list(fields), rules=rules))
    for step in map(move, filter(None, moves.split("|"))):
        assert state.fault(step) is None
        state = state.after(step)
    return state


@pytest.mark.parametrize(
    ("before", "refused", "rule", "words"),
    [
        ("", "1 2 3", "field-order", "field A's turn"),
        ("", "B", "field-order", "field A's turn"),
        ("", "Z", "field-order", "field A's turn"),
        ("A", "B", "field-order", "field A's turn"),
        ("A|give up", "A", "field-order", "field B's turn"),
        ("A|give up", "1 2 3", "field-closed", "Field A was abandoned"),
        (f"A|{PEN}", "give up", "field-closed", "when its last bull was penned"),
        ("A", "N1-S1", "turn-order", "Roll the dice first"),
        ("A", "pass", "turn-order", "Roll the dice first"),
        ("A|1 2 3", "give up", "turn-order", "rolled 1 2 3"),
        ("A|1 2 3", "1 2 3", "turn-order", "rolled 1 2 3"),
        ("A", "1 2 7", "die-range", "No die shows 7: this game's dice have the numbers 1 to 6"),
        ("A", "0 2 3", "die-range", "No die shows 0"),
        ("A|1 2 3", "pass", "pass-not-allowed", "pass"),
        ("A|2 2 3", "N2-S2", "through-bull", "bull at row 2, column 2"),
        ("A|1 4 3", "N1-S4", "no-such-post", "no post S4: the south side has S1 to S3"),
        ("A|1 4 3", "E4-N1", "no-such-post", "no post E4"),
        ("A|1 1 2|N1-S1|1 2 3", "E2-N1", "post-used", "N1 is already used by N1–S1"),
        ("A|1 1 2|N1-S1|1 2 1", "N1-E1", "post-used", "takes a triple: 1 1 1"),
        ("A|1 1 2|N1-S1|2 2 1", "N2-S1", "post-used", "takes a pair: 1 1 2"),
        ("A|1 1 2|N1-S1|1 1 2|N1-E2|3 3 2|N3-S3|1 1 3", "N1-E3", "post-exhausted", "N1 already"),
        ("A|1 1 2|N1-S1|1 1 2|N1-E2|1 1 3", "E3-N1", "post-exhausted", "N1 already holds N1–S1"),
        ("A|1 1 2|N1-S1|1 1 2|N1-E2|1 1 3", "N1-E3", "post-exhausted", "N1–S1 and N1–E2"),
        ("A", "1,2", "bull-position", "no bull at row 1, column 2"),
        ("A|give up|B", "1,1", "bull-position", "a pond at row 1, column 1"),
        ("A|give up|B", "4,1", "bull-position", "no row 4, column 1"),
        ("A|give up|B|2,2", "2,2", "bull-position", "already a bull"),
        ("A|give up|B|2,2", "1 2 3", "bull-count", "come before its first turn"),
        ("A|give up|B|2,2|2,3", "3,3", "bull-count", "already has its bulls"),
        ("A|give up|B|2,2|2,3|1 1 3", "N1-S1", "through-pond", "pond at row 1, column 1"),
        ("A|give up|B|give up", "C", "game-over", "its last field has been played"),
        ("A|6 6 6|pass" + "|6 6 6|pass" * 3, "B", "game-over", "no hammer was left"),
        ("A|6 6 6|pass" + "|6 6 6|pass" * 3, "1 2 3", "game-over", "no hammer was left"),
    ],
)
def test_a_refused_move_names_its_rule_and_its_facts(before, refused, rule, words):
    state = played(before)
    assert state.fault(move(refused)).rule == rule
    assert words in str(cause(state.fault(move(refused))))
    assert move(refused) not in legal_moves(state)


def test_a_pair_frees_a_used_post_at_either_end():
    state = played("A|1 1 2|N1-S1|1 1 2")
    assert {move("N2-S1"), move("N1-E2")} <= set(legal_moves(state))
    assert state.fault(Pass()).facts == {"dice": (1, 1, 2)}
    assert "With 1 1 2 you could draw" in str(could_draw(state.open_field, state.dice))


def test_bulls_are_placed_in_the_open_field_and_may_fill_it():
    crowded = FIELD | {"bulls": 2, "ponds": [[r, c] for r in (1, 2, 3) for c in (1, 2, 3)][2:]}
    state = played("A|1,1", [crowded])
    assert legal_moves(state) == [move("1,2"), GiveUp()]
    assert state.fault(move("1 2 3")).facts["placed"] == 1
    assert state.after(move("1,2")).fields[0].bulls == ((1, 1), (1, 2))
    assert check("game: spec.toml|field A|bulls: 1,2 1,1").legal


def test_a_game_is_not_over_until_its_last_field_is():
    state = played(f"A|{PEN}|B")
    assert (state.finished, state.total, state.rank) == (False, 9, None)
    over = state.after(GiveUp())
    assert (over.finished, over.total, legal_moves(over), over.hammer_score) == (True, 18, [], 9)
    assert (state.finished, state.open_field.field.name) == (False, "B")


def test_completing_the_last_field_ends_the_game_with_the_specs_own_points():
    state = played(f"A|6 6 6|pass|{PEN}", [FIELD], post_points=3, hammer_points=7)
    assert (state.finished, state.total) == (True, 5 + 4 * 3 + 2 * 7)
    assert (state.dice, state.fields[0].rolls_used) == (None, 0)
    assert state.fields[0].turns[:2] == [((6, 6, 6), None), ((1, 1, 2), move("N1-S1").fence)]


def test_a_pass_with_no_hammer_ends_the_game():
    state = played("A|6 6 6|pass", hammers=1)
    assert (state.hammers, state.finished) == (0, False)
    state = state.after(move("6 6 6"))
    assert legal_moves(state) == [Pass()]
    over = state.after(Pass())
    assert (over.finished, over.total) == (True, 0)


def test_printed_rolls_come_in_order_and_end_the_field():
    fields = [FIELD | {"rolls": [[1, 1, 2], [6, 6, 6], [3, 3, 2]]}, ROLLED]
    state = played("A|2 1 1|N1-S1", fields)
    assert legal_moves(state) == [move("6 6 6"), GiveUp()]
    assert str(cause(state.fault(move("3 3 2")))) == (
        "Roll 2 of field A is printed as 6 6 6, not 3 3 2."
    )
    state = played("A|2 1 1|N1-S1|6 6 6|pass|3 3 2|N3-S3", fields)
    assert (state.fields[0].abandoned, legal_moves(state)) == (True, [OpenField(1)])


def test_every_roll_is_offered_once():
    rolls = [step.dice for step in legal_moves(played("A", die=4)) if isinstance(step, Roll)]
    assert len(rolls) == len(set(rolls)) == 4**3


@pytest.mark.parametrize("template", ["raging-bulls", "little-calves"])
def test_a_rank_starts_exactly_at_its_threshold(template):
    spec = load_spec(template)
    for below, rank in zip(spec.ranks, spec.ranks[1:], strict=False):
        assert (spec.rank(rank.lowest - 1), spec.rank(rank.lowest)) == (below, rank)


def test_a_total_below_every_rank_gets_the_lowest():
    ranks = [{"from": 10, "name": "Low"}, {"from": 20, "name": "High"}]
    assert load(ranks=ranks).rank(9).name == "Low"


def test_the_highest_total():
    assert [fewest_fences(bulls) for bulls in (1, 2, 3, 4, 6, 7, 10, 11)] == [
        3,
        4,
        4,
        5,
        5,
        6,
        6,
        7,
    ]
    assert highest_total(load()) == (9 + 20) + (16 + 19) + (25 + 19) + (36 + 19) + 9
    field = FIELD | {"missing_posts": ["N2"]}
    rules = {"post_points": 2, "hammers": 2, "hammer_points": 5}
    assert highest_total(load(fields=[field], rules=rules)) == 5 + 2 * 8 + 10
    field["missing_posts"] = [f"{side}{number}" for side in "NESW" for number in (1, 2, 3)]
    assert highest_total(load(fields=[field], rules=rules)) == 5 + 10


def candidates(state, chance):
    """Moves of every kind, most of them illegal."""
    top = state.spec.rules.die + 1
    posts = [Post(side, number) for side in "NESW" for number in state.dice or (1, top)]
    yield from (Draw(Fence(*pair)) for pair in combinations(posts, 2))
    yield from (Pass(), GiveUp(), *map(OpenField, range(-1, 4)))
    for _ in range(5):
        yield PlaceBull(Spot(chance.randint(0, top), chance.randint(0, top)))
        yield Roll(tuple(chance.randint(0, top) for _ in range(3)))


@settings(max_examples=40)
@given(sheets(), st.integers(0, 10**6), st.sampled_from(["en", "pl"]))
def test_the_legal_moves_are_those_without_a_fault_and_their_log_is_accepted(spec, seed, language):
    state, chance = BullsState(spec), random.Random(seed)
    while legal := legal_moves(state):
        assert not state.finished
        allowed = set(legal)
        for step in candidates(state, chance):
            either = {step, Draw(Fence(*step.fence[::-1]))} if isinstance(step, Draw) else {step}
            assert (state.fault(step) is None) == bool(either & allowed)
        before, log = state, list(format_game(state))
        state = state.after(chance.choice(legal))
        assert list(format_game(before)) == log
    result = check("|".join(["game: spec.toml", *format_game(state, built_in(language))]))
    assert (result.problems, result.finished) == ((), True)
    assert state.finished and result.data["total"] == state.total
    assert state.total <= highest_total(spec)
