"""Times rollwrite beside each baseline in the same run, and prints the ratios."""

import json
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import chess.pgn
from judges import cover_model, run_model
from msgspec.structs import replace

import rollwrite
from rollwrite.bulls.bots.greedy import Greedy, fast_greedy
from rollwrite.bulls.bots.playing import Bot, play_game, through_the_rules
from rollwrite.bulls.code import with_code
from rollwrite.bulls.geometry import ground_of
from rollwrite.bulls.model import BullsSpec
from rollwrite.bulls.variants.solver import solve
from rollwrite.core.chance import Chance
from rollwrite.games import GAMES, load_spec
from rollwrite.simulation.pool import all_cores

HERE = Path(__file__).resolve().parent
ROLLWRITE = Path(sys.executable).with_name("rollwrite")
FONT = Path(rollwrite.__file__).parent / "page/fonts/FiraSans-Regular.ttf"
READ_PGN = [sys.executable, HERE / "baselines/read_pgn.py"]
PLAIN_GRIDS = [sys.executable, HERE / "baselines/plain_grids.py", FONT, "plain.pdf"]
# A child's peak memory starts at its parent's, so a small process has to launch it.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
Command = Sequence[str | Path]


class Row(NamedTuple):
    work: str
    value: float
    unit: str
    target: float
    at_most: bool
    detail: str = ""

    def __str__(self) -> str:
        met = self.value <= self.target if self.at_most else self.value >= self.target
        goal = f"{'≤' if self.at_most else '≥'} {self.target:g}"
        verdict = "met" if met else "MISSED"
        return f"| {self.work} | {self.value:.2f}{self.unit} | {goal} | {verdict} | {self.detail} |"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(commands: Sequence[Command], rounds: int) -> list[float]:
    """The best time of each whole process. They take turns, so other load hits all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, own in zip(commands, times, strict=True):
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            own.append(time.perf_counter() - start)
    return [min(own) for own in times]


def megabytes(command: Command) -> float:
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def write_pgn(path: str, games: int) -> int:
    chance, moves = random.Random(1), 0
    with open(path, "w") as file:
        for _ in range(games):
            board = chess.Board()
            while board.ply() < 80 and not board.is_game_over():
                board.push(chance.choice(list(board.legal_moves)))
            moves += board.ply()
            print(chess.pgn.Game.from_board(board), end="\n\n", file=file)
    return moves


def write_logs(path: str, game: str, games: int) -> int:
    """Simulated games, all different. Gives the number of turns or rolls."""
    moves = 0
    study = GAMES[game].study(load_spec(game), "greedy", 1)
    with open(path, "w") as file:
        for lines in study.run("benchmark", games, all_cores(), True):
            moves += sum(line.partition(":")[0][-1].isdigit() for line in lines)
            print(f"game: {game}", *lines, sep="\n", file=file)
    return moves


def placed(spec: BullsSpec, chance: Chance) -> BullsSpec:
    spots = ground_of(spec.fields[0], spec.rules).free_spots
    fields = (replace(f, bulls=tuple(chance.sample(spots, f.bull_count))) for f in spec.fields)
    return replace(spec, fields=tuple(fields))


def check_one() -> Iterator[Row]:
    write_pgn("one.pgn", 1)
    for game in GAMES:
        write_logs("one.log", game, 1)
        ours, theirs = race([[ROLLWRITE, "check", "one.log"], [*READ_PGN, "one.pgn"]], 21)
        detail = f"{ours * 1000:.0f} ms, python-chess {theirs * 1000:.0f} ms"
        yield Row(f"`check`, one game of {game}", ours / theirs, "× the time", 0.8, True, detail)


def check_many() -> Iterator[Row]:
    chess_moves = write_pgn("many.pgn", 2000)
    for game in GAMES:
        moves = write_logs("many.log", game, 10_000)
        ours, theirs = race(
            [[ROLLWRITE, "check", "--json", "many.log"], [*READ_PGN, "many.pgn"]], 5
        )
        rate, baseline = moves / ours, chess_moves / theirs
        detail = f"{rate:,.0f} moves/s, python-chess {baseline:,.0f}"
        yield Row(
            f"`check --json`, 10,000 games of {game}",
            rate / baseline,
            "× the rate",
            2,
            False,
            detail,
        )


def growth() -> Iterator[Row]:
    write_logs("1.log", "raging-bulls", 1000)
    for times in (3, 30, 100):
        Path(f"{times}.log").write_text(Path("1.log").read_text() * times)
    few, many = race([[ROLLWRITE, "check", "--json", log] for log in ("3.log", "30.log")], 3)
    detail = f"{many:.1f} s for 30,000 games, {few:.1f} s for 3,000"
    yield Row("ten times the games", many / few, "× the time", 12, True, detail)
    few, many = (megabytes([ROLLWRITE, "check", "--json", log]) for log in ("1.log", "100.log"))
    detail = f"{many:.1f} MB for 100,000 games, {few:.1f} MB for 1,000"
    yield Row("a hundred times the games", many / few, "× the memory", 1.05, True, detail)


def build_one() -> Iterator[Row]:
    ours, theirs = race([[ROLLWRITE, "build", "raging-bulls"], [*PLAIN_GRIDS, "1"]], 21)
    detail = f"{ours * 1000:.0f} ms, plain grids {theirs * 1000:.0f} ms"
    yield Row("`build`, one sheet", ours / theirs, "× the time", 2, True, detail)


def booklet() -> Iterator[Row]:
    spec, chance = load_spec("raging-bulls"), Chance("booklet")
    codes = (with_code(placed(spec, chance)).origin.reference for _ in range(1000))
    Path("codes.txt").write_text("\n".join(codes))
    command = [sys.executable, HERE / "booklet.py", "codes.txt", "booklet.pdf"]
    ours, theirs = race([command, [*PLAIN_GRIDS, "1000"]], 3)
    detail = f"{ours:.1f} s, plain grids {theirs:.1f} s"
    yield Row("booklet of 1,000 sheets", theirs / ours, "× faster", 3, False, detail)
    yield Row("its size", os.path.getsize("booklet.pdf") / 1e6, " kB a page", 3, True)
    yield Row("its memory", megabytes(command), " MB", 200, True)


def par() -> Iterator[Row]:
    spec, chance = load_spec("raging-bulls"), Chance("par")
    ours, theirs = [], []
    for field in (field for _ in range(25) for field in placed(spec, chance).fields):
        model, pars = cover_model(field, 1), []
        ours.append(seconds(lambda f=field, p=pars: p.append(solve(f, spec.rules).par)))
        theirs.append(seconds(lambda m=model, p=pars: p.append(run_model(m))))
        assert pars[0] == pars[1]
    mine, highs = statistics.median(ours), statistics.median(theirs)
    detail = f"median {mine * 1000:.1f} ms, HiGHS {highs * 1000:.0f} ms"
    yield Row("par of 100 standard fields", highs / mine, "× faster", 10, False, detail)


def generate() -> Iterator[Row]:
    command = [ROLLWRITE, "generate", "--seed", "1", "--count", "100", "--answers", "--cores", "1"]
    start = time.perf_counter()
    output = subprocess.run([*command, "--json", "-o", "run.pdf"], check=True, capture_output=True)
    ours = time.perf_counter() - start
    codes = [json.loads(line)["code"] for line in output.stdout.splitlines()]
    models = [cover_model(field, 1) for code in codes[::4] for field in load_spec(code).fields]
    theirs = seconds(lambda: [run_model(model) for model in models])
    detail = f"{ours:.1f} s, HiGHS on a quarter of its fields {theirs:.1f} s"
    yield Row("`generate --count 100 --answers`", ours / theirs, "× the time", 1, True, detail)


def bots() -> Iterator[Row]:
    spec = load_spec("raging-bulls")

    def play(bot: Bot) -> tuple[float, list[object]]:
        start = time.perf_counter()
        games = [play_game(spec, bot, Chance("bots", index)) for index in range(1000)]
        return len(games) / (time.perf_counter() - start), games

    rounds = [(play(fast_greedy), play(through_the_rules(Greedy))) for _ in range(3)]
    (fast, games), (slow, same_games) = (max(runs) for runs in zip(*rounds, strict=True))
    assert games == same_games
    detail = f"{fast:,.0f} games/s, through the rules {slow:,.0f}"
    yield Row("simulated games, greedy bot", fast / slow, "× the rate", 5, False, detail)


def main() -> None:
    parts = (check_one, check_many, growth, build_one, booklet, par, generate, bots)
    print(f"Python {platform.python_version()}, {platform.machine()}, {all_cores()} cores\n")
    print("| work | result | target | | measured |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in parts:
            for row in part() if part.__name__ in (sys.argv[1:] or [part.__name__]) else ():
                print(row, flush=True)
        os.chdir(HERE)


if __name__ == "__main__":
    main()
