"""Encodings: settling a guess, and editing a file without changing its other bytes."""

import codecs
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwrite import RollwriteError
from rollwrite.core.decoding import TextFile, editable, encoding_named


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
    file = TextFile(BytesIO(f"player: {name}".encode(saved_as)), "log", given_as)
    assert list(file.lines(100)) == [f"player: {name}"]
    assert file.doubt(name) is None


@pytest.mark.parametrize(("name", "saved_as"), [("Mięta", "cp1250"), ("Олена", "cp1251")])
def test_a_name_that_was_guessed_at_is_doubted(name, saved_as):
    file = TextFile(BytesIO(name.encode(saved_as)), "log")
    assert "--encoding" in str(file.doubt(next(file.lines(100))))


@pytest.mark.parametrize("name", ["nope", "", "rot13", "hex", "cp037", "unicode_escape", "a\0"])
def test_what_is_no_encoding_of_text_is_refused(name):
    with pytest.raises(RollwriteError, match="windows-1250"):
        encoding_named(name)


@given(st.sampled_from([b"", codecs.BOM_UTF8]), st.lists(st.binary(max_size=8), max_size=8))
def test_an_edit_keeps_every_other_byte(mark, lines):
    rest = b"\r\n".join(line.translate(None, bytes(range(32))) for line in lines)
    file = editable(mark + b"a = 1\r\n" + rest, "spec")
    assert file.encode(file.text.replace("1", "22", 1)) == mark + b"a = 22\r\n" + rest


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "cp1250", "utf-8-sig"])
def test_new_lines_are_in_the_files_encoding(encoding):
    file = editable("title = 'Łąka'\r\n".encode(encoding), "spec")
    assert file.encode(f"{file.text}Żółw") == "title = 'Łąka'\r\nŻółw".encode(encoding)
