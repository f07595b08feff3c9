"""A language: tables of texts, each read when it is first needed."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Protocol, runtime_checkable

Table = Mapping[str, str]
FORMS = ("zero", "one", "two", "few", "many")
# In these tables the key is the English text itself, as a spec has it.
BY_ENGLISH_TEXT = ("names", "spec-comments")
BLANK = re.compile(r"\{(\w+)(?::([\w,.%]{1,12}))?\}")
_NUMBER_FORM = re.compile(r",?(?:\.[0-9][f%])?")
_FOLDER = os.path.join(os.path.dirname(__file__), "catalogues")


@runtime_checkable
class Showable(Protocol):
    """A `Phrase` or an error: a value that can translate itself."""

    def shown(self, language: "Language", form: str = "") -> str: ...


class Language:
    """Translates messages. A text that the language lacks is shown in English."""

    def __init__(self, code: str, own: Mapping[str, Table] | None = None) -> None:
        self.code = code  # "en", "pl", or the path of a user's file
        self._own = own

    def table(self, name: str) -> Table:
        """Return this language's own texts, with no English filled in."""
        return _built_in_table(self.code, name) if self._own is None else self._own.get(name, {})

    def __call__(self, key: str, /, **values: object) -> str:
        """Fill in the text under `table.key`. A value called `n` picks its plural form."""
        name, _, key = key.partition(".")
        source = self if key in self.table(name) else ENGLISH
        table = source.table(name)
        if isinstance(number := values.get("n"), int):
            key = source.plural_key(table, key, number)
        return self.fill(table[key], values)

    def plural_key(self, table: Table, key: str, number: int) -> str:
        """Return the key of the plural form for this number."""
        for form in FORMS:
            if f"{key}_{form}" in table and _condition(self.setting(f"{form}_when"))(number):
                return f"{key}_{form}"
        return key

    def setting(self, key: str) -> str:
        """Return a value from the table `language`, such as the decimal point."""
        return self.table("language").get(key, ENGLISH.table("language").get(key, ""))

    def fill(self, text: str, values: Mapping[str, object]) -> str:
        """Fill a text's blanks. Braces that name no value stay as typed."""
        return BLANK.sub(
            lambda blank: (
                self.show(values[blank[1]], blank[2] or "") if blank[1] in values else blank[0]
            ),
            text,
        )

    def show(self, value: object, form: str = "") -> str:
        """Format any value. `form` is a number's format, such as `.1%`, or a grammatical case."""
        if isinstance(value, str):
            return value
        if isinstance(value, int | float):
            digits = format(value, form if _NUMBER_FORM.fullmatch(form) else "")
            if "," not in digits and "." not in digits:
                return digits
            marks = {44: self.setting("thousands"), 46: self.setting("decimal_point")}
            return digits.translate(marks)
        return value.shown(self, form) if isinstance(value, Showable) else str(value)

    def name(self, name: str, case: str = "") -> str:
        """Translate a template's title, rank or colour. Any other name is returned as it is."""
        names = self.table("names")
        return names.get(f"{name}:{case}") or names.get(name, name)


ENGLISH = Language("en")


def built_in(code: str) -> Language:
    """Return the language with this code, which is one of `languages()`."""
    return ENGLISH if code == "en" else Language(code)


def languages() -> list[str]:
    """List the built-in languages' codes. Each is a folder of tables, or a single file."""
    return sorted({name.removesuffix(".toml") for name in os.listdir(_FOLDER)})


def table_names() -> list[str]:
    return sorted(name.removesuffix(".toml") for name in os.listdir(os.path.join(_FOLDER, "en")))


def translations(name: str) -> set[str]:
    """Return this name in every built-in language."""
    return {built_in(code).name(name) for code in languages()}


@cache
def _built_in_table(code: str, name: str) -> Table:
    own_file = _read(os.path.join(_FOLDER, code, f"{name}.toml"))
    return own_file or _read(os.path.join(_FOLDER, f"{code}.toml")).get(name, {})


@cache
def _read(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            return tomllib.load(file)
    except (FileNotFoundError, NotADirectoryError):
        return {}


@cache
def _condition(expression: str) -> Callable[[int], object]:
    if expression in ("", "n == 1"):  # spares English the cost of compiling
        return lambda number: expression and number == 1
    import gettext

    return gettext.c2py(expression)
