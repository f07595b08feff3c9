"""Play, for one: a move, a hint, the review and the log."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwrite.browser.request import Call, Download, Sheet, Values, Word, quick, slow
from rollwrite.core.model import Spec
from rollwrite.engine.solo import Position
from rollwrite.engine.tapping import FieldScore
from rollwrite.jobs import playing
from rollwrite.language import Named
from rollwrite.log.writing import log_text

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


@quick
def turn(given: Turn, call: Call) -> Played:
    game = playing.solo(call.spec(given.sheet), given.moves)
    move = game.by_chance(given.seed) if given.move == "chance" else given.move
    if move:
        game.push(move)
    position = game.position()
    rank = call.show(Named(position.rank))
    return Played([move] if move else [], replace(position, rank=rank))


@quick
def hint(given: Game, call: Call) -> str | None:
    return playing.solo(call.spec(given.sheet), given.moves).hint()


class Listing(Values, frozen=True):
    sheet: Sheet
    seed: Word


@slow
def with_rolls(given: Listing, call: Call) -> str:
    """The code of this sheet with its bulls and rolls printed, as Print would make it."""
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
    from rollwrite.jobs.review import review as review_of

    spec = call.spec(given.sheet)
    game = playing.solo(spec, given.moves)
    found = review_of(playing.report_of(spec, game), call.progress)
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
    spec = call.spec(given.sheet)
    return log_file(spec, playing.solo(spec, given.moves).log(call.language), call)


def log_file(spec: Spec, lines: list[str], call: Call) -> Download:
    from rollwrite.browser.design import filed

    spec = filed(spec)
    text = log_text(spec, "game.log", lines, call.language)
    return Download(call.send(spec.origin.name, "log", text.encode()))
