"""A design is a spec's text, with only what differs from the template or code that it extends."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Origin, Spec, data_of
from rollwrite.core.progress import Progress, tracked
from rollwrite.core.tomlfile import TomlFile
from rollwrite.engine.simulation.running import FindsRanks, Simulation
from rollwrite.game import HasCodes, ShortensSpecs
from rollwrite.games import GAMES, load_spec
from rollwrite.language import Message, Named, Quoted, Text
from rollwrite.spec.fingerprint import differences
from rollwrite.spec.settings import Change, Designer, HasDesigner, Setting
from rollwrite.spec.source import read_source
from rollwrite.spec.templates import template_named

Data = dict[str, Any]
_LONGEST_TITLE = 60


def _designer(spec: Spec) -> Designer[Any]:
    game = GAMES[spec.game]
    if not isinstance(game, HasDesigner):
        raise RollwriteError(Message("designing.no_designer", title=Named(spec.title)))
    return game.designer()


def fields_of(spec: Spec) -> tuple[Any, ...]:
    return tuple(getattr(spec, "fields", ()))


def field_alone(spec: Spec, field: int) -> Spec:
    return replace(spec, fields=fields_of(spec)[field : field + 1])


def ranks_of(spec: Spec) -> list[tuple[int, str]]:
    return [(rank.lowest, rank.name) for rank in getattr(spec, "ranks", ())]


def writes_ranks(spec: Spec) -> bool:
    return "ranks" in _shortened(spec, _design_of(spec))


def settings(spec: Spec, field: int) -> list[Setting]:
    title = Setting("title", "title", "text", spec.title, 0, _LONGEST_TITLE)
    return [title, *_designer(spec).settings(spec, field)]


def facts(spec: Spec) -> list[Text]:
    return _designer(spec).facts(spec)


def changed(spec: Spec, field: int, change: Change) -> str:
    setting = next((one for one in settings(spec, field) if one.name == change.name), None)
    if setting and not _allows(setting, change.value):
        raise RollwriteError(Message("designing.no_change", name=Quoted(str(change.value))))
    data = _design_of(spec)
    if change.name == "title":
        data["title"] = " ".join(str(change.value).split()) or spec.title
    else:
        _designer(spec).change(spec, data, field, change)
    return _text_of(_shortened(spec, data))


def _allows(setting: Setting, value: object) -> bool:
    if setting.kind == "choice":
        return value in setting.choices
    if type(value) is not type(setting.value):
        return False
    return setting.kind != "count" or value in range(setting.least, setting.most + 1)


def cause_alone(error: RollwriteError) -> Text:
    """The user has not seen a design's text, so its lines and keys would mean nothing."""
    reason = error.reason
    if isinstance(reason, Message) and reason.key == "spec.at_key":
        return cast(Text, reason.values["message"])
    return reason


def read_design(paths: Sequence[str]) -> str:
    """The first of these specs that none of the others extends."""
    specs = [load_spec(path) for path in paths]
    parents = {str(TomlFile.read(path).data.get("extends")).removesuffix(".toml") for path in paths}
    last = next((spec for spec in specs if spec.origin.name not in parents), specs[0])
    return _text_of(_shortened(last, _design_of(last)))


def balanced(spec: Spec, progress: Progress) -> str:
    """Without any ranks of its own, so that they follow. Only their own names need numbers."""
    data = _shortened(spec, _design_of(spec))
    simulation = GAMES[spec.game].simulation(spec, "greedy", 1)
    if (written := data.pop("ranks", None)) and isinstance(simulation, FindsRanks):
        usual = [name for _, name in ranks_of(load_spec(spec.game))]
        if [rank["name"] for rank in written] != usual:
            ranks = simulation.balanced_ranks(progress)
            data["ranks"] = [{"from": lowest, "name": name} for lowest, name in ranks]
    return _text_of(data)


def _design_of(spec: Spec) -> Data:
    data = data_of(spec)
    # A template's description would not be true of what is made from it.
    return data if spec.origin.path else data | {"description": ""}


def _shortened(spec: Spec, data: Data) -> Data:
    if isinstance(game := GAMES[spec.game], ShortensSpecs):
        game.shorten(spec, data)
    return data


def _text_of(data: Data) -> str:
    import tomlkit

    game = GAMES[data["game"]]
    base = data.pop("extends", game.name)
    inherited = read_source(base, "", game.decode if isinstance(game, HasCodes) else lambda _: None)
    for field in data.get("fields", ()):
        for key in [key for key, value in field.items() if value == []]:
            del field[key]
    own = differences(data, inherited.data | {"description": ""})
    if "ranks" in data:  # written ones stay, even where they are the inherited ones
        own["ranks"] = data["ranks"]
    return tomlkit.dumps({"format": data["format"], "extends": base, **own})


def filed(spec: Spec) -> Spec:
    """A design under the name of the file that it is saved as, which its pages and logs give."""
    if not spec.origin.path:
        return spec
    words = re.findall(r"[^\W_]+", spec.title.lower()[:_LONGEST_TITLE])
    stem = "-".join(words) or spec.game
    stem += "-1" if template_named(stem) else ""
    name = f"{stem}.toml"
    return replace(spec, origin=Origin(stem, name, name, fingerprint=spec.origin.fingerprint))


class Trial(NamedTuple):
    simulation: Simulation[Any]
    completed: list[float]  # the share of the games, for each field


def trial(spec: Spec, bot: str, games: int, progress: Progress) -> Trial:
    """Always with the same dice, so that two designs can be compared."""
    simulation = GAMES[spec.game].simulation(spec, bot, 1)
    played = simulation.run("design", games, 1, False)
    for _ in tracked(played, games, Message(f"designing.{bot}_plays"), progress):
        pass
    return Trial(simulation, [count / games for count in getattr(simulation, "completed", ())])
