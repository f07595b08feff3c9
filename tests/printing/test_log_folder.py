"""`simulate --logs` never mixes two runs, and loses nobody's file."""

from pathlib import Path

import pytest
from helpers import run, write

import rollwrite
from rollwrite.games import load_spec
from rollwrite.printing.saving import LogFolder
from rollwrite.printing.simulate import simulate


def simulated(games, force, name="raging-bulls"):
    spec = load_spec(name)
    folder = LogFolder(spec, "L", games, force)
    simulate(spec, games, "1", take_log=folder.write)
    return folder.notes


def contents():
    return {path.name: path.read_bytes() for path in Path("L").iterdir()}


def test_a_second_run_is_refused_without_force():
    simulated(3, False)
    before = contents()
    with pytest.raises(rollwrite.RollwriteError, match="--force"):
        simulated(12, False)
    assert contents() == before


def test_with_force_only_the_new_games_are_left():
    simulated(12, False, "wahoo")
    assert simulated(3, True) == []
    assert sorted(contents()) == ["game-1.log", "game-2.log", "game-3.log"]


def test_an_edited_log_and_a_persons_own_are_kept():
    simulated(3, False)
    edited = contents()["game-2.log"].replace(b"simulated, greedy bot", b"Ola")
    write("L/game-2.log", edited)
    others = {"game-night.log": b"ours", "notes.txt": b"notes", "game-7.log.kept": b"older"}
    for name, content in (others | {"game-7.log": b"mine"}).items():
        write(f"L/{name}", content)
    done = run("simulate", "raging-bulls", "--games", 2, "--logs", "L", "--force")
    after = contents()
    assert b"simulated" in after.pop("game-1.log") and b"simulated" in after.pop("game-2.log")
    assert after == others | {"game-2.log.kept": edited, "game-7.log.kept2": b"mine"}
    assert "game-2.log.kept" in done.stderr


def test_a_file_in_the_folders_place_is_refused():
    write("L", b"mine")
    with pytest.raises(rollwrite.RollwriteError, match="Give --logs a folder"):
        simulated(1, True)
