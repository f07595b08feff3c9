"""Starting points: the templates, a spec to edit, a blank log, a language to translate."""

import os
import re
from typing import Any

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.spec.reading import shorten
from rollwrite.core.model import Spec, data_of
from rollwrite.core.templates import read_template, template_names
from rollwrite.games import GAMES, load_spec
from rollwrite.language import ENGLISH, Language, Message, Text, built_in, languages
from rollwrite.language.catalogue import BY_ENGLISH_TEXT, table_names
from rollwrite.log.writing import log_text, path_from

COMMENT = re.compile(r"(?:(?<=^# )|(?<= # )).*", re.MULTILINE)


def blank_log(spec: Spec, output: str, language: Language = ENGLISH) -> str:
    return log_text(spec, output, GAMES[spec.game].blank_log(spec, language), language)


def spec_text(spec: Spec, output: str, remark: str = "", language: Language = ENGLISH) -> str:
    """Write a spec out in full, in the standard template's order and with its comments."""
    import tomlkit

    data, template = data_of(spec), read_template(spec.game)
    if isinstance(spec, BullsSpec):
        shorten(spec, data)
    _move_paths(data["layout"], output)
    tables = template.text.partition("\n\n")[2]
    comments = language.table("spec-comments")
    document = tomlkit.parse(COMMENT.sub(lambda found: comments.get(found[0], found[0]), tables))
    for key in document.keys() - data.keys():
        del document[key]
    for key, value in data.items():
        if isinstance(value, dict | list) and key in document:
            _update(document, key, value, template.data[key])
    name, base = os.path.basename(output), data.get("extends", spec.game)
    opening = [
        *(f"# {line}" for line in remark.splitlines()),
        *(
            f"# {language(f'command-new.{key}', game=base, name=name)}"
            for key in ("change", "print_it", "start_logs")
        ),
    ]
    head = tomlkit.dumps({"format": spec.format, "extends": base, "title": spec.title})
    return "\n".join([*opening, head, re.sub(r"\n{3,}", "\n\n", tomlkit.dumps(document))])


def _move_paths(layout: dict[str, Any], output: str) -> None:
    """Make the layout's paths relative to the new spec's folder."""
    art = layout.get("art", {})
    places = [(layout, "font"), (layout, "title_font"), *((art, key) for key in art)]
    places += [(block, "image") for block in layout.get("blocks", {}).values()]
    if layout["lang"].lower().endswith(".toml"):
        places.append((layout, "lang"))
    for table, key in places:
        if key in table:
            table[key] = path_from(table[key], output)


def language_text(language: Language, output: str) -> str:
    """Write every text of a language into one file, to translate."""
    import tomlkit

    advice = language("command-new.translate", name=os.path.basename(output))
    tables = {name: {**ENGLISH.table(name), **language.table(name)} for name in table_names()}
    for name in BY_ENGLISH_TEXT:
        english = dict.fromkeys(key for code in languages() for key in built_in(code).table(name))
        tables[name] = {
            key: language.table(name).get(key, key)
            for key in english
            if ":" not in key or name != "names"
        }
    return "".join(f"# {line}\n" for line in advice.splitlines()) + "\n" + tomlkit.dumps(tables)


def _update(table: Any, key: str, value: Any, standard: Any) -> None:
    """Change only what differs, so that the comments stay."""
    import tomlkit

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


def templates() -> list[Spec]:
    """Load the built-in specs, by game, with each game's standard spec first."""
    specs = map(load_spec, template_names())
    return sorted(specs, key=lambda spec: (spec.game, spec.origin.name not in GAMES))


def description(spec: Spec) -> Text:
    """Return a template's translatable description, or a user's own as they wrote it."""
    if not spec.origin.path and spec.origin.name in ENGLISH.table("templates"):
        return Message(f"templates.{spec.origin.name}")
    return spec.description
