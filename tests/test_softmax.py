import math

import pytest

from lexicon.softmax import fit


def test_the_weights_give_the_odds_that_were_seen():
    examples = [([[], ["cue"]], 1)] * 300 + [([[], ["cue"]], 0)] * 100
    assert fit(examples, penalty=0.001)["cue"] == pytest.approx(math.log(3), abs=0.01)


def test_a_feature_that_tells_nothing_has_no_weight():
    examples = [([["a", "noise"], ["b", "noise"], ["c", "noise"]], 2)] * 10
    weights = fit(examples)
    assert weights["c"] > 0 > weights["a"] == weights["b"]
    assert "noise" not in weights


def test_nothing_to_learn():
    assert fit([]) == {}
    assert fit([([["cue"], ["cue"]], 0)]) == {}
