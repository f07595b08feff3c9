"""A spec as its files give it: the chain of `extends`, merged but not yet checked."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from rollwrite.core.errors import NotASpec, RollwriteError
from rollwrite.core.files import files_beside, identity, is_file, is_folder
from rollwrite.core.model import Origin
from rollwrite.core.templates import read_template, template_named, template_names
from rollwrite.core.tomlfile import Keys, TomlFile, at_key
from rollwrite.language import Message, Quoted, Text, suggestion
from rollwrite.log.lines import fold

FORMAT = 1
DEEPEST = 10

# Gives the spec that a sheet's code holds, or None if the text does not look like a code.
Decoder = Callable[[str], tuple[str, dict[str, Any]] | None]


class Source(NamedTuple):
    """A spec's files, and their merged data."""

    files: list[TomlFile]  # the user's own first, the base template last
    data: dict[str, Any]
    origin: Origin

    def file_of(self, keys: Keys) -> TomlFile:
        """Return the file that gave this key its value."""
        return max(self.files, key=lambda file: _depth(file.data, keys))

    def error(self, keys: Keys, message: Text) -> RollwriteError:
        """Make an error at this key, in the file that set it."""
        file = self.file_of(keys)
        if not file.text:
            return RollwriteError(at_key(keys, message), file.path)
        return file.error(keys, message)


def read_source(reference: str, folder: str, decode: Decoder) -> Source:
    """Read a template, a code or a path from this folder, and merge in all that it extends."""
    file, origin = _find(reference, folder, decode)
    files = [file]
    try:
        while "extends" in _in_our_format(file).data:
            file = _parent(files, decode)
            files.append(file)
    except RollwriteError as error:
        raise NotASpec(error) from None
    data: dict[str, Any] = {}
    for file in reversed(files):
        data = _merged(data, file.data)
    data.pop("extends", None)
    # A description is not inherited.
    own = {"format": FORMAT, "description": files[0].data.get("description", "")}
    return Source(files, data | own, origin)


def _find(reference: str, folder: str, decode: Decoder) -> tuple[TomlFile, Origin]:
    if name := template_named(reference):
        return read_template(name), Origin(name, name)
    path = os.path.join(folder, reference.replace("\\", "/"))
    for candidate in (path, f"{path}.toml"):
        if is_file(candidate):
            return _own_file(candidate)
    if decoded := decode(reference):
        code, data = decoded
        return TomlFile(code, "", data), Origin(f"sheet-{code[-9:].replace('-', '')}", code)
    specs = [name for name in files_beside(path) if name.lower().endswith(".toml")]
    # A log typed in capitals, or on Windows, may not match the file's letter case, or its dashes.
    alike = [name for name in specs if fold(name) == fold(os.path.basename(path))]
    if len(alike) == 1:
        return _own_file(os.path.join(os.path.dirname(path), alike[0]))
    if reference and is_folder(path):
        raise RollwriteError(Message("spec.is_folder", name=Quoted(reference, 200)))
    hint = suggestion(
        os.path.basename(reference),
        [*template_names(), *specs],
        Message("spec.see_templates"),
    )
    raise RollwriteError(Message("spec.not_found", name=Quoted(reference, 200), hint=hint))


def _own_file(path: str) -> tuple[TomlFile, Origin]:
    name = os.path.basename(path)
    return TomlFile.read(path), Origin(os.path.splitext(name)[0], name, path)


def _in_our_format(file: TomlFile) -> TomlFile:
    version = file.data.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise file.error(("format",), Message("spec.bad_format", format=FORMAT))
    if version > FORMAT:
        raise file.error(("format",), Message("spec.later_format", format=FORMAT))
    return file


def _parent(files: list[TomlFile], decode: Decoder) -> TomlFile:
    child, keys = files[-1], ("extends",)
    reference = child.data["extends"]
    if not isinstance(reference, str):
        raise child.error(keys, Message("spec.bad_extends"))
    try:
        parent, _ = _find(reference, os.path.dirname(child.path), decode)
    except RollwriteError as error:
        raise error if error.file else child.error(keys, error.reason) from None
    if any(identity(file.path) == identity(parent.path) for file in files):
        ring = " → ".join(os.path.basename(file.path) for file in (*files, parent))
        raise child.error(keys, Message("spec.loop", ring=ring))
    if len(files) > DEEPEST:
        raise child.error(keys, Message("spec.extends_too_deep", most=DEEPEST))
    return parent


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; anything else, lists too, replaces."""
    merged = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _depth(data: Any, keys: Keys) -> int:
    """Count how many of these keys a file holds. A list holds all below it, as lists replace."""
    for depth, key in enumerate(keys):
        if isinstance(data, list):
            break
        if not isinstance(data, dict) or key not in data:
            return depth
        data = data[key]
    return len(keys)
