"""Warnings for a designer: fields that nobody can complete, and ranks that nobody can reach."""

import pytest
from helpers import load, spec_file

import rollwrite
from rollwrite.bulls.referee.completion import completion_warnings
from rollwrite.core.templates import template_names

SMALL = {"name": "A", "size": [3, 3], "value": 1}
ONE_RANK = [{"from": 0, "name": "Any"}]
EVERY_SPOT = [[row, column] for row in (1, 2, 3) for column in (1, 2, 3)]


def without(*sides):
    return {"missing_posts": [f"{side}{n}" for side in sides for n in (1, 2, 3)]}


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ({"bulls": 2}, None),
        ({"bulls": [[2, 2]]}, None),
        ({"bulls": 9} | without(*"NES"), "need at least 6 fences, and its posts hold at most 3"),
        ({"bulls": 1} | without(*"NES"), "spots that fences can close off (0)"),
        ({"bulls": 2, "rolls": [[1, 2, 3]] * 3}, "at least 4 fences, and its list of rolls ends"),
        ({"bulls": 7, "missing_posts": ["N2"]}, "with each post used once"),
        ({"bulls": [[1, 1], [1, 2], [2, 1], [3, 3]]}, "with each post used once"),
        ({"bulls": EVERY_SPOT}, "cannot be completed"),
    ],
)
def test_a_field_that_cannot_be_completed(field, words):
    warnings = list(map(str, completion_warnings(load(fields=[SMALL | field]))))
    assert [words in warning for warning in warnings] == ([True] if words else [])


def test_build_warns_and_check_does_not_search():
    spec = spec_file(fields=[SMALL | {"bulls": 2, "rolls": [[1, 2, 3]]}], ranks=ONE_RANK)
    [warning] = rollwrite.build(spec, "sheet.pdf").warnings
    assert "Field A cannot be completed" in warning
    assert rollwrite.load_spec(spec).warnings == ()


def test_a_designers_own_top_rank_may_be_out_of_reach():
    ranks = [*ONE_RANK, {"from": 900, "name": "Count again"}]
    assert load(fields=[SMALL | {"bulls": 1}], ranks=ranks).origin.warnings == ()
    ranks.append({"from": 901, "name": "And again"})
    assert load(fields=[SMALL | {"bulls": 1}], ranks=ranks).origin.warnings


@pytest.mark.parametrize("name", template_names())
def test_a_copy_of_a_template_has_no_warning(name):
    spec = load(name)
    if spec.game == "raging-bulls":
        assert not [*spec.origin.warnings, *completion_warnings(spec)]
