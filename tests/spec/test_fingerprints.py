"""A `game:` line for a user's own spec pins its rules."""

from pathlib import Path

import pages
import pytest
from helpers import check, load, run, spec_file, write
from msgspec.structs import asdict
from simulated_pictures import Drawn, picture_of

import rollwrite
from rollwrite.core.fingerprint import fingerprint_of, is_fingerprint
from rollwrite.core.letters import ALPHABET
from rollwrite.core.model import Origin
from rollwrite.games import fingerprint, load_spec
from rollwrite.page.parts import Foot
from rollwrite.page.shapes import Box
from rollwrite.printing.build import build, build_map
from rollwrite.printing.options import Printing

FIELD = {"name": "A", "bulls": [[2, 2]], "value": 5}
PLAY = "field A|N1-S1 N3-S3 W1-E1 W3-E3"  # one bull, 16 posts and 3 hammers
WEEK_1, WEEK_2 = "YWT6KE", "RXP3XX"


def club(value=5, name="club.toml", **keys):
    return spec_file(name=name, fields=[FIELD | {"value": value}], **keys)


def refusal(result):
    assert not result.legal and "total" not in result.data
    [problem] = result.problems
    return problem.message


@pytest.mark.parametrize(
    ("game", "keys", "stored"),
    [
        ("raging-bulls", {}, "R4CPFM"),
        ("raging-bulls", {"fields": [FIELD]}, WEEK_1),
        ("raging-bulls", {"rules": {"post_gap": 0.5, "hammers": 2}}, "3J9TTH"),
        ("raging-bulls", {"ranks": [{"from": 0, "name": "Cielę"}]}, "HTXTAK"),
        ("wahoo", {}, "T33FYT"),
        ("wahoo-traditional", {}, "3DDFHW"),
        ("wahoo-six", {"board": {"marbles": 3}, "rules": {"safe": ["start"]}}, "PTNVXN"),
    ],
)
def test_stored_fingerprints_stay(game, keys, stored):
    """If this fails, mend the code, not the test."""
    assert load(game, **keys).origin.fingerprint == stored


def test_a_later_key_at_its_default_changes_no_fingerprint():
    before = fingerprint_of("g", {"rules": {"a": 2}}, {"rules": {"a": 1}})
    standard = {"rules": {"dice": 1, "a": 1}, "new": 0}
    assert fingerprint_of("g", {"rules": {"dice": 1, "a": 2}, "new": 0}, standard) == before
    assert fingerprint_of("g", {"rules": {"dice": 2, "a": 2}, "new": 0}, standard) != before


def test_every_rule_changes_the_fingerprint():
    bulls = {"die": 8, "post_gap": 0.5, "hammers": 2, "hammer_points": 2, "post_points": 2}
    bulls["voluntary_pass"] = True
    field = {"name": "B", "bulls": 1, "value": 6, "size": [5, 6], "ponds": [[4, 4]]}
    field |= {"missing_posts": ["N1"], "rolls": [[1, 2, 3]]}
    board = {"seats": ["a", "b", "c"], "arm_length": 7, "marbles": 3}
    board["teams"] = [["red", "green"], ["yellow", "blue"]]
    plain = load(fields=[FIELD])
    assert (bulls.keys(), field.keys()) == (
        asdict(plain.rules).keys(),
        asdict(plain.fields[0]).keys(),
    )
    specs = [
        plain,
        load("wahoo"),
        load("wahoo", rules={"enter": [6]}),
        load("wahoo", rules={"roll_again": [6]}),
        *(load(fields=[FIELD], rules={key: value}) for key, value in bulls.items()),
        *(load(fields=[FIELD | {key: value}]) for key, value in field.items()),
        *(load("wahoo", board={key: value}) for key, value in board.items()),
        *(load(fields=[FIELD], ranks=[{"from": 0, "name": name}]) for name in ("Calf", "Cow")),
    ]
    assert len({spec.origin.fingerprint for spec in specs}) == len(specs)


def test_looks_and_spelling_change_no_fingerprint():
    looks = {"title": "Week 2", "description": "New", "layout": {"paper": "a5", "accent": "red"}}
    assert (
        load(fields=[FIELD | {"size": [6, 6]}], rules={"post_gap": 1.0}, **looks).origin.fingerprint
        == WEEK_1
    )
    board = {"outline": "round", "direction": "anticlockwise"}
    wahoo = load("wahoo", board=board, rules={"enter": [6, 1]}, **looks)
    assert wahoo.origin.fingerprint == fingerprint(load_spec("wahoo"))
    ponds = [[1, 1], [4, 4]]
    one, other = (load(fields=[FIELD | {"ponds": each}]) for each in (ponds, ponds[::-1]))
    assert one.origin.fingerprint == other.origin.fingerprint


def test_any_one_wrong_character_is_a_slip():
    slips = {WEEK_1[:at] + letter + WEEK_1[at + 1 :] for at in range(6) for letter in ALPHABET}
    assert set(filter(is_fingerprint, slips)) == {WEEK_1}
    club()
    for typed in (WEEK_1[:5], f"O{WEEK_1[1:]}"):
        assert "Copy the six characters again" in refusal(check(f"game: club.toml {typed}|{PLAY}"))


@pytest.mark.parametrize(
    "line",
    [
        f"game: club.toml {WEEK_1}",
        f"GAME: CLUB.TOML {WEEK_1}",
        f"gra: Club.toml   {WEEK_1.lower()}.",
        f"game: club.toml {WEEK_1[:3]} {WEEK_1[3:]}",
        f"game: club.toml{WEEK_1}",
        f"game: club.toml ({WEEK_1})",
        f"game: club.toml – {WEEK_1[:3]}-{WEEK_1[3:]}  # week 1",
        f"game club.toml {WEEK_1}",
        f"game:,club.toml,{WEEK_1},",
        f"game\tclub.toml\t{WEEK_1}",
        f"game: club.toml {WEEK_1}, player: Ola",
        f"player: Ola, game: club.toml {WEEK_1}",
        f"game: raging-bulls|spec: club.toml {WEEK_1}",
        f"club.toml {WEEK_1}",
    ],
)
def test_a_line_as_people_type_it_holds_until_the_rules_change(line):
    club()
    assert check(f"{line}|{PLAY}").data["total"] == 30
    club(20)
    assert refusal(check(f"{line}|{PLAY}"))


def test_changed_rules_are_refused_and_each_remedy_works():
    club(20)
    assert refusal(check(f"game: club.toml {WEEK_1}|{PLAY}")) == (
        f'This game was played by other rules ({WEEK_1}) than "club.toml" has now ({WEEK_2}). Put '
        "a copy of the file as it was then beside it, under any name that ends in .toml. Or, to "
        f"use today's rules, replace {WEEK_1} with {WEEK_2}."
    )
    write("broken.toml", "[")
    club(5, "club (1).toml")
    totals = [check(f"game: club.toml {pin}|{PLAY}").data["total"] for pin in (WEEK_1, WEEK_2, "")]
    assert totals == [30, 45, 45]


@pytest.mark.parametrize("name", ["club.toml.txt", "club", "wahoo", "Klasa 4b – żubry.toml"])
def test_a_file_of_any_name_is_pinned(name):
    club(5, name)
    line = rollwrite.load_spec(f"./{name}").reference
    assert check(f"game: {line}|{PLAY}").data["total"] == 30
    club(20, name)
    assert WEEK_2 in refusal(check(f"game: {line}|{PLAY}"))


def test_a_change_in_an_extended_file_is_refused():
    line = rollwrite.load_spec(spec_file(club(name="base.toml"), title="Week")).reference
    assert line == f"spec.toml {WEEK_1}" == rollwrite.load_spec(line).reference
    club(20, "base.toml")
    assert WEEK_2 in refusal(check(f"game: {line}|{PLAY}"))


def test_a_given_spec_must_have_the_pinned_rules():
    right, wrong = club(5, "elsewhere/a.toml"), club(20, "elsewhere/b.toml")
    log = f"game: club.toml {WEEK_1}|{PLAY}"
    assert check(log, spec=right).data["total"] == 30
    assert f'than those of "b.toml" ({WEEK_2})' in refusal(check(log, spec=wrong))
    assert 'than those of "raging-bulls"' in refusal(check(log, spec="raging-bulls"))
    for old in ("club.toml", "club.toml week 2", "raging-bulls"):
        assert check(f"game: {old}|{PLAY}", spec=wrong).data["total"] == 45


def test_the_logs_that_we_write_are_pinned():
    club()
    run("new", "club.toml", "--log", "-o", "blank.log")
    run("simulate", "club.toml", "--games", 1, "--logs", "games")
    assert Path("blank.log").read_text().startswith(f"game: club.toml {WEEK_1}\n")
    assert Path("games/game-1.log").read_text().startswith(f"game: ../club.toml {WEEK_1}\n")
    assert run("check", "games/game-1.log").returncode == 0
    printed = load_spec("club.toml"), "pdf", Printing()
    [result] = rollwrite.check("games/game-1.log")
    drawn = [Drawn.of(result._result.play.state)]
    write(
        "scan.jpg", picture_of(build(*printed).contents[0], build_map(*printed), drawn, "scan", 1)
    )
    run("check", "scan.jpg", "--spec", "club.toml", "--save", "read")
    assert Path("read/scan.log").read_text().startswith(f"game: ../club.toml {WEEK_1}\n")
    club(20)
    assert run("check", "games/game-1.log").returncode == 2


@pytest.mark.parametrize(("game", "lines"), [("raging-bulls", 2), ("wahoo", 3)])
def test_the_pages_that_we_print_are_pinned(game, lines):
    spec = rollwrite.load_spec(spec_file(game))
    rollwrite.build(spec, "page.pdf", log_page=True, how_to_play=True)
    text = " ".join(map(pages.text, pages.read("page.pdf")))
    assert text.count("game: spec.toml") == text.count(f"game: {spec.reference}") == lines


def test_a_sheet_with_new_rolls_has_a_code_for_its_line():
    rollwrite.build(club(), "page.pdf", rolls="monday")
    [text] = map(pages.text, pages.read("page.pdf"))
    assert "club.toml" not in text
    assert load_spec(text.partition("game: ")[2].split()[0]).fields[0].rolls


@pytest.mark.parametrize("lang", ["en", "pl"])
@pytest.mark.parametrize("name", ["a.toml", "class-4b-homework-week-12.toml"])
def test_the_fingerprint_fits_a_foot_of_the_old_height(lang, name):
    setup = Printing(lang=lang).setup(load_spec("raging-bulls"), "pdf")
    origin = Origin("", name, name, fingerprint="WMHNKD")
    for width in range(85, 200, 3):
        box = Box(0, 0, width, 100)
        foot = Foot(setup, box, origin)
        assert foot.above == Foot(setup, box, Origin("", name)).above
        assert foot.game_line(origin.pinned)[-1].text.endswith("WMHNKD") and foot.credit()
