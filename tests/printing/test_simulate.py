"""Simulated games, their statistics, and rank tables."""

import shutil
from pathlib import Path
from statistics import mean

import pages
import pytest
from helpers import EXAMPLES, json_lines, run, slow, write

import rollwrite
from rollwrite.bulls.bots.greedy import FastGame
from rollwrite.bulls.variants.ranks import STANDARD_BELOW, STANDARD_GAMES, calibrate
from rollwrite.core.chance import Chance
from rollwrite.core.templates import template_names
from rollwrite.games import load_spec
from rollwrite.simulation import Rate, Tally


def simulate(spec, *options):
    [findings] = json_lines(run("simulate", spec, "--seed", 1, "--json", *options))
    return findings


@pytest.mark.parametrize("bot", ["greedy", *slow("strong")])
@pytest.mark.parametrize(
    "spec", ["raging-bulls", "picnic.toml", "wahoo-traditional", "family-board.toml"]
)
def test_check_accepts_every_simulated_log_with_the_simulators_result(spec, bot):
    if spec.endswith(".toml"):
        shutil.copy(EXAMPLES / spec, spec)
    findings = simulate(spec, "--games", 40, "--bot", bot, "--logs", "logs")
    games = [result.data for log in Path("logs").iterdir() for result in rollwrite.check(log)]
    assert len(games) == 40
    assert all(game["legal"] and game["finished"] for game in games)
    if "score" in findings:
        assert mean(game["total"] for game in games) == pytest.approx(findings["score"]["mean"])
        assert (
            sum(game["fields"][0]["complete"] for game in games)
            == findings["fields"][0]["complete"]["games"]
        )
    else:
        for row in findings["wins"]:
            assert sum(game["winner"] == row["seat"] for game in games) == row["games"]


@pytest.mark.slow
@pytest.mark.parametrize(("spec", "games"), [("quick-round-up", 900), ("wahoo", 90)])
def test_a_seed_gives_the_same_result_on_any_number_of_cores(spec, games):
    assert simulate(spec, "--games", games, "--cores", 1) == simulate(
        spec, "--games", games, "--cores", 3
    )


def test_a_seed_gives_the_games_that_it_always_gave():
    findings = simulate("raging-bulls", "--games", 200)
    assert (findings["score"]["mean"], findings["hammers_spent"]) == (84.14, 1.11)
    assert [rank["from"] for rank in findings["ranks"]] == [0, 38, 59, 79, 100, 120, 140, 160]


@pytest.mark.slow
def test_the_strong_bot_is_clearly_stronger():
    greedy, strong = (
        simulate("raging-bulls", "--games", 60, "--bot", bot)["score"]
        for bot in ("greedy", "strong")
    )
    assert strong["interval"][0] > greedy["interval"][1] + 10


def test_the_histogram_in_the_terminal_and_as_a_picture():
    done = run("simulate", "wahoo", "--games", 50, "--plot", "plot.pdf")
    shares = [float(line.split()[-1][:-1]) for line in done.stdout.splitlines() if "█" in line]
    assert sum(shares) == pytest.approx(100)
    [page] = pages.read("plot.pdf")
    heights = [bar["height"] for bar in page.rects if bar["height"]]
    assert sum(round(height / min(heights)) for height in heights) == 50
    assert pages.overlaps(page) == []


def shares_below(spec, thresholds):
    game = FastGame(spec)
    totals = [game.play(Chance("shares", index)).total for index in range(5000)]
    return [sum(total < limit for total in totals) / len(totals) for limit in thresholds]


@pytest.mark.parametrize(
    "name", ["raging-bulls", "big-ranch", "broken-posts", "muddy-meadows", "quick-round-up"]
)
@pytest.mark.slow
def test_each_rank_holds_the_standard_games_share(name):
    spec = load_spec(name)
    shares = shares_below(spec, [rank.lowest for rank in spec.ranks[1:6]])
    assert shares == pytest.approx([below / STANDARD_GAMES for below in STANDARD_BELOW], abs=0.035)


@pytest.mark.parametrize(
    "name", [name for name in template_names() if not name.startswith(("raging", "wahoo"))]
)
@pytest.mark.slow
def test_a_variants_ranks_are_the_calibrated_ones(name):
    spec = load_spec(name)
    assert spec.ranks == calibrate([spec])


@pytest.mark.parametrize(
    "ranks",
    ["", '[[ranks]]\nfrom = 0\nname = "Low"\n[[ranks]]\nfrom = 999 # kept\nname = "High"\n'],
)
def test_write_ranks_keeps_the_comments_and_line_endings(ranks):
    text = (
        '# Żubr\nextends = "raging-bulls"  # base\n[[fields]]\nname = "A"\nbulls = 3 # '
        f"few\nvalue = 3\n{ranks}"
    )
    spec = write("mine.toml", text.replace("\n", "\r\n").encode())
    table = simulate(spec, "--games", 5, "--write-ranks")["ranks"]
    assert [(rank.lowest, rank.name) for rank in load_spec(spec).ranks] == [
        (r["from"], r["name"]) for r in table
    ]
    expected = text.replace("999", str(table[1]["from"])).replace("\n", "\r\n")
    assert Path(spec).read_bytes().decode().startswith(expected)


def test_statistics_against_known_values():
    assert Rate(8, 10).interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    tally = Tally()
    for value in (2, 4, 4, 4, 5, 5, 7, 9):
        tally.add(value)
    assert (tally.mean, tally.percentile(50), tally.deviation) == (
        5,
        4,
        pytest.approx(2.138, abs=1e-3),
    )
