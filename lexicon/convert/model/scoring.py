"""The whole model: word vectors, meaning, collocations, and the network over them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexicon.arrays import Floats, Integers
from lexicon.convert.lattice import Lattice
from lexicon.convert.model import collocations, features
from lexicon.convert.model.meaning import MeaningModel
from lexicon.convert.model.network import Inputs, Network
from lexicon.convert.model.vectors import Vectors

WEIGHT_STEP = 1 / 32
"""The weights of collocations are kept as bytes, in steps of this size."""
_COLLOCATION_GROUPS = (collocations.NEIGHBOURS, collocations.TOPIC, collocations.CHARACTERS)


@dataclass(eq=False)
class Model:
    """It scores the edges of a lattice. A path's probability follows the sum of its scores."""

    words: Vectors
    meanings: dict[bool, MeaningModel]
    """By whether the text is historical, as are the networks."""
    collocations: NDArray[np.int8]
    """Learnt from much text that is labelled in part. The network decides how far to trust them."""
    networks: dict[bool, Network]
    corrections: NDArray[np.int8]
    """Collocations that were fitted with the network, to fully labelled text."""
    documents: NDArray[np.int64]
    """The keys of the documents that it was fitted to."""

    def inputs(self, lattice: Lattice) -> tuple[Inputs, Integers]:
        """The network's inputs, and the slots of each edge's collocations."""
        word_vectors = self.words[lattice.analysis.words]
        slots = collocations.collocation_slots(lattice, np.arange(len(lattice.edge_spans)))
        weights = self.collocations.take(slots)
        sums = [_total(weights[:, group]) for group in _COLLOCATION_GROUPS]
        fits, has_vector = self.meanings[lattice.historical].fit(lattice, word_vectors)
        priors = features.log_shares(lattice)[lattice.edge_candidates]
        columns = [
            priors,
            fits,
            *sums,
            _lead(lattice, priors + fits),
            _lead(lattice, priors + sum(sums)),
            fits - fits[lattice.first_edges].repeat(lattice.sizes),
            has_vector,
        ]
        edge_values = np.column_stack([*columns, features.compound_agreement(lattice)])
        edge_values[:, : len(columns) - 1] /= 4  # log odds, brought to the size of the other inputs
        inputs = Inputs(
            historical=lattice.historical,
            candidate_values=features.candidate_values(lattice),
            candidate_categories=features.candidate_categories(lattice),
            span_values=features.span_values(lattice, word_vectors),
            span_categories=features.span_categories(lattice),
            edge_values=edge_values.astype(np.float32, copy=False),
            edge_candidates=lattice.edge_candidates,
            sizes=lattice.sizes,
        )
        return inputs, slots

    def network_scores(self, inputs: Inputs) -> Floats:
        """The score of each edge, before its corrections."""
        return self.networks[inputs.historical].scores(inputs)

    def scores(self, lattice: Lattice) -> Floats:
        """The score of each edge."""
        inputs, slots = self.inputs(lattice)
        return self.network_scores(inputs) + _total(self.corrections.take(slots))


def _total(weights: NDArray[np.int8]) -> Floats:
    """The sum of each row of collocations. A product is far quicker than `sum` on short rows."""
    return weights.astype(np.float32) @ np.full(weights.shape[1], WEIGHT_STEP, np.float32)


def _lead(lattice: Lattice, scores: Floats) -> Floats:
    """Each Hanja edge's log probability among those of its span, and 0 for staying in Hangul."""
    shares = scores - lattice.hanja_totals(scores).repeat(lattice.sizes)
    return np.asarray(shares.clip(-10, 0) * lattice.converts)
