"""A design is a spec's text, with only what differs from the template or code that it extends."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rollwrite.browser.request import LONGEST_TITLE
from rollwrite.bulls.rules.model import BullsSpec, Field
from rollwrite.bulls.spec.reading import shorten
from rollwrite.bulls.variants.simulation import GameSimulation
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec, data_of
from rollwrite.core.progress import Progress
from rollwrite.core.tomlfile import AtKey, TomlFile
from rollwrite.games import GAMES, decode_code, load_spec
from rollwrite.language import Message, Quoted, Text
from rollwrite.spec.fingerprint import differences
from rollwrite.spec.settings import Change, Setting
from rollwrite.spec.source import read_source

Data = dict[str, Any]


def _fields_of(spec: Spec) -> tuple[Field, ...]:
    return spec.fields if isinstance(spec, BullsSpec) else ()


def _field_alone(spec: BullsSpec, field: int) -> BullsSpec:
    return replace(spec, fields=spec.fields[field : field + 1])


def _ranks_of(spec: Spec) -> list[tuple[int, str]]:
    return [(rank.lowest, rank.name) for rank in spec.ranks] if isinstance(spec, BullsSpec) else []


def _settings(spec: Spec, field: int) -> list[Setting]:
    title = Setting("title", "title", "text", spec.title, 0, LONGEST_TITLE)
    return [title, *GAMES[spec.game].designer().settings(spec, field)]


def _changed(spec: Spec, field: int, change: Change) -> str:
    """Apply a change, and return the design's new text."""
    setting = next((one for one in _settings(spec, field) if one.name == change.name), None)
    if setting and not _allows(setting, change.value):
        raise RollwriteError(Message("designing.no_change", name=Quoted(str(change.value))))
    data = _design_of(spec)
    if change.name == "title":
        data["title"] = " ".join(str(change.value).split()) or spec.title
    else:
        GAMES[spec.game].designer().change(spec, data, field, change)
    return _text_of(_shortened(spec, data))


def _allows(setting: Setting, value: object) -> bool:
    if setting.kind == "choice":
        return value in setting.choices
    if type(value) is not type(setting.value):
        return False
    return setting.kind != "count" or value in range(setting.least, setting.most + 1)


def _cause_alone(error: RollwriteError) -> Text:
    """Strip the line and key from an error, since the user never sees a design's text."""
    return error.reason.cause if isinstance(error.reason, AtKey) else error.reason


def _read_design(paths: Sequence[str]) -> str:
    """Return as a design the first of these specs that none of the others extends."""
    specs = [load_spec(path) for path in paths]
    parents = {str(TomlFile.read(path).data.get("extends")).removesuffix(".toml") for path in paths}
    last = next((spec for spec in specs if spec.origin.name not in parents), specs[0])
    return _text_of(_shortened(last, _design_of(last)))


def _balanced(spec: Spec, progress: Progress) -> str:
    """Drop a design's own ranks so that they are computed, or renumber any that it has named."""
    data = _shortened(spec, _design_of(spec))
    if (written := data.pop("ranks", None)) and isinstance(spec, BullsSpec):
        usual = [name for _, name in _ranks_of(load_spec(spec.game))]
        if [rank["name"] for rank in written] != usual:
            ranks = GameSimulation(spec, "greedy", 1).balanced_ranks(progress)
            data["ranks"] = [{"from": lowest, "name": name} for lowest, name in ranks]
    return _text_of(data)


def _design_of(spec: Spec) -> Data:
    data = data_of(spec)
    # A template's description would not be true of what is made from it.
    return data if spec.origin.path else data | {"description": ""}


def _shortened(spec: Spec, data: Data) -> Data:
    if isinstance(spec, BullsSpec):
        shorten(spec, data)
    return data


def _text_of(data: Data) -> str:
    import tomlkit

    game = GAMES[data["game"]]
    base = data.pop("extends", game.name)
    inherited = read_source(base, "", decode_code)
    for field in data.get("fields", ()):
        for key in [key for key, value in field.items() if value == []]:
            del field[key]
    own = differences(data, inherited.data | {"description": ""})
    if "ranks" in data:  # written ones stay, even where they are the inherited ones
        own["ranks"] = data["ranks"]
    return tomlkit.dumps({"format": data["format"], "extends": base, **own})
