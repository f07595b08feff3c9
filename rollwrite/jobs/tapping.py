"""Scoring a sheet whose marks were tapped on a screen, or read from a picture and mended there."""

from typing import Any, NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.engine.marks import MarkLine, Marks
from rollwrite.engine.report import Report
from rollwrite.engine.tapping import Fields, HasFields, SheetPicture, SheetScore
from rollwrite.games import GAMES
from rollwrite.language import Language, Message, Named
from rollwrite.language.spelling import printable
from rollwrite.log.lines import clean_lines
from rollwrite.log.writing import log_text
from rollwrite.referee import Marking


class Marked(NamedTuple):
    report: Report
    lines: list[MarkLine]  # a problem's line counts these, from 1


def _fields(spec: Spec) -> Fields[Any]:
    game = GAMES[spec.game]
    if not isinstance(game, HasFields):
        raise RollwriteError(Message("web.no_fields", title=Named(spec.title)))
    return game.fields()


def art_of(spec: Spec) -> dict[str, str]:
    return _fields(spec).art(spec)


def sheet_picture(spec: Spec) -> SheetPicture:
    return _fields(spec).sheet_picture(spec)


def check_marks(
    spec: Spec, marks: Marks, name: str, marking: Marking, language: Language
) -> Marked:
    """`name` stands where a log's file would."""
    lines = list(_fields(spec).format_marks(spec, marks, language))
    referee = GAMES[spec.game].referee(spec, name, 1, marking)
    return Marked(referee.check(clean_lines(line.text for line in lines)), lines)


def sheet_score(spec: Spec, report: Report) -> SheetScore:
    return _fields(spec).sheet_score(report)


def player_in(spec: Spec, label: str) -> str | None:
    return _fields(spec).player_in(label)


def marks_as_log(spec: Spec, marks: Marks, player: str, language: Language) -> str:
    name = " ".join(printable(player).split())
    about = [f"{language('pictures.player')}: {name}"] if name else []
    lines = (line.text for line in _fields(spec).format_marks(spec, marks, language))
    return log_text(spec, "sheet.log", [*about, *lines], language)
