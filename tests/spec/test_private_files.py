"""A handed-in log can name any file. Nothing is quoted from one that is not a spec."""

import pytest
from helpers import check, run, spec_file, write

import rollwrite

PRIVATE = [
    'hush = "hush"',
    'game = "hush"',
    'game = ["hush"]',
    'extends = "hush"',
    'extends = "HUSH-2346-79AC-DEFH-JKMN"',
    'extends = "hush.toml"',
    'format = "hush"',
    'title = ["hush"]\n[layout]\npaper = "hush"',
    '[rules]\ndie = "hush"',
    '[api]\nhush = "hush"',
    "[names]\nhush = 1",
    "hush: hush",
    "hush = 'hushą'".encode("cp1250"),
]


@pytest.fixture(params=PRIVATE)
def private(request):
    write("home/hush.toml", "[hush")
    return write("home/private.toml", request.param)


def test_by_its_game_line_or_through_extends(private):
    names = [
        private,
        f"{private} XXV4RX",
        spec_file(private, "child.toml"),
        spec_file(private, "claims.toml", game="raging-bulls"),
    ]
    for name in names:
        result = check(f"game: {name}|field A")
        assert not result.legal
        assert "hush" not in str((result.data, result.notes)).lower()


def test_through_lang(private):
    spec = spec_file(layout={"lang": private})
    with pytest.raises(rollwrite.RollwriteError) as refusal:
        rollwrite.build(spec, "sheet.pdf")
    assert refusal.value.file == private
    assert "hush" not in str(refusal.value).lower()


def test_drawing_a_handed_in_game_quotes_nothing():
    spec = spec_file(layout={"lang": write("private.toml", '[hush]\nhush = "hush"')})
    done = run("check", write("ola.log", f"game: {spec}\nfield A"), "--draw", "ola.pdf")
    assert "private.toml:1:" in done.stderr
    assert "hush" not in done.stdout + done.stderr


def test_the_owner_of_a_faulty_spec_is_still_told_what_is_wrong():
    [problem] = check(f"game: {spec_file(rules={'hamers': 2})}|field A").problems
    assert "rules.hamers: Unknown key" in problem.message
    [problem] = check(f"game: {spec_file('raging-buls')}|field A").problems
    assert '"rollwrite build" on it says what is wrong' in problem.message
    with pytest.raises(rollwrite.RollwriteError, match='Did you mean "raging-bulls"'):
        rollwrite.load_spec("spec.toml")
