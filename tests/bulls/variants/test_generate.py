"""Generated sheets, their codes, and their booklets."""

from itertools import pairwise
from statistics import mean

import pages
import pypdfium2
import pytest
from helpers import check, json_lines, run, spec_file
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from strategies import sheets

import rollwrite
from rollwrite.bulls.bots.greedy import FastGame
from rollwrite.bulls.log.writing import format_game
from rollwrite.bulls.spec.code import with_code
from rollwrite.core.chance import Chance
from rollwrite.core.letters import ALPHABET
from rollwrite.games import load_spec

CODE = "ANFM-F9K6-PKV2-3V6C-XREE-THJ9-2Y7M-TJT2-FCT"


def generated(*spec, **request):
    return [load_spec(sheet.reference) for sheet in rollwrite.generate(*spec, seed=7, **request)]


def images(spots, size):
    """The eight turnings and mirrorings of a square field."""
    for _ in range(4):
        spots = [(column, size + 1 - row) for row, column in spots]
        yield frozenset(spots)
        yield frozenset((column, row) for row, column in spots)


@pytest.mark.slow
def test_a_booklet_its_codes_and_its_answers():
    done = run(
        "generate",
        "--count",
        5,
        "--seed",
        1,
        "--ponds",
        1,
        "--missing-posts",
        2,
        "--answers",
        "--json",
        "-o",
        "b.pdf",
    )
    lines, printed = json_lines(done), pages.read("b.pdf")
    assert (len(lines), len(printed)) == (5, 7)
    keys = " ".join(map(pages.text, printed[5:]))
    for number, line in enumerate(lines, 1):
        text = pages.text(printed[number - 1])
        assert line["code"] in text.replace("- ", "-")
        assert f"Page {number}" in text
        assert f"under {line['ranks'][1]['from']} " in text
        assert len(pages.posts(printed[number - 1])) == 88
        log = [f"game: {line['code'].lower()}"]
        for field in line["fields"]:
            assert (len(field["ponds"]), len(field["missing_posts"]), field["proven"]) == (
                1,
                2,
                True,
            )
            assert ", ".join(field["fences"]).replace("-", "–") in keys
            log += [f"field {field['name']}", *field["fences"]]
        result = check("|".join(log))
        assert result.legal and all(field["complete"] for field in result.data["fields"])
    bookmarks = [mark.get_title() for mark in pypdfium2.PdfDocument("b.pdf").get_toc()]
    assert bookmarks[:5] == [f"Sheet {number}" for number in range(1, 6)]
    assert bookmarks[5].startswith("Answers")


@pytest.mark.slow
def test_a_picked_seed_is_printed_and_gives_the_same_sheet_on_any_number_of_cores():
    first = run("generate", "--bulls", "2,3", "--count", 6, "--json", "--cores", 2)
    seed = first.stderr.split()[1].rstrip(":")
    assert (
        run(
            "generate", "--bulls", "2,3", "--count", 6, "--json", "--cores", 1, "--seed", seed
        ).stdout
        == first.stdout
    )


def test_a_sheet_as_a_spec_is_the_sheet_of_its_code():
    [line] = json_lines(
        run(
            "generate",
            "--die",
            8,
            "--size",
            "4x7",
            "--bulls",
            "2,3",
            "--rolls",
            "x",
            "--lang",
            "pl",
            "-o",
            "s.toml",
            "--json",
        )
    )
    spec, coded = load_spec("s.toml"), load_spec(line["code"])
    assert (spec.fields, spec.rules, spec.ranks) == (coded.fields, coded.rules, coded.ranks)
    assert (spec.rules.die, spec.fields[1].size, spec.layout.lang) == (8, (4, 7), "pl")


def test_no_two_fields_are_the_same_even_turned_or_mirrored():
    fields = [
        field
        for sheet in generated(bulls=[2, 2], count=30, difficulty="any")
        for field in sheet.fields
    ]
    assert len({frozenset(images(field.bulls, 6)) for field in fields}) == 60


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", ["any", "mirror", "turn"])
def test_symmetry(symmetry):
    for sheet in generated(bulls=[4] if symmetry == "turn" else [3, 4], count=3, symmetry=symmetry):
        for field in sheet.fields:
            same = [
                index
                for index, image in enumerate(images(field.bulls, 6))
                if image == set(field.bulls)
            ]
            wanted = {"any": {0, 1, 2, 3, 4, 5, 7}, "mirror": {1, 3, 5, 7}, "turn": {2}}[symmetry]
            assert wanted.intersection(same)


def test_a_base_spec_gives_the_rules_and_keeps_its_ponds():
    [sheet], base = generated("muddy-meadows"), load_spec("muddy-meadows")
    assert sheet.rules == base.rules
    assert [(f.ponds, f.value, f.bull_count) for f in sheet.fields] == [
        (f.ponds, f.value, f.bull_count) for f in base.fields
    ]


@pytest.mark.slow
def test_difficulties_fall_into_bands_and_their_sheets_score_alike():
    bands = []
    for difficulty in ("hard", "medium", "easy"):
        means, rates = [], []
        for sheet in generated(count=8, difficulty=difficulty):
            fast = FastGame(sheet)
            games = [fast.play(Chance("bands", index)) for index in range(400)]
            means.append(mean(game.total for game in games))
            rates.append(mean(sum(complete for complete, _ in game.fields) for game in games))
        assert max(means) < 1.1 * min(means)
        bands.append((min(rates), max(rates)))
    assert all(harder[1] < easier[0] for harder, easier in pairwise(bands))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("request_", "says"),
    [
        ({"bulls": [37]}, "Lower --bulls"),
        ({"bulls": [20]}, "lower --bulls"),
        ({"size": (3, 3), "ponds": 8}, "--ponds"),
        ({"missing_posts": 20}, "--missing-posts"),
        ({"size": (7, 7)}, "raise --die"),
        ({"bulls": [1], "count": 7}, "lower --count"),
        ({"bulls": [3], "count": 400, "difficulty": "easy"}, "--difficulty any"),
        ({"symmetry": "turn"}, "another --symmetry"),
    ],
)
def test_an_impossible_request_says_what_to_loosen(request_, says):
    with pytest.raises(rollwrite.RollwriteError, match=says):
        generated(**request_)


def test_small_fields_with_large_dice_get_a_note():
    assert "--die 4" in run("generate", "--size", "4x4", "--bulls", 2, "--json").stderr


@pytest.mark.slow
@settings(max_examples=75)
@given(sheets(fixed=True), st.none() | st.integers(0, 23**4 - 1), st.booleans())
def test_a_code_holds_its_sheet(spec, key, own_extras):
    if own_extras:
        ranks = tuple(
            replace(rank, name=f"Ранг {rank.lowest}", lowest=rank.lowest + 3)
            for rank in spec.ranks[:3]
        )
        spec = replace(
            spec,
            given_ranks=ranks,
            fields=tuple(replace(f, rolls=((1, 2, 4),)) for f in spec.fields),
        )
    sheet = with_code(spec, key)
    read = load_spec(sheet.origin.reference)

    def in_order(field):
        return replace(
            field,
            **{key: sorted(getattr(field, key)) for key in ("bulls", "ponds", "missing_posts")},
        )

    assert (read.rules, read.ranks) == (sheet.rules, sheet.ranks)
    assert list(map(in_order, read.fields)) == list(map(in_order, sheet.fields))


def test_a_code_in_any_case_and_grouping_and_as_a_base():
    for typed in (
        CODE.lower(),
        CODE.replace("-", " "),
        CODE.replace("-", ""),
        CODE.replace("-", "–"),
    ):
        assert rollwrite.load_spec(typed).reference == CODE
    assert load_spec(spec_file(CODE, title="Mine")).fields == load_spec(CODE).fields


def test_every_wrong_letter_and_every_swap_is_caught():
    letters = CODE.replace("-", "")
    slips = {
        letters[:i] + other + letters[i + 1 :]
        for i in range(len(letters))
        for other in ALPHABET + "0OI1"
    }
    slips |= {
        letters[:i] + letters[i + 1] + letters[i] + letters[i + 2 :]
        for i in range(len(letters) - 1)
    }
    slips |= {letters[:i] + letters[i + 1 :] for i in range(len(letters))}
    for slip in slips - {letters}:
        with pytest.raises(rollwrite.RollwriteError, match="Copy it again"):
            load_spec(slip)


@pytest.mark.slow
def test_the_rolls_on_the_page_are_those_that_check_holds_a_log_to():
    rollwrite.build("raging-bulls", "out.pdf", rolls="spring")
    text, sheet = pages.text(pages.read("out.pdf")[0]), load_spec(CODE)
    assert f"game: {CODE}" in text
    assert pages.least_distance(pages.posts(pages.read("out.pdf")[0])) >= 10
    for field in sheet.fields:
        assert " ".join(f"{n}. {a} {b} {c}" for n, (a, b, c) in enumerate(field.rolls, 1)) in text
    game = FastGame(sheet).play_in_full(Chance())
    with_dice = list(format_game(game))
    for lines in (
        with_dice,
        [line.partition(": ")[2] if line[0].isdigit() else line for line in with_dice],
    ):
        data = check("|".join([f"game: {CODE}", *lines])).data
        assert (data["legal"], data["dice_checked"], data["total"]) == (True, True, game.total)
