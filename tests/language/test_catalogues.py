"""Every message has its Polish, with the same blanks, and the code asks only for what exists."""

import ast
import re

import pytest
from helpers import ROOT

from rollwrite.language import ENGLISH, built_in, languages
from rollwrite.language.catalogue import BLANK, FORMS, table_names

SOURCES = sorted((ROOT / "rollwrite").rglob("*.py"))
FORM = re.compile(f"_(?:{'|'.join(FORMS)})$")


def blanks(text):
    return {name for name, _ in BLANK.findall(text)}


def base_key(key, table):
    base = FORM.sub("", key)
    return base if base in table else key


def differences(english, other):
    for key in english.keys() - other.keys():
        yield f"{key} is missing"
    for key, text in other.items():
        base = base_key(key, english)
        if base not in english:
            yield f"{key} has no English"
        # A plural form may spell its number out.
        elif (blanks(text) ^ blanks(english[base])) - ({"n"} if base != key else set()):
            yield f"{key} has other blanks"


@pytest.mark.parametrize("table", table_names())
@pytest.mark.parametrize("code", languages())
def test_a_language_has_every_key_with_the_same_blanks(code, table):
    assert not list(differences(ENGLISH.table(table), built_in(code).table(table)))


@pytest.mark.parametrize(
    "polish", [{}, {"a": "{y}"}, {"a": "{x}", "b": ""}, {"a": "{x}", "a_few": "{n}"}]
)
def test_a_missing_text_or_a_changed_blank_is_noticed(polish):
    assert list(differences({"a": "{x}"}, polish))


def test_the_code_asks_only_for_texts_that_exist_and_fills_their_blanks():
    faults = []
    for path in SOURCES:
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            if not re.search(r"(?:^Message|language(?:\(\))?)$", ast.unparse(call.func)):
                continue
            first = call.args[0]
            for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if not isinstance(key, ast.Constant) or "." not in str(key.value):
                    continue
                table, _, name = key.value.partition(".")
                text = ENGLISH.table(table).get(name)
                given = {keyword.arg for keyword in call.keywords}
                if text is None or (None not in given and blanks(text) - given):
                    faults.append(f"{path.name}:{call.lineno}: {key.value}")
    assert not faults
