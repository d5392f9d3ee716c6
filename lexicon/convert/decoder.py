"""Choose one path through a lattice."""

from typing import NamedTuple

import numpy as np

from lexicon.arrays import Floats, Integers, Keys, as_text, run_starts
from lexicon.convert.lattice import Lattice
from lexicon.convert.lattice_paths import Paths

_NEGLIGIBLE = 1e-3
_TIE_BREAK = 0.01  # of two paths that spell alike, the likelier one is taken
_CODE_POINT_BITS = 21


class Decoding(NamedTuple):
    """The chosen edges in text order, and for each position the output and its probability."""

    edges: Integers
    output: Keys
    confidence: Floats

    @property
    def text(self) -> str:
        """The output as a string."""
        return as_text(self.output)


def decode(lattice: Lattice, paths: Paths, probabilities: Floats) -> Decoding:
    """The path that is expected to get the most syllables right.

    Paths that spell a syllable alike pool their probability: 經濟|開發 and 經濟開發 are no rivals.
    """
    is_likely = probabilities > _NEGLIGIBLE
    is_likely[lattice.first_edges[lattice.ends - lattice.starts == 1]] = True
    likely = np.flatnonzero(is_likely)
    owners, positions, codes = lattice.syllables(likely)
    _, outputs = np.unique(positions << _CODE_POINT_BITS | codes, return_inverse=True)
    pooled = np.bincount(outputs, probabilities[likely][owners])[outputs]
    gains = np.bincount(owners, pooled) + _TIE_BREAK * np.log(probabilities[likely] + _NEGLIGIBLE)

    order = np.lexsort((-gains, lattice.edge_spans[likely]))
    best = order[run_starts(lattice.edge_spans[likely][order])]
    spans = lattice.edge_spans[likely[best]]
    span_gains = np.full(len(lattice.starts), -np.inf)
    span_gains[spans] = gains[best]
    chosen = best[spans.searchsorted(paths.best(span_gains))]

    output = lattice.analysis.codes.copy()
    confidence = np.ones(len(output))
    taken = np.bincount(chosen, minlength=len(likely))[owners] > 0
    output[positions[taken]], confidence[positions[taken]] = codes[taken], pooled[taken].clip(max=1)
    return Decoding(likely[chosen], output, confidence)
