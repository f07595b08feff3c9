"""Finding, merging and refusing specs, and writing new ones."""

from pathlib import Path

import pytest
from helpers import load, run, spec_file, write
from msgspec.structs import replace

import rollwrite
from rollwrite.core.lengths import parse_length
from rollwrite.core.templates import template_names
from rollwrite.games import load_spec
from rollwrite.printing.new import blank_log, spec_text

BULLS, WAHOO = 'extends = "raging-bulls"\n', 'extends = "wahoo"\n'
FIELD = BULLS + '[[fields]]\nname = "A"\nvalue = 1\n'


def test_tables_merge_lists_replace_and_paths_start_from_the_file():
    spec_file(name="club/base.toml", rules={"hammers": 5}, layout={"panels": ["score"]})
    fields = [{"name": "X", "bulls": 2, "value": 7}]
    spec = load_spec(
        spec_file("../base.toml", "club/term/week.toml", rules={"die": 8}, fields=fields)
    )
    assert (spec.rules.hammers, spec.rules.die, spec.rules.hammer_points) == (5, 8, 3)
    assert [(field.name, field.size) for field in spec.fields] == [("X", (8, 8))]
    assert (spec.layout.panels, spec.layout.columns) == (("score",), 2)


@pytest.mark.parametrize(
    ("text", "line", "column", "says"),
    [
        ('title = "x"', 1, 1, "which game"),
        ('\nextends = "raging-bull"', 2, 1, 'Did you mean "raging-bulls"'),
        ("extends = 3", 1, 1, "extends: Expected a name"),
        ('extends = "spec.toml"', 1, 1, "in a loop"),
        (BULLS + "format = 2\nnovelty = 1", 2, 1, "later format"),
        (BULLS + 'game = "wahoo"', 2, 1, "differs from the game"),
        (BULLS + "origin = 1", 2, 1, "Unknown key"),
        (BULLS + "die = 8", 2, 1, "belongs under [rules]"),
        (BULLS + '[rules]\ntitle = "x"', 3, 1, "top of the file"),
        (
            BULLS + "[rules]\n  hamers = 2",
            3,
            3,
            'rules.hamers: Unknown key. Did you mean "hammers"',
        ),
        (
            BULLS + "rules = { hammers = 1, die = 13 }",
            2,
            24,
            "rules.die: Expected a whole number from 4 to 12",
        ),
        (BULLS + "rules.voluntary_pass = 'yes'", 2, 1, "true or false"),
        (BULLS + 'title = """\ndie = 1\n"""\n[rules]\n# die = 2\ndie = 3', 7, 1, "rules.die"),
        (BULLS + "[rules]\npost_gap = 2", 3, 1, "1 or 0.5"),
        (BULLS + "[layout]\nmargin = 12mm", 3, 12, "in quotes"),
        (BULLS + '[layout]\nmargin = "12"', 3, 1, "not a length"),
        (BULLS + '[layout]\npaper = "leter"', 3, 1, 'Did you mean "letter"'),
        (BULLS + '[layout]\naccent = "gren"', 3, 1, 'Did you mean "green"'),
        (BULLS + '[layout]\npanels = ["score", "rank"]', 3, 20, 'Did you mean "ranks"'),
        (BULLS + '[layout]\nlang = "xx"', 3, 1, "en, pl or auto"),
        (BULLS + '[layout.text]\nsubtitel = "x"', 3, 1, 'Did you mean "subtitle"'),
        (BULLS + "[layout.text]\nname = 3", 3, 1, "layout.text.name: Expected text"),
        (BULLS + "fields = []", 2, 1, "1 to 64"),
        (FIELD, 2, 1, '"bulls" is missing'),
        (FIELD + "bulls = 0", 5, 1, "at least one bull"),
        (FIELD + "bulls = []", 5, 1, "at least one bull"),
        (FIELD + "bulls = 9\nsize = [3, 3]\nponds = [[1, 1]]", 5, 1, "8 free spots"),
        (FIELD + "bulls = 1\nsize = [2, 6]", 6, 1, "from 3 to"),
        (
            FIELD + "bulls = [\n  [1, 1],\n  [7, 1],\n]",
            7,
            3,
            "fields[1].bulls[2]: This spot is off the grid",
        ),
        (FIELD + "bulls = [[1, 1], [1, 1]]", 5, 18, "twice"),
        (FIELD + "bulls = [[1, 1]]\nponds = [[1, 1]]", 5, 10, "in a pond"),
        (FIELD + "bulls = [[1, 1, 1]]", 5, 10, "[row, column]"),
        (FIELD + 'bulls = 1\nmissing_posts = ["N7"]', 6, 18, "not a post"),
        (FIELD + "bulls = 1\nrolls = [[1, 2, 7]]", 6, 10, "1 to 6"),
        (FIELD + 'bulls = 1\n[[fields]]\nbulls = 1\nvalue = 1\nname = "a"', 9, 1, "fields[2].name"),
        (BULLS + '[[fields]]\nname = "A # B"\nbulls = 1\nvalue = 1', 3, 1, "A log could not say"),
        (
            BULLS + '[[ranks]]\nfrom = 5\nname = "a"\n[[ranks]]\nfrom = 5\nname = "b"',
            6,
            1,
            "above 5",
        ),
        (WAHOO + '[board]\nseats = ["red", "green"]', 3, 1, "3 to 8"),
        (WAHOO + '[board]\nseats = ["red", "RED", "blue"]', 3, 17, "twice"),
        (WAHOO + '[board]\nseats = ["red", "pass", "blue"]', 3, 17, "word of the log"),
        (WAHOO + '[board]\nseats = ["red", "sky 2", "blue"]', 3, 17, "must be letters"),
        (WAHOO + "[board]\narm_length = 4", 3, 1, "at most 3 marbles"),
        (WAHOO + "[rules]\nenter = []", 3, 1, "1 to 6 of them"),
        (WAHOO + "[rules]\nroll_again = [1, 2, 3, 4, 5, 6]", 3, 1, "0 to 5 of them"),
        (WAHOO + '[rules]\ncentre_gate = "befor"', 3, 1, 'Did you mean "before"'),
        (WAHOO + '[layout]\npitch = "20mm"\nhole = "21mm"', 4, 1, "run together"),
    ],
)
def test_an_error_gives_file_line_column_and_cause(text, line, column, says):
    Path("spec.toml").write_text(text)
    with pytest.raises(rollwrite.RollwriteError) as caught:
        load_spec("spec.toml")
    assert str(caught.value).startswith(f"spec.toml:{line}:{column}: ")
    assert says in caught.value.message


def test_an_inherited_fault_is_shown_in_the_file_that_has_it():
    write("base.toml", BULLS + "[rules]\nhammers = -1")
    with pytest.raises(rollwrite.RollwriteError, match=r"^base\.toml:3:1: rules\.hammers"):
        load("base.toml", rules={"die": 8})


def test_a_bull_that_no_fences_can_pen_gets_a_warning():
    field = {"name": "A", "value": 1, "bulls": [[1, 1], [3, 3]], "missing_posts": ["N1", "W1"]}
    ranks = [{"from": 0, "name": "Any"}]
    [warning] = map(str, load(fields=[field], ranks=ranks).origin.warnings)
    assert "No fences can pen the bull at 1,1" in warning
    assert load(fields=[field | {"missing_posts": []}], ranks=ranks).origin.warnings == ()


@pytest.mark.parametrize(
    ("text", "millimetres"),
    [
        ("16mm", 16),
        ("1,6 cm", 16),
        ("1in", 25.4),
        ("5/8in", 15.875),
        ('⅝"', 15.875),
        ("1 1/8 in", 28.575),
        ("1⅛in", 28.575),
    ],
)
def test_lengths(text, millimetres):
    assert parse_length(text) == pytest.approx(millimetres)


@pytest.mark.parametrize("name", template_names())
def test_a_new_spec_and_a_new_log_read_back_as_their_template(name):
    template = load_spec(name)
    assert template.origin.warnings == ()
    text = spec_text(template, "copy.toml")
    assert text.count("#") > 15
    copy = load_spec(write("copy.toml", text))
    assert replace(copy, origin=template.origin, description=template.description) == template
    [result] = rollwrite.check(write("logs/blank.log", blank_log(copy, "logs/blank.log")))
    assert result.legal


def test_templates_lists_a_line_for_each():
    assert sorted(line.split()[0] for line in run("templates").stdout.splitlines()) == list(
        template_names()
    )
