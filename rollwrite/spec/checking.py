"""Converting merged TOML to a typed spec, with errors that point at the key."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from rollwrite.core.colours import parse_colour
from rollwrite.core.errors import RollwriteError
from rollwrite.core.language_file import AUTO, text_keys
from rollwrite.core.lengths import parse_length
from rollwrite.core.model import Art, Block, Layout, Spec
from rollwrite.core.tomlfile import Keys
from rollwrite.language import Message, Quoted, languages, suggestion
from rollwrite.page.paper import parse_paper
from rollwrite.spec.source import Source

S = TypeVar("S", bound=Spec)
T = TypeVar("T")


def convert(source: Source, kind: type[S]) -> S:
    """Build a spec, checking its keys, their types and the layout that all games share."""
    if "origin" in source.data:
        raise source.error(("origin",), Message("spec.unknown_key", hint=Message("spec.remove_it")))
    origin = replace(source.origin, source=source) if source.origin.path else source.origin
    try:
        spec = msgspec.convert(source.data | {"origin": origin}, kind)
    except msgspec.ValidationError as error:
        from rollwrite.spec.explaining import explain

        raise source.error(*explain(str(error), kind, source.data)) from None
    layout = _with_own_files(source, spec.layout)
    parsed(source, ("layout", "paper"), parse_paper, layout.paper)
    parsed(source, ("layout", "margin"), parse_length, layout.margin)
    for key in ("accent", "ink"):
        parsed(source, ("layout", key), parse_colour, getattr(layout, key))
    for key in layout.text:
        one_of(source, ("layout", "text", key), key, text_keys("page", spec.game))
    if re.search(r"(?i)\.toml$", layout.lang):
        layout = replace(layout, lang=_path(source, layout.lang, "lang"))
    else:
        one_of(source, ("layout", "lang"), layout.lang.lower(), [*languages(), AUTO])
    return replace(spec, layout=layout)


def _with_own_files(source: Source, layout: Layout) -> Layout:
    """Resolve the paths of fonts and pictures. Only printing opens them."""
    art = {key: _path(source, path, "art", key) for key, path in asdict(layout.art).items()}
    blocks = {}
    for name, block in layout.blocks.items():
        if block == Block():
            raise source.error(("layout", "blocks", name), Message("layout.empty_block"))
        blocks[name] = replace(block, image=_path(source, block.image, "blocks", name, "image"))
    fonts = {key: _path(source, getattr(layout, key), key) for key in ("font", "title_font")}
    return replace(layout, art=Art(**art), blocks=blocks, **fonts)


def _path(source: Source, path: str, *keys: str) -> str:
    """Resolve a path under [layout] from the folder of the file that gives it."""
    if not path:
        return ""
    folder = os.path.dirname(source.file_of(("layout", *keys)).path)
    return os.path.join(folder, path.replace("\\", "/"))


def parsed(source: Source, keys: Keys, parse: Callable[[str], T], text: str) -> T:
    """Parse a value, and report any error at its key."""
    try:
        return parse(text)
    except RollwriteError as error:
        raise source.error(keys, error.reason) from None


def one_of(source: Source, keys: Keys, value: str, choices: Sequence[str]) -> None:
    """Raise an error at this key unless its value is one of the choices."""
    if value not in choices:
        hint = suggestion(value, choices)
        raise source.error(keys, Message("spec.not_known", value=Quoted(value), hint=hint))


def no_repeats(source: Source, keys: Keys, values: Iterable[Any], *inside: str) -> None:
    """Raise an error at the first item of this list that repeats an earlier one."""
    seen = set()
    for index, value in enumerate(values):
        if value in seen:
            raise source.error((*keys, index, *inside), Message("spec.repeated"))
        seen.add(value)


def with_warnings(spec: S, warnings: Iterable[RollwriteError]) -> S:
    return replace(spec, origin=replace(spec.origin, warnings=tuple(warnings)))
