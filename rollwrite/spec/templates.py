"""The built-in specs."""

import os
from functools import cache

from rollwrite.core.tomlfile import TomlFile


@cache
def _folder() -> str:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    inside = os.path.join(package, "templates")
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(package), "templates")


@cache
def template_names() -> tuple[str, ...]:
    return tuple(sorted(name[:-5] for name in os.listdir(_folder()) if name.endswith(".toml")))


def template_named(text: str) -> str | None:
    """The template that this names, in any letter case and with spaces for hyphens."""
    name = "-".join(text.lower().replace("_", " ").replace("-", " ").split())
    return name if name in template_names() else None


@cache
def read_template(name: str) -> TomlFile:
    return TomlFile.read(os.path.join(_folder(), f"{name}.toml"))
