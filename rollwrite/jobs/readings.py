"""From what was seen on a sheet to its log, and the referee's report on that log."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.engine.marks import Marks
from rollwrite.engine.pictures import (
    Doubt,
    PictureReader,
    Read,
    ReadsPictures,
    Refusal,
    SeenPage,
    View,
)
from rollwrite.engine.problem import Problem
from rollwrite.engine.report import Report
from rollwrite.games import GAMES, STANDARD
from rollwrite.language import Language, Listed, Message, Sentences, Text
from rollwrite.language.spelling import printable
from rollwrite.log.lines import clean_lines
from rollwrite.referee import Marking


class Seen(NamedTuple):
    file: str
    where: Read
    what: SeenPage | Refusal


class Reading(NamedTuple):
    """One sheet. If it was refused, its report has a `picture` problem and the rest is empty."""

    report: Report
    spec: Spec | None = None
    marks: Marks | None = None
    lines: Sequence[str] = ()  # of its log, below the `game:` line
    views: Sequence[View] = ()  # one for each page, if they were asked for

    @property
    def doubts(self) -> Sequence[Doubt]:
        return self.report.read.doubts if self.report.read else ()


def reader_for(spec: Spec | None) -> PictureReader[Any]:
    game = GAMES[spec.game if spec else STANDARD]
    if not isinstance(game, ReadsPictures):
        raise RollwriteError(Message("pictures.not_for", game=game.name))
    return game.picture_reader()


class Judge(NamedTuple):
    marking: Marking
    language: Language

    def readings(self, seen: Iterable[Seen]) -> Iterator[Reading]:
        """The pages of a long sheet must follow one another, in any order."""
        waiting: list[tuple[Seen, SeenPage]] = []
        for each in seen:
            page = each.what
            if waiting and not (isinstance(page, SeenPage) and _belongs(page, waiting)):
                yield _incomplete(waiting)
                waiting = []
            if isinstance(page, Refusal):
                yield _refused(each, page.reason)
                continue
            waiting.append((each, page))
            if len(waiting) == page.pages:
                pages = sorted((page for _, page in waiting), key=lambda page: page.page)
                yield self._reading(waiting[0][0], pages)
                waiting = []
        if waiting:
            yield _incomplete(waiting)

    def _reading(self, first: Seen, pages: Sequence[SeenPage]) -> Reading:
        spec, last = pages[0].spec, pages[-1]
        fields = [marks for page in pages for _, marks in sorted(page.fields.items())]
        marks = Marks(fields, last.hammers_left, last.game_over)

        def check(marks: Marks) -> tuple[Report, list[str]]:
            lines = [
                line.text for line in reader_for(spec).format_marks(spec, marks, self.language)
            ]
            if last.player:
                lines.insert(0, f"{self.language('pictures.player')}: {printable(last.player)}")
            referee = GAMES[spec.game].referee(spec, first.file, 1, self.marking)
            report = referee.check(clean_lines(["", *lines]))  # the first is the `game:` line
            report.player = last.player
            return report, lines

        report, lines = check(marks)
        doubts = [doubt for page in pages for doubt in page.doubts]
        for index, doubt in enumerate(doubts):
            if report.problems and doubt.other and doubt.reverse:
                other, other_lines = check(doubt.other.of(marks))
                if other.problem_count < report.problem_count:
                    marks, report, lines = doubt.other.of(marks), other, other_lines
                    message = Sentences(doubt.reverse.message, Message("pictures.by_the_rules"))
                    doubts[index] = doubt.reverse._replace(message=message)
        doubts = [
            d._replace(message=_with_total(d, report, check(d.other.of(marks))[0]))
            if d.other
            else d
            for d in doubts
        ]
        names = reader_for(spec).field_names(spec)
        report.read = first.where._replace(
            fields=list(zip(names, marks.fields, strict=True)), doubts=doubts
        )
        for note in (note for page in pages for note in page.notes):
            report.note(note)
        lines += [f"# {printable(self.language.show(doubt.message))}" for doubt in doubts]
        return Reading(report, spec, marks, lines, [page.view for page in pages if page.view])


def _with_total(doubt: Doubt, report: Report, other: Report) -> Text:
    key = (
        "other"
        if other.legal == report.legal
        else "other_legal"
        if other.legal
        else "other_illegal"
    )
    return Sentences(doubt.message, Message(f"pictures.{key}", total=other.placing().score))


def _belongs(page: SeenPage, waiting: Sequence[tuple[Seen, SeenPage]]) -> bool:
    sheet = page.spec, page.player, page.pages
    return all((p.spec, p.player, p.pages) == sheet and p.page != page.page for _, p in waiting)


def _incomplete(waiting: Sequence[tuple[Seen, SeenPage]]) -> Reading:
    first, page = waiting[0]
    missing = sorted({*range(1, page.pages + 1)} - {each.page + 1 for _, each in waiting})
    reason = Message(
        "pictures.page_missing", n=len(missing), missing=Listed(missing), of=page.pages
    )
    return _refused(first, reason)


def _refused(seen: Seen, reason: Text) -> Reading:
    report = Report(seen.file, 1, None)
    report.read = seen.where
    report.rules_broken.add("picture")
    report.problems.append(Problem(1, 1, "picture", reason))
    return Reading(report)
