"""What users have stored: seeds and codes. If one of these fails, mend the code, not the test."""

import pytest
from msgspec.structs import astuple

import rollwrite
from rollwrite.core.letters import check_letters
from rollwrite.games import load_spec

SEEDS = [
    ({"seed": 1, "count": 8, "bulls": [2, 3]}, "A4MV-NXRC-PKA2-FYPD-HET7-H6FH"),
    ({"seed": "class 4b", "difficulty": "easy"}, "ACXP-ERPX-TNCX-YDPF-MEA4-3MX2-KED4-VVR"),
    (
        {"seed": 2, "difficulty": "hard", "rolls": "spring"},
        "A32Y-VEMP-XHF4-PCYJ-AKAX-9EFX-AJ3P-TXF6-WR",
    ),
    (
        {"seed": 3, "bulls": [2, 4], "die": 8, "size": (5, 7), "ponds": 2, "missing_posts": 2},
        "AWA3-AVRF-X9RT-CVWT-A7MX-29HT-749W-N63T-K6WP-EKNF-DM6C-4",
    ),
    (
        {"seed": 4, "bulls": [3, 4], "symmetry": "any", "missing_posts": 1},
        "AYN7-T99T-HYWA-AXP6-X3PR-6CAA-AJNK-HV39-F",
    ),
    (
        {"spec": "muddy-meadows", "seed": 5},
        "ACMM-JY4C-XETV-4D9C-NV2X-79VD-EWNN-NW6F-THXR-X6JJ-2664-MYCT-XHPA-P2F4-WF33-YKH6-6CY",
    ),
]


@pytest.mark.parametrize(("request_", "last_code"), SEEDS)
def test_a_seed_gives_the_same_sheets(request_, last_code):
    assert rollwrite.generate(**request_)[-1].reference == last_code


def test_asking_for_more_sheets_keeps_the_first_ones_fields():
    few, more = (rollwrite.generate(seed=1, count=count, bulls=[3, 4]) for count in (7, 9))
    assert [load_spec(s.reference).fields for s in few] == [
        load_spec(s.reference).fields for s in more[:7]
    ]


def test_a_code_with_its_own_rules_and_fields():
    sheet = load_spec("AWA3-AVRF-X9RT-CVWT-A7MX-29HT-749W-N63T-K6WP-EKNF-DM6C-4")
    assert astuple(sheet.rules) == (8, 1.0, 3, 3, 1, False)
    assert [astuple(field) for field in sheet.fields] == [
        ("A", ((4, 5), (5, 6)), 2, (5, 7), ((1, 6), (4, 3)), ("N1", "S5"), ()),
        ("B", ((1, 6), (2, 2), (2, 6), (4, 1)), 4, (5, 7), ((1, 3), (3, 7)), ("N1", "S6"), ()),
    ]
    assert [astuple(rank) for rank in sheet.ranks] == [
        (0, "Terri-bull"),
        (1, "Passa-bull"),
        (3, "Respecta-bull"),
        (15, "Commenda-bull"),
        (28, "Admira-bull"),
        (44, "Incredi-bull"),
        (57, "Unbelieva-bull!"),
        (70, "Impossi-bull!"),
    ]


def test_a_code_with_rolls():
    sheet = load_spec("ANFM-F9K6-PKV2-3V6C-XREE-THJ9-2Y7M-TJT2-FCT")
    assert astuple(sheet.rules) == (6, 1.0, 3, 3, 1, False)
    assert [(field.name, field.value, len(field.rolls)) for field in sheet.fields] == [
        ("A", 3, 18),
        ("B", 4, 18),
        ("C", 5, 18),
        ("D", 6, 18),
    ]
    assert sheet.fields[0].bulls == ((2, 5), (4, 2), (4, 5))
    assert sheet.fields[3].rolls[-3:] == ((2, 2, 1), (4, 5, 4), (2, 1, 6))


def test_a_code_of_a_later_version_says_so():
    letters = "CNFMF9K6PKV23V6CXREETHJ92Y7MTJT2F"
    with pytest.raises(rollwrite.RollwriteError, match="later rollwrite"):
        load_spec(letters + check_letters(letters))
