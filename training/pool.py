"""Numbered examples that are kept on the disk, of which the misjudged ones are shown most."""

import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from rollwrite.bulls.photo.vision.filters import Array

_LEAST_KEEN, _UNSEEN, _MOST_KEEN = 0.1, 0.5, 1.5  # losses
_PATIENCE = (
    0.8  # for each showing. One that stays wrong is impossible, and would be learnt by heart
)


class Pool:
    def __init__(self, folder: Path, make: Callable[[int], Any]) -> None:
        self._folder, self._make = folder, make
        self.keenness, self._most = np.full(10**6, _UNSEEN), np.full(10**6, _MOST_KEEN)
        folder.mkdir(parents=True, exist_ok=True)

    def __getitem__(self, number: int) -> Any:
        """An example is made when it is first asked for."""
        path = self._folder / f"{number}.pickle"
        if not path.exists():
            path.with_suffix(".part").write_bytes(pickle.dumps(self._make(number)))
            path.with_suffix(".part").replace(path)
        return pickle.loads(path.read_bytes())

    def choose(self, numbers: Array, count: int, chance: np.random.Generator) -> Array:
        sums = self.keenness[numbers].cumsum()
        return numbers[np.searchsorted(sums, chance.uniform(0, sums[-1], count))]

    def note(self, numbers: Sequence[int] | Array, losses: Array) -> None:
        self.keenness[numbers] = np.minimum(losses, self._most[numbers]).clip(_LEAST_KEEN)
        self._most[numbers] *= _PATIENCE
