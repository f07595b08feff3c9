"""`simulate --write-ranks` changes the ranks' numbers, and no other byte."""

import pytest

from rollwrite import RollwriteError
from rollwrite.core.tomlfile import TomlFile
from rollwrite.printing.rank_table import with_ranks

RANKS = [(0, "Low"), (57, "High")]
TABLES = """\
# {word}, from = 999
extends = "raging-bulls"
title = "{word}"

[[ranks]]
from = 0x0
name = "Low"
[[ranks]]
"from"   =  {high}   # {word} from 999
name = "High"
"""
INLINE = """\
extends = "raging-bulls"  # {word}
ranks = [{{from = 0, name = "Low"}}, {{name = "High", from = {high}}}]  # {word}"""
CURLY = """\
extends = “raging-bulls”
ranks = [{{name = “Low”, from = 0}}, {{from\u00a0=\u00a0{high}, name = "High"}}]
"""
ENCODINGS = [
    ("utf-8", "Żubr 🐂"),
    ("utf-8-sig", "Żubr"),
    ("utf-16", "Żubr 🐂"),
    ("utf-16-be", "Żubr"),
    ("utf-32", "Żubr"),
    ("cp1250", "Mięta, Ťuk"),
    ("iso8859-2", "Łąka"),
    ("cp1251", "Класс Ѓ Ќ"),
    ("cp852", "Müller, żółć"),
    ("euc-jp", "牛の牧場"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("layout", [TABLES, INLINE])
@pytest.mark.parametrize(("encoding", "word"), ENCODINGS)
def test_only_the_numbers_change(encoding, word, layout, line_end):
    def saved(high):
        return layout.format(word=word, high=high).replace("\n", line_end).encode(encoding)

    assert with_ranks(saved("1_000"), "mine.toml", RANKS) == saved(57)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_word_processors_quotes_and_spaces_stay(encoding):
    before, after = (CURLY.format(high=high).encode(encoding) for high in (999, 57))
    assert with_ranks(before, "mine.toml", RANKS) == after


@pytest.mark.parametrize(("encoding", "word"), ENCODINGS)
def test_inherited_ranks_are_added_at_the_end_under_their_own_names(encoding, word):
    before = f'extends = "base.toml"\r\n[rules]\nhammers = 1 # {word}'.encode(encoding)
    ranks = [(0, 'Cielę "małe"'), (9, "Бык")]
    after = with_ranks(before, "mine.toml", ranks)
    assert after.startswith(before)
    read = TomlFile.parse(after, "mine.toml").data["ranks"]
    assert [(rank["from"], rank["name"]) for rank in read] == ranks


def test_a_file_that_no_longer_has_these_ranks_is_refused():
    changed = 'ranks = [{from = 0, name = "Other"}]'
    with pytest.raises(RollwriteError, match="Type them in: Low 0, High 57"):
        with_ranks(changed.encode(), "mine.toml", RANKS)
