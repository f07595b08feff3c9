"""A solved sheet as lines for a terminal, and as a picture."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.rules.solutions import PASS, SolvedField, SolvedSheet
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Language, Listed, Message, Sentences, Text
from rollwrite.printing.options import Printing

if TYPE_CHECKING:
    from rollwrite.page.output import Document


def note_on_rolled(solved: SolvedSheet) -> Text | None:
    """Name the fields that have no par as their bulls are rolled. Raise an error if all are."""
    rolled = [field.name for field in solved.fields if field.rolled]
    key = "solve.rolled_field" if len(rolled) == 1 else "solve.rolled_fields"
    message = Sentences(Message(key, fields=Listed(rolled)), Message("solve.fix_the_bulls"))
    if len(rolled) == len(solved.fields):
        raise RollwriteError(message)
    return message if rolled else None


def lines(solved: SolvedSheet, language: Language) -> Iterator[str]:
    """Describe each field's par and best play."""
    for field in solved.fields:
        yield language.show(_par_line(field))
        if field.difficulty:
            yield "  " + language(f"solve.is_{field.difficulty}")
        if best := field.best:
            turns = (language("solve.pass") if turn == PASS else turn for turn in best.turns)
            key = "solve.best" if best.turns else "solve.best_is_to_leave"
            yield "  " + language(key, n=best.score, turns=" ".join(turns))
    if solved.best:
        key = "solve.best_total" if solved.best.proven else "solve.best_total_found"
        yield language(key, total=solved.best.total)
    elif any(field.best and not field.best.proven for field in solved.fields):
        yield language("solve.best_not_proven")
    yield language("solve.par_rule")


def draw(spec: BullsSpec, solved: SolvedSheet, file_format: str, printing: Printing) -> "Document":
    """Print the sheet with its solutions drawn in."""
    from rollwrite.bulls.review.pictures import solved_pages
    from rollwrite.printing.build import print_all

    pages = partial(solved_pages, spec, solved)
    return print_all([(spec, pages)], file_format, printing)


def _par_line(field: SolvedField) -> Text:
    facts = {"field": field.name, "fences": " ".join(field.fences), "reason": field.reason}
    if field.rolled or (field.proven and not field.fences):
        return Message("solve.no_par", **facts)
    if field.proven:
        return Message("solve.par", par=field.par, **facts)
    key = "solve.not_proven" if field.fences else "solve.nothing_found"
    return Message(key, n=len(field.fences), **facts)
