"""The built-in specs."""

import os
from functools import cache

from rollwrite.core.tomlfile import TomlFile


def _folder() -> str:
    """Find the templates: inside the installed package, or beside it in a checkout."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    inside = os.path.join(package, "templates")
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(package), "templates")


@cache
def _paths() -> dict[str, str]:
    files = (name for name in os.listdir(_folder()) if name.endswith(".toml"))
    return {name.removesuffix(".toml"): os.path.join(_folder(), name) for name in files}


def template_names() -> tuple[str, ...]:
    return tuple(sorted(_paths()))


def template_named(text: str) -> str | None:
    """Return the template that this text names, in any letter case and with spaces for hyphens."""
    name = "-".join(text.lower().replace("_", " ").replace("-", " ").split())
    return name if name in _paths() else None


@cache
def read_template(name: str) -> TomlFile:
    path = _paths()[name]
    with open(path, encoding="utf-8") as file:
        return TomlFile.of_text(file.read(), path)
