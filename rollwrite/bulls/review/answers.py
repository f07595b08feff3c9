"""Solving a sheet: par, difficulty, and the best play for printed rolls."""

from collections.abc import Sequence
from functools import partial

from rollwrite.bulls.review.best_play import as_best, best_game
from rollwrite.bulls.rules.model import BullsSpec, Field
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import BUDGET, BestField, BestTotal, SolvedField, SolvedSheet
from rollwrite.bulls.variants import solver
from rollwrite.bulls.variants.random_fields import difficulty_of
from rollwrite.core.pool import parallel_map
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.language import Message


def solve(
    spec: BullsSpec, budget: int = BUDGET, rate: bool = True, progress: Progress = silent
) -> SolvedSheet:
    """Solve each field. Rating a new kind of field takes longer, so it can be left out."""
    best, total = _best(spec, budget, progress)
    solved = []
    for field in tracked(spec.fields, len(spec.fields), Message("solve.solving"), progress):
        par = solver.solve(field, spec.rules, budget)
        solved.append(
            SolvedField(
                field.name,
                tuple(map(str, par.fences)),
                par.proven,
                par.reason,
                rolled=not field.fixed_bulls,
                difficulty=difficulty_of(field, spec.rules) if rate and par.fences else None,
                best=best.get(field.name),
            )
        )
    return SolvedSheet(tuple(solved), total)


def answer_keys(
    sheets: Sequence[BullsSpec], cores: int = 1, progress: Progress = silent
) -> list[tuple[SolvedField, ...]]:
    """Solve a booklet's sheets."""
    solved = parallel_map(partial(solve, rate=False), sheets, cores, 2)
    stage = Message("solve.solving")
    return [sheet.fields for sheet in tracked(solved, len(sheets), stage, progress)]


def best_total(spec: BullsSpec) -> BestTotal | None:
    """Return the highest possible total, or None unless all bulls and rolls are printed."""
    return _best(spec, BUDGET, silent)[1] if all(map(_is_known, spec.fields)) else None


def _is_known(field: Field) -> bool:
    return bool(field.fixed_bulls and field.rolls)


def _best(
    spec: BullsSpec, budget: int, progress: Progress
) -> tuple[dict[str, BestField], BestTotal | None]:
    rules, fields = spec.rules, list(filter(_is_known, spec.fields))
    if not fields:
        return {}, None
    plays = [(FieldPlay(field, rules), field.rolls) for field in fields]
    lines, proven = best_game(plays, rules.hammers, budget, progress)
    best = {f.name: as_best(line, proven) for f, line in zip(fields, lines, strict=True)}
    total = sum(line.gain for line in lines) + rules.hammers * rules.hammer_points
    return best, BestTotal(total, proven) if len(fields) == len(spec.fields) else None
