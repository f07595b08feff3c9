"""Encodings: which are told from the bytes, and how a guess is settled."""

import re

import pytest

from rollwrite import RollwriteError
from rollwrite.core.decoding import decode, encoding_named


@pytest.mark.parametrize(
    ("name", "saved_as", "given_as"),
    [
        ("Mięta", "cp1250", "Windows-1250"),
        ("Mięta", "utf-8", "1250"),
        ("Mięta", "utf-16", "1250"),
        ("Mięta", "utf-16-le", "utf-16"),
        ("Śląsk", "iso8859-2", "latin2"),
        ("Олена", "cp1251", "win1251"),
        ("Zoë", "mac-roman", "mac-roman"),
    ],
)
def test_a_given_encoding_settles_the_guess(name, saved_as, given_as):
    file = decode(f"player: {name}".encode(saved_as), "log", given_as)
    assert list(file.lines(100)) == [f"player: {name}"]
    assert file.doubt(name) is None


@pytest.mark.parametrize(
    ("name", "saved_as"), [("Mięta", "cp1250"), ("Zoë", "cp1252"), ("Олена", "cp1251")]
)
def test_a_name_that_was_guessed_at_is_doubted(name, saved_as):
    file = decode(name.encode(saved_as), "log")
    assert re.search("read as (windows|iso)-.*--encoding", str(file.doubt(file.text)))


@pytest.mark.parametrize("name", ["nope", "", "rot13", "hex", "cp037", "unicode_escape", "a\0"])
def test_what_is_no_encoding_of_text_is_refused(name):
    with pytest.raises(RollwriteError, match="windows-1250"):
        encoding_named(name)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Nazwisko;Imię\nŻółć;Łucja\nWiśniewski;Michał\nBąk;Staś", "cp1250"),
        ("Nazwisko;Imię\nŻółć;Łucja\nWiśniewski;Michał\nBąk;Staś", "iso8859-2"),
        ("Jméno\nJiří Dvořák\nTomáš Černý\nZdeněk Šťastný", "cp1250"),
        ("Prénom\nHélène Lefèvre\nFrançois Noël\nAnaïs Côté", "cp1252"),
    ],
)
def test_a_code_page_is_told_from_the_text(text, encoding):
    assert decode(text.encode(encoding), "list") == (text, encoding, True)


def test_an_accent_at_the_end_of_a_long_file_counts():
    text = "# filler\n" * 100_000 + "player: Łucja"
    assert decode(text.encode(), "log") == (text, "utf-8", False)


def test_lines_end_in_any_way_and_only_there():
    file = decode("a\r\nb\rc\n\nd\u2028e\nlong line\n".encode(), "log")
    assert list(file.lines(4)) == ["a", "b", "c", "", "d\u2028e", "long "]
