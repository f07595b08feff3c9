"""Reaching the games that can be generated and solved."""

from typing import Any

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.engine.variants import HasVariants
from rollwrite.games import GAMES
from rollwrite.language import Listed, Message


def variants_of(spec: Spec, job: str) -> HasVariants[Any]:
    """The spec's game, or a refusal that names the job."""
    game = GAMES[spec.game]
    if not isinstance(game, HasVariants):
        able = Listed(name for name, other in GAMES.items() if isinstance(other, HasVariants))
        raise RollwriteError(Message("generate.other_game", job=job, games=able, game=spec.game))
    return game
