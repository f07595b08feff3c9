"""The table of games, and loading a spec of any of them."""

import os
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from rollwrite.bulls.game import RagingBulls
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.core.errors import NotASpec, RollwriteError
from rollwrite.core.files import files_beside, is_file
from rollwrite.core.fingerprint import fingerprint_of, is_fingerprint, split_fingerprint
from rollwrite.core.model import Spec
from rollwrite.game import Game
from rollwrite.language import Listed, Message, Quoted, suggestion
from rollwrite.log.specs import LogSpecs
from rollwrite.spec.source import Source, read_source
from rollwrite.wahoo.game import Wahoo

GAMES: dict[str, Game[Any]] = {game.name: game for game in (RagingBulls(), Wahoo())}
STANDARD = RagingBulls.name
# What a log without a `game:` line can be. Adding to this would change what stored logs mean.
KNOWN_BY_CONTENT = (RagingBulls.name, Wahoo.name)


def load_spec(reference: str, folder: str = "") -> Spec:
    """A template's name, a sheet's code, or a path from this folder, which may be pinned."""
    name, pin = split_fingerprint(reference)
    if not pin or is_file(os.path.join(folder, reference)):
        return _load(reference, folder)
    if not is_fingerprint(pin):
        raise RollwriteError(Message("spec.fingerprint_slip", typed=Quoted(pin), name=Quoted(name)))
    # A copy of last week's file, or a second download, has the right rules under another name.
    path = os.path.join(folder, name.replace("\\", "/"))
    beside = (file for file in files_beside(path) if file.lower().endswith(".toml"))
    for candidate in (path, *(os.path.join(os.path.dirname(path), file) for file in beside)):
        with suppress(RollwriteError):
            if (spec := _load(candidate, "")).origin.fingerprint == pin:
                return replace(spec, origin=replace(spec.origin, was_pinned=True))
    now = _load(name, folder).origin.fingerprint
    raise RollwriteError(Message("spec.other_rules", name=Quoted(name, 200), then=pin, now=now))


def fingerprint(spec: Spec) -> str:
    """The same for any two specs that judge every game alike, whatever their looks."""
    game = GAMES[spec.game]
    return fingerprint_of(game.name, game.rules_of(spec), game.rules_of(load_spec(game.name)))


def log_specs(folder: str = "", spec: Spec | None = None) -> LogSpecs:
    """Make the finder of specs for the logs in this folder. A `spec` overrides their own."""
    load = partial(load_spec, folder=folder)
    return LogSpecs(load, fingerprint, lambda s: GAMES[s.game].grammar(), KNOWN_BY_CONTENT, spec)


def bulls_spec(spec: Spec, job: str) -> BullsSpec:
    """The spec, for a job that only Raging Bulls has. Any other game is refused."""
    if not isinstance(spec, BullsSpec):
        raise RollwriteError(
            Message("generate.other_game", job=job, games=STANDARD, game=spec.game)
        )
    return spec


def _load(reference: str, folder: str) -> Spec:
    source = read_source(reference, folder, decode_code)
    try:
        spec = _read(source)
    except RollwriteError as error:
        leads_to_game = source.files[-1].data.get("game") in list(GAMES)
        raise error if leads_to_game else NotASpec(error) from None
    if not spec.origin.path:
        return spec
    return replace(spec, origin=replace(spec.origin, fingerprint=fingerprint(spec)))


def _read(source: Source) -> Spec:
    game = source.data.get("game")
    if game is None:
        choices = Listed((f'extends = "{name}"' for name in GAMES), "or")
        raise source.error((), Message("spec.no_game", choices=choices))
    if not isinstance(game, str) or game not in GAMES:
        name = game if isinstance(game, str) else ""
        message = Message("spec.unknown_game", name=Quoted(name), hint=suggestion(name, GAMES))
        raise source.error(("game",), message)
    if game != source.files[-1].data.get("game", game):
        raise source.error(("game",), Message("spec.other_game"))
    spec: Spec = GAMES[game].read(source)
    return spec


def decode_code(text: str) -> tuple[str, dict[str, Any]] | None:
    """A sheet's code in its clean form and the spec that it holds, or None if this is no code."""
    from rollwrite.bulls.spec.label import decode

    return decode(text)
