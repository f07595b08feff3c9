"""Score, in a real browser."""

import csv
import io
import json
import re
from urllib.parse import quote

import pdfplumber
import pytest
from browsing import ask, at_both_sizes, drop, in_both_homes, league_from_files
from helpers import ROOT, check, write
from playwright.sync_api import expect
from scored_sheets import (
    THREE_SHEETS,
    TOTALS,
    blank_picture,
    doubtful_picture,
    game,
    picture,
    printed,
    scanners_pdf,
)
from workbooks import xlsx

import rollwrite

MARKUP = "<img src=x onerror=alert(1)>"
WEEK_TWO = THREE_SHEETS.replace(b"Table 1", b"X").replace(b"Table 3", b"Table 1")
# One pen, round the bull at 3,1.
BULLS, FENCES = "5,1 3,1 5,6", "N3-W4 W2-E3 N1-S3 E2-W5 W1-S1"


def jpeg(name, content):
    return name, "image/jpeg", content


def log(name, content):
    return name, "text/plain", content


def tap_all(app, marks):
    for name in re.split("[ -]", marks):
        app.tap(name)


def total(app):
    return app.page.locator(".total .box")


def points(app):
    return app.page.locator(".places .points")


def add(app, *files):
    app.choose("score.choose_short", *files)


def drop_from_disk(app, *paths):
    """Only the browser itself can drop a folder."""
    chromium = app.context.new_cdp_session(app.page)
    data = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        chromium.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 200, "data": data})


@pytest.mark.slow
@at_both_sizes
def test_a_pasted_log_is_scored_and_its_table_downloaded(app):
    app.open("#/score")
    app.tap(app.link("score.way_log"))
    app.control("score.log_box").fill(THREE_SHEETS.decode())
    expect(app.page.locator(".summary")).to_contain_text("125")
    app.tap(app.link("score.done"))
    expect(points(app)).to_have_text([*map(str, TOTALS)])
    name, content = app.download(app.button("score.as_csv"))
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert name == "Round 1.csv"
    assert [row[:3] for row in rows[1:]] == [
        [str(n), f"Table {n}", str(score)] for n, score in enumerate(TOTALS, 1)
    ]


@at_both_sizes
def test_taps_are_scored_at_once_and_outlast_a_reload(app):
    app.open("#/score/new/raging-bulls")
    tap_all(app, f"{BULLS} {FENCES}")
    expect(app.page.locator(".pen")).to_have_count(1)
    expect(total(app)).to_have_text("12")
    tap_all(app, "W5-E5")
    expect(app.page.locator(".note.fault")).to_contain_text("runs through the bull")
    app.tap(app.button("shell.undo"))
    expect(app.page.locator(".note.fault")).to_have_count(0)
    app.page.reload()
    expect(app.page.locator(".fence")).to_have_count(5)
    expect(total(app)).to_have_text("12")


@pytest.mark.slow
def test_a_whole_sheet_tapped_in_gives_a_log_that_check_agrees_with(app):
    app.open("#/score")
    app.tap(app.link("score.way_new"))
    app.tap(app.page.get_by_role("button", name="Raging Bulls"))
    for bulls, fences in game(1).fields.values():
        tap_all(app, " ".join([*(f"{row},{column}" for row, column in bulls), *fences]))
        app.tap(app.page.locator(".action-bar .primary"))
    app.tap(app.button("score.hammer_crossed", n=1))
    expect(total(app)).to_have_text("115")
    app.control("score.player").fill("../Ola: 4b?")
    name, content = app.download(app.button("score.as_log"))
    result = check(content.decode())
    assert (name, result.legal, result.data["total"]) == ("Ola 4b.log", True, 115)
    with pdfplumber.open(io.BytesIO(app.download(app.button("score.as_pdf"))[1])) as document:
        assert "115" in document.pages[0].extract_text()
    app.tap(app.button("score.done"))
    expect(points(app)).to_have_text(["115"])
    app.page.go_back()
    expect(total(app)).to_have_text("115")


@pytest.mark.slow
def test_a_field_is_filled_by_keyboard_alone(new_app):
    app = new_app("laptop").open("#/score/new/raging-bulls")
    keyboard, focused = app.page.keyboard, app.page.locator(":focus")
    for _ in range(20):
        keyboard.press("Tab")
        if focused.get_attribute("data-name"):
            break
    # From N1: a bull at 1,1, and then a fence from W1 to N2.
    for key in ("Down", "Enter", "Left", "Enter", "Right", "Right", "Up", "Enter"):
        keyboard.press(key if key == "Enter" else f"Arrow{key}")
    expect(focused).to_have_accessible_name("Post N2, fenced to W1")
    expect(app.button("field.bull", row=1, column=1)).to_be_visible()
    expect(app.page.locator("#spoken")).to_contain_text("Fence W1–N2.")


@pytest.mark.slow
@pytest.mark.parametrize("sheet", ["raging-bulls", "little-calves", "big-ranch"])
def test_every_post_is_as_wide_as_a_thumb(new_app, sheet):
    app = new_app("phone").open(f"#/score/new/{sheet}")
    posts = app.page.locator(".field-ground button[aria-pressed]")
    posts.first.wait_for()
    if sheet == "big-ranch":
        assert (
            min(min(post.bounding_box()[k] for k in ("width", "height")) for post in posts.all())
            > 35
        )
        app.tap(app.button("field.enlarge"))
    sizes = [post.bounding_box() for post in posts.all()]
    assert min(min(box["width"], box["height"]) for box in sizes) > 43.9


@pytest.mark.slow
@in_both_homes
def test_a_picture_is_scored_and_a_tap_mends_a_doubt(app):
    app.open("#/score")
    add(app, jpeg("IMG_1.jpg", doubtful_picture()))
    expect(app.page.locator("h1")).to_have_text("Ola")
    expect(app.page.locator(".field.photo .fence.doubt")).to_have_count(1)
    app.tap(app.button("score.no"))
    expect(app.page.locator(".question")).to_have_count(0)
    expect(total(app)).not_to_have_text("125")
    app.tap(app.button("shell.undo"))
    app.page.reload()
    app.tap(app.button("score.yes"))
    expect(total(app)).to_have_text("125")
    expect(app.page.locator(".field.photo")).to_be_visible()


@pytest.mark.slow
@in_both_homes
def test_a_scanners_pdf_a_workbook_and_bad_files_are_taken_together(app):
    lines = THREE_SHEETS.decode().split("\n\n")[2].splitlines()
    app.open("#/score")
    add(
        app,
        ("class.pdf", "application/pdf", scanners_pdf(picture(0, MARKUP), picture(1))),
        ("table.png", "image/png", blank_picture()),
        ("third.xlsx", "application/octet-stream", xlsx(Games=[[line] for line in lines])),
        ("junk.bin", "application/octet-stream", bytes(range(256)) * 9),
    )
    expect(points(app)).to_have_text([re.compile(f"^{score}") for score in TOTALS])
    players = [MARKUP, "class.pdf, page 2", "Table 3", "table.png"]
    expect(app.page.locator(".player")).to_have_text(players)
    expect(app.page.locator(".note.fault", has_text="table.png")).to_contain_text("No Raging Bulls")
    expect(app.page.get_by_role("alert")).to_contain_text("junk.bin")
    expect(app.page.locator("img[onerror]")).to_have_count(0)


@pytest.mark.slow
def test_thirty_dropped_pictures_show_progress_and_outlast_a_stop_and_a_reload(new_app):
    app = new_app("laptop").open("#/score")
    # A byte past its end makes each a picture of its own.
    drop(app, {f"IMG_{n}.jpg": picture(1) + bytes([n]) for n in range(30)})
    expect(app.page.locator("progress")).to_have_attribute("max", "30")
    app.tap(app.page.locator(".places a").first)
    expect(total(app)).to_have_text("115")
    app.page.go_back()
    app.tap(app.button("shell.stop"))
    app.button("score.carry_on").wait_for()
    app.page.reload()
    expect(points(app)).to_have_count(30, timeout=600_000)
    assert {text.rstrip("?") for text in points(app).all_inner_texts()} == {"115"}


@pytest.mark.slow
def test_a_sheets_qr_link_opens_it_with_its_player_and_round(app):
    import pypdfium2
    import zxingcpp

    pdf, _ = printed("Łucja", "muddy-meadows", link=app.home, round="Week 2")
    [code] = zxingcpp.read_barcodes(pypdfium2.PdfDocument(pdf)[0].render(4).to_pil())
    app.open(code.text.removeprefix(app.home))
    expect(app.page.locator("h1")).to_have_text("Łucja")
    expect(app.button("field.pond", row=3, column=4)).to_be_visible()
    tap_all(app, "N1-S1")
    expect(app.control("score.in_round").locator("option:checked")).to_have_text("Week 2")


def two_rounds(app):
    app.open("#/score")
    for name, content in (("week1.log", THREE_SHEETS), ("week2.log", WEEK_TWO)):
        if content is WEEK_TWO:
            app.tap(app.button("score.next_round"))
            app.text("score.empty_round").wait_for()
        add(app, log(name, content))
        app.tap(app.link("score.done"))
        expect(points(app)).to_have_count(3)


@pytest.mark.slow
@in_both_homes
def test_rounds_make_a_league(app):
    import zipfile

    two_rounds(app)
    app.tap(app.link("score.league"))
    totals = app.page.locator(".league td:nth-child(3)")
    expect(totals).to_have_text(["230", "229", "125", "104"])
    app.tap(app.button("shell.more", label="Rounds to drop"))
    expect(totals).to_have_text(["125", "125", "115", "104"])
    name, workbook = app.download(app.button("score.as_xlsx"))
    assert name.endswith(".xlsx")
    assert b"Table 2" in zipfile.ZipFile(io.BytesIO(workbook)).read("xl/sharedStrings.xml")
    with pdfplumber.open(io.BytesIO(app.download(app.button("score.as_pdf"))[1])) as document:
        assert "(104)" in document.pages[0].extract_text()


def game_log(index, player, round_name):
    moves = THREE_SHEETS.decode().split("\n\n")[index]
    return re.sub("player: .*", f"player: {player}\nround: {round_name}", moves).encode()


def test_games_go_to_the_rounds_that_they_name_and_can_be_moved(app):
    files = {
        "a.log": game_log(0, "Ola", "Week 10"),
        "b.log": game_log(1, "Ola", "Week 2"),
        "c.log": game_log(2, "Kuba", "week 2"),
        "d.log": game_log(2, "Kuba", "week 2"),
    }
    assert league_from_files(app, files) == [
        ["1", "Ola", "115", "125", "240"],
        ["2", "Kuba", "104", "–", "104"],
    ]
    app.tap(app.link("shell.back"))
    expect(app.page.locator("button.chip")).to_have_text(["Week 2", "Week 10"])
    app.tap(app.page.get_by_role("button", name="Week 2"))
    app.tap(app.page.locator(".places a", has_text="Kuba"))
    app.link("score.done").wait_for()  # the screen that is being left has "Rounds"
    app.control("score.in_round").select_option(label="Week 10")
    app.tap(app.link("score.done"))
    expect(points(app)).to_have_text(["125", "104"])
    app.tap(app.link("score.league"))
    expect(app.page.locator(".league tbody tr").last).to_have_text("2Kuba104–104")


@pytest.mark.slow
def test_a_dropped_folder_is_read_a_sheet_is_named_and_next_weeks_get_a_round(new_app, tmp_path):
    app = new_app().open("#/score")
    folder = tmp_path / "class"
    (folder / "later").mkdir(parents=True)
    for name, content in {
        "1.jpg": picture(0, "Ola"),
        "1 copy.jpg": picture(0, "Ola"),
        "2.jpg": picture(2),
        "Thumbs.db": b"\0\1",
        "later/1.jpg": picture(1, "Ola"),
    }.items():
        (folder / name).write_bytes(content)
    app.page.evaluate("""async () => {
        (await import("./shell/class-list.js")).classList.value.names = ["Ola", "Kuba"];
    }""")
    drop_from_disk(app, folder)
    expect(points(app)).to_have_text(["125", "115", "104?"])
    expect(app.page.locator("progress, [role=alert]")).to_have_count(0)
    app.audit("score-offer")
    app.tap(app.link("score.look"))
    app.page.get_by_role("img", name=app.words("score.name_crop")).wait_for()
    app.audit("score-name")
    app.tap(app.page.get_by_role("button", name="Kuba"))
    expect(total(app)).to_have_text("104")
    app.tap(app.button("score.done"))
    app.tap(app.button("score.to_new_round", n=1))
    expect(points(app)).to_have_text(["115"])
    app.tap(app.page.get_by_role("button", name="Round 1"))
    expect(app.page.locator(".player")).to_have_text(["Ola", "Kuba"])
    assert app.download(app.button("score.hand_back"))[0] == "Round 1 – to hand back.pdf"


@pytest.mark.slow
@in_both_homes
def test_work_is_saved_cleared_and_brought_back(app):
    app.open("#/score")
    add(app, jpeg("a.jpg", picture(2, "Ola")))
    expect(total(app)).to_have_text("104")
    place = app.page.url.removeprefix(app.home)
    app.open("#/work")
    _, saved = app.download(app.button("shell.save_work"))
    app.tap(app.button("shell.clear_work"))
    app.tap(app.button("shell.clear_yes"))
    app.text("print.title").wait_for()
    app.open(place)
    app.text("score.gone").wait_for()
    app.open("#/work")
    app.choose("shell.open_work", ("other.json", "application/json", b'{"a": 1}'))
    app.text("shell.error_not_work").wait_for()
    app.choose("shell.open_work", ("work.json", "application/json", saved))
    app.tap(app.button("shell.replace_yes"))
    app.tap(app.page.locator(".places a"))
    expect(app.page.locator(".field.photo")).to_be_visible()
    expect(total(app)).to_have_text("104")


@pytest.mark.slow
@in_both_homes
def test_work_kept_by_the_first_version_still_opens_and_a_later_ones_is_left_whole(new_app):
    app = new_app().open("#/work")
    saved = (ROOT / "tests/browser/work-version-1.json").read_bytes()
    app.choose("shell.open_work", ("work.json", "application/json", saved))
    app.tap(app.button("shell.replace_yes"))
    expect(points(app)).to_have_text(["12?", "9"])
    expect(app.page.locator(".note.fault")).to_contain_text("IMG_2.jpgField C is cut off.")
    # Its `lenient: false` was only the default of its day.
    add(app, log("slip.log", THREE_SHEETS.split(b"\n\n")[0].replace(b"E1-S5", b"W4-E4 E1-S5")))
    app.tap(app.link("score.done"))
    expect(points(app)).to_have_text(["125*", "12?", "9"])
    app.text("score.this_round").first.click()
    app.tap(app.control("score.strict"))
    expect(points(app)).to_have_text(["12?", "9", "0!"])
    app.page.reload()
    expect(app.page.locator("h1")).to_have_text("May")
    expect(app.page.locator(".player")).to_have_text(["Ola", "Log 2", "Table 1", "IMG_2.jpg"])
    later = json.dumps({"version": 99, "value": {"all": "new"}})
    [key] = app.page.evaluate("Object.keys(localStorage).filter((key) => key.endsWith('score'))")
    app.page.evaluate("([key, later]) => localStorage.setItem(key, later)", [key, later])
    app.open("#/score/new/raging-bulls").page.reload()
    app.tap("2,3")
    app.text("shell.storage_later").wait_for()
    assert app.page.evaluate("(key) => localStorage[key]", key) == later


@pytest.mark.slow
def test_a_picture_that_does_not_say_which_sheet_it_is_asks(app):
    from simulated_pictures import Drawn, picture_of

    spec = 'extends = "quick-round-up"\n[layout]\nqr = false\n'
    pdf = ask("print.file", {"sheet": spec, "options": {"paper": "a4"}})[1].popitem()[1]
    drawn = Drawn({"A": game(0).fields["A"]})
    app.open("#/score")
    add(app, jpeg("old.jpg", picture_of(pdf, printed("", "quick-round-up")[1], [drawn])))
    app.link("score.it_is").wait_for(timeout=300_000)  # every usual layout is tried first
    app.tap(app.link("score.it_is"))
    app.tap(app.page.get_by_role("button", name="Quick Round-up"))
    expect(points(app)).to_have_text([re.compile("^22")])  # 3 × 4 + 7 posts + a hammer


@pytest.mark.slow
@in_both_homes
def test_the_pages_of_a_long_sheet_of_ones_own_are_joined(new_app):
    from simulated_pictures import Drawn, picture_of

    fields = "".join(f'[[fields]]\nname = "{name}"\nbulls = 3\nvalue = 3\n' for name in "ABCDEF")
    spec = f'extends = "raging-bulls"\n{fields}'
    write("long.toml", spec)
    pdf, places = printed("", "long.toml")
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        assert len(document.pages) == 2
    drawn = [[Drawn({"A": game(0).fields["A"]})], []]
    pages = [picture_of(pdf, places, games, page=page) for page, games in enumerate(drawn)]
    app = new_app().open("#/score")
    add(app, jpeg("1.jpg", pages[0]), jpeg("2.jpg", pages[1]), log("long.toml", spec.encode()))
    expect(total(app)).to_have_text("25")
    expect(app.page.locator(".steps button")).to_have_count(7)


@pytest.mark.slow
def test_fences_are_held_to_printed_rolls_only_once_the_field_is_left(new_app):
    field = 'name = "A"\nbulls = [[3, 3]]\nvalue = 3\nrolls = [[1, 1, 1], [2, 5, 6]]'
    app = new_app().open("#/score/new/" + quote(f'extends = "raging-bulls"\n[[fields]]\n{field}'))
    tap_all(app, "N4-E4")
    expect(app.page.locator("#spoken")).to_contain_text("Fence N4–E4.")
    expect(app.page.locator(".note.fault, .flag")).to_have_count(0)
    app.tap(app.button("score.next_hammers"))
    app.tap(app.page.locator(".steps button", has=app.page.locator(".flag")))
    expect(app.page.locator(".note.fault")).to_contain_text("printed rolls")


@pytest.mark.slow
def test_the_audit_would_notice_a_fault(new_app):
    app = new_app().open()
    app.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in dict(app.accessibility_faults())


@pytest.mark.slow
def test_every_screen_of_one_sheet(every_app):
    app = every_app.open("#/score")
    app.link("score.way_new").wait_for()
    app.audit("score-empty")
    app.tap(app.link("score.way_new"))
    app.control("score.code").fill("ABCD-EFGH-1234")
    app.tap(app.button("score.open_code"))
    app.page.get_by_role("alert").wait_for()
    app.audit("score-chooser")
    app.open("#/score/new/raging-bulls").text("score.tap_bulls", n=3).wait_for()
    app.audit("score-new")
    tap_all(app, f"{BULLS} {FENCES} W5-E5")
    app.button("score.not_on_sheet").wait_for()
    app.audit("score-fault")
    app.tap(app.page.locator(".steps button").last)
    app.tap(app.button("score.hammer_crossed", n=1))
    app.audit("score-hammers")
    app.open("#/score/log").control("score.log_box").wait_for()
    app.audit("score-log-empty")
    app.control("score.log_box").fill((ROOT / "examples/mistake.log").read_text())
    app.page.locator(".preview img").wait_for()
    app.audit("score-log-fault")
    app.control("score.log_box").fill((ROOT / "examples/wahoo-game.log").read_text())
    app.page.locator(".note.good").wait_for()
    app.page.locator('.preview[aria-busy="false"]').wait_for()
    app.audit("score-log-wahoo")
    app.open("#/work").button("shell.clear_work").click()
    app.audit("work")


@pytest.mark.slow
def test_every_screen_of_a_class(every_app):
    app = every_app
    two_rounds(app)
    add(
        app,
        jpeg("IMG_1.jpg", doubtful_picture()),
        jpeg("IMG_2.jpg", picture(1, "Aleksandra Brzęczyszczykiewicz", "phone")),
        ("IMG_3.png", "image/png", blank_picture()),
        log("slip.log", (ROOT / "examples/mistake.log").read_bytes()),
    )
    app.button("shell.stop").wait_for()
    app.audit("score-busy")
    expect(points(app)).to_have_count(6)
    expect(app.page.locator("progress")).to_have_count(0)
    app.audit("score-class")
    app.tap(app.link("score.look"))
    app.button("score.yes").wait_for()
    app.audit("score-doubt")
    app.open("#/score/league").page.locator(".league").wait_for()
    app.audit("score-league")


@pytest.mark.slow
def test_a_later_spec_of_the_same_name_does_not_rescore_a_log(new_app):
    spec = 'extends = "raging-bulls"\n[[fields]]\nname = "A"\nbulls = [[2, 2]]\nvalue = {}'
    weeks, games = [], []
    for value in (5, 20):
        line = rollwrite.load_spec(write("club.toml", spec.format(value))).reference
        weeks.append(log("club.toml", spec.format(value).encode()))
        games.append(
            log(f"{value}.log", f"game: {line}\nfield A\nN1-S1 N3-S3 W1-E1 W3-E3".encode())
        )
    app = new_app().open("#/score")
    add(app, *weeks, *games)
    expect(points(app)).to_have_text(["45", "30"])


@pytest.mark.slow
def test_a_tap_crosses_out_its_own_hammer_and_a_second_tap_takes_back_the_first(app):
    app.open("#/score/new/raging-bulls")
    app.tap(app.page.locator(".steps button").last)

    def shows(*crossed):
        names = app.page.locator(".hammers [aria-pressed=true]")
        expect(names).to_have_count(len(crossed))
        for n in crossed:
            expect(app.button("score.hammer_crossed", n=n)).to_have_attribute(
                "aria-pressed", "true"
            )
        expect(app.page.locator(".field-sum .box").first).to_have_text(str(3 - len(crossed)))

    app.tap(app.button("score.hammer_crossed", n=3))
    shows(3)
    app.tap(app.control("score.game_over"))
    shows(1, 2, 3)
    app.tap(app.control("score.game_over"))
    shows(3)
    app.tap(app.button("score.hammer_crossed", n=1))
    app.tap(app.button("score.hammer_crossed", n=3))
    shows(1)
    app.tap(app.button("shell.undo"))
    app.page.reload()
    shows(1, 3)


@pytest.mark.slow
def test_a_table_and_its_download_are_those_of_what_the_screen_says(app):
    two_rounds(app)
    held = []
    app.page.route("**/class.table", lambda route: held.append(route), times=1)
    app.tap(app.page.get_by_role("button", name="Round 1"))
    expect(app.page.locator("h1")).to_have_text("Round 1")
    expect(app.button("score.as_csv")).to_have_count(0)
    app.tap(app.link("score.league"))
    app.page.route("**/class.file", lambda route: held.append(route), times=1)
    with app.page.expect_download() as coming:
        with app.page.expect_request("**/class.file"):
            app.tap(app.button("score.as_csv"))
        app.control("score.league_title").fill("Spring")
        held[-1].continue_()
    assert coming.value.suggested_filename == "Spring.csv"

    # As the page leaves the class list if it is closed while that is being read.
    stored = {"version": 1, "value": {"text": "Zosia", "read": "Kuba", "names": ["Kuba"]}}
    app.page.evaluate("(text) => { localStorage['rollwrite.class'] = text; }", json.dumps(stored))
    app.page.reload()
    expect(app.page.locator(".league")).to_be_visible()
    expect(app.page.locator("main")).to_contain_text("Zosia")
    expect(app.page.locator("main")).not_to_contain_text("Kuba")


@pytest.mark.slow
def test_every_screen_takes_dropped_files_and_says_which_it_could_not_use(every_app, tmp_path):
    app, alert = every_app, every_app.page.get_by_role("alert")
    for count, screen in enumerate(["new/raging-bulls", "new", "log"], 1):
        drop(app.open(f"#/score/{screen}"), {f"{count}.png": blank_picture() + bytes(count)})
        expect(app.page.locator(".note.fault")).to_have_count(count)
    app.open("#/score/league")
    drop(app, {"a.jpg": picture(0, "Ola"), "junk.bin": bytes(range(256)) * 9})
    expect(app.page.locator(".league tbody th")).to_have_text(["Ola"])
    expect(app.page.locator(".note.warning b")).to_contain_text(["1.png", "2.png", "3.png"])
    expect(app.page.locator(".note.doubt")).to_contain_text("1.png")
    expect(alert).to_have_text("junk.bin: " + app.language("web.unknown_file"))
    app.audit("score-league-unread")
    app.tap(app.button("score.dismiss"))
    expect(alert).to_have_count(0)
    app.tap(app.button("score.look").first)
    app.page.locator('.screen[aria-busy="false"]:not(:has(.league)) h1').wait_for()

    (tmp_path / "empty").mkdir()
    drop_from_disk(app, tmp_path / "empty")
    app.text("shell.empty_folder").wait_for()
    # Some browsers give a folder as a file, which then cannot be read.
    app.page.evaluate("DataTransferItem.prototype.webkitGetAsEntry = () => null")
    drop_from_disk(app, tmp_path)
    expect(alert).to_have_text(f"{tmp_path.name}: {app.words('score.cannot_open')}")
    app.page.locator(".copy-offer").scroll_into_view_if_needed()
    app.audit("score-copy-offer")

    # Cells from a spreadsheet are pasted as their text, and not as their picture.
    app.open("#/score/log").control("score.log_box").evaluate("""async (box) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "game: wahoo");
        clipboardData.items.add(new File(["cells"], "image.png", {type: "image/png"}));
        box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        await new Promise((resolve) => setTimeout(resolve, 200));
    }""")
    assert app.page.url.endswith("#/score/log")


@pytest.mark.slow
def test_what_to_tap_next_and_a_logs_verdict_are_in_sight(every_app):
    app = every_app
    tall = 'extends = "raging-bulls"\n[[fields]]\nname = "A"\nsize = [6, 3]\nbulls = 3\nvalue = 3'
    for sheet in ("big-ranch", "little-calves", quote(tall)):
        app.open(f"#/score/new/{sheet}").tap("N1")
        app.in_sight(app.text("score.tap_other_end", post="N1"))
    app.audit("score-tall")
    drop(app, {"slip.log": (ROOT / "examples/mistake.log").read_bytes()})
    app.in_sight(app.page.locator(".note.fault"))
    app.in_sight(app.page.locator(".note.warning"))


def test_no_file_chooser_asks_for_a_kind_of_file_that_ios_cannot_offer():
    """By others' reports it greys out every file if `accept` has an ending such as .toml."""
    scripts = [*(ROOT / "rollwrite/browser/page").rglob("*.js"), *(ROOT / "web/page").rglob("*.js")]
    code = "\n".join(script.read_text("utf-8") for script in scripts)
    kinds = {
        kind
        for given in re.findall(r'\baccept: (\w+|["`].*?["`])', code)
        for value in re.findall(rf"const {re.escape(given)} = (.*);", code) or [given]
        for kind in value.strip('"`').split(",")
    }
    assert {"image/jpeg"} <= kinds <= {"image/jpeg", "image/png", "image/svg+xml"}
