"""The work that a browser keeps: it outlasts the browser's failures, and belongs to one site."""

import json

import pytest
from browsing import drop
from helpers import ROOT
from playwright.sync_api import expect
from scored_sheets import THREE_SHEETS, picture

pytestmark = pytest.mark.slow

RELEASED = json.loads((ROOT / "tests/browser/work-version-1.json").read_bytes())
RELEASED["files"]["art/@0123456789@cow.png"] = {"type": "image/png", "base64": "Y293"}
# As the releases that shared their storage wrote it.
PUT_RELEASED = """async ({parts, files}) => {
    for (const [name, part] of Object.entries(parts)) {
        localStorage["rollwrite." + name] = JSON.stringify(part);
    }
    const opening = indexedDB.open("rollwrite", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    await new Promise((resolve) => { opening.onsuccess = resolve; });
    const writing = opening.result.transaction("files", "readwrite");
    for (const [key, {type, base64}] of Object.entries(files)) {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;
        writing.objectStore("files").put({type, bytes}, key);
    }
    await new Promise((resolve) => { writing.oncomplete = resolve; });
}"""
# `failures` says how many of the next transactions fail, and `isFull` that localStorage is full.
FAILING = """{
    Object.assign(window, {connections: new Set(), failures: 0, isFull: false, asked: 0});
    const {transaction} = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        connections.add(this);
        if (failures-- > 0) this.close();
        return transaction.apply(this, given);
    };
    const {setItem} = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
        if (isFull && text.length > isFull) throw new DOMException("", "QuotaExceededError");
        setItem.call(this, key, text);
    };
    navigator.storage.persisted = async () => Boolean(sessionStorage.grants);
    navigator.storage.persist = async () => Boolean(++asked && sessionStorage.grants);
}"""


def saved_copy(app):
    """Without the time at which it was saved."""
    saved = json.loads(app.download(app.open("#/work").button("shell.save_work"))[1])
    del saved["parts"]["copy"]
    return saved


def offer_copy(app, saved):
    app.choose("shell.open_work", ("work.json", "application/json", json.dumps(saved).encode()))
    app.tap(app.button("shell.replace_yes"))


def test_a_copy_is_whole_or_fails_whatever_becomes_of_the_database(app):
    app.context.add_init_script(FAILING)
    page, alert = app.page, app.page.get_by_role("alert")
    drop(app.open("#/score"), {"a.jpg": picture(2, "Ola")})
    page.locator(".field.photo").wait_for()
    whole = saved_copy(app)
    assert len(whole["files"]) >= 4

    # iOS closes the connections of a page in the background, and may cut a transaction off.
    page.evaluate("for (const one of connections) one.close(); failures = 1")
    assert saved_copy(app) == whole

    downloads = []
    page.on("download", lambda one: downloads.append(one))
    page.evaluate("failures = Infinity")
    app.tap(app.button("shell.save_work"))
    expect(alert).to_have_text(app.words("shell.error_no_copy"))
    app.audit("work-no-copy")
    offer_copy(app, RELEASED)
    app.text("shell.error_not_replaced").wait_for()
    assert not downloads

    # A new picture is read all the same, and is stored once that can be done.
    drop(app.open("#/score"), {"b.jpg": picture(1, "Kuba")})
    expect(page.locator("h1")).to_have_text("Kuba")
    app.text("shell.storage_closed").wait_for()
    page.evaluate("failures = 0; dispatchEvent(new Event('visibilitychange'))")
    expect(app.text("shell.storage_closed")).to_have_count(0)
    page.reload()
    page.locator(".field.photo").wait_for()

    # What a full browser would not take is in the copy, and a copy too large replaces nothing.
    page.evaluate("isFull = 1")
    app.control("score.player").fill("Jakub")
    app.text("shell.storage_full").wait_for()
    later = saved_copy(app)
    assert len(later["files"]) == 2 * len(whole["files"])
    entries = later["parts"]["score"]["value"]["rounds"][0]["entries"]
    assert [entry["player"] for entry in entries] == ["Ola", "Jakub"]
    page.evaluate("isFull = 100_000")
    before = page.evaluate("({...localStorage})")
    offer_copy(app, RELEASED | {"parts": {"big": {"version": 1, "value": ["x" * 100_000]}}})
    app.text("shell.error_copy_too_large").wait_for()
    assert page.evaluate("({...localStorage})") == before
    assert saved_copy(app)["files"] == later["files"]


def test_a_copy_is_offered_after_a_round_unless_the_browser_promises_to_keep_it(app):
    app.context.add_init_script(FAILING)
    app.open("#/score").link("score.way_log").wait_for()
    assert app.page.evaluate("asked") == 0
    drop(app, {"week.log": THREE_SHEETS})
    app.tap(app.link("score.done"))
    assert app.page.evaluate("asked") == 1
    app.text("shell.no_copy_yet").wait_for()
    app.download(app.button("shell.save_work"))
    app.page.reload()
    year = app.page.evaluate("new Date().getFullYear()")
    expect(app.page.locator(".copy-offer .hint")).to_contain_text(str(year))
    app.page.evaluate("sessionStorage.grants = 'yes'")
    app.tap(app.button("score.next_round"))
    expect(app.page.locator(".copy-offer")).to_have_count(0)

    # A tab that slept through another's change does not save its old work over it.
    app.page.evaluate("""() => {
        const stored = JSON.parse(localStorage["rollwrite.score"]);
        stored.value.rounds[1].name = "June";
        localStorage["rollwrite.score"] = JSON.stringify(stored);
        dispatchEvent(new Event("visibilitychange"));
    }""")
    expect(app.page.locator("h1")).to_have_text("June")


class Sites:
    """The page as each of several static sites under one origin, which earlier releases shared."""

    def __init__(self, app, *visited):
        self.app, self.name = app, "none"
        source = (ROOT / "rollwrite/browser/page/transport.js").read_text("utf-8")
        assert "link: null" in source

        def as_site(route):
            body = source.replace("link: null", f'link: "{app.home}{self.name}/"')
            route.fulfill(body=body, content_type="text/javascript")

        app.page.route("**/transport.js", as_site)
        app.open("#/work").page.evaluate("localStorage.clear()")
        app.page.evaluate(PUT_RELEASED, RELEASED)
        for name in visited:
            app.page.evaluate("(name) => caches.open(name)", f"rollwrite {app.home}{name}/ bundles")

    def work_of(self, name):
        self.name = name
        self.app.open("#/work").page.reload()
        return saved_copy(self.app)

    def clear(self):
        self.app.tap(self.app.button("shell.clear_work"))
        self.app.tap(self.app.button("shell.clear_yes"))
        self.app.text("print.title").wait_for()


EMPTY = RELEASED | {"parts": {}, "files": {}}


def test_sites_that_shared_their_work_each_get_all_of_it_and_clear_only_their_own(app):
    sites = Sites(app, "4b", "4b/club", "5a")
    assert sites.work_of("4b/club") == RELEASED
    assert sites.work_of("4b") == RELEASED
    sites.clear()
    assert sites.work_of("4b") == EMPTY
    assert sites.work_of("5a") == RELEASED
    assert sites.work_of("new") == EMPTY
    sites.work_of("5a")
    sites.clear()
    assert sites.work_of("4b/club") == RELEASED
    sites.clear()
    assert "Ola" in json.dumps(RELEASED)
    assert "Ola" not in app.page.evaluate("JSON.stringify(localStorage)")


def test_a_site_with_no_room_for_its_copy_keeps_the_work_and_never_clears_anothers(app):
    app.context.add_init_script(FAILING + "isFull = sessionStorage.isFull && 100")
    sites = Sites(app, "4b", "5a")
    app.page.evaluate("sessionStorage.isFull = 'yes'")
    assert sites.work_of("4b") == RELEASED
    sites.clear()
    assert sites.work_of("4b") == EMPTY
    assert sites.work_of("5a") == RELEASED


def test_the_pictures_of_a_later_versions_work_are_not_tidied_away(app):
    files = {"score/abc/file": {"type": "image/png", "base64": "Y293"}}
    later = RELEASED | {"parts": {"score": {"version": 99, "value": {}}}, "files": files}
    app.open("#/work").page.evaluate(PUT_RELEASED, later)
    app.open("#/score").text("shell.storage_later").wait_for()
    assert saved_copy(app) == later


def test_a_file_that_comes_during_the_tidying_stays(app):
    kept = app.open("#/work").page.evaluate("""async () => {
        const {keptFiles} = await import("./shell/store.js");
        await keptFiles.put("old", new Blob(["1"]));
        const late = Object.assign(new Blob(), {arrayBuffer: async () => new ArrayBuffer(1)});
        await Promise.all([keptFiles.tidy(() => true), keptFiles.put("new", late)]);
        return keptFiles.keys();
    }""")
    assert kept == ["new"]
