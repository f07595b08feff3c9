"""Variants of Raging Bulls: solving fields, and saving generated sheets and rank tables."""

from collections.abc import Iterator, Sequence

import tomlkit

from rollwrite.bulls.model import GAME, BullsSpec
from rollwrite.bulls.variants.solver import Solution, solve
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import open_to_read, write_text
from rollwrite.core.model import Spec
from rollwrite.core.tomlfile import TomlFile
from rollwrite.simulation.pool import spread


def as_sheet(spec: Spec, job: str) -> BullsSpec:
    if not isinstance(spec, BullsSpec):
        raise RollwriteError(f"{job} is for the sheets of {GAME}, and not for {spec.game}.")
    return spec


def solve_sheet(sheet: BullsSpec) -> list[Solution]:
    return [solve(field, sheet.rules) for field in sheet.fields]


def solve_sheets(sheets: Sequence[BullsSpec], cores: int) -> Iterator[list[Solution]]:
    return spread(solve_sheet, sheets, cores, 2)


def write_ranks(path: str, sheet: BullsSpec, thresholds: Sequence[int]) -> None:
    """Put the thresholds into a spec that someone wrote, and leave all else as it is."""
    file = TomlFile.read(path)
    if "ranks" in file.data:
        document = tomlkit.parse(file.text)
        for table, lowest in zip(document["ranks"], thresholds, strict=True):
            table["from"] = lowest
        text = tomlkit.dumps(document)
    else:
        tables = [
            {"from": low, "name": rank.name}
            for rank, low in zip(sheet.ranks, thresholds, strict=True)
        ]
        text = f"{file.text}\n{tomlkit.dumps({'ranks': tables})}"
    with open_to_read(path) as old:
        from_windows = b"\r" in old.read()
    write_text(path, text.replace("\n", "\r\n") if from_windows else text)
