"""Fit the model of meaning: among many words, it must tell which one a context was taken from."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np

from lexicon.arrays import Floats, Integers, Keys
from lexicon.convert.model.meaning import CONTEXT_PARTS, MeaningModel, context_input
from lexicon.convert.model.vectors import Vectors
from lexicon.training.optimiser import AdaGrad
from lexicon.training.self_training import Uses

_WIDTH, _DIMENSIONS = 256, 96
_BATCH = 512
_LAYER_RATE, _VECTOR_RATE = 0.02, 0.08
_LEAST_USES = 4


def batches(corpora: Sequence[Uses], epochs: int) -> Iterator[tuple[int, Integers, float]]:
    """A corpus, some of its uses, and how much of the fitting is left.

    A batch is from one corpus, so that nothing is gained by telling the corpora's styles apart.
    """
    random = np.random.default_rng(0)
    for epoch in range(epochs):
        cut = [
            (number, uses)
            for number, corpus in enumerate(corpora)
            for uses in np.array_split(
                random.permutation(len(corpus.parts)), len(corpus.parts) // _BATCH + 1
            )
        ]
        for step, at in enumerate(random.permutation(len(cut))):
            number, uses = cut[int(at)]
            yield number, uses, 1 - (epoch + step / len(cut)) / epochs


def new_meaning(words: Vectors) -> MeaningModel:
    """A model that knows nothing yet."""
    random = np.random.default_rng(0)
    inputs = CONTEXT_PARTS * words.values.shape[1]
    return MeaningModel(
        first_layer=random.normal(0, 0.05, (inputs, _WIDTH)).astype(np.float32),
        bias=np.zeros(_WIDTH, np.float32),
        second_layer=random.normal(0, 0.08, (_WIDTH, _DIMENSIONS)).astype(np.float32),
        parts=Vectors(np.zeros(1, np.uint32), np.zeros((1, _DIMENSIONS), np.float32)),
    )


def fitted_meaning(
    start: MeaningModel, words: Vectors, corpora: Sequence[Uses], epochs: int
) -> MeaningModel:
    """Each use is set against the others of its batch, so a word's frequency cancels out."""
    keys = np.union1d(start.parts.keys, _keys_worth_a_vector(corpora))
    meaning = replace(deepcopy(start), parts=Vectors(keys, start.parts[keys]))
    first, bias, second = (
        AdaGrad(layer, _LAYER_RATE)
        for layer in (meaning.first_layer, meaning.bias, meaning.second_layer)
    )
    vectors = AdaGrad(meaning.parts.values, _VECTOR_RATE, damping=1.0)
    part_rows = [meaning.parts.rows(corpus.parts) for corpus in corpora]
    for number, uses, left in batches(corpora, epochs):
        rows = part_rows[number][uses]
        inputs = context_input(words.values, corpora[number].contexts[uses])
        hidden = meaning.hidden(inputs)
        contexts, candidates = hidden @ meaning.second_layer, meaning.parts.values[rows].sum(1)
        errors = _errors(contexts @ candidates.T)
        by_context, by_candidate = errors @ candidates, errors.T @ contexts
        inner = by_context @ meaning.second_layer.T * (hidden > 0)
        pace = min(1.0, 3 * left)
        second.step(hidden.T @ by_context, pace)
        first.step(inputs.T @ inner, pace)
        bias.step(inner.sum(0), pace)
        owners, columns = np.nonzero(rows)
        vectors.step_rows(rows[owners, columns], by_candidate[owners], pace)
    return meaning


def _errors(scores: Floats) -> Floats:
    """The gradient of a softmax over each row, whose right answer is on the diagonal.

    The last term keeps each row's odds at a mean of 1, so that scores mean the same in any context.
    """
    highest = scores.max(1, keepdims=True)
    odds = np.exp(scores - highest)
    totals = odds.sum(1, keepdims=True)
    drift = highest + np.log(totals / len(scores))
    errors: Floats = odds * ((1 + 0.1 * drift.clip(-3, 3)) / totals)
    errors[np.diag_indices(len(errors))] -= 1
    return errors


def _keys_worth_a_vector(corpora: Sequence[Uses]) -> Keys:
    """Characters, and words that have a rival in use. Other words teach their characters."""
    used = np.unique(np.concatenate([corpus.rivals[corpus.is_chosen] for corpus in corpora]))
    keys = []
    for corpus in corpora:
        owners = np.arange(len(corpus.parts)).repeat(corpus.rival_counts)
        contested = np.bincount(owners, np.isin(corpus.rivals, used)) > 1
        keys += [corpus.parts[contested, 0], corpus.parts[:, 1:].ravel()]
    distinct, counts = np.unique(np.concatenate(keys), return_counts=True)
    return np.asarray(distinct[counts >= _LEAST_USES])
