"""The terminal, the API and the browser place the same sheets alike."""

import csv
import io

import pytest
from helpers import run, write
from screen_games import value_of

import rollwrite

PENS = "field A\nbulls: 2,2 2,4 4,2\nN1-S1 N3-S3 N5-S5 W1-E1 W3-E3 W5-E5"
REST = "field B\nfield C\nfield D\nhammers left: 0"
LOG = (
    f"game: raging-bulls\nplayer: Illegal\n{PENS} N2-S2\n{REST}\n\n"
    f"game: raging-bulls\nplayer: Nothing\nfield A\n{REST}\n"
)


@pytest.mark.parametrize(
    ("lenient", "order"), [(False, ["Nothing", "Illegal"]), (True, ["Illegal", "Nothing"])]
)
def test_an_illegal_sheet_is_below_a_legal_zero_if_marking_is_strict(lenient, order):
    expected = list(enumerate(order, 1))
    printed = run("check", write("week.log", LOG), "--csv", *["--strict"] * (not lenient)).stdout
    rows = csv.DictReader(io.StringIO(printed))
    assert [(int(row["place"]), row["player"]) for row in rows] == expected
    league = rollwrite.league(["week.log"], by="places", lenient=lenient)
    assert [(row["places"][0], row["player"]) for row in league.rows] == expected
    entry = {"kind": "log", "label": "week", "file": "week.log", "strict": not lenient}
    week = {"name": "Week", "entries": [entry]}
    [shown] = value_of("class.table", {"week.log": LOG.encode()}, round=week)["runs"]
    assert [(int(row["place"]), row["player"]) for row in shown["rows"]] == expected
