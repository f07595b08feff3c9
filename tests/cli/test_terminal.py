"""What depends on who is listening: a person at a terminal, or a pipe."""

import errno
import os
import subprocess
import sys

import pages
import pytest
from helpers import COMMAND, EXAMPLES, run, spec_file

from rollwrite.cli import console
from rollwrite.cli.main import COMMANDS
from rollwrite.games import load_spec
from rollwrite.printing.new import spec_text

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
POLISH_SYSTEM = {"LC_ALL": "pl_PL.UTF-8"}


def at_a_terminal(*arguments, **env):
    ours, theirs = os.openpty()
    env = {**os.environ, "PYTHONUTF8": "1", "TERM": "xterm", **env}
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        shown = b""
        try:
            while more := os.read(ours, 4096):
                shown += more
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(ours)
    return shown.decode()


@pytest.mark.slow
@posix
def test_a_person_gets_the_systems_language_and_a_pipe_gets_english():
    assert "Zapisano" in at_a_terminal("build", "raging-bulls", **POLISH_SYSTEM)
    assert "Imię" in pages.text(pages.read("raging-bulls.pdf")[0])
    assert "Wrote" in at_a_terminal("build", "wahoo", "--lang", "en", **POLISH_SYSTEM)
    assert "Wrote" in at_a_terminal("build", "wahoo", LC_ALL="de_DE.UTF-8")
    assert "Wrote" in run("build", "wahoo", env=POLISH_SYSTEM).stdout
    assert "Zapisano" in run("build", "wahoo", env={"ROLLWRITE_LANG": "pl"}).stdout


@pytest.mark.slow
@posix
def test_a_specs_own_language_outranks_the_systems_but_not_the_flag():
    spec = spec_file(layout={"lang": "en"})
    at_a_terminal("build", spec, **POLISH_SYSTEM)
    assert "Imię" not in pages.text(pages.read("spec.pdf")[0])
    run("--lang=pl", "build", spec)
    assert "Imię" in pages.text(pages.read("spec.pdf")[0])


@posix
@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"TERM": "dumb"}, False), ({"NO_COLOR": "1"}, False)]
)
def test_colour_only_where_the_terminal_takes_it(env, coloured):
    assert ("\x1b[" in at_a_terminal("check", EXAMPLES / "mistake.log", **env)) == coloured


@posix
@pytest.mark.parametrize("arguments", [["--help"], ["check", "--help"], ["--version"], []])
def test_help_into_a_closed_pipe_ends_quietly(arguments):
    closed, pipe = os.pipe()
    os.close(closed)
    done = subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (done.stderr, done.returncode) == (b"", 141)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ("check", EXAMPLES / "three-sheets.log", "-o", "out.csv"),
        ("check", EXAMPLES / "bulls-game.log", "--csv", "--draw", "out.svg"),
        ("league", EXAMPLES / "three-sheets.log", "-o", "out.csv"),
        ("solve", "little-calves", "--draw", "out.svg"),
        ("generate", "--bulls", "3", "-o", "out.toml"),
        ("simulate", "quick-round-up", "--games", "5", "--plot", "out.svg"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_closed_pipe_does_not_cost_the_file(arguments):
    closed, pipe = os.pipe()
    os.close(closed)
    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    done = subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=pipe, env=unbuffered)
    os.close(pipe)
    assert done.returncode == 0 and os.path.getsize(arguments[-1])


@pytest.mark.parametrize(("platform", "is_closed"), [("win32", True), ("linux", False)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, platform, is_closed):
    monkeypatch.setattr(sys, "platform", platform)
    assert console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == is_closed


def test_a_new_spec_names_a_language_file_on_another_drive_by_its_whole_path(monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    spec = load_spec(spec_file(layout={"lang": "de.toml"}))
    monkeypatch.setattr(os.path, "relpath", across_drives)
    assert os.path.abspath("de.toml").replace(os.sep, "/") in spec_text(spec, "new.toml")


@pytest.mark.parametrize(
    ("arguments", "english", "polish"),
    [
        ("build", "SPEC is missing", "Brakuje argumentu OPIS"),
        ("build", 'Try "rollwrite build raging-bulls --copies 4"', "Spróbuj: „rollwrite build"),
        ("league", 'ROUND is missing. Try "rollwrite league week1/', "runda2/ runda3.log”"),
        ("solve wahoo extra", 'not expected: "extra"', "nie powinno tu być: „extra”"),
        ("build wahoo --pape a4", 'Did you mean "--paper"', "Czy chodziło o „--paper”"),
        ("build wahoo --copies", "--copies needs a value", "trzeba podać wartość"),
        ("build wahoo --drill=1", "--drill takes no value", "nie przyjmuje wartości"),
        ("build wahoo --copies two", "not a whole number", "nie jest liczbą całkowitą"),
        ("build wahoo --copies 0", "The least is 1", "Najmniejsza wartość to 1"),
        ("build wahoo --per-page 3", "Choose from 1, 2 or 4", "Do wyboru: 1, 2 lub 4"),
        ("biuld", 'Did you mean "build"', "Nie ma polecenia „biuld”"),
    ],
)
def test_misuse_is_explained_in_either_language(arguments, english, polish):
    for code, says in (("en", english), ("pl", polish)):
        done = run("--lang", code, *arguments.split())
        assert done.returncode == 2 and says in done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_polish_help(name):
    shown = run(name, "--help", "--lang", "pl").stdout
    assert shown.startswith(f"Użycie: rollwrite {name}") and "Przykłady:" in shown
    assert not {"the", "and", "for", "with", "default:"} & set(shown.lower().split())
