"""The pages' words. A language is one TOML file."""

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from rollwrite.core.errors import RollwriteError
from rollwrite.core.phrases import quoted, suggestion
from rollwrite.core.tomlfile import TomlFile

_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "languages")
_BLANK = re.compile(r"\{(\w+)\}")


class Words:
    """One game's words in one language, with the spec's own text laid over them."""

    def __init__(self, language: str, game: str, own: Mapping[str, str]) -> None:
        english, chosen = _load("en"), _load(language)
        self._texts: dict[str, str] = {}
        for table in (english["page"], english[game], chosen.get("page"), chosen.get(game), own):
            self._texts |= table or {}
        self._names: dict[str, str] = chosen.get("names", {})

    def __call__(self, key: str, **blanks: object) -> str:
        """The text under this key. Braces that name no blank stay as typed."""
        return _BLANK.sub(lambda found: str(blanks.get(found[1], found[0])), self._texts[key])

    def count(self, key: str, number: int, **blanks: object) -> str:
        """Text that agrees with its number: `key_one`, `key_few` (as in Polish) or `key`."""
        few = number % 10 in (2, 3, 4) and number % 100 not in (12, 13, 14)
        form = key + ("_one" if number == 1 else "_few" if few else "")
        return self(form if form in self._texts else key, n=number, **blanks)

    def name(self, name: str) -> str:
        """A template's title, rank or colour in this language; anything else as it is."""
        return self._names.get(name, name)


def languages() -> list[str]:
    return sorted(name[:-5] for name in os.listdir(_FOLDER) if name.endswith(".toml"))


def translations(name: str) -> set[str]:
    """What a built-in language's page may call this name."""
    return {_load(language).get("names", {}).get(name, name) for language in languages()}


def text_keys(*tables: str) -> list[str]:
    """The keys that a spec or a language may give text for."""
    keys = [key for table in tables for key in _load("en")[table]]
    return keys + [key.replace("_one", "_few") for key in keys if key.endswith("_one")]


def _load(language: str) -> dict[str, Any]:
    if language.lower().endswith(".toml"):
        return _load_own(language)
    return _load_built_in(language.lower())


@cache
def _load_built_in(language: str) -> dict[str, Any]:
    if language not in languages():
        hint = suggestion(language, languages())
        raise RollwriteError(f"There are no pages in the language {quoted(language)}. {hint}")
    return TomlFile.read(os.path.join(_FOLDER, f"{language}.toml")).data


def _load_own(path: str) -> dict[str, Any]:
    file = TomlFile.read(path)
    tables = [*_load("en"), "names"]
    for name, table in file.data.items():
        if name not in tables or not isinstance(table, dict):
            raise file.error((name,), f"Unknown table. {suggestion(name, tables)}")
        for key, text in table.items():
            if name != "names" and key not in text_keys(name):
                raise file.error((name, key), f"Unknown key. {suggestion(key, text_keys(name))}")
            if not isinstance(text, str):
                raise file.error((name, key), "Expected text in quotes.")
    return file.data
