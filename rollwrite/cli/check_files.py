"""What `rollwrite check` does with files. It needs no click."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from io import BufferedIOBase
from typing import Any, cast

from rollwrite.cli import console
from rollwrite.cli.bars import bars
from rollwrite.cli.check_outputs import Outputs
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.core.pool import all_cores
from rollwrite.language import Message
from rollwrite.referee import Marking
from rollwrite.scoring.check import Checked, Inputs, Source


def check_files(
    paths: Sequence[str],
    flags: dict[str, Any],
    spec: Spec | None = None,
    marking: Marking | None = None,
    encoding: str | None = None,
    cores: int | None = None,
    names: Sequence[str] = (),
    names_file: str | None = None,
) -> int:
    """The exit code. `flags` are those of `Outputs`."""
    marking, cores = marking or Marking(), cores or all_cores()
    refused: list[RollwriteError] = []

    def refuse(error: RollwriteError) -> None:
        refused.append(error)
        console.complain(error)

    with bars() as progress:
        language, with_views = console.language(), bool(flags.get("draw"))
        inputs = Inputs(
            console.tell, spec, marking, encoding, language, refuse, cores, progress, with_views
        )
        sources = inputs.sources(paths, names_file)
        outputs = Outputs(flags, counts_players=bool(names))
        outputs.refuse_too_many(partial(inputs.count_at_least, sources))
        outputs.take_all(_checked(inputs, sources))
    # A file that is there gets a row. A name that leads to none may stand for a whole class.
    there = {s.path for s in sources if s.in_folder or os.path.exists(s.path)} if refused else set()
    for error in refused:
        outputs.take_refused(error.file if error.file in there else None)
    if marking.lenient and not (outputs.heeds_lenient or refused):
        console.note(Message("command-check.nothing_lenient"))
    status = outputs.finish(names)
    return 2 if refused else status


def _checked(inputs: Inputs, sources: Iterable[Source]) -> Iterator[Checked]:
    waiting: list[Source] = []
    for source in sources:
        if source.path != "-":
            waiting.append(source)
            continue
        yield from inputs.check_sources(waiting)
        waiting = []
        try:
            yield from inputs.check_stream(cast(BufferedIOBase, sys.stdin.buffer), "-")
        except RollwriteError as error:
            inputs.refuse(error)
    yield from inputs.check_sources(waiting)
