"""Titles, `game:` lines and the keys beside them."""

import pytest
from helpers import check, faults, run, spec_file, write
from typed_logs import BULLS, WAHOO, is_refused, notes, results

import rollwrite

CODE = "A3RP-K44W-W3MK-MTDH-KPKP-HEE2-FAHK-VX6"
PLAY = BULLS.split("\n", 2)[2]
SHEET = "field A|bulls: 2,2 2,4 4,2|N1-S1 N3-S3 N5-S5 W1-E1 W3-E3 W5-E5|field B|field C|field D"


def players(text):
    return [result.data["player"] for result in rollwrite.check_text(text.replace("|", "\n"))]


@pytest.mark.parametrize(
    "head",
    [
        "sheet: quick-round-up|gracz: Ola",
        "GRA: Szybki spęd|Imię: Ola|Data: 25.12|uwaga: total: 5",
        "gra: quick-round-up|imie i nazwisko: Ola",
        "game: quick-round-up.|player: Ola",
        "**game:** quick-round-up|player: Ola",
        "quick-round-up|player: Ola",
        "Friday club|Raging Bulls|Quick Round-up:|player: Ola",
        "player: Ola|szybki sped",
        "game: quick-round-up player: Ola",
        "player: Ola, game: quick-round-up, date: Friday",
        "Player: Ola / Game: quick-round-up",
        "player: Ola (game: quick-round-up)",
        "player: Ola game quick-round-up",
        "player: Ola, date 25.12.2026|game: quick-round-up",
        "player;Ola;date;;game;quick-round-up;note;",
        '"player","Ola","game","quick-round-up"',
        "date:,,player:,Ola,game:,quick-round-up",
        "Round 2 - game: quick-round-up|player: Ola",
        "Round 2, player: Ola|game: quick-round-up",
        "Ola: game: quick-round-up|Ola: player: Ola",
        "game,player|quick-round-up,Ola",
        ',"Player","Date","Game"||,"Ola",,"quick-round-up"',
        "Gracz:\tKlasa:\tGra:|Ola\t4B\tquick-round-up",
        "date;player;game;comment|25.12.2026 19:04;Ola;quick-round-up;fun",
        "game|quick-round-up|player|Ola",
        "game: quick-round-up|player,class|Ola,4B",
        "game: quick-round-up|player:,date:|player: Ola",
        "game: raging-bulls|spec: quick-round-up|player: Ola",
        "game: raging-bulls|player: Ola||spec: quick-round-up",
        "spec: quick-round-up|game: Raging Bulls|player: Ola",
        "game: Friday|sheet: quick-round-up|player: Ola",
        "game: raging-bulls, spec: quick-round-up, player: Ola",
        "Sheet: 2|Big Ranch day|Players: Ola and Bob|game: quick-round-up|player: Ola",
    ],
)
def test_headers_read_as_the_clean_ones(head):
    assert results(f"{head}\n{PLAY}".replace("|", "\n")) == results(BULLS)


@pytest.mark.parametrize(
    "head",
    [
        "player;Ola;total;999",
        "player: Ola total: 999",
        "player: Ola, total 999",
        "player: Ola RAZEM 999.",
        "total,999,player,Ola",
        "player,total|Ola,999",
        "total 999|player: Ola",
        "total|999|player: Ola",
        "Total:|999|player: Ola",
        "total: 999|player: Ola|game: raging-bulls",
        "total;999|game;raging-bulls|player;Ola",
    ],
)
def test_a_claim_among_the_headers_is_checked(head):
    result = check(f"{head}|{SHEET}")
    assert (result.data["player"], [p.rule for p in result.problems]) == ("Ola", ["claim"])
    assert result.problems[0].text[result.problems[0].column - 1 :].startswith("999")


@pytest.mark.parametrize(
    "name",
    [
        "Total Recall",
        "Jo Field",
        "Game Boy",
        "Smith, Rank",
        "Data",
        'Jo, "the kid"',
        "Ola K.",
        "Wahoo!",
        "Table #2",
        "R2-D2",
        "Team: Owls",
        "Table: 3",
        "The Bulls 2",
    ],
)
def test_a_name_is_whole(name):
    assert players(f"game: raging-bulls|player: {name}") == [name]


@pytest.mark.parametrize(
    ("line", "name"), [("Table # 2", "Table"), ("Jan,Data", "Jan"), ("Top Total 30", "Top")]
)
def test_a_name_is_never_cut_without_a_note(line, name):
    assert f'The name is read as "{name}"' in notes(f"game: raging-bulls\nplayer: {line}")


@pytest.mark.parametrize(
    "head",
    [
        "Our quick-round-up",
        "Quick Roundup on Friday",
        "Gramy w Szybki spęd",
        "quick-round-upp",
        "Wahoo night",
        "Rules in club.toml",
        f"Sheet {CODE} today",
        CODE[:5] + CODE[6:],
        "gra: club",
        "game,club",
        "Our game: club",
        "Game 2: quick-round-up",
        "quick-round-up|big-ranch",
        "Final total: 999",
        "Ola field A",
        "Total - 999",
        "totl: 999",
        "hammers: 1",
        "Ola: any order",
        "bulls: 1,|game: raging-bulls",
        "player,Ola,quick-round-up",
        "player: Ola; gmae: quick-round-up",
        f"player: Ola {CODE}",
        "game: raging-bulls|player: Ola, totl: 999",
        "Best player: Ola",
        "~ Ola ~ 3 3 5: N3-S3|game: raging-bulls",
        "game: quick-round-up|spec: big-ranch",
        "game: wahoo|spec: raging-bulls",
        "game: raging-bulls|spec: quick-round-upp",
        "game: raging-bulls\tgame: raging-bulls",
        "game: raging-bulls|player;Ola;player;Bob",
        "game: raging-bulls|player;Ola;;3 3 5: N3-S3",
    ],
)
def test_what_could_change_a_verdict_is_not_passed_over(head):
    assert is_refused(f"{head}|{SHEET}".replace("|", "\n"))


def test_a_code_alone_names_the_sheet():
    for form in (CODE, CODE.lower(), CODE.replace("-", " "), CODE.replace("-", "")):
        assert results(f"{form}\nfield A\nN1-S1") == results(f"game: {CODE}\nfield A\nN1-S1")
        assert check(f"{form}|field A|bulls: 1,1 1,2 1,3").problems


@pytest.mark.parametrize(
    "title",
    [
        "Our game night",
        "Raging Bulls",
        "Raging Bulls club",
        "Raging Bulls: round 2",
        "Raging Bulls: 25.12.2026",
        "Wściekłe byki: runda 2",
        "Wściekłe byki 25.12",
        "Score: week 2",
        "Razem: klasa 4a i 4b",
        "Final score: see below",
        "Wściekłe byki",
        "Total recall",
        "Score sheet",
        "Bulls 2",
        "Team name: Owls",
        "Class: 4B",
        "Winner: the best",
        "YEAR FIVE TEAM GAME",
        "2026-2027-2028",
        "Turn,Dice,Fence",
        "Friday 19:04",
    ],
)
def test_a_title_still_reads(title):
    sheet = SHEET.replace("|", "\n")
    assert results(f"{title}\n{sheet}") == results(sheet)
    assert title in notes(f"{title}\n{sheet}")


@pytest.mark.parametrize("title", ["Played at: home", "Winner: gets cake", "Partners: none"])
def test_a_title_above_a_race_still_reads(title):
    result = check(f"{title}|game: wahoo|players: red green|red 6: base-1")
    assert result.legal and title in result.notes[0]


@pytest.mark.parametrize(
    "log",
    [
        f"hammers left: two|game: raging-bulls|{SHEET}",
        f"Raging Bulls: total: 99|{SHEET}",
        "Our teams: redd grene, yelow bleu|players: red green yellow blue|red 6: base-1",
        "Nasze drużyny: czerwony zielony, żółty niebieski|players: red green|red 6: base-1",
    ],
)
def test_words_that_may_be_a_value_make_no_title(log):
    assert not check(log).legal


def test_the_flag_settles_what_a_title_leaves_in_doubt():
    assert check(f"Our quick-round-up|{SHEET}", spec="raging-bulls").legal
    assert check("Wahoo night|players: red green|red 6: base-1").legal


@pytest.mark.parametrize(
    "log", [f"{SHEET}|game: big-ranch", f"game: raging-bulls|{SHEET}|spec: big-ranch"]
)
def test_a_game_line_below_its_game_is_refused(log):
    assert is_refused(log.replace("|", "\n"))


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("G|field A||player: Bob|date: today|G", [None, "Bob"]),
        ("G|field A|player: Ola||# next|player: Bob|G", ["Ola", "Bob"]),
        ("player: Ola|G|field A|player: Bob|G", ["Ola", "Bob"]),
        ("player: Ola||G|field A||player: Ola||G", ["Ola", "Ola"]),
        ("G|field A|player: Bob G", [None, "Bob"]),
        ("G|field A|player: Ola||G|field A|player: Bob", ["Ola", "Bob"]),
        ("G|field A||player: Ola||G|field A||player: Bob", ["Ola", "Bob"]),
        ("G|player: Ola|G|player: Bob", ["Ola", "Bob"]),
    ],
)
def test_whose_game_it_is(log, expected):
    assert players(log.replace("G", "game: raging-bulls")) == expected


def test_a_player_who_could_be_either_games_is_noted():
    log = "game: raging-bulls\nfield A\nplayer: Ola\ngame: raging-bulls"
    assert "the player of the game above" in notes(log)


@pytest.mark.parametrize("seat", ["gra", "sheet", "data", "gracz", "kod"])
def test_a_seat_outranks_a_new_word(seat):
    spec = spec_file("wahoo", board={"seats": ["red", "blue", seat, "pink"]})
    log = f"game: {spec}|players,red,{seat}|at {seat}: 3 base base base|{seat}: 6: 3-4"
    assert faults(check(log)) == [(4, "distance")]


def test_a_games_own_headers_may_stand_above_its_game_line():
    game, players, rest = WAHOO.split("\n", 2)
    assert results(f"{players}\n{game}\n{rest}") == results(WAHOO)
    assert check(f"hammers left: 1|game: raging-bulls|{SHEET}").data["total"] == 24


def test_keys_on_one_line_in_wahoo():
    lines = WAHOO.split("\n", 3)
    assert results(" ".join(lines[:3]) + "\n" + lines[3]) == results(WAHOO)
    assert results(f"{BULLS}\n{' '.join(lines[:3])}\n{lines[3]}") == results(f"{BULLS}\n{WAHOO}")


@pytest.mark.parametrize(
    "name", ["two  spaces", "a # b", "a, date; b", "it's–here", "total 5", "1. first", " 'x'"]
)
def test_a_blank_log_finds_its_spec_whatever_that_is_called(name):
    from rollwrite.games import load_spec
    from rollwrite.printing.new import blank_log

    spec_file(name="two spaces.toml", rules={"hammers": 1})
    spec = load_spec(spec_file(name=f"{name}.toml", rules={"hammers": 2}))
    [result] = rollwrite.check(write("blank.log", blank_log(spec, "blank.log")))
    assert result.data["hammers_left"] == 2


def test_a_name_that_depends_on_a_guessed_encoding_is_noted():
    log = write("log", "game: raging-bulls\nplayer: Mięta".encode("cp1250"))
    done = run("check", "--json", log)
    assert 'log:2: note: The file does not tell its encoding, so "Mi' in done.stderr
    [result] = rollwrite.check(write("log", "game: raging-bulls\nplayer: Zoë".encode()))
    assert "encoding" not in " ".join(result.notes)
    [result] = rollwrite.check(write("log", "gracz: Mięta\npole A\nporzuć".encode("cp1250")))
    assert (result.data["player"], result.legal) == ("Mięta", True)
