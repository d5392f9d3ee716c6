import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon.convert.lattice_paths import Paths
from lexicon.convert.morphemes import analyse

WORDS = ["경제개발", "공사를", "특성상", "가", "국가직도"]


def every_path(lattice, start, end):
    if start == end:
        yield []
    for edge in np.flatnonzero(lattice.starts[lattice.edge_spans] == start):
        for rest in every_path(lattice, lattice.ends[lattice.edge_spans[edge]], end):
            yield [edge, *rest]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=2), st.integers(0, 1000))
def test_sums_and_maxima_agree_with_every_path(lex, words, seed):
    lattice = lex._lattice_maker.of(words, list(analyse(words)), historical=False)
    paths = Paths(lattice)
    scores = np.random.default_rng(seed).normal(0, 2, len(lattice.edge_spans)).astype(np.float32)
    gains = np.maximum.reduceat(scores, lattice.first_edges)

    expected, best = np.zeros(len(scores)), 0.0
    for word, start in zip(words, lattice.analysis.line_starts):
        own = list(every_path(lattice, start, start + len(word)))
        totals = np.array([scores[path].sum() for path in own], float)
        for path, chance in zip(own, np.exp(totals) / np.exp(totals).sum()):
            expected[path] += chance
        best += totals.max()
    assert paths.probabilities(scores) == pytest.approx(expected, abs=1e-4)
    assert gains[paths.best(gains)].sum() == pytest.approx(best, abs=1e-4)
