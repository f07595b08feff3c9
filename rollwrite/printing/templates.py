"""The gallery of built-in specs."""

from rollwrite.core.model import Spec
from rollwrite.games import GAMES, load_spec
from rollwrite.language import ENGLISH, Message, Text
from rollwrite.spec.templates import template_names


def templates() -> list[Spec]:
    """Load the built-in specs, by game, with each game's standard spec first."""
    specs = map(load_spec, template_names())
    return sorted(specs, key=lambda spec: (spec.game, spec.origin.name not in GAMES))


def description(spec: Spec) -> Text:
    """Return a template's translatable description, or a user's own as they wrote it."""
    if not spec.origin.path and spec.origin.name in ENGLISH.table("templates"):
        return Message(f"templates.{spec.origin.name}")
    return spec.description
