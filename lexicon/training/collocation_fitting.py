"""Fit the collocations: what a neighbour adds to a spelling's odds against its homophones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexicon.arrays import Floats, first_rows, ranges, softmax
from lexicon.convert.model import collocations
from lexicon.training.meaning_fitting import batches
from lexicon.training.network_fitting import as_bytes, step_collocations
from lexicon.training.optimiser import AdaGrad
from lexicon.training.self_training import Uses

_RATE, _DAMPING = 0.25, 1.0
_SMOOTHING = 0.3


def fitted_collocations(corpora: Sequence[Uses], epochs: int, most: int) -> NDArray[np.int8]:
    """The `most` weights that matter most. How common a spelling is in a corpus is not learnt."""
    weights = np.zeros(1 << collocations.BITS, np.float32)
    optimiser = AdaGrad(weights, _RATE, _DAMPING)
    priors = [_log_counts(corpus) for corpus in corpora]
    firsts = [first_rows(corpus.rival_counts) for corpus in corpora]
    for number, uses, _ in batches(corpora, epochs):
        corpus = corpora[number]
        sizes = corpus.rival_counts[uses]
        rows = ranges(firsts[number][uses], sizes)
        slots = corpus.slots[rows, collocations.NEIGHBOURS.start :]
        chances = softmax(priors[number][rows] + weights[slots].sum(1), sizes)
        step_collocations(optimiser, slots, chances - corpus.is_chosen[rows])
    support = optimiser.support()
    weights[support < np.partition(support, -most)[-most]] = 0
    return as_bytes(weights)


def _log_counts(corpus: Uses) -> Floats:
    """How often each rival is used in the corpus, leaving out the use at hand."""
    _, spellings = np.unique(corpus.rivals, return_inverse=True)
    counts = np.bincount(spellings, corpus.is_chosen)[spellings] - corpus.is_chosen
    return np.asarray(np.log(counts + _SMOOTHING), np.float32)
