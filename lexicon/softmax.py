"""Fit a log-linear model that picks one of several options, each a bag of named features."""

import math
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Example = tuple[list[list[str]], int]
"""Each option's features, and the index of the right option."""

_REMEMBERED_STEPS = 5
_ENOUGH_DECREASE = 1e-4  # of what the slope promises
_SHORTEST_STEP = 1e-9
_LEAST_WEIGHT = 0.02  # a smaller one is not worth storing


def fit(examples: Iterable[Example], penalty: float = 0.3, rounds: int = 50) -> dict[str, float]:
    """Feature weights that maximise the likelihood under an L2 penalty. It is deterministic."""
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    features, sizes, widths, answers = (array("q") for _ in range(4))
    for options, answer in examples:
        answers.append(len(sizes) + answer)
        widths.append(len(options))
        for option in options:
            features.extend(map(ids.__getitem__, option))
            sizes.append(len(option))
    if not features:
        return {}
    feature_ids = np.asarray(features)
    option_ids = np.repeat(np.arange(len(sizes)), sizes)
    starts = np.cumsum(widths) - widths
    # Frequent features have steep gradients; scaling them evens out the optimiser's steps.
    scale = 1 / np.sqrt(0.05 * np.bincount(feature_ids) + penalty)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * scale
        scores = np.bincount(option_ids, weights[feature_ids], len(sizes))
        scores -= np.repeat(np.maximum.reduceat(scores, starts), widths)
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, starts)
        errors = odds / np.repeat(totals, widths)
        errors[answers] -= 1
        value = np.log(totals).sum() - scores[answers].sum() + penalty / 2 * _dot(weights, weights)
        gradient = np.bincount(feature_ids, errors[option_ids]) + penalty * weights
        return value, gradient * scale

    best = _minimised(loss, np.zeros(len(ids)), rounds)
    weights = (best * scale).round(2).tolist()
    return {name: weight for name, weight in zip(ids, weights) if abs(weight) > _LEAST_WEIGHT}


def _dot(left: Floats, right: Floats) -> float:
    """Not `@`, whose result depends on how many threads BLAS has."""
    return float((left * right).sum())


def _minimised(
    loss: Callable[[Floats], tuple[float, Floats]], point: Floats, rounds: int
) -> Floats:
    """L-BFGS with a backtracking line search. `loss` is convex, and gives its gradient too."""
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=_REMEMBERED_STEPS)
    value, gradient = loss(point)
    for _ in range(rounds):
        if not gradient.any():
            break
        step = -_newton_direction(gradient, history)
        length, slope = 1.0, _dot(gradient, step)
        while (trial := loss(point + length * step))[0] > value + _ENOUGH_DECREASE * length * slope:
            length /= 2
            if length < _SHORTEST_STEP:
                return point
        step, change = length * step, trial[1] - gradient
        if (curvature := _dot(step, change)) <= 0:
            break
        history.append((step, change, curvature))
        point, (value, gradient) = point + step, trial
    return point


def _newton_direction(gradient: Floats, history: deque[tuple[Floats, Floats, float]]) -> Floats:
    """The gradient times the inverse Hessian that the last steps and their changes suggest."""
    if not history:
        return gradient / math.sqrt(_dot(gradient, gradient))
    direction, shares = gradient.copy(), []
    for step, change, curvature in reversed(history):
        shares.append(_dot(step, direction) / curvature)
        direction -= shares[-1] * change
    _, last_change, last_curvature = history[-1]
    direction *= last_curvature / _dot(last_change, last_change)
    for (step, change, curvature), share in zip(history, reversed(shares)):
        direction += (share - _dot(change, direction) / curvature) * step
    return direction
