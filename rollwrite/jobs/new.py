"""Starting points: a commented spec to edit, and a blank log to fill in."""

import os
import re
from collections.abc import Iterable
from typing import Any

import msgspec
import tomlkit

from rollwrite.core.model import Spec
from rollwrite.games import GAMES
from rollwrite.spec.templates import read_template, template_named


def reference_from(spec: Spec, output: str) -> str:
    """How a file written to `output` names this spec."""
    path = spec.origin.path
    if not path:
        return spec.origin.reference
    try:
        relative = os.path.relpath(path, os.path.dirname(os.path.abspath(output)))
    except ValueError:  # on another Windows drive
        relative = os.path.abspath(path)
    return ("./" if template_named(relative) else "") + relative.replace(os.sep, "/")


def log_text(spec: Spec, output: str, lines: Iterable[str]) -> str:
    return "\n".join([f"game: {reference_from(spec, output)}", *lines, ""])


def blank_log(spec: Spec, output: str) -> str:
    return log_text(spec, output, GAMES[spec.game].blank_log(spec))


def spec_text(spec: Spec, output: str, remark: str = "") -> str:
    """The spec written out in full, in the standard template's order and with its comments."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(spec))
    template = read_template(spec.game)
    for field in data.get("fields", ()):
        # Left out where it is the whole grid, so that it follows a change of the die.
        if field["size"] == [data["rules"]["die"]] * 2:
            del field["size"]
    if spec.layout.lang.lower().endswith(".toml"):
        data["layout"]["lang"] = os.path.relpath(spec.layout.lang, os.path.dirname(output) or ".")
    tables = template.text.partition("\n\n")[2]
    document = tomlkit.parse(tables)
    for key, value in data.items():
        if isinstance(value, dict | list) and key in document:
            _update(document, key, value, template.data[key])
    name = os.path.basename(output)
    opening = [
        *(f"# {line}" for line in remark.splitlines()),
        f"# Change what you like; a key that you delete is taken from {spec.game}.",
        f"# Print it with:   rollwrite build {name}",
        f"# Start its logs:  game: {name}",
    ]
    head = tomlkit.dumps({"format": spec.format, "extends": spec.game, "title": spec.title})
    return "\n".join([*opening, head, re.sub(r"\n{3,}", "\n\n", tomlkit.dumps(document))])


def _update(table: Any, key: str, value: Any, standard: Any) -> None:
    """Change only what differs, so that the comments stay."""
    if value == standard:
        return
    if isinstance(value, dict) and key in table:
        for inner, item in value.items():
            _update(table[key], inner, item, standard.get(inner))
    elif value and isinstance(value, list) and isinstance(value[0], dict):
        rows = tomlkit.aot()
        for row in value:
            rows.append(tomlkit.item({name: item for name, item in row.items() if item != []}))
        rows[-1].add(tomlkit.nl())
        table[key] = rows
    else:
        table[key] = value
