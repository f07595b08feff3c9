"""Ways to drive rollwrite as a user does."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from unittest import mock

import pytest
import tomlkit

import rollwrite
from rollwrite import games
from rollwrite.cli import console, main
from rollwrite.language import ENGLISH
from rollwrite.referee import Marking
from rollwrite.scoring.check import check_bytes, results_in
from rollwrite.scoring.settings import Settings

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "rollwrite"]


def slow(*cases):
    """These cases of a test's one parameter, each marked as slow."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]


def run(*arguments, stdin="", **options):
    """The command. It gets a process of its own if it has an `env`, limits or `--cores`."""
    if options or "--cores" in arguments:
        return run_apart(*arguments, stdin=stdin, **options)
    words = ["rollwrite", *map(str, arguments)]
    given, out, err = (
        io.TextIOWrapper(io.BytesIO(content), "utf-8", write_through=True)
        for content in (stdin.encode(), b"", b"")
    )
    with (
        mock.patch.multiple(sys, argv=words, stdin=given, stdout=out, stderr=err),
        mock.patch.multiple(
            console, _language=ENGLISH, _asked_for=False, _has_files_to_write=False
        ),
        # One core, since pytest has a process on each already.
        mock.patch("os.sched_getaffinity", return_value={0}, create=True),
        pytest.raises(SystemExit) as ending,
    ):
        main.run()
    out.seek(0)
    err.seek(0)
    return subprocess.CompletedProcess(words, ending.value.code, out.read(), err.read())


def run_apart(*arguments, stdin="", env=None, **options):
    """The command, in a process of its own. No input may ever bring a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=600,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return str(path)


def spec_file(extends="raging-bulls", name="spec.toml", **keys):
    return write(name, tomlkit.dumps({"extends": extends, **keys}))


def load(extends="raging-bulls", **keys):
    """A spec as the rules see it."""
    return games.load_spec(spec_file(extends, **keys))


def check(text, **options):
    """One game. In `text` a | stands for a line break."""
    [result] = rollwrite.check_text(text.replace("|", "\n"), **options)
    return result


def faults(result):
    return [(problem.line, problem.rule) for problem in result.problems]


def outcome(result):
    """What two forms of one game must agree on."""
    data = {key: value for key, value in result.data.items() if key not in ("file", "line")}
    return data | {"problems": [problem.rule for problem in result.problems]}


def results(text, name="log", **marking):
    """Every game of a log, as the rest of rollwrite sees it."""
    content = text.encode() if isinstance(text, str) else text
    findings = check_bytes(content, name, Settings(marking=Marking(**marking)))
    return list(results_in(findings, lambda remark: None))
