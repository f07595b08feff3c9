"""The page's homes, and a browser to open them in."""

import shutil

import pytest
from browsing import PATIENCE, App, chromium, lacking, serving
from hosting import build_site, hosting

UNUSED_FEATURES = [
    # Chromium starts a process for these in each new profile, although it shows no window.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Our list replaces Playwright's, which has these.
    *("PaintHolding", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying"),
    *("LensOverlay", "AimEnabled", "PreconnectToSearch"),
]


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


@pytest.fixture(scope="session")
def server_address(tmp_path_factory):
    with serving(folder=tmp_path_factory.mktemp("home")) as (_, address):
        yield address


@pytest.fixture(scope="session")
def site_address(built_site):
    with hosting(built_site) as host:
        yield host.address


@pytest.fixture
def home(request):
    """The page's address: the server's, unless the test is marked `in_both_homes`."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'server')}_address")


@pytest.fixture(scope="session")
def browser():
    if not chromium():
        lacking("no Chromium is on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    flags = ["--disable-gpu", f"--disable-features={','.join(UNUSED_FEATURES)}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=flags)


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


@pytest.fixture
def app(request, new_app):
    """On a phone, unless the test is marked `at_both_sizes`."""
    return new_app(getattr(request, "param", "phone"))


@pytest.fixture(params=[("phone", "pl-PL"), ("laptop", "en-GB")], ids="-".join)
def every_app(request, new_app):
    """For auditing screens at each size and in each language. Polish is the harder to fit."""
    return new_app(*request.param)
