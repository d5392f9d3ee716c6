"""Word vectors, recovered from the similarities that Kiwi's language model gives."""

import numpy as np

from lexicon.convert.analysis import word_key
from lexicon.convert.model.vectors import Vectors
from lexicon.convert.morphemes import kiwi

DIMENSIONS = 128
# Kiwi numbers its morphemes by frequency, and the vectors of the rarer ones are mostly noise.
_COMMON = range(1, 42_000)
_PARTICLES_AND_ENDINGS = range(70_400, 70_600)  # their other shapes, such as 를 beside 을
_ANCHORS = range(200, 20_000, 33)  # more of them than Kiwi's vectors have dimensions
_KIWI_DIMENSIONS = 256


def word_vectors() -> Vectors:
    """The principal components of each common morpheme's vector, the largest first."""
    analyser = kiwi()
    numbers: dict[int, int] = {}
    for number in (*_COMMON, *_PARTICLES_AND_ENDINGS):
        morpheme = analyser.morpheme(number)
        numbers.setdefault(word_key(f"{morpheme.form}/{morpheme.tag}"), number)
    keys = sorted(numbers)

    def similarities(morphemes: list[int]) -> np.ndarray:
        rows = [
            [analyser.morpheme_similarity(one, anchor) for anchor in _ANCHORS] for one in morphemes
        ]
        return np.nan_to_num(np.array(rows, np.float32))

    sizes, directions = np.linalg.eigh(similarities(list(_ANCHORS)))
    basis = directions[:, -_KIWI_DIMENSIONS:] / np.sqrt(np.maximum(sizes[-_KIWI_DIMENSIONS:], 1e-3))
    vectors = similarities([numbers[key] for key in keys]) @ basis

    # The commonest words decide the components, as they fill most contexts.
    weights = 1 / (np.array([numbers[key] for key in keys], np.float32)[:, None] + 2000)
    vectors -= (weights * vectors).sum(0) / weights.sum()
    _, components = np.linalg.eigh((weights * vectors).T @ vectors)
    vectors = vectors @ components[:, ::-1][:, :DIMENSIONS]
    vectors *= 3 / np.linalg.norm(vectors, axis=1, keepdims=True)
    values = np.vstack([np.zeros(DIMENSIONS), vectors]).astype(np.float32)
    return Vectors(np.array([0, *keys], np.uint32), values)
