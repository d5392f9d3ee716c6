"""Vectors that are looked up by key."""

from dataclasses import dataclass

import numpy as np

from lexicon.arrays import Floats, Integers, Keys

_STEPS_IN_A_DEVIATION = 3  # vectors that are rounded so finely pack to about 4 bits a number


@dataclass(eq=False)
class Vectors:
    """The keys are sorted. The first is 0, and its vector of zeros stands for any unknown key."""

    keys: Keys
    values: Floats
    step: float = 0.0
    """If they have been rounded, the step of which each value is a multiple."""

    def rows(self, keys: Keys) -> Integers:
        """The row of each key."""
        rows = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, rows, 0)

    def rounded(self) -> "Vectors":
        """With each value a step that a byte can count."""
        if self.step:
            return self
        step = float(self.values.std()) / _STEPS_IN_A_DEVIATION or 1.0
        steps = np.rint(self.values / np.float32(step)).clip(-127, 127)
        return Vectors(self.keys, steps * np.float32(step), step)

    def __getitem__(self, keys: Keys) -> Floats:
        return self.values[self.rows(keys)]
