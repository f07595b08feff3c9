"""Fetching the pinned packages with pip and npm, and keeping what was fetched or made.

This needs nothing but Python itself, since it installs the rest.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from zipfile import ZipFile

WEB = Path(__file__).resolve().parents[1]
ROOT = WEB.parent
PINS = WEB / "packages"
CACHE = Path(os.environ.get("ROLLWRITE_SITE_CACHE") or WEB / ".cache").resolve()
# Those of the pinned Pyodide.
_TARGET = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")

Files = dict[str, bytes]


class CannotBuild(Exception):
    """Its text says why, and what to do."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(doing: str, program: str | Path, *arguments: str | Path, folder: Path = ROOT) -> None:
    if not (found := shutil.which(program)):
        raise CannotBuild(f"{program} is not on the PATH. Install Node.js, which brings npm.")
    done = subprocess.run(
        [found, *arguments], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise CannotBuild(f"{doing} failed:\n{done.stdout}{done.stderr}".rstrip())


def digest(files: Mapping[str, bytes]) -> str:
    whole = hashlib.sha256()
    for name in sorted(files):
        whole.update(name.encode() + hashlib.sha256(files[name]).digest())
    return whole.hexdigest()[:12]


def files_in(folder: Path) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def unzipped(archive: Path) -> Files:
    with ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def kept(name: str, inputs: Mapping[str, bytes], fill: Callable[[Path], object]) -> Path:
    """A folder that `fill` fills, unless it did so for these same inputs the last time."""
    folder = CACHE / name / digest(inputs)
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Under another name until it is whole, in case the build is interrupted.
        with tempfile.TemporaryDirectory(dir=CACHE) as temporary:
            (new := Path(temporary) / "new").mkdir()
            fill(new)
            if not folder.is_dir():
                for old in folder.parent.iterdir():
                    shutil.rmtree(old)
                new.rename(folder)
    return folder


def _pins(*names: str) -> Files:
    return {name: (PINS / name).read_bytes() for name in names}


def _python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def tools_python() -> Path:
    def install(folder: Path) -> None:
        say("Installing the build's own tools")
        run("Making an environment", sys.executable, "-m", "venv", folder)
        wanted = ("--only-binary=:all:", "-r", PINS / "tools.txt")
        run("Installing the tools", _python_in(folder), "-I", "-m", "pip", "install", *wanted)

    python = f"{sys.base_prefix} {sys.version}".encode()
    return _python_in(kept("tools", _pins("tools.txt") | {"python": python}, install))


def wheels() -> dict[str, Path]:
    """Each pinned wheel, by its project's name. pip checks the hashes."""

    def download(folder: Path) -> None:
        say("Fetching the wheels")
        only = ("--require-hashes", "--no-deps", "--only-binary=:all:", *_TARGET)
        wanted = ("-r", PINS / "wheels.txt", "-d", folder)
        run("Fetching the wheels", sys.executable, "-m", "pip", "download", *only, *wanted)

    folder = kept("wheels", _pins("wheels.txt"), download)
    return {path.name.partition("-")[0].lower(): path for path in sorted(folder.glob("*.whl"))}


def node_modules() -> Path:
    """npm checks the lock file's hashes."""
    pins = _pins("package.json", "package-lock.json")

    def install(folder: Path) -> None:
        say("Fetching Pyodide and the QR reader")
        write_files(folder, pins)
        run("Fetching from npm", "npm", "ci", "--ignore-scripts", "--no-audit", folder=folder)

    return kept("npm", pins, install) / "node_modules"


def own_wheel() -> Files:
    with tempfile.TemporaryDirectory() as folder:
        making = ("-m", "hatchling", "build", "-t", "wheel", "-d", folder)
        run("Making rollwrite's wheel", sys.executable, *making)
        return unzipped(next(Path(folder).glob("*.whl")))
