"""`generate` ignores no option in silence, and harms no file."""

import json
from pathlib import Path

import pages
import pytest
from helpers import json_lines, run, spec_file, write

from rollwrite import RollwriteError
from rollwrite.bulls.variants.generate import generate
from rollwrite.bulls.variants.request import Request
from rollwrite.games import load_spec
from rollwrite.language import built_in
from rollwrite.printing import generate as job
from rollwrite.printing.options import Printing

QUICK = ("--seed", 1, "--bulls", 3, "--cores", 1)
ROLLS = [{"name": "A", "bulls": 3, "value": 3, "rolls": [[1, 2, 6]] * 9}]


def notes(spec, **request):
    found = generate(load_spec(spec), Request("1", **request)).notes
    assert all(built_in("pl").show(note) != str(note) for note in found)
    return " ".join(map(str, found))


def test_seeds_in_any_script_get_names_of_their_own():
    spec = load_spec("raging-bulls")
    seeds = [
        "класс",
        "школа",
        "4б класс",
        "4б-класс",
        "🐂",
        "🐄",
        "żubr",
        "ż" * 50,
        "ż" * 51,
        "\udc80",
    ]
    names = [job.default_name(spec, seed) for seed in seeds]
    assert len(set(names)) == len(seeds)
    assert names[:2] == ["raging-bulls-класс", "raging-bulls-школа"]
    assert all(name.isprintable() and len(name.encode()) < 200 for name in names)


@pytest.mark.parametrize(
    ("seed", "ending"), [("class 4b", "class-4b"), ("../a_b!", "-a-b-"), ("x" * 50, "x" * 40)]
)
def test_ascii_seeds_keep_their_names(seed, ending):
    assert job.default_name(load_spec("raging-bulls"), seed) == f"raging-bulls-{ending}"


@pytest.mark.slow
def test_what_the_spec_loses_gets_a_note():
    assert notes("raging-bulls", bulls=[3]) == ""
    assert "places the bulls of fields A and B" in notes("little-calves", bulls=[3])
    assert "--die has left them out" in notes(spec_file(fields=ROLLS), die=5)
    assert "--rolls has replaced them" in notes(spec_file(fields=ROLLS), rolls="x")
    assert notes(spec_file(fields=ROLLS)) == ""
    assert "missing posts were placed anew" in notes("muddy-meadows", bulls=[2], size=(5, 6))


@pytest.mark.slow
def test_the_word_after_a_lone_symmetry_may_be_the_spec():
    after = run("generate", *QUICK, "--json", "--symmetry", "little-calves")
    [sheet] = generate(load_spec("little-calves"), Request("1", 1, [3], symmetry="any")).sheets
    assert [line["code"] for line in json_lines(after)] == [sheet.origin.reference]
    assert "note: The spec places the bulls" in after.stderr
    slip = run("generate", "--symmetry", "miror")
    assert (slip.returncode, 'Did you mean "mirror"?' in slip.stderr) == (2, True)


@pytest.mark.parametrize("rolls", [(), ("--rolls", "x")])
def test_the_answers_for_a_spec_are_in_it_and_a_note_says_so(rolls):
    done = run("generate", *QUICK, *rolls, "--answers", "--json", "-o", "x.toml")
    [field] = json_lines(done)[0]["fields"]
    answer = field["best"]["turns"] if rolls else field["fences"]
    assert f": {' '.join(answer)}\n" in Path("x.toml").read_text("utf-8")
    assert "rollwrite solve x.toml --draw" in done.stderr


@pytest.mark.parametrize(
    ("count", "printing", "answers"),
    [(201, Printing(), False), (101, Printing(log_page=True), False), (200, Printing(), True)],
)
def test_too_many_files_are_refused_before_any_work(count, printing, answers):
    spec = load_spec("raging-bulls")
    job.refuse_early(spec, count - 1, "png", printing, answers)
    with pytest.raises(RollwriteError, match="200"):
        job.refuse_early(spec, count, "png", printing, answers)


def test_the_command_asks_about_the_limit_first():
    # These bulls would be refused too, but only by the work itself.
    done = run("generate", "--count", 201, "--bulls", 37, "-o", "g.png")
    assert (done.returncode, "limit of 200" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "command",
    [
        ("generate", "spec.toml", "--force", "-o", "spec.toml"),
        ("generate", "spec.toml", "--force", "-o", "base.toml"),
        ("generate", "--names", "class.json", "--map", "class.json"),
        ("solve", "spec.svg", "--draw", "spec.svg"),
        ("simulate", "spec.svg", "--plot", "spec.svg"),
    ],
)
def test_no_output_replaces_an_input(command):
    files = [
        spec_file("little-calves", "base.toml"),
        spec_file("base.toml"),
        spec_file("little-calves", "spec.svg"),
        write("class.json", "Ola\nKuba\n"),
    ]
    before = [Path(file).read_bytes() for file in files]
    done = run(*command)
    assert (done.returncode, "This run reads that file" in done.stderr) == (2, True)
    assert [Path(file).read_bytes() for file in files] == before


@pytest.mark.slow
def test_a_class_list_gives_each_a_different_named_sheet():
    names = write("class.csv", "Lp.;Imię;Nazwisko\n1;Ola;Żak\n2;Kuba;Nowak\n")
    flags = ("--names", names, "--count", 3, "--how-to-play", "--map", "map.json")
    done = run("generate", *QUICK, *flags, "--json", "-o", "class.pdf")
    sheets, printed = json_lines(done), pages.read("class.pdf")
    assert [sheet["player"] for sheet in sheets] == ["Ola Żak", "Kuba Nowak", None]
    assert (len({sheet["code"] for sheet in sheets}), len(printed)) == (3, 4)
    for sheet, page in zip(sheets[:2], printed, strict=False):
        assert sheet["player"] in pages.text(page)
        assert sheet["code"] in pages.text(page)
    assert [field["name"] for field in json.loads(Path("map.json").read_text())["fields"]] == ["A"]


def test_the_names_set_the_count_and_none_is_left_out():
    assert job.count_and_names(None, ["Ola", "Kuba"]) == (2, ["Ola", "Kuba"])
    assert job.count_and_names(None, []) == (1, [])
    with pytest.raises(RollwriteError, match="more names"):
        job.count_and_names(1, ["Ola", "Kuba"])
