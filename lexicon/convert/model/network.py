"""The network that weighs all the evidence for an edge."""

from dataclasses import dataclass

import numpy as np

from lexicon.convert.arrays import Floats, Integers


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
        candidates = inputs.candidate_values @ self.candidate_layer
        candidates += self.categories[inputs.candidate_categories]
        spans = inputs.span_values @ self.span_layer
        for column in inputs.span_categories.T:
            spans += self.categories[column]
        hidden: Floats = inputs.edge_values @ self.edge_layer
        hidden += candidates[inputs.edge_candidates]
        hidden += spans.repeat(inputs.sizes, 0)
        return np.maximum(hidden, 0, out=hidden)

    def scores(self, inputs: Inputs, hidden: Floats) -> Floats:
        """The score of each edge."""
        direct: Floats = inputs.edge_values @ self.shortcuts
        return np.asarray(hidden @ self.outputs + direct)
