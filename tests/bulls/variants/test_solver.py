"""Par, against HiGHS."""

import random

import pytest
from helpers import check, json_lines, load, run, slow, spec_file
from judges import par_by_highs

from rollwrite.bulls.variants.solver import solve


def random_field(seed):
    chance = random.Random(seed)
    size = chance.choice([(6, 6), (6, 6), (4, 6), (5, 5), (3, 4)])
    spots = [[row, column] for row in range(1, size[0] + 1) for column in range(1, size[1] + 1)]
    taken = chance.sample(spots, 9)
    bulls = chance.randint(1, 6 if size == (6, 6) else 4)
    return {
        "name": "A",
        "value": 1,
        "size": size,
        "bulls": taken[:bulls],
        "ponds": taken[6:][: chance.choice([0, 0, 1, 3])],
        "missing_posts": chance.sample(
            [s + n for s in "NESW" for n in "123"], chance.choice([0, 0, 1, 4])
        ),
    }


@pytest.mark.parametrize("first", [0, *slow(25, 50, 75)])
def test_par_equals_highs_and_check_accepts_the_answer(first):
    for seed in range(first, first + 25):
        gap = 0.5 if seed % 5 == 0 else 1
        spec = load(fields=[random_field(seed)], rules={"post_gap": gap})
        solution = solve(spec.fields[0], spec.rules)
        assert (solution.par, solution.proven) == (par_by_highs(spec.fields[0], gap), True), seed
        if solution.par:
            result = check("game: spec.toml|field A|" + " ".join(map(str, solution.fences)))
            assert result.legal and result.data["fields"][0]["complete"]
            assert len({post for fence in solution.fences for post in fence}) == 2 * solution.par


@pytest.mark.parametrize(
    ("field", "why"),
    [
        ({"bulls": [[1, 1]], "missing_posts": ["N1", "W1"]}, "the bull at 1,1 from the border"),
        (
            {
                "bulls": [[2, 2]],
                "size": [3, 3],
                "missing_posts": ["N1", "N2", "N3", "S1", "S2", "S3", "W1"],
            },
            "at most 0 pens",
        ),
        (
            {"bulls": [[1, 1], [1, 3], [3, 1], [3, 3], [2, 2]], "size": [3, 3]},
            "uses some post twice",
        ),
    ],
)
def test_where_there_is_no_par_it_says_why(field, why):
    spec = spec_file(fields=[{"name": "A", "value": 1, **field}])
    [line] = json_lines(run("solve", spec, "--json"))
    assert (line["name"], line["par"], line["fences"], line["proven"]) == ("A", None, [], True)
    assert why in line["reason"]


@pytest.mark.slow
def test_a_spent_budget_gives_the_best_so_far_marked_as_not_proven():
    bulls = [[n, n * 5 % 11 + 1] for n in range(2, 12)]
    spec = spec_file(rules={"die": 12}, fields=[{"name": "A", "value": 1, "bulls": bulls}])
    [line] = json_lines(run("solve", spec, "--json", "--budget", 500))
    assert not line["proven"]
    assert check(f"game: {spec}|field A|" + " ".join(line["fences"])).data["fields"][0]["complete"]
    assert "not proven" in run("solve", spec, "--budget", 500).stdout
