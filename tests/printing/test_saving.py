"""A run replaces the file that it was told to, and its own earlier pages, and nothing else."""

import os
from pathlib import Path

import pytest
from helpers import EXAMPLES, run, spec_file, write

import rollwrite


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_a_file_that_has_a_derived_name_is_kept(kind):
    for name in ("board", "board-2", "board-2.kept"):
        write(f"{name}.{kind}", f"my {name}")
    printed = rollwrite.build("wahoo", f"board.{kind}", log_page=True, dpi=20)
    assert printed.files == (f"board.{kind}", f"board-2.{kind}")
    assert Path(f"board-2.kept2.{kind}").read_text() == "my board-2"
    assert Path(f"board-2.kept.{kind}").read_text() == "my board-2.kept"
    assert f"kept as board-2.kept2.{kind}" in printed.warnings[0]
    before = sorted(os.listdir())
    assert rollwrite.build("wahoo-six", f"board.{kind}", log_page=True, dpi=20).warnings == ()
    assert sorted(os.listdir()) == before and len(before) == 4


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("check g.svg --draw g.svg", "g.svg"),
        ("check g.svg --draw ./link.svg", "g.svg"),
        ("check g.csv -o g.csv", "g.csv"),
        ("check . -o g.csv", "g.csv"),
        ("league g.csv -o g.csv", "g.csv"),
        ("new spec.toml -o spec.toml --force", "spec.toml"),
        ("generate spec.toml --bulls 1 -o spec.toml --force", "spec.toml"),
    ],
)
def test_no_run_replaces_its_own_input(command, name):
    spec_file() if name == "spec.toml" else write(name, (EXAMPLES / "bulls-game.log").read_bytes())
    if "link" in command:
        os.symlink(name, "link.svg")
    before = Path(name).read_bytes()
    done = run(*command.split())
    assert (done.returncode, Path(name).read_bytes()) == (2, before)
    assert "cannot also replace" in done.stderr
