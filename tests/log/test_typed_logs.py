"""Logs as people type and save them."""

import codecs
import csv
import io
import re
import zipfile

import pytest
from helpers import EXAMPLES, check, faults, outcome, run, spec_file, write

import rollwrite

BULLS = """game: raging-bulls
player: Zoë, Table #2
field A
bulls: 2,3 4,4 5,2
3 5 5: N3-E5
1 2 6: W2-S1
1 2 3: pass
abandon
field B
bulls: 1,1 2,2 3,3 4,4
N3-E5 W1-S4
passes: 1
hammers left: 2
"""
WAHOO = """game: wahoo
players: red green
first: red 5, green 2
at green: 12 H2 base base
red 6: base-1
red 4: 1-centre
green 3: 12-15
red 1: centre-48
red 2: 48-50
green 2: H2-H4
red 5: pass
"""
DASH = r"(?<!raging)-"
ANY_GAME = [
    (r"[^\n]+", lambda m: m[0] if m[0].startswith("player:") else m[0].upper()),
    (r"[^\n]+", lambda m: m[0] if m[0].startswith("player:") else m[0].lower()),
    (r"(?m)^", "\n \t "),
    (r"(?m)$", " \t "),
    (r"(?m)$", " # a remark, with N1-S1 in it"),
    (r"(?m)^", "#a remark\n"),
    (r"\n\Z", ""),
    (" ", "\t"),
    (" ", "\u00a0"),
    (" ", "   "),
    (":", " :"),
    (":", "："),
    ("game:", "spec:"),
    ("game: .*", ""),
    (r"(?<=[0-9]):", ""),
    (r"(?m)^(?=.)", "12) "),
    (r"(?m)^(?=.)", "1. "),
    *((r"(?m)^(?=.)", bullet) for bullet in ("- ", "➢ ", "* ", "• ", "\uf0b7\t", "– ")),
    *((DASH, dash) for dash in ("–", "—", "−", "‑", ">", "->", "→", "to", "--")),
    *((DASH, f" {dash} ") for dash in ("-", "–", ">", "->", "→", "to")),
    *(
        (r"\A", f"{title}\n\n")
        for title in (
            "Field notes",
            "Round 2",
            "Game 2",
            "Red letter day",
            "Bulls tournament",
            "Bulls 2026",
            "At school",
            "Week 3 10-12",
            "Game,2,,",
            "Game, set and match",
            "Sunday, 3/5/2026",
        )
    ),
]
SIDES = dict(
    zip(
        "NESW",
        [("north", "top"), ("east", "right"), ("south", "bottom"), ("west", "left")],
        strict=True,
    )
)
DICE, POST, SPOT = r"(?m)^(\d) (\d) (\d)", r"([NESW])(\d)", r"(\d),(\d)"
BULLS_ONLY = [
    *((DICE, form) for form in (r"\1,\2,\3", r"\1, \2, \3", r"\1-\2-\3", r"\1\2\3")),
    (DICE + ":", r"\1-\2-\3"),
    (DICE + ":", r"7. \1\2\3"),
    (DICE + ":", r"7.\1\2\3"),
    (POST, r"\1 \2"),
    (POST, lambda m: f"{SIDES[m[1]][0]} {m[2]}"),
    (POST, lambda m: f"{SIDES[m[1]][1]} {m[2]}"),
    (POST, lambda m: f"{SIDES[m[1]][1][0]}{m[2]}"),
    (r"(\w\d)-(\w\d)", r"\2-\1"),
    *((SPOT, form) for form in (r"(\1, \2)", r"r\1c\2", r"\1, \2")),
    (SPOT + " ", r"\1,\2;"),
    (SPOT + " ?", r"(\1,\2),"),
    (r"field (\w)", r"Field \1:"),
    (r"pass\b", "hammer"),
    (r"pass\b", "mallet"),
    (r"(?m)^N3", "fences: N3"),
    (r"E5 W1", "E5\nW1"),
    (r"E5 W1", "E5, W1"),
]
WAHOO_ONLY = [
    ("centre", "center"),
    ("base", "Tribal Grounds"),
    (r"H(\d)", r"home \1"),
    (r"(red|green) (\d)", r"\2 \1"),
    (r"\b(r)ed|\b(g)reen", r"\1\2"),
    ("-", "x"),
    ("-", " x "),
    ("players: red green", "players: green, red"),
    (r"\b1\b(?!:)(?<!: 1)(?=\n)", "start"),
]


@pytest.mark.parametrize(
    ("log", "pattern", "form"),
    [(BULLS, *change) for change in ANY_GAME + BULLS_ONLY]
    + [(WAHOO, *change) for change in ANY_GAME + WAHOO_ONLY],
    ids=lambda value: ascii(value)[:24] if isinstance(value, str) else "",
)
def test_a_typed_form_reads_as_the_clean_one(log, pattern, form):
    typed = re.sub(pattern, form, log)
    assert typed != log
    assert outcome(check(typed)) == outcome(check(log))


def test_the_clean_forms_read_as_meant():
    assert faults(check(BULLS)) == [(7, "pass-not-allowed")]
    assert check(BULLS).data["player"] == "Zoë, Table #2"
    assert faults(check(WAHOO)) == [(11, "must-move")]


def cells_of(line, how):
    if how == "line":
        return [line]
    if line.startswith(("player:", "game:")) or how == "key and value":
        return line.split(": ", 1)
    if how == "item":
        return line.split()
    return re.split(r"[:,]? |[-,]", line)


@pytest.mark.parametrize("log", [BULLS, WAHOO], ids=["bulls", "wahoo"])
@pytest.mark.parametrize("how", ["line", "key and value", "item", "smallest item"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_spreadsheets(log, how, delimiter, quoting):
    text = io.StringIO()
    rows = [[*cells_of(line, how), "", ""] for line in ["# saved", *log.splitlines(), ""]]
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    [result] = rollwrite.check(write("log.csv", text.getvalue().encode("utf-8-sig")))
    assert outcome(result) == outcome(check(log))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('"player: The ""Bull"" Team",,', 'The "Bull" Team'),
        ('player;"The ""Bull"" Team";', 'The "Bull" Team'),
        ('player: The "Bull" Team', 'The "Bull" Team'),
        ("player: Team A–Z # first", "Team A–Z"),
    ],
)
def test_a_name_keeps_its_own_characters(line, name):
    assert check(f"game: raging-bulls|{line}").data["player"] == name


SAVES = [
    *(
        (name, b"")
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "utf-32")
    ),
    ("utf-16-be", codecs.BOM_UTF16_BE),
]


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.log")), ids=lambda path: path.name)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_each_example_log_however_it_is_saved(example, ending):
    expected = [(outcome(result), faults(result)) for result in rollwrite.check(example)]
    text = re.sub(r"(?<=\d)-", "–", example.read_text("utf-8")).replace("\n", ending)
    for encoding, mark in SAVES:
        results = rollwrite.check(write("saved.txt", mark + text.encode(encoding)))
        assert [(outcome(result), faults(result)) for result in results] == expected, encoding


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_each_example_spec_however_it_is_saved(example, ending):
    text = re.sub('title = ".*"', 'title = "Café"', example.read_text("utf-8"))
    expected = rollwrite.load_spec(write("spec.toml", text))
    assert expected.title == "Café"
    from_word = re.sub('"(.*?)"', "“\\1”", text).replace(" = ", "\u00a0= ")
    for encoding, mark in SAVES:
        for form in (text, from_word):
            saved = write("spec.toml", mark + form.replace("\n", ending).encode(encoding))
            assert rollwrite.load_spec(saved) == expected, encoding


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1250") for name in ("Łąka", "Stół", "Żubry", "Gdańsk", "Śląsk", "Gęś")),
        *((name, "cp1252") for name in ("Café", "Año", "Cœur", "Blåbær", "£5 club", "Größe")),
    ],
)
def test_a_code_page_changes_no_score_and_is_named_where_it_may_change_a_name(name, encoding):
    text = f"game: raging-bulls\nplayer: {name}\nfield A\nbulls: 2,3 4,4 5,2\nN1-S1"
    log = write("log", text.encode(encoding))
    [guessed], [settled] = rollwrite.check(log), rollwrite.check(log, encoding=encoding)
    [clean] = rollwrite.check(write("log", text.encode()))
    assert settled.data == clean.data
    assert guessed.data | {"player": name} == clean.data
    assert re.search("read as (windows|iso)-.*--encoding", " ".join(guessed.notes))


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("3 3 5: N3-S3", "N3-S3"),
        ("\t12)  3,3,5  north 3 → south 3 # oops", "north 3 → south 3"),
        ('"3";"3";"5";"N3-S3";;', "N3-S3"),
        ("• 3\u00a03 7: N3-E3", "3\u00a03 7"),
        ("  3 3 5: N3 - E9", "E9"),
        ("N1-S1   N3-S3 N6-S6", "N3-S3"),
        ("3 5 5: N3-E5 and so on", "and so on"),
    ],
)
def test_a_problem_points_at_the_users_own_column(line, fault):
    [problem] = check(f"game: raging-bulls||field A|bulls: 2,3 4,4 5,2|{line}").problems
    assert (problem.line, problem.column, problem.length) == (5, line.index(fault) + 1, len(fault))


def test_a_faulty_bull_is_pointed_at():
    [problem] = check("field A|  bulls: (2, 3) (1, 1) (2, 3)").problems
    assert (problem.column, problem.length) == (24, 6)


@pytest.mark.parametrize(
    ("game", "line", "says"),
    [
        *(
            ("raging-bulls", f"{date},N3-E5", "Format the cells as text")
            for date in ("3/5/2005", "2005-03-05", "03.05.2005", "3-5-05", "05-Mar", "38416")
        ),
        *(
            ("wahoo", f"red,3,{date}", "Format the cells as text")
            for date in ("4-Jan", "1/4/2026", "04.sty", "2026-01-04")
        ),
        ("raging-bulls", "#NAME?,,", "took this cell for a formula"),
        ("raging-bulls", "3 5: N3-E5", "three dice"),
        ("raging-bulls", "1 3 5 5: N3-E5", "three dice"),
        ("raging-bulls", "3 5 5: N3", "two posts"),
        ("raging-bulls", "3 5 5: N3-E5 N1-S1", "one fence"),
        ("raging-bulls", "3 5 5: N3-E5 #nice", "space on both sides"),
        ("raging-bulls", "N1-S1-E1", "not understood"),
        ("raging-bulls", "bulls: 2,3,4,4,5,2", "spaces between bulls"),
        ("raging-bulls", "field \u2028", "Say which field"),
        ("raging-bulls", "field B, 4 bulls", "Only the name"),
        ("raging-bulls", "feild B", 'Did you mean "field"'),
        ("raging-bulls", "total: lots", "whole number"),
        ("raging-bulls", "Round 2", "Expected a turn"),
        ("wahoo", "Round 2", "Expected a roll"),
        ("wahoo", "first: red ², green 1", "each colour with its roll"),
        ("wahoo", "red 2: 1-2-3", "one move"),
        ("wahoo", "first: red 5, green", "each colour with its roll"),
    ],
)
def test_what_cannot_be_read_says_why(game, line, says):
    opening = "players: red green" if game == "wahoo" else "field A"
    [problem] = check(f"game: {game}|{opening}|{line}").problems
    assert (problem.line, problem.rule) == (3, "syntax")
    assert says in problem.message


def test_nothing_is_guessed_where_two_readings_are_possible():
    big = spec_file(name="big.toml", rules={"die": 12})
    assert (
        "part the dice with spaces" in check(f"game: {big}|field A|111: N1-S1").problems[0].message
    )
    seats = spec_file("wahoo", board={"seats": ["red", "blue", "black"]})
    assert (
        "could be blue or black"
        in check(f"game: {seats}|players: blue black|b 2").problems[0].message
    )
    assert check(f"game: {seats}|players: blue red|b 2").legal


def test_titles_and_guesses_are_reported():
    done = run("check", "--json", write("log", "Field notes\nplayer: Table 1\nfield A\n"))
    assert done.returncode == 0
    assert 'log:1: note: Passed over the title "Field notes"' in done.stderr
    assert "checked as the standard game, raging-bulls" in done.stderr
    assert '"player": "Table 1"' in done.stdout


@pytest.mark.parametrize("line", ["gmae: wahoo-six", "game wahoo-tradtional", "game,lost.toml"])
def test_a_mistyped_game_line_is_no_title(line):
    assert faults(check(f"{line}|players: red green")) == [(1, "syntax")]


@pytest.mark.parametrize("line", ["winner: red", "3 5 5: N3-", "r 6"])
def test_a_line_of_play_is_no_title(line):
    stray, game = rollwrite.check_text(f"{line}\ngame: raging-bulls\nfield A")
    assert (stray.legal, game.legal) == (False, True)


def test_a_spec_is_found_beside_its_log_and_the_flag_overrides_it():
    spec_file(name="club/Two.toml", rules={"hammers": 2})
    log = write("club/game.log", "GAME: TWO.TOML\nfield A")
    assert next(rollwrite.check(log)).data["hammers_left"] == 2
    assert next(rollwrite.check(log, spec="raging-bulls")).data["hammers_left"] == 3


def zipped(member):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(member, "game: wahoo")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ((EXAMPLES / "wahoo-a4.pdf").read_bytes(), "a PDF"),
        ((EXAMPLES / "pictures/wahoo.png").read_bytes(), "an image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "an image"),
        (b"{\\rtf1\\ansi game: wahoo}", "an RTF"),
        (zipped("word/document.xml"), "a Word document"),
        (zipped("holiday.jpg"), "a zip"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), "an old Word"),
        (bytes(1000), "a binary file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_for_what_they_are(content, kind):
    is_picture = kind in ("a PDF", "an image")  # which `check` reads
    for read in (rollwrite.load_spec, lambda path: list(rollwrite.check(path)))[: 2 - is_picture]:
        with pytest.raises(rollwrite.RollwriteError, match=f"This is {kind}"):
            read(write("file.toml", content))
