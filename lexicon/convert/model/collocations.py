"""Collocations: a weight for one spelling beside one particular word, kept in a hashed table."""

import numpy as np

from lexicon.arrays import Integers, Keys, hashed, slots
from lexicon.convert.lattice import Lattice, is_figure

BITS = 25
_REACH = 5  # content words on each side

# The columns of `collocation_slots`. The first two are of the spelling with no neighbour.
NEIGHBOURS = slice(2, 9)
TOPIC = slice(9, 9 + 2 * _REACH)
CHARACTERS = slice(TOPIC.stop, TOPIC.stop + 4)


def collocation_slots(lattice: Lattice, edges: Integers) -> Integers:
    """For each of these edges, the slots of its weights. Slot 0 holds nothing."""
    cues = _cues(lattice)
    nearest = cues[:, NEIGHBOURS][:, :2]
    keys = np.hstack([cues, nearest, nearest]).take(lattice.edge_spans[edges], 0)
    has_topic = keys[:, TOPIC] != 0
    era = int(lattice.historical)
    parts = (lattice.keys, lattice.first_characters, lattice.last_characters)
    spelt = np.column_stack([hashed(kind + 3 * era, part) for kind, part in enumerate(parts)])
    # Every cue goes with the spelling, and the nearest two with each of its end characters too.
    keys ^= spelt.repeat([TOPIC.stop, 2, 2], 1).take(lattice.edge_candidates[edges], 0)
    found = slots(keys, BITS)
    found[:, TOPIC] *= has_topic
    return found


def _cues(lattice: Lattice) -> Keys:
    """For each span, a key for each thing around it that may go with a spelling."""
    analysis = lattice.analysis
    words, tags, codes = analysis.words, analysis.tags, analysis.codes
    first, last = lattice.first_morphemes, lattice.last_morphemes
    # What stands beside a part of a morpheme is the rest of that morpheme.
    before, after = first - lattice.opens, last + lattice.closes
    around = words[analysis.content_around(first, last, _REACH)]
    previous = codes[lattice.starts - 1]
    previous = np.where(is_figure(previous), ord("0"), previous)
    # Any number counts as the same word.
    word_before = np.where(previous == ord("0"), 1, words[before])
    cues = [
        (np.zeros(len(first)),),
        (tags[first], lattice.opens, lattice.closes),
        (around[:, _REACH - 1],),
        (around[:, _REACH],),
        (word_before, previous == ord(" ")),
        (words[after],),
        (previous,),
        (tags[before], analysis.is_hangul[lattice.starts - 1], tags[after]),
        (words[after], words[analysis.next_in_line(after)]),
    ]
    keys = [hashed(kind, *columns) for kind, columns in enumerate(cues)]
    return np.column_stack([*keys, around])
