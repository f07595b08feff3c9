"""What `web/build` makes, and what it refuses."""

import json
import os
import re
import shutil

import pytest
from helpers import ROOT
from hosting import build_site, compressed_size

from rollwrite.browser.request import page_words

PINS = ROOT / "web/packages"


def pinned(name):
    return dict(re.findall(r"(?m)^([\w-]+)==(\S+)", (PINS / name).read_text()))


def test_every_package_in_the_site_is_pinned_by_version_and_hash():
    lines = [line for line in (PINS / "wheels.txt").read_text().splitlines() if line[0] != "#"]
    assert all(re.fullmatch(r"[\w-]+==\S+ --hash=sha256:[0-9a-f]{64}", line) for line in lines)
    _, *packages = json.loads((PINS / "package-lock.json").read_text())["packages"].values()
    assert all(one["integrity"].startswith("sha512-") and "resolved" not in one for one in packages)


def test_the_ready_pdfs_are_made_by_the_versions_that_the_site_runs():
    wheels, tools = pinned("wheels.txt"), pinned("tools.txt")
    shared = wheels.keys() & tools.keys()
    assert "reportlab" in shared
    assert {name: tools[name] for name in shared} == {name: wheels[name] for name in shared}


def test_the_site_asks_only_for_words_that_exist():
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "web/page").rglob("*.js"))
    words = page_words("en")
    asked = set(re.findall(r'"(site\.[a-z_]+)"', scripts))
    kinds = set(re.findall(r'(?:Failure\(|broken: )"(\w+)"', scripts))
    assert len(asked) > 8
    assert len(kinds) > 5
    assert not asked - words.keys()
    assert all(
        {f"shell.error_{kind}", f"site.shell__error_{kind}"} & words.keys() for kind in kinds
    )


@pytest.mark.slow
def test_python_is_at_most_11_mb_and_the_whole_site_under_25(built_site):
    listing = re.search(r"bundles = (.*);", (built_site / "site/contents.js").read_text())[1]
    first = [built_site / one["file"] for one in json.loads(listing) if not one["late"]]
    assert 5e6 < sum(map(compressed_size, first)) <= 11e6
    assert sum(compressed_size(path) for path in built_site.rglob("*") if path.is_file()) < 25e6


@pytest.mark.slow
def test_the_site_holds_the_licence_of_each_package(built_site):
    page = (built_site / "licences.html").read_text("utf-8").lower()
    sections = {part.split()[0]: part for part in page.split("<h2>")[1:]}
    assert sections.keys() == {"rollwrite", "pyodide", "zxing-wasm", *pinned("wheels.txt")}
    assert all("copyright" in part.partition("<pre>")[2] for part in sections.values())
    assert "mozilla public license" in sections["pyodide"]
    assert "sil open font license" in sections["rollwrite"]


@pytest.mark.slow
def test_a_build_replaces_no_file_of_the_users(built_site, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = build_site(tmp_path)
    assert (done.returncode, os.listdir(tmp_path)) == (1, ["index.html"])
    assert "index.html is not from an earlier build" in done.stderr
    assert "is a file" in build_site(tmp_path / "index.html").stderr
    assert "not a site's address" in build_site("new", "--address", "example.org").stderr
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.slow
def test_a_wheel_with_another_hash_stops_the_build(built_site, tmp_path):
    shutil.copytree(ROOT / "web", "web", ignore=shutil.ignore_patterns(".*"))
    os.symlink(ROOT / "rollwrite", "rollwrite")
    cache = os.environ.get("ROLLWRITE_SITE_CACHE") or ROOT / "web/.cache"
    os.mkdir("cache")
    os.symlink(os.path.abspath(f"{cache}/tools"), "cache/tools")
    line = f"tomlkit=={pinned('wheels.txt')['tomlkit']} --hash=sha256:{'0' * 64}"
    (tmp_path / "web/packages/wheels.txt").write_text(line)
    env = os.environ | {"ROLLWRITE_SITE_CACHE": str(tmp_path / "cache")}
    done = build_site("site", root=tmp_path, env=env)
    assert (done.returncode, os.path.exists("site")) == (1, False)
    assert "DO NOT MATCH THE HASHES" in done.stderr
    assert "Traceback" not in done.stderr
