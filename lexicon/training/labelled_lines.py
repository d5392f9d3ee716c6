"""Lines whose spelling is known, in whole or in part, and what they say of a lattice's edges."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lexicon.arrays import Floats, Keys, code_points, is_syllable
from lexicon.convert.lattice import Lattice
from lexicon.convert.lattice_maker import LatticeMaker
from lexicon.convert.morphemes import analyse
from lexicon.script.replacements import masked

UNKNOWN = "\0"
"""Stands in a label for a syllable that may have any spelling."""

# Edges that contradict a label are not barred but made costly. So where no edge has the right
# Hanja, a path remains, and it is the one that stays in Hangul.
_COST_OF_HANGUL, _COST_OF_WRONG_HANJA = 20.0, 24.0


class LabelledLine(NamedTuple):
    """A line in composed Hangul and, character for character, in mixed script."""

    text: str
    label: str


def labelled_line(text: str, mixed: str, unsure: Iterable[tuple[int, int]] = ()) -> LabelledLine:
    """A line that is labelled in full, but for the ranges that are unsure."""
    return LabelledLine(text, masked(mixed, unsure, UNKNOWN))


def glossed_line(text: str, mixed: str) -> LabelledLine:
    """A line of which only the Hanja are known: its Hangul may stand for Hanja too."""
    label = "".join(UNKNOWN if plain == spelt else spelt for plain, spelt in zip(text, mixed))
    return LabelledLine(text, label)


class LabelledLattice(NamedTuple):
    """A lattice, with what each edge costs for contradicting the labels."""

    lattice: Lattice
    costs: Floats
    label: Keys
    """The code point that each position should have."""


def labelled_lattices(
    lattice_maker: LatticeMaker,
    lines: list[LabelledLine],
    historical: bool,
    size: int,
) -> Iterator[LabelledLattice]:
    """The lines as lattices of `size` lines each."""
    for start in range(0, len(lines), size):
        texts, labels = zip(*lines[start : start + size])
        if lattice := lattice_maker.of(texts, list(analyse(texts)), historical):
            wanted = code_points("\n".join(["", *labels, "\n"]))
            owners, positions, codes = lattice.syllables(np.arange(len(lattice.edge_spans)))
            wrong = (wanted[positions] != codes) & (wanted[positions] != ord(UNKNOWN))
            prices = np.where(is_syllable(codes), _COST_OF_HANGUL, _COST_OF_WRONG_HANJA)
            costs = np.bincount(owners, wrong * prices).astype(np.float32)
            yield LabelledLattice(lattice, costs, wanted)
