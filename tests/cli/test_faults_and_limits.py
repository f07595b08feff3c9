"""Things that go wrong around a run, and inputs that are too large."""

import errno
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from helpers import COMMAND, EXAMPLES, check, faults, json_lines, run, spec_file, write

import rollwrite
from rollwrite.core import files

posix = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and signals")
GAME = (EXAMPLES / "bulls-game.log").read_text()
WRITERS = [
    ("build wahoo -o", "old.pdf"),
    ("build raging-bulls -o", "old.png"),
    ("build wahoo -o", "old.dxf"),
    ("new wahoo --force -o", "old.toml"),
    ("generate --bulls 1 --force -o", "old.toml"),
    (f"check {EXAMPLES / 'bulls-game.log'} --draw", "old.svg"),
    ("simulate wahoo --games 2 --plot", "old.pdf"),
]


def limited(**limits):
    import resource

    def apply():
        for name, value in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return apply


@pytest.mark.slow
@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_a_missing_folder_and_a_folder_for_a_file(command, name):
    os.mkdir(name)
    for path, says in ((f"lost/{name}", "folder does not exist"), (name, "is a folder")):
        done = run(*command.split(), path)
        assert (done.returncode, os.listdir(), os.listdir(name)) == (2, [name], [])
        assert says in done.stderr


@pytest.mark.slow
@posix
@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_a_disk_that_fills_up_leaves_the_old_file_whole(command, name):
    write(name, "old")
    done = run(
        *command.split(), name, preexec_fn=limited(FSIZE=500), env={"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert (done.returncode, os.listdir(), Path(name).read_text()) == (2, [name], "old")
    assert "Cannot write" in done.stderr


@pytest.mark.parametrize(
    ("code", "says"), [(errno.EROFS, "read-only"), (errno.EACCES, "denied"), (errno.ENOSPC, "full")]
)
def test_the_systems_refusals_are_put_in_words(monkeypatch, code, says):
    def refuse(*_):
        raise OSError(code, "refused")

    write("old.log", "old")
    monkeypatch.setattr(files, "open", refuse, raising=False)
    with pytest.raises(rollwrite.RollwriteError, match=says):
        files.write_text("old.log", "new")
    assert Path("old.log").read_text() == "old"


def test_an_interrupted_set_of_files_changes_none_of_them():
    def contents():
        yield write("first.png", "old"), b"new"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        files.write_files(contents())
    assert (os.listdir(), Path("first.png").read_text()) == (["first.png"], "old")


@posix
def test_writing_keeps_a_link_and_the_permissions():
    os.chmod(write("real.log", "old"), 0o640)
    os.symlink("real.log", "link.log")
    files.write_text("link.log", "new")
    assert (Path("real.log").read_text(), os.stat("real.log").st_mode & 0o777) == ("new", 0o640)


def test_a_bad_spec_leaves_the_old_output_whole():
    write("spec.pdf", "old")
    assert run("build", spec_file(rules={"die": 99})).returncode == 2
    assert Path("spec.pdf").read_text() == "old"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("new wahoo -o x.toml", "x.toml"),
        ("new wahoo --log -o x.log", "x.log"),
        ("generate --bulls 1 -o x.toml", "x.toml"),
        ("simulate wahoo --games 1 --logs x", "x/game-1.log"),
    ],
)
def test_a_spec_or_log_is_replaced_only_by_force(command, name):
    write(name, "mine")
    done = run(*command.split())
    assert (done.returncode, Path(name).read_text()) == (2, "mine")
    assert "--force" in done.stderr
    assert run(*command.split(), "--force").returncode == 0
    assert Path(name).read_text("utf-8") != "mine"


def test_a_folder_given_as_a_log_or_spec():
    os.mkdir("folder")
    assert "is a folder" in run("build", "folder").stderr
    assert "no log or picture in this folder" in run("check", "folder").stderr


@posix
@pytest.mark.parametrize("games", [1, 2000])
def test_a_closed_pipe_ends_quietly(games):
    command = [*COMMAND, "check", "--json", write("log", GAME * games)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
def test_results_that_cannot_be_written():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*COMMAND, "templates"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (
        2,
        "Error: Cannot write the results: the disk is full. "
        "Free some space, or choose another disk.\n",
    )


@posix
def test_ctrl_c_ends_quietly_with_its_workers_and_leaves_the_old_file():
    write("old.pdf", "old")
    command = [
        *COMMAND,
        "simulate",
        "wahoo",
        "--games",
        "1000000",
        "--cores",
        "2",
        "--plot",
        "old.pdf",
        "--logs",
        "logs",
    ]
    # A test run in the background inherits an ignored Ctrl-C, so put it back.
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, process_group=0, preexec_fn=as_in_a_terminal
    ) as process:
        while not Path("logs/game-0000001.log").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert Path("old.pdf").read_text() == "old"
    assert not list(Path().rglob("*.tmp"))


def test_just_within_each_limit_of_a_log():
    assert check("field A|note: " + "x" * 9994).legal
    assert check("game: raging-bulls|" + "note: x|" * 99_999).legal


def test_after_fifty_problems_the_rest_are_counted():
    log = "field A\nbulls: 1,1 2,2 3,3\n" + "N1-N2\n" * 70 + "junk"
    done = run("check", "--json", "-", stdin=log)
    [game] = json_lines(done)
    assert (len(game["problems"]), game["more_problems"], done.returncode) == (50, 21, 2)
    assert "21 more problems" in run("check", "-", stdin=log).stdout


@pytest.mark.slow
def test_the_games_after_one_that_is_too_long_are_still_checked():
    long, after = rollwrite.check_text("game: raging-bulls\n" + "junk\n" * 100_005 + GAME)
    assert (faults(long)[-1], after.legal) == ((100_001, "syntax"), True)


def chain_of(depth):
    name = "raging-bulls"
    for level in range(depth):
        name = spec_file(name, f"{level}.toml")
    return name


def test_just_within_each_limit_of_a_spec():
    assert rollwrite.load_spec(chain_of(10)).title == "Raging Bulls"
    text = 'extends = "wahoo"\n#'
    assert rollwrite.load_spec(write("big.toml", text.ljust(1_000_000, "x"))).game == "wahoo"


FIELD = {"name": "A", "bulls": 1, "value": 1}
PAST_A_LIMIT = {
    "10,000 characters": lambda: ["check", write("log", b"game: wahoo\n" + b"x" * 15_000_000)],
    "100,000 lines": lambda: ["check", write("log", "game: wahoo\n" + "note: x\n" * 300_000)],
    "1 MB": lambda: ["build", write("big.toml", b"#" * 150_000_000)],
    "1 to 64": lambda: ["build", spec_file(fields=[FIELD] * 65)],
    "10 deep": lambda: ["build", chain_of(11)],
    "too deeply nested": lambda: ["build", write("deep.toml", "a = " + "[" * 400_000)],
    "not valid TOML": lambda: ["build", write("quotes.toml", "# é\n" + '"' + '\\"' * 400_000)],
    "too many dots": lambda: ["build", write("dots.toml", "a." * 400_000 + "a = 1")],
    "10,000 pages": lambda: ["build", "wahoo", "--copies", 10**9],
    "limit of 10,000 pages": lambda: ["build", "wahoo", "--copies", 9000, "--log-page"],
    "of 10,000 pages for one PDF": lambda: ["generate", "--count", 9000, "--copies", 2],
    "5 m a side": lambda: ["build", "wahoo", "--paper", "5001x100mm"],
    "64 million pixels": lambda: ["build", "wahoo", "--paper", "4x4m", "-o", "out.png"],
}


@posix
@pytest.mark.parametrize("limit", PAST_A_LIMIT)
@pytest.mark.slow
def test_past_a_limit_the_refusal_names_it_under_a_cap_on_memory_and_time(limit):
    done = run(*PAST_A_LIMIT[limit](), preexec_fn=limited(DATA=140_000_000, CPU=30))
    assert done.returncode == 2
    assert limit in done.stdout + done.stderr
    for path in Path().iterdir():
        path.unlink()


@posix
@pytest.mark.slow
def test_a_short_game_keeps_only_a_few_kilobytes():
    peak = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], "
        "stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )

    def kilobytes(games):
        lines = (
            f"game: raging-bulls\nplayer: Table {n}\nfield A\nbulls: 2,3 4,4 5,2\n3 5 5: N3-E5\n"
            for n in range(games)
        )
        command = [*COMMAND, "check", "--json", write("log", "".join(lines).encode())]
        return int(subprocess.check_output([sys.executable, "-c", peak, *command]))

    few, many = kilobytes(1000), kilobytes(11_000)
    assert (many - few) / 10_000 < 7


@posix
def test_an_endless_log_is_refused():
    done = run("check", "/dev/zero", preexec_fn=limited(DATA=400_000_000, CPU=30))
    assert (done.returncode, "limit of 200 MB" in done.stderr) == (2, True)
