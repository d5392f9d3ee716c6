"""Sums and maxima over the paths of a lattice. Each written word has paths of its own."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lexicon.arrays import Floats, Integers, log_sums, run_starts
from lexicon.convert.lattice import Lattice


def _steps(targets: Integers, depths: Integers) -> Iterator[tuple[Integers, Integers]]:
    """Spans by how far into its word each leads, so that one step serves all words at once.

    A step is its spans, sorted by the position that they lead to, and where each position's begin.
    """
    order = np.lexsort((targets, depths))
    for start, end in pairwise([*run_starts(depths[order]).tolist(), len(order)]):
        spans = order[start:end]
        yield spans, run_starts(targets[spans])


class Paths:
    """The order in which a lattice's spans are visited, from each end of its words."""

    def __init__(self, lattice: Lattice) -> None:
        self._starts, self._ends, self._sizes = lattice.starts, lattice.ends, lattice.sizes
        offsets = lattice.analysis.word_offsets
        self._word_starts = self._starts - offsets[self._starts]
        self._forward = list(_steps(self._ends, offsets[self._ends]))
        self._backward = list(_steps(self._starts, -offsets[self._starts]))
        self._positions = len(offsets)

    def probabilities(self, scores: Floats) -> Floats:
        """Each edge's chance of being on the path, if a path's score is the sum of its edges'."""
        totals = log_sums(scores, self._sizes)
        before = self._sums(totals, self._forward, self._starts, self._ends)
        after = self._sums(totals, self._backward, self._ends, self._starts)
        around = before[self._starts] + after[self._ends] - after[self._word_starts]
        return np.asarray(np.exp(scores + around.astype(np.float32).repeat(self._sizes)))

    def _sums(
        self,
        totals: Floats,
        steps: list[tuple[Integers, Integers]],
        sources: Integers,
        targets: Integers,
    ) -> Floats:
        sums = np.zeros(self._positions)
        for spans, firsts in steps:
            reached = sums[sources[spans]] + totals[spans]
            sums[targets[spans[firsts]]] = np.logaddexp.reduceat(reached, firsts)
        return sums

    def best(self, gains: Floats) -> Integers:
        """The spans of the paths with the highest sum of the spans' gains, in text order."""
        sums, taken = np.zeros(self._positions), np.full(self._positions, -1)
        for spans, firsts in self._backward:
            reached = sums[self._ends[spans]] + gains[spans]
            sums[self._starts[spans[firsts]]] = np.maximum.reduceat(reached, firsts)
            winners = spans[reached == sums[self._starts[spans]]]
            taken[self._starts[winners]] = winners  # of equals, the last and longest
        chosen, spans = [], taken[np.unique(self._word_starts)]
        while len(spans):
            chosen.append(spans)
            spans = taken[self._ends[spans]]
            spans = spans[spans >= 0]
        return np.sort(np.concatenate(chosen))
