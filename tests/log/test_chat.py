"""Logs copied from a chat."""

import pytest
from helpers import check, faults, spec_file
from typed_logs import BULLS, PREFIXES, WAHOO, is_refused, notes, results


@pytest.mark.parametrize("prefix", PREFIXES, ids=ascii)
def test_times_and_senders_change_nothing(prefix):
    both = f"{BULLS}\n{WAHOO}"
    clean = results(both)
    assert results("\n".join(prefix + line for line in both.splitlines())) == clean
    assert results(f"{prefix}{BULLS}\n{prefix}{WAHOO}") == clean
    assert results(f"{prefix}{WAHOO}") == clean[1:]


@pytest.mark.parametrize(
    "form",
    [
        "{}\n25.12.2026, 19:05 - Bob: <Media omitted>",
        "[19:04] Ola: {} <This message was edited>",
        "Ola — Today at 19:04\n{} (edited)",
        "[19:04] Ola: ```{}```",
        "[19:04] Ola: *{}*",
        "Ola\nOla Nowak\n{}\nEnter\nYou sent",
        "Bob\n19:05\n{}\nYesterday",
        '"[25/12/2026, 19:04] Ola: {}",,',
        "[19:04] Team # 2: {} # a remark at 19:05",
    ],
)
def test_what_a_chat_adds_to_messages(form):
    assert results("\n".join(map(form.format, BULLS.splitlines()))) == results(BULLS)


def test_a_problem_keeps_its_own_column_and_is_not_blamed_on_a_spreadsheet():
    prefix = "25/12/2026, 19:04 - Ola: "
    [problem] = check(f"game: raging-bulls|field A|{prefix}3 5: N3-E5").problems
    assert (problem.column, "three dice" in problem.message) == (len(prefix) + 1, True)
    for line in ("{25/12/2026 19:04} Ola ~ N3-E5", "25/12/2026 - Ola: N3-E5"):
        [problem] = check(f"game: raging-bulls|field A|{line}").problems
        assert "time from a chat" in problem.message


@pytest.mark.parametrize(
    ("log", "line"),
    [
        *((WAHOO, line) for line in ("red 6:12", "rde 6:12", "red 6 19:04", "[19:04] red 6: 1-")),
        *(
            (BULLS, line)
            for line in (
                "pass 19:04",
                "I pass - 19:04",
                "[19:04] Ola 3 5 5: N3-E5",
                "[19:04] Ola total: 5",
                "N1-S1 (19:04)",
                "field B 19:04",
                "total 30 (19:04)",
                "[19:04] Bob: nice one",
                "[19:04] field B: N1-S1",
                "[19:04] 3 5: N1-S1",
                "19:04\npss\n19:05",
                "2005-03-05 00:00:00,N3-E5",
                "Wrong: N1-S1",
            )
        ),
    ],
    ids=lambda value: value[:24],
)
def test_play_is_never_taken_for_a_sender_or_a_time(log, line):
    assert is_refused(f"[19:03] Ola: {log}\n{line}")


def test_a_time_in_a_header_is_no_chat():
    log = "game: raging-bulls|date: 25.12.2026 19:04|player,Ola 19:04|note: from 19:04"
    assert (faults(check(log)), check(log).data["player"]) == ([], "Ola 19:04")


def test_a_line_passed_over_is_noted_once_for_each_sender():
    said = notes(BULLS.replace("\n", "\nBob — Today at 19:04\n"))
    assert said.count('Passed over "Bob') == 1


# A Polish colour, and seats named like a month, a weekday, a chat's own word or the sender.
SEATS = ["czerwony", "May", "mar", "Marek", "lipca", "sun", "sobota", "today", "sent", "Ola"]


def race(seat):
    """The head of a log in which it is this seat's turn, with a marble on 12."""
    spec = spec_file("wahoo", board={"seats": [seat.replace("czerwony", "red"), "green", "pink"]})
    return f"game: {spec}\nplayers: {seat} green\nat {seat}: 12 base base base"


@pytest.mark.parametrize("seat", SEATS)
def test_whatever_reads_as_a_turn_is_one(seat):
    head = race(seat)
    clean = results(f"{head}\n{seat} 3: 12-15")
    assert clean != results(head) and clean[0]["legal"]
    turns = [
        "{} 3",
        "3 {}",
        "3 {}.",
        "{}: 3!",
        "{} 3 (edited)",
        "{} 3:12 15.",
        "{} 3:12 15 (edited)",
    ]
    for prefix in ("", "[19:04] ", "[19:04] Ola: ", "May 3, 7:04 PM Ola: ", "Ola — 19:04\n"):
        for turn in turns:
            typed = prefix + turn.format(seat)
            assert results(f"[19:03] Ola: {head}\n{typed}") == clean, typed


@pytest.mark.parametrize("seat", SEATS)
def test_a_roll_beside_a_time_is_not_passed_over(seat):
    for line in ("{} 3 19:04", "3 {}, 7:04 PM", "{} 3:15", "[{} 3 19:04]"):
        assert is_refused(f"[19:03] Bob: {race(seat)}\n{line.format(seat)}"), line


@pytest.mark.parametrize("line", ["czerwny 3", "3 czerwona", "czerwny 3 19:04"])
def test_a_slip_in_a_seat_makes_no_date(line):
    assert is_refused(f"[19:03] Ola: {race('czerwony')}\n{line}")


@pytest.mark.parametrize(
    "date", ["3 czerwca", "June 3", "3 czerwca 19:04", "May 3, 2026", "Sunday"]
)
def test_a_date_between_turns_is_still_passed_over(date):
    head = race("czerwony")
    assert results(f"[19:03] Ola: {head}\n{date}\nczerwony 3") == results(f"{head}\nczerwony 3")
