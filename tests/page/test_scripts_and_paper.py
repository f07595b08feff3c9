"""Other scripts, other countries' paper, and refusals in Polish."""

from pathlib import Path

import pytest
from helpers import run, spec_file

import rollwrite
from rollwrite.page.fonts import Font
from rollwrite.page.paper import paper_for_country, parse_paper
from rollwrite.page.text import shaping_warning


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("שלום", "right_to_left"),
        ("Ola مرحبا", "right_to_left"),
        ("ދިވެހި", "right_to_left"),
        ("हिन्दी", "joined"),
        ("น้ำ", "joined"),
        ("ᠮᠣᠩᠭᠣᠯ", "joined"),
        ("👩\u200d🌾", "joined"),
        ("Ẹ\u0301kọ", "accents"),
        ("Zażółć Ελλάδα Йошкар 牛 한글 ⅝→", None),
    ],
)
def test_writing_that_needs_shaping_is_known(text, trouble):
    assert shaping_warning(text) == (trouble and f"printing.{trouble}")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("שלום", "backwards"),
        ("Ola مرحبا", "backwards"),
        ("हिन्दी", "cannot join"),
        ("王芳", "Noto Sans SC"),
        ("山田さくら", "Noto Sans JP"),
        ("김민준", "Noto Sans KR"),
        ("ნინო", "Noto Sans Georgian"),
        ("🐮", "Noto Emoji"),
    ],
)
def test_a_name_that_would_be_blank_or_wrong_is_refused_with_a_remedy(text, says):
    with pytest.raises(rollwrite.RollwriteError) as refusal:
        rollwrite.build("quick-round-up", "out.pdf", names=["Ola", text])
    assert text in str(refusal.value)
    assert says in str(refusal.value)
    assert not Path("out.pdf").exists()


def test_so_is_a_title_a_note_or_a_round_although_the_font_has_its_letters(monkeypatch):
    monkeypatch.setattr(Font, "lacks", lambda font, text: set())
    for spec, options in [
        (lambda: spec_file("wahoo", title="שלום"), {}),
        (lambda: spec_file("wahoo", layout={"notes": ["שלום"]}), {}),
        (lambda: "quick-round-up", {"round": "שלום"}),
    ]:
        with pytest.raises(rollwrite.RollwriteError, match=r"שלום.*backwards"):
            rollwrite.build(spec(), "out.svg", **options)


def test_an_emoji_beside_a_name_only_gets_a_warning():
    [warning] = rollwrite.build("quick-round-up", "out.pdf", names=["Ola 🐮"]).warnings
    assert "U+1F42E" in warning


def test_an_accent_typed_apart_is_joined_where_it_can_be_and_else_warned_of():
    assert rollwrite.build(spec_file("wahoo", title="Mie\u0328ta"), "out.pdf").warnings == ()
    [warning] = rollwrite.build(spec_file("wahoo", title="Мо\u0301ре"), "out.pdf").warnings
    assert "separate accent" in warning


@pytest.mark.parametrize(
    ("locale", "paper"),
    [
        ("en_US.UTF-8", "letter"),
        ("es_MX.UTF-8", "letter"),
        ("fil_PH", "letter"),
        ("es_CL.utf8", "letter"),
        ("es_AR.UTF-8", "a4"),
        ("pl_PL.UTF-8", "a4"),
        ("C", "a4"),
    ],
)
def test_the_paper_follows_the_locale(locale, paper, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    assert parse_paper("auto").name == paper
    assert paper_for_country(locale.partition("_")[2][:2].lower()) == paper


def test_a_refusal_and_its_reason_are_polish():
    done = run("build", "wahoo-six", "--paper", "a5", "--per-page", "4", "--lang", "pl")
    assert "nie mieści na papierze a5, po 4 na stronie: " in done.stderr
    assert "Zmieści się na papierze" in done.stderr
    assert " the " not in done.stderr
