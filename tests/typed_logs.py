"""Clean logs, and the ways in which chats wrap them."""

from helpers import outcome

import rollwrite

# Neither is the standard game, and each ends in a fault, so that a lost line shows.
BULLS = """game: quick-round-up
player: Ola
field A
bulls: 2,2 2,4 4,2
1 1 2: N1-S1
3 3 5: N3-S3
5 5 5: W5-E5
score: 0
field B
bulls: 1,1 2,2 3,3 4,4
N3-E5 W1-S4
pass
total: 999"""
WAHOO = """game: wahoo-six
players: red green
at green: 12 H2 base base
red 6: base-1
red 4: 1-5
green 3:12-15
red 2
green 2: H2-H4
red 5: pass"""

PREFIXES = [
    "[25/12/2026, 19:04:11] Ola: ",
    "\u200e[25.12.2026, 7:04:11\u202fPM] ~\u202fOla Żak: ",
    "[19:04, 25.12.2026] \u202a+48 600 100 200\u202c: ",
    "[25/12, 19:04] Mama ❤️: ",
    "[25/12 7:04 p. m.] Table #2: ",
    "[2026-12-25 19:04] Red: ",
    "[25.12.2026 19.04.11] Player 1: ",
    "[2026/12/25 午後7:04] Game Master: ",
    "[19:04]ola_123: ",
    "[7:04 PM] Field Marshal: ",
    "[19:04] <ola> ",
    "[19:04] ",
    "(19:04) Ola: ",
    "25.12.2026, 19:04 - Ola: ",
    "25.12.2026, 00:00 - Ola: ",
    "12/25/26, 7:04 PM - Dr. Hill, Jo: ",
    "25/12/2026 19:04 – 4B Ola: ",
    "25.12.2026 klo 19.04 - Ola: ",
    "2026-12-25T19:04:11 Ola: ",
    "2026-12-25 19:04:11,Ola,",
    "25 gru 2026, 19:04 - Ola: ",
    "Dec 25, 2026 7:04:11pm Ola: ",
    "Today at 7:04 PM Ola: ",
    "19:04 Ola: ",
    "19:04\tOla\t",
    "19:04:11 From Ola to Everyone: ",
    "Ola (19:04): ",
    "Ola [25/12/2026 19:04]: ",
    "Ola, 19:04: ",
    "Ola Nowak, [25.12.2026 19:04] ",
    "Ola — Today at 19:04 ",
    "Ola - 25.12.2026 19:04: ",
    "[Ola] [7:04 PM] ",
    "Ola — Today at 7:04 PM\n",
    "ola_123 — Dziś o 19:04\n",
    "Red — 25/12/2026 19:04\n",
    "Ola — 19:04\n",
    "\nOla, [25.12.2026 19:04]\n",
    "Ola Nowak, [25 Dec 2026 at 19:04:11]:\n",
    "Ola  7:04 PM\n",
    "Ola Nowak\n  7:04 PM\n",
    "[7:04 PM] Ola Nowak\n",
    "Dec 25, 2026  7:04:11 PM\nOla\n",
    "Fri 19:04\nYou sent\n",
    "Ola:\n\t",
    "Ola\n",
]


def results(text, **options):
    return [outcome(result) for result in rollwrite.check_text(text, **options)]


def is_refused(text):
    """Whether the command would exit with 2."""
    try:
        checked = rollwrite.check_text(text)
    except rollwrite.RollwriteError:
        return True
    return any(problem.rule == "syntax" for result in checked for problem in result.problems)


def notes(text):
    return " ".join(note for result in rollwrite.check_text(text) for note in result.notes)
