"""What a checked game's dice allowed, and where the player lost it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rollwrite.core.model import Spec
from rollwrite.core.progress import Progress, silent
from rollwrite.engine.report import Report
from rollwrite.engine.review import HasReviews, Review
from rollwrite.games import GAMES
from rollwrite.language import Language, Listed, Message
from rollwrite.printing.options import Printing

if TYPE_CHECKING:
    from rollwrite.page.imposition import Draw
    from rollwrite.page.output import Document


def review(report: Report, progress: Progress = silent) -> Review:
    """A game that cannot be reviewed gets no fields, and a verdict that says why."""
    game = GAMES.get(report.game or "")
    if isinstance(game, HasReviews):
        return game.review(report, progress)
    able = Listed(name for name, other in GAMES.items() if isinstance(other, HasReviews))
    return Review(Message("review.other_game", games=able))


def lines(found: Review, language: Language) -> Iterator[str]:
    yield language.show(found.verdict)
    for field in found.fields:
        yield f"  {language.show(field.verdict)}"
        yield from (f"    {language.show(sentence)}" for sentence in field.advice)


def draw(
    games: Sequence[tuple[Report, Spec, Review]], file_format: str, printing: Printing
) -> "Document":
    """Each game beside its best; one that could not be reviewed, just as it was played."""
    from rollwrite.printing.build import print_all

    def drawing(report: Report, spec: Spec, found: Review) -> "Draw":
        game = GAMES[spec.game]
        if isinstance(game, HasReviews) and found.fields:
            return partial(game.review_pages, report, found)
        return partial(game.pages().pages, spec, report=report)

    return print_all([(game[1], drawing(*game)) for game in games], file_format, printing)
