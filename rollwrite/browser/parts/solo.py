"""The Play tab for one player: a move, a hint, the review and the log."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwrite.browser.request import (
    Call,
    Download,
    Sheet,
    Values,
    Word,
    named_as_file,
    quick,
    slow,
)
from rollwrite.bulls.referee.referee import GameReferee
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.screen.fields import FieldScore
from rollwrite.bulls.screen.solo import BullsSolo, Position
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.language import ENGLISH, Message, Named
from rollwrite.log.lines import clean_lines
from rollwrite.log.writing import log_text
from rollwrite.result import Source

Move = Annotated[str, Meta(max_length=1000)]


class Game(Values, frozen=True):
    sheet: Sheet
    moves: Annotated[list[Move], Meta(max_length=10_000)]


class Turn(Game, frozen=True):
    seed: Word
    move: Move | None = None  # "chance" for the next field or roll; none, just to look


class Played(Struct):
    added: list[str]
    position: Position


def _replay(given: Game, call: Call) -> tuple[BullsSpec, BullsSolo]:
    """Play a game again from its list of moves, since nothing is kept between requests."""
    if not isinstance(spec := call.spec(given.sheet), BullsSpec):
        raise RollwriteError(Message("playing.not_solo", title=Named(spec.title)))
    game = BullsSolo(spec)
    for move in given.moves:
        game.push(move)
    return spec, game


@quick
def turn(given: Turn, call: Call) -> Played:
    """Make the move, if there is one, and return the position."""
    _, game = _replay(given, call)
    move = game.by_chance(given.seed) if given.move == "chance" else given.move
    if move:
        game.push(move)
    position = game.position()
    rank = call.show(Named(position.rank))
    return Played([move] if move else [], replace(position, rank=rank))


@quick
def hint(given: Game, call: Call) -> str | None:
    return _replay(given, call)[1].hint()


class SeededSheet(Values, frozen=True):
    sheet: Sheet
    seed: Word


@slow
def with_rolls(given: SeededSheet, call: Call) -> str:
    """Return the code of this sheet with its bulls and rolls printed, as Print makes it."""
    from rollwrite.printing.build import with_options

    return with_options(call.spec(given.sheet), {"rolls": given.seed}).origin.reference


class Reviewed(Struct):
    verdict: str
    advice: list[str]
    best: FieldScore | None


class Review(Struct):
    verdict: str
    fields: list[Reviewed]


@slow
def review(given: Game, call: Call) -> Review:
    """Compare each field with the best play."""
    from rollwrite.bulls.review.game_review import review as review_of

    spec, game = _replay(given, call)
    result = GameReferee(spec, Source("game.log")).check(clean_lines(game.log(ENGLISH)))
    found = review_of(result, call.progress)
    fields = [
        Reviewed(
            call.show(field.verdict),
            [*map(call.show, field.advice)],
            game.redrawn(index, field.best.turns) if field.best else None,
        )
        for index, field in enumerate(found.fields)
    ]
    return Review(call.show(found.verdict), fields)


@quick
def log(given: Game, call: Call) -> Download:
    spec, game = _replay(given, call)
    return log_file(spec, game.log(call.language), call)


def log_file(spec: Spec, lines: list[str], call: Call) -> Download:

    spec = named_as_file(spec)
    text = log_text(spec, "game.log", lines, call.language)
    return Download(call.send(spec.origin.name, "log", text.encode()))
