"""The built-in specs."""

import os
from functools import cache

from rollwrite.core.tomlfile import TomlFile

_ADDED: list[str] = []


def _folder() -> str:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    inside = os.path.join(package, "templates")
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(package), "templates")


def add_templates(folder: str) -> None:
    """For a game that lives outside this package."""
    _ADDED.append(folder)
    _paths.cache_clear()


@cache
def _paths() -> dict[str, str]:
    return {
        name[:-5]: os.path.join(folder, name)
        for folder in (*_ADDED, _folder())
        for name in os.listdir(folder)
        if name.endswith(".toml")
    }


def template_names() -> tuple[str, ...]:
    return tuple(sorted(_paths()))


def template_named(text: str) -> str | None:
    """The template that this names, in any letter case and with spaces for hyphens."""
    name = "-".join(text.lower().replace("_", " ").replace("-", " ").split())
    return name if name in _paths() else None


@cache
def read_template(name: str) -> TomlFile:
    path = _paths()[name]
    with open(path, encoding="utf-8") as file:
        return TomlFile.of_text(file.read(), path)
