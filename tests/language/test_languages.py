"""Showing messages, and languages that users write."""

import pickle

import pytest
from helpers import EXAMPLES, ROOT, run, write

from rollwrite.core.errors import RollwriteError
from rollwrite.core.language_file import load_language
from rollwrite.core.templates import read_template
from rollwrite.games import GAMES
from rollwrite.language import ENGLISH, Listed, Message, Quoted, built_in, languages
from rollwrite.printing.new import COMMENT, language_text

POLISH = built_in("pl")


@pytest.mark.parametrize(
    ("n", "english", "polish"),
    [
        (1, "1 page", "1 strona"),
        (2, "2 pages", "2 strony"),
        (5, "5 pages", "5 stron"),
        (12, "12 pages", "12 stron"),
        (22, "22 pages", "22 strony"),
        (1001, "1,001 pages", "1\xa0001 stron"),
    ],
)
def test_one_message_is_shown_in_two_languages_with_their_plurals(n, english, polish):
    message = Message("console.wrote_pages", files="a.pdf", n=n)
    assert ENGLISH.show(message) == f"Wrote a.pdf ({english})"
    assert POLISH.show(message).replace(" 001", "\xa0001") == f"Zapisano a.pdf ({polish})"


def test_values_follow_the_language_and_a_users_braces_stay():
    names = Listed([Quoted("{n}"), 2.5, "c"], "or")
    assert (str(names), POLISH.show(names)) == ('"{n}", 2.5 or c', "„{n}”, 2,5 lub c")


def test_a_refusal_keeps_its_message_across_processes():
    error = pickle.loads(pickle.dumps(RollwriteError(Message("spec.repeated"), "a.toml", 3)))
    assert str(error) == "a.toml:3: This is in the list twice. Change one."
    assert POLISH.show(error).startswith("a.toml:3: To jest na liście")


def test_a_users_language_has_its_own_plural_rule_and_english_for_the_rest():
    path = write(
        "sl.toml",
        """
        [language]
        two_when = "n % 100 == 2"
        [console]
        wrote_pages = "{files}: {n} strani"
        wrote_pages_two = "{files}: dve"
        """,
    )
    done = run("build", "wahoo", "--log-page", "--lang", path)
    assert done.stdout == "wahoo.pdf: dve\n"
    assert load_language(path)("console.wrote_pages", files="a", n=1) == "a: 1 strani"
    assert "Verdict: legal" in run("check", EXAMPLES / "bulls-game.log", "--lang", path).stdout


@pytest.mark.parametrize(
    "text", ['[language]\none_when = "import os"', '[consol]\nnote = ""', "[console]\nnote = 1"]
)
def test_a_faulty_language_file_is_refused_at_its_line(text):
    with pytest.raises(RollwriteError) as refusal:
        load_language(write("de.toml", text))
    assert refusal.value.line == (1 if "consol]" in text else 2)


@pytest.mark.parametrize("code", languages())
def test_a_language_written_out_for_translating_reads_back_whole(code):
    copy = load_language(write("copy.toml", language_text(built_in(code), "copy.toml")))
    for table in ("console", "raging-bulls", "spec"):
        assert built_in(code).table(table).items() <= copy.table(table).items()
    assert copy.name("red") == built_in(code).name("red")


def test_every_comment_of_a_new_spec_has_its_polish():
    bodies = (read_template(game).text.partition("\n\n")[2] for game in GAMES)
    comments = {comment for body in bodies for comment in COMMENT.findall(body)}
    assert comments == POLISH.table("spec-comments").keys()


def test_a_language_file_with_every_key_of_the_last_release_still_loads(tmp_path):
    words = (ROOT / "tests/language/released-keys.txt").read_text("utf-8").split()
    lines = (word if word.startswith("[") else f'{word} = "n == 1"' for word in words)
    (tmp_path / "old.toml").write_text("\n".join(lines), "utf-8")
    assert load_language(str(tmp_path / "old.toml"))("spec.repeated") == "n == 1"
