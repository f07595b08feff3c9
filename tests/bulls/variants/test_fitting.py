"""Ranks that fit a variant, and those that someone wrote."""

import tomllib

import pytest
from helpers import check, json_lines, load, run, spec_file, write
from msgspec.structs import replace

import rollwrite
from rollwrite.bulls.rules.state import highest_total
from rollwrite.bulls.spec.label import Label, _match, _read_sheet, sheet_part
from rollwrite.bulls.variants import ranks as fitting
from rollwrite.bulls.variants.ranks import sample_totals
from rollwrite.core.templates import read_template
from rollwrite.games import load_spec
from rollwrite.printing.build import build
from rollwrite.printing.new import spec_text
from rollwrite.printing.options import Printing
from rollwrite.scoring.check import check_bytes
from rollwrite.scoring.settings import Settings

RICH = [{"name": name, "bulls": 6, "value": 20} for name in "AB"]
RICH_RANKS = [0, 87, 127, 169, 210, 241, 279, 317]
STANDARD = [0, 40, 60, 80, 100, 120, 140, 160]
STANDARD_TABLE = read_template("raging-bulls").data["ranks"]
STANDARD_FIELDS = read_template("raging-bulls").data["fields"]
CODE = "ARCT-DTAY-R79E-C9Y7-CNXK-MR9A-FAHK-VYJ"
# Four bulls of six are penned: 80, and 9 for the hammers.
GAME = (
    "game: spec.toml|field A|bulls: 2,2 2,4 4,2 4,4 6,6 6,2|"
    "N1-S1 N3-S3 N5-S5 W1-E1 W3-E3 W5-E5|field B|"
)


def lows(spec):
    return [rank.lowest for rank in spec.ranks]


def test_fitted_ranks_never_change():
    """Sheets are printed with them, and `check` works them out again."""
    assert lows(load(fields=RICH)) == RICH_RANKS


def test_build_check_and_simulate_have_the_same_ranks():
    assert rollwrite.build(spec_file(fields=RICH), "sheet.pdf").warnings == ()
    assert lows(load_spec(sheet_part(load_spec("spec.toml")))) == RICH_RANKS
    [game] = json_lines(run("check", write("game.log", GAME.replace("|", "\n")), "--json"))
    assert (game["total"], game["rank"]) == (89, "Passa-bull")
    assert [
        rank["from"] for rank in rollwrite.simulate("spec.toml", games=1)["ranks"]
    ] == RICH_RANKS


def with_rolls(count):
    return [field | {"rolls": [[1, 3, 5]] * count} for field in RICH]


def test_ranks_fit_a_short_list_of_rolls():
    """Two fences pen no bull, so the hammers' 9 points are the most. Four close three pens."""
    assert lows(load(fields=with_rolls(2)))[-2] <= 9
    assert lows(load(fields=with_rolls(4)))[-2] <= 2 * 3 * 20 + 9
    assert lows(load(fields=with_rolls(7)))[4] < RICH_RANKS[3]


def test_a_full_list_of_rolls_changes_no_rank():
    assert lows(load(fields=with_rolls(18))) == RICH_RANKS


def test_a_typical_game_gets_a_middling_rank():
    spec = load(fields=RICH)
    totals = sorted(sample_totals(spec))
    assert spec.rank(totals[50]).name == "Commenda-bull"
    assert totals[-1] < spec.ranks[-1].lowest


@pytest.mark.parametrize(
    "keys",
    [
        {"fields": [{"name": "A", "bulls": 1, "value": 1, "size": [3, 3]}]},
        {"fields": [{"name": "A", "bulls": 1, "value": 9}], "rules": {"post_points": 0}},
        {"fields": RICH},
    ],
)
def test_only_the_top_rank_may_be_above_the_highest_score(keys):
    spec = load(**keys)
    assert lows(spec) == sorted(set(lows(spec)))
    assert lows(spec)[-2] <= highest_total(spec)
    run("simulate", "spec.toml", "--games", 1, "--write-ranks")
    written = load_spec("spec.toml")
    assert (written.fits_ranks, written.ranks, written.origin.warnings) == (False, spec.ranks, ())


@pytest.mark.parametrize(
    "keys",
    [
        {"title": "Ours", "layout": {"paper": "a3"}},
        {"rules": {"hammers": 3, "post_gap": 1.0, "voluntary_pass": True}},
        {"fields": [f | {"name": f["name"] * 2, "size": [6, 6]} for f in STANDARD_FIELDS]},
    ],
)
def test_the_same_scoring_keeps_the_inherited_ranks(keys):
    assert lows(load(**keys)) == STANDARD


@pytest.mark.parametrize("base", ["little-calves", CODE, "base.toml"])
def test_ranks_are_fitted_under_the_inherited_names(base):
    spec_file(name="base.toml", ranks=[{"from": 0, "name": "Low"}, {"from": 80, "name": "High"}])
    parent, child = load_spec(base), load(base, fields=RICH)
    assert load(base, title="Ours").ranks == parent.ranks != child.ranks
    assert [rank.name for rank in child.ranks] == [rank.name for rank in parent.ranks]
    assert load_spec(write("copy.toml", spec_text(child, "copy.toml"))).ranks == child.ranks


def test_nothing_is_fitted_until_a_rank_is_needed(monkeypatch):
    monkeypatch.setattr(fitting, "_fit", lambda *_: pytest.fail("fitted"))
    spec_file(fields=RICH)
    assert check(GAME.removesuffix("field B|") + "total: 80").legal
    with pytest.raises(pytest.fail.Exception):
        check(GAME)


@pytest.mark.parametrize(
    ("rank", "right"), [("Passa-bull", True), ("Commenda-bull", True), ("Admira-bull", False)]
)
def test_a_log_may_claim_the_rank_that_an_older_sheet_printed(rank, right):
    spec_file(fields=RICH)
    assert check(f"{GAME}rank: {rank}").legal == right
    pinned = GAME.replace("spec.toml", load_spec("spec.toml").origin.pinned)
    assert check(f"{pinned}rank: {rank}").legal == (rank == "Passa-bull")


@pytest.mark.parametrize("old", ["RW15NYYUJ7QZEVIGSBWE437ZGJZ6GDYT8", "RW12S673LMIRAU"])
def test_a_qr_code_of_the_first_release_keeps_its_ranks(old):
    spec = load(fields=RICH)
    label = Label(*_read_sheet(_match(old))[:2], None, 0, False, None, None, 1)
    assert lows(label.as_printed(spec)) == STANDARD
    assert not label.matches(load(fields=RICH[:1]))
    new = replace(label, reference=sheet_part(spec))
    assert lows(new.as_printed(spec)) == RICH_RANKS


@pytest.mark.slow
@pytest.mark.parametrize(("qr", "rank"), [(True, "Respecta-bull"), (False, "Terri-bull")])
def test_a_picture_of_a_sheet_with_the_inherited_ranks_is_read(qr, rank):
    """Its hammers alone make 60. Without a QR code, nothing tells which ranks it shows."""
    spec = load(fields=RICH, rules={"hammer_points": 20}, layout={"qr": qr})
    [picture] = build(spec.unfitted(), "png", Printing(dpi=130)).contents
    [result] = check_bytes(picture, "old.png", Settings(spec))
    assert (result.details["total"], result.details["rank"]) == (60, rank)


@pytest.mark.parametrize("base", ["raging-bulls", "quick-round-up", "little-calves", CODE])
def test_new_writes_no_ranks_so_they_follow(base):
    text = run("new", base, "-o", "-").stdout
    assert "ranks" not in tomllib.loads(text)
    ranks = load_spec(base).ranks
    assert load_spec(write("mine.toml", text)).ranks == ranks
    changed = load_spec(write("mine.toml", text.replace("post_points = 1", "post_points = 9")))
    assert changed.ranks[-1].name == ranks[-1].name
    assert changed.ranks[-1].lowest > 2 * ranks[-1].lowest


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"fields": RICH}, "too low for this sheet"),
        ({"rules": {"post_points": 20}}, "too low for this sheet"),
        (
            {"fields": [field | {"value": 6} for field in RICH]},
            "more than 119, so nobody can reach",
        ),
        ({"fields": [{"name": "A", "bulls": 36, "value": 4}]}, "too high for this sheet"),
        ({"rules": {"hammers": 4}}, None),
    ],
)
def test_written_ranks_are_kept_with_a_warning_if_they_do_not_fit(keys, words):
    spec = load(**keys, ranks=STANDARD_TABLE)
    assert lows(spec) == STANDARD
    warnings = [*map(str, spec.origin.warnings)]
    assert [words in w and w.startswith("spec.toml:") for w in warnings] == [True] * bool(words)
    assert tomllib.loads(spec_text(spec, "copy.toml"))["ranks"] == STANDARD_TABLE
