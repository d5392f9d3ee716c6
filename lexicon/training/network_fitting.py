"""Fit the network and its corrections, so that the paths that agree with the labels are likely.

This is a conditional random field over the lattice. Which words a spelling is cut into is left
open, and so is every syllable that has no label.
"""

from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon.arrays import Floats, Integers
from lexicon.convert.lattice_paths import Paths
from lexicon.convert.model.features import CATEGORY_BITS
from lexicon.convert.model.network import Inputs, Network
from lexicon.convert.model.scoring import WEIGHT_STEP, Model
from lexicon.training.labelled_lines import LabelledLattice
from lexicon.training.optimiser import AdaGrad, summed_by

_WIDTH = 64
_NETWORK_RATE, _CORRECTION_RATE = 0.04, 0.17
_CORRECTION_DAMPING = 1.0
_DROPOUT = 0.3  # of the word vectors and other values of a span
_NEGLIGIBLE = 1e-3


class Example(NamedTuple):
    """All that fitting needs of a labelled lattice."""

    inputs: Inputs
    slots: Integers
    paths: Paths
    costs: Floats


def example(model: Model, labelled: LabelledLattice) -> Example:
    """The lattice as the model sees it."""
    return Example(*model.inputs(labelled.lattice), Paths(labelled.lattice), labelled.costs)


def fitted_network(examples: Sequence[Example], epochs: int, count: int) -> Network:
    """The mean of `count` networks, each fitted from its own random start, as one wider network."""
    networks = [new_network(examples[0].inputs, seed) for seed in range(count)]
    for seed, network in enumerate(networks):
        fit_network(network, examples, epochs, seed)
    layers = {
        field.name: np.concatenate([getattr(network, field.name) for network in networks], axis=-1)
        for field in fields(Network)
    }
    layers["outputs"] /= count
    layers["shortcuts"] = layers["shortcuts"].reshape(count, -1).mean(0)
    return Network(**layers)


def new_network(inputs: Inputs, seed: int = 0) -> Network:
    """A network with random weights, for inputs of this shape."""
    random = np.random.default_rng(seed)

    def layer(rows: int) -> Floats:
        return random.normal(0, 0.1, (rows, _WIDTH)).astype(np.float32)

    return Network(
        candidate_layer=layer(inputs.candidate_values.shape[1]),
        span_layer=layer(inputs.span_values.shape[1]) / 3,
        edge_layer=layer(inputs.edge_values.shape[1]),
        categories=np.zeros((1 << CATEGORY_BITS, _WIDTH), np.float32),
        outputs=layer(1)[0],
        shortcuts=np.zeros(inputs.edge_values.shape[1], np.float32),
    )


def fit_network(network: Network, examples: Sequence[Example], epochs: int, seed: int = 0) -> None:
    """Fit the network in place. It comes first, or corrections would learn the text by heart."""
    random = np.random.default_rng(seed)
    optimisers = {
        field.name: AdaGrad(getattr(network, field.name), _NETWORK_RATE, damping=1.0)
        for field in fields(Network)
    }
    order = np.concatenate([random.permutation(len(examples)) for _ in range(epochs)])
    for step, number in enumerate(order):
        pace = min(1.0, 2 * (1 - step / len(order)))
        one = examples[number]
        kept = random.random(one.inputs.span_values.shape, np.float32) >= _DROPOUT
        values = one.inputs.span_values * kept / np.float32(1 - _DROPOUT)
        inputs = Inputs(**vars(one.inputs) | {"span_values": values})
        hidden = network.hidden(inputs)
        errors = _errors(one, network.scores(inputs, hidden))
        _step_network(network, optimisers, inputs, hidden, errors, pace)


def _errors(one: Example, scores: Floats) -> Floats:
    """The gradient of the loss: each edge's probability, less that given the labels."""
    return one.paths.probabilities(scores) - one.paths.probabilities(scores - one.costs)


def _step_network(
    network: Network,
    optimisers: dict[str, AdaGrad],
    inputs: Inputs,
    hidden: Floats,
    errors: Floats,
    pace: float,
) -> None:
    edges = np.flatnonzero(np.abs(errors) > _NEGLIGIBLE)
    if not len(edges):
        return
    errors, hidden, edge_values = errors[edges], hidden[edges], inputs.edge_values[edges]
    inner = errors[:, None] * network.outputs * (hidden > 0)
    candidates, by_candidate = summed_by(inputs.edge_candidates[edges], inner)
    spans, by_span = summed_by(np.cumsum(inputs.sizes).searchsorted(edges, "right"), inner)

    optimisers["outputs"].step(errors @ hidden, pace)
    optimisers["shortcuts"].step(errors @ edge_values, pace)
    optimisers["edge_layer"].step(edge_values.T @ inner, pace)
    optimisers["candidate_layer"].step(inputs.candidate_values[candidates].T @ by_candidate, pace)
    optimisers["span_layer"].step(inputs.span_values[spans].T @ by_span, pace)
    categories = inputs.span_categories[spans]
    optimisers["categories"].step_rows(
        np.concatenate([inputs.candidate_categories[candidates], categories.ravel()]),
        np.concatenate([by_candidate, by_span.repeat(categories.shape[1], 0)]),
        pace,
    )


class CorrectionFitter:
    """Fits a model's corrections further, with its network as it is."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._weights = model.corrections * np.float32(WEIGHT_STEP)
        self._optimiser = AdaGrad(self._weights, _CORRECTION_RATE, _CORRECTION_DAMPING)

    def step(self, one: Example) -> None:
        """Learn from one example."""
        scores = self._model.network_scores(one.inputs)
        errors = _errors(one, scores + self._weights[one.slots].sum(1))
        step_collocations(self._optimiser, one.slots, errors)

    def corrections(self) -> NDArray[np.int8]:
        """The corrections so far."""
        return as_bytes(self._weights)


def step_collocations(optimiser: AdaGrad, slots: Integers, errors: Floats) -> None:
    """Move the weights at each edge's slots against its error."""
    felt = np.abs(errors) > 10 * _NEGLIGIBLE
    rows, gradients = slots[felt].ravel(), errors[felt].repeat(slots.shape[1])
    optimiser.step_rows(rows[rows > 0], gradients[rows > 0])


def as_bytes(weights: Floats) -> NDArray[np.int8]:
    """Weights of collocations as the model keeps them."""
    return np.asarray(np.rint(weights / WEIGHT_STEP).clip(-127, 127), np.int8)
