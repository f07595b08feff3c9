"""A round has one result for each player, and says which of them need a look."""

import csv
import hashlib
import io
import os
import shutil
from pathlib import Path

import openpyxl
import pytest
from helpers import json_lines, results, run, spec_file, write
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from paper_sheets import ONE_FIELD, Paper, encoded, standard
from PIL import Image

import rollwrite
from rollwrite.bulls.referee.marks import check_marks
from rollwrite.language import ENGLISH
from rollwrite.referee import Marking
from rollwrite.result import Doubt, FieldMarks, Marks, Provenance, Source, exit_code
from rollwrite.scoring.league import league
from rollwrite.scoring.round import Round
from rollwrite.scoring.saved_readings import ReadingFolder
from rollwrite.scoring.tables import league_table, round_table

BULLS = ["2,2", "2,4", "4,2"]
PENS = ["N1-S1", "N3-S3", "N5-S5", "W1-E1", "W3-E3", "W5-E5"]  # 30 with three hammers
MISREAD = [*PENS[:-1], "W6-E6"]
OTHER = ["N1-E5", "N2-S3", "N4-S1", "E4-W6"], ["2,3", "4,4", "5,2"]  # 34


def photo(player, fences=PENS, bulls=BULLS, *, name="a.jpg", doubt="", taken="", week=None, take=0):
    """The result of a picture with these marks. Each `take` is another picture."""
    marks = Marks([FieldMarks(bulls, fences), *[FieldMarks()] * 3], 3)
    source = Source(name, page=1, pages=1)
    result = check_marks(standard(), marks, source, player, Marking(), ENGLISH, week)
    content = hashlib.sha256(repr((player, marks, doubt, taken, week, take)).encode()).hexdigest()
    doubts = [Doubt("A", doubt, f"{doubt} is faint.")] if doubt else []
    return replace(result, doubts=doubts, provenance=Provenance(content, content, taken, False))


def log(player, fences=PENS, bulls=BULLS, more=""):
    lines = f"field A\nbulls: {' '.join(bulls)}\n{' '.join(fences)}\nfield B\nfield C\nfield D"
    return f"game: raging-bulls\nplayer: {player}\n{more}\n{lines}\n"


def counted(*sheets):
    return [str(result.source) for result in Round.of("", sheets).counted]


def saved(result, folder="logs"):
    """Its log, which may be edited before `reread`."""
    before = set(Path(folder).glob("*"))
    ReadingFolder(folder, ENGLISH).save(result)
    [path] = set(Path(folder).glob("*")) - before
    return path


def reread(path):
    [result] = results(path.read_bytes(), str(path))
    return result


@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        ({"fences": PENS[:3], "taken": "2"}, {"taken": "1", "doubt": "N1-S1"}),
        ({"fences": MISREAD, "doubt": "W6-E6", "taken": "2"}, {"taken": "1"}),
        ({"fences": [*PENS, "N6-S6"], "doubt": "S6-N6", "taken": "2"}, {"taken": "1"}),
        ({"fences": MISREAD, "taken": "1"}, {"taken": "2"}),
    ],
    ids=["played further", "no doubts", "a doubted mark is no further play", "later"],
)
def test_of_two_pictures_of_a_sheet_the_better_counts(loser, winner):
    sheets = photo("Maya Holt", name="loser", **loser), photo("Maya Holt", name="winner", **winner)
    assert counted(*sheets) == counted(*sheets[::-1]) == ["winner"]
    assert Round.of("", sheets).results[0].same_as == sheets[1].source


def test_sheets_that_look_alike_are_one_only_under_one_name_or_in_one_file():
    assert len(counted(photo("Kuba"), photo("Kuba (2)"), photo("Ola"))) == 3
    assert len(counted(photo(None), photo(None, take=1))) == 2
    assert len(counted(photo(None), photo(None, name="copy.jpg"))) == 1
    assert len(counted(photo("Holt, Maya"), photo("maya holt"))) == 1


def test_two_sheets_under_one_name_are_both_listed_but_a_league_counts_the_lower():
    sheets = [photo("Ola"), photo("Ola", *OTHER)]
    assert len(counted(*sheets)) == 2 and exit_code(Round.of("", sheets).results) == 0
    table = league([("week", sheets)])
    [row] = (row.as_json("scores") for row in table.rows)
    assert (row["player"], row["rounds"], row["unsure"]) == ("Ola", [30], [0])
    assert exit_code(table.results) == 3


def test_a_persons_wahoo_games_in_a_round_add_up():
    game = "game: wahoo\nplayers: red green\nat red: H4 H3 base base\nat green: H4 base base base\n"
    table = rollwrite.league([write("night.log", game * 2)])
    assert [(row["player"], row["rounds"], row["unsure"]) for row in table.rows] == [
        ("red", [4], []),
        ("green", [2], []),
    ]


def test_the_same_picture_in_two_rounds_needs_a_look_and_the_same_marks_do_not():
    def unsure(second):
        [row] = league([("one", [photo("Ola")]), ("two", [second])]).rows
        return row.as_json("scores")["unsure"]

    assert unsure(photo("Ola", name="b.jpg")) == [0, 1]
    assert unsure(reread(saved(photo("Ola")))) == [0, 1]
    assert unsure(photo("Ola", take=1)) == []


def test_a_doubt_stands_in_the_saved_log_until_its_line_is_deleted():
    picture = photo("Ola", MISREAD, doubt="W6-E6", week="Week 2")
    path = saved(picture)
    assert "round: Week 2\n" in path.read_text()
    [game] = json_lines(done := run("check", path, "--json"))
    assert (done.returncode, game["unsure"], game["round"]) == (3, True, "Week 2")
    assert game["rank"] and game["rank"] not in run("check", path).stdout
    assert exit_code(Round.of("", [picture, reread(path)]).results) == 3
    text = path.read_text().replace("doubt: W6-E6 is faint.\n", "").replace("W6-E6", "W5-E5")
    path.write_text(text)
    retake = photo("Ola", [*PENS, "N6-S6"], taken="9", week="Week 2")
    played = Round.of("", [picture, retake, reread(path)])
    assert ([one.points for one in played.counted], exit_code(played.results)) == ([30], 0)
    assert "corrected" in str(ReadingFolder("logs", ENGLISH).save(picture))
    assert path.read_text() == text


def test_nobody_is_called_illegal_on_a_doubt_and_unreadable_outranks_it():
    doubted = photo("Ola", [*PENS, "N2-S2"], doubt="N2-S2")
    [(_, _, score, rank, verdict)] = round_table(Round.of("", [doubted]), ENGLISH).rows
    assert (str(score), rank, verdict, doubted.legal) == ("30?", "?", "needs a look", False)
    [illegal], [unreadable] = results(log("A", ["N2-S2"])), results(log("B", ["what"]))
    codes = [exit_code(some) for some in ([illegal], [illegal, doubted], [doubted, unreadable])]
    assert codes == [1, 3, 2]


def test_two_pictures_of_one_name_never_share_a_log():
    first, second = photo("Ola", name="IMG_1.jpg"), photo("Kuba", *OTHER, name="IMG_1.jpg")
    paths = saved(first), saved(second)
    ReadingFolder("logs", ENGLISH).save(replace(first, source=Source("renamed.jpg", page=1)))
    assert sorted(os.listdir("logs")) == ["IMG_1 (2).log", "IMG_1.log"]
    assert [reread(path).player for path in paths] == ["Ola", "Kuba"]


def test_a_new_picture_under_an_old_name_outranks_only_an_unedited_log_of_its_player():
    path = saved(photo("Ola", name="logs/IMG_1.jpg"))
    new = photo("Ola", *OTHER, name="logs/IMG_1.jpg")
    assert counted(new, reread(path)) == ["logs/IMG_1.jpg"]
    assert len(counted(photo("Kuba", name="logs/IMG_1.jpg"), reread(path))) == 2
    path.write_text(path.read_text().replace("N1-S1\n", ""))
    assert len(counted(new, reread(path))) == 2


def test_a_picture_without_a_name_needs_a_look_among_named_ones_until_it_is_named():
    unnamed, others = photo(None, *OTHER, name="who.jpg"), [photo("Ola")]
    assert exit_code(Round.of("", [unnamed, photo(None)]).results) == 0
    path = saved(unnamed)
    for sheet in ([unnamed], [reread(path)]):
        assert exit_code(Round.of("", others + sheet).results) == 3
    path.write_text(path.read_text().replace("field A", "player: Kuba\nfield A"))
    played = Round.of("", [*others, unnamed, reread(path)])
    assert ([one.player for one in played.counted], exit_code(played.results)) == (
        ["Ola", "Kuba"],
        0,
    )


def league_rows(*heaps):
    table = league([(f"heap {number}", heap) for number, heap in enumerate(heaps)])
    rows = (row.as_json("scores") for row in table.rows)
    return {row["player"]: (row["rounds"], row["unsure"]) for row in rows}


def test_a_game_without_a_round_makes_no_round_of_its_own_in_silence():
    first = [photo(name, name=name, week="Week 1") for name in ("Ola", "Kuba")]
    second = [photo(name, name=f"{name} 2", week="Week 2") for name in ("Ola", "Kuba")]
    [again], [late] = results(log("Ola"), "again"), results(log("Jan"), "late")
    assert league_rows([*first, again, late]) == dict.fromkeys(["Ola", "Kuba", "Jan"], ([30], []))
    assert league_rows([*first, *second, late])["Jan"] == ([30, None, None], [0])
    # One printed sheet in the wrong folder takes no other along.
    assert league_rows([again, late, second[1]])["Jan"] == ([30, None], [])


@pytest.mark.parametrize(("old", "new"), [("Week 1", "Week 2"), ("Ola", "Maya")])
def test_a_corrected_log_takes_its_retakes_along(old, new):
    pictures = [photo("Ola", name=f"{take}.jpg", week="Week 1", take=take) for take in range(2)]
    paths = [saved(picture) for picture in pictures]
    paths[0].write_text(paths[0].read_text().replace(old, new))
    [kept] = Round.of("", [*pictures, *map(reread, paths)]).counted
    assert new in (kept.player, kept.round)


def test_a_log_stands_while_its_picture_is_there_or_the_new_one_is_blank():
    first = photo(None, name="logs/IMG_1.jpg")
    kept = reread(saved(first))
    heap = [first, kept, photo(None, *OTHER, name="logs/IMG_1.jpeg")]
    assert len(counted(*heap)) == len(league_rows(heap)) == 2
    assert counted(kept, photo(None, [], [], name="logs/IMG_1.jpg")) == [str(kept.source)]


def test_a_clear_retake_wins_over_a_blur_that_invents_fences_also_once_they_are_saved():
    blurred = photo("Ola", [*MISREAD, "N6-S6", "E1-E6"], name="blurred.jpg", doubt="N6-S6")
    pictures = [blurred, photo("Ola", name="clear.jpg")]
    assert counted(*pictures) == ["clear.jpg"]
    assert "clear.log" in counted(*pictures, *(reread(saved(one)) for one in pictures))[0]


def test_nobody_is_called_absent_whose_played_sheet_lies_beside_the_blank_one():
    blank = photo("Ola", [], [], name="blank.jpg")
    notes = [Round.of("", sheets).notes() for sheets in ([blank], [blank, photo("Ola")])]
    assert ["absent" in ENGLISH.show(note) for [note] in notes] == [True, False]
    assert league_rows([photo("Ola")], [blank]) == {"Ola": ([30], [])}


def test_rounds_with_a_comma_keep_their_order():
    weeks = ["Week 1, Monday", "Week 2, Friday"]
    heap = [photo("Ola", week=week) for week in weeks[::-1]]
    assert [one.name for one in league([("heap", heap)]).rounds] == weeks
    assert [run.name for run in Round.of("", heap).ranking()] == weeks


def test_a_copy_of_a_log_is_known_however_it_was_saved():
    game = "game: wahoo\nplayers: red green\nat red: H4 H3 base base\n"
    write("night/a.log", game), write("night/b.log", game.replace("\n", "\r\n").encode("utf-16"))
    assert rollwrite.league(["night"]).rows[0]["total"] == 2


def test_sheets_go_to_their_printed_rounds_in_natural_order():
    heap = [photo("Ola", week="Week 10"), photo("Ola", *OTHER, week="Week 2"), photo("Kuba")]
    table = league([("heap", heap), ("late", [photo("Jan", week="week 2")])])
    assert [one.name for one in table.rounds] == ["heap", "Week 2", "Week 10"]
    assert table.rows[0].as_json("scores")["rounds"] == [None, 34, 30]
    names = [row[1] for row in round_table(Round.of("", heap[:2]), ENGLISH).rows]
    assert names == ["Week 2", "Ola", "Week 10", "Ola"]


@pytest.mark.parametrize(
    "heading", ["round: Week 2", "Runda:  Week 2", "round:,Week 2", "Round: Week 2, date: Friday"]
)
def test_a_round_line_holds_for_the_games_below_it(heading):
    text = f"{heading}\n{log('Ola')}{log('Kuba')}{log('Jan', more='round: Week 3')}"
    games = rollwrite.check_text(text)
    assert [(game.legal, game.data["round"]) for game in games] == [
        (True, f"Week {week}") for week in (2, 2, 3)
    ]


@pytest.mark.parametrize("lines", ["round: 1\nround: 2", "round: 3 5 5: N3-E5"])
def test_a_second_round_or_a_turn_in_its_line_is_reported(lines):
    [game] = rollwrite.check_text(log("Ola") + lines)
    assert [problem.rule for problem in game.problems] == ["syntax"]


def test_a_log_cannot_name_its_own_scoring_and_win():
    rich = spec_file(name="week/rich.toml", rules={"hammer_points": 50})
    write("week/cheat.log", log("Jan").replace("raging-bulls", Path(rich).name))
    write("week/others.log", log("Ola") + log("Kuba", *OTHER))
    table = rollwrite.league(["week"]).rows
    assert [(row["player"], row["total"], row["unsure"]) for row in table] == [
        ("Kuba", 34, []),
        ("Ola", 30, []),
        ("Jan", 0, [0]),
    ]
    settled = rollwrite.league(["week"], spec="raging-bulls").rows
    assert [(row["total"], row["unsure"]) for row in settled] == [(34, []), (30, []), (30, [])]
    rows = list(csv.reader(io.StringIO(run("check", "week", "--csv").stdout)))[1:]
    assert [row[0] for row in rows] == ["", "1", "2", "", "1"] and "3×50" in rows[3][1]
    write("week/others.log", log("Ola"))
    assert [row["unsure"] for row in rollwrite.league(["week"]).rows] == [[0], [0]]


@pytest.mark.parametrize(("flags", "score"), [((), "30*"), (("--strict",), "0!")])
def test_an_illegal_fence_counts_alike_in_every_table(flags, score):
    write("week.log", log("Ola", [*PENS, "N2-S2"]) + log("Kuba", *OTHER))
    for command in ("check", "league"):
        done = run(command, "week.log", *flags)
        [row] = (line.split() for line in done.stdout.splitlines() if line.startswith("    2"))
        assert (done.returncode, row[:3]) == (1, ["2", "Ola", score])


def test_a_table_for_the_wall_names_no_file_and_counts_what_could_not_be_read():
    sheets = [*results(log("Ola", ["what"]) + log("") + log("Kuba"), "secret.log")]
    table = league([("Week", sheets)])
    for made in (
        round_table(table.rounds[0], ENGLISH, True),
        league_table(table, ENGLISH, (), True),
    ):
        text = "\n".join(made.lines())
        assert "secret" not in text and "Ola" in text and "1 sheet could not be read" in text
        assert text.lower().count("the dice were not checked") == 1


def test_a_league_lists_the_absent_and_takes_a_title():
    write("week/class.txt", "Ola Mak\nKuba Lis\n"), write("week/a.log", log("Mak, Ola"))
    done = run("league", "week", "--names", "week/class.txt", "--title", "4B", "-o", "a.xlsx")
    assert (done.returncode, done.stderr.count("class.txt")) == (0, 2)
    assert "week: Nothing was handed in by 1 person: Kuba Lis" in done.stdout
    assert openpyxl.load_workbook("a.xlsx").active.title == "4B"


def test_pictures_a_retake_a_blank_sheet_and_a_log_in_another_folder():
    def jpeg(paper, time):
        exif = Image.Exif()
        exif.get_ifd(0x8769)[0x9003] = f"2026:09:01 {time}:00"
        return encoded(paper.image, "JPEG", exif=exif)

    write("week/played.jpg", jpeg(Paper().play(ONE_FIELD), "09:30"))
    write("week/blank.jpg", jpeg(Paper(), "09:31"))
    done = run("check", "week", "--save", "logs", "--json")
    assert (done.returncode, len(json_lines(done))) == (0, 1) and "not played" in done.stderr
    assert Path("logs/played.log").read_text().endswith(" 2026-09-01T09:30:00\n")
    shutil.move("week/played.jpg", "week/renamed.jpg")
    picture, kept = json_lines(run("check", "week/renamed.jpg", "logs", "--json"))
    assert picture["same_as"] == f"{kept['file']}:1" and "same_as" not in kept
    with pytest.raises(rollwrite.RollwriteError, match="no played sheet"):
        list(rollwrite.check("week/blank.jpg"))


SHEETS = st.builds(
    lambda player, marks, doubt, taken: photo(player, *marks, doubt=doubt, taken=taken),
    st.sampled_from(["Ola", "ola", "Kuba Lis", "Lis, Kuba", "Kuba Lis (2)", None]),
    st.sampled_from([(PENS,), (MISREAD,), (PENS[:2],), (PENS[3:],), ([*PENS, "N2-S2"],), OTHER]),
    st.sampled_from(["", "", "W5-E5", "W6-E6"]),
    st.sampled_from(["", "1", "2"]),
)


@settings(max_examples=150)
@given(st.lists(st.tuples(SHEETS, st.sampled_from("ppPSCT")), min_size=1, max_size=8), st.data())
def test_shuffling_renaming_or_repeating_the_files_changes_no_place_or_score(sheets, data):
    """Each sheet comes as a picture, with or as its saved log, with a corrected one, or typed."""
    shutil.rmtree("logs", ignore_errors=True)
    files = []
    for number, (picture, form) in enumerate(sheets):
        files += [picture] * (form in "pPC")
        if form != "p":
            path = saved(picture, f"logs/{number}")
            text = path.read_text()
            edits = {"C": text.replace("N1-S1\n", ""), "T": text.partition("# rollwrite")[0]}
            files.append(edits.get(form, text).encode())

    def standings(files, names):
        handed_in = [
            results(file, f"{name}.log")[0]
            if isinstance(file, bytes)
            else replace(file, source=replace(file.source, file=f"{name}.jpg"))
            for file, name in zip(files, names, strict=False)
        ]
        runs = Round.of("", handed_in).ranking()
        rows = league([("week", handed_in)], "places").rows
        return (
            sorted(
                (place, one.points, one.player or "")
                for run in runs
                for place, one, _ in run.placings
            ),
            sorted(
                (r.place, r.rounds[0].merit, r.rounds[0].needs_a_look, r.player * r.is_named)
                for r in rows
            ),
        )

    more = data.draw(
        st.permutations(files + data.draw(st.lists(st.sampled_from(files), max_size=4)))
    )
    assert standings(more, data.draw(st.permutations(range(20)))) == standings(files, range(20))
