"""What the frame does for every screen: nothing under its bars, and no harm in a double tap."""

import re
from urllib.parse import quote

import pytest
from browsing import IN_SIGHT
from helpers import ROOT
from playwright.sync_api import expect
from screen_games import changed, press, resume, settle

# Safari knows these only with its prefix, in some or all of the versions that run the page.
PREFIXED = "user-select text-size-adjust box-decoration-break backdrop-filter hyphens line-clamp"
STYLES = [
    *(ROOT / "rollwrite/browser").rglob("*.css"),
    *(file for file in (ROOT / "web").rglob("*.css") if ".cache" not in file.parts),
]


def unprefixed(css):
    return [
        f"{name}: {value}"
        for block in re.findall(r"\{([^{}]*)\}", css)
        for name, value in re.findall(r"([\w-]+):\s*([^;]+);", block)
        if name in PREFIXED.split() and f"-webkit-{name}: {value};" not in block
    ]


def test_styles_have_the_prefixes_that_safari_needs():
    assert unprefixed("a { -webkit-user-select: none; } b { user-select: none; }")
    assert len(STYLES) > 5
    assert not [(file.name, one) for file in STYLES for one in unprefixed(file.read_text("utf-8"))]


@pytest.mark.slow
@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_the_focus_never_lies_under_a_bar(new_app, size):
    app = new_app(size).open("#/design/edit/wahoo?tab=rules")
    app.page.evaluate("for (const one of document.querySelectorAll('details')) one.open = true")
    app.page.locator("main :is(button, summary, textarea)").last.focus()
    for key in ["Shift+Tab"] * 25 + ["Tab"] * 25:
        app.page.keyboard.press(key)
        focused = app.page.locator(":focus")
        assert focused.evaluate(IN_SIGHT), focused.evaluate("(one) => one.outerHTML")


@pytest.mark.slow
def test_what_a_screen_has_to_say_comes_out_from_under_the_bar(new_app):
    app = new_app(locale="pl-PL")
    resume(app, "raging-bulls", ["field 2,3 4,4 5,2", "3 5 5"])
    app.in_sight(app.button("play.hint"))
    app.tap(app.button("play.hint"))
    app.button("play.draw_hint").wait_for()
    app.in_sight(app.page.locator(".saying"))
    press(app, "W5")
    press(app, "E5")
    app.in_sight(app.page.get_by_role("alert"))

    app.open("#/score/new/raging-bulls")
    for name in ["2,3", "4,4", "5,2", "W5", "E5"]:
        app.tap(name)
    app.in_sight(app.page.locator(".note.fault").first)

    gaps = [("post", f"{side}{n}") for side in "NE" for n in range(1, 7)]
    app.open("#/design/edit/" + quote(changed("little-calves", *gaps)))
    app.page.locator(".note.warning").wait_for()
    app.tap("S6")
    settle(app)
    app.in_sight(app.page.locator(".note.warning"))

    # To scroll to it from here would take away the control that is being used.
    app.tap(app.page.locator("summary", has_text=app.words("design.group_rules")))
    far_below = app.control("design.set_close_posts")
    app.tap(far_below)
    said = app.page.locator(".toast").inner_text()
    expect(app.page.locator(".note.warning")).to_have_text(said)
    expect(far_below).to_be_in_viewport()


@pytest.mark.slow
def test_a_double_tap_does_not_press_what_the_first_tap_put_there(app):
    people = {"red": "person", "green": "person"}
    resume(app, "wahoo", [], people, ownDie=True)
    six = app.page.get_by_role("button", name="6", exact=True)
    app.double_tap(six, app.text("play.roll_for_start", name="Green").wait_for)
    settle(app)
    expect(app.page.locator(".recent li")).to_have_count(1)

    resume(app, "wahoo", ["6", "1"], people)
    app.double_tap(app.button("play.roll_die"), app.button("play.pass").wait_for)
    settle(app)
    press(app, app.button("play.pass"))
    expect(app.text("play.to_roll", name="Green")).to_be_visible()

    # A button that stays what it was counts both taps.
    app.open("#/design/edit/raging-bulls")
    label = app.words("design.set_value")
    before = int(app.page.get_by_role("textbox", name=label).input_value())
    app.double_tap(app.button("shell.more", label=label))
    expect(app.page.get_by_role("textbox", name=label)).to_have_value(str(before + 2))

    app.open("#/print/raging-bulls?puzzles=a")
    app.page.route("**/print.file", lambda route: None)  # it is never finished
    get_pdf = app.page.locator(".action-bar .primary", has_text="PDF")
    app.double_tap(get_pdf, app.button("shell.stop").wait_for)
    app.page.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
    expect(app.button("shell.stop")).to_be_visible()


@pytest.mark.slow
def test_a_late_answer_does_not_undo_going_to_another_screen(app):
    # The address changes at once, and the page hears of it a moment later. Here it never does.
    app.page.add_init_script("onhashchange = (event) => event.stopImmediatePropagation()")
    app.open("#/design/edit/raging-bulls")
    held = []
    app.page.route("**/design.edit", lambda route: held.append(route))
    with app.page.expect_request("**/design.edit"):
        app.tap(app.button("shell.more", label=app.words("design.set_value")))
    app.page.evaluate("location.hash = '#/print'")
    held[0].continue_()
    app.page.locator('.editor[aria-busy="false"]').wait_for()
    assert app.page.evaluate("location.hash") == "#/print"
