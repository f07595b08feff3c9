"""Checking and printing, each beside its baseline in the same run."""

import os
import random
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
from baselines.fields import placed
from timing import ROLLWRITE, Command, Ratio, Row, against, print_rows, race

import rollwrite
from rollwrite.bulls.spec.code import with_code
from rollwrite.core.chance import Chance
from rollwrite.core.pool import all_cores
from rollwrite.games import GAMES, load_spec

HERE = Path(__file__).resolve().parent
FONT = Path(rollwrite.__file__).parent / "page/fonts/FiraSans-Regular.ttf"
CHECK = [*ROLLWRITE, "check", "--json"]
READ_PGN = [sys.executable, HERE / "baselines/read_pgn.py"]
PLAIN_GRIDS = [sys.executable, HERE / "baselines/plain_grids.py", FONT, "plain.pdf"]
# A child's peak memory starts at its parent's, so a small process has to launch it.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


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
    simulation = GAMES[game].simulation(load_spec(game), "greedy", 1)
    with open(path, "w") as file:
        for lines in simulation.run("benchmark", games, all_cores(), True):
            moves += sum(line.partition(":")[0][-1].isdigit() for line in lines)
            print(f"game: {game}", *lines, sep="\n", file=file)
    return moves


def check_one() -> Iterator[Row]:
    write_pgn("one.pgn", 1)
    for game in GAMES:
        write_logs("one.log", game, 1)
        ours, theirs = race([[*ROLLWRITE, "check", "one.log"], [*READ_PGN, "one.pgn"]], 21)
        work, detail = f"`check`, one game of {game}", against(ours, "python-chess", theirs)
        yield Row(work, Ratio.of(ours, theirs), "× the time", "≤ 1.7", detail)


def check_many() -> Iterator[Row]:
    chess_moves = write_pgn("many.pgn", 2000)
    for game in GAMES:
        moves = write_logs("many.log", game, 10_000 if game == "raging-bulls" else 2000)
        ours, theirs = race([[*CHECK, "many.log"], [*READ_PGN, "many.pgn"]], 7)
        rate, baseline = moves / statistics.median(ours), chess_moves / statistics.median(theirs)
        work, result = (
            f"`check --json`, many games of {game}",
            Ratio.of(theirs, ours, moves / chess_moves),
        )
        detail = f"{rate:,.0f} moves/s, python-chess {baseline:,.0f}"
        yield Row(work, result, "× the rate", "≥ 1.2", detail)


def growth() -> Iterator[Row]:
    for games in (3000, 30_000):
        write_logs(f"{games}.log", "raging-bulls", games)
    commands = [[*CHECK, log] for log in ("3000.log", "30000.log")]
    few, many = race(commands, 3)
    small, large = map(megabytes, commands)
    detail = f"{against(many, '3,000 games', few)}; {large:.0f} MB and {small:.0f} MB"
    yield Row("ten times the games", Ratio.of(many, few), "× the time", "≤ 12", detail)


def build_one() -> Iterator[Row]:
    build = [*ROLLWRITE, "build", "raging-bulls"]
    pdf, svg, plain = race([build, [*build, "-o", "sheet.svg"], [*PLAIN_GRIDS, "1"]], 21)
    yield Row(
        "`build`, one sheet",
        Ratio.of(pdf, plain),
        "× the time",
        "≤ 2",
        against(pdf, "plain grids", plain),
    )
    yield Row(
        "one sheet as SVG", Ratio.of(svg, pdf), "× the time", "≤ 2", against(svg, "as PDF", pdf)
    )


def booklet() -> Iterator[Row]:
    spec, chance = load_spec("raging-bulls"), Chance("booklet")
    codes = (with_code(placed(spec, chance)).origin.reference for _ in range(1000))
    Path("codes.txt").write_text("\n".join(codes))
    command = [sys.executable, HERE / "booklet.py", "codes.txt", "booklet.pdf"]
    ours, theirs = race([command, [*PLAIN_GRIDS, "1000"]], 3)
    detail = against(ours, "plain grids", theirs)
    yield Row("booklet of 1,000 sheets", Ratio.of(theirs, ours), "× faster", "≥ 2", detail)
    yield Row("its size", Ratio(os.path.getsize("booklet.pdf") / 1e6), " kB a page", "≤ 3")
    yield Row("its memory", Ratio(megabytes(command)), " MB", "≤ 200")
    yield Row("a page more, with a logo and a background", Ratio(growth_with_art()), " kB", "≤ 3")


def growth_with_art() -> float:
    """The kilobytes that each of 1,000 different sheets adds to a PDF that holds their art."""
    art, sheets = HERE.parent / "examples/lake-wahoo", []
    layout = f"[layout.art]\nlogo = '{art}/canoe.svg'\nbackground = '{art}/night.svg'"
    for code in Path("codes.txt").read_text().split():
        sheets.append(Path(f"{len(sheets)}.toml"))
        sheets[-1].write_text(f'extends = "{code}"\n{layout}')
    rollwrite.booklet(sheets[:1], "one.pdf", paper="a4")
    rollwrite.booklet(sheets, "all.pdf", paper="a4")
    assert b"/Subtype /Image" in Path("all.pdf").read_bytes()
    return (os.path.getsize("all.pdf") - os.path.getsize("one.pdf")) / (len(sheets) - 1) / 1000


if __name__ == "__main__":
    print_rows(check_one, check_many, growth, build_one, booklet)
