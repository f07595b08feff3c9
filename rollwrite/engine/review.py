"""A played game set beside the best one that its dice allowed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from msgspec import Struct

from rollwrite.core.progress import Progress
from rollwrite.engine.report import Report
from rollwrite.engine.variants import BestField, BestTotal
from rollwrite.language import ENGLISH, Language, Text

if TYPE_CHECKING:
    from rollwrite.page.setup import PageSetup
    from rollwrite.page.shapes import Page

ABANDON = "abandon"


class Turning(Struct, frozen=True):
    """The first turn after which a goal was out of reach. A move is a fence, PASS or ABANDON."""

    turn: int  # from 1
    dice: tuple[int, ...]
    played: str
    better: str
    why: Text
    bot: str  # the strong bot's move here, which knows no later roll
    hindsight: bool  # that move would have lost it too
    proven: bool  # that it was out of reach

    def as_json(self, language: Language) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "dice": list(self.dice),
            "played": self.played,
            "better": self.better,
            "why": language.show(self.why),
            "bot": self.bot,
            "hindsight": self.hindsight,
            "proven": self.proven,
        }


class FieldReview(Struct, frozen=True):
    name: str
    score: int
    verdict: Text
    advice: tuple[Text, ...] = ()  # sentences that say what the values below hold
    best: BestField | None = None  # None where the dice are not known
    bot_score: int | None = None  # of the strong bot, with the same dice
    turning: Turning | None = None
    last_chance: Turning | None = None  # the turn after which it could not be completed

    def as_json(self, language: Language) -> dict[str, Any]:
        return {
            "name": self.name,
            "score": self.score,
            "best": self.best.as_json() if self.best else None,
            "bot_score": self.bot_score,
            "turning": self.turning.as_json(language) if self.turning else None,
            "last_chance": self.last_chance.as_json(language) if self.last_chance else None,
        }


class Review(Struct, frozen=True):
    """Without fields there was nothing to review, and the verdict says why."""

    verdict: Text
    fields: tuple[FieldReview, ...] = ()
    best: BestTotal | None = None  # of a finished game whose dice are all known

    def as_json(self, language: Language = ENGLISH) -> dict[str, Any]:
        return {
            "verdict": language.show(self.verdict),
            "best_total": self.best.total if self.best else None,
            "proven": self.best.proven if self.best else None,
            "fields": [field.as_json(language) for field in self.fields],
        }


@runtime_checkable
class HasReviews(Protocol):
    def review(self, report: Report, progress: Progress) -> Review: ...

    def review_pages(self, report: Report, review: Review, setup: "PageSetup") -> Iterable["Page"]:
        """Each field as it was played, beside its best."""
