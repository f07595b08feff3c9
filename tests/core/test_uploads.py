"""With uploads in place of the disk, no name reaches a real file."""

import os

import pytest
from helpers import spec_file, write

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import only_these_files, write_text
from rollwrite.core.language_file import load_language
from rollwrite.games import load_spec


def test_a_spec_extends_another_upload_and_a_template():
    files = {"a.toml": b'extends = "specs/b.toml"', "b.toml": b'extends = "wahoo"\ntitle = "Ours"'}
    with only_these_files(files):
        assert load_spec("a.toml").title == "Ours"


def test_files_on_the_disk_are_not_read_or_offered():
    spec, language = spec_file(name="private.toml"), write("de.toml", '[page]\nname = "Name"')
    assert load_spec(spec) and load_language(language)
    with only_these_files({}):
        for load, name in ((load_spec, os.path.abspath(spec)), (load_language, language)):
            with pytest.raises(RollwriteError, match="There is no"):
                load(name)
        with pytest.raises(RollwriteError) as refusal:
            load_spec("privat.toml")
        assert "private" not in str(refusal.value)


def test_nothing_can_be_written():
    with only_these_files({}), pytest.raises(RollwriteError, match="denied"):
        write_text("new.log", "text")
    assert os.listdir() == []
