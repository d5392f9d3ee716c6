"""Vectors that are looked up by key."""

from dataclasses import dataclass

import numpy as np

from lexicon.convert.arrays import Floats, Integers, Keys


@dataclass(eq=False)
class Vectors:
    """The keys are sorted. The first is 0, and its vector of zeros stands for any unknown key."""

    keys: Keys
    values: Floats
    step: np.float32 | None = None
    """If they have been rounded, the step of which each value is a multiple."""

    def rows(self, keys: Keys) -> Integers:
        """The row of each key."""
        rows = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, rows, 0)

    def __getitem__(self, keys: Keys) -> Floats:
        return self.values[self.rows(keys)]
