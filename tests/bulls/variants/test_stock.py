"""Difficulty, the figures that ship, and sheets beyond the stock of different fields."""

from collections import Counter

import pytest
from helpers import load

from rollwrite import RollwriteError
from rollwrite.bulls.review.answers import solve
from rollwrite.bulls.variants import random_fields
from rollwrite.bulls.variants import ranks as rank_tables
from rollwrite.bulls.variants.generate import generate, typical_worth
from rollwrite.bulls.variants.random_fields import reference_sample
from rollwrite.bulls.variants.ranks import calibrate
from rollwrite.bulls.variants.request import DIFFICULTIES, Request, recipes
from rollwrite.games import load_spec
from rollwrite.printing.simulate import simulate


@pytest.mark.slow
def test_the_figures_that_ship_are_those_that_are_worked_out(monkeypatch):
    spec, shipped = load_spec("raging-bulls"), random_fields.STANDARD_MEASURES
    assert rank_tables.standard_steps(spec)
    ranks = calibrate([spec])
    monkeypatch.setattr(random_fields, "STANDARD_MEASURES", {})
    monkeypatch.setattr(rank_tables, "STANDARD_STEPS", ())
    assert calibrate([spec]) == ranks
    for kind in recipes(spec, Request("")):
        sample, known = reference_sample(kind), shipped[kind.field.bull_count]
        assert len(sample) == 100
        assert {place: sample[place][1] for place in known.tightness} == known.tightness
        assert {level: typical_worth(kind, level) for level in DIFFICULTIES} == known.worth


@pytest.mark.parametrize(
    "change", [{"rules": {"hammers": 2}}, {"rules": {"die": 7}}, {"rules": {"post_gap": 0.5}}]
)
def test_they_are_not_used_for_other_rules(change):
    spec = load(**change)
    assert not rank_tables.standard_steps(spec)
    assert not any(map(random_fields.standard_measures, recipes(spec, Request(""))))


@pytest.mark.slow
@pytest.mark.parametrize("kind", [{"bulls": [3, 6]}, {"bulls": [3], "size": (5, 6), "ponds": 1}])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_solve_rates_a_generated_field_as_it_was_asked_for(difficulty, kind):
    run = generate(load_spec("raging-bulls"), Request("1", 4, difficulty=difficulty, **kind))
    assert {field.difficulty for s in run.sheets for field in solve(s).fields} == {difficulty}


def test_a_hand_made_field_is_rated_unless_it_has_no_par():
    fields = [
        {"name": "Middle", "bulls": [[3, 2], [2, 5], [5, 4]]},
        {"name": "Corners", "bulls": [[1, 1], [1, 6], [6, 6]]},
        {"name": "Hopeless", "bulls": [[1, 1]], "missing_posts": ["N1", "W1"]},
        {"name": "Rolled", "bulls": 3},
    ]
    solved = solve(load(fields=[{"value": 1, **field} for field in fields]))
    assert [field.difficulty for field in solved.fields] == ["easy", "hard", None, None]


def test_beyond_the_stock_fields_repeat_evenly_and_sheets_still_differ():
    run = generate(load_spec("raging-bulls"), Request("1", 40, [1, 3], difficulty="any"))
    assert len({sheet.origin.reference for sheet in run.sheets}) == 40
    uses = Counter(sheet.fields[0] for sheet in run.sheets)
    [note] = run.notes
    assert f"Only {len(uses)} different layouts were found for field A" in str(note)
    assert max(uses.values()) <= 2 * 40 / len(uses)


@pytest.mark.slow
def test_every_sheet_that_the_stock_allows_can_be_had_and_no_more():
    # Six spots of a square field differ when turned or mirrored, and two fields share them out.
    spec = load_spec("raging-bulls")
    assert len({s.fields for s in generate(spec, Request("1", 9, [1, 1])).sheets}) == 9
    with pytest.raises(RollwriteError, match="Only 9 different sheets"):
        generate(spec, Request("1", 10, [1, 1]))


def test_long_work_reports_progress_at_once_and_can_be_stopped():
    spec = load(fields=[{"name": f"F{n}", "bulls": 3, "value": 3} for n in range(40)])
    seen = []

    def progress(stage, done, total):
        seen.append((str(stage), done, total))
        if seen[-1][:2] == ("Working out ranks", 1):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(spec, 2, "1", progress=progress)
    playing = [("Playing", done, 2) for done in range(3)]
    assert seen == [*playing, ("Working out ranks", 0, 8), ("Working out ranks", 1, 8)]
