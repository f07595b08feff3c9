"""The page's homes, and a browser to open them in."""

import os
import shutil

import pytest
from browsing import PATIENCE, App, chromium, lacking, serving
from hosting import build_site, hosting

# Every browser test runs in each home.
HOMES = ["server", pytest.param("site", marks=pytest.mark.slow)]


def pytest_collection_modifyitems(config, items):
    """The layout is the same in both homes, and each visit to the static one starts Python anew.

    So there a test runs only on the phone, unless ROLLWRITE_EVERY_SIZE is set.
    """

    def is_repeat(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        sizes = given.get("app", "phone"), given.get("every_app", ("phone", "pl-PL"))
        return given.get("home") == "site" and sizes != ("phone", ("phone", "pl-PL"))

    if not os.environ.get("ROLLWRITE_EVERY_SIZE"):
        config.hook.pytest_deselected(items=[item for item in items if is_repeat(item)])
        items[:] = [item for item in items if not is_repeat(item)]


@pytest.fixture(scope="session")
def built_site(tmp_path_factory, worker_id):
    """The static site's folder, built once for all of pytest's workers."""
    if not shutil.which("npm"):
        lacking("npm is not on the PATH")
    fcntl = pytest.importorskip("fcntl")
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "site"
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            done = build_site(folder)
            assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="session", params=HOMES)
def home(request, browser, tmp_path_factory):
    """The page's address."""
    if request.param == "site":
        with hosting(request.getfixturevalue("built_site")) as host:
            yield host.address
    else:
        with serving(folder=tmp_path_factory.mktemp("home")) as (_, address):
            yield address


@pytest.fixture(scope="session")
def browser():
    if not chromium():
        lacking("no Chromium is on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@pytest.fixture
def new_app(browser, home):
    """Makes an `App` with a profile of its own. A script's error in any of them fails the test."""
    apps = []

    def make(size="phone", locale="en-GB"):
        apps.append(App(browser, home, size, locale))
        return apps[-1]

    yield make
    for app in apps:
        app.context.close()
    assert not [fault for app in apps for fault in app.faults]


@pytest.fixture(params=["phone", pytest.param("laptop", marks=pytest.mark.slow)])
def app(request, new_app):
    return new_app(request.param)


@pytest.fixture(
    params=[(size, locale) for size in ("phone", "laptop") for locale in ("en-GB", "pl-PL")],
    ids="-".join,
)
def every_app(request, new_app):
    """At both sizes and in both languages, for auditing screens."""
    return new_app(*request.param)
