"""How well a candidate's meaning fits the words around it.

A small network turns the context into a vector, and each candidate has a vector too. Their product
estimates how much likelier the context makes the candidate. A Hanja is a morpheme, so a candidate's
vector is partly that of its characters: 醫師 shares in what was learnt from 醫療 and 醫學.
"""

from dataclasses import dataclass

import numpy as np

from lexicon.arrays import Flags, Floats, Integers, Keys, hashed
from lexicon.convert.analysis import Analysis
from lexicon.convert.candidates.known import STAYS_HANGUL
from lexicon.convert.lattice import Lattice
from lexicon.convert.model.vectors import Vectors

REACH = 10
"""So many content words on each side are the context."""
_DISTANCES = np.abs(np.arange(2 * REACH) - REACH + 0.5) + 0.5
_TOPIC_WEIGHTS = (0.5 / np.sqrt(_DISTANCES)).astype(np.float32)
CONTEXT_PARTS = 6
_ROWS_AT_A_TIME, _EDGES_AT_A_TIME = 128, 512  # whose vectors fit in a processor's cache
_SPELLING, _CHARACTER, _LAST_CHARACTER = range(3)


def context_morphemes(analysis: Analysis, first: Integers, last: Integers) -> Integers:
    """For stretches of morphemes: the one before, the one after, and the content words around."""
    return np.column_stack([first - 1, last + 1, analysis.content_around(first, last, REACH)])


def context_input(word_vectors: Floats, rows: Integers) -> Floats:
    """The neighbours each in a place of its own, and the topic. `rows` are `context_morphemes`."""
    words = word_vectors.take(rows, 0)
    content = words[:, 2:]
    parts = [
        words[:, 0],
        words[:, 1],
        content[:, REACH - 1],
        content[:, REACH],
        content[:, REACH - 2] + content[:, REACH + 1],
        _TOPIC_WEIGHTS @ content,
    ]
    return np.hstack(parts)


def candidate_parts(lattice: Lattice) -> Keys:
    """For each candidate, the keys of the vectors that add up to its own. The first is its word."""
    # A syllable of Hangul means nothing alone.
    has_hanja: Flags = lattice.candidates["origin"] != STAYS_HANGUL
    parts = [
        hashed(_SPELLING, lattice.keys),
        hashed(_CHARACTER, lattice.first_characters) * has_hanja,
        hashed(_CHARACTER, lattice.last_characters) * has_hanja,
        hashed(_LAST_CHARACTER, lattice.last_characters) * has_hanja,
    ]
    return np.column_stack(parts)


@dataclass(eq=False)
class MeaningModel:
    """The weights of the network, and the vectors of words and characters."""

    first_layer: Floats
    bias: Floats
    second_layer: Floats
    parts: Vectors

    def hidden(self, inputs: Floats) -> Floats:
        """The network's inner layer for each row of `context_input`."""
        sums: Floats = inputs @ self.first_layer
        sums += self.bias
        return np.maximum(sums, 0, out=sums)

    def fit(self, lattice: Lattice, word_vectors: Floats) -> tuple[Floats, Flags]:
        """Each edge's fit, and whether its word has a vector. A span with no choice gets 0."""
        spans = np.flatnonzero(lattice.sizes > 1)
        stretches = lattice.first_morphemes[spans] << 32 | lattice.last_morphemes[spans]
        distinct, owners = np.unique(stretches, return_inverse=True)
        morphemes = context_morphemes(lattice.analysis, distinct >> 32, distinct & 0xFFFFFFFF)
        contexts = np.vstack(
            [
                self.hidden(context_input(word_vectors, some)) @ self.second_layer
                for some in np.array_split(morphemes, len(morphemes) // _ROWS_AT_A_TIME + 1)
            ]
        )

        rows = self.parts.rows(candidate_parts(lattice))
        vectors = self.parts.values.take(rows.T, 0).sum(0)
        edges = np.flatnonzero(lattice.sizes[lattice.edge_spans] > 1)
        fits = np.zeros(len(lattice.edge_spans), np.float32)
        owners = owners.repeat(lattice.sizes[spans])
        for first in range(0, len(edges), _EDGES_AT_A_TIME):
            some = slice(first, first + _EDGES_AT_A_TIME)
            candidates = vectors.take(lattice.edge_candidates[edges[some]], 0)
            fits[edges[some]] = np.vecdot(contexts.take(owners[some], 0), candidates)
        return fits, rows[lattice.edge_candidates, 0] > 0
