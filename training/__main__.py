"""Train the photo reader's networks on simulated pictures, and write their weights.

It needs PyTorch and the tests' libraries. The six parts take about six hours of processor time:

    PYTHONPATH=tests python -m training fields glances lines spots close-ups boxes --keep FOLDER

It goes on from the shipped weights. After a change to a network's shape, add `--afresh`.
The folder keeps the examples (70 GB) and the progress, so that a run that was stopped goes on.
From `glances` to `close-ups`, a part learns from earlier ones, so after those delete its folder.
The shipped weights come from several such runs, between which the examples were improved, so
`--afresh` gives others. Measure those with benchmarks/pictures.py.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from rollwrite.bulls.photo.vision.filters import Array
from training import close_ups, losses
from training.boxes import box_example
from training.fields import field_example, grid_number
from training.networks import (
    BoxNetwork,
    CloseUpNetwork,
    FenceNetwork,
    FieldNetwork,
    LineNetwork,
    SpotNetwork,
    glance_layers,
    profile_layers,
)
from training.optimiser import train
from training.pool import Pool

_FIELDS = 60_000  # that the later parts learn from
_STEPS = {
    "fields": 31_000,
    "glances": 8_000,
    "lines": 9_000,
    "spots": 24_000,
    "close-ups": 30_000,
    "boxes": 12_000,
}


def train_part(part: str, keep: Path, steps: int, afresh: bool) -> Iterator[str]:
    fields = Pool(keep / "fields", lambda number: field_example(grid_number(number), number))
    folder, numbers = keep / part, np.arange(_FIELDS)
    folder.mkdir(exist_ok=True)

    def clear() -> Array:
        return np.array([n for n in numbers if not losses.is_covered(fields[n])])

    if part == "fields":
        networks = nn.ModuleDict({"field": FieldNetwork(), "fence": FenceNetwork()})
        wrong = partial(losses.field_losses, networks, fields)
    elif part == "glances":
        networks = nn.ModuleDict({"glance": LineNetwork(*glance_layers())})
        pool = Pool(folder, partial(losses.glance_example, fields))
        wrong = partial(losses.glance_losses, networks, pool, numbers)
    elif part == "lines":
        networks = nn.ModuleDict({"line": LineNetwork(*profile_layers())})
        pool = Pool(folder, partial(losses.line_example, fields))
        lines = losses.all_lines(pool, clear())
        wrong = partial(losses.line_losses, networks, lines)
    elif part == "spots":
        networks = nn.ModuleDict({"spot": SpotNetwork()})
        pool = Pool(folder, partial(close_ups.spot_example, fields))
        wrong = partial(close_ups.spot_losses, networks, pool, clear())
    elif part == "close-ups":
        networks = nn.ModuleDict({"close": CloseUpNetwork()})
        pool = Pool(folder, partial(close_ups.line_examples, fields))
        wrong = partial(close_ups.line_losses, networks, close_ups.by_length(pool, clear()))
    else:
        networks = nn.ModuleDict({"box": BoxNetwork()})
        wrong = partial(losses.box_losses, networks, Pool(folder, box_example))
    return train(networks, wrong, steps, folder / "state", afresh)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=_STEPS)
    parser.add_argument("--keep", type=Path, required=True)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--afresh", action="store_true")
    options = parser.parse_args()
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    for part in options.parts:
        for line in train_part(part, options.keep, options.steps or _STEPS[part], options.afresh):
            print(line, flush=True)
