"""Other scripts, other countries' paper, and refusals in Polish."""

import pytest
from helpers import run, spec_file

import rollwrite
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


@pytest.mark.parametrize("game", ["raging-bulls", "wahoo"])
def test_it_gets_a_warning_that_quotes_it(game):
    warnings = rollwrite.build(spec_file(game, title="שלום"), "out.svg").warnings
    assert any("שלום" in warning and "backwards" in warning for warning in warnings)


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
