"""The optimiser of every part of the conversion model."""

import numpy as np

from lexicon.arrays import Floats, Integers, run_starts


class AdaGrad:
    """Moves an array of weights in place. A weight that has moved much takes smaller steps."""

    def __init__(self, weights: Floats, rate: float, damping: float = 1e-3) -> None:
        self._weights, self._rate = weights, rate
        self._squares = np.full(weights.shape, damping, np.float32)

    def step(self, gradient: Floats, pace: float = 1.0) -> None:
        """Step against the gradient of all the weights. `pace` scales this step."""
        self._squares += gradient * gradient
        self._weights -= np.float32(pace * self._rate) * gradient / np.sqrt(self._squares)

    def step_rows(self, rows: Integers, gradients: Floats, pace: float = 1.0) -> None:
        """Step against the gradients of some rows, which may repeat."""
        if not len(rows):
            return
        rows, gradient = summed_by(rows, gradients)
        self._squares[rows] = squares = self._squares[rows] + gradient * gradient
        self._weights[rows] -= np.float32(pace * self._rate) * gradient / np.sqrt(squares)

    def support(self) -> Floats:
        """How much each weight matters: its size, times how strongly the examples pulled at it."""
        return np.asarray(np.abs(self._weights) * np.sqrt(self._squares))


def summed_by(labels: Integers, values: Floats) -> tuple[Integers, Floats]:
    """The distinct labels, and the sum of each one's values."""
    order = np.argsort(labels)
    firsts = run_starts(labels[order])
    return labels[order[firsts]], np.add.reduceat(values[order], firsts)
