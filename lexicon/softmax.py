"""Fit a log-linear model of choices, each among options that are bags of named features."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

Floats = NDArray[np.float64]
Choice = tuple[list[list[str]], int]
"""Each option's features, and the index of the right option."""


def fit(choices: Iterable[Choice], penalty: float = 0.3, rounds: int = 50) -> dict[str, float]:
    """Feature weights that maximise the likelihood under an L2 penalty. It is deterministic."""
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    features, sizes, widths, answers = array("i"), array("i"), array("i"), array("i")
    for options, answer in choices:
        answers.append(len(sizes) + answer)
        widths.append(len(options))
        for option in options:
            features.extend(map(ids.__getitem__, option))
            sizes.append(len(option))
    if not features:
        return {}
    ends = np.concatenate([[0], np.cumsum(sizes)])
    matrix = csr_array((np.ones(len(features)), np.asarray(features), ends))
    starts = np.cumsum(widths) - widths
    # Frequent features have steep gradients; scaling them evens out the optimiser's steps.
    scale = 1 / np.sqrt(0.05 * np.bincount(features) + penalty)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * scale
        scores = matrix @ weights
        scores -= np.repeat(np.maximum.reduceat(scores, starts), widths)
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, starts)
        errors = odds / np.repeat(totals, widths)
        errors[answers] -= 1
        value = np.log(totals).sum() - scores[answers].sum() + penalty / 2 * (weights**2).sum()
        return value, (errors @ matrix + penalty * weights) * scale

    limits = {"maxiter": rounds, "maxcor": 5}
    best = minimize(loss, np.zeros(len(ids)), jac=True, method="L-BFGS-B", options=limits)
    weights = (best.x * scale).round(2).tolist()
    return {name: weight for name, weight in zip(ids, weights) if abs(weight) > 0.02}
