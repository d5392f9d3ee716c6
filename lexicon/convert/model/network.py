"""The network that weighs all the evidence for an edge."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexicon.arrays import Floats, Integers

_SPANS_AT_A_TIME = 256  # whose inner layer fits in a processor's cache


@dataclass(eq=False)
class Inputs:
    """What is known of a lattice's candidates, of its spans, and of each edge that joins two."""

    historical: bool
    candidate_values: Floats
    candidate_categories: Integers
    span_values: Floats
    span_categories: Integers
    edge_values: Floats
    edge_candidates: Integers
    sizes: Integers
    """The number of edges of each span."""


@dataclass(eq=False)
class Network:
    """One inner layer. What a candidate or a span adds to it is worked out once for all edges."""

    candidate_layer: Floats
    span_layer: Floats
    edge_layer: Floats
    categories: Floats
    outputs: Floats
    """The weights of the inner layer."""
    shortcuts: Floats
    """The weights with which an edge's own values count directly."""

    def hidden(self, inputs: Inputs) -> Floats:
        """The inner layer of each edge."""
        return np.vstack(list(self._hidden_parts(inputs)))

    def scores(self, inputs: Inputs, hidden: Floats | None = None) -> Floats:
        """The score of each edge. `hidden` saves working out the inner layer again."""
        parts = self._hidden_parts(inputs) if hidden is None else [hidden]
        direct: Floats = inputs.edge_values @ self.shortcuts
        return np.asarray(np.concatenate([part @ self.outputs for part in parts]) + direct)

    def _hidden_parts(self, inputs: Inputs) -> Iterator[Floats]:
        candidates = inputs.candidate_values @ self.candidate_layer
        candidates += self.categories[inputs.candidate_categories]
        end = 0
        for first in range(0, len(inputs.sizes), _SPANS_AT_A_TIME):
            some = slice(first, first + _SPANS_AT_A_TIME)
            spans = inputs.span_values[some] @ self.span_layer
            for column in inputs.span_categories[some].T:
                spans += self.categories.take(column, 0)
            hidden = spans.repeat(inputs.sizes[some], 0)
            edges = slice(end, end := end + len(hidden))
            hidden += inputs.edge_values[edges] @ self.edge_layer
            hidden += candidates.take(inputs.edge_candidates[edges], 0)
            yield np.maximum(hidden, 0, out=hidden)
