"""Gather uses of words from text that is labelled in part, or not at all.

The model spells the text, held to the labels that there are. A word counts where it is sure.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexicon.arrays import Flags, Integers, Keys, ranges
from lexicon.convert.analysis import NOUN_TAGS
from lexicon.convert.decoder import decode
from lexicon.convert.lattice_paths import Paths
from lexicon.convert.model.collocations import collocation_slots
from lexicon.convert.model.meaning import candidate_parts, context_morphemes
from lexicon.convert.model.scoring import Model
from lexicon.training.labelled_lines import UNKNOWN, LabelledLattice

_COUNTER_BITS = 22
_PLENTY = 150  # uses of a word in one corpus, past which fewer and fewer of them are taken


class Uses(NamedTuple):
    """A row for each use of a word, and the rivals that it was chosen among."""

    contexts: Integers
    """The rows of the word vectors around it."""
    parts: Keys
    rival_counts: Integers
    """How many rows of `rivals` and `slots` each use has. The word itself is among them."""
    rivals: Keys
    is_chosen: Flags
    slots: Integers


def gather_uses(model: Model, lattices: Iterable[LabelledLattice], least_confidence: float) -> Uses:
    """The uses in one corpus."""
    random = np.random.default_rng(0)
    seen = np.zeros(1 << _COUNTER_BITS, np.int32)
    found = []
    for labelled in lattices:
        lattice = labelled.lattice
        edges = _sure_edges(model, labelled, least_confidence)
        counters = lattice.keys[lattice.edge_candidates[edges]] % len(seen)
        np.add.at(seen, counters, 1)
        chances = np.sqrt(_PLENTY / seen[counters])
        given = labelled.label[lattice.starts[lattice.edge_spans[edges]]] != ord(UNKNOWN)
        edges = edges[(random.random(len(edges)) < chances) | (given & (not lattice.historical))]
        found.append(_uses(model, labelled, edges))
    return Uses(*map(np.concatenate, zip(*found)))


def _sure_edges(model: Model, labelled: LabelledLattice, least_confidence: float) -> Integers:
    """The edges over whole morphemes that agree with a confident output."""
    lattice, paths = labelled.lattice, Paths(labelled.lattice)
    decoding = decode(lattice, paths, paths.probabilities(model.scores(lattice) - labelled.costs))
    first, last = lattice.first_morphemes, lattice.last_morphemes
    is_noun = (first == last) & NOUN_TAGS[lattice.analysis.tags[first]]
    is_word = lattice.opens & lattice.closes & (lattice.sizes > 1)
    is_wanted = is_word[lattice.edge_spans] & (lattice.converts | is_noun[lattice.edge_spans])
    if lattice.historical:  # Kiwi cuts old text badly, so the words of the path count too
        is_wanted[decoding.edges] |= lattice.converts[decoding.edges]
    edges = np.flatnonzero(is_wanted)
    owners, positions, codes = lattice.syllables(edges)
    if lattice.historical:  # its labels are whole
        doubted = labelled.label[positions] != codes
    else:
        is_unsure = decoding.confidence[positions] < least_confidence
        doubted = is_unsure | (decoding.output[positions] != codes)
    return edges.compress(np.bincount(owners, doubted, len(edges)) == 0)


def _uses(model: Model, labelled: LabelledLattice, edges: Integers) -> Uses:
    lattice, spans = labelled.lattice, labelled.lattice.edge_spans[edges]
    morphemes = context_morphemes(
        lattice.analysis, lattice.first_morphemes[spans], lattice.last_morphemes[spans]
    )
    rivals = ranges(lattice.first_edges[spans], lattice.sizes[spans])
    uses = np.arange(len(edges)).repeat(lattice.sizes[spans])
    is_chosen = rivals == edges[uses]
    rows = lattice.candidates[lattice.edge_candidates[rivals]]
    used = rows["historical_count"] if lattice.historical else rows["modern_count"] + rows["level"]
    in_play = is_chosen | (used + rows["glossed"] + rows["surveyed"] > 0)
    rivals = rivals[in_play]
    return Uses(
        contexts=model.words.rows(lattice.analysis.words)[morphemes].astype(np.uint16),
        parts=candidate_parts(lattice)[lattice.edge_candidates[edges]],
        rival_counts=np.bincount(uses[in_play], minlength=len(edges)),
        rivals=lattice.keys[lattice.edge_candidates[rivals]],
        is_chosen=is_chosen[in_play],
        slots=collocation_slots(lattice, rivals),
    )
