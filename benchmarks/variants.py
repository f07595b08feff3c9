"""Solving, generating and simulating, each beside its baseline in the same run."""

import json
import statistics
import subprocess
from collections.abc import Iterator

from baselines.fields import placed
from judges import cover_model, run_model
from timing import ROLLWRITE, Ratio, Row, against, print_rows, process_seconds, race, seconds

from rollwrite.bulls.bots.greedy import FastGame, Outcome, greedy
from rollwrite.bulls.bots.playing import play_game
from rollwrite.bulls.variants.solver import solve
from rollwrite.core.chance import Chance
from rollwrite.games import load_spec

TARGETS = {"generate": 3, "generate --count 30": 8, "simulate raging-bulls --games 100": 2}
GAMES = 1000


def commands() -> Iterator[Row]:
    rounds = [
        [
            process_seconds([*ROLLWRITE, *command.split()])
            for command in (
                "build raging-bulls",
                *(f"{c} --seed {seed} --cores 1" for c in TARGETS),
            )
        ]
        for seed in range(21)
    ]
    builds, *others = zip(*rounds, strict=True)
    for (command, most), own in zip(TARGETS.items(), others, strict=True):
        detail = against(own, "one sheet", builds)
        yield Row(f"`{command}`", Ratio.of(own, builds), "× the time", f"≤ {most}", detail)


def par() -> Iterator[Row]:
    spec, chance = load_spec("raging-bulls"), Chance("par")
    ours, theirs = [], []
    for field in (field for _ in range(25) for field in placed(spec, chance).fields):
        model, pars = cover_model(field, 1), []
        ours.append(seconds(lambda f=field, p=pars: p.append(solve(f, spec.rules).par)))
        theirs.append(seconds(lambda m=model, p=pars: p.append(run_model(m))))
        assert pars[0] == pars[1]
    detail = against(ours, "HiGHS", theirs)
    yield Row("par of a standard field", Ratio.of(theirs, ours), "× faster", "≥ 10", detail)


def answers() -> Iterator[Row]:
    flags = "--seed 1 --count 100 --answers --cores 1 --json -o run.pdf"
    command = [*ROLLWRITE, "generate", *flags.split()]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    codes = [json.loads(line)["code"] for line in output.splitlines()]
    models = [cover_model(field, 1) for code in codes[::4] for field in load_spec(code).fields]
    [ours] = race([command], 3)
    theirs = [seconds(lambda: [run_model(model) for model in models]) for _ in ours]
    detail = against(ours, "HiGHS on a quarter of its fields", theirs)
    yield Row(
        "`generate --count 100 --answers`", Ratio.of(ours, theirs), "× the time", "≤ 1", detail
    )


def bots() -> Iterator[Row]:
    spec, times = load_spec("raging-bulls"), ([], [])
    players = (FastGame(spec).play, lambda chance: Outcome.of(play_game(spec, greedy, chance)))
    for seed in range(7):
        results = ([], [])
        for play, own, games in zip(players, times, results, strict=True):
            chances = (Chance("bots", seed, index) for index in range(GAMES))
            own.append(seconds(lambda p=play, g=games, c=chances: g.extend(map(p, c))))
        assert results[0] == results[1]
    fast, plain = (GAMES / statistics.median(own) for own in times)
    detail = f"{fast:,.0f} games/s, through the state {plain:,.0f}"
    yield Row("greedy bot", Ratio.of(times[1], times[0]), "× the rate", "≥ 12", detail)


if __name__ == "__main__":
    print_rows(commands, par, answers, bots)
