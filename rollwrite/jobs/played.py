"""Drawing games as played: over their pictures, on a clean sheet, or beside their best."""

from collections.abc import Callable

from rollwrite.core.model import Spec
from rollwrite.engine.report import Report
from rollwrite.engine.review import Review
from rollwrite.jobs import review as reviewer
from rollwrite.language import Language
from rollwrite.page.output import MOST_FILES, Document, refuse_too_many
from rollwrite.printing.build import draw_played
from rollwrite.printing.options import Printing
from rollwrite.scoring.check import Checked
from rollwrite.scoring.drawing import Drawings


class Drawing:
    def __init__(self, file_format: str, printing: Printing, language: Language) -> None:
        self._format, self._printing = file_format, printing
        self._games: list[tuple[Report, Spec]] = []
        self._reviews: list[tuple[Report, Spec, Review]] = []
        self._seen = Drawings(file_format, language)

    def refuse_early(self, count_up_to: Callable[[int], int]) -> None:
        """Where each page is a file, the limit is low enough to count the games first."""
        if self._format != "pdf":
            refuse_too_many(count_up_to(MOST_FILES + 1), self._format)

    def add(self, checked: Checked, review: Review | None) -> None:
        report, spec, reading = checked
        if spec and review:
            self._reviews.append((report, spec, review))
        elif reading:
            self._seen.add(reading)
        elif spec:
            self._games.append((report, spec))
        refuse_too_many(len(self._reviews) + len(self._games), self._format)

    def document(self) -> Document | None:
        if self._reviews:
            return reviewer.draw(self._reviews, self._format, self._printing)
        typed = draw_played(self._games, self._format, self._printing) if self._games else None
        return self._seen.document(typed) if len(self._seen) else typed
