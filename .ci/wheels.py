"""Check that installing rollwrite needs no compiler: every dependency has a wheel everywhere.

Give requirements as arguments to check those in place of the project's own.
pip follows the environment markers of this computer, whatever platform it is asked about.
"""

import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.15")  # the oldest and the newest
# pip takes older macOS tags by itself, but must be told each version of glibc.
PLATFORMS = {
    "Windows": ["win_amd64"],
    "macOS": ["macosx_14_0_arm64"],
    "Linux": ["manylinux2014_x86_64", *(f"manylinux_2_{n}_x86_64" for n in range(17, 35))],
}


def pip_error(requirements: list[str], python: str, system: str) -> str:
    """What pip says if it cannot resolve the requirements from wheels alone, or else nothing."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
        command += ["--only-binary=:all:", "--python-version", python]
        command += [f"--platform={tag}" for tag in PLATFORMS[system]]
        done = subprocess.run([*command, *requirements], capture_output=True, text=True)
    return f"Python {python} on {system}:\n{done.stderr}" if done.returncode else ""


def main() -> None:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    requirements = sys.argv[1:] or project["project"]["dependencies"]
    with ThreadPoolExecutor(3) as pool:
        errors = pool.map(lambda each: pip_error(requirements, *each), product(PYTHONS, PLATFORMS))
    sys.exit("".join(errors) or None)


if __name__ == "__main__":
    main()
