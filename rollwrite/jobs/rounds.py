"""A league's rounds, from the files and folders that hold them."""

import os
from collections.abc import Callable, Iterator, Sequence

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import identity
from rollwrite.core.model import Spec
from rollwrite.core.progress import tracked
from rollwrite.engine.report import Report
from rollwrite.language import Message, Quoted
from rollwrite.printing.solve import best_total
from rollwrite.scoring.check import Inputs, Source
from rollwrite.scoring.league import By, League, Round, league

BestPossible = Callable[[], list[list[int]]]


def league_of(
    paths: Sequence[str], inputs: Inputs, by: By, best: int | None
) -> tuple[League, BestPossible]:
    """Each round's best possible totals take time to find, so they come only when called for."""
    for index, path in enumerate(paths):
        if "\0" not in path and identity(path) in map(identity, paths[:index]):
            raise RollwriteError(Message("league.round_twice", round=Quoted(path, 200)))
    sheets: list[list[Spec]] = [[] for _ in paths]

    def reports(sources: list[Source], played_on: list[Spec]) -> Iterator[Report]:
        for report, spec, _ in inputs.check_sources(sources):
            if spec and spec not in played_on:
                played_on.append(spec)
            yield report

    def best_possible() -> list[list[int]]:
        every = [(index, spec) for index, specs in enumerate(sheets) for spec in specs]
        totals: list[list[int]] = [[] for _ in sheets]
        for index, spec in tracked(every, len(every), Message("solve.solving"), inputs.progress):
            if found := best_total(spec):
                totals[index].append(found.total)
        return totals

    rounds = [
        Round(name, reports(inputs.sources([path]), played_on))
        for name, path, played_on in zip(round_names(paths), paths, sheets, strict=True)
    ]
    return league(rounds, by, best), best_possible


def round_names(paths: Sequence[str]) -> list[str]:
    """`week1` for `club/week1.log`, unless that would give two rounds one name."""
    bare = [os.path.basename(os.path.abspath(path)) for path in paths]
    names = [
        n if os.path.isdir(p) else os.path.splitext(n)[0] for n, p in zip(bare, paths, strict=True)
    ]
    return names if len(set(names)) == len(names) else list(paths)
