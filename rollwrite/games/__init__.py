"""The one table of games."""

from typing import TYPE_CHECKING, Any

from rollwrite.core.model import Spec
from rollwrite.engine.game import Game, HasCodes
from rollwrite.games.bulls.game import RagingBulls
from rollwrite.games.wahoo.game import Wahoo
from rollwrite.language import Listed, Message, Quoted, suggestion
from rollwrite.language.catalogue import add_catalogues
from rollwrite.spec.source import read_source
from rollwrite.spec.templates import add_templates

if TYPE_CHECKING:
    from rollwrite.games.bulls.rules.model import BullsSpec
    from rollwrite.games.wahoo.rules.model import WahooSpec

_BULLS: "Game[BullsSpec]" = RagingBulls()
_WAHOO: "Game[WahooSpec]" = Wahoo()
GAMES: dict[str, Game[Any]] = {_BULLS.name: _BULLS, _WAHOO.name: _WAHOO}
# What a log without a `game:` line can be. Adding to this would change what stored logs mean.
KNOWN_BY_CONTENT = (_BULLS.name, _WAHOO.name)
STANDARD = _BULLS.name


def register(game: Game[Any], templates: str, catalogues: str) -> None:
    """Add a game from outside this package, with the folders of its templates and its words."""
    GAMES[game.name] = game
    add_templates(templates)
    add_catalogues(catalogues)


def load_spec(reference: str, folder: str = "") -> Spec:
    """A template's name, a path from this folder, or a sheet's code."""
    source = read_source(reference, folder, _decode)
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


def _decode(text: str) -> tuple[str, dict[str, Any]] | None:
    for game in GAMES.values():
        if isinstance(game, HasCodes) and (decoded := game.decode(text)):
            return decoded
    return None
